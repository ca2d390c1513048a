//! The operating system: what each call does.
//!
//! A call goes through three stages, and a step of the state machine can end before either of the last two.
//!
//! 1. `arrive`: the thread has made it. Other threads may get a turn first, for as long as it is blocked.
//! 2. `pass_switch`: it is this thread's turn, unless a handler interrupts it. A call with a label stops here, and its alternatives are the choices.
//! 3. `carry_out`: it takes effect, and the thread runs on.

mod cells;
mod clock;
mod console;
mod counters;
mod descriptors;
mod disk;
mod files;
mod harness;
mod interruptions;
mod locks;
mod numbered;
mod objects;
mod offers;
mod pipes;
mod power;
mod process_table;
mod processes;
mod scheduler;
mod signals;
mod threads;
mod wait_queues;

pub use clock::{Gap, NOW};
pub use console::{Console, ConsoleId, PieceId};
pub use descriptors::{Descriptor, Target};
pub use disk::{BlockId, Disk, DiskEntry, DiskId};
pub use files::{FIRST_MAPPING, FileSystems, Inode, InodeId, OpenFile, PageAccess, PendingWrite, Tree, WriteKind};
pub use harness::{CUT_SHORT, Owner};
pub use interruptions::Interruption;
pub use objects::{Key, Object, Objects, ObjectsId, key_of};
pub use offers::{OfferId, Offers};
pub use pipes::End;
pub use process_table::{INIT, Process, ProcessTable, ProcessTableId, ProcessTables};
pub use signals::names_of;
use tessera_search::State as _;
use tessera_store::Id;
pub use threads::{FIRST_THREAD_ID, index_of};

use crate::guest::{Answer, Call, Patience, Reply, Resumption, ThreadKind};
use crate::limits::{self, Limit};
use crate::state::{Context, Phase};
use crate::{Kernel, State};

/// The thread that is in the kernel, and the state as it has changed it so far.
#[derive(Clone, Copy)]
pub struct Caller {
    pub state: State,
    pub thread: usize,
    /// It goes into `state` when the thread stops.
    pub context: Context,
    pub purpose: Purpose,
    /// The locks that it holds, for footprints: see `Location::locks`.
    pub locks: u64,
    /// Where to look for a free handle, once it has made one.
    pub next_handle: Option<u32>,
}

impl Caller {
    /// After a call that can send a signal.
    fn is_killed(&self) -> bool {
        self.context.call == Call::Finished && self.purpose == Purpose::Step
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Step,
    /// These two have no thread of their own, and can take no step.
    TopLevel,
    Question,
    /// See `System::look_past_join`.
    LookingPastJoin,
}

impl Kernel {
    #[inline]
    pub fn caller(&mut self, state: State, thread: usize) -> Caller {
        let (state, context) = (state.with_running(thread), *self.parts.context(state, thread));
        Caller { state, thread, context, purpose: Purpose::Step, locks: 0, next_handle: None }
    }

    pub fn arrive(&mut self, caller: &mut Caller, call: Call) -> Answer {
        if caller.purpose == Purpose::LookingPastJoin {
            return self.pass_join(caller, call);
        }
        let call = self.aimed_within_process(caller, self.exit_for(caller, call));
        let call = match call {
            Call::Print(piece) => Call::Print(self.as_remembered(piece)),
            Call::PrintError(piece) => Call::PrintError(self.as_remembered(piece)),
            other => other,
        };
        if caller.purpose == Purpose::Question {
            self.note_call_of_question(caller, call);
        }
        if let Some(reply) = self.reply_at_once(caller, call) {
            return Answer::Resume(Resumption { reply, drains: false, mode: self.mode(caller) });
        } else if let Some(answer) = self.offer_interruptions(caller, call, true) {
            return answer;
        } else if self.must_switch(caller, call) {
            let is_fine = call == Call::Preempted { is_fine: true };
            return self.suspend(caller, call, if is_fine { Phase::AtFineSwitch } else { Phase::AtSwitch });
        } else if self.must_switch_finely(caller, call) {
            return self.suspend(caller, call, Phase::AtFineSwitch);
        }
        self.pass_switch(caller, call)
    }

