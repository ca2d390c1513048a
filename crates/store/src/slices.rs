//! Interned slices: equal content has one id.

use std::marker::PhantomData;

use crate::{Id, Index, doubling_bytes};

const FIRST_CHUNK: usize = 1 << 10;
const LARGEST_CHUNK: usize = 1 << 20;

pub trait Item: Copy + PartialEq {
    fn hash(items: &[Self]) -> u32;
}

#[inline]
fn absorb(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn finish(hash: u64) -> u32 {
    (absorb(0, hash ^ (hash >> 32)) >> 32) as u32
}

#[inline]
fn hash_words(words: impl ExactSizeIterator<Item = u32>) -> u32 {
    let length = words.len() as u64;
    finish(words.fold(length, |hash, word| absorb(hash, word.into())))
}

impl Item for u32 {
    #[inline]
    fn hash(items: &[u32]) -> u32 {
        hash_words(items.iter().copied())
    }
}

impl Item for u8 {
    #[inline]
    fn hash(items: &[u8]) -> u32 {
        let (words, rest) = items.as_chunks::<8>();
        let hash = words.iter().fold(items.len() as u64, |hash, word| absorb(hash, u64::from_le_bytes(*word)));
        finish(absorb(hash, rest.iter().fold(0, |word, &byte| (word << 8) | u64::from(byte))))
    }
}

#[derive(Clone, Copy)]
struct Span {
    chunk: u32,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct Slices<T, I> {
    chunks: Vec<Vec<T>>,
    spans: Vec<Span>,
    index: Index,
    stored: u64,
    id: PhantomData<I>,
}

#[inline(always)]
fn content<T>(chunks: &[Vec<T>], span: Span) -> &[T] {
    &chunks[span.chunk as usize][span.start as usize..span.end as usize]
}

impl<I: Id> Slices<u32, I> {
    /// The list with one item replaced, or added at its end. It is only put together if it is new.
    #[inline]
    pub fn with_item(&mut self, list: I, at: usize, item: u32) -> I {
        let (chunks, spans) = (&self.chunks, &self.spans);
        let old = content(chunks, spans[list.index()]);
        if old.get(at) == Some(&item) {
            return list;
        }
        let length = old.len().max(at + 1);
        let items = || (0..length).map(|place| if place == at { item } else { old[place] });
        let is_same = |number: u32| {
            let known = content(chunks, spans[number as usize]);
            known.len() == length && known.iter().zip(items()).all(|(&known, item)| known == item)
        };
        match self.index.find_or_add(hash_words(items()), is_same) {
            Ok(known) => I::new(known),
            Err(new) => {
                let items: Vec<_> = items().collect();
                self.store(&items);
                I::new(new)
            }
        }
    }
}

impl<T: Item + Default, I: Id + Default> Slices<T, I> {
    /// One in which the default id stands for `first`.
    pub fn starting_with(first: &[T]) -> Self {
        let mut slices = Self::default();
        slices.intern(first);
        slices
    }
}

impl<T: Item, I: Id> Slices<T, I> {
    #[inline(always)]
    pub fn get(&self, id: I) -> &[T] {
        content(&self.chunks, self.spans[id.index()])
    }

    #[inline]
    pub fn intern(&mut self, items: &[T]) -> I {
        // Most lists of imports and of handles are empty, which is the first of its table.
        if items.is_empty() && self.spans.first().is_some_and(|first| first.start == first.end) {
            return I::new(0);
        }
        let is_same = |number: u32| content(&self.chunks, self.spans[number as usize]) == items;
        I::new(self.index.find_or_add(T::hash(items), is_same).unwrap_or_else(|number| {
            self.store(items);
            number
        }))
    }

    fn store(&mut self, items: &[T]) {
        if self.chunks.last().is_none_or(|chunk| chunk.len() + items.len() > chunk.capacity()) {
            let capacity = (self.stored as usize).clamp(FIRST_CHUNK, LARGEST_CHUNK).max(items.len());
            self.stored += capacity as u64;
            self.chunks.push(Vec::with_capacity(capacity));
        }
        let chunk = self.chunks.len() - 1;
        let start = self.chunks[chunk].len();
        self.chunks[chunk].extend_from_slice(items);
        self.spans.push(Span { chunk: chunk as u32, start: start as u32, end: (start + items.len()) as u32 });
    }

    pub fn bytes(&self) -> u64 {
        let spans = doubling_bytes(self.spans.len(), self.spans.capacity(), size_of::<Span>());
        self.stored * size_of::<T>() as u64 + spans + self.index.bytes()
    }
}
