//! Saves a memory and its threads as canonical bytes. Objects are numbered in order of first mention, which drops garbage.
//!
//! A shared object is saved with the memory, and any other with the one thread that can reach it. `unpack` is the inverse.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use tessera_kernel::guest::Neighbours;

use super::{Contents, Machine, Mark, Object, Pages, Pointer, Thread, Value};
use crate::compile::live_slots;

/// Larger contents with no pointer in them are saved once, and from then on only named.
const LARGEST_INLINE: usize = 256;

/// The low bits of a saved pointer's object.
pub const STATIC: u64 = 0;
/// By its number in the memory, or in a thread by its place among the imports.
pub const SHARED: u64 = 1;
pub const PRIVATE: u64 = 2;

#[derive(Default, PartialEq)]
pub struct Part {
    pub bytes: Vec<u8>,
    pub imports: Vec<u32>,
    pub handles: Vec<u32>,
}

pub struct Packed {
    pub memory: Part,
    pub threads: Vec<Part>,
    pub neighbours: Vec<Vec<u32>>,
}

/// Objects in order of first mention.
#[derive(Default)]
struct Numbering {
    order: Vec<u32>,
    numbers: FxHashMap<u32, u32>,
}

impl Numbering {
    fn number(&mut self, object: u32) -> u32 {
        *self.numbers.entry(object).or_insert_with(|| {
            self.order.push(object);
            self.order.len() as u32 - 1
        })
    }
}

struct Writer<'a> {
    machine: &'a mut Machine,
    part: Part,
    shared: Numbering,
    private: Numbering,
}

impl<'a> Writer<'a> {
    fn new(machine: &'a mut Machine) -> Self {
        let part = Part { bytes: Vec::with_capacity(128), ..Part::default() };
        Self { machine, part, shared: Numbering::default(), private: Numbering::default() }
    }

    /// Seven bits to a byte.
    fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.part.bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.part.bytes.push(rest as u8);
    }

    fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        numbers.into_iter().for_each(|number| self.number(number));
    }

    fn pointer(&mut self, Pointer { object, offset }: Pointer) {
        let (number, kind) = match self.machine.objects[object as usize].is_shared {
            _ if self.machine.is_static(object) => (object, STATIC),
            true => (self.shared.number(object), SHARED),
            false => (self.private.number(object), PRIVATE),
        };
        self.number(u64::from(number) << 2 | kind);
        self.number(offset as u32);
    }

    fn value(&mut self, value: Value) {
        self.number(value.tag as u8);
        match value.pointer() {
            Some(pointer) => self.pointer(pointer),
            None => self.number(value.bits),
        }
    }

    fn contents(&mut self, contents: &Rc<Contents>) {
        let size = contents.bytes.len();
        if contents.key.get().is_some() || (size > LARGEST_INLINE && !contents.marks.contains(&Mark::PointerStart)) {
            let key = self.machine.intern(contents);
            self.number(1_u8);
            return self.number(key);
        }
        self.number(2 * size as u64);
        let mut start = 0;
        for run in contents.marks.chunk_by(|&one, &next| next == Mark::PointerRest || one == next) {
            self.number((run.len() as u64) << 3 | run[0] as u64);
            match run[0] {
                Mark::Unset => {}
                Mark::Plain | Mark::Time => self.part.bytes.extend(&contents.bytes[start..start + run.len()]),
                _ => self.pointer(contents.pointer_at(start)),
            }
            start += run.len();
        }
    }

    fn handles(&mut self, object: u32) {
        self.number(self.machine.objects[object as usize].handles.len() as u32);
        for (offset, handle) in self.machine.objects[object as usize].handles.clone() {
            self.numbers([offset, handle.0]);
            self.part.handles.push(handle.0);
        }
    }

    fn object(&mut self, place: u32) {
        let Object { origin, end, address, is_exposed, pages, label, ref contents, .. } =
            self.machine.objects[place as usize];
        let contents = contents.clone();
        self.numbers([origin.site, origin.line, end.unwrap_or(0), label]);
        self.number(address << 2 | u64::from(is_exposed) << 1 | u64::from(pages.is_some()));
        self.handles(place);
        match pages {
            Some(Pages { mapping, inode, offset }) => {
                self.numbers([mapping.into(), inode, offset, contents.bytes.len() as u32])
            }
            None => self.contents(&contents),
        }
    }

    fn thread(mut self, thread: &Thread) -> Part {
        self.numbers([thread.home.0, thread.home.1, thread.callers.len() as u32]);
        thread.frames().for_each(|frame| self.numbers([frame.function, frame.pc, frame.base, frame.caller as u32]));
        self.number(thread.values.len() as u32);
        self.machine.live_values(thread).into_iter().for_each(|value| self.value(value));
        self.number(thread.locals.len() as u32);
        for &(number, value) in &thread.locals {
            self.number(number);
            self.value(value);
        }
        self.number(thread.stores.len() as u32);
        for store in &thread.stores {
            self.pointer(store.place);
            self.number(store.scalar as u8);
            self.value(store.value);
        }
        let mut written = 0;
        while let Some(&object) = self.private.order.get(written) {
            self.object(object);
            written += 1;
        }
        self.part.handles.sort_unstable();
        Part { imports: self.shared.order, ..self.part }
    }

    /// Writes these, and all that has been mentioned since the first `written`. Gives their numbers.
    fn shared_objects(&mut self, roots: impl Iterator<Item = u32>, written: &mut usize) -> Vec<u32> {
        let numbers = roots.map(|object| self.shared.number(object)).collect();
        while let Some(&object) = self.shared.order.get(*written) {
            self.object(object);
            *written += 1;
        }
        numbers
    }

    fn statics(&mut self) {
        self.number(self.machine.addresses);
        for place in 0..self.machine.changeable.len() {
            let (number, first) = &self.machine.changeable[place];
            let (number, object) = (*number, &self.machine.objects[*number as usize]);
            if !object.handles.is_empty() || !(Rc::ptr_eq(&object.contents, first) || object.contents == *first) {
                let contents = object.contents.clone();
                self.number(number + 1);
                self.handles(number);
                self.contents(&contents);
            }
        }
        self.number(0_u8);
    }
}

