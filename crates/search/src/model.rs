//! What the search asks of a system. `Machine` is enough for a graph, `Judgeable` for findings and `Reducible` for a
//! smaller graph. Threads are numbered from 0, and so are the choices in a state.

use std::hash::Hash;
use std::ops::Range;

use serde::Serialize;

use crate::judge::Kind;

pub trait State: Copy + Eq + Hash {
    /// The thread that took the step to here. It must make no difference to the steps that follow.
    fn running(self) -> usize;
    fn with_running(self, thread: usize) -> Self;
    /// Leaves out which thread is running.
    fn configuration_hash(self) -> u32;
}

pub trait Machine {
    type State: State;

    fn first(&self) -> Self::State;
    fn choice_count(&self, state: Self::State) -> usize;
    /// Like all that runs the program, it may be cut by the deadline. Its result then means nothing.
    fn step(&mut self, state: Self::State, choice: usize) -> Self::State;

    /// Adds where at least those of these choices lead that the state has. It may stop once `work` has passed `enough`.
    /// It stops before a step that is cut. Returns whether it got to the state's last choice.
    fn successors(
        &mut self,
        state: Self::State,
        choices: Range<usize>,
        enough: u64,
        to: &mut Vec<Self::State>,
    ) -> bool {
        step_each(self, state, choices, enough, to)
    }

    /// Instructions run so far, by which the search can tell that time has passed.
    fn work(&self) -> u64 {
        0
    }

    /// What its own tables take up, or are about to.
    fn bytes(&self) -> u64 {
        0
    }
}

/// `Machine::successors`, one `step` at a time.
pub fn step_each<M: Machine + ?Sized>(
    machine: &mut M,
    state: M::State,
    choices: Range<usize>,
    enough: u64,
    to: &mut Vec<M::State>,
) -> bool {
    let count = machine.choice_count(state);
    for choice in choices.start..choices.end.min(count) {
        let Some(next) = tessera_deadline::attempt(|| machine.step(state, choice)) else { return false };
        to.push(next);
        if machine.work() > enough {
            return choice + 1 == count;
        }
    }
    choices.end >= count
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum PropertyKind {
    Invariant,
    AtEnd,
    Reachable,
    AlwaysEventually,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Truth {
    True,
    False,
    /// It read a variable that is not set yet.
    Unset,
    /// It failed at this line.
    Failed(Kind, u32),
    /// It met something that the system lacks at this line.
    Unsupported(u32),
}

/// What can be told of a state by itself.
pub enum Standing {
    Running,
    /// No thread is left. States with equal outputs have one small number here.
    Final {
        output: usize,
    },
    /// The running thread has failed at this line.
    Failed(Kind, u32),
    /// It has met something that the system lacks at this line, so what would follow is unknown.
    Unsupported(u32),
}

/// A choice at a switch point.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Run(usize),
    /// The store at this place in the thread's buffer reaches memory.
    Flush(usize, u8),
}

impl Turn {
    /// Weak fairness takes it in the end if it stays on offer. Each store that waits becomes the oldest some time.
    pub fn is_due(self) -> bool {
        !matches!(self, Self::Flush(_, 1..))
    }
}

pub trait Judgeable: Machine {
    type Label;

    /// `identities` says which thread each of the state's is to be called, as far as it goes.
    fn label(&self, state: Self::State, choice: usize, identities: &[usize]) -> Self::Label;
    fn standing(&self, state: Self::State) -> Standing;
    /// The races, or the deadlock of threads that are all blocked, each with its line.
    fn hazards(&mut self, state: Self::State, found: &mut Vec<(Kind, u32)>);

    fn property_kinds(&self) -> Vec<PropertyKind>;
    /// States that agree on this get the same answer from the property.
    fn as_seen_by(&self, property: usize, state: Self::State) -> Self::State;
    fn truth(&mut self, property: usize, state: Self::State) -> Truth;

    /// Finished ones included.
    fn thread_count(&self, state: Self::State) -> usize;
    /// The live threads that are expected to get somewhere.
    fn workers(&self, state: Self::State) -> Vec<usize>;
    fn line_of(&mut self, state: Self::State, thread: usize) -> u32;
    /// What a switch point would offer here, in the order of its choices.
    fn turns(&self, state: Self::State) -> impl Iterator<Item = Turn>;
    fn turn(&self, state: Self::State, choice: usize) -> Turn;
    /// Whether fairness is strong.
    fn has_duties(&self) -> bool;
    /// `None` for a choice that even a strongly fair run may never take.
    fn duty(&mut self, state: Self::State, choice: usize) -> Option<DutyId>;
    /// Whether a step has changed anything but the threads themselves.
    fn differs_outside_threads(&self, before: Self::State, after: Self::State) -> bool;
}

tessera_store::ids! {
    /// One choice, in all the states that have it. A strongly fair run that passes it again and again keeps taking it.
    pub DutyId;
    /// All that one step used.
    pub FootprintId;
    /// Where a thread stands, and with what local values. Threads in one posture behave alike.
    pub PostureId;
}

/// Two locations *overlap* if they are of one resource, are not two different parts of it, and share no lock.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub resource: u64,
    /// `None` is the whole.
    pub part: Option<u32>,
    /// A bit for each lock that the thread held at the time.
    pub locks: u64,
}

