//! Many runs under PCT, a scheduler for finding bugs: Burckhardt, Kothari, Musuvathi and Nagarakatte, "A Randomized
//! Scheduler with Probabilistic Guarantees of Finding Bugs", 2010.
//!
//! Threads get random priorities, the highest that can run does, and at a few random switch points it drops to the
//! lowest. A bug that needs d such orderings, among n threads and k switches, shows in at least one run in n·k^(d-1).

use indexmap::IndexMap;
use oorandom::Rand64;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Serialize;
use tessera_deadline::{attempt, is_due_after};
use tessera_kernel::{ConsoleId, Label, State, System};
use tessera_search::model::Turn;
use tessera_search::{Judgeable, Machine, Reducible, State as _};
use tessera_store::mix;

use crate::Model;
use crate::explore::{Path, random_choice, while_they_fit};
use crate::findings::{self, Finding, PathReport, Unsupported};

/// Runs take turns with 0 to 4 drops.
const DEPTHS: u64 = 5;
const MOST_STEPS: usize = 10_000;
const RUN_INSTRUCTIONS: u64 = 200_000_000;
/// A run that has come back to earlier states this often in a row may be in a trap.
const REPEATS: usize = 200;
/// Of the runs that do not end, so many are followed by a small search for a trap.
const TRAP_SEARCHES: u64 = 20;
pub const MOST_BYTES: u64 = 1_500_000_000;
const LISTED_OUTPUTS: usize = 10_000;
const LISTED_BYTES: usize = 10_000_000;
const TRACED_OUTPUTS: usize = 200;

#[derive(Default)]
pub struct Sampler {
    seed: u64,
    /// Every other run takes each switch at random, which keeps threads abreast. PCT hardly ever does.
    mixes: bool,
    runs: u64,
    steps: u64,
    unfinished: u64,
    /// The most switch points in a run that ended: PCT's k.
    switches: u64,
    /// By console: a final state, how many runs ended so, and the first one's trace.
    outputs: IndexMap<ConsoleId, (State, u64, Vec<Label>), FxBuildHasher>,
    findings: Vec<Finding>,
    unsupported: Vec<Unsupported>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SampledOutput {
    pub text: String,
    pub runs: f64,
    pub trace: Vec<Label>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Samples<'a> {
    pub runs: f64,
    pub steps: f64,
    /// Runs that were cut off, at a limit or in a loop.
    pub unfinished: f64,
    pub output_count: usize,
    /// The most frequent first, as many as fit. Only the first few hundred that were seen have a trace.
    pub outputs: Vec<SampledOutput>,
    pub findings: &'a [Finding],
    pub unsupported: &'a [Unsupported],
}

/// Each thread has a priority, and so has its store buffer.
fn owner(turn: Turn) -> usize {
    match turn {
        Turn::Run(thread) => 2 * thread,
        Turn::Flush(thread, _) => 2 * thread + 1,
    }
}

impl Sampler {
    fn schedule(&mut self, system: &mut System) -> Path {
        let mut random = Rand64::new(mix(self.seed, self.runs).into());
        let drops: Vec<_> = (0..self.runs % DEPTHS).map(|_| random.rand_range(0..self.switches.max(1))).collect();
        let (mut state, mut seen) = (system.first(), FxHashSet::default());
        let mut path = Path { states: vec![state], choices: Vec::new() };
        let (mut priorities, mut switches, mut repeats) = (Vec::<i64>::new(), 0, 0);
        let enough = system.work() + RUN_INSTRUCTIONS;
        while system.choice_count(state) > 0 {
            if path.choices.len() >= MOST_STEPS || repeats >= REPEATS || system.work() > enough {
                return path;
            }
            let choice = if system.is_switch_point(state) {
                priorities.resize_with(2 * system.thread_count(state), || (random.rand_u64() >> 1) as i64);
                // Where a buffer can let go of several stores, a lot decides between them.
                let lot = mix(mix(self.seed, self.runs), switches);
                let highest = |priorities: &[i64]| {
                    let rank = |&(choice, owner): &(usize, usize)| (priorities[owner], mix(lot, choice as u64));
                    system.turns(state).map(owner).enumerate().max_by_key(rank).expect("a turn")
                };
                // A thread that spins, or never ends, would otherwise keep the processor for ever.
                repeats = if seen.insert(state.with_running(0)) { 0 } else { repeats + 1 };
                let is_overdue = switches > 4 * self.switches.max(50) && random.rand_range(0..8) == 0;
                if drops.contains(&switches) || repeats > 0 || is_overdue {
                    let leader = highest(&priorities).1;
                    priorities[leader] = -1 - switches as i64;
                }
                switches += 1;
                // Strict turns can go round a loop that another order would leave.
                if repeats > priorities.len() || (self.mixes && self.runs % 2 == 1) {
                    random_choice(system, state, &mut random)
                } else {
                    highest(&priorities).0
                }
            } else {
                random_choice(system, state, &mut random)
            };
            state = system.step(state, choice);
            if is_due_after(system.thread_count(state)) {
                return path;
            }
            path.states.push(state);
            path.choices.push(choice);
        }
        self.switches = self.switches.max(switches);
        path
    }

