//! Counters: a semaphore is one, and so is any word that a library waits on as on a futex.

use super::{Caller, Object, key_of};
use crate::guest::{Handle, Patience, Reply};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

impl Kernel {
    #[inline]
    pub fn count(&self, state: State, process: ProcessIndex, counter: Handle) -> u32 {
        if let Some(Object::Counter(count)) = self.object(state, key_of(process, counter)) { count } else { 0 }
    }

    pub(super) fn read_count(&mut self, caller: &Caller, counter: Handle) -> u32 {
        let key = key_of(caller.context.process, counter);
        self.note_read(caller, Resource::CounterRise(key));
        self.note_read(caller, Resource::CounterFall(key));
        self.count(caller.state, key.0, counter)
    }

    fn change_count(&mut self, caller: &mut Caller, counter: Handle, from: u32, to: u32) {
        if from != to {
            let key = key_of(caller.context.process, counter);
            self.note_commuting_write(
                caller,
                if to > from { Resource::CounterRise(key) } else { Resource::CounterFall(key) },
            );
            self.set_object(caller, counter, (to > 0).then_some(Object::Counter(to)));
        }
    }

    pub(super) fn set_count(&mut self, caller: &mut Caller, counter: Handle, count: u32) -> Reply {
        let before = self.read_count(caller, counter);
        self.change_count(caller, counter, before, count);
        Reply::Nothing
    }

    /// Only a caller that gives up gets here while the count is 0.
    pub(super) fn down(&mut self, caller: &mut Caller, counter: Handle, patience: Patience) -> Reply {
        let key = key_of(caller.context.process, counter);
        let count = self.count(caller.state, key.0, counter);
        if count == 0 {
            return Reply::Bool(self.read_count(caller, counter) > 0);
        } else if patience == Patience::GivesUp {
            self.note_reliance(caller, Resource::CounterRise(key));
        }
        self.change_count(caller, counter, count, count - 1);
        Reply::Bool(true)
    }

    pub(super) fn up(&mut self, caller: &mut Caller, counter: Handle, by: u32) -> Reply {
        let count = self.count(caller.state, caller.context.process, counter);
        self.change_count(caller, counter, count, count.saturating_add(by));
        Reply::Nothing
    }
}
