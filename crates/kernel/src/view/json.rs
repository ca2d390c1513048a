//! A state as a vertex of MOSAIC's JSON, laid out as Python's `json.dumps(..., indent=2, ensure_ascii=False)` does.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tessera_search::{Judgeable, Machine, State as _};

use crate::guest::Descriptions;
use crate::os::DiskId;
use crate::state::{ContextId, MemoryId};
use crate::{Label, ProcessIndex, State, System};

const CACHED_BYTES: usize = 32 << 20;

pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// An array or object at this level of indentation, from its members' texts.
pub fn block<T: AsRef<str>>(brackets: [char; 2], level: usize, members: impl IntoIterator<Item = T>) -> String {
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

/// All that the text of one part of a vertex depends on.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Context(ContextId, MemoryId, Descriptions),
    Heap(MemoryId, Descriptions),
    Persisted(DiskId),
    Buffered(DiskId),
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
        let (parts, process) = (&system.kernel.parts, system.process_of(state, thread));
        let (context, memory) = (parts.context_id(state, thread), parts.memory(state, process));
        self.part(Part::Context(context, memory, system.kernel.descriptions(state, process)), || {
            if context == ContextId::FINISHED || tessera_deadline::is_due_after(1_000) {
                return "null".into();
            }
            system.open_to_view(state, thread);
            let ((function, line), locals) = (system.guest.place(), system.guest.locals_json(5));
            let heap = (process.get() + 1).to_string();
            let (pc, file) = (tessera_source::line_in_file(line).to_string(), system.file_of(line));
            let fields = [("name", quote(&function)), ("heap", heap), ("pc", pc), ("locals", locals)];
            object(4, fields.into_iter().chain(file.map(|file| ("file", quote(&file)))))
        })
    }

    fn heap(&mut self, system: &mut System, state: State, process: ProcessIndex) -> String {
        let part = Part::Heap(system.kernel.parts.memory(state, process), system.kernel.descriptions(state, process));
        let text = self.part(part, || {
            system.open_process_to_view(state, process);
            system.guest.heap_json(4)
        });
        format!("\"{}\": {text}", process.get() + 1)
    }

    fn blocks(&mut self, system: &mut System, state: State, part: Part) -> String {
        let are_persisted = matches!(part, Part::Persisted(_));
        let write = || {
            system.open_process_to_view(state, ProcessIndex::FIRST);
            let kernel = &system.kernel;
            let blocks = if are_persisted { kernel.persisted_images(state) } else { kernel.buffered_images(state) };
            system.guest.blocks_json(&blocks, are_persisted, 3)
        };
        self.part(part, write).to_string()
    }

    pub fn label(label: &Label) -> String {
        match label {
            Label::Subset(bits) => bits.to_string(),
            Label::Text(text) => quote(text),
        }
    }

    /// Indented as a member of `vertices`, except for its first line. After a cut the writer is of no more use.
    pub fn vertex(&mut self, system: &mut System, state: State, hashcode: u64, depth: usize) -> String {
        let mut labels: Vec<_> = (0..system.choice_count(state)).map(|choice| system.label_of(state, choice)).collect();
        labels.sort();
        let disk = system.kernel.parts.disk(state);
        let mut fields = vec![
            ("current", state.running().to_string()),
            ("choices", block(['[', ']'], 3, labels.iter().map(Self::label))),
            (
                "contexts",
                block(['[', ']'], 3, (0..system.thread_count(state)).map(|thread| self.context(system, state, thread))),
            ),
            (
                "heaps",
                block(
                    ['{', '}'],
                    3,
                    system.kernel.parts.processes(state).map(|process| self.heap(system, state, process)),
                ),
            ),
            ("stdout", quote(&system.console_text(state))),
            ("store_persist", self.blocks(system, state, Part::Persisted(disk))),
            ("store_buffer", self.blocks(system, state, Part::Buffered(disk))),
            ("hashcode", format!("\"{hashcode:016x}\"")),
            ("depth", depth.to_string()),
        ];
        let files = system.file_rows(state).into_iter().map(|it| format!("{}: {}", quote(&it.name), quote(&it.text)));
        fields.extend(system.kernel.options.has_files.then(|| ("files", block(['{', '}'], 3, files))));
        let key = if system.is_unsupported(state) { "unsupported" } else { "error" };
        fields.extend(system.failure(state).map(|failure| (key, quote(&failure.traceback))));
        object(2, fields)
    }
}
