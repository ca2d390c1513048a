//! Fork, exec, exit and wait.

use tessera_search::State as _;

use super::process_table::{INIT, Process, SHELL};
use super::signals::{CONTINUED, SIGCHLD, Signals};
use super::threads::id_of;
use super::{Caller, ProcessTableId, Target};
use crate::guest::{Answer, Awaited, BlockId, Call, Entry, Errno, Reply, Task, ThreadKind};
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
            let original = kernel.process(caller).clone();
            let child = Process {
                id: id_of(thread),
                parent: original.id,
                main_thread,
                status: 0,
                has_background_threads: false,
                signals: Signals::with_dispositions(original.signals.handled, original.signals.ignored),
                ..original
            };
            kernel.edit_processes(caller, |table| table.processes.insert(process, child));
        }

        let kind = if caller.context.kind == ThreadKind::Bare { ThreadKind::Bare } else { ThreadKind::Foreground };
        let context =
            Context { process, kind, call: Call::Forked, phase: Phase::AtSwitch, has_trap: false, ..caller.context };
        kernel.parts.set_context(&mut caller.state, thread, &context);
        // What only the parent's other threads held is garbage in the child.
        caller.state = self.save_again(caller.state, thread);
        self.kernel.collect_objects(&mut caller.state);
        Reply::Number(id_of(thread))
    }

    /// The process starts afresh on the first state's memory. Its id and its descriptors stay.
    /// So does a script's memory for one of its own functions, which the first state does not have.
    pub(crate) fn exec(&mut self, caller: &mut Caller, program: BlockId, replaces_program: bool) {
        let (kernel, Context { process, blocked_signals, .. }) = (&mut self.kernel, caller.context);
        kernel.end_threads(caller, process);
        let is_fresh = replaces_program || !kernel.options.is_script;
        if is_fresh {
            let memory = kernel.parts.memory(self.first, ProcessIndex::FIRST);
            kernel.parts.set_memory(&mut caller.state, process, memory);
            kernel.copy_objects(&mut caller.state, process, (self.first, ProcessIndex::FIRST));
        }
        if is_fresh && kernel.options.has_interrupts {
            kernel.edit_signals(caller, process, &|it| (it.handled, it.caught) = (0, 0));
        }
        if replaces_program {
            kernel.edit_processes(caller, |table| table.close_where(process, &|_, it| it.closes_on_exec));
            kernel.free_inodes(caller);
        }
        caller.state = self.begin_thread(caller.state, process, Entry::Exec(program), Call::Main);
        let kind = if replaces_program { ThreadKind::Foreground } else { ThreadKind::Bare };
        let context = Context { kind, blocked_signals, ..*self.running_context(caller.state) };
        self.kernel.parts.set_context(&mut caller.state, caller.thread, &context);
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

    pub(super) fn end_process(&mut self, caller: &mut Caller, status: u16) -> Answer {
        let process = caller.context.process;
        if !self.dies_slowly(caller) {
            self.retire(caller, process, status);
            return Answer::End;
        }
        self.end_threads(caller, process);
        self.edit_signals(caller, process, &|it| *it = Signals::with_dispositions(0, !0));
        self.edit_processes(caller, |table| table.close_where(process, &|_, _| true));
        self.free_inodes(caller);
        self.suspend(caller, Call::Dying { status }, Phase::AtFineSwitch)
    }

    /// As on Linux, others can see a pipe close or a file's lock come free before the parent hears of the exit.
    fn dies_slowly(&mut self, caller: &Caller) -> bool {
        if !self.options.sees_slow_exits {
            return false;
        }
        self.note_read(caller, Resource::Processes);
        let (table, process) = (self.process_table(caller.state), self.process(caller));
        let is_awaited = |target: Target| match target {
            Target::Pipe(..) => true,
            Target::File(number) => table.open_files[number].lock.is_some(),
            _ => false,
        };
        table.with_id(process.parent).is_some() && process.descriptors.values().any(|it| is_awaited(it.target))
    }

    /// The process stays a zombie until its parent waits, and its children become orphans.
    pub(super) fn retire(&mut self, caller: &mut Caller, index: ProcessIndex, status: u16) {
        self.end_threads(caller, index);
        self.note_read(caller, Resource::Processes);
        if index == caller.context.process {
            caller.context.call = Call::Finished;
        }
        let is_graded = self.options.is_graded();
        if self.parts.process_table(caller.state) == ProcessTableId::default()
            && !self.options.has_interrupts
            && !(is_graded && status != 0)
        {
            return;
        }
        let parent = self.edit_processes(caller, |table| {
            table.close_where(index, &|_, _| true);
            let process = table.own(index);
            (process.is_zombie, process.status, process.has_background_threads) = (true, status, false);
            process.signals = Signals::default();
            let Process { id, parent, .. } = *process;
            table.processes.values_mut().filter(|child| child.parent == id).for_each(|child| child.parent = INIT);
            // See `System::bad_ending`.
            let is_reaped = |it: &Process| it.parent == INIT || (it.parent == SHELL && !(is_graded && it.status != 0));
            table.processes.retain(|_, process| !(process.is_zombie && is_reaped(process)));
            if table.with_id(parent).is_some_and(|it| table.processes[&it].signals.ignored >> SIGCHLD & 1 == 1) {
                table.processes.remove(&index);
            }
            parent
        });
        self.free_inodes(caller);
        self.tell_parent(caller, parent);
    }

    pub fn children(
        &self,
        state: State,
        parent: ProcessIndex,
        wanted: Awaited,
    ) -> impl Iterator<Item = (ProcessIndex, &Process)> {
        let table = self.process_table(state);
        let parent = table.processes.get(&parent).map(|parent| parent.id);
        let is_wanted = move |child: &Process| wanted.id.is_none_or(|id| u32::from(id) == child.id);
        table.entries().filter(move |(_, child)| Some(child.parent) == parent && is_wanted(child))
    }

    /// The zombies, and those with news of a kind that is wanted.
    pub fn waitable_children(
        &self,
        state: State,
        parent: ProcessIndex,
        wanted: Awaited,
    ) -> impl Iterator<Item = (ProcessIndex, &Process)> {
        let is_wanted = move |news: u16| if news == CONTINUED { wanted.continues } else { wanted.stops };
        self.children(state, parent, wanted)
            .filter(move |(_, it)| it.is_zombie || it.signals.news.is_some_and(is_wanted))
    }

    pub(super) fn must_wait_for_child(&self, state: State, parent: ProcessIndex, wanted: Awaited) -> bool {
        self.children(state, parent, wanted).next().is_some()
            && self.waitable_children(state, parent, wanted).next().is_none()
    }

    /// Which of several children is the choice.
    pub(super) fn wait(&mut self, caller: &mut Caller, wanted: Awaited, choice: usize) -> Reply {
        self.note_read(caller, Resource::Processes);
        let (state, parent) = (caller.state, caller.context.process);
        let Some((index, &Process { id, status, .. })) = self.waitable_children(state, parent, wanted).nth(choice)
        else {
            let has_children = self.children(state, parent, wanted).next().is_some();
            return if has_children { self.numbers(&[0, 0]) } else { Reply::Error(Errno::NoChild) };
        };
        let status = self.edit_processes(caller, |table| {
            table.own(index).signals.news.take().unwrap_or_else(|| {
                table.processes.remove(&index);
                status
            })
        });
        self.numbers(&[id, status.into()])
    }

    pub(super) fn parent_id(&mut self, caller: &Caller) -> Reply {
        self.note_read(caller, Resource::Processes);
        Reply::Number(self.process(caller).parent)
    }
}
