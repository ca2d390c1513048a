//! Frees garbage within a long step, and enforces the limit on live data. Between steps, packing drops garbage.

use rustc_hash::FxHashSet;

use super::{Machine, OBJECT_BYTES, Thread, VALUE_BYTES};
use crate::interrupt::{Result, refuse};
use crate::limits;
use crate::value::{Ref, Value};

const BYTES_BETWEEN_COLLECTIONS: usize = 48 << 20;

impl Thread {
    pub(crate) fn each_value(&self, visit: &mut impl FnMut(&Value)) {
        self.stack.iter().for_each(&mut *visit);
        self.stores.iter().chain(&self.overwritten).flatten().for_each(&mut *visit);
        for frame in &self.frames {
            frame.generator.into_iter().for_each(|at| visit(&Value::Generator(at)));
            frame.answers.iter().flat_map(|answer| answer.call.iter().chain([&answer.result])).for_each(&mut *visit);
        }
    }
}

struct Census {
    marked: Vec<bool>,
    pending: Vec<Ref>,
    /// Large immutable values, which count once however often they are held.
    counted: FxHashSet<*const ()>,
    bytes: usize,
}

impl Census {
    fn mark(&mut self, at: Ref) {
        if !std::mem::replace(&mut self.marked[at.index()], true) {
            self.bytes += OBJECT_BYTES;
            self.pending.push(at);
        }
    }

    fn is_new(&mut self, address: *const (), bytes: usize) -> bool {
        bytes <= OBJECT_BYTES || self.counted.insert(address)
    }

    fn count(&mut self, value: &Value) {
        let (address, bytes) = match value {
            Value::Str(text) => (text.as_ptr().cast(), text.len()),
            Value::Bytes(bytes) => (bytes.as_ptr().cast(), bytes.len()),
            Value::Big(number) => (std::rc::Rc::as_ptr(number).cast(), number.bits() as usize / 8),
            _ => (std::ptr::null(), 0),
        };
        self.bytes = self.bytes.saturating_add(VALUE_BYTES);
        if self.is_new(address, bytes) {
            self.bytes = self.bytes.saturating_add(bytes);
        }
        match value {
            Value::Tuple(items) | Value::Slice(items) | Value::Method(items) | Value::Super(items) => {
                if self.is_new(items.as_ptr().cast(), items.weight() * VALUE_BYTES) {
                    items.iter().for_each(|item| self.count(item));
                }
            }
            Value::FrozenSet(set) if self.counted.insert(set.entries().as_ptr().cast()) => {
                set.keys().for_each(|key| self.count(key));
            }
            other => other.reference().into_iter().for_each(|at| self.mark(at)),
        }
    }
}

impl Machine {
    /// Goes back to the pinned objects alone, so that how a step runs cannot depend on the step before.
    pub(crate) fn forget_everything(&mut self) {
        self.arena.reset();
        self.thread = Thread::default();
        self.handle_notes.clear();
        (self.allocated, self.outermost_loop) = (0, None);
    }

    #[inline]
    pub(super) fn collect_if_due(&mut self) -> Result<()> {
        if self.allocated < BYTES_BETWEEN_COLLECTIONS { Ok(()) } else { self.collect_garbage() }
    }

    #[cold]
    fn collect_garbage(&mut self) -> Result<()> {
        self.allocated = 0;
        let marked = vec![false; self.arena.places()];
        let mut census = Census { marked, pending: Vec::new(), counted: FxHashSet::default(), bytes: 0 };
        let pinned = self.arena.patched().iter().map(|patch| patch.0);
        // Threads that are still packed may refer to any of these.
        let shared = self.unpacked.clone().map(Ref);
        pinned.chain(shared).chain(self.modules.iter().map(|module| module.globals)).for_each(|at| census.mark(at));
        self.thread.each_value(&mut |value| census.count(value));
        while let Some(at) = census.pending.pop() {
            self.arena.get(at).each_value(&mut |value| census.count(value));
        }
        if census.bytes > limits::LIVE_BYTES {
            let message = format!("one process holds more than the limit of {} MB", limits::LIVE_BYTES >> 20);
            return Err(refuse("MemoryError", message));
        }
        // A call made aside shares the arena with threads and values that only its caller knows of.
        if self.calls_aside == 0 {
            self.arena.sweep(&census.marked);
        }
        self.charge(census.bytes / 256);
        Ok(())
    }
}
