//! Open files. One is made by each `open`, and shared by the descriptors that `dup` and `fork` make of it.

use super::cache::Change;
use super::{FileSystem, Inode, InodeId, Outcome, WriteKind, check_size};
use crate::guest::{Errno, FileLock, Reply, Subject};
use crate::limits::Limit;
use crate::os::{Caller, Descriptor, Target};
use crate::view::quote_bytes;
use crate::{Kernel, limits};

const O_ACCMODE: u32 = 3;
const O_CREAT: u32 = 0o100;
const O_EXCL: u32 = 0o200;
const O_TRUNC: u32 = 0o1000;
const O_APPEND: u32 = 0o2000;
const O_DSYNC: u32 = 0o10_000;
const O_DIRECTORY: u32 = 0o200_000;
const O_NOFOLLOW: u32 = 0o400_000;
const O_CLOEXEC: u32 = 0o2_000_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OpenFile {
    pub inode: InodeId,
    /// The path by which it was opened, for people.
    pub path: String,
    pub offset: u32,
    pub lock: Option<FileLock>,
    flags: u32,
}

impl OpenFile {
    pub fn new(inode: InodeId, path: &str, flags: u32) -> Self {
        Self { inode, path: path.into(), offset: 0, lock: None, flags: flags & (O_ACCMODE | O_APPEND | O_DSYNC) }
    }

    pub fn can_read(&self) -> bool {
        matches!(self.flags & O_ACCMODE, 0 | 2)
    }

    pub fn can_write(&self) -> bool {
        matches!(self.flags & O_ACCMODE, 1 | 2)
    }

    pub fn appends(&self) -> bool {
        self.flags & O_APPEND != 0
    }
}

impl FileSystem {
    fn open(&mut self, here: InodeId, path: &str, flags: u32) -> Outcome<InodeId> {
        let has = |flag: u32| flags & flag == flag;
        let follows = !has(O_NOFOLLOW) && !has(O_CREAT | O_EXCL);
        let inode =
            match has(O_CREAT).then(|| self.cached.place(here, path, follows && !path.ends_with('/'))).transpose()? {
                None => self.cached.existing(here, path, follows)?,
                Some(place) if place.ends_in_slash => return Err(Errno::IsDirectory.into()),
                Some(place) => match place.inode {
                    None => return self.create(&place, path, Inode::file(&[])),
                    Some(_) if has(O_EXCL) => return Err(Errno::Exists.into()),
                    Some(inode) => inode,
                },
            };
        match self.cached.get(inode) {
            Some(Inode::Directory(_)) if flags & (O_ACCMODE | O_CREAT | O_TRUNC) == 0 => Ok(inode),
            Some(Inode::Directory(_)) => Err(Errno::IsDirectory.into()),
            _ if has(O_DIRECTORY) => Err(Errno::NotDirectory.into()),
            Some(Inode::Symlink(_)) => Err(Errno::Loop.into()),
            _ if has(O_TRUNC) => self.resize(inode, path, 0, false).map(|()| inode),
            _ => Ok(inode),
        }
    }

    pub(super) fn resize(&mut self, inode: InodeId, path: &str, size: usize, is_saved: bool) -> Outcome<()> {
        check_size(self, inode, size)?;
        let before = self.cached.contents(inode).len();
        if size != before {
            let change = Change::Resize { inode, size, discards: size < before };
            self.change(change, (WriteKind::Size, path, &size.to_string()), is_saved);
        }
        Ok(())
    }

    pub(super) fn write(&mut self, open: &OpenFile, offset: usize, data: &[u8]) -> Outcome<()> {
        let (inode, is_saved) = (open.inode, open.flags & O_DSYNC != 0);
        let size = self.cached.contents(inode).len().max(offset.saturating_add(data.len()));
        check_size(self, inode, size)?;
        let change = Change::Write { inode, offset, data: data.to_vec() };
        self.change(change, (WriteKind::Data, &open.path, &quote_bytes(data)), is_saved);
        self.resize(inode, &open.path, size, is_saved)
    }
}

impl Kernel {
    pub(super) fn open_file(&mut self, caller: &mut Caller, path: &str, flags: u32) -> Outcome {
        let (here, process) = (self.process(caller).directory, caller.context.process);
        if self.process(caller).descriptors.len() >= limits::DESCRIPTORS as usize {
            return Err(Reply::Refused(Limit::Descriptors));
        }
        let inode = (path != "/dev/null").then(|| self.edit_files(caller, |files| files.open(here, path, flags)));
        let open = inode.transpose()?.map(|inode| OpenFile::new(inode, path, flags));
        Ok(Reply::Number(self.edit_processes(caller, |table| {
            let target = open.map_or(Target::Null, |open| table.add_open_file(open));
            table.add_descriptor(process, 0, Descriptor { target, closes_on_exec: flags & O_CLOEXEC != 0 })
        })))
    }

