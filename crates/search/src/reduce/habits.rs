//! What threads have been seen to do: which postures follow which, and what the steps between them use.

use rustc_hash::{FxHashMap, FxHashSet};
use tessera_store::Id;

use super::footprints::Footprints;
use crate::model::{FootprintId, PostureId};
use crate::{Reducible, State};

/// Something that has been seen of a thread in some posture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    Steps {
        footprint: FootprintId,
        /// `None` if the thread ended.
        to: Option<PostureId>,
        /// The step ended at no switch point, so the next belongs to the same turn.
        goes_on: bool,
    },
    /// This decides whether it is blocked.
    WaitsOn(FootprintId),
    /// It started a thread in this posture, or another thread's step moved it to this one.
    Begets(PostureId),
    /// It has put off steps with this footprint, and may never be seen to take them.
    Postpones(FootprintId),
    /// It was alive while another thread's steps with this footprint were postponed.
    Overtakes(FootprintId),
}

impl Fact {
    pub fn successor(self) -> Option<PostureId> {
        match self {
            Self::Steps { to, .. } => to,
            Self::Begets(posture) => Some(posture),
            Self::WaitsOn(_) | Self::Postpones(_) | Self::Overtakes(_) => None,
        }
    }
}

#[derive(Default)]
pub struct Habits {
    pub footprints: Footprints,
    facts: FxHashSet<(PostureId, Fact)>,
    /// Each posture that has been reached, with the one from which a thread's own step first led there.
    origins: FxHashMap<PostureId, Option<PostureId>>,
}

impl Habits {
    pub fn fact_count(&self) -> usize {
        self.facts.len()
    }

    pub fn posture_count(&self) -> usize {
        self.origins.len()
    }

    pub fn origin(&self, posture: PostureId) -> Option<PostureId> {
        *self.origins.get(&posture)?
    }

    /// Takes a step, and learns from it.
    pub fn step<M: Reducible>(&mut self, system: &mut M, from: M::State, choice: usize) -> M::State {
        let (to, traced) = system.traced_step(from, choice);
        let Some(traced) = traced else { return to };
        let (thread, footprint, goes_on) = (to.running(), traced.footprint, !system.is_switch_point(to));
        let before = system.posture(from, thread).expect("a live thread");
        self.learn(system, before, Fact::Steps { footprint, to: system.posture(to, thread), goes_on });

        if let Some((waiting, postponed)) = system.posture(to, thread).zip(traced.postponed) {
            self.learn(system, waiting, Fact::Postpones(postponed));
        }

        let earlier = system.thread_count(from);
        let concerns_all = traced.moves_others || traced.postponed.is_some();
        for other in (if concerns_all { 0 } else { earlier }..system.thread_count(to)).filter(|&other| other != thread)
        {
            let Some(posture) = system.posture(to, other) else { continue };
            let origin = if other < earlier { system.posture(from, other) } else { Some(before) };
            if let Some(origin) = origin.filter(|&origin| origin != posture) {
                self.learn(system, origin, Fact::Begets(posture));
            }
            if let Some(postponed) = traced.postponed {
                self.learn(system, posture, Fact::Overtakes(postponed));
            }
        }
        to
    }

    fn learn(&mut self, system: &mut impl Reducible, posture: PostureId, fact: Fact) {
        if !self.facts.insert((posture, fact)) {
            return;
        }
        if let Fact::Steps { footprint, .. }
        | Fact::WaitsOn(footprint)
        | Fact::Postpones(footprint)
        | Fact::Overtakes(footprint) = fact
        {
            self.footprints.learn(system, footprint);
        }
        if let Some(next) = fact.successor().filter(|next| !self.origins.contains_key(next)) {
            self.origins.insert(next, matches!(fact, Fact::Steps { .. }).then_some(posture));
            let footprint = system.waits_on(next);
            self.learn(system, next, Fact::WaitsOn(footprint));
        }
    }

    pub fn by_posture(&self) -> Vec<Vec<Fact>> {
        let count = self.facts.iter().map(|(posture, _)| posture.index() + 1).max().unwrap_or(0);
        let mut facts = vec![Vec::new(); count];
        self.facts.iter().for_each(|&(posture, fact)| facts[posture.index()].push(fact));
        facts
    }

    pub fn bytes(&self) -> u64 {
        (self.origins.len() * 48 + self.facts.len() * 64) as u64
    }
}
