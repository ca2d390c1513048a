//! Which threads' turns are enough in a state: a *persistent set* (Godefroid, "Partial-Order Methods for the
//! Verification of Concurrent Systems", 1996). Nothing that the other threads can do conflicts with those turns.
//!
//! Postures with equal outlooks have one *role*, and a set is chosen once for each *cast*: the threads' roles in order.

use rustc_hash::FxHashMap;
use tessera_deadline::is_due_after;
use tessera_store::{Id, Interner, ids};

use super::habits::Habits;
use super::summary::Outlook;
use crate::Reducible;
use crate::model::PostureId;

/// A bit for each thread.
type Bits = u64;

pub const MOST_THREADS: usize = Bits::BITS as usize;
const MOST_CASTS: usize = 1 << 20;

ids! { Role; }

/// One thread of a cast, in a word so that casts hash quickly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Actor(u32);

impl Actor {
    const FINISHED: Self = Self(u32::MAX);

    fn new(role: Role, is_blocked: bool) -> Self {
        Self(role.index() as u32 * 2 + u32::from(is_blocked))
    }

    fn is_ready(self) -> bool {
        self.0 & 1 == 0
    }

    fn outlook(self, outlooks: &[Outlook]) -> Option<&Outlook> {
        (self != Self::FINISHED).then(|| &outlooks[self.0 as usize / 2])
    }
}

/// A persistent set.
#[derive(Clone, Copy)]
pub struct Threads {
    /// Blocked ones too: nothing outside the set can unblock them.
    members: Bits,
    /// All that are not blocked. No thread has a store buffer here, so these are the state's choices.
    ready: Bits,
}

fn each(mut set: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let thread = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(thread)
    })
}

impl Threads {
    pub fn choices(self) -> impl Iterator<Item = usize> {
        each(self.members & self.ready).map(move |thread| (self.ready & ((1 << thread) - 1)).count_ones() as usize)
    }

    pub fn only_choice(self) -> Option<usize> {
        self.choices().next().filter(|_| (self.members & self.ready).is_power_of_two())
    }
}

/// For each thread, the others that must be in a set with it. `None` if it may be in no set.
fn rivals(outlooks: &[Outlook], cast: &[Actor]) -> Vec<Option<Bits>> {
    let rivals_of = |(thread, actor): (usize, &Actor)| {
        let own = actor.outlook(outlooks).filter(|own| !(own.is_barrier && actor.is_ready()))?;
        let is_rival = |other: &Outlook| match actor.is_ready() {
            true => own.turn.conflicts_with(other.before_end_of(thread)),
            false => !own.waits_on.is_disjoint(&other.before_end_of(thread).writes),
        };
        let bit = |(other, actor): (usize, &Actor)| Bits::from(actor.outlook(outlooks).is_some_and(is_rival)) << other;
        Some(cast.iter().enumerate().map(bit).sum())
    };
    cast.iter().enumerate().map(rivals_of).collect()
}

/// The least set that has these threads and the rivals of all its members.
fn closure(rivals: &[Option<Bits>], mut set: Bits) -> Option<Bits> {
    loop {
        let wider = each(set).try_fold(set, |wider, thread| Some(wider | rivals[thread]?))?;
        if std::mem::replace(&mut set, wider) == wider {
            return Some(set);
        }
    }
}

#[derive(Clone, Copy)]
enum Casting {
    /// The posture was not known when the plan was made, and has not been asked about since.
    Open,
    As(Role),
    /// There is nothing to guess from, so the thread may do anything.
    Unknown,
}

#[derive(Default)]
pub struct Plan {
    /// By role.
    outlooks: Vec<Outlook>,
    /// By posture. An entry is settled once, so that a stride can be taken again.
    castings: Vec<Casting>,
    /// By role: a role that a thread has been seen to take next.
    next_roles: Vec<Option<Role>>,
    chosen: FxHashMap<Vec<Actor>, Option<Threads>>,
    /// Spare storage.
    cast: Vec<Actor>,
}

