//! A step's *footprint*: what it reads and writes. Each call notes its own as it goes, and the guest notes memory.

use tessera_search::model::{Access, FootprintId, Location, Use};
use tessera_store::Interner;

use crate::ProcessIndex;
use crate::os::Key;
use crate::step::{UsesId, UsesTable};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Resource {
    /// One of a guest's: see `MemoryUse::object`.
    Object(ProcessIndex, u32),
    /// Whether the lock is held. Taking it and freeing it write this, and only a look that does not block reads it.
    LockState(Key),
    /// Who gets the lock next. So taking it conflicts with taking it, and not with freeing it, which had to come first.
    LockTurn(Key),
    /// That the holder keeps the lock. Each of its steps reads this, and freeing it for the holder writes it.
    LockTenure(Key),
    /// Changes in one direction commute. And a rise cannot make a thread wait for a count, nor a fall for zero.
    CounterRise(Key),
    CounterFall(Key),
    WaitQueue(Key),
    /// All of the above, as a fork copies them.
    Memory(ProcessIndex),
    Cell(Key),
    /// Each step of the process reads this. Whatever ends its other threads or changes its signals writes it.
    Life(ProcessIndex),
    /// Whether the threads of this group of `Symmetry` are alive.
    End(u16),
    /// Which threads are alive.
    Roster,
    /// The next thread's id.
    Numbering,
    /// The process table, with its pipes and open files.
    Processes,
    Clock,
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
        let unique = |kind: u64| (kind, ProcessIndex::FIRST, 0);
        let (kind, process, detail) = match self {
            Object(process, object) => (0, process, object),
            LockState(key) => of_key(1, key),
            LockTurn(key) => of_key(2, key),
            LockTenure(key) => of_key(3, key),
            CounterRise(key) => of_key(4, key),
            CounterFall(key) => of_key(5, key),
            WaitQueue(key) => of_key(6, key),
            Memory(process) => (7, process, 0),
            Life(process) => (8, process, 0),
            End(group) => (9, ProcessIndex::FIRST, group.into()),
            Roster => unique(10),
            Numbering => unique(11),
            Processes => unique(12),
            Console => unique(13),
            Disk => unique(14),
            PathCondition => unique(15),
            Clock => unique(16),
            Cell(key) => of_key(17, key),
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
    pub(super) all: Interner<Vec<Note>, FootprintId>,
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

    pub(super) fn lock_bit(&mut self, lock: Key) -> u64 {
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
