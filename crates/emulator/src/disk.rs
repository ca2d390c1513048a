//! Disks: persisted blocks, and buffered writes in the order in which each block was first written.

use tessera_interpreter::interrupt::{Result, unsupported};
use tessera_interpreter::machine::Machine;
use tessera_interpreter::value::Value;

use crate::store::Slices;

/// A key and a block, each the number of a packed value.
pub type Entry = [u32; 2];

pub struct Disk {
    values: Slices<u8>,
    /// For each value that has been used as a key: the one that stands for all keys equal to it, as 1 does for `True`.
    names: Vec<u32>,
    /// The number of persisted entries, those entries in order of name, and the buffered ones. Number 0 is empty.
    disks: Slices<u32>,
}

impl Default for Disk {
    fn default() -> Self {
        let mut disks = Slices::default();
        disks.intern(&[0]);
        Self { values: Slices::default(), names: Vec::new(), disks }
    }
}

fn simplest_equal(machine: &mut Machine, key: &Value) -> Result<Value> {
    Ok(match machine.plain(key) {
        Value::Bool(truth) => Value::Int(truth.into()),
        Value::Float(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => Value::Int(number as i64),
        Value::Tuple(items) => Value::tuple(
            machine.nested(|m| items.iter().map(|item| simplest_equal(m, item)).collect::<Result<Vec<_>>>())?,
        )?,
        // The disk holds copies, and no copy of such an object equals it.
        Value::Instance(at) if !machine.arena.is_pinned(at) && machine.special(key, "__eq__").is_none() => {
            return Err(unsupported("an object that compares by identity as the key of a block"));
        }
        other => other,
    })
}

impl Disk {
    pub fn block(&mut self, machine: &mut Machine, value: &Value) -> Result<u32> {
        Ok(self.values.intern(&machine.pack_value(value)?))
    }

    pub fn key(&mut self, machine: &mut Machine, key: &Value) -> Result<u32> {
        let simplest = simplest_equal(machine, key)?;
        let (key, name) = (self.block(machine, key)?, self.block(machine, &simplest)?);
        self.names.resize(self.names.len().max(key as usize + 1), 0);
        self.names[key as usize] = name;
        Ok(key)
    }

    pub fn packed(&self, value: u32) -> &[u8] {
        self.values.get(value)
    }

    /// A new copy of a key or block.
    pub fn unpack(&self, machine: &mut Machine, value: u32) -> Value {
        machine.unpack_value(self.packed(value))
    }

    fn halves(&self, disk: u32) -> (&[Entry], &[Entry]) {
        let (persisted, entries) = self.disks.get(disk).split_first().expect("a count");
        entries.as_chunks().0.split_at(*persisted as usize)
    }

    pub fn persisted(&self, disk: u32) -> &[Entry] {
        self.halves(disk).0
    }

    pub fn buffered(&self, disk: u32) -> &[Entry] {
        self.halves(disk).1
    }

    fn name(&self, key: u32) -> u32 {
        self.names[key as usize]
    }

    pub fn read(&self, disk: u32, key: u32) -> Option<u32> {
        let (persisted, buffered) = self.halves(disk);
        buffered.iter().chain(persisted).find(|entry| self.name(entry[0]) == self.name(key)).map(|entry| entry[1])
    }

    pub fn write(&mut self, disk: u32, key: u32, block: u32) -> u32 {
        let (persisted, mut buffered) = (self.persisted(disk).to_vec(), self.buffered(disk).to_vec());
        match buffered.iter_mut().find(|entry| self.name(entry[0]) == self.name(key)) {
            Some(entry) => entry[1] = block,
            None => buffered.push([key, block]),
        }
        self.intern(&persisted, &buffered)
    }

    /// Each buffered entry, and whether it is in the subset: the first one written is the highest bit.
    pub fn survivors(&self, disk: u32, subset: Option<u32>) -> impl Iterator<Item = (Entry, bool)> {
        let buffered = self.buffered(disk);
        buffered
            .iter()
            .zip((0..buffered.len()).rev())
            .map(move |(&entry, bit)| (entry, subset.is_none_or(|bits| (bits >> bit) & 1 == 1)))
    }

    /// Empties the buffer, persisting a subset of it or else all.
    pub fn flush(&mut self, disk: u32, subset: Option<u32>) -> u32 {
        let mut persisted = self.persisted(disk).to_vec();
        for ([key, block], _) in self.survivors(disk, subset).filter(|survivor| survivor.1) {
            match persisted.binary_search_by_key(&self.name(key), |entry| self.name(entry[0])) {
                Ok(at) => persisted[at][1] = block,
                Err(at) => persisted.insert(at, [key, block]),
            }
        }
        self.intern(&persisted, &[])
    }

    fn intern(&mut self, persisted: &[Entry], buffered: &[Entry]) -> u32 {
        self.disks.intern(&[&[persisted.len() as u32], persisted.as_flattened(), buffered.as_flattened()].concat())
    }

    pub fn bytes(&self) -> u64 {
        self.values.bytes() + self.disks.bytes() + self.names.capacity() as u64 * 4
    }
}
