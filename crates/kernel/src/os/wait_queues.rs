//! Wait queues, for conditions and events. A queue is the threads whose contexts name it, and it has no order.

use super::{Caller, key_of};
use crate::guest::{Handle, Patience, Reply};
use crate::reduction::Resource;
use crate::state::Context;
use crate::{Kernel, ProcessIndex, State};

impl Kernel {
    pub fn sleepers(&self, state: State, process: ProcessIndex, queue: Handle) -> impl Iterator<Item = usize> {
        let is_in_it = move |context: &Context| {
            context.asleep_on == Some(queue) && (context.process == process || queue.is_common())
        };
        self.parts.live_threads(state).filter(move |thread| is_in_it(thread.1)).map(|thread| thread.0)
    }

    /// The state still has the caller as it was when its step began. It is one itself if a handler has broken its sleep.
    fn sleepers_now(&mut self, caller: &Caller, queue: Handle) -> Vec<usize> {
        self.note_update(caller, Resource::WaitQueue(key_of(caller.context.process, queue)));
        let is_asleep = |thread: &usize| *thread != caller.thread || caller.context.asleep_on == Some(queue);
        self.sleepers(caller.state, caller.context.process, queue).filter(is_asleep).collect()
    }

    pub(super) fn enqueue(&mut self, caller: &mut Caller, queue: Handle) -> Reply {
        self.note_update(caller, Resource::WaitQueue(key_of(caller.context.process, queue)));
        caller.context.asleep_on = Some(queue);
        Reply::Nothing
    }

    /// Replies whether it was woken.
    pub(super) fn leave_queue(&mut self, caller: &mut Caller, queue: Handle, patience: Patience) -> Reply {
        if patience == Patience::GivesUp {
            self.note_update(caller, Resource::WaitQueue(key_of(caller.context.process, queue)));
        }
        Reply::Bool(caller.context.asleep_on.take().is_none())
    }

    pub(super) fn doze(&mut self, caller: &Caller, queue: Handle) -> Reply {
        self.note_read(caller, Resource::WaitQueue(key_of(caller.context.process, queue)));
        Reply::Bool(caller.context.asleep_on.is_none())
    }

    fn wake(&mut self, caller: &mut Caller, thread: usize) {
        caller.context.asleep_on.take_if(|_| thread == caller.thread);
        let woken = Context { asleep_on: None, ..*self.parts.context(caller.state, thread) };
        self.parts.set_context(&mut caller.state, thread, &woken);
    }

    pub(super) fn wake_all(&mut self, caller: &mut Caller, queue: Handle, most: u32) -> Reply {
        let sleepers = self.sleepers_now(caller, queue);
        let are_few = sleepers.len() <= most as usize;
        sleepers.into_iter().filter(|_| are_few).for_each(|thread| self.wake(caller, thread));
        Reply::Bool(are_few)
    }

    pub(super) fn wake_one(&mut self, caller: &mut Caller, queue: Handle, choice: usize) -> Reply {
        let thread = self.sleepers_now(caller, queue)[choice];
        self.wake(caller, thread);
        Reply::Nothing
    }
}
