//! Which node leads to which. Nodes of one configuration have the same successors, so they share one list of edges.

use std::ops::Range;

use tessera_store::Chunked;

use super::Node;

/// What a walk needs of a graph, be it of nodes or of configurations.
pub trait Adjacency {
    /// The vertices below this number have all their edges. The next may have some, and the rest have none.
    fn explored(&self) -> u32;
    /// The numbers of a vertex's edges, in the order of its choices.
    fn of(&self, vertex: u32) -> Range<u32>;
    fn target(&self, edge: u32) -> u32;
}

#[derive(Default)]
pub struct Edges {
    configuration_of: Chunked<u32>,
    /// Where each finished list ends in `targets`. What follows the last is the start of the next list.
    ends: Chunked<u32>,
    targets: Chunked<Node>,
    /// The first node whose list is not finished.
    explored: Node,
    /// Of the explored nodes.
    explored_edges: u64,
    /// Without an edge to an earlier configuration there can be no cycle.
    leads_back: bool,
}

/// The graph of configurations: smaller than that of nodes, with the same cycles.
#[derive(Clone, Copy)]
pub struct Configurations<'a>(pub &'a Edges);

impl Edges {
    /// Each of `length` nodes leads to the next.
    pub fn chain(length: Node) -> Self {
        let mut chain = Self::default();
        chain.add_node(0);
        for next in 1..length {
            chain.add_node(next);
            chain.add(next, next);
            chain.finish_list();
        }
        chain
    }

    #[inline]
    pub fn node_count(&self) -> Node {
        self.configuration_of.len() as Node
    }

    pub fn count(&self) -> u64 {
        self.explored_edges + self.list(self.finished_lists()).len() as u64
    }

    pub fn may_have_cycles(&self) -> bool {
        self.leads_back
    }

    #[inline]
    pub fn configuration_of(&self, node: Node) -> u32 {
        self.configuration_of.get(node as usize)
    }

    #[inline]
    pub fn successors(&self, node: Node) -> impl Iterator<Item = Node> {
        self.of(node).map(|edge| self.target(edge))
    }

    /// Configurations must be numbered in order of their first nodes.
    #[inline]
    pub fn add_node(&mut self, configuration: u32) {
        self.configuration_of.push(configuration);
    }

    /// Adds an edge to the first list that is not finished. `configuration` is the target's.
    #[inline]
    pub fn add(&mut self, target: Node, configuration: u32) {
        self.leads_back |= configuration <= self.finished_lists();
        self.targets.push(target);
    }

    #[inline(always)]
    pub fn finish_list(&mut self) {
        self.ends.push(self.targets.len() as u32);
        while self.explored < self.node_count() {
            let configuration = self.configuration_of(self.explored);
            if configuration >= self.finished_lists() {
                break;
            }
            self.explored_edges += self.list(configuration).len() as u64;
            self.explored += 1;
        }
    }

    #[inline]
    fn finished_lists(&self) -> u32 {
        self.ends.len() as u32
    }

    #[inline]
    fn list(&self, configuration: u32) -> Range<u32> {
        let end = |list: u32| self.ends.try_get(list as usize).unwrap_or(self.targets.len() as u32);
        configuration.checked_sub(1).map_or(0, end)..end(configuration)
    }

    pub fn bytes(&self) -> u64 {
        self.configuration_of.bytes() + self.ends.bytes() + self.targets.bytes()
    }
}

impl Adjacency for Edges {
    #[inline]
    fn explored(&self) -> Node {
        self.explored
    }

    /// A later node may have a finished list too, but showing it would break the breadth-first order.
    #[inline]
    fn of(&self, node: Node) -> Range<u32> {
        if node <= self.explored && node < self.node_count() { self.list(self.configuration_of(node)) } else { 0..0 }
    }

    #[inline]
    fn target(&self, edge: u32) -> Node {
        self.targets.get(edge as usize)
    }
}

impl Adjacency for Configurations<'_> {
    #[inline]
    fn explored(&self) -> u32 {
        self.0.finished_lists()
    }

    #[inline]
    fn of(&self, configuration: u32) -> Range<u32> {
        self.0.list(configuration)
    }

    #[inline]
    fn target(&self, edge: u32) -> u32 {
        self.0.configuration_of(self.0.target(edge))
    }
}
