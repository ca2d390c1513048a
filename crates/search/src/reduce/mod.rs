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

use tessera_deadline::{attempt, cuts, is_due_after};

use crate::Reducible;
use crate::batch::STEP_WORK;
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
    /// Whether `plan` has been decided on for the graph that is being searched.
    is_prepared: bool,
    /// The system's, when the habits were begun, once scouting is over. They and the graph hold for that one alone.
    symmetry_revision: Option<usize>,
    /// Spare storage.
    order: Vec<usize>,
    turns: Vec<Turn>,
}

impl Reducer {
    pub fn new(scouts: usize) -> Self {
        Self { scouts, ..Self::default() }
    }

    fn scout(&mut self, system: &mut impl Reducible) {
        (self.habits, self.symmetry_revision) = (Habits::default(), Some(system.symmetry_revision()));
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
                if is_due_after(count as usize * STEP_WORK) {
                    return;
                }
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
        self.symmetry_revision != Some(system.symmetry_revision())
    }

    /// Whether every step that was left out or postponed still may be, given all that has been seen by now. `None` after
    /// a cut.
    pub fn is_justified(&mut self, system: &mut impl Reducible) -> Option<bool> {
        let Some(plan) = self.plan.as_ref().filter(|_| !self.must_start_again(system)) else {
            return Some(!self.must_start_again(system));
        };
        let summary = summary::summarise(system, &mut self.habits)?;
        if !summary.allows_postponing {
            system.stop_postponing();
        }
        attempt(|| summary.allows_postponing && plan.still_holds(&summary.outlooks))
    }

    /// The graph must then be searched afresh.
    pub fn give_up_plan(&mut self, system: &impl Reducible) {
        self.failed_plans += usize::from(self.plan.take().is_some() && !self.is_outdated(system));
        self.is_prepared = false;
    }

    /// Makes the plan, unless that has been done. `None` after a cut.
    pub fn prepare(&mut self, system: &mut impl Reducible) -> Option<()> {
        while !self.is_prepared {
            if self.habits.posture_count() > MOST_POSTURES {
                self.failed_plans = MOST_PLANS;
            }
            let orders_steps = system.reductions().partial_order && self.failed_plans < MOST_PLANS;
            let summary = match orders_steps && !self.is_outdated(system) {
                true => Some(summary::summarise(system, &mut self.habits)?),
                false => None,
            };
            // Only a plan's reviews can tell that postponing is harmless.
            if !orders_steps || summary.as_ref().is_some_and(|summary| !summary.allows_postponing) {
                system.stop_postponing();
            }
            if !self.is_outdated(system) {
                self.plan = attempt(|| summary.map(|summary| Plan::new(summary.outlooks, &self.habits)))?;
                self.is_prepared = true;
            } else if attempt(|| self.scout(system)).is_none() {
                self.symmetry_revision = None;
                return None;
            }
        }
        Some(())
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
                Turn::Flush(..) => true,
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

    /// After a cut its result means nothing.
    pub fn stride<M: Reducible>(
        &mut self,
        system: &mut M,
        mut from: M::State,
        mut choice: usize,
        watch: &mut impl FnMut(&M, Move<M::State>),
    ) -> M::State {
        let (mut steps, earlier_cuts) = (0, cuts());
        loop {
            steps += 1;
            let to = match self.plan {
                Some(_) => self.habits.step(system, from, choice),
                None => system.traced_step(from, choice).0,
            };
            if cuts() != earlier_cuts || is_due_after(STEP_WORK * system.thread_count(to)) {
                return from;
            }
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
