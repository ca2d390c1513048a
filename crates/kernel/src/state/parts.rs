//! The tables behind a state's ids.

use rustc_hash::FxHashMap;
use tessera_store::{Id, Interner, Slices};

use super::{Context, ContextId, HalfId, MemoryId, ProcessIndex, StackId, State, StorageId};
use crate::guest::{NumbersId, Part};
use crate::os::{DiskId, ObjectsId, ProcessTableId};
use crate::symbolic::ConditionId;

/// The places in a storage list. Each process's memory follows.
const DISK: usize = 0;
const PROCESS_TABLE: usize = 1;
const OBJECTS: usize = 2;
const CONDITION: usize = 3;
const MEMORIES: usize = 4;
/// A storage with one memory, and the default of all else, needs no list: its id is this plus the memory's.
const ONLY_MEMORY: u32 = 1 << 31;

pub struct Parts {
    pub memories: Slices<u8, MemoryId>,
    pub stacks: Slices<u8, StackId>,
    /// For the memories and stacks that hold any.
    memory_handles: FxHashMap<MemoryId, NumbersId>,
    stack_handles: FxHashMap<StackId, NumbersId>,
    contexts: Interner<Context, ContextId>,
    halves: Slices<u32, HalfId>,
    storages: Slices<u32, StorageId>,
    scratch: Vec<u32>,
    /// Some context has a call that can block. Until then, nothing needs to look.
    pub has_waits: bool,
}

impl Default for Parts {
    /// Such that the default state has no thread, no process and an empty disk.
    fn default() -> Self {
        let (memories, memory_handles, stack_handles, scratch, has_waits) = Default::default();
        let (stacks, contexts) = (Slices::starting_with(&[]), Interner::starting_with(Context::default()));
        let (halves, storages) = (Slices::starting_with(&[]), Slices::starting_with(&[0; MEMORIES]));
        Self { memories, stacks, memory_handles, stack_handles, contexts, halves, storages, scratch, has_waits }
    }
}

macro_rules! stored {
    ($($get:ident $set:ident $place:ident $id:ty;)*) => {$(
        #[inline]
        pub fn $get(&self, state: State) -> $id {
            Id::new(self.stored(state, $place))
        }

        #[inline]
        pub fn $set(&mut self, state: &mut State, id: $id) {
            self.store(state, $place, id.index() as u32);
        }
    )*};
}

#[inline]
fn only_memory(state: State) -> Option<u32> {
    (state.storage.index() as u32).checked_sub(ONLY_MEMORY)
}

impl Parts {
    #[inline]
    fn stored(&self, state: State, place: usize) -> u32 {
        match only_memory(state) {
            Some(memory) if place == MEMORIES => memory,
            Some(_) => 0,
            None => self.storages.get(state.storage)[place],
        }
    }

    #[inline]
    fn store(&mut self, state: &mut State, place: usize, id: u32) {
        let list = match only_memory(*state) {
            Some(_) if place == MEMORIES => return state.storage = StorageId::new(ONLY_MEMORY | id),
            Some(memory) => {
                let mut list = [0, 0, 0, 0, memory, id];
                list[place] = id;
                self.storages.intern(&list[..=place.max(MEMORIES)])
            }
            None => self.storages.with_item(state.storage, place, id),
        };
        state.storage = if let &[0, 0, 0, 0, memory] = self.storages.get(list) {
            StorageId::new(ONLY_MEMORY | memory)
        } else {
            list
        };
    }

    stored! {
        disk set_disk DISK DiskId;
        process_table set_process_table PROCESS_TABLE ProcessTableId;
        objects set_objects OBJECTS ObjectsId;
        condition set_condition CONDITION ConditionId;
    }

    #[inline]
    pub fn process_count(&self, state: State) -> usize {
        only_memory(state).map_or_else(|| self.storages.get(state.storage).len() - MEMORIES, |_| 1)
    }

    pub fn processes(&self, state: State) -> impl Iterator<Item = ProcessIndex> + use<> {
        (0..self.process_count(state) as u16).map(ProcessIndex)
    }