    /// For a call that is wrong, or that no other thread could have a say in.
    fn reply_at_once(&mut self, caller: &mut Caller, call: Call) -> Option<Reply> {
        match call {
            Call::Acquire { lock, is_reentrant: true, .. } => self.reenter(caller, lock),
            Call::Release { lock, is_reentrant: true } => self.leave_once(caller, lock),
            Call::Join { thread, .. } => self.refuse_own_join(caller, thread),
            Call::Pause | Call::TakeSignal(_) if self.options.unsent_signals == !0 => {
                Some(Reply::Refused(Limit::OutsideSignal))
            }
            Call::EndThread { status: status @ Some(_), .. } if caller.context.kind == ThreadKind::Bare => {
                Some(Reply::Last { status })
            }
            _ => None,
        }
    }

    pub fn pass_switch(&mut self, caller: &mut Caller, call: Call) -> Answer {
        self.offer_interruptions(caller, call, false).unwrap_or_else(|| self.proceed(caller, call))
    }

    fn proceed(&mut self, caller: &mut Caller, call: Call) -> Answer {
        let call = match call {
            // Its last stores have had their chance to be late. Ending may be a switch point of its own.
            Call::EndThread { status, has_stores: true } => {
                return self.arrive(caller, Call::EndThread { status, has_stores: false });
            }
            Call::EndThread { status, .. } if self.lingers(caller) => {
                self.note_end(caller);
                return self.suspend(caller, Call::Linger { status }, Phase::AtFineSwitch);
            }
            Call::Decide(term) => match self.branch(caller, term) {
                Ok(branch) => Call::Branch(branch),
                Err(limit) => return self.resume(caller, call, Reply::Refused(limit)),
            },
            Call::Write { data, .. }
                if let Some(stream @ (Target::Output | Target::Error)) = self.transfer(caller, call) =>
            {
                let piece = self.tables.console.piece(&String::from_utf8_lossy(self.tables.bytes.get(data)));
                let piece = self.as_remembered(piece);
                if stream == Target::Error { Call::PrintError(piece) } else { Call::Print(piece) }
            }
            call => call,
        };
        if let Some(limit) = self.limit_passed(caller, call) {
            self.resume(caller, call, Reply::Refused(limit))
        } else if self.is_step(caller, call) {
            self.suspend(caller, call, Phase::AtStep)
        } else {
            self.carry_out(caller, call, 0)
        }
    }

    /// Whether the call has a label.
    fn is_step(&mut self, caller: &Caller, call: Call) -> bool {
        use Call::*;
        match call {
            Spawn { .. } | JoinAll | Fork | BeginExec | Exec { .. } | Exit { .. } | GetPid | Pipe { .. } => true,
            Fence | Timeout | Choose(_) | Branch(_) | Fail(_) | WakeOne(_) => true,
            Print(_) | PrintError(_) | BlockRead { .. } | BlockWrite { .. } | Sync | Crash => true,
            File(_) | Flock { .. } | SetDisposition(..) | ChangeMask(..) | TakeSignal(_) | SetAlarm(_) | SetTrap => {
                true
            }
            Kill { is_step, .. } => is_step,
            Wait { child, .. } => self.waitable_children(caller.state, caller.context.process, child).next().is_some(),
            Read { .. } | Write { .. } => {
                matches!(self.transfer(caller, call), Some(Target::Pipe(..) | Target::File(_)))
            }
            Close { descriptor } => self.target(caller, descriptor).is_ok(),
            _ => false,
        }
    }

