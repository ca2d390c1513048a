//! A state as the ids of its parts.

mod context;
mod digest;
mod parts;

pub use context::{Context, ContextId, MemoryId, Phase, ProcessIndex, StackId};
pub use digest::Digests;
pub use parts::Parts;
use tessera_store::{Id, ids};

use crate::ConsoleId;

ids! {
    /// A list: the disk, the process table, the kernel's objects, the path condition, then each process's memory.
    pub StorageId;
    /// A list: the contexts of the even threads, or those of the odd ones.
    pub HalfId;
}

/// No table can hold more lists than this within 4 GB.
const LIST_BITS: u32 = 27;
const LIST_MASK: u64 = (1 << LIST_BITS) - 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) console: ConsoleId,
    pub(crate) storage: StorageId,
    /// The two halves, and the running thread.
    /// Each half has about the square root of the number of combinations, so both tables stay in the cache.
    threads: u64,
}

impl tessera_search::State for State {
    #[inline]
    fn running(self) -> usize {
        (self.threads >> (2 * LIST_BITS)) as usize
    }

    #[inline]
    fn with_running(self, thread: usize) -> Self {
        Self { threads: (self.threads % (1 << (2 * LIST_BITS))) | ((thread as u64) << (2 * LIST_BITS)), ..self }
    }

    #[inline]
    fn configuration_hash(self) -> u32 {
        let rest = ((self.console.index() as u64) << 32) | self.storage.index() as u64;
        let rest = rest.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (rest ^ (rest >> 32) ^ self.with_running(0).threads).wrapping_mul(0xd6e8_feb8_6659_fd93);
        ((mixed ^ (mixed >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
    }
}

impl State {
    pub fn console(self) -> ConsoleId {
        self.console
    }

    pub fn without_console(self) -> Self {
        Self { console: ConsoleId::default(), ..self }
    }

    #[inline]
    pub(crate) fn half(self, thread: usize) -> HalfId {
        HalfId::new(((self.threads >> (thread as u32 % 2 * LIST_BITS)) & LIST_MASK) as u32)
    }

    #[inline]
    pub(crate) fn set_half(&mut self, thread: usize, half: HalfId) {
        let shift = thread as u32 % 2 * LIST_BITS;
        self.threads = (self.threads & !(LIST_MASK << shift)) | ((half.index() as u64) << shift);
    }
}
