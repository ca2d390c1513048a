//! The locks and counters that the kernel keeps for programs, by handle. A free lock and a counter at 0 take no room.

use tessera_store::{Interner, ids};

use super::threads::id_of;
use super::{Caller, NOW};
use crate::guest::{Descriptions, Handle, NumbersId, Reply};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State, limits};

ids! { pub ObjectsId; }

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object {
    Lock {
        holder: u16,
        depth: u16,
    },
    Counter(u32),
    /// As in `Call::Store`.
    Cell(NumbersId),
    /// What is known of all readings: see `clock`.
    Clock(NumbersId),
}

pub type Key = (ProcessIndex, Handle);

#[inline]
pub fn key_of(process: ProcessIndex, handle: Handle) -> Key {
    (if handle.is_common() { ProcessIndex::ALL } else { process }, handle)
}

pub struct Objects {
    /// Each is in order of key.
    lists: Interner<Vec<(Key, Object)>, ObjectsId>,
    scratch: Vec<(Key, Object)>,
    /// Those that were in use when the running thread made its first handle of this step, in order.
    taken: Vec<u32>,
}

/// Handles that no thread can have made.
pub fn stand_in_handles() -> impl Iterator<Item = Handle> {
    (limits::THREADS as u32..).step_by(1 << Handle::MAKER_BITS).map(Handle)
}

impl Default for Objects {
    fn default() -> Self {
        Self { lists: Interner::starting_with(Vec::new()), scratch: Vec::new(), taken: Vec::new() }
    }
}

impl Objects {
    pub fn bytes(&self) -> u64 {
        self.lists.bytes(16 + size_of_val(&self.scratch[..]))
    }
}

impl Kernel {
    #[inline]
    pub fn objects_of(&self, state: State) -> &[(Key, Object)] {
        self.objects.lists.get(self.parts.objects(state))
    }

    #[inline]
    pub(super) fn object(&self, state: State, key: Key) -> Option<Object> {
        let objects = self.objects_of(state);
        objects.binary_search_by_key(&key, |entry| entry.0).ok().map(|place| objects[place].1)
    }

    pub fn edit_objects(&mut self, state: &mut State, edit: impl FnOnce(&mut Vec<(Key, Object)>)) {
        let Objects { lists, scratch, .. } = &mut self.objects;
        scratch.clone_from(lists.get(self.parts.objects(*state)));
        edit(scratch);
        self.parts.set_objects(state, lists.intern(scratch));
    }

    pub(super) fn set_object(&mut self, caller: &mut Caller, handle: Handle, object: Option<Object>) {
        self.put_object(&mut caller.state, key_of(caller.context.process, handle), object);
    }

    pub(super) fn put_object(&mut self, state: &mut State, key: Key, object: Option<Object>) {
        self.edit_objects(state, |objects| match (objects.binary_search_by_key(&key, |it| it.0), object) {
            (Ok(place), Some(object)) => objects[place].1 = object,
            (Ok(place), None) => drop(objects.remove(place)),
            (Err(place), Some(object)) => objects.insert(place, (key, object)),
            (Err(_), None) => {}
        });
    }

    /// Those that the process's memory holds, in order.
    pub fn shared_handles(&self, state: State, process: ProcessIndex) -> &[u32] {
        let has_memory = process.get() < self.parts.process_count(state);
        let handles = has_memory.then(|| self.parts.handles_in_memory(self.parts.memory(state, process)));
        self.tables.numbers.get(handles.unwrap_or_default())
    }

    /// Those that its memory or any of its threads holds, in order.
    fn handles_in_use(&self, state: State, process: ProcessIndex) -> Vec<u32> {
        let mut handles = self.shared_handles(state, process).to_vec();
        for (_, context) in self.parts.live_threads(state).filter(|thread| thread.1.process == process) {
            handles.extend(self.tables.numbers.get(self.parts.handles_in_stack(context.stack)));
        }
        handles.sort_unstable();
        handles.dedup();
        handles
    }

    /// Those that any process holds, or a cell that one of them leads to, in order.
    fn common_handles(&self, state: State) -> Vec<u32> {
        let (mut handles, mut pending) = (Vec::new(), Vec::new());
        if self.options.has_common_objects {
            pending.extend(self.parts.processes(state).flat_map(|process| self.handles_in_use(state, process)));
        }
        while let Some(handle) = pending.pop() {
            if let (true, Err(place)) = (Handle(handle).is_common(), handles.binary_search(&handle)) {
                handles.insert(place, handle);
                pending.extend(self.handles_in_cell(state, Handle(handle)));
            }
        }
        handles
    }

