//! Iteration. A loop over a built-in collection keeps its cursor on the operand stack, so it makes no object.

use super::{Machine, OnReturn};
use crate::interrupt::{Input, Interrupt, Result, check_deadline, check_size, error, type_error};
use crate::value::{Cursor, Object, Value};

impl Machine {
    /// The start of a built-in collection, or `None` for anything else.
    pub fn cursor(&self, source: &Value) -> Option<Cursor> {
        let size = match source {
            Value::List(_)
            | Value::Tuple(_)
            | Value::Range(_)
            | Value::Str(_)
            | Value::Bytes(_)
            | Value::FrozenSet(_) => 0,
            Value::Dict(at) | Value::Keys(at) | Value::Values(at) | Value::Items(at) | Value::Set(at) => {
                self.arena.table(*at).len() as u32
            }
            _ => return None,
        };
        Some(Cursor { size, ..Cursor::default() })
    }

    fn advance(&mut self, source: &Value, cursor: &mut Cursor) -> Result<Option<Value>> {
        let position = cursor.position as usize;
        let mut width = 1;
        let item = match source {
            Value::Range(range) => range.get(position as u64).map(Value::Int),
            Value::List(at) => self.arena.list(*at).get(position).cloned(),
            Value::Tuple(items) => items.get(position).cloned(),
            Value::Bytes(bytes) => bytes.get(position).map(|&byte| Value::Int(byte.into())),
            Value::FrozenSet(set) => set.entries().get(position).map(|entry| entry.key.clone()),
            Value::Str(text) => text[position..].chars().next().map(|letter| {
                width = letter.len_utf8() as u32;
                Value::text(letter)
            }),
            _ => {
                let at = source.reference().expect("a dict, a view or a set");
                let is_set = matches!(source, Value::Set(_));
                let has_no_order = is_set || Some(at) == self.heap;
                if has_no_order && !self.arena.table(at).is_ordered() {
                    self.charge(self.arena.table(at).len() * 2);
                }
                let table = if has_no_order { self.arena.ordered_set(at) } else { self.arena.table(at) };
                if table.len() != cursor.size as usize {
                    let kind = if is_set { "Set" } else { "dictionary" };
                    return Err(error("RuntimeError", format!("{kind} changed size during iteration")));
                }
                if !is_set {
                    if position > 0 && table.entries()[position - 1].hash != cursor.last_hash {
                        return Err(error("RuntimeError", "dictionary keys changed during iteration"));
                    }
                    cursor.last_hash = table.entries().get(position).map_or(0, |entry| entry.hash);
                }
                match (table.entries().get(position), source) {
                    (None, _) => None,
                    (Some(entry), Value::Values(_)) => Some(entry.value.clone()),
                    (Some(entry), Value::Items(_)) => Some(Value::tuple([entry.key.clone(), entry.value.clone()])?),
                    (Some(entry), _) => Some(entry.key.clone()),
                }
            }
        };
        cursor.position += width;
        Ok(item)
    }

    pub fn is_iterable(&self, value: &Value) -> bool {
        self.cursor(self.arena.plain(value)).is_some()
            || matches!(value, Value::Generator(_) | Value::Iterator(_))
            || ["__iter__", "__getitem__"].iter().any(|name| self.special(value, name).is_some())
    }

    /// Python's `iter(value)`.
    pub fn iterator(&mut self, value: &Value) -> Result<Value> {
        let (source, cursor) = self.iteration(value)?;
        Ok(match cursor {
            Some(cursor) => Value::Iterator(self.allocate(Object::Iterator(source, cursor))),
            None => source,
        })
    }

    /// A built-in collection and its cursor, or an iterator.
    fn iteration(&mut self, value: &Value) -> Result<(Value, Option<Cursor>)> {
        let is_built_in_iterator = |value: &Value| matches!(value, Value::Generator(_) | Value::Iterator(_));
        if let Some(Value::None) = self.special(value, "__iter__") {
            return Err(self.not_iterable(value));
        }
        if let Some(iterator) = self.call_special(value, "__iter__", [])? {
            if !is_built_in_iterator(&iterator) && self.special(&iterator, "__next__").is_none() {
                return Err(type_error(format!(
                    "iter() returned non-iterator of type '{}'",
                    self.type_name(&iterator)
                )));
            }
            return Ok((iterator, None));
        }
        let source = self.plain(value);
        let cursor = self.cursor(&source);
        if cursor.is_some() || is_built_in_iterator(&source) {
            Ok((source, cursor))
        } else if matches!(value, Value::Instance(_)) && self.special(value, "__getitem__").is_some() {
            Ok((self.callback(self.helper_call("_iterate_by_index", [source]))?, None))
        } else {
            Err(self.not_iterable(value))
        }
    }

