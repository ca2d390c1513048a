//! A short loop through a component in which every live thread takes a step, or is blocked at some point. Under strong
//! fairness it also meets every duty that it passes.

use petgraph::algo::astar;
use petgraph::visit::EdgeFiltered;
use rustc_hash::FxHashSet;
use tessera_deadline::{attempt, is_due_after};
use tessera_kernel::System;
use tessera_search::Judgeable;
use tessera_search::judge::duties;
use tessera_search::model::Turn;

use crate::Graph;
use crate::graph::{Edge, Node, View};

/// A walk within a component. Its methods give `None` after a cut.
struct Walk<'a> {
    graph: &'a Graph,
    component: &'a [Node],
    steps: Vec<Edge>,
    here: Node,
}

/// The component must be fair, and its nodes sorted. `None` after a cut.
pub fn fair_loop(system: &mut System, graph: &Graph, component: &[Node], entry: Node) -> Option<Vec<Edge>> {
    let mut walk = Walk { graph, component, steps: Vec::new(), here: entry };
    walk.give_turns(system)?;
    if system.has_duties() {
        walk.meet_duties(system, entry)?;
    }
    walk.go_to(&mut |_, node| node == entry)?;
    Some(walk.steps)
}

impl Walk<'_> {
    fn stays(&self, edge: Edge) -> bool {
        self.component.binary_search(&edge.to).is_ok()
    }

    fn leaving(&self, node: Node) -> impl Iterator<Item = Edge> {
        self.graph.edges.leaving(node).filter(|&edge| self.stays(edge))
    }

    fn take(&mut self, step: Edge) {
        self.steps.push(step);
        self.here = step.to;
    }

    fn go_to(&mut self, is_goal: &mut dyn FnMut(&Self, Node) -> bool) -> Option<()> {
        let edges = &self.graph.edges;
        let within = EdgeFiltered::from_fn(View { edges, first: 0, end: self.graph.size() }, |edge| self.stays(edge));
        let found =
            attempt(|| astar(&within, self.here, |node| is_due_after(50) || is_goal(self, node), |_| 1, |_| 0))?;
        let (_, nodes) = found.expect("a component is connected");
        nodes.windows(2).for_each(|pair| self.take(edges.between(pair[0], pair[1])));
        Some(())
    }

    fn give_turns(&mut self, system: &System) -> Option<()> {
        let graph = self.graph;
        let turn = |edge: &Edge| system.turn(graph.state(edge.from), edge.choice);
        let is_offered = |node: Node, turn: Turn| system.turns(graph.state(node)).any(|offered| offered == turn);
        let mut owed: Vec<_> = system.turns(graph.state(self.here)).filter(|turn| turn.is_due()).collect();
        while !owed.is_empty() {
            let paying = |walk: &Self, node: Node| walk.leaving(node).find(|edge| owed.contains(&turn(edge)));
            self.go_to(&mut |walk, node| paying(walk, node).is_some() || owed.iter().any(|&it| !is_offered(node, it)))?;
            let step = paying(self, self.here);
            owed.retain(|&it| is_offered(self.here, it) && Some(it) != step.as_ref().map(turn));
            step.into_iter().for_each(|step| self.take(step));
        }
        Some(())
    }

    /// Ends at the entry. Each detour, and the way back, can pass new duties.
    fn meet_duties(&mut self, system: &mut System, entry: Node) -> Option<()> {
        let (graph, mut booked) = (self.graph, 0);
        let (mut owed, mut met) = (FxHashSet::default(), FxHashSet::default());
        loop {
            attempt(|| {
                for step in &self.steps[booked..] {
                    owed.extend(duties(system, graph.state(step.from)));
                    met.extend(system.duty(graph.state(step.from), step.choice));
                }
            })?;
            booked = self.steps.len();
            owed.retain(|duty| !met.contains(duty));
            let mut paying = |walk: &Self, node: Node| {
                let pays =
                    |edge: &Edge| system.duty(graph.state(node), edge.choice).is_some_and(|it| owed.contains(&it));
                walk.leaving(node).find(pays)
            };
            if !owed.is_empty() {
                self.go_to(&mut |walk, node| paying(walk, node).is_some())?;
                self.take(paying(self, self.here)?);
            } else if self.here != entry {
                self.go_to(&mut |_, node| node == entry)?;
            } else {
                return Some(());
            }
        }
    }
}
