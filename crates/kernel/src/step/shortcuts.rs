//! Where switching to a thread led last time, so that the commonest step is one look at one small table.
//!
//! Such a step reads and writes only the thread's half of the contexts and the storage. An entry is overwritten by the
//! next that hashes to its place, which loses time and never an answer: keys are compared in full.
//!
//! The few steps that are too long for a transcript are kept here too, so that a trace can be replayed in no time.

use rustc_hash::FxHashMap;
use tessera_search::State as _;
use tessera_store::Id;

use super::dialogue::LONGEST_TRANSCRIPT;
use super::{Choice, Effects};
use crate::guest::Call;
use crate::os::ProcessTableId;
use crate::state::{HalfId, StorageId};
use crate::{State, System};

const FIRST_BITS: u32 = 8;
/// A larger table falls out of the processor's cache.
const MOST_BITS: u32 = 16;

#[derive(Clone, Copy)]
struct Entry {
    /// See `key`.
    key: u64,
    thread: u32,
    next_half: HalfId,
    next_storage: StorageId,
}

pub struct Shortcuts {
    entries: Vec<Entry>,
    bits: u32,
    /// Since the table last grew.
    additions: usize,
    long_steps: FxHashMap<(State, Choice), State>,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self::with_bits(FIRST_BITS)
    }
}

/// The storage, and the running thread's half of the contexts.
#[inline]
fn key(state: State) -> u64 {
    (state.storage.index() as u64) << 32 | state.half(state.running()).index() as u64
}

impl Shortcuts {
    fn with_bits(bits: u32) -> Self {
        let vacant =
            Entry { key: 0, thread: u32::MAX, next_half: HalfId::default(), next_storage: StorageId::default() };
        Self { entries: vec![vacant; 1 << bits], bits, additions: 0, long_steps: FxHashMap::default() }
    }

    #[inline]
    fn place(&self, state: State) -> usize {
        let mixed = (key(state) ^ (state.running() as u64) << 27).wrapping_mul(0x2545_f491_4f6c_dd1d);
        ((mixed ^ (mixed >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.bits)) as usize
    }

    /// `state` has the chosen thread running already.
    #[inline(always)]
    pub fn follow(&self, mut state: State) -> Option<State> {
        let entry = &self.entries[self.place(state)];
        if entry.key != key(state) || entry.thread != state.running() as u32 {
            return None;
        }
        state.set_half(state.running(), entry.next_half);
        state.storage = entry.next_storage;
        Some(state)
    }

    #[inline]
    pub fn long_step(&self, state: State, choice: Choice) -> Option<State> {
        self.long_steps.get(&(state, choice)).copied()
    }

    pub fn forget_long_step(&mut self, state: State, choice: Choice) {
        self.long_steps.remove(&(state, choice));
    }

    fn add(&mut self, state: State, next: State) {
        self.additions += 1;
        if self.additions > self.entries.len() && self.bits < MOST_BITS {
            *self = Self { long_steps: std::mem::take(&mut self.long_steps), ..Self::with_bits(self.bits + 2) };
        }
        let (place, thread) = (self.place(state), state.running());
        self.entries[place] =
            Entry { key: key(state), thread: thread as u32, next_half: next.half(thread), next_storage: next.storage };
    }
}

impl System {
    #[inline]
    pub(super) fn offer_step(&mut self, state: State, choice: Choice, next: State, effects: Effects) {
        if effects.questions > LONGEST_TRANSCRIPT {
            self.shortcuts.long_steps.insert((state, choice), next);
        } else if let Choice::Run(thread) = choice {
            self.offer_shortcut(state.with_running(thread), next, effects);
        }
    }

    /// Keeps the step if nothing in it can have looked at the other half, or at the console.
    fn offer_shortcut(&mut self, state: State, next: State, effects: Effects) {
        let (options, parts) = (&self.kernel.options, &self.kernel.parts);
        let runs_on = matches!(self.pending(state), Call::Yield | Call::Start | Call::Forked);
        let stops_plainly = match self.pending(next) {
            Call::Yield | Call::Choose(_) => true,
            Call::Finished => parts.process_table(state) == ProcessTableId::default(),
            _ => false,
        };
        let ignores_company =
            !(options.switches_at_calls || options.buffers_stores() || options.crashes > 0 || options.has_interrupts);
        let has_no_objects = self.kernel.objects_of(state).is_empty();
        if runs_on && stops_plainly && effects.questions == 1 && ignores_company && has_no_objects {
            self.shortcuts.add(state, next);
        }
    }
}
