//! Deadlock, livelock and starvation. Only explored nodes take part, so what is found stays true as the graph grows.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tessera_deadline::{attempt, is_due_after};

use super::fairness::nearest_fair_component;
use super::idleness::idle_threads;
use super::observations::{FailureSite, insert_bit};
use super::{Kind, Nearest, Observations};
use crate::graph::{Adjacency, Configurations, Graph, Node, each_component};
use crate::model::PropertyKind;
use crate::reduce::Reducer;
use crate::{Reducible, State};

#[derive(Default)]
pub struct Cycles {
    /// The entries to traps, by kind and line.
    pub traps: FxHashMap<FailureSite, Nearest>,
    /// For each property that starves, by index: the nearest fair component in which it stays false, sorted.
    pub starving: Vec<(usize, Vec<Node>)>,
    /// The nodes of the traps that are findings.
    pub stuck: FixedBitSet,
    /// The nodes of the other traps, in which a model that is meant to go on for ever does so.
    pub endless: FixedBitSet,
}

/// The nodes that a bottom component of configurations leads to, sorted, if all are explored. Its other nodes can only
/// be entered from outside, so they are no part of the trap.
fn nodes_of_trap(graph: &Graph<impl State>, configurations: &[u32]) -> Option<Vec<Node>> {
    let (edges, lists) = (&graph.edges, Configurations(&graph.edges));
    let (cuts, in_time) = (tessera_deadline::cuts(), configurations.iter().take_while(|_| !is_due_after(4)));
    let targets = in_time.flat_map(|&from| lists.of(from)).map(|edge| edges.target(edge));
    // A bit for every node pays off only for a large trap, and a graph can have a great many small ones.
    let nodes: Vec<Node> = if configurations.len() > graph.size() as usize / 1024 {
        let mut members = FixedBitSet::with_capacity(graph.size() as usize);
        targets.for_each(|node| members.insert(node as usize));
        members.ones().map(|node| node as Node).collect()
    } else {
        let mut members: Vec<_> = targets.collect();
        members.sort_unstable();
        members.dedup();
        members
    };
    (tessera_deadline::cuts() == cuts && nodes.last().is_some_and(|&last| last < edges.explored())).then_some(nodes)
}

impl Cycles {
    /// After a cut it has only some of them.
    pub fn find<M: Reducible>(
        system: &mut M,
        graph: &Graph<M::State>,
        observations: &Observations<M::State>,
        can_finish: bool,
        mut reducer: Option<&mut Reducer>,
    ) -> Self {
        let mut cycles = Self::default();
        if !graph.edges.may_have_cycles() {
            return cycles;
        }
        each_component(
            &Configurations(&graph.edges),
            graph.configuration_count(),
            |_| true,
            |component| {
                if component.is_bottom && component.is_cyclic {
                    cycles.add_trap(system, graph, component.nodes, can_finish, reducer.as_deref_mut());
                }
            },
        );
        for (index, judged) in observations.properties.iter().enumerate() {
            if judged.kind == PropertyKind::AlwaysEventually && judged.is_ever_judged {
                let nearest = nearest_fair_component(system, graph, &judged.false_in);
                cycles.starving.extend(nearest.map(|nodes| (index, nodes)));
            }
        }
        cycles
    }

    fn add_trap<M: Reducible>(
        &mut self,
        system: &mut M,
        graph: &Graph<M::State>,
        configurations: &[u32],
        can_finish: bool,
        reducer: Option<&mut Reducer>,
    ) {
        let Some(nodes) = nodes_of_trap(graph, configurations) else { return };
        let entry = nodes[0];
        let state = graph.state(entry);
        let stuck = attempt(|| match reducer {
            Some(reducer) => {
                let is_busy = reducer.busy_threads(system, graph, entry);
                system.workers(state).into_iter().filter(|&thread| !is_busy[thread]).collect()
            }
            None => {
                let edges = nodes.iter().flat_map(|&node| graph.edges.leaving(node));
                idle_threads(system, state, &mut edges.map(|it| (graph.state(it.from), it.choice, graph.state(it.to))))
            }
        });
        let Some(stuck) = stuck else { return };
        let working = system.workers(state).first().copied();
        let verdict = match (stuck.first(), working) {
            (Some(&thread), _) => Some((Kind::Deadlock, thread)),
            (None, Some(thread)) if can_finish => Some((Kind::Livelock, thread)),
            _ => None,
        };
        for &node in &nodes {
            insert_bit(if verdict.is_some() { &mut self.stuck } else { &mut self.endless }, node);
        }
        let Some((kind, thread)) = verdict else { return };
        let (line, layer) = (system.line_of(state, thread), graph.layer(graph.depth_of(entry)));
        for &node in nodes.iter().filter(|node| layer.contains(node)) {
            let state = graph.state(node);
            if system.workers(state).contains(&thread) && system.line_of(state, thread) == line {
                self.traps.entry((kind, line, None)).or_default().offer(node, layer.start);
            }
        }
    }

    pub fn finding_count(&self) -> usize {
        self.traps.len() + self.starving.len()
    }
}
