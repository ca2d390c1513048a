//! `float.hex` and `float.fromhex`.

use num_bigint::BigInt;

use super::{floats, integers};
use crate::interrupt::{Result, error, value_error};
use crate::natives::display::float_repr;

pub fn write(number: f64) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    let (exponent, fraction) = ((number.to_bits() >> 52) as i32 & 0x7ff, number.to_bits() & ((1 << 52) - 1));
    match exponent {
        0x7ff => float_repr(number),
        0 if fraction == 0 => format!("{sign}0x0.0p+0"),
        0 => format!("{sign}0x0.{fraction:013x}p-1022"),
        _ => format!("{sign}0x1.{fraction:013x}p{:+}", exponent - 1023),
    }
}

pub fn read(text: &str) -> Result<f64> {
    let invalid = || value_error("invalid hexadecimal floating-point string");
    let text = text.trim().to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    if matches!(unsigned, "inf" | "infinity" | "nan") {
        return text.parse().map_err(|_| invalid());
    }
    let unsigned = unsigned.strip_prefix("0x").unwrap_or(unsigned);
    let (mantissa, exponent) = unsigned.split_once('p').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    integers::check_bits(digits.len() as u64 * 4)?;
    let mantissa =
        BigInt::parse_bytes(digits.as_bytes(), 16).filter(|_| digits.bytes().all(|it| it.is_ascii_hexdigit()));
    let exponent = i64::from(exponent.parse::<i32>().map_err(|_| invalid())?) - 4 * fraction.len() as i64;
    let size = floats::scaled(&mantissa.ok_or_else(invalid)?, exponent)
        .ok_or_else(|| error("OverflowError", "hexadecimal value too large to represent as a float"))?;
    Ok(if text.starts_with('-') { -size } else { size })
}
