//! Unpacking. The bytes come from `write`, so they are trusted.

use std::rc::Rc;

use super::Atoms;
use super::token::{self, FORM_BITS, form, kind};
use crate::bytecode::Code;
use crate::machine::{Answer, Frame, Machine, OnReturn, Thread, quick_hash};
use crate::value::{
    Arena, Class, Cursor, Entry, FrozenSet, Function, Generator, GeneratorState, Instance, Object, ObjectName, Origin,
    Ref, Table, Tuple, Type, Value,
};

struct Reader<'a> {
    bytes: &'a [u8],
    atoms: &'a Atoms,
    codes: &'a [Rc<Code>],
    /// The place of the object numbered 0. The others follow it.
    first: u32,
    /// The place of the memory's first object, and the numbers there of the thread's imports.
    imports: (u32, &'a [u32]),
    /// For a copy: what stands for each of its handles.
    handles: Option<&'a [u32]>,
    /// See `Origin::is_leaf`. It is about the object that is being read.
    is_leaf: bool,
}

impl Machine {
    /// Replaces the machine's memory. Every value and thread from before becomes invalid.
    pub fn unpack_memory(&mut self, bytes: &[u8]) {
        self.forget_everything();
        let mut earlier = std::mem::take(&mut self.unpacked_bytes);
        let (mut reader, arena) = self.reader(bytes, &[]);
        reader.first = arena.first_unpinned().0;
        while let Some(place) = reader.number().checked_sub(1) {
            let kind = reader.number();
            arena.install(Ref(place as u32), reader.object(kind).expect("a pinned object"));
        }
        reader.memory_objects(arena, bytes.len(), &earlier);
        self.unpacked = reader.first..arena.places() as u32;
        bytes.clone_into(&mut earlier);
        self.unpacked_bytes = earlier;
        self.begin_sharing();
        if let Some(heap) = self.heap {
            self.arena.assume_ordered(heap);
        }
    }

    /// Unpacks a thread of the memory that was unpacked last.
    pub fn unpack_thread(&mut self, bytes: &[u8], imports: &[u32]) -> Thread {
        let (mut reader, arena) = self.reader(bytes, imports);
        let thread = reader.thread();
        reader.objects(arena);
        thread
    }

    /// See `pack_value`. `handles` take the place of those that the value held, as far as they go.
    pub fn unpack_value(&mut self, bytes: &[u8], handles: &[u32]) -> Value {
        let (mut reader, arena) = self.reader(bytes, &[]);
        reader.handles = Some(handles);
        let value = reader.value();
        reader.objects(arena);
        value
    }

    /// For a value whose imports are at these places.
    pub(super) fn unpack_with_imports(&mut self, bytes: &[u8], places: &[u32]) -> Value {
        let (mut reader, arena) = self.reader(bytes, places);
        reader.imports.0 = 0;
        let value = reader.value();
        reader.objects(arena);
        value
    }

    fn reader<'a>(&'a mut self, bytes: &'a [u8], imports: &'a [u32]) -> (Reader<'a>, &'a mut Arena) {
        let (first, imports) = (self.arena.places() as u32, (self.unpacked.start, imports));
        (
            Reader { bytes, atoms: &self.atoms, codes: &self.codes, first, imports, handles: None, is_leaf: false },
            &mut self.arena,
        )
    }
}

fn fits<T>(checked: crate::interrupt::Result<T>) -> T {
    checked.ok().expect("it was within the limits when it was packed")
}

