//! A step's *footprint*: what it reads and writes. Each call notes its own as it goes, and the guest notes memory.

use tessera_search::model::{Access, FootprintId, Location, Use};
use tessera_store::Interner;

use crate::guest::{Call, Handle};
use crate::os::{Caller, Object, index_of};
use crate::state::Context;
use crate::step::{UsesId, UsesTable};
use crate::{Kernel, ProcessIndex};

type Key = (ProcessIndex, Handle);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Resource {
    /// One of a guest's: see `MemoryUse::object`.
    Object(ProcessIndex, u32),
    /// Whether the lock is held. Taking it and freeing it write this, and only a look that does not block reads it.
    LockState(Key),
    /// Who gets the lock next. So taking it conflicts with taking it, and not with freeing it, which had to come first.
    LockTurn(Key),
    /// That the holder keeps the lock. Each of its steps reads this, and a thread that frees it for the holder writes it.
    LockTenure(Key),
    /// Changes in one direction commute. And a rise cannot make a thread wait for a count, nor a fall for zero.
    CounterRise(Key),
    CounterFall(Key),
    WaitQueue(Key),
    /// All of the above, as a fork copies them.
    Memory(ProcessIndex),
    /// Each step of the process reads this, and whatever ends its other threads writes it.
    Life(ProcessIndex),
    /// Whether the threads of this group of `Symmetry` are alive.
    End(u16),
    /// Which threads are alive.
    Roster,
    /// The next thread's id.
    Numbering,
    /// The process table, with its pipes.
    Processes,
    Console,
    Disk,
    PathCondition,
}

impl Resource {
    /// The process whose fork copies it.
    fn owner(self) -> Option<ProcessIndex> {
        use Resource::*;
        match self {
            Object(process, _) => Some(process),
            LockState(key) | CounterRise(key) | CounterFall(key) => Some(key.0),
            _ => None,
        }
    }

