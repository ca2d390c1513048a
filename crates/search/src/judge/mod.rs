//! `observations` judges single states as they are found, and `cycles` what needs the graph.

mod cycles;
mod doom;
mod fairness;
mod idleness;
mod observations;

pub use cycles::Cycles;
pub use doom::doomed;
pub use fairness::duties;
pub use idleness::{Steps, idle_threads};
pub use observations::{FailureSite, Judged, Observations};
use serde::Serialize;

use crate::graph::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Assertion,
    Exception,
    Memory,
    Undefined,
    Linearizability,
    Runaway,
    Race,
    Invariant,
    AtEnd,
    Deadlock,
    Livelock,
    Starvation,
    Unreachable,
}

/// The nearest nodes at which something holds. The trace goes to whichever of them takes the fewest switches.
#[derive(Clone, Default)]
pub struct Nearest {
    /// The first node at their depth.
    layer: Node,
    pub nodes: Vec<Node>,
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

    pub fn found(&self) -> Option<&[Node]> {
        (!self.nodes.is_empty()).then_some(&self.nodes)
    }
}
