//! What is wrong with a model: each thing that the search has judged, with a trace and a sentence.

mod lasso;
mod report;
mod sentences;
mod shrunk;
mod stuck;
mod unsupported;

pub(crate) use report::{along_path, beyond_path, keep_shortest, report};
use serde::Serialize;
pub(crate) use shrunk::allow_for_cuts;
use tessera_kernel::guest::{Failure, Variable};
use tessera_kernel::view::Fates;
use tessera_kernel::{Cut, Label, Language, Obstacle, Property, Racer};
pub use tessera_search::judge::Kind;
pub use unsupported::Unsupported;
pub(crate) use unsupported::keep_nearest;

/// The fields after `trace` are absent, empty or false for the kinds that do not have them.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: Kind,
    pub line: u32,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<String>,
    /// For the advice that goes with it.
    pub language: Language,
    /// No advice is given on what a submission may not do.
    pub is_graded: bool,
    /// A deadlock may be no more than a server with nothing to do.
    pub may_be_idle: bool,
    /// English.
    pub message: String,
    pub trace: Vec<Label>,
    /// For a lasso, the index in `trace` at which the loop begins.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub loop_start: Option<usize>,
    /// Where a thread or a property could not go on.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub failure: Option<Failure>,
    /// The thread that failed. Absent where a property did.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub thread: Option<usize>,
    /// The name of the property that failed, is false or is never true.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub property: Option<String>,
    /// The variables that a false property read.
    pub read: Vec<Variable>,
    /// Who never gets on, in a deadlock, a livelock or starvation. Empty where starvation has no loop.
    pub threads: Vec<StuckThread>,
    /// For `at_end`: there is no final state to check.
    pub never_ends: bool,
    pub racers: Vec<Racer>,
    /// Blocked threads, each of which waits for the next, and the last for the first.
    pub cycle: Vec<usize>,
    /// Values of the symbolic inputs for which it happens.
    pub inputs: Vec<Variable>,
    /// What each one on the way has kept and lost.
    pub power_losses: Vec<Fates>,
    /// The deadline came before the details were worked out, so any field after `trace` may be missing.
    pub brief: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct StuckThread {
    pub thread: usize,
    pub function: String,
    pub line: u32,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<String>,
    /// The shared variables that it keeps reading, such as `heap.locked`.
    pub waits_on: Vec<Variable>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub obstacle: Option<Obstacle>,
    /// It is in a loop that it has no way out of.
    #[serde(skip)]
    pub is_endless: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Witness {
    pub property: String,
    pub line: u32,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<String>,
    pub trace: Vec<Label>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Only a complete search without findings means "no problems".
    pub complete: bool,
    pub findings: Vec<Finding>,
    /// Any of these leaves the search incomplete.
    pub unsupported: Vec<Unsupported>,
    /// The shortest way to each `@reachable` function that is true somewhere.
    pub witnesses: Vec<Witness>,
    pub properties: Vec<Property>,
    /// Complete, and no path ends or fails.
    pub never_finishes: bool,
    /// Where the program was shrunk. With any, the search is never `complete`.
    pub cuts: Vec<Cut>,
    /// The shrunk program was searched in full.
    pub covers_shrunk: bool,
    /// Findings that the cuts may have caused.
    pub left_out: Vec<Finding>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PathReport {
    pub findings: Vec<Finding>,
    pub unsupported: Vec<Unsupported>,
}

impl Finding {
    fn new(kind: Kind, line: u32, trace: Vec<Label>) -> Self {
        let (message, loop_start, failure, thread, property, read, threads, never_ends, racers, cycle) =
            Default::default();
        Self {
            kind,
            line,
            file: None,
            language: Language::default(),
            is_graded: false,
            may_be_idle: false,
            message,
            trace,
            loop_start,
            failure,
            thread,
            property,
            read,
            threads,
            never_ends,
            racers,
            cycle,
            inputs: Vec::new(),
            power_losses: Vec::new(),
            brief: false,
        }
    }
}
