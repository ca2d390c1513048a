//! Interned values of any type. `Slices` is leaner where there are millions.

use std::borrow::Borrow;
use std::hash::Hash;
use std::marker::PhantomData;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{Id, doubling_bytes};

pub struct Interner<T, I> {
    values: IndexSet<T, FxBuildHasher>,
    id: PhantomData<I>,
}

impl<T, I> Default for Interner<T, I> {
    fn default() -> Self {
        Self { values: IndexSet::default(), id: PhantomData }
    }
}

impl<T: Eq + Hash, I: Id> Interner<T, I> {
    /// One in which the default id stands for `first`.
    pub fn starting_with(first: T) -> Self {
        Self { values: IndexSet::from_iter([first]), id: PhantomData }
    }

    #[inline]
    pub fn intern<B: Eq + Hash + ToOwned<Owned = T> + ?Sized>(&mut self, value: &B) -> I
    where
        T: Borrow<B>,
    {
        I::new(self.values.get_index_of(value).unwrap_or_else(|| self.values.insert_full(value.to_owned()).0) as u32)
    }

    #[inline]
    pub fn get(&self, id: I) -> &T {
        &self.values[id.index()]
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// `held` is a guess at what each value has allocated.
    pub fn bytes(&self, held: usize) -> u64 {
        const INDEX_BYTES: usize = 12;
        doubling_bytes(self.count(), self.values.capacity(), size_of::<T>() + INDEX_BYTES)
            + (self.count() * held) as u64
    }
}
