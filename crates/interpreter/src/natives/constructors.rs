//! What calling a built-in type does.

use std::rc::Rc;

use super::collections::{dicts, sequences, sets};
use super::numbers::{floats, is_number, parse};
use super::text::{Text, codecs};
use super::{Call, Native, convert, display, native};
use crate::interrupt::{Result, type_error, value_error};
use crate::machine::{Machine, Outcome};
use crate::value::{Range, Table, Tuple, Type, Value};

/// In the order of `Type::public`.
pub static CONSTRUCTORS: &[Native] = &[
    native("object", 0..=0, |m, _| Ok(m.new_instance(Value::Type(Type::Object), Value::Unbound))),
    native("type", 1..=1, |m, call| Ok(m.apparent_class(&call[0]))),
    native("bool", 0..=1, |m, call| convert::flag(m, call.get(0)).map(Value::Bool)),
    native("int", 0..=2, int).keywords(&["", "base"]),
    native("float", 0..=1, |m, call| {
        let Some(source) = call.get(0) else { return Ok(Value::Float(0.0)) };
        let cast = m.ask_stand_in(source, "__cast__", [Value::Type(Type::Float)])?;
        cast.map_or_else(|| float(m, source).map(Value::Float), Ok)
    }),
    native("str", 0..=3, str).keywords(&["object", "encoding", "errors"]),
    native("bytes", 0..=3, bytes).keywords(&["source", "encoding", "errors"]),
    native("tuple", 0..=1, |m, call| items(m, call).and_then(|items| m.new_tuple(items))),
    native("list", 0..=1, |m, call| items(m, call).and_then(|items| m.new_list(items))),
    native("dict", 0..=1, |m, call| {
        let dict = m.new_dict(Table::default())?;
        dicts::fill(m, dict.reference().expect("a dict"), call).map(|()| dict)
    })
    .any_keywords(),
    native("set", 0..=1, |m, call| members(m, call).and_then(|members| m.new_set(members))),
    native("frozenset", 0..=1, |m, call| members(m, call).and_then(|members| sets::freeze(m, members))),
    native("range", 1..=3, range),
    native("slice", 1..=3, |_, call| {
        let part = |at| call.get(at).cloned().unwrap_or(Value::None);
        let parts = if call.arguments.len() == 1 { [Value::None, part(0), Value::None] } else { [0, 1, 2].map(part) };
        Tuple::new(parts).map(Value::Slice)
    }),
    native("super", 0..=2, |m, call| match call.arguments {
        [class, receiver] if m.is_subclass(&m.class_of(receiver), class) || m.is_subclass(receiver, class) => {
            Tuple::new(call.arguments).map(Value::Super)
        }
        [] => Err(crate::interrupt::error("RuntimeError", "super(): no arguments")),
        [_] => Err(crate::interrupt::unsupported("super() with one argument")),
        _ => Err(type_error("super(type, obj): obj must be an instance or subtype of type")),
    }),
];

/// The result of a class method: the value itself, or what a subclass makes of it.
pub fn as_class(call: &Call, value: Value) -> Result<Value> {
    match call.receiver {
        Value::Type(kind) if *kind == call.owner => Ok(value),
        subclass => Outcome::Call(vec![subclass.clone(), value]).into_tail(),
    }
}

fn items(m: &mut Machine, call: &Call) -> Result<Vec<Value>> {
    call.get(0).map_or(Ok(Vec::new()), |source| m.collect(source))
}

fn members(m: &mut Machine, call: &Call) -> Result<Table> {
    call.get(0).map_or(Ok(Table::default()), |source| sets::members(m, source))
}

fn int(m: &mut Machine, call: &Call) -> Result<Value> {
    let Some(source) = call.get(0) else {
        return if call.get(1).is_some() {
            Err(type_error("int() missing string argument"))
        } else {
            Ok(Value::Int(0))
        };
    };
    let base = match call.get(1) {
        Some(base) => convert::saturated(&convert::index(m, base)?),
        None if let Some(cast) = m.ask_stand_in(source, "__cast__", [Value::Type(Type::Int)])? => return Ok(cast),
        None => match (convert::integer_by_method(m, source, "__int__")?, m.plain(source)) {
            (Some(integer), _) => return Ok(integer),
            (None, Value::Float(number)) => return floats::truncate(number),
            (None, _) => match convert::try_index(m, source)? {
                Some(integer) => return Ok(integer),
                None => 10,
            },
        },
    };
    if !matches!(base, 0 | 2..=36) {
        return Err(value_error("int() base must be >= 2 and <= 36, or 0"));
    }
    let text = Text::read(m, source)?.ok_or_else(|| match call.get(1) {
        Some(_) => type_error("int() can't convert non-string with explicit base"),
        None => type_error(format!(
            "int() argument must be a string, a bytes-like object or a real number, not '{}'",
            m.type_name(source)
        )),
    })?;
    match parse::integer(m, &text, base as u32)? {
        Some(integer) => Ok(integer),
        None => {
            let shown: String = display::repr(m, source)?.chars().take(200).collect();
            Err(value_error(format!("invalid literal for int() with base {base}: {shown}")))
        }
    }
}

