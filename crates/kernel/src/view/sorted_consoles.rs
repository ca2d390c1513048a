//! Consoles in the order of their texts, without putting those together.
//!
//! A program that prints for ever has outputs whose total length is quadratic in their number. As chains of pieces they
//! form a tree, which this walks like a trie, so each piece is read once and only as far as the caller goes on.

use tessera_store::Id;

use crate::guest::Console;
use crate::{ConsoleId, System};

/// The empty console is nobody's child, so its id can stand for none.
const NONE: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Branches {
    first_child: u32,
    next_sibling: u32,
}

/// A console, and what is still unread of its last piece.
type Cursor<'a> = (&'a [u8], ConsoleId);

/// Cursors that have read the same text.
struct Group<'a> {
    cursors: Vec<Cursor<'a>>,
    /// That text is the first `start` bytes of an earlier group's, and then `added`.
    start: usize,
    added: &'a [u8],
    /// The filter is within those first bytes.
    has_matched: bool,
}

struct Walk<'a> {
    console: &'a Console,
    filter: &'a str,
    is_wanted: Vec<bool>,
    tree: Vec<Branches>,
    /// The last comes first.
    pending: Vec<Group<'a>>,
    /// The latest group's, as far as the filter has needed it.
    text: Vec<u8>,
}

impl System {
    /// Those of the consoles that contain `filter`.
    pub fn sorted_consoles<'a>(
        &'a self,
        consoles: impl Iterator<Item = ConsoleId>,
        filter: &'a str,
    ) -> impl Iterator<Item = ConsoleId> + 'a {
        let (console, mut is_wanted) = (&self.kernel.tables.console, vec![false]);
        for wanted in consoles {
            is_wanted.resize(is_wanted.len().max(wanted.index() + 1), false);
            is_wanted[wanted.index()] = true;
        }
        let mut tree = vec![Branches::default(); is_wanted.len()];
        for child in (1..tree.len()).rev() {
            if is_wanted[child] || tree[child].first_child != NONE {
                let parent = console.split_last(ConsoleId::new(child as u32)).0.index();
                tree[child].next_sibling = std::mem::replace(&mut tree[parent].first_child, child as u32);
            }
        }
        let root =
            Group { cursors: vec![(&[], ConsoleId::default())], start: 0, added: &[], has_matched: filter.is_empty() };
        Walk { console, filter, is_wanted, tree, pending: vec![root], text: Vec::new() }
    }
}

impl<'a> Walk<'a> {
    fn matches(&mut self, group: &Group) -> bool {
        if group.has_matched {
            return true;
        }
        self.text.truncate(group.start);
        self.text.extend(group.added);
        let fresh = &self.text[group.start.saturating_sub(self.filter.len())..];
        fresh.utf8_chunks().any(|chunk| chunk.valid().contains(self.filter))
    }

    /// Moves the cursor that has come to its end on to its children. Equal texts have one id, so there is at most one.
    fn pass_end(&self, cursors: &mut Vec<Cursor<'a>>) -> Option<ConsoleId> {
        let (_, ended) = cursors.swap_remove(cursors.iter().position(|cursor| cursor.0.is_empty())?);
        let mut child = self.tree[ended.index()].first_child;
        while child != NONE {
            cursors.push((self.console.split_last(ConsoleId::new(child)).1, ConsoleId::new(child)));
            child = self.tree[child as usize].next_sibling;
        }
        Some(ended)
    }
}

impl Iterator for Walk<'_> {
    type Item = ConsoleId;

    fn next(&mut self) -> Option<ConsoleId> {
        loop {
            let mut group = self.pending.pop()?;
            let (start, has_matched) = (group.start + group.added.len(), self.matches(&group));
            let ended = self.pass_end(&mut group.cursors);
            group.cursors.sort_unstable();
            for alike in group.cursors.chunk_by(|one, other| one.0[0] == other.0[0]).rev() {
                let (first, last) = (alike[0].0, alike[alike.len() - 1].0);
                let shared = if alike.len() == 1 {
                    first.len()
                } else {
                    first.iter().zip(last).take_while(|(a, b)| a == b).count()
                };
                let cursors = alike.iter().map(|&(unread, console)| (&unread[shared..], console)).collect();
                self.pending.push(Group { cursors, start, added: &first[..shared], has_matched });
            }
            if let Some(ended) = ended.filter(|ended| has_matched && self.is_wanted[ended.index()]) {
                return Some(ended);
            }
        }
    }
}
