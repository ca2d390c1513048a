//! Where paths end at something that Tessera lacks. These are no findings: the program may well be right.

use serde::Serialize;
use tessera_deadline::attempt;
use tessera_kernel::{Label, State, System};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Unsupported {
    pub line: u32,
    /// English. It names the feature or the limit.
    pub message: String,
    pub trace: Vec<Label>,
}

impl Unsupported {
    /// What the running thread has met in this state, or else what the property with this index meets there.
    pub(super) fn at(
        system: &mut System,
        state: State,
        (line, property): (u32, Option<usize>),
        trace: Vec<Label>,
    ) -> Self {
        let failure = match property {
            Some(index) => attempt(|| system.ask(system.properties()[index].question, state).err()).flatten(),
            None => system.failure(state).cloned(),
        };
        let message = failure.map_or_else(|| "a property meets something that Tessera lacks".into(), |it| it.message);
        Self { line, message, trace }
    }
}

/// Keeps one for each line, in order of line.
pub fn keep_nearest(unsupported: &mut Vec<Unsupported>) {
    unsupported.sort_by_key(|it| (it.line, it.trace.len()));
    unsupported.dedup_by_key(|it| it.line);
}
