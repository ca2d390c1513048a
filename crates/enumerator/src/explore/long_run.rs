//! Takes a run that has met its limit on to its end, in sprints, and keeps only its last steps.
//!
//! Threads take turns of random lengths. Within a turn, and from one that ends early to the next, the schedule does not
//! depend on whether threads sprint or step. So the end can be taken again, step by step, from a checkpoint.

use std::collections::VecDeque;

use oorandom::Rand64;
use rustc_hash::FxHashSet;
use serde::Serialize;
use tessera_deadline::{attempt, is_due};
use tessera_kernel::view::Action;
use tessera_kernel::{Label, Sprint, State, System, draw};
use tessera_search::model::Turn;
use tessera_search::{Judgeable, Machine, Reducible, State as _};

use super::steps::{RUN_BYTES, RUN_INSTRUCTIONS, end_at};
use super::{Path, RunEnd, StateId, Step};
use crate::Model;

/// A trace that begins with this label begins where the latest long run's kept steps do. No state has it as a choice.
const DROPPED_START: &str = "...";

/// In instructions.
const LONGEST_TURN: u64 = 50_000;
/// A turn is longer by so many times the cost of saving a state.
const SAVINGS_PER_TURN: u64 = 20;
/// For each thread. A run whose turns end in known states this often in a row goes round in circles.
const REPEATS: usize = 100;
/// In place of `RUN_INSTRUCTIONS`, for a program with an endless loop and no daemon that it might belong to.
const HOPELESS_INSTRUCTIONS: u64 = 10_000_000;
const WRITTEN_BYTES: usize = 100_000_000;
const CHECKPOINTS: usize = 64;
/// For one try at taking the end again.
const RETRACING_WORK: u64 = 30_000_000;
const KEPT_STEPS: usize = 200;
/// Each state that is shown or exported repeats its whole console.
const KEPT_CONSOLE_BYTES: usize = 100_000;

/// Where a sprint began.
#[derive(Clone, Copy)]
struct Checkpoint {
    state: State,
    choice: usize,
    random: Rand64,
    written: [usize; 2],
    /// The latest state with a handle that knows the process of each thread.
    anchor: State,
}

pub struct LongRun {
    next: Checkpoint,
    /// Since a turn last ran out.
    recent: VecDeque<Checkpoint>,
    written: [String; 2],
    /// What is left of the turn.
    turn: u64,
    work: u64,
    most_work: u64,
    bytes: u64,
    seen: FxHashSet<State>,
    repeats: usize,
    /// It began by taking a runaway step again, with more instructions.
    is_second_try: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum LongRunProgress {
    Running {
        /// The share of its limits.
        used: f64,
    },
    /// It keeps coming back to the same states.
    Circling,
    /// It has met a limit, or the deadline.
    Unfinished,
    Ended {
        /// The state from which `steps` go. Its console may have only the end of what was printed.
        start: StateId,
        steps: Vec<Step>,
        end: RunEnd,
    },
}

/// The running thread goes on if `keeps_turn` and it can, with its stores flushed first. All else is random.
fn next_choice(system: &System, state: State, keeps_turn: bool, random: &mut Rand64) -> usize {
    let is_kept = keeps_turn && system.is_switch_point(state);
    let find = |turn| system.turns(state).position(|it| it == turn).filter(|_| is_kept);
    let weights = (0..system.choice_count(state)).map(|choice| system.weight(state, choice));
    let own = find(Turn::Flush(state.running(), 0)).or_else(|| find(Turn::Run(state.running())));
    own.unwrap_or_else(|| draw(weights, random))
}

fn is_runaway(system: &System, state: State) -> bool {
    system.failure(state).is_some_and(|failure| failure.is_too_long)
}

impl LongRun {
    fn used(&self) -> f64 {
        let written = (self.written[0].len() + self.written[1].len()) as f64 / WRITTEN_BYTES as f64;
        written.max(self.work as f64 / self.most_work as f64).max(self.bytes as f64 / RUN_BYTES as f64)
    }

    fn sprint(&mut self, system: &mut System) {
        let Checkpoint { state, choice, mut random, anchor, .. } = self.next;
        if self.turn == 0 {
            self.turn = 1 + random.rand_range(0..LONGEST_TURN) + SAVINGS_PER_TURN * system.cost_of_step(state);
            self.recent.clear();
        } else if self.recent.len() == CHECKPOINTS {
            self.recent.pop_front();
        }
        self.recent.push_back(Checkpoint { random, ..self.next });

        let (work, bytes) = (system.work(), system.bytes());
        let sprint = Sprint { random, written: std::mem::take(&mut self.written), length: self.turn as i64 };
        let (state, Sprint { mut random, written, .. }) = system.sprint(state, choice, sprint);
        self.work += system.work() - work;
        self.bytes += system.bytes().saturating_sub(bytes);
        self.turn = self.turn.saturating_sub(system.work() - work);
        if self.turn == 0 {
            self.repeats = if self.seen.insert(state) { 0 } else { self.repeats + 1 };
        }
        let choice = next_choice(system, state, self.turn > 0, &mut random);
        self.next = Checkpoint { state, choice, random, written: written.each_ref().map(String::len), anchor };
        self.written = written;
    }

    /// How much of standard output the state at the checkpoint leaves out.
    fn hidden_bytes(&self, system: &System, checkpoint: Checkpoint) -> usize {
        let hidden =
            if system.is_console_read() { 0 } else { checkpoint.written[0].saturating_sub(KEPT_CONSOLE_BYTES) };
        self.written[0].floor_char_boundary(hidden)
    }

