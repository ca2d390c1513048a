//! Turns what the library asks of its host into the kernel's calls, and their replies back into values.

use num_bigint::BigInt;
use tessera_interpreter::interrupt::{self, Result, forbid, refuse, type_error, unsupported};
use tessera_interpreter::value::Value;
use tessera_kernel::guest::{
    Awaited, Call, Errno, Gap, Handle, NOW, Os, Outcome, Patience, Reply, Symbols, TermId, ThreadKind,
};
use tessera_kernel::{ObstacleKind, Stdout, limits};

use crate::host::Function;
use crate::{Python, posix_calls};

const WNOHANG: u32 = 1;
const WUNTRACED: u32 = 2;
const WCONTINUED: u32 = 8;

pub enum Wish {
    Kernel(Call),
    /// The guest has answered it itself.
    Granted(Value),
    /// This call has to come first: see `Machine::interpose`.
    Deferred(Vec<Value>),
}

pub fn is_true(value: &Value) -> bool {
    matches!(value, Value::Bool(true))
}

pub fn patience(gives_up: &Value) -> Patience {
    if is_true(gives_up) { Patience::GivesUp } else { Patience::Waits }
}

/// A count. One that is out of range becomes the nearest that is not.
pub fn amount(value: &Value) -> u32 {
    value.as_int().map_or(u32::MAX, |number| number.clamp(0, u32::MAX.into()) as u32)
}

/// An id or a descriptor. One that is out of range becomes one that names nothing.
pub fn name(value: &Value) -> u32 {
    value.as_int().and_then(|number| number.try_into().ok()).unwrap_or(u32::MAX)
}

fn purpose(word: &Value) -> ObstacleKind {
    match word.as_str() {
        Some("condition") => ObstacleKind::Condition,
        Some("event") => ObstacleKind::Event,
        Some("get") => ObstacleKind::Get,
        Some("put") => ObstacleKind::Put,
        Some("tasks") => ObstacleKind::Tasks,
        _ => ObstacleKind::Barrier,
    }
}

fn integer(value: &Value) -> BigInt {
    if let Value::Big(number) = value { (**number).clone() } else { value.as_int().unwrap_or_default().into() }
}

/// The library passes a term's text, or an integer.
fn term(symbols: &mut Symbols, value: &Value) -> TermId {
    value.as_str().and_then(|text| symbols.named(text)).unwrap_or_else(|| symbols.constant(integer(value)))
}

