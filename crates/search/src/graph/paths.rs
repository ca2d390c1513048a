//! Shortest paths from the first node, with the fewest thread switches among them. Worked out only as deep as asked.

use super::{Adjacency, Graph, Node};
use crate::State;

#[derive(Default)]
pub struct Paths {
    parents: Vec<Node>,
    switches: Vec<u16>,
    /// The edges of the nodes below this one have been looked at.
    done: Node,
}

impl Paths {
    fn extend_to(&mut self, graph: &Graph<impl State>, depth: usize) {
        if self.parents.is_empty() {
            (self.parents, self.switches) = (vec![0], vec![0]);
        }
        let layer = graph.layer(depth);
        let size = self.parents.len().max(layer.end as usize);
        self.parents.resize(size, Node::MAX);
        self.switches.resize(size, u16::MAX);
        let mut next_layer = 0;
        for node in self.done..layer.start.min(graph.edges.explored() + 1) {
            if node >= next_layer {
                next_layer = graph.layer(graph.depth_of(node)).end;
            }
            let (running, so_far) = (graph.running(node), self.switches[node as usize]);
            for target in graph.edges.successors(node).filter(|&target| target >= next_layer) {
                let switches = so_far.saturating_add(u16::from(graph.running(target) != running));
                if switches < self.switches[target as usize] || self.parents[target as usize] == Node::MAX {
                    (self.switches[target as usize], self.parents[target as usize]) = (switches, node);
                }
            }
        }
        self.done = self.done.max(layer.start.min(graph.edges.explored()));
    }

    /// The nodes on the way to the best of these ends, which are all at one depth.
    pub fn to_any(&mut self, graph: &Graph<impl State>, ends: &[Node]) -> Vec<Node> {
        self.extend_to(graph, graph.depth_of(ends[0]));
        let end = ends.iter().copied().min_by_key(|&end| (self.switches[end as usize], end));
        let mut path: Vec<_> =
            std::iter::successors(end, |&node| (node != 0).then(|| self.parents[node as usize])).collect();
        path.reverse();
        path
    }
}
