//! Packing.

use super::ownership::{NONE, SHARED, Scratch};
use super::token::{self, FORM_BITS, form, kind};
use super::{Atoms, Packed};
use crate::interrupt::{Result, refuse, unsupported};
use crate::limits;
use crate::machine::{Machine, Thread, quick_hash};
use crate::value::{Arena, Cursor, Object, Ref, Table, Value, all_identical};

struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    atoms: &'a mut Atoms,
    scratch: &'a mut Scratch,
    arena: &'a Arena,
    /// The thread being packed, or `SHARED` for the memory.
    owner: u32,
    imports: &'a mut Vec<Ref>,
}

impl Machine {
    /// Packs the memory and these threads, each with its number. Threads that were never unpacked keep their bytes.
    pub fn pack(&mut self, threads: &[(u32, &Thread)], packed: &mut Packed) -> Result<()> {
        self.scratch.begin(&self.arena);
        packed.memory.clear();
        packed.stale.clear();
        packed.threads.resize_with(threads.len(), Vec::new);
        token::put(&mut packed.memory, token::NUMBER, 0);
        self.write_patches(&mut packed.memory);
        self.write_queue(0, SHARED, &mut packed.memory, &mut Vec::new());
        let numbered = self.scratch.queue.len();
        self.find_owners(threads, &mut packed.stale)?;

        let mut tables = std::mem::take(&mut self.others);
        let shared = std::mem::take(&mut self.scratch.queue);
        for (&(number, thread), bytes) in threads.iter().zip(&mut packed.threads) {
            let mut imports = Vec::new();
            bytes.clear();
            self.writer(number, bytes, &mut imports).thread(thread);
            self.write_queue(0, number, bytes, &mut imports);
            token::put(bytes, token::NUMBER, kind::END as u64);
            self.scratch.queue.clear();
            if !imports.is_empty() {
                tables.push((number, imports));
            }
        }
        self.scratch.queue = shared;

        if !tables.is_empty() {
            crate::sort::sort_by_key(&mut tables, |table| table.0);
            let mut head = Vec::new();
            self.writer(SHARED, &mut head, &mut Vec::new()).tables(&tables);
            packed.memory.splice(..1, head);
            self.write_queue(numbered, SHARED, &mut packed.memory, &mut Vec::new());
        }
        token::put(&mut packed.memory, token::NUMBER, kind::END as u64);
        tables.retain(|table| threads.iter().all(|thread| thread.0 != table.0));
        self.others = tables;
        packed.threads.iter().chain([&packed.memory]).try_for_each(|bytes| check_size(bytes.len()))
    }

    /// A deep copy of one value, which shares nothing but pinned objects with the memory.
    pub fn pack_value(&mut self, value: &Value) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.scratch.begin(&self.arena);
        self.writer(SHARED, &mut bytes, &mut Vec::new()).value(value);
        self.write_queue(0, SHARED, &mut bytes, &mut Vec::new());
        token::put(&mut bytes, token::NUMBER, kind::END as u64);
        // The copy of a class would be another class, and `isinstance` would quietly turn false.
        if self.scratch.queue.iter().any(|&at| matches!(self.arena.get(at), Object::Class(_))) {
            return Err(unsupported("storing an instance of a class that is not defined at the top level"));
        }
        check_size(bytes.len()).map(|()| bytes)
    }

    fn writer<'a>(&'a mut self, owner: u32, bytes: &'a mut Vec<u8>, imports: &'a mut Vec<Ref>) -> Writer<'a> {
        Writer { bytes, atoms: &mut self.atoms, scratch: &mut self.scratch, arena: &self.arena, owner, imports }
    }

    fn put_in_order(&mut self, at: Ref) {
        if matches!(self.arena.get(at), Object::Set(_)) || Some(at) == self.heap {
            self.arena.ordered_set(at);
        }
    }

    fn write_patches(&mut self, bytes: &mut Vec<u8>) {
        for index in 0..self.arena.patched().len() {
            let at = self.arena.patched()[index].0;
            self.put_in_order(at);
            if !is_unchanged(self.arena.get(at), &self.arena.patched()[index].1) {
                token::put(bytes, token::NUMBER, at.index() as u64 + 1);
                self.writer(SHARED, bytes, &mut Vec::new()).object(at);
            }
        }
        token::put(bytes, token::NUMBER, 0);
    }

    /// Writes the numbered objects from `next` on, which numbers more as it goes.
    fn write_queue(&mut self, mut next: usize, owner: u32, bytes: &mut Vec<u8>, imports: &mut Vec<Ref>) {
        while let Some(&at) = self.scratch.queue.get(next) {
            self.put_in_order(at);
            self.writer(owner, bytes, imports).object(at);
            next += 1;
        }
    }

    /// Only needed where two threads may share what the heap and globals do not lead to.
    fn find_owners(&mut self, threads: &[(u32, &Thread)], stale: &mut Vec<u32>) -> Result<()> {
        let Self { scratch, arena, others, .. } = self;
        if threads.len() < 2 && others.iter().flat_map(|table| &table.1).all(|&at| scratch.mark(at).owner == SHARED) {
            return Ok(());
        }
        let mut budget = limits::PACKED_BYTES;
        for &(number, thread) in threads {
            thread.each_value(&mut |value| scratch.claim(arena, value, number, &mut budget));
        }
        for (number, imports) in others.iter() {
            imports.iter().for_each(|&at| scratch.claim(arena, &Value::Cell(at), *number, &mut budget));
        }
        let has_its_own = |table: &&(u32, Vec<Ref>)| table.1.iter().any(|&at| scratch.mark(at).owner == table.0);
        stale.extend(others.iter().filter(has_its_own).map(|table| table.0));
        check_size(limits::PACKED_BYTES - budget)
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes >= limits::PACKED_BYTES {
        return Err(refuse(
            "MemoryError",
            format!("one state is larger than the limit of {} MB", limits::PACKED_BYTES >> 20),
        ));
    }
    Ok(())
}

fn is_unchanged(now: &Object, original: &Object) -> bool {
    match (now, original) {
        (Object::List(a), Object::List(b)) => all_identical(a, b),
        (Object::Cell(a), Object::Cell(b)) => a.is(b),
        (Object::Class(a), Object::Class(b)) if a.name != b.name => false,
        _ => now.table().zip(original.table()).is_some_and(|(a, b)| {
            a.len() == b.len()
                && a.entries().iter().zip(b.entries()).all(|(a, b)| a.key.is(&b.key) && a.value.is(&b.value))
        }),
    }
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
    fn own_number(&mut self, at: Ref) -> u32 {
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
                self.imports.push(at);
            }
            (token::IMPORTED, mark.import.1)
        } else {
            (token::OWN, self.own_number(at))
        };
        token::put(self.bytes, tag, (u64::from(number) << FORM_BITS) | variant);
    }

    fn value(&mut self, value: &Value) {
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

    fn object(&mut self, at: Ref) {
        let object = self.arena.get(at);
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

    fn thread(&mut self, thread: &Thread) {
        let has_stores = !thread.stores.is_empty();
        self.number(thread.waiting as usize * 4 + usize::from(has_stores) * 2 + usize::from(thread.is_interrupted));
        if has_stores {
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

    fn tables(&mut self, tables: &[(u32, Vec<Ref>)]) {
        self.number(tables.len());
        for (thread, imports) in tables {
            self.number(*thread as usize);
            self.number(imports.len());
            for &at in imports {
                let number = self.own_number(at);
                self.number(number as usize);
            }
        }
    }
}
