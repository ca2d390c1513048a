//! Questions that a person asks of a model: single states and steps, outcomes, and profiles.

mod graph_profile;
mod growth;
mod handles;
mod labelled;
mod long_run;
mod outcomes;
mod path;
mod steps;
mod trace_profile;

pub use handles::{Handles, StateId};
pub use labelled::Labelled;
pub(crate) use long_run::LongRun;
pub use long_run::LongRunProgress;
pub use outcomes::OutcomeQuery;
pub(crate) use outcomes::while_they_fit;
pub(crate) use path::{Path, follow, random_choice};
pub use steps::{RunEnd, Step};
