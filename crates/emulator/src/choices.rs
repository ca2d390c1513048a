//! The choices in a state, numbered from 0, and their labels.

use serde::{Deserialize, Serialize};

use crate::context::Call;
use crate::{State, System};

/// The name of a choice. Links store these, so they never change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Label {
    /// The blocks that survive `sys_crash()`, one bit each.
    Subset(u32),
    Text(String),
}

impl Label {
    pub fn of_turn(thread: usize, is_flush: bool) -> Self {
        Self::Text(format!("{}t{}", if is_flush { "flush " } else { "" }, thread + 1))
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Subset(bits) => bits.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    /// At a switch point, this thread runs on.
    Run(usize),
    /// At a switch point, this thread's oldest buffered store reaches memory.
    Flush(usize),
    /// The pending call is carried out, with this alternative.
    Call(usize),
    /// Power fails first. See `Disk::after_power_loss`.
    PowerLoss(usize),
}

impl System {
    /// What the running thread waits in.
    #[inline(always)]
    pub fn pending(&self, state: State) -> Call {
        self.context(state, state.current()).call
    }

    #[inline(always)]
    pub fn is_switch_point(&self, state: State) -> bool {
        matches!(self.pending(state), Call::Sched | Call::Finished | Call::Waiting { .. } | Call::Preempted)
    }

    #[inline]
    pub fn is_blocked(&self, state: State, thread: usize) -> bool {
        self.context(state, thread).call == Call::Waiting { is_blocked: true }
    }

    /// Threads are left, and all are blocked.
    pub fn is_halted(&self, state: State) -> bool {
        self.options.has_kernel && self.is_switch_point(state) && self.choice_count(state) == 0 && !self.is_final(state)
    }

    /// What a switch point would offer. Fairness asks that none of these is put off for ever.
    pub fn turns(&self, state: State) -> impl Iterator<Item = Choice> {
        let runs = self.live_threads(state).filter(move |&thread| !self.is_blocked(state, thread));
        let flushes = self.live_threads(state).filter(move |&thread| self.context(state, thread).has_stores);
        runs.map(Choice::Run).chain(flushes.map(Choice::Flush))
    }

    #[inline]
    fn alternative_count(&self, state: State) -> usize {
        match self.pending(state) {
            Call::Choose { offer } | Call::Act { offer } => self.offers.get(offer).len(),
            Call::Branch { branch } => self.symbols.branches[branch as usize].len(),
            Call::Crash => 1 << self.disk.buffered(self.parts.disk_of(state)).len(),
            Call::Failed { .. } | Call::Midway { .. } => 0,
            _ => 1,
        }
    }

    pub(crate) fn power_can_fail(&self, disk: u32) -> bool {
        self.disk.power_losses(disk) < self.options.crashes
    }

    pub(crate) fn power_loss_count(&self, state: State) -> usize {
        let disk = self.parts.disk_of(state);
        let is_disk_call = matches!(
            self.pending(state),
            Call::BlockRead { .. } | Call::BlockWrite { .. } | Call::Sync | Call::Crash | Call::Shutdown
        );
        if is_disk_call && self.power_can_fail(disk) { self.disk.outcome_count(disk) } else { 0 }
    }

    #[inline]
    pub fn choice_count(&self, state: State) -> usize {
        match self.is_switch_point(state) {
            true => self.turns(state).count(),
            false if self.options.crashes == 0 => self.alternative_count(state),
            false => self.alternative_count(state) + self.power_loss_count(state),
        }
    }

    #[inline]
    pub fn choice(&self, state: State, choice: usize) -> Choice {
        if self.is_switch_point(state) {
            return self.turns(state).nth(choice).expect("a choice");
        }
        choice.checked_sub(self.alternative_count(state)).map_or(Choice::Call(choice), Choice::PowerLoss)
    }

    /// The thread that is the running one after this choice.
    pub fn runner(&self, state: State, choice: usize) -> usize {
        match self.choice(state, choice) {
            Choice::Run(thread) | Choice::Flush(thread) => thread,
            Choice::Call(_) => state.current(),
            Choice::PowerLoss(_) => 0,
        }
    }

    /// The line from which the step runs on. A power loss has that of the call which it forestalls.
    pub fn line_of_step(&mut self, state: State, choice: usize) -> u32 {
        let (Choice::Run(thread) | Choice::Flush(thread)) = self.turn(state, choice) else { unreachable!("a turn") };
        self.place(state, thread).1
    }

    /// Whose turn this choice is, in the terms of `turns`.
    pub fn turn(&self, state: State, choice: usize) -> Choice {
        match self.choice(state, choice) {
            Choice::Call(_) | Choice::PowerLoss(_) => Choice::Run(state.current()),
            turn => turn,
        }
    }

    /// How often a run takes this choice, relative to the others.
    pub fn weight(&self, state: State, choice: usize) -> u32 {
        if let Call::Choose { offer } = self.pending(state) { self.offers.get(offer)[choice].weight } else { 1 }
    }

    pub fn label(&self, state: State, choice: usize) -> Label {
        Label::Text(match (self.choice(state, choice), self.pending(state)) {
            (Choice::Run(thread), _) => return Label::of_turn(thread, false),
            (Choice::Flush(thread), _) => return Label::of_turn(thread, true),
            (Choice::PowerLoss(outcome), _) => format!("power-loss {outcome}"),
            (_, Call::Crash) => return Label::Subset(choice as u32),
            (_, Call::Choose { offer }) => format!("choose {}", self.offers.get(offer)[choice].text),
            (_, Call::Act { offer }) => self.offers.get(offer)[choice].text.clone(),
            (_, Call::Branch { branch }) => self.symbols.branches[branch as usize][choice].label.clone(),
            (_, Call::Main) => "main".into(),
            (_, Call::Recover) => "recover".into(),
            (_, Call::Spawn) => "spawn".into(),
            (_, Call::Fork) => "fork".into(),
            (_, Call::Write { .. }) => "write".into(),
            (_, Call::BlockRead { .. }) => "bread".into(),
            (_, Call::BlockWrite { .. }) => "bwrite".into(),
            (_, Call::Sync) => "sync".into(),
            (_, Call::Exit) => "exit".into(),
            (_, Call::Shutdown) => "shutdown".into(),
            _ => unreachable!("not a choice"),
        })
    }

    /// The choice with this label. A crash's number may come as text.
    pub fn choice_labelled(&self, state: State, label: &Label) -> Option<usize> {
        let (text, count) = (label.to_string(), self.choice_count(state));
        let is_it = |&choice: &usize| choice < count && self.label(state, choice).to_string() == text;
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
