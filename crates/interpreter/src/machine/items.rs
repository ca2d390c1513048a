//! Subscripts, membership and length: chooses between a special method and the built-in container.

use super::{Machine, Outcome};
use crate::interrupt::{Result, type_error, value_error};
use crate::natives::subscripts;
use crate::value::Value;

impl Machine {
    pub fn get_item(&mut self, container: &Value, key: &Value) -> Result<Outcome> {
        if let Some(call) = self.special_call(container, "__getitem__", [key.clone()]) {
            return Ok(Outcome::Call(call));
        }
        match container {
            Value::Class(_) | Value::Type(_) => {
                Ok(Outcome::Call(self.helper_call("_subscript_class", [container.clone(), key.clone()])))
            }
            _ => subscripts::get(self, container, key),
        }
    }

    /// Deletes the item where there is no value.
    pub fn set_item(&mut self, container: &Value, key: &Value, value: Option<Value>) -> Result<Outcome> {
        let name = if value.is_some() { "__setitem__" } else { "__delitem__" };
        if let Some(mut call) = self.special_call(container, name, [key.clone()]) {
            call.extend(value);
            return Ok(Outcome::Call(call));
        }
        match value {
            Some(value) => subscripts::set(self, container, key, value)?,
            None => subscripts::delete(self, container, key)?,
        }
        Ok(Outcome::Value(Value::None))
    }

    pub fn contains(&mut self, container: &Value, item: &Value) -> Result<bool> {
        let answer = if let Some(answer) = self.call_special(container, "__contains__", [item.clone()])? {
            answer
        } else if matches!(container, Value::Range(_)) && self.stands_in_for(item).is_some() {
            self.call_special(item, "__within__", [container.clone()])?.unwrap_or(Value::None)
        } else if let Some(found) = subscripts::contains(self, &self.plain(container), item)? {
            return Ok(found);
        } else if self.is_iterable(container) {
            self.callback(self.helper_call("_search", [container.clone(), item.clone()]))?
        } else {
            return Err(type_error(format!("argument of type '{}' is not iterable", self.type_name(container))));
        };
        self.truthy(&answer)
    }

    /// Python's `len`.
    pub fn length(&mut self, value: &Value) -> Result<u64> {
        let Some(length) = self.call_special(value, "__len__", [])? else {
            let length = self.built_in_length(self.arena.plain(value));
            return length
                .ok_or_else(|| type_error(format!("object of type '{}' has no len()", self.type_name(value))));
        };
        match self.plain(&length).as_int() {
            Some(length) => length.try_into().map_err(|_| value_error("__len__() should return >= 0")),
            None => {
                Err(type_error(format!("'{}' object cannot be interpreted as an integer", self.type_name(&length))))
            }
        }
    }

    pub fn built_in_length(&self, value: &Value) -> Option<u64> {
        Some(match value {
            Value::Range(range) => return Some(range.len()),
            Value::Str(text) => text.code_points(),
            Value::Bytes(bytes) => bytes.len(),
            Value::Tuple(items) => items.len(),
            Value::FrozenSet(set) => set.len(),
            Value::List(at) => self.arena.list(*at).len(),
            Value::Dict(at) | Value::Keys(at) | Value::Values(at) | Value::Items(at) | Value::Set(at) => {
                self.arena.table(*at).len()
            }
            _ => return None,
        } as u64)
    }
}
