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

impl Path {
    /// Goes as far as the labels are choices.
    pub fn along(system: &mut System, start: State, labels: &[Label]) -> Self {
        let mut path = Self { states: vec![start], choices: Vec::new() };
        for label in labels {
            let Some(choice) = system.choice_labelled(path.end(), label) else { break };
            path.states.push(system.step(path.end(), choice));
            path.choices.push(choice);
        }
        path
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
        let mut path = Self { states: vec![self.states[0]], choices: Vec::new() };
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
