//! Pointers as numbers. An object gets an address only when the program asks for one, and keeps it.

use tessera_kernel::guest::MemoryUse;

use super::access::Span;
use super::{Flow, Machine, Mark, Pointer, Value};
use crate::program::{Scalar, Storage};

const HEAP_ADDRESS: u64 = 0x5555_5556_0000;
const STACK_ADDRESS: u64 = 0x7ffc_0000_0000;
/// For partial order, it stands for all addresses that have been given out.
const ADDRESS_TABLE: u32 = u32::MAX >> 1;

impl Machine {
    pub(super) fn note_addresses(&mut self, is_write: bool) {
        let used = MemoryUse { object: ADDRESS_TABLE, part: None, is_write, is_private: false };
        self.uses.iter_mut().filter(|uses| uses.last() != Some(&used)).for_each(|uses| uses.push(used));
    }

    /// Enough to print a pointer or to put two in order.
    pub fn address_of(&mut self, Pointer { object: place, offset }: Pointer) -> u64 {
        if !self.is_static(place) {
            let object = &self.objects[place as usize];
            let is_new = object.address == 0;
            if is_new {
                let (base, alignment) = match self.site_of(object.origin).storage {
                    Storage::Heap => (HEAP_ADDRESS, 64),
                    Storage::Pages => (HEAP_ADDRESS, 4096),
                    _ => (STACK_ADDRESS, 64),
                };
                let start = self.addresses.next_multiple_of(alignment);
                self.addresses = start + object.size() as u64 + 1;
                self.objects[place as usize].address = base + start;
            }
            self.note_addresses(is_new);
        }
        self.objects[place as usize].address.wrapping_add_signed(offset.into())
    }

    /// A pointer becomes a number, from which any thread may make it again. Other values stay as they are.
    pub fn expose(&mut self, value: Value) -> Value {
        let Some(pointer) = value.pointer() else { return value };
        let address = self.address_of(pointer);
        let object = &self.objects[pointer.object as usize];
        if !self.is_static(pointer.object) && !object.is_exposed && object.end.is_none() {
            self.objects[pointer.object as usize].is_exposed = true;
            self.publish(value);
            self.note_addresses(true);
        }
        Value::plain(address)
    }

    /// Just past an object's end counts as in it.
    pub fn object_at(&self, address: u64) -> Option<Pointer> {
        let statics = &self.program.statics;
        let nearest = statics.partition_point(|it| it.address <= address).checked_sub(1)?;
        let exposed = (statics.len()..self.objects.len()).filter(|&place| self.objects[place].is_exposed);
        [nearest].into_iter().chain(exposed).find_map(|place| {
            let offset = address.checked_sub(self.objects[place].address)?;
            (offset <= self.objects[place].size() as u64)
                .then_some(Pointer { object: place as u32, offset: offset as i32 })
        })
    }

    /// For an access through what is no `Tag::Pointer`.
    #[cold]
    pub fn resolve(&mut self, value: Value, is_write: bool) -> Flow<Pointer> {
        let address = self.decided(value)?;
        self.note_addresses(false);
        self.object_at(address).ok_or_else(|| self.wild_access(address, is_write))
    }

    /// Turns the pointers that lie in the span, even in part, into numbers.
    pub fn flatten(&mut self, span: &Span) {
        let contents = &self.objects[span.object].contents;
        let starts: Vec<_> = contents.pointers_in(span.bytes.start.saturating_sub(7)..span.bytes.end).collect();
        for start in starts {
            let number = self.expose(self.objects[span.object].contents.pointer_at(start).into());
            self.put(&Span { object: span.object, bytes: start..start + 8 }, number, Scalar::U64);
            // Another thread would now load a number where it would have loaded a pointer.
            if self.objects[span.object].is_shared {
                self.note_use(span.object as u32, Some(start..start + 8), true);
            }
        }
    }

    /// The same for those that lie partly outside it.
    #[inline]
    pub(super) fn part_pointers_at_ends(&mut self, span: &Span) {
        for end in [span.bytes.start, span.bytes.end] {
            if self.objects[span.object].contents.marks.get(end) == Some(&Mark::PointerRest) {
                self.flatten(&Span { object: span.object, bytes: end..end + 1 });
            }
        }
    }
}
