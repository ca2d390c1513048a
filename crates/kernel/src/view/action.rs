//! What the system call of a step does.

use serde::Serialize;

use tessera_search::Judgeable;

use super::{shorten, shorten_to};
use crate::guest::Call;
use crate::os::DiskEntry;
use crate::{Choice, ProcessIndex, State, System, limits};

/// Text on standard error.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ErrorText {
    pub text: String,
    /// How many bytes of the console came before it, in UTF-8.
    pub offset: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "call", rename_all = "lowercase")]
pub enum Action {
    Main {
        /// What a model's top level wrote.
        #[cfg_attr(feature = "typescript", tsify(optional))]
        stderr: Option<ErrorText>,
    },
    Sched,
    Sync,
    Exit,
    Spawn {
        child: usize,
    },
    Fork {
        child: usize,
    },
    Choose {
        item: String,
    },
    Write {
        text: String,
    },
    Stderr {
        stderr: ErrorText,
    },
    Bread {
        key: String,
        value: String,
    },
    Bwrite {
        key: String,
        value: String,
    },
    Crash {
        keeps: Vec<String>,
        loses: Vec<String>,
    },
    Power {
        keeps: Vec<String>,
        loses: Vec<String>,
    },
    Flush {
        variable: String,
        value: String,
    },
    /// Its label says all.
    Other,
}

impl System {
    pub fn action(&mut self, state: State, choice: usize) -> Action {
        let disk = self.kernel.parts.disk(state);
        match self.choice(state, choice) {
            Choice::Run(_) => return Action::Sched,
            Choice::Flush(thread) => {
                let context = *self.kernel.parts.context(state, thread);
                self.open_process_to_view(state, context.process);
                let oldest = self.guest.contents(&[self.kernel.image(&context)]).threads.remove(0).stores.remove(0);
                return Action::Flush { variable: oldest.name, value: shorten(oldest.text) };
            }
            Choice::PowerLoss(outcome) => {
                let (keeps, loses) = self.fates(state, self.kernel.tables.disk.remains(disk, outcome));
                return Action::Power { keeps, loses };
            }
            Choice::Call(_) => {}
        }
        match self.pending(state) {
            Call::Main => {
                let early =
                    Some(&self.kernel.tables.console.early_errors).filter(|it| state == self.first && !it.is_empty());
                Action::Main { stderr: early.map(|text| self.error_text(state, text.clone())) }
            }
            Call::Sync => Action::Sync,
            Call::Exit { .. } => Action::Exit,
            Call::Spawn { .. } => Action::Spawn { child: self.thread_count(state) },
            Call::Fork => Action::Fork { child: self.thread_count(state) },
            Call::Choose(offer) => {
                Action::Choose { item: shorten(self.kernel.tables.offers.get(offer)[choice].text.clone()) }
            }
            Call::Print(piece) => Action::Write { text: shorten(self.kernel.tables.console.piece_text(piece)) },
            Call::PrintError(piece) => {
                Action::Stderr { stderr: self.error_text(state, self.kernel.tables.console.piece_text(piece)) }
            }
            Call::BlockRead { key } => {
                let block = self.kernel.tables.disk.read(disk, key);
                let (name, value) = self.block_texts(state, [key, block.unwrap_or(key)]);
                Action::Bread { key: name, value: if block.is_some() { value } else { "None".into() } }
            }
            Call::BlockWrite { key, block } => {
                let (key, value) = self.block_texts(state, [key, block]);
                Action::Bwrite { key, value }
            }
            Call::Crash => {
                let (keeps, loses) = self.fates(state, self.kernel.tables.disk.survivors(disk, Some(choice as u32)));
                Action::Crash { keeps, loses }
            }
            _ => Action::Other,
        }
    }

    fn error_text(&self, state: State, text: String) -> ErrorText {
        ErrorText { text: shorten_to(text, limits::SHOWN_ERROR_CHARACTERS), offset: self.console_length(state) }
    }

    /// The names of the blocks that are kept, each with its value if that is not its latest, and of those that are lost.
    fn fates(&mut self, state: State, survivors: Vec<(DiskEntry, bool)>) -> (Vec<String>, Vec<String>) {
        let (mut keeps, mut loses) = (Vec::new(), Vec::new());
        for (entry, survives) in survivors {
            let (key, value) = self.block_texts(state, entry);
            let is_latest = self.kernel.tables.disk.buffered(self.kernel.parts.disk(state)).contains(&entry);
            if survives { &mut keeps } else { &mut loses }.push(if is_latest { key } else { format!("{key}={value}") });
        }
        (keeps, loses)
    }

    fn block_texts(&mut self, state: State, entry: DiskEntry) -> (String, String) {
        self.open_process_to_view(state, ProcessIndex::FIRST);
        let block = self.guest.blocks(&self.kernel.images(&[entry]), false).remove(0);
        (shorten(block.name), shorten(block.text))
    }
}
