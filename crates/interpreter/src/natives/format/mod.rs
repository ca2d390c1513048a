//! `format`, `str.format` and `%`.

pub mod decimal;
mod number;
pub mod percent;
pub mod quoting;
mod spec;
mod template;

use super::call::ANY;
use super::numbers::is_number;
use super::{Native, convert, display, native};
use crate::interrupt::{Result, type_error};
use crate::machine::Machine;
use crate::value::Value;
use spec::Spec;

pub const STR: &[Native] =
    &[native("format", 0..=ANY, template::apply).any_keywords(), native("format_map", 1..=1, template::apply)];

/// Python's `format(value, spec)`. Gives a `Value::Str`.
pub fn apply(m: &mut Machine, value: &Value, spec: &str) -> Result<Value> {
    if m.special(value, "__format__").is_none() {
        return built_in(m, value, spec);
    }
    let result = m.call_special(value, "__format__", [Value::text(spec)])?.unwrap_or_default();
    let wrong = || type_error(format!("__format__ must return a str, not {}", m.type_name(&result)));
    convert::try_string(m, &result).map(Value::Str).ok_or_else(wrong)
}

/// Ignores `__format__` of the value's own class.
pub fn built_in(m: &mut Machine, value: &Value, spec: &str) -> Result<Value> {
    let plain = m.plain(value);
    if spec.is_empty() || !(is_number(&plain) || plain.as_str().is_some()) {
        return of_object(m, value, spec);
    }
    let class = m.type_name(value).to_owned();
    m.charge(20 + spec.len());
    let spec = Spec::parse(spec, &class)?;
    let text = match &plain {
        Value::Str(text) => spec.string(text, &class)?,
        Value::Float(number) => number::float(m, *number, &spec, &class)?,
        integer => number::integer(m, integer, &spec, &class)?,
    };
    m.charge(text.len() / 4);
    m.new_str(text)
}

/// `object.__format__`.
pub fn of_object(m: &mut Machine, value: &Value, spec: &str) -> Result<Value> {
    if !spec.is_empty() {
        return Err(type_error(format!("unsupported format string passed to {}.__format__", m.type_name(value))));
    }
    display::str(m, value).map(Value::Str)
}
