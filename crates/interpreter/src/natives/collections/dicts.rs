//! Dicts and their views.

use crate::interrupt::{Result, error, key_error, type_error, value_error};
use crate::machine::{Machine, Outcome};
use crate::natives::{Call, Native, native};
use crate::value::{Entry, Ref, Table, Type, Value};

pub const DICT: &[Native] = &[
    native("get", 1..=2, |m, call| {
        Ok(lookup(m, call.place(), &call[0])?.or_else(|| call.get(1).cloned()).unwrap_or(Value::None))
    }),
    native("keys", 0..=0, |_, call| Ok(Value::Keys(call.place()))),
    native("values", 0..=0, |_, call| Ok(Value::Values(call.place()))),
    native("items", 0..=0, |_, call| Ok(Value::Items(call.place()))),
    native("pop", 1..=2, |m, call| {
        take(m, call.place(), &call[0])?.or_else(|| call.get(1).cloned()).ok_or_else(|| key_error(&call[0]))
    }),
    native("popitem", 0..=0, |m, call| {
        let last = m.arena.table(call.place()).len().checked_sub(1);
        let last = last.ok_or_else(|| error("KeyError", "popitem(): dictionary is empty"))?;
        let Entry { key, value, .. } = remove_at(m, call.place(), last);
        Value::tuple([key, value])
    }),
    native("setdefault", 1..=2, |m, call| {
        let place = m.find(call.place(), &call[0])?;
        if let Some(at) = place.position {
            return Ok(m.arena.table(call.place()).entries()[at].value.clone());
        }
        let default = call.get(1).cloned().unwrap_or(Value::None);
        m.reserve_items(3, m.arena.table(call.place()).len() + 1)?;
        m.arena.table_mut(call.place()).push(place.hash, call[0].clone(), default.clone());
        Ok(default)
    }),
    native("update __init__", 0..=1, |m, call| fill(m, call.place(), call).map(|()| Value::None)).any_keywords(),
    native("clear", 0..=0, clear),
    native("copy", 0..=0, |m, call| m.new_dict(m.arena.table(call.place()).clone())),
    native("fromkeys", 1..=2, from_keys).class_method(),
];

#[inline]
pub fn lookup(m: &mut Machine, dict: Ref, key: &Value) -> Result<Option<Value>> {
    Ok(m.find(dict, key)?.position.map(|at| m.arena.table(dict).entries()[at].value.clone()))
}

/// Removes a key and gives its value.
pub fn take(m: &mut Machine, dict: Ref, key: &Value) -> Result<Option<Value>> {
    Ok(m.find(dict, key)?.position.map(|at| remove_at(m, dict, at).value))
}

/// Also for sets.
pub fn remove_at(m: &mut Machine, table: Ref, at: usize) -> Entry {
    let length = m.arena.table(table).len();
    m.charge(if at + 1 == length { 0 } else { length / 8 });
    m.arena.table_mut(table).remove(at)
}

/// Also for sets.
pub fn clear(m: &mut Machine, call: &Call) -> Result<Value> {
    *m.arena.table_mut(call.place()) = Table::default();
    Ok(Value::None)
}

/// The entries of a mapping, or the items of an iterable of pairs.
pub fn pairs_of(m: &mut Machine, source: &Value) -> Result<Vec<(Value, Value)>> {
    if let (Value::Dict(at), None) = (m.plain(source), m.special(source, "__iter__")) {
        m.charge(m.arena.table(at).len() * 2);
        return Ok(m.arena.table(at).entries().iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect());
    }
    let mut pairs = Vec::new();
    if let (Value::Instance(_), Some(_)) = (source, m.class_attribute(&m.class_of(source), &"keys".into())) {
        let method = m.get_attribute(source, &"keys".into())?;
        let method = m.settle(method)?;
        let keys = m.callback(vec![method])?;
        for key in m.collect(&keys)? {
            let value = m.get_item(source, &key)?;
            pairs.push((key, m.settle(value)?));
        }
        return Ok(pairs);
    }
    for (nth, item) in m.collect(source)?.iter().enumerate() {
        let element = "dictionary update sequence element";
        if !m.is_iterable(item) {
            return Err(type_error(format!("cannot convert {element} #{nth} to a sequence")));
        }
        m.charge(8);
        match <[Value; 2]>::try_from(m.collect(item)?) {
            Ok([key, value]) => pairs.push((key, value)),
            Err(other) => {
                return Err(value_error(format!("{element} #{nth} has length {}; 2 is required", other.len())));
            }
        }
    }
    Ok(pairs)
}

/// A retry only sets the same keys again.
pub fn update(m: &mut Machine, dict: Ref, source: &Value) -> Result<()> {
    pairs_of(m, source)?.into_iter().try_for_each(|(key, value)| m.insert(dict, key, value))
}

/// Adds what the arguments of `dict(...)` describe.
pub fn fill(m: &mut Machine, dict: Ref, call: &Call) -> Result<()> {
    call.get(0).map_or(Ok(()), |source| update(m, dict, source))?;
    call.keywords().try_for_each(|(key, value)| m.insert(dict, key.clone(), value.clone()))
}

fn from_keys(m: &mut Machine, call: &Call) -> Result<Value> {
    let dict = match call.receiver {
        Value::Type(Type::Dict) => m.new_dict(Table::default())?,
        subclass => m.callback(vec![subclass.clone()])?,
    };
    for key in m.collect(&call[0])? {
        m.charge(4);
        if let set @ Outcome::Call(_) = m.set_item(&dict, &key, Some(call.get(1).cloned().unwrap_or(Value::None)))? {
            m.settle(set)?;
        }
    }
    Ok(dict)
}
