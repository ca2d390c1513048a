//! Loads, stores and copies. Each is checked, and one to shared memory may be a switch point.

use std::ops::Range;

use tessera_kernel::guest::MemoryUse;
use tessera_store::mix;

use super::{Flow, Machine, Mark, Pointer, Stop, Tag, Touch, Value};
use crate::program::{Bits, Manner, Scalar, Site, Storage};

/// For partial order, so many bytes are one part of an object. A longer access counts as one of the whole.
const PART_BYTES: usize = 4;
const MOST_PARTS: usize = 8;

/// Bytes that an access may go ahead with.
pub struct Span {
    pub object: usize,
    pub bytes: Range<usize>,
}

impl Scalar {
    /// The value of this type that has these low bits.
    #[inline]
    pub fn wrap(self, bits: u64) -> u64 {
        match self {
            Self::I8 => bits as i8 as u64,
            Self::U8 => bits as u8 as u64,
            Self::I16 => bits as i16 as u64,
            Self::U16 => bits as u16 as u64,
            Self::I32 => bits as i32 as u64,
            Self::U32 => bits as u32 as u64,
            _ => bits,
        }
    }

    #[inline]
    pub fn decode(self, stored: u64) -> u64 {
        if self == Self::F32 { f64::from(f32::from_bits(stored as u32)).to_bits() } else { self.wrap(stored) }
    }

    #[inline]
    fn encode(self, bits: u64) -> u64 {
        if self == Self::F32 { (f64::from_bits(bits) as f32).to_bits().into() } else { bits }
    }
}

impl Bits {
    pub fn size(self) -> usize {
        usize::from(self.shift + self.width).div_ceil(8)
    }

    pub fn wrap(self, bits: u64) -> u64 {
        let spare = 64 - u32::from(self.width.max(1));
        if self.is_signed { ((bits << spare) as i64 >> spare) as u64 } else { bits << spare >> spare }
    }

    pub fn read(self, bytes: &[u8]) -> u64 {
        self.wrap((bytes.iter().rev().fold(0, |all, &byte| all << 8 | u128::from(byte)) >> self.shift) as u64)
    }
}

impl Machine {
    /// An object goes by its static or by where it was made, which is the same in all states.
    pub(super) fn note_use(&mut self, place: u32, bytes: Option<Range<usize>>, is_write: bool) {
        let (origin, is_static) = (self.objects[place as usize].origin, self.is_static(place));
        let Some(uses) = &mut self.uses else { return };
        let object = if is_static { place } else { mix(origin.site.into(), origin.line.into()) as u32 | 1 << 31 };
        let mut add = |part: Option<u32>| {
            let used = MemoryUse { object, part, is_write, is_private: false };
            if !uses.iter().rev().take(4 * MOST_PARTS).any(|known| *known == used) {
                uses.push(used);
            }
        };
        match bytes.map(|it| it.start / PART_BYTES..it.end.div_ceil(PART_BYTES)).filter(|it| it.len() <= MOST_PARTS) {
            Some(parts) => parts.for_each(|part| add(Some(part as u32))),
            None => add(None),
        }
    }

    #[inline]
    pub fn touch(&mut self, pointer: Value, size: usize, is_write: bool, manner: Manner) -> Flow<Span> {
        let at = pointer.pointer().map_or_else(|| self.resolve(pointer, is_write), Ok)?;
        let bytes = at.offset as u32 as usize..(at.offset as u32 as usize).saturating_add(size);
        if self.objects[at.object as usize].is_shared {
            self.touch_shared(at.object, bytes.clone(), is_write, manner)?;
        }
        let object = &self.objects[at.object as usize];
        if bytes.end > object.size() || (is_write && object.is_read_only) {
            return Err(self.bad_access(at, size, is_write));
        }
        Ok(Span { object: at.object as usize, bytes })
    }

    fn touch_shared(&mut self, place: u32, bytes: Range<usize>, is_write: bool, manner: Manner) -> Flow<()> {
        let is_pages = self.objects[place as usize].pages.is_some();
        if manner != Manner::Quiet && (self.pauses || (is_pages && self.pauses_at_pages)) {
            return Err(Stop::Switch);
        } else if is_pages && !self.present.contains(&place) {
            return Err(Stop::Fault(place));
        }
        self.note_use(place, Some(bytes.clone()), is_write);
        if let Some(touches) = &mut self.touches {
            touches.push(Touch { object: place, bytes, is_write: is_write || manner == Manner::Locked, manner });
        }
        Ok(())
    }

