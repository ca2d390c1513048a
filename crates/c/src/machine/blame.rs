//! The words for what a thread does wrong with memory.

use tessera_kernel::guest::FailureKind;

use super::{Flow, Machine, Origin, Pointer, Stop, Tag, Value};
use crate::program::Storage;

/// Linux maps nothing below this, so a field of a null pointer lies here too.
const NULL_BYTES: u64 = 0x1_0000;

fn misuse(message: String) -> Stop {
    Stop::failed(FailureKind::Memory, message)
}

impl Machine {
    /// Such as `the block from line 12`.
    pub fn describe(&self, origin: Origin) -> String {
        let site = self.site_of(origin);
        match site.storage {
            Storage::Heap => format!("the block allocated at {}", self.program.describe_line(origin.line)),
            Storage::Pages => format!("the mapping made at {}", self.program.describe_line(origin.line)),
            _ if site.is_user => format!("{} (declared at {})", site.name, self.program.describe_line(site.line)),
            _ if site.name.contains(' ') => site.name.clone(),
            _ => "the library's own data".into(),
        }
    }

    /// The function of the library that the user's code has called, if the thread is in one.
    pub fn library_call(&self) -> Option<&str> {
        let called = self.thread.frames().rev().map(|frame| self.function(frame)).take_while(|it| !it.is_user);
        called.filter(|function| !function.name.starts_with("__")).last().map(|function| &*function.name)
    }

    /// Such as `it writes node->next`, or `strcpy() writes`.
    fn deed(&self, is_write: bool) -> String {
        let verb = if is_write { "writes" } else { "reads" };
        match (self.library_call(), self.function(&self.thread.top).name_at(self.thread.top.pc)) {
            (Some(function), _) => format!("{function}() {verb}"),
            (_, Some(place)) => format!("it {verb} {place}"),
            _ => format!("it {verb}"),
        }
    }

    /// What has become of an object whose life has ended.
    fn fate(&self, origin: Origin, end: u32) -> String {
        let what = match self.site_of(origin).storage {
            Storage::Heap => "was freed",
            Storage::Pages => "was unmapped",
            _ => "went out of scope",
        };
        format!("{}, which {what} at {}", self.describe(origin), self.program.describe_line(end))
    }

    #[cold]
    pub(super) fn bad_access(&self, at: Pointer, size: usize, is_write: bool) -> Stop {
        let (object, deed) = (&self.objects[at.object as usize], self.deed(is_write));
        let (what, start) = (self.describe(object.origin), i64::from(at.offset));
        misuse(match object.end {
            Some(end) => format!("{deed} in {}", self.fate(object.origin, end)),
            None if start >= 0 && start as u64 + size as u64 <= object.size() as u64 => {
                format!("{deed} in {what}, which is read-only")
            }
            None => {
                let last = start.saturating_add_unsigned(size as u64 - 1);
                let bytes = if size == 1 { format!("byte {start}") } else { format!("bytes {start} to {last}") };
                format!("{deed} out of bounds, at {bytes} of {what}, which has {}", object.size())
            }
        })
    }

    pub(super) fn wild_access(&self, address: u64, is_write: bool) -> Stop {
        misuse(match address {
            ..NULL_BYTES => format!("{} through a null pointer", self.deed(is_write)),
            _ => format!("{} at {address:#x}, where there is no object", self.deed(is_write)),
        })
    }

    #[inline]
    pub fn require_set(&self, value: Value) -> Flow<()> {
        if value.is_unset() { Err(self.use_of_unset(value)) } else { Ok(()) }
    }

    #[cold]
    fn use_of_unset(&self, value: Value) -> Stop {
        let who = self.library_call().map_or("it".into(), |function| format!("{function}()"));
        let source =
            if value.tag == Tag::Unset { format!(", from {}", self.describe(value.origin())) } else { String::new() };
        misuse(format!("{who} depends on a value that was never set{source}"))
    }

    /// The number, where the way on depends on it.
    pub fn decided(&mut self, value: Value) -> Flow<u64> {
        self.require_set(value)?;
        if value.tag == Tag::Time {
            return Err(Stop::lacking("using a time for more than printing, comparing and sleeping"));
        }
        Ok(self.expose(value).bits)
    }

    /// The object that `free` or `munmap` may end.
    pub(super) fn allocation(&mut self, pointer: Value, storage: Storage) -> Flow<u32> {
        let at = pointer.pointer().map_or_else(|| self.resolve(pointer, true), Ok)?;
        if self.objects[at.object as usize].is_shared {
            if self.pauses {
                return Err(Stop::Switch);
            }
            self.note_use(at.object, None, false);
        }
        let (object, function) = (&self.objects[at.object as usize], self.library_call().unwrap_or("free"));
        let what = self.describe(object.origin);
        Err(misuse(match object.end {
            _ if self.site_of(object.origin).storage != storage => {
                format!("{function}() is given {what}, which it did not allocate")
            }
            Some(end) => format!("{function}() is given {}", self.fate(object.origin, end)),
            None if at.offset == 0 => return Ok(at.object),
            None if storage == Storage::Pages => return Err(Stop::lacking("unmapping a part of a mapping")),
            None => format!("{function}() is given a pointer to byte {} of {what}", at.offset),
        }))
    }
}
