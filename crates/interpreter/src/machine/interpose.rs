//! Puts a call in front of what the running thread is about to do: a signal's handler, or the closing of a lost file.

use super::{Machine, OnReturn, Pause};
use crate::value::{Ref, Value};

impl Machine {
    /// Where the thread waits in a host call, that and its arguments are added to `call`, whose result stands for it.
    /// Returns how the thread ended, if that was the end of it.
    pub fn interpose(&mut self, mut call: Vec<Value>) -> Option<Pause> {
        let waiting = std::mem::take(&mut self.thread.waiting) as usize;
        call.extend(self.take_operands(waiting));
        let on_return = match (waiting, std::mem::take(&mut self.thread.is_interrupted)) {
            (0, true) => OnReturn::Repeat,
            (0, false) => OnReturn::Discard,
            _ => OnReturn::Push,
        };
        let entered = self.call_in_frame(call, on_return);
        self.handle(entered)
    }

    /// The first item of a list to which nothing else leads from the globals, the running thread, or the objects of the
    /// memory that have these numbers.
    pub fn abandoned(&self, list: Ref, imports: &[Vec<u32>]) -> Option<Value> {
        if self.arena.list(list).is_empty() {
            return None;
        }
        let mut pending: Vec<Ref> = self.modules.iter().map(|module| module.globals).collect();
        pending.extend(imports.iter().flatten().map(|number| Ref(self.unpacked.start + number)));
        self.thread.each_value(&mut |value| value.each_reference(&mut |at| pending.push(at)));
        let mut reached = vec![false; self.arena.places()];
        reached[list.index()] = true;
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut reached[at.index()], true) {
                self.arena.get(at).each_value(&mut |value| value.each_reference(&mut |child| pending.push(child)));
            }
        }
        self.arena.list(list).iter().find(|item| item.reference().is_some_and(|at| !reached[at.index()])).cloned()
    }
}
