//! Counts the distinct values of each variable over many states, which shows why they are so many.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::Serialize;
use tessera_interpreter::value::Value;

use crate::{State, System};

#[derive(Serialize)]
pub struct VariableVariety {
    pub name: String,
    pub distinct: usize,
}

#[derive(Default)]
pub struct Variety {
    /// Hashes of each variable's `repr`s.
    values: FxHashMap<String, FxHashSet<u64>>,
    memories: FxHashSet<u32>,
    contexts: FxHashSet<u32>,
    consoles: FxHashSet<u32>,
    disks: FxHashSet<u32>,
}

impl Variety {
    pub fn add(&mut self, system: &mut System, state: State) {
        self.consoles.insert(state.console);
        self.disks.insert(system.parts.disk_of(state));
        for process in 0..system.process_count(state) {
            if self.memories.insert(system.parts.memories_of(state)[process]) {
                system.open_memory(state, process);
                for (name, value) in system.heap_attributes() {
                    self.note(system, format!("heap.{}", name.as_str().unwrap_or_default()), &value);
                }
                for (name, value) in system.data_globals() {
                    self.note(system, name.to_string(), &value);
                }
            }
        }
        for thread in 0..system.thread_count(state) {
            if self.contexts.insert(system.parts.context_number(state, thread)) {
                for frame in system.open_thread(state, thread) {
                    frame
                        .locals
                        .iter()
                        .for_each(|(name, value)| self.note(system, format!("{}(): {name}", frame.code.name), value));
                }
            }
        }
    }

    fn note(&mut self, system: &mut System, name: String, value: &Value) {
        let text = system.machine.show(value);
        system.work += 100 + text.len() as u64;
        self.values.entry(name).or_default().insert(FxBuildHasher.hash_one(text));
    }

    /// Most distinct values first.
    pub fn into_variables(self) -> Vec<VariableVariety> {
        let devices =
            [("stdout", self.consoles.len()), ("disk", self.disks.len())].into_iter().filter(|device| device.1 > 1);
        let counts = self.values.into_iter().map(|(name, values)| (name, values.len()));
        let mut counts: Vec<_> = counts.chain(devices.map(|(name, count)| (name.to_owned(), count))).collect();
        tessera_interpreter::sort::sort_by(&mut counts, |a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        counts.into_iter().map(|(name, distinct)| VariableVariety { name, distinct }).collect()
    }
}
