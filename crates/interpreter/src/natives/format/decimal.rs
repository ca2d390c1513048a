//! Floats in decimal notation. None of these numbers is negative.

/// No float has a digit other than zero beyond this many.
const EXACT_DIGITS: usize = 1100;

pub fn non_finite(number: f64) -> Option<&'static str> {
    (!number.is_finite()).then_some(if number.is_nan() { "nan" } else { "inf" })
}

/// Significant digits, and the power of ten of the first.
struct Digits {
    digits: String,
    exponent: i32,
}

impl Digits {
    /// With no `count`, the fewest that identify the number.
    fn of(number: f64, count: Option<usize>) -> Self {
        let text = match count {
            Some(count) => format!("{number:.*e}", count.min(EXACT_DIGITS) - 1),
            None => fewest_digits(number),
        };
        let (mantissa, exponent) = text.split_once('e').expect("an exponent");
        let digits = mantissa.replace('.', "") + &"0".repeat(count.unwrap_or(0).saturating_sub(EXACT_DIGITS));
        Self { digits, exponent: exponent.parse().expect("an exponent") }
    }

    fn scientific(&self, keeps_point: bool) -> String {
        format!("{}e{:+03}", with_point(&self.digits[..1], &self.digits[1..], keeps_point), self.exponent)
    }

    fn positional(&self, keeps_point: bool) -> String {
        let Ok(whole @ 1..) = usize::try_from(self.exponent + 1) else {
            return format!("0.{}{}", "0".repeat((-self.exponent - 1) as usize), self.digits);
        };
        let digits = self.digits.clone() + &"0".repeat(whole.saturating_sub(self.digits.len()));
        with_point(&digits[..whole], &digits[whole..], keeps_point)
    }
}

fn fewest_digits(number: f64) -> String {
    let text = format!("{number:e}");
    // Between two that are equally near, Rust takes the larger and Python the even one.
    let places = text.find('e').expect("an exponent").saturating_sub(2);
    let even = (places >= 14).then(|| format!("{number:.places$e}"));
    even.filter(|even| even.parse() == Ok(number)).unwrap_or(text)
}

fn with_point(whole: &str, fraction: &str, keeps_point: bool) -> String {
    [whole, if keeps_point || !fraction.is_empty() { "." } else { "" }, fraction].concat()
}

/// Format `f`.
pub fn fixed(number: f64, places: usize, keeps_point: bool) -> String {
    let text = format!("{number:.*}", places.min(EXACT_DIGITS)) + &"0".repeat(places.saturating_sub(EXACT_DIGITS));
    if places == 0 && keeps_point { text + "." } else { text }
}

/// Format `e`.
pub fn scientific(number: f64, places: usize, keeps_point: bool) -> String {
    Digits::of(number, Some(places + 1)).scientific(keeps_point)
}

/// Format `g`.
pub fn general(number: f64, precision: usize, keeps_zeros: bool) -> String {
    let digits = significant(number, Some(precision), keeps_zeros);
    match digits.exponent {
        exponent if (-4..precision.max(1) as i32).contains(&exponent) => digits.positional(keeps_zeros),
        _ => digits.scientific(keeps_zeros),
    }
}

/// The format without a letter, in which a number never looks like an integer.
pub fn natural(number: f64, precision: Option<usize>, keeps_zeros: bool) -> String {
    let digits = significant(number, precision, keeps_zeros);
    if !(-4..precision.map_or(16, |precision| precision.max(1) as i32 - 1)).contains(&digits.exponent) {
        return digits.scientific(keeps_zeros);
    }
    let text = digits.positional(true);
    if text.ends_with('.') { text + "0" } else { text }
}

pub fn shortest(number: f64) -> String {
    non_finite(number).map_or_else(|| natural(number, None, false), String::from)
}

fn significant(number: f64, precision: Option<usize>, keeps_zeros: bool) -> Digits {
    let mut found = Digits::of(number, precision.map(|precision| precision.max(1)));
    if !keeps_zeros {
        found.digits.truncate(found.digits.trim_end_matches('0').len().max(1));
    }
    found
}
