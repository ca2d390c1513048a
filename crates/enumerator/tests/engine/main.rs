//! The engine as its callers see it, through `Model`.

mod components;
mod findings;
mod locks;
mod naive;
mod pitfalls;
mod questions;
mod resuming;
mod support;
mod system_calls;
mod unmerged;
