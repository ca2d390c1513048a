//! The public built-in functions, other than those on numbers.

use super::text::Text;
use super::{Call, Native, convert, display, format, native};
use crate::interrupt::{Error, Input, Interrupt, Result, error, type_error, unsupported, value_error};
use crate::machine::{Machine, Outcome, Purpose};
use crate::value::{Type, Value};

pub const FUNCTIONS: &[Native] = &[
    native("len", 1..=1, |m, call| m.length(&call[0]).and_then(length)),
    native("repr", 1..=1, |m, call| display::repr(m, &call[0]).map(Value::text)),
    native("ascii", 1..=1, |m, call| display::ascii(m, &call[0]).map(Value::text)),
    native("format", 1..=2, |m, call| {
        let spec = call.get(1).map(|spec| convert::string(m, spec, "format() argument 2")).transpose()?;
        format::apply(m, &call[0], spec.as_deref().unwrap_or_default())
    }),
    native("hash", 1..=1, |m, call| m.hash(&call[0]).map(Value::Int)),
    native("chr", 1..=1, |m, call| {
        let code = convert::small(m, &call[0])?;
        Ok(Value::text(letter(code)?.ok_or_else(|| value_error("chr() arg not in range(0x110000)"))?))
    }),
    native("ord", 1..=1, |m, call| match Text::read(m, &call[0])? {
        Some(text) if text.length() == 1 => Ok(Value::Int(text.chars().map(|letter| letter as i64).sum())),
        Some(text) => {
            Err(type_error(format!("ord() expected a character, but string of length {} found", text.length())))
        }
        None => Err(type_error(format!("ord() expected string of length 1, but {} found", m.type_name(&call[0])))),
    }),
    native("callable", 1..=1, |m, call| Ok(Value::Bool(is_callable(m, &call[0])))),
    native("isinstance", 2..=2, |m, call| check_class(m, &call[0], &call[1], true).map(Value::Bool)),
    native("issubclass", 2..=2, |m, call| check_class(m, &call[0], &call[1], false).map(Value::Bool)),
    native("getattr", 2..=3, get_attribute),
    native("hasattr", 2..=2, |m, call| {
        match m.find_attribute(&call[0], &convert::attribute_name(m, &call[1])?, Purpose::Probe)? {
            Some(Outcome::Call(getter)) => {
                let getter = Value::tuple(getter)?;
                Outcome::Call(m.helper_call("_finds_attribute", [getter])).into_tail()
            }
            Some(Outcome::Value(Value::Missing(_))) | None => Ok(Value::Bool(false)),
            Some(_) => Ok(Value::Bool(true)),
        }
    }),
    native("setattr", 3..=3, set_attribute),
    native("delattr", 2..=2, set_attribute),
    native("dir", 0..=1, |m, call| {
        let object = call.get(0).ok_or_else(|| unsupported("dir() without an argument"))?;
        if let Some(names) = m.call_special(object, "__dir__", [])? {
            return Outcome::Call(m.helper_call("sorted", [names])).into_tail();
        }
        let mut names: Vec<String> = m.attribute_names(object).iter().map(|it| it.to_string()).collect();
        names.retain(|name| name != "__lacks__");
        names.sort();
        names.dedup();
        m.charge(names.len() * 20);
        m.new_list(names.into_iter().map(Value::text).collect())
    }),
    native("iter", 1..=2, |m, call| match call.get(1) {
        None => m.iterator(&call[0]),
        Some(_) if !is_callable(m, &call[0]) => Err(type_error("iter(v, w): v must be callable")),
        Some(end) => Outcome::Call(m.helper_call("_iterate_until", [call[0].clone(), end.clone()])).into_tail(),
    }),
    native("next", 1..=2, |m, call| match (&call[0], call.get(1)) {
        (Value::Iterator(_), Some(default)) => Ok(m.next_of_iterator(&call[0])?.unwrap_or_else(|| default.clone())),
        (iterator, Some(default)) => {
            Outcome::Call(m.helper_call("_next_or", [iterator.clone(), default.clone()])).into_tail()
        }
        (iterator, None) => next(m, iterator),
    }),
];

pub fn length(length: u64) -> Result<Value> {
    length
        .try_into()
        .map(Value::Int)
        .map_err(|_| error("OverflowError", "Python int too large to convert to C ssize_t"))
}

/// `None` for a number that is no code point.
pub fn letter(code: i64) -> Result<Option<char>> {
    match code {
        0xd800..0xe000 => Err(unsupported("a lone surrogate in a string")),
        _ => Ok(code.try_into().ok().and_then(char::from_u32)),
    }
}

fn is_callable(m: &Machine, value: &Value) -> bool {
    matches!(Type::of(value), Type::Function | Type::Native | Type::Method | Type::Type)
        || m.special(value, "__call__").is_some()
}

/// Only a native's own body may return this.
pub fn next(m: &mut Machine, iterator: &Value) -> Result<Value> {
    match iterator {
        Value::Generator(at) => Err(Box::new(Interrupt::Resume { generator: *at, input: Input::Send(Value::None) })),
        Value::Iterator(_) => {
            m.next_of_iterator(iterator)?.ok_or_else(|| Error::holding("StopIteration", Vec::new()).into())
        }
        _ => match m.special_call(iterator, "__next__", []) {
            Some(method) => Outcome::Call(method).into_tail(),
            None => Err(type_error(format!("'{}' object is not an iterator", m.type_name(iterator)))),
        },
    }
}

/// `isinstance` or `issubclass`.
fn check_class(m: &mut Machine, subject: &Value, classes: &Value, is_instance: bool) -> Result<bool> {
    let is_class = |value: &Value| matches!(value, Value::Class(_) | Value::Type(_));
    if let Value::Tuple(classes) = classes {
        for class in classes.iter() {
            m.charge(1);
            if m.nested(|m| check_class(m, subject, class, is_instance))? {
                return Ok(true);
            }
        }
        return Ok(false);
    }
    let class = if is_instance { m.apparent_class(subject) } else { subject.clone() };
    if is_instance && class.is(classes) {
        return Ok(true);
    }
    match m.call_special(
        classes,
        if is_instance { "__instancecheck__" } else { "__subclasscheck__" },
        [subject.clone()],
    )? {
        Some(answer) => m.truthy(&answer),
        None if !is_class(&class) => Err(type_error("issubclass() arg 1 must be a class")),
        None if is_class(classes) => Ok(m.is_subclass(&class, classes)),
        None if is_instance => Err(type_error("isinstance() arg 2 must be a type, a tuple of types, or a union")),
        None => Err(type_error("issubclass() arg 2 must be a class, a tuple of classes, or a union")),
    }
}

fn get_attribute(m: &mut Machine, call: &Call) -> Result<Value> {
    let name = convert::attribute_name(m, &call[1])?;
    let Some(default) = call.get(2).cloned() else { return m.get_attribute(&call[0], &name)?.into_tail() };
    match m.find_attribute(&call[0], &name, Purpose::Probe)? {
        Some(Outcome::Call(getter)) => {
            let fallback = Value::tuple([m.builtin("_same"), default])?;
            Outcome::Call(m.helper_call("_get_or_fall_back", [Value::tuple(getter)?, fallback])).into_tail()
        }
        Some(Outcome::Value(value)) => Ok(value),
        None => Ok(default),
    }
}

fn set_attribute(m: &mut Machine, call: &Call) -> Result<Value> {
    m.set_attribute(&call[0], &convert::attribute_name(m, &call[1])?, call.get(2).cloned())?.into_tail()
}
