//! Splitting and joining.

use super::{Text, limit};
use crate::interrupt::{Result, check_size, type_error, value_error};
use crate::machine::Machine;
use crate::natives::{Call, Native, convert, native};
use crate::value::Value;

pub const METHODS: &[Native] = &[
    native("join", 1..=1, join),
    native("split rsplit", 0..=2, split).keywords(&["sep", "maxsplit"]),
    native("splitlines", 0..=1, split_lines).keywords(&["keepends"]),
    native("partition rpartition", 1..=1, |m, call| {
        let text = Text::receiver(m, call);
        let separator = separator(m, &text, &call[0])?;
        let is_forward = call.name == "partition";
        let parts = match if is_forward { text.split_once(&*separator) } else { text.rsplit_once(&*separator) } {
            Some((before, after)) => [before, &separator, after],
            None if is_forward => [&text, "", ""],
            None => ["", "", &text],
        };
        Value::tuple(parts.into_iter().map(|part| text.make(m, part)).collect::<Result<Vec<_>>>()?)
    }),
];

fn separator(m: &mut Machine, text: &Text, value: &Value) -> Result<Text> {
    Some(text.same_kind(m, value)?).filter(|it| !it.is_empty()).ok_or_else(|| value_error("empty separator"))
}

fn join(m: &mut Machine, call: &Call) -> Result<Value> {
    if !m.is_iterable(&call[0]) {
        return Err(type_error("can only join an iterable"));
    }
    let (separator, mut joined) = (Text::receiver(m, call), String::new());
    for (nth, item) in m.collect(&call[0])?.iter().enumerate() {
        let item = separator.try_same_kind(m, item)?.ok_or_else(|| {
            let wanted = if separator.is_bytes { "a bytes-like object" } else { "str instance" };
            type_error(format!("sequence item {nth}: expected {wanted}, {} found", m.type_name(item)))
        })?;
        joined.push_str(if nth > 0 { &separator } else { "" });
        joined.push_str(&item);
        check_size(joined.len())?;
        m.charge(1);
    }
    separator.make(m, joined)
}

fn split(m: &mut Machine, call: &Call) -> Result<Value> {
    let (text, is_forward) = (Text::receiver(m, call), call.name == "split");
    let splits = limit(m, call.get(1))?;
    let mut parts: Vec<&str> = match call.unless_none(0).map(|value| separator(m, &text, value)).transpose()? {
        Some(separator) if is_forward => text.splitn(splits + 1, &*separator).collect(),
        Some(separator) => text.rsplitn(splits + 1, &*separator).collect(),
        None => words(&text, splits, is_forward),
    };
    if !is_forward {
        parts.reverse();
    }
    text.make_list(m, parts)
}

/// In the order in which they are met.
fn words(text: &Text, splits: usize, is_forward: bool) -> Vec<&str> {
    let is_space = |letter| text.is_space(letter);
    let (mut words, mut rest) = (Vec::new(), &**text);
    loop {
        rest = if is_forward { rest.trim_start_matches(is_space) } else { rest.trim_end_matches(is_space) };
        let next = if is_forward { rest.split_once(is_space) } else { rest.rsplit_once(is_space).map(|(a, b)| (b, a)) };
        let Some((word, after)) = next.filter(|_| words.len() < splits) else { break };
        words.push(word);
        rest = after;
    }
    words.extend((!rest.is_empty()).then_some(rest));
    words
}

fn split_lines(m: &mut Machine, call: &Call) -> Result<Value> {
    let (text, keeps_ends) = (Text::receiver(m, call), convert::small_or(m, call.get(0), 0)? != 0);
    let ends_line = |letter| match letter {
        '\n' | '\r' => true,
        '\x0b' | '\x0c' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}' => !text.is_bytes,
        _ => false,
    };
    let (mut lines, mut rest) = (Vec::new(), &*text);
    while !rest.is_empty() {
        let (end, mark) = rest.match_indices(ends_line).next().unwrap_or((rest.len(), ""));
        let next = end + if rest[end..].starts_with("\r\n") { 2 } else { mark.len() };
        lines.push(&rest[..if keeps_ends { next } else { end }]);
        rest = &rest[next..];
    }
    text.make_list(m, lines)
}