/// Those whose arguments are plain already.
fn plain_call(function: Function, arguments: &[Value]) -> Option<Call> {
    use Function::*;
    Some(match (function, arguments) {
        (Sched, []) => Call::Yield,
        (Fence, []) => Call::Fence,
        (Interrupt, []) => Call::Interrupt,
        (FineInterrupt, []) => Call::FineInterrupt,
        (Mask, [enters]) => Call::Mask { enters: is_true(enters) },
        (TimesOut, []) => Call::Timeout,

        (Spawn, [is_daemon, ..]) => Call::Spawn { kind: ThreadKind::Bare, is_daemon: is_true(is_daemon) },
        (Start, [Value::Bool(true), ..]) => Call::Spawn { kind: ThreadKind::Background, is_daemon: true },
        (Start, [_, is_daemon, ..]) => Call::Spawn { kind: ThreadKind::Foreground, is_daemon: is_true(is_daemon) },
        (Join, [thread, gives_up]) => Call::Join { thread: name(thread), patience: patience(gives_up) },
        (JoinAll, []) => Call::JoinAll,
        (JoinForeground, []) => Call::JoinForeground,
        (EndLastThread, [status]) => Call::EndLastThread { status: status.as_int().map(|status| status as u8) },
        (IsAlive, [thread]) => Call::IsAlive { thread: name(thread) },
        (CountThreads, []) => Call::CountThreads,
        (ThreadId, []) => Call::ThreadId,
        (MainThreadId, []) => Call::MainThreadId,
        (IsBareThread, []) => Call::IsOfKind(ThreadKind::Bare),
        (IsBackgroundThread, []) => Call::IsOfKind(ThreadKind::Background),

        (Fork, []) => Call::Fork,
        (BeginExec, []) => Call::BeginExec,
        (Exit, [status]) => Call::Exit { status: amount(status) as u8 },
        (WaitForChild, [child, options]) => {
            let id = (child.as_int() != Some(-1)).then(|| name(child).try_into().unwrap_or(u16::MAX));
            let [gives_up, stops, continues] = [WNOHANG, WUNTRACED, WCONTINUED].map(|it| amount(options) & it != 0);
            Call::Wait { child: Awaited { id, stops, continues }, patience: patience(&Value::Bool(gives_up)) }
        }
        (GetPid, []) => Call::GetPid,
        (ParentId, []) => Call::ParentId,
        (Pipe, [capacity, closes]) => Call::Pipe { capacity: amount(capacity), closes_on_exec: is_true(closes) },
        (Read, [descriptor, count]) => Call::Read { descriptor: name(descriptor), count: amount(count) },
        (Poll, [descriptor, gives_up]) => Call::Poll { descriptor: name(descriptor), patience: patience(gives_up) },
        (Close, [descriptor]) => Call::Close { descriptor: name(descriptor) },

        (NewHandle, []) => Call::NewHandle,
        (NewCommonHandle, []) => Call::NewCommonHandle,
        (ReadClock, [starts_timer]) => Call::ReadClock { starts_timer: is_true(starts_timer) },
        (SetDaemon, [is_daemon]) => Call::SetDaemon(is_true(is_daemon)),
        (_, [Value::Handle(handle), rest @ ..]) => return call_on(function, Handle(*handle), rest),
        (Sync, []) => Call::Sync,
        (Crash, []) => Call::Crash,
        _ => return None,
    })
}

fn call_on(function: Function, handle: Handle, arguments: &[Value]) -> Option<Call> {
    use Function::*;
    Some(match (function, arguments) {
        (Load, []) => Call::Load(handle),
        (LeastGap, [Value::Handle(earlier)]) => Call::LeastGap(handle, Handle(*earlier)),
        (Describe, []) => Call::Describe(handle),
        (Acquire, [is_reentrant, gives_up]) => {
            Call::Acquire { lock: handle, is_reentrant: is_true(is_reentrant), patience: patience(gives_up) }
        }
        (Release, [is_reentrant]) => Call::Release { lock: handle, is_reentrant: is_true(is_reentrant) },
        (IsLocked, []) => Call::IsLocked(handle),
        (Holds, []) => Call::Holds(handle),
        (Count, []) => Call::Count(handle),
        (SetCount, [count]) => Call::SetCount(handle, amount(count)),
        (Down, [gives_up]) => Call::Down(handle, patience(gives_up)),
        (Take, []) => Call::Take(handle),
        (Up, [by]) => Call::Up(handle, amount(by)),
        (WaitWhile, [value, gives_up, word]) => Call::WaitWhile {
            counter: handle,
            equals: amount(value) as u8,
            patience: patience(gives_up),
            purpose: purpose(word),
        },
        (WaitForZero, [word]) => Call::WaitForZero(handle, purpose(word)),
        (Enqueue, []) => Call::Enqueue(handle),
        (Sleep, [gives_up, word]) => {
            Call::Sleep { queue: handle, patience: patience(gives_up), purpose: purpose(word) }
        }
        (GiveUp, []) => Call::GiveUp(handle),
        (Doze, []) => Call::Doze(handle),
        (Retake, [Value::Handle(lock), depth, has_timed_out]) => Call::Retake {
            queue: handle,
            lock: Handle(*lock),
            depth: amount(depth).max(1) as u16,
            has_timed_out: is_true(has_timed_out),
        },
        (WakeAll, [most]) => Call::WakeAll { queue: handle, most: amount(most) },
        (WakeOne, []) => Call::WakeOne(handle),
        _ => return None,
    })
}

impl Python {
    /// The host's function in which the running thread waits, and the arguments.
    pub(crate) fn pending(&self) -> Option<(Function, &[Value])> {
        self.machine.thread.host_call().map(|(function, arguments)| (Function::ALL[function], arguments))
    }

