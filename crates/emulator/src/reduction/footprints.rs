//! A step's *footprint*: the locations that it reads and writes. Two steps commute unless one writes what the other reads.
//!
//! Each resource has two locations besides its keys, so that one test serves parts and wholes. Every write writes `ANY`,
//! which a use of the whole reads. A write of the whole writes `WHOLE`, which a use of a part reads.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tessera_interpreter::machine::{Family, Use};
use tessera_interpreter::value::Value;

use crate::context::Call;
use crate::store::Slices;
use crate::{Choice, FIRST_THREAD_ID, State, System};

/// The location that a step writes if it may never be taken ahead of the others.
pub const STOP: usize = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Read,
    Write,
    /// Of an object that no other thread reaches now. Another may have reached it, had that one not run yet.
    PrivateRead,
    PrivateWrite,
    /// Read only to see whether the thread is blocked.
    Guard,
    /// In place of a location, a thread that had to end before the rest of the step could happen.
    Joins,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Resource {
    Stop,
    Objects(u16, Family),
    /// All of a process's objects, as a fork reads them.
    Memory(u16),
    /// Every step of the process reads this, and an exit writes it.
    Life(u16),
    Kernel,
    Console,
    Disk,
    /// The next thread's id.
    Numbering,
    PathCondition,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Any,
    Whole,
    Key(u32),
}

/// What the library says that it is doing, with `_acts`. It knows of steps that commute although they write one object.
#[derive(Clone, Copy, Default, PartialEq)]
enum Act {
    #[default]
    Plain,
    /// Waits for a lock or a thread. That conflicts with steps that can make it wait, not with those that end the wait.
    Guard,
    /// What it uses needs no noting, or has been noted.
    Declared,
    /// Lists or strikes a thread in the kernel, where nothing else depends on that.
    Roster,
}

#[derive(Default)]
pub(crate) struct Footprints {
    locations: IndexSet<(Resource, Part), FxBuildHasher>,
    /// Lists of a location's number and a `Mark`, sorted between joins. The first is empty.
    all: Slices<u32>,
    open: Vec<u32>,
    act: Act,
    /// The one thread whose entry in the kernel this act concerns.
    subject: Option<u32>,
    process: u16,
    traced: Traced,
    watched: Vec<u32>,
    /// For each waiting thread, the locations that have decided whether it is blocked.
    probed: FxHashMap<(u32, u16), FxHashSet<u32>>,
}

/// What the latest step used.
#[derive(Default)]
pub struct Traced {
    pub footprints: Vec<u32>,
    /// For each thread that is blocked after it, what finding that out used.
    pub probes: Vec<(usize, u32)>,
    /// It changed the packed form of other threads.
    pub repacks: bool,
}

const MARK_BITS: u32 = 3;
/// The key of a lock that taking it writes, and freeing it does not.
const TAKEN: u32 = 0;

impl Footprints {
    pub fn prepare(&mut self) {
        self.locations.insert((Resource::Stop, Part::Any));
        self.all.intern(&[]);
    }

    fn mark(&mut self, resource: Resource, part: Part, mark: Mark) {
        self.open.push((self.locations.insert_full((resource, part)).0 as u32) << MARK_BITS | mark as u32);
    }

    fn note_as(&mut self, resource: Resource, key: Option<u32>, read: Mark, write: Option<Mark>) {
        let (reads, writes) = match key {
            Some(key) => ([Part::Key(key), Part::Whole], [Part::Key(key), Part::Any]),
            None => ([Part::Any; 2], [Part::Whole, Part::Any]),
        };
        reads.into_iter().for_each(|part| self.mark(resource, part, read));
        write.into_iter().for_each(|write| writes.into_iter().for_each(|part| self.mark(resource, part, write)));
    }

    pub fn note(&mut self, resource: Resource, is_write: bool) {
        self.note_as(resource, None, Mark::Read, is_write.then_some(Mark::Write));
    }

    /// A change that commutes with others of its sort, and with nothing else that uses the whole.
    fn note_commuting(&mut self, resource: Resource) {
        self.mark(resource, Part::Whole, Mark::Read);
        self.mark(resource, Part::Any, Mark::Write);
    }

    fn note_kernel(&mut self, is_write: bool) {
        match self.act {
            Act::Roster => {
                self.note_commuting(Resource::Kernel);
                self.subject.into_iter().for_each(|thread| self.mark(Resource::Kernel, Part::Key(thread), Mark::Write));
            }
            Act::Guard => {
                self.mark(Resource::Kernel, self.subject.map_or(Part::Any, Part::Key), Mark::Guard);
                self.mark(Resource::Kernel, Part::Whole, Mark::Read);
            }
            _ => self.note(Resource::Kernel, is_write),
        }
    }

