//! The calls that the library in Python makes to the emulator.

use tessera_abridge::python;
use tessera_interpreter::interrupt::{Result, refuse, type_error, unsupported};
use tessera_interpreter::machine::{Host, Pause, Watch};
use tessera_interpreter::value::Value;

use crate::calls::FIRST_THREAD_ID;
use crate::context::Call;
use crate::transition::Company;
use crate::{System, limits};

/// A model that uses one of these gets `library/_kernel.py`.
pub const KERNEL_NAMES: &[&str] =
    &["sys_exec", "sys_exit", "sys_wait", "sys_getpid", "sys_join", "sys_pipe", "sys_fence", "atomic"];

#[rustfmt::skip]
pub const HOST: Host = Host {
    calls: &[
        // These end a step.
        "sys_sched", "sys_fork", "sys_sync", "sys_crash", "_fork", "_spawn", "_choose", "_act", "_write", "_bread",
        "_bwrite", "_exit", "_exec", "_pause", "_block", "_end_thread", "_end_process", "_symbolic", "_decide",
        // These do not.
        "_declare", "_too_many_choices", "_thread_id", "_load", "_store", "_is_undisturbed", "_mask", "_drain",
        "_has_stores", "_publish", "_term", "_acts", "_tag",
    ],
    library: ("mosaic", python!("mosaic.py")),
    modules: &[
        ("_kernel", python!("_kernel.py")),
        ("_symbolic", python!("_symbolic.py")),
        ("os", python!("os.py")),
        ("queue", python!("queue.py")),
        ("threading", python!("threading.py")),
        ("time", python!("time.py")),
    ],
    overlays: &[("_kernel", KERNEL_NAMES), ("_symbolic", &["sys_symbolic"])],
    entry: Some("main"),
};

/// The tags of locks: numbers that no model is likely to use.
pub const TAGS: std::ops::Range<u64> = 0x007a_65f3_0000_0000..0x007a_65f4_0000_0000;

/// What the machine's running thread has besides its frames and memory.
#[derive(Clone, Copy, Default)]
pub struct Running {
    pub thread: u32,
    pub kernel: u32,
    pub company: Company,
    /// How many `atomic` blocks it is in.
    pub masks: u8,
    /// As opposed to the top level, or a property.
    pub is_step: bool,
    /// How many locks it has made in this step.
    pub tags: u32,
}

impl Running {
    fn is_undisturbed(self) -> bool {
        self.masks > 0 || self.company == Company::Alone
    }
}

impl System {
    /// The name and arguments of the host call that the running thread has just made.
    pub(crate) fn host_call(&self) -> (&'static str, Vec<Value>) {
        let (call, arguments) = self.machine.thread.host_call().expect("a thread that waits for its host");
        (HOST.calls[call], arguments.to_vec())
    }

    pub(crate) fn watch_shared_memory(&mut self) {
        let is_exposed = self.running.masks == 0 && self.running.company == Company::InProcess;
        self.machine
            .set_watch(Watch { pauses: is_exposed && self.options.preempt, buffers: is_exposed && self.options.tso });
    }

    /// Whether other threads get a turn before the host call that the running thread has just made.
    pub(crate) fn must_switch_first(&self) -> bool {
        self.options.switches_at_calls
            && !self.running.is_undisturbed()
            && matches!(self.host_call().0, "_fork" | "_write" | "_bread" | "_bwrite" | "sys_sync" | "sys_crash")
    }

    /// Deals with a pause that does not end the step. `None` then says that the thread can go on.
    #[inline]
    pub(crate) fn absorb(&mut self, pause: Pause) -> Option<Pause> {
        let exit_message = match &pause {
            Pause::Host => {
                let Some(result) = self.answer_at_once() else { return Some(pause) };
                return self.machine.resume(result).and_then(|pause| self.absorb(pause));
            }
            _ if !(self.options.has_kernel && self.running.is_step) => return Some(pause),
            Pause::Finished(_) => Value::None,
            Pause::Failed(failure) if failure.is_exit => Value::text(&failure.message),
            _ => return Some(pause),
        };
        self.machine.start_again(vec![self.machine.host_global("_thread_ends"), exit_message]).err().map(Pause::Failed)
    }

