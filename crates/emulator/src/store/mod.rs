//! Append-only tables for tens of millions of small things.
//!
//! WebAssembly memory never shrinks and ends at 4 GB, so the large ones grow in chunks, and each reports its size.

mod chunked;
mod index;
mod slices;

pub use chunked::Chunked;
pub use index::Index;
pub use slices::Slices;

/// What a table that grows by doubling takes up, counting the larger copy once it is nearly full.
pub fn doubling_bytes(length: usize, capacity: usize, item_bytes: usize) -> u64 {
    let copies = if length >= capacity - capacity / 32 { 3 } else { 1 };
    capacity as u64 * item_bytes as u64 * copies
}
