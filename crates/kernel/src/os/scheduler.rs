//! Where threads switch, and which of them are blocked. Who runs next is a choice, so there is no policy here.

use super::{Caller, End, Purpose, Target};
use crate::guest::{Call, Mode, Patience, Reply};
use crate::limits::Limit;
use crate::state::Context;
use crate::{Kernel, State};

/// Which other threads are alive.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Alone,
    InOtherProcess,
    InProcess,
}

impl Call {
    /// `None` for a call that never has to wait.
    pub(crate) fn patience(self) -> Option<Patience> {
        use Call::*;
        match self {
            Join { patience, .. } | Wait { patience, .. } | Acquire { patience, .. } | Down(_, patience) => {
                Some(patience)
            }
            WaitWhile { patience, .. } | Sleep { patience, .. } | Poll { patience, .. } => Some(patience),
            Flock { patience, .. } => Some(patience),
            JoinForeground | TakeSignal(_) | Pause => Some(Patience::Waits),
            Doze(_) => Some(Patience::GivesUp),
            JoinAll | WaitForZero(..) | Read { .. } | Write { .. } | Retake { .. } => Some(Patience::Waits),
            _ => None,
        }
    }

    pub(crate) fn can_block(self) -> bool {
        self.patience() == Some(Patience::Waits)
    }

    fn is_visible_fence(self) -> bool {
        use Call::*;
        matches!(self, Interrupt | Fence | Release { .. } | Fork | BeginExec | Exit { .. } | Kill { .. } | Close { .. })
            || matches!(self, File(_) | SetDisposition(..) | ChangeMask(..) | PendingSignals | SetAlarm(_))
    }

    /// Other threads can see it, so they may come first where threads switch at calls.
    /// A block is copied from memory, so the guest asks for that switch itself.
    pub(super) fn is_visible(self) -> bool {
        use Call::*;
        self.is_visible_fence()
            || matches!(self, Print(_) | PrintError(_) | BlockRead { .. } | Sync | Crash)
            || matches!(self, LoadPages { .. } | StorePages { .. })
    }

    /// The thread's buffered stores reach memory before it takes effect.
    pub(crate) fn is_fence(self) -> bool {
        self.is_visible_fence() || matches!(self, Call::Spawn { .. }) || self.patience().is_some()
    }
}

impl Kernel {
    pub(super) fn company(&self, caller: &Caller) -> Company {
        if caller.context.has_spun && caller.purpose == Purpose::Step {
            return Company::InProcess;
        }
        let mut company = Company::Alone;
        for (thread, context) in self.parts.live_threads(caller.state).filter(|_| caller.purpose == Purpose::Step) {
            if thread == caller.thread {
                continue;
            } else if context.process == caller.context.process {
                return Company::InProcess;
            }
            company = Company::InOtherProcess;
        }
        company
    }

    pub(super) fn can_be_interrupted(&self, caller: &Caller) -> bool {
        self.options.switches_at_calls && caller.context.masks == 0 && self.company(caller) != Company::Alone
    }

    #[inline]
    pub fn mode(&self, caller: &Caller) -> Mode {
        if !(self.options.switches_at_calls || self.options.buffers_stores() || self.options.has_interrupts)
            || caller.context.masks > 0
        {
            return Mode::default();
        }
        let company = self.company(caller);
        Mode {
            is_preemptible: (self.options.preempt && company == Company::InProcess)
                || (self.options.has_interrupts && self.is_exposed(caller)),
            switches_at_calls: self.options.switches_at_calls && company != Company::Alone,
            buffers_stores: self.options.buffers_stores() && company == Company::InProcess,
        }
    }

    /// Whether other threads get a turn before this call.
    pub(super) fn must_switch(&mut self, caller: &mut Caller, call: Call) -> bool {
        match call {
            Call::Preempted { .. } if self.options.has_interrupts => self.can_be_interrupted(caller),
            Call::Yield | Call::Preempted { .. } => true,
            // It drains the buffer, and the last store must have had its chance to pass the others.
            Call::Spawn { .. } if self.options.memory == crate::Memory::Pso => self.mode(caller).is_preemptible,
            Call::EndThread { has_stores, .. } => {
                has_stores || (self.ends_visibly(caller) && self.can_be_interrupted(caller))
            }
            Call::Read { .. } | Call::Write { .. }
                if let target = self.transfer(caller, call)
                    && !matches!(target, Some(Target::Pipe(..))) =>
            {
                matches!(target, Some(Target::Output | Target::Error | Target::File(_)))
                    && self.can_be_interrupted(caller)
            }
            _ if call.patience().is_none() => call.is_visible() && self.can_be_interrupted(caller),
            _ if caller.context.masks == 0 && self.company(caller) != Company::Alone => true,
            _ => {
                self.note_look_before_waiting(caller, call);
                self.is_obstructed(caller.state, caller.thread, &Context { call, ..caller.context })
            }
        }
    }

