//! What the system call of a step does.

use serde::Serialize;

use tessera_search::Judgeable;

use super::{shorten, shorten_to};
use crate::guest::Call;
use crate::os::DiskEntry;
use crate::{Choice, PendingWrite, ProcessIndex, State, System, WriteKind, limits};

/// Text on standard error.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ErrorText {
    pub text: String,
    /// How many bytes of the console came before it, in UTF-8.
    pub offset: usize,
}

/// What a crash or a power loss has made of the writes that were not synced.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Fates {
    pub keeps: Vec<PendingWrite>,
    pub loses: Vec<PendingWrite>,
}

impl Fates {
    fn add(&mut self, write: PendingWrite, survives: bool) {
        if survives { &mut self.keeps } else { &mut self.loses }.push(write);
    }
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
        fates: Fates,
    },
    Power {
        fates: Fates,
    },
    /// One on descriptors, files or signals, with its arguments.
    Posix {
        text: String,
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
            Choice::Flush(thread, place) => {
                let context = *self.kernel.parts.context(state, thread);
                self.open_process_to_view(state, context.process);
                let mut stores = self.guest.contents(&[self.kernel.image(&context)]).threads.remove(0).stores;
                let store = stores.remove(place.into());
                return Action::Flush { variable: store.name, value: shorten(store.text) };
            }
            Choice::PowerLoss(outcome) => {
                let (blocks, survivors) = self.kernel.split_outcome(state, outcome);
                let mut fates = self.fates(state, self.kernel.tables.disk.remains(disk, blocks));
                self.kernel.file_system(state).fates(survivors).for_each(|fate| fates.add(fate.0.clone(), fate.1));
                return Action::Power { fates };
            }
            Choice::Interrupt(_) => return Action::Other,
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
                Action::Crash { fates: self.fates(state, self.kernel.tables.disk.survivors(disk, Some(choice as u32))) }
            }
            call => self.arguments_of(state, call).map_or(Action::Other, |arguments| Action::Posix {
                text: shorten(format!("{} {arguments}", self.label_of(state, choice))),
            }),
        }
    }

    fn error_text(&self, state: State, text: String) -> ErrorText {
        ErrorText { text: shorten_to(text, limits::SHOWN_ERROR_CHARACTERS), offset: self.console_length(state) }
    }

    /// A block goes by its name, with its value if that is not its latest.
    fn fates(&mut self, state: State, survivors: Vec<(DiskEntry, bool)>) -> Fates {
        let mut fates = Fates::default();
        for (entry, survives) in survivors {
            let (name, value) = self.block_texts(state, entry);
            let is_latest = self.kernel.tables.disk.buffered(self.kernel.parts.disk(state)).contains(&entry);
            let detail = if is_latest { String::new() } else { value };
            fates.add(PendingWrite { kind: WriteKind::Block, name, detail }, survives);
        }
        fates
    }

    fn block_texts(&mut self, state: State, entry: DiskEntry) -> (String, String) {
        self.open_process_to_view(state, ProcessIndex::FIRST);
        let block = self.guest.blocks(&self.kernel.images(&[entry]), false).remove(0);
        (shorten(block.name), shorten(block.text))
    }
}
