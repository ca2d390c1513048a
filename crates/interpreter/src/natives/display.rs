//! Values as text.

use super::convert;
use super::format::{self, decimal, quoting};
use super::numbers::integers;
use super::text::Text;
use crate::bytecode::Conversion;
use crate::interrupt::{Interrupt, Result, check_size, type_error};
use crate::machine::Machine;
use crate::value::{Range, Str, Value};

/// The library's function that gives the `repr` of each item of a container.
const HELPER: &str = "_reprs";

/// One field of an f-string. Gives a `Value::Str`.
pub fn interpolate(m: &mut Machine, value: &Value, conversion: Conversion, spec: &str) -> Result<Value> {
    let converted = match conversion {
        Conversion::None => return format::apply(m, value, spec),
        Conversion::Str => str(m, value)?,
        Conversion::Repr => repr(m, value)?.into(),
        Conversion::Ascii => ascii(m, value)?.into(),
    };
    format::apply(m, &Value::Str(converted), spec)
}

/// Python's `repr` of a float.
pub fn float_repr(number: f64) -> String {
    let sign = if number.is_sign_negative() && !number.is_nan() { "-" } else { "" };
    [sign, &decimal::shortest(number.abs())].concat()
}

fn text_by_method(m: &mut Machine, value: &Value, method: &str) -> Result<Option<Str>> {
    let Some(result) = m.call_special(value, method, [])? else { return Ok(None) };
    let wrong = || type_error(format!("{method} returned non-string (type {})", m.type_name(&result)));
    convert::try_string(m, &result).ok_or_else(wrong).map(Some)
}

/// Python's `str`.
pub fn str(m: &mut Machine, value: &Value) -> Result<Str> {
    match text_by_method(m, value, "__str__")?.or_else(|| convert::try_string(m, value)) {
        Some(text) => Ok(text),
        None => repr(m, value).map(Str::from),
    }
}

/// Python's `repr`.
pub fn repr(m: &mut Machine, value: &Value) -> Result<String> {
    Printer::run(m, value, Printer::value)
}

/// The `repr` that ignores `__repr__` of the value's own class.
pub fn built_in_repr(m: &mut Machine, value: &Value) -> Result<String> {
    Printer::run(m, value, Printer::built_in)
}

pub fn ascii(m: &mut Machine, value: &Value) -> Result<String> {
    let text = quoting::escape_non_ascii(&repr(m, value)?);
    m.reserve_bytes(text.len()).map(|()| text)
}

#[derive(Default)]
struct Printer {
    text: String,
    /// The containers being written, here or in a call further down the stack. Known once the first is met.
    open: Option<Vec<Value>>,
    /// An item's `__repr__` is not called from here: the outermost container gives up, and asks the library.
    is_in_container: bool,
}

impl Printer {
    fn run(m: &mut Machine, value: &Value, write: fn(&mut Self, &mut Machine, &Value) -> Result<()>) -> Result<String> {
        let mut printer = Self::default();
        write(&mut printer, m, value)?;
        m.reserve_bytes(printer.text.len())?;
        Ok(printer.text)
    }

    fn write(&mut self, text: &str) -> Result<()> {
        check_size(self.text.len() + text.len())?;
        self.text.push_str(text);
        Ok(())
    }

    fn value(&mut self, m: &mut Machine, value: &Value) -> Result<()> {
        if self.is_in_container && m.special(value, "__repr__").is_some() {
            return Err(Box::new(Interrupt::Callback(Vec::new())));
        }
        match text_by_method(m, value, "__repr__")? {
            Some(text) => self.write(&text),
            None => self.built_in(m, value),
        }
    }

    fn built_in(&mut self, m: &mut Machine, value: &Value) -> Result<()> {
        let plain = m.plain(value);
        m.spend(4)?;
        let (open, close) = match &plain {
            Value::List(_) => ("[".into(), "]"),
            Value::Tuple(items) => ("(".into(), if items.len() == 1 { ",)" } else { ")" }),
            Value::Dict(_) => ("{".into(), "}"),
            Value::Set(_) | Value::FrozenSet(_) if m.built_in_length(&plain) == Some(0) => {
                return self.write(&format!("{}()", m.type_name(value)));
            }
            Value::Set(_) if matches!(value, Value::Set(_)) => ("{".into(), "}"),
            Value::Set(_) | Value::FrozenSet(_) => (format!("{}({{", m.type_name(value)), "})"),
            Value::Keys(_) | Value::Values(_) | Value::Items(_) => (format!("{}([", m.type_name(value)), "])"),
            Value::Slice(_) => ("slice(".into(), ")"),
            Value::Method(pair) if !matches!(pair[0], Value::Native(_)) => {
                self.write(&format!("<bound method {} of ", function_name(m, &pair[0])))?;
                m.nested(|m| self.value(m, &pair[1]))?;
                return self.write(">");
            }
            _ => return self.write(&atom(m, &plain)?),
        };
        self.write(&open)?;
        if self.is_open(m, &plain) {
            return self.write(&["...", close.trim_start_matches(',')].concat());
        }
        self.open.get_or_insert_default().push(plain.clone());
        let written = m.nested(|m| self.items(m, &plain));
        self.open.as_mut().and_then(Vec::pop);
        written.and_then(|()| self.write(close))
    }

