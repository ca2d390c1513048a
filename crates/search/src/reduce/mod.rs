//! A smaller graph with the same outputs and findings. `docs/reductions.md` argues why it has them.
//!
//! An edge here is a *stride*: one step, then each step that is alone in its persistent set, and then the move to the
//! canonical state. `habits` records what threads do, `summary` works out from that what each may still do, and `plan`
//! chooses the persistent sets. A plan is a guess until `Reducer::is_justified` has held it against the whole search.

mod footprints;
mod habits;
mod plan;
mod summary;
mod traps;

use crate::Reducible;
use crate::graph::{Graph, Node};
use crate::model::Turn;
use habits::Habits;
use plan::{Plan, Threads};

/// Random runs that show the threads' habits before the search begins. Fewer make more plans fail, and nothing worse.
pub const SCOUTS: usize = 40;
const SCOUT_STEPS: usize = 2_000;
const SCOUT_INSTRUCTIONS: u64 = 20_000_000;
/// Scouting ends once so many runs in a row have shown nothing new.
const FRUITLESS_SCOUTS: usize = 3;
/// After so many wrong plans, or with so many postures, the order of steps is left alone.
const MOST_PLANS: usize = 40;
const MOST_POSTURES: usize = 50_000;
/// A plan that is still a guess may lead round a loop.
const LONGEST_STRIDE: usize = 200;

/// What a stride consists of.
pub enum Move<'a, S> {
    Step {
        from: S,
        choice: usize,
        to: S,
    },
    /// For each thread of the canonical state, which it was before.
    Reorder(&'a [usize]),
}

#[derive(Default)]
pub struct Reducer {
    scouts: usize,
    habits: Habits,
    /// Without one, every choice is taken.
    plan: Option<Plan>,
    failed_plans: usize,
    /// The system's, when the habits were begun. They and the graph hold for that one alone.
    symmetry_revision: usize,
    /// Spare storage.
    order: Vec<usize>,
    turns: Vec<Turn>,
}

impl Reducer {
    pub fn new(system: &mut impl Reducible, scouts: usize) -> Self {
        let mut reducer = Self { scouts, ..Self::default() };
        reducer.scout(system);
        reducer.plan_again(system);
        reducer
    }

    fn scout(&mut self, system: &mut impl Reducible) {
        (self.habits, self.symmetry_revision) = (Habits::default(), system.symmetry_revision());
        system.forget_traces();
        let (mut random, enough) = (oorandom::Rand32::new(0), system.work() + SCOUT_INSTRUCTIONS);
        let mut fruitless = 0;
        for _ in 0..self.scouts {
            let (mut state, known) = (system.first(), self.habits.fact_count());
            for _ in 0..SCOUT_STEPS {
                let count = system.choice_count(state) as u32;
                if count == 0 || system.work() > enough {
                    break;
                }
                state = self.habits.step(system, state, random.rand_range(0..count) as usize);
            }
            fruitless = if self.habits.fact_count() == known { fruitless + 1 } else { 0 };
            if fruitless == FRUITLESS_SCOUTS || self.is_outdated(system) {
                return;
            }
        }
    }

    pub fn orders_steps(&self) -> bool {
        self.plan.is_some()
    }

    /// The graph so far is of no use, and nothing may be reported from it.
    pub fn must_start_again(&self, system: &impl Reducible) -> bool {
        self.is_outdated(system) || (self.plan.is_some() && self.habits.posture_count() > MOST_POSTURES)
    }

    fn is_outdated(&self, system: &impl Reducible) -> bool {
        self.symmetry_revision != system.symmetry_revision()
    }

    /// Whether every step that was left out or postponed still may be, given all that has been seen by now.
    pub fn is_justified(&mut self, system: &mut impl Reducible) -> bool {
        let Some(plan) = self.plan.as_ref().filter(|_| !self.must_start_again(system)) else {
            return !self.must_start_again(system);
        };
        let summary = summary::summarise(system, &mut self.habits);
        if !summary.allows_postponing {
            system.stop_postponing();
        }
        summary.allows_postponing && plan.still_holds(&summary.outlooks)
    }

