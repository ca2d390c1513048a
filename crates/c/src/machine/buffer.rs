//! A thread's store buffer, under `tso` and `pso`.

use super::access::Span;
use super::{Machine, Pointer, Tag, Value};
use crate::program::{Manner, Scalar};

/// One more pushes the oldest out.
const CAPACITY: usize = 8;

#[derive(Clone, Copy)]
pub struct Store {
    pub place: Pointer,
    pub scalar: Scalar,
    pub value: Value,
}

impl Store {
    fn span(&self) -> Span {
        let start = self.place.offset as usize;
        Span { object: self.place.object as usize, bytes: start..start + self.scalar.size() }
    }

    pub(super) fn overlaps(&self, other: &Span) -> bool {
        let own = self.span();
        own.object == other.object && own.bytes.start < other.bytes.end && other.bytes.start < own.bytes.end
    }
}

impl Machine {
    /// `None` says that memory has the answer.
    pub(super) fn load_from_buffer(&mut self, span: &Span, scalar: Scalar, manner: Manner) -> Option<Value> {
        if manner != Manner::Locked {
            let latest = self.thread.stores.iter().rfind(|store| store.overlaps(span))?;
            if latest.scalar == scalar && latest.span().bytes == span.bytes {
                return Some(latest.value);
            }
        }
        self.drain_stores();
        None
    }

    /// Says whether the store waits there. Otherwise it is to go to memory now.
    pub(super) fn store_in_buffer(&mut self, place: Pointer, mut value: Value, scalar: Scalar, manner: Manner) -> bool {
        if manner == Manner::Quiet {
            return false;
        }
        let waits = self.buffers_stores && manner != Manner::Locked;
        if !waits || (manner == Manner::Release && self.reorders_stores) {
            self.drain_stores();
        } else if self.thread.stores.len() == CAPACITY {
            self.flush_store(0);
        }
        if matches!(value.tag, Tag::Plain | Tag::Time) {
            value.bits = scalar.wrap(value.bits);
        }
        self.thread.stores.extend(waits.then_some(Store { place, scalar, value }));
        waits
    }

    pub fn flush_store(&mut self, place: usize) {
        let store = self.thread.stores.remove(place);
        if self.objects[store.place.object as usize].end.is_none() {
            self.put(&store.span(), store.value, store.scalar);
        }
    }

    pub fn drain_stores(&mut self) {
        (0..self.thread.stores.len()).for_each(|_| self.flush_store(0));
    }

    /// See `Saved::flushable`.
    pub fn flushable_stores(&self) -> u8 {
        let stores = &self.thread.stores;
        let is_free = |&place: &usize| {
            place == 0 || (self.reorders_stores && !stores[..place].iter().any(|it| it.overlaps(&stores[place].span())))
        };
        (0..stores.len()).filter(is_free).map(|place| 1 << place).sum()
    }
}
