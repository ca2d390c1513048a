//! Sets, frozen sets, and the dict views that act like them.
//!
//! Members are always visited in their canonical order, so no result depends on the order in which plain ones came.

use super::dicts;
use crate::bytecode::{BinaryOp, Comparison};
use crate::interrupt::{Result, error, key_error};
use crate::machine::Machine;
use crate::natives::call::ANY;
use crate::natives::{Call, Native, native};
use crate::value::{Entry, FrozenSet, Ref, Table, Value};

pub const METHODS: &[Native] = &[
    native("union intersection difference", 0..=ANY, combined),
    native("symmetric_difference", 1..=1, combined),
    native("copy", 0..=0, combined),
    native("issubset issuperset", 1..=1, |m, call| {
        let other = members(m, &call[0])?;
        let other = m.new_set(other)?;
        let test = if call.name == "issubset" { Comparison::LessOrEqual } else { Comparison::GreaterOrEqual };
        m.built_in_compare(test, &call.this, &other)
    }),
];

pub const DISJOINT: &[Native] = &[native("isdisjoint", 1..=1, |m, call| {
    for item in m.collect(&call[0])? {
        m.charge(2);
        if m.contains(&call.this, &item)? {
            return Ok(Value::Bool(false));
        }
    }
    Ok(Value::Bool(true))
})];

pub const MUTABLE: &[Native] = &[
    native("add", 1..=1, |m, call| m.insert(call.place(), call[0].clone(), Value::None).map(|()| Value::None)),
    native("remove discard", 1..=1, |m, call| {
        match position(m, &call.this, &call[0])? {
            Some(at) => drop(dicts::remove_at(m, call.place(), at)),
            None if call.name == "remove" => return Err(key_error(&call[0])),
            None => {}
        }
        Ok(Value::None)
    }),
    native("pop", 0..=0, |m, call| {
        let table = m.arena.table(call.place());
        m.charge(if table.is_ordered() { 0 } else { table.len() * 2 });
        if m.arena.ordered_set(call.place()).is_empty() {
            return Err(error("KeyError", "pop from an empty set"));
        }
        Ok(dicts::remove_at(m, call.place(), 0).key)
    }),
    native("clear", 0..=0, dicts::clear),
    native("update intersection_update difference_update", 0..=ANY, updated),
    native("symmetric_difference_update", 1..=1, updated),
    native("__init__", 0..=1, |m, call| {
        let table = call.get(0).map_or(Ok(Table::default()), |source| members(m, source))?;
        replace(m, call.place(), table).map(|()| Value::None)
    }),
];

pub fn is_set(value: &Value) -> bool {
    matches!(value, Value::Set(_) | Value::FrozenSet(_))
}

fn operator_of(method: &str) -> BinaryOp {
    match method.trim_end_matches("_update") {
        "intersection" => BinaryOp::And,
        "difference" => BinaryOp::Subtract,
        "symmetric_difference" => BinaryOp::Xor,
        _ => BinaryOp::Or,
    }
}

fn combined(m: &mut Machine, call: &Call) -> Result<Value> {
    let table = combine(m, operator_of(call.name), &call.this, call.arguments)?;
    like(m, &call.this, table)
}

fn updated(m: &mut Machine, call: &Call) -> Result<Value> {
    update(m, operator_of(call.name), call.place(), call.arguments).map(|()| Value::None)
}

pub fn freeze(m: &mut Machine, members: Table) -> Result<Value> {
    m.reserve_items(members.len() * 3, members.len())?;
    FrozenSet::value(members, &m.arena)
}

fn like(m: &mut Machine, model: &Value, members: Table) -> Result<Value> {
    if matches!(model, Value::FrozenSet(_)) { freeze(m, members) } else { m.new_set(members) }
}

/// The distinct items of any iterable.
pub fn members(m: &mut Machine, source: &Value) -> Result<Table> {
    let table = match m.plain(source) {
        Value::Set(at) => m.arena.ordered_set(at).clone(),
        Value::FrozenSet(set) => Table::clone(&set),
        _ => {
            let mut table = Table::default();
            for item in m.collect(source)? {
                m.spend(4)?;
                m.insert_into(&mut table, item, Value::None)?;
            }
            table
        }
    };
    m.charge(table.len());
    Ok(table)
}

/// Where a plain set has this member. A set is looked up as the frozen set that equals it.
pub fn position(m: &mut Machine, set: &Value, item: &Value) -> Result<Option<usize>> {
    if matches!(m.arena.plain(item), Value::Set(_)) && m.special(item, "__hash__").is_none() {
        let members = members(m, item)?;
        let frozen = freeze(m, members)?;
        return position(m, set, &frozen);
    }
    Ok(match set {
        Value::FrozenSet(set) => m.find_in(set, item)?.position,
        _ => m.find(set.reference().expect("a set"), item)?.position,
    })
}

/// The members of `table` that are, or are not, in `other`.
fn filter(m: &mut Machine, table: &Table, other: &Table, are_in: bool) -> Result<Vec<Entry>> {
    let mut kept = Vec::new();
    for entry in table.entries() {
        m.spend(2)?;
        if m.find_in(other, &entry.key)?.position.is_some() == are_in {
            kept.push(entry.clone());
        }
    }
    Ok(kept)
}

fn combine(m: &mut Machine, operator: BinaryOp, first: &Value, others: &[Value]) -> Result<Table> {
    let mut result = members(m, first)?;
    for other in others {
        let other = members(m, other)?;
        result = Table::from_entries(match operator {
            // Of equal members such as 1 and 1.0, CPython keeps that of the smaller set.
            BinaryOp::And if other.len() <= result.len() => filter(m, &other, &result, true)?,
            BinaryOp::And => filter(m, &result, &other, true)?,
            BinaryOp::Subtract => filter(m, &result, &other, false)?,
            BinaryOp::Xor => [filter(m, &result, &other, false)?, filter(m, &other, &result, false)?].concat(),
            _ => [result.entries(), &filter(m, &other, &result, false)?].concat(),
        });
        m.reserve_items(result.len(), result.len())?;
    }
    Ok(result)
}

fn replace(m: &mut Machine, set: Ref, members: Table) -> Result<()> {
    m.reserve_items(members.len(), members.len())?;
    *m.arena.table_mut(set) = members;
    Ok(())
}

pub fn update(m: &mut Machine, operator: BinaryOp, set: Ref, others: &[Value]) -> Result<()> {
    if operator != BinaryOp::Or {
        let members = combine(m, operator, &Value::Set(set), others)?;
        return replace(m, set, members);
    }
    // Without a copy of the set: a retry only adds the same members again.
    let added = others.iter().map(|other| m.collect(other)).collect::<Result<Vec<_>>>()?;
    added.into_iter().flatten().try_for_each(|item| m.spend(4).and_then(|()| m.insert(set, item, Value::None)))
}

/// `|`, `&`, `-` or `^`. A view takes any iterable.
pub fn binary(m: &mut Machine, operator: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
    let is_view = |value: &Value| matches!(value, Value::Keys(_) | Value::Items(_));
    let has_view = is_view(left) || is_view(right);
    if !(has_view || (is_set(left) && is_set(right))) {
        return Ok(None);
    }
    let table = combine(m, operator, left, std::slice::from_ref(right))?;
    if has_view { m.new_set(table) } else { like(m, left, table) }.map(Some)
}
