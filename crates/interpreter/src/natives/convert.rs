//! Arguments as the Rust values that natives work with.

use num_traits::Signed;

use super::numbers::{floats, is_integer};
use crate::interrupt::{Result, error, type_error};
use crate::machine::Machine;
use crate::value::{Str, Value};

/// A plain integer as an `int`, never a `bool`.
pub fn without_bool(integer: Value) -> Value {
    integer.as_int().map_or(integer, Value::Int)
}

/// The integer that a special method such as `__int__` gives, if the value has that method.
pub fn integer_by_method(m: &mut Machine, value: &Value, method: &str) -> Result<Option<Value>> {
    match m.call_special(value, method, [])? {
        Some(result) if is_integer(m.arena.plain(&result)) => Ok(Some(without_bool(m.plain(&result)))),
        Some(other) => Err(type_error(format!("{method} returned non-int (type {})", m.type_name(&other)))),
        None => Ok(None),
    }
}

/// An `Int` or a `Big`, for an integer or an object with `__index__`.
pub fn try_index(m: &mut Machine, value: &Value) -> Result<Option<Value>> {
    match m.plain(value) {
        integer if is_integer(&integer) => Ok(Some(without_bool(integer))),
        _ => integer_by_method(m, value, "__index__"),
    }
}

pub fn index(m: &mut Machine, value: &Value) -> Result<Value> {
    try_index(m, value)?
        .ok_or_else(|| type_error(format!("'{}' object cannot be interpreted as an integer", m.type_name(value))))
}

pub fn small(m: &mut Machine, value: &Value) -> Result<i64> {
    index(m, value)?.as_int().ok_or_else(|| error("OverflowError", "Python int too large to convert to C ssize_t"))
}

pub fn small_or(m: &mut Machine, value: Option<&Value>, default: i64) -> Result<i64> {
    value.map_or(Ok(default), |value| small(m, value))
}

/// The 64-bit integer nearest to a plain one.
pub fn saturated(integer: &Value) -> i64 {
    match integer {
        Value::Big(number) if number.is_negative() => i64::MIN,
        other => other.as_int().unwrap_or(i64::MAX),
    }
}

/// Zero for a negative number. One that is too large stays too large for any limit, on every target.
pub fn size(number: i64) -> usize {
    number.clamp(0, i32::MAX.into()) as usize
}

pub fn flag(m: &mut Machine, value: Option<&Value>) -> Result<bool> {
    value.map_or(Ok(false), |value| m.truthy(value))
}

/// A number, or an object with `__float__` or `__index__`.
pub fn try_real(m: &mut Machine, value: &Value) -> Result<Option<f64>> {
    let number = match m.call_special(value, "__float__", [])?.map(|result| m.plain(&result)) {
        Some(number @ Value::Float(_)) => number,
        Some(other) => {
            let (class, found) = (m.type_name(value), m.type_name(&other));
            return Err(type_error(format!("{class}.__float__ returned non-float (type {found})")));
        }
        None if matches!(m.arena.plain(value), Value::Float(_)) => m.plain(value),
        None => try_index(m, value)?.unwrap_or_default(),
    };
    floats::of(&number)
}

pub fn real(m: &mut Machine, value: &Value) -> Result<f64> {
    try_real(m, value)?.ok_or_else(|| type_error(format!("must be real number, not {}", m.type_name(value))))
}

pub fn try_string(m: &Machine, value: &Value) -> Option<Str> {
    if let Value::Str(text) = m.arena.plain(value) { Some(text.clone()) } else { None }
}

/// `what` names the argument in the error.
pub fn string(m: &Machine, value: &Value, what: &str) -> Result<Str> {
    let found = || if value.is_none() { "None" } else { m.type_name(value) };
    try_string(m, value).ok_or_else(|| type_error(format!("{what} must be str, not {}", found())))
}

pub fn attribute_name(m: &Machine, value: &Value) -> Result<Str> {
    try_string(m, value)
        .ok_or_else(|| type_error(format!("attribute name must be string, not '{}'", m.type_name(value))))
}

/// The contents of a `bytearray` as bytes, or any other value as it is.
pub fn contents(m: &mut Machine, value: &Value) -> Result<Value> {
    Ok(m.call_special(value, "__contents__", [])?.unwrap_or_else(|| value.clone()))
}
