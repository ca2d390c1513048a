//! Where a fair run can stay for ever.
//!
//! Weak fairness asks only that a component takes each turn that it offers throughout. Strong fairness is a Streett
//! condition: a run that stays in a component cannot keep visiting a node with a duty that the component never meets.
//! So those nodes go, and the components of the rest are judged in their turn.

use fixedbitset::FixedBitSet;
use tessera_deadline::{attempt, is_due_after};
use tessera_store::Id;

use crate::Judgeable;
use crate::graph::{Graph, Node, each_component};
use crate::model::DutyId;

/// Of the strongly connected sets of included nodes in which a fair run can visit all, the one with the first node,
/// sorted. What a node offers is asked of the system, so edges that are yet to be explored count too.
pub fn nearest_fair_component<M: Judgeable>(
    system: &mut M,
    graph: &Graph<M::State>,
    included: &FixedBitSet,
) -> Option<Vec<Node>> {
    let mut nearest = None;
    let mut undecided = judge_components(system, graph, included, &mut nearest);
    while !undecided.is_clear() && !is_due_after(graph.size() as usize) {
        undecided = judge_components(system, graph, &undecided, &mut nearest);
    }
    nearest
}

/// Returns what is left of the components that neglect a duty.
fn judge_components<M: Judgeable>(
    system: &mut M,
    graph: &Graph<M::State>,
    included: &FixedBitSet,
    nearest: &mut Option<Vec<Node>>,
) -> FixedBitSet {
    let mut undecided = FixedBitSet::new();
    each_component(
        &graph.edges,
        graph.size(),
        |node| included.contains(node as usize),
        |component| {
            let is_nearer = || nearest.as_ref().is_none_or(|known| component.nodes.iter().any(|&node| node < known[0]));
            if !component.is_cyclic || !is_nearer() {
                return;
            }
            let mut nodes = component.nodes.to_vec();
            nodes.sort_unstable();
            if !is_weakly_fair(system, graph, &nodes) {
                return;
            } else if system.has_duties() {
                let Some(kept) = attempt(|| without_neglected_duties(system, graph, &nodes)) else { return };
                if kept.len() < nodes.len() {
                    return kept.into_iter().for_each(|node| undecided.grow_and_insert(node as usize));
                }
            }
            *nearest = Some(nodes);
        },
    );
    undecided
}

/// Whether each turn that is due throughout the component is taken within it. The nodes must be sorted.
fn is_weakly_fair<M: Judgeable>(system: &M, graph: &Graph<M::State>, nodes: &[Node]) -> bool {
    let mut owed: Vec<_> = system.turns(graph.state(nodes[0])).filter(|turn| turn.is_due()).collect();
    nodes.iter().take_while(|_| !is_due_after(50)).any(|&node| {
        let state = graph.state(node);
        owed.retain(|&turn| system.turns(state).any(|offered| offered == turn));
        for edge in graph.edges.leaving(node).filter(|edge| nodes.binary_search(&edge.to).is_ok()) {
            owed.retain(|&turn| turn != system.turn(state, edge.choice));
        }
        owed.is_empty()
    })
}

/// The nodes all of whose duties are met somewhere within the component. The nodes must be sorted.
fn without_neglected_duties<M: Judgeable>(system: &mut M, graph: &Graph<M::State>, nodes: &[Node]) -> Vec<Node> {
    let edges = nodes.iter().flat_map(|&node| graph.edges.leaving(node)).take_while(|_| !is_due_after(50));
    let mut met = FixedBitSet::new();
    for edge in edges.filter(|edge| nodes.binary_search(&edge.to).is_ok()) {
        system.duty(graph.state(edge.from), edge.choice).into_iter().for_each(|it| met.grow_and_insert(it.index()));
    }
    let in_time = nodes.iter().copied().take_while(|_| !is_due_after(50));
    in_time.filter(|&node| duties(system, graph.state(node)).all(|duty| met.contains(duty.index()))).collect()
}

/// Those of a state's choices.
pub fn duties<M: Judgeable>(system: &mut M, state: M::State) -> impl Iterator<Item = DutyId> {
    let in_time = (0..system.choice_count(state)).take_while(|_| !is_due_after(50));
    in_time.filter_map(move |choice| system.duty(state, choice))
}
