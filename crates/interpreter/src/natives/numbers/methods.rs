//! The methods of `int` and `float`.

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, Zero};

use super::integers::{self, big};
use super::{floats, functions, hexadecimal};
use crate::interrupt::{Result, error, type_error, value_error};
use crate::machine::Machine;
use crate::natives::constructors::{as_class, bytes_of};
use crate::natives::{Call, Native, convert, native};
use crate::value::{Type, Value};

pub const NUMBER: &[Native] = &[
    native("conjugate", 0..=0, |_, call| Ok(convert::without_bool(call.this.clone()))),
    native("as_integer_ratio", 0..=0, |_, call| match call.this {
        Value::Float(number) => Value::tuple(floats::as_integer_ratio(number)?),
        _ => Value::tuple([convert::without_bool(call.this.clone()), Value::Int(1)]),
    }),
    native("__abs__", 0..=0, |m, call| functions::absolute(m, &call.this)),
    native("__bool__", 0..=0, |m, call| m.truthy(&call.this).map(Value::Bool)),
    native("__float__", 0..=0, |m, call| convert::real(m, &call.this).map(Value::Float)),
    native("__int__ __trunc__ __floor__ __ceil__", 0..=0, |_, call| match (&call.this, call.name) {
        (Value::Float(number), "__floor__") => floats::truncate(number.floor()),
        (Value::Float(number), "__ceil__") => floats::truncate(number.ceil()),
        (Value::Float(number), _) => floats::truncate(*number),
        (integer, _) => Ok(convert::without_bool(integer.clone())),
    }),
    native("__round__", 0..=1, |m, call| functions::round(m, &call.this, call.unless_none(0))),
    native("__divmod__ __rdivmod__", 1..=1, |m, call| {
        let (left, right) = if call.name == "__divmod__" { (&call.this, &call[0]) } else { (&call[0], &call.this) };
        if call.owner == Type::Int && matches!(m.arena.plain(&call[0]), Value::Float(_)) {
            return Ok(Value::NotImplemented);
        }
        Ok(functions::divmod(m, left, right)?.unwrap_or(Value::NotImplemented))
    }),
];

pub const INT: &[Native] = &[
    native("__index__", 0..=0, |m, call| convert::index(m, &call.this)),
    native("bit_length bit_count", 0..=0, |m, call| {
        let number = big(&call.this);
        m.charge(number.bits() as usize / 256);
        Ok(Value::Int(if call.name == "bit_length" { number.bits() } else { number.magnitude().count_ones() } as i64))
    }),
    native("to_bytes", 0..=2, to_bytes).keywords(&["length", "byteorder", "signed"]),
    native("from_bytes", 1..=2, from_bytes).keywords(&["bytes", "byteorder", "signed"]).class_method(),
];

pub const FLOAT: &[Native] = &[
    native("is_integer", 0..=0, |m, call| Ok(Value::Bool(convert::real(m, &call.this)?.fract() == 0.0))),
    native("hex", 0..=0, |m, call| Ok(Value::text(hexadecimal::write(convert::real(m, &call.this)?)))),
    native("fromhex", 1..=1, |m, call| {
        let text = convert::string(m, &call[0], "fromhex() argument")?;
        m.charge(text.len());
        as_class(call, Value::Float(hexadecimal::read(&text)?))
    })
    .class_method(),
];

fn is_big_endian(m: &Machine, call: &Call) -> Result<bool> {
    let Some(order) = call.get(1) else { return Ok(true) };
    match &*convert::string(m, order, &format!("{}() argument 'byteorder'", call.name))? {
        "big" => Ok(true),
        "little" => Ok(false),
        _ => Err(value_error("byteorder must be either 'little' or 'big'")),
    }
}

fn to_bytes(m: &mut Machine, call: &Call) -> Result<Value> {
    let (number, length) = (big(&call.this), convert::small_or(m, call.get(0), 1)?);
    let (is_big_endian, is_signed) = (is_big_endian(m, call)?, convert::flag(m, call.get(2))?);
    if length < 0 {
        return Err(value_error("length argument must be non-negative"));
    } else if number.is_negative() && !is_signed {
        return Err(error("OverflowError", "can't convert negative int to unsigned"));
    }
    let length = convert::size(length);
    m.reserve_bytes(length)?;
    m.charge(number.bits() as usize / 32);
    let mut bytes = if is_signed { number.to_signed_bytes_le() } else { number.to_bytes_le().1 };
    if bytes.len() > length && !number.is_zero() {
        return Err(error("OverflowError", "int too big to convert"));
    }
    bytes.resize(length, if number.is_negative() { 0xff } else { 0 });
    if is_big_endian {
        bytes.reverse();
    }
    Ok(Value::Bytes(bytes.into()))
}

fn from_bytes(m: &mut Machine, call: &Call) -> Result<Value> {
    let (is_big_endian, is_signed) = (is_big_endian(m, call)?, convert::flag(m, call.get(2))?);
    let cannot = |m: &Machine| type_error(format!("cannot convert '{}' object to bytes", m.type_name(&call[0])));
    let mut bytes = bytes_of(m, &call[0])?.ok_or_else(|| cannot(m))?.to_vec();
    m.charge(bytes.len() / 4);
    if is_big_endian {
        bytes.reverse();
    }
    let number =
        if is_signed { BigInt::from_signed_bytes_le(&bytes) } else { BigInt::from_bytes_le(Sign::Plus, &bytes) };
    as_class(call, integers::new(m, number)?)
}
