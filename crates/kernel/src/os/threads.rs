//! Starting, ending and joining threads. A thread keeps its index for good, and its id follows from that.

use super::{Caller, ProcessTableId};
use crate::guest::{Answer, Call, Errno, Patience, Reply, Task, ThreadKind};
use crate::reduction::Resource;
use crate::state::Context;
use crate::{Kernel, ProcessIndex, State, System};

/// That of the thread with index 0, which people know as `t1`.
pub const FIRST_THREAD_ID: usize = 1001;

pub fn id_of(thread: usize) -> u32 {
    (FIRST_THREAD_ID + thread) as u32
}

pub fn index_of(id: u32) -> usize {
    (id as usize).wrapping_sub(FIRST_THREAD_ID)
}

impl System {
    pub(crate) fn spawn(&mut self, caller: &mut Caller, kind: ThreadKind, is_daemon: bool) -> Reply {
        let (kernel, process) = (&mut self.kernel, caller.context.process);
        let child = kernel.parts.thread_count(caller.state);
        kernel.note_update(caller, Resource::Numbering);
        kernel.note_commuting_write(caller, Resource::Roster);
        let Some(saved) = self.converse(caller, Task::Spawn { occasion: child as u16 }).child else {
            return Reply::Error(Errno::TryAgain);
        };
        let blocked_signals = caller.context.blocked_signals;
        let context = Context { process, kind, is_daemon, blocked_signals, call: Call::Start, ..saved.into_context() };
        self.kernel.parts.set_context(&mut caller.state, child, &context);
        if kind == ThreadKind::Background {
            self.kernel.edit_processes(caller, |table| table.own(process).has_background_threads = true);
        }
        Reply::Number(id_of(child))
    }
}

impl Kernel {
    /// The other live threads of a thread's process.
    pub fn siblings(
        &self,
        state: State,
        thread: usize,
        process: ProcessIndex,
    ) -> impl Iterator<Item = (usize, &Context)> {
        self.parts.live_threads(state).filter(move |&(other, context)| other != thread && context.process == process)
    }

    /// A bare thread that exits takes its process with it.
    pub(super) fn exit_for(&self, caller: &Caller, call: Call) -> Call {
        let call = match call {
            Call::EndThread { .. } if self.options.has_buffers => call,
            Call::EndThread { status: Some(status), .. } | Call::EndLastThread { status: Some(status) }
                if caller.context.kind == ThreadKind::Bare =>
            {
                Call::Exit { status }
            }
            call => call,
        };
        // A status that nothing can wait for must not tell states apart.
        if matches!(call, Call::Exit { .. }) && !self.options.keeps_processes { Call::Exit { status: 0 } } else { call }
    }

    /// The siblings that the process waits for.
    pub fn foreground_siblings(
        &self,
        state: State,
        thread: usize,
        process: ProcessIndex,
    ) -> impl Iterator<Item = usize> {
        self.siblings(state, thread, process).filter(|it| it.1.kind != ThreadKind::Background).map(|it| it.0)
    }

    pub(super) fn is_last_to_wait_for(&mut self, caller: &Caller) -> bool {
        self.note_read(caller, Resource::Roster);
        self.foreground_siblings(caller.state, caller.thread, caller.context.process).next().is_none()
    }

    /// With one process and no background thread, the end of the last thread leaves nothing to tidy up.
    fn ends_simply(&mut self, caller: &Caller) -> bool {
        self.note_read(caller, Resource::Processes);
        self.parts.process_table(caller.state) == ProcessTableId::default()
    }

    /// Others can see that a process has ended: its pipes close, and its background threads stop.
    pub(super) fn ends_visibly(&mut self, caller: &Caller) -> bool {
        !self.ends_simply(caller)
            && self.is_last_to_wait_for(caller)
            && (self.process_table(caller.state).entries().count() > 1
                || self.siblings(caller.state, caller.thread, caller.context.process).next().is_some())
    }

