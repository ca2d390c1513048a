//! Functions that the library alone can see.

use super::call::ANY;
use super::collections::sorting;
use super::{Call, Native, convert, native};
use crate::bytecode::Asynchrony;
use crate::interrupt::{Result, check_size, type_error, unsupported};
use crate::machine::{Frame, Machine};
use crate::value::{GeneratorState, Table, Tuple, Value};

pub const FUNCTIONS: &[Native] = &[
    native("_same", 1..=1, |_, call| Ok(call[0].clone())),
    native("_plain", 1..=1, |m, call| Ok(m.plain(&call[0]))),
    native("_new_class", 4..=4, new_class),
    native("_bind", 2..=2, |_, call| Value::method(call[0].clone(), call[1].clone())),
    native("_unsupported", 1..=1, |m, call| Err(unsupported(&convert::string(m, &call[0], "the feature")?))),
    native("_check_size", 1..=1, |m, call| {
        check_size(convert::size(convert::saturated(&convert::index(m, &call[0])?))).map(|()| Value::None)
    }),
    native("_handled", 0..=0, |m, _| Ok(m.handled_exception().unwrap_or(Value::None))),
    native("_sort_plain", 2..=2, |m, call| {
        let (keys, reverse) = (m.collect(&call[0])?, m.truthy(&call[1])?);
        match sorting::permutation(m, &keys, reverse)? {
            Some(order) => m.new_list(order.into_iter().map(Value::count).collect()),
            None => Ok(Value::None),
        }
    }),
    native("_float_math", 2..=ANY, float_math),
    // Unlike `__dict__`, this ignores `__slots__`.
    native("_attributes", 1..=1, |m, call| match call[0] {
        Value::Instance(at) => Ok(Value::Dict(at)),
        _ => m.new_dict(Table::default()),
    }),
    // Where the very object is in a list, or None.
    native("_position", 2..=2, |m, call| {
        let Value::List(at) = call[0] else { return Err(type_error("only a list can be searched")) };
        let place = m.arena.list(at).iter().position(|item| item.is(&call[1]));
        m.charge(place.unwrap_or(m.arena.list(at).len()) / 16);
        Ok(place.map_or(Value::None, Value::count))
    }),
    native("_is_shown", 1..=1, |m, call| Ok(Value::Bool(m.is_text_for_people(call[0].is(&Value::Bool(true)))))),
    // A call that is made aside cannot ask the host, so it goes by what the host has left.
    native("_snapshot", 2..=2, |m, a| m.take_snapshot(&a[0], &a[1])),
    native("_copy_from", 1..=1, |m, a| m.copy_from_snapshot(&a[0])),
    native("_is_aside", 0..=0, |m, _| Ok(Value::Bool(m.is_aside()))),
    native("_noted", 1..=1, |m, call| Ok(m.note_on(&call[0]))),
    native("_top_level_of", 1..=1, |m, call| Ok(m.top_level_of(&call[0]).unwrap_or(Value::None))),
    native("_has_global", 2..=2, |m, call| {
        Ok(Value::Bool(call[1].as_str().is_some_and(|name| m.has_own_global(&call[0], name))))
    }),
    // A variable of a module, by their names, or None.
    native("_global", 2..=2, |m, call| {
        let module = m.modules.iter().position(|module| Some(&*module.name) == call[0].as_str());
        Ok(module.and_then(|it| m.global(it as u32, call[1].as_str()?)).unwrap_or(Value::None))
    }),
    // Whether every process has this very value.
    native("_is_fixed", 1..=1, |m, call| Ok(Value::Bool(call[0].reference().is_none_or(|at| m.arena.is_pinned(at))))),
    native("_is_reentered", 0..=0, |m, _| Ok(Value::Bool(is_reentered(m)))),
    native("_progress", 1..=1, |m, call| {
        let Value::Generator(at) = call[0] else { return Err(type_error("only a generator has progress")) };
        let generator = m.arena.generator(at);
        Ok(Value::text(match generator.state {
            GeneratorState::Suspended if generator.pc == 0 => "new",
            GeneratorState::Suspended => "suspended",
            GeneratorState::Running => "running",
            GeneratorState::Finished => "finished",
        }))
    }),
    native("_is_coroutine_function", 1..=1, |m, call| {
        let is_one = |at| m.arena.function(at).code.asynchrony == Some(Asynchrony::Coroutine);
        Ok(Value::Bool(matches!(call[0], Value::Function(at) if is_one(at))))
    }),
    // The `self` of the innermost call of this method that the thread is in, or None.
    native("_receiver_of", 1..=1, |m, call| {
        let Value::Function(method) = call[0] else { return Err(type_error("only a function has calls")) };
        let frame = m.thread.frames.iter().rfind(|frame| frame.code.id == m.arena.function(method).code.id);
        Ok(frame.map_or(Value::None, |frame| m.thread.stack[frame.base as usize].clone()))
    }),
    // The name and line of the innermost function in the user's file.
    native("_user_place", 0..=0, |m, _| {
        let code = m.thread.codes().rfind(|code| code.is_user);
        let name = code.map_or("(unknown function)".into(), |code| code.name.clone());
        Value::tuple([
            Value::Str(name),
            Value::Int(m.thread.user_line().map_or(0, tessera_source::line_in_file).into()),
        ])
    }),
    native("_abandoned", 1..=1, abandoned),
    native("_copy_instance", 1..=1, |m, call| {
        let Value::Instance(at) = call[0] else { return Err(type_error("only an instance can be copied")) };
        let mut copy = m.arena.instance(at).clone();
        m.reserve_items(copy.attributes.len(), copy.attributes.len())?;
        copy.payload = match copy.payload {
            Value::List(at) => m.new_list(m.arena.list(at).clone())?,
            Value::Dict(at) => m.new_dict(m.arena.table(at).clone())?,
            Value::Set(at) => m.new_set(m.arena.table(at).clone())?,
            immutable => immutable,
        };
        Ok(Value::Instance(m.allocate(crate::value::Object::Instance(copy))))
    }),
];

