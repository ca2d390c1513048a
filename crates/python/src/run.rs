//! Carries out the kernel's tasks: runs a thread from call to call, and saves it.

use tessera_interpreter::interrupt::{Interrupt, Result, type_error};
use tessera_interpreter::machine::{Failure, Pause, Thread, Use, Watch};
use tessera_interpreter::pack::{self, Neighbours};
use tessera_interpreter::value::Value;
use tessera_kernel::Memory;
use tessera_kernel::guest::{
    Answer, BootError, Call, Entry, Guest, MemoryUse, Mode, Os, Part, Reductions, Reply, Resumption, Saved, Task,
    ThreadImage,
};

use crate::calls::Wish;
use crate::host::Function;
use crate::{Open, Python};

/// Why a thread has stopped running.
pub enum Stop {
    /// The kernel did not resume it.
    Answered(Answer),
    /// It stands before an access to shared memory.
    Touch {
        is_fine: bool,
    },
    OutOfFuel,
    Finished(Value),
    Failed(Box<Failure>),
}

fn status_value(status: Option<u8>) -> Value {
    status.map_or(Value::None, |status| Value::Int(status.into()))
}

fn part(part: &pack::Part) -> Part<'_> {
    Part { bytes: &part.bytes, imports: &part.imports, handles: &part.handles }
}

impl Guest for Python {
    fn boot(&mut self, os: &mut dyn Os) -> std::result::Result<bool, Box<BootError>> {
        self.start(os)
    }

    fn reduce(&mut self, reductions: Reductions) {
        self.reductions = reductions;
    }

    fn open_memory(&mut self, memory: &[u8]) {
        self.machine.unpack_memory(memory);
        self.open = Open { touched: std::mem::take(&mut self.open.touched), ..Open::default() };
    }

    fn open_thread(&mut self, thread: ThreadImage) {
        self.machine.thread = self.machine.unpack_thread(thread.stack, thread.imports);
        self.open.line = thread.line;
    }

    fn perform(&mut self, task: Task, os: &mut dyn Os) {
        if self.reductions.partial_order {
            self.machine.note_uses();
        }
        let answer = match task {
            Task::Resume(resumption) => self.run_to_stop(resumption, os),
            Task::Spawn { occasion } => {
                if let Ok(child) = self.spawned_thread() {
                    _ = self.save(true, Some((child, occasion)), os);
                }
                return;
            }
            Task::Begin(entry) => {
                if self.options.is_script {
                    self.machine.call_aside(vec![self.machine.host_global("_clear_heap")]);
                }
                let call = self.entry_call(entry, os);
                self.machine.thread = self.new_thread(call).ok().expect("it has been tried");
                Answer::Suspend
            }
            Task::Flush(place) => {
                self.machine.flush_store(place.into());
                Answer::Suspend
            }
            Task::Drain | Task::End => {
                self.machine.drain_stores();
                if task == Task::End { Answer::End } else { Answer::Suspend }
            }
            Task::Save => Answer::Suspend,
        };
        if answer != Answer::Abandon && !tessera_deadline::is_due_after(0) {
            self.save_or_fail(answer == Answer::Suspend, os);
        }
    }

    fn are_alike(&self, memory: &[u8], other: &[u8]) -> bool {
        pack::are_equal_but_for_names(memory, other)
    }

    fn digest(&self, saved: &[u8]) -> u64 {
        self.machine.digest(saved)
    }

    fn bytes(&self) -> u64 {
        self.machine.atom_bytes() as u64
    }
}

impl Python {
    pub(crate) fn ask(&mut self, call: Call, os: &mut dyn Os) -> Answer {
        self.note_uses(os);
        os.call(call)
    }

    pub(crate) fn note_uses(&mut self, os: &mut dyn Os) {
        if self.reductions.partial_order {
            let used =
                |Use { object, key, is_write, is_private }| MemoryUse { object, part: key, is_write, is_private };
            self.uses.clear();
            self.uses.extend(self.machine.take_uses().map(used));
            os.note(&self.uses);
        }
    }