impl Machine {
    /// Its hash, or the next number that is free, so that saved bytes are the same in every run.
    fn intern(&mut self, contents: &Rc<Contents>) -> u64 {
        if let Some(key) = contents.key.get() {
            return key;
        }
        let mut key = FxBuildHasher.hash_one((&contents.bytes, &contents.marks));
        while self.interned.get(&key).is_some_and(|known| known != contents) {
            key = key.wrapping_add(1);
        }
        contents.key.set(Some(key));
        self.interned.entry(key).or_insert_with(|| {
            self.interned_bytes += 2 * contents.bytes.len() as u64;
            contents.clone()
        });
        key
    }

    /// A reducing search drops what will not be read again.
    fn live_values(&mut self, thread: &Thread) -> Vec<Value> {
        let mut values = thread.values.clone();
        let Some(liveness) = &mut self.liveness else { return values };
        for frame in thread.frames() {
            let function = &self.program.functions[frame.function as usize];
            let live = liveness.entry(frame.function).or_insert_with(|| live_slots(function))[frame.pc as usize];
            for ((value, slot), place) in
                values[frame.base as usize..].iter_mut().zip(&function.slots).zip(0..u128::BITS)
            {
                if live >> place & 1 == 0 && !slot.is_in_memory {
                    *value = Value::EMPTY;
                }
            }
        }
        values
    }

    /// It asks for the neighbours only if they may hold what the statics do not, or numbers that have changed.
    pub fn pack(&mut self, threads: &[&Thread], neighbours: &mut dyn FnMut() -> Neighbours) -> Packed {
        let mut threads: Vec<_> = threads.iter().map(|thread| Writer::new(self).thread(thread)).collect();
        let (first, opened) = (self.program.statics.len() as u32, self.opened as u32);
        let mut exposed: Vec<_> =
            (first..self.objects.len() as u32).filter(|&it| self.objects[it as usize].is_exposed).collect();
        exposed.sort_by_key(|&object| self.objects[object as usize].address);

        let (mut writer, written) = (Writer::new(self), &mut 0);
        writer.statics();
        writer.shared_objects(exposed.into_iter(), written);
        let is_settled = writer.shared.order.iter().copied().take(opened as usize).eq(first..first + opened);
        let Neighbours { imports: mut others, earlier } = if is_settled { Neighbours::default() } else { neighbours() };
        let (before, after) = others.split_at_mut(earlier);
        let own = threads.iter_mut().map(|thread| (&mut thread.imports, 0));
        for (imports, base) in
            before.iter_mut().map(|it| (it, first)).chain(own).chain(after.iter_mut().map(|it| (it, first)))
        {
            *imports = writer.shared_objects(imports.iter().map(|import| base + import), written);
        }
        writer.part.handles.sort_unstable();
        Packed { memory: writer.part, threads, neighbours: others }
    }

    /// What stands in for the neighbours where a state is only to be compared with itself.
    pub fn any_neighbour(&self) -> Neighbours {
        Neighbours { imports: vec![(0..self.opened as u32).collect()], earlier: 1 }
    }
}
