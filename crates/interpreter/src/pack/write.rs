//! Writes values, objects and threads as tokens.

use super::Atoms;
use super::ownership::{NONE, SHARED, Scratch};
use super::token::{self, FORM_BITS, form, kind};
use crate::limits;
use crate::machine::{Thread, quick_hash};
use crate::value::{Arena, Cursor, Object, Ref, Table, Value};

pub struct Writer<'a> {
    pub bytes: &'a mut Vec<u8>,
    /// Places in the arena, until the memory's objects have their numbers.
    pub imports: &'a mut Vec<u32>,
    pub handles: &'a mut Vec<u32>,
    pub atoms: &'a mut Atoms,
    pub scratch: &'a mut Scratch,
    pub arena: &'a Arena,
    pub unpacked_bytes: &'a [u8],
    /// The thread being packed, or `SHARED` for the memory.
    pub owner: u32,
}

impl Writer<'_> {
    #[inline]
    fn number(&mut self, number: usize) {
        token::put(self.bytes, token::NUMBER, number as u64);
    }

    #[inline]
    fn simple(&mut self, form: u64, detail: usize) {
        token::put(self.bytes, token::SIMPLE, ((detail as u64) << FORM_BITS) | form);
    }

    #[inline]
    pub fn own_number(&mut self, at: Ref) -> u32 {
        let next = self.scratch.queue.len() as u32;
        let mark = self.scratch.mark(at);
        if mark.number != NONE {
            return mark.number;
        }
        (mark.number, mark.owner) = (next, self.owner);
        self.scratch.queue.push(at);
        next
    }

    #[inline]
    fn reference(&mut self, variant: u64, at: Ref) {
        let (tag, number) = if self.arena.is_pinned(at) {
            (token::PINNED, at.0)
        } else if self.owner != SHARED && self.scratch.mark(at).owner == SHARED {
            let mark = self.scratch.mark(at);
            if mark.import.0 != self.owner {
                mark.import = (self.owner, self.imports.len() as u32);
                self.imports.push(at.0);
                // Threads that work on different objects then differ in their bytes, and so in their habits.
                self.name(at);
            }
            (token::IMPORTED, self.scratch.mark(at).import.1)
        } else {
            (token::OWN, self.own_number(at))
        };
        token::put(self.bytes, tag, (u64::from(number) << FORM_BITS) | variant);
    }

    pub fn value(&mut self, value: &Value) {
        const SMALL: std::ops::Range<i64> = -(1 << 59)..1 << 59;
        match value {
            Value::Int(number) if SMALL.contains(number) => {
                token::put(self.bytes, token::INT, ((number << 1) ^ (number >> 63)) as u64)
            }
            Value::Str(_) => token::put(self.bytes, token::ATOM, self.atoms.number(value).into()),
            Value::Unbound => self.simple(form::UNBOUND, 0),
            Value::None => self.simple(form::NONE, 0),
            Value::NotImplemented => self.simple(form::NOT_IMPLEMENTED, 0),
            Value::Ellipsis => self.simple(form::ELLIPSIS, 0),
            Value::Bool(truth) => self.simple(form::BOOL, usize::from(*truth)),
            Value::Type(kind) => self.simple(form::TYPE, *kind as usize),
            Value::Host(call) => self.simple(form::HOST, *call as usize),
            Value::Handle(handle) => self.handle(*handle),
            Value::Module(module) => self.simple(form::MODULE, *module as usize),
            Value::Handler(pc) => self.simple(form::HANDLER, *pc as usize),
            Value::Cursor(cursor) => self.cursor(*cursor),
            Value::Tuple(items) => self.compound(form::TUPLE, items),
            Value::Slice(items) => self.compound(form::SLICE, items),
            Value::Method(items) => self.compound(form::METHOD, items),
            Value::Super(items) => self.compound(form::SUPER, items),
            Value::FrozenSet(members) => {
                self.simple(form::FROZEN_SET, 0);
                self.table(members, false);
            }
            other => match token::split_reference(other) {
                Some((variant, at)) => self.reference(variant, at),
                None => token::put(self.bytes, token::ATOM, self.atoms.number(other).into()),
            },
        }
    }

    fn name(&mut self, at: Ref) {
        if let Some(name) = self.arena.name(at).filter(|_| !self.scratch.is_copy) {
            token::put(self.bytes, token::NAME, name.get().into());
        }
    }

    /// A copy gets handles of its own, so it holds only their places in `handles`.
    fn handle(&mut self, handle: u32) {
        let known = self.scratch.is_copy.then(|| self.handles.iter().position(|&known| known == handle)).flatten();
        self.simple(
            form::HANDLE,
            if self.scratch.is_copy { known.unwrap_or(self.handles.len()) } else { handle as usize },
        );
        self.handles.extend(known.is_none().then_some(handle));
    }

    fn cursor(&mut self, cursor: Cursor) {
        self.simple(form::CURSOR, cursor.position as usize);
        self.number(cursor.size as usize);
        if cursor.size > 0 {
            self.number(cursor.last_hash as usize);
        }
    }

    /// One tuple can be held many times over, so the bytes may be far larger than the memory.
    fn is_overfull(&self) -> bool {
        self.bytes.len() >= limits::PACKED_BYTES
    }

    fn compound(&mut self, form: u64, items: &[Value]) {
        self.simple(form, 0);
        self.values(items);
    }

    fn values(&mut self, values: &[Value]) {
        self.number(values.len());
        if !self.is_overfull() {
            values.iter().for_each(|value| self.value(value));
        }
    }

    fn table(&mut self, table: &Table, has_values: bool) {
        self.number(table.len());
        for entry in if self.is_overfull() { &[] } else { table.entries() } {
            self.value(&entry.key);
            if !matches!(entry.key, Value::Str(_)) && quick_hash(&entry.key).is_none() {
                self.number(entry.hash as usize);
            }
            if has_values {
                self.value(&entry.value);
            }
        }
    }

    pub fn object(&mut self, at: Ref) {
        self.name(at);
        if let Some(origin) = self.arena.origin(at).filter(|origin| origin.is_leaf) {
            return self.bytes.extend_from_slice(&self.unpacked_bytes[origin.start as usize..origin.end as usize]);
        }
        let object = self.arena.unlogged(at);
        match object {
            Object::Free => unreachable!("a reference to a freed object"),
            Object::Dict(_) => self.number(kind::DICT),
            Object::Set(_) => self.number(kind::SET),
            Object::List(items) => {
                self.number(kind::LIST);
                self.values(items);
            }
            Object::Instance(instance) => {
                self.number(kind::INSTANCE);
                self.value(&instance.class);
                self.value(&instance.payload);
            }
            Object::Cell(content) => {
                self.number(kind::CELL);
                self.value(content);
            }
            Object::Iterator(source, cursor) => {
                self.number(kind::ITERATOR);
                self.value(source);
                self.cursor(*cursor);
            }
            Object::Function(function) => {
                self.number(kind::FUNCTION);
                self.number(function.code.id as usize);
                self.values(&function.bound);
            }
            Object::Class(class) => {
                self.number(kind::CLASS);
                self.value(&Value::Str(class.name.clone()));
                self.value(&class.metaclass);
                self.values(&class.bases);
                self.values(&class.ancestors);
            }
            Object::Generator(generator) => {
                for number in
                    [kind::GENERATOR, generator.code.id as usize, generator.state as usize, generator.pc as usize]
                {
                    self.number(number);
                }
                self.values(&generator.slots);
            }
        }
        if let Some(table) = object.table() {
            self.table(table, !matches!(object, Object::Set(_)));
        }
    }

    pub fn thread(&mut self, thread: &Thread) {
        let has_stores = !thread.stores.is_empty() || !thread.overwritten.is_empty();
        self.number(thread.waiting as usize * 4 + usize::from(has_stores) * 2 + usize::from(thread.is_interrupted));
        if !thread.overwritten.is_empty() {
            // No store is to `Unbound`, so that parts the two lists.
            self.values([&thread.stores[..], &[Default::default()], &thread.overwritten].concat().as_flattened());
        } else if has_stores {
            self.values(thread.stores.as_flattened());
        }
        self.values(&thread.stack);
        self.number(thread.frames.len());
        for frame in &thread.frames {
            for number in [frame.code.id, frame.pc, frame.base, frame.on_return as u32] {
                self.number(number as usize);
            }
            self.value(&frame.generator.map_or(Value::Unbound, Value::Generator));
            self.number(frame.answers.len());
            for answer in &frame.answers {
                self.values(&answer.call);
                self.value(&answer.result);
            }
        }
    }
}
