//! A state as the numbers of its parts.

use rustc_hash::FxHashMap;
use tessera_interpreter::pack::are_equal_ignoring;

use crate::System;
use crate::context::{Context, FINISHED};
use crate::host::TAGS;
use crate::store::{Slices, doubling_bytes};

/// No table can hold more lists than this within 4 GB.
const LIST_BITS: u32 = 27;
const LIST_MASK: u64 = (1 << LIST_BITS) - 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) console: u32,
    /// A list: the disk, the kernel, the path condition, then each process's memory.
    pub(crate) storage: u32,
    /// The list of contexts of the even threads, that of the odd ones, and the running thread.
    /// Each half has about the square root of the number of combinations, so both tables stay in the cache.
    threads: u64,
}

impl State {
    /// The running thread's index.
    #[inline]
    pub fn current(self) -> usize {
        (self.threads >> (2 * LIST_BITS)) as usize
    }

    /// States with equal consoles have equal numbers here.
    pub fn console(self) -> u32 {
        self.console
    }

    #[inline]
    pub fn with_current(mut self, thread: usize) -> Self {
        self.switch_to(thread);
        self
    }

    /// Whether the two differ at most in which thread is running.
    #[inline]
    pub fn has_configuration_of(self, other: Self) -> bool {
        self.with_current(0) == other.with_current(0)
    }