    /// The graph must then be searched afresh.
    pub fn plan_again(&mut self, system: &mut impl Reducible) {
        self.failed_plans += usize::from(self.plan.take().is_some() && !self.is_outdated(system));
        loop {
            if self.habits.posture_count() > MOST_POSTURES {
                self.failed_plans = MOST_PLANS;
            }
            let orders_steps = system.reductions().partial_order && self.failed_plans < MOST_PLANS;
            let summary =
                (orders_steps && !self.is_outdated(system)).then(|| summary::summarise(system, &mut self.habits));
            // Only a plan's reviews can tell that postponing is harmless.
            if !orders_steps || summary.as_ref().is_some_and(|summary| !summary.allows_postponing) {
                system.stop_postponing();
            }
            if !self.is_outdated(system) {
                self.plan = summary.map(|summary| Plan::new(summary.outlooks, &self.habits));
                return;
            }
            self.scout(system);
        }
    }

    /// The threads whose turns are enough in this state, unless all choices are needed.
    fn persistent_set<M: Reducible>(&mut self, system: &M, state: M::State) -> Option<Threads> {
        self.plan.as_mut().filter(|_| system.is_switch_point(state))?.persistent_set(system, &self.habits, state)
    }

    /// The system's choices with which a state's edges begin. Of twins, one stands for all.
    pub fn first_choices<M: Reducible>(&mut self, system: &M, state: M::State, choices: &mut Vec<usize>) {
        choices.clear();
        match self.persistent_set(system, state) {
            Some(set) => choices.extend(set.choices()),
            None => choices.extend(0..system.choice_count(state)),
        }
        if system.is_switch_point(state) && system.reductions().symmetry {
            self.turns.clear();
            self.turns.extend(system.turns(state));
            let is_kept = |thread: usize| choices.iter().any(|&choice| self.turns[choice] == Turn::Run(thread));
            let is_needed = |&choice: &usize| match self.turns[choice] {
                Turn::Run(thread) => !system.twin(state, thread).is_some_and(is_kept),
                Turn::Flush(_) => true,
            };
            *choices = choices.iter().copied().filter(is_needed).collect();
        }
    }

    pub fn first_choice<M: Reducible>(&mut self, system: &M, state: M::State, edge: usize) -> usize {
        if !system.is_switch_point(state) {
            return edge;
        }
        let mut choices = Vec::new();
        self.first_choices(system, state, &mut choices);
        choices[edge]
    }

    pub fn stride<M: Reducible>(
        &mut self,
        system: &mut M,
        mut from: M::State,
        mut choice: usize,
        watch: &mut impl FnMut(&M, Move<M::State>),
    ) -> M::State {
        let mut steps = 0;
        loop {
            steps += 1;
            let to = match self.plan {
                Some(_) => self.habits.step(system, from, choice),
                None => system.traced_step(from, choice).0,
            };
            watch(system, Move::Step { from, choice, to });
            match self.persistent_set(system, to).and_then(Threads::only_choice) {
                Some(next) if steps < LONGEST_STRIDE => (from, choice) = (to, next),
                _ => {
                    let canonical = system.canonical(to, &mut self.order);
                    watch(system, Move::Reorder(&self.order));
                    return canonical;
                }
            }
        }
    }

    /// The trace on the unreduced model that goes with a path of nodes from the first.
    pub fn trace<M: Reducible>(&mut self, system: &mut M, graph: &Graph<M::State>, nodes: &[Node]) -> Vec<M::Label> {
        // For each thread of the reduced state, which it is in the unreduced one.
        let (mut labels, mut identities) = (Vec::new(), vec![0]);
        for pair in nodes.windows(2) {
            let choice = self.first_choice(system, graph.state(pair[0]), graph.edges.between(pair[0], pair[1]).choice);
            self.stride(system, graph.state(pair[0]), choice, &mut |system, step| match step {
                Move::Step { from, choice, to } => {
                    labels.push(system.label(from, choice, &identities));
                    if system.restarts(from, choice) {
                        identities.clear();
                    }
                    identities.extend(identities.len()..system.thread_count(to));
                }
                Move::Reorder(order) => identities = order.iter().map(|&thread| identities[thread]).collect(),
            });
        }
        labels
    }

    pub fn bytes(&self) -> u64 {
        self.habits.bytes() + self.plan.as_ref().map_or(0, Plan::bytes)
    }
}
