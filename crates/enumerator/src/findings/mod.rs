//! What is wrong with a model. `observations` judges single states as they are found, `cycles` what needs the graph,
//! and `report` turns both into findings with traces and sentences.

mod cycles;
mod doom;
mod lasso;
mod observations;
mod report;
mod sentences;
mod stuck;

pub(crate) use cycles::Cycles;
pub(crate) use doom::doomed;
pub(crate) use observations::Observations;
pub(crate) use report::{along_path, beyond_path, keep_shortest, report};
use serde::Serialize;
use tessera_emulator::view::{FailureView, Variable};
use tessera_emulator::{Label, Obstacle, Property, Racer};

use crate::graph::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Assertion,
    Exception,
    Runaway,
    Race,
    Invariant,
    AtEnd,
    Deadlock,
    Livelock,
    Starvation,
    Unreachable,
}

/// The fields after `trace` are filled in for the kinds that have them: see `web/engine/types.ts`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: Kind,
    pub line: u32,
    pub message: String,
    pub trace: Vec<Label>,
    pub loop_start: Option<usize>,
    pub failure: Option<FailureView>,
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

/// The nearest nodes at which something holds. The trace goes to whichever of them takes the fewest switches.
#[derive(Clone, Default)]
struct Nearest {
    /// The first node at their depth.
    layer: Node,
    nodes: Vec<Node>,
}

impl Nearest {
    const MOST: usize = 10_000;

    fn offer(&mut self, node: Node, layer: Node) {
        if self.nodes.is_empty() || layer < self.layer {
            *self = Self { layer, nodes: vec![node] };
        } else if layer == self.layer && self.nodes.len() < Self::MOST {
            self.nodes.push(node);
        }
    }

    fn found(&self) -> Option<&[Node]> {
        (!self.nodes.is_empty()).then_some(&self.nodes)
    }
}
