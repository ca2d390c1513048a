//! Stepping, replaying and random runs. None of these needs a search.

use serde::Serialize;
use tessera_kernel::view::{Action, StateView, StepDetail};
use tessera_kernel::{Label, State, System, Viewpoint};
use tessera_search::{Machine, State as _};
use tessera_source::Problem;

use super::{Path, StateId, random_choice};
use crate::Model;

const MOST_LINE_STOPS: usize = 2_000;
/// A run also stops, as at its limit of steps, after this much work or memory.
pub(super) const RUN_INSTRUCTIONS: u64 = 1_000_000_000;
pub(super) const RUN_BYTES: u64 = 500_000_000;

/// An edge. `thread` and an action's `child` are indices: thread 1 is `t2`, with the id 1002.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Step {
    pub from: StateId,
    pub to: StateId,
    pub label: Label,
    /// The thread that runs.
    pub thread: usize,
    /// The line from which it runs on.
    pub line: u32,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<String>,
    pub action: Action,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PlacedState {
    pub id: StateId,
    #[serde(flatten)]
    pub view: StateView,
    /// Steps from the start, once the search has reached it.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub depth: Option<usize>,
    /// Halted with its threads blocked, or in a deadlock or livelock that the search has found.
    pub stuck: bool,
    /// Every path from here meets a finding. False until `tint` has run.
    pub doomed: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Replay {
    pub steps: Vec<Step>,
    /// Index of the first label that is not a choice. `steps` goes as far as that.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub mismatch: Option<usize>,
    /// For each label that was taken, the index of its step. A trace can leave some steps out.
    pub places: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Run {
    pub steps: Vec<Step>,
    pub end: RunEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RunEnd {
    Final,
    Failed,
    Unsupported,
    Blocked,
    Limit,
}

/// For a state with no choice.
pub(super) fn end_at(system: &System, state: State) -> RunEnd {
    match system.failure(state) {
        Some(_) if system.is_unsupported(state) => RunEnd::Unsupported,
        Some(_) => RunEnd::Failed,
        None if system.is_final(state) => RunEnd::Final,
        None if system.is_halted(state) => RunEnd::Blocked,
        None => RunEnd::Limit,
    }
}

/// A moment inside a step, just before `line` runs. Its state can be viewed, but has no choices.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LineStop {
    pub line: u32,
    pub state: StateId,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Evaluation {
    Value { text: String, truthy: bool },
    Error { error: String },
}

/// Each method that takes a handle or a label gives `None` for one that is not this model's.
impl Model {
    pub fn first(&self) -> StateId {
        0
    }

    pub fn options(&self) -> &tessera_kernel::Options {
        self.system.options()
    }

    pub fn console(&self, id: StateId) -> Option<String> {
        Some(self.system.console_text(self.handles.state(id)?))
    }

    pub fn state(&mut self, id: StateId) -> Option<PlacedState> {
        let state = self.handles.state(id)?;
        if self.handles.owners(state).is_none() && self.system.process_count(state) > 1 {
            let way = self.path_to(id).unwrap_or_default();
            self.replay(&way);
        }
        let view = self.system.view(state, &self.handles.owners(state).unwrap_or_default());
        let node = self.search.graph.find(state);
        let is_in = |set: &fixedbitset::FixedBitSet| node.is_some_and(|node| set.contains(node as usize));
        let depth = node.map(|node| self.search.graph.depth_of(node));
        Some(PlacedState {
            id,
            view,
            depth,
            stuck: is_in(&self.search.cycles.stuck) || self.system.is_halted(state),
            doomed: is_in(&self.search.doomed),
        })
    }

    pub(super) fn take(&mut self, state: State, choice: usize) -> (State, Step) {
        let (thread, system) = (self.system.runner(state, choice), &mut self.system);
        let next = system.step(state, choice);
        let (from, to) = (self.handles.id(state), self.handles.id_after(system, state, next));
        let (label, line) = (system.label_of(state, choice), system.line_of_step(state, choice));
        (next, Step { from, to, label, thread, line, file: system.file_of(line), action: system.action(state, choice) })
    }

    pub fn choices(&mut self, id: StateId, offset: usize, count: usize) -> Option<Vec<Step>> {
        let state = self.handles.state(id)?;
        Some((offset..self.system.choice_count(state)).take(count).map(|choice| self.take(state, choice).1).collect())
    }

    pub fn replay(&mut self, labels: &[Label]) -> Replay {
        self.replay_trace(labels, false)
    }

    /// One that `is_coarse` knows no fine switch points, so its last step does not end at one.
    pub fn replay_trace(&mut self, labels: &[Label], is_coarse: bool) -> Replay {
        let (mut path, system) = (Path::at(self.system.first()), &mut self.system);
        let places: Vec<_> =
            labels.iter().map_while(|label| path.take(system, label).then(|| path.choices.len() - 1)).collect();
        if is_coarse {
            path.take_implied(system, |_, _| None);
        }
        let steps = path.steps().map(|(state, choice)| self.take(state, choice).1).collect();
        Replay { steps, mismatch: (places.len() < labels.len()).then_some(places.len()), places }
    }

    /// A seed gives the same run in every release that has the same graph. The deadline is one more limit.
    pub fn run(&mut self, seed: u64, max_steps: usize) -> Run {
        let mut random = oorandom::Rand64::new(tessera_store::mix(seed, 0).into());
        let (mut state, mut steps) = (self.system.first(), Vec::new());
        let (most_work, most_bytes) = (self.system.work() + RUN_INSTRUCTIONS, self.system.bytes() + RUN_BYTES);
        let end = loop {
            if self.system.choice_count(state) == 0 {
                break end_at(&self.system, state);
            } else if steps.len() >= max_steps || self.system.work() > most_work || self.system.bytes() > most_bytes {
                break RunEnd::Limit;
            }
            let choice = random_choice(&self.system, state, &mut random);
            let is_late = tessera_deadline::is_due_after(100 + self.system.choice_count(state));
            let taken = (!is_late).then(|| tessera_deadline::attempt(|| self.take(state, choice))).flatten();
            let Some((next, step)) = taken else { break RunEnd::Limit };
            state = next;
            steps.push(step);
        };
        Run { steps, end }
    }

    fn choice(&self, from: StateId, label: &Label) -> Option<(State, usize)> {
        let state = self.handles.state(from)?;
        Some((state, self.system.choice_labelled(state, label)?))
    }

    /// Its objects have the labels of a trace only if `from` is one of `labelled`.
    pub fn detail(&mut self, from: StateId, label: &Label) -> Option<StepDetail> {
        let (state, choice) = self.choice(from, label)?;
        let state = self.with_labels(state, state);
        let next = self.labelled_step(state, choice);
        Some(self.system.detail(state, choice, next))
    }

    /// A stop wherever the step comes to another line, enters or leaves a call, or goes round a loop.
    pub fn line_stops(&mut self, from: StateId, label: &Label) -> Option<Vec<LineStop>> {
        let (state, choice) = self.choice(from, label)?;
        let mut stops = Vec::new();
        // The line from which the thread runs on was entered in an earlier step.
        let resumed_line = self.system.line_of_step(state, choice);
        let (mut rehearsal, mut latest) = (self.system.rehearse(state, choice), None);
        while let Some(position) = rehearsal.position().filter(|_| stops.len() < MOST_LINE_STOPS) {
            if let Some(line) = position.line {
                let place = (position.depth, position.function, line);
                let is_resumed = latest.is_none() && line == resumed_line && !position.is_function_start;
                if position.is_loop_end {
                    latest = Some((0, 0, 0));
                } else if latest.replace(place) != Some(place) && !is_resumed {
                    stops.extend(rehearsal.midway(line).map(|midway| (line, midway)));
                }
            }
            rehearsal.advance();
        }
        let stop = |(line, midway)| {
            let midway = if self.labelled.contains_key(&state) { self.with_labels(midway, state) } else { midway };
            LineStop { line, state: self.handles.id_after(&self.system, state, midway) }
        };
        Some(stops.into_iter().map(stop).collect())
    }

    /// A watch expression in each of these states, as its running thread sees it.
    pub fn evaluate(&mut self, expression: &str, ids: &[StateId]) -> Result<Vec<Evaluation>, Problem> {
        self.evaluate_for(expression, ids, &[])
    }

    /// The same as these threads see it, one for each state.
    pub fn evaluate_for(
        &mut self,
        expression: &str,
        ids: &[StateId],
        threads: &[usize],
    ) -> Result<Vec<Evaluation>, Problem> {
        self.system.question(expression)?;
        let evaluate = |(place, &id): (usize, &StateId)| {
            let Some(state) = self.handles.state(id) else {
                return Ok(Evaluation::Error { error: "no such state".into() });
            };
            let (thread, owners) = (
                threads.get(place).copied().unwrap_or(state.running()),
                self.handles.owners(state).unwrap_or_default(),
            );
            let live =
                self.system.live_threads(state).find(|&it| it == thread).map(|it| self.system.process_of(state, it));
            let process = live
                .or(owners.get(thread).copied())
                .filter(|it| it.get() < self.system.process_count(state))
                .unwrap_or_default();
            Ok(match self.system.watch(expression, state, Viewpoint { thread: Some(thread), process })? {
                Ok((text, truthy)) => Evaluation::Value { text, truthy },
                Err(failure) => Evaluation::Error { error: failure.message },
            })
        };
        ids.iter().enumerate().map(evaluate).collect()
    }

    /// A shortest trace with few thread switches, if the search has reached the state.
    pub fn path_to(&mut self, id: StateId) -> Option<Vec<Label>> {
        match (self.search.graph.find(self.handles.state(id)?), &mut self.reduced) {
            (Some(node), _) => Some(self.search.trace(&mut self.system, &[node]).1),
            (None, Some(reduced)) => Some(reduced.search.trace(&mut reduced.system, &[*reduced.shown.get(&id)?]).1),
            (None, None) => None,
        }
    }
}
