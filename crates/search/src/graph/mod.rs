//! The part of the state graph that has been found. Nodes are numbered in breadth-first order.
//!
//! A *configuration* is a state without its running thread. A thread that is in the middle of something is always the
//! running one, and at a switch it does not matter who was, so the configuration alone decides what comes next. Each
//! is stored, looked up and expanded once, and its nodes only add who is running.

mod components;
mod edges;
mod paths;
mod probability;
mod view;

use std::ops::Range;

pub use components::{Component, each_component};
pub use edges::{Adjacency, Configurations, Edges};
pub use paths::Paths;
pub use probability::endings;
use tessera_store::{Chunked, Index};
pub use view::{Edge, View};

use crate::State;

pub type Node = u32;

const NO_NODE: Node = Node::MAX;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Configuration<S> {
    /// That of its first node.
    state: S,
    latest: Node,
    /// A bit for each running thread, modulo 32, that has a node. Most new nodes thus need no walk over the others.
    runners: u32,
}

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Member {
    /// The node before it in its configuration.
    earlier: Node,
    running: u16,
}

pub struct Graph<S> {
    pub edges: Edges,
    configurations: Chunked<Configuration<S>>,
    index: Index,
    members: Chunked<Member>,
    /// The first node at each depth.
    layers: Vec<Node>,
    /// Scratch space for `warm`.
    guesses: Vec<u32>,
}

impl<S: State> Graph<S> {
    pub fn new(first: S) -> Self {
        let (edges, configurations, index, members, layers, guesses) = Default::default();
        let mut graph = Self { edges, configurations, index, members, layers, guesses };
        graph.add(first, first.configuration_hash());
        graph
    }

    #[inline]
    pub fn size(&self) -> Node {
        self.members.len() as Node
    }

    #[inline]
    pub fn configuration_count(&self) -> u32 {
        self.configurations.len() as u32
    }

    /// One of its states.
    #[inline]
    pub fn configuration(&self, configuration: u32) -> S {
        self.configurations.get(configuration as usize).state
    }

    #[inline]
    pub fn running(&self, node: Node) -> usize {
        self.members.get(node as usize).running.into()
    }

    #[inline(always)]
    pub fn state(&self, node: Node) -> S {
        self.configuration(self.edges.configuration_of(node)).with_running(self.running(node))
    }

    pub fn find(&self, state: S) -> Option<Node> {
        let is_same = |known: u32| self.configuration(known).with_running(0) == state.with_running(0);
        let configuration = self.index.find(state.configuration_hash(), is_same)?;
        self.member(self.configurations.get(configuration as usize).latest, state.running())
    }

    #[inline]
    fn member(&self, latest: Node, running: usize) -> Option<Node> {
        let mut node = latest;
        while node != NO_NODE {
            let member = self.members.get(node as usize);
            if usize::from(member.running) == running {
                return Some(node);
            }
            node = member.earlier;
        }
        None
    }

    /// Adds an edge to the first configuration that is not explored. `hash` is the target's `configuration_hash`.
    #[inline]
    pub fn add_edge(&mut self, target: S, hash: u32) {
        let (node, configuration) = self.add(target, hash);
        self.edges.add(node, configuration);
    }

    /// The state's node and configuration.
    #[inline(always)]
    fn add(&mut self, state: S, hash: u32) -> (Node, u32) {
        let configurations = &mut self.configurations;
        let is_same = |known: u32| configurations.get(known as usize).state.with_running(0) == state.with_running(0);
        let configuration = self.index.find_or_add(hash, is_same).unwrap_or_else(|new| {
            configurations.push(Configuration { state, latest: NO_NODE, runners: 0 });
            new
        });
        let Configuration { latest: earlier, runners, .. } = self.configurations.get(configuration as usize);
        let runner = 1 << (state.running() % 32);
        if runners & runner != 0
            && let Some(known) = self.member(earlier, state.running())
        {
            return (known, configuration);
        }
        let node = self.size();
        if self.layers.last().is_none_or(|&deepest| self.edges.explored() >= deepest) {
            self.layers.push(node);
        }
        let entry = self.configurations.get_mut(configuration as usize);
        (entry.latest, entry.runners) = (node, runners | runner);
        self.members.push(Member { earlier, running: state.running() as u16 });
        self.edges.add_node(configuration);
        (node, configuration)
    }

    /// Brings into the cache, all at once, these hashes' slots, then their configurations, then their latest nodes.
    #[inline]
    pub fn warm(&mut self, hashes: &[u32]) {
        let (mut sum, guesses) = (0, &mut self.guesses);
        for &hash in hashes {
            sum ^= self.index.touch(hash);
        }
        guesses.clear();
        for &hash in hashes {
            if let Some(known) = self.index.guess(hash) {
                guesses.push(known);
            }
        }
        for guess in guesses.iter_mut() {
            *guess = self.configurations.get(*guess as usize).latest;
        }
        for &latest in guesses.iter() {
            sum ^= self.members.get(latest as usize).earlier;
        }
        std::hint::black_box(sum);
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
        self.configurations.bytes() + self.index.bytes() + self.members.bytes() + self.edges.bytes()
    }
}