    fn is_open(&mut self, m: &mut Machine, container: &Value) -> bool {
        let open = self.open.get_or_insert_with(|| pending_containers(m));
        m.charge(open.len() / 4);
        open.iter().any(|other| match (other, container) {
            // Their weights tell most tuples apart at once.
            (Value::Tuple(a), Value::Tuple(b)) if a.weight() != b.weight() => false,
            _ => other.is(container),
        })
    }

    fn items(&mut self, m: &mut Machine, container: &Value) -> Result<()> {
        let items = match container {
            Value::Dict(at) => {
                m.arena.table(*at).entries().iter().flat_map(|it| [it.key.clone(), it.value.clone()]).collect()
            }
            Value::Slice(parts) => parts.to_vec(),
            _ => m.collect(container)?,
        };
        let separator = |nth: usize| match container {
            _ if nth == 0 => "",
            Value::Dict(_) if nth % 2 == 1 => ": ",
            _ => ", ",
        };
        let (start, is_outermost) = (self.text.len(), !std::mem::replace(&mut self.is_in_container, true));
        let written = items.iter().enumerate().try_for_each(|(nth, item)| {
            self.write(separator(nth))?;
            self.value(m, item)
        });
        self.is_in_container = !is_outermost;
        match written {
            Err(interrupt) if is_outermost && matches!(*interrupt, Interrupt::Callback(_)) => self.text.truncate(start),
            result => return result,
        }
        // One call for all the items spares a retry for each, and shows a `__repr__` that comes back here the cycle.
        let texts = m.callback(m.helper_call(HELPER, [container.clone(), Value::tuple(items)?]))?;
        for (nth, text) in m.collect(&texts)?.iter().enumerate() {
            self.write(separator(nth))?;
            self.write(text.as_str().unwrap_or_default())?;
        }
        Ok(())
    }
}

/// The containers whose items the library is writing.
fn pending_containers(m: &Machine) -> Vec<Value> {
    let calls = m.thread.frames.iter().filter_map(|frame| frame.answers.last()).filter(|it| it.result.is_unbound());
    calls.filter(|it| it.call[0].is(&m.builtin(HELPER))).map(|it| it.call[1].clone()).collect()
}

fn function_name(m: &Machine, function: &Value) -> String {
    let Value::Function(at) = function else { return "?".into() };
    let function = m.arena.function(*at);
    function.attributes.get_text("__qualname__").and_then(Value::as_str).unwrap_or(&function.code.qualified_name).into()
}

fn class_repr(m: &Machine, class: &Value) -> String {
    let own = |name| class.reference().and_then(|at| m.arena.table(at).get_text(name)?.as_str());
    let name = own("__qualname__").unwrap_or(m.class_name(class));
    match own("__module__") {
        None | Some("builtins") => format!("<class '{name}'>"),
        Some(module) => format!("<class '{module}.{name}'>"),
    }
}

/// The `repr` of a plain value that shows no other.
fn atom(m: &mut Machine, value: &Value) -> Result<String> {
    Ok(match value {
        Value::None => "None".into(),
        Value::NotImplemented => "NotImplemented".into(),
        Value::Ellipsis => "Ellipsis".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::Int(number) => number.to_string(),
        Value::Big(_) => {
            [if convert::saturated(value) < 0 { "-" } else { "" }, &integers::digits(m, value, 10)?].concat()
        }
        Value::Float(number) => {
            m.charge(20);
            float_repr(*number)
        }
        Value::Str(_) | Value::Bytes(_) => {
            let text = Text::of(m, value).expect("text");
            m.charge(text.len() / 2);
            quoting::quote(&text)
        }
        Value::Range(range) => match **range {
            Range { start, stop, step: 1 } => format!("range({start}, {stop})"),
            Range { start, stop, step } => format!("range({start}, {stop}, {step})"),
        },
        Value::Type(_) | Value::Class(_) => class_repr(m, value),
        Value::Function(_) => format!("<function {}>", function_name(m, value)),
        Value::Native(native) => match native.owner {
            Some(owner) => format!("<method '{}' of '{}' objects>", native.name, owner.name()),
            None => format!("<built-in function {}>", native.name),
        },
        Value::Host(call) => format!("<built-in function {}>", m.host.calls[*call as usize]),
        Value::Method(pair) => {
            let name = if let Value::Native(native) = pair[0] { native.name } else { "?" };
            format!("<built-in method {name} of {} object>", m.type_name(&pair[1]))
        }
        Value::Module(module) => format!("<module '{}'>", m.modules[*module as usize].name),
        Value::Generator(at) => format!("<generator object {}>", m.arena.generator(*at).code.qualified_name),
        Value::Super(pair) => format!("<super: {}, <{} object>>", class_repr(m, &pair[0]), m.type_name(&pair[1])),
        Value::Missing(name) => format!("<unsupported {name}>"),
        _ => format!("<{} object>", m.type_name(value)),
    })
}
