//! The engine as its callers see it, through `Model`.

mod blocking;
mod components;
mod deadlines;
mod findings;
mod gaps;
mod interrupts;
mod locks;
mod naive;
mod outputs;
mod own_modules;
mod pitfalls;
mod power_loss;
mod processes;
mod questions;
mod reduced;
mod resuming;
mod sampling;
mod scripts;
mod standard_error;
mod standard_input;
mod support;
mod symbolic;
mod system_calls;
mod unmerged;
mod unsupported;
mod weak_memory;
