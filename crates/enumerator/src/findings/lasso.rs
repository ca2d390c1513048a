//! A short loop through a component in which every live thread takes a step.

use petgraph::algo::astar;
use petgraph::visit::EdgeFiltered;
use tessera_emulator::System;

use crate::graph::{Edge, Graph, Node, View};

/// The component must be fair, and its nodes sorted.
pub fn fair_loop(system: &System, graph: &Graph, component: &[Node], entry: Node) -> Vec<Edge> {
    let stays = |edge: Edge| component.binary_search(&edge.to).is_ok();
    let within = EdgeFiltered::from_fn(View { edges: &graph.edges, first: 0, end: graph.size() }, stays);
    let runner = |edge: &Edge| graph.running(edge.to);
    let walk = |from: Node, is_goal: &dyn Fn(Node) -> bool| -> Vec<Edge> {
        let (_, nodes) = astar(&within, from, is_goal, |_| 1, |_| 0).expect("a component is connected");
        nodes.windows(2).map(|pair| graph.edges.between(pair[0], pair[1])).collect()
    };

    let mut waiting: Vec<_> = system.live_threads(graph.state(entry)).collect();
    let (mut steps, mut here) = (Vec::new(), entry);
    while !waiting.is_empty() {
        let wanted =
            |node: Node| graph.edges.leaving(node).find(|edge| stays(*edge) && waiting.contains(&runner(edge)));
        steps.extend(walk(here, &|node| wanted(node).is_some()));
        let step = wanted(steps.last().map_or(here, |edge: &Edge| edge.to)).expect("the walk ended at one");
        waiting.retain(|&thread| thread != runner(&step));
        here = step.to;
        steps.push(step);
    }
    steps.extend(walk(here, &|node| node == entry));
    steps
}