    /// What the pending function asks for. The thread lets go of the arguments that the call has taken in.
    pub(crate) fn wish(&mut self, os: &mut dyn Os) -> Result<Wish> {
        use Function::*;
        let has_switched = std::mem::take(&mut self.open.has_switched);
        if self.options.has_buffers
            && !has_switched
            && let Some(closing) = self.closing_of_lost_file(os)
        {
            return Ok(Wish::Deferred(closing));
        }
        if self.options.is_graded() && matches!(self.pending(), Some((Exit | BeginExec, _))) {
            self.guard_ending(os)?;
        }
        let (function, arguments) = self.pending().expect("a thread that waits for its host");
        if (!self.options.keeps_processes
            && matches!(function, Start | WaitForChild | GetPid | ParentId | Pipe | Close))
            || (!self.options.has_common_objects && function == NewCommonHandle)
            || (!self.options.has_files && function == File)
            || (!self.options.has_interrupts && matches!(function, SetDisposition | ChangeMask | SetAlarm))
        {
            return Err(unsupported("reaching threading or os other than by their plain names"));
        } else if let Some(call) = plain_call(function, arguments) {
            if function == Exit {
                self.forget_arguments();
            }
            return Ok(Wish::Kernel(call));
        } else if let Some(call) = posix_calls::call_of(function, arguments, os.tables()) {
            return Ok(Wish::Kernel(call));
        }
        let call = match (function, &arguments.to_vec()[..]) {
            (CheckSignals, []) if self.options.has_interrupts => Call::CheckSignals,
            (Access, []) if self.open.mode.is_preemptible && !has_switched => {
                return Ok(Wish::Kernel(Call::Preempted { is_fine: false }));
            }
            (BlockWrite, _) if self.open.mode.switches_at_calls && !has_switched => {
                return Ok(Wish::Kernel(Call::Preempted { is_fine: false }));
            }
            (Choose, [items, labels, weights @ ..]) => {
                return Ok(Wish::Kernel(Call::Choose(self.offer(items, labels, weights, os)?)));
            }
            (Store, [Value::Handle(cell), value]) => Call::Store(Handle(*cell), self.save_for_cell(value, os)?),
            (RequireGap, [later, Value::Handle(earlier), nanoseconds]) => {
                let later = if let Value::Handle(later) = later { *later } else { NOW.0 };
                let [high, low] = Gap(nanoseconds.as_int().unwrap_or_default()).numbers();
                Call::RequireGap(os.tables().numbers.intern(&[later, *earlier, high, low]))
            }
            (Symbolic, [name, low, high]) => {
                let name = self.machine.plain(name);
                Call::Decide(os.tables().symbols.declaration(
                    name.as_str().unwrap_or_default(),
                    integer(low),
                    integer(high),
                ))
            }
            (Decide, [text]) => Call::Decide(term(&mut os.tables().symbols, text)),
            (Exec | ReplaceProgram, [program @ Value::Tuple(call)]) => {
                self.new_thread(call.to_vec())?;
                Call::Exec { program: self.save_block(program, os)?, replaces_program: function == ReplaceProgram }
            }
            (WriteSome, [descriptor, data, room]) => {
                let Value::Bytes(data) = self.machine.plain(data) else { unreachable!("the library has checked it") };
                Call::Write {
                    descriptor: name(descriptor),
                    data: os.tables().bytes.intern(&data),
                    room: amount(room) as u16,
                }
            }
            (Write, [text]) => {
                Call::Print(os.tables().console.piece(self.machine.plain(text).as_str().unwrap_or_default()))
            }
            (WriteError, [text]) => {
                Call::PrintError(os.tables().console.piece(self.machine.plain(text).as_str().unwrap_or_default()))
            }
            (BlockRead, [key]) => Call::BlockRead { key: self.save_key(key, os)? },
            (BlockWrite, [key, value]) => {
                Call::BlockWrite { key: self.save_key(key, os)?, block: self.save_block(value, os)? }
            }
            (_, arguments) => return self.grant(function, arguments, os).map(Wish::Granted),
        };
        self.forget_arguments();
        Ok(Wish::Kernel(call))
    }

