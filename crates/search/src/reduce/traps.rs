//! Which threads are stuck in a trap of the reduced graph, where threads change places along the edges.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;
use tessera_deadline::is_due_after;

use super::{Move, Reducer};
use crate::graph::{Graph, Node};
use crate::{Reducible, State};

impl Reducer {
    /// For each thread of `entry`, whether some step of its in the trap changes something outside the threads.
    ///
    /// Each thread is followed round the trap. Two that arrive at one place, by different ways, have the same future,
    /// and so have twins.
    pub fn busy_threads<M: Reducible>(&mut self, system: &mut M, graph: &Graph<M::State>, entry: Node) -> Vec<bool> {
        let count = system.thread_count(graph.state(entry));
        let (mut alike, mut is_busy) = (UnionFind::<usize>::new(count), vec![false; count]);
        let mut origins = FxHashMap::from_iter([(entry, (0..count).collect::<Vec<_>>())]);
        let (mut pending, workers) = (vec![entry], system.workers(graph.state(entry)));
        while let Some(node) = pending.pop().filter(|_| workers.iter().any(|&it| !is_busy[it]) && !is_due_after(count))
        {
            for thread in 0..count {
                let twin = system.twin(graph.state(node), thread).unwrap_or(thread);
                alike.union(origins[&node][thread], origins[&node][twin]);
            }
            for edge in graph.edges.leaving(node) {
                let mut moved = origins[&node].clone();
                let choice = self.first_choice(system, graph.state(node), edge.choice);
                self.stride(system, graph.state(node), choice, &mut |system, step| match step {
                    Move::Step { from, to, .. } => {
                        is_busy[moved[to.running()]] |= system.differs_outside_threads(from, to)
                    }
                    Move::Reorder(order) => moved = order.iter().map(|&thread| moved[thread]).collect(),
                });
                let known = origins.entry(edge.to).or_insert_with(|| {
                    pending.push(edge.to);
                    moved.clone()
                });
                known.iter().zip(moved).for_each(|(&one, other)| _ = alike.union(one, other));
            }
        }
        (0..count).map(|thread| (0..count).any(|other| is_busy[other] && alike.equiv(thread, other))).collect()
    }
}
