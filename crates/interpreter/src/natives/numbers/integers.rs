//! Arithmetic on integers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::floats;
use crate::bytecode::BinaryOp;
use crate::interrupt::{Result, error, refuse, value_error};
use crate::limits;
use crate::machine::Machine;
use crate::value::Value;

/// CPython's limit on decimal conversions, which take quadratic time.
pub const DECIMAL_DIGITS: usize = 4300;

/// The value of a plain integer.
pub fn big(integer: &Value) -> BigInt {
    match integer {
        Value::Big(number) => BigInt::clone(number),
        other => other.as_int().expect("an integer").into(),
    }
}

pub fn check_bits(bits: u64) -> Result<()> {
    if bits > limits::INTEGER_BITS {
        let problem = format!("an integer is larger than the limit of {} bits", limits::INTEGER_BITS);
        return Err(refuse("MemoryError", problem));
    }
    Ok(())
}

pub fn new(m: &mut Machine, number: BigInt) -> Result<Value> {
    check_bits(number.bits())?;
    m.reserve_bytes(number.bits() as usize / 8)?;
    m.charge(4 + words(&number));
    Ok(Value::big(number))
}

pub(super) fn words(number: &BigInt) -> usize {
    number.bits() as usize / 64 + 1
}

pub fn binary(m: &mut Machine, operator: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
    if let (Some(a), Some(b)) = (left.as_int(), right.as_int()) {
        let are_bools = matches!((left, right), (Value::Bool(_), Value::Bool(_)));
        match (small(operator, a, b), operator) {
            (Some(bit), BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) if are_bools => {
                return Ok(Some(Value::Bool(bit == 1)));
            }
            (Some(result), _) => return Ok(Some(Value::Int(result))),
            (None, BinaryOp::Divide) if b != 0 && a.unsigned_abs().max(b.unsigned_abs()) <= 1 << 53 => {
                return Ok(Some(Value::Float(a as f64 / b as f64)));
            }
            (None, _) => {}
        }
    }
    let (a, b) = (big(left), big(right));
    m.charge(words(&a) + words(&b));
    if matches!(operator, BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::FloorDivide | BinaryOp::Modulo) {
        m.charge(words(&a) * words(&b) / 16);
    }
    let by_zero = |problem: &str| Err(error("ZeroDivisionError", problem));
    let result = match operator {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::Divide if b.is_zero() => return by_zero("division by zero"),
        BinaryOp::Divide => return Ok(Some(Value::Float(ratio(&a, &b)?))),
        BinaryOp::FloorDivide if b.is_zero() => return by_zero("integer division or modulo by zero"),
        BinaryOp::FloorDivide => a.div_mod_floor(&b).0,
        BinaryOp::Modulo if b.is_zero() => return by_zero("integer modulo by zero"),
        BinaryOp::Modulo => a.div_mod_floor(&b).1,
        BinaryOp::Power if b.is_negative() => return floats::binary(operator, left, right),
        BinaryOp::Power => power(m, a, &b)?,
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight if b.is_negative() => {
            return Err(value_error("negative shift count"));
        }
        BinaryOp::ShiftLeft if a.is_zero() => a,
        BinaryOp::ShiftLeft => {
            let shift = b.to_u32().unwrap_or(u32::MAX);
            check_bits(shift.into())?;
            a << shift
        }
        BinaryOp::ShiftRight => a >> b.to_u32().unwrap_or(u32::MAX),
        BinaryOp::MatrixMultiply => return Ok(None),
    };
    new(m, result).map(Some)
}

/// `None` wherever the result is no 64-bit integer.
#[inline]
fn small(operator: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match operator {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        BinaryOp::Modulo if b > 0 => Some(a.rem_euclid(b)),
        BinaryOp::Power => a.checked_pow(b.try_into().ok()?),
        BinaryOp::ShiftLeft if (0..63).contains(&b) => a.checked_mul(1 << b),
        BinaryOp::ShiftRight if b >= 0 => Some(a >> b.min(63)),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        _ => None,
    }
}

fn power(m: &mut Machine, base: BigInt, exponent: &BigInt) -> Result<BigInt> {
    // Past this, only 0, 1 and -1 have a power within the limit, and for them the parity decides.
    let exponent = exponent.to_u32().unwrap_or(u32::MAX - u32::from(exponent.is_even()));
    check_bits(base.bits().saturating_sub(1) * u64::from(exponent))?;
    let result = base.pow(exponent);
    m.charge(words(&result).pow(2) / 32);
    Ok(result)
}

/// The float nearest to `a / b`.
fn ratio(a: &BigInt, b: &BigInt) -> Result<f64> {
    let shift = 64 + b.bits() as i32 - a.bits() as i32;
    let (quotient, rest) = (a.abs() << shift.max(0) as u32).div_mod_floor(&(b.abs() << (-shift).max(0) as u32));
    // The lowest bit stands for all that was cut off, so that a tie is only ever a true one.
    let quotient = quotient | BigInt::from(u8::from(!rest.is_zero()));
    match floats::scaled(&quotient, -i64::from(shift)) {
        Some(size) => Ok(if a.is_negative() == b.is_negative() { size } else { -size }),
        None => Err(error("OverflowError", "integer division result too large for a float")),
    }
}

/// The multiple of `unit` that is nearest, and of two the even one.
pub fn nearest_multiple(number: &BigInt, unit: &BigInt) -> BigInt {
    let (quotient, rest) = number.div_mod_floor(unit);
    let twice = &rest + &rest;
    let rounds_up = twice > *unit || (twice == *unit && quotient.is_odd());
    if rounds_up { number - rest + unit } else { number - rest }
}

/// A plain integer's digits, without its sign.
pub fn digits(m: &mut Machine, integer: &Value, radix: u32) -> Result<String> {
    if let (Some(number), 10) = (integer.as_int(), radix) {
        return Ok(number.unsigned_abs().to_string());
    }
    let number = big(integer);
    let is_worth_trying = radix != 10 || number.bits() <= 4 * DECIMAL_DIGITS as u64;
    match is_worth_trying.then(|| number.magnitude().to_str_radix(radix)) {
        Some(digits) if radix != 10 || digits.len() <= DECIMAL_DIGITS => {
            m.charge(digits.len());
            Ok(digits)
        }
        _ => Err(too_many_digits()),
    }
}

pub fn too_many_digits() -> Box<crate::interrupt::Interrupt> {
    value_error(format!("Exceeds the limit ({DECIMAL_DIGITS} digits) for integer string conversion"))
}
