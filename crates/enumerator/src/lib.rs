//! Runs, searches and analyses a model's state graph. It knows no JavaScript.
//!
//! `search` keeps to its own limits. `compile`, `reduce`, `run`, `run_on`, `sample`, the reports, `outcomes` and `next_chunk` keep
//! to the caller's deadline (`tessera_deadline`), and say what they do when it comes. Any other answer that was cut is
//! to be thrown away, and can be asked for again.
//!
//! ```
//! use tessera_enumerator::{Limits, Model, OutcomeQuery};
//! use tessera_python::Runtime;
//!
//! let source = "
//! def main():
//!     child = sys_fork()
//!     sys_sched()
//!     sys_write('parent ' if child else 'child ')
//! ";
//! let clock = || 0.0;
//! let mut model = Model::compile(&Runtime::default(), source, Default::default(), clock).unwrap();
//! model.search(Limits::default(), f64::INFINITY);
//! assert!(model.report().findings.is_empty());
//!
//! let outcomes = model.outcomes(&OutcomeQuery { count: 10, ..OutcomeQuery::default() }).unwrap();
//! let outputs: Vec<_> = outcomes.rows.iter().map(|row| row.text.as_str()).collect();
//! assert_eq!(outputs, ["child parent ", "parent child "]);
//! ```

mod bounded;
mod explore;
mod export;
pub mod findings;
mod sample;

pub use explore::{LongRunProgress, OutcomeQuery, RunEnd, StateId, Step};
pub use export::Format;
pub use sample::Samples;
use tessera_deadline::attempt;
pub use tessera_kernel::guest::{BootError, Compiler};
use tessera_kernel::{Cut, System};
pub use tessera_kernel::{Label, Setup};
pub use tessera_search::{Clock, Limits, Progress, SearchStatus, graph};
use tessera_search::{MOST_BYTES, Machine, Reducer, SCOUTS};
use tessera_source::{Problem, ProblemCode};

type Search = tessera_search::Search<System>;
type Graph = graph::Graph<tessera_kernel::State>;

/// A compiled model, its search so far, and the states that a caller has been shown.
pub struct Model {
    system: System,
    search: Search,
    handles: explore::Handles,
    labelled: explore::Labelled,
    export: Option<export::Export>,
    /// The latest export has left states out.
    is_export_cut: bool,
    reduced: Option<Reduced>,
    sampler: sample::Sampler,
    bounded: bounded::Bounded,
    long_run: Option<explore::LongRun>,
    /// Of the latest long run that ended: where its kept steps begin, and `dropped_text`.
    dropped: Option<(tessera_kernel::State, [String; 2])>,
    /// Its defines and options.
    setup: [Vec<(String, String)>; 2],
    clock: Clock,
}

/// A second search, on a system of its own. All that a caller is shown still comes from the first system.
struct Reduced {
    system: System,
    search: Search,
    /// The nodes behind the states that have been handed out.
    shown: rustc_hash::FxHashMap<StateId, graph::Node>,
}

impl Model {
    /// The deadline is a problem with the code `Time`.
    pub fn compile(compiler: &dyn Compiler, source: &str, setup: Setup, clock: Clock) -> Result<Self, Box<BootError>> {
        let (cuts, booted) = (tessera_deadline::cuts(), compiler.boot(source, setup, false));
        if tessera_deadline::cuts() != cuts {
            let options = booted.map_or_else(|error| error.options, |system| Some(system.options().clone()));
            let problem = Problem::new(ProblemCode::Time, "The time ran out before the top level had ended.");
            return Err(Box::new(BootError { problem, failure: None, options, is_script: false }));
        }
        let system = booted?;
        Ok(Self {
            search: Search::new(&system, system.first(), clock),
            reduced: None,
            labelled: Default::default(),
            sampler: Default::default(),
            bounded: Default::default(),
            long_run: None,
            dropped: None,
            setup: [setup.defines.to_vec(), setup.options.to_vec()],
            clock,
            handles: explore::Handles::new(system.first()),
            export: None,
            is_export_cut: false,
            system,
        })
    }

