//! Many steps at once, for a search. Listing them first lets their misses in the processor's cache overlap.

use std::ops::Range;

use crate::{State, System};

/// In place of a choice, where the state has the chosen thread running already.
const SWITCHED: u32 = u32::MAX;

#[derive(Default)]
pub struct Batch {
    /// Where each step starts, and once it is taken, where it leads.
    pub states: Vec<State>,
    choices: Vec<u32>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.states.clear();
        self.choices.clear();
    }

    #[inline]
    fn push(&mut self, state: State, choice: u32) {
        self.states.push(state);
        self.choices.push(choice);
    }
}

impl System {
    /// Lists at least those of these choices that the state has. Returns whether it got to its last.
    #[inline]
    pub fn list_steps(&self, state: State, choices: Range<usize>, batch: &mut Batch) -> bool {
        if !self.options.has_kernel && self.is_switch_point(state) {
            for (choice, thread) in self.live_threads(state).enumerate() {
                if choice >= choices.start {
                    batch.push(state.with_current(thread), SWITCHED);
                }
            }
            return true;
        }
        let count = self.choice_count(state);
        (choices.start..choices.end.min(count)).for_each(|choice| batch.push(state, choice as u32));
        choices.end >= count
    }

    /// Takes the steps in order, and drops those that are left once `work` has passed `enough`.
    #[inline]
    pub fn take_steps(&mut self, batch: &mut Batch, enough: u64) {
        self.shortcuts.warm(&batch.states);
        for (at, (state, &choice)) in batch.states.iter_mut().zip(&batch.choices).enumerate() {
            *state = match choice {
                SWITCHED => self.shortcuts.follow(*state).unwrap_or_else(|| self.run_after_switch(*state)),
                _ => self.step(*state, choice as usize),
            };
            if self.work > enough {
                return batch.states.truncate(at + 1);
            }
        }
    }
}
