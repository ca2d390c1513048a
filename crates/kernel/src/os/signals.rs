//! Signals. One is *pending* while every thread of its process blocks it. Then it has its default action at once, or is
//! *caught*, and waits for `interruptions` to run its handler. Both are sets, so two of one kind merge.

use super::Caller;
use super::files::Outcome;
use super::process_table::{INIT, SHELL};
use crate::guest::{Alarm, Disposition, Errno, MaskChange, Reply, SignalSet};
use crate::limits::Limit;
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

const SIGKILL: u8 = 9;
pub const SIGPIPE: u8 = 13;
pub const SIGALRM: u8 = 14;
pub const SIGCHLD: u8 = 17;
const SIGCONT: u8 = 18;
const SIGSTOP: u8 = 19;

const UNCATCHABLE: SignalSet = 1 << SIGKILL | 1 << SIGSTOP;
/// With `SIGURG` and `SIGWINCH`.
const HARMLESS: SignalSet = 1 << SIGCHLD | 1 << SIGCONT | 1 << 23 | 1 << 28;
/// With `SIGTSTP`, `SIGTTIN` and `SIGTTOU`.
const STOPPING: SignalSet = 0b1111 << SIGSTOP;

/// What `wait` gives for a child that has gone on after a stop.
pub const CONTINUED: u16 = 0xffff;

const NAMES: &str = "0 HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP \
    TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

/// Such as `SIGINT+SIGCHLD`.
pub fn names_of(set: SignalSet) -> String {
    let members = NAMES.split(' ').enumerate().filter(|(signal, _)| set >> signal & 1 == 1);
    members.map(|(_, name)| format!("SIG{name}")).collect::<Vec<_>>().join("+")
}

/// A process's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signals {
    pub handled: SignalSet,
    pub ignored: SignalSet,
    pub pending: SignalSet,
    pub caught: SignalSet,
    pub alarm: Alarm,
    pub is_stopped: bool,
    /// The status of a stop or its end, until the parent waits for that.
    pub news: Option<u16>,
}

impl Signals {
    pub fn with_dispositions(handled: SignalSet, ignored: SignalSet) -> Self {
        Self { handled, ignored, ..Self::default() }
    }

    fn disregarded(self) -> SignalSet {
        (self.ignored | HARMLESS) & !self.handled
    }
}

fn lowest(set: SignalSet) -> Option<u8> {
    (set != 0).then(|| set.trailing_zeros() as u8)
}

impl Kernel {
    pub fn signals(&self, state: State, process: ProcessIndex) -> Signals {
        self.process_table(state).processes.get(&process).map(|it| it.signals).unwrap_or_default()
    }

    /// Any step of the process can depend on them.
    pub(super) fn edit_signals(&mut self, caller: &mut Caller, process: ProcessIndex, edit: &dyn Fn(&mut Signals)) {
        self.note_update(caller, Resource::Life(process));
        self.edit_processes(caller, |table| edit(&mut table.own(process).signals));
    }

    /// Those that cannot reach the process now.
    fn held_back(&mut self, caller: &Caller, process: ProcessIndex) -> SignalSet {
        self.note_read(caller, Resource::Roster);
        if self.signals(caller.state, process).is_stopped {
            return !(1 << SIGKILL);
        }
        let own = Some(&caller.context).filter(|context| context.process == process);
        let threads = self.siblings(caller.state, caller.thread, process).map(|it| it.1).chain(own);
        threads.fold(!0, |set, context| set & context.blocked_signals)
    }

    fn is_running(&self, state: State, process: ProcessIndex) -> bool {
        self.process_table(state).processes.get(&process).is_some_and(|it| !it.is_zombie)
    }

    pub(super) fn send(&mut self, caller: &mut Caller, process: ProcessIndex, signal: u8) {
        self.note_read(caller, Resource::Processes);
        let (signals, sent) = (self.signals(caller.state, process), 1 << signal);
        if !self.is_running(caller.state, process) {
            return;
        } else if signal == SIGCONT && signals.is_stopped {
            self.set_stopped(caller, process, CONTINUED);
        } else if signal != SIGCONT
            && signals.disregarded() & sent != 0
            && !(self.options.has_interrupts && self.held_back(caller, process) & sent != 0)
        {
            return;
        }
        let cancelled = if signal == SIGCONT { STOPPING } else { SignalSet::from(sent & STOPPING != 0) << SIGCONT };
        self.edit_signals(caller, process, &|it| it.pending = it.pending & !cancelled | sent);
        self.act_on_pending(caller, process);
    }

