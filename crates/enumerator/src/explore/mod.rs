//! Questions that a person asks of a model: single states and steps, outcomes, and profiles.

mod graph_profile;
mod handles;
mod outcomes;
mod steps;
mod trace_profile;

pub use handles::{Handles, StateId};
pub use outcomes::OutcomeQuery;
pub use steps::{Path, Step, follow};
