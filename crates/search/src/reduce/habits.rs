//! What each thread has been seen to do: which contexts follow which, and what the steps between them use.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tessera_emulator::{Call, Context, State, System};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    /// A step from this context has this footprint.
    Uses(u32),
    /// Blocked in this context, it waits on this footprint.
    WaitsOn(u32),
    /// Its own step, which begins with this footprint, leads to this context, where its turn may go on.
    Reaches { context: u32, footprint: u32, goes_on: bool },
    /// It starts a thread in this context, or another thread's step repacks it as this one.
    Begets(u32),
}

#[derive(Default)]
pub struct Habits {
    /// Each with its `telling_index`.
    contexts: IndexSet<(Context, u16), FxBuildHasher>,
    facts: FxHashSet<(u32, Fact)>,
    /// By context, the one from which a step first led to it.
    origins: Vec<Option<u32>>,
}

impl Habits {
    pub fn fact_count(&self) -> usize {
        self.facts.len()
    }

    pub fn context_count(&self) -> usize {
        self.contexts.len()
    }

    pub fn origin(&self, context: usize) -> Option<u32> {
        *self.origins.get(context)?
    }

    /// Of a live thread.
    pub fn context(&mut self, system: &System, state: State, thread: usize) -> Option<u32> {
        let mut context = system.context(state, thread);
        match &mut context.call {
            Call::Finished => return None,
            Call::Waiting { is_blocked } => *is_blocked = false,
            _ => {}
        }
        Some(self.contexts.insert_full((context, system.telling_index(thread))).0 as u32)
    }

    /// Takes a step, and learns from it.
    #[inline]
    pub fn step(&mut self, system: &mut System, from: State, choice: usize) -> State {
        let to = system.traced_step(from, choice);
        let (thread, traced) = (to.current(), system.traced());
        if traced.footprints.is_empty() {
            return to;
        }
        let before = self.context(system, from, thread).expect("a live thread");
        for &footprint in &traced.footprints {
            self.facts.insert((before, Fact::Uses(footprint)));
        }
        if let Some(context) = self.context(system, to, thread) {
            let (footprint, goes_on) = (traced.footprints[0], !system.is_switch_point(to));
            if self.facts.insert((before, Fact::Reaches { context, footprint, goes_on }))
                && self.origins.len() <= context as usize
            {
                self.origins.resize(context as usize, None);
                self.origins.push(Some(before));
            }
        }
        let earlier = system.thread_count(from);
        for other in if traced.repacks { 0 } else { earlier }..system.thread_count(to) {
            let origin = if other < earlier { self.context(system, from, other) } else { Some(before) };
            if let (Some(origin), Some(context)) = (origin, self.context(system, to, other).filter(|_| other != thread))
            {
                self.facts.insert((origin, Fact::Begets(context)));
            }
        }
        for &(blocked, footprint) in &traced.probes {
            let context = self.context(system, to, blocked).expect("a live thread");
            self.facts.insert((context, Fact::WaitsOn(footprint)));
        }
        to
    }

    pub fn by_context(&self) -> Vec<Vec<Fact>> {
        let mut facts = vec![Vec::new(); self.contexts.len()];
        self.facts.iter().for_each(|&(context, fact)| facts[context as usize].push(fact));
        facts
    }

    pub fn bytes(&self) -> u64 {
        (self.contexts.len() * 48 + self.facts.len() * 32) as u64
    }
}
