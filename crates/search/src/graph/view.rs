//! Lets petgraph's algorithms run on the compact store.

use std::ops::Range;

use petgraph::Directed;
use petgraph::visit::{
    Data, EdgeRef, GraphBase, GraphProp, GraphRef, IntoEdgeReferences, IntoEdges, IntoNeighbors, IntoNodeIdentifiers,
    IntoNodeReferences, NodeIndexable, Visitable,
};

use super::{Edges, Node};

/// The nodes from `first` up to `end`, and the edges that leave them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub edges: &'a Edges,
    pub first: Node,
    pub end: Node,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    pub from: Node,
    pub choice: usize,
    pub to: Node,
}

type Boxed<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

impl Edges {
    pub fn leaving(&self, from: Node) -> impl Iterator<Item = Edge> {
        self.successors(from).enumerate().map(move |(choice, to)| Edge { from, choice, to })
    }

    /// The first of the edges that join two nodes.
    pub fn between(&self, from: Node, to: Node) -> Edge {
        self.leaving(from).find(|edge| edge.to == to).expect("the nodes are joined")
    }
}

impl EdgeRef for Edge {
    type NodeId = Node;
    type EdgeId = Self;
    type Weight = ();

    fn source(&self) -> Node {
        self.from
    }

    fn target(&self) -> Node {
        self.to
    }

    fn weight(&self) -> &() {
        &()
    }

    fn id(&self) -> Self {
        *self
    }
}

impl GraphBase for View<'_> {
    type NodeId = Node;
    type EdgeId = Edge;
}

impl GraphRef for View<'_> {}

impl GraphProp for View<'_> {
    type EdgeType = Directed;
}

impl Data for View<'_> {
    type NodeWeight = ();
    type EdgeWeight = ();
}

impl NodeIndexable for View<'_> {
    fn node_bound(&self) -> usize {
        self.end as usize
    }

    fn to_index(&self, node: Node) -> usize {
        node as usize
    }

    fn from_index(&self, index: usize) -> Node {
        index as Node
    }
}

impl Visitable for View<'_> {
    type Map = fixedbitset::FixedBitSet;

    fn visit_map(&self) -> Self::Map {
        Self::Map::with_capacity(self.end as usize)
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

impl IntoNodeIdentifiers for View<'_> {
    type NodeIdentifiers = Range<Node>;

    fn node_identifiers(self) -> Range<Node> {
        self.first..self.end
    }
}

impl<'a> IntoNodeReferences for View<'a> {
    type NodeRef = (Node, ());
    type NodeReferences = Boxed<'a, (Node, ())>;

    fn node_references(self) -> Self::NodeReferences {
        Box::new(self.node_identifiers().map(|node| (node, ())))
    }
}

impl<'a> IntoNeighbors for View<'a> {
    type Neighbors = Boxed<'a, Node>;

    fn neighbors(self, node: Node) -> Self::Neighbors {
        Box::new(self.edges.successors(node))
    }
}

impl<'a> IntoEdgeReferences for View<'a> {
    type EdgeRef = Edge;
    type EdgeReferences = Boxed<'a, Edge>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.node_identifiers().flat_map(move |node| self.edges.leaving(node)))
    }
}

impl<'a> IntoEdges for View<'a> {
    type Edges = Boxed<'a, Edge>;

    fn edges(self, node: Node) -> Self::Edges {
        Box::new(self.edges.leaving(node))
    }
}
