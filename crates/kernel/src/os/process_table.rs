//! What the kernel knows of processes, their pipes and their open files. A model with the basic calls alone keeps the first table.

use std::collections::BTreeMap;

use tessera_store::{Interner, ids};

use super::files::{InodeId, OpenFile};
use super::numbered::Numbered;
use super::pipes::Pipe;
use super::signals::Signals;
use super::{Caller, Descriptor, FIRST_THREAD_ID, Target};
use crate::reduction::Resource;
use crate::{Kernel, Options, ProcessIndex, State};

/// The parent of orphans.
pub const INIT: u32 = 1;
/// The parent of the first process. Neither of the two leaves a zombie waiting.
pub const SHELL: u32 = 1000;

ids! { pub ProcessTableId; }

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Process {
    pub id: u32,
    pub parent: u32,
    /// What its first thread goes by within it. A library's thread that forks is still itself in the child.
    pub main_thread: u32,
    pub is_zombie: bool,
    /// As Linux packs it.
    pub status: u16,
    pub has_background_threads: bool,
    /// A submission has forked it or one of its ancestors.
    pub is_submissions: bool,
    pub descriptors: Numbered<Descriptor>,
    pub directory: InodeId,
    pub signals: Signals,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ProcessTable {
    /// Those that are running, or are yet to be waited for.
    pub processes: BTreeMap<ProcessIndex, Process>,
    /// These two are numbered from 1.
    pub pipes: Numbered<Pipe>,
    pub open_files: Numbered<OpenFile>,
    /// How much of standard input has been read.
    pub input_offset: usize,
}

pub struct ProcessTables(Interner<ProcessTable, ProcessTableId>);

impl ProcessTables {
    pub fn new(options: &Options) -> Self {
        let mut descriptors = Numbered::default();
        for target in [Target::Input, Target::Output, Target::Error] {
            descriptors.add(0, Descriptor { target, closes_on_exec: false });
        }
        let first = Process {
            id: FIRST_THREAD_ID as u32,
            parent: SHELL,
            main_thread: FIRST_THREAD_ID as u32,
            is_zombie: false,
            status: 0,
            has_background_threads: false,
            is_submissions: false,
            descriptors,
            directory: InodeId::HOME,
            signals: Signals::with_dispositions(options.handled_signals, options.ignored_signals),
        };
        let (processes, (pipes, open_files, input_offset)) =
            ([(ProcessIndex::FIRST, first)].into(), Default::default());
        Self(Interner::starting_with(ProcessTable { processes, pipes, open_files, input_offset }))
    }

    pub fn bytes(&self) -> u64 {
        const TABLE_BYTES: usize = 1_200;
        self.0.bytes(TABLE_BYTES)
    }
}

impl ProcessTable {
    pub fn entries(&self) -> impl Iterator<Item = (ProcessIndex, &Process)> {
        self.processes.iter().map(|(&index, process)| (index, process))
    }

    pub fn with_id(&self, id: u32) -> Option<ProcessIndex> {
        self.entries().find(|(_, process)| process.id == id).map(|(index, _)| index)
    }

    pub fn own(&mut self, process: ProcessIndex) -> &mut Process {
        self.processes.get_mut(&process).expect("a running process")
    }
}

impl Kernel {
    pub fn process_table(&self, state: State) -> &ProcessTable {
        self.process_tables.0.get(self.parts.process_table(state))
    }

    /// A property runs in the first process, even once that has gone.
    pub fn process(&self, caller: &Caller) -> &Process {
        let first = || &self.process_tables.0.get(ProcessTableId::default()).processes[&ProcessIndex::FIRST];
        self.process_table(caller.state).processes.get(&caller.context.process).unwrap_or_else(first)
    }

    pub fn edit_processes<T>(&mut self, caller: &mut Caller, edit: impl FnOnce(&mut ProcessTable) -> T) -> T {
        self.note_update(caller, Resource::Processes);
        let mut table = self.process_table(caller.state).clone();
        let result = edit(&mut table);
        // Once all is over, it no longer matters whether there ever was more than the first table.
        let id =
            if table.processes.is_empty() { ProcessTableId::default() } else { self.process_tables.0.intern(&table) };
        self.parts.set_process_table(&mut caller.state, id);
        result
    }
}