    /// Background threads can see the last of the others end, before they are stopped.
    pub(super) fn lingers(&mut self, caller: &Caller) -> bool {
        (self.options.sees_last_end && !self.options.buffers_stores() && self.can_be_interrupted(caller))
            && self.ends_visibly(caller)
            && self.siblings(caller.state, caller.thread, caller.context.process).next().is_some()
    }

    pub(super) fn end_thread(&mut self, caller: &mut Caller, status: Option<u8>) -> Answer {
        self.note_end(caller);
        if self.ends_simply(caller) && !(self.options.is_graded() && matches!(status, Some(1..))) {
            return Answer::End;
        }
        // A process's status is that of its first thread.
        let process = caller.context.process;
        if let Some(status @ 1..) = status
            && self.identity(caller) == self.process(caller).main_thread
        {
            self.edit_processes(caller, |table| table.own(process).status = u16::from(status) << 8);
        }
        if self.is_last_to_wait_for(caller) {
            self.end_process(caller, self.process(caller).status)
        } else {
            Answer::End
        }
    }

    /// A child of a fork has none of its parent's threads.
    pub fn is_alive_in(&self, state: State, process: ProcessIndex, thread: usize) -> bool {
        let context = (thread < self.parts.thread_count(state)).then(|| self.parts.context(state, thread));
        context.is_some_and(|context| {
            !matches!(context.call, Call::Finished | Call::Linger { .. }) && context.process == process
        })
    }

    /// The live threads that a join of this one waits for. Under symmetry that is its whole group.
    pub fn awaited_threads(&self, state: State, process: ProcessIndex, id: u32) -> impl Iterator<Item = usize> {
        let group = self.reduction.symmetry.group_of(index_of(id), self.parts.thread_count(state));
        group.filter(move |&thread| self.is_alive_in(state, process, thread))
    }

    pub(super) fn refuse_own_join(&mut self, caller: &Caller, id: u32) -> Option<Reply> {
        (index_of(id) == caller.thread).then(|| {
            self.tell_apart(caller, caller.thread);
            Reply::Error(Errno::Deadlock)
        })
    }

    pub(super) fn join(&mut self, caller: &mut Caller, id: u32, patience: Patience) -> Reply {
        if patience == Patience::GivesUp {
            return Reply::Bool(!self.observe_life(caller, id));
        }
        self.note_joined(caller, index_of(id));
        Reply::Bool(true)
    }

    pub fn observe_life(&mut self, caller: &Caller, id: u32) -> bool {
        let (state, process) = (caller.state, caller.context.process);
        if self.awaited_threads(state, process, id).next().is_some() {
            self.tell_apart(caller, index_of(id));
        }
        self.note_read(caller, self.end_of(index_of(id)));
        self.is_alive_in(state, process, index_of(id))
    }

    pub(super) fn count_threads(&mut self, caller: &mut Caller) -> Reply {
        self.note_read(caller, Resource::Roster);
        let has_first_ended = !self.observe_life(caller, self.process(caller).id);
        let (state, process) = (caller.state, caller.context.process);
        let live = (0..self.parts.thread_count(state)).filter(|&thread| self.is_alive_in(state, process, thread));
        Reply::Number(live.count() as u32 + u32::from(has_first_ended))
    }

    /// The id by which the caller goes within its process.
    pub(super) fn identity(&mut self, caller: &Caller) -> u32 {
        self.tell_apart(caller, caller.thread);
        let (id, process) = (id_of(caller.thread), self.process(caller));
        if id == process.id { process.main_thread } else { id }
    }

    /// The other way round, for a call that names a thread.
    pub(super) fn aimed_within_process(&self, caller: &Caller, mut call: Call) -> Call {
        if let Call::Join { thread, .. } | Call::IsAlive { thread } = &mut call
            && *thread == self.process(caller).main_thread
        {
            *thread = self.process(caller).id;
        }
        call
    }
}
