//! Lists, tuples and ranges.

use std::rc::Rc;

use crate::interrupt::{Interrupt, Result, error, type_error, unsupported, value_error};
use crate::machine::Machine;
use crate::natives::numbers::floats;
use crate::natives::{Native, convert, display, native, slices};
use crate::value::{Range, Ref, Value};

pub const SEQUENCE: &[Native] = &[
    native("index", 1..=3, |m, call| {
        if call.arguments[1..].iter().any(Value::is_none) {
            return Err(type_error("slice indices must be integers or have an __index__ method"));
        }
        let (start, end) = slices::window(m, &call.arguments[1..], items(m, &call.this).len())?;
        match (position(m, &call.this, &call[0], start..end)?, &call.this) {
            (Some(at), _) => Ok(Value::count(at)),
            (None, Value::Tuple(_)) => Err(value_error("tuple.index(x): x not in tuple")),
            (None, _) => Err(value_error(format!("{} is not in list", display::repr(m, &call[0])?))),
        }
    }),
    native("count", 1..=1, |m, call| {
        let (mut count, mut start) = (0, 0);
        while let Some(at) = position(m, &call.this, &call[0], start..usize::MAX)? {
            (count, start) = (count + 1, at + 1);
        }
        Ok(Value::Int(count))
    }),
];

pub const LIST: &[Native] = &[
    native("append", 1..=1, |m, call| {
        m.reserve_items(1, m.arena.list(call.place()).len() + 1)?;
        m.arena.list_mut(call.place()).push(call[0].clone());
        Ok(Value::None)
    }),
    native("pop", 0..=1, |m, call| {
        let length = m.arena.list(call.place()).len() as i64;
        match slices::from_start(convert::small_or(m, call.get(0), -1)?, length) {
            at if (0..length).contains(&at) => Ok(remove_at(m, call.place(), at as usize)),
            _ => Err(error("IndexError", if length == 0 { "pop from empty list" } else { "pop index out of range" })),
        }
    }),
    native("extend", 1..=1, |m, call| extend(m, call.place(), &call[0]).map(|()| Value::None)),
    native("insert", 2..=2, |m, call| {
        let length = m.arena.list(call.place()).len();
        let at = convert::size(slices::from_start(convert::small(m, &call[0])?, length as i64)).min(length);
        m.reserve_items(1, length + 1)?;
        m.charge((length - at) / 32);
        m.arena.list_mut(call.place()).insert(at, call[1].clone());
        Ok(Value::None)
    }),
    native("remove", 1..=1, |m, call| {
        let at = position(m, &call.this, &call[0], 0..usize::MAX)?;
        remove_at(m, call.place(), at.ok_or_else(|| value_error("list.remove(x): x not in list"))?);
        Ok(Value::None)
    }),
    native("reverse", 0..=0, |m, call| {
        m.charge(m.arena.list(call.place()).len() / 8);
        m.arena.list_mut(call.place()).reverse();
        Ok(Value::None)
    }),
    native("clear", 0..=0, |m, call| {
        *m.arena.list_mut(call.place()) = Vec::new();
        Ok(Value::None)
    }),
    native("copy", 0..=0, |m, call| m.new_list(m.arena.list(call.place()).clone())),
    native("__init__", 0..=1, |m, call| {
        let items = call.get(0).map_or(Ok(Vec::new()), |source| m.collect(source))?;
        m.reserve_items(items.len(), items.len())?;
        *m.arena.list_mut(call.place()) = items;
        Ok(Value::None)
    }),
];

pub const RANGE: &[Native] = &[
    native("index count", 1..=1, |m, call| {
        let Value::Range(range) = &call.this else { unreachable!("a range") };
        match position_in_range(m, range, &call[0])? {
            found if call.name == "count" => Ok(Value::Int(found.is_some().into())),
            Some(position) => Ok(Value::big(position.into())),
            None => Err(value_error(format!("{} is not in range", display::repr(m, &call[0])?))),
        }
    }),
    native("__bool__", 0..=0, |m, call| m.truthy(&call.this).map(Value::Bool)),
];

/// The items of a plain list or tuple.
#[inline]
pub fn items<'a>(m: &'a Machine, sequence: &'a Value) -> &'a [Value] {
    match sequence {
        Value::Tuple(items) => items,
        list => m.arena.list(list.reference().expect("a list")),
    }
}

/// A list or a tuple, whichever `model` is.
pub fn like(m: &mut Machine, model: &Value, items: Vec<Value>) -> Result<Value> {
    if matches!(model, Value::Tuple(_)) { m.new_tuple(items) } else { m.new_list(items) }
}

/// The first of these positions at which a list, a tuple or a dict's values has an equal item.
pub fn position(
    m: &mut Machine,
    sequence: &Value,
    wanted: &Value,
    within: std::ops::Range<usize>,
) -> Result<Option<usize>> {
    for at in within {
        let item = match sequence {
            Value::Values(dict) => m.arena.table(*dict).entries().get(at).map(|entry| &entry.value),
            _ => items(m, sequence).get(at),
        };
        let Some(item) = item.cloned() else { break };
        m.spend(1)?;
        if m.equals(&item, wanted)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

pub fn extend(m: &mut Machine, list: Ref, source: &Value) -> Result<()> {
    let added = m.collect(source)?;
    m.reserve_items(added.len(), m.arena.list(list).len() + added.len())?;
    m.arena.list_mut(list).extend(added);
    Ok(())
}

pub fn remove_at(m: &mut Machine, list: Ref, at: usize) -> Value {
    m.charge((m.arena.list(list).len() - at) / 32);
    m.arena.list_mut(list).remove(at)
}

pub fn range_too_large() -> Box<Interrupt> {
    unsupported("a range beyond 64 bits")
}

pub fn part_of_range(range: &Range, selected: Range) -> Result<Value> {
    let step = i128::from(range.step);
    let narrow = |number: i128| i64::try_from(number).map_err(|_| range_too_large());
    let item = |position: i64| narrow(i128::from(range.start) + i128::from(position) * step);
    let step = narrow(step * i128::from(selected.step))?;
    Ok(Value::Range(Rc::new(Range { start: item(selected.start)?, stop: item(selected.stop)?, step })))
}

pub fn position_in_range(m: &mut Machine, range: &Range, wanted: &Value) -> Result<Option<u64>> {
    if m.special(wanted, "__eq__").is_some() {
        let items = m.collect(&Value::Range(Rc::new(*range)))?;
        return Ok(position(m, &Value::tuple(items)?, wanted, 0..usize::MAX)?.map(|at| at as u64));
    }
    let number = match m.plain(wanted) {
        Value::Float(number) if number.fract() == 0.0 => floats::truncate(number)?.as_int(),
        other => other.as_int(),
    };
    Ok(number.and_then(|number| {
        let position = number.abs_diff(range.start) / range.step.unsigned_abs();
        (range.get(position) == Some(number)).then_some(position)
    }))
}
