//! Decides which objects are packed with the memory and which with a thread, and in what order.

use super::ownership::SHARED;
use super::token::{self, kind};
use super::write::Writer;
use super::{Neighbours, Packed, Part};
use crate::interrupt::{Result, refuse, unsupported};
use crate::limits;
use crate::machine::{Machine, Thread};
use crate::value::{Object, ObjectName, Ref, Value, all_identical};

/// Of the objects that one packing names.
const NAME_BITS: u32 = 12;

impl Machine {
    /// Packs the memory and at most two threads. `neighbours` is asked only if the result could depend on it.
    pub fn pack(
        &mut self,
        threads: &[&Thread],
        neighbours: &mut dyn FnMut() -> Neighbours,
        packed: &mut Packed,
    ) -> Result<()> {
        self.scratch.begin(&self.arena);
        packed.memory.clear();
        packed.stale.clear();
        packed.threads.resize_with(threads.len(), Part::default);
        self.write_patches(&mut packed.memory);
        self.write_queue(0, SHARED, &mut packed.memory);
        let rooted = self.scratch.queue.len();

        let keeps_numbers =
            self.scratch.queue.iter().map(|at| at.0).take(self.unpacked.len()).eq(self.unpacked.clone());
        let Neighbours { mut imports, earlier } = if keeps_numbers { Neighbours::default() } else { neighbours() };
        imports.iter_mut().flatten().for_each(|number| *number += self.unpacked.start);
        self.find_owners(threads, &imports, &mut packed.stale)?;

        let shared = std::mem::take(&mut self.scratch.queue);
        for ((thread, part), owner) in threads.iter().zip(&mut packed.threads).zip(0..) {
            part.clear();
            self.writer(owner, part).thread(thread);
            self.write_queue(0, owner, part);
            self.scratch.queue.clear();
        }
        self.scratch.queue = shared;

        // What threads alone lead to comes last, in their order.
        let (before, after) = imports.split_at_mut(earlier);
        let mut own = packed.threads.iter_mut().map(|part| &mut part.imports);
        for table in before.iter_mut().chain(own.next()).chain(after).chain(own) {
            let mut writer = self.writer(SHARED, &mut packed.memory);
            table.iter_mut().for_each(|place| *place = writer.own_number(Ref(*place)));
        }
        self.write_queue(rooted, SHARED, &mut packed.memory);
        packed.neighbours = imports;
        self.arena.clear_log();
        packed.threads.iter_mut().chain([&mut packed.memory]).try_for_each(|part| {
            part.handles.sort_unstable();
            part.handles.dedup();
            finish(part)
        })
    }

    /// `pack`, which also gives each shared object a name for good, unless it has one. See `Use`.
    /// Names are unique as long as `occasion` is.
    pub fn pack_naming(
        &mut self,
        occasion: u32,
        threads: &[&Thread],
        neighbours: &mut dyn FnMut() -> Neighbours,
        packed: &mut Packed,
    ) -> Result<()> {
        let mut known = None;
        let mut neighbours = || known.get_or_insert_with(&mut *neighbours).clone();
        self.pack(threads, &mut neighbours, packed)?;
        let unnamed: Vec<_> = self.scratch.queue.iter().copied().filter(|&at| self.arena.name(at).is_none()).collect();
        for (at, ordinal) in unnamed.into_iter().zip(1..1 << NAME_BITS) {
            self.rename(at, ObjectName::new(occasion << NAME_BITS | ordinal));
        }
        self.pack(threads, &mut neighbours, packed)
    }

    /// A deep copy of one value, which shares nothing but pinned objects with the memory.
    pub fn pack_value(&mut self, value: &Value) -> Result<Part> {
        let mut part = Part::default();
        self.scratch.begin(&self.arena);
        self.scratch.is_copy = true;
        self.writer(SHARED, &mut part).value(value);
        self.write_queue(0, SHARED, &mut part);
        self.scratch.queue.iter().for_each(|&at| self.arena.log(at, false));
        // The copy of a class would be another class, and `isinstance` would quietly turn false.
        if self.scratch.queue.iter().any(|&at| matches!(self.arena.get(at), Object::Class(_))) {
            return Err(unsupported("storing an instance of a class that is not defined at the top level"));
        }
        finish(&mut part).map(|()| part)
    }

    /// A neighbour that keeps all of the unpacked memory alive, for a packing that is only compared with another.
    pub fn any_neighbour(&self) -> Neighbours {
        Neighbours { imports: vec![(0..self.unpacked.len() as u32).collect()], earlier: 1 }
    }

    pub(super) fn writer<'a>(&'a mut self, owner: u32, Part { bytes, imports, handles }: &'a mut Part) -> Writer<'a> {
        let Self { atoms, scratch, arena, unpacked_bytes, .. } = self;
        Writer { bytes, imports, handles, atoms, scratch, arena, unpacked_bytes, owner }
    }

    fn put_in_order(&mut self, at: Ref) {
        if matches!(self.arena.unlogged(at), Object::Set(_)) || Some(at) == self.heap {
            self.arena.ordered_set(at);
        }
    }

    fn write_patches(&mut self, part: &mut Part) {
        for index in 0..self.arena.patched().len() {
            let at = self.arena.patched()[index].0;
            self.put_in_order(at);
            if !is_unchanged(self.arena.unlogged(at), &self.arena.patched()[index].1) {
                token::put(&mut part.bytes, token::NUMBER, at.index() as u64 + 1);
                self.writer(SHARED, part).object(at);
            }
        }
        token::put(&mut part.bytes, token::NUMBER, 0);
    }

    /// Writes the numbered objects from `next` on, which numbers more as it goes.
    pub(super) fn write_queue(&mut self, mut next: usize, owner: u32, part: &mut Part) {
        while let Some(&at) = self.scratch.queue.get(next) {
            self.put_in_order(at);
            self.writer(owner, part).object(at);
            next += 1;
        }
    }

    /// Only needed where two threads may share what the heap and globals do not lead to.
    fn find_owners(&mut self, threads: &[&Thread], neighbours: &[Vec<u32>], stale: &mut Vec<u32>) -> Result<()> {
        let Self { scratch, arena, .. } = self;
        if threads.len() < 2 && neighbours.iter().flatten().all(|&at| scratch.mark(Ref(at)).owner == SHARED) {
            return Ok(());
        }
        let (mut budget, first_neighbour) = (limits::PACKED_BYTES, threads.len() as u32);
        for (thread, owner) in threads.iter().zip(0..) {
            thread.each_value(&mut |value| scratch.claim(arena, value, owner, &mut budget));
        }
        for (imports, owner) in neighbours.iter().zip(first_neighbour..) {
            imports.iter().for_each(|&at| scratch.claim(arena, &Value::Cell(Ref(at)), owner, &mut budget));
        }
        for (imports, owner) in neighbours.iter().zip(first_neighbour..) {
            if imports.iter().any(|&at| scratch.mark(Ref(at)).owner == owner) {
                stale.push(owner - first_neighbour);
            }
        }
        check_size(limits::PACKED_BYTES - budget)
    }
}

pub(super) fn finish(part: &mut Part) -> Result<()> {
    token::put(&mut part.bytes, token::NUMBER, kind::END as u64);
    check_size(part.bytes.len())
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
