//! From the single steps that have been seen to each posture's *outlook*: all that a thread there may use.

use rustc_hash::FxHashSet;
use tessera_deadline::{attempt, is_due_after};
use tessera_store::Id;

use super::footprints::{Footprints, Locations, ReadsAndWrites};
use super::habits::{Fact, Habits};
use super::plan::MOST_THREADS;
use crate::Reducible;
use crate::graph::{Adjacency, Edges, each_component};
use crate::model::{Access, Use};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Outlook {
    /// All that overlaps with what it uses up to its next switch point.
    pub turn: ReadsAndWrites,
    /// That turn may not be taken ahead of others: it may fail, a property may see it, or it closes a loop.
    pub is_barrier: bool,
    /// Where a write could unblock it.
    pub waits_on: Locations,
    /// What it and the threads that it starts may ever use. The first entry has all of that. The one after it leaves out
    /// what needs thread 0 to have ended, the next what needs thread 1, and so on as far as any thread is joined.
    future: Vec<ReadsAndWrites>,
}

pub struct Summary {
    /// By posture, for those that a thread has been seen to leave or to wait in.
    pub outlooks: Vec<Option<Outlook>>,
    /// No postponed step conflicts with what overtook it, or writes what a property reads.
    pub allows_postponing: bool,
}

impl Outlook {
    /// All that it may use as long as this other thread is alive.
    pub fn before_end_of(&self, thread: usize) -> &ReadsAndWrites {
        self.future.get(thread + 1).unwrap_or(&self.future[0])
    }

    /// In words, which is about the work of reading it.
    pub fn size(&self) -> usize {
        (self.future.len() + 1) * (10 + self.turn.reads.len() / 32)
    }

    pub fn merge(&mut self, other: &Self) {
        self.turn.absorb(&other.turn);
        self.is_barrier |= other.is_barrier;
        self.waits_on.union_with(&other.waits_on);
        for (entry, future) in self.future.iter_mut().enumerate() {
            future.absorb(other.future.get(entry).unwrap_or(&other.future[0]));
        }
    }

    /// The entries of `future` that a use belongs in, if it comes after these threads have been joined.
    fn futures_after(&mut self, joined: &[usize]) -> impl Iterator<Item = (usize, &mut ReadsAndWrites)> {
        self.future.iter_mut().enumerate().filter(|(entry, _)| !joined.iter().any(|thread| thread + 1 == *entry))
    }

    fn of_single_steps(footprints: &Footprints, facts: &[Fact], futures: usize, watched: &Locations) -> Self {
        let nothing = footprints.nothing();
        let (turn, waits_on) = (nothing.clone(), nothing.reads.clone());
        let mut outlook = Self { turn, is_barrier: false, waits_on, future: vec![nothing; futures] };
        for &fact in facts {
            let (Fact::Steps { footprint, .. } | Fact::WaitsOn(footprint) | Fact::Postpones(footprint)) = fact else {
                continue;
            };
            footprints.add_exposure(footprint, &mut outlook.turn);
            let mut joined = Vec::new();
            for &used in footprints.uses(footprint) {
                match used {
                    Use::Joins(thread) => joined.push(thread),
                    Use::Barrier => outlook.is_barrier = true,
                    Use::At(location, access) => {
                        outlook.add_to_future(location, access, &joined);
                        if matches!(fact, Fact::WaitsOn(_)) {
                            footprints.add_overlapping(location, &mut outlook.waits_on);
                        }
                    }
                }
            }
        }
        outlook.is_barrier |= !outlook.turn.writes.is_disjoint(watched);
        outlook
    }

    fn add_to_future(&mut self, location: usize, access: Access, joined: &[usize]) {
        for (_, future) in self.futures_after(joined) {
            match access {
                Access::Read | Access::PrivateRead => future.reads.insert(location),
                Access::Write | Access::PrivateWrite => future.writes.insert(location),
                Access::Guard => {}
            }
        }
    }

    /// A thread may really be any of its group. So a use waits for its end only if it waits for the end of all of them.
    fn blur(&mut self, groups: &[usize]) {
        let joinable = self.future.len() - 1;
        for first in (0..joinable).filter(|&thread| !groups[..thread].contains(&groups[thread])) {
            let members = || (first..groups.len()).filter(|&thread| groups[thread] == groups[first]);
            let mut all = ReadsAndWrites::default();
            members().for_each(|thread| _ = all.absorb(self.before_end_of(thread)));
            members().take_while(|&thread| thread < joinable).for_each(|thread| self.future[thread + 1] = all.clone());
        }
    }

    /// Adds the outlook of the posture to which the fact leads. Says whether that added anything.
    fn follow(&mut self, footprints: &Footprints, fact: Fact, next: &Self) -> bool {
        let (mut has_grown, mut joined) = (false, Vec::new());
        if let Fact::Steps { footprint, goes_on, .. } = fact {
            joined.extend(footprints.joined_in(footprint));
            if goes_on {
                has_grown = self.turn.absorb(&next.turn) || (next.is_barrier && !self.is_barrier);
                self.is_barrier |= next.is_barrier;
            }
        }
        self.futures_after(&joined).for_each(|(entry, future)| has_grown |= future.absorb(&next.future[entry]));
        has_grown
    }
}

