//! A state as a vertex of MOSAIC's JSON, laid out as Python's `json.dumps(..., indent=2, ensure_ascii=False)` does.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tessera_interpreter::machine::Machine;
use tessera_interpreter::natives::display::float_repr;
use tessera_interpreter::value::{Ref, Value};

use crate::context::Call;
use crate::{Label, State, System};

/// Deeper or larger values are written as their `repr`.
const DEEPEST: usize = 100;
const MOST_VALUES: usize = 5_000_000;
const CACHED_BYTES: usize = 32 << 20;

pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// An array or object at this level of indentation, from its members' texts.
fn block<T: AsRef<str>>(brackets: [char; 2], level: usize, members: impl IntoIterator<Item = T>) -> String {
    let (mut text, indent) = (String::from(brackets[0]), "  ".repeat(level + 1));
    for member in members {
        text.extend([if text.len() > 1 { ",\n" } else { "\n" }, &indent, member.as_ref()]);
    }
    if text.len() > 1 {
        text.extend(["\n", &indent[2..]]);
    }
    text.push(brackets[1]);
    text
}

fn object<'a, T: AsRef<str>>(level: usize, fields: impl IntoIterator<Item = (&'a str, T)>) -> String {
    block(['{', '}'], level, fields.into_iter().map(|(name, value)| ["\"", name, "\": ", value.as_ref()].concat()))
}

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
        if self.written > MOST_VALUES {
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

fn object_of_values(machine: &mut Machine, entries: impl IntoIterator<Item = (Value, Value)>, level: usize) -> String {
    Values { machine, open: Vec::new(), written: 0 }.object(entries, level)
}

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Context { context: u32, memory: u32, thread: usize },
    Heap(u32),
    Persisted(u32),
    Buffered(u32),
}

/// Keeps the texts of recent parts, since most vertices differ from an earlier one in a single part.
#[derive(Default)]
pub struct JsonWriter {
    parts: FxHashMap<Part, Rc<str>>,
    bytes: usize,
}

impl JsonWriter {
    fn part(&mut self, part: Part, write: impl FnOnce() -> String) -> Rc<str> {
        if self.bytes > CACHED_BYTES {
            *self = Self::default();
        }
        let write = || {
            let text: Rc<str> = write().into();
            self.bytes += text.len() + size_of::<Part>();
            text
        };
        self.parts.entry(part).or_insert_with(write).clone()
    }

    fn context(&mut self, system: &mut System, state: State, thread: usize) -> Rc<str> {
        let context = system.context(state, thread);
        let memory = system.parts.memories_of(state)[usize::from(context.process)];
        self.part(Part::Context { context: system.parts.context_number(state, thread), memory, thread }, || {
            let Some(frame) = system.open_thread(state, thread).pop() else { return "null".into() };
            let locals = frame.locals.into_iter().map(|(name, value)| (Value::Str(name), value));
            let (name, heap, pc) = (quote(&frame.code.name), (context.process + 1).to_string(), frame.line.to_string());
            object(
                4,
                [
                    ("name", name),
                    ("heap", heap),
                    ("pc", pc),
                    ("locals", object_of_values(&mut system.machine, locals, 5)),
                ],
            )
        })
    }

    fn heap(&mut self, system: &mut System, state: State, process: usize) -> String {
        let text = self.part(Part::Heap(system.parts.memories_of(state)[process]), || {
            system.open_memory(state, process);
            let attributes = system.heap_attributes();
            object_of_values(&mut system.machine, attributes, 4)
        });
        format!("\"{}\": {text}", process + 1)
    }

    fn blocks(&mut self, system: &mut System, state: State, part: Part) -> String {
        let read = if matches!(part, Part::Persisted(_)) { System::persisted_blocks } else { System::buffered_blocks };
        let write = || {
            system.open_memory(state, 0);
            let blocks = read(system, state);
            object_of_values(&mut system.machine, blocks, 3)
        };
        self.part(part, write).to_string()
    }

    pub fn label(label: &Label) -> String {
        match label {
            Label::Subset(bits) => bits.to_string(),
            Label::Text(text) => quote(text),
        }
    }

    /// Indented as a member of `vertices`, except for its first line.
    pub fn vertex(&mut self, system: &mut System, state: State, hashcode: u64, depth: usize) -> String {
        let mut labels: Vec<_> = (0..system.choice_count(state)).map(|choice| system.label(state, choice)).collect();
        tessera_interpreter::sort::sort_by(&mut labels, Label::cmp);
        let disk = system.parts.disk_of(state);
        let mut fields = vec![
            ("current", state.current().to_string()),
            ("choices", block(['[', ']'], 3, labels.iter().map(Self::label))),
            (
                "contexts",
                block(['[', ']'], 3, (0..system.thread_count(state)).map(|thread| self.context(system, state, thread))),
            ),
            (
                "heaps",
                block(['{', '}'], 3, (0..system.process_count(state)).map(|process| self.heap(system, state, process))),
            ),
            ("stdout", quote(&system.console_text(state))),
            ("store_persist", self.blocks(system, state, Part::Persisted(disk))),
            ("store_buffer", self.blocks(system, state, Part::Buffered(disk))),
            ("hashcode", format!("\"{hashcode:016x}\"")),
            ("depth", depth.to_string()),
        ];
        if let Call::Failed { failure } = system.pending(state) {
            fields.push(("error", quote(&system.failure_view(&system.failures[failure as usize]).traceback)));
        }
        object(2, fields)
    }
}
