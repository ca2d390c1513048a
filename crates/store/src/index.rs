//! A hash table from things that are stored elsewhere to their numbers.
//!
//! Each slot holds a number beside 32 bits of its hash. So a miss seldom touches the thing itself, and growing never
//! does. A match of hashes is only a hint: the caller compares in full.

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// The number plus one, or zero while the slot is empty.
    entry: u32,
}

pub struct Index {
    slots: Vec<Slot>,
    /// A hash's top bits are its slot, which makes growing a sequential copy.
    shift: u32,
    length: usize,
}

impl Default for Index {
    fn default() -> Self {
        const FIRST_BITS: u32 = 6;
        Self { slots: vec![Slot::default(); 1 << FIRST_BITS], shift: 32 - FIRST_BITS, length: 0 }
    }
}

impl Index {
    /// The number of the thing that `matches` accepts, or else the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, hash: u32, mut matches: impl FnMut(u32) -> bool) -> Result<u32, usize> {
        let mut at = (hash >> self.shift) as usize;
        loop {
            let slot = self.slots[at];
            if slot.entry == 0 {
                return Err(at);
            } else if slot.hash == hash && matches(slot.entry - 1) {
                return Ok(slot.entry - 1);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub fn find(&self, hash: u32, matches: impl FnMut(u32) -> bool) -> Option<u32> {
        self.probe(hash, matches).ok()
    }

    /// Numbers are given out in order from 0. `Err` holds a new one, under which the caller must store the thing.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u32, matches: impl FnMut(u32) -> bool) -> Result<u32, u32> {
        self.probe(hash, matches).map_err(|at| {
            self.length += 1;
            self.slots[at] = Slot { hash, entry: self.length as u32 };
            if self.length > self.capacity() {
                self.grow();
            }
            self.length as u32 - 1
        })
    }

    /// Reads the hash's slot. WebAssembly has no prefetch, but many of these in a row overlap their cache misses.
    #[inline]
    pub fn touch(&self, hash: u32) -> u32 {
        self.slots[(hash >> self.shift) as usize].entry
    }

    /// The number that a search for this hash would compare first.
    #[inline]
    pub fn guess(&self, hash: u32) -> Option<u32> {
        self.find(hash, |_| true)
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.slots.len() / 16 * 13
    }

    #[cold]
    #[inline]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); self.slots.len() * 2];
        self.shift -= 1;
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.entry != 0) {
            let Err(at) = self.probe(slot.hash, |_| false) else { unreachable!("nothing matches") };
            self.slots[at] = slot;
        }
    }

    pub fn bytes(&self) -> u64 {
        crate::doubling_bytes(self.length, self.capacity(), size_of::<Slot>()) * 16 / 13
    }
}