    /// The same for a call that `must_switch` lets pass, although a thread of the same process could tell.
    pub(super) fn must_switch_finely(&self, caller: &Caller, call: Call) -> bool {
        let is_seen = match call {
            Call::EndThread { .. } => self.options.sees_thread_ends,
            // Processes share the place in the input. Among threads, the guest's own buffer has the switch point.
            Call::Read { .. }
                if self.options.input.is_some()
                    && self.target_of_transfer(caller.state, caller.context.process, call) == Some(Target::Input) =>
            {
                return self.can_be_interrupted(caller) && self.process_table(caller.state).processes.len() > 1;
            }
            Call::FineInterrupt | Call::Pipe { .. } | Call::Read { .. } | Call::Write { .. } => true,
            _ => false,
        };
        is_seen && self.can_be_interrupted(caller) && self.company(caller) == Company::InProcess
    }

    /// A thread that has outlived the others waits for them in vain. With switch points, that shows as a deadlock.
    pub(super) fn spin(&mut self, caller: &mut Caller) -> Reply {
        let is_left_alone = self.options.preempt
            && caller.purpose == Purpose::Step
            && caller.context.masks == 0
            && self.parts.thread_count(caller.state) > 1
            && (caller.context.has_spun || self.company(caller) != Company::InProcess);
        caller.context.has_spun |= is_left_alone;
        Reply::Bool(is_left_alone)
    }

    /// A blocked thread is no choice.
    #[inline]
    pub fn is_blocked(&self, state: State, thread: usize, context: &Context) -> bool {
        if self.options.has_interrupts {
            return self.is_blocked_past_interrupting(state, thread, context);
        }
        context.call.can_block() && self.is_obstructed(state, thread, context)
    }

    fn is_blocked_past_interrupting(&self, state: State, thread: usize, context: &Context) -> bool {
        let is_waiting = context.call.can_block() && self.is_obstructed(state, thread, context);
        self.signals(state, context.process).is_stopped
            || (is_waiting && self.interruptions(state, thread, context, false).is_empty())
    }

    /// Whether running the thread now would fire its timeout.
    pub fn would_give_up(&self, state: State, thread: usize) -> bool {
        let context = self.parts.context(state, thread);
        match context.call {
            Call::Doze(_) => context.asleep_on.is_some(),
            call => call.patience() == Some(Patience::GivesUp) && self.is_obstructed(state, thread, context),
        }
    }

    /// Whether the thread's call would have to wait.
    pub(super) fn is_obstructed(&self, state: State, thread: usize, context: &Context) -> bool {
        let process = context.process;
        match context.call {
            Call::Acquire { lock, .. } => self.holder(state, process, lock).is_some(),
            Call::Retake { lock, has_timed_out, .. } => {
                (context.asleep_on.is_some() && !has_timed_out) || self.holder(state, process, lock).is_some()
            }
            Call::Sleep { .. } => context.asleep_on.is_some(),
            Call::WaitForZero(counter, _) => self.count(state, process, counter) > 0,
            Call::Down(counter, _) => self.count(state, process, counter) == 0,
            Call::WaitWhile { counter, equals, .. } => self.count(state, process, counter) == u32::from(equals),
            Call::Join { thread: joined, .. } => self.awaited_threads(state, process, joined).next().is_some(),
            Call::JoinAll => self.siblings(state, thread, process).next().is_some(),
            Call::JoinForeground => self.foreground_siblings(state, thread, process).next().is_some(),
            Call::Pause => true,
            Call::TakeSignal(set) => self.signals(state, process).pending & set == 0,
            Call::Flock { descriptor, lock, .. } => {
                !self.process_table(state).rival_locks(process, descriptor, lock).is_empty()
            }
            Call::Wait { child, .. } => self.must_wait_for_child(state, process, child),
            Call::Read { descriptor, count } => {
                self.must_wait_for_pipe(state, process, descriptor, End::Read, u16::from(count > 0))
            }
            Call::Poll { descriptor, .. } => self.must_wait_for_pipe(state, process, descriptor, End::Read, 1),
            Call::Write { descriptor, room, .. } => {
                self.must_wait_for_pipe(state, process, descriptor, End::Write, room)
            }
            _ => false,
        }
    }

    pub(super) fn mask(&mut self, caller: &mut Caller, enters: bool) -> Reply {
        let Some(masks) = caller.context.masks.checked_add_signed(if enters { 1 } else { -1 }) else {
            return Reply::Refused(if enters { Limit::AtomicNesting } else { Limit::AtomicLeftTwice });
        };
        caller.context.masks = masks;
        Reply::Nothing
    }
}
