//! Judges each state on its own, in order of node: is it final, has a thread failed, do the properties hold?

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tessera_store::{Chunked, doubling_bytes};

use super::{Kind, Nearest};
use crate::graph::Node;
use crate::model::{PropertyKind, Standing, Truth};
use crate::{Judgeable, State};

/// What has been seen of one property.
pub struct Judged<S> {
    /// Its place among the system's.
    pub index: usize,
    pub kind: PropertyKind,
    known: FxHashMap<S, Truth>,
    /// Neighbouring states mostly look the same to a property.
    latest: Option<(S, Truth)>,
    /// The last state in which it was run. If it never found its attribute, the best hints are there.
    pub latest_state: Option<S>,
    /// Where it is violated; for `@reachable`, where it is true.
    pub nearest: Nearest,
    /// In some state it gave an answer, or failed for another reason than an unset attribute.
    pub is_ever_judged: bool,
    /// For `@always_eventually`.
    pub false_in: FixedBitSet,
}

/// A failure of a thread, or of the property with this index.
pub type FailureSite = (Kind, u32, Option<usize>);

pub struct Observations<S> {
    observed: Node,
    pub finals: Chunked<Node>,
    /// The first final node with each console.
    outputs: Chunked<Node>,
    known_outputs: FixedBitSet,
    pub failures: FxHashMap<FailureSite, Nearest>,
    /// Races, and deadlocks in which every thread is blocked, by line.
    pub hazards: FxHashMap<FailureSite, Nearest>,
    pub properties: Vec<Judged<S>>,
    /// The nodes at which there is a finding.
    pub bad: FixedBitSet,
}

/// Grows by doubling, where `FixedBitSet::grow_and_insert` would copy the set for each new bit.
pub fn insert_bit(set: &mut FixedBitSet, bit: u32) -> bool {
    if bit as usize >= set.len() {
        set.grow((bit as usize + 1).next_power_of_two());
    }
    !set.put(bit as usize)
}

impl<S: State> Judged<S> {
    #[inline]
    fn truth(&mut self, system: &mut impl Judgeable<State = S>, state: S) -> Truth {
        /// A property of `threads` sees nearly every state as new, so its answers are not worth keeping for ever.
        const MOST_KNOWN: usize = 1 << 20;
        let seen = system.as_seen_by(self.index, state);
        if let Some((_, truth)) = self.latest.filter(|latest| latest.0 == seen) {
            return truth;
        } else if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        let truth = *self.known.entry(seen).or_insert_with(|| system.truth(self.index, state));
        (self.latest, self.latest_state) = (Some((seen, truth)), Some(state));
        truth
    }

    /// What only a complete search can say of it.
    pub fn finding_at_completion(&self, has_finals: bool) -> Option<Kind> {
        match self.kind {
            PropertyKind::AtEnd => (!has_finals).then_some(Kind::AtEnd),
            _ if !self.is_ever_judged => Some(Kind::Exception),
            PropertyKind::Reachable => self.nearest.found().is_none().then_some(Kind::Unreachable),
            PropertyKind::Invariant | PropertyKind::AlwaysEventually => None,
        }
    }

    /// An `@always_eventually` that has only ever met an unset attribute is more likely misspelt than starved.
    pub fn violation(&self) -> Option<&[Node]> {
        self.nearest.found().filter(|_| self.kind != PropertyKind::Reachable && self.is_ever_judged)
    }
}

impl<S: State> Observations<S> {
    pub fn new(system: &impl Judgeable<State = S>) -> Self {
        let judged = |(index, kind)| {
            let (known, latest, latest_state, nearest, is_ever_judged, false_in) = Default::default();
            Judged { index, kind, known, latest, latest_state, nearest, is_ever_judged, false_in }
        };
        let properties = system.property_kinds().into_iter().enumerate().map(judged).collect();
        let (observed, finals, outputs, known_outputs, failures, hazards, bad) = Default::default();
        Self { observed, finals, outputs, known_outputs, failures, hazards, properties, bad }
    }

    /// The nodes below this one have been observed.
    #[inline]
    pub fn observed(&self) -> Node {
        self.observed
    }

    pub fn outputs(&self) -> &Chunked<Node> {
        &self.outputs
    }

    /// Takes the next node. `layer` is the first node at its depth.
    #[inline]
    pub fn observe(&mut self, system: &mut impl Judgeable<State = S>, state: S, layer: Node) {
        let node = self.observed;
        self.observed += 1;
        let standing = system.standing(state);
        match standing {
            Standing::Running => {
                let mut hazards = Vec::new();
                system.hazards(state, &mut hazards);
                for (kind, line) in hazards {
                    self.hazards.entry((kind, line, None)).or_default().offer(node, layer);
                    insert_bit(&mut self.bad, node);
                }
            }
            Standing::Final { output } => {
                self.finals.push(node);
                if insert_bit(&mut self.known_outputs, output as u32) {
                    self.outputs.push(node);
                }
            }
            Standing::Failed(kind, line) => {
                self.failures.entry((kind, line, None)).or_default().offer(node, layer);
                insert_bit(&mut self.bad, node);
            }
        }
        if !self.properties.is_empty() {
            self.judge(system, state, (node, layer), matches!(standing, Standing::Final { .. }));
        }
    }

    fn judge(&mut self, system: &mut impl Judgeable<State = S>, state: S, (node, layer): (Node, Node), is_final: bool) {
        use PropertyKind::*;
        for (index, judged) in self.properties.iter_mut().enumerate().filter(|(_, it)| is_final || it.kind != AtEnd) {
            let (kind, truth) = (judged.kind, judged.truth(system, state));
            judged.is_ever_judged |= truth != Truth::Unset;
            let is_violated = match (kind, truth) {
                (_, Truth::Failed(kind, line)) => {
                    self.failures.entry((kind, line, Some(index))).or_default().offer(node, layer);
                    insert_bit(&mut self.bad, node);
                    false
                }
                (Invariant | AtEnd, Truth::False) => true,
                (AlwaysEventually, Truth::False | Truth::Unset) => {
                    insert_bit(&mut judged.false_in, node);
                    is_final
                }
                _ => false,
            };
            if is_violated {
                insert_bit(&mut self.bad, node);
            }
            if is_violated || (kind == Reachable && truth == Truth::True) {
                judged.nearest.offer(node, layer);
            }
        }
    }

    pub fn has_failed_thread(&self) -> bool {
        self.failures.keys().any(|site| site.2.is_none())
    }

    pub fn finding_count(&self, complete: bool) -> usize {
        let has_finding = |judged: &&Judged<S>| {
            judged.violation().is_some()
                || (complete && judged.finding_at_completion(!self.finals.is_empty()).is_some())
        };
        self.failures.len() + self.hazards.len() + self.properties.iter().filter(has_finding).count()
    }

    pub fn bytes(&self) -> u64 {
        let known = |judged: &Judged<S>| doubling_bytes(judged.known.len(), judged.known.capacity(), 32);
        self.finals.bytes() + self.outputs.bytes() + self.properties.iter().map(known).sum::<u64>()
    }
}