    /// Unless the call may be interrupted, and so be made again.
    fn forget_arguments(&mut self) {
        if !self.options.has_interrupts {
            self.machine.thread.forget_host_arguments();
        }
    }

    /// CPython closes a file as soon as nothing refers to it. Here that waits for the first call that could tell.
    fn closing_of_lost_file(&mut self, os: &mut dyn Os) -> Option<Vec<Value>> {
        use Function::*;
        let (function, _) = self.pending()?;
        let could_tell =
            matches!(function, File | Read | WriteSome | Close | Flock | Pipe | LoadPages | StorePages | Sync)
                || matches!(function, Fork | BeginExec | Exit | WaitForChild | Kill | Pause | TakeSignal | Write)
                || matches!(function, Interrupt | Sched | Acquire | Release | Down | Join | JoinAll);
        let files = could_tell.then(|| self.machine.library_global("io", "_open_files"))??.reference()?;
        self.machine.abandoned(files, &[])?;
        self.note_uses(os);
        let file = self.machine.abandoned(files, &os.neighbours().imports)?;
        Some(vec![self.machine.library_global("io", "_close_before")?, file])
    }

    fn grant(&mut self, function: Function, arguments: &[Value], os: &mut dyn Os) -> Result<Value> {
        use Function::*;
        match (function, arguments) {
            (Access | CheckSignals, []) => {}
            (Declare, _) if self.is_in_submission() => {}
            (Declare, [kind, property]) if self.open.is_top_level => self.declare_property(kind, property)?,
            (Declare, _) => {
                return Err(forbid("a property must be declared at the top level of the model"));
            }
            (TooManyChoices, _) => {
                let message = format!("sys_choose() has more than the limit of {} choices", limits::CHOICES);
                return Err(refuse("ValueError", message));
            }
            (Term, [symbol, left, right]) => {
                let symbols = &mut os.tables().symbols;
                let (left, right) = (term(symbols, left), term(symbols, right));
                return Ok(Value::text(symbols.operation(symbol.as_str().unwrap_or_default(), left, right)));
            }
            (Become, call) => self.machine.thread = self.new_thread(call.to_vec())?,
            (SeesJobOrder, []) => return Ok(Value::Bool(self.reach.sees_job_order)),
            (SeesQueueSizes, []) => return Ok(Value::Bool(self.reach.sees_queue_sizes)),
            (IsInProperty, []) => return Ok(Value::Bool(self.open.property_line.is_some())),
            (ComparesTimes, []) => return Ok(Value::Bool(self.reach.compares_times)),
            (ComparesDates, []) => return Ok(Value::Bool(self.reach.compares_dates)),
            (EndsWorkers, []) => return Ok(Value::Bool(self.reach.ends_workers)),
            (Drain, []) => self.machine.drain_stores(),
            (Publish, [value]) => self.machine.publish(value),
            (KeepsProcesses, []) => return Ok(Value::Bool(self.options.keeps_processes)),
            (WakesSpuriously, []) => return Ok(Value::Bool(self.options.spurious)),
            (CountsTasks, []) => return Ok(Value::Bool(self.reach.counts_tasks)),
            (CountsWaiters, []) => return Ok(Value::Bool(self.reach.counts_waiters)),
            (IsShrunk, []) => return Ok(Value::Bool(self.options.shrink.is_on())),
            (SizeAfterCut, [from, what, is_draw]) => return Ok(self.size_after_cut(from, what, is_true(is_draw))),
            (SizeAfterCut, [workers, what]) => return Ok(self.workers_after_cut(workers, what)),
            (IsPreemptive, []) => return Ok(Value::Bool(self.options.preempt)),
            (IsStartSeen, [thread]) => {
                let is_watched = self.reach.sees_thread_starts && self.machine.is_shared_object(thread);
                return Ok(Value::Bool(self.reach.counts_threads || is_watched));
            }
            (HasInput, []) => return Ok(Value::Bool(self.options.input.is_some())),
            (RequireInput, []) if self.options.input.is_some() => {}
            (RequireInput, []) => return Err(refuse("EOFError", "the program reads input, but none is given")),
            (HasTerminal, []) => return Ok(Value::Bool(self.options.stdout == Some(Stdout::Tty))),
            (ProgramAt, [path]) => {
                let module = self.machine.find_own_module(&format!("/{}", path.as_str().unwrap_or_default()));
                return Ok(module.map_or(Value::None, Value::Module));
            }
            (IsTrustedWith, [name]) => return Ok(Value::Bool(self.is_trusted_with(name.as_str().unwrap_or_default()))),
            (IsInSubmission, []) => return Ok(Value::Bool(self.is_in_submission())),
            (OnTheSide, call) => return Ok(self.machine.call_aside(call.to_vec()).unwrap_or(Value::None)),
            (TextOf, [value]) => return Ok(Value::text(self.brief_text(value))),
            (IsPreemptible, []) => return Ok(Value::Bool(self.options.preempt && self.open.mode.is_preemptible)),
            (BeginCall, [call]) => self.begin_call(call),
            (MarkEnd, [call, result, raises]) => self.mark_call(call, Some(result), is_true(raises)),
            (NotLinearizable, [call, result, allowed]) => return Err(self.not_linearizable(call, result, allowed)),
            (Fail, [exception]) => return Err(Box::new(interrupt::Interrupt::Uncaught(exception.clone()))),
            _ if function.name().starts_with('_') => return Err(type_error("a part of this object has been replaced")),
            _ => {
                return Err(type_error(format!(
                    "{}() takes no arguments ({} given)",
                    function.name(),
                    arguments.len()
                )));
            }
        }
        Ok(Value::None)
    }

