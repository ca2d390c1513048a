//! The states from which every path meets a finding.

use fixedbitset::FixedBitSet;

use super::{Cycles, Observations};
use crate::State;
use crate::graph::{Adjacency, Graph, Node, each_component};

/// A state has hope if it can avoid findings all the way to a good end, to an unexplored state, or round and round in
/// a model that is meant to go on for ever. Spinning short of a trap is no hope: a fair run leaves such a loop.
pub fn doomed<S: State>(graph: &Graph<S>, observations: &Observations<S>, cycles: &Cycles) -> FixedBitSet {
    let is_clean = |node: Node| !observations.bad.contains(node as usize) && !cycles.stuck.contains(node as usize);
    let mut doomed = FixedBitSet::with_capacity(graph.size() as usize);
    if observations.bad.is_clear() && cycles.stuck.is_clear() {
        return doomed;
    }
    doomed.insert_range(..);
    each_component(&graph.edges, graph.size(), is_clean, |component| {
        let has_hope = |&node: &Node| {
            node >= graph.edges.explored()
                || graph.edges.of(node).is_empty()
                || (component.is_cyclic && cycles.endless.contains(node as usize))
                || graph.edges.successors(node).any(|next| !doomed.contains(next as usize))
        };
        if component.nodes.iter().any(has_hope) {
            component.nodes.iter().for_each(|&node| doomed.remove(node as usize));
        }
    });
    doomed
}
