//! Fork, exec, exit and wait.

use tessera_search::State as _;

use super::process_table::{INIT, Process, SHELL};
use super::threads::id_of;
use super::{Caller, ProcessTableId};
use crate::guest::{Answer, BlockId, Call, Entry, Errno, Reply, Task, ThreadKind};
use crate::reduction::Resource;
use crate::state::{Context, Phase};
use crate::{Kernel, ProcessIndex, State, System};

impl System {
    /// Copies the process with the calling thread alone.
    pub(crate) fn fork(&mut self, caller: &mut Caller) -> Reply {
        let (kernel, parent) = (&mut self.kernel, caller.context.process);
        let thread = kernel.parts.thread_count(caller.state);
        let process = ProcessIndex(kernel.parts.process_count(caller.state) as u16);
        kernel.note_update(caller, Resource::Numbering);
        kernel.note_read(caller, Resource::Memory(parent));

        let memory = kernel.parts.memory(caller.state, parent);
        kernel.parts.set_memory(&mut caller.state, process, memory);
        let original = (caller.state, parent);
        kernel.copy_objects(&mut caller.state, process, original);
        if kernel.options.keeps_processes {
            kernel.pass_on_locks(caller, process, thread);
            let main_thread = if kernel.options.has_library_threads { kernel.identity(caller) } else { id_of(thread) };
            let Process { id: parent, descriptors, .. } = kernel.process(caller).clone();
            let (is_zombie, status, has_background_threads) = (false, 0, false);
            let child = Process {
                id: id_of(thread),
                parent,
                main_thread,
                is_zombie,
                status,
                has_background_threads,
                descriptors,
            };
            kernel.edit_processes(caller, |table| table.processes.insert(process, child));
        }

        let kind = if caller.context.kind == ThreadKind::Bare { ThreadKind::Bare } else { ThreadKind::Foreground };
        let context = Context { process, kind, call: Call::Forked, phase: Phase::AtSwitch, ..caller.context };
        kernel.parts.set_context(&mut caller.state, thread, &context);
        // What only the parent's other threads held is garbage in the child.
        caller.state = self.save_again(caller.state, thread);
        self.kernel.collect_objects(&mut caller.state);
        Reply::Number(id_of(thread))
    }

    /// The process starts afresh on the first state's memory. Its id and its descriptors stay.
    /// So does a script's memory, which in the first state has not even its functions.
    pub(crate) fn exec(&mut self, caller: &mut Caller, program: BlockId) {
        let (kernel, process) = (&mut self.kernel, caller.context.process);
        kernel.end_threads(caller, process);
        if !kernel.options.is_script {
            let memory = kernel.parts.memory(self.first, ProcessIndex::FIRST);
            kernel.parts.set_memory(&mut caller.state, process, memory);
            kernel.copy_objects(&mut caller.state, process, (self.first, ProcessIndex::FIRST));
        }
        caller.state = self.begin_thread(caller.state, process, Entry::Exec(program), Call::Main);
    }

    /// The running thread is replaced by a new one in this process.
    pub(crate) fn begin_thread(&mut self, state: State, process: ProcessIndex, entry: Entry, call: Call) -> State {
        let mut caller = self.kernel.caller(state, state.running());
        caller.context = Context { process, call, phase: Phase::AtStep, ..Context::default() };
        self.converse(&mut caller, Task::Begin(entry));
        caller.state
    }
}

impl Kernel {
    /// All of the process's but the caller.
    fn end_threads(&mut self, caller: &mut Caller, process: ProcessIndex) {
        self.note_update(caller, Resource::Life(process));
        for thread in self.siblings(caller.state, caller.thread, process).map(|it| it.0).collect::<Vec<_>>() {
            self.parts.set_context(&mut caller.state, thread, &Context::default());
        }
    }

    pub(super) fn end_process(&mut self, caller: &mut Caller, status: u8) -> Answer {
        self.retire(caller, caller.context.process, status);
        Answer::End
    }

    pub(super) fn kill(&mut self, caller: &mut Caller, child: u32) -> Reply {
        self.note_read(caller, Resource::Processes);
        let children = self.children(caller.state, caller.context.process, None);
        let victim = children.filter(|(_, it)| it.id == child && !it.is_zombie).map(|it| it.0).last();
        victim.into_iter().for_each(|process| self.retire(caller, process, 0));
        Reply::Bool(victim.is_some())
    }

    /// The process stays a zombie until its parent waits, and its children become orphans.
    fn retire(&mut self, caller: &mut Caller, index: ProcessIndex, status: u8) {
        self.end_threads(caller, index);
        self.note_read(caller, Resource::Processes);
        if self.parts.process_table(caller.state) == ProcessTableId::default() {
            return;
        }
        self.edit_processes(caller, |table| {
            let process = table.own(index);
            (process.is_zombie, process.status, process.has_background_threads) = (true, status, false);
            process.descriptors.clear();
            let id = process.id;
            table.processes.values_mut().filter(|child| child.parent == id).for_each(|child| child.parent = INIT);
            table.processes.retain(|_, process| !(process.is_zombie && [INIT, SHELL].contains(&process.parent)));
            table.drop_unused_pipes();
        });
    }

    /// All of them, or the one with this id.
    pub fn children(
        &self,
        state: State,
        parent: ProcessIndex,
        wanted: Option<u16>,
    ) -> impl Iterator<Item = (ProcessIndex, &Process)> {
        let table = self.process_table(state);
        let parent = table.processes.get(&parent).map(|parent| parent.id);
        let is_wanted = move |child: &Process| wanted.is_none_or(|id| u32::from(id) == child.id);
        table.entries().filter(move |(_, child)| Some(child.parent) == parent && is_wanted(child))
    }

    pub fn zombies(
        &self,
        state: State,
        parent: ProcessIndex,
        wanted: Option<u16>,
    ) -> impl Iterator<Item = (ProcessIndex, &Process)> {
        self.children(state, parent, wanted).filter(|(_, child)| child.is_zombie)
    }

    pub(super) fn must_wait_for_child(&self, state: State, parent: ProcessIndex, wanted: Option<u16>) -> bool {
        self.children(state, parent, wanted).next().is_some() && self.zombies(state, parent, wanted).next().is_none()
    }

    /// Replies with a zombie's id and status. Which of several is the choice.
    pub(super) fn wait(&mut self, caller: &mut Caller, wanted: Option<u16>, choice: usize) -> Reply {
        self.note_read(caller, Resource::Processes);
        let (state, parent) = (caller.state, caller.context.process);
        let Some((index, &Process { id, status, .. })) = self.zombies(state, parent, wanted).nth(choice) else {
            let has_children = self.children(state, parent, wanted).next().is_some();
            return if has_children { self.numbers(&[0, 0]) } else { Reply::Error(Errno::NoChild) };
        };
        self.edit_processes(caller, |table| table.processes.remove(&index));
        self.numbers(&[id, status.into()])
    }

    pub(super) fn parent_id(&mut self, caller: &Caller) -> Reply {
        self.note_read(caller, Resource::Processes);
        Reply::Number(self.process(caller).parent)
    }
}
