//! Console texts as chains of interned pieces. Equal text has one id, however it was split into writes.

use rustc_hash::FxHashMap;

use tessera_store::{Chunked, Id, Index, Slices, ids, mix};

use super::Caller;
use crate::guest::Reply;
use crate::reduction::Resource;
use crate::{Kernel, limits};

ids! {
    /// All that has been printed. The default is nothing.
    pub ConsoleId;
    /// What one call prints.
    pub PieceId;
}

const BASE: u64 = 0x2545_f491_4f6c_dd1d;

#[derive(Clone, Copy)]
struct Link {
    before: ConsoleId,
    piece: PieceId,
    /// A polynomial hash of the whole text, which does not depend on the splits.
    hash: u64,
    bytes: u32,
}

pub struct Console {
    pieces: Slices<u8, PieceId>,
    /// For each piece: its hash, and `BASE` to the power of its length.
    piece_hashes: Vec<(u64, u64)>,
    links: Chunked<Link>,
    index: Index,
    /// Other splits of texts that are in `links`, so that each is compared in full only once.
    other_splits: FxHashMap<(ConsoleId, PieceId), u32>,
}

fn index_hash(link: Link) -> u32 {
    (mix(link.hash, link.bytes.into()).wrapping_mul(BASE) >> 32) as u32
}

impl Default for Console {
    fn default() -> Self {
        let (pieces, piece_hashes, links, index, other_splits) = Default::default();
        let mut console = Self { pieces, piece_hashes, links, index, other_splits };
        let empty = Link { before: ConsoleId::default(), piece: console.piece(""), hash: 0, bytes: 0 };
        console.links.push(empty);
        console.index.find_or_add(index_hash(empty), |_| false).ok();
        console
    }
}

/// The pieces of the text that ends with `last`, from the last to the first.
fn backwards<'a>(
    pieces: &'a Slices<u8, PieceId>,
    links: &'a Chunked<Link>,
    last: Link,
) -> impl Iterator<Item = &'a [u8]> {
    std::iter::successors(Some(last), |link| {
        (link.before != ConsoleId::default()).then(|| links.get(link.before.index()))
    })
    .map(|link| pieces.get(link.piece))
}

impl Console {
    pub fn piece(&mut self, text: &str) -> PieceId {
        let piece = self.pieces.intern(text.as_bytes());
        if piece.index() == self.piece_hashes.len() {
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

    pub(crate) fn piece_text(&self, piece: PieceId) -> String {
        String::from_utf8_lossy(self.pieces.get(piece)).into_owned()
    }

    pub(crate) fn would_overflow(&self, text: ConsoleId, piece: PieceId) -> bool {
        self.links.get(text.index()).bytes as usize + self.pieces.get(piece).len() > limits::CONSOLE_BYTES
    }

    #[inline]
    pub(crate) fn append(&mut self, text: ConsoleId, piece: PieceId) -> ConsoleId {
        let (before, (hash, power), added) =
            (self.links.get(text.index()), self.piece_hashes[piece.index()], self.pieces.get(piece).len());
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
        ConsoleId::new(index.find_or_add(index_hash(link), is_same).unwrap_or_else(|number| {
            self.links.push(link);
            number
        }))
    }

    pub(crate) fn text(&self, text: ConsoleId) -> String {
        let mut pieces: Vec<_> = backwards(&self.pieces, &self.links, self.links.get(text.index())).collect();
        pieces.reverse();
        String::from_utf8(pieces.concat()).expect("each piece is whole text")
    }

    pub(crate) fn length(&self, text: ConsoleId) -> usize {
        self.links.get(text.index()).bytes as usize
    }

    /// The text before its last piece, which has a lower id, and that piece.
    pub(crate) fn split_last(&self, text: ConsoleId) -> (ConsoleId, &[u8]) {
        let link = self.links.get(text.index());
        (link.before, self.pieces.get(link.piece))
    }

    pub(crate) fn bytes(&self) -> u64 {
        let small_tables = self.piece_hashes.capacity() * 16 + self.other_splits.capacity() * 16;
        self.pieces.bytes() + self.links.bytes() + self.index.bytes() + small_tables as u64
    }
}

impl Kernel {
    /// Where the console is forgotten, all that matters of a text is whether it is empty.
    pub(super) fn as_remembered(&mut self, piece: PieceId) -> PieceId {
        if self.options.forgets_console && piece != PieceId::default() {
            self.tables.console.piece("…")
        } else {
            piece
        }
    }

    pub(super) fn print(&mut self, caller: &mut Caller, piece: PieceId) -> Reply {
        if !self.options.forgets_console {
            self.note_update(caller, Resource::Console);
            caller.state.console = self.tables.console.append(caller.state.console, piece);
        }
        Reply::Nothing
    }
}
