//! Which threads' turns are enough in a state: a *persistent set* (Godefroid, "Partial-Order Methods for the
//! Verification of Concurrent Systems", 1996). Nothing that the other threads can do conflicts with those turns.
//!
//! What they can do is taken from their habits so far, which is a guess. If the search then sees nothing that breaks a
//! set, the guess was right: the shortest way to any unforeseen use can be reordered into one that the search took.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tessera_emulator::{Mark, STOP, State, System};

use super::habits::Habits;
use super::summary::{Habit, Uses, summarise};

/// A bit for each thread.
pub type Threads = u64;

/// A thread's class of habit, doubled, and 1 if it is blocked.
type Role = u32;
const FINISHED: Role = Role::MAX;
const MOST_SITUATIONS: usize = 1 << 20;

pub struct Plan {
    /// By context.
    classes: Vec<Option<u32>>,
    /// By class, that of a context which has followed one of it.
    next_classes: Vec<Option<u32>>,
    habits: Vec<Habit>,
    watched: FixedBitSet,
    /// For each list of roles that was met, the set that was chosen, blocked threads included.
    chosen: FxHashMap<Vec<Role>, Option<Threads>>,
    roles: Vec<Role>,
    /// By the system's number of a context: the index that it was last met with, and its role there.
    latest: Vec<Option<(u16, Role)>>,
}

/// The locations that properties read, and `STOP`. A turn that writes one is never taken ahead of others.
fn watched(system: &System) -> FixedBitSet {
    let marks = system.watched_footprints().iter().flat_map(|&footprint| system.footprint(footprint));
    marks.filter(|mark| mark.1 != Mark::Write).map(|mark| mark.0).chain([STOP]).collect()
}

fn members(set: Threads) -> impl Iterator<Item = usize> {
    (0..(Threads::BITS - set.leading_zeros()) as usize).filter(move |&thread| set >> thread & 1 == 1)
}

fn unblocked(roles: &[Role]) -> Threads {
    (0..roles.len()).fold(0, |set, thread| set | Threads::from(roles[thread] & 1 == 0) << thread)
}

/// For each thread, the others that must be in a set with it. `None` if it may be in no set.
fn demands(habits: &[Habit], watched: &FixedBitSet, roles: &[Role]) -> Vec<Option<Threads>> {
    let demand = |(thread, &role): (usize, &Role)| {
        let (Habit { turn, waits_on, .. }, is_blocked) = (habits.get(role as usize / 2)?, role & 1 == 1);
        let conflicts = |Uses { reads, writes }: &Uses| match is_blocked {
            true => !waits_on.is_disjoint(writes),
            false => !turn.reads.is_disjoint(writes) || !turn.writes.is_disjoint(reads),
        };
        let is_rival =
            |other: usize| habits.get(roles[other] as usize / 2).is_some_and(|it| conflicts(it.before_end_of(thread)));
        (is_blocked || turn.writes.is_disjoint(watched))
            .then(|| (0..roles.len()).fold(0, |set, other| set | Threads::from(is_rival(other)) << other))
    };
    roles.iter().enumerate().map(demand).collect()
}

fn closure(demands: &[Option<Threads>], mut set: Threads) -> Option<Threads> {
    loop {
        let wider = members(set).try_fold(set, |wider, thread| Some(wider | demands[thread]?))?;
        if std::mem::replace(&mut set, wider) == wider {
            return Some(set);
        }
    }
}

impl Plan {
    pub fn new(system: &System, habits: &Habits) -> Self {
        let mut distinct = IndexSet::<Habit, FxBuildHasher>::default();
        let classes: Vec<_> =
            summarise(system, habits).into_iter().map(|it| Some(distinct.insert_full(it?).0 as u32)).collect();
        let mut next_classes = vec![None; distinct.len()];
        for (context, &class) in classes.iter().enumerate().filter(|it| it.1.is_some()) {
            if let Some(earlier) = habits.origin(context).and_then(|origin| classes[origin as usize]) {
                next_classes[earlier as usize] = class;
            }
        }
        let (chosen, roles, latest) = Default::default();
        Self {
            classes,
            next_classes,
            habits: distinct.into_iter().collect(),
            watched: watched(system),
            chosen,
            roles,
            latest,
        }
    }

    /// Without its blocked threads. A thread with unknown habits may do anything.
    #[inline]
    pub fn persistent_set(&mut self, system: &System, habits: &mut Habits, state: State) -> Option<Threads> {
        system.context_numbers(state, &mut self.roles);
        if self.roles.len() > Threads::BITS as usize {
            return None;
        }
        for thread in 0..self.roles.len() {
            let (number, index) = (self.roles[thread] as usize, system.telling_index(thread));
            self.roles[thread] = match self.latest.get(number) {
                Some(&Some((known, role))) if known == index => role,
                _ => {
                    let role = match habits.context(system, state, thread) {
                        Some(context) => {
                            self.class(habits, context as usize)? * 2 + u32::from(system.is_blocked(state, thread))
                        }
                        None => FINISHED,
                    };
                    self.latest.resize(self.latest.len().max(number + 1), None);
                    self.latest[number] = Some((index, role));
                    role
                }
            };
        }
        let set = self.chosen.get(&self.roles).copied().unwrap_or_else(|| self.choose());
        Some(set? & unblocked(&self.roles))
    }

    /// A new context mostly differs from a known one in a value alone, so it is taken to be like its siblings.
    fn class(&mut self, habits: &Habits, context: usize) -> Option<u32> {
        for new in self.classes.len()..=context {
            let earlier = habits.origin(new).and_then(|origin| *self.classes.get(origin as usize)?);
            self.classes.push(earlier.and_then(|class| self.next_classes[class as usize]));
        }
        self.classes[context]
    }

    fn choose(&mut self) -> Option<Threads> {
        if self.chosen.len() >= MOST_SITUATIONS {
            return None;
        }
        let (demands, ready) = (demands(&self.habits, &self.watched, &self.roles), unblocked(&self.roles));
        let sets = members(ready).filter_map(|thread| closure(&demands, 1 << thread));
        let best = sets.min_by_key(|set| (set & ready).count_ones());
        self.chosen.insert(self.roles.clone(), best);
        best
    }

    pub fn still_holds(&self, system: &System, habits: &Habits) -> bool {
        let (mut wider, watched) = (self.habits.clone(), watched(system));
        for (class, habit) in self.classes.iter().zip(summarise(system, habits)) {
            if let (Some(class), Some(habit)) = (class, habit) {
                wider[*class as usize].merge(&habit);
            }
        }
        let holds = |roles: &[Role], set: Threads| closure(&demands(&wider, &watched, roles), set) == Some(set);
        self.chosen.iter().all(|(roles, set)| set.is_none_or(|set| holds(roles, set)))
    }

    pub fn bytes(&self) -> u64 {
        (self.chosen.len() * (64 + self.roles.len() * size_of::<Role>())) as u64
    }
}
