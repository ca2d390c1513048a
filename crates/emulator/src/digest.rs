//! A state's `hashcode`: a function of its content alone, so the same in every run. It is never used to compare states.

use rustc_hash::FxHashMap;
use tessera_interpreter::pack::mix;

use crate::context::Call;
use crate::disk::Entry;
use crate::{State, System};

#[derive(Default)]
pub struct Digests {
    contexts: FxHashMap<u32, u64>,
    memories: FxHashMap<u32, u64>,
}

fn of_text(text: &str) -> u64 {
    text.bytes().fold(text.len() as u64, |digest, byte| mix(digest, byte.into()))
}

impl System {
    pub fn digest(&mut self, state: State) -> u64 {
        let entry = |entry: &Entry| entry.iter().fold(0, |digest, &value| mix(digest, self.block_digest(value)));
        let disk = self.parts.disk_of(state);
        // The order of persisted blocks follows the order in which keys were met, so it must not matter.
        let persisted = self.disk.persisted(disk).iter().map(entry).fold(0, u64::wrapping_add);
        let mut digest = self.disk.buffered(disk).iter().map(entry).fold(mix(1, persisted), mix);
        digest = mix(mix(digest, of_text(&self.console_text(state))), state.current() as u64);

        if self.options.has_kernel {
            digest = mix(digest, self.block_digest(self.parts.kernel_of(state)));
        }
        if self.options.crashes > 0 {
            let losses = mix(digest, self.disk.power_losses(disk).into());
            digest = self.disk.overwritten(disk).iter().map(entry).fold(losses, mix);
        }

        if self.options.is_symbolic {
            digest =
                self.path_condition(state).iter().map(|fact| mix(1, of_text(fact))).fold(digest, u64::wrapping_add);
        }

        for thread in 0..self.thread_count(state) {
            let number = self.parts.context_number(state, thread);
            let known = self.digests.contexts.get(&number).copied().unwrap_or_else(|| self.context_digest(number));
            self.digests.contexts.insert(number, known);
            digest = mix(digest, known);
        }
        for &memory in self.parts.memories_of(state) {
            let compute = || self.machine.digest(self.parts.memories.get(memory));
            digest = mix(digest, *self.digests.memories.entry(memory).or_insert_with(compute));
        }
        mix(digest, 0)
    }

    fn block_digest(&self, value: u32) -> u64 {
        self.machine.digest(self.disk.packed(value))
    }

    fn context_digest(&self, number: u32) -> u64 {
        let context = self.parts.contexts[number as usize];
        // The packed thread says which call it waits in, but not what the emulator took from its arguments.
        let call = match context.call {
            Call::Finished => return 0,
            Call::Main => 1,
            Call::Forked => 2,
            Call::Exit => 3,
            Call::Recover => 5,
            Call::Shutdown => 7,
            Call::Choose { offer } | Call::Act { offer } => self.machine.digest(self.offers.key(offer)),
            Call::Branch { branch } => {
                self.symbols.branches[branch as usize].iter().map(|side| of_text(&side.label)).fold(6, mix)
            }
            Call::Write { piece } => of_text(&self.console.piece_text(piece)),
            Call::BlockRead { key } => self.block_digest(key),
            Call::BlockWrite { key, block } => mix(self.block_digest(key), self.block_digest(block)),
            Call::Failed { failure } => of_text(&self.failure_view(&self.failures[failure as usize]).traceback),
            _ => 4,
        };
        let stack = self.machine.digest(self.parts.stacks.get(context.stack));
        [call, context.process.into(), u64::from(context.is_daemon) + 2 * u64::from(context.masks)]
            .into_iter()
            .fold(stack, mix)
    }
}