    /// From now on `search` works on a reduced graph. What it had found of the full one stays. After a cut
    /// nothing has changed.
    pub fn reduce(&mut self, compiler: &dyn Compiler) {
        self.reduce_with_scouts(compiler, SCOUTS);
    }

    /// For tests. With fewer of the random runs that come first, more of the search's guesses are wrong.
    pub fn reduce_with_scouts(&mut self, compiler: &dyn Compiler, scouts: usize) {
        let setup = Setup { defines: &self.setup[0], options: &self.setup[1] };
        let Some(booted) = attempt(|| compiler.boot(self.system.source_text(), setup, true)) else { return };
        let system = booted.expect("it has booted before");
        let search = self.search.reduced(&system, Reducer::new(scouts));
        self.reduced = Some(Reduced { system, search, shown: Default::default() });
    }

    pub fn source(&self) -> &str {
        self.system.source_text()
    }

    /// The same with the console left out of the states, unless a property reads it. Its outputs are of no use.
    pub fn reduce_quietly(&mut self, compiler: &dyn Compiler) {
        self.reduced = None;
        self.reduce(compiler);
        self.reduced.iter_mut().for_each(|reduced| reduced.system.forget_console());
    }

    /// Starts the breadth-first search or goes on with it, for about `slice` seconds.
    pub fn search(&mut self, limits: Limits, slice: f64) -> Progress {
        let progress = self.advance(limits, slice);
        let is_shrunk = progress.status == SearchStatus::Complete && self.has_cuts();
        Progress { status: if is_shrunk { SearchStatus::Shrunk } else { progress.status }, ..progress }
    }

    fn cuts(&self) -> impl Iterator<Item = &Cut> {
        self.reduced.iter().map(|reduced| &reduced.system).chain([&self.system]).flat_map(System::cuts)
    }

    /// Whether shrinking has made a difference so far.
    pub fn has_cuts(&self) -> bool {
        self.cuts().next().is_some()
    }

    fn advance(&mut self, limits: Limits, slice: f64) -> Progress {
        let Some(Reduced { system, search, shown }) = &mut self.reduced else {
            return self.system.advance(&mut self.search, limits, slice);
        };
        shown.clear();
        let taken = self.search.bytes(&self.system);
        let max_bytes = Some(limits.max_bytes.unwrap_or(MOST_BYTES) - taken);
        let progress = system.advance(search, Limits { max_bytes, ..limits }, slice);
        Progress { bytes: progress.bytes + taken, ..progress }
    }

    /// What the search is sure of so far. Findings that the deadline overtakes are `brief`.
    pub fn report(&mut self) -> findings::Report {
        let mut report = self.report_as_searched();
        self.cuts().for_each(|cut| cut.clone().add_to(&mut report.cuts));
        let mut searches = self.reduced.iter().map(|reduced| &reduced.search).chain([&self.search]);
        findings::allow_for_cuts(report, searches.any(|search| !search.observations.finals.is_empty()))
    }

    fn report_as_searched(&mut self) -> findings::Report {
        let full = findings::report(&mut self.system, &mut self.search, None);
        let Some(Reduced { system, search, .. }) = self.reduced.as_mut().filter(|_| !full.complete) else {
            return full;
        };
        let mut report = findings::report(&mut self.system, search, Some(system));
        report.findings.extend(full.findings);
        report.unsupported.extend(full.unsupported);
        findings::keep_shortest(&mut report.findings);
        findings::keep_nearest(&mut report.unsupported);
        report
    }

    /// What one path shows: a failed thread, a false property, or something unsupported. The deadline leaves properties
    /// unjudged.
    pub fn report_path(&mut self, labels: &[Label]) -> findings::PathReport {
        let path = self.follow(labels);
        findings::along_path(&mut self.system, &path)
    }

    /// Works out which of the states searched so far are doomed.
    pub fn tint(&mut self) {
        self.system.tint(&mut self.search);
    }

    /// The number of states at each depth.
    pub fn depths(&self) -> Vec<u32> {
        (0..=self.search.graph.depth()).map(|depth| self.search.graph.layer(depth).len() as u32).collect()
    }
}
