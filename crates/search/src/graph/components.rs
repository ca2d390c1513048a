//! Strongly connected components, by Tarjan's algorithm with one number for each node (after Pearce, "A space-efficient
//! algorithm for finding strongly connected components", 2016).
//!
//! petgraph's `tarjan_scc` recurses, which a chain of a million states overflows, and its `kosaraju_scc` needs every
//! edge reversed and a vector for each component. The tests compare this one with the first.

use super::{Adjacency, Node};

pub struct Component<'a> {
    pub nodes: &'a [Node],
    /// It has an edge within itself.
    pub is_cyclic: bool,
    /// All its nodes are explored, and no edge leaves it.
    pub is_bottom: bool,
}

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

struct Visit {
    node: Node,
    next_edge: u32,
    last_edge: u32,
    /// Its place in `open`, counted from 1.
    order: u32,
    is_cyclic: bool,
    has_exit: bool,
}

/// Calls `visit` for each component of the subgraph of included nodes below `size`, after all those that it leads to.
/// It stops at the deadline. The components visited by then are right.
pub fn each_component(
    edges: &impl Adjacency,
    size: Node,
    includes: impl Fn(Node) -> bool,
    mut visit: impl FnMut(Component),
) {
    // For a node in `open`, the least order that it is known to reach.
    let mut low: Vec<u32> = (0..size).map(|node| if includes(node) { UNSEEN } else { DONE }).collect();
    let (mut open, mut path): (Vec<Node>, Vec<Visit>) = Default::default();
    let enter = |node: Node, low: &mut [u32], open: &mut Vec<Node>| {
        open.push(node);
        low[node as usize] = open.len() as u32;
        let (range, has_exit) = (edges.of(node), node >= edges.explored());
        Visit {
            node,
            next_edge: range.start,
            last_edge: range.end,
            order: open.len() as u32,
            is_cyclic: false,
            has_exit,
        }
    };
    for root in 0..size {
        if low[root as usize] != UNSEEN {
            continue;
        }
        let mut here = enter(root, &mut low, &mut open);
        loop {
            let reached = if here.next_edge < here.last_edge {
                let target = edges.target(here.next_edge);
                here.next_edge += 1;
                if low[target as usize] == UNSEEN {
                    if tessera_deadline::is_due_after(1) {
                        return;
                    }
                    path.push(std::mem::replace(&mut here, enter(target, &mut low, &mut open)));
                    continue;
                }
                low[target as usize]
            } else {
                if low[here.node as usize] == here.order {
                    let nodes = &open[here.order as usize - 1..];
                    visit(Component { nodes, is_cyclic: here.is_cyclic, is_bottom: !here.has_exit });
                    open.drain(here.order as usize - 1..).for_each(|node| low[node as usize] = DONE);
                }
                if tessera_deadline::is_due_after(1) {
                    return;
                }
                let Some(parent) = path.pop() else { break };
                let child = std::mem::replace(&mut here, parent);
                here.has_exit |= child.has_exit;
                low[child.node as usize]
            };
            if reached == DONE {
                here.has_exit = true;
            } else {
                here.is_cyclic = true;
                low[here.node as usize] = low[here.node as usize].min(reached);
            }
        }
    }
}
