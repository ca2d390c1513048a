use std::ops::Range;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use tessera_enumerator::graph::{Adjacency, each_component};

use crate::support::*;

/// Sorted pairs of nodes.
struct Pairs(Vec<(u32, u32)>);

impl Adjacency for Pairs {
    fn explored(&self) -> u32 {
        u32::MAX
    }

    fn of(&self, vertex: u32) -> Range<u32> {
        let start = |from: u32| self.0.partition_point(|pair| pair.0 < from) as u32;
        start(vertex)..start(vertex + 1)
    }

    fn target(&self, edge: u32) -> u32 {
        self.0[edge as usize].1
    }
}

#[test]
fn components_agree_with_petgraph() {
    for seed in seeds(2_000) {
        let mut dice = Dice::new(seed);
        let size = 1 + dice.below(12);
        let mut pairs: Vec<_> =
            (0..dice.below(3 * size)).map(|_| (dice.below(size) as u32, dice.below(size) as u32)).collect();
        pairs.sort_unstable();
        let mut graph = DiGraphMap::<u32, ()>::from_edges(&pairs);
        for node in 0..size as u32 {
            graph.add_node(node);
        }
        let describe = |mut nodes: Vec<u32>| {
            nodes.sort_unstable();
            let targets = || nodes.iter().flat_map(|&node| graph.neighbors(node));
            (targets().any(|to| nodes.contains(&to)), targets().all(|to| nodes.contains(&to)), nodes.clone())
        };
        let mut expected: Vec<_> = tarjan_scc(&graph).into_iter().map(describe).collect();
        let mut found = Vec::new();
        each_component(
            &Pairs(pairs.clone()),
            size as u32,
            |_| true,
            |component| {
                let mut nodes = component.nodes.to_vec();
                nodes.sort_unstable();
                found.push((component.is_cyclic, component.is_bottom, nodes));
            },
        );
        let place = |node: u32| found.iter().position(|component| component.2.contains(&node));
        assert!(pairs.iter().all(|&(from, to)| place(to) <= place(from)), "seed {seed}: a component came too early");
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "seed {seed}");
    }
}