    /// Keeps the handles that are in use now from being made again in this step. Gives the first one to try.
    pub(super) fn reserve_handles(&mut self, caller: &mut Caller) -> u32 {
        *caller.next_handle.get_or_insert_with(|| {
            self.objects.taken = self.handles_in_use(caller.state, caller.context.process);
            self.objects.taken.retain(|&handle| !Handle(handle).is_common());
            self.objects.taken.extend(self.common_handles(caller.state));
            caller.thread as u32
        })
    }

    pub(super) fn new_common_handle(&mut self, caller: &mut Caller) -> Handle {
        let handle = self.new_handle(caller, Handle::COMMON);
        // An object stays until the next collection if only a cell or a killed thread has let go of it.
        self.set_object(caller, handle, None);
        handle
    }

    pub(super) fn new_handle(&mut self, caller: &mut Caller, mark: u32) -> Handle {
        let mut candidates = (self.reserve_handles(caller) | mark..).step_by(1 << Handle::MAKER_BITS);
        let handle = candidates.find(|handle| self.objects.taken.binary_search(handle).is_err()).expect("a free one");
        caller.next_handle = Some(handle - mark + (1 << Handle::MAKER_BITS));
        // On another path the handle may name a lock that some thread still holds, and this one must not pass for it.
        self.note_commuting_write(caller, Resource::LockTenure(key_of(caller.context.process, Handle(handle))));
        Handle(handle)
    }

    /// Forgets the objects whose handles nothing holds any more.
    pub fn collect_objects(&mut self, state: &mut State) {
        if self.objects_of(*state).is_empty() {
            return;
        }
        let in_use: Vec<_> = self.parts.processes(*state).map(|process| self.handles_in_use(*state, process)).collect();
        let common = self.common_handles(*state);
        let is_kept = |(process, handle): Key| {
            handle == NOW
                || handle.is_fixed()
                || in_use.get(process.get()).unwrap_or(&common).binary_search(&handle.0).is_ok()
        };
        self.edit_objects(state, |objects| objects.retain(|entry| is_kept(entry.0)));
        self.keep_readings(state, &common);
    }

    /// Gives the process those of another, in place of its own.
    pub(super) fn copy_objects(&mut self, state: &mut State, process: ProcessIndex, from: (State, ProcessIndex)) {
        let originals = self.objects_of(from.0).iter().filter(|((owner, _), _)| *owner == from.1);
        let copies: Vec<_> = originals.map(|&((_, handle), object)| (key_of(process, handle), object)).collect();
        self.edit_objects(state, |objects| {
            objects.retain(|((owner, _), _)| *owner != process);
            objects.extend(copies);
            objects.sort_unstable_by_key(|entry| entry.0);
        });
    }

    /// See `Call::Describe`.
    fn description(&self, state: State, process: ProcessIndex, handle: Handle) -> Vec<u32> {
        let head = match self.object(state, key_of(process, handle)) {
            Some(Object::Lock { holder, depth }) => [depth.into(), id_of(holder.into())],
            Some(Object::Counter(count)) => [count, 0],
            _ => [0, 0],
        };
        head.into_iter().chain(self.sleepers(state, process, handle).map(id_of)).collect()
    }

    pub fn restore(&mut self, caller: &mut Caller, handle: Handle, description: NumbersId) -> Reply {
        let object = match *self.tables.numbers.get(description) {
            [depth, holder @ (1..), ..] => {
                Some(Object::Lock { holder: super::index_of(holder) as u16, depth: depth as u16 })
            }
            [count @ (1..), ..] => Some(Object::Counter(count)),
            _ => None,
        };
        self.set_object(caller, handle, object);
        Reply::Nothing
    }

    pub(super) fn describe(&mut self, caller: &Caller, handle: Handle) -> Reply {
        let key = key_of(caller.context.process, handle);
        for resource in
            [Resource::LockState(key), Resource::CounterRise(key), Resource::CounterFall(key), Resource::WaitQueue(key)]
        {
            self.note_read(caller, resource);
        }
        let description = self.description(caller.state, key.0, handle);
        description[1..].iter().filter(|&&id| id != 0).for_each(|&id| self.tell_apart(caller, super::index_of(id)));
        self.numbers(&description)
    }

    pub fn descriptions(&self, state: State, process: ProcessIndex) -> Descriptions {
        let keys = self.objects_of(state).iter().map(|entry| entry.0);
        let fixed = keys.filter(|&key| key.1.is_fixed() && key == key_of(process, key.1)).map(|key| key.1);
        let handles = self.handles_in_use(state, process).into_iter().map(Handle).chain(fixed);
        handles.map(|handle| (handle, self.description(state, process, handle))).collect()
    }
}
