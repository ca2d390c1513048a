//! A thread's store buffer: its stores reach memory later, and it sees its own at once. They leave in order as on x86,
//! or with `Watch::reorders` in order for each location.

use super::Touch;
use crate::bytecode::Op;
use crate::machine::{Machine, Pause, Thread, quick_hash};
use crate::value::{Ref, Value};

/// An object, a key as in `Touch`, and a value.
pub type Store = [Value; 3];

/// When a buffer is full, its oldest store goes to memory. Without a bound, a loop that stores has endless states.
pub const CAPACITY: usize = u8::BITS as usize;

impl Thread {
    /// Oldest first.
    pub fn buffered_stores(&self) -> &[Store] {
        &self.stores
    }

    /// A bit for each place in the buffer whose store can be the next to reach memory.
    pub fn flushable_stores(&self, reorders: bool) -> u8 {
        let is_first_there = |&place: &usize| {
            let [object, key, _] = &self.stores[place];
            !self.stores[..place].iter().any(|store| store[0].reference() == object.reference() && store[1].is(key))
        };
        let places = (0..self.stores.len()).take_while(|&place| reorders || place == 0);
        places.filter(is_first_there).fold(0, |bits, place| bits | 1 << place)
    }
}

impl Machine {
    /// To that key, or without one to any part of the object.
    pub(super) fn has_buffered_store(&self, at: Ref, key: Option<&Value>) -> bool {
        self.thread
            .stores
            .iter()
            .any(|store| store[0].reference() == Some(at) && key.is_none_or(|key| store[1].is(key)))
    }

    /// Moves one of the running thread's `flushable_stores` to memory.
    pub fn flush_store(&mut self, mut place: usize) {
        // A program can see in which order keys were added, so a new one takes the earlier new ones with it.
        let [object, key, _] = self.thread.stores[place].clone();
        let has_ordered_keys = !matches!(object, Value::List(_)) && object.reference() != self.heap;
        if place > 0 && has_ordered_keys && self.fetch(&object, &key).is_unbound() {
            let adds_key = |machine: &Self, store: &Store| {
                store[0].reference() == object.reference() && machine.fetch(&object, &store[1]).is_unbound()
            };
            while let Some(earlier) = self.thread.stores[..place].iter().position(|store| adds_key(self, store)) {
                self.move_to_memory(earlier);
                place -= 1;
            }
        }
        self.move_to_memory(place);
    }

    fn move_to_memory(&mut self, place: usize) {
        let [object, key, value] = self.thread.stores.remove(place);
        self.exchange(&object, &key, value);
    }

    pub fn drain_stores(&mut self) {
        self.thread.overwritten.clear();
        while !self.thread.stores.is_empty() {
            self.move_to_memory(0);
        }
    }

    /// What is in memory. `Unbound` stands for nothing.
    pub(super) fn fetch(&self, object: &Value, key: &Value) -> Value {
        let found = match *object {
            Value::Cell(at) => Some(self.arena.cell(at)),
            Value::List(at) => key.as_int().and_then(|index| self.arena.list(at).get(index as usize)),
            _ => object.reference().and_then(|at| Some(&self.arena.table(at).entries()[self.position(at, key)?].value)),
        };
        found.cloned().unwrap_or_default()
    }

    pub(super) fn position(&self, at: Ref, key: &Value) -> Option<usize> {
        self.arena.table(at).position(quick_hash(key)?, |_, other| other.is(key))
    }

    /// Puts a value in memory, and returns what was there. A store past the end of a list that has shrunk is lost.
    pub(super) fn exchange(&mut self, object: &Value, key: &Value, value: Value) -> Value {
        let (old, at) = (self.fetch(object, key), object.reference().expect("an object"));
        match object {
            Value::Cell(_) => *self.arena.cell_mut(at) = value,
            Value::List(_) => {
                let slot = key.as_int().and_then(|index| self.arena.list_mut(at).get_mut(index as usize));
                slot.into_iter().for_each(|slot| *slot = value.clone());
            }
            _ => match (self.position(at, key), value) {
                (Some(place), Value::Unbound) => drop(self.arena.table_mut(at).remove(place)),
                (Some(place), value) => self.arena.table_mut(at).set_value(place, value),
                (None, Value::Unbound) => {}
                (None, value) => self.arena.table_mut(at).push(quick_hash(key).unwrap_or(0), key.clone(), value),
            },
        }
        old
    }

    /// Runs the next instruction on the memory as this thread sees it, and takes back what it stores.
    pub(super) fn run_buffered(&mut self, touch: Touch) -> Option<Pause> {
        let (Touch { object, key: Some(key), is_write, is_plain: true, .. }, true) =
            (&touch, !touch.is_write || self.frame().code.is_user)
        else {
            return self.run_locked(&touch);
        };
        let is_here = |store: &&Store| store[0].reference() == object.reference() && store[1].is(key);
        let own = self.thread.stores.iter().rfind(is_here).map(|store| store[2].clone());
        if own.is_none() && !is_write {
            return self.run_one();
        }
        let (depth, pc) = (self.thread.frames.len(), self.frame().pc);
        let stored_at = match self.frame().code.ops[pc as usize] {
            Op::StoreItem => 3,
            Op::StoreAttribute(_) => 2,
            _ => 1,
        };
        let stored = is_write.then(|| self.operand(stored_at));
        let in_memory = self.exchange(object, key, own.unwrap_or_else(|| self.fetch(object, key)));
        let pause = self.run_one();
        // A setter or an exception stores nothing here.
        let is_done = pause.is_none() && self.thread.frames.len() == depth && self.frame().pc == pc + 1;
        self.exchange(object, key, in_memory);
        if let Some(value) = stored.filter(|_| is_done) {
            self.take_back_stores_behind(&value);
            self.thread.stores.push([object.clone(), key.clone(), value]);
            while self.thread.stores.len() > CAPACITY {
                self.move_to_memory(0);
            }
        }
        pause
    }

    /// An operation on a whole object goes straight to memory, after the stores that it must not overtake.
    fn run_locked(&mut self, touch: &Touch) -> Option<Pause> {
        let is_globals = |at: Ref| self.modules.iter().any(|module| module.globals == at);
        let may_lie_within = |store: &Store| match store[0] {
            Value::List(at) | Value::Dict(at) => touch.key.is_none() && !is_globals(at),
            _ => !matches!(touch.object, Value::List(_) | Value::Dict(_) | Value::Set(_)),
        };
        let is_own = touch.object.reference().is_some_and(|at| self.has_buffered_store(at, None));
        if touch.is_write || is_own || self.thread.stores.iter().any(may_lie_within) {
            self.drain_stores();
        }
        self.run_one()
    }
}