    fn note_uses(&mut self, uses: Vec<Use>) {
        for Use { family, key, is_write, is_private } in uses {
            let (read, write) =
                if is_private { (Mark::PrivateRead, Mark::PrivateWrite) } else { (Mark::Read, Mark::Write) };
            let resource = Resource::Objects(self.process, family);
            match (self.act, family, key) {
                (Act::Declared, ..) => {}
                (Act::Guard, Family::Tagged(_), None) => {
                    self.mark(resource, Part::Any, Mark::Guard);
                    self.note_as(resource, Some(TAKEN), read, None);
                }
                _ => self.note_as(resource, key, read, is_write.then_some(write)),
            }
            if is_write {
                self.mark(Resource::Memory(self.process), Part::Any, write);
            }
        }
    }

    fn close(&mut self) -> u32 {
        let is_join = |entry: &u32| entry % (1 << MARK_BITS) == Mark::Joins as u32;
        self.open.split_mut(is_join).for_each(<[u32]>::sort_unstable);
        self.open.dedup();
        let footprint = self.all.intern(&self.open);
        self.open.clear();
        self.act = Act::Plain;
        footprint
    }

    #[inline]
    pub fn add_to_step(&mut self, footprint: u32, repacks: bool) {
        self.traced.footprints.push(footprint);
        self.traced.repacks |= repacks;
    }
}

impl System {
    /// For the machine's thread, which has just been unpacked.
    pub(crate) fn begin_footprint(&mut self, process: u16) {
        (self.footprints.process, self.footprints.act) = (process, Act::Plain);
        self.footprints.open.clear();
        self.footprints.note(Resource::Life(process), false);
        self.machine.note_uses();
    }

    pub(crate) fn note_kernel(&mut self, is_write: bool) {
        if self.reductions.partial_order {
            self.footprints.note_kernel(is_write);
        }
    }

    /// `call` is where the thread has got to.
    pub(crate) fn end_footprint(&mut self, call: Call) -> u32 {
        let footprints = &mut self.footprints;
        footprints.note_uses(self.machine.take_uses());
        let is_last_to_end = std::mem::take(&mut footprints.act) == Act::Roster;
        footprints.note_uses(self.machine.take_last_uses());
        let kills = matches!(call, Call::Exit | Call::Exec { .. }) || (call == Call::EndProcess && !is_last_to_end);
        if kills {
            footprints.note(Resource::Life(footprints.process), true);
        }
        footprints.close()
    }

    /// Ends the footprint of a property, which then counts as watched.
    pub(crate) fn watch_footprint(&mut self, [stdout, disk, _]: [bool; 3]) {
        let wanted = [(stdout, Resource::Console), (disk, Resource::Disk), (true, Resource::PathCondition)];
        wanted.into_iter().filter(|it| it.0).for_each(|it| self.footprints.note(it.1, false));
        let footprint = self.end_footprint(Call::Finished);
        if !self.footprints.watched.contains(&footprint) {
            self.footprints.watched.push(footprint);
        }
    }

    /// The library's `_acts(what, subject)`, where the subject is a lock or a thread's id.
    pub(crate) fn declare_act(&mut self, what: &str, subject: Option<&Value>) {
        let footprints = &mut self.footprints;
        footprints.subject = subject.and_then(Value::as_int).map(|id| id as u32);
        if what == "about" {
            return;
        }
        footprints.note_uses(self.machine.take_uses());
        footprints.act = Act::Plain;
        let family = subject.and_then(Value::reference).map(|at| self.machine.family(at));
        let lock =
            family.filter(|it| matches!(it, Family::Tagged(_))).map(|it| Resource::Objects(footprints.process, it));
        footprints.act = match (what, lock) {
            // Within an atomic block, the answer decides whether threads switch.
            ("guard", _) if self.running.masks == 0 => Act::Guard,
            ("roster", _) => Act::Roster,
            ("aside", _) => Act::Declared,
            // In a child process, the join of one of the parent's threads returns at once.
            ("joined", _) if footprints.process == 0 => {
                let thread = footprints.subject.map(|id| id - FIRST_THREAD_ID as u32);
                footprints.open.extend(thread.map(|thread| thread << MARK_BITS | Mark::Joins as u32));
                Act::Plain
            }
            ("takes", Some(lock)) => {
                footprints.note_as(lock, Some(TAKEN), Mark::Read, Some(Mark::Write));
                Act::Declared
            }
            // Nobody can take the lock, or free it as its owner, before this.
            ("frees", Some(lock)) => {
                footprints.note_commuting(lock);
                Act::Declared
            }
            _ => Act::Plain,
        };
    }

