//! Judges each state on its own, in order of node: is it final, has a thread failed, do the properties hold?

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tessera_emulator::store::{Chunked, doubling_bytes};
use tessera_emulator::view::FailureKind;
use tessera_emulator::{Call, Property, PropertyKind, State, System};

use super::idleness::halted_threads;
use super::{Kind, Nearest};
use crate::graph::Node;

#[derive(Clone, Copy, PartialEq)]
enum Truth {
    True,
    False,
    /// It read a heap attribute that is not set.
    Unset,
    Failed(Kind, u32),
}

pub struct Judged {
    pub property: Property,
    known: FxHashMap<State, Truth>,
    /// Neighbouring states mostly look the same to a property.
    latest: Option<(State, Truth)>,
    /// The last state in which it was run. If it never found its attribute, the best hints are there.
    pub latest_state: Option<State>,
    /// Where it is violated; for `@reachable`, where it is true.
    pub nearest: Nearest,
    /// In some state it gave an answer, or failed for another reason than an unset attribute.
    pub is_ever_judged: bool,
    /// For `@always_eventually`.
    pub false_in: FixedBitSet,
}

/// A failure of a thread, or of the property with this index.
pub type FailureSite = (Kind, u32, Option<usize>);

#[derive(Default)]
pub struct Observations {
    observed: Node,
    pub finals: Chunked<Node>,
    /// The first final node with each console.
    outputs: Chunked<Node>,
    final_consoles: FixedBitSet,
    pub failures: FxHashMap<FailureSite, Nearest>,
    /// Races, and deadlocks in which every thread is blocked, by line.
    pub hazards: FxHashMap<FailureSite, Nearest>,
    pub properties: Vec<Judged>,
    /// The nodes at which there is a finding.
    pub bad: FixedBitSet,
}

fn kind_of(failure: FailureKind) -> Kind {
    match failure {
        FailureKind::Assertion => Kind::Assertion,
        FailureKind::Exception => Kind::Exception,
        FailureKind::Runaway => Kind::Runaway,
    }
}

/// A race is reported at the earlier of its two lines.
pub fn race_line(system: &mut System, state: State, [one, other]: [usize; 2]) -> u32 {
    system.place(state, one).1.min(system.place(state, other).1)
}

fn hazards(system: &mut System, state: State) -> Vec<(Kind, u32)> {
    if let Some(&thread) = halted_threads(system, state).first() {
        return vec![(Kind::Deadlock, system.place(state, thread).1)];
    }
    let races = if system.options().preempt { system.races(state) } else { Vec::new() };
    races.into_iter().map(|pair| (Kind::Race, race_line(system, state, pair))).collect()
}

/// Grows by doubling, where `FixedBitSet::grow_and_insert` would copy the set for each new bit.
pub fn insert_bit(set: &mut FixedBitSet, bit: u32) -> bool {
    if bit as usize >= set.len() {
        set.grow((bit as usize + 1).next_power_of_two());
    }
    !set.put(bit as usize)
}

impl Judged {
    #[inline]
    fn truth(&mut self, system: &mut System, state: State) -> Truth {
        /// A property of `threads` sees nearly every state as new, so its answers are not worth keeping for ever.
        const MOST_KNOWN: usize = 1 << 20;
        let seen = system.as_seen_by(&self.property.question, state);
        if let Some((_, truth)) = self.latest.filter(|latest| latest.0 == seen) {
            return truth;
        } else if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        let truth = *self.known.entry(seen).or_insert_with(|| match system.ask(&self.property.question, state) {
            Ok(answer) if answer.is_true => Truth::True,
            Ok(_) => Truth::False,
            Err(failure) if failure.is_unset_heap_attribute && self.property.kind != PropertyKind::AtEnd => {
                Truth::Unset
            }
            Err(failure) => {
                let (kind, line) = system.kind_and_line(&failure);
                Truth::Failed(kind_of(kind), line)
            }
        });
        (self.latest, self.latest_state) = (Some((seen, truth)), Some(state));
        truth
    }

    /// What only a complete search can say of it.
    pub fn finding_at_completion(&self, has_finals: bool) -> Option<Kind> {
        match self.property.kind {
            PropertyKind::AtEnd => (!has_finals).then_some(Kind::AtEnd),
            _ if !self.is_ever_judged => Some(Kind::Exception),
            PropertyKind::Reachable => self.nearest.found().is_none().then_some(Kind::Unreachable),
            PropertyKind::Invariant | PropertyKind::AlwaysEventually => None,
        }
    }

    /// An `@always_eventually` that has only ever met an unset attribute is more likely misspelt than starved.
    pub fn violation(&self) -> Option<&[Node]> {
        self.nearest.found().filter(|_| self.property.kind != PropertyKind::Reachable && self.is_ever_judged)
    }
}

impl Observations {
    pub fn new(system: &System) -> Self {
        let judged = |property: &Property| {
            let (known, latest, latest_state, nearest, is_ever_judged, false_in) = Default::default();
            Judged { property: property.clone(), known, latest, latest_state, nearest, is_ever_judged, false_in }
        };
        Self { properties: system.properties().iter().map(judged).collect(), ..Self::default() }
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
    pub fn observe(&mut self, system: &mut System, state: State, layer: Node) {
        let node = self.observed;
        self.observed += 1;
        let call = system.pending(state);
        let is_final = call == Call::Finished && system.is_final(state);
        if is_final {
            self.finals.push(node);
            if insert_bit(&mut self.final_consoles, state.console()) {
                self.outputs.push(node);
            }
        } else if let (Call::Failed { .. }, Some(failure)) = (call, system.failure(state)) {
            let (kind, line) = system.kind_and_line(failure);
            self.failures.entry((kind_of(kind), line, None)).or_default().offer(node, layer);
            insert_bit(&mut self.bad, node);
        }
        if system.options().has_kernel {
            for (kind, line) in hazards(system, state) {
                self.hazards.entry((kind, line, None)).or_default().offer(node, layer);
                insert_bit(&mut self.bad, node);
            }
        }
        if !self.properties.is_empty() {
            self.judge(system, state, (node, layer), is_final);
        }
    }

    fn judge(&mut self, system: &mut System, state: State, (node, layer): (Node, Node), is_final: bool) {
        use PropertyKind::*;
        for (index, judged) in
            self.properties.iter_mut().enumerate().filter(|(_, it)| is_final || it.property.kind != AtEnd)
        {
            let (kind, truth) = (judged.property.kind, judged.truth(system, state));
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
        let has_finding = |judged: &&Judged| {
            judged.violation().is_some()
                || (complete && judged.finding_at_completion(!self.finals.is_empty()).is_some())
        };
        self.failures.len() + self.hazards.len() + self.properties.iter().filter(has_finding).count()
    }

    pub fn bytes(&self) -> u64 {
        let known = |judged: &Judged| doubling_bytes(judged.known.len(), judged.known.capacity(), 32);
        self.finals.bytes() + self.outputs.bytes() + self.properties.iter().map(known).sum::<u64>()
    }
}
