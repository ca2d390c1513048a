//! A vector that never moves more than one chunk.

const CHUNK_BITS: u32 = 16;
const CHUNK: usize = 1 << CHUNK_BITS;

pub struct Chunked<T> {
    chunks: Vec<Vec<T>>,
    length: usize,
}

impl<T> Default for Chunked<T> {
    fn default() -> Self {
        Self { chunks: vec![Vec::new()], length: 0 }
    }
}

impl<T: Copy> Chunked<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.length >> CHUNK_BITS == self.chunks.len() {
            self.add_chunk();
        }
        self.chunks[self.length >> CHUNK_BITS].push(item);
        self.length += 1;
    }

    #[cold]
    fn add_chunk(&mut self) {
        self.chunks.push(Vec::with_capacity(CHUNK));
    }

    #[inline]
    pub fn get(&self, at: usize) -> T {
        self.chunks[at >> CHUNK_BITS][at % CHUNK]
    }

    #[inline]
    pub fn try_get(&self, at: usize) -> Option<T> {
        self.chunks.get(at >> CHUNK_BITS)?.get(at % CHUNK).copied()
    }

    #[inline]
    pub fn get_mut(&mut self, at: usize) -> &mut T {
        &mut self.chunks[at >> CHUNK_BITS][at % CHUNK]
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.chunks.iter().flatten().copied()
    }

    pub fn bytes(&self) -> u64 {
        self.length as u64 * size_of::<T>() as u64
    }
}
