//! What the system call of a step does.

use serde::Serialize;

use super::Variable;
use super::open::shorten;
use crate::Choice;
use crate::context::Call;
use crate::{State, System};

#[derive(Serialize)]
#[serde(tag = "call", rename_all = "lowercase")]
pub enum Action {
    Main,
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
        let disk = self.parts.disk_of(state);
        match self.choice(state, choice) {
            Choice::Run(_) => return Action::Sched,
            Choice::Flush(thread) => {
                self.open_thread(state, thread);
                let Variable { name, text, .. } = self.buffered_stores().remove(0);
                return Action::Flush { variable: name, value: text };
            }
            Choice::PowerLoss(outcome) => {
                let (keeps, loses) = self.fates(state, self.disk.remains(disk, outcome));
                return Action::Power { keeps, loses };
            }
            Choice::Call(_) => {}
        }
        match self.pending(state) {
            Call::Main => Action::Main,
            Call::Sync => Action::Sync,
            Call::Exit => Action::Exit,
            Call::Spawn => Action::Spawn { child: self.thread_count(state) },
            Call::Fork => Action::Fork { child: self.thread_count(state) },
            Call::Choose { offer } => Action::Choose { item: shorten(self.offers.get(offer)[choice].text.clone()) },
            Call::Write { piece } => Action::Write { text: shorten(self.console.piece_text(piece)) },
            Call::BlockRead { key } => {
                let block = self.disk.read(disk, key);
                let (name, value) = self.block_texts(state, [key, block.unwrap_or(key)]);
                Action::Bread { key: name, value: if block.is_some() { value } else { "None".into() } }
            }
            Call::BlockWrite { key, block } => {
                let (key, value) = self.block_texts(state, [key, block]);
                Action::Bwrite { key, value }
            }
            Call::Crash => {
                let (keeps, loses) = self.fates(state, self.disk.survivors(disk, Some(choice as u32)));
                Action::Crash { keeps, loses }
            }
            _ => Action::Other,
        }
    }

    /// The names of the blocks that are kept, each with its value if that is not its latest, and of those that are lost.
    fn fates(&mut self, state: State, survivors: Vec<(crate::disk::Entry, bool)>) -> (Vec<String>, Vec<String>) {
        let (mut keeps, mut loses) = (Vec::new(), Vec::new());
        for (entry, survives) in survivors {
            let (key, value) = self.block_texts(state, entry);
            let is_latest = self.disk.buffered(self.parts.disk_of(state)).contains(&entry);
            if survives { &mut keeps } else { &mut loses }.push(if is_latest { key } else { format!("{key}={value}") });
        }
        (keeps, loses)
    }

    fn block_texts(&mut self, state: State, entry: crate::disk::Entry) -> (String, String) {
        self.open_memory(state, 0);
        let (key, value) = self.blocks(&[entry]).remove(0);
        (self.key_text(&key), self.show(&value))
    }
}
