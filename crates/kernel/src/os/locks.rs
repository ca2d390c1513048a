//! Locks. They are not fair: once one is free, each thread that waits for it is a choice.

use super::{Caller, Object, key_of};
use crate::guest::{Errno, Handle, Patience, Reply};
use crate::limits::Limit;
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

impl Kernel {
    #[inline]
    pub fn holder(&self, state: State, process: ProcessIndex, lock: Handle) -> Option<usize> {
        if let Some(Object::Lock { holder, .. }) = self.object(state, key_of(process, lock)) {
            Some(holder.into())
        } else {
            None
        }
    }

    /// How often the caller holds it, if it does.
    pub(super) fn depth_held(&self, caller: &Caller, lock: Handle) -> Option<u16> {
        match self.object(caller.state, key_of(caller.context.process, lock))? {
            Object::Lock { holder, depth } if usize::from(holder) == caller.thread => Some(depth),
            _ => None,
        }
    }

    fn hold(&mut self, caller: &mut Caller, lock: Handle, depth: u16) {
        self.set_object(caller, lock, Some(Object::Lock { holder: caller.thread as u16, depth }));
    }

    pub(super) fn acquire(&mut self, caller: &mut Caller, lock: Handle, patience: Patience) -> Reply {
        if patience == Patience::GivesUp && self.is_locked(caller, lock) == Reply::Bool(true) {
            return Reply::Bool(false);
        }
        self.take(caller, lock, 1)
    }

    pub(super) fn take(&mut self, caller: &mut Caller, lock: Handle, depth: u16) -> Reply {
        self.hold(caller, lock, depth);
        self.note_taken(caller, lock);
        Reply::Bool(true)
    }

    /// Any thread may free a lock that is not reentrant.
    pub(super) fn release(&mut self, caller: &mut Caller, lock: Handle) -> Reply {
        if self.give_up(caller, lock) == Reply::Number(0) { Reply::Error(Errno::NotPermitted) } else { Reply::Nothing }
    }

    pub(super) fn give_up(&mut self, caller: &mut Caller, lock: Handle) -> Reply {
        self.note_freed(caller, lock, self.depth_held(caller, lock).is_some());
        let Some(Object::Lock { depth, .. }) = self.object(caller.state, key_of(caller.context.process, lock)) else {
            return Reply::Number(0);
        };
        self.set_object(caller, lock, None);
        Reply::Number(depth.into())
    }

    pub(super) fn is_locked(&mut self, caller: &Caller, lock: Handle) -> Reply {
        self.note_read(caller, Resource::LockState(key_of(caller.context.process, lock)));
        Reply::Bool(self.holder(caller.state, caller.context.process, lock).is_some())
    }

    /// The child of a fork holds its copies of the locks that the caller holds.
    pub(super) fn pass_on_locks(&mut self, caller: &mut Caller, child: ProcessIndex, thread: usize) {
        let parent = caller.thread;
        self.edit_objects(&mut caller.state, |objects| {
            for ((process, _), object) in objects {
                if let Object::Lock { holder, .. } = object
                    && (*process, usize::from(*holder)) == (child, parent)
                {
                    *holder = thread as u16;
                }
            }
        });
    }

    /// Acquiring a reentrant lock again concerns no other thread.
    pub(super) fn reenter(&mut self, caller: &mut Caller, lock: Handle) -> Option<Reply> {
        let Some(depth) = self.depth_held(caller, lock)?.checked_add(1) else {
            return Some(Reply::Refused(Limit::LockNesting));
        };
        self.hold(caller, lock, depth);
        Some(Reply::Bool(true))
    }

    /// Nor does any release of it but the last.
    pub(super) fn leave_once(&mut self, caller: &mut Caller, lock: Handle) -> Option<Reply> {
        match self.depth_held(caller, lock) {
            None => Some(Reply::Error(Errno::NotPermitted)),
            Some(1) => None,
            Some(depth) => {
                self.hold(caller, lock, depth - 1);
                Some(Reply::Nothing)
            }
        }
    }
}
