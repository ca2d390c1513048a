//! Variables and allocations: their bytes, their lives, and who can reach them.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use tessera_kernel::guest::{FailureKind, Handle};

use super::{Flow, Machine, Pointer, Stop, Value};
use crate::limits;
use crate::program::{Program, Site, Storage};

/// What an object takes up besides its contents.
const OVERHEAD: usize = 200;
const FIRST_COLLECTION: usize = 1 << 20;

/// What one byte is part of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Such a byte is 0.
    Unset,
    Plain,
    Time,
    /// A pointer's eight bytes are its `Pointer::bits`, and are always together.
    PointerStart,
    PointerRest,
}

#[derive(Clone, Default)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub marks: Vec<Mark>,
    /// Its key in `Machine::interned`, until it changes.
    pub key: Cell<Option<u64>>,
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.marks == other.marks
    }
}

impl Contents {
    pub fn filled(size: usize, mark: Mark) -> Self {
        Self { bytes: vec![0; size], marks: vec![mark; size], key: Cell::default() }
    }

    pub fn of(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), ..Self::filled(bytes.len(), Mark::Plain) }
    }

    #[inline]
    pub fn number_at(&self, range: Range<usize>) -> u64 {
        match self.bytes[range] {
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
            ref bytes => bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)),
        }
    }

    pub fn pointer_at(&self, offset: usize) -> Pointer {
        Pointer::from_bits(self.number_at(offset..offset + 8))
    }

    /// The offsets of those that start in the range.
    pub fn pointers_in(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        range.filter(|&offset| self.marks[offset] == Mark::PointerStart)
    }

    pub fn pointees(&self) -> impl Iterator<Item = u32> {
        self.pointers_in(0..self.marks.len()).map(|offset| self.pointer_at(offset).object)
    }
}

/// One of `Program::sites`, and for those that stand for no declaration, the line that made it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Origin {
    pub site: u32,
    pub line: u32,
}

/// The kernel has the bytes of shared pages, and knows them by `mapping`.
#[derive(Clone, Copy)]
pub struct Pages {
    pub mapping: u16,
    pub inode: u32,
    pub offset: u32,
}

#[derive(Clone, Default)]
pub struct Object {
    pub contents: Rc<Contents>,
    pub origin: Origin,
    /// The line on which its life ended. It then has no contents.
    pub end: Option<u32>,
    /// Another thread may have come by it. It stays so.
    pub is_shared: bool,
    pub is_read_only: bool,
    /// 0 until the program asks.
    pub address: u64,
    /// The program has its address as a number, and so can find it again from anywhere.
    pub is_exposed: bool,
    /// The kernel's locks and counters that lie in it, in order of offset. A copy of it has none.
    pub handles: Vec<(u32, Handle)>,
    pub pages: Option<Pages>,
    /// One more than the place of its label, if it has been shown.
    pub label: u32,
}

impl Object {
    #[inline]
    pub fn size(&self) -> usize {
        self.contents.bytes.len()
    }

    #[inline]
    pub fn edit(&mut self) -> &mut Contents {
        let contents = Rc::make_mut(&mut self.contents);
        contents.key.set(None);
        contents
    }
}

fn too_large(what: &str, limit: u64) -> Stop {
    Stop::failed(FailureKind::Unsupported, format!("{what} is larger than the limit of {} MB", limit / 1_000_000))
}

impl Machine {
    /// With all statics zero. `settle_statics` follows, once they have their first values.
    pub fn new(program: Program) -> Flow<Self> {
        let sizes = program.statics.iter().map(|it| u64::from(it.size));
        if sizes.sum::<u64>() > limits::OBJECT_BYTES {
            return Err(too_large("the program's static data", limits::OBJECT_BYTES));
        }
        let object = |it: &crate::program::Static| Object {
            contents: Rc::new(Contents::filled(it.size as usize, Mark::Plain)),
            origin: Origin { site: it.site, line: 0 },
            address: it.address,
            ..Object::default()
        };
        Ok(Self { objects: program.statics.iter().map(object).collect(), program: program.into(), ..Self::default() })
    }

    pub fn settle_statics(&mut self) {
        self.objects.truncate(self.program.statics.len());
        for ((object, it), number) in self.objects.iter_mut().zip(&self.program.statics).zip(0..) {
            let storage = self.program.sites[it.site as usize].storage;
            object.is_read_only = storage == Storage::ReadOnly;
            object.is_shared = storage == Storage::Static && !it.changed_on.is_empty();
            self.changeable.extend(object.is_shared.then(|| (number, object.contents.clone())));
        }
    }