    fn answer_at_once(&mut self) -> Option<Result<Value>> {
        let (call, arguments) = self.machine.thread.host_call()?;
        let argument = arguments.first().cloned().unwrap_or_default();
        match HOST.calls[call] {
            "_thread_id" => return Some(Ok(Value::count(FIRST_THREAD_ID + self.running.thread as usize))),
            "_is_undisturbed" => return Some(Ok(Value::Bool(self.running.is_undisturbed()))),
            "_has_stores" => return Some(Ok(Value::Bool(!self.machine.thread.buffered_stores().is_empty()))),
            "_load" if self.options.has_kernel => {
                self.note_kernel(false);
                return Some(Ok(self.disk.unpack(&mut self.machine, self.running.kernel)));
            }
            "_load" => return Some(Err(unsupported("reaching threading or os other than by their plain names"))),
            "_store" => match self.disk.block(&mut self.machine, &argument) {
                Ok(kernel) => {
                    self.note_kernel(true);
                    self.running.kernel = kernel;
                }
                Err(refusal) => return Some(Err(refusal)),
            },
            "_mask" => {
                let Some(masks) = self.running.masks.checked_add_signed(argument.as_int()? as i8) else {
                    return Some(Err(refuse("RuntimeError", "atomic blocks are nested too deeply, or left twice")));
                };
                self.running.masks = masks;
                self.watch_shared_memory();
            }
            "_term" => return Some(Ok(self.symbols.operation(&argument, &arguments[1], &arguments[2]))),
            "_acts" if self.reductions.partial_order => {
                self.declare_act(argument.as_str().unwrap_or_default(), arguments.get(1).cloned().as_ref());
            }
            "_acts" => {}
            // Different tags would tell equal states apart, so only a reducing system has them.
            "_tag" => {
                self.running.tags += u32::from(self.is_reducing);
                return Some(Ok(Value::Int((TAGS.start + u64::from(self.running.tags)) as i64)));
            }
            "_drain" => self.machine.drain_stores(),
            "_publish" => self.machine.publish(&argument),
            _ => return None,
        }
        Some(Ok(Value::None))
    }

    /// Interns what that call needs. No other thread runs before it is carried out, so its arguments cannot change.
    pub(crate) fn accept_call(&mut self) -> Result<Call> {
        let (name, arguments) = self.host_call();
        if matches!(name, "_spawn" | "_fork") {
            self.machine.drain_stores();
        }
        let call = match (name, arguments.as_slice()) {
            ("sys_sched", []) => Call::Sched,
            ("sys_fork" | "_fork", []) => Call::Fork,
            ("sys_sync", []) => Call::Sync,
            ("sys_crash", []) => Call::Crash,
            ("_exit", []) => Call::Exit,
            ("_pause", []) => Call::Waiting { is_blocked: false },
            ("_end_thread", []) => Call::Finished,
            ("_end_process", []) => Call::EndProcess,
            ("_block", _) => return Ok(Call::Blocked),
            ("_spawn", _) => return Ok(Call::Spawn),
            ("_choose", [items, labels]) => {
                return Ok(Call::Choose { offer: self.offers.add(&mut self.machine, items, labels)? });
            }
            ("_act", [items, labels]) => Call::Act { offer: self.offers.add(&mut self.machine, items, labels)? },
            ("_symbolic", [name, low, high]) => {
                Call::Decide { term: self.symbols.declaration(&self.machine.plain(name), low, high) }
            }
            ("_decide", [term]) => Call::Decide { term: self.symbols.term(term) },
            ("_exec", [Value::Tuple(call)]) => {
                if self.options.is_script {
                    return Err(unsupported("sys_exec() in a script, whose globals start out empty"));
                }
                self.new_thread(call.to_vec())?;
                Call::Exec { call: self.disk.block(&mut self.machine, &arguments[0])? }
            }
            ("_write", [text]) => {
                Call::Write { piece: self.console.piece(self.machine.plain(text).as_str().unwrap_or_default()) }
            }
            ("_bread", [key]) => Call::BlockRead { key: self.disk.key(&mut self.machine, key)? },
            ("_bwrite", [key, value]) => Call::BlockWrite {
                key: self.disk.key(&mut self.machine, key)?,
                block: self.disk.block(&mut self.machine, value)?,
            },
            ("_declare", _) => {
                return Err(refuse("RuntimeError", "a property must be declared at the top level of the model"));
            }
            ("_too_many_choices", _) => {
                let message = format!("sys_choose() has more than the limit of {} choices", limits::CHOICES);
                return Err(refuse("ValueError", message));
            }
            _ => return Err(type_error(format!("{name}() takes no arguments ({} given)", arguments.len()))),
        };
        self.machine.thread.forget_host_arguments();
        Ok(call)
    }
}
