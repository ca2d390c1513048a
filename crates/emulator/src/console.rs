//! Console texts as chains of interned pieces. Equal text has one number, however it was split into writes.

use rustc_hash::FxHashMap;

use crate::limits;
use crate::store::{Chunked, Index, Slices};

const BASE: u64 = 0x2545_f491_4f6c_dd1d;

#[derive(Clone, Copy)]
struct Link {
    before: u32,
    piece: u32,
    /// A polynomial hash of the whole text, which does not depend on the splits.
    hash: u64,
    bytes: u32,
}

pub struct Console {
    pieces: Slices<u8>,
    /// For each piece: its hash, and `BASE` to the power of its length.
    piece_hashes: Vec<(u64, u64)>,
    /// Number 0 is the empty text.
    links: Chunked<Link>,
    index: Index,
    /// Other splits of texts that are in `links`, so that each is compared in full only once.
    other_splits: FxHashMap<(u32, u32), u32>,
}

fn index_hash(link: Link) -> u32 {
    (tessera_interpreter::pack::mix(link.hash, link.bytes.into()).wrapping_mul(BASE) >> 32) as u32
}

impl Default for Console {
    fn default() -> Self {
        let (pieces, piece_hashes, links, index, other_splits) = Default::default();
        let mut console = Self { pieces, piece_hashes, links, index, other_splits };
        let empty = Link { before: 0, piece: console.piece(""), hash: 0, bytes: 0 };
        console.links.push(empty);
        console.index.find_or_add(index_hash(empty), |_| false).ok();
        console
    }
}

/// The pieces of the text that ends with `last`, from the last to the first.
fn backwards<'a>(pieces: &'a Slices<u8>, links: &'a Chunked<Link>, last: Link) -> impl Iterator<Item = &'a [u8]> {
    std::iter::successors(Some(last), |link| (link.before != 0).then(|| links.get(link.before as usize)))
        .map(|link| pieces.get(link.piece))
}

impl Console {
    pub fn piece(&mut self, text: &str) -> u32 {
        let piece = self.pieces.intern(text.as_bytes());
        if piece as usize == self.piece_hashes.len() {
            let absorb = |(hash, power): (u64, u64), byte: u8| {
                (
                    hash.wrapping_mul(BASE).wrapping_add(u64::from(byte).wrapping_mul(BASE).rotate_left(31)),
                    power.wrapping_mul(BASE),
                )
            };
            self.piece_hashes.push(text.bytes().fold((0, 1), absorb));
        }
        piece
    }

    pub fn piece_text(&self, piece: u32) -> String {
        String::from_utf8_lossy(self.pieces.get(piece)).into_owned()
    }

    pub fn would_overflow(&self, text: u32, piece: u32) -> bool {
        self.links.get(text as usize).bytes as usize + self.pieces.get(piece).len() > limits::CONSOLE_BYTES
    }

    #[inline]
    pub fn append(&mut self, text: u32, piece: u32) -> u32 {
        let (before, (hash, power), added) =
            (self.links.get(text as usize), self.piece_hashes[piece as usize], self.pieces.get(piece).len());
        if added == 0 {
            return text;
        }
        let link = Link {
            before: text,
            piece,
            hash: before.hash.wrapping_mul(power).wrapping_add(hash),
            bytes: before.bytes + added as u32,
        };
        let Self { pieces, links, index, other_splits, .. } = self;
        let is_same = |number: u32| {
            let known = links.get(number as usize);
            if (known.before, known.piece) == (text, piece) {
                return true;
            } else if (known.hash, known.bytes) != (link.hash, link.bytes) {
                return false;
            }
            let bytes = |last| backwards(pieces, links, last).flat_map(|piece| piece.iter().rev());
            let is_same = other_splits.get(&(text, piece)) == Some(&number) || bytes(known).eq(bytes(link));
            other_splits.extend(is_same.then_some(((text, piece), number)));
            is_same
        };
        index.find_or_add(index_hash(link), is_same).unwrap_or_else(|number| {
            self.links.push(link);
            number
        })
    }

    pub fn text(&self, text: u32) -> String {
        let mut pieces: Vec<_> = backwards(&self.pieces, &self.links, self.links.get(text as usize)).collect();
        pieces.reverse();
        String::from_utf8(pieces.concat()).expect("each piece is whole text")
    }

    pub fn bytes(&self) -> u64 {
        let small_tables = self.piece_hashes.capacity() * 16 + self.other_splits.capacity() * 16;
        self.pieces.bytes() + self.links.bytes() + self.index.bytes() + small_tables as u64
    }
}
