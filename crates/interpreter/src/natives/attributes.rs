//! The data attributes of built-in values.

use super::convert;
use super::numbers::is_integer;
use crate::interrupt::Result;
use crate::machine::Machine;
use crate::value::{Ref, Table, Type, Value};

/// Attributes that are neither methods nor in any table, such as `__name__`, `__dict__` and a range's `start`.
pub fn data_attribute(m: &mut Machine, object: &Value, name: &str) -> Result<Option<Value>> {
    let bound = ["start", "stop", "step"].iter().position(|it| *it == name);
    Ok(Some(match (object, name) {
        (_, "__class__") => m.apparent_class(object),
        (Value::Instance(at), "__dict__") if m.has_dict(object) => {
            if Some(*at) == m.heap {
                // The order in which the heap's attributes were set is no part of a state.
                m.arena.ordered_set(*at);
            }
            Value::Dict(*at)
        }
        (Value::Class(at), "__dict__") if m.is_protected(object) => m.new_dict(m.arena.table(*at).clone())?,
        (Value::Class(at) | Value::Function(at), "__dict__") => Value::Dict(*at),
        (Value::Class(_) | Value::Type(_), _) => return of_class(m, object, name),
        (Value::Function(at), _) => return of_function(m, *at, name),
        (Value::Method(pair), "__func__") => pair[0].clone(),
        (Value::Method(pair), "__self__") => pair[1].clone(),
        (Value::Native(native), "__name__") => Value::text(native.name),
        (Value::Native(native), "__qualname__") => Value::text(native.qualified_name()),
        (Value::Native(_) | Value::Host(_), "__module__") => Value::text("builtins"),
        (Value::Host(call), "__name__" | "__qualname__") => Value::text(m.host.calls[*call as usize].to_string()),
        (Value::Generator(at), "__name__") => Value::Str(m.arena.generator(*at).code.name.clone()),
        (Value::Generator(at), "__qualname__") => Value::Str(m.arena.generator(*at).code.qualified_name.clone()),
        (_, "__doc__") => Value::None,
        _ => match (m.plain(object), name, bound) {
            (Value::Range(range), _, Some(at)) => Value::Int([range.start, range.stop, range.step][at]),
            (Value::Slice(parts), _, Some(at)) => parts[at].clone(),
            (number @ Value::Float(_), "real", _) => number,
            (Value::Float(_), "imag", _) => Value::Float(0.0),
            (number, "real" | "numerator", _) if is_integer(&number) => convert::without_bool(number),
            (number, "imag" | "denominator", _) if is_integer(&number) => Value::Int((name == "denominator").into()),
            _ => return Ok(None),
        },
    }))
}

fn of_class(m: &mut Machine, class: &Value, name: &str) -> Result<Option<Value>> {
    let bases = match class {
        Value::Class(at) => m.arena.class(*at).bases.to_vec(),
        _ => m.lineage(class).into_iter().skip(1).take(1).collect(),
    };
    Ok(Some(match (name, class) {
        ("__name__" | "__qualname__", _) => Value::text(m.class_name(class)),
        ("__module__", Value::Type(_)) => Value::text("builtins"),
        ("__module__", _) => Value::text("__main__"),
        ("__doc__", _) => Value::None,
        ("__annotations__", Value::Class(_)) => m.new_dict(Table::default())?,
        ("__mro__", _) => Value::tuple(m.lineage(class))?,
        ("__bases__", _) => Value::tuple(bases)?,
        ("__base__", _) => bases.first().cloned().unwrap_or(Value::None),
        ("__dict__", Value::Type(kind)) => methods_by_name(m, *kind)?,
        _ => return Ok(None),
    }))
}

fn methods_by_name(m: &mut Machine, kind: Type) -> Result<Value> {
    let mut table: Table = m.extension(kind).cloned().unwrap_or_default();
    super::methods(kind).for_each(|method| table.set_name(&method.name.into(), Value::Native(method)));
    m.charge(table.len() * 20);
    m.new_dict(table)
}

fn of_function(m: &Machine, at: Ref, name: &str) -> Result<Option<Value>> {
    let function = m.arena.function(at);
    let code = &function.code;
    Ok(Some(match name {
        "__name__" => Value::Str(code.name.clone()),
        "__qualname__" => Value::Str(code.qualified_name.clone()),
        "__doc__" => code.docstring.clone(),
        "__module__" => Value::text(m.modules[code.module as usize].name.to_string()),
        "__defaults__" => {
            match code.defaults.iter().filter(|&&slot| (slot as usize) < code.signature.positional).count() {
                0 => Value::None,
                count => Value::tuple(&function.bound[..count])?,
            }
        }
        _ => return Ok(None),
    }))
}
