//! Finds a shared collection within an instruction's operands, as when a list of shared lists is printed.

use rustc_hash::FxHashSet;

use super::Touch;
use crate::machine::Machine;
use crate::value::{Object, Value};

const FIRST_SEARCH: usize = 256;

impl Machine {
    /// An instruction that `reads_all` of its operands takes as long as searching them does. For any other, such as a
    /// lookup in a large set, the search stops early.
    pub(super) fn touch_within(&self, operands: &[Value], reads_all: bool) -> Option<Touch> {
        let guess = |object: Value, is_fine: bool| Touch { is_fine, is_guess: true, ..Touch::whole(object, false) };
        match self.shared_within(operands, Some(FIRST_SEARCH)) {
            Ok(object) => Some(guess(object, false)),
            Err(Absent::Perhaps) if reads_all => self.shared_within(operands, None).ok().map(|it| guess(it, true)),
            Err(_) => operands
                .iter()
                .filter_map(|it| self.source_of(it))
                .find(|it| self.is_shared_object(it))
                .map(|it| guess(it, true)),
        }
    }

    /// The collection that an iterator goes through.
    pub(super) fn source_of(&self, iterator: &Value) -> Option<Value> {
        let Value::Iterator(at) = *iterator else { return None };
        let Object::Iterator(source, _) = self.arena.get(at) else { return None };
        self.collection(source).or_else(|| self.source_of(source))
    }

    fn shared_within(&self, values: &[Value], most: Option<usize>) -> Result<Value, Absent> {
        let (mut pending, mut seen): (Vec<&Value>, _) = (values.iter().collect(), FxHashSet::default());
        let mut next = 0;
        while let Some(&value) = pending.get(next) {
            next += 1;
            let room = most.map_or(usize::MAX, |most| most.saturating_sub(pending.len()));
            let collection = self.collection(value);
            match (self.arena.plain(value), collection.as_ref().and_then(Value::reference)) {
                (_, Some(at)) if self.is_shared(at) => return collection.ok_or(Absent::Surely),
                (_, Some(at)) if most.is_none() && !seen.insert(at.index()) => {}
                (Value::Tuple(items), _)
                    if most.is_some() || (value.holds_objects() && seen.insert(!(items.as_ptr() as usize))) =>
                {
                    pending.extend(items.iter().take(room))
                }
                (Value::List(at), _) => pending.extend(self.arena.list(*at).iter().take(room)),
                (_, Some(at)) => pending.extend(self.arena.table(at).entries().iter().take(room).map(|it| &it.value)),
                _ => {}
            }
        }
        Err(if most.is_some_and(|most| pending.len() >= most) { Absent::Perhaps } else { Absent::Surely })
    }
}

enum Absent {
    Surely,
    /// The search was cut short.
    Perhaps,
}
