//! Successors are gathered in batches and then stored, so that their cache misses in the state table overlap.

use tessera_deadline::{attempt, is_due_after};

use crate::graph::{Adjacency, Configurations, Graph, Node};
use crate::{Machine, Reducer, Reducible, State};

const SIZE: usize = 256;
/// Of a step that the machine has taken before, towards the deadline.
pub const STEP_WORK: usize = 4;

pub struct Batch<S> {
    successors: Vec<S>,
    /// Where each configuration's successors end. The last may be unfinished, and then has no entry.
    ends: Vec<usize>,
    hashes: Vec<u32>,
}

impl<S> Default for Batch<S> {
    fn default() -> Self {
        Self { successors: Vec::new(), ends: Vec::new(), hashes: Vec::new() }
    }
}

impl<S: State> Batch<S> {
    /// Takes the next steps that the graph lacks, until there are enough or the machine's work has passed `enough`.
    pub fn gather<M: Machine<State = S>>(&mut self, machine: &mut M, graph: &Graph<S>, enough: u64) {
        self.fill(graph, |state, first, successors| {
            machine.work() <= enough && machine.successors(state, first..first + SIZE, enough, successors)
        });
    }

    pub(crate) fn gather_reduced<M: Reducible<State = S>>(
        &mut self,
        machine: &mut M,
        reducer: &mut Reducer,
        graph: &Graph<S>,
        enough: u64,
    ) {
        let mut choices = Vec::new();
        self.fill(graph, |state, first, successors| {
            reducer.first_choices(machine, state, &mut choices);
            choices[first..].iter().all(|&choice| {
                let has_room = successors.len() < SIZE && machine.work() <= enough;
                let mut stride = || attempt(|| reducer.stride(machine, state, choice, &mut |_, _| {}));
                has_room && stride().map(|next| successors.push(next)).is_some()
            })
        });
    }

    /// `expand` adds a state's successors from some edge on, and says whether it got to the last.
    fn fill(&mut self, graph: &Graph<S>, mut expand: impl FnMut(S, usize, &mut Vec<S>) -> bool) {
        self.successors.clear();
        self.ends.clear();
        let lists = Configurations(&graph.edges);
        let mut first = lists.of(lists.explored()).len();
        for configuration in (lists.explored()..graph.configuration_count()).take(SIZE) {
            let (state, earlier) = (graph.configuration(configuration), self.successors.len());
            if self.successors.len() >= SIZE || !expand(state, std::mem::take(&mut first), &mut self.successors) {
                break;
            }
            self.ends.push(self.successors.len());
            if is_due_after((self.successors.len() - earlier) * STEP_WORK) {
                break;
            }
        }
    }

    /// Returns false if a new state had no room. What was not stored is gathered again later.
    pub fn store(&mut self, graph: &mut Graph<S>, max_states: Node) -> bool {
        let Self { successors, ends, hashes } = self;
        hashes.clear();
        hashes.extend(successors.iter().map(|state| state.configuration_hash()));
        graph.warm(hashes);
        let mut ends = ends.iter().peekable();
        for (at, (&state, &hash)) in successors.iter().zip(&*hashes).enumerate() {
            while ends.next_if(|&&end| end == at).is_some() {
                graph.edges.finish_list();
            }
            if graph.size() >= max_states && graph.find(state).is_none() {
                return false;
            }
            graph.add_edge(state, hash);
        }
        ends.for_each(|_| graph.edges.finish_list());
        true
    }
}
