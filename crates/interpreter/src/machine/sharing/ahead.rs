//! What a thread that stands before an access is about to read and write, for telling races.

use super::Touch;
use crate::machine::{Machine, OnReturn};
use crate::value::{Object, Ref, Value};

/// How far a call of the library is followed.
const MOST_INSTRUCTIONS: usize = 2_000;
const MOST_ACCESSES: usize = 64;
/// Of one instruction.
const MOST_COLLECTIONS: usize = 1_000;
/// CPython promises that threads can call these at the same time. The last is a function under `lru_cache`.
const THREAD_SAFE: &str =
    "deque.append deque.appendleft deque.pop deque.popleft deque.__len__ count.__next__ _memoise.<locals>.wrapper";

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

    /// Those of the next instruction, or of the whole call of the library that it is in. That is run, so the memory
    /// must be unpacked afresh afterwards.
    pub fn accesses_ahead(&mut self) -> Vec<Touched> {
        let mut accesses = Vec::<Touched>::new();
        for _ in 0..MOST_INSTRUCTIONS {
            let touch = self.next_touch().filter(|touch| touch.is_contested);
            let (is_user, is_whole) = (self.frame().code.is_user, touch.as_ref().is_some_and(|it| it.key.is_none()));
            let is_guess = touch.as_ref().is_some_and(|touch| touch.is_guess);
            let mut found = touch.map(|touch| self.accesses_of(touch)).unwrap_or_default();
            self.arena.begin_log();
            let has_paused = (is_whole || !is_user) && self.run_one().is_some();
            let has_ended = has_paused || is_user || self.frame().code.is_user;
            if is_whole {
                let read = Touched { is_write: false, ..found[0].clone() };
                // One that has called back into Python has yet to show all that it reads.
                let is_under_way = self.thread.frames.last().is_some_and(|frame| frame.on_return == OnReturn::Answer);
                found.retain(|_| !is_guess || is_under_way);
                found.extend(self.collections_logged().into_iter().map(|object| Touched { object, ..read.clone() }));
            }
            for access in found {
                if self.is_shared_object(&access.object) && !accesses.iter().any(|known| known.covers(&access)) {
                    accesses.push(access);
                }
            }
            if has_ended || (!is_user && accesses.len() >= MOST_ACCESSES) {
                break;
            }
        }
        accesses
    }

    /// All that an operation on whole collections has looked into, such as its other operands and what they hold.
    fn collections_logged(&mut self) -> Vec<Value> {
        let mut places: Vec<_> = std::iter::from_fn(|| self.arena.pop_log()).map(|entry| entry.0).collect();
        places.sort_unstable_by_key(|at| at.index());
        places.dedup();
        let collection = |at: Ref| match self.arena.unlogged(at) {
            Object::List(_) if self.modules.iter().all(|module| module.globals != at) => Some(Value::List(at)),
            Object::Dict(_) => Some(Value::Dict(at)),
            Object::Set(_) => Some(Value::Set(at)),
            _ => None,
        };
        places
            .into_iter()
            .filter_map(collection)
            .filter(|it| self.is_shared_object(it))
            .take(MOST_COLLECTIONS)
            .collect()
    }

    fn accesses_of(&mut self, Touch { object, key, is_write, classes, .. }: Touch) -> Vec<Touched> {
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
