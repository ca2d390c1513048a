//! Strings and other immutable values without parts, each stored once and packed as a number.

use hashbrown::HashTable;
use tessera_store::mix;

use super::token::{self, ATOM};
use crate::machine::Machine;
use crate::value::{Str, Value};

#[derive(Clone, Default)]
pub(crate) struct Atoms {
    values: Vec<Value>,
    /// Of each value's content, and so the same in every run.
    digests: Vec<u64>,
    index: HashTable<u32>,
    bytes: usize,
}

fn content_digest(seed: u64, content: &[u8]) -> (u64, usize) {
    (content.iter().fold(mix(seed, content.len() as u64), |digest, &byte| mix(digest, byte.into())), content.len())
}

/// And the bytes that it holds.
fn digest_of(value: &Value) -> (u64, usize) {
    match value {
        Value::Str(text) => content_digest(1, text.as_bytes()),
        Value::Missing(text) => content_digest(2, text.as_bytes()),
        Value::Bytes(bytes) => content_digest(3, bytes),
        Value::Big(number) => content_digest(4, &number.to_signed_bytes_le()),
        Value::Int(number) => content_digest(5, &number.to_le_bytes()),
        Value::Float(number) => content_digest(6, &if number.is_nan() { [0xff; 8] } else { number.to_le_bytes() }),
        Value::Range(range) => {
            content_digest(7, [range.start, range.stop, range.step].map(i64::to_le_bytes).as_flattened())
        }
        Value::Native(native) => {
            content_digest(native.owner.map_or(8, |owner| 9 + owner as u64), native.name.as_bytes())
        }
        _ => unreachable!("not an atom"),
    }
}

impl Atoms {
    #[inline]
    pub fn number(&mut self, value: &Value) -> u32 {
        let Value::Str(text) = value else { return self.intern(value) };
        // Clones of one machine share strings, so the number may be another's.
        let is_ours =
            |&number: &u32| matches!(self.values.get(number as usize), Some(Value::Str(ours)) if ours == text);
        text.atom().get().filter(is_ours).unwrap_or_else(|| {
            let number = self.intern(value);
            text.atom().set(Some(number));
            number
        })
    }

    fn intern(&mut self, value: &Value) -> u32 {
        const OVERHEAD: usize = 64;
        let (digest, bytes) = digest_of(value);
        if let Some(&known) = self.index.find(digest, |&at| self.values[at as usize].is(value)) {
            return known;
        }
        let number = self.values.len() as u32;
        self.values.push(value.clone());
        self.digests.push(digest);
        self.bytes += bytes + OVERHEAD;
        self.index.insert_unique(digest, number, |&at| self.digests[at as usize]);
        number
    }

    #[inline]
    pub fn get(&self, number: u32) -> &Value {
        &self.values[number as usize]
    }

    pub fn share(&mut self, text: &str) -> Str {
        let number = self.number(&Value::text(text));
        let Value::Str(shared) = self.get(number) else { unreachable!("a string was interned") };
        shared.clone()
    }
}

impl Machine {
    /// A hash of packed bytes that does not depend on the order in which atoms were met.
    pub fn digest(&self, mut packed: &[u8]) -> u64 {
        let mut digest = 0;
        while !packed.is_empty() {
            let (tag, payload) = token::take(&mut packed);
            digest = mix(mix(digest, tag), if tag == ATOM { self.atoms.digests[payload as usize] } else { payload });
        }
        digest
    }

    /// Roughly what the atoms take up.
    pub fn atom_bytes(&self) -> usize {
        self.atoms.bytes
    }
}
