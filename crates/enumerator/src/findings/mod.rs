//! What is wrong with a model: each thing that the search has judged, with a trace and a sentence.

mod lasso;
mod report;
mod sentences;
mod stuck;

pub(crate) use report::{along_path, beyond_path, keep_shortest, report};
use serde::Serialize;
use tessera_kernel::guest::{Failure, Variable};
use tessera_kernel::{Label, Obstacle, Property, Racer};
pub use tessera_search::judge::Kind;

/// The fields after `trace` are filled in for the kinds that have them: see `web/engine/types.ts`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: Kind,
    pub line: u32,
    pub message: String,
    pub trace: Vec<Label>,
    pub loop_start: Option<usize>,
    pub failure: Option<Failure>,
    pub thread: Option<usize>,
    pub property: Option<String>,
    pub read: Vec<Variable>,
    pub threads: Vec<StuckThread>,
    pub never_ends: bool,
    pub racers: Vec<Racer>,
    /// Blocked threads, each of which waits for the next, and the last for the first.
    pub cycle: Vec<usize>,
    /// Values of the symbolic inputs for which it happens.
    pub inputs: Vec<Variable>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StuckThread {
    pub thread: usize,
    pub function: String,
    pub line: u32,
    pub waits_on: Vec<Variable>,
    pub obstacle: Option<Obstacle>,
}

#[derive(Debug, Serialize)]
pub struct Witness {
    pub property: String,
    pub line: u32,
    pub trace: Vec<Label>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub complete: bool,
    pub findings: Vec<Finding>,
    pub witnesses: Vec<Witness>,
    pub properties: Vec<Property>,
    pub never_finishes: bool,
}

impl Finding {
    fn new(kind: Kind, line: u32, trace: Vec<Label>) -> Self {
        let (message, loop_start, failure, thread, property, read, threads, never_ends, racers, cycle) =
            Default::default();
        Self {
            kind,
            line,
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
        }
    }
}
