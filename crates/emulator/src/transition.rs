//! Runs Python on one thread and its memory, and remembers the result: the interpreter sees each request once.

use rustc_hash::FxHashMap;
use tessera_interpreter::interrupt::{Interrupt, Result, refuse, type_error};
use tessera_interpreter::machine::{Failure, Pause, Thread};
use tessera_interpreter::pack::Packed;
use tessera_interpreter::value::Value;

use crate::context::{Call, Context, FINISHED};
use crate::host::Running;
use crate::limits::{self, Limit};
use crate::store::doubling_bytes;
use crate::{State, System};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Input {
    /// These run the thread on, with its call's result. A child of `sys_fork` takes `Nothing` as 0.
    #[default]
    Nothing,
    Number(u32),
    Item(u32),
    Block(u32),
    SpawnFailed,
    Refuse(Limit),
    /// The rest run nothing. This one makes the thread that `sys_spawn` asks for, with this index.
    MakeThread(u16),
    Copy {
        thread: u16,
        process: u16,
    },
    Exit,
    Flush,
    Repack,
    /// These make a thread where there is none: on a packed call, on `recover()`, or to wait in `Call::Shutdown`.
    Exec(u32),
    Recover,
    Shutdown,
}

/// Which other threads are alive. Only a model with the kernel asks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Company {
    #[default]
    Alone,
    InOtherProcess,
    InProcess,
}

/// Everything that a thread's next run depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Request {
    pub(crate) context: u32,
    pub(crate) memory: u32,
    pub(crate) kernel: u32,
    pub(crate) thread: u16,
    pub(crate) company: Company,
    pub(crate) input: Input,
}

#[derive(Clone, Copy)]
pub struct Transition {
    pub context: u32,
    pub memory: u32,
    kernel: u32,
    pub child: Option<u32>,
    /// In a reducing system.
    pub footprint: u32,
    /// The thread cannot go on, and nothing has changed.
    pub is_blocked: bool,
    /// See `Packed::stale`. The threads are in `Cache::stale`.
    pub leaves_stale: bool,
}

#[derive(Default)]
pub struct Cache {
    known: FxHashMap<Request, Transition>,
    stale: FxHashMap<Request, Vec<u32>>,
    packed: Packed,
}

impl Cache {
    pub fn bytes(&self) -> u64 {
        const STALE_ENTRY_BYTES: usize = 64;
        doubling_bytes(self.known.len(), self.known.capacity(), size_of::<(Request, Transition)>() * 8 / 7 + 1)
            + doubling_bytes(self.stale.len(), self.stale.capacity(), STALE_ENTRY_BYTES)
    }
}

impl System {
    #[inline]
    pub(crate) fn request(&self, state: State, thread: usize, input: Input) -> Request {
        let context = self.parts.context_number(state, thread);
        let process = self.parts.contexts[context as usize].process;
        let (memory, kernel) = (self.parts.memories_of(state)[usize::from(process)], self.parts.kernel_of(state));
        let company = if self.options.has_kernel { self.company(state, thread, process) } else { Company::Alone };
        Request { context, memory, kernel, thread: thread as u16, company, input }
    }

    fn company(&self, state: State, thread: usize, process: u16) -> Company {
        let mut company = Company::Alone;
        for other in self.live_threads(state).filter(|&other| other != thread) {
            if self.context(state, other).process == process {
                return Company::InProcess;
            }
            company = Company::InOtherProcess;
        }
        company
    }

    /// Gives the thread its input and puts what comes of it into the state.
    #[inline]
    pub(crate) fn apply(&mut self, state: &mut State, thread: usize, input: Input) -> Transition {
        let request = self.request(*state, thread, input);
        let transition = self.transition(request);
        self.parts.set_context(state, thread, transition.context);
        if self.reductions.partial_order {
            self.footprints.add_to_step(transition.footprint, transition.leaves_stale);
        }
        if transition.memory != request.memory {
            let process = self.parts.contexts[request.context as usize].process;
            self.parts.set_memory(state, process.into(), transition.memory);
        }
        if transition.kernel != request.kernel {
            self.parts.set_kernel(state, transition.kernel);
        }
        if transition.leaves_stale && input != Input::Repack {
            self.repack_stale(state, request);
        }
        transition
    }

    #[cold]
    fn repack_stale(&mut self, state: &mut State, request: Request) {
        for thread in self.transitions.stale[&request].clone() {
            self.apply(state, thread as usize, Input::Repack);
        }
    }

