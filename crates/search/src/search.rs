//! The breadth-first search. It runs in slices, and goes on after a limit if the limit is raised.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};
use tessera_deadline::{attempt, is_due_after, suspended, within};

use crate::batch::STEP_WORK;
use crate::graph::{Adjacency, Graph, Node, Paths};
use crate::judge::{self, Cycles, FailureSite, Kind, Observations};
use crate::model::Reductions;
use crate::{Batch, Clock, Reducer, Reducible};

const BATCHES_BETWEEN_CHECKS: usize = 16;
const INSTRUCTIONS_BETWEEN_CHECKS: u64 = 500_000;
/// WebAssembly has 4 GB, and analysis and the allocator need their share.
pub const MOST_BYTES: f64 = 3.2e9;
/// Cycles are first looked for after this many seconds, then each time the search has grown this many times as old.
const FIRST_ANALYSIS: f64 = 0.5;
const ANALYSIS_SPACING: f64 = 8.0;
/// How many seconds past its limit a search may take to judge what it has found.
const GRACE: f64 = 0.3;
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
    /// Every state was explored but those behind something that the system lacks.
    Unsupported,
    /// Every state was explored, but of a program that its caller has shrunk.
    Shrunk,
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
    /// Those that were known at the last review.
    reviewed_hazards: Vec<FailureSite>,
    /// The last review was cut.
    owes_review: bool,
    /// It did not begin at the first state.
    is_local: bool,
    /// A path that this search does not see is known to finish.
    finishes_elsewhere: bool,
    clock: Clock,
    seconds: f64,
    next_analysis: f64,
    /// What the last analysis took for each edge.
    analysis_pace: f64,
    /// Cycles have been looked for shortly before the limit on time.
    has_analysed_early: bool,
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
            reviewed_hazards: Vec::new(),
            owes_review: false,
            is_local: false,
            finishes_elsewhere: false,
            clock,
            seconds,
            next_analysis: FIRST_ANALYSIS,
            analysis_pace: 0.0,
            has_analysed_early: false,
            analysed,
            batch,
        }
    }

    /// A search with a reducer, which takes over from this one on a system of its own. The time so far counts for it too.
    pub fn reduced(&self, system: &M, reducer: Reducer) -> Self {
        Self { reducer: Some(reducer), seconds: self.seconds, ..Self::new(system, system.first(), self.clock) }
    }

    /// A small search from any state. It stops at the caller's deadline.
    pub fn around(system: &mut M, root: M::State, finishes_elsewhere: bool) -> Self {
        let mut search = Self { is_local: true, finishes_elsewhere, ..Self::new(system, root, || 0.0) };
        let (limits, enough) =
            (Limits { max_states: Some(NEARBY_STATES), ..Limits::default() }, system.work() + NEARBY_INSTRUCTIONS);
        let is_searching = |progress: Progress| progress.status == SearchStatus::Searching;
        while is_searching(search.advance(system, limits, 0.0)) && system.work() < enough && !is_due_after(0) {}
        search
    }

    /// Starts again if the reducer has left out a choice that it should not have.
    fn review(&mut self, system: &mut M) {
        // Threads that all look blocked may have a postponed step among them.
        let has_new_hazard = self.observations.hazards.len() > self.reviewed_hazards.len();
        let is_due = self.is_explored() || self.graph.size() >= self.next_review || has_new_hazard || self.owes_review;
        let Some(reducer) = self.reducer.as_mut().filter(|it| is_due || it.must_start_again(system)) else { return };
        let is_justified = reducer.is_justified(system);
        self.owes_review = is_justified.is_none();
        let Some(is_justified) = is_justified else { return };
        self.next_review = self.next_review.max(self.graph.size().saturating_mul(2));
        self.reviewed_hazards = self.observations.hazards.keys().copied().collect();
        if !is_justified {
            reducer.give_up_plan(system);
            let Self { seconds, next_analysis, next_review, .. } = *self;
            let reducer = self.reducer.take();
            *self =
                Self { reducer, seconds, next_analysis, next_review, ..Self::new(system, system.first(), self.clock) };
        }
    }

    /// Whether this hazard may be reported.
    pub fn is_sure_of(&self, hazard: &FailureSite) -> bool {
        !self.owes_review || hazard.0 != Kind::Deadlock || self.reviewed_hazards.contains(hazard)
    }

    /// Nothing is left to expand or to observe.
    pub fn is_explored(&self) -> bool {
        self.graph.is_complete() && self.observations.observed() == self.graph.size()
    }

    fn is_finished(&self) -> bool {
        self.is_explored() && !self.owes_review && self.analysed == self.extent()
    }

    /// Every path has been followed to its end, and judged.
    pub fn is_complete(&self) -> bool {
        self.is_finished() && self.observations.unsupported.is_empty() && !self.is_local
    }

    fn extent(&self) -> (u64, Node, Node) {
        (self.graph.edges.count(), self.graph.edges.explored(), self.observations.observed())
    }

    /// Runs the work until `seconds` reaches `limit`, or with none, until the caller's deadline.
    fn timed<T>(&mut self, limit: Option<f64>, work: impl FnOnce(&mut Self) -> T) -> T {
        let began = (self.clock)();
        let result = match limit {
            Some(limit) => within(self.clock, limit - self.seconds, || work(self)),
            None => work(self),
        };
        self.seconds += (self.clock)() - began;
        result
    }

    fn search_for(&mut self, system: &mut M, limits: Limits, slice: f64) -> SearchStatus {
        let (earlier, max_states) = (self.seconds, limits.max_states.map_or(Node::MAX, |states| states as Node));
        loop {
            let has_room = self.timed(limits.max_seconds, |search| search.work_a_little(system, max_states));
            let is_late = |search: &Self| limits.max_seconds.is_some_and(|most| search.seconds >= most);
            self.timed(limits.max_seconds.map(|most| most + GRACE), |search| {
                if is_late(search) {
                    search.observe(system, u64::MAX);
                }
                search.review(system);
            });
            if self.is_explored() && !self.owes_review {
                return SearchStatus::Complete;
            } else if !has_room && self.graph.size() >= max_states {
                return SearchStatus::States;
            } else if self.bytes(system) > limits.max_bytes.unwrap_or(MOST_BYTES).min(MOST_BYTES) {
                return SearchStatus::Memory;
            } else if is_late(self) {
                return SearchStatus::Time;
            } else if self.seconds - earlier >= slice || self.is_last_chance_to_analyse(limits) {
                return SearchStatus::Searching;
            }
        }
    }

    /// The analysis of a large graph would not fit in after the limit on time, so it comes just before.
    fn is_last_chance_to_analyse(&self, limits: Limits) -> bool {
        let needed = 2.0 * self.analysis_pace * self.graph.edges.count() as f64;
        needed > GRACE
            && !self.has_analysed_early
            && limits.max_seconds.is_some_and(|most| most - self.seconds < needed)
    }

    pub fn advance(&mut self, system: &mut M, limits: Limits, slice: f64) -> Progress {
        let mut status = self.search_for(system, limits, slice);
        let is_last_chance = status == SearchStatus::Searching && self.is_last_chance_to_analyse(limits);
        if status != SearchStatus::Searching || self.seconds >= self.next_analysis || is_last_chance {
            let earlier = self.seconds;
            self.timed(limits.max_seconds.map(|most| most + GRACE), |search| search.analyse(system));
            self.analysis_pace = (self.seconds - earlier) / (self.graph.edges.count() + 1) as f64;
            self.has_analysed_early = is_last_chance;
            self.next_analysis = FIRST_ANALYSIS.max(self.seconds * ANALYSIS_SPACING);
        }
        if is_last_chance {
            // The slice was only broken off for the analysis.
            return self.advance(system, limits, slice);
        } else if status == SearchStatus::Complete && !self.is_finished() {
            status = SearchStatus::Time;
        } else if status == SearchStatus::Complete && !self.observations.unsupported.is_empty() {
            status = SearchStatus::Unsupported;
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
        if self.reducer.as_mut().is_some_and(|reducer| reducer.prepare(system).is_none()) {
            return true;
        }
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
            if system.work() > enough || is_due_after(STEP_WORK) {
                return false;
            } else if node >= layer.end {
                layer = self.graph.layer(self.graph.depth_of(node));
            }
            if !self.observations.observe(system, self.graph.state(node), layer.start) {
                return false;
            }
        }
        true
    }

    fn analyse(&mut self, system: &mut M) {
        if self.analysed == self.extent() || self.owes_review {
            return;
        }
        // What looks like a trap may have a way out among the choices that were wrongly left out.
        if !self.is_explored() && self.reducer.as_mut().is_some_and(|it| it.is_justified(system) != Some(true)) {
            return;
        }
        let (can_finish, mut cycles) =
            (self.finishes_elsewhere || !self.observations.finals.is_empty(), Cycles::default());
        let find = || cycles = Cycles::find(system, &self.graph, &self.observations, can_finish, self.reducer.as_mut());
        if attempt(find).is_some() {
            (self.cycles, self.analysed) = (cycles, self.extent());
        } else if cycles.finding_count() > self.cycles.finding_count() {
            self.cycles = cycles;
        }
    }

    /// The best of these nodes, which are all at one depth, and the way there on the unreduced model.
    pub fn trace(&mut self, system: &mut M, ends: &[Node]) -> (Node, Vec<M::Label>) {
        let (nodes, graph) = (self.paths.to_any(&self.graph, ends), &self.graph);
        let label =
            |pair: &[Node]| system.label(graph.state(pair[0]), graph.edges.between(pair[0], pair[1]).choice, &[]);
        let labels = match &mut self.reducer {
            None => nodes.windows(2).map(label).collect(),
            Some(reducer) => suspended(|| reducer.trace(system, graph, &nodes)),
        };
        (nodes[nodes.len() - 1], labels)
    }

    pub fn tint(&mut self, system: &mut M) {
        self.analyse(system);
        self.doomed = judge::doomed(&self.graph, &self.observations, &self.cycles);
    }
}