impl Plan {
    pub fn new(by_posture: Vec<Option<Outlook>>, habits: &Habits) -> Self {
        let mut roles = Interner::<Outlook, Role>::default();
        let casting = |outlook: &Option<Outlook>| match outlook {
            Some(outlook) if !is_due_after(outlook.size()) => Casting::As(roles.intern(outlook)),
            _ => Casting::Open,
        };
        let castings: Vec<_> = by_posture.iter().map(casting).collect();
        let mut next_roles = vec![None; roles.count()];
        for (posture, &casting) in (0..).map(PostureId::new).zip(&castings) {
            let earlier = habits.origin(posture).map(|origin| castings[origin.index()]);
            if let (Some(Casting::As(earlier)), Casting::As(role)) = (earlier, casting) {
                next_roles[earlier.index()] = Some(role);
            }
        }
        let outlooks = (0..roles.count() as u32).map(|role| roles.get(Role::new(role)).clone()).collect();
        Self { outlooks, castings, next_roles, ..Self::default() }
    }

    pub fn persistent_set<M: Reducible>(&mut self, system: &M, habits: &Habits, state: M::State) -> Option<Threads> {
        self.cast.clear();
        for thread in system.postures(state) {
            let actor = match thread {
                Some((posture, is_blocked)) => Actor::new(self.role(habits, posture)?, is_blocked),
                None => Actor::FINISHED,
            };
            self.cast.push(actor);
        }
        self.chosen.get(&self.cast).copied().unwrap_or_else(|| self.choose())
    }

    #[inline]
    fn role(&mut self, habits: &Habits, posture: PostureId) -> Option<Role> {
        match self.castings.get(posture.index()) {
            Some(&Casting::As(role)) => Some(role),
            Some(Casting::Unknown) => None,
            Some(Casting::Open) | None => self.guess_role(habits, posture),
        }
    }

    /// A new posture mostly differs from a known one in a value alone. So it gets the role that has been seen to follow
    /// the role of its origin.
    #[cold]
    fn guess_role(&mut self, habits: &Habits, posture: PostureId) -> Option<Role> {
        self.castings.resize(self.castings.len().max(posture.index() + 1), Casting::Open);
        let role = match habits.origin(posture).and_then(|origin| self.castings.get(origin.index())) {
            Some(Casting::As(earlier)) => self.next_roles[earlier.index()],
            _ => None,
        };
        self.castings[posture.index()] = role.map_or(Casting::Unknown, Casting::As);
        role
    }

    fn choose(&mut self) -> Option<Threads> {
        if self.chosen.len() >= MOST_CASTS || self.cast.len() > MOST_THREADS {
            return None;
        }
        let ready = self.cast.iter().enumerate().map(|(thread, actor)| Bits::from(actor.is_ready()) << thread).sum();
        let rivals = rivals(&self.outlooks, &self.cast);
        let sets = each(ready).filter_map(|thread| closure(&rivals, 1 << thread));
        let best = sets.min_by_key(|set| (set & ready).count_ones()).map(|members| Threads { members, ready });
        self.chosen.insert(self.cast.clone(), best);
        best
    }

    /// Whether each set is still closed, once each role has taken in the latest outlooks of all its postures.
    pub fn still_holds(&self, latest: &[Option<Outlook>]) -> bool {
        let mut wider = self.outlooks.clone();
        for (casting, outlook) in self.castings.iter().zip(latest) {
            if let (Casting::As(role), Some(outlook)) = (casting, outlook) {
                if is_due_after(outlook.size()) {
                    return false;
                }
                wider[role.index()].merge(outlook);
            }
        }
        let holds = |cast: &[Actor], set: Threads| {
            // A lone choice is also a step within a stride, where no property sees it and no loop may close.
            let leaves_nothing_out = set.ready & !set.members == 0 && set.only_choice().is_none();
            leaves_nothing_out || closure(&rivals(&wider, cast), set.members) == Some(set.members)
        };
        self.chosen
            .iter()
            .all(|(cast, set)| set.is_none_or(|set| !is_due_after(cast.len() * cast.len() * 10) && holds(cast, set)))
    }

    pub fn bytes(&self) -> u64 {
        (self.chosen.len() * (64 + self.cast.len() * size_of::<Actor>())) as u64
    }
}
