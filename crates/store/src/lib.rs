//! Append-only tables for tens of millions of small things. Equal things get one id, so ids compare as the things do.
//!
//! WebAssembly memory never shrinks and ends at 4 GB, so the large tables grow in chunks, and each reports its size.

mod chunked;
mod index;
mod interner;
mod slices;

pub use chunked::Chunked;
pub use index::Index;
pub use interner::Interner;
pub use slices::Slices;

/// A place in one table. Ids are given out in order, so the default is that of the first thing stored.
pub trait Id: Copy {
    fn new(index: u32) -> Self;
    fn index(self) -> usize;
}

/// Declares types of `Id`.
#[macro_export]
macro_rules! ids {
    ($($(#[$attribute:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(u32);

        impl $crate::Id for $name {
            #[inline]
            fn new(index: u32) -> Self {
                Self(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

/// What a table that grows by doubling takes up, counting the larger copy once it is nearly full.
pub fn doubling_bytes(length: usize, capacity: usize, item_bytes: usize) -> u64 {
    let copies = if length >= capacity - capacity / 32 { 3 } else { 1 };
    capacity as u64 * item_bytes as u64 * copies
}

/// Folds one more number into a digest, the same way on every target and in every release.
#[inline]
pub fn mix(digest: u64, next: u64) -> u64 {
    let mixed = (digest ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_add(0x632b_e59b_d9b4_e019)
}
