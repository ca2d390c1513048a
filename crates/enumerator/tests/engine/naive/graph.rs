//! A model's graph as the stepper shows it, with each definition in the manual applied to it word for word.

use std::collections::BTreeSet;

use tessera_enumerator::findings::Kind;
use tessera_enumerator::{Label, Model, StateId};
use tessera_kernel::view::StateView;

const MOST_STATES: usize = 250;

pub struct Edge {
    pub to: usize,
    pub thread: usize,
    pub label: Label,
}

pub struct Vertex {
    pub view: StateView,
    pub depth: usize,
    pub edges: Vec<Edge>,
    pub is_served: bool,
}

/// Vertices are numbered as the model's handles are.
pub struct Graph(pub Vec<Vertex>);

impl Vertex {
    pub fn live(&self) -> impl Iterator<Item = usize> {
        (0..self.view.threads.len()).filter(|&thread| !self.view.threads[thread].frames.is_empty())
    }

    pub fn is_final(&self) -> bool {
        self.live().next().is_none()
    }

    fn shared(&self) -> impl PartialEq {
        (&self.view.processes[0].heap, &self.view.persisted, &self.view.buffered)
    }
}

impl Graph {
    pub fn step_through(model: &mut Model) -> Option<Self> {
        let (mut vertices, mut depths) = (Vec::new(), vec![0]);
        while let Some(&depth) = depths.get(vertices.len()) {
            let id = vertices.len() as StateId;
            let steps = model.choices(id, 0, usize::MAX).unwrap();
            let edges: Vec<_> =
                steps.into_iter().map(|it| Edge { to: it.to as usize, thread: it.thread, label: it.label }).collect();
            depths.resize(edges.iter().map(|edge| edge.to + 1).fold(depths.len(), usize::max), depth + 1);
            if depths.len() > MOST_STATES {
                return None;
            }
            let view = model.state(id).unwrap().view;
            let is_served = view.processes[0].heap.iter().any(|it| it.name == "x" && it.text == "1");
            vertices.push(Vertex { view, depth, edges, is_served });
        }
        Some(Self(vertices))
    }

    pub fn follow(&self, trace: &[Label]) -> usize {
        trace.iter().fold(0, |at, label| self.0[at].edges.iter().find(|edge| edge.label == *label).unwrap().to)
    }

    /// In one step or more, through allowed vertices only.
    pub fn reach(&self, from: usize, allows: impl Fn(usize) -> bool) -> BTreeSet<usize> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![from]);
        while let Some(at) = pending.pop() {
            pending.extend(self.0[at].edges.iter().map(|edge| edge.to).filter(|&to| allows(to) && reached.insert(to)));
        }
        reached
    }

    /// For each vertex, the trap that it is in.
    pub fn traps(&self) -> Vec<Option<BTreeSet<usize>>> {
        let reach: Vec<_> = (0..self.0.len()).map(|from| self.reach(from, |_| true)).collect();
        let is_trapped = |at: usize| !reach[at].is_empty() && reach[at].iter().all(|&to| reach[to].contains(&at));
        (0..self.0.len()).map(|at| is_trapped(at).then(|| reach[at].clone())).collect()
    }

    /// What is wrong with a trap, and the thread whose line is reported.
    pub fn judge(&self, trap: &BTreeSet<usize>) -> Option<(Kind, usize)> {
        let some = &self.0[*trap.first()?];
        let workers = || some.live().filter(|&thread| !some.view.threads[thread].frames[0].function.contains("daemon"));
        let is_stuck = |&thread: &usize| {
            trap.iter().map(|&at| &self.0[at]).all(|from| {
                from.edges.iter().all(|edge| edge.thread != thread || from.shared() == self.0[edge.to].shared())
            })
        };
        let livelocked = workers().next().filter(|_| self.0.iter().any(Vertex::is_final));
        workers().find(is_stuck).map(|thread| (Kind::Deadlock, thread)).or(livelocked.map(|it| (Kind::Livelock, it)))
    }

    pub fn is_on_a_starving_cycle(&self, at: usize) -> bool {
        let starved_from = |from: usize| self.reach(from, |to| !self.0[to].is_served);
        let cycle: BTreeSet<_> = starved_from(at).into_iter().filter(|&to| starved_from(to).contains(&at)).collect();
        let edges = || cycle.iter().flat_map(|&from| &self.0[from].edges).filter(|edge| cycle.contains(&edge.to));
        !cycle.is_empty() && self.0[at].live().all(|thread| edges().any(|edge| edge.thread == thread))
    }

    /// Where the probability lies after very many steps, by squaring the matrix of one.
    pub fn in_the_long_run(&self, weight: impl Fn(&Vertex, &Edge) -> f64) -> Vec<f64> {
        let size = self.0.len();
        let mut matrix = vec![vec![0.0; size]; size];
        for (from, vertex) in self.0.iter().enumerate() {
            matrix[from][from] = f64::from(vertex.edges.is_empty());
            vertex.edges.iter().for_each(|edge| matrix[from][edge.to] += weight(vertex, edge));
        }
        for _ in 0..16 {
            for row in &mut matrix {
                let total: f64 = row.iter().sum();
                row.iter_mut().for_each(|cell| *cell /= total);
            }
            let onwards = |row: &Vec<f64>| {
                let mut sums = vec![0.0; size];
                for (&chance, next) in row.iter().zip(&matrix).filter(|(chance, _)| **chance > 1e-30) {
                    sums.iter_mut().zip(next).for_each(|(sum, then)| *sum += chance * then);
                }
                sums
            };
            matrix = matrix.iter().map(onwards).collect();
        }
        matrix.swap_remove(0)
    }
}
