//! Counts the distinct values of each variable over many states, which shows why they are so many.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::Serialize;

use crate::os::DiskId;
use crate::state::{ContextId, MemoryId};
use crate::{ConsoleId, State, System};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct VariableVariety {
    pub name: String,
    pub distinct: usize,
}

#[derive(Default)]
pub struct Variety {
    /// Hashes of each variable's `repr`s.
    values: FxHashMap<String, FxHashSet<u64>>,
    memories: FxHashSet<MemoryId>,
    contexts: FxHashSet<ContextId>,
    consoles: FxHashSet<ConsoleId>,
    disks: FxHashSet<DiskId>,
}

impl System {
    pub fn line_of_variable(&self, name: &str) -> Option<u32> {
        self.guest.line_of_variable(name)
    }
}

impl Variety {
    pub fn add(&mut self, system: &mut System, state: State) {
        self.consoles.insert(state.console);
        self.disks.insert(system.kernel.parts.disk(state));
        for process in system.kernel.parts.processes(state) {
            if self.memories.insert(system.kernel.parts.memory(state, process)) {
                system.open_process_to_view(state, process);
                let texts = system.guest.shared_texts();
                self.note(system, texts);
            }
        }
        for thread in system.live_threads(state).collect::<Vec<_>>() {
            if self.contexts.insert(system.kernel.parts.context_id(state, thread)) {
                system.open_to_view(state, thread);
                let texts = system.guest.local_texts();
                self.note(system, texts);
            }
        }
    }

    fn note(&mut self, system: &mut System, texts: Vec<(String, String)>) {
        for (name, text) in texts {
            system.kernel.work += 100 + text.len() as u64;
            self.values.entry(name).or_default().insert(FxBuildHasher.hash_one(text));
        }
    }

    /// Most distinct values first.
    pub fn into_variables(self) -> Vec<VariableVariety> {
        let devices =
            [("stdout", self.consoles.len()), ("disk", self.disks.len())].into_iter().filter(|device| device.1 > 1);
        let counts = self.values.into_iter().map(|(name, values)| (name, values.len()));
        let mut counts: Vec<_> = counts.chain(devices.map(|(name, count)| (name.to_owned(), count))).collect();
        counts.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        counts.into_iter().map(|(name, distinct)| VariableVariety { name, distinct }).collect()
    }
}
