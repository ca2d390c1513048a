//! The breadth-first search. It runs in slices, and goes on after a limit if the limit is raised.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};
use tessera_emulator::{Batch, Label, Reductions, State, System};

use crate::Clock;
use crate::graph::{Adjacency, Configurations, Graph, Node, Paths};
use crate::judge::{self, Cycles, Observations};
use crate::reduce::Reducer;

/// Successors are gathered in batches, so that their cache misses in the state table overlap.
const BATCH: usize = 256;
const BATCHES_BETWEEN_CHECKS: usize = 16;
const INSTRUCTIONS_BETWEEN_CHECKS: u64 = 500_000;
/// WebAssembly has 4 GB, and analysis and the allocator need their share.
pub const MOST_BYTES: f64 = 3.2e9;
/// Cycles are first looked for after this many seconds, then each time the search has grown this many times as old.
const FIRST_ANALYSIS: f64 = 0.5;
const ANALYSIS_SPACING: f64 = 8.0;
/// A reducer's plan is first reviewed at this many states, then at twice as many each time.
const FIRST_REVIEW: Node = 1_000;
/// Of a search around one state.
const NEARBY_STATES: f64 = 20_000.0;
const NEARBY_INSTRUCTIONS: u64 = 100_000_000;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    pub max_states: Option<f64>,
    /// Of searching in all, earlier slices included.
    pub max_seconds: Option<f64>,
    pub max_bytes: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SearchStatus {
    Searching,
    Complete,
    States,
    Time,
    Memory,
    /// Every state was explored but those behind a query that passed its budget.
    Solver,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub status: SearchStatus,
    pub states: Node,
    pub edges: u64,
    pub depth: usize,
    pub output_count: usize,
    pub finding_count: usize,
    pub seconds: f64,
    /// What the search's own tables take up.
    pub bytes: f64,
    /// Those in use, if the search reduces.
    pub reductions: Option<Reductions>,
}

pub struct Search {
    pub graph: Graph,
    pub observations: Observations,
    pub cycles: Cycles,
    pub paths: Paths,
    pub doomed: FixedBitSet,
    pub reducer: Option<Reducer>,
    next_review: Node,
    /// A path that this search does not see is known to finish.
    finishes_elsewhere: bool,
    clock: Clock,
    seconds: f64,
    next_analysis: f64,
    /// The numbers of edges, explored nodes and observed nodes when `cycles` was worked out.
    analysed: (u64, Node, Node),
    batch: Batch,
    /// Where in the batch each configuration's steps end. The last may be unfinished, and then has no entry.
    ends: Vec<usize>,
    hashes: Vec<u32>,
}

impl Search {
    pub fn new(system: &System, root: State, clock: Clock) -> Self {
        let (cycles, paths, doomed, seconds, analysed, batch, ends, hashes) = Default::default();
        let (graph, observations) = (Graph::new(root), Observations::new(system));
        Self {
            graph,
            observations,
            cycles,
            paths,
            doomed,
            reducer: None,
            next_review: FIRST_REVIEW,
            finishes_elsewhere: false,
            clock,
            seconds,
            next_analysis: FIRST_ANALYSIS,
            analysed,
            batch,
            ends,
            hashes,
        }
    }

    /// A small search from any state.
    pub fn around(system: &mut System, root: State, finishes_elsewhere: bool) -> Self {
        let mut search = Self { finishes_elsewhere, ..Self::new(system, root, || 0.0) };
        let (limits, enough) =
            (Limits { max_states: Some(NEARBY_STATES), ..Limits::default() }, system.work() + NEARBY_INSTRUCTIONS);
        while search.advance(system, limits, 0.0).status == SearchStatus::Searching && system.work() < enough {}
        search
    }

    /// Starts again if the reducer has left out a choice that it should not have.
    fn review(&mut self, system: &System) {
        let is_due = self.is_complete() || self.graph.size() >= self.next_review;
        let Some(reducer) = self.reducer.as_mut().filter(|reducer| is_due || reducer.is_overwhelmed()) else { return };
        self.next_review = self.next_review.max(self.graph.size().saturating_mul(2));
        if !reducer.is_justified(system) {
            reducer.plan_again(system);
            let Self { seconds, next_analysis, next_review, .. } = *self;
            let reducer = self.reducer.take();
            *self =
                Self { reducer, seconds, next_analysis, next_review, ..Self::new(system, system.first(), self.clock) };
        }
    }

    pub fn is_complete(&self) -> bool {
        self.graph.is_complete() && self.observations.observed() == self.graph.size()
    }

    pub fn advance(&mut self, system: &mut System, limits: Limits, slice: f64) -> Progress {
        let (began, earlier) = ((self.clock)(), self.seconds);
        let max_states = limits.max_states.map_or(Node::MAX, |states| states as Node);
        let status = loop {
            let has_room = self.work_a_little(system, max_states);
            if has_room || self.is_complete() {
                self.review(system);
            }
            self.seconds = earlier + (self.clock)() - began;
            if self.is_complete() {
                break if system.is_undecided() { SearchStatus::Solver } else { SearchStatus::Complete };
            } else if !has_room && self.graph.size() >= max_states {
                break SearchStatus::States;
            } else if self.bytes(system) > limits.max_bytes.unwrap_or(MOST_BYTES).min(MOST_BYTES) {
                break SearchStatus::Memory;
            } else if limits.max_seconds.is_some_and(|most| self.seconds >= most) {
                break SearchStatus::Time;
            } else if self.seconds - earlier >= slice {
                break SearchStatus::Searching;
            }
        };
        if status != SearchStatus::Searching || self.seconds >= self.next_analysis {
            self.analyse(system);
            self.seconds = earlier + (self.clock)() - began;
            self.next_analysis = FIRST_ANALYSIS.max(self.seconds * ANALYSIS_SPACING);
        }
        Progress {
            status,
            states: self.graph.size(),
            edges: self.graph.edges.count(),
            depth: self.graph.depth(),
            output_count: self.observations.outputs().len(),
            finding_count: self.observations.finding_count(self.is_complete()) + self.cycles.finding_count(),
            seconds: self.seconds,
            bytes: self.bytes(system),
            reductions: (self.reducer.as_ref())
                .map(|reducer| Reductions { partial_order: reducer.orders_steps(), ..system.reductions() }),
        }
    }

