//! A short loop through a component in which every live thread takes a step, or is blocked at some point.

use petgraph::algo::astar;
use petgraph::visit::EdgeFiltered;
use tessera_deadline::{attempt, is_due_after};
use tessera_kernel::System;
use tessera_search::Judgeable;
use tessera_search::model::Turn;

use crate::Graph;
use crate::graph::{Edge, Node, View};

/// The component must be fair, and its nodes sorted. `None` after a cut.
pub fn fair_loop(system: &System, graph: &Graph, component: &[Node], entry: Node) -> Option<Vec<Edge>> {
    let stays = |edge: Edge| component.binary_search(&edge.to).is_ok();
    let within = EdgeFiltered::from_fn(View { edges: &graph.edges, first: 0, end: graph.size() }, stays);
    let turn = |edge: &Edge| system.turn(graph.state(edge.from), edge.choice);
    let is_offered = |node: Node, turn: Turn| system.turns(graph.state(node)).any(|offered| offered == turn);
    let walk = |from: Node, is_goal: &dyn Fn(Node) -> bool| -> Option<Vec<Edge>> {
        let found = attempt(|| astar(&within, from, |node| is_due_after(50) || is_goal(node), |_| 1, |_| 0))?;
        let (_, nodes) = found.expect("a component is connected");
        Some(nodes.windows(2).map(|pair| graph.edges.between(pair[0], pair[1])).collect())
    };

    let mut owed: Vec<_> = system.turns(graph.state(entry)).collect();
    let (mut steps, mut here) = (Vec::new(), entry);
    while !owed.is_empty() {
        let paying = |node: Node| graph.edges.leaving(node).find(|edge| stays(*edge) && owed.contains(&turn(edge)));
        let is_goal = |node: Node| paying(node).is_some() || owed.iter().any(|&turn| !is_offered(node, turn));
        steps.extend(walk(here, &is_goal)?);
        let goal = steps.last().map_or(here, |edge: &Edge| edge.to);
        let step = paying(goal);
        owed.retain(|&it| is_offered(goal, it) && Some(it) != step.as_ref().map(turn));
        here = step.map_or(goal, |step| step.to);
        steps.extend(step);
    }
    steps.extend(walk(here, &|node| node == entry)?);
    Some(steps)
}