/// Two steps conflict if one writes where the other reads. Most writes therefore come with a read. One without
/// commutes with its like, as two threads can end in either order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    Write,
    /// No thread that runs first could change this, but it may rest on what one has done already: the object is no
    /// longer shared, say.
    PrivateRead,
    PrivateWrite,
    /// Read only to see whether the thread is blocked, where no write can block it anew.
    Guard,
}

/// One entry of a footprint. Their order counts.
#[derive(Clone, Copy)]
pub enum Use<L = Location> {
    At(L, Access),
    /// Nothing after this could have happened before this thread ended.
    Joins(usize),
    /// The step must never be taken ahead of others.
    Barrier,
}

pub struct Traced {
    pub footprint: FootprintId,
    /// It changed the postures of other threads, though not what they will do.
    pub moves_others: bool,
    /// The thread now waits for a whole group to end, although it could get on after the first. This is what it would
    /// use in between.
    pub postponed: Option<FootprintId>,
}

/// Those that cannot change this model's answers. The running thread and finished processes' memory always go.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Reductions {
    pub dead_variables: bool,
    pub symmetry: bool,
    pub partial_order: bool,
}

/// `docs/reductions.md` says what these must satisfy, and why that is enough.
pub trait Reducible: Judgeable {
    fn reductions(&self) -> Reductions;

    /// One state for all that are like this one. `order` becomes, for each of its threads, which of `state`'s that is.
    fn canonical(&mut self, state: Self::State, order: &mut Vec<usize>) -> Self::State;
    /// The nearest earlier thread that could change places with this one and leave the state as it is.
    fn twin(&self, state: Self::State, thread: usize) -> Option<usize>;
    /// A number that is equal for threads which may change places.
    fn group(&self, thread: usize) -> usize;
    /// Grows whenever a step has shown that threads which changed places can be told apart.
    fn symmetry_revision(&self) -> usize;
    /// From now on no step is `Traced::postponed`, at the cost of some symmetry.
    fn stop_postponing(&mut self);
    /// From now on `traced_step` tells of each step again.
    fn forget_traces(&mut self);

    fn is_switch_point(&self, state: Self::State) -> bool;
    /// Whether this choice starts the system afresh, with one thread.
    fn restarts(&self, state: Self::State, choice: usize) -> bool;
    /// `step`, and what it used. That is left out without partial order, and may be if it has been told before.
    fn traced_step(&mut self, state: Self::State, choice: usize) -> (Self::State, Option<Traced>);
    /// `None` for a finished thread.
    fn posture(&self, state: Self::State, thread: usize) -> Option<PostureId>;
    /// For each thread in order, its posture and whether it is blocked.
    fn postures(&self, state: Self::State) -> impl Iterator<Item = Option<(PostureId, bool)>>;
    /// What decides whether a thread in this posture can take its step at all.
    fn waits_on(&mut self, posture: PostureId) -> FootprintId;
    /// What has been read by the properties that are judged in every state.
    fn watched(&self) -> &[FootprintId];
    fn uses(&self, footprint: FootprintId) -> Vec<Use>;
}