fn float(m: &mut Machine, source: &Value) -> Result<f64> {
    if let Some(number) = convert::try_real(m, source)? {
        return Ok(number);
    }
    let text = Text::read(m, source)?.ok_or_else(|| {
        type_error(format!("float() argument must be a string or a real number, not '{}'", m.type_name(source)))
    })?;
    match parse::float(m, &text) {
        Some(number) => Ok(number),
        None => Err(value_error(format!("could not convert string to float: {}", display::repr(m, source)?))),
    }
}

fn str(m: &mut Machine, call: &Call) -> Result<Value> {
    let Some(source) = call.get(0) else { return Ok(Value::text("")) };
    if call.get(1).or(call.get(2)).is_none() {
        return display::str(m, source).map(Value::Str);
    }
    match convert::contents(m, source).map(|contents| m.plain(&contents))? {
        Value::Bytes(bytes) => codecs::decode(m, &bytes, call.get(1), call.get(2)),
        Value::Str(_) => Err(type_error("decoding str is not supported")),
        _ => Err(type_error(format!("decoding to str: need a bytes-like object, {} found", m.type_name(source)))),
    }
}

fn bytes(m: &mut Machine, call: &Call) -> Result<Value> {
    let source = call.get(0).unwrap_or(&Value::Int(0));
    match (m.plain(source), call.get(1)) {
        (Value::Str(text), Some(_)) => return codecs::encode(m, &text, call.get(1), call.get(2)),
        (Value::Str(_), None) => return Err(type_error("string argument without an encoding")),
        (_, Some(_)) => return Err(type_error("encoding without a string argument")),
        _ if call.get(2).is_some() => return Err(type_error("errors without a string argument")),
        _ => {}
    }
    if let Some(bytes) = bytes_of(m, source)? {
        return Ok(Value::Bytes(bytes));
    } else if convert::try_index(m, source)?.is_none() {
        return Err(type_error(format!("cannot convert '{}' object to bytes", m.type_name(source))));
    }
    let length @ 0.. = convert::small(m, source)? else { return Err(value_error("negative count")) };
    m.reserve_bytes(convert::size(length))?;
    Ok(Value::Bytes(vec![0; convert::size(length)].into()))
}

/// Bytes, an object with `__bytes__`, or an iterable of small integers.
pub fn bytes_of(m: &mut Machine, source: &Value) -> Result<Option<Rc<[u8]>>> {
    let converted = m.call_special(source, "__bytes__", [])?;
    match m.plain(converted.as_ref().unwrap_or(source)) {
        Value::Bytes(bytes) => return Ok(Some(bytes)),
        other if converted.is_some() => {
            return Err(type_error(format!("__bytes__ returned non-bytes (type {})", m.type_name(&other))));
        }
        other if is_number(&other) || other.as_str().is_some() || !m.is_iterable(source) => return Ok(None),
        _ => {}
    }
    let items = m.collect(source)?;
    m.reserve_bytes(items.len())?;
    let byte = |item| {
        u8::try_from(convert::saturated(&convert::index(m, item)?))
            .map_err(|_| value_error("bytes must be in range(0, 256)"))
    };
    Ok(Some(items.iter().map(byte).collect::<Result<Vec<_>>>()?.into()))
}

fn range(m: &mut Machine, call: &Call) -> Result<Value> {
    let mut parts = [0, 0, 1];
    let skipped = usize::from(call.arguments.len() == 1);
    for (part, argument) in parts[skipped..].iter_mut().zip(call.arguments) {
        *part = convert::index(m, argument)?.as_int().ok_or_else(sequences::range_too_large)?;
    }
    match parts {
        [_, _, 0] => Err(value_error("range() arg 3 must not be zero")),
        [start, stop, step] => Ok(Value::Range(Rc::new(Range { start, stop, step }))),
    }
}
