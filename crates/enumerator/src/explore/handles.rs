//! Small numbers for the states that a caller has been shown, whether or not a search has reached them.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tessera_kernel::{ProcessIndex, State, System};
use tessera_search::Judgeable;

/// A state's handle. Equal states have one handle, valid only with the model that gave it.
#[cfg_attr(feature = "typescript", tsify::declare)]
pub type StateId = u32;

/// The process of each thread, as the way to a state showed it: the state itself forgets those of finished threads.
type Owners = Rc<[ProcessIndex]>;

pub struct Handles(IndexMap<State, Option<Owners>, FxBuildHasher>);

impl Handles {
    pub fn new(first: State) -> Self {
        Self([(first, Some([ProcessIndex::FIRST].into()))].into_iter().collect())
    }

    pub fn state(&self, id: StateId) -> Option<State> {
        self.0.get_index(id as usize).map(|(state, _)| *state)
    }

    pub fn owners(&self, state: State) -> Option<Owners> {
        self.0.get(&state).cloned().flatten()
    }

    pub fn id(&mut self, state: State) -> StateId {
        let entry = self.0.entry(state);
        let id = entry.index() as StateId;
        entry.or_default();
        id
    }

    pub fn id_after(&mut self, system: &System, before: State, state: State) -> StateId {
        let id = self.id(state);
        if let (None, Some(known)) = (self.owners(state), self.owners(before)) {
            // After a power loss only `t1` is left.
            let known = if known.len() > system.thread_count(state) { [ProcessIndex::FIRST].into() } else { known };
            let newborn = (known.len()..system.thread_count(state)).map(|thread| system.process_of(state, thread));
            self.0[id as usize] =
                Some(if newborn.len() == 0 { known } else { known.iter().copied().chain(newborn).collect() });
        }
        id
    }
}
