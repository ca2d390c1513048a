//! A state's `hashcode`: a function of its content alone, so the same in every run. It is never used to compare states.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use tessera_search::State as _;
use tessera_store::{Id, mix};

use super::{Context, ContextId, MemoryId};
use crate::guest::{BlockId, BytesId, Call};
use crate::os::{DiskEntry, Key, Object};
use crate::{State, System};

#[derive(Default)]
pub struct Digests {
    contexts: FxHashMap<ContextId, u64>,
    memories: FxHashMap<MemoryId, u64>,
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |digest, &byte| mix(digest, byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// For what holds no id: those depend on the order in which things were met.
fn of(plain: impl Hash) -> u64 {
    let mut mixer = Mixer(0);
    plain.hash(&mut mixer);
    mixer.finish()
}

impl System {
    pub fn digest(&mut self, state: State) -> u64 {
        let (kernel, disk) = (&self.kernel, self.kernel.parts.disk(state));
        let entry = |entry: &DiskEntry| entry.iter().fold(0, |digest, &value| mix(digest, self.block_digest(value)));
        // The order of persisted blocks follows the order in which keys were met, so it must not matter.
        let persisted = kernel.tables.disk.persisted(disk).iter().map(entry).fold(0, u64::wrapping_add);
        let mut digest = kernel.tables.disk.buffered(disk).iter().map(entry).fold(mix(1, persisted), mix);
        digest = mix(digest, kernel.tables.disk.power_losses(disk).into());
        digest = kernel.tables.disk.overwritten(disk).iter().map(entry).fold(digest, mix);
        digest = mix(digest, of((self.console_text(state), state.running())));
        digest = mix(digest, of(kernel.process_table(state)));
        if kernel.options.has_files {
            digest = mix(digest, of(kernel.file_system(state)));
        }
        digest = kernel.objects_of(state).iter().map(|entry| self.object_digest(entry)).fold(digest, mix);
        digest = self.path_condition(state).iter().map(of).fold(digest, u64::wrapping_add);

        for id in kernel.parts.context_ids(state) {
            let known = self.memos.digests.contexts.get(&id).copied();
            let known = known.unwrap_or_else(|| self.context_digest(*kernel.parts.context_at(id)));
            self.memos.digests.contexts.insert(id, known);
            digest = mix(digest, known);
        }
        for memory in kernel.parts.processes(state).map(|process| kernel.parts.memory(state, process)) {
            let compute = || self.guest.digest(kernel.parts.memories.get(memory));
            digest = mix(digest, *self.memos.digests.memories.entry(memory).or_insert_with(compute));
        }
        mix(digest, 0)
    }

    fn object_digest(&self, &(key, object): &(Key, Object)) -> u64 {
        let tables = &self.kernel.tables;
        match object {
            Object::Cell(content) => {
                let (&bytes, handles) = tables.numbers.get(content).split_first().expect("its bytes");
                mix(self.guest.digest(tables.bytes.get(BytesId::new(bytes))), of((key, handles)))
            }
            Object::Clock(gaps) => of(tables.numbers.get(gaps)),
            plain => of((key, plain)),
        }
    }

    fn block_digest(&self, block: BlockId) -> u64 {
        let disk = &self.kernel.tables.disk;
        mix(self.guest.digest(disk.saved(block)), of(disk.objects(block)))
    }

    fn context_digest(&self, context: Context) -> u64 {
        let tables = &self.kernel.tables;
        let call = match context.call {
            Call::Choose(offer) => self.guest.digest(tables.offers.key(offer)),
            Call::Branch(branch) => tables.symbols.sides(branch).iter().map(|side| of(&side.label)).fold(6, mix),
            Call::Print(piece) => of(tables.console.piece_text(piece)),
            Call::PrintError(piece) => mix(of(tables.console.piece_text(piece)), 2),
            Call::Write { descriptor, data, room } => of((descriptor, tables.bytes.get(data), room)),
            Call::StorePages { mapping, offset, data } => of((offset, tables.bytes.get(data), mapping)),
            Call::File(call) => of(tables.file_calls.get(call)),
            Call::BlockRead { key } => self.block_digest(key),
            Call::BlockWrite { key, block } => mix(self.block_digest(key), self.block_digest(block)),
            Call::Fail(failure) => of(tables.failures.get(failure)),
            plain => of(plain),
        };
        let (stack, imports) = (self.kernel.parts.stacks.get(context.stack), tables.numbers.get(context.imports));
        let rest = Context { stack: Default::default(), imports: Default::default(), call: Call::Finished, ..context };
        [call, of(imports), of(rest)].into_iter().fold(self.guest.digest(stack), mix)
    }
}
