//! Runs a thread with an eye on shared memory: it can pause before each access, and buffer its stores.

mod ahead;
mod attributes;
mod buffer;
mod modules;
mod names;
mod rewrites;
mod touch;
mod unpublished;
mod uses;
mod within;

use std::rc::Rc;

pub use ahead::Touched;
use touch::Touch;
pub use uses::Use;

use super::{Machine, Pause};
use crate::bytecode::Op;
use crate::value::{Ref, Value};

/// What the host wants for the step that is about to run. Unpacking a memory switches all off.
#[derive(Clone, Copy, Default)]
pub struct Watch {
    /// `run` gives `Pause::Touch` before each access to shared memory.
    pub pauses: bool,
    /// Stores to shared memory wait in the thread's buffer.
    pub buffers: bool,
    /// Those to different locations can pass each other.
    pub reorders: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Sharing {
    pub watch: Watch,
    /// The objects below this place were unpacked with the memory.
    shared_below: usize,
    /// This step may have let other threads reach some of its own objects. The next packing will say which.
    is_published: bool,
    /// A call of the library is one access, as a function in C is in CPython.
    is_library_under_way: bool,
    pub notes_uses: bool,
    uses: Vec<Use>,
    rewrites: Option<Rc<rewrites::Rewrites>>,
}

impl Machine {
    pub(crate) fn begin_sharing(&mut self) {
        let rewrites = self.sharing.rewrites.take();
        self.sharing = Sharing { shared_below: self.arena.places(), rewrites, ..Sharing::default() };
    }

    pub fn set_watch(&mut self, watch: Watch) {
        self.sharing.watch = watch;
        if !watch.buffers {
            self.drain_stores();
        }
        let leads_to_own_objects = |[object, _, value]: &buffer::Store| {
            value.holds_objects() || object.reference().is_some_and(|at| !self.is_shared(at))
        };
        self.sharing.is_published |= self.thread.stores.iter().any(leads_to_own_objects);
    }

    /// For the host's library, when it hands a value to other threads.
    pub fn publish(&mut self, value: &crate::value::Value) {
        self.sharing.is_published |= value.holds_objects();
    }

    /// For a thread that has run unwatched, and may have handed anything over meanwhile.
    pub fn publish_all(&mut self) {
        self.sharing.is_published = true;
    }

    /// The same at any instruction, which may be one in the middle of a call of the library.
    pub fn watch_from_here(&mut self) {
        self.publish_all();
        self.sharing.is_library_under_way = true;
    }

    fn is_shared(&self, at: Ref) -> bool {
        at.index() < self.sharing.shared_below || self.sharing.is_published
    }

    pub fn is_shared_object(&self, value: &Value) -> bool {
        value.reference().is_some_and(|at| self.is_shared(at))
    }

    /// `run`, one instruction at a time.
    pub(super) fn run_watched(&mut self) -> Pause {
        self.name_uses(None);
        while self.fuel > 0 {
            let is_resumed = std::mem::take(&mut self.thread.is_interrupted);
            let (is_user, op) = (self.frame().code.is_user, self.frame().code.ops[self.frame().pc as usize]);
            self.sharing.is_library_under_way &= !is_user;
            if self.run_if_local(op) {
                continue;
            }
            let Watch { pauses, buffers, reorders } = self.sharing.watch;
            let mut touch = if pauses || buffers { self.next_touch_of_any_object() } else { None };
            if let Some(own) = touch.take_if(|touch| !self.is_shared_object(&touch.object))
                && reorders
            {
                self.note_unpublished(&own);
            }
            if let Some(touch) = &touch {
                if pauses && touch.is_contested && !is_resumed && !self.sharing.is_library_under_way {
                    self.thread.is_interrupted = true;
                    self.arena.clear_log();
                    return Pause::Touch { is_fine: touch.is_fine };
                }
                self.sharing.is_library_under_way |= !is_user && touch.is_contested;
                self.sharing.is_published |= touch.publishes;
                // It may count for a race although it turns out to change nothing.
                touch.object.reference().into_iter().for_each(|at| self.arena.log(at, touch.is_write));
            }
            let part = if self.sharing.notes_uses { self.next_part() } else { None };
            let pause = match touch.filter(|_| buffers) {
                Some(touch) => self.run_buffered(touch),
                None => self.run_one(),
            };
            self.name_uses(part);
            if let Some(pause) = pause {
                return pause;
            }
        }
        Pause::OutOfFuel
    }

    /// Runs the next instruction if it concerns the thread's own stack alone, as most do.
    #[inline]
    fn run_if_local(&mut self, op: Op) -> bool {
        let base = self.frame().base;
        match op {
            Op::Constant(index) => self.push(self.frame().code.constants[index as usize].copy()),
            Op::LoadLocal(slot) => match &self.thread.stack[(base + slot) as usize] {
                Value::Unbound | Value::Missing(_) => return false,
                value => self.push(value.copy()),
            },
            Op::StoreLocal(slot) => self.thread.stack[(base + slot) as usize] = self.pop(),
            Op::Pop => self.drop_operands(1),
            _ => return false,
        }
        self.frame_mut().pc += 1;
        self.fuel -= 1;
        true
    }

    fn run_one(&mut self) -> Option<Pause> {
        let rest = std::mem::replace(&mut self.fuel, 1) - 1;
        let pause = self.run_freely();
        self.fuel += rest;
        Some(pause).filter(|pause| !matches!(pause, Pause::OutOfFuel))
    }
}
