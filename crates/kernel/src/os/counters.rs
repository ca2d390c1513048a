//! Counters: a semaphore is one, and so is any word that a library waits on as on a futex.

use super::{Caller, Object};
use crate::guest::{Handle, Reply};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

impl Kernel {
    #[inline]
    pub fn count(&self, state: State, process: ProcessIndex, counter: Handle) -> u32 {
        if let Some(Object::Counter(count)) = self.object(state, (process, counter)) { count } else { 0 }
    }

    pub(super) fn read_count(&mut self, caller: &Caller, counter: Handle) -> u32 {
        self.note_read(caller, Resource::Counter((caller.context.process, counter)));
        self.count(caller.state, caller.context.process, counter)
    }

    pub(super) fn set_count(&mut self, caller: &mut Caller, counter: Handle, count: u32) -> Reply {
        if self.read_count(caller, counter) != count {
            self.note_update(caller, Resource::Counter((caller.context.process, counter)));
            self.set_object(caller, counter, (count > 0).then_some(Object::Counter(count)));
        }
        Reply::Nothing
    }

    /// Only a caller that gives up gets here while the count is 0.
    pub(super) fn down(&mut self, caller: &mut Caller, counter: Handle) -> Reply {
        let count = self.read_count(caller, counter);
        self.set_count(caller, counter, count.saturating_sub(1));
        Reply::Bool(count > 0)
    }

    pub(super) fn up(&mut self, caller: &mut Caller, counter: Handle, by: u32) -> Reply {
        let count = self.read_count(caller, counter);
        self.set_count(caller, counter, count.saturating_add(by))
    }
}
