//! What can come between a thread and its next shared access or system call: a signal's handler, an alarm, or a trap.
//!
//! Where any can, the thread stops in `Phase::AtInterruption`, and they are the choices. Once a handler has returned,
//! the guest makes the call again. A process's signals and alarms come to its oldest thread.

use super::scheduler::Company;
use super::signals::{SIGALRM, names_of};
use super::{Caller, Purpose, Target};
use crate::guest::{Alarm, Answer, Call, Reply, Resumption, SignalSet};
use crate::limits::Limit;
use crate::state::{Context, Phase};
use crate::{Kernel, State};

#[derive(Clone, Copy, PartialEq)]
pub enum Interruption {
    None,
    Signals(SignalSet),
    Alarm,
    Trap,
}

impl Interruption {
    pub fn label(self) -> String {
        match self {
            Self::None => "interrupt no".into(),
            Self::Signals(set) => format!("interrupt {}", names_of(set)),
            Self::Alarm => "interrupt alarm".into(),
            Self::Trap => "interrupt trap".into(),
        }
    }
}

impl Call {
    /// The others are bookkeeping, or lie in the middle of an operation of a library.
    fn can_be_forestalled(self) -> bool {
        use Call::*;
        self.is_visible()
            || self.is_fence()
            || matches!(self, Yield | Preempted { .. } | FineInterrupt | CheckSignals | EndThread { .. })
            || matches!(self, Choose(_) | GetPid | Pipe { .. } | BlockWrite { .. } | SetTrap)
    }
}

impl Kernel {
    fn takes_signals(&self, state: State, thread: usize, context: &Context) -> bool {
        self.siblings(state, thread, context.process).next().is_none_or(|(oldest, _)| oldest > thread)
    }

    /// Whether the guest must stop before each shared access, if only for an interruption.
    pub(super) fn is_exposed(&self, caller: &Caller) -> bool {
        let (context, signals) = (&caller.context, self.signals(caller.state, caller.context.process));
        let may_be_sent = signals.handled & !self.options.unsent_signals != 0 && self.company(caller) != Company::Alone;
        let expects_signal = may_be_sent || signals.caught != 0 || signals.alarm != Alarm::Off;
        caller.purpose == Purpose::Step
            && ((context.has_trap && context.traps_off == 0)
                || (expects_signal && self.takes_signals(caller.state, caller.thread, context)))
    }

    /// Empty where the call simply goes ahead, or waits. A signal that `is_overdue` was caught before the call was made.
    pub fn interruptions(&self, state: State, thread: usize, context: &Context, is_overdue: bool) -> Vec<Interruption> {
        let call = context.call;
        let is_waiting = call.can_block() && self.is_obstructed(state, thread, context);
        if !call.can_be_forestalled() || (context.masks > 0 && !is_waiting) {
            return Vec::new();
        }
        let signals = Some(self.signals(state, context.process)).filter(|_| self.takes_signals(state, thread, context));
        let (signals, mut ways) = (signals.unwrap_or_default(), Vec::new());
        if signals.caught != 0 {
            ways.push(Interruption::Signals(signals.caught));
        } else if call != Call::CheckSignals {
            let is_trapped = context.has_trap && context.traps_off == 0 && !matches!(call, Call::EndThread { .. });
            ways.extend((signals.alarm != Alarm::Off).then_some(Interruption::Alarm));
            ways.extend(is_trapped.then_some(Interruption::Trap));
        }
        // A call that was asleep when the signal came, and has what it waited for, returns before the handler runs.
        let target = self.target_of_transfer(state, context.process, call);
        let may_have_slept = !is_overdue && call.can_block() && target.is_none_or(|it| matches!(it, Target::Pipe(..)));
        if !ways.is_empty() && !is_waiting && (signals.caught == 0 || may_have_slept) {
            ways.insert(0, Interruption::None);
        }
        ways
    }

    /// Stops the caller if something can interrupt its call. One that has only just made it stops for a caught signal alone.
    pub(super) fn offer_interruptions(&mut self, caller: &mut Caller, call: Call, is_overdue: bool) -> Option<Answer> {
        if !self.options.has_interrupts || caller.purpose != Purpose::Step {
            return None;
        }
        let signals = self.signals(caller.state, caller.context.process);
        if signals.is_stopped {
            return Some(self.suspend(caller, call, Phase::AtSwitch));
        } else if is_overdue && signals.caught == 0 {
            return None;
        }
        if signals.caught != 0 || signals.alarm != Alarm::Off || caller.context.has_trap {
            self.note_grounds_for_waiting(caller, call);
        }
        let ways = self.interruptions(caller.state, caller.thread, &Context { call, ..caller.context }, is_overdue);
        (!ways.is_empty()).then(|| self.suspend(caller, call, Phase::AtInterruption { is_overdue }))
    }

    pub fn interrupt(&mut self, caller: &mut Caller, interruption: Interruption) -> Answer {
        let Context { call, process, .. } = caller.context;
        self.note_grounds_for_waiting(caller, call);
        let signals = match interruption {
            Interruption::None => return self.proceed(caller, call),
            Interruption::Alarm => return self.sound_alarm(caller),
            Interruption::Signals(caught) => {
                self.edit_signals(caller, process, &|it| it.caught = 0);
                caught
            }
            Interruption::Trap => {
                caller.context.has_trap = false;
                0
            }
        };
        // The handler is no part of an atomic block that had to wait.
        let was_waiting = call.can_block() && self.is_obstructed(caller.state, caller.thread, &caller.context);
        let reply = Reply::Interrupted { signals, masks: std::mem::take(&mut caller.context.masks), was_waiting };
        Answer::Resume(Resumption { reply, drains: false, mode: self.mode(caller) })
    }

    fn sound_alarm(&mut self, caller: &mut Caller) -> Answer {
        let Context { call, process, .. } = caller.context;
        if self.signals(caller.state, process).alarm == Alarm::Once {
            self.set_alarm(caller, Alarm::Off);
        }
        self.send(caller, process, SIGALRM);
        if caller.is_killed() {
            return Answer::End;
        }
        self.offer_interruptions(caller, call, true).unwrap_or_else(|| self.suspend(caller, call, Phase::AtSwitch))
    }

    pub(super) fn mask_traps(&mut self, caller: &mut Caller, enters: bool) -> Reply {
        let Some(depth) = caller.context.traps_off.checked_add_signed(if enters { 1 } else { -1 }) else {
            return Reply::Refused(if enters { Limit::AtomicNesting } else { Limit::AtomicLeftTwice });
        };
        caller.context.traps_off = depth;
        Reply::Nothing
    }
}