    fn run_to_stop(&mut self, mut resumption: Resumption, os: &mut dyn Os) -> Answer {
        self.begin_waiting_calls();
        loop {
            let stop = self.deliver(resumption, os).and_then(|pause| self.absorb(pause, os));
            let call = match stop.unwrap_or_else(|| self.run_within(os)) {
                Stop::Answered(answer) => return answer,
                Stop::Touch { is_fine } => Call::Preempted { is_fine },
                Stop::Finished(_) => self.end_thread(None, os),
                Stop::Failed(failure) if failure.exit_status.is_some() => match self.guard_system_exit(*failure, os) {
                    Ok(status) => self.end_thread(status, os),
                    Err(failure) => Call::Fail(os.tables().failures.intern(&self.describe_failure(&failure))),
                },
                Stop::Failed(failure) => Call::Fail(os.tables().failures.intern(&self.describe_failure(&failure))),
                Stop::OutOfFuel => unreachable!("that is a runaway"),
            };
            match self.ask(call, os) {
                Answer::Resume(next) => resumption = next,
                answer => return answer,
            }
        }
    }

    fn end_thread(&mut self, status: Option<u8>, os: &mut dyn Os) -> Call {
        // The end may be a switch point, and a thread that waits there needs a frame.
        if self.options.keeps_processes {
            let kept = status.filter(|_| self.options.has_interrupts);
            self.machine.start_again(vec![self.machine.host_global("_thread_ends"), status_value(kept)]).ok();
        }
        if let Some(failure) = self.unretrieved_failure() {
            return Call::Fail(os.tables().failures.intern(&self.describe_failure(&failure)));
        }
        Call::EndThread { status, has_stores: !self.machine.thread.buffered_stores().is_empty() }
    }

    /// Ends the running thread's call. Returns how the thread has paused, if it cannot simply run on.
    pub(crate) fn deliver(&mut self, Resumption { reply, drains, mode }: Resumption, os: &mut dyn Os) -> Option<Pause> {
        if drains {
            self.machine.drain_stores();
        }
        self.set_mode(mode);
        match reply {
            Reply::Proceed if self.pending().is_some() => {
                self.open.has_switched = true;
                Some(Pause::Host)
            }
            Reply::Interrupted { signals, masks, .. } => {
                let [signals, masks] = [signals, masks.into()].map(|number| Value::Int(number.into()));
                self.machine.interpose(vec![self.machine.host_global("_interrupted"), signals, masks])
            }
            Reply::Last { status } => {
                let call = vec![self.machine.host_global("_end_process"), status_value(status)];
                self.machine.start_again(call).err().map(Pause::Failed)
            }
            _ => {
                let result = self.value_of(reply, os);
                self.machine.resume(result)
            }
        }
    }

    pub(crate) fn set_mode(&mut self, mode: Mode) {
        self.open.mode = mode;
        let reorders = mode.buffers_stores && self.options.memory == Memory::Pso;
        self.machine.set_watch(Watch { pauses: mode.is_preemptible, buffers: mode.buffers_stores, reorders });
    }

    /// Deals with calls that do not end the step. `None` then says that the thread can go on.
    #[inline]
    pub(crate) fn absorb(&mut self, mut pause: Pause, os: &mut dyn Os) -> Option<Stop> {
        loop {
            pause = match pause {
                Pause::OutOfFuel => return Some(Stop::OutOfFuel),
                Pause::Touch { is_fine } => return Some(Stop::Touch { is_fine }),
                Pause::Finished(result) => return Some(Stop::Finished(result)),
                Pause::Failed(failure) => return Some(Stop::Failed(failure)),
                Pause::Host => match self.wish(os) {
                    Ok(Wish::Granted(value)) => self.machine.resume(Ok(value))?,
                    Ok(Wish::Deferred(call)) => self.machine.interpose(call)?,
                    Err(interrupt) => self.machine.resume(Err(interrupt))?,
                    Ok(Wish::Kernel(call)) => match self.ask(call, os) {
                        Answer::Resume(resumption) => self.deliver(resumption, os)?,
                        answer => return Some(Stop::Answered(answer)),
                    },
                },
            }
        }
    }

