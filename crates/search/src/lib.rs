//! Builds a model's state graph, and judges its states and cycles. This is the part of the engine that is built for speed.

pub mod graph;
pub mod judge;
mod reduce;
mod search;

pub use reduce::Reducer;
pub use search::{Limits, MOST_BYTES, Progress, Search, SearchStatus};

/// Seconds since any fixed moment.
pub type Clock = fn() -> f64;