    fn limit_passed(&self, caller: &Caller, call: Call) -> Option<Limit> {
        let (state, disk) = (caller.state, &self.tables.disk);
        match call {
            Call::Spawn { .. } | Call::Fork if self.parts.thread_count(state) >= limits::THREADS => {
                Some(Limit::Threads)
            }
            Call::Crash if disk.buffered(self.parts.disk(state)).len() > limits::BUFFERED_BLOCKS => {
                Some(Limit::BufferedBlocks)
            }
            Call::Print(piece) if self.tables.console.would_overflow(state.console, piece) => Some(Limit::Console),
            _ => self.power_loss_count(state, caller.context.process, call).err(),
        }
    }

    /// A spawn, a fork and an exec need the guest's help, and so are `System`'s.
    pub fn carry_out(&mut self, caller: &mut Caller, call: Call, choice: usize) -> Answer {
        use Call::*;
        let either = |outcome: files::Outcome| outcome.unwrap_or_else(|error| error);
        let reply = match call {
            Main | Recover | Start | Preempted { .. } => Reply::Proceed,
            Yield | Interrupt | FineInterrupt | Fence | BeginExec | CheckSignals => Reply::Nothing,
            Spin => self.spin(caller),
            Mask { enters } => self.mask(caller, enters),
            Timeout => Reply::Bool(choice == 1),
            Choose(offer) => Reply::Item { offer, choice: choice as u32 },
            Branch(branch) => self.take_side(caller, branch, choice),
            Snapshot => self.numbers(&[caller.state.storage.index() as u32, caller.context.masks.into()]),

            EndThread { status, .. } | Linger { status }
                if self.options.has_buffers && self.is_last_to_wait_for(caller) =>
            {
                Reply::Last { status }
            }
            EndThread { status, .. } | Linger { status } | EndLastThread { status } => {
                return self.end_thread(caller, status);
            }
            Join { thread, patience } => self.join(caller, thread, patience),
            JoinAll | JoinForeground => Reply::Nothing,
            IsAlive { thread } => Reply::Bool(self.observe_life(caller, thread)),
            CountThreads => self.count_threads(caller),
            ThreadId => Reply::Number(self.identity(caller)),
            MainThreadId => Reply::Number(self.process(caller).main_thread),
            IsOfKind(kind) => Reply::Bool(caller.context.kind == kind),
            SetDaemon(is_daemon) => {
                caller.context.is_daemon = is_daemon;
                Reply::Nothing
            }

            Forked => Reply::Number(0),
            Exit { status } => return self.end_process(caller, u16::from(status) << 8),
            Dying { status } => return self.end_process(caller, status),
            Shutdown => return Answer::End,
            Wait { child, .. } => self.wait(caller, child, choice),
            GetPid => Reply::Number(self.process(caller).id),
            Call::Owner { claims } => self.owner(caller, claims),
            ParentId => self.parent_id(caller),

            Kill { process, signal, .. } => either(self.kill(caller, process, signal)),
            SetDisposition(signal, disposition) => either(self.set_disposition(caller, signal, disposition)),
            ChangeMask(change, set) => self.change_mask(caller, change, set),
            PendingSignals => Reply::Number(self.signals(caller.state, caller.context.process).pending),
            TakeSignal(set) => self.take_signal(caller, set),
            SetAlarm(alarm) => self.set_alarm(caller, alarm),
            SetTrap => {
                caller.context.has_trap = true;
                Reply::Nothing
            }
            MaskTraps { enters } => self.mask_traps(caller, enters),

            Pipe { capacity, closes_on_exec } => self.pipe(caller, capacity, closes_on_exec),
            Read { descriptor, count } => either(self.read(caller, descriptor, count as usize)),
            Write { descriptor, data, .. } => either(self.write(caller, descriptor, data)),
            Poll { descriptor, .. } => self.poll(caller, descriptor),
            Close { descriptor } => either(self.close(caller, descriptor)),
            Examine { descriptor } => either(self.examine(caller, descriptor)),
            SetClosesOnExec(descriptor, closes) => either(self.set_closes_on_exec(caller, descriptor, closes)),
            File(call) => either(self.file_call(caller, call)),
            WorkingDirectory => either(self.working_directory(caller)),
            Flock { descriptor, lock, .. } => either(self.flock(caller, descriptor, lock)),
            LoadPages { mapping, offset, length } => either(self.load_pages(caller, mapping, offset, length)),
            StorePages { mapping, offset, data } => either(self.store_pages(caller, mapping, offset, data)),

            NewHandle => Reply::Handle(self.new_handle(caller, 0)),
            NewCommonHandle => Reply::Handle(self.new_common_handle(caller)),
            Restore(handle, description) => self.restore(caller, handle, description),
            Describe(handle) => self.describe(caller, handle),
            Acquire { lock, patience, .. } => self.acquire(caller, lock, patience),
            Release { lock, .. } => self.release(caller, lock),
            IsLocked(lock) => self.is_locked(caller, lock),
            Holds(lock) => Reply::Bool(self.depth_held(caller, lock).is_some()),
            Count(counter) => Reply::Number(self.read_count(caller, counter)),
            SetCount(counter, count) => self.set_count(caller, counter, count),
            Down(counter, patience) => self.down(caller, counter, patience),
            Take(counter) => self.down(caller, counter, Patience::GivesUp),
            Up(counter, by) => self.up(caller, counter, by),
            WaitWhile { counter, equals, .. } => Reply::Bool(self.read_count(caller, counter) != u32::from(equals)),
            WaitForZero(..) => Reply::Nothing,
            Load(cell) => self.load(caller, cell),
            Store(cell, content) => self.store(caller, cell, content),
            ReadClock { starts_timer } => self.read_clock(caller, starts_timer),
            LeastGap(later, earlier) => self.least_gap(caller, later, earlier),
            RequireGap(gap) => self.require_gap(caller, gap),
            Enqueue(queue) => self.enqueue(caller, queue),
            Sleep { queue, patience, .. } => self.leave_queue(caller, queue, patience),
            Doze(queue) => self.doze(caller, queue),
            GiveUp(lock) => self.give_up(caller, lock),
            Retake { queue, lock, depth, has_timed_out } => {
                if has_timed_out {
                    self.leave_queue(caller, queue, Patience::GivesUp);
                }
                self.take(caller, lock, depth)
            }
            WakeAll { queue, most } => self.wake_all(caller, queue, most),
            WakeOne(queue) => self.wake_one(caller, queue, choice),

            Print(piece) => self.print(caller, piece),
            PrintError(piece) => self.print_error(caller, piece),
            BlockRead { key } => self.read_block(caller, key),
            BlockWrite { key, block } => self.write_block(caller, [key, block]),
            Sync => self.sync(caller),
            Crash => self.persist(caller, Some(choice as u32)),

            Spawn { .. } | Fork | Exec { .. } | Decide(_) | Fail(_) | Finished | Midway { .. } | Pause => {
                unreachable!("no choice")
            }
        };
        if caller.is_killed() { Answer::End } else { self.resume(caller, call, reply) }
    }

    pub fn resume(&self, caller: &Caller, call: Call, reply: Reply) -> Answer {
        Answer::Resume(Resumption {
            reply,
            drains: self.options.buffers_stores() && call.is_fence(),
            mode: self.mode(caller),
        })
    }

    fn suspend(&mut self, caller: &mut Caller, call: Call, phase: Phase) -> Answer {
        match (caller.purpose, call) {
            (Purpose::TopLevel, Call::Print(_) | Call::PrintError(_)) => self.carry_out(caller, call, 0),
            (Purpose::TopLevel, _) => self.resume(caller, call, Reply::Refused(Limit::CallAtTopLevel)),
            (Purpose::Question, Call::Branch(branch)) => self.take_first_side(caller, branch),
            (Purpose::Question, _) => self.resume(caller, call, Reply::Refused(Limit::CallInProperty)),
            _ => {
                (caller.context.call, caller.context.phase) = (call, phase);
                Answer::Suspend
            }
        }
    }

    fn numbers(&mut self, numbers: &[u32]) -> Reply {
        Reply::Numbers(self.tables.numbers.intern(numbers))
    }
}
