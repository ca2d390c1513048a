//! Over the whole graph: how many edges run each line, and how many values each variable takes.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use tessera_kernel::view::{VariableVariety, Variety};
use tessera_search::Machine;

use crate::Model;

/// A larger graph is profiled up to here, so that the answer comes within seconds.
const MOST_NODES: u32 = 2_000_000;
const INSTRUCTIONS: u64 = 100_000_000;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LineHeat {
    pub line: u32,
    pub edges: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GraphProfile {
    /// Each line with code in a function, and the number of edges that run it: 0 where no path does.
    pub lines: Vec<LineHeat>,
    /// Most distinct values first.
    pub variables: Vec<VariableVariety>,
    /// False where the search was incomplete or too large to profile whole: 0 then proves nothing.
    pub exhaustive: bool,
}

impl Model {
    pub fn profile_graph(&mut self) -> GraphProfile {
        let (system, graph) = (&mut self.system, &self.search.graph);
        let mut exhaustive = self.search.is_complete() && graph.size() <= MOST_NODES;
        let (mut variety, mut requests) = (Variety::default(), IndexMap::<_, _, FxBuildHasher>::default());
        let enough = system.work() + INSTRUCTIONS;
        for node in 0..graph.size().min(MOST_NODES) {
            if system.work() > enough {
                exhaustive = false;
                break;
            }
            let state = graph.state(node);
            variety.add(system, state);
            for choice in 0..graph.edges.successors(node).count() {
                let Some(request) = system.request_of(state, choice) else { continue };
                requests.entry(request).or_insert((state, choice, 0)).2 += 1;
            }
        }

        let mut heat: Vec<_> =
            system.lines_of_functions().into_iter().map(|line| LineHeat { line, edges: 0 }).collect();
        let enough = system.work() + INSTRUCTIONS;
        for (state, choice, edges) in requests.into_values() {
            if system.work() > enough {
                exhaustive = false;
                break;
            }
            let (mut rehearsal, mut lines) = (system.rehearse(state, choice), Vec::new());
            while let Some(position) = rehearsal.position() {
                lines.extend(position.line.filter(|line| !lines.contains(line)));
                rehearsal.advance();
            }
            exhaustive &= !rehearsal.is_cut_short();
            for line in lines {
                match heat.binary_search_by_key(&line, |it| it.line) {
                    Ok(at) => heat[at].edges += edges,
                    Err(at) => heat.insert(at, LineHeat { line, edges }),
                }
            }
        }
        GraphProfile { lines: heat, variables: variety.into_variables(), exhaustive }
    }
}