impl Reader<'_> {
    #[inline]
    fn number(&mut self) -> usize {
        token::take(&mut self.bytes).1 as usize
    }

    fn code(&mut self) -> Rc<Code> {
        self.codes[self.number()].clone()
    }

    #[inline(always)]
    fn value(&mut self) -> Value {
        match token::take(&mut self.bytes) {
            (token::INT, payload) => Value::Int((payload >> 1) as i64 ^ -((payload & 1) as i64)),
            (token::ATOM, payload) => self.atoms.get(payload as u32).copy(),
            (tag, payload) => self.rarer_value(tag, payload),
        }
    }

    fn rarer_value(&mut self, tag: u64, payload: u64) -> Value {
        let (low, high) = (payload % (1 << FORM_BITS), (payload >> FORM_BITS) as u32);
        self.is_leaf &= tag != token::OWN && (tag, low) != (token::SIMPLE, form::HANDLE);
        match tag {
            token::PINNED => token::join_reference(low, Ref(high)),
            token::OWN => token::join_reference(low, Ref(self.first + high)),
            token::IMPORTED => token::join_reference(low, Ref(self.imports.0 + self.imports.1[high as usize])),
            token::NAME => self.value(),
            _ => self.simple(low, high),
        }
    }

    fn simple(&mut self, form: u64, detail: u32) -> Value {
        match form {
            form::UNBOUND => Value::Unbound,
            form::NONE => Value::None,
            form::NOT_IMPLEMENTED => Value::NotImplemented,
            form::ELLIPSIS => Value::Ellipsis,
            form::BOOL => Value::Bool(detail == 1),
            form::TYPE => Value::Type(Type::ALL[detail as usize]),
            form::HOST => Value::Host(detail),
            form::HANDLE => Value::Handle(
                self.handles.map_or(detail, |handles| handles.get(detail as usize).copied().unwrap_or(u32::MAX)),
            ),
            form::MODULE => Value::Module(detail),
            form::HANDLER => Value::Handler(detail),
            form::CURSOR => {
                let size = self.number() as u32;
                let last_hash = if size > 0 { self.number() as u32 } else { 0 };
                Value::Cursor(Cursor { position: detail, size, last_hash })
            }
            form::TUPLE => Value::Tuple(self.tuple()),
            form::SLICE => Value::Slice(self.tuple()),
            form::METHOD => Value::Method(self.tuple()),
            form::SUPER => Value::Super(self.tuple()),
            _ => fits(FrozenSet::in_order(self.members())),
        }
    }

    fn values(&mut self) -> Vec<Value> {
        self.values_with_room(0)
    }

    fn values_with_room(&mut self, room: usize) -> Vec<Value> {
        let count = self.number();
        let mut values = Vec::with_capacity(count + room);
        for _ in 0..count {
            values.push(self.value());
        }
        values
    }

    fn tuple(&mut self) -> Tuple {
        fits(Tuple::new((0..self.number()).map(|_| self.value()).collect::<Rc<[Value]>>()))
    }

    #[inline]
    fn entries(&mut self, has_values: bool) -> Table {
        let count = self.number();
        let mut entries = Vec::with_capacity(count);
        for _ in 0..count {
            let key = self.value();
            let hash = quick_hash(&key).unwrap_or_else(|| self.number() as u32);
            entries.push(Entry { hash, key, value: if has_values { self.value() } else { Value::None } });
        }
        Table::from_entries(entries)
    }

    fn table(&mut self) -> Table {
        self.entries(true)
    }

    fn members(&mut self) -> Table {
        let mut members = self.entries(false);
        members.assume_ordered();
        members
    }

    /// Takes the name of the object that goes to this place, if it has one.
    #[inline]
    fn name(&mut self, arena: &mut Arena, at: Ref) {
        if self.bytes[0] & token::TAG_MASK == token::NAME as u8 {
            arena.set_name(at, ObjectName::new(self.number() as u32));
        }
    }

    fn objects(&mut self, arena: &mut Arena) {
        loop {
            self.name(arena, Ref(arena.places() as u32));
            let kind = self.number();
            let Some(object) = self.object(kind) else { return };
            arena.append(object);
        }
    }

    /// Keeps each object of the `earlier` memory that has the same bytes in this one, which is `length` long.
    fn memory_objects(&mut self, arena: &mut Arena, length: usize, earlier: &[u8]) {
        for at in (self.first..).map(Ref) {
            self.name(arena, at);
            let (start, mut object) = ((length - self.bytes.len()) as u32, None);
            let kept = arena.origin(at).and_then(|origin| {
                Some((self.bytes.strip_prefix(&earlier[origin.start as usize..origin.end as usize])?, origin.is_leaf))
            });
            if let Some(kept) = kept {
                (self.bytes, self.is_leaf) = kept;
            } else {
                self.is_leaf = true;
                let kind = self.number();
                object = self.object(kind);
                if object.is_none() {
                    return arena.end_refill(at);
                }
            }
            arena.refill(at, object, Origin { start, end: (length - self.bytes.len()) as u32, is_leaf: self.is_leaf });
        }
    }

    #[inline]
    fn object(&mut self, kind: usize) -> Option<Object> {
        Some(match kind {
            kind::LIST => Object::List(self.values()),
            kind::DICT => Object::Dict(self.table()),
            kind::SET => Object::Set(self.members()),
            kind::INSTANCE => {
                Object::Instance(Instance { class: self.value(), payload: self.value(), attributes: self.table() })
            }
            kind::CELL => Object::Cell(self.value()),
            kind::ITERATOR => {
                let (source, Value::Cursor(cursor)) = (self.value(), self.value()) else { unreachable!("a cursor") };
                Object::Iterator(source, cursor)
            }
            kind::FUNCTION => Object::Function(Box::new(Function {
                code: self.code(),
                bound: self.values(),
                attributes: self.table(),
            })),
            kind::CLASS => {
                let Value::Str(name) = self.value() else { unreachable!("a class's name") };
                let (metaclass, bases, ancestors) = (self.value(), self.tuple(), self.tuple());
                Object::Class(Box::new(Class { name, metaclass, bases, ancestors, attributes: self.table() }))
            }
            kind::GENERATOR => {
                use GeneratorState::*;
                let (code, state) = (self.code(), [Suspended, Running, Finished][self.number()]);
                Object::Generator(Box::new(Generator { code, state, pc: self.number() as u32, slots: self.values() }))
            }
            _ => return None,
        })
    }

    fn thread(&mut self) -> Thread {
        /// Saves regrowing the stack as soon as the thread runs.
        const HEADROOM: usize = 24;
        let head = self.number() as u32;
        let mut stores = if head & 2 == 0 { Vec::new() } else { self.values().as_chunks::<3>().0.to_vec() };
        let gap = stores.iter().position(|store| store[0].is_unbound());
        let overwritten = gap.map_or_else(Vec::new, |gap| stores.drain(gap..).skip(1).collect());
        let (waiting, is_interrupted, stack) = (head / 4, head & 1 == 1, self.values_with_room(HEADROOM));
        let count = self.number();
        let mut frames = Vec::with_capacity(count + HEADROOM / 8);
        frames.extend((0..count).map(|_| self.frame()));
        Thread { waiting, is_interrupted, stores, overwritten, stack, frames }
    }

    fn frame(&mut self) -> Frame {
        use OnReturn::*;
        Frame {
            code: self.code(),
            pc: self.number() as u32,
            base: self.number() as u32,
            on_return: [Push, Discard, Initialise, Answer, EndLoop, Repeat][self.number()],
            generator: self.value().reference(),
            answers: (0..self.number()).map(|_| self::Answer { call: self.values(), result: self.value() }).collect(),
        }
    }
}
