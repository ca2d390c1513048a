//! States whose objects have labels that last through a trace.
//!
//! Equal states are one however they were reached, so they cannot say which object is which. A trace is therefore followed a
//! second time, through states that carry labels. Those serve only to be shown: no search ever meets them.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tessera_kernel::guest::Labels;
use tessera_kernel::{Label, State};
use tessera_search::Machine;

use super::StateId;
use crate::Model;

/// For each such state, the labels used on the way to it.
pub type Labelled = FxHashMap<State, Rc<Labels>>;

impl Model {
    /// `earlier` is the labelled state that it follows, if any.
    pub(super) fn with_labels(&mut self, state: State, earlier: State) -> State {
        if self.labelled.contains_key(&state) {
            return state;
        }
        let before = self.labelled.get(&earlier).cloned().unwrap_or_default();
        let mut labels = Labels::clone(&before);
        let labelled = self.system.with_labels(state, &mut labels);
        self.labelled.entry(labelled).or_insert_with(|| if labels == *before { before } else { labels.into() });
        labelled
    }

    pub(super) fn labelled_step(&mut self, state: State, choice: usize) -> State {
        let next = self.system.step(state, choice);
        self.with_labels(next, state)
    }

    /// That for `from`, and then those after each of the steps, as far as they fit.
    pub fn labelled(&mut self, from: StateId, steps: &[Label]) -> Option<Vec<StateId>> {
        let plain = self.handles.state(from)?;
        let mut state = self.with_labels(plain, plain);
        let mut ids = vec![self.handles.id_after(&self.system, plain, state)];
        for label in steps {
            let Some(choice) = self.system.choice_labelled(state, label) else { break };
            let before = state;
            state = self.labelled_step(before, choice);
            ids.push(self.handles.id_after(&self.system, before, state));
        }
        Some(ids)
    }
}
