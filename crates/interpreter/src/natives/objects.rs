//! The methods of `object`, functions, generators and iterators.

use super::call::ANY;
use super::{Arguments, Call, Native, convert, display, format, functions, native};
use crate::interrupt::{Input, Interrupt, Result, type_error};
use crate::machine::{Machine, Purpose};
use crate::value::{Str, Type, Value};

pub const OBJECT: &[Native] = &[
    native("__init__", 0..=ANY, |m, call| {
        let class = m.class_of(call.receiver);
        if has_arguments(call, 0) && (overrides(m, &class, "__init__") || !overrides(m, &class, "__new__")) {
            return Err(type_error("object.__init__() takes exactly one argument (the instance to initialize)"));
        }
        Ok(Value::None)
    })
    .any_keywords(),
    native("__getattribute__", 1..=1, |m, call| {
        let name = convert::attribute_name(m, &call[0])?;
        let Some(found) = m.ordinary_attribute(call.receiver, &name)? else {
            m.refuse_if_lacked(call.receiver, &name, Purpose::Use)?;
            return Err(m.no_attribute(call.receiver, &name).into());
        };
        found.into_tail()
    }),
    native("__setattr__", 2..=2, set_attribute),
    native("__delattr__", 1..=1, set_attribute),
    native("__eq__", 1..=1, |_, call| {
        Ok(if call.receiver.is(&call[0]) { Value::Bool(true) } else { Value::NotImplemented })
    }),
    native("__ne__", 1..=1, |m, call| match m.call_special(call.receiver, "__eq__", [call[0].clone()])? {
        None if call.receiver.is(&call[0]) => Ok(Value::Bool(false)),
        None | Some(Value::NotImplemented) => Ok(Value::NotImplemented),
        Some(equal) => Ok(Value::Bool(!m.truthy(&equal)?)),
    }),
    native("__lt__ __le__ __gt__ __ge__", 1..=1, |_, _| Ok(Value::NotImplemented)),
    native("__hash__", 0..=0, |m, call| match call.this {
        Value::List(_) | Value::Dict(_) | Value::Set(_) => Ok(Value::Int(Str::hash_of("object").into())),
        _ => m.built_in_hash(&call.this).map(Value::Int),
    }),
    native("__repr__", 0..=0, |m, call| display::built_in_repr(m, call.receiver).map(Value::text)),
    native("__str__", 0..=0, |m, call| display::repr(m, call.receiver).map(Value::text)),
    native("__format__", 1..=1, |m, call| {
        format::of_object(m, call.receiver, &convert::string(m, &call[0], "__format__() argument")?)
    }),
];

pub const FUNCTION: &[Native] = &[native("__get__", 1..=2, |_, call| match &call[0] {
    Value::None => Ok(call.this.clone()),
    receiver => Value::method(call.this.clone(), receiver.clone()),
})];

pub const ITERATOR: &[Native] = &[
    native("__iter__", 0..=0, |_, call| Ok(call.this.clone())),
    native("__next__", 0..=0, |m, call| functions::next(m, &call.this)),
];

pub const GENERATOR: &[Native] = &[
    native("send", 1..=1, |_, call| resume(call, Input::Send(call[0].clone()))),
    native("throw", 1..=3, |m, call| {
        let base = m.builtin("BaseException");
        let exception = match call.unless_none(1) {
            _ if !m.is_subclass(&call[0], &base) => call[0].clone(),
            Some(value) if m.is_subclass(&m.class_of(value), &call[0]) => value.clone(),
            argument => m.callback([&call[0]].into_iter().chain(argument).cloned().collect())?,
        };
        if !m.is_subclass(&m.class_of(&exception), &base) {
            let problem = "exceptions must be classes or instances deriving from BaseException";
            return Err(type_error(format!("{problem}, not {}", m.type_name(&exception))));
        }
        resume(call, Input::Throw(exception))
    }),
];

fn resume(call: &Call, input: Input) -> Result<Value> {
    Err(Box::new(Interrupt::Resume { generator: call.place(), input }))
}

fn set_attribute(m: &mut Machine, call: &Call) -> Result<Value> {
    m.set_ordinary_attribute(call.receiver, &convert::attribute_name(m, &call[0])?, call.get(1).cloned())?.into_tail()
}

fn has_arguments(call: &Call, beyond: usize) -> bool {
    call.arguments.len() > beyond || !call.names.is_empty()
}

/// Whether the class has another method of this name than `object`'s.
fn overrides(m: &mut Machine, class: &Value, method: &str) -> bool {
    !matches!(m.class_attribute(class, &method.into()), Some(Value::Native(native)) if native.owner == Some(Type::Object))
}

/// `__new__` of each type that can be subclassed.
pub fn new(m: &mut Machine, call: &Call) -> Result<Value> {
    let (class, kind) = (&call[0], call.owner);
    if !m.is_subclass(class, &Value::Type(kind)) || m.payload_type(class) != kind {
        let (owner, wanted) = (kind.name(), m.class_name(class));
        return Err(type_error(format!("{owner}.__new__({wanted}) cannot make an instance of that class")));
    }
    let constructor = super::constructor(kind).expect("a public type");
    let none = Arguments { name: kind.name(), positional: &[], names: &[], keyword_values: &[] };
    let payload = match kind {
        Type::Object if has_arguments(call, 1) && overrides(m, class, "__new__") => {
            return Err(type_error("object.__new__() takes exactly one argument (the type to instantiate)"));
        }
        Type::Object if has_arguments(call, 1) && !overrides(m, class, "__init__") => {
            return Err(type_error(format!("{}() takes no arguments", m.class_name(class))));
        }
        Type::Object => return Ok(m.new_instance(class.clone(), Value::Unbound)),
        // `__init__` fills these.
        Type::List | Type::Dict | Type::Set => constructor.invoke(m, none)?,
        _ => {
            let (positional, names, keyword_values) = (&call.arguments[1..], call.names, call.keyword_values);
            constructor.invoke(m, Arguments { positional, names, keyword_values, ..none })?
        }
    };
    Ok(if matches!(class, Value::Type(_)) { payload } else { m.new_instance(class.clone(), payload) })
}
