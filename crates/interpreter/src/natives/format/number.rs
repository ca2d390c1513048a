//! Numbers laid out by a format specification.

use super::decimal;
use super::spec::{Spec, unknown_kind};
use crate::interrupt::{Result, error, value_error};
use crate::machine::Machine;
use crate::natives::numbers::integers;
use crate::natives::{convert, functions};
use crate::value::Value;

pub fn integer(m: &mut Machine, integer: &Value, spec: &Spec, class: &str) -> Result<String> {
    let forbidden = match spec.kind.unwrap_or('d') {
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%' => {
            let number = convert::real(m, integer)?;
            return float(m, number, spec, class);
        }
        kind if !"bcdnoxX".contains(kind) => return Err(unknown_kind(kind, class)),
        _ if spec.precision.is_some() => "Precision not allowed in integer format specifier",
        _ if spec.coerces_zero => "Negative zero coercion (z) not allowed in integer format specifier",
        'c' if spec.sign.is_some() => "Sign not allowed with integer format specifier 'c'",
        'c' if spec.is_alternate => "Alternate form (#) not allowed with integer format specifier 'c'",
        'c' => return Ok(arrange(spec, false, "", "", &character(integer)?.to_string())),
        _ => return whole(m, integer, spec),
    };
    Err(value_error(forbidden))
}

pub fn character(code: &Value) -> Result<char> {
    functions::letter(convert::saturated(code))?.ok_or_else(|| error("OverflowError", "%c arg not in range(0x110000)"))
}

/// An integer in the base that the kind names. A precision is the least number of digits.
pub fn whole(m: &mut Machine, integer: &Value, spec: &Spec) -> Result<String> {
    let (radix, prefix) = match spec.kind {
        Some('b') => (2, "0b"),
        Some('o') => (8, "0o"),
        Some('x') => (16, "0x"),
        Some('X') => (16, "0X"),
        _ => (10, ""),
    };
    let mut digits = integers::digits(m, integer, radix)?;
    digits.insert_str(0, &"0".repeat(spec.precision.unwrap_or(0).saturating_sub(digits.len())));
    if spec.kind == Some('X') {
        digits.make_ascii_uppercase();
    }
    Ok(arrange(spec, convert::saturated(integer) < 0, if spec.is_alternate { prefix } else { "" }, &digits, ""))
}

pub fn float(m: &mut Machine, number: f64, spec: &Spec, class: &str) -> Result<String> {
    let size = number.abs() * if spec.kind == Some('%') { 100.0 } else { 1.0 };
    let (precision, is_alternate) = (spec.precision.unwrap_or(6), spec.is_alternate);
    let mut text = match (spec.kind, decimal::non_finite(size)) {
        (Some(kind), _) if !"eEfFgGn%".contains(kind) => return Err(unknown_kind(kind, class)),
        (_, Some(name)) => name.into(),
        (None, _) => decimal::natural(size, spec.precision, is_alternate),
        (Some('e' | 'E'), _) => decimal::scientific(size, precision, is_alternate),
        (Some('f' | 'F' | '%'), _) => decimal::fixed(size, precision, is_alternate),
        _ => decimal::general(size, precision, is_alternate),
    };
    m.charge(20 + precision / 16 + text.len().min(1000) * 4);
    let loses_sign = number.is_nan() || (spec.coerces_zero && text.parse() == Ok(0.0));
    match spec.kind {
        Some('%') => text.push('%'),
        Some('E' | 'F' | 'G') => text.make_ascii_uppercase(),
        _ => {}
    }
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Ok(arrange(spec, number.is_sign_negative() && !loses_sign, "", digits, rest))
}

/// Puts together the sign, the base's prefix, the digits before the point in their groups, and the rest.
fn arrange(spec: &Spec, is_negative: bool, base: &str, digits: &str, rest: &str) -> String {
    let sign = if is_negative { Some('-') } else { spec.sign.filter(|sign| *sign != '-') };
    let prefix: String = sign.into_iter().chain(base.chars()).collect();
    let align = spec.align.unwrap_or(if spec.pads_with_zeros { '=' } else { '>' });
    let Some(mark) = spec.grouping.filter(|_| !digits.is_empty()) else {
        return spec.pad(&prefix, &[digits, rest].concat(), align);
    };
    // Zeros that pad are grouped like digits.
    let least =
        if (spec.fill(), align) == ('0', '=') { spec.width.saturating_sub(prefix.len() + rest.len()) } else { 0 };
    let group = if matches!(spec.kind, Some('b' | 'o' | 'x' | 'X')) { 4 } else { 3 };
    let mut backwards = String::new();
    for (nth, digit) in digits.chars().rev().chain(std::iter::repeat('0')).enumerate() {
        if nth >= digits.len() && backwards.len() >= least {
            break;
        }
        backwards.extend((nth > 0 && nth % group == 0).then_some(mark));
        backwards.push(digit);
    }
    spec.pad(&prefix, &backwards.chars().rev().chain(rest.chars()).collect::<String>(), align)
}
