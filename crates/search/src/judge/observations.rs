//! Judges each state on its own, in order of node: is it final, has a thread failed, do the properties hold?

use std::collections::hash_map::Entry;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tessera_deadline::attempt;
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
    /// Where a thread, or the property with this index, met something that the system lacks. By line.
    pub unsupported: FxHashMap<(u32, Option<usize>), Nearest>,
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
    /// `None` after a cut.
    #[inline]
    fn truth(&mut self, system: &mut impl Judgeable<State = S>, state: S) -> Option<Truth> {
        /// A property of `threads` sees nearly every state as new, so its answers are not worth keeping for ever.
        const MOST_KNOWN: usize = 1 << 20;
        let seen = system.as_seen_by(self.index, state);
        if let Some((_, truth)) = self.latest.filter(|latest| latest.0 == seen) {
            return Some(truth);
        } else if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        let truth = match self.known.entry(seen) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => *place.insert(attempt(|| system.truth(self.index, state))?),
        };
        (self.latest, self.latest_state) = (Some((seen, truth)), Some(state));
        Some(truth)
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
        let (observed, finals, outputs, known_outputs, failures, hazards, unsupported, bad) = Default::default();
        Self { observed, finals, outputs, known_outputs, failures, hazards, unsupported, properties, bad }
    }

    /// The nodes below this one have been observed.
    #[inline]
    pub fn observed(&self) -> Node {
        self.observed
    }

    pub fn outputs(&self) -> &Chunked<Node> {
        &self.outputs
    }

    /// Takes the next node. `layer` is the first node at its depth. After a cut it returns false, and that node is still
    /// the next. What it had seen of it by then is true, and does no harm when seen again.
    #[inline]
    pub fn observe(&mut self, system: &mut impl Judgeable<State = S>, state: S, layer: Node) -> bool {
        let (node, standing) = (self.observed, system.standing(state));
        match standing {
            Standing::Running => {
                let mut hazards = Vec::new();
                if attempt(|| system.hazards(state, &mut hazards)).is_none() {
                    return false;
                }
                for (kind, line) in hazards {
                    self.hazards.entry((kind, line, None)).or_default().offer(node, layer);
                    insert_bit(&mut self.bad, node);
                }
            }
            Standing::Final { output } => {
                if insert_bit(&mut self.known_outputs, output as u32) {
                    self.outputs.push(node);
                }
            }
            Standing::Failed(kind, line) => {
                self.failures.entry((kind, line, None)).or_default().offer(node, layer);
                insert_bit(&mut self.bad, node);
            }
            Standing::Unsupported(line) => self.unsupported.entry((line, None)).or_default().offer(node, layer),
        }
        let is_final = matches!(standing, Standing::Final { .. });
        // An unsupported state lies in the middle of a step, where the real program would not have stopped.
        let is_judged = !self.properties.is_empty() && !matches!(standing, Standing::Unsupported(_));
        if is_judged && self.judge(system, state, (node, layer), is_final).is_none() {
            return false;
        } else if is_final {
            self.finals.push(node);
        }
        self.observed += 1;
        true
    }

    /// Gives up on the next node.
    pub fn skip(&mut self) {
        self.observed += 1;
    }

    fn judge(
        &mut self,
        system: &mut impl Judgeable<State = S>,
        state: S,
        (node, layer): (Node, Node),
        is_final: bool,
    ) -> Option<()> {
        use PropertyKind::*;
        for (index, judged) in self.properties.iter_mut().enumerate().filter(|(_, it)| is_final || it.kind != AtEnd) {
            let (kind, truth) = (judged.kind, judged.truth(system, state)?);
            if let Truth::Unsupported(line) = truth {
                self.unsupported.entry((line, Some(index))).or_default().offer(node, layer);
                continue;
            }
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
        Some(())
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
