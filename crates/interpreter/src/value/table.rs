//! The ordered hash table behind dicts, sets and attributes.
//!
//! It cannot compare keys, since `__eq__` may run Python: `machine::lookup` does that.

use std::cell::OnceCell;

use hashbrown::HashTable;

use super::{Arena, Str, Value, order, sort_in_time};

/// Up to this size, scanning beats hashing.
const SMALL: usize = 8;

#[derive(Clone)]
pub struct Entry {
    pub hash: u32,
    pub key: Value,
    /// `None` in a set.
    pub value: Value,
}

#[derive(Clone, Default)]
pub struct Table {
    entries: Vec<Entry>,
    /// Positions in `entries`, built on the first lookup.
    index: OnceCell<Box<HashTable<u32>>>,
    /// A set's members are known to be in their canonical order.
    ordered: bool,
}

fn spread(hash: u32) -> u64 {
    let mixed = u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}

impl Table {
    /// The keys must differ from one another.
    pub fn from_entries(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn into_entries(self) -> Vec<Entry> {
        self.entries
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &Value> {
        self.entries.iter().map(|entry| &entry.key)
    }

    /// The first position whose key has this hash and is accepted.
    #[inline]
    pub fn position(&self, hash: u32, mut accept: impl FnMut(usize, &Value) -> bool) -> Option<usize> {
        let mut matches = |at: usize, entry: &Entry| entry.hash == hash && accept(at, &entry.key);
        if self.len() <= SMALL {
            return self.entries.iter().enumerate().position(|(at, entry)| matches(at, entry));
        }
        let found = self.index().find(spread(hash), |&at| matches(at as usize, &self.entries[at as usize]));
        found.map(|&at| at as usize)
    }

    fn index(&self) -> &HashTable<u32> {
        self.index.get_or_init(|| {
            let hash_at = |&at: &u32| spread(self.entries[at as usize].hash);
            let mut index = HashTable::with_capacity(self.len());
            for at in 0..self.len() as u32 {
                index.insert_unique(hash_at(&at), at, hash_at);
            }
            Box::new(index)
        })
    }

    /// Adds a key that is not there yet.
    pub fn push(&mut self, hash: u32, key: Value, value: Value) {
        let at = self.len() as u32;
        self.entries.push(Entry { hash, key, value });
        self.ordered = false;
        if let Some(index) = self.index.get_mut() {
            index.insert_unique(spread(hash), at, |&at| spread(self.entries[at as usize].hash));
        }
    }

    pub fn set_value(&mut self, at: usize, value: Value) {
        self.entries[at].value = value;
    }

    /// Takes time in proportion to the table, except for its last entry.
    pub fn remove(&mut self, at: usize) -> Entry {
        let removed = self.entries.remove(at);
        if let Some(index) = self.index.get_mut() {
            if let Ok(slot) = index.find_entry(spread(removed.hash), |&other| other as usize == at) {
                slot.remove();
            }
            if at < self.entries.len() {
                index.iter_mut().for_each(|other| *other -= u32::from(*other as usize > at));
            }
        }
        removed
    }

    #[inline]
    fn position_of_name(&self, name: &Str) -> Option<usize> {
        self.position(name.hash_code(), |_, key| matches!(key, Value::Str(key) if key == name))
    }

    #[inline]
    pub fn get_name(&self, name: &Str) -> Option<&Value> {
        self.position_of_name(name).map(|at| &self.entries[at].value)
    }

    pub fn get_text(&self, name: &str) -> Option<&Value> {
        self.position(Str::hash_of(name), |_, key| key.as_str() == Some(name)).map(|at| &self.entries[at].value)
    }

    pub fn set_name(&mut self, name: &Str, value: Value) {
        match self.position_of_name(name) {
            Some(at) => self.set_value(at, value),
            None => self.push(name.hash_code(), Value::Str(name.clone()), value),
        }
    }

    pub fn remove_name(&mut self, name: &Str) -> Option<Value> {
        self.position_of_name(name).map(|at| self.remove(at).value)
    }

    pub fn is_ordered(&self) -> bool {
        self.ordered || self.len() < 2
    }

    pub(crate) fn assume_ordered(&mut self) {
        self.ordered = true;
    }

    /// Puts plain keys in sorted order, ahead of objects, which keep the order in which they came.
    pub fn order_members(&mut self, arena: &Arena) {
        let compare = |a: &Entry, b: &Entry| order::canonical(arena, &a.key, &b.key);
        if !self.is_ordered() && !self.entries.is_sorted_by(|a, b| compare(a, b).is_le()) {
            sort_in_time(&mut self.entries, |entry| entry.key.bulk(), compare);
            self.index.take();
        }
        self.ordered = true;
    }
}