    pub fn bytes(&self, system: &System) -> f64 {
        (self.reducer.as_ref().map_or(0, Reducer::bytes)
            + self.graph.bytes()
            + self.observations.bytes()
            + system.bytes()) as f64
    }

    /// Returns false once the limit on states has stopped it and every state has been observed.
    #[inline]
    fn work_a_little(&mut self, system: &mut System, max_states: Node) -> bool {
        let enough = system.work() + INSTRUCTIONS_BETWEEN_CHECKS;
        let mut has_room = true;
        for _ in 0..BATCHES_BETWEEN_CHECKS {
            if !self.observe(system, enough) {
                return true;
            } else if !has_room || self.graph.is_complete() || system.work() > enough {
                break;
            }
            match self.reducer {
                None => self.gather(system, enough),
                Some(_) => self.gather_reduced(system, enough),
            }
            has_room = self.store(max_states);
        }
        !self.observe(system, enough + INSTRUCTIONS_BETWEEN_CHECKS) || has_room
    }

    /// Returns whether it got through all the new states.
    #[inline]
    fn observe(&mut self, system: &mut System, enough: u64) -> bool {
        let mut layer = 0..0;
        for node in self.observations.observed()..self.graph.size() {
            if system.work() > enough {
                return false;
            } else if node >= layer.end {
                layer = self.graph.layer(self.graph.depth_of(node));
            }
            self.observations.observe(system, self.graph.state(node), layer.start);
        }
        true
    }

    #[inline]
    fn gather(&mut self, system: &mut System, enough: u64) {
        let Self { graph, batch, ends, .. } = self;
        batch.clear();
        ends.clear();
        let lists = Configurations(&graph.edges);
        let mut first = lists.of(lists.explored()).len();
        for configuration in lists.explored()..graph.configuration_count() {
            if !system.list_steps(graph.configuration(configuration), first..first + BATCH, batch) {
                break;
            }
            first = 0;
            ends.push(batch.states.len());
            if batch.states.len() >= BATCH || ends.len() >= BATCH {
                break;
            }
        }
        system.take_steps(batch, enough);
        ends.truncate(ends.partition_point(|&end| end <= batch.states.len()));
    }

    fn gather_reduced(&mut self, system: &mut System, enough: u64) {
        let Self { graph, batch, ends, reducer: Some(reducer), .. } = self else { return };
        batch.clear();
        ends.clear();
        let lists = Configurations(&graph.edges);
        let mut first = lists.of(lists.explored()).len();
        let mut choices = Vec::new();
        for state in (lists.explored()..graph.configuration_count()).take(BATCH).map(|it| graph.configuration(it)) {
            reducer.first_choices(system, state, &mut choices);
            for &choice in &choices[std::mem::take(&mut first)..] {
                if batch.states.len() >= BATCH || system.work() > enough {
                    return;
                }
                batch.states.push(reducer.stride(system, state, choice, &mut |_, _| {}));
            }
            ends.push(batch.states.len());
        }
    }

    /// Returns false if a new state had no room. What was not stored is gathered again later.
    #[inline]
    fn store(&mut self, max_states: Node) -> bool {
        let Self { graph, batch: Batch { states: successors, .. }, ends, hashes, .. } = self;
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

    #[inline]
    fn analyse(&mut self, system: &mut System) {
        let size = (self.graph.edges.count(), self.graph.edges.explored(), self.observations.observed());
        if std::mem::replace(&mut self.analysed, size) != size {
            // What looks like a trap may have a way out among the choices that were wrongly left out.
            let is_justified = self.is_complete() || self.reducer.as_ref().is_none_or(|it| it.is_justified(system));
            let can_finish = self.finishes_elsewhere || !self.observations.finals.is_empty();
            if is_justified {
                self.cycles = Cycles::find(system, &self.graph, &self.observations, can_finish, self.reducer.as_mut());
            }
        }
    }

    /// The best of these nodes, which are all at one depth, and the way there on the unreduced model.
    pub fn trace(&mut self, system: &mut System, ends: &[Node]) -> (Node, Vec<Label>) {
        let (nodes, graph) = (self.paths.to_any(&self.graph, ends), &self.graph);
        let label = |pair: &[Node]| system.label(graph.state(pair[0]), graph.edges.between(pair[0], pair[1]).choice);
        let labels = match &mut self.reducer {
            None => nodes.windows(2).map(label).collect(),
            Some(reducer) => reducer.trace(system, graph, &nodes),
        };
        (nodes[nodes.len() - 1], labels)
    }

    pub fn tint(&mut self, system: &mut System) {
        self.analyse(system);
        self.doomed = judge::doomed(&self.graph, &self.observations, &self.cycles);
    }
}