    /// With its number. Whatever else the descriptor leads to is this error.
    pub(super) fn open_file_behind(
        &mut self,
        caller: &Caller,
        descriptor: u32,
        error: Errno,
    ) -> Outcome<(u32, OpenFile)> {
        match self.target(caller, descriptor)? {
            Target::File(number) => Ok((number, self.process_table(caller.state).open_files[number].clone())),
            _ => Err(error.into()),
        }
    }

    fn move_to(&mut self, caller: &mut Caller, number: u32, offset: usize) {
        self.edit_processes(caller, |table| table.open_files[number].offset = offset as u32);
    }

    pub(in crate::os) fn read_file(&mut self, caller: &mut Caller, number: u32, count: usize) -> Outcome<Vec<u8>> {
        let OpenFile { inode, offset, .. } = self.process_table(caller.state).open_files[number];
        let tree = Some(self.look_at_files(caller)).filter(|it| !it.is_directory(inode)).ok_or(Errno::IsDirectory)?;
        let rest = tree.contents(inode).get(offset as usize..).unwrap_or_default();
        let data = rest[..count.min(rest.len())].to_vec();
        self.move_to(caller, number, offset as usize + data.len());
        Ok(data)
    }

    pub(in crate::os) fn write_file(&mut self, caller: &mut Caller, number: u32, data: &[u8]) -> Outcome<usize> {
        let open = self.process_table(caller.state).open_files[number].clone();
        let size = self.look_at_files(caller).contents(open.inode).len();
        let offset = if open.appends() { size } else { open.offset as usize };
        self.edit_files(caller, |files| files.write(&open, offset, data))?;
        self.move_to(caller, number, offset + data.len());
        Ok(data.len())
    }

    pub(super) fn seek(&mut self, caller: &mut Caller, descriptor: u32, offset: i64, whence: u32) -> Outcome {
        if self.target(caller, descriptor)? == Target::Null {
            return Ok(Reply::Number(0));
        }
        let (number, open) = self.open_file_behind(caller, descriptor, Errno::IllegalSeek)?;
        let origins = [0, open.offset as usize, self.look_at_files(caller).contents(open.inode).len()];
        let origin = *origins.get(whence as usize).ok_or(Errno::Invalid)? as i64;
        let offset = origin.checked_add(offset).filter(|&offset| offset >= 0).ok_or(Errno::Invalid)?;
        let offset = u32::try_from(offset).map_err(|_| Reply::Refused(Limit::FileBytes))?;
        self.move_to(caller, number, offset as usize);
        Ok(Reply::Number(offset))
    }

    pub(super) fn truncate(&mut self, caller: &mut Caller, subject: &Subject, size: i64) -> Outcome {
        let size = u64::try_from(size).map_err(|_| Errno::Invalid)?.try_into().unwrap_or(usize::MAX);
        let here = self.process(caller).directory;
        let (inode, path) = match subject {
            Subject::Path(path) => (self.look_at_files(caller).existing(here, path, true)?, path.clone()),
            Subject::Descriptor(descriptor) => {
                let open = self.open_file_behind(caller, *descriptor, Errno::Invalid)?.1;
                (open.can_write().then_some(open.inode).ok_or(Errno::Invalid)?, open.path)
            }
        };
        self.edit_files(caller, |files| match files.cached.is_directory(inode) {
            true => Err(Errno::IsDirectory.into()),
            false => files.resize(inode, &path, size, false).map(|()| Reply::Nothing),
        })
    }

    pub(super) fn sync_file(&mut self, caller: &mut Caller, descriptor: u32) -> Outcome {
        let inode = self.open_file_behind(caller, descriptor, Errno::Invalid)?.1.inode;
        self.edit_files(caller, |files| {
            files.sync(Some(inode));
            Ok(Reply::Nothing)
        })
    }

    pub(super) fn stat(&mut self, caller: &Caller, subject: &Subject, follows_link: bool) -> Outcome {
        const DEVICE: [u32; 4] = [0o20_666, 0, 1, 0];
        let here = self.process(caller).directory;
        let inode = match subject {
            Subject::Path(path) if path == "/dev/null" => return Ok(self.numbers(&DEVICE)),
            Subject::Path(path) => self.look_at_files(caller).existing(here, path, follows_link)?,
            Subject::Descriptor(descriptor) => match self.target(caller, *descriptor)? {
                Target::File(number) => self.process_table(caller.state).open_files[number].inode,
                Target::Pipe(..) => return Ok(self.numbers(&[0o10_600, 0, 1, 0])),
                _ => return Ok(self.numbers(&DEVICE)),
            },
        };
        let tree = self.look_at_files(caller);
        let names = tree.links_to(inode).count();
        let (mode, links, size) = match tree.get(inode) {
            Some(Inode::Directory(entries)) => {
                (0o40_755, 2 * names + entries.iter().filter(|entry| tree.is_directory(entry.1)).count(), 4096)
            }
            Some(Inode::Symlink(target)) => (0o120_777, names, target.len()),
            _ => (0o100_644, names, tree.contents(inode).len()),
        };
        Ok(self.numbers(&[mode, inode.0 + 2, links as u32, size as u32]))
    }
}
