//! Inodes, and the paths that lead to them.

use std::rc::Rc;

use crate::guest::{Errno, Reply};
use crate::limits::Limit;

/// As on Linux.
const MOST_LINKS_FOLLOWED: usize = 40;
const LONGEST_NAME: usize = 255;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InodeId(pub u32);

impl InodeId {
    /// It has `home` and `tmp` for good, and a program that looks for more in it is refused.
    pub const ROOT: Self = Self(0);
    /// Where a program starts.
    pub const HOME: Self = Self(1);
}

/// In order of name.
pub type Entries = Rc<Vec<(String, InodeId)>>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Inode {
    /// On the disk, data can lie beyond the size.
    File {
        data: Rc<[u8]>,
        size: usize,
    },
    Directory(Entries),
    Symlink(Rc<str>),
}

impl Inode {
    pub fn file(data: &[u8]) -> Self {
        Self::File { data: data.into(), size: data.len() }
    }

    pub fn directory() -> Self {
        Self::Directory(Rc::default())
    }
}

/// By number. It never ends in a free one.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Tree(Vec<Option<Inode>>);

/// Where a path ends.
pub struct Place {
    pub directory: InodeId,
    pub name: String,
    pub inode: Option<InodeId>,
    pub ends_in_slash: bool,
}

impl Tree {
    /// `files` are paths below `home`, and contents.
    pub fn with_files(files: &[(String, Rc<str>)]) -> Self {
        let mut tree = Self(vec![Some(Inode::directory())]);
        tree.ensure(InodeId::ROOT, "home", Inode::directory());
        tree.ensure(InodeId::ROOT, "tmp", Inode::directory());
        for (path, text) in files {
            let mut names = path.split('/');
            let last = names.next_back().unwrap_or_default();
            let directory = names.fold(InodeId::HOME, |parent, name| tree.ensure(parent, name, Inode::directory()));
            tree.ensure(directory, last, Inode::file(text.as_bytes()));
        }
        tree
    }

    fn ensure(&mut self, directory: InodeId, name: &str, inode: Inode) -> InodeId {
        self.entry(directory, name).unwrap_or_else(|| {
            let id = InodeId(self.0.len() as u32);
            self.put(id, Some(inode));
            self.set_entry(directory, name, Some(id));
            id
        })
    }

    pub fn get(&self, id: InodeId) -> Option<&Inode> {
        self.0.get(id.0 as usize)?.as_ref()
    }

    pub fn put(&mut self, id: InodeId, inode: Option<Inode>) {
        self.0.resize(self.0.len().max(id.0 as usize + 1), None);
        self.0[id.0 as usize] = inode;
        while self.0.pop_if(|last| last.is_none()).is_some() {}
    }

    pub fn ids(&self) -> Vec<InodeId> {
        (0..self.0.len() as u32).map(InodeId).filter(|&id| self.get(id).is_some()).collect()
    }

    pub fn inodes(&self) -> impl Iterator<Item = &Inode> {
        self.0.iter().flatten()
    }

    /// Empty for what is no file.
    pub fn contents(&self, id: InodeId) -> &[u8] {
        if let Some(Inode::File { data, size }) = self.get(id) { &data[..*size] } else { &[] }
    }

    pub fn total_size(&self) -> usize {
        self.inodes().map(|inode| if let Inode::File { data, .. } = inode { data.len() } else { 0 }).sum()
    }

    pub fn is_directory(&self, id: InodeId) -> bool {
        matches!(self.get(id), Some(Inode::Directory(_)))
    }

    /// Empty for what is no directory.
    pub fn entries(&self, id: InodeId) -> &[(String, InodeId)] {
        if let Some(Inode::Directory(entries)) = self.get(id) { entries } else { &[] }
    }