    /// A run that is cut does not count.
    fn run(&mut self, system: &mut System) {
        let Some(path) = attempt(|| self.schedule(system)) else { return };
        let (end, mut report) = (path.end(), findings::along_path(system, &path));
        self.runs += 1;
        self.steps += path.choices.len() as u64;
        if system.is_final(end) {
            let is_traced = self.outputs.len() < TRACED_OUTPUTS;
            let trace = || if is_traced { path.labels(system) } else { Vec::new() };
            self.outputs.entry(end.console()).or_insert_with(|| (end, 0, trace())).1 += 1;
        } else if system.choice_count(end) > 0 {
            self.unfinished += 1;
            if self.unfinished <= TRAP_SEARCHES {
                report.findings.extend(findings::beyond_path(system, path.without_loops(), !self.outputs.is_empty()));
            }
        }
        self.add(report);
    }

    pub fn add(&mut self, mut report: PathReport) {
        self.unsupported.append(&mut report.unsupported);
        findings::keep_nearest(&mut self.unsupported);
        self.findings.append(&mut report.findings);
        findings::keep_shortest(&mut self.findings);
    }
}

impl Model {
    /// Forgets earlier samples. A seed gives the same ones each time.
    pub fn begin_sampling(&mut self, seed: u64) {
        self.sampler = Sampler { seed, ..Sampler::default() };
    }

    /// The same for `verify`, which wants findings of every sort.
    pub fn begin_hunting(&mut self, seed: u64) {
        self.sampler = Sampler { seed, mixes: true, ..Sampler::default() };
    }

    /// Goes on towards `runs` in all, for about `slice` seconds. Returns how many there are, or `None` once memory is full.
    pub fn sample(&mut self, runs: u64, slice: f64) -> Option<u64> {
        let deadline = (self.clock)() + slice;
        while self.sampler.runs < runs {
            if self.system.bytes() > MOST_BYTES {
                return None;
            }
            self.sampler.run(&mut self.system);
            if (self.clock)() >= deadline || tessera_deadline::is_due() {
                break;
            }
        }
        Some(self.sampler.runs)
    }

    /// What `samples` has of findings, which is quick to get.
    pub fn sampled_findings(&self) -> (&[Finding], &[Unsupported]) {
        (&self.sampler.findings, &self.sampler.unsupported)
    }

    pub fn samples(&self) -> Samples<'_> {
        let Sampler { runs, steps, unfinished, outputs, findings, unsupported, .. } = &self.sampler;
        let mut listed: Vec<_> = outputs.values().collect();
        listed.sort_by_key(|output| std::cmp::Reverse(output.1));
        let describe = |(state, runs, trace): &(State, u64, Vec<Label>)| SampledOutput {
            text: self.system.console_text(*state),
            runs: *runs as f64,
            trace: trace.clone(),
        };
        let length = |output: &&(State, u64, Vec<Label>)| self.system.console_length(output.0);
        let fitting = while_they_fit(listed.into_iter().take(LISTED_OUTPUTS), LISTED_BYTES, length);
        Samples {
            runs: *runs as f64,
            steps: *steps as f64,
            unfinished: *unfinished as f64,
            output_count: outputs.len(),
            outputs: fitting.map(describe).collect(),
            findings,
            unsupported,
        }
    }
}
