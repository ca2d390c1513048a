//! What a step reads and writes, under names that are the same in every state.
//!
//! An object's place in the arena changes from state to state, so objects are named by their *family*: a pinned object
//! or a tagged instance is its own, a collection goes by the global or heap attribute that holds it, and the rest go by
//! type. Taking two objects for one can only add conflicts. A step that changes an object's family writes both.

use crate::bytecode::Op;
use crate::machine::{Machine, quick_hash};
use crate::value::{Object, Ref, Value};

/// The host's library sets this attribute to a number, on instances that are worth telling apart.
const TAG: &str = "_tag";
/// Items are told apart modulo this.
const ITEMS: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    Pinned(u32),
    Tagged(i64),
    /// By a global's slot, or the hash of a heap attribute's name.
    HeldBy(u32),
    Kind(std::mem::Discriminant<Object>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub family: Family,
    /// The variable, attribute or item. `None` stands for the whole object.
    pub key: Option<u32>,
    pub is_write: bool,
    /// No other thread could reach the object when the step began.
    pub is_private: bool,
}

impl Machine {
    /// From now until the next unpacking, notes each use of an object that exists already.
    pub fn note_uses(&mut self) {
        self.sharing.notes_uses = true;
        self.arena.begin_log();
        self.sharing.holders = self.holders();
    }

    /// Those since the last time this was asked.
    pub fn take_uses(&mut self) -> Vec<Use> {
        self.name_uses(None);
        self.sharing.uses.drain().collect()
    }

    /// The same at the end of a step.
    pub fn take_last_uses(&mut self) -> Vec<Use> {
        let (mut uses, after) = (self.take_uses(), self.holders());
        let existed = |held: &&(Ref, u32)| self.arena.is_logged(held.0);
        for &(at, _) in self.sharing.holders.iter().chain(after.iter().filter(existed)) {
            let families = [self.family(at), self.family_among(&after, at)];
            if families[0] != families[1] {
                uses.extend(families.map(|family| Use { family, key: None, is_write: true, is_private: false }));
            }
        }
        uses
    }

    fn holders(&self) -> Vec<(Ref, u32)> {
        let mut holders = Vec::new();
        let mut add = |value: &Value, name: u32| {
            if let Value::List(at) | Value::Dict(at) | Value::Set(at) = *value {
                holders.push((at, name));
            }
        };
        for module in self.modules.iter().filter(|module| module.is_user) {
            let Object::List(globals) = self.arena.unlogged(module.globals) else { continue };
            globals.iter().zip(0..).for_each(|(value, slot)| add(value, slot));
        }
        let heap = self.heap.and_then(|heap| self.arena.unlogged(heap).table());
        heap.iter().flat_map(|heap| heap.entries()).for_each(|entry| add(&entry.value, entry.hash));
        holders
    }

    pub fn family(&self, at: Ref) -> Family {
        self.family_among(&self.sharing.holders, at)
    }

    fn family_among(&self, holders: &[(Ref, u32)], at: Ref) -> Family {
        let object = self.arena.unlogged(at);
        if self.arena.is_pinned(at) {
            return Family::Pinned(at.0);
        }
        match object.table().and_then(|table| table.get_text(TAG)) {
            Some(&Value::Int(tag)) if self.is_of_system_class(object) => Family::Tagged(tag),
            _ => {
                // The least name, since the order of the heap's attributes is no part of a state.
                let holder = holders.iter().filter(|held| held.0 == at).map(|held| held.1).min();
                holder.map_or(Family::Kind(std::mem::discriminant(object)), Family::HeldBy)
            }
        }
    }

    /// A model's own objects could change their `_tag`, and so their name.
    fn is_of_system_class(&self, object: &Object) -> bool {
        matches!(object, Object::Instance(it) if it.class.reference().is_some_and(|at| at.index() < self.library_objects))
    }

    /// Empties the arena's log. `part` says that only this key of that object was used.
    pub(super) fn name_uses(&mut self, part: Option<(Ref, u32)>) {
        for (at, is_write) in self.arena.take_log() {
            let key = part.filter(|part| part.0 == at).map(|part| part.1);
            let is_private = at.index() >= self.sharing.shared_below;
            self.sharing.uses.insert(Use { family: self.family(at), key, is_write, is_private });
        }
    }

    /// The one variable that the next instruction loads or stores. Adding a key changes an order, and so the whole.
    pub(super) fn next_part(&self) -> Option<(Ref, u32)> {
        let frame = self.frame();
        let op = frame.code.ops[frame.pc as usize];
        match op {
            Op::LoadGlobal(slot) | Op::StoreGlobal(slot) => {
                Some((self.modules[frame.code.module as usize].globals, slot))
            }
            Op::LoadAttribute(name) | Op::StoreAttribute(name) => {
                let (&Value::Instance(at), name) = (self.peek(1), &frame.code.names[name as usize]) else {
                    return None;
                };
                let (is_own, is_load) =
                    (self.arena.unlogged(at).table()?.get_name(name).is_some(), matches!(op, Op::LoadAttribute(_)));
                // A tagged instance's data counts as one whole. Finding its methods uses none of that.
                let is_part = match self.family(at) {
                    Family::Tagged(_) => is_load && !is_own,
                    _ => is_load || is_own || Some(at) == self.heap,
                };
                is_part.then(|| (at, name.hash_code()))
            }
            Op::LoadItem | Op::StoreItem => match (self.peek(2), self.peek(1)) {
                (&Value::List(at), &Value::Int(index)) if !self.arena.is_pinned(at) => {
                    (index >= 0).then_some((at, index as u32 % ITEMS))
                }
                (&Value::Dict(at), key) => {
                    let (Object::Dict(table), hash) = (self.arena.unlogged(at), quick_hash(key)?) else { return None };
                    table.position(hash, |_, other| other.is(key)).map(|_| (at, hash % ITEMS))
                }
                _ => None,
            },
            _ => None,
        }
    }
}