    fn entry(&self, directory: InodeId, name: &str) -> Option<InodeId> {
        self.entries(directory).iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn set_entry(&mut self, directory: InodeId, name: &str, inode: Option<InodeId>) {
        let mut entries = self.entries(directory).to_vec();
        entries.retain(|entry| entry.0 != name);
        if let Some(inode) = inode {
            entries.insert(entries.partition_point(|entry| *entry.0 < *name), (name.into(), inode));
        }
        self.put(directory, Some(Inode::Directory(entries.into())));
    }

    /// Each directory that lists it, and its name there.
    pub fn links_to(&self, id: InodeId) -> impl Iterator<Item = (InodeId, &str)> {
        let entries = |directory| self.entries(directory).iter().map(move |entry| (directory, entry));
        let all = (0..self.0.len() as u32).map(InodeId).flat_map(entries);
        all.filter(move |(_, entry)| entry.1 == id).map(|(directory, entry)| (directory, &*entry.0))
    }

    /// The root has none, and nor has a directory that was removed.
    fn parent(&self, directory: InodeId) -> Option<InodeId> {
        self.links_to(directory).next().map(|link| link.0)
    }

    pub fn is_within(&self, directory: InodeId, ancestor: InodeId) -> bool {
        std::iter::successors(Some(directory), |&it| self.parent(it)).any(|it| it == ancestor)
    }

    /// From the root, which itself has the empty one.
    pub fn path_of(&self, id: InodeId) -> Option<String> {
        if id == InodeId::ROOT {
            return Some(String::new());
        }
        let (directory, name) = self.links_to(id).next()?;
        Some(format!("{}/{name}", self.path_of(directory)?))
    }

    /// Follows each symbolic link on the way, and one at the end if it is asked to.
    pub fn place(&self, start: InodeId, path: &str, follows_last: bool) -> Result<Place, Reply> {
        fn backwards(path: &str) -> impl Iterator<Item = &str> {
            path.rsplit('/').filter(|name| !name.is_empty())
        }
        let (mut directory, mut rest, mut ends_in_slash, mut path) = (start, Vec::new(), false, path);
        for _ in 0..=MOST_LINKS_FOLLOWED {
            if path.is_empty() {
                return Err(Errno::NoEntry.into());
            } else if path.starts_with('/') {
                directory = InodeId::ROOT;
            }
            ends_in_slash |= rest.is_empty() && path.ends_with('/');
            rest.extend(backwards(path));
            path = loop {
                let name = rest.pop().unwrap_or(".");
                match self.step_into(directory, name)? {
                    Some(id)
                        if let Some(Inode::Symlink(target)) = self.get(id)
                            && (follows_last || !rest.is_empty()) =>
                    {
                        break target;
                    }
                    inode if rest.is_empty() => {
                        return Ok(Place { directory, name: name.into(), inode, ends_in_slash });
                    }
                    inode => directory = inode.ok_or(Errno::NoEntry)?,
                }
            };
        }
        Err(Errno::Loop.into())
    }

    fn step_into(&self, directory: InodeId, name: &str) -> Result<Option<InodeId>, Reply> {
        match name {
            _ if !self.is_directory(directory) => Err(Errno::NotDirectory.into()),
            _ if name.len() > LONGEST_NAME => Err(Errno::NameTooLong.into()),
            "." => Ok(Some(directory)),
            _ if directory == InodeId::ROOT => {
                self.entry(directory, name).map(Some).ok_or(Reply::Refused(Limit::ForeignPath))
            }
            ".." => Ok(self.parent(directory)),
            _ => Ok(self.entry(directory, name)),
        }
    }

    pub fn existing(&self, start: InodeId, path: &str, follows_last: bool) -> Result<InodeId, Reply> {
        let place = self.place(start, path, follows_last || path.ends_with('/'))?;
        let inode = place.inode.ok_or(Errno::NoEntry)?;
        if place.ends_in_slash && !self.is_directory(inode) { Err(Errno::NotDirectory.into()) } else { Ok(inode) }
    }

    /// What `fsck` makes of a disk: a directory keeps one name, and what has no name or lies beyond a size goes.
    pub fn repaired(&self) -> Self {
        let (mut repaired, mut pending) = (Self(vec![Some(Inode::directory())]), vec![InodeId::ROOT]);
        while let Some(directory) = pending.pop() {
            for (name, id) in self.entries(directory) {
                let inode = match self.get(*id) {
                    Some(Inode::Directory(_)) if repaired.get(*id).is_some() => continue,
                    Some(Inode::Directory(_)) => Some(Inode::directory()),
                    Some(Inode::File { data, size }) if data.len() > *size => Some(Inode::file(&data[..*size])),
                    other => other.cloned(),
                };
                pending.push(*id);
                repaired.put(*id, inode);
                repaired.set_entry(directory, name, Some(*id));
            }
        }
        repaired
    }
}
