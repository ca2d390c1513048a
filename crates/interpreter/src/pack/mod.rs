//! Canonical bytes for a process's memory and for each of its threads: equal states give equal bytes.
//!
//! Objects are numbered in order of first visit, which keeps their sharing and drops addresses and garbage.
//! An object that one thread alone can reach is packed with that thread. Every other is packed with the memory, and
//! a thread names it by a slot in its own table of *imports*. The tables are kept apart from the bytes, so when one
//! thread's step renumbers the shared objects, the bytes of the other threads stay as they are.

mod atoms;
mod layout;
mod ownership;
mod pin;
mod read;
mod snapshot;
mod token;
mod write;

pub(crate) use atoms::Atoms;
pub(crate) use ownership::Scratch;
pub use token::are_equal_but_for_names;

/// A packed memory, thread or value.
#[derive(Clone, Default, PartialEq)]
pub struct Part {
    pub bytes: Vec<u8>,
    /// Of a thread: the number in the memory of each object that it imports.
    pub imports: Vec<u32>,
    /// Each `Value::Handle` in it, once.
    pub handles: Vec<u32>,
}

/// The threads of the process that have stayed packed.
#[derive(Clone, Default)]
pub struct Neighbours {
    /// Each one's imports, in order of thread.
    pub imports: Vec<Vec<u32>>,
    /// How many of them come before the first thread that is being packed. A second one comes last.
    pub earlier: usize,
}

/// Reusable buffers for `Machine::pack`.
#[derive(Clone, Default)]
pub struct Packed {
    pub memory: Part,
    /// In the order in which they were given.
    pub threads: Vec<Part>,
    /// The neighbours' imports under the new numbers, if they were asked for.
    pub neighbours: Vec<Vec<u32>>,
    /// The places of the neighbours that now have a formerly shared object to themselves.
    /// The bytes are valid, but only canonical once each of these has been unpacked and packed again.
    pub stale: Vec<u32>,
}

impl Part {
    fn clear(&mut self) {
        self.bytes.clear();
        self.imports.clear();
        self.handles.clear();
    }
}