    fn number(self) -> u64 {
        use Resource::*;
        let of_key = |kind: u64, (process, handle): Key| (kind, process, handle.0);
        let (kind, process, detail) = match self {
            Object(process, object) => (0, process, object),
            LockState(key) => of_key(1, key),
            LockTurn(key) => of_key(2, key),
            LockTenure(key) => of_key(3, key),
            CounterRise(key) => of_key(4, key),
            CounterFall(key) => of_key(15, key),
            WaitQueue(key) => of_key(5, key),
            Memory(process) => (6, process, 0),
            Life(process) => (7, process, 0),
            End(group) => (8, ProcessIndex::FIRST, group.into()),
            Roster => (9, ProcessIndex::FIRST, 0),
            Numbering => (10, ProcessIndex::FIRST, 0),
            Processes => (11, ProcessIndex::FIRST, 0),
            Console => (12, ProcessIndex::FIRST, 0),
            Disk => (13, ProcessIndex::FIRST, 0),
            PathCondition => (14, ProcessIndex::FIRST, 0),
        };
        kind << 48 | u64::from(process.0) << 32 | u64::from(detail)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Note {
    Memory { process: ProcessIndex, uses: UsesId, locks: u64 },
    Kernel { resource: Resource, access: Access, locks: u64 },
    Joins(usize),
    Barrier,
}

pub struct Footprints {
    pub uses: UsesTable,
    all: Interner<Vec<Note>, FootprintId>,
    /// Of the step under way.
    pub notes: Vec<Note>,
    /// That step has had other threads saved again.
    pub moves_others: bool,
    /// The locks that have a bit in `Location::locks`. What a later one guards is taken to be unguarded.
    lock_bits: Vec<Key>,
    pub watched: Vec<FootprintId>,
}

impl Default for Footprints {
    fn default() -> Self {
        let (all, notes, moves_others, lock_bits, watched) = Default::default();
        Self { uses: Interner::starting_with(Vec::new()), all, notes, moves_others, lock_bits, watched }
    }
}

impl Footprints {
    pub fn begin(&mut self) {
        self.notes.clear();
        self.moves_others = false;
    }

    pub fn close(&mut self) -> FootprintId {
        self.all.intern(&self.notes)
    }

    pub fn uses(&self, footprint: FootprintId) -> Vec<Use> {
        let mut uses = Vec::new();
        for &note in self.all.get(footprint) {
            let mut add = |resource: Resource, part: Option<u32>, access: Access, locks: u64| {
                uses.push(Use::At(Location { resource: resource.number(), part, locks }, access));
                let copied = resource.owner().filter(|_| matches!(access, Access::Write | Access::PrivateWrite));
                let memory =
                    copied.map(|process| Location { resource: Resource::Memory(process).number(), part: None, locks });
                uses.extend(memory.map(|location| Use::At(location, access)));
            };
            match note {
                Note::Kernel { resource, access, locks } => add(resource, None, access, locks),
                Note::Memory { process, uses, locks } => {
                    for used in self.uses.get(uses) {
                        let accesses = match used.is_private {
                            true => [Access::PrivateRead, Access::PrivateWrite],
                            false => [Access::Read, Access::Write],
                        };
                        for &access in &accesses[..1 + usize::from(used.is_write)] {
                            add(Resource::Object(process, used.object), used.part, access, locks);
                        }
                    }
                }
                Note::Joins(thread) => uses.push(Use::Joins(thread)),
                Note::Barrier => uses.push(Use::Barrier),
            }
        }
        uses
    }

    fn lock_bit(&mut self, lock: Key) -> u64 {
        let place = self.lock_bits.iter().position(|&known| known == lock).unwrap_or(self.lock_bits.len());
        if place == self.lock_bits.len() && place < u64::BITS as usize {
            self.lock_bits.push(lock);
        }
        1_u64.checked_shl(place as u32).unwrap_or(0)
    }

    pub fn bytes(&self) -> u64 {
        const LIST_BYTES: usize = 200;
        self.uses.bytes(LIST_BYTES) + self.all.bytes(LIST_BYTES)
    }
}

impl Kernel {
    #[inline]
    pub fn note(&mut self, note: Note) {
        if self.reduction.enabled.partial_order {
            self.reduction.footprints.notes.push(note);
        }
    }

    #[inline]
    pub fn note_memory(&mut self, caller: &Caller, uses: UsesId) {
        if uses != UsesId::default() {
            self.note(Note::Memory { process: caller.context.process, uses, locks: caller.locks });
        }
    }

    #[inline]
    pub fn note_read(&mut self, caller: &Caller, resource: Resource) {
        self.note(Note::Kernel { resource, access: Access::Read, locks: caller.locks });
    }

    /// For a step that would have gone otherwise without some earlier write, but that no further write can change.
    pub fn note_reliance(&mut self, caller: &Caller, resource: Resource) {
        self.note(Note::Kernel { resource, access: Access::PrivateRead, locks: caller.locks });
    }

    /// One that conflicts with reads, and not with its like.
    #[inline]
    pub fn note_commuting_write(&mut self, caller: &Caller, resource: Resource) {
        self.note(Note::Kernel { resource, access: Access::Write, locks: caller.locks });
    }

    #[inline]
    pub fn note_update(&mut self, caller: &Caller, resource: Resource) {
        self.note_read(caller, resource);
        self.note_commuting_write(caller, resource);
    }

    /// What any step rests on: that its process lives, and that it still holds its locks.
    #[inline]
    pub fn note_step(&mut self, caller: &mut Caller) {
        if !self.reduction.enabled.partial_order {
            return;
        }
        self.reduction.footprints.begin();
        self.note_read(caller, Resource::Life(caller.context.process));
        let mut locks = 0;
        for place in 0..self.objects_of(caller.state).len() {
            if let (key, Object::Lock { holder, .. }) = self.objects_of(caller.state)[place]
                && (key.0, usize::from(holder)) == (caller.context.process, caller.thread)
            {
                self.note_read(caller, Resource::LockTenure(key));
                locks |= self.reduction.footprints.lock_bit(key);
            }
        }
        caller.locks = locks;
    }

    pub fn note_taken(&mut self, caller: &mut Caller, lock: Handle) {
        if self.reduction.enabled.partial_order {
            let key = (caller.context.process, lock);
            self.note_update(caller, Resource::LockTurn(key));
            self.note_commuting_write(caller, Resource::LockState(key));
            caller.locks |= self.reduction.footprints.lock_bit(key);
        }
    }

    pub fn note_freed(&mut self, caller: &mut Caller, lock: Handle, is_holder: bool) {
        if self.reduction.enabled.partial_order {
            let key = (caller.context.process, lock);
            self.note_commuting_write(caller, Resource::LockState(key));
            if !is_holder {
                self.note_read(caller, Resource::LockState(key));
                self.note_commuting_write(caller, Resource::LockTenure(key));
            }
            caller.locks &= !self.reduction.footprints.lock_bit(key);
        }
    }

    pub fn end_of(&self, thread: usize) -> Resource {
        Resource::End(self.reduction.symmetry.group(thread))
    }

    pub fn note_end(&mut self, caller: &Caller) {
        self.note_commuting_write(caller, self.end_of(caller.thread));
        self.note_commuting_write(caller, Resource::Roster);
    }

    /// In a child process, the join of one of the parent's threads returns whether or not that has ended.
    pub fn note_joined(&mut self, caller: &Caller, thread: usize) {
        if caller.context.process == ProcessIndex::FIRST {
            self.note(Note::Joins(thread));
        }
    }

    /// What decides whether a thread with this call has to wait. A `Guard` can only ever end the wait.
    fn grounds_for_waiting(&self, process: ProcessIndex, call: Call) -> Vec<(Resource, Access)> {
        let for_lock = |lock: Handle| {
            vec![
                (Resource::LockState((process, lock)), Access::Guard),
                (Resource::LockTurn((process, lock)), Access::Read),
            ]
        };
        let for_counter = |counter: Handle, rise: Access, fall: Access| {
            vec![(Resource::CounterRise((process, counter)), rise), (Resource::CounterFall((process, counter)), fall)]
        };
        match call {
            Call::Acquire { lock, .. } => for_lock(lock),
            Call::Retake { queue, lock, .. } => {
                [for_lock(lock), vec![(Resource::WaitQueue((process, queue)), Access::Guard)]].concat()
            }
            Call::Sleep { queue, .. } => vec![(Resource::WaitQueue((process, queue)), Access::Guard)],
            Call::Down(counter, _) => for_counter(counter, Access::Guard, Access::Read),
            Call::WaitForZero(counter, _) => for_counter(counter, Access::Read, Access::Guard),
            Call::WaitWhile { counter, .. } => for_counter(counter, Access::Read, Access::Read),
            Call::Join { thread, .. } => vec![(self.end_of(index_of(thread)), Access::Guard)],
            Call::JoinAll => vec![(Resource::Roster, Access::Guard), (Resource::Numbering, Access::Read)],
            Call::Wait { .. } | Call::Read { .. } | Call::Write { .. } => vec![(Resource::Processes, Access::Read)],
            _ => Vec::new(),
        }
    }

    /// A blocked thread can also be ended with its process, which is no way of getting on.
    pub fn footprint_of_waiting(&mut self, context: Context) -> FootprintId {
        let grounds = self.grounds_for_waiting(context.process, context.call).into_iter();
        let notes: Vec<_> = grounds.map(|(resource, access)| Note::Kernel { resource, access, locks: 0 }).collect();
        self.reduction.footprints.all.intern(&notes)
    }

    /// A thread that is alone, or in an atomic block, switches only if it has to wait.
    pub fn note_look_before_waiting(&mut self, caller: &Caller, call: Call) {
        if let Call::Join { thread, .. } = call {
            self.look_at_joined(caller, thread);
        }
        if self.reduction.enabled.partial_order {
            for (resource, access) in self.grounds_for_waiting(caller.context.process, call) {
                if caller.context.masks > 0 || access == Access::Read {
                    self.note_read(caller, resource);
                }
            }
        }
    }
}
