//! The choices that a trace may leave out.
//!
//! Stored traces must keep their meaning, and those of link format 1 know no *fine* switch points. So while any thread
//! stands at one, turns have labels of their own. A trace that comes there with another label means the thread to run on.

use tessera_search::State as _;
use tessera_search::model::Turn;

use crate::guest::Call;
use crate::state::Phase;
use crate::{State, System};

impl System {
    pub(super) fn is_within_coarse_step(&self, state: State) -> bool {
        self.kernel.parts.live_threads(state).any(|thread| thread.1.phase == Phase::AtFineSwitch)
    }

    /// The choice to take here, for a trace whose next label names none.
    pub fn implied_choice(&self, state: State) -> Option<usize> {
        let context = self.running_context(state);
        match (context.phase, context.call) {
            (Phase::AtFineSwitch, _) => self.offered_turns(state).position(|turn| turn == Turn::Run(state.running())),
            // Nor do such traces know that a waiter which has timed out can be notified.
            (Phase::AtStep, Call::WakeOne(queue)) => {
                let has_timed_out =
                    |it: usize| matches!(self.call_of(state, it), Call::Retake { has_timed_out: true, .. });
                let sleepers = || self.kernel.sleepers(state, context.process, queue).map(has_timed_out);
                sleepers().any(|it| it).then(|| sleepers().position(|it| !it).unwrap_or(0))
            }
            _ => None,
        }
    }
}
