//! What a reducing search needs of the kernel: one state for many that behave alike, and what each step uses.
//!
//! A system that is booted for this runs the same program, but its states are its own. Only labels carry over.
//! `docs/reductions.md` argues why the answers do.

mod footprints;
mod joins;
mod noting;
mod postures;
mod symmetry;

pub use footprints::{Note, Resource};
use tessera_search::model::{PropertyKind, Reductions};

use crate::{Options, Property};

#[derive(Default)]
pub struct Reduction {
    pub enabled: Reductions,
    /// Some property is judged in every state.
    pub watches_states: bool,
    pub footprints: footprints::Footprints,
    pub symmetry: symmetry::Symmetry,
    pub postures: postures::Postures,
}

impl Reduction {
    /// Switches on those that cannot change this model's answers.
    pub fn enable(&mut self, options: &Options, properties: &[Property]) {
        // No thread is left for an `@at_end` to see.
        let watchers = || properties.iter().filter(|property| property.kind != PropertyKind::AtEnd);
        let sees_threads = watchers().any(|property| property.question.wants.threads);
        let may_reorder = !sees_threads && !watchers().any(|property| property.kind == PropertyKind::AlwaysEventually);
        self.watches_states = watchers().next().is_some();
        self.enabled = Reductions {
            dead_variables: !sees_threads,
            // Signals come to the oldest thread, and a handler can run in the middle of a loop of joins.
            symmetry: may_reorder && !options.has_interrupts,
            // A flush and a power loss are steps of no thread's own. And a thread is preempted only at what it shares,
            // so another's step can take away the states between its writes.
            partial_order: may_reorder
                && !options.buffers_stores()
                && options.crashes == 0
                && !((options.preempt || options.has_interrupts) && self.watches_states),
        };
        self.symmetry = symmetry::Symmetry::new(self.enabled);
    }

    /// How far the step under way has been noted, so that it can be taken back to there.
    pub fn mark(&self) -> (usize, usize) {
        (self.footprints.notes.len(), self.symmetry.joined_ahead.len())
    }

    pub fn rewind(&mut self, (notes, joined_ahead): (usize, usize)) {
        self.footprints.notes.truncate(notes);
        self.symmetry.joined_ahead.truncate(joined_ahead);
    }

    pub fn bytes(&self) -> u64 {
        self.footprints.bytes() + self.postures.bytes()
    }
}