    #[inline]
    pub fn is_static(&self, object: u32) -> bool {
        (object as usize) < self.program.statics.len()
    }

    pub fn site_of(&self, origin: Origin) -> &Site {
        &self.program.sites[origin.site as usize]
    }

    /// All that the thread holds must be among its values, since this may collect garbage.
    pub fn allocate(&mut self, site: u32, size: u64, mark: Mark) -> Flow<u32> {
        if size > limits::OBJECT_BYTES {
            return Err(too_large("a variable or an allocation", limits::OBJECT_BYTES));
        }
        self.allocated += size as usize + OVERHEAD;
        if self.allocated > FIRST_COLLECTION + self.survived / 2 {
            self.collect_garbage();
            if self.survived + size as usize > limits::PROCESS_BYTES {
                return Err(too_large("what a process has allocated", limits::PROCESS_BYTES as u64));
            }
        }
        let is_made_by_call = matches!(site, Site::HEAP | Site::PAGES);
        let origin = Origin { site, line: if is_made_by_call { self.line() } else { 0 } };
        let is_shared = is_made_by_call && (self.reorders_stores || site == Site::PAGES);
        let object =
            Object { contents: Rc::new(Contents::filled(size as usize, mark)), origin, is_shared, ..Object::default() };
        let place = self.vacancies.pop().unwrap_or(self.objects.len() as u32);
        match self.objects.get_mut(place as usize) {
            Some(vacancy) => *vacancy = object,
            None => self.objects.push(object),
        }
        Ok(place)
    }

    /// A pointer to a new temporary.
    pub fn temporary(&mut self, bytes: &[u8]) -> Flow<Value> {
        let object = self.allocate(Site::TEMPORARY, bytes.len() as u64, Mark::Plain)?;
        self.objects[object as usize].edit().bytes.copy_from_slice(bytes);
        Ok(Value::start_of(object))
    }

    /// Only saving can tell what other threads still hold, so the open memory's objects stay.
    fn collect_garbage(&mut self) {
        let lasting = self.program.statics.len() + self.opened;
        let thread = &self.thread;
        let held =
            thread.locals.iter().map(|it| it.1).chain(thread.stores.iter().flat_map(|it| [it.place.into(), it.value]));
        let held = thread.values.iter().copied().chain(held).filter_map(|value| Some(value.pointer()?.object));
        let exposed = (0..self.objects.len() as u32)
            .filter(|&it| (it as usize) < lasting || self.objects[it as usize].is_exposed);
        let (mut pending, mut is_reached): (Vec<_>, _) =
            (held.chain(exposed).collect(), vec![false; self.objects.len()]);
        (self.allocated, self.survived) = (0, 0);
        while let Some(place) = pending.pop() {
            if !std::mem::replace(&mut is_reached[place as usize], true) {
                pending.extend(self.objects[place as usize].contents.pointees());
                self.survived += self.objects[place as usize].size() + OVERHEAD;
            }
        }
        self.vacancies = (0..self.objects.len() as u32).filter(|&place| !is_reached[place as usize]).collect();
        let nothing = Object::default();
        self.vacancies.iter().for_each(|&place| self.objects[place as usize] = nothing.clone());
    }

    /// From now on other threads may come by it, and by all that it leads to.
    pub fn publish(&mut self, value: Value) {
        let is_new =
            |machine: &Self, place: u32| !machine.is_static(place) && !machine.objects[place as usize].is_shared;
        let Some(first) = value.pointer().map(|it| it.object).filter(|&place| is_new(self, place)) else { return };
        let mut pending = vec![first];
        while let Some(place) = pending.pop() {
            if is_new(self, place) {
                self.objects[place as usize].is_shared = true;
                pending.extend(self.objects[place as usize].contents.pointees());
            }
        }
    }

    pub fn end_life(&mut self, place: u32) -> Flow<()> {
        if self.objects[place as usize].is_shared {
            if self.pauses {
                return Err(Stop::Switch);
            }
            self.note_use(place, None, true);
        }
        if self.objects[place as usize].is_exposed {
            self.note_addresses(true);
        }
        let Object { origin, is_shared, address, label, .. } = self.objects[place as usize];
        self.objects[place as usize] =
            Object { origin, is_shared, address, label, end: Some(self.line()), ..Object::default() };
        Ok(())
    }
}
