//! The breadth-first search. It runs in slices, and goes on after a limit if the limit is raised.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::graph::{Adjacency, Graph, Node, Paths};
use crate::judge::{self, Cycles, Observations};
use crate::model::Reductions;
use crate::{Batch, Clock, Reducer, Reducible};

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
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub max_states: Option<f64>,
    /// Of searching in all, earlier slices included.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub max_seconds: Option<f64>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub max_bytes: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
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
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// `searching` asks for another slice. A search stopped by a limit goes on under a higher one.
    pub status: SearchStatus,
    // TypeScript would take `Node` for the DOM's.
    #[cfg_attr(feature = "typescript", tsify(type = "number"))]
    pub states: Node,
    pub edges: u64,
    pub depth: usize,
    pub output_count: usize,
    /// Grows as findings appear, so that the caller knows when `report` is worth asking for.
    pub finding_count: usize,
    pub seconds: f64,
    /// What the search's own tables take up.
    pub bytes: f64,
    /// Those in use, if the search reduces.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub reductions: Option<Reductions>,
}

pub struct Search<M: Reducible> {
    pub graph: Graph<M::State>,
    pub observations: Observations<M::State>,
    pub cycles: Cycles,
    pub paths: Paths,
    pub doomed: FixedBitSet,
    pub reducer: Option<Reducer>,
    next_review: Node,
    /// How many there were at the last review.
    reviewed_hazards: usize,
    /// A path that this search does not see is known to finish.
    finishes_elsewhere: bool,
    clock: Clock,
    seconds: f64,
    next_analysis: f64,
    /// The numbers of edges, explored nodes and observed nodes when `cycles` was worked out.
    analysed: (u64, Node, Node),
    batch: Batch<M::State>,
}

impl<M: Reducible> Search<M> {
    pub fn new(system: &M, root: M::State, clock: Clock) -> Self {
        let (cycles, paths, doomed, seconds, analysed, batch) = Default::default();
        let (graph, observations) = (Graph::new(root), Observations::new(system));
        Self {
            graph,
            observations,
            cycles,
            paths,
            doomed,
            reducer: None,
            next_review: FIRST_REVIEW,
            reviewed_hazards: 0,
            finishes_elsewhere: false,
            clock,
            seconds,
            next_analysis: FIRST_ANALYSIS,
            analysed,
            batch,
        }
    }

    /// A small search from any state.
    pub fn around(system: &mut M, root: M::State, finishes_elsewhere: bool) -> Self {
        let mut search = Self { finishes_elsewhere, ..Self::new(system, root, || 0.0) };
        let (limits, enough) =
            (Limits { max_states: Some(NEARBY_STATES), ..Limits::default() }, system.work() + NEARBY_INSTRUCTIONS);
        while search.advance(system, limits, 0.0).status == SearchStatus::Searching && system.work() < enough {}
        search
    }

    /// Starts again if the reducer has left out a choice that it should not have.
    fn review(&mut self, system: &mut M) {
        // Threads that all look blocked may have a postponed step among them.
        let has_new_hazard = self.observations.hazards.len() > self.reviewed_hazards;
        let is_due = self.is_complete() || self.graph.size() >= self.next_review || has_new_hazard;
        let Some(reducer) = self.reducer.as_mut().filter(|it| is_due || it.must_start_again(system)) else { return };
        self.next_review = self.next_review.max(self.graph.size().saturating_mul(2));
        self.reviewed_hazards = self.observations.hazards.len();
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

    pub fn advance(&mut self, system: &mut M, limits: Limits, slice: f64) -> Progress {
        let (began, earlier) = ((self.clock)(), self.seconds);
        let max_states = limits.max_states.map_or(Node::MAX, |states| states as Node);
        let status = loop {
            let has_room = self.work_a_little(system, max_states);
            self.review(system);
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

    pub fn bytes(&self, system: &M) -> f64 {
        (self.reducer.as_ref().map_or(0, Reducer::bytes)
            + self.graph.bytes()
            + self.observations.bytes()
            + system.bytes()) as f64
    }

    /// Returns false once the limit on states has stopped it and every state has been observed.
    fn work_a_little(&mut self, system: &mut M, max_states: Node) -> bool {
        let enough = system.work() + INSTRUCTIONS_BETWEEN_CHECKS;
        let mut has_room = true;
        for _ in 0..BATCHES_BETWEEN_CHECKS {
            if !self.observe(system, enough) {
                return true;
            } else if !has_room || self.graph.is_complete() || system.work() > enough {
                break;
            }
            match &mut self.reducer {
                None => self.batch.gather(system, &self.graph, enough),
                Some(reducer) => self.batch.gather_reduced(system, reducer, &self.graph, enough),
            }
            has_room = self.batch.store(&mut self.graph, max_states);
        }
        !self.observe(system, enough + INSTRUCTIONS_BETWEEN_CHECKS) || has_room
    }

    /// Returns whether it got through all the new states.
    fn observe(&mut self, system: &mut M, enough: u64) -> bool {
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

    fn analyse(&mut self, system: &mut M) {
        let size = (self.graph.edges.count(), self.graph.edges.explored(), self.observations.observed());
        if std::mem::replace(&mut self.analysed, size) != size {
            // What looks like a trap may have a way out among the choices that were wrongly left out.
            let is_justified = self.is_complete() || self.reducer.as_mut().is_none_or(|it| it.is_justified(system));
            let can_finish = self.finishes_elsewhere || !self.observations.finals.is_empty();
            if is_justified {
                self.cycles = Cycles::find(system, &self.graph, &self.observations, can_finish, self.reducer.as_mut());
            }
        }
    }

    /// The best of these nodes, which are all at one depth, and the way there on the unreduced model.
    pub fn trace(&mut self, system: &mut M, ends: &[Node]) -> (Node, Vec<M::Label>) {
        let (nodes, graph) = (self.paths.to_any(&self.graph, ends), &self.graph);
        let label =
            |pair: &[Node]| system.label(graph.state(pair[0]), graph.edges.between(pair[0], pair[1]).choice, &[]);
        let labels = match &mut self.reducer {
            None => nodes.windows(2).map(label).collect(),
            Some(reducer) => reducer.trace(system, graph, &nodes),
        };
        (nodes[nodes.len() - 1], labels)
    }

    pub fn tint(&mut self, system: &mut M) {
        self.analyse(system);
        self.doomed = judge::doomed(&self.graph, &self.observations, &self.cycles);
    }
}
