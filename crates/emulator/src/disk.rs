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
    /// Each is a `Contents`: three counts and then its entries. Number 0 is empty.
    disks: Slices<u32>,
}

#[derive(Clone, Copy, Default)]
struct Contents<'a> {
    power_losses: u32,
    /// In order of name.
    persisted: &'a [Entry],
    buffered: &'a [Entry],
    /// Buffered values that later ones have replaced. They are kept only while power can still fail.
    overwritten: &'a [Entry],
}

impl Contents<'_> {
    fn encode(self) -> Vec<u32> {
        let counts = [self.power_losses, self.persisted.len() as u32, self.buffered.len() as u32];
        [&counts, self.persisted.as_flattened(), self.buffered.as_flattened(), self.overwritten.as_flattened()].concat()
    }
}

impl Default for Disk {
    fn default() -> Self {
        let mut disks = Slices::default();
        disks.intern(&[0; 3]);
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

    fn contents(&self, disk: u32) -> Contents<'_> {
        let (&[power_losses, persisted, buffered], entries) = self.disks.get(disk).split_first_chunk().expect("counts");
        let (persisted, rest) = entries.as_chunks().0.split_at(persisted as usize);
        let (buffered, overwritten) = rest.split_at(buffered as usize);
        Contents { power_losses, persisted, buffered, overwritten }
    }

    pub fn persisted(&self, disk: u32) -> &[Entry] {
        self.contents(disk).persisted
    }

    pub fn buffered(&self, disk: u32) -> &[Entry] {
        self.contents(disk).buffered
    }

    pub fn overwritten(&self, disk: u32) -> &[Entry] {
        self.contents(disk).overwritten
    }

    pub fn power_losses(&self, disk: u32) -> u32 {
        self.contents(disk).power_losses
    }

    fn name(&self, key: u32) -> u32 {
        self.names[key as usize]
    }

    pub fn read(&self, disk: u32, key: u32) -> Option<u32> {
        let Contents { persisted, buffered, .. } = self.contents(disk);
        buffered.iter().chain(persisted).find(|entry| self.name(entry[0]) == self.name(key)).map(|entry| entry[1])
    }

    pub fn write(&mut self, disk: u32, [key, block]: Entry, may_lose_power: bool) -> u32 {
        let (mut buffered, mut overwritten) = (self.buffered(disk).to_vec(), self.overwritten(disk).to_vec());
        match buffered.iter_mut().find(|entry| self.name(entry[0]) == self.name(key)) {
            Some(entry) => {
                overwritten.extend(may_lose_power.then_some(*entry));
                entry[1] = block;
                overwritten.retain(|earlier| earlier != entry);
            }
            None => buffered.push([key, block]),
        }
        self.disks.intern(&Contents { buffered: &buffered, overwritten: &overwritten, ..self.contents(disk) }.encode())
    }

    /// The values that a buffered block has had, oldest first.
    fn versions(&self, disk: u32, latest: Entry) -> Vec<Entry> {
        self.overwritten(disk).iter().copied().filter(|earlier| earlier[0] == latest[0]).chain([latest]).collect()
    }

    pub fn outcome_count(&self, disk: u32) -> usize {
        self.buffered(disk).iter().fold(1, |count, &entry| count.saturating_mul(self.versions(disk, entry).len() + 1))
    }

    /// What a power loss leaves of each buffered entry. The outcome has a digit for each, the first written highest:
    /// 0 for nothing, and otherwise the number of a version.
    pub fn remains(&self, disk: u32, mut outcome: usize) -> Vec<(Entry, bool)> {
        let remain = |&entry: &Entry| {
            let versions = self.versions(disk, entry);
            let digit = outcome % (versions.len() + 1);
            outcome /= versions.len() + 1;
            digit.checked_sub(1).map_or((entry, false), |version| (versions[version], true))
        };
        let mut remains: Vec<_> = self.buffered(disk).iter().rev().map(remain).collect();
        remains.reverse();
        remains
    }

    pub fn after_power_loss(&mut self, disk: u32, outcome: usize) -> u32 {
        self.persist(disk, self.remains(disk, outcome), self.power_losses(disk) + 1)
    }

    /// Each buffered entry, and whether it is in the subset: the first one written is the highest bit.
    pub fn survivors(&self, disk: u32, subset: Option<u32>) -> Vec<(Entry, bool)> {
        let buffered = self.buffered(disk);
        let survivor = |(&entry, bit): (&Entry, usize)| (entry, subset.is_none_or(|bits| (bits >> bit) & 1 == 1));
        buffered.iter().zip((0..buffered.len()).rev()).map(survivor).collect()
    }

    /// Empties the buffer, persisting a subset of it or else all.
    pub fn flush(&mut self, disk: u32, subset: Option<u32>) -> u32 {
        self.persist(disk, self.survivors(disk, subset), self.power_losses(disk))
    }

    fn persist(&mut self, disk: u32, survivors: Vec<(Entry, bool)>, power_losses: u32) -> u32 {
        let mut persisted = self.persisted(disk).to_vec();
        for ([key, block], _) in survivors.into_iter().filter(|survivor| survivor.1) {
            match persisted.binary_search_by_key(&self.name(key), |entry| self.name(entry[0])) {
                Ok(at) => persisted[at][1] = block,
                Err(at) => persisted.insert(at, [key, block]),
            }
        }
        self.disks.intern(&Contents { power_losses, persisted: &persisted, ..Contents::default() }.encode())
    }

    pub fn bytes(&self) -> u64 {
        self.values.bytes() + self.disks.bytes() + self.names.capacity() as u64 * 4
    }
}
