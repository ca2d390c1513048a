//! Where a random run ends. Probability flows from the first node through the components in topological order.

use rustc_hash::FxHashMap;

use super::{Adjacency, Edges, Node, each_component};

/// What may be left going round in a component, relative to what came in.
const TOLERANCE: f64 = 1e-14;
const SWEEPS_BEFORE_ELIMINATION: usize = 1_000;
const ELIMINATION_BUDGET: usize = 50_000_000;

struct Flow<'a, W> {
    edges: &'a Edges,
    weight: W,
    mass: Vec<f64>,
}

/// For a complete graph: the chance of stopping at each node that has no edges, and that of never stopping.
/// `weight` gives each choice's share. `None` where a large cycle is left too seldom for the answer to be found.
pub fn endings(edges: &Edges, weight: impl Fn(Node, usize) -> u32) -> Option<(Vec<f64>, f64)> {
    let size = edges.explored();
    let mut flow = Flow { edges, weight, mass: vec![0.0; size as usize] };
    flow.mass[0] = 1.0;
    if !edges.may_have_cycles() {
        (0..size).for_each(|node| flow.pass_on(node));
        return Some((flow.mass, 0.0));
    }
    let (mut nodes, mut components) = (Vec::new(), Vec::new());
    each_component(
        edges,
        size,
        |_| true,
        |component| {
            components.push((nodes.len() as u32, component.is_cyclic, component.is_bottom));
            nodes.extend(component.nodes);
        },
    );
    let mut never = 0.0;
    for (start, is_cyclic, is_bottom) in components.into_iter().rev() {
        let component = &mut nodes[start as usize..];
        match (is_cyclic, is_bottom) {
            (false, _) => flow.pass_on(component[0]),
            (true, true) => never += flow.total(component),
            (true, false) => flow.drain(component)?,
        }
        nodes.truncate(start as usize);
    }
    Some((flow.mass, never))
}

impl<W: Fn(Node, usize) -> u32> Flow<'_, W> {
    fn total(&self, nodes: &[Node]) -> f64 {
        nodes.iter().map(|&node| self.mass[node as usize]).sum()
    }

    /// Moves a node's mass to its successors. Going round a self-loop changes nothing, so those are left out.
    fn pass_on(&mut self, node: Node) {
        let onward = || self.edges.leaving(node).filter(|edge| edge.to != node);
        let total: f64 = onward().map(|edge| f64::from((self.weight)(node, edge.choice))).sum();
        if total > 0.0 {
            let share = std::mem::take(&mut self.mass[node as usize]) / total;
            onward()
                .for_each(|edge| self.mass[edge.to as usize] += share * f64::from((self.weight)(node, edge.choice)));
        }
    }

    fn drain(&mut self, component: &mut [Node]) -> Option<()> {
        component.sort_unstable();
        let negligible = self.total(component) * TOLERANCE;
        for _ in 0..SWEEPS_BEFORE_ELIMINATION {
            component.iter().for_each(|&node| self.pass_on(node));
            if self.total(component) <= negligible {
                return Some(());
            }
        }
        self.eliminate(component)
    }

    /// Exact, however seldom the component is left: removes its nodes one by one, joining each one's predecessors to
    /// its successors. It never subtracts, so it loses no precision (Grassmann, Taksar and Heyman).
    fn eliminate(&mut self, component: &[Node]) -> Option<()> {
        let mut rows: FxHashMap<Node, FxHashMap<Node, f64>> = FxHashMap::default();
        let mut predecessors: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        for edge in component.iter().flat_map(|&node| self.edges.leaving(node)) {
            *rows.entry(edge.from).or_default().entry(edge.to).or_default() +=
                f64::from((self.weight)(edge.from, edge.choice));
            predecessors.entry(edge.to).or_default().push(edge.from);
        }
        let mut budget = ELIMINATION_BUDGET;
        for node in component.iter().rev() {
            let mut row = rows.remove(node)?;
            row.remove(node);
            let total = Some(row.values().sum::<f64>()).filter(|total| total.is_normal())?;
            let mass = std::mem::take(&mut self.mass[*node as usize]);
            row.iter().for_each(|(&to, weight)| self.mass[to as usize] += mass * weight / total);
            for from in predecessors.remove(node)? {
                let Some(earlier) = rows.get_mut(&from) else { continue };
                let Some(through) = earlier.remove(node) else { continue };
                budget = budget.checked_sub(row.len())?;
                for (&to, weight) in &row {
                    let is_new = || {
                        predecessors.entry(to).or_default().push(from);
                        0.0
                    };
                    *earlier.entry(to).or_insert_with(is_new) += through * weight / total;
                }
            }
        }
        Some(())
    }
}
