//! States and steps as people and other programs see them.

mod action;
mod changes;
pub mod json;
mod processes;
mod sorted_consoles;
mod state;
mod system;
mod variety;

use std::rc::Rc;

pub use action::{Action, Fates};
pub use changes::{Change, Scope, StepDetail};
pub use json::{JsonWriter, block, quote};
pub(crate) use processes::mapped_pages;
use rustc_hash::FxHashMap;
pub use state::{ProcessView, StateView, Status, ThreadStatus, ThreadView};
pub(crate) use system::status_of;
pub use variety::{VariableVariety, Variety};

pub use crate::guest::{FrameView, Variable};
use crate::state::{Context, ContextId};
use crate::{ProcessIndex, State, System};

/// Of one value in a view.
const LONGEST_TEXT: usize = 400;

/// The function and line of the contexts that have been asked about.
pub(crate) type Places = FxHashMap<ContextId, (Rc<str>, u32)>;

pub fn shorten(text: String) -> String {
    shorten_to(text, LONGEST_TEXT)
}

/// As Python writes it.
pub fn quote_bytes(data: &[u8]) -> String {
    const LONGEST: usize = 100;
    format!("b'{}{}'", data[..data.len().min(LONGEST)].escape_ascii(), if data.len() > LONGEST { "…" } else { "" })
}

fn shorten_to(mut text: String, characters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(characters) {
        text.replace_range(end.., "…");
    }
    text
}

impl System {
    pub fn console_text(&self, state: State) -> String {
        self.kernel.tables.console.text(state.console)
    }

    /// In bytes.
    pub fn console_length(&self, state: State) -> usize {
        self.kernel.tables.console.length(state.console)
    }

    fn open_context_to_view(&mut self, state: State, context: Context) {
        self.open(state, &context);
        self.guest.describe_handles(&self.kernel.descriptions(state, context.process));
        self.guest.describe_pages(&mapped_pages(&self.kernel, state, context.process));
    }

    pub(crate) fn open_to_view(&mut self, state: State, thread: usize) {
        self.open_context_to_view(state, *self.kernel.parts.context(state, thread));
    }

    fn open_process_to_view(&mut self, state: State, process: ProcessIndex) {
        self.open_context_to_view(state, Context { process, ..Context::default() });
    }

    pub fn can_end(&mut self, state: State, thread: usize) -> bool {
        self.open_to_view(state, thread);
        self.guest.can_end()
    }

    /// The function and line at which a live thread stands.
    pub fn place(&mut self, state: State, thread: usize) -> (Rc<str>, u32) {
        let id = self.kernel.parts.context_id(state, thread);
        if !self.memos.places.contains_key(&id) {
            self.open(state, &{ *self.kernel.parts.context_at(id) });
            let (function, line) = self.guest.place();
            self.memos.places.insert(id, (function.into(), line));
        }
        self.memos.places[&id].clone()
    }
}
