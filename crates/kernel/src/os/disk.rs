//! Disks: persisted blocks, and buffered writes in the order in which each block was first written.

use rustc_hash::FxHashMap;
use tessera_store::{Interner, Slices, ids};

use super::Caller;
use super::files::FileSystemId;
use super::objects::stand_in_handles;
use crate::guest::{BlockImage, BytesId, Reply};
use crate::reduction::Resource;
use crate::{Kernel, State};

ids! {
    /// A value that a guest has saved: a key or a block.
    pub BlockId;
    /// The default is an empty disk.
    pub DiskId;
}

/// A key and a block.
pub type DiskEntry = [BlockId; 2];

pub struct Disk {
    saved: Slices<u8, BytesId>,
    /// Each with the start of `Call::Describe` for each handle in it.
    blocks: Interner<(BytesId, Vec<[u32; 2]>), BlockId>,
    /// For each key: the one that stands for all keys equal to it, as 1 does for `True`.
    names: FxHashMap<BlockId, BlockId>,
    disks: Interner<Contents, DiskId>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Contents {
    power_losses: u32,
    files: FileSystemId,
    /// In order of name.
    persisted: Vec<DiskEntry>,
    buffered: Vec<DiskEntry>,
    /// Buffered values that later ones have replaced. They are kept only while power can still fail.
    overwritten: Vec<DiskEntry>,
}

impl Default for Disk {
    fn default() -> Self {
        let (saved, blocks, names) = Default::default();
        Self { saved, blocks, names, disks: Interner::starting_with(Contents::default()) }
    }
}

impl Kernel {
    pub(super) fn read_block(&mut self, caller: &Caller, key: BlockId) -> Reply {
        self.note_read(caller, Resource::Disk);
        self.tables.disk.read(self.parts.disk(caller.state), key).map_or(Reply::Nothing, Reply::Block)
    }

    pub(super) fn write_block(&mut self, caller: &mut Caller, entry: DiskEntry) -> Reply {
        self.note_update(caller, Resource::Disk);
        let disk = self.parts.disk(caller.state);
        let written = self.tables.disk.write(disk, entry, self.power_can_fail(disk));
        self.parts.set_disk(&mut caller.state, written);
        Reply::Nothing
    }

    /// Empties the buffer, persisting a subset of it or else all.
    pub(super) fn persist(&mut self, caller: &mut Caller, subset: Option<u32>) -> Reply {
        self.note_update(caller, Resource::Disk);
        let (disks, disk) = (&mut self.tables.disk, self.parts.disk(caller.state));
        let persisted = disks.persist(disk, disks.survivors(disk, subset), disks.power_losses(disk));
        self.parts.set_disk(&mut caller.state, persisted);
        Reply::Nothing
    }

    /// Blocks and files alike.
    pub(super) fn sync(&mut self, caller: &mut Caller) -> Reply {
        if self.options.has_files {
            let mut files = self.file_system(caller.state).clone();
            files.sync(None);
            self.put_files(caller, files);
            self.free_inodes(caller);
        }
        self.persist(caller, None)
    }

    pub fn images(&self, entries: &[DiskEntry]) -> Vec<BlockImage<'_>> {
        let (disk, mut handles) = (&self.tables.disk, stand_in_handles());
        let image = |&[key, block]: &DiskEntry| BlockImage {
            key: disk.saved(key),
            block: disk.saved(block),
            objects: disk
                .objects(block)
                .iter()
                .zip(&mut handles)
                .map(|(object, handle)| (handle, object.into()))
                .collect(),
        };
        entries.iter().map(image).collect()
    }

    pub fn persisted_images(&self, state: State) -> Vec<BlockImage<'_>> {
        self.images(self.tables.disk.persisted(self.parts.disk(state)))
    }

    pub fn buffered_images(&self, state: State) -> Vec<BlockImage<'_>> {
        self.images(self.tables.disk.buffered(self.parts.disk(state)))
    }
}

impl Disk {
    pub fn block(&mut self, saved: &[u8], objects: Vec<[u32; 2]>) -> BlockId {
        self.blocks.intern(&(self.saved.intern(saved), objects))
    }

    /// `simplest` is the same for all keys that are equal.
    pub fn key(&mut self, saved: &[u8], simplest: &[u8]) -> BlockId {
        let (key, name) = (self.block(saved, Vec::new()), self.block(simplest, Vec::new()));
        self.names.insert(key, name);
        key
    }

    pub fn saved(&self, block: BlockId) -> &[u8] {
        self.saved.get(self.blocks.get(block).0)
    }

    pub fn objects(&self, block: BlockId) -> &[[u32; 2]] {
        &self.blocks.get(block).1
    }

