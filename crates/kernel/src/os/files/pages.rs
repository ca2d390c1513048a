//! Shared pages. They are the cached bytes of a file, which for an anonymous mapping has no name.
//!
//! A mapping is a descriptor that programs cannot name, so that fork, exec and exit treat it rightly.

use std::ops::Range;

use super::{Inode, InodeId, OpenFile, Outcome};
use crate::guest::{BytesId, Call, Errno, Reply};
use crate::limits::Limit;
use crate::os::{Caller, Descriptor, Target};
use crate::state::Context;
use crate::{Kernel, State};

pub const FIRST_MAPPING: u32 = 1 << 15;

pub struct PageAccess {
    inode: InodeId,
    pub bytes: Range<usize>,
    pub is_write: bool,
}

impl PageAccess {
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let overlap = self.bytes.start.max(other.bytes.start)..self.bytes.end.min(other.bytes.end);
        self.inode == other.inode && !overlap.is_empty() && (self.is_write || other.is_write)
    }
}

impl Kernel {
    pub(super) fn map(&mut self, caller: &mut Caller, descriptor: Option<u32>, size: u32) -> Outcome {
        if self.options.buffers_stores() {
            return Err(Reply::Refused(Limit::WeakPages));
        }
        let target = match descriptor {
            Some(descriptor) => Target::File(self.open_file_behind(caller, descriptor, Errno::Invalid)?.0),
            None => {
                let inode = self.edit_files(caller, |files| {
                    let inode = files.add(Inode::file(&[]), false)?;
                    files.resize(inode, "", size as usize, false).map(|()| inode)
                })?;
                self.edit_processes(caller, |table| table.add_open_file(OpenFile::new(inode, "", 2)))
            }
        };
        let (process, mapping) = (caller.context.process, Descriptor { target, closes_on_exec: true });
        Ok(Reply::Number(self.edit_processes(caller, |table| table.add_descriptor(process, FIRST_MAPPING, mapping))))
    }

    /// What a thread in this call is about to do to shared pages.
    pub fn page_access(&self, state: State, context: &Context) -> Option<PageAccess> {
        let (mapping, offset, length, is_write) = match context.call {
            Call::LoadPages { mapping, offset, length } => (mapping, offset, length as usize, false),
            Call::StorePages { mapping, offset, data } => (mapping, offset, self.tables.bytes.get(data).len(), true),
            _ => return None,
        };
        let table = self.process_table(state);
        let Ok(Target::File(number)) = table.target(context.process, mapping.into()) else { return None };
        let bytes = offset as usize..offset as usize + length;
        Some(PageAccess { inode: table.open_files[number].inode, bytes, is_write })
    }

    fn mapped(&mut self, caller: &Caller, mapping: u16, offset: u32, length: usize) -> Outcome<(OpenFile, Vec<u8>)> {
        let open = self.open_file_behind(caller, mapping.into(), Errno::Invalid)?.1;
        let bytes = self.look_at_files(caller).contents(open.inode).get(offset as usize..offset as usize + length);
        Ok((open, bytes.ok_or(Reply::Refused(Limit::PageBeyondFile))?.to_vec()))
    }

    pub(in crate::os) fn load_pages(&mut self, caller: &Caller, mapping: u16, offset: u32, length: u32) -> Outcome {
        let bytes = self.mapped(caller, mapping, offset, length as usize)?.1;
        Ok(Reply::Bytes(self.tables.bytes.intern(&bytes)))
    }

    pub(in crate::os) fn store_pages(
        &mut self,
        caller: &mut Caller,
        mapping: u16,
        offset: u32,
        data: BytesId,
    ) -> Outcome {
        let data = self.tables.bytes.get(data).to_vec();
        let open = self.mapped(caller, mapping, offset, data.len())?.0;
        self.edit_files(caller, |files| files.write(&open, offset as usize, &data)).map(|()| Reply::Nothing)
    }
}
