//! Arithmetic on floats, and conversions between them and integers.

use num_bigint::BigInt;
use num_traits::{Float, FromPrimitive, ToPrimitive};

use super::integers::nearest_multiple;
use crate::bytecode::BinaryOp;
use crate::interrupt::{Result, error, unsupported, value_error};
use crate::value::Value;

/// `None` for what is no plain number.
pub fn of(value: &Value) -> Result<Option<f64>> {
    Ok(match value {
        Value::Float(number) => Some(*number),
        Value::Big(number) => {
            let number = number.to_f64().filter(|number| number.is_finite());
            Some(number.ok_or_else(|| error("OverflowError", "int too large to convert to float"))?)
        }
        other => other.as_int().map(|number| number as f64),
    })
}

/// Python's `int(number)`.
pub fn truncate(number: f64) -> Result<Value> {
    if number.abs() < 9e18 {
        return Ok(Value::Int(number as i64));
    }
    check_finite(number, ["infinity", "NaN"], "cannot convert float {} to integer")?;
    Ok(Value::big(BigInt::from_f64(number).expect("a finite number")))
}

fn check_finite(number: f64, [infinity, nan]: [&str; 2], problem: &str) -> Result<()> {
    match number {
        _ if number.is_nan() => Err(value_error(problem.replace("{}", nan))),
        _ if number.is_infinite() => Err(error("OverflowError", problem.replace("{}", infinity))),
        _ => Ok(()),
    }
}

/// The float nearest to `mantissa * 2 ** exponent`, unless that overflows. The mantissa is not negative.
pub fn scaled(mantissa: &BigInt, exponent: i64) -> Option<f64> {
    let top = mantissa.bits() as i64 + exponent;
    if mantissa.bits() == 0 || top < -1080 {
        return Some(0.0);
    } else if top > 1024 {
        return None;
    }
    let dropped = ((top - 53).max(-1074) - exponent).max(0);
    let kept = nearest_multiple(mantissa, &(BigInt::from(1) << dropped as u32)) >> dropped as u32;
    // In two exact steps, since the power itself may be no float.
    let exponent = (exponent + dropped) as i32;
    let result = kept.to_f64()? * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2);
    result.is_finite().then_some(result)
}

pub fn as_integer_ratio(number: f64) -> Result<[Value; 2]> {
    check_finite(number, ["Infinity", "NaN"], "cannot convert {} to integer ratio")?;
    if number.fract() == 0.0 {
        return Ok([truncate(number)?, Value::Int(1)]);
    }
    let (mantissa, exponent, sign) = number.integer_decode();
    let zeros = mantissa.trailing_zeros();
    let denominator = BigInt::from(1) << (u32::from(exponent.unsigned_abs()) - zeros);
    Ok([Value::Int((mantissa >> zeros) as i64 * i64::from(sign)), Value::big(denominator)])
}

pub fn binary(operator: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
    let by_zero = match operator {
        BinaryOp::Divide => Some("float division by zero"),
        BinaryOp::FloorDivide => Some("float floor division by zero"),
        BinaryOp::Modulo => Some("float modulo"),
        BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Power => None,
        _ => return Ok(None),
    };
    let (Some(a), Some(b)) = (of(left)?, of(right)?) else { return Ok(None) };
    if let Some(problem) = by_zero.filter(|_| b == 0.0) {
        return Err(error("ZeroDivisionError", problem));
    }
    Ok(Some(Value::Float(match operator {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        BinaryOp::FloorDivide => floor_divide(a, b),
        BinaryOp::Modulo => modulo(a, b),
        _ => power(a, b)?,
    })))
}

fn modulo(a: f64, b: f64) -> f64 {
    match a % b {
        0.0 => 0_f64.copysign(b),
        rest if (rest < 0.0) != (b < 0.0) => rest + b,
        rest => rest,
    }
}

fn floor_divide(a: f64, b: f64) -> f64 {
    let rest = a % b;
    let borrows = rest != 0.0 && (rest < 0.0) != (b < 0.0);
    // Whole but for the error of the division.
    match (a - rest) / b - f64::from(u8::from(borrows)) {
        0.0 => 0_f64.copysign(a / b),
        nearly if nearly - nearly.floor() > 0.5 => nearly.ceil(),
        nearly => nearly.floor(),
    }
}

fn power(base: f64, exponent: f64) -> Result<f64> {
    match base.powf(exponent) {
        result if !base.is_finite() || !exponent.is_finite() => Ok(result),
        _ if base == 0.0 && exponent < 0.0 => {
            Err(error("ZeroDivisionError", "0.0 cannot be raised to a negative power"))
        }
        result if result.is_nan() => Err(unsupported("a complex number (a fractional power of a negative number)")),
        result if result.is_infinite() => Err(error("OverflowError", "(34, 'Numerical result out of range')")),
        result => Ok(result),
    }
}

/// Python's `round(number, places)`.
pub fn round(number: f64, places: i64) -> Result<f64> {
    if !number.is_finite() || places > 330 {
        return Ok(number);
    } else if places >= 0 {
        return Ok(format!("{number:.*}", places as usize).parse().expect("a decimal number"));
    }
    // Counted in halves, any fraction is just enough to break a tie.
    let halves = (BigInt::from_f64(number.abs()).expect("a finite number") << 1_u32)
        + BigInt::from(u8::from(number.fract() != 0.0));
    let unit = BigInt::from(10).pow(places.unsigned_abs().min(310) as u32) << 1_u32;
    let size = scaled(&nearest_multiple(&halves, &unit), -1);
    Ok(size.ok_or_else(|| error("OverflowError", "rounded value too large to represent"))?.copysign(number))
}