    /// Leaves out which thread is running.
    #[inline]
    pub fn configuration_hash(self) -> u32 {
        let rest = ((u64::from(self.console) << 32) | u64::from(self.storage)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (rest ^ (rest >> 32) ^ self.with_current(0).threads).wrapping_mul(0xd6e8_feb8_6659_fd93);
        ((mixed ^ (mixed >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
    }

    #[inline]
    pub(crate) fn switch_to(&mut self, thread: usize) {
        self.threads = (self.threads % (1 << (2 * LIST_BITS))) | ((thread as u64) << (2 * LIST_BITS));
    }

    #[inline]
    pub(crate) fn half(self, thread: usize) -> u32 {
        ((self.threads >> (thread as u32 % 2 * LIST_BITS)) & LIST_MASK) as u32
    }

    /// Which thread is running, and the half that it is in.
    #[inline]
    pub(crate) fn own_half_and_runner(self) -> u64 {
        ((self.current() as u64) << 32) | u64::from(self.half(self.current()))
    }

    #[inline]
    pub(crate) fn set_half(&mut self, thread: usize, list: u32) {
        let shift = thread as u32 % 2 * LIST_BITS;
        self.threads = (self.threads & !(LIST_MASK << shift)) | (u64::from(list) << shift);
    }
}

pub struct Parts {
    pub memories: Slices<u8>,
    /// Packed threads.
    pub stacks: Slices<u8>,
    /// By number.
    pub contexts: Vec<Context>,
    numbers: FxHashMap<Context, u32>,
    halves: Slices<u32>,
    storages: Slices<u32>,
    scratch: Vec<u32>,
}

impl Default for Parts {
    /// Such that the default state has no thread, no process and an empty disk.
    fn default() -> Self {
        let (memories, stacks, contexts, numbers, halves, storages, scratch) = Default::default();
        let mut parts = Self { memories, stacks, contexts, numbers, halves, storages, scratch };
        parts.add_context(Context::finished());
        parts.halves.intern(&[]);
        parts.storages.intern(&[0, 0, 0]);
        parts
    }
}

impl Parts {
    #[inline]
    pub fn context_number(&self, state: State, thread: usize) -> u32 {
        self.halves.get(state.half(thread))[thread / 2]
    }

    #[inline]
    pub fn set_context(&mut self, state: &mut State, thread: usize, context: u32) {
        state.set_half(thread, self.halves.with_item(state.half(thread), thread / 2, context));
    }

    #[inline]
    pub fn set_contexts(&mut self, state: &mut State, contexts: &[u32]) {
        for half in 0..2 {
            self.scratch.clear();
            self.scratch.extend(contexts.iter().skip(half).step_by(2));
            state.set_half(half, self.halves.intern(&self.scratch));
        }
    }

    pub fn add_context(&mut self, context: Context) -> u32 {
        *self.numbers.entry(context).or_insert_with(|| {
            self.contexts.push(context);
            self.contexts.len() as u32 - 1
        })
    }

    /// Each process's.
    #[inline]
    pub fn memories_of(&self, state: State) -> &[u32] {
        &self.storages.get(state.storage)[3..]
    }

    #[inline]
    pub fn set_memory(&mut self, state: &mut State, process: usize, memory: u32) {
        state.storage = self.storages.with_item(state.storage, process + 3, memory);
    }

    pub fn disk_of(&self, state: State) -> u32 {
        self.storages.get(state.storage)[0]
    }

    pub fn set_disk(&mut self, state: &mut State, disk: u32) {
        state.storage = self.storages.with_item(state.storage, 0, disk);
    }

    /// The number of a packed value, in a model that has the kernel.
    #[inline]
    pub fn kernel_of(&self, state: State) -> u32 {
        self.storages.get(state.storage)[1]
    }

    pub fn set_kernel(&mut self, state: &mut State, kernel: u32) {
        state.storage = self.storages.with_item(state.storage, 1, kernel);
    }

    pub fn condition_of(&self, state: State) -> u32 {
        self.storages.get(state.storage)[2]
    }

    pub fn set_condition(&mut self, state: &mut State, condition: u32) {
        state.storage = self.storages.with_item(state.storage, 2, condition);
    }

    pub fn bytes(&self) -> u64 {
        let contexts = doubling_bytes(self.contexts.len(), self.contexts.capacity(), 2 * size_of::<Context>() + 12);
        contexts + self.memories.bytes() + self.stacks.bytes() + self.halves.bytes() + self.storages.bytes()
    }
}

/// A filtered range would do, but is not inlined when optimising for size.
struct LiveThreads<'a> {
    halves: [&'a [u32]; 2],
    next: usize,
}

impl Iterator for LiveThreads<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        loop {
            let thread = self.next;
            let context = *self.halves[thread % 2].get(thread / 2)?;
            self.next += 1;
            if context != FINISHED {
                return Some(thread);
            }
        }
    }
}

impl System {
    /// Finished ones included.
    #[inline]
    pub fn thread_count(&self, state: State) -> usize {
        self.parts.halves.get(state.half(0)).len() + self.parts.halves.get(state.half(1)).len()
    }

    #[inline]
    pub fn process_count(&self, state: State) -> usize {
        self.parts.memories_of(state).len()
    }

    #[inline(always)]
    pub fn context(&self, state: State, thread: usize) -> Context {
        self.parts.contexts[self.parts.context_number(state, thread) as usize]
    }

    /// Of all threads, in order. Equal contexts have one number.
    #[inline]
    pub fn context_numbers(&self, state: State, numbers: &mut Vec<u32>) {
        let halves = [self.parts.halves.get(state.half(0)), self.parts.halves.get(state.half(1))];
        numbers.clear();
        for thread in 0..halves[0].len() + halves[1].len() {
            numbers.push(halves[thread % 2][thread / 2]);
        }
    }

    #[inline]
    pub fn live_threads(&self, state: State) -> impl Iterator<Item = usize> {
        LiveThreads { halves: [self.parts.halves.get(state.half(0)), self.parts.halves.get(state.half(1))], next: 0 }
    }

    #[inline]
    pub fn is_final(&self, state: State) -> bool {
        self.live_threads(state).next().is_none()
    }

    /// Whether a heap, a global, another shared object, the kernel, the disk or the console differs.
    pub fn differs_outside_threads(&self, before: State, after: State) -> bool {
        let shared = |&memory: &u32| tessera_interpreter::pack::shared_objects(self.parts.memories.get(memory));
        let memories = |state: State| self.parts.memories_of(state).iter().map(shared);
        let are_same = |before: State, after: State| match self.is_reducing {
            false => memories(before).eq(memories(after)),
            true => memories(before).zip(memories(after)).all(|(one, other)| are_equal_ignoring(one, other, TAGS)),
        };
        before.console != after.console
            || (before.storage != after.storage
                && (self.parts.storages.get(before.storage)[..2] != self.parts.storages.get(after.storage)[..2]
                    || !are_same(before, after)))
    }
}
