//! Operators on built-in values. The machine has already tried special methods.

use super::collections::{dicts, sequences, sets};
use super::numbers::{self, integers, is_integer, is_number};
use super::{convert, format};
use crate::bytecode::{BinaryOp, UnaryOp};
use crate::interrupt::{Interrupt, Result, error, type_error};
use crate::machine::Machine;
use crate::value::{Type, Value};

/// `None` where the type has no such operator.
pub fn unary(m: &mut Machine, operator: UnaryOp, operand: &Value) -> Result<Option<Value>> {
    match (operator, operand) {
        (UnaryOp::Plus, number) if is_number(number) => Ok(Some(convert::without_bool(number.clone()))),
        (UnaryOp::Negate, Value::Float(number)) => Ok(Some(Value::Float(-number))),
        (_, other) if !is_integer(other) => Ok(None),
        (UnaryOp::Negate, _) => integers::binary(m, BinaryOp::Subtract, &Value::Int(0), operand),
        _ => integers::binary(m, BinaryOp::Subtract, &Value::Int(-1), operand),
    }
}

fn is_sequence(value: &Value) -> bool {
    matches!(value, Value::Str(_) | Value::Bytes(_) | Value::Tuple(_) | Value::List(_))
}

/// `None` where the types have no such operator. `left` is plain; `right` may not be, since `'%s' % x` needs it whole.
pub fn binary(m: &mut Machine, operator: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
    let whole = right;
    let right = &m.plain(whole);
    match (operator, left, right) {
        _ if is_number(left) && is_number(right) => numbers::binary(m, operator, left, right),
        (BinaryOp::Add, ..) => concatenate(m, left, right),
        (BinaryOp::Multiply, ..) if is_sequence(left) => repeat(m, left, whole),
        (BinaryOp::Multiply, ..) if is_sequence(right) => repeat(m, right, left),
        (BinaryOp::Modulo, Value::Str(_) | Value::Bytes(_), _) => format::percent::apply(m, left, whole).map(Some),
        (BinaryOp::Or, Value::Dict(at), Value::Dict(_)) => {
            let mut table = m.arena.table(*at).clone();
            for (key, value) in dicts::pairs_of(m, right)? {
                m.insert_into(&mut table, key, value)?;
            }
            m.new_dict(table).map(Some)
        }
        (BinaryOp::Or, ..) if is_type_hint(left) && is_type_hint(right) => union_of_types(m, left, right),
        (BinaryOp::Or | BinaryOp::And | BinaryOp::Subtract | BinaryOp::Xor, ..) => {
            sets::binary(m, operator, left, right)
        }
        _ => Ok(None),
    }
}

fn is_type_hint(value: &Value) -> bool {
    let is_class = |value: &Value| matches!(value, Value::Type(_) | Value::Class(_));
    match value {
        Value::Tuple(members) => members.len() > 1 && members.iter().all(is_class),
        other => other.is_none() || is_class(other),
    }
}

/// `int | None` is the tuple that `isinstance` would take.
fn union_of_types(m: &mut Machine, left: &Value, right: &Value) -> Result<Option<Value>> {
    if left.is_none() && right.is_none() {
        return Ok(None);
    }
    let mut members = Vec::new();
    for side in [left, right] {
        match side {
            Value::Tuple(classes) => members.extend_from_slice(classes),
            Value::None => members.push(Value::Type(Type::None)),
            class => members.push(class.clone()),
        }
    }
    m.new_tuple(members).map(Some)
}

fn concatenate(m: &mut Machine, left: &Value, right: &Value) -> Result<Option<Value>> {
    Ok(Some(match (left, right) {
        (Value::Str(a), Value::Str(b)) => m.new_str([&**a, b].concat())?,
        (Value::Bytes(a), Value::Bytes(b)) => {
            m.reserve_bytes(a.len() + b.len())?;
            Value::Bytes([&**a, b].concat().into())
        }
        (Value::Tuple(a), Value::Tuple(b)) => m.new_tuple([&**a, b].concat())?,
        (Value::List(a), Value::List(b)) => m.new_list([&m.arena.list(*a)[..], m.arena.list(*b)].concat())?,
        _ => return Ok(None),
    }))
}

fn repeat(m: &mut Machine, sequence: &Value, count: &Value) -> Result<Option<Value>> {
    let Some(count) = convert::try_index(m, count)? else { return Ok(None) };
    let count = count.as_int().ok_or_else(|| error("OverflowError", "cannot fit 'int' into an index-sized integer"))?;
    let count = convert::size(count);
    Ok(Some(match sequence {
        Value::Str(text) => {
            m.reserve_bytes(text.len().saturating_mul(count))?;
            Value::text(text.repeat(count))
        }
        Value::Bytes(bytes) => {
            m.reserve_bytes(bytes.len().saturating_mul(count))?;
            Value::Bytes(bytes.repeat(count).into())
        }
        _ => {
            let items = repeat_items(sequences::items(m, sequence), count)?;
            sequences::like(m, sequence, items)?
        }
    }))
}

fn repeat_items(items: &[Value], count: usize) -> Result<Vec<Value>> {
    let total = items.len().saturating_mul(count);
    crate::interrupt::check_size(total)?;
    let mut repeated = Vec::with_capacity(total);
    while repeated.len() < total {
        repeated.extend_from_slice(items);
    }
    Ok(repeated)
}

/// Changes a plain list, dict or set in place, and says whether it did.
pub fn in_place(m: &mut Machine, operator: BinaryOp, left: &Value, right: &Value) -> Result<bool> {
    match (operator, left) {
        (BinaryOp::Add, Value::List(at)) => sequences::extend(m, *at, right)?,
        (BinaryOp::Multiply, Value::List(at)) => {
            let Some(Value::List(repeated)) = repeat(m, left, right)? else { return Ok(false) };
            *m.arena.list_mut(*at) = std::mem::take(m.arena.list_mut(repeated));
        }
        (BinaryOp::Or, Value::Dict(at)) => dicts::update(m, *at, right)?,
        (BinaryOp::Or | BinaryOp::And | BinaryOp::Subtract | BinaryOp::Xor, Value::Set(at))
            if sets::is_set(m.arena.plain(right)) =>
        {
            sets::update(m, operator, *at, std::slice::from_ref(right))?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// The `TypeError` for operands that nothing accepted.
pub fn mismatch(m: &Machine, operator: BinaryOp, in_place: bool, left: &Value, right: &Value) -> Box<Interrupt> {
    let (left_type, right_type) = (m.type_name(left), m.type_name(right));
    let (left, right) = (m.arena.plain(left), m.arena.plain(right));
    type_error(match operator {
        BinaryOp::Add if matches!(left, Value::Bytes(_)) => format!("can't concat {right_type} to {left_type}"),
        BinaryOp::Add if is_sequence(left) => {
            format!("can only concatenate {0} (not \"{right_type}\") to {0}", Type::of(left).name())
        }
        BinaryOp::Multiply if is_sequence(left) || is_sequence(right) => {
            let count = if is_sequence(left) { right_type } else { left_type };
            format!("can't multiply sequence by non-int of type '{count}'")
        }
        _ => {
            let suffix = match operator {
                _ if in_place => "=",
                BinaryOp::Power => " or pow()",
                _ => "",
            };
            format!("unsupported operand type(s) for {}{suffix}: '{left_type}' and '{right_type}'", operator.symbol())
        }
    })
}
