//! What each thread has been seen to do: which contexts follow which, and what the steps between them use.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tessera_emulator::{Call, Context, Mark, STOP, State, System};

use crate::graph::{Adjacency, Edges, each_component};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    /// A step from this context has this footprint.
    Uses(u32),
    /// Blocked in this context, it waits on this footprint.
    WaitsOn(u32),
    /// Its own step leads to this context, where its turn may go on.
    Reaches { context: u32, goes_on: bool },
    /// It starts a thread in this context, or another thread's step repacks it as this one.
    Begets(u32),
}

#[derive(Default)]
pub struct Habits {
    /// With the thread's index, unless threads change places.
    contexts: IndexSet<(Context, u16), FxBuildHasher>,
    facts: FxHashSet<(u32, Fact)>,
}

/// The locations that a thread in some context may use.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Habit {
    /// Up to its next switch point.
    pub reads: FixedBitSet,
    pub writes: FixedBitSet,
    /// Ever again, in the threads that it starts too.
    pub later_reads: FixedBitSet,
    pub later_writes: FixedBitSet,
    /// Where a write could unblock it.
    pub waits_on: FixedBitSet,
}

impl Habit {
    fn sets(&mut self) -> [&mut FixedBitSet; 5] {
        [&mut self.later_reads, &mut self.later_writes, &mut self.reads, &mut self.writes, &mut self.waits_on]
    }

    /// Takes in the first `count` of the other's sets, and says whether that added anything.
    fn absorb(&mut self, other: &mut Self, count: usize) -> bool {
        let mut has_grown = false;
        for (own, other) in self.sets().into_iter().zip(other.sets()).take(count) {
            has_grown |= !other.is_subset(own);
            own.union_with(other);
        }
        has_grown
    }

    pub fn merge(&mut self, other: &mut Self) {
        self.absorb(other, 5);
    }
}

#[inline]
fn key(system: &System, state: State, thread: usize) -> Option<(Context, u16)> {
    let mut context = system.context(state, thread);
    match &mut context.call {
        Call::Finished => return None,
        Call::Waiting { is_blocked } => *is_blocked = false,
        _ => {}
    }
    Some((context, if system.reductions().symmetry { 0 } else { thread as u16 }))
}

impl Habits {
    pub fn context_count(&self) -> usize {
        self.contexts.len()
    }

    #[inline]
    pub fn known_context(&self, system: &System, state: State, thread: usize) -> Option<usize> {
        self.contexts.get_index_of(&key(system, state, thread)?)
    }

    fn context(&mut self, system: &System, state: State, thread: usize) -> Option<u32> {
        Some(self.contexts.insert_full(key(system, state, thread)?).0 as u32)
    }

    /// Takes a step, and learns from it.
    pub fn step(&mut self, system: &mut System, from: State, choice: usize) -> State {
        let thread = system.runner(from, choice);
        let to = system.traced_step(from, choice);
        let (before, traced) = (self.context(system, from, thread).expect("a live thread"), system.traced());
        for &footprint in &traced.footprints {
            self.facts.insert((before, Fact::Uses(footprint)));
        }
        if let Some(context) = self.context(system, to, thread) {
            self.facts.insert((before, Fact::Reaches { context, goes_on: !system.is_switch_point(to) }));
        }
        let earlier = system.thread_count(from);
        for other in if traced.repacks { 0 } else { earlier }..system.thread_count(to) {
            let origin = if other < earlier { self.context(system, from, other) } else { Some(before) };
            if let (Some(origin), Some(context)) = (origin, self.context(system, to, other)) {
                self.facts.insert((origin, Fact::Begets(context)));
            }
        }
        for &(blocked, footprint) in &traced.probes {
            let context = self.context(system, to, blocked).expect("a live thread");
            self.facts.insert((context, Fact::WaitsOn(footprint)));
        }
        to
    }

    /// Of each context about which something is known.
    pub fn summarise(&self, system: &System) -> Vec<Option<Habit>> {
        let mut facts = vec![Vec::new(); self.contexts.len()];
        self.facts.iter().for_each(|&(context, fact)| facts[context as usize].push(fact));
        let mut habits: Vec<_> = facts.iter().map(|facts| own_habit(system, facts)).collect();

        let mut edges = Edges::default();
        (0..facts.len() as u32).for_each(|context| edges.add_node(context));
        for facts in &facts {
            facts.iter().filter_map(|fact| successor(*fact)).for_each(|(next, _)| edges.add(next, next));
            edges.finish_list();
        }
        let mut components = vec![usize::MAX; facts.len()];
        each_component(
            &edges,
            edges.explored(),
            |_| true,
            |component| {
                let first = component.nodes[0] as usize;
                component.nodes.iter().for_each(|&context| components[context as usize] = first);
                let mut has_grown = true;
                while std::mem::take(&mut has_grown) {
                    for &context in component.nodes.iter().rev() {
                        for &fact in &facts[context as usize] {
                            let Some((next, sets)) = successor(fact) else { continue };
                            let mut later = habits[next as usize].clone();
                            // Every cycle of states has a step that leads back like this. Where one is taken, so are all
                            // other choices, and no thread is put off for ever.
                            if matches!(fact, Fact::Reaches { .. })
                                && next <= context
                                && components[next as usize] == first
                            {
                                has_grown |= !habits[context as usize].writes.put(STOP);
                            }
                            has_grown |= habits[context as usize].absorb(&mut later, sets) && component.is_cyclic;
                        }
                    }
                }
            },
        );
        habits.into_iter().zip(&facts).map(|(habit, facts)| (!facts.is_empty()).then_some(habit)).collect()
    }

    pub fn bytes(&self) -> u64 {
        (self.contexts.len() * 48 + self.facts.len() * 32) as u64
    }
}

/// The context that a fact leads to, and how many of its habit's sets carry over.
fn successor(fact: Fact) -> Option<(u32, usize)> {
    match fact {
        Fact::Reaches { context, goes_on: true } => Some((context, 4)),
        Fact::Reaches { context, .. } | Fact::Begets(context) => Some((context, 2)),
        Fact::Uses(_) | Fact::WaitsOn(_) => None,
    }
}

fn own_habit(system: &System, facts: &[Fact]) -> Habit {
    let [reads, writes, later_reads, later_writes, waits_on] =
        std::array::from_fn(|_| FixedBitSet::with_capacity(system.location_count()));
    let mut habit = Habit { reads, writes, later_reads, later_writes, waits_on };
    for &fact in facts {
        let (Fact::Uses(footprint) | Fact::WaitsOn(footprint)) = fact else { continue };
        for (location, mark) in system.footprint(footprint) {
            if matches!(fact, Fact::WaitsOn(_)) {
                habit.waits_on.insert(location);
            }
            match mark {
                Mark::Read => habit.reads.insert(location),
                Mark::Write => habit.writes.insert(location),
                Mark::PrivateRead => habit.later_reads.insert(location),
                Mark::PrivateWrite => habit.later_writes.insert(location),
                Mark::Guard => {}
            }
        }
    }
    habit.later_reads.union_with(&habit.reads);
    habit.later_writes.union_with(&habit.writes);
    habit
}
