//! Where switching to a thread led last time, so that the commonest step is one look at one small table.
//!
//! Such a step reads and writes only the thread's half of the contexts and the storage. An entry is overwritten by the
//! next that hashes to its place, which loses time and never an answer: keys are compared in full.

use crate::State;

const FIRST_BITS: u32 = 8;
/// A larger table falls out of the processor's cache.
const MOST_BITS: u32 = 16;

#[derive(Clone, Copy)]
struct Entry {
    /// See `State::own_half_and_runner`.
    threads: u64,
    storage: u32,
    next_half: u32,
    next_storage: u32,
}

/// No state has this storage.
const VACANT: Entry = Entry { threads: 0, storage: u32::MAX, next_half: 0, next_storage: 0 };

pub struct Shortcuts {
    entries: Vec<Entry>,
    bits: u32,
    /// Since the table last grew.
    additions: usize,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self::with_bits(FIRST_BITS)
    }
}

impl Shortcuts {
    fn with_bits(bits: u32) -> Self {
        Self { entries: vec![VACANT; 1 << bits], bits, additions: 0 }
    }

    #[inline]
    fn place(&self, state: State) -> usize {
        let key = state.own_half_and_runner() ^ (u64::from(state.storage) << 19).wrapping_mul(0x2545_f491);
        ((key ^ (key >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.bits)) as usize
    }

    #[inline]
    pub fn warm(&self, states: &[State]) {
        std::hint::black_box(states.iter().fold(0, |sum, &state| sum ^ self.entries[self.place(state)].storage));
    }

    /// `state` has the chosen thread running already.
    #[inline]
    pub fn follow(&self, mut state: State) -> Option<State> {
        let entry = &self.entries[self.place(state)];
        if entry.threads != state.own_half_and_runner() || entry.storage != state.storage {
            return None;
        }
        state.set_half(state.current(), entry.next_half);
        state.storage = entry.next_storage;
        Some(state)
    }

    pub fn add(&mut self, state: State, next: State) {
        self.additions += 1;
        if self.additions > self.entries.len() && self.bits < MOST_BITS {
            *self = Self::with_bits(self.bits + 2);
        }
        let (place, threads, storage) = (self.place(state), state.own_half_and_runner(), state.storage);
        self.entries[place] =
            Entry { threads, storage, next_half: next.half(state.current()), next_storage: next.storage };
    }
}
