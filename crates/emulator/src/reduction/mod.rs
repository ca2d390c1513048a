//! What a reducing search needs of the system: one state for many that behave alike, and what each step uses.
//!
//! A system that is booted for this runs the same model, but its states are its own. Only labels carry over.

mod canonical;
mod footprints;

use serde::Serialize;

pub(crate) use footprints::Footprints;
pub use footprints::{Mark, STOP, Traced};

use crate::{PropertyKind, System};

/// Those that cannot change this model's answers. The running thread and finished processes' memory always go.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reductions {
    pub dead_variables: bool,
    pub symmetry: bool,
    pub partial_order: bool,
}

impl System {
    #[inline]
    pub fn reductions(&self) -> Reductions {
        self.reductions
    }

    /// What tells threads in one context apart: their index, unless they can change places.
    #[inline]
    pub fn telling_index(&self, thread: usize) -> u16 {
        if self.reductions.symmetry { 0 } else { thread as u16 }
    }

    pub(crate) fn watches_states(&self) -> bool {
        self.properties.iter().any(|it| it.kind != PropertyKind::AtEnd)
    }

    pub(crate) fn sound_reductions(&self) -> Reductions {
        // No thread is left for an `@at_end` to see.
        let sees_threads =
            self.properties.iter().any(|it| it.kind != PropertyKind::AtEnd && it.question.wants_threads());
        let needs_fairness = self.properties.iter().any(|it| it.kind == PropertyKind::AlwaysEventually);
        let may_reorder = !sees_threads && !needs_fairness;
        Reductions {
            dead_variables: !sees_threads,
            // Locks and `Thread` objects hold the ids of threads.
            symmetry: may_reorder && !(self.options.has_kernel && self.source.text().contains("threading")),
            // A flush and a power loss are steps of no thread's own. And a thread is preempted only at what it shares,
            // so another's step can take away the states between its writes.
            partial_order: may_reorder
                && !self.options.tso
                && self.options.crashes == 0
                && !(self.options.preempt && self.watches_states()),
        }
    }
}
