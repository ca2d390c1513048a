//! Canonical bytes for a process's memory and for each of its threads: equal states give equal bytes.
//!
//! Objects are numbered in order of first visit, which keeps their sharing and drops addresses and garbage.
//! An object that one thread alone can reach is packed with that thread. Every other is packed with the memory, and
//! a thread names it by a slot in its own table of *imports*. The tables are packed with the memory too, so when one
//! thread's step renumbers the shared objects, the bytes of the other threads stay as they are.

mod atoms;
mod ownership;
mod pin;
mod read;
mod token;
mod write;

pub(crate) use atoms::Atoms;
pub use atoms::mix;
pub(crate) use ownership::Scratch;
pub use token::{are_equal_ignoring, imports_of, shared_objects};

/// Reusable buffers for `Machine::pack`.
#[derive(Clone, Default)]
pub struct Packed {
    pub memory: Vec<u8>,
    /// In the order in which they were given.
    pub threads: Vec<Vec<u8>>,
    /// Threads that were not given, and that now have a formerly shared object to themselves.
    /// The bytes are valid, but only canonical once each of these has been unpacked and packed again.
    pub stale: Vec<u32>,
}