    #[inline]
    pub fn memory(&self, state: State, process: ProcessIndex) -> MemoryId {
        MemoryId::new(self.stored(state, MEMORIES + process.get()))
    }

    /// The process may be a new one.
    #[inline]
    pub fn set_memory(&mut self, state: &mut State, process: ProcessIndex, memory: MemoryId) {
        self.store(state, MEMORIES + process.get(), memory.index() as u32);
    }

    /// The first process's memory, and nothing else of the state.
    pub fn only_first_memory(&self, state: State) -> State {
        State { storage: StorageId::new(ONLY_MEMORY | self.stored(state, MEMORIES)), ..State::default() }
    }

    /// Finished ones included.
    #[inline]
    pub fn thread_count(&self, state: State) -> usize {
        self.halves.get(state.half(0)).len() + self.halves.get(state.half(1)).len()
    }

    #[inline(always)]
    pub fn context_id(&self, state: State, thread: usize) -> ContextId {
        ContextId::new(self.halves.get(state.half(thread))[thread / 2])
    }

    /// Of all threads, in order.
    #[inline(always)]
    pub fn context_ids(&self, state: State) -> impl Iterator<Item = ContextId> {
        let halves = [self.halves.get(state.half(0)), self.halves.get(state.half(1))];
        (0..halves[0].len() + halves[1].len()).map(move |thread| ContextId::new(halves[thread % 2][thread / 2]))
    }

    #[inline]
    pub fn context_at(&self, id: ContextId) -> &Context {
        self.contexts.get(id)
    }

    pub fn context_count(&self) -> usize {
        self.contexts.count()
    }

    #[inline(always)]
    pub fn context(&self, state: State, thread: usize) -> &Context {
        self.context_at(self.context_id(state, thread))
    }

    #[inline]
    pub fn live_threads(&self, state: State) -> impl Iterator<Item = (usize, &Context)> {
        let live = self.context_ids(state).enumerate().filter(|thread| thread.1 != ContextId::FINISHED);
        live.map(|(thread, id)| (thread, self.context_at(id)))
    }

    /// The thread may be a new one.
    #[inline]
    pub fn set_context(&mut self, state: &mut State, thread: usize, context: &Context) {
        self.has_waits |= context.call.can_block();
        let id = self.contexts.intern(context);
        state.set_half(thread, self.halves.with_item(state.half(thread), thread / 2, id.index() as u32));
    }

    pub fn set_context_ids(&mut self, state: &mut State, contexts: &[ContextId]) {
        for half in 0..2 {
            self.scratch.clear();
            self.scratch.extend(contexts.iter().skip(half).step_by(2).map(|id| id.index() as u32));
            state.set_half(half, self.halves.intern(&self.scratch));
        }
    }

    pub fn add_memory(&mut self, part: Part, handles: NumbersId) -> MemoryId {
        let memory = self.memories.intern(part.bytes);
        self.memory_handles.extend((!part.handles.is_empty()).then_some((memory, handles)));
        memory
    }

    pub fn add_stack(&mut self, part: Part, handles: NumbersId) -> StackId {
        let stack = self.stacks.intern(part.bytes);
        self.stack_handles.extend((!part.handles.is_empty()).then_some((stack, handles)));
        stack
    }

    pub fn handles_in_memory(&self, memory: MemoryId) -> NumbersId {
        self.memory_handles.get(&memory).copied().unwrap_or_default()
    }

    pub fn handles_in_stack(&self, stack: StackId) -> NumbersId {
        self.stack_handles.get(&stack).copied().unwrap_or_default()
    }

    pub fn bytes(&self) -> u64 {
        let handles = (self.memory_handles.capacity() + self.stack_handles.capacity()) as u64 * 20;
        let lists = self.halves.bytes() + self.storages.bytes();
        self.contexts.bytes(0) + self.memories.bytes() + self.stacks.bytes() + lists + handles
    }
}