    /// The steps from the checkpoint to the end, unless they are too many, or one is too long for a step.
    fn retrace(&self, system: &mut System, from: Checkpoint) -> Option<Path> {
        let Checkpoint { state, mut choice, mut random, written, .. } = from;
        let hidden = self.hidden_bytes(system, from);
        let (mut path, mut work) = (Path::at(system.with_console(state, &self.written[0][hidden..written[0]])), 0);
        while system.choice_count(path.end()) > 0 {
            work += system.cost_of_step(path.end());
            if work > RETRACING_WORK {
                return None;
            }
            attempt(|| path.push(system, choice))?;
            choice = next_choice(system, path.end(), true, &mut random);
        }
        let [end, wanted] = [path.end(), self.next.state].map(|state| (end_at(system, state), system.failure(state)));
        (end == wanted && hidden + system.console_length(path.end()) == self.written[0].len()).then_some(path)
    }
}

impl Model {
    /// Makes ready to go on from a run that has stopped at its limit, or at the limit on one step's instructions.
    pub fn begin_long_run(&mut self, labels: &[Label], seed: u64) {
        let (mut path, system) = (self.follow(labels), &self.system);
        let mut random = Rand64::new(tessera_store::mix(seed, 1).into());
        let again = if is_runaway(system, path.end()) { path.choices.pop() } else { None };
        let (end, seen) = (path.end(), path.states.iter().map(|state| state.without_console()));
        if system.choice_count(end) == 0 {
            self.long_run = None;
            return;
        }
        let (written, seen) = ([system.console_text(end), String::new()], FxHashSet::from_iter(seen));
        let choice = again.unwrap_or_else(|| next_choice(system, end, false, &mut random));
        let is_circling = again.is_none() && seen.len() < path.choices.len() / 10;
        let has_daemon = system.workers(end).len() < system.live_threads(end).count();
        let is_hopeless = system.options().has_endless_loop && !has_daemon;
        self.long_run = Some(LongRun {
            next: Checkpoint {
                state: end.without_console(),
                choice,
                random,
                written: [written[0].len(), 0],
                anchor: end,
            },
            recent: VecDeque::new(),
            written,
            turn: 0,
            // The step that ran away has used up more than a hopeless run is given.
            work: if again.is_some() { HOPELESS_INSTRUCTIONS } else { 0 },
            most_work: if is_hopeless { HOPELESS_INSTRUCTIONS } else { RUN_INSTRUCTIONS },
            bytes: 0,
            seen,
            repeats: if is_circling { usize::MAX } else { 0 },
            is_second_try: again.is_some(),
        });
    }

    /// Goes on for about `slice` seconds. The slices make no difference to the run.
    pub fn run_on(&mut self, slice: f64) -> LongRunProgress {
        let Some(mut run) = self.long_run.take() else { return LongRunProgress::Unfinished };
        let pause = (self.clock)() + slice;
        loop {
            let system = &mut self.system;
            if run.repeats >= REPEATS * system.thread_count(run.next.state) {
                return LongRunProgress::Circling;
            } else if run.used() >= 1.0 || is_due() || attempt(|| run.sprint(system)).is_none() {
                return LongRunProgress::Unfinished;
            }
            let Checkpoint { state, anchor, .. } = run.next;
            if system.thread_count(state) != system.thread_count(anchor) {
                self.handles.id_after(system, anchor, state);
                run.next.anchor = state;
            }
            if run.is_second_try && is_runaway(system, state) {
                return LongRunProgress::Unfinished;
            } else if system.choice_count(state) == 0 {
                return attempt(|| self.keep_end(run)).unwrap_or(LongRunProgress::Unfinished);
            } else if (self.clock)() >= pause {
                return LongRunProgress::Running { used: self.long_run.insert(run).used().min(1.0) };
            }
        }
    }

    fn keep_end(&mut self, mut run: LongRun) -> LongRunProgress {
        let system = &mut self.system;
        let (from, path) = loop {
            // With no checkpoint left, the last state is all that is kept.
            let from = run.recent.front().copied().unwrap_or(run.next);
            if let Some(path) = run.retrace(system, from) {
                break (from, path);
            }
            run.recent.drain(..run.recent.len().div_ceil(2));
        };
        let console = system.console_length(path.end()).max(KEPT_CONSOLE_BYTES);
        let dropped = path.choices.len().saturating_sub(KEPT_STEPS * KEPT_CONSOLE_BYTES / console);
        let (hidden, [mut output, mut errors]) = (run.hidden_bytes(system, from), run.written);
        output.truncate(hidden);
        errors.truncate(from.written[1]);

        let mut start = self.handles.id_after(system, from.anchor, path.states[0]);
        for (state, choice) in path.steps().take(dropped) {
            let (_, step) = self.take(state, choice);
            if let Action::Stderr { stderr } = step.action {
                errors += &stderr.text;
            }
            start = step.to;
        }
        let steps = path.steps().skip(dropped).map(|(state, choice)| self.take(state, choice).1).collect();
        self.dropped = Some((path.states[dropped], [output, errors]));
        LongRunProgress::Ended { start, steps, end: end_at(&self.system, run.next.state) }
    }

    /// What the latest long run wrote that its kept steps and their consoles lack: standard output and standard error.
    pub fn dropped_text(&self) -> [&str; 2] {
        self.dropped.as_ref().map_or([""; 2], |(_, texts)| texts.each_ref().map(String::as_str))
    }

    /// From the first state, or from where `DROPPED_START` says.
    pub(crate) fn follow(&mut self, labels: &[Label]) -> Path {
        match (labels, &self.dropped) {
            ([Label::Text(first), rest @ ..], Some((start, _))) if first == DROPPED_START => {
                Path::along(&mut self.system, *start, rest)
            }
            _ => super::follow(&mut self.system, labels),
        }
    }
}