    #[inline]
    pub(crate) fn transition(&mut self, request: Request) -> Transition {
        match self.transitions.known.get(&request) {
            Some(&known) => known,
            None => self.work_out(request),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, request: Request) -> Transition {
        let before = self.unpack(request);
        let (mut after, mut thread, mut child) = (before, request.thread.into(), None);
        if self.reductions.partial_order {
            self.begin_footprint(before.process);
        }
        match request.input {
            Input::Repack => {}
            Input::Flush => self.machine.flush_store(),
            Input::Exec(_) | Input::Recover | Input::Shutdown => after.call = self.begin_thread(request.input),
            Input::MakeThread(index) => {
                child = self.spawned_thread().ok().map(|(thread, is_daemon)| (index, thread, is_daemon))
            }
            Input::Copy { thread: index, process } => {
                self.machine.forget_packed_threads();
                (thread, after.process, after.call) = (index.into(), process, Call::Forked);
            }
            Input::Exit => {
                self.machine.forget_packed_threads();
                after.call = Call::Finished;
            }
            input => {
                let ended = self.deliver(before.call, input);
                after.call = self.run_to_call(ended, before.call == Call::Preempted);
            }
        }
        let footprint = if self.reductions.partial_order { self.end_footprint(after.call) } else { 0 };
        if self.reductions.dead_variables {
            let mut running = std::mem::take(&mut self.machine.thread);
            let threads = [Some(&mut running), child.as_mut().map(|child| &mut child.1)];
            threads.into_iter().flatten().for_each(|thread| self.machine.drop_dead_locals(thread));
            self.machine.thread = running;
        }
        let Request { context, memory, kernel, .. } = request;
        let unchanged =
            Transition { context, memory, kernel, footprint, child: None, is_blocked: false, leaves_stale: false };
        let packed = match after.call {
            Call::Blocked => Ok(Transition { is_blocked: true, ..unchanged }),
            _ => self.pack(thread, after, child).map(|packed| Transition { footprint, ..packed }),
        };
        let transition = packed.unwrap_or_else(|too_large| {
            // The state before the step has to stand in for one that cannot be stored.
            let call = match after.call {
                failed @ Call::Failed { .. } => failed,
                _ => self.fail_with(*too_large),
            };
            Transition { context: self.parts.add_context(Context { call, ..before }), ..unchanged }
        });
        if transition.leaves_stale {
            self.transitions.stale.insert(request, self.transitions.packed.stale.clone());
        }
        self.transitions.known.insert(request, transition);
        transition
    }

    /// Loads the request's memory and thread into the machine.
    pub(crate) fn unpack(&mut self, request: Request) -> Context {
        let context = self.parts.contexts[request.context as usize];
        let (memory, stack) = (self.parts.memories.get(request.memory), self.parts.stacks.get(context.stack));
        self.machine.unpack_memory(memory);
        self.machine.thread = match context.call {
            Call::Finished => Thread::default(),
            _ => self.machine.unpack_thread(request.thread.into(), stack),
        };
        let Request { thread, kernel, company, .. } = request;
        self.running = Running { thread: thread.into(), kernel, company, masks: context.masks, is_step: true, tags: 0 };
        self.work += (100 + memory.len() + stack.len()) as u64;
        context
    }

    /// Ends the running thread's call. Returns how the thread ended, if that was the end of it.
    pub(crate) fn deliver(&mut self, call: Call, input: Input) -> Option<Pause> {
        if self.options.has_kernel {
            self.watch_shared_memory();
        }
        let result = match (input, call) {
            (Input::Nothing, Call::Preempted) => return self.machine.thread.host_call().map(|_| Pause::Host),
            (Input::Nothing, Call::Forked) => Ok(Value::Int(0)),
            (Input::Number(number), _) => Ok(Value::Int(number.into())),
            (Input::Item(choice), Call::Choose { offer } | Call::Act { offer }) => {
                Ok(self.offers.item(&self.machine, offer, choice as usize))
            }
            (Input::Item(side), Call::Branch { branch }) => {
                Ok(self.symbols.branches[branch as usize][side as usize].value.clone())
            }
            (Input::Block(block), _) => Ok(self.disk.unpack(&mut self.machine, block)),
            (Input::SpawnFailed, _) => Err(self
                .spawned_thread()
                .err()
                .unwrap_or_else(|| refuse("MemoryError", "the new thread is larger than the limit"))),
            (Input::Refuse(limit), _) => Err(refuse("RuntimeError", limit.message())),
            _ => Ok(Value::None),
        };
        self.machine.resume(result).and_then(|pause| self.absorb(pause))
    }

    fn begin_thread(&mut self, input: Input) -> Call {
        self.machine.forget_packed_threads();
        let (call, pending) = match input {
            Input::Exec(call) => {
                let Value::Tuple(call) = self.disk.unpack(&mut self.machine, call) else {
                    unreachable!("a function and its arguments")
                };
                (call.to_vec(), Call::Main)
            }
            Input::Shutdown => (vec![self.machine.host_global("_shutdown")], Call::Shutdown),
            _ => (vec![self.machine.global(self.module, "recover").unwrap_or_default()], Call::Recover),
        };
        self.machine.thread = self.new_thread(call).ok().expect("it has been tried");
        pending
    }

    /// The thread that the pending `sys_spawn` asks for, and whether it is a daemon.
    fn spawned_thread(&mut self) -> Result<(Thread, bool)> {
        let (_, mut arguments) = self.host_call();
        let is_daemon = arguments.remove(0).is(&Value::Bool(true));
        Ok((self.new_thread(arguments)?, is_daemon))
    }

    pub(crate) fn new_thread(&mut self, call: Vec<Value>) -> Result<Thread> {
        let function = if let Value::Method(pair) = &call[0] { &pair[0] } else { &call[0] };
        if let Value::Function(at) = function
            && let code = &self.machine.arena.function(*at).code
            && code.is_generator
        {
            // Calling it would run none of its body, and the model would seem to pass.
            let advice = "Remove `yield` and `yield from`: system calls work in any function";
            return Err(type_error(format!("{}() is a generator, so it cannot be a thread. {advice}", code.name)));
        }
        self.machine.new_thread(call)
    }

    /// Runs the thread to its next call or its end. `ended` says how it ended already, if it has.
    fn run_to_call(&mut self, mut ended: Option<Pause>, was_preempted: bool) -> Call {
        let has_switched = was_preempted && ended.is_some();
        let mut fuel = limits::INSTRUCTIONS;
        loop {
            match ended.unwrap_or_else(|| self.run_within(&mut fuel)) {
                Pause::Finished(_) => return Call::Finished,
                Pause::Failed(failure) if failure.is_exit => return Call::Exit,
                Pause::Failed(failure) => return self.failed(*failure),
                Pause::OutOfFuel => unreachable!("that is a runaway"),
                Pause::Touch => return Call::Preempted,
                Pause::Host if !has_switched && self.must_switch_first() => return Call::Preempted,
                Pause::Host => match self.accept_call() {
                    Ok(call) => return call,
                    Err(interrupt) => ended = self.machine.resume(Err(interrupt)).and_then(|pause| self.absorb(pause)),
                },
            }
        }
    }

    fn failed(&mut self, failure: Failure) -> Call {
        Call::Failed { failure: self.failures.insert_full(failure).0 as u32 }
    }

    fn fail_with(&mut self, refusal: Interrupt) -> Call {
        let Interrupt::Refuse { class, message } = refusal else { unreachable!("packing only refuses") };
        self.failed(*self.machine.refusal(class, message))
    }

    /// Interns the machine's memory and running thread, and a thread that was just spawned.
    pub(crate) fn pack(
        &mut self,
        index: u32,
        context: Context,
        child: Option<(u16, Thread, bool)>,
    ) -> Result<Transition> {
        let thread = std::mem::take(&mut self.machine.thread);
        let is_live = context.call != Call::Finished;
        let context =
            Context { has_stores: !thread.buffered_stores().is_empty(), masks: self.running.masks, ..context };
        let (own, packed) = ((index, &thread), &mut self.transitions.packed);
        let result = match &child {
            Some((index, child, _)) => self.machine.pack(&[own, ((*index).into(), child)], packed),
            None => self.machine.pack(&[own][..usize::from(is_live)], packed),
        };
        self.machine.thread = thread;
        result?;

        let parts = &mut self.parts;
        let mut intern = |place: usize, context: Context| {
            let stack = parts.stacks.intern(&packed.threads[place]);
            parts.add_context(Context { stack, ..context })
        };
        Ok(Transition {
            context: if is_live { intern(0, context) } else { FINISHED },
            child: child
                .map(|(_, _, is_daemon)| intern(1, Context { is_daemon, masks: 0, call: Call::Start, ..context })),
            kernel: self.running.kernel,
            footprint: 0,
            is_blocked: false,
            memory: parts.memories.intern(&packed.memory),
            leaves_stale: !packed.stale.is_empty(),
        })
    }
}
