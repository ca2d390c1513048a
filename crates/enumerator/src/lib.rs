//! Runs, searches and analyses a model's state graph. It knows no JavaScript.
//!
//! ```
//! use tessera_enumerator::{Limits, Model, OutcomeQuery, Runtime};
//!
//! let source = "
//! def main():
//!     child = sys_fork()
//!     sys_sched()
//!     sys_write('parent ' if child else 'child ')
//! ";
//! let clock = || 0.0;
//! let mut model = Model::compile(&Runtime::default(), source, Default::default(), clock).unwrap();
//! model.search(Limits::default(), f64::INFINITY);
//! assert!(model.report().findings.is_empty());
//!
//! let outcomes = model.outcomes(&OutcomeQuery { count: 10, ..OutcomeQuery::default() }).unwrap();
//! let outputs: Vec<_> = outcomes.rows.iter().map(|row| row.text.as_str()).collect();
//! assert_eq!(outputs, ["child parent ", "parent child "]);
//! ```

mod explore;
mod export;
pub mod findings;
pub mod graph;
mod search;

pub use explore::{OutcomeQuery, StateId, Step};
pub use export::Format;
pub use search::{Limits, Progress, SearchStatus};
use tessera_emulator::System;
pub use tessera_emulator::{BootError, Label, Runtime, Setup};

/// Seconds since any fixed moment.
pub type Clock = fn() -> f64;

/// A compiled model, its search so far, and the states that a caller has been shown.
pub struct Model {
    system: System,
    search: search::Search,
    handles: explore::Handles,
    export: Option<export::Export>,
}

impl Model {
    pub fn compile(runtime: &Runtime, source: &str, setup: Setup, clock: Clock) -> Result<Self, Box<BootError>> {
        let system = runtime.boot(source, setup)?;
        Ok(Self {
            search: search::Search::new(&system, clock),
            handles: explore::Handles::new(system.first()),
            export: None,
            system,
        })
    }

    /// Starts the breadth-first search or goes on with it, for about `slice` seconds.
    pub fn search(&mut self, limits: Limits, slice: f64) -> Progress {
        self.search.advance(&mut self.system, limits, slice)
    }

    /// What the search is sure of so far.
    pub fn report(&mut self) -> findings::Report {
        self.search.report(&mut self.system)
    }

    /// What one path shows: a failed thread or a false property.
    pub fn report_path(&mut self, labels: &[Label]) -> Vec<findings::Finding> {
        let path = explore::follow(&mut self.system, labels);
        findings::along_path(&mut self.system, &path)
    }

    /// Works out which of the states searched so far are doomed.
    pub fn tint(&mut self) {
        self.search.tint(&mut self.system);
    }

    /// The number of states at each depth.
    pub fn depths(&self) -> Vec<u32> {
        (0..=self.search.graph.depth()).map(|depth| self.search.graph.layer(depth).len() as u32).collect()
    }
}
