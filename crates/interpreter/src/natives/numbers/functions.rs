//! The built-in functions on numbers.

use num_bigint::BigInt;
use num_traits::Signed;

use super::integers::{self, big};
use super::{floats, is_integer, is_number, modular};
use crate::bytecode::BinaryOp;
use crate::interrupt::{Result, error, type_error};
use crate::machine::{Machine, Outcome};
use crate::natives::{Call, Native, convert, format, native};
use crate::value::Value;

pub const FUNCTIONS: &[Native] = &[
    native("abs", 1..=1, |m, call| match m.special_call(&call[0], "__abs__", []) {
        Some(method) => Outcome::Call(method).into_tail(),
        None if is_number(m.arena.plain(&call[0])) => absolute(m, &m.plain(&call[0])),
        None => Err(type_error(format!("bad operand type for abs(): '{}'", m.type_name(&call[0])))),
    }),
    native("bin oct hex", 1..=1, |m, call| {
        let integer = convert::index(m, &call[0])?;
        let spec = match call.name {
            "bin" => "#b",
            "oct" => "#o",
            _ => "#x",
        };
        format::built_in(m, &integer, spec)
    }),
    native("divmod", 2..=2, call_divmod),
    native("pow", 2..=3, |m, call| match call.unless_none(2) {
        None => m.binary(BinaryOp::Power, &call[0], &call[1]),
        Some(modulus) => match m.special_call(&call[0], "__pow__", [call[1].clone(), modulus.clone()]) {
            Some(method) => Outcome::Call(method).into_tail(),
            None => modular_power(m, [&call[0], &call[1], modulus]),
        },
    })
    .keywords(&["base", "exp", "mod"]),
    native("round", 1..=2, |m, call| match m.special_call(&call[0], "__round__", []) {
        Some(method) => Outcome::Call(method.into_iter().chain(call.unless_none(1).cloned()).collect()).into_tail(),
        None if is_number(m.arena.plain(&call[0])) => round(m, &m.plain(&call[0]), call.unless_none(1)),
        None => Err(type_error(format!("type {} doesn't define __round__ method", m.type_name(&call[0])))),
    })
    .keywords(&["number", "ndigits"]),
];

pub fn absolute(m: &mut Machine, number: &Value) -> Result<Value> {
    match (number, number.as_int().and_then(i64::checked_abs)) {
        (_, Some(size)) => Ok(Value::Int(size)),
        (Value::Float(number), _) => Ok(Value::Float(number.abs())),
        _ => integers::new(m, big(number).abs()),
    }
}

fn call_divmod(m: &mut Machine, call: &Call) -> Result<Value> {
    for (receiver, method, other) in [(&call[0], "__divmod__", &call[1]), (&call[1], "__rdivmod__", &call[0])] {
        match m.call_special(receiver, method, [other.clone()])? {
            None | Some(Value::NotImplemented) => {}
            Some(result) => return Ok(result),
        }
    }
    divmod(m, &call[0], &call[1])?.ok_or_else(|| {
        let (left, right) = (m.type_name(&call[0]), m.type_name(&call[1]));
        type_error(format!("unsupported operand type(s) for divmod(): '{left}' and '{right}'"))
    })
}

pub fn divmod(m: &mut Machine, left: &Value, right: &Value) -> Result<Option<Value>> {
    let (left, right) = (m.plain(left), m.plain(right));
    if !is_number(&left) || !is_number(&right) {
        return Ok(None);
    } else if [&left, &right].iter().any(|it| matches!(it, Value::Float(_))) && !m.truthy(&right)? {
        return Err(error("ZeroDivisionError", "float divmod()"));
    }
    let pair = vec![m.binary(BinaryOp::FloorDivide, &left, &right)?, m.binary(BinaryOp::Modulo, &left, &right)?];
    m.new_tuple(pair).map(Some)
}

pub fn modular_power(m: &mut Machine, operands: [&Value; 3]) -> Result<Value> {
    let [base, exponent, modulus] = operands.map(|operand| m.plain(operand));
    if ![&base, &exponent, &modulus].into_iter().all(is_integer) {
        return Err(type_error("pow() 3rd argument not allowed unless all arguments are integers"));
    }
    modular::power(m, big(&base), &big(&exponent), &big(&modulus))
}

pub fn round(m: &mut Machine, number: &Value, places: Option<&Value>) -> Result<Value> {
    let places = places.map(|places| convert::index(m, places)).transpose()?;
    match (number, places.as_ref().map(convert::saturated)) {
        (Value::Float(number), None) => floats::truncate(number.round_ties_even()),
        (Value::Float(number), Some(places)) => {
            m.charge(30 + convert::size(places).min(330) * 4 + if number.abs() > 1e15 { 1000 } else { 0 });
            floats::round(*number, places).map(Value::Float)
        }
        (_, None | Some(0..)) => Ok(convert::without_bool(number.clone())),
        (_, Some(places)) => {
            let number = big(number);
            // Any unit above the number's size gives zero.
            let zeros = places.unsigned_abs().min(number.bits() / 3 + 2) as u32;
            m.charge((number.bits() as usize / 256).pow(2));
            integers::new(m, integers::nearest_multiple(&number, &BigInt::from(10).pow(zeros)))
        }
    }
}
