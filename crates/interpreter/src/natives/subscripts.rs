//! Subscripts and membership on built-in containers. The machine has already tried special methods.

use super::collections::{dicts, sequences, sets};
use super::text::Text;
use super::{convert, slices};
use crate::interrupt::{Interrupt, Result, error, key_error, type_error, value_error};
use crate::machine::{Machine, Outcome};
use crate::value::{Range, Ref, Value};

/// What a subscript selects in a sequence.
enum Selection {
    One(u64),
    Many(Range),
}

/// `verb` goes into the message for an index out of range.
#[inline]
fn select(m: &mut Machine, sequence: &Value, key: &Value, verb: &str) -> Result<Selection> {
    let length = m.built_in_length(sequence).expect("a sequence");
    let index = match key {
        Value::Int(index) => *index,
        Value::Slice(slice) => {
            let length = length.try_into().map_err(|_| sequences::range_too_large())?;
            return slices::resolve(m, slice, length).map(Selection::Many);
        }
        _ => convert::try_index(m, key)?
            .ok_or_else(|| wrong_index(m, sequence, key))?
            .as_int()
            .ok_or_else(|| error("IndexError", "cannot fit 'int' into an index-sized integer"))?,
    };
    let position = if index < 0 { length.checked_sub(index.unsigned_abs()) } else { Some(index as u64) };
    position.filter(|&position| position < length).map(Selection::One).ok_or_else(|| {
        let kind = match sequence {
            Value::Str(_) => "string ",
            Value::Tuple(_) => "tuple ",
            Value::List(_) => "list ",
            Value::Range(_) => "range object ",
            _ => "",
        };
        error("IndexError", format!("{kind}{verb}index out of range"))
    })
}

fn wrong_index(m: &Machine, sequence: &Value, key: &Value) -> Box<Interrupt> {
    let found = m.type_name(key);
    type_error(match sequence {
        Value::Str(_) => format!("string indices must be integers, not '{found}'"),
        Value::Bytes(_) => format!("byte indices must be integers or slices, not {found}"),
        _ => format!("{} indices must be integers or slices, not {found}", m.type_name(sequence)),
    })
}

/// The container may be an instance of a subclass, whose `__missing__` then makes the outcome a call.
pub fn get(m: &mut Machine, container: &Value, key: &Value) -> Result<Outcome> {
    let plain = m.plain(container);
    match &plain {
        Value::Dict(at) => match dicts::lookup(m, *at, key)? {
            Some(value) => Ok(Outcome::Value(value)),
            None => {
                m.special_call(container, "__missing__", [key.clone()]).map(Outcome::Call).ok_or_else(|| key_error(key))
            }
        },
        Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Bytes(_) | Value::Range(_) => {
            Ok(Outcome::Value(match select(m, &plain, key, "")? {
                Selection::One(position) => item(m, &plain, position),
                Selection::Many(selected) => part(m, &plain, selected)?,
            }))
        }
        _ => Err(type_error(format!("'{}' object is not subscriptable", m.type_name(container)))),
    }
}

#[inline]
fn item(m: &mut Machine, sequence: &Value, position: u64) -> Value {
    let at = position as usize;
    match sequence {
        Value::Range(range) => Value::Int(range.get(position).expect("a position in range")),
        Value::Bytes(bytes) => Value::Int(bytes[at].into()),
        Value::Str(text) if text.code_points() == text.len() => Value::text(&text[at..=at]),
        Value::Str(text) => {
            m.charge(at / 32);
            Value::text(text.chars().nth(at).expect("a position in range"))
        }
        _ => sequences::items(m, sequence)[at].clone(),
    }
}

fn part(m: &mut Machine, sequence: &Value, selected: Range) -> Result<Value> {
    match sequence {
        Value::Range(range) => sequences::part_of_range(range, selected),
        Value::Bytes(bytes) => {
            m.reserve_bytes(selected.len() as usize)?;
            m.charge(selected.len() as usize / 16);
            Ok(Value::Bytes(slices::pick(bytes, selected).into()))
        }
        Value::Str(text) if text.code_points() == text.len() => {
            m.charge(selected.len() as usize / 16);
            m.new_str(String::from_utf8(slices::pick(text.as_bytes(), selected)).expect("ASCII"))
        }
        Value::Str(text) => {
            m.charge(text.len() / 4);
            m.new_str(slices::pick(&text.chars().collect::<Vec<_>>(), selected).into_iter().collect())
        }
        _ => sequences::like(m, sequence, slices::pick(sequences::items(m, sequence), selected)),
    }
}

