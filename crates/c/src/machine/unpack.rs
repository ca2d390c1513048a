//! Opens what `pack` has saved.

use std::rc::Rc;

use tessera_kernel::guest::Handle;

use super::pack::{SHARED, STATIC};
use super::{Caller, Contents, Frame, Machine, Mark, Object, Origin, Pages, Pointer, Store, Tag, Thread, Value};
use crate::program::Scalar::{self, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};

/// Each in the order of its enum.
const TAGS: [Tag; 5] = [Tag::Plain, Tag::Pointer, Tag::Time, Tag::Unset, Tag::Empty];
const MARKS: [Mark; 4] = [Mark::Unset, Mark::Plain, Mark::Time, Mark::PointerRest];
const CALLERS: [Caller; 3] = [Caller::Code, Caller::Interruption, Caller::BrokenWait];
const SCALARS: [Scalar; 11] = [I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, Scalar::Pointer];

struct Reader<'a> {
    machine: &'a mut Machine,
    bytes: &'a [u8],
    /// `None` for a memory.
    imports: Option<&'a [u32]>,
    first_private: u32,
}

impl Reader<'_> {
    fn wide(&mut self) -> u64 {
        let length = self.bytes.iter().position(|&byte| byte < 0x80).expect("a whole number") + 1;
        let bytes = self.bytes.split_off(..length).expect("it has been found");
        bytes.iter().rev().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f))
    }

    fn number(&mut self) -> u32 {
        self.wide() as u32
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.number()).map(|_| read(self)).collect()
    }

    fn pointer(&mut self) -> Pointer {
        let (named, first_shared) = (self.wide(), self.machine.program.statics.len() as u32);
        let object = match ((named >> 2) as u32, named & 3) {
            (number, STATIC) => number,
            (number, SHARED) => first_shared + self.imports.map_or(number, |imports| imports[number as usize]),
            (number, _) => self.first_private + number,
        };
        Pointer { object, offset: self.number() as i32 }
    }

    fn value(&mut self) -> Value {
        match TAGS[self.number() as usize] {
            Tag::Pointer => self.pointer().into(),
            tag => Value { bits: self.wide(), tag },
        }
    }

    fn contents(&mut self) -> Rc<Contents> {
        let size = match self.number() {
            1 => {
                let key = self.wide();
                return self.machine.interned[&key].clone();
            }
            twice => twice as usize / 2,
        };
        let (mut contents, mut start) = (Contents::filled(size, Mark::Unset), 0);
        while start < size {
            let run = self.wide() as usize;
            let (range, mark) = (start..start + (run >> 3), MARKS[run & 7]);
            contents.marks[range.clone()].fill(mark);
            match mark {
                Mark::Unset => {}
                Mark::Plain | Mark::Time => {
                    contents.bytes[range.clone()]
                        .copy_from_slice(self.bytes.split_off(..range.len()).expect("its bytes"));
                }
                _ => {
                    contents.marks[start] = Mark::PointerStart;
                    contents.bytes[range.clone()].copy_from_slice(&self.pointer().bits().to_le_bytes());
                }
            }
            start = range.end;
        }
        contents.into()
    }

    fn handles(&mut self) -> Vec<(u32, Handle)> {
        self.list(|it| (it.number(), Handle(it.number())))
    }

    /// All that are left.
    fn objects(&mut self) {
        while !self.bytes.is_empty() {
            let (origin, end) =
                (Origin { site: self.number(), line: self.number() }, Some(self.number()).filter(|&line| line > 0));
            let (label, flagged, handles) = (self.number(), self.wide(), self.handles());
            let pages = (flagged & 1 == 1).then(|| Pages {
                mapping: self.number() as u16,
                inode: self.number(),
                offset: self.number(),
            });
            let contents = if pages.is_some() {
                Contents::filled(self.number() as usize, Mark::Plain).into()
            } else {
                self.contents()
            };
            let (address, is_exposed, is_shared) = (flagged >> 2, flagged & 2 != 0, self.imports.is_none());
            let object = Object {
                contents,
                origin,
                end,
                is_shared,
                is_read_only: false,
                address,
                is_exposed,
                handles,
                pages,
                label,
            };
            self.machine.objects.push(object);
        }
    }

    fn frame(&mut self) -> Frame {
        Frame {
            function: self.number(),
            pc: self.number(),
            base: self.number(),
            caller: CALLERS[self.number() as usize],
        }
    }
}

impl Machine {
    pub fn unpack_memory(&mut self, bytes: &[u8]) {
        self.objects.truncate(self.program.statics.len());
        self.vacancies.clear();
        (self.allocated, self.survived) = (0, 0);
        for (number, first) in &self.changeable {
            let object = &mut self.objects[*number as usize];
            object.contents.clone_from(first);
            object.handles.clear();
        }
        let mut reader = Reader { machine: self, bytes, imports: None, first_private: 0 };
        reader.machine.addresses = reader.wide();
        while let Some(number) = reader.number().checked_sub(1) {
            let changed = (reader.handles(), reader.contents());
            let object = &mut reader.machine.objects[number as usize];
            (object.handles, object.contents) = changed;
        }
        reader.objects();
        self.opened = self.objects.len() - self.program.statics.len();
    }

    pub fn unpack_thread(&mut self, bytes: &[u8], imports: &[u32]) {
        let first_private = self.objects.len() as u32;
        let mut reader = Reader { machine: self, bytes, imports: Some(imports), first_private };
        let (home, callers) = ((reader.number(), reader.number()), reader.list(Reader::frame));
        let (top, values) = (reader.frame(), reader.list(Reader::value));
        let locals = reader.list(|it| (it.number(), it.value()));
        let stores =
            reader.list(|it| Store { place: it.pointer(), scalar: SCALARS[it.number() as usize], value: it.value() });
        reader.objects();
        self.thread = Thread { top, callers, values, locals, stores, home };
    }
}
