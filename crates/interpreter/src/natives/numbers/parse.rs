//! Numbers from text.

use num_bigint::BigInt;

use super::integers;
use crate::interrupt::Result;
use crate::machine::Machine;
use crate::natives::text::Text;
use crate::natives::text::unicode::decimal_digit;
use crate::value::Value;

/// Lower case, with the digits of every script in ASCII and no space around.
fn normalise(m: &mut Machine, text: &Text) -> String {
    m.charge(text.len());
    let ascii = |letter: char| decimal_digit(letter).map_or(letter.to_ascii_lowercase(), |digit| (b'0' + digit).into());
    text.trim_matches(|letter: char| letter.is_whitespace() && text.knows(letter)).chars().map(ascii).collect()
}

/// `None` unless each underscore stands between two digits.
fn without_underscores(text: &str, radix: u32) -> Option<String> {
    let is_digit = |letter: char| letter.is_digit(radix);
    let separates = |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    text.match_indices('_').all(separates).then(|| text.replace('_', ""))
}

/// A base of 0 reads a literal.
pub fn integer(m: &mut Machine, text: &Text, base: u32) -> Result<Option<Value>> {
    let text = normalise(m, text);
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(|(prefix, radix)| {
        let digits = unsigned.strip_prefix(prefix).filter(|_| base == 0 || base == radix)?;
        Some((digits.strip_prefix('_').unwrap_or(digits), radix))
    });
    let (digits, radix) = prefixed.unwrap_or((unsigned, if base == 0 { 10 } else { base }));
    let digits = without_underscores(digits, radix).filter(|digits| digits.chars().all(|it| it.is_digit(radix)));
    let Some(digits) = digits else { return Ok(None) };
    let significant = digits.trim_start_matches('0').len();
    if base == 0 && radix == 10 && (1..digits.len()).contains(&significant) {
        return Ok(None);
    } else if !radix.is_power_of_two() && digits.len() > integers::DECIMAL_DIGITS {
        return Err(integers::too_many_digits());
    }
    integers::check_bits(significant as u64)?;
    let number = BigInt::parse_bytes(digits.as_bytes(), radix);
    number.map(|number| integers::new(m, if text.starts_with('-') { -number } else { number })).transpose()
}

pub fn float(m: &mut Machine, text: &Text) -> Option<f64> {
    without_underscores(&normalise(m, text), 10)?.parse().ok()
}
