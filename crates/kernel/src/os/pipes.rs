//! Descriptors, and the pipes behind them.

use std::collections::BTreeMap;

use super::Caller;
use super::process_table::ProcessTable;
use crate::guest::{BytesId, Call, Errno, Reply};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

pub const STANDARD_ERROR: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Read,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Descriptor {
    /// `None` is the console.
    pub pipe: Option<u32>,
    pub end: End,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pipe {
    pub data: Vec<u8>,
    capacity: usize,
}

/// What a read or a write comes to.
#[derive(Clone, Copy, PartialEq)]
pub enum Transfer {
    ThroughPipe,
    ToConsole,
    /// It fails or moves no byte, and so is no step. The console is always at its end.
    Nothing,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Read { Self::Write } else { Self::Read }
    }
}

/// Under the lowest free number from `least` on, so that history leaves no trace.
fn add<T>(table: &mut BTreeMap<u32, T>, least: u32, value: T) -> u32 {
    let number = (least..).find(|number| !table.contains_key(number)).expect("a free number");
    table.insert(number, value);
    number
}

impl ProcessTable {
    /// The processes that have this end of the pipe open.
    pub fn holders(&self, pipe: u32, end: End) -> impl Iterator<Item = ProcessIndex> {
        let wanted = Descriptor { pipe: Some(pipe), end };
        self.entries().filter(move |(_, it)| it.descriptors.values().any(|&it| it == wanted)).map(|(index, _)| index)
    }

    fn is_held(&self, pipe: u32, end: End) -> bool {
        self.holders(pipe, end).next().is_some()
    }

    pub(super) fn drop_unused_pipes(&mut self) {
        let mut pipes = std::mem::take(&mut self.pipes);
        pipes.retain(|&pipe, _| self.is_held(pipe, End::Read) || self.is_held(pipe, End::Write));
        self.pipes = pipes;
    }

    /// The pipe, or `None` for the console.
    pub fn behind(&self, process: ProcessIndex, descriptor: u32, end: End) -> Result<Option<u32>, Errno> {
        let open = self.processes.get(&process).and_then(|process| process.descriptors.get(&descriptor));
        open.filter(|open| open.end == end).map(|open| open.pipe).ok_or(Errno::BadDescriptor)
    }
}

impl Kernel {
    fn behind(&mut self, caller: &Caller, descriptor: u32, end: End) -> Result<Option<u32>, Errno> {
        self.note_read(caller, Resource::Processes);
        self.process_table(caller.state).behind(caller.context.process, descriptor, end)
    }

    pub(super) fn is_open(&self, caller: &Caller, descriptor: u32) -> bool {
        self.process(caller).descriptors.contains_key(&descriptor)
    }

    pub(super) fn pipe(&mut self, caller: &mut Caller, capacity: u32) -> Reply {
        let process = caller.context.process;
        let ends = self.edit_processes(caller, |table| {
            let pipe = Some(add(&mut table.pipes, 1, Pipe { data: Vec::new(), capacity: capacity as usize }));
            [End::Read, End::Write].map(|end| add(&mut table.own(process).descriptors, 0, Descriptor { pipe, end }))
        });
        self.numbers(&ends)
    }

    pub(super) fn close(&mut self, caller: &mut Caller, descriptor: u32) -> Reply {
        let process = caller.context.process;
        self.edit_processes(caller, |table| {
            let closed = table.own(process).descriptors.remove(&descriptor);
            table.drop_unused_pipes();
            closed.map_or(Reply::Error(Errno::BadDescriptor), |_| Reply::Nothing)
        })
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
        let Ok(Some(pipe)) = table.behind(process, descriptor, end) else { return false };
        let Pipe { data, capacity } = &table.pipes[&pipe];
        let available = if end == End::Read { data.len() } else { capacity - data.len() };
        let needed = Some(usize::from(bytes)).filter(|bytes| bytes <= capacity).unwrap_or(1);
        available < needed && table.is_held(pipe, end.other())
    }

    pub(super) fn effect_of_transfer(&mut self, caller: &Caller, call: Call) -> Transfer {
        let (descriptor, end, is_empty) = match call {
            Call::Read { descriptor, count } => (descriptor, End::Read, count == 0),
            Call::Write { descriptor, data, .. } => (descriptor, End::Write, self.tables.bytes.get(data).is_empty()),
            _ => unreachable!("a read or a write"),
        };
        match self.behind(caller, descriptor, end) {
            Ok(Some(_)) if !is_empty => Transfer::ThroughPipe,
            Ok(None) if end == End::Write => Transfer::ToConsole,
            _ => Transfer::Nothing,
        }
    }

    pub(super) fn poll(&mut self, caller: &Caller, descriptor: u32) -> Reply {
        self.note_read(caller, Resource::Processes);
        Reply::Bool(!self.must_wait_for_pipe(caller.state, caller.context.process, descriptor, End::Read, 1))
    }

    pub(super) fn read(&mut self, caller: &mut Caller, descriptor: u32, count: u32) -> Reply {
        let data: Vec<u8> = match self.behind(caller, descriptor, End::Read) {
            Err(errno) => return Reply::Error(errno),
            Ok(None) => Vec::new(),
            Ok(Some(pipe)) => self.edit_processes(caller, |table| {
                let data = &mut table.pipes.get_mut(&pipe).expect("an open pipe").data;
                data.drain(..data.len().min(count as usize)).collect()
            }),
        };
        Reply::Bytes(self.tables.bytes.intern(&data))
    }

    pub(super) fn write(&mut self, caller: &mut Caller, descriptor: u32, data: BytesId) -> Reply {
        let Ok(Some(pipe)) = self.behind(caller, descriptor, End::Write) else {
            return Reply::Error(Errno::BadDescriptor);
        };
        let data = self.tables.bytes.get(data).to_vec();
        self.edit_processes(caller, |table| {
            if !table.is_held(pipe, End::Read) && !data.is_empty() {
                return Reply::Error(Errno::BrokenPipe);
            }
            let pipe = table.pipes.get_mut(&pipe).expect("an open pipe");
            let count = data.len().min(pipe.capacity - pipe.data.len());
            pipe.data.extend(&data[..count]);
            Reply::Number(count as u32)
        })
    }
}
