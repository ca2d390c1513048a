//! A smaller graph with the same outputs and findings. `docs/scaling.md` says what it leaves out, and why it may.
//!
//! An edge here is a *stride*: one step, then each step that is alone in its persistent set, and then the move to the
//! canonical state.

mod habits;
mod plan;
mod summary;
mod traps;

use tessera_emulator::{Choice, Label, State, System};

use crate::graph::{Graph, Node};
use habits::Habits;
use plan::{Plan, Threads};

/// Random runs that show the threads' habits before the search begins.
const SCOUTS: usize = 40;
const SCOUT_STEPS: usize = 2_000;
const SCOUT_INSTRUCTIONS: u64 = 20_000_000;
/// After so many wrong plans, or with so many contexts, the order of steps is left alone.
const MOST_PLANS: usize = 40;
const MOST_CONTEXTS: usize = 50_000;
/// A plan that is still a guess may lead round a loop.
const LONGEST_STRIDE: usize = 200;

/// What a stride consists of.
pub enum Move<'a> {
    Step {
        from: State,
        choice: usize,
        to: State,
    },
    /// For each thread of the canonical state, which it was before.
    Reorder(&'a [usize]),
}

#[derive(Default)]
pub struct Reducer {
    habits: Habits,
    /// Without one, every choice is taken.
    plan: Option<Plan>,
    plans: usize,
    order: Vec<usize>,
}

impl Reducer {
    pub fn new(system: &mut System) -> Self {
        let mut reducer = Self::default();
        if system.reductions().partial_order {
            reducer.scout(system);
            reducer.plan = Some(Plan::new(system, &reducer.habits));
        }
        reducer
    }

    fn scout(&mut self, system: &mut System) {
        let (mut random, enough) = (oorandom::Rand32::new(0), system.work() + SCOUT_INSTRUCTIONS);
        let mut fruitless = 0;
        for _ in 0..SCOUTS {
            let (mut state, known) = (system.first(), self.habits.fact_count());
            for _ in 0..SCOUT_STEPS {
                let count = system.choice_count(state) as u32;
                if count == 0 || system.work() > enough {
                    break;
                }
                state = self.habits.step(system, state, random.rand_range(0..count) as usize);
            }
            fruitless = if self.habits.fact_count() == known { fruitless + 1 } else { 0 };
            if fruitless == 3 {
                return;
            }
        }
    }

    pub fn orders_steps(&self) -> bool {
        self.plan.is_some()
    }

    /// Whether every choice that was left out is still justified, given all that has been seen by now.
    pub fn is_justified(&self, system: &System) -> bool {
        self.plan.as_ref().is_none_or(|plan| !self.is_overwhelmed() && plan.still_holds(system, &self.habits))
    }

    pub fn is_overwhelmed(&self) -> bool {
        self.plan.is_some() && self.habits.context_count() > MOST_CONTEXTS
    }

    /// The graph must then be searched afresh.
    pub fn plan_again(&mut self, system: &System) {
        self.plans += 1;
        self.plan = (self.plans < MOST_PLANS && !self.is_overwhelmed()).then(|| Plan::new(system, &self.habits));
    }

    /// The threads whose turns are enough in this state, unless all choices are needed.
    #[inline]
    fn persistent_set(&mut self, system: &System, state: State) -> Option<Threads> {
        self.plan.as_mut().filter(|_| system.is_switch_point(state))?.persistent_set(system, &mut self.habits, state)
    }

    /// The system's choices with which a state's edges begin.
    #[inline]
    pub fn first_choices(&mut self, system: &System, state: State, choices: &mut Vec<usize>) {
        choices.clear();
        match self.persistent_set(system, state) {
            Some(set) => choices.extend(choices_in(system, state, set)),
            None => choices.extend(0..system.choice_count(state)),
        }
    }

    pub fn first_choice(&mut self, system: &System, state: State, edge: usize) -> usize {
        self.persistent_set(system, state).and_then(|set| choices_in(system, state, set).nth(edge)).unwrap_or(edge)
    }

    #[inline]
    pub fn stride(
        &mut self,
        system: &mut System,
        mut from: State,
        mut choice: usize,
        watch: &mut dyn FnMut(&System, Move),
    ) -> State {
        let mut steps = 0;
        loop {
            steps += 1;
            let to = if self.plan.is_some() {
                self.habits.step(system, from, choice)
            } else {
                system.traced_step(from, choice)
            };
            watch(system, Move::Step { from, choice, to });
            let Some(set) =
                self.persistent_set(system, to).filter(|set| set.is_power_of_two() && steps < LONGEST_STRIDE)
            else {
                let canonical = system.canonical(to, &mut self.order);
                watch(system, Move::Reorder(&self.order));
                return canonical;
            };
            (from, choice) = (to, choices_in(system, to, set).next().expect("one"));
        }
    }

    /// The trace on the unreduced model that goes with a path of nodes from the first.
    pub fn trace(&mut self, system: &mut System, graph: &Graph, nodes: &[Node]) -> Vec<Label> {
        let (mut labels, mut real) = (Vec::new(), vec![0]);
        for pair in nodes.windows(2) {
            let choice = self.first_choice(system, graph.state(pair[0]), graph.edges.between(pair[0], pair[1]).choice);
            self.stride(system, graph.state(pair[0]), choice, &mut |system, step| match step {
                Move::Step { from, choice, to } => {
                    labels.push(match system.choice(from, choice) {
                        Choice::Run(thread) => Label::of_turn(real[thread], false),
                        Choice::Flush(thread) => Label::of_turn(real[thread], true),
                        Choice::Call(_) => system.label(from, choice),
                        Choice::PowerLoss(_) => {
                            real.clear();
                            system.label(from, choice)
                        }
                    });
                    real.extend(real.len()..system.thread_count(to));
                }
                Move::Reorder(order) => real = order.iter().map(|&thread| real[thread]).collect(),
            });
        }
        labels
    }

    pub fn bytes(&self) -> u64 {
        self.habits.bytes() + self.plan.as_ref().map_or(0, Plan::bytes)
    }
}

/// No thread has a store buffer here, so the choices are the threads that are not blocked.
#[inline]
fn choices_in(system: &System, state: State, set: Threads) -> impl Iterator<Item = usize> {
    let ready = system.live_threads(state).filter(move |&thread| !system.is_blocked(state, thread));
    ready.enumerate().filter(move |it| set >> it.1 & 1 == 1).map(|it| it.0)
}
