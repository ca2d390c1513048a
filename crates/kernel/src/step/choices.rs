//! The choices in a state, numbered from 0, and their labels.

use serde::{Deserialize, Serialize};
use tessera_search::State as _;
use tessera_search::model::Turn;

use crate::guest::{Call, Failure};
use crate::os::Interruption;
use crate::state::{Context, Phase};
use crate::{ProcessIndex, State, System};

/// The name of a choice: a number after `sys_crash()`, otherwise text. Links store these, so they never change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Label {
    /// The blocks that survive `sys_crash()`, one bit each.
    Subset(u32),
    Text(String),
}

impl std::fmt::Display for Label {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Subset(bits) => bits.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Choice {
    /// At a switch point, this thread runs on.
    Run(usize),
    /// At a switch point, the store at this place in this thread's buffer reaches memory.
    Flush(usize, u8),
    /// The pending call is carried out, with this alternative.
    Call(usize),
    /// This one of the thread's interruptions comes first.
    Interrupt(usize),
    /// Power fails first, with this outcome.
    PowerLoss(usize),
}

impl System {
    #[inline]
    pub(crate) fn running_context(&self, state: State) -> &Context {
        self.kernel.parts.context(state, state.running())
    }

    /// What the running thread waits in.
    #[inline]
    pub fn pending(&self, state: State) -> Call {
        self.running_context(state).call
    }

    pub fn call_of(&self, state: State, thread: usize) -> Call {
        self.kernel.parts.context(state, thread).call
    }

    /// A finished thread has forgotten its own.
    pub fn process_of(&self, state: State, thread: usize) -> ProcessIndex {
        self.kernel.parts.context(state, thread).process
    }

    pub fn process_count(&self, state: State) -> usize {
        self.kernel.parts.process_count(state)
    }

    pub fn live_threads(&self, state: State) -> impl Iterator<Item = usize> {
        self.kernel.parts.live_threads(state).map(|thread| thread.0)
    }

    #[inline]
    pub fn is_final(&self, state: State) -> bool {
        self.live_threads(state).next().is_none()
    }

    /// Why the running thread has failed, if it has.
    pub fn failure(&self, state: State) -> Option<&Failure> {
        if let Call::Fail(failure) = self.pending(state) {
            Some(self.kernel.tables.failures.get(failure))
        } else {
            None
        }
    }

    #[inline]
    pub(crate) fn threads_switch(&self, state: State) -> bool {
        matches!(self.running_context(state).phase, Phase::AtSwitch | Phase::AtFineSwitch)
    }

    pub fn is_blocked(&self, state: State, thread: usize) -> bool {
        self.kernel.is_blocked(state, thread, self.kernel.parts.context(state, thread))
    }

    /// Threads are left, and all are blocked.
    pub fn is_halted(&self, state: State) -> bool {
        self.kernel.parts.has_waits
            && self.threads_switch(state)
            && self.offered_turns(state).next().is_none()
            && !self.is_final(state)
    }

    #[inline]
    pub(crate) fn offered_turns(&self, state: State) -> impl Iterator<Item = Turn> {
        let (kernel, live) = (&self.kernel, move || self.kernel.parts.live_threads(state));
        let runs = live().filter(move |&(thread, context)| !kernel.is_blocked(state, thread, context));
        let flushes = live().take_while(|_| kernel.options.buffers_stores()).flat_map(|(thread, context)| {
            let places = (0..u8::BITS as u8).filter(|place| context.flushable >> place & 1 == 1);
            places.map(move |place| Turn::Flush(thread, place))
        });
        runs.map(|thread| Turn::Run(thread.0)).chain(flushes)
    }

    fn alternative_count(&self, state: State) -> usize {
        let (kernel, &Context { call, process, .. }) = (&self.kernel, self.running_context(state));
        match call {
            Call::Choose(offer) => kernel.tables.offers.get(offer).len(),
            Call::Branch(branch) => kernel.tables.symbols.sides(branch).len(),
            Call::Timeout => 2,
            Call::Wait { child, .. } => kernel.waitable_children(state, process, child).count(),
            Call::WakeOne(queue) => kernel.sleepers(state, process, queue).count(),
            Call::Crash => 1 << kernel.tables.disk.buffered(kernel.parts.disk(state)).len(),
            Call::Fail(_) | Call::Midway { .. } => 0,
            _ => 1,
        }
    }

    /// Empty unless they are the choices.
    pub(crate) fn interruptions(&self, state: State) -> Vec<Interruption> {
        let context = self.running_context(state);
        let Phase::AtInterruption { is_overdue } = context.phase else { return Vec::new() };
        self.kernel.interruptions(state, state.running(), context, is_overdue)
    }

    #[inline]
    pub(crate) fn count_choices(&self, state: State) -> usize {
        let &Context { phase, process, call, .. } = self.running_context(state);
        match phase {
            Phase::AtSwitch | Phase::AtFineSwitch => self.offered_turns(state).count(),
            Phase::AtStep => {
                self.alternative_count(state) + self.kernel.power_loss_count(state, process, call).unwrap_or(0)
            }
            Phase::AtInterruption { .. } => self.interruptions(state).len(),
        }
    }

    #[inline]
    pub fn choice(&self, state: State, choice: usize) -> Choice {
        match self.running_context(state).phase {
            Phase::AtSwitch | Phase::AtFineSwitch => self.offered_turns(state).nth(choice).expect("a choice").into(),
            Phase::AtStep => {
                choice.checked_sub(self.alternative_count(state)).map_or(Choice::Call(choice), Choice::PowerLoss)
            }
            Phase::AtInterruption { .. } => Choice::Interrupt(choice),
        }
    }

