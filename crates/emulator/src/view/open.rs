//! Unpacks parts of a state to look at them. The values are valid until the next memory is opened.

use tessera_interpreter::machine::FrameInfo;
use tessera_interpreter::value::{Entry, Str, Table, Value};

use crate::context::Call;
use crate::host::Running;
use crate::{State, System};

/// Of one value in a view.
const LONGEST_TEXT: usize = 400;

/// As opposed to functions, classes and modules.
pub fn is_data(value: &Value) -> bool {
    use Value::*;
    !matches!(value, Function(_) | Class(_) | Type(_) | Module(_) | Native(_) | Host(_) | Missing(_))
}

pub fn shorten(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_TEXT) {
        text.replace_range(end.., "…");
    }
    text
}

impl System {
    pub fn console_text(&self, state: State) -> String {
        self.console.text(state.console)
    }

    /// With `\n` line ends, no byte-order mark and no common indentation.
    pub fn source_text(&self) -> &str {
        self.source.text()
    }

    /// A `repr`, cut short when it is long.
    pub(crate) fn show(&mut self, value: &Value) -> String {
        shorten(self.machine.show(value))
    }

    pub(crate) fn open_memory(&mut self, state: State, process: usize) {
        let memory = self.parts.memories.get(self.parts.memories_of(state)[process]);
        self.work += 100 + memory.len() as u64;
        self.machine.unpack_memory(memory);
        self.running = Running { kernel: self.parts.kernel_of(state), ..Running::default() };
    }

    /// The user's frames of a thread of the open memory, outermost first. Each thread can be unpacked once, and becomes the machine's.
    /// A thread with none, such as one that was spawned on `sys_write`, shows as its outermost frame, at `main`'s line.
    pub(crate) fn frames_of(&mut self, state: State, thread: usize) -> Vec<FrameInfo> {
        let context = self.context(state, thread);
        if context.call == Call::Finished {
            return Vec::new();
        }
        self.machine.thread = self.machine.unpack_thread(thread as u32, self.parts.stacks.get(context.stack));
        let thread = &self.machine.thread;
        let depths = thread.codes().enumerate().filter(|(_, code)| code.is_user);
        let mut frames: Vec<_> = depths.map(|(depth, _)| self.machine.frame_info(thread, depth)).collect();
        match (frames.last_mut(), context.call) {
            (Some(innermost), Call::Midway { line }) => innermost.line = line,
            (Some(_), _) => {}
            (None, _) => frames.push(FrameInfo {
                line: self.main_line,
                locals: Vec::new(),
                ..self.machine.frame_info(thread, 0)
            }),
        }
        frames
    }

    pub(crate) fn open_thread(&mut self, state: State, thread: usize) -> Vec<FrameInfo> {
        self.open_memory(state, self.context(state, thread).process.into());
        self.frames_of(state, thread)
    }

    /// The function and line at which a live thread stands.
    pub fn place(&mut self, state: State, thread: usize) -> (Str, u32) {
        let context = self.parts.context_number(state, thread);
        if !self.places.contains_key(&context) {
            let frame = self.open_thread(state, thread).pop().expect("a live thread has a frame");
            self.places.insert(context, (frame.code.name.clone(), frame.line));
        }
        self.places[&context].clone()
    }

    /// Of the open memory.
    pub(crate) fn heap_attributes(&self) -> Vec<(Value, Value)> {
        let heap = self.machine.heap().and_then(|heap| heap.reference()).expect("the library defines it");
        self.machine.arena.table(heap).entries().iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect()
    }

    /// Of the open memory.
    pub(crate) fn data_globals(&self) -> Vec<(Str, Value)> {
        self.machine.globals(self.module).into_iter().filter(|(_, value)| is_data(value)).collect()
    }

    pub(crate) fn blocks(&mut self, entries: &[crate::disk::Entry]) -> Vec<(Value, Value)> {
        entries.iter().map(|entry| entry.map(|value| self.disk.unpack(&mut self.machine, value)).into()).collect()
    }

    pub(crate) fn buffered_blocks(&mut self, state: State) -> Vec<(Value, Value)> {
        let entries = self.disk.buffered(self.parts.disk_of(state)).to_vec();
        self.blocks(&entries)
    }

    /// Sorted by key, since their order is no part of the state.
    pub(crate) fn persisted_blocks(&mut self, state: State) -> Vec<(Value, Value)> {
        let entries = self.disk.persisted(self.parts.disk_of(state)).to_vec();
        let mut table = Table::from_entries(
            self.blocks(&entries).into_iter().map(|(key, value)| Entry { hash: 0, key, value }).collect(),
        );
        table.order_members(&self.machine.arena);
        table.into_entries().into_iter().map(|entry| (entry.key, entry.value)).collect()
    }

    /// A string as it is, anything else as its `repr`.
    pub(crate) fn key_text(&mut self, key: &Value) -> String {
        key.as_str().map_or_else(|| self.show(key), |text| shorten(text.to_owned()))
    }
}
