//! States and steps as people and other programs see them. `web/engine/types.ts` describes the same shapes.

mod action;
mod changes;
mod failure;
mod json;
mod open;
mod sharing;
mod state;
mod variety;

pub use action::Action;
pub use changes::{Change, Scope, StepDetail};
pub use failure::{FailureKind, FailureView};
pub use json::{JsonWriter, quote};
pub use open::is_data;
pub use state::{FrameView, ProcessView, StateView, Status, ThreadView, Variable};
pub use variety::{VariableVariety, Variety};
