//! Hashing, and finding keys in dicts and sets.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::Machine;
use crate::interrupt::{Result, type_error};
use crate::value::{Ref, Str, Table, Type, Value};

/// CPython's modulus, so that `hash(n)` is what people expect of an integer.
const MODULUS: i64 = (1 << 61) - 1;

/// Where a key is in a table, or the hash with which to add it.
#[derive(Clone, Copy)]
pub struct Place {
    pub hash: u32,
    pub position: Option<usize>,
}

#[inline]
fn hash_integer(number: i64) -> i64 {
    match number {
        0..MODULUS => number,
        _ if number % MODULUS == -1 => -2,
        _ => number % MODULUS,
    }
}

fn hash_big(number: &BigInt) -> i64 {
    hash_integer((number % MODULUS).to_i64().expect("a remainder fits"))
}

fn combine(hash: i64, next: i64) -> i64 {
    ((hash.rotate_left(23) ^ next).wrapping_mul(0x2545_f491_4f6c_dd1d) as u64 >> 4) as i64
}

#[inline]
fn fold(hash: i64) -> u32 {
    (hash ^ (hash >> 32)) as u32
}

/// The table hash of the commonest keys, which need no machine.
#[inline]
pub(crate) fn quick_hash(key: &Value) -> Option<u32> {
    match key {
        Value::Str(text) => Some(text.hash_code()),
        Value::Int(number) => Some(fold(hash_integer(*number))),
        _ => None,
    }
}

/// Positions whose hash matches but whose key only `==` can judge.
type Candidates = Vec<(usize, Value)>;

#[inline]
fn probe(table: &Table, hash: u32, key: &Value) -> (Option<usize>, Candidates) {
    let mut candidates = Vec::new();
    let found = table.position(hash, |at, other| {
        let identical = other.is(key);
        if !identical {
            candidates.push((at, other.clone()));
        }
        identical
    });
    // The index yields them in an order that depends on its history, which is no part of a state.
    candidates.sort_by_key(|candidate| candidate.0);
    (found, candidates)
}

impl Machine {
    /// Python's `hash`. Objects that compare by identity all hash alike, since a state has no addresses.
    pub fn hash(&mut self, value: &Value) -> Result<i64> {
        match self.special(value, "__hash__") {
            Some(Value::None) => Err(self.unhashable(value)),
            Some(_) => match self.call_special(value, "__hash__", [])?.map(|hash| self.plain(&hash)) {
                Some(hash @ (Value::Int(_) | Value::Bool(_) | Value::Big(_))) => self.built_in_hash(&hash),
                _ => Err(type_error("__hash__ method should return an integer")),
            },
            None => self.built_in_hash(value),
        }
    }

    /// The hash that ignores `__hash__` of the value's own class.
    pub fn built_in_hash(&mut self, value: &Value) -> Result<i64> {
        let plain = self.plain(value);
        if !matches!(plain, Value::Tuple(_)) {
            self.spend(plain.bulk().saturating_mul(8))?;
        }
        Ok(match plain {
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => hash_integer(number),
            Value::Big(number) => hash_big(&number),
            Value::Float(number) => match BigInt::from_f64(number).filter(|_| number.fract() == 0.0) {
                Some(whole) => hash_big(&whole),
                None if number.is_nan() => 0,
                None => combine(1, number.to_bits() as i64),
            },
            Value::Str(text) => text.hash_code().into(),
            Value::Bytes(bytes) => bytes.iter().fold(2, |hash, &byte| combine(hash, byte.into())),
            Value::Range(range) => combine(3, range.len() as i64),
            Value::Tuple(items) => {
                self.charge(items.len());
                self.nested(|m| items.iter().try_fold(4, |hash, item| Ok(combine(hash, m.hash(item)?))))?
            }
            Value::FrozenSet(set) => set.entries().iter().fold(5, |hash, entry| hash ^ combine(6, entry.hash.into())),
            Value::List(_) | Value::Dict(_) | Value::Set(_) | Value::Keys(_) | Value::Items(_) | Value::Slice(_) => {
                return Err(self.unhashable(value));
            }
            other => Str::hash_of(Type::of(&other).name()).into(),
        })
    }

    fn hashes_by_identity(&self, value: &Value) -> bool {
        match self.special(value, "__hash__") {
            Some(method) => matches!(method, Value::Native(native) if native.owner == Some(Type::Object)),
            None => matches!(self.arena.plain(value), Value::Instance(_)),
        }
    }

    fn unhashable(&self, value: &Value) -> Box<crate::interrupt::Interrupt> {
        type_error(format!("unhashable type: '{}'", self.type_name(value)))
    }

    #[inline]
    fn table_hash(&mut self, key: &Value) -> Result<u32> {
        self.charge(key.as_str().map_or(0, str::len) / 32);
        quick_hash(key).map_or_else(|| self.hash(key).map(fold), Ok)
    }

    #[inline]
    fn judge(&mut self, hash: u32, key: &Value, (found, candidates): (Option<usize>, Candidates)) -> Result<Place> {
        let mut position = found;
        self.spend(candidates.len() * 2)?;
        if found.is_none() && !candidates.is_empty() {
            // In CPython their addresses would keep two such objects apart, whatever `__eq__` says.
            let (by_identity, class) = (self.hashes_by_identity(key), self.class_of(key));
            for (at, other) in candidates {
                if by_identity && (self.class_of(&other).is(&class) || self.hashes_by_identity(&other)) {
                    continue;
                }
                self.charge(4);
                if self.equals(&other, key)? {
                    position = Some(at);
                    break;
                }
            }
        }
        Ok(Place { hash, position })
    }

    /// Looks in the dict or set at `table`.
    pub fn find(&mut self, table: Ref, key: &Value) -> Result<Place> {
        let hash = self.table_hash(key)?;
        self.judge(hash, key, probe(self.arena.table(table), hash, key))
    }

    /// Looks in a frozen set, or in a table that is being built.
    pub fn find_in(&mut self, table: &Table, key: &Value) -> Result<Place> {
        let hash = self.table_hash(key)?;
        self.judge(hash, key, probe(table, hash, key))
    }

    pub fn insert(&mut self, table: Ref, key: Value, value: Value) -> Result<()> {
        let place = self.find(table, &key)?;
        self.reserve_items(place.position.map_or(3, |_| 0), self.arena.table(table).len() + 1)?;
        put(self.arena.table_mut(table), place, key, value);
        Ok(())
    }

    pub fn insert_into(&mut self, table: &mut Table, key: Value, value: Value) -> Result<()> {
        let place = self.find_in(table, &key)?;
        put(table, place, key, value);
        Ok(())
    }
}

#[inline]
fn put(table: &mut Table, place: Place, key: Value, value: Value) {
    match place.position {
        Some(at) => table.set_value(at, value),
        None => table.push(place.hash, key, value),
    }
}
