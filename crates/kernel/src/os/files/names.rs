//! What directories list. Where a call is wrong in several ways, the error is the one that Linux gives.

use super::cache::Change;
use super::tree::Place;
use super::{FileSystem, Inode, InodeId, Outcome, Tree, WriteKind};
use crate::guest::{Errno, Reply};
use crate::limits::Limit;

/// Fails with the error of the first that holds.
fn rule_out<const N: usize>(faults: [(bool, Errno); N]) -> Outcome<()> {
    faults.into_iter().find(|fault| fault.0).map_or(Ok(()), |fault| Err(fault.1.into()))
}

impl Place {
    fn is_dots(&self) -> bool {
        matches!(&*self.name, "." | "..")
    }
}

impl Tree {
    pub(super) fn directory_at(&self, here: InodeId, path: &str) -> Outcome<InodeId> {
        let inode = self.existing(here, path, true)?;
        rule_out([(!self.is_directory(inode), Errno::NotDirectory)]).map(|()| inode)
    }

    pub(super) fn link_target(&self, here: InodeId, path: &str) -> Outcome<String> {
        match self.get(self.existing(here, path, false)?) {
            Some(Inode::Symlink(target)) => Ok(target.to_string()),
            _ => Err(Errno::Invalid.into()),
        }
    }

    fn vacancy(&self, here: InodeId, path: &str, is_for_directory: bool) -> Outcome<Place> {
        let place = self.place(here, path, false)?;
        rule_out([(place.inode.is_some(), Errno::Exists), (place.ends_in_slash && !is_for_directory, Errno::NoEntry)])?;
        Ok(place)
    }
}

impl FileSystem {
    fn set_entries(&mut self, entries: &[(&Place, Option<InodeId>)], description: (WriteKind, &str, &str)) -> Outcome {
        for (place, _) in entries {
            if place.directory == InodeId::ROOT {
                return Err(Reply::Refused(Limit::ForeignPath));
            }
            rule_out([(self.cached.path_of(place.directory).is_none(), Errno::NoEntry)])?;
        }
        let entries = entries.iter().map(|(place, inode)| (place.directory, place.name.clone(), *inode));
        self.change(Change::Entries(entries.collect()), description, false);
        Ok(Reply::Nothing)
    }

    pub(super) fn create(&mut self, place: &Place, path: &str, inode: Inode) -> Outcome<InodeId> {
        let inode = self.add(inode, true)?;
        self.set_entries(&[(place, Some(inode))], (WriteKind::Create, path, "")).map(|_| inode)
    }

    pub(super) fn make_directory(&mut self, here: InodeId, path: &str) -> Outcome {
        self.create(&self.cached.vacancy(here, path, true)?, path, Inode::directory()).map(|_| Reply::Nothing)
    }

    pub(super) fn symlink(&mut self, here: InodeId, target: &str, path: &str) -> Outcome {
        rule_out([(target.is_empty(), Errno::NoEntry)])?;
        self.create(&self.cached.vacancy(here, path, false)?, path, Inode::Symlink(target.into()))
            .map(|_| Reply::Nothing)
    }

    pub(super) fn link(&mut self, here: InodeId, from: &str, to: &str) -> Outcome {
        let (inode, place) = (self.cached.existing(here, from, false)?, self.cached.vacancy(here, to, false)?);
        rule_out([(self.cached.is_directory(inode), Errno::NotPermitted)])?;
        self.set_entries(&[(&place, Some(inode))], (WriteKind::Create, to, ""))
    }

    pub(super) fn unlink(&mut self, here: InodeId, path: &str) -> Outcome {
        let place = self.cached.place(here, path, false)?;
        let is_directory = self.cached.is_directory(place.inode.ok_or(Errno::NoEntry)?);
        rule_out([(is_directory, Errno::IsDirectory), (place.ends_in_slash, Errno::NotDirectory)])?;
        self.set_entries(&[(&place, None)], (WriteKind::Remove, path, ""))
    }

    pub(super) fn remove_directory(&mut self, here: InodeId, path: &str) -> Outcome {
        let place = self.cached.place(here, path, false)?;
        let inode = place.inode.ok_or(Errno::NoEntry)?;
        rule_out([
            (place.name == ".", Errno::Invalid),
            (!self.cached.is_directory(inode), Errno::NotDirectory),
            (!self.cached.entries(inode).is_empty(), Errno::NotEmpty),
        ])?;
        self.set_entries(&[(&place, None)], (WriteKind::Remove, path, ""))
    }

    pub(super) fn rename(&mut self, here: InodeId, from: &str, to: &str) -> Outcome {
        let tree = &self.cached;
        let (old, new) = (tree.place(here, from, false)?, tree.place(here, to, false)?);
        rule_out([(old.is_dots() || new.is_dots(), Errno::Busy)])?;
        let inode = old.inode.ok_or(Errno::NoEntry)?;
        let is_directory = tree.is_directory(inode);
        rule_out([
            (!is_directory && (old.ends_in_slash || new.ends_in_slash), Errno::NotDirectory),
            (tree.is_within(new.directory, inode), Errno::Invalid),
        ])?;
        match new.inode {
            Some(replaced) if replaced == inode => return Ok(Reply::Nothing),
            Some(replaced) => rule_out([
                (tree.is_within(old.directory, replaced), Errno::NotEmpty),
                (is_directory && !tree.is_directory(replaced), Errno::NotDirectory),
                (!is_directory && tree.is_directory(replaced), Errno::IsDirectory),
                (!tree.entries(replaced).is_empty(), Errno::NotEmpty),
            ])?,
            None => {}
        }
        self.set_entries(&[(&old, None), (&new, Some(inode))], (WriteKind::Rename, from, to))
    }
}
