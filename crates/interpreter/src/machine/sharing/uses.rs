//! What a step reads and writes, under names that are the same in every state.
//!
//! An object's place in the arena changes from state to state. So a pinned object goes by its place, one that was shared
//! when some thread started by the name that it got then, and the rest by their type. Taking two objects for one can
//! only add conflicts.

use crate::bytecode::Op;
use crate::machine::{Machine, quick_hash};
use crate::value::{Object, ObjectName, Ref, Value};

/// Items are told apart modulo this.
const ITEMS: u32 = 64;
/// The part of an instance that adding an attribute changes besides. No name has this hash.
const ATTRIBUTE_ORDER: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Family {
    Pinned,
    Named,
    /// The unnamed instances of a pinned class.
    Instances,
    /// All other objects of one kind.
    Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    /// Equal for uses of one object, in any two states.
    pub object: u32,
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
    }

    /// Those since the last time this was asked, in order.
    pub fn take_uses(&mut self) -> impl Iterator<Item = Use> {
        self.name_uses(None);
        self.sharing.uses.sort_unstable();
        self.sharing.uses.dedup();
        self.sharing.uses.drain(..)
    }

    /// That writes the object under both names, so that uses before and after are not taken for unrelated.
    pub(crate) fn rename(&mut self, at: Ref, name: Option<ObjectName>) {
        self.note_use(at, None, true);
        self.arena.set_name(at, name);
        self.note_use(at, None, true);
    }

    fn family(&self, at: Ref) -> (Family, u32) {
        match (self.arena.name(at), self.arena.unlogged(at)) {
            _ if self.arena.is_pinned(at) => (Family::Pinned, at.0),
            (Some(name), _) => (Family::Named, name.get()),
            (_, Object::Instance(instance)) => match instance.class {
                Value::Class(class) if self.arena.is_pinned(class) => (Family::Instances, class.0),
                _ => (Family::Kind, 0),
            },
            (_, Object::List(_)) => (Family::Kind, 1),
            (_, Object::Dict(_)) => (Family::Kind, 2),
            (_, Object::Set(_)) => (Family::Kind, 3),
            (_, Object::Cell(_)) => (Family::Kind, 4),
            (_, Object::Iterator(..) | Object::Generator(_)) => (Family::Kind, 5),
            (_, Object::Function(_) | Object::Class(_) | Object::Free) => (Family::Kind, 6),
        }
    }

    fn note_use(&mut self, at: Ref, key: Option<u32>, is_write: bool) {
        /// A long step uses the same few things over and over.
        const TIDIED_EVERY: usize = 1 << 12;
        let ((family, number), is_private) = (self.family(at), at.index() >= self.sharing.shared_below);
        let uses = &mut self.sharing.uses;
        if uses.len() == uses.capacity() && uses.len() >= TIDIED_EVERY {
            uses.sort_unstable();
            uses.dedup();
            uses.reserve(uses.len());
        }
        uses.push(Use { object: number << 2 | family as u32, key, is_write, is_private });
    }

    /// Empties the arena's log. `part` says that only this part of that object was used.
    pub(super) fn name_uses(&mut self, part: Option<Part>) {
        while let Some((at, is_write)) = self.arena.pop_log() {
            let part = part.filter(|part| part.object == at);
            self.note_use(at, part.map(|part| part.key), is_write);
            if part.is_some_and(|part| part.is_new) {
                self.note_use(at, Some(ATTRIBUTE_ORDER), is_write);
            }
        }
    }

    /// The one variable that the next instruction loads or stores. Adding a key to a dict changes the whole.
    pub(super) fn next_part(&self) -> Option<Part> {
        let frame = self.frame();
        let op = frame.code.ops[frame.pc as usize];
        let part = |object: Ref, key: u32| Part { object, key, is_new: false };
        match op {
            Op::LoadGlobal(slot) | Op::StoreGlobal(slot) => {
                Some(part(self.modules[frame.code.module as usize].globals, slot))
            }
            Op::LoadAttribute(name) | Op::StoreAttribute(name) | Op::ImportFrom(name)
                if let Some((module, slot)) = self.own_global(self.peek(1), &frame.code.names[name as usize]) =>
            {
                Some(part(self.globals_list(module), slot))
            }
            Op::LoadAttribute(name) | Op::StoreAttribute(name) => {
                let (&Value::Instance(at), name) = (self.peek(1), &frame.code.names[name as usize]) else {
                    return None;
                };
                let is_new = matches!(op, Op::StoreAttribute(_))
                    && Some(at) != self.heap
                    && self.arena.unlogged(at).table()?.get_name(name).is_none();
                Some(Part { is_new, ..part(at, name.hash_code()) })
            }
            Op::LoadItem | Op::StoreItem => match (self.peek(2), self.peek(1)) {
                (&Value::List(at), &Value::Int(index)) if !self.arena.is_pinned(at) => {
                    (index >= 0).then(|| part(at, index as u32 % ITEMS))
                }
                // An instance's `__dict__` is left whole, since its attributes go by other keys.
                (&Value::Dict(at), key) => {
                    let (Object::Dict(table), hash) = (self.arena.unlogged(at), quick_hash(key)?) else { return None };
                    table.position(hash, |_, other| other.is(key)).map(|_| part(at, hash % ITEMS))
                }
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    object: Ref,
    key: u32,
    /// It is an attribute that the instance does not have yet.
    is_new: bool,
}
