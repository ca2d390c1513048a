//! Stripping and padding.

use rustc_hash::FxHashSet;

use super::Text;
use crate::interrupt::{Result, check_size, type_error};
use crate::machine::Machine;
use crate::natives::{Call, Native, convert, native};
use crate::value::Value;

pub const METHODS: &[Native] = &[
    native("strip lstrip rstrip", 0..=1, strip),
    native("center ljust rjust", 1..=2, justify),
    native("zfill", 1..=1, |m, call| {
        let text = Text::receiver(m, call);
        let zeros = "0".repeat(width(m, call)?.saturating_sub(text.length()));
        let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        text.make(m, [sign, &zeros, digits].concat())
    }),
    native("expandtabs", 0..=1, expand_tabs).keywords(&["tabsize"]),
];

fn width(m: &mut Machine, call: &Call) -> Result<usize> {
    let width = convert::size(convert::small(m, &call[0])?);
    check_size(width).map(|()| width)
}

fn strip(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = Text::receiver(m, call);
    let chosen = match call.unless_none(0).map(|letters| text.same_kind(m, letters)) {
        Some(Err(_)) if !text.is_bytes => return Err(type_error(format!("{} arg must be None or str", call.name))),
        chosen => chosen.transpose()?,
    };
    m.charge(chosen.as_ref().map_or(0, |letters| letters.len()));
    let chosen: Option<FxHashSet<char>> = chosen.map(|letters| letters.chars().collect());
    let is_stripped = |letter| chosen.as_ref().map_or_else(|| text.is_space(letter), |chosen| chosen.contains(&letter));
    let rest = if call.name == "rstrip" { &text } else { text.trim_start_matches(is_stripped) };
    let rest = if call.name == "lstrip" { rest } else { rest.trim_end_matches(is_stripped) };
    m.charge((text.len() - rest.len()) / 2);
    text.make(m, rest)
}

fn justify(m: &mut Machine, call: &Call) -> Result<Value> {
    let (text, width) = (Text::receiver(m, call), width(m, call)?);
    let fill = call.get(1).map(|fill| text.same_kind(m, fill)).transpose()?;
    if fill.as_ref().is_some_and(|fill| fill.length() != 1) {
        return Err(type_error("The fill character must be exactly one character long"));
    }
    let (fill, missing) = (fill.as_deref().unwrap_or(" "), width.saturating_sub(text.length()));
    let before = match call.name {
        "ljust" => 0,
        "rjust" => missing,
        // An odd one out goes before the text only where the width is odd.
        _ => (missing + width % 2) / 2,
    };
    text.make(m, [&fill.repeat(before), &*text, &fill.repeat(missing - before)].concat())
}

fn expand_tabs(m: &mut Machine, call: &Call) -> Result<Value> {
    let (text, stop) = (Text::receiver(m, call), convert::size(convert::small_or(m, call.get(0), 8)?));
    let (mut expanded, mut column) = (String::new(), 0_usize);
    m.charge(text.len() / 2);
    for letter in text.chars() {
        if letter == '\t' {
            let spaces = column.checked_rem(stop).map_or(0, |past| stop - past);
            check_size(expanded.len() + spaces)?;
            expanded.push_str(&" ".repeat(spaces));
        } else {
            expanded.push(letter);
        }
        column = if matches!(letter, '\t' | '\n' | '\r') { 0 } else { column + 1 };
    }
    text.make(m, expanded)
}
