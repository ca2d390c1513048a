//! Stores to an object that no other thread can reach yet. Where stores pass each other, the one that publishes the
//! object can pass these too.
//!
//! Buffering them at once would multiply the states by the ways to flush them. So they go straight to memory, and the
//! thread notes what they overwrote. Publishing the object takes them back, into the buffer.

use rustc_hash::FxHashSet;

use super::Touch;
use super::buffer::{CAPACITY, Store};
use crate::machine::Machine;
use crate::value::{Ref, Value};

impl Machine {
    /// Before the instruction that makes this touch.
    pub(super) fn note_unpublished(&mut self, touch: &Touch) {
        let (Some(key), true) = (&touch.key, touch.is_write) else { return };
        let is_programs_own = match touch.object {
            Value::Cell(_) => false,
            _ if self.frame().code.is_user && touch.is_plain => true,
            // As by the `__init__` of a data class.
            Value::Instance(_) => !self.has_library_class(&touch.object),
            _ => false,
        };
        if is_programs_own {
            let old = self.fetch(&touch.object, key);
            let overwritten = &mut self.thread.overwritten;
            overwritten.push([touch.object.clone(), key.clone(), old]);
            overwritten.drain(..overwritten.len().saturating_sub(CAPACITY));
        }
    }

    /// Puts the stores to all that the value leads to at the front of the buffer, since they are older than the rest.
    pub(super) fn take_back_stores_behind(&mut self, published: &Value) {
        if self.thread.overwritten.is_empty() {
            return;
        }
        let reached = self.own_objects_behind(published);
        let is_reached = |store: &mut Store| store[0].reference().is_some_and(|at| reached.contains(&at.index()));
        let taken: Vec<_> = self.thread.overwritten.extract_if(.., is_reached).collect();
        for [object, key, old] in taken.into_iter().rev() {
            let new = self.fetch(&object, &key);
            // An operation on the whole object may have come since. Taking out a key but the last would change its place.
            let is_last = |at: Ref| self.position(at, &key) == Some(self.arena.table(at).entries().len() - 1);
            let can_be_taken_back =
                !old.is_unbound() || object.reference().is_some_and(|at| !new.is_unbound() && is_last(at));
            if !new.is_unbound() && !new.is(&old) && can_be_taken_back {
                self.exchange(&object, &key, old);
                self.thread.stores.insert(0, [object, key, new]);
            }
        }
    }

    fn own_objects_behind(&self, value: &Value) -> FxHashSet<usize> {
        let (mut reached, mut pending) = (FxHashSet::default(), Vec::new());
        value.each_reference(&mut |at| pending.push(at));
        while let Some(at) = pending.pop() {
            if at.index() >= self.sharing.shared_below && reached.insert(at.index()) {
                self.arena.unlogged(at).each_value(&mut |value| value.each_reference(&mut |at| pending.push(at)));
            }
        }
        reached
    }
}
