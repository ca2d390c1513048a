//! From single steps to all that a thread in some context may use.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;
use tessera_emulator::{Mark, STOP, System};

use super::habits::{Fact, Habits};
use super::plan::Threads;
use crate::graph::{Adjacency, Edges, each_component};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Uses {
    pub reads: FixedBitSet,
    pub writes: FixedBitSet,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Habit {
    /// Up to its next switch point.
    pub turn: Uses,
    /// Where a write could unblock it.
    pub waits_on: FixedBitSet,
    /// Ever again, in the threads that it starts too. After the first lane comes one for each thread, without what
    /// follows a join of that thread.
    later: Vec<Uses>,
}

impl Uses {
    /// Says whether that added anything.
    fn absorb(&mut self, other: &Self) -> bool {
        let has_grown = !other.reads.is_subset(&self.reads) || !other.writes.is_subset(&self.writes);
        self.reads.union_with(&other.reads);
        self.writes.union_with(&other.writes);
        has_grown
    }
}

impl Habit {
    /// All that it may use as long as this other thread is alive.
    pub fn before_end_of(&self, thread: usize) -> &Uses {
        self.later.get(thread + 1).unwrap_or(&self.later[0])
    }

    pub fn merge(&mut self, other: &Self) {
        self.turn.absorb(&other.turn);
        self.waits_on.union_with(&other.waits_on);
        for (lane, later) in self.later.iter_mut().enumerate() {
            later.absorb(other.later.get(lane).unwrap_or(&other.later[0]));
        }
    }

    /// The lanes of `later` that a step belongs in, once it has joined these threads.
    fn open_lanes(&mut self, joined: &[usize]) -> impl Iterator<Item = (usize, &mut Uses)> {
        self.later.iter_mut().enumerate().filter(|lane| !joined.iter().any(|thread| thread + 1 == lane.0))
    }

    fn of_single_steps(system: &System, facts: &[Fact], lanes: usize) -> Self {
        let empty = FixedBitSet::with_capacity(system.location_count());
        let nothing = Uses { reads: empty.clone(), writes: empty.clone() };
        let mut habit = Self { turn: nothing.clone(), waits_on: empty, later: vec![nothing; lanes] };
        for &fact in facts {
            let (Fact::Uses(footprint) | Fact::WaitsOn(footprint)) = fact else { continue };
            let mut joined = Vec::new();
            for (location, mark) in system.footprint(footprint) {
                let add = |uses: &mut Uses| match mark {
                    Mark::Read | Mark::PrivateRead => uses.reads.insert(location),
                    Mark::Write | Mark::PrivateWrite => uses.writes.insert(location),
                    Mark::Guard | Mark::Joins => {}
                };
                match mark {
                    Mark::Joins => joined.push(location),
                    Mark::Read | Mark::Write => add(&mut habit.turn),
                    _ => {}
                }
                habit.open_lanes(&joined).for_each(|(_, later)| add(later));
                if matches!(fact, Fact::WaitsOn(_)) && mark != Mark::Joins {
                    habit.waits_on.insert(location);
                }
            }
        }
        habit
    }
}

fn joined_in(system: &System, fact: Fact) -> Vec<usize> {
    let (Fact::Uses(footprint) | Fact::Reaches { footprint, .. }) = fact else { return Vec::new() };
    system.footprint(footprint).filter(|it| it.1 == Mark::Joins).map(|it| it.0).collect()
}

/// Of each context about which something is known.
pub fn summarise(system: &System, habits: &Habits) -> Vec<Option<Habit>> {
    let facts = habits.by_context();
    let last_joined = facts.iter().flatten().flat_map(|&fact| joined_in(system, fact)).max();
    let lanes = last_joined.map_or(1, |thread| thread.min(Threads::BITS as usize) + 2);
    let mut habits: Vec<_> = facts.iter().map(|facts| Habit::of_single_steps(system, facts, lanes)).collect();
    break_cycles(&facts, &mut habits);
    components(&facts, &|_, _| true, &mut |contexts| {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &context in contexts.iter().rev() {
                for &fact in &facts[context as usize] {
                    let Some(next) = successor(fact).map(|next| habits[next as usize].clone()) else { continue };
                    let (habit, joined) = (&mut habits[context as usize], joined_in(system, fact));
                    has_grown |= matches!(fact, Fact::Reaches { goes_on: true, .. }) && habit.turn.absorb(&next.turn);
                    habit.open_lanes(&joined).for_each(|(lane, later)| has_grown |= later.absorb(&next.later[lane]));
                }
            }
            has_grown &= contexts.len() > 1;
        }
    });
    habits.into_iter().zip(&facts).map(|(habit, facts)| (!facts.is_empty()).then_some(habit)).collect()
}

fn successor(fact: Fact) -> Option<u32> {
    if let Fact::Reaches { context, .. } | Fact::Begets(context) = fact { Some(context) } else { None }
}

/// Visits the strongly connected components under the facts that count, each after those that it leads to.
fn components(facts: &[Vec<Fact>], counts: &dyn Fn(usize, Fact) -> bool, visit: &mut dyn FnMut(&[u32])) {
    let mut edges = Edges::default();
    (0..facts.len() as u32).for_each(|context| edges.add_node(context));
    for (context, facts) in facts.iter().enumerate() {
        let successors = facts.iter().filter(|&&fact| counts(context, fact)).filter_map(|&fact| successor(fact));
        successors.for_each(|next| edges.add(next, next));
        edges.finish_list();
    }
    each_component(&edges, edges.explored(), |_| true, |component| visit(component.nodes));
}

/// Makes one step on each of a thread's loops write `STOP`. Every cycle of states then has a state in which all choices
/// are taken, so no thread is put off for ever. A step that conflicts with others loses least by that.
fn break_cycles(facts: &[Vec<Fact>], habits: &mut [Habit]) {
    const CAREFUL_ROUNDS: usize = 8;
    let mut written = FixedBitSet::new();
    habits.iter().for_each(|habit| written.union_with(&habit.turn.writes));
    for round in 0..=CAREFUL_ROUNDS {
        let is_free =
            |context: usize, fact: Fact| matches!(fact, Fact::Reaches { .. }) && !habits[context].turn.writes[STOP];
        let mut chosen = Vec::new();
        components(
            facts,
            &|context, fact| matches!(fact, Fact::Begets(_)) || is_free(context, fact),
            &mut |contexts| {
                let members: FxHashSet<u32> = contexts.iter().copied().collect();
                let stays = |context: usize, fact: Fact| {
                    is_free(context, fact) && successor(fact).is_some_and(|it| members.contains(&it))
                };
                let looping =
                    contexts.iter().map(|&it| it as usize).filter(|&it| facts[it].iter().any(|&fact| stays(it, fact)));
                match round < CAREFUL_ROUNDS {
                    true => chosen.extend(looping.min_by_key(|&it| (habits[it].turn.reads.is_disjoint(&written), it))),
                    false => chosen.extend(looping),
                }
            },
        );
        if chosen.is_empty() {
            return;
        }
        chosen.into_iter().for_each(|context| habits[context].turn.writes.insert(STOP));
    }
}
