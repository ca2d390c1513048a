//! Values as Python's `json.dumps(..., indent=2, ensure_ascii=False)` writes them.

use tessera_interpreter::machine::Machine;
use tessera_interpreter::natives::display::float_repr;
use tessera_interpreter::value::{Ref, Value};
use tessera_kernel::view::json::{block, quote};

/// Deeper or larger values are written as their `repr`.
const DEEPEST: usize = 100;
const MOST_VALUES: usize = 5_000_000;

struct Values<'a> {
    machine: &'a mut Machine,
    /// The containers that are being written, outermost first.
    open: Vec<Option<Ref>>,
    written: usize,
}

impl Values<'_> {
    fn scalar(&mut self, value: &Value) -> Option<String> {
        Some(match self.machine.plain(value) {
            Value::None => "null".into(),
            Value::Bool(truth) => truth.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Big(number) => number.to_string(),
            Value::Float(number) if number.is_finite() => float_repr(number),
            _ => return None,
        })
    }

    fn text(&mut self, value: &Value) -> String {
        match self.machine.plain(value) {
            Value::Str(text) => quote(&text),
            _ => quote(&self.scalar(value).unwrap_or_else(|| self.machine.show(value))),
        }
    }

    fn value(&mut self, value: &Value, level: usize) -> String {
        let plain = self.machine.plain(value);
        self.written += 1;
        let is_circular = plain.reference().is_some() && self.open.contains(&plain.reference());
        if self.written > MOST_VALUES || tessera_deadline::is_due_after(10) {
            return quote("…");
        } else if is_circular || self.open.len() > DEEPEST {
            return self.text(value);
        }
        self.open.push(plain.reference());
        let text = match &plain {
            Value::Tuple(items) => self.array(items, level),
            Value::List(at) => self.array(&self.machine.arena.list(*at).clone(), level),
            Value::Dict(at) => {
                let entries = self.machine.arena.table(*at).clone().into_entries();
                self.object(entries.into_iter().map(|entry| (entry.key, entry.value)), level)
            }
            _ => self.scalar(value).unwrap_or_else(|| self.text(value)),
        };
        self.open.pop();
        text
    }

    fn array(&mut self, items: &[Value], level: usize) -> String {
        block(['[', ']'], level, items.iter().map(|item| self.value(item, level + 1)))
    }

    fn object(&mut self, entries: impl IntoIterator<Item = (Value, Value)>, level: usize) -> String {
        block(
            ['{', '}'],
            level,
            entries.into_iter().map(|(key, value)| self.text(&key) + ": " + &self.value(&value, level + 1)),
        )
    }
}

pub fn object_of_values(
    machine: &mut Machine,
    entries: impl IntoIterator<Item = (Value, Value)>,
    level: usize,
) -> String {
    Values { machine, open: Vec::new(), written: 0 }.object(entries, level)
}