    fn not_iterable(&self, value: &Value) -> Box<Interrupt> {
        type_error(format!("'{}' object is not iterable", self.type_name(value)))
    }

    /// The next item of a `Value::Iterator`.
    pub fn next_of_iterator(&mut self, iterator: &Value) -> Result<Option<Value>> {
        let at = iterator.reference().expect("an iterator");
        let Object::Iterator(source, mut cursor) = self.arena.get(at).clone() else { unreachable!("an iterator") };
        let item = self.advance(&source, &mut cursor)?;
        *self.arena.get_mut(at) = match item {
            Some(_) => Object::Iterator(source, cursor),
            // It stays at its end even if its list grows.
            None => Object::Iterator(Value::text(""), Cursor::default()),
        };
        Ok(item)
    }

    pub(super) fn begin_loop(&mut self) -> Result<()> {
        let (source, cursor) = self.iteration(&self.operand(1))?;
        self.replace_operands(1, source);
        self.push(cursor.map_or(Value::None, Value::Cursor));
        Ok(())
    }

    pub(super) fn continue_loop(&mut self, exit: u32) -> Result<()> {
        let source = self.operand(2);
        let item = match (&source, self.peek(1)) {
            (_, &Value::Cursor(mut cursor)) => {
                let item = self.advance(&source, &mut cursor)?;
                self.replace_operands(1, Value::Cursor(cursor));
                item
            }
            (Value::Generator(at), _) => {
                return self.resume_generator(*at, Input::Send(Value::None), OnReturn::EndLoop);
            }
            (Value::Iterator(_), _) => self.next_of_iterator(&source)?,
            _ => match self.call_special(&source, "__next__", []) {
                Err(interrupt) if self.is_exception(&interrupt, "StopIteration") => None,
                result => result?,
            },
        };
        match item {
            Some(item) => self.push(item),
            None => self.end_loop(exit),
        }
        Ok(())
    }

    pub(super) fn end_loop(&mut self, exit: u32) {
        self.drop_operands(2);
        self.frame_mut().pc = exit;
    }

    /// All the items of any iterable.
    pub fn collect(&mut self, iterable: &Value) -> Result<Vec<Value>> {
        self.collect_at_most(iterable, None)
    }

    pub(super) fn collect_for_unpacking(&mut self, iterable: &Value, most: Option<usize>) -> Result<Vec<Value>> {
        if !self.is_iterable(iterable) {
            return Err(type_error(format!("cannot unpack non-iterable {} object", self.type_name(iterable))));
        }
        self.collect_at_most(iterable, most)
    }

    fn collect_at_most(&mut self, iterable: &Value, most: Option<usize>) -> Result<Vec<Value>> {
        let mut source = self.plain(iterable);
        if self.cursor(&source).is_none() || self.special(iterable, "__iter__").is_some() {
            // Through a callback even for a built-in iterator, which a retry would find used up.
            source = self.callback(match most {
                Some(most) => self.helper_call("_take", [iterable.clone(), Value::count(most)]),
                None => self.helper_call("_drain", [iterable.clone()]),
            })?;
        }
        let items = match (&source, most) {
            (Value::List(at), None) => self.arena.list(*at).clone(),
            (Value::Tuple(items), None) => items.to_vec(),
            _ => {
                if let (Value::Range(range), None) = (&source, most) {
                    check_size(range.len().try_into().unwrap_or(usize::MAX))?;
                }
                let mut cursor = self.cursor(&source).expect("a built-in collection");
                let mut next = || check_deadline(1).and_then(|()| self.advance(&source, &mut cursor));
                let items = std::iter::from_fn(|| next().transpose());
                items.take(most.unwrap_or(usize::MAX)).collect::<Result<_>>()?
            }
        };
        let makes_items = matches!(source, Value::Str(_) | Value::Items(_));
        self.charge(if makes_items { items.len() * 8 } else { items.len() / 2 });
        Ok(items)
    }
}
