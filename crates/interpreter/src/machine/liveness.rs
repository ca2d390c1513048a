//! Empties the locals that a thread will never read again, so that states which differ only there become one.

use std::rc::Rc;

use super::{Machine, Thread};
use crate::bytecode::{Code, Op};
use crate::value::Value;

/// A bit for each of the first slots. Later ones always count as live.
type Slots = u64;

fn slot(number: u32) -> Slots {
    Slots::checked_shl(1, number).unwrap_or(0)
}

/// For each instruction, the locals that may be read before they are next written.
fn live_slots(code: &Code) -> Rc<[Slots]> {
    let mut live = vec![0; code.ops.len() + 2];
    // Any instruction may raise, and so lead to any handler.
    let (mut in_handlers, mut is_changed) = (0, true);
    while std::mem::take(&mut is_changed) {
        for (pc, &op) in code.ops.iter().enumerate().rev() {
            let (next, at) = (live[pc + 1], |target: u32| live[target as usize]);
            let needed = match op {
                Op::LoadLocal(number) | Op::MakeCell(number) => next | slot(number),
                Op::StoreLocal(number) | Op::ClearLocal(number) => next & !slot(number),
                Op::Jump(target) | Op::Loop(target) => at(target),
                Op::JumpIf(_, target) | Op::JumpIfOrPop(_, target) | Op::Next(target) => next | at(target),
                Op::TryClassName(_) => next | live[pc + 2],
                Op::Return | Op::Raise | Op::RaiseAgain => 0,
                Op::Try(handler) => {
                    is_changed |= at(handler) & !in_handlers != 0;
                    in_handlers |= at(handler);
                    next
                }
                _ => next,
            } | in_handlers;
            is_changed |= std::mem::replace(&mut live[pc], needed) != needed;
        }
    }
    live.into()
}

impl Machine {
    /// A dead reference stays: it decides whether an object is shared, and so where other threads can be preempted.
    pub fn drop_dead_locals(&mut self, thread: &mut Thread) {
        for frame in &thread.frames {
            let live = self.liveness.entry(frame.code.id).or_insert_with(|| live_slots(&frame.code));
            // The instruction before may be under way, to be tried again or to jump.
            let needed = live[frame.pc as usize] | live[frame.pc.saturating_sub(1) as usize];
            let locals = thread.stack[frame.base as usize..].iter_mut().take(frame.code.locals.len());
            for (value, number) in locals.zip(0..Slots::BITS) {
                if needed & slot(number) == 0 && !value.holds_objects() {
                    *value = Value::Unbound;
                }
            }
        }
    }
}
