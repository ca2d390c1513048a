//! Why a search does not end.

use serde::Serialize;
use tessera_deadline::is_due_after;
use tessera_kernel::view::Variety;
use tessera_search::Judgeable;

use crate::Model;

const MOST_NODES: u32 = 100_000;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Growth {
    /// The variable with the most values, in the states that there was time to look at.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub variable: Option<String>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub line: Option<u32>,
    pub values: usize,
    /// The most that were alive at once.
    pub threads: usize,
}

impl Model {
    /// Looks at states from all depths of the latest search, until the deadline.
    pub fn growth(&mut self) -> Growth {
        let (system, graph) = match &mut self.reduced {
            Some(reduced) => (&mut reduced.system, &reduced.search.graph),
            None => (&mut self.system, &self.search.graph),
        };
        let (mut variety, mut threads) = (Variety::default(), 0);
        let nodes = (0..graph.size()).rev().step_by(graph.size().div_ceil(MOST_NODES) as usize);
        for state in nodes.take_while(|_| !is_due_after(100)).map(|node| graph.state(node)) {
            variety.add(system, state);
            threads = threads.max(system.workers(state).len());
        }
        let widest = variety.into_variables().into_iter().next();
        let line = widest.as_ref().and_then(|it| system.line_of_variable(&it.name));
        Growth {
            values: widest.as_ref().map_or(0, |it| it.distinct),
            variable: widest.map(|it| it.name),
            line,
            threads,
        }
    }
}
