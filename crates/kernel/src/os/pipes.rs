//! Pipes.

use super::files::Outcome;
use super::signals::SIGPIPE;
use super::{Caller, Descriptor, Target};
use crate::guest::{Errno, Reply};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Read,
    Write,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pipe {
    pub data: Vec<u8>,
    capacity: usize,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Read { Self::Write } else { Self::Read }
    }
}

impl Kernel {
    pub(super) fn pipe(&mut self, caller: &mut Caller, capacity: u32, closes_on_exec: bool) -> Reply {
        let process = caller.context.process;
        let ends = self.edit_processes(caller, |table| {
            let pipe = table.pipes.add(1, Pipe { data: Vec::new(), capacity: capacity as usize });
            let descriptor = |end: End| Descriptor { target: Target::Pipe(pipe, end), closes_on_exec };
            [End::Read, End::Write].map(|end| table.add_descriptor(process, 0, descriptor(end)))
        });
        self.numbers(&ends)
    }

    /// For so many bytes to read, or room to write them. Nobody waits on a pipe whose other end is closed.
    pub(super) fn must_wait_for_pipe(
        &self,
        state: State,
        process: ProcessIndex,
        descriptor: u32,
        end: End,
        bytes: u16,
    ) -> bool {
        let table = self.process_table(state);
        let Ok(Target::Pipe(pipe, _)) = table.target_for(process, descriptor, end) else { return false };
        let Pipe { data, capacity } = &table.pipes[pipe];
        let available = if end == End::Read { data.len() } else { capacity - data.len() };
        let needed = Some(usize::from(bytes)).filter(|bytes| bytes <= capacity).unwrap_or(1);
        available < needed && table.is_held(Target::Pipe(pipe, end.other()))
    }

    pub(super) fn poll(&mut self, caller: &Caller, descriptor: u32) -> Reply {
        self.note_read(caller, Resource::Processes);
        Reply::Bool(!self.must_wait_for_pipe(caller.state, caller.context.process, descriptor, End::Read, 1))
    }

    pub(super) fn read_pipe(&mut self, caller: &mut Caller, pipe: u32, count: usize) -> Vec<u8> {
        self.edit_processes(caller, |table| {
            let data = &mut table.pipes[pipe].data;
            data.drain(..data.len().min(count)).collect()
        })
    }

    pub(super) fn write_pipe(&mut self, caller: &mut Caller, pipe: u32, data: &[u8]) -> Outcome<usize> {
        if !self.process_table(caller.state).is_held(Target::Pipe(pipe, End::Read)) {
            self.send(caller, caller.context.process, SIGPIPE);
            return Err(Errno::BrokenPipe.into());
        }
        Ok(self.edit_processes(caller, |table| {
            let pipe = &mut table.pipes[pipe];
            let count = data.len().min(pipe.capacity - pipe.data.len());
            pipe.data.extend(&data[..count]);
            count
        }))
    }
}