/// Whether the calling method is already running for the same `self`, as a `__repr__` is in a cycle.
fn is_reentered(m: &Machine) -> bool {
    let receiver = |frame: &Frame| &m.thread.stack[frame.base as usize];
    m.thread.frames.split_last().is_some_and(|(caller, outer)| {
        outer.iter().any(|frame| frame.code.id == caller.code.id && receiver(frame).is(receiver(caller)))
    })
}

/// The first item of a list to which nothing else leads from the globals or the running thread, or None.
fn abandoned(m: &mut Machine, call: &Call) -> Result<Value> {
    let Value::List(list) = call[0] else { return Err(type_error("only a list can be searched")) };
    Ok(m.abandoned(list, &[]).unwrap_or(Value::None))
}

fn new_class(m: &mut Machine, call: &Call) -> Result<Value> {
    let (Value::Str(name), Value::Tuple(bases), Value::Dict(namespace)) =
        (m.plain(&call[1]), m.plain(&call[2]), m.plain(&call[3]))
    else {
        return Err(type_error("type() takes a str, a tuple and a dict"));
    };
    if !m.is_subclass(&call[0], &Value::Type(crate::value::Type::Type)) {
        return Err(type_error("a metaclass must be a subtype of type"));
    }
    let mut attributes = m.arena.table(namespace).clone();
    m.reserve_items(attributes.len(), attributes.len())?;
    let cell = attributes.remove_name(&"__classcell__".into());
    let class = m.new_class(call[0].clone(), name, Tuple::clone(&bases), attributes)?;
    if let Some(Value::Cell(cell)) = cell {
        *m.arena.cell_mut(cell) = class.clone();
    }
    Ok(class)
}

/// The IEEE result, with no exception for a NaN or an infinity.
fn float_math(m: &mut Machine, call: &Call) -> Result<Value> {
    let numbers = call.arguments[1..].iter().map(|it| convert::real(m, it)).collect::<Result<Vec<_>>>()?;
    m.charge(4);
    Ok(Value::Float(match (call[0].as_str().unwrap_or_default(), &numbers[..]) {
        ("sqrt", [x]) => x.sqrt(),
        ("cbrt", [x]) => x.cbrt(),
        ("exp", [x]) => x.exp(),
        ("expm1", [x]) => x.exp_m1(),
        ("log", [x]) => x.ln(),
        ("log2", [x]) => x.log2(),
        ("log10", [x]) => x.log10(),
        ("log1p", [x]) => x.ln_1p(),
        ("sin", [x]) => x.sin(),
        ("cos", [x]) => x.cos(),
        ("tan", [x]) => x.tan(),
        ("asin", [x]) => x.asin(),
        ("acos", [x]) => x.acos(),
        ("atan", [x]) => x.atan(),
        ("sinh", [x]) => x.sinh(),
        ("cosh", [x]) => x.cosh(),
        ("tanh", [x]) => x.tanh(),
        ("atan2", [y, x]) => y.atan2(*x),
        ("pow", [x, y]) => x.powf(*y),
        ("fmod", [x, y]) => x % y,
        ("copysign", [x, y]) => x.copysign(*y),
        ("hypot", sides) => sides.iter().fold(0.0, |length, side| side.hypot(length)),
        (name, _) => return Err(type_error(format!("wrong number of arguments for {name}()"))),
    }))
}
