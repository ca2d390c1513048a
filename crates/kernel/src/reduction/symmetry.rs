//! Which threads may change places, and the one state that stands for all such arrangements.
//!
//! Threads are taken to be interchangeable until a step tells one apart, as by asking for its id. That splits their
//! *group*, and the search starts again.

use tessera_search::State as _;
use tessera_search::model::Reductions;

use crate::os::{Caller, Object, Purpose};
use crate::state::ContextId;
use crate::{Kernel, ProcessIndex, State, System};

/// Sorting takes quadratic time, so later threads keep their places.
const MOST_THREADS: usize = 64;

pub struct Symmetry {
    /// For each of the first threads, a bit for each that is in its group.
    groups: [u64; MOST_THREADS],
    /// How often a group has been split.
    pub revision: usize,
    /// A join may wait for a whole group: see `joins`.
    pub(super) postpones: bool,
    /// The threads that some join has waited for in that way.
    pub(super) awaited: u64,
    /// For `System::look_past_join`: each thread that would be joined, with how much had been noted by then.
    pub(super) joined_ahead: Vec<(usize, usize)>,
    /// It may be split by the question under way. One that a person asks afterwards leaves it alone.
    pub heeds_question: bool,
    /// Spare storage.
    contexts: Vec<ContextId>,
}

pub(super) fn bit(thread: usize) -> u64 {
    if thread < MOST_THREADS { 1 << thread } else { 0 }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::new(Reductions::default())
    }
}

impl Symmetry {
    pub fn new(enabled: Reductions) -> Self {
        let groups = std::array::from_fn(|thread| if enabled.symmetry { u64::MAX } else { bit(thread) });
        let (revision, awaited, joined_ahead, heeds_question, contexts) = Default::default();
        Self { groups, revision, postpones: enabled.partial_order, awaited, joined_ahead, heeds_question, contexts }
    }

    /// The others in its group.
    #[inline]
    pub(super) fn peers(&self, thread: usize) -> u64 {
        self.groups.get(thread).map_or(0, |group| group & !bit(thread))
    }

    /// A group goes by its first thread.
    pub fn group(&self, thread: usize) -> u16 {
        self.groups.get(thread).map_or(thread as u16, |group| group.trailing_zeros() as u16)
    }

    /// The thread and its peers, as far as they exist. The last come first, since sorting puts live threads there.
    #[inline]
    pub fn group_of(&self, thread: usize, count: usize) -> impl Iterator<Item = usize> + use<> {
        let mut peers = self.peers(thread) & bit(count).wrapping_sub(1);
        let peers = std::iter::from_fn(move || {
            let peer = peers.checked_ilog2()? as usize;
            peers ^= bit(peer);
            Some(peer)
        });
        peers.chain((thread < count).then_some(thread))
    }

    /// From now on no group has threads both within the set and outside it.
    pub(super) fn split(&mut self, set: u64) {
        let before = self.groups;
        for (thread, group) in self.groups.iter_mut().enumerate() {
            *group &= if set & bit(thread) != 0 { set } else { !set };
        }
        self.revision += usize::from(self.groups != before);
    }

    pub fn stop_postponing(&mut self) {
        self.postpones = false;
        (0..MOST_THREADS).for_each(|thread| self.split(self.awaited & bit(thread)));
    }
}

impl Kernel {
    /// The program has learnt something of this very thread, which would not hold of another in its place.
    pub fn tell_apart(&mut self, caller: &Caller, thread: usize) {
        let symmetry = &mut self.reduction.symmetry;
        if symmetry.peers(thread) != 0 && (caller.purpose != Purpose::Question || symmetry.heeds_question) {
            symmetry.split(bit(thread));
        }
    }

    /// A lock that the top level took is the first thread's, also when an exec copies it from the first state.
    pub fn keep_first_holder_in_place(&mut self, first: State) {
        if self.objects_of(first).iter().any(|entry| matches!(entry.1, Object::Lock { .. })) {
            self.reduction.symmetry.split(bit(0));
        }
    }

    /// Sorting has made twins neighbours within their group.
    pub fn twin(&self, state: State, thread: usize) -> Option<usize> {
        let earlier = self.reduction.symmetry.peers(thread) & bit(thread).wrapping_sub(1);
        let twin = earlier.checked_ilog2()? as usize;
        let holds_a_lock = |(_, object): &(_, Object)| matches!(*object, Object::Lock { holder, .. } if [thread, twin].contains(&holder.into()));
        let is_alike = self.parts.context_id(state, twin) == self.parts.context_id(state, thread);
        (is_alike && !self.objects_of(state).iter().any(holds_a_lock)).then_some(twin)
    }

    /// Sorts each group's contexts, and lets locks follow their holders.
    fn sort_threads(&mut self, state: &mut State, order: &mut [usize]) {
        let symmetry = &mut self.reduction.symmetry;
        let mut contexts = std::mem::take(&mut symmetry.contexts);
        contexts.clear();
        contexts.extend(self.parts.context_ids(*state));
        let mut is_sorted = true;
        for first in 0..contexts.len().min(MOST_THREADS) {
            for second in first + 1..contexts.len().min(MOST_THREADS) {
                if contexts[second] < contexts[first] && symmetry.groups[first] & bit(second) != 0 {
                    contexts.swap(first, second);
                    order.swap(first, second);
                    is_sorted = false;
                }
            }
        }
        if !is_sorted {
            let new_place = |old: usize| order.iter().position(|&thread| thread == old).unwrap_or(old);
            self.parts.set_context_ids(state, &contexts);
            *state = state.with_running(new_place(state.running()));
            if self.objects_of(*state).iter().any(|entry| matches!(entry.1, Object::Lock { .. })) {
                self.edit_objects(state, |objects| {
                    for (_, object) in objects {
                        if let Object::Lock { holder, .. } = object {
                            *holder = new_place(usize::from(*holder)) as u16;
                        }
                    }
                });
            }
        }
        self.reduction.symmetry.contexts = contexts;
    }
}

impl System {
    pub(crate) fn canonical_state(&mut self, mut state: State, order: &mut Vec<usize>) -> State {
        order.clear();
        order.extend(0..self.kernel.parts.thread_count(state));
        if self.process_count(state) > 1 {
            self.drop_finished_memories(&mut state);
        }
        if self.kernel.reduction.enabled.symmetry {
            self.kernel.sort_threads(&mut state, order);
        }
        if self.threads_switch(state) { state.with_running(0) } else { state }
    }

    /// Properties see the first process's, so that one stays.
    fn drop_finished_memories(&mut self, state: &mut State) {
        let parts = &mut self.kernel.parts;
        let (before, blank) = (*state, parts.memory(self.first, ProcessIndex::FIRST));
        for process in parts.processes(before).skip(1) {
            if parts.live_threads(before).all(|thread| thread.1.process != process) {
                parts.set_memory(state, process, blank);
            }
        }
        if *state != before {
            self.kernel.collect_objects(state);
        }
    }
}