    /// For an access that does not go through the store buffer.
    pub fn touch_memory(&mut self, pointer: Value, size: usize, is_write: bool, manner: Manner) -> Flow<Span> {
        let span = self.touch(pointer, size, is_write, manner)?;
        let must_follow = is_write && manner != Manner::Quiet && self.objects[span.object].is_shared;
        if must_follow || self.thread.stores.iter().any(|store| store.overlaps(&span)) {
            self.drain_stores();
        }
        Ok(span)
    }

    #[inline]
    pub fn load(&mut self, pointer: Value, scalar: Scalar, manner: Manner) -> Flow<Value> {
        let span = self.touch(pointer, scalar.size(), false, manner)?;
        if !self.thread.stores.is_empty()
            && let Some(value) = self.load_from_buffer(&span, scalar, manner)
        {
            return Ok(value);
        }
        let contents = &self.objects[span.object].contents;
        if contents.marks[span.bytes.clone()].iter().all(|&mark| mark == Mark::Plain) {
            return Ok(Value::plain(scalar.decode(contents.number_at(span.bytes))));
        } else if scalar == Scalar::Pointer && contents.marks[span.bytes.start] == Mark::PointerStart {
            return Ok(contents.pointer_at(span.bytes.start).into());
        }
        self.flatten(&span);
        let bits = scalar.decode(self.objects[span.object].contents.number_at(span.bytes.clone()));
        let value = self.marked(&span, bits);
        // Copying what was never set is harmless, except for this, which can only mean that the reader came too early.
        if value.is_unset()
            && scalar.size() == self.objects[span.object].size()
            && self.is_local_of_another(span.object)
        {
            self.require_set(value)?;
        }
        Ok(value)
    }

    fn is_local_of_another(&self, place: usize) -> bool {
        let (object, start) = (&self.objects[place], Value::start_of(place as u32));
        object.is_shared
            && self.site_of(object.origin).storage == Storage::Stack
            && self.variables().all(|own| own != start)
    }

    /// The bytes hold no pointer.
    pub fn marked(&self, span: &Span, bits: u64) -> Value {
        let object = &self.objects[span.object];
        match &object.contents.marks[span.bytes.clone()] {
            marks if marks.contains(&Mark::Unset) => Value::unset(object.origin),
            marks if marks.contains(&Mark::Time) => Value { bits, tag: Tag::Time },
            _ => Value::plain(bits),
        }
    }

    #[inline]
    pub fn store(&mut self, pointer: Value, value: Value, scalar: Scalar, manner: Manner) -> Flow<()> {
        let span = self.touch(pointer, scalar.size(), true, manner)?;
        let value = if value.tag == Tag::Pointer && scalar != Scalar::Pointer { self.expose(value) } else { value };
        if self.objects[span.object].is_shared {
            self.publish(value);
            let place = Pointer { object: span.object as u32, offset: span.bytes.start as i32 };
            if (self.buffers_stores || !self.thread.stores.is_empty())
                && self.store_in_buffer(place, value, scalar, manner)
            {
                return Ok(());
            }
        }
        self.put(&span, value, scalar);
        Ok(())
    }

    #[inline]
    pub(super) fn put(&mut self, span: &Span, value: Value, scalar: Scalar) {
        self.part_pointers_at_ends(span);
        let (bits, mark) = match value.tag {
            Tag::Plain => (scalar.encode(value.bits), Mark::Plain),
            Tag::Time => (scalar.encode(value.bits), Mark::Time),
            Tag::Pointer => (value.bits, Mark::PointerRest),
            Tag::Unset | Tag::Empty => (0, Mark::Unset),
        };
        let contents = self.objects[span.object].edit();
        let places = contents.bytes[span.bytes.clone()].iter_mut().zip(&mut contents.marks[span.bytes.clone()]);
        places.zip(bits.to_le_bytes()).for_each(|((byte, old), new)| (*byte, *old) = (new, mark));
        if value.tag == Tag::Pointer {
            contents.marks[span.bytes.start] = Mark::PointerStart;
        }
    }

    pub fn load_bits(&mut self, pointer: Value, bits: Bits) -> Flow<Value> {
        let span = self.touch_memory(pointer, bits.size(), false, Manner::Plain)?;
        self.flatten(&span);
        Ok(self.marked(&span, bits.read(&self.objects[span.object].contents.bytes[span.bytes.clone()])))
    }

