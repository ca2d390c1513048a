//! How calls note what they use. Without partial order none of this does anything.

use tessera_search::model::{Access, FootprintId};

use super::{Note, Resource};
use crate::guest::{Call, Handle};
use crate::os::{Caller, Object, index_of, key_of};
use crate::state::Context;
use crate::step::UsesId;
use crate::{Kernel, ProcessIndex};

impl Kernel {
    #[inline]
    pub fn note(&mut self, note: Note) {
        if self.reduction.enabled.partial_order {
            self.reduction.footprints.notes.push(note);
        }
    }

    #[inline]
    pub fn note_memory(&mut self, caller: &Caller, uses: UsesId) {
        if uses != UsesId::default() {
            self.note(Note::Memory { process: caller.context.process, uses, locks: caller.locks });
        }
    }

    #[inline]
    pub fn note_read(&mut self, caller: &Caller, resource: Resource) {
        self.note(Note::Kernel { resource, access: Access::Read, locks: caller.locks });
    }

    /// For a step that would have gone otherwise without some earlier write, but that no further write can change.
    pub fn note_reliance(&mut self, caller: &Caller, resource: Resource) {
        self.note(Note::Kernel { resource, access: Access::PrivateRead, locks: caller.locks });
    }

    /// One that conflicts with reads, and not with its like.
    #[inline]
    pub fn note_commuting_write(&mut self, caller: &Caller, resource: Resource) {
        self.note(Note::Kernel { resource, access: Access::Write, locks: caller.locks });
    }

    #[inline]
    pub fn note_update(&mut self, caller: &Caller, resource: Resource) {
        self.note_read(caller, resource);
        self.note_commuting_write(caller, resource);
    }

    /// What any step rests on: that its process lives, and that it still holds its locks.
    #[inline]
    pub fn note_step(&mut self, caller: &mut Caller) {
        if !self.reduction.enabled.partial_order {
            return;
        }
        self.reduction.footprints.begin();
        self.note_read(caller, Resource::Life(caller.context.process));
        let mut locks = 0;
        for place in 0..self.objects_of(caller.state).len() {
            if let (key, Object::Lock { holder, .. }) = self.objects_of(caller.state)[place]
                && usize::from(holder) == caller.thread
                && [caller.context.process, ProcessIndex::ALL].contains(&key.0)
            {
                self.note_read(caller, Resource::LockTenure(key));
                locks |= self.reduction.footprints.lock_bit(key);
            }
        }
        caller.locks = locks;
    }

    pub fn note_taken(&mut self, caller: &mut Caller, lock: Handle) {
        if self.reduction.enabled.partial_order {
            let key = key_of(caller.context.process, lock);
            self.note_update(caller, Resource::LockTurn(key));
            self.note_commuting_write(caller, Resource::LockState(key));
            caller.locks |= self.reduction.footprints.lock_bit(key);
        }
    }

    pub fn note_freed(&mut self, caller: &mut Caller, lock: Handle, is_holder: bool) {
        if self.reduction.enabled.partial_order {
            let key = key_of(caller.context.process, lock);
            self.note_commuting_write(caller, Resource::LockState(key));
            if !is_holder {
                self.note_read(caller, Resource::LockState(key));
                self.note_commuting_write(caller, Resource::LockTenure(key));
            }
            caller.locks &= !self.reduction.footprints.lock_bit(key);
        }
    }

    pub fn end_of(&self, thread: usize) -> Resource {
        Resource::End(self.reduction.symmetry.group(thread))
    }

    pub fn note_end(&mut self, caller: &Caller) {
        self.note_commuting_write(caller, self.end_of(caller.thread));
        self.note_commuting_write(caller, Resource::Roster);
    }

    /// In a child process, the join of one of the parent's threads returns whether or not that has ended.
    pub fn note_joined(&mut self, caller: &Caller, thread: usize) {
        if caller.context.process == ProcessIndex::FIRST {
            self.note(Note::Joins(thread));
        }
    }

    /// What decides whether a thread with this call has to wait. A `Guard` can only ever end the wait.
    fn grounds_for_waiting(&self, process: ProcessIndex, call: Call) -> Vec<(Resource, Access)> {
        let for_lock = |lock: Handle| {
            vec![
                (Resource::LockState(key_of(process, lock)), Access::Guard),
                (Resource::LockTurn(key_of(process, lock)), Access::Read),
            ]
        };
        let for_counter = |counter: Handle, rise: Access, fall: Access| {
            vec![
                (Resource::CounterRise(key_of(process, counter)), rise),
                (Resource::CounterFall(key_of(process, counter)), fall),
            ]
        };
        match call {
            Call::Acquire { lock, .. } => for_lock(lock),
            Call::Retake { queue, lock, .. } => {
                [for_lock(lock), vec![(Resource::WaitQueue(key_of(process, queue)), Access::Guard)]].concat()
            }
            Call::Sleep { queue, .. } => vec![(Resource::WaitQueue(key_of(process, queue)), Access::Guard)],
            Call::Down(counter, _) => for_counter(counter, Access::Guard, Access::Read),
            Call::WaitForZero(counter, _) => for_counter(counter, Access::Read, Access::Guard),
            Call::WaitWhile { counter, .. } => for_counter(counter, Access::Read, Access::Read),
            Call::Join { thread, .. } => vec![(self.end_of(index_of(thread)), Access::Guard)],
            Call::JoinAll | Call::JoinForeground => {
                vec![(Resource::Roster, Access::Guard), (Resource::Numbering, Access::Read)]
            }
            Call::Wait { .. } | Call::Poll { .. } | Call::Read { .. } | Call::Write { .. } | Call::Flock { .. } => {
                vec![(Resource::Processes, Access::Read)]
            }
            _ => Vec::new(),
        }
    }

    /// All that can keep a thread from its next step, which may then never be seen: the end of its process too.
    pub fn footprint_of_waiting(&mut self, context: Context) -> FootprintId {
        let grounds = self.grounds_for_waiting(context.process, context.call).into_iter();
        let grounds = grounds.chain([(Resource::Life(context.process), Access::Read)]);
        let notes: Vec<_> = grounds.map(|(resource, access)| Note::Kernel { resource, access, locks: 0 }).collect();
        self.reduction.footprints.all.intern(&notes)
    }

    /// For a step that goes one way if the call has to wait, and another if not.
    pub fn note_grounds_for_waiting(&mut self, caller: &Caller, call: Call) {
        for (resource, _) in self.grounds_for_waiting(caller.context.process, call) {
            self.note_read(caller, resource);
        }
    }

    /// A thread that is alone, or in an atomic block, switches only if it has to wait.
    pub fn note_look_before_waiting(&mut self, caller: &Caller, call: Call) {
        if let Call::Join { thread, .. } = call {
            self.look_at_joined(caller, thread);
        }
        if self.reduction.enabled.partial_order {
            for (resource, access) in self.grounds_for_waiting(caller.context.process, call) {
                if caller.context.masks > 0 || access == Access::Read {
                    self.note_read(caller, resource);
                }
            }
        }
    }
}