    fn probe_key(&self, state: State, thread: usize) -> (u32, u16) {
        (self.context(state, thread).stack, self.telling_index(thread))
    }

    /// False if the step under way is known to have left a waiting thread as blocked, or as free, as it was.
    pub(crate) fn may_have_woken(&self, state: State, thread: usize) -> bool {
        let Traced { footprints, repacks, .. } = &self.footprints.traced;
        let Some(read) = self.footprints.probed.get(&self.probe_key(state, thread)) else { return true };
        let mut marks = footprints.iter().flat_map(|&footprint| self.footprint(footprint));
        let is_new = thread == state.current() || *repacks;
        is_new || marks.any(|(location, mark)| mark == Mark::Write && read.contains(&(location as u32)))
    }

    pub(crate) fn note_probe(&mut self, state: State, thread: usize, footprint: u32, is_blocked: bool) {
        let key = self.probe_key(state, thread);
        let Footprints { all, probed, traced, .. } = &mut self.footprints;
        let is_read = |entry: &&u32| [Mark::Read as u32, Mark::Guard as u32].contains(&(*entry % (1 << MARK_BITS)));
        probed
            .entry(key)
            .or_default()
            .extend(all.get(footprint).iter().filter(is_read).map(|entry| entry >> MARK_BITS));
        traced.probes.extend(is_blocked.then_some((thread, footprint)));
    }

    /// `step`, after which `traced` says what it used, or nothing if that very step has been traced before.
    #[inline]
    pub fn traced_step(&mut self, state: State, choice: usize) -> State {
        let traced = &mut self.footprints.traced;
        traced.footprints.clear();
        traced.probes.clear();
        traced.repacks = false;
        let is_switch = self.is_switch_point(state);
        let switched_to =
            if is_switch && !self.options.has_kernel { self.live_threads(state).nth(choice) } else { None };
        let next = match switched_to {
            Some(thread) => match self.shortcuts.follow(state.with_current(thread)) {
                Some(next) => return next,
                None => self.run_after_switch(state.with_current(thread)),
            },
            None => self.step(state, choice),
        };
        // A thread that is left alone passes the kernel's switch points, and properties then miss the states there.
        let may_leave_alone = self.options.has_kernel && self.pending(next) == Call::Finished && self.watches_states();
        let stops = may_leave_alone || (!self.is_switch_point(next) && self.choice_count(next) == 0);
        if self.reductions.partial_order && (stops || !is_switch) {
            self.trace_call(state, choice, stops);
        }
        next
    }

    fn trace_call(&mut self, state: State, choice: usize, stops: bool) {
        let context = self.context(state, state.current());
        let call = Some(context.call).filter(|_| matches!(self.choice(state, choice), Choice::Call(_)));
        let footprints = &mut self.footprints;
        if stops {
            footprints.mark(Resource::Stop, Part::Any, Mark::Write);
        }
        match call {
            Some(Call::Spawn) => footprints.note(Resource::Numbering, true),
            Some(Call::Fork) => {
                footprints.note(Resource::Numbering, true);
                footprints.note(Resource::Memory(context.process), false);
            }
            Some(Call::Write { .. }) => footprints.note(Resource::Console, true),
            Some(Call::BlockRead { .. }) => footprints.note(Resource::Disk, false),
            Some(Call::BlockWrite { .. } | Call::Sync | Call::Crash) => footprints.note(Resource::Disk, true),
            Some(Call::Branch { .. }) => footprints.note(Resource::PathCondition, true),
            _ => {}
        }
        let footprint = footprints.close();
        footprints.traced.footprints.push(footprint);
    }

    #[inline]
    pub fn traced(&self) -> &Traced {
        &self.footprints.traced
    }

    /// The footprints of the properties that are judged in every state.
    pub fn watched_footprints(&self) -> &[u32] {
        &self.footprints.watched
    }

    pub fn location_count(&self) -> usize {
        self.footprints.locations.len()
    }

    pub fn footprint(&self, footprint: u32) -> impl Iterator<Item = (usize, Mark)> {
        use Mark::*;
        let unpack = |&entry: &u32| {
            (
                (entry >> MARK_BITS) as usize,
                [Read, Write, PrivateRead, PrivateWrite, Guard, Joins][entry as usize % (1 << MARK_BITS)],
            )
        };
        self.footprints.all.get(footprint).iter().map(unpack)
    }
}