    fn entry_call(&mut self, entry: Entry, os: &mut dyn Os) -> Vec<Value> {
        match entry {
            Entry::Exec(program) => match self.load_block(program, os) {
                Value::Tuple(call) => call.to_vec(),
                _ => unreachable!("a function and its arguments"),
            },
            Entry::Recover => vec![self.machine.global(self.program.module, "recover").unwrap_or_default()],
            Entry::Idle => vec![self.machine.host_global("_shutdown")],
        }
    }

    /// The thread that the pending spawn asks for.
    pub(crate) fn spawned_thread(&mut self) -> Result<Thread> {
        let (function, arguments) = self.pending().expect("a thread that waits in a spawn");
        let flags = if function == Function::Start { 2 } else { 1 };
        self.new_thread(arguments[flags..].to_vec())
    }

    pub(crate) fn new_thread(&mut self, call: Vec<Value>) -> Result<Thread> {
        let function = if let Value::Method(pair) = &call[0] { &pair[0] } else { &call[0] };
        if let Value::Function(at) = function
            && let code = &self.machine.arena.function(*at).code
            && code.is_generator
        {
            // Calling it would run none of its body, and the model would seem to pass.
            let (kind, advice) = match code.asynchrony {
                Some(_) => ("an `async def`", "Run it with asyncio.run()"),
                None => ("a generator", "Remove `yield` and `yield from`: system calls work in any function"),
            };
            return Err(type_error(format!("{}() is {kind}, so it cannot be a thread. {advice}", code.name)));
        }
        self.machine.new_thread(call)
    }

    pub(crate) fn save_or_fail(&mut self, keeps_thread: bool, os: &mut dyn Os) {
        if let Err(too_large) = self.save(keeps_thread, None, os) {
            let Interrupt::Refuse { class, message } = *too_large else { unreachable!("packing only refuses") };
            os.save(Err(self.describe_failure(&self.machine.refusal(class, message))));
        }
    }

    /// The memory, the running thread if it is kept, and a child with the occasion of its spawn.
    pub(crate) fn save(&mut self, keeps_thread: bool, mut child: Option<(Thread, u16)>, os: &mut dyn Os) -> Result<()> {
        let mut running = std::mem::take(&mut self.machine.thread);
        let occasion = child.as_ref().map(|child| child.1).filter(|_| self.reductions.partial_order);
        let mut threads = [keeps_thread.then_some(&mut running), child.as_mut().map(|child| &mut child.0)];
        if self.reductions.dead_variables {
            threads.iter_mut().flatten().for_each(|thread| self.machine.drop_dead_locals(thread));
        }
        let threads: Vec<&Thread> = threads.into_iter().flatten().map(|thread| &*thread).collect();
        let mut neighbours = || {
            let neighbours = os.neighbours();
            Neighbours { imports: neighbours.imports, earlier: neighbours.earlier }
        };
        let result = match occasion {
            Some(occasion) => self.machine.pack_naming(occasion.into(), &threads, &mut neighbours, &mut self.packed),
            None => self.machine.pack(&threads, &mut neighbours, &mut self.packed),
        };
        let flushable = running.flushable_stores(self.options.memory == Memory::Pso);
        self.machine.thread = running;
        result?;
        self.note_uses(os);
        let pack::Packed { memory, threads, neighbours, stale } = &self.packed;
        let (thread, child) = (threads.first().map(part), threads.get(1).map(part));
        os.save(Ok(Saved { memory: part(memory), thread, flushable, child, neighbours, stale }));
        Ok(())
    }
}
