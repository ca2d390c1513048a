//! The part of the state graph that has been found. Nodes are numbered in breadth-first order.

mod components;
mod paths;
mod probability;
mod view;

use std::ops::Range;

pub use components::{Component, each_component};
pub use paths::Paths;
pub use probability::endings;
use tessera_emulator::State;
use tessera_emulator::store::{Chunked, Index};
pub use view::{Edge, View};

pub type Node = u32;

/// Which node leads to which. A node's edges are in the order of its choices.
#[derive(Default)]
pub struct Edges {
    /// For each explored node, where its edges end in `targets`. The node after those may have some of its own.
    ends: Chunked<u32>,
    targets: Chunked<Node>,
    /// Without an edge to an earlier node there can be no cycle.
    leads_back: bool,
}

impl Edges {
    /// The nodes below this number have all their edges.
    #[inline]
    pub fn explored(&self) -> Node {
        self.ends.len() as Node
    }

    pub fn count(&self) -> usize {
        self.targets.len()
    }

    pub fn may_have_cycles(&self) -> bool {
        self.leads_back
    }

    #[inline]
    fn end(&self, node: Node) -> u32 {
        if node < self.explored() { self.ends.get(node as usize) } else { self.targets.len() as u32 }
    }

    /// The numbers of its edges.
    #[inline]
    pub fn of(&self, node: Node) -> Range<u32> {
        node.checked_sub(1).map_or(0, |before| self.end(before))..self.end(node)
    }

    #[inline]
    pub fn target(&self, edge: u32) -> Node {
        self.targets.get(edge as usize)
    }

    #[inline]
    pub fn successors(&self, node: Node) -> impl Iterator<Item = Node> {
        self.of(node).map(|edge| self.target(edge))
    }

    /// Adds an edge to the first node that is not explored.
    #[inline]
    pub fn add(&mut self, target: Node) {
        self.leads_back |= target <= self.explored();
        self.targets.push(target);
    }

    #[inline]
    pub fn finish_node(&mut self) {
        self.ends.push(self.targets.len() as u32);
    }
}

pub struct Graph {
    pub edges: Edges,
    states: Chunked<State>,
    index: Index,
    /// The first node at each depth.
    layers: Vec<Node>,
}

impl Graph {
    pub fn new(first: State) -> Self {
        let mut graph =
            Self { edges: Edges::default(), states: Chunked::default(), index: Index::default(), layers: Vec::new() };
        graph.add(first, first.hash_code());
        graph
    }

    #[inline]
    pub fn size(&self) -> Node {
        self.states.len() as Node
    }

    #[inline]
    pub fn state(&self, node: Node) -> State {
        self.states.get(node as usize)
    }

    pub fn find(&self, state: State) -> Option<Node> {
        self.index.find(state.hash_code(), |node| self.state(node) == state)
    }

    /// A new state counts as a successor of the first node that is not explored.
    #[inline]
    pub fn add(&mut self, state: State, hash: u32) -> Node {
        self.index.find_or_add(hash, |node| self.states.get(node as usize) == state).unwrap_or_else(|node| {
            if self.layers.last().is_none_or(|&deepest| self.edges.explored() >= deepest) {
                self.layers.push(node);
            }
            self.states.push(state);
            node
        })
    }

    /// Brings these hashes' slots into the cache, all at once.
    #[inline]
    pub fn warm(&self, hashes: &[u32]) {
        std::hint::black_box(hashes.iter().fold(0, |sum, &hash| sum ^ self.index.touch(hash)));
    }

    pub fn is_complete(&self) -> bool {
        self.edges.explored() == self.size()
    }

    /// Of the deepest node.
    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn depth_of(&self, node: Node) -> usize {
        self.layers.partition_point(|&first| first <= node) - 1
    }

    pub fn layer(&self, depth: usize) -> Range<Node> {
        self.layers[depth]..self.layers.get(depth + 1).copied().unwrap_or(self.size())
    }

    pub fn bytes(&self) -> u64 {
        self.states.bytes() + self.index.bytes() + self.edges.ends.bytes() + self.edges.targets.bytes()
    }
}
