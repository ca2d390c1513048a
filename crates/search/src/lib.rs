//! Builds a system's state graph, and judges its states and cycles. All that it knows of the system is in `model`.
//!
//! ```
//! use tessera_search::graph::Graph;
//! use tessera_search::{Batch, Machine, State};
//!
//! #[derive(Clone, Copy, PartialEq, Eq, Hash)]
//! struct Hour(u32);
//!
//! impl State for Hour {
//!     fn running(self) -> usize { 0 }
//!     fn with_running(self, _: usize) -> Self { self }
//!     fn configuration_hash(self) -> u32 { self.0.wrapping_mul(0x9e37_79b9) }
//! }
//!
//! /// A clock that goes on by four hours or by six.
//! struct Clock;
//!
//! impl Machine for Clock {
//!     type State = Hour;
//!     fn first(&self) -> Hour { Hour(0) }
//!     fn choice_count(&self, _: Hour) -> usize { 2 }
//!     fn step(&mut self, hour: Hour, choice: usize) -> Hour { Hour((hour.0 + [4, 6][choice]) % 12) }
//! }
//!
//! let (mut graph, mut batch) = (Graph::new(Clock.first()), Batch::default());
//! while !graph.is_complete() {
//!     batch.gather(&mut Clock, &graph, u64::MAX);
//!     batch.store(&mut graph, u32::MAX);
//! }
//! assert_eq!(graph.size(), 6);
//! ```

mod batch;
pub mod graph;
pub mod judge;
pub mod model;
mod reduce;
mod search;

pub use batch::Batch;
pub use model::{Judgeable, Machine, Reducible, State};
pub use reduce::{Reducer, SCOUTS};
pub use search::{Limits, MOST_BYTES, Progress, Search, SearchStatus};
pub use tessera_deadline::Clock;