    /// The thread that is the running one after this choice.
    pub fn runner(&self, state: State, choice: usize) -> usize {
        match self.choice(state, choice) {
            Choice::Run(thread) | Choice::Flush(thread, _) => thread,
            Choice::Call(_) | Choice::Interrupt(_) => state.running(),
            Choice::PowerLoss(_) => 0,
        }
    }

    /// The line from which the step runs on. A power loss has that of the call which it forestalls.
    pub fn line_of_step(&mut self, state: State, choice: usize) -> u32 {
        let is_power_loss = matches!(self.choice(state, choice), Choice::PowerLoss(_));
        self.place(state, if is_power_loss { state.running() } else { self.runner(state, choice) }).1
    }

    /// How often a run takes this choice, relative to the others.
    pub fn weight(&self, state: State, choice: usize) -> u32 {
        if let &Context { call: Call::Choose(offer), phase: Phase::AtStep, .. } = self.running_context(state) {
            self.kernel.tables.offers.get(offer)[choice].weight
        } else {
            1
        }
    }

    pub fn label_of(&self, state: State, choice: usize) -> Label {
        self.label_naming(state, choice, &[])
    }

    pub(crate) fn label_naming(&self, state: State, choice: usize, identities: &[usize]) -> Label {
        let (kernel, process) = (&self.kernel, self.running_context(state).process);
        let name = |thread: usize| format!("t{}", identities.get(thread).unwrap_or(&thread) + 1);
        let has_several = || self.alternative_count(state) > 1;
        Label::Text(match (self.choice(state, choice), self.pending(state)) {
            (Choice::Run(thread), _) if self.is_within_coarse_step(state) => format!("run {}", name(thread)),
            (Choice::Run(thread), _) => name(thread),
            (Choice::Flush(thread, place), _) => {
                let run = if self.is_within_coarse_step(state) { "run " } else { "" };
                let which = if place == 0 { String::new() } else { format!(" {}", place + 1) };
                format!("{run}flush {}{which}", name(thread))
            }
            (Choice::PowerLoss(outcome), _) => format!("power-loss {outcome}"),
            (Choice::Interrupt(way), _) => self.interruptions(state)[way].label(),
            (_, Call::File(call)) => kernel.tables.file_calls.get(call).label().into(),
            (_, Call::Crash) => return Label::Subset(choice as u32),
            (_, Call::Choose(offer)) => format!("choose {}", kernel.tables.offers.get(offer)[choice].text),
            (_, Call::Branch(branch)) => kernel.tables.symbols.sides(branch)[choice].label.clone(),
            (_, Call::Timeout) => format!("timeout {}", ["no", "yes"][choice]),
            (_, Call::Wait { child, .. }) if has_several() => {
                format!("wait {}", kernel.waitable_children(state, process, child).nth(choice).expect("a choice").1.id)
            }
            (_, Call::WakeOne(queue)) if has_several() => {
                format!("notify {}", name(kernel.sleepers(state, process, queue).nth(choice).expect("a choice")))
            }
            (_, call) => word_for(call).into(),
        })
    }

    /// The choice with this label. A crash's number may come as text.
    pub fn choice_labelled(&self, state: State, label: &Label) -> Option<usize> {
        let (text, count) = (label.to_string(), self.count_choices(state));
        let is_it = |&choice: &usize| choice < count && self.label_of(state, choice).to_string() == text;
        // A crash has up to a million choices, each numbered by its place.
        let numbered = match text.strip_prefix("power-loss ") {
            Some(outcome) => {
                outcome.parse().ok().map(|outcome: usize| outcome.saturating_add(self.alternative_count(state)))
            }
            None => text.parse().ok(),
        };
        numbered.map_or_else(|| (0..count).find(is_it), |choice| Some(choice).filter(is_it))
    }
}

impl From<Turn> for Choice {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Run(thread) => Self::Run(thread),
            Turn::Flush(thread, place) => Self::Flush(thread, place),
        }
    }
}

/// The label of a call with one alternative.
fn word_for(call: Call) -> &'static str {
    match call {
        Call::Main => "main",
        Call::Recover => "recover",
        Call::Shutdown => "shutdown",
        Call::Fence => "fence",
        Call::Spawn { .. } => "spawn",
        Call::JoinAll => "join",
        Call::WakeOne(_) => "notify",
        Call::Fork => "fork",
        Call::BeginExec => "exec",
        Call::Exit { .. } => "exit",
        Call::Wait { .. } => "wait",
        Call::GetPid => "getpid",
        Call::Pipe { .. } => "pipe",
        Call::Read { .. } => "read",
        Call::Write { .. } | Call::Print(_) | Call::PrintError(_) => "write",
        Call::Close { .. } => "close",
        Call::BlockRead { .. } => "bread",
        Call::BlockWrite { .. } => "bwrite",
        Call::Sync => "sync",
        Call::Flock { .. } => "flock",
        Call::Kill { .. } => "kill",
        Call::SetDisposition(..) => "signal",
        Call::ChangeMask(..) => "sigmask",
        Call::TakeSignal(_) => "sigwait",
        Call::SetAlarm(_) => "alarm",
        Call::SetTrap => "trap",
        _ => unreachable!("it is no step"),
    }
}