    /// What the pending function returns or raises.
    pub(crate) fn value_of(&mut self, reply: Reply, os: &mut dyn Os) -> Result<Value> {
        self.open.is_script |= reply == Reply::Refused(limits::Limit::CallAtTopLevel);
        if self.options.is_graded() && reply == Reply::Number(0) && matches!(self.pending(), Some((Function::Fork, _)))
        {
            self.claim_child(os);
        }
        let number = |number: &u32| Value::Int((*number).into());
        Ok(match reply {
            Reply::Interrupted { .. } | Reply::Last { .. } => unreachable!("`deliver` has dealt with them"),
            Reply::Proceed | Reply::Nothing => Value::None,
            Reply::Number(_) if matches!(self.pending(), Some((Function::Spawn, _))) => Value::None,
            Reply::Number(value) => number(&value),
            Reply::Bool(truth) => Value::Bool(truth),
            Reply::Numbers(content) if matches!(self.pending(), Some((Function::Load, _))) => {
                self.load_from_cell(content, os)
            }
            Reply::Numbers(gap) if matches!(self.pending(), Some((Function::LeastGap, _))) => {
                Value::Int(Gap::of(os.tables().numbers.get(gap)).0)
            }
            Reply::Numbers(numbers) => {
                Value::tuple(os.tables().numbers.get(numbers).iter().map(number).collect::<Vec<_>>())?
            }
            Reply::Bytes(bytes) => Value::Bytes(os.tables().bytes.get(bytes).into()),
            Reply::Block(block) => self.load_block(block, os),
            Reply::Handle(handle) => Value::Handle(handle.0),
            Reply::Item { offer, choice } => self.item(offer, choice as usize),
            Reply::Side { branch, choice } => match &os.tables().symbols.sides(branch)[choice as usize].outcome {
                Outcome::Input(text) => Value::text(text),
                Outcome::Value(value) => Value::big(value.clone()),
            },
            Reply::Error(Errno::TryAgain) if matches!(self.pending(), Some((Function::Spawn | Function::Start, _))) => {
                let too_large = || refuse("MemoryError", "the new thread is larger than the limit");
                return Err(self.spawned_thread().err().unwrap_or_else(too_large));
            }
            Reply::Error(errno) => Value::Int(-(errno as i64)),
            Reply::Refused(limit) if limit.is_programs_fault() => return Err(forbid(limit.message())),
            Reply::Refused(limit) => return Err(refuse("RuntimeError", limit.message())),
        })
    }
}
