//! Descriptors: each process's numbers for the console, pipes and open files.

use super::files::{OpenFile, Outcome};
use super::process_table::ProcessTable;
use super::{Caller, End};
use crate::guest::{BytesId, Call, DescriptorKind, Errno, Reply};
use crate::limits::{self, Limit};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    /// The three that the first process starts with.
    Input,
    Output,
    Error,
    Null,
    Pipe(u32, End),
    /// One of `ProcessTable::open_files`.
    File(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Descriptor {
    pub target: Target,
    pub closes_on_exec: bool,
}

impl ProcessTable {
    pub fn target(&self, process: ProcessIndex, descriptor: u32) -> Result<Target, Errno> {
        let open = self.processes.get(&process).and_then(|process| process.descriptors.get(descriptor));
        open.map(|open| open.target).ok_or(Errno::BadDescriptor)
    }

    /// The same, if it is open for reading or for writing.
    pub fn target_for(&self, process: ProcessIndex, descriptor: u32, end: End) -> Result<Target, Errno> {
        let is_fit = |target: &Target| match *target {
            Target::Input => end == End::Read,
            Target::Output | Target::Error => end == End::Write,
            Target::Null => true,
            Target::Pipe(_, own) => own == end,
            Target::File(number) if end == End::Read => self.open_files[number].can_read(),
            Target::File(number) => self.open_files[number].can_write(),
        };
        self.target(process, descriptor).ok().filter(is_fit).ok_or(Errno::BadDescriptor)
    }

    /// The processes that have a descriptor for it.
    pub fn holders(&self, target: Target) -> impl Iterator<Item = ProcessIndex> {
        self.entries().filter(move |(_, it)| it.descriptors.values().any(|it| it.target == target)).map(|it| it.0)
    }

    pub(super) fn is_held(&self, target: Target) -> bool {
        self.holders(target).next().is_some()
    }

    pub(super) fn add_descriptor(&mut self, process: ProcessIndex, least: u32, descriptor: Descriptor) -> u32 {
        self.own(process).descriptors.add(least, descriptor)
    }

    pub(super) fn add_open_file(&mut self, open: OpenFile) -> Target {
        Target::File(self.open_files.add(1, open))
    }

    /// Pipes and open files go with their last descriptors.
    pub(super) fn close_where(&mut self, process: ProcessIndex, closes: &dyn Fn(u32, &Descriptor) -> bool) {
        self.own(process).descriptors.retain(|number, descriptor| !closes(number, descriptor));
        self.drop_unused();
    }

    fn drop_unused(&mut self) {
        let (mut pipes, mut open_files) = (std::mem::take(&mut self.pipes), std::mem::take(&mut self.open_files));
        pipes.retain(|pipe, _| [End::Read, End::Write].iter().any(|&end| self.is_held(Target::Pipe(pipe, end))));
        open_files.retain(|number, _| self.is_held(Target::File(number)));
        (self.pipes, self.open_files) = (pipes, open_files);
    }
}

impl Kernel {
    pub(super) fn target(&mut self, caller: &Caller, descriptor: u32) -> Result<Target, Errno> {
        self.note_read(caller, Resource::Processes);
        self.process_table(caller.state).target(caller.context.process, descriptor)
    }

    /// What a read or a write goes to. `None` for any other call, and for one that fails or moves no byte.
    pub(super) fn target_of_transfer(&self, state: State, process: ProcessIndex, call: Call) -> Option<Target> {
        let (descriptor, end, is_empty) = match call {
            Call::Read { descriptor, count } => (descriptor, End::Read, count == 0),
            Call::Write { descriptor, data, .. } => (descriptor, End::Write, self.tables.bytes.get(data).is_empty()),
            _ => return None,
        };
        let target = self.process_table(state).target_for(process, descriptor, end).ok();
        target.filter(|target| !is_empty || matches!(target, Target::Output | Target::Error))
    }

    /// The same for the caller's own call.
    pub(super) fn transfer(&mut self, caller: &Caller, call: Call) -> Option<Target> {
        self.note_read(caller, Resource::Processes);
        self.target_of_transfer(caller.state, caller.context.process, call)
    }

    pub(super) fn close(&mut self, caller: &mut Caller, descriptor: u32) -> Outcome {
        let (process, _) = (caller.context.process, self.target(caller, descriptor)?);
        self.edit_processes(caller, |table| table.close_where(process, &|number, _| number == descriptor));
        self.free_inodes(caller);
        Ok(Reply::Nothing)
    }

    pub(super) fn duplicate(
        &mut self,
        caller: &mut Caller,
        old: u32,
        onto: Option<u32>,
        closes_on_exec: bool,
    ) -> Outcome {
        let (process, copy) =
            (caller.context.process, Descriptor { target: self.target(caller, old)?, closes_on_exec });
        let is_full = self.process(caller).descriptors.len() >= limits::DESCRIPTORS as usize;
        self.edit_processes(caller, |table| match onto {
            None if is_full => Err(Reply::Refused(Limit::Descriptors)),
            None => Ok(Reply::Number(table.add_descriptor(process, 0, copy))),
            Some(limits::DESCRIPTORS..) => Err(Errno::BadDescriptor.into()),
            Some(new) if new == old && closes_on_exec => Err(Errno::Invalid.into()),
            Some(new) if new == old => Ok(Reply::Number(new)),
            Some(new) => {
                table.own(process).descriptors.put(new, copy);
                table.drop_unused();
                Ok(Reply::Number(new))
            }
        })
    }

    pub(super) fn set_closes_on_exec(&mut self, caller: &mut Caller, descriptor: u32, closes: bool) -> Outcome {
        let (process, _) = (caller.context.process, self.target(caller, descriptor)?);
        self.edit_processes(caller, |table| table.own(process).descriptors[descriptor].closes_on_exec = closes);
        Ok(Reply::Nothing)
    }

    /// See `Call::Examine`.
    pub(super) fn examine(&mut self, caller: &Caller, descriptor: u32) -> Outcome {
        let (target, process) = (self.target(caller, descriptor)?, caller.context.process);
        let table = self.process_table(caller.state);
        let open = if let Target::File(number) = target { Some(&table.open_files[number]) } else { None };
        let kind = match target {
            _ if open.is_some_and(|it| self.file_system(caller.state).cached.is_directory(it.inode)) => {
                DescriptorKind::Directory
            }
            Target::File(_) => DescriptorKind::File,
            Target::Input => DescriptorKind::Input,
            Target::Output | Target::Error => DescriptorKind::Console,
            Target::Pipe(..) => DescriptorKind::Pipe,
            Target::Null => DescriptorKind::Null,
        };
        let (offset, lock) = open.map_or((0, 0), |open| (open.offset, open.lock.map_or(0, |lock| lock as u32)));
        let [reads, writes] = [End::Read, End::Write].map(|end| table.target_for(process, descriptor, end).is_ok());
        let closes_on_exec = self.process(caller).descriptors[descriptor].closes_on_exec;
        let inode = open.map_or(0, |open| open.inode.0);
        Ok(self.numbers(&[kind as u32, offset, lock, reads.into(), writes.into(), closes_on_exec.into(), inode]))
    }

    pub(super) fn read(&mut self, caller: &mut Caller, descriptor: u32, count: usize) -> Outcome {
        self.note_read(caller, Resource::Processes);
        let data = match self.process_table(caller.state).target_for(caller.context.process, descriptor, End::Read)? {
            Target::Pipe(pipe, _) => self.read_pipe(caller, pipe, count),
            Target::File(number) => self.read_file(caller, number, count)?,
            Target::Input => self.read_input(caller, count),
            _ => Vec::new(),
        };
        Ok(Reply::Bytes(self.tables.bytes.intern(&data)))
    }

    fn read_input(&mut self, caller: &mut Caller, count: usize) -> Vec<u8> {
        let input = self.options.input.as_deref().unwrap_or_default().as_bytes();
        let rest = &input[self.process_table(caller.state).input_offset..];
        let data = rest[..count.min(rest.len())].to_vec();
        if !data.is_empty() {
            self.edit_processes(caller, |table| table.input_offset += data.len());
        }
        data
    }

    /// One to the console has become a `Print` or a `PrintError` by now.
    pub(super) fn write(&mut self, caller: &mut Caller, descriptor: u32, data: BytesId) -> Outcome {
        self.note_read(caller, Resource::Processes);
        let data = self.tables.bytes.get(data).to_vec();
        let count = match self.process_table(caller.state).target_for(caller.context.process, descriptor, End::Write)? {
            _ if data.is_empty() => 0,
            Target::Pipe(pipe, _) => self.write_pipe(caller, pipe, &data)?,
            Target::File(number) => self.write_file(caller, number, &data)?,
            _ => data.len(),
        };
        Ok(Reply::Number(count as u32))
    }
}
