//! What a thread that stands before an access is about to read and write, for telling races.

use super::Touch;
use crate::machine::Machine;
use crate::value::Value;

/// How far a call of the library is followed.
const MOST_INSTRUCTIONS: usize = 2_000;
const MOST_ACCESSES: usize = 64;
/// CPython promises that threads can call these at the same time. The last is a function under `lru_cache`.
const THREAD_SAFE: &str =
    "deque.append deque.appendleft deque.pop deque.popleft deque.__len__ _memoise.<locals>.wrapper";

/// Threads of one process see the same object at the same place, each time that their memory is unpacked.
#[derive(Clone)]
pub struct Touched {
    pub object: Value,
    /// As in `Touch`.
    pub key: Option<Value>,
    pub is_write: bool,
    pub is_thread_safe: bool,
}

impl Touched {
    fn overlaps(&self, other: &Self) -> bool {
        self.object.reference() == other.object.reference()
            && self.key.as_ref().zip(other.key.as_ref()).is_none_or(|(one, other)| one.is(other))
    }

    /// Whether all that conflicts with the other conflicts with this.
    fn covers(&self, other: &Self) -> bool {
        self.overlaps(other)
            && (self.key.is_none() || other.key.is_some())
            && self.is_write >= other.is_write
            && self.is_thread_safe <= other.is_thread_safe
    }
}

impl Machine {
    /// A number for the key of a `Touched`, the same for identical keys.
    pub fn key_number(&mut self, key: &Value) -> u32 {
        match key {
            Value::None => 0,
            Value::Ellipsis => 1,
            atom => 2 + self.atoms.number(atom),
        }
    }

    /// Those of the next instruction, or of the whole call of the library that it is in. That call is run, so the memory
    /// must be unpacked afresh afterwards.
    pub fn accesses_ahead(&mut self) -> Vec<Touched> {
        let mut accesses = Vec::<Touched>::new();
        for _ in 0..MOST_INSTRUCTIONS {
            for access in self.next_accesses() {
                if self.is_shared_object(&access.object) && !accesses.iter().any(|known| known.covers(&access)) {
                    accesses.push(access);
                }
            }
            let has_ended = self.frame().code.is_user || self.run_one().is_some() || self.frame().code.is_user;
            if has_ended || accesses.len() >= MOST_ACCESSES {
                break;
            }
        }
        accesses
    }

    fn next_accesses(&mut self) -> Vec<Touched> {
        let Some(Touch { object, key, is_write, classes, is_contested: true, .. }) = self.next_touch() else {
            return Vec::new();
        };
        let mut library = self.thread.frames.iter().rev().take_while(|frame| !frame.code.is_user);
        let is_thread_safe = library.any(|it| THREAD_SAFE.split(' ').any(|name| name == &*it.code.qualified_name));
        let adds_key =
            matches!((&object, &key), (Value::Dict(at), Some(key)) if is_write && self.position(*at, key).is_none());
        let first = Touched { object, key, is_write, is_thread_safe };
        let mut accesses = vec![first.clone()];
        accesses.extend(classes.into_iter().map(|object| Touched { object, ..first.clone() }));
        // A new key changes the length, which is no matter to a thread that adds another.
        if adds_key {
            accesses.push(Touched { key: Some(Value::Ellipsis), is_thread_safe: true, ..first });
        }
        accesses
    }
}