    pub(crate) fn persisted(&self, disk: DiskId) -> &[DiskEntry] {
        &self.disks.get(disk).persisted
    }

    pub(crate) fn buffered(&self, disk: DiskId) -> &[DiskEntry] {
        &self.disks.get(disk).buffered
    }

    pub(crate) fn overwritten(&self, disk: DiskId) -> &[DiskEntry] {
        &self.disks.get(disk).overwritten
    }

    pub(crate) fn power_losses(&self, disk: DiskId) -> u32 {
        self.disks.get(disk).power_losses
    }

    pub(crate) fn files(&self, disk: DiskId) -> FileSystemId {
        self.disks.get(disk).files
    }

    pub(crate) fn with_files(&mut self, disk: DiskId, files: FileSystemId) -> DiskId {
        self.disks.intern(&Contents { files, ..self.disks.get(disk).clone() })
    }

    fn name(&self, key: BlockId) -> BlockId {
        self.names[&key]
    }

    pub(crate) fn read(&self, disk: DiskId, key: BlockId) -> Option<BlockId> {
        let Contents { persisted, buffered, .. } = self.disks.get(disk);
        buffered.iter().chain(persisted).find(|entry| self.name(entry[0]) == self.name(key)).map(|entry| entry[1])
    }

    pub(crate) fn write(&mut self, disk: DiskId, [key, block]: DiskEntry, may_lose_power: bool) -> DiskId {
        let (mut buffered, mut overwritten) = (self.buffered(disk).to_vec(), self.overwritten(disk).to_vec());
        match buffered.iter_mut().find(|entry| self.name(entry[0]) == self.name(key)) {
            Some(entry) => {
                overwritten.extend(may_lose_power.then_some(*entry));
                entry[1] = block;
                overwritten.retain(|earlier| earlier != entry);
            }
            None => buffered.push([key, block]),
        }
        self.disks.intern(&Contents { buffered, overwritten, ..self.disks.get(disk).clone() })
    }

    /// The values that a buffered block has had, oldest first.
    fn versions(&self, disk: DiskId, latest: DiskEntry) -> Vec<DiskEntry> {
        self.overwritten(disk).iter().copied().filter(|earlier| earlier[0] == latest[0]).chain([latest]).collect()
    }

    pub(crate) fn outcome_count(&self, disk: DiskId) -> usize {
        self.buffered(disk).iter().fold(1, |count, &entry| count.saturating_mul(self.versions(disk, entry).len() + 1))
    }

    /// What a power loss leaves of each buffered entry. The outcome has a digit for each, the first written highest:
    /// 0 for nothing, and otherwise the number of a version.
    pub(crate) fn remains(&self, disk: DiskId, mut outcome: usize) -> Vec<(DiskEntry, bool)> {
        let remain = |&entry: &DiskEntry| {
            let versions = self.versions(disk, entry);
            let digit = outcome % (versions.len() + 1);
            outcome /= versions.len() + 1;
            digit.checked_sub(1).map_or((entry, false), |version| (versions[version], true))
        };
        let mut remains: Vec<_> = self.buffered(disk).iter().rev().map(remain).collect();
        remains.reverse();
        remains
    }

    pub(crate) fn after_power_loss(&mut self, disk: DiskId, outcome: usize) -> DiskId {
        self.persist(disk, self.remains(disk, outcome), self.power_losses(disk) + 1)
    }

    /// Each buffered entry, and whether it is in the subset: the first one written is the highest bit.
    pub(crate) fn survivors(&self, disk: DiskId, subset: Option<u32>) -> Vec<(DiskEntry, bool)> {
        let buffered = self.buffered(disk);
        let survivor = |(&entry, bit): (&DiskEntry, usize)| (entry, subset.is_none_or(|bits| (bits >> bit) & 1 == 1));
        buffered.iter().zip((0..buffered.len()).rev()).map(survivor).collect()
    }

    fn persist(&mut self, disk: DiskId, survivors: Vec<(DiskEntry, bool)>, power_losses: u32) -> DiskId {
        let mut persisted = self.persisted(disk).to_vec();
        for ([key, block], _) in survivors.into_iter().filter(|survivor| survivor.1) {
            match persisted.binary_search_by_key(&self.name(key), |entry| self.name(entry[0])) {
                Ok(at) => persisted[at][1] = block,
                Err(at) => persisted.insert(at, [key, block]),
            }
        }
        self.disks.intern(&Contents { power_losses, files: self.files(disk), persisted, ..Contents::default() })
    }

    pub(crate) fn bytes(&self) -> u64 {
        const CONTENTS_BYTES: usize = 150;
        self.saved.bytes() + self.blocks.bytes(0) + self.disks.bytes(CONTENTS_BYTES) + self.names.capacity() as u64 * 10
    }
}
