//! One way through a model, which needs no search.

use oorandom::Rand64;
use rustc_hash::FxHashMap;
use tessera_kernel::{Label, State, System};
use tessera_search::Machine;

pub struct Path {
    /// One more than `choices`.
    pub states: Vec<State>,
    pub choices: Vec<usize>,
}

/// A thread that spins passes fine switch points for ever.
const MOST_IMPLIED_STEPS: usize = 10_000;

impl Path {
    pub fn at(start: State) -> Self {
        Self { states: vec![start], choices: Vec::new() }
    }

    /// Goes as far as the labels are choices.
    pub fn along(system: &mut System, start: State, labels: &[Label]) -> Self {
        let mut path = Self::at(start);
        _ = labels.iter().all(|label| path.take(system, label));
        path
    }

    /// Takes the step with this label after those that it implies, or else none.
    pub fn take(&mut self, system: &mut System, label: &Label) -> bool {
        let length = self.choices.len();
        let choice = self.take_implied(system, |system, state| system.choice_labelled(state, label));
        match choice {
            Some(choice) => self.push(system, choice),
            None => {
                self.choices.truncate(length);
                self.states.truncate(length + 1);
            }
        }
        choice.is_some()
    }

    /// Takes implied steps until `wanted` finds a choice, or there are no more.
    pub fn take_implied(
        &mut self,
        system: &mut System,
        wanted: impl Fn(&System, State) -> Option<usize>,
    ) -> Option<usize> {
        for _ in 0..MOST_IMPLIED_STEPS {
            if let Some(choice) = wanted(system, self.end()) {
                return Some(choice);
            }
            self.push(system, system.implied_choice(self.end())?);
        }
        None
    }

    pub fn push(&mut self, system: &mut System, choice: usize) {
        self.states.push(system.step(self.end(), choice));
        self.choices.push(choice);
    }

    pub fn end(&self) -> State {
        self.states[self.choices.len()]
    }

    pub fn steps(&self) -> impl Iterator<Item = (State, usize)> {
        self.states.iter().copied().zip(self.choices.iter().copied())
    }

    pub fn labels(&self, system: &System) -> Vec<Label> {
        self.steps().map(|(state, choice)| system.label_of(state, choice)).collect()
    }

    /// Leaves each state by the step with which it was left last.
    pub fn without_loops(&self) -> Self {
        let last_visits: FxHashMap<State, u32> = self.states.iter().copied().zip(0..).collect();
        let mut path = Self::at(self.states[0]);
        while let Some(&choice) = self.choices.get(last_visits[&path.end()] as usize) {
            path.states.push(self.states[last_visits[&path.end()] as usize + 1]);
            path.choices.push(choice);
        }
        path
    }
}

/// From the first state.
pub fn follow(system: &mut System, labels: &[Label]) -> Path {
    Path::along(system, system.first(), labels)
}

/// By the choices' weights. The state must have one.
pub fn random_choice(system: &System, state: State, random: &mut Rand64) -> usize {
    let weights = (0..system.choice_count(state)).map(|choice| u64::from(system.weight(state, choice)));
    let ticket = random.rand_range(0..weights.clone().sum());
    weights.scan(ticket, |ticket, weight| ticket.checked_sub(weight).map(|left| *ticket = left)).count()
}
