//! Works out which thread, if any, has an object to itself.

use crate::value::{Arena, Ref, Value};

pub const NONE: u32 = u32::MAX;
/// The owner of what two threads or more can reach.
pub const SHARED: u32 = u32::MAX - 1;

/// What one packing knows about one object.
#[derive(Clone, Copy)]
pub struct Mark {
    /// The mark is blank unless this is the current packing.
    round: u32,
    /// Among the memory's objects or, for a private one, among its thread's.
    pub number: u32,
    pub owner: u32,
    /// The thread that imported it last, and the slot there.
    pub import: (u32, u32),
}

const BLANK: Mark = Mark { round: 0, number: NONE, owner: NONE, import: (NONE, NONE) };

#[derive(Clone, Default)]
pub(crate) struct Scratch {
    marks: Vec<Mark>,
    round: u32,
    /// The objects that have been numbered, in order.
    pub queue: Vec<Ref>,
    /// A single value is being packed.
    pub is_copy: bool,
}

impl Scratch {
    pub fn begin(&mut self, arena: &Arena) {
        if self.round == u32::MAX {
            *self = Self::default();
        }
        self.round += 1;
        self.queue.clear();
        self.is_copy = false;
        if self.marks.len() < arena.places() {
            self.marks.resize(arena.places(), BLANK);
        }
    }

    #[inline]
    pub fn mark(&mut self, at: Ref) -> &mut Mark {
        let mark = &mut self.marks[at.index()];
        if mark.round != self.round {
            *mark = Mark { round: self.round, ..BLANK };
        }
        mark
    }

    /// Notes that `owner` reaches the value and all that lies behind it. Stops once `budget` values have been seen.
    pub fn claim(&mut self, arena: &Arena, value: &Value, owner: u32, budget: &mut usize) {
        let mut pending = Vec::new();
        self.claim_directly(arena, value, owner, budget, &mut pending);
        while let Some(at) = pending.pop() {
            let owner = self.mark(at).owner;
            arena.unlogged(at).each_value(&mut |value| self.claim_directly(arena, value, owner, budget, &mut pending));
        }
    }

    fn claim_directly(&mut self, arena: &Arena, value: &Value, owner: u32, budget: &mut usize, pending: &mut Vec<Ref>) {
        *budget = budget.saturating_sub(if let Value::Tuple(items) = value { items.weight() } else { 1 });
        if *budget == 0 {
            return;
        }
        value.each_reference(&mut |at| {
            let mark = self.mark(at);
            if !arena.is_pinned(at) && mark.owner != owner && mark.owner != SHARED {
                mark.owner = if mark.owner == NONE { owner } else { SHARED };
                pending.push(at);
            }
        });
    }
}