    /// Marks are for whole bytes, so the other fields in these count as set too. Gives what the field now holds.
    pub fn store_bits(&mut self, pointer: Value, value: Value, bits: Bits) -> Flow<Value> {
        let span = self.touch_memory(pointer, bits.size(), true, Manner::Plain)?;
        self.flatten(&span);
        let value = self.expose(value);
        let mask = ((1_u128 << bits.width) - 1) << bits.shift;
        let new = u128::from(if value.is_unset() { 0 } else { value.bits }) << bits.shift & mask;
        let contents = self.objects[span.object].edit();
        for ((byte, mask), new) in
            contents.bytes[span.bytes.clone()].iter_mut().zip(mask.to_le_bytes()).zip(new.to_le_bytes())
        {
            *byte = *byte & !mask | new;
        }
        contents.marks[span.bytes].fill(if value.tag == Tag::Time { Mark::Time } else { Mark::Plain });
        Ok(if value.is_unset() { value } else { Value { bits: bits.wrap(value.bits), ..value } })
    }

    pub fn copy(&mut self, target: Value, source: Value, size: usize, manner: Manner) -> Flow<()> {
        if size == 0 {
            return Ok(());
        }
        let from = self.touch_memory(source, size, false, manner)?;
        let to = self.touch_memory(target, size, true, manner)?;
        self.part_pointers_at_ends(&from);
        self.part_pointers_at_ends(&to);
        let original = &self.objects[from.object].contents;
        let (bytes, marks) = (original.bytes[from.bytes.clone()].to_vec(), original.marks[from.bytes].to_vec());
        let contents = self.objects[to.object].edit();
        contents.bytes[to.bytes.clone()].copy_from_slice(&bytes);
        contents.marks[to.bytes.clone()].copy_from_slice(&marks);
        if self.objects[to.object].is_shared {
            let contents = self.objects[to.object].contents.clone();
            contents.pointers_in(to.bytes).for_each(|offset| self.publish(contents.pointer_at(offset).into()));
        }
        Ok(())
    }

    /// A pointer to a temporary copy, which is blamed on the original if it is unset.
    pub fn snapshot(&mut self, source: Value, size: usize, manner: Manner) -> Flow<Value> {
        let original = (size > 0).then(|| self.touch_memory(source, size, false, manner)).transpose()?;
        let copy = self.allocate(Site::TEMPORARY, size as u64, Mark::Unset)?;
        self.copy(Value::start_of(copy), source, size, manner)?;
        if let Some(span) =
            original.filter(|it| self.objects[it.object].contents.marks[it.bytes.clone()].contains(&Mark::Unset))
        {
            self.objects[copy as usize].origin = self.objects[span.object].origin;
        }
        Ok(Value::start_of(copy))
    }

    pub fn fill(&mut self, target: Value, byte: u8, size: usize, manner: Manner) -> Flow<()> {
        if size > 0 {
            let span = self.touch_memory(target, size, true, manner)?;
            self.part_pointers_at_ends(&span);
            let contents = self.objects[span.object].edit();
            contents.bytes[span.bytes.clone()].fill(byte);
            contents.marks[span.bytes].fill(Mark::Plain);
        }
        Ok(())
    }

    /// Those that were never set are zeros, as the padding of a struct may be that is written to a pipe.
    pub fn bytes(&mut self, source: Value, size: usize, manner: Manner) -> Flow<Vec<u8>> {
        if size == 0 {
            return Ok(Vec::new());
        }
        let span = self.touch_memory(source, size, false, manner)?;
        self.flatten(&span);
        Ok(self.objects[span.object].contents.bytes[span.bytes].to_vec())
    }

    /// A string without its NUL, or its first bytes if it has `most` or more.
    pub fn text(&mut self, source: Value, most: usize, manner: Manner) -> Flow<Vec<u8>> {
        if most == 0 {
            return Ok(Vec::new());
        }
        // This brings in shared pages, and then the thread's own stores are to be seen.
        let first = self.touch(source, 1, false, manner)?;
        if self.thread.stores.iter().any(|store| store.place.object as usize == first.object) {
            self.drain_stores();
        }
        let rest = &self.objects[first.object].contents.bytes[first.bytes.start..];
        let length = rest.iter().take(most).position(|&byte| byte == 0).unwrap_or(rest.len().min(most));
        let span = self.touch(source, (length + 1).min(most), false, manner)?;
        self.flatten(&span);
        self.require_set(self.marked(&span, 0))?;
        Ok(self.objects[span.object].contents.bytes[span.bytes.start..][..length].to_vec())
    }
}