    fn act_on_pending(&mut self, caller: &mut Caller, process: ProcessIndex) {
        while self.is_running(caller.state, process)
            && let signals = self.signals(caller.state, process)
            && let Some(signal) = lowest(signals.pending & !self.held_back(caller, process))
        {
            let taken = 1 << signal;
            self.edit_signals(caller, process, &|it| {
                (it.pending, it.caught) = (it.pending ^ taken, it.caught | taken & it.handled)
            });
            if (signals.handled | signals.disregarded()) & taken != 0 {
                continue;
            } else if STOPPING & taken != 0 {
                self.set_stopped(caller, process, u16::from(signal) << 8 | 0x7f);
            } else {
                self.retire(caller, process, signal.into());
            }
        }
    }

    fn set_stopped(&mut self, caller: &mut Caller, process: ProcessIndex, status: u16) {
        self.edit_signals(caller, process, &|it| (it.is_stopped, it.news) = (status != CONTINUED, Some(status)));
        self.tell_parent(caller, self.process_table(caller.state).processes[&process].parent);
    }

    pub(super) fn tell_parent(&mut self, caller: &mut Caller, parent: u32) {
        if let Some(parent) = self.process_table(caller.state).with_id(parent)
            && self.signals(caller.state, parent).ignored >> SIGCHLD & 1 == 0
        {
            self.send(caller, parent, SIGCHLD);
        }
    }

    /// See `Call::Kill`.
    pub(super) fn kill(&mut self, caller: &mut Caller, id: Option<u16>, signal: u8) -> Outcome {
        self.note_read(caller, Resource::Processes);
        let table = self.process_table(caller.state);
        let mut victims: Vec<_> = match id.map(u32::from) {
            Some(INIT | SHELL) if signal == 0 => return Ok(Reply::Bool(false)),
            Some(INIT | SHELL) => return Err(Reply::Refused(Limit::ForeignProcess)),
            Some(id) => vec![table.with_id(id).ok_or(Errno::NoProcess)?],
            None => table.entries().map(|it| it.0).filter(|&it| it != caller.context.process).collect(),
        };
        victims.extend(id.is_none().then_some(caller.context.process));
        victims.retain(|&victim| signal != 0 && self.is_running(caller.state, victim));
        victims.iter().for_each(|&victim| self.send(caller, victim, signal));
        Ok(Reply::Bool(victims.iter().any(|&victim| !self.is_running(caller.state, victim))))
    }

    /// Replies whether it was ignored until now.
    pub(super) fn set_disposition(&mut self, caller: &mut Caller, signal: u8, disposition: Disposition) -> Outcome {
        let (process, chosen) = (caller.context.process, 1 << signal);
        if chosen & UNCATCHABLE != 0 {
            return Err(Errno::Invalid.into());
        }
        let was_ignored = self.signals(caller.state, process).ignored & chosen != 0;
        let chosen_if = |wanted: Disposition| if disposition == wanted { chosen } else { 0 };
        self.edit_signals(caller, process, &|it| {
            it.handled = it.handled & !chosen | chosen_if(Disposition::Handle);
            it.ignored = it.ignored & !chosen | chosen_if(Disposition::Ignore);
            it.pending &= !(it.disregarded() & chosen);
        });
        Ok(Reply::Bool(was_ignored))
    }

    /// Replies with those that were blocked until now.
    pub(super) fn change_mask(&mut self, caller: &mut Caller, change: MaskChange, set: SignalSet) -> Reply {
        self.note_update(caller, Resource::Processes);
        let before = caller.context.blocked_signals;
        caller.context.blocked_signals = !UNCATCHABLE
            & match change {
                MaskChange::Block => before | set,
                MaskChange::Unblock => before & !set,
                MaskChange::Set => set,
            };
        self.act_on_pending(caller, caller.context.process);
        Reply::Number(before)
    }

    pub(super) fn take_signal(&mut self, caller: &mut Caller, set: SignalSet) -> Reply {
        let process = caller.context.process;
        let signal = lowest(self.signals(caller.state, process).pending & set).expect("it has waited for one");
        self.edit_signals(caller, process, &|it| it.pending ^= 1 << signal);
        Reply::Number(signal.into())
    }

    /// Replies whether one was set.
    pub(super) fn set_alarm(&mut self, caller: &mut Caller, alarm: Alarm) -> Reply {
        let before = self.signals(caller.state, caller.context.process).alarm;
        self.edit_signals(caller, caller.context.process, &|it| it.alarm = alarm);
        Reply::Bool(before != Alarm::Off)
    }
}
