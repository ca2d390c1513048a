//! Finding and replacing.

use super::{Text, limit};
use crate::interrupt::{Result, check_size, type_error, value_error};
use crate::machine::Machine;
use crate::natives::{Call, Native, native};
use crate::value::Value;

pub const METHODS: &[Native] = &[
    native("find rfind index rindex", 1..=3, find),
    native("count", 1..=3, |m, call| {
        let text = Text::receiver(m, call);
        let needle = text.needle(m, &call[0])?;
        let count = text.window(m, &call.arguments[1..])?.map_or(0, |(_, part)| part.matches(&*needle).count());
        m.charge(count);
        Ok(Value::count(count))
    }),
    native("startswith endswith", 1..=3, has_affix),
    native("removeprefix removesuffix", 1..=1, |m, call| {
        let text = Text::receiver(m, call);
        let affix = text.same_kind(m, &call[0])?;
        let rest = if call.name == "removeprefix" { text.strip_prefix(&*affix) } else { text.strip_suffix(&*affix) };
        text.make(m, rest.unwrap_or(&text))
    }),
    native("replace", 2..=3, |m, call| {
        let text = Text::receiver(m, call);
        let (old, new) = (text.same_kind(m, &call[0])?, text.same_kind(m, &call[1])?);
        let count = text.matches(&*old).take(limit(m, call.get(2))?).count();
        check_size((text.len() - count * old.len()).saturating_add(count.saturating_mul(new.len())))?;
        m.charge(count * 2);
        text.make(m, text.replacen(&*old, &new, count))
    }),
];

fn find(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = Text::receiver(m, call);
    let needle = text.needle(m, &call[0])?;
    let found = text.window(m, &call.arguments[1..])?.and_then(|(start, part)| {
        let offset = if call.name.starts_with('r') { part.rfind(&*needle) } else { part.find(&*needle) }?;
        Some(start + part[..offset].chars().count())
    });
    match found {
        Some(position) => Ok(Value::count(position)),
        None if call.name.ends_with("find") => Ok(Value::Int(-1)),
        None => Err(value_error(if text.is_bytes { "subsection not found" } else { "substring not found" })),
    }
}

fn has_affix(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = Text::receiver(m, call);
    let part = text.window(m, &call.arguments[1..])?.map(|(_, part)| part);
    let first = m.plain(&call[0]);
    let affixes = if let Value::Tuple(affixes) = &first { affixes } else { &call.arguments[..1] };
    for affix in affixes {
        m.spend(1)?;
        let affix = text.try_same_kind(m, affix)?.ok_or_else(|| {
            let (name, kind, found) = (call.name, call.owner.name(), m.type_name(affix));
            type_error(format!("{name} first arg must be {kind} or a tuple of {kind}, not {found}"))
        })?;
        if part.is_some_and(
            |part| if call.name == "startswith" { part.starts_with(&*affix) } else { part.ends_with(&*affix) },
        ) {
            return Ok(Value::Bool(true));
        }
    }
    Ok(Value::Bool(false))
}
