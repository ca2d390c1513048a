//! What programs see of files, what is on the disk, and the changes between the two.
//!
//! A power loss keeps any subset of those changes. Each is a write, a new size, or one operation on directories.

use serde::Serialize;
use tessera_store::{Id, Interner, ids};

use super::tree::{Inode, InodeId, Tree};
use crate::guest::Reply;
use crate::limits::{self, Limit};

ids! { ImageId; }

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Change {
    Write {
        inode: InodeId,
        offset: usize,
        data: Vec<u8>,
    },
    /// One that `discards` also wipes what lies beyond.
    Resize {
        inode: InodeId,
        size: usize,
        discards: bool,
    },
    /// Directories, names, and what those now lead to. A rename has two.
    Entries(Vec<(InodeId, String, Option<InodeId>)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum WriteKind {
    /// Of `sys_bwrite`.
    Block,
    Data,
    Size,
    Create,
    Remove,
    Rename,
}

/// Something that is yet to reach the disk, for people.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PendingWrite {
    pub kind: WriteKind,
    pub name: String,
    /// The data, the size or the new name.
    pub detail: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Unsynced {
    change: Change,
    description: PendingWrite,
    /// It is sure to survive, but must wait its turn behind one that is not.
    is_saved: bool,
}

/// One bit for each unsynced change, the oldest lowest.
pub type Survivors = u64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FileSystem {
    pub cached: Tree,
    /// Only while the power can fail.
    pub durable: Option<Tree>,
    unsynced: Vec<Unsynced>,
}

impl Change {
    /// Those that it alters.
    fn inodes(&self) -> Vec<InodeId> {
        match self {
            Self::Write { inode, .. } | Self::Resize { inode, .. } => vec![*inode],
            Self::Entries(entries) => entries.iter().map(|entry| entry.0).collect(),
        }
    }

    fn names(&self, id: InodeId) -> bool {
        matches!(self, Self::Entries(entries) if entries.iter().any(|entry| entry.2 == Some(id)))
    }

    fn apply(&self, tree: &mut Tree) {
        let file = |inode: &InodeId| match tree.get(*inode) {
            Some(Inode::File { data, size }) => (data.to_vec(), *size),
            _ => unreachable!("only files have data"),
        };
        let (inode, data, size) = match self {
            Self::Entries(entries) => return entries.iter().for_each(|it| tree.set_entry(it.0, &it.1, it.2)),
            Self::Write { inode, offset, data: written } => {
                let (mut data, size) = file(inode);
                data.resize(data.len().max(offset + written.len()), 0);
                data[*offset..][..written.len()].copy_from_slice(written);
                (inode, data, size)
            }
            Self::Resize { inode, size, discards } => {
                let mut data = file(inode).0;
                data.resize(if *discards { *size } else { data.len().max(*size) }, 0);
                (inode, data, *size)
            }
        };
        tree.put(*inode, Some(Inode::File { data: data.into(), size }));
    }
}

impl FileSystem {
    pub fn new(tree: Tree, can_lose_power: bool) -> Self {
        Self { durable: can_lose_power.then(|| tree.clone()), cached: tree, unsynced: Vec::new() }
    }

    /// It has no name yet. One that is not `for_disk` never will.
    pub fn add(&mut self, inode: Inode, for_disk: bool) -> Result<InodeId, Reply> {
        let is_free = |id: &InodeId| self.durable.iter().chain([&self.cached]).all(|tree| tree.get(*id).is_none());
        let id = (0..limits::INODES).map(InodeId).find(is_free).ok_or(Reply::Refused(Limit::Inodes))?;
        self.durable.iter_mut().filter(|_| for_disk).for_each(|tree| tree.put(id, Some(inode.clone())));
        self.cached.put(id, Some(inode));
        Ok(id)
    }

    pub fn change(&mut self, change: Change, (kind, name, detail): (WriteKind, &str, &str), is_saved: bool) {
        change.apply(&mut self.cached);
        if self.durable.as_ref().is_some_and(|tree| tree.get(change.inodes()[0]).is_some()) {
            let description = PendingWrite { kind, name: name.into(), detail: detail.into() };
            self.unsynced.push(Unsynced { change, description, is_saved });
            self.settle();
        }
    }

    /// The changes to one inode, or to all.
    pub fn sync(&mut self, inode: Option<InodeId>) {
        for unsynced in &mut self.unsynced {
            unsynced.is_saved |= inode.is_none_or(|inode| unsynced.change.inodes().contains(&inode));
        }
        self.settle();
    }

    /// Moves to the disk what is saved and waits for nothing.
    fn settle(&mut self) {
        let (Some(durable), mut waiting) = (&mut self.durable, Vec::new()) else { return };
        self.unsynced.retain(|Unsynced { change, is_saved, .. }| {
            let stays = !is_saved || change.inodes().iter().any(|inode| waiting.contains(inode));
            if stays {
                waiting.extend(change.inodes())
            } else {
                change.apply(durable)
            }
            stays
        });
    }

    /// Frees the inodes that have no name and are not `held`, and that no power loss could bring back.
    pub fn free_inodes(&mut self, held: &[InodeId]) {
        let is_nameless = |tree: &Tree, id: InodeId| id != InodeId::ROOT && tree.links_to(id).next().is_none();
        for id in self.cached.ids() {
            if is_nameless(&self.cached, id) && !held.contains(&id) {
                self.cached.put(id, None);
            }
        }
        let Some(durable) = &mut self.durable else { return };
        for id in durable.ids() {
            let is_named_later = self.unsynced.iter().any(|it| it.change.names(id));
            if self.cached.get(id).is_none() && is_nameless(durable, id) && !is_named_later {
                // A rename out of a directory that is gone still matters to the other one.
                self.unsynced.retain(|it| it.change.inodes().iter().any(|&inode| inode != id));
                if self.unsynced.iter().all(|it| !it.change.inodes().contains(&id)) {
                    durable.put(id, None);
                }
            }
        }
    }

    /// Oldest first, each with whether it is among the survivors.
    pub fn fates(&self, survivors: Survivors) -> impl Iterator<Item = (&PendingWrite, bool)> {
        let in_doubt = self.unsynced.iter().zip(0..Survivors::BITS).filter(|(it, _)| !it.is_saved);
        in_doubt.map(move |(it, bit)| (&it.description, survivors >> bit & 1 == 1))
    }

    pub fn after_power_loss(&self, survivors: Survivors) -> Tree {
        let mut tree = self.durable.clone().unwrap_or_default();
        let kept =
            self.unsynced.iter().zip(0..Survivors::BITS).filter(|(it, bit)| it.is_saved || survivors >> bit & 1 == 1);
        kept.for_each(|(it, _)| it.change.apply(&mut tree));
        tree.repaired()
    }

    /// For each different thing that a power loss can leave, the least survivors that leave it. `None` for too many.
    pub fn outcomes(&self) -> Option<Vec<Survivors>> {
        let durable = self.durable.clone().filter(|_| self.unsynced.len() <= limits::UNSYNCED_CHANGES)?;
        let size = 1 + durable.total_size() + self.cached.total_size();
        let most = limits::DISK_IMAGES.min(limits::DISK_IMAGE_BYTES / size);
        let mut images = vec![(durable, 0)];
        for (bit, Unsynced { change, is_saved, .. }) in self.unsynced.iter().enumerate() {
            let mut changed = images.clone();
            for (tree, survivors) in &mut changed {
                change.apply(tree);
                *survivors |= 1 << bit;
            }
            images.retain(|_| !is_saved);
            images.extend(changed);
            images = Some(distinct(images)).filter(|images| images.len() <= most)?;
        }
        images.iter_mut().for_each(|image| image.0 = image.0.repaired());
        Some(distinct(images).into_iter().map(|image| image.1).collect())
    }
}

/// The first of each tree.
fn distinct(mut images: Vec<(Tree, Survivors)>) -> Vec<(Tree, Survivors)> {
    let mut seen = Interner::<Tree, ImageId>::default();
    images.retain(|image| seen.count() == seen.intern(&image.0).index());
    images
}