/// `None` after a cut.
pub fn summarise(system: &impl Reducible, habits: &mut Habits) -> Option<Summary> {
    system.watched().iter().for_each(|&footprint| habits.footprints.learn(system, footprint));
    let (facts, footprints) = (habits.by_posture(), &habits.footprints);
    let watched = watched_locations(system, footprints);
    let steps = facts.iter().flatten().filter_map(|fact| match fact {
        Fact::Steps { footprint, .. } => Some(*footprint),
        _ => None,
    });
    let last_joined = steps.flat_map(|footprint| footprints.joined_in(footprint)).max();
    let futures = last_joined.map_or(1, |thread| thread.min(MOST_THREADS) + 2);
    let of_single_steps = |facts: &Vec<Fact>| {
        let outlook = Outlook::of_single_steps(footprints, facts, futures, &watched);
        (!is_due_after(outlook.size() * facts.len())).then_some(outlook)
    };
    let mut outlooks: Vec<_> = facts.iter().map(of_single_steps).collect::<Option<_>>()?;
    attempt(|| break_cycles(&facts, &mut outlooks))?;
    attempt(|| look_ahead(footprints, &facts, &mut outlooks))?;
    let groups: Vec<_> = (0..=MOST_THREADS).map(|thread| system.group(thread)).collect();
    outlooks.iter_mut().try_for_each(|outlook| (!is_due_after(outlook.size())).then(|| outlook.blur(&groups)))?;

    let is_harmless = |fact: &Fact, outlook: &Outlook| {
        let Fact::Overtakes(footprint) = *fact else { return true };
        let mut postponed = footprints.nothing();
        footprints.add_exposure(footprint, &mut postponed);
        !postponed.conflicts_with(&outlook.future[0]) && postponed.writes.is_disjoint(&watched)
    };
    let allows_postponing =
        facts.iter().zip(&outlooks).all(|(facts, it)| facts.iter().all(|fact| is_harmless(fact, it)));
    let outlooks = outlooks.into_iter().zip(&facts).map(|(outlook, facts)| (!facts.is_empty()).then_some(outlook));
    Some(Summary { outlooks: outlooks.collect(), allows_postponing })
}

/// A property holds no lock, so an overlap with one of these is an overlap with what it reads.
fn watched_locations(system: &impl Reducible, footprints: &Footprints) -> Locations {
    let uses = system.watched().iter().flat_map(|&footprint| footprints.uses(footprint));
    uses.filter_map(|used| match *used {
        Use::At(location, Access::Read | Access::PrivateRead) => Some(location),
        _ => None,
    })
    .collect()
}

/// Lets each outlook take in those of the postures that can follow, until none grows.
fn look_ahead(footprints: &Footprints, facts: &[Vec<Fact>], outlooks: &mut [Outlook]) {
    components(facts, &|_, _| true, &mut |postures| {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for posture in postures.iter().rev().map(|&posture| posture as usize) {
                for &fact in &facts[posture] {
                    let Some(next) = fact.successor().filter(|next| next.index() != posture) else { continue };
                    let [outlook, next] = outlooks.get_disjoint_mut([posture, next.index()]).expect("two postures");
                    if is_due_after(outlook.size()) {
                        return;
                    }
                    has_grown |= outlook.follow(footprints, fact, next);
                }
            }
            has_grown &= postures.len() > 1;
        }
    });
}

/// Visits the postures' strongly connected components under the facts that count, each after those that it leads to.
fn components(facts: &[Vec<Fact>], counts: &dyn Fn(usize, Fact) -> bool, visit: &mut dyn FnMut(&[u32])) {
    let mut edges = Edges::default();
    (0..facts.len() as u32).for_each(|posture| edges.add_node(posture));
    for (posture, facts) in facts.iter().enumerate() {
        let successors = facts.iter().filter(|&&fact| counts(posture, fact)).filter_map(|fact| fact.successor());
        successors.for_each(|next| edges.add(next.index() as u32, next.index() as u32));
        edges.finish_list();
    }
    each_component(&edges, edges.explored(), |_| true, |component| visit(component.nodes));
}

/// Makes one step on each of a thread's loops a barrier. Every cycle of states then has a state in which all choices
/// are taken, so no thread is put off for ever. A step that conflicts with others loses least by that.
fn break_cycles(facts: &[Vec<Fact>], outlooks: &mut [Outlook]) {
    /// Each round breaks one loop of each component. The last breaks all that are left.
    const CAREFUL_ROUNDS: usize = 8;
    let mut written = Locations::new();
    outlooks.iter().for_each(|outlook| written.union_with(&outlook.future[0].writes));
    for round in 0..=CAREFUL_ROUNDS {
        let is_free = |posture: usize, fact: Fact| matches!(fact, Fact::Steps { .. }) && !outlooks[posture].is_barrier;
        let mut chosen = Vec::new();
        components(
            facts,
            &|posture, fact| matches!(fact, Fact::Begets(_)) || is_free(posture, fact),
            &mut |postures| {
                let members: FxHashSet<usize> = postures.iter().map(|&posture| posture as usize).collect();
                let stays = |posture: usize, fact: Fact| {
                    is_free(posture, fact) && fact.successor().is_some_and(|next| members.contains(&next.index()))
                };
                let looping = members.iter().copied().filter(|&it| facts[it].iter().any(|&fact| stays(it, fact)));
                match round < CAREFUL_ROUNDS {
                    true => {
                        chosen.extend(looping.min_by_key(|&it| (outlooks[it].turn.reads.is_disjoint(&written), it)))
                    }
                    false => chosen.extend(looping),
                }
            },
        );
        if chosen.is_empty() || is_due_after(facts.len()) {
            return;
        }
        chosen.into_iter().for_each(|posture| outlooks[posture].is_barrier = true);
    }
}