pub fn set(m: &mut Machine, container: &Value, key: &Value, value: Value) -> Result<()> {
    match m.plain(container) {
        Value::Dict(at) => m.insert(at, key.clone(), value),
        list @ Value::List(at) => match select(m, &list, key, "assignment ")? {
            Selection::One(position) => {
                m.arena.list_mut(at)[position as usize] = value;
                Ok(())
            }
            Selection::Many(selected) => set_part(m, at, selected, &value),
        },
        _ => Err(type_error(format!("'{}' object does not support item assignment", m.type_name(container)))),
    }
}

fn set_part(m: &mut Machine, list: Ref, selected: Range, source: &Value) -> Result<()> {
    if !m.is_iterable(source) {
        let problem =
            if selected.step == 1 { "can only assign an iterable" } else { "must assign iterable to extended slice" };
        return Err(type_error(problem));
    }
    let (items, replaced, length) = (m.collect(source)?, selected.len() as usize, m.arena.list(list).len());
    if selected.step == 1 {
        m.reserve_items(items.len(), length - replaced + items.len())?;
        m.charge((length - selected.start as usize) / 32);
        m.arena.list_mut(list).splice(selected.start as usize..selected.start as usize + replaced, items);
    } else if items.len() == replaced {
        slices::positions(selected).zip(items).for_each(|(at, item)| m.arena.list_mut(list)[at] = item);
    } else {
        let given = items.len();
        return Err(value_error(format!(
            "attempt to assign sequence of size {given} to extended slice of size {replaced}"
        )));
    }
    Ok(())
}

pub fn delete(m: &mut Machine, container: &Value, key: &Value) -> Result<()> {
    match m.plain(container) {
        Value::Dict(at) => dicts::take(m, at, key)?.map(drop).ok_or_else(|| key_error(key)),
        list @ Value::List(at) => {
            match select(m, &list, key, "assignment ")? {
                Selection::One(position) => drop(sequences::remove_at(m, at, position as usize)),
                Selection::Many(selected) => {
                    m.charge(m.arena.list(at).len() / 8);
                    let items = m.arena.list_mut(at);
                    slices::positions(selected).for_each(|position| items[position] = Value::Unbound);
                    items.retain(|item| !item.is_unbound());
                }
            }
            Ok(())
        }
        other => {
            let is_sequence = m.built_in_length(&other).is_some() || matches!(container, Value::Instance(_));
            let lacks = if is_sequence && key.as_int().is_some() { "doesn't" } else { "does not" };
            Err(type_error(format!("'{}' object {lacks} support item deletion", m.type_name(container))))
        }
    }
}

/// `None` where the plain value is no built-in container.
pub fn contains(m: &mut Machine, container: &Value, item: &Value) -> Result<Option<bool>> {
    Ok(Some(match container {
        Value::Dict(at) | Value::Keys(at) => m.find(*at, item)?.position.is_some(),
        Value::Set(_) | Value::FrozenSet(_) => sets::position(m, container, item)?.is_some(),
        Value::Items(at) => match m.plain(item) {
            Value::Tuple(pair) if pair.len() == 2 => match dicts::lookup(m, *at, &pair[0])? {
                Some(value) => m.equals(&value, &pair[1])?,
                None => false,
            },
            _ => false,
        },
        Value::Str(_) if convert::try_string(m, item).is_none() => {
            return Err(type_error(format!(
                "'in <string>' requires string as left operand, not {}",
                m.type_name(item)
            )));
        }
        Value::Str(_) | Value::Bytes(_) => {
            let text = Text::of(m, container).expect("text");
            text.contains(&*text.needle(m, item)?)
        }
        Value::Range(range) => sequences::position_in_range(m, range, item)?.is_some(),
        Value::List(_) | Value::Tuple(_) | Value::Values(_) => return search(m, container, item).map(Some),
        _ => return Ok(None),
    }))
}

fn search(m: &mut Machine, container: &Value, item: &Value) -> Result<bool> {
    match sequences::position(m, container, item, 0..usize::MAX) {
        // One call for the whole search, since each retry would go over the earlier items again.
        Err(interrupt) if matches!(*interrupt, Interrupt::Callback(_)) => {
            let found = m.callback(m.helper_call("_search", [container.clone(), item.clone()]))?;
            m.truthy(&found)
        }
        position => Ok(position?.is_some()),
    }
}
