//! Files. A call works on a copy of the file system, which replaces the state's if the call succeeds.

mod cache;
mod locks;
mod names;
mod open_files;
mod pages;
mod tree;

use std::cell::OnceCell;
use std::rc::Rc;

pub use cache::{FileSystem, PendingWrite, Survivors, WriteKind};
pub use open_files::OpenFile;
pub use pages::{FIRST_MAPPING, PageAccess};
use tessera_store::{Id, Interner, ids};
pub use tree::{Inode, InodeId, Tree};

use super::Caller;
use crate::guest::{Errno, FileCall, FileCallId, Reply};
use crate::limits::{self, Limit};
use crate::reduction::Resource;
use crate::{Kernel, Options, State};

ids! {
    /// The default has the files that the program is given.
    pub FileSystemId;
}

/// `Err` is an errno or a refusal.
pub type Outcome<T = Reply> = Result<T, Reply>;

pub struct FileSystems {
    all: Interner<FileSystem, FileSystemId>,
    /// Of a power loss, for each.
    outcomes: Vec<OnceCell<Option<Vec<Survivors>>>>,
    data_bytes: usize,
}

impl FileSystems {
    pub fn new(options: &Options) -> Self {
        let first = FileSystem::new(Tree::with_files(&options.files), options.crashes > 0);
        Self { all: Interner::starting_with(first), outcomes: vec![OnceCell::new()], data_bytes: 0 }
    }

    pub fn get(&self, id: FileSystemId) -> &FileSystem {
        self.all.get(id)
    }

    pub fn intern(&mut self, files: FileSystem) -> FileSystemId {
        let own_bytes = |inode: &Inode| match inode {
            Inode::File { data, .. } if Rc::strong_count(data) == 1 => data.len(),
            _ => 0,
        };
        let (added, id) = (files.cached.inodes().map(own_bytes).sum::<usize>(), self.all.intern(&files));
        if id.index() == self.outcomes.len() {
            self.outcomes.push(OnceCell::new());
            self.data_bytes += added;
        }
        id
    }

    pub fn outcomes(&self, id: FileSystemId) -> Option<&[Survivors]> {
        self.outcomes[id.index()].get_or_init(|| self.get(id).outcomes()).as_deref()
    }

    pub fn bytes(&self) -> u64 {
        const FILE_SYSTEM_BYTES: usize = 1_000;
        self.all.bytes(FILE_SYSTEM_BYTES) + self.data_bytes as u64
    }
}

fn check_size(files: &FileSystem, inode: InodeId, size: usize) -> Outcome<()> {
    let others = files.cached.total_size() - files.cached.contents(inode).len();
    if size > limits::FILE_BYTES.saturating_sub(others) { Err(Reply::Refused(Limit::FileBytes)) } else { Ok(()) }
}

impl Kernel {
    pub fn file_system_id(&self, state: State) -> FileSystemId {
        self.tables.disk.files(self.parts.disk(state))
    }

    pub fn file_system(&self, state: State) -> &FileSystem {
        self.file_systems.get(self.file_system_id(state))
    }

    fn look_at_files(&mut self, caller: &Caller) -> &Tree {
        self.note_read(caller, Resource::Disk);
        &self.file_system(caller.state).cached
    }

    fn edit_files<T>(&mut self, caller: &mut Caller, edit: impl FnOnce(&mut FileSystem) -> Outcome<T>) -> Outcome<T> {
        self.note_read(caller, Resource::Disk);
        let mut files = self.file_system(caller.state).clone();
        let result = edit(&mut files)?;
        self.put_files(caller, files);
        Ok(result)
    }

    pub(super) fn put_files(&mut self, caller: &mut Caller, files: FileSystem) {
        self.note_commuting_write(caller, Resource::Disk);
        let disk = self.tables.disk.with_files(self.parts.disk(caller.state), self.file_systems.intern(files));
        self.parts.set_disk(&mut caller.state, disk);
    }

    /// After a name, an open file or a working directory has gone.
    pub(super) fn free_inodes(&mut self, caller: &mut Caller) {
        if !self.options.has_files {
            return;
        }
        self.note_read(caller, Resource::Processes);
        self.note_read(caller, Resource::Disk);
        let table = self.process_table(caller.state);
        let held = table.open_files.values().map(|open| open.inode).chain(table.entries().map(|it| it.1.directory));
        let mut files = self.file_system(caller.state).clone();
        files.free_inodes(&held.collect::<Vec<_>>());
        if files != *self.file_system(caller.state) {
            self.put_files(caller, files);
        }
    }

    pub(super) fn file_call(&mut self, caller: &mut Caller, call: FileCallId) -> Outcome {
        use FileCall::*;
        self.note_read(caller, Resource::Processes);
        let here = self.process(caller).directory;
        let reply = match self.tables.file_calls.get(call).clone() {
            Open { path, flags } => self.open_file(caller, &path, flags)?,
            Duplicate { descriptor, onto, closes_on_exec } => {
                self.duplicate(caller, descriptor, onto, closes_on_exec)?
            }
            Seek { descriptor, offset, whence } => self.seek(caller, descriptor, offset, whence)?,
            Truncate { subject, size } => self.truncate(caller, &subject, size)?,
            Sync { descriptor } => self.sync_file(caller, descriptor)?,
            Stat { subject, follows_link } => self.stat(caller, &subject, follows_link)?,
            Map { descriptor, size } => self.map(caller, descriptor, size)?,

            Rename { from, to } => self.edit_files(caller, |files| files.rename(here, &from, &to))?,
            Link { from, to } => self.edit_files(caller, |files| files.link(here, &from, &to))?,
            Symlink { target, path } => self.edit_files(caller, |files| files.symlink(here, &target, &path))?,
            Unlink(path) => self.edit_files(caller, |files| files.unlink(here, &path))?,
            MakeDirectory(path) => self.edit_files(caller, |files| files.make_directory(here, &path))?,
            RemoveDirectory(path) => self.edit_files(caller, |files| files.remove_directory(here, &path))?,
            ReadLink(path) => {
                let target = self.look_at_files(caller).link_target(here, &path)?;
                self.text(&target)
            }
            List(path) => {
                let tree = self.look_at_files(caller);
                let entries = tree.entries(tree.directory_at(here, &path)?);
                let names: String = entries.iter().map(|entry| format!("{}/", entry.0)).collect();
                self.text(&names)
            }
            ChangeDirectory(path) => {
                let (directory, process) =
                    (self.look_at_files(caller).directory_at(here, &path)?, caller.context.process);
                self.edit_processes(caller, |table| table.own(process).directory = directory);
                Reply::Nothing
            }
        };
        self.free_inodes(caller);
        Ok(reply)
    }

    pub(super) fn working_directory(&mut self, caller: &Caller) -> Outcome {
        self.note_read(caller, Resource::Processes);
        let here = self.process(caller).directory;
        let path = self.look_at_files(caller).path_of(here).ok_or(Errno::NoEntry)?;
        Ok(self.text(if path.is_empty() { "/" } else { &path }))
    }

    fn text(&mut self, text: &str) -> Reply {
        Reply::Bytes(self.tables.bytes.intern(text.as_bytes()))
    }
}
