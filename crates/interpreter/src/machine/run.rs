//! The main loop, with short cuts for the commonest instructions.

use std::rc::Rc;

use super::{Failure, Machine};
use crate::bytecode::{BinaryOp, Op};
use crate::interrupt::{Interrupt, Result};
use crate::value::Value;

/// Why `run` returned.
pub enum Pause {
    /// See `Machine::host_call` and `Machine::resume`.
    Host,
    /// The thread can go on where it is.
    OutOfFuel,
    Finished(Value),
    Failed(Box<Failure>),
}

/// Ordered so that the least is the outermost.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct LoopHead {
    depth: usize,
    pc: u32,
    line: u32,
}

impl Machine {
    /// Runs the thread for at most `fuel` instructions, and takes what it used out of `fuel`.
    pub fn run(&mut self, fuel: &mut i64) -> Pause {
        self.fuel = *fuel;
        let pause = loop {
            let Some(op) = self.run_simple_instructions() else { break Pause::OutOfFuel };
            let result = self.execute(op).and_then(|()| self.collect_if_due());
            if let Some(pause) = self.handle(result) {
                break pause;
            }
        };
        *fuel = self.fuel;
        pause
    }

    /// The number of frames at, and the line of, the user's outermost loop that has gone round since the last time this was asked.
    pub fn take_outermost_loop(&mut self) -> Option<(usize, u32)> {
        self.outermost_loop.take().map(|head| (head.depth, head.line))
    }

    pub(super) fn handle(&mut self, mut result: Result<()>) -> Option<Pause> {
        loop {
            result = match *result.err()? {
                Interrupt::Callback(call) => self.begin_callback(call),
                Interrupt::Error(error) => {
                    let exception = self.instantiate(error);
                    self.unwind(exception)
                }
                Interrupt::Raise(exception) => self.unwind(exception),
                Interrupt::Refuse { class, message } => return Some(Pause::Failed(self.refusal(class, message))),
                Interrupt::Uncaught(exception) => return Some(Pause::Failed(self.uncaught(&exception))),
                Interrupt::Host => return Some(Pause::Host),
                Interrupt::Finished(value) => return Some(Pause::Finished(value)),
                Interrupt::Tail(_) | Interrupt::Resume { .. } => unreachable!("handled where natives are called"),
            }
        }
    }

    /// Runs until the fuel ends or an instruction needs `execute`, which it returns with the counter moved past it.
    #[inline]
    fn run_simple_instructions(&mut self) -> Option<Op> {
        let depth = self.thread.frames.len();
        let frame = self.thread.frames.last_mut().expect("a running thread");
        let (code, base, stack) = (Rc::as_ref(&frame.code), frame.base as usize, &mut self.thread.stack);
        let (mut pc, mut fuel) = (frame.pc, self.fuel);
        let next = loop {
            if fuel <= 0 {
                break None;
            }
            let op = code.ops[pc as usize];
            (pc, fuel) = (pc + 1, fuel - 1);
            match (op, stack.as_mut_slice()) {
                (Op::Constant(index), _) => stack.push(code.constants[index as usize].clone()),
                (Op::LoadLocal(slot), slots) => match &slots[base + slot as usize] {
                    Value::Unbound | Value::Missing(_) => break Some(op),
                    value => {
                        let value = value.clone();
                        stack.push(value);
                    }
                },
                (Op::StoreLocal(slot), _) => stack[base + slot as usize] = stack.pop().expect("an operand"),
                (Op::Pop, _) => drop(stack.pop()),
                (Op::Jump(target), _) => pc = target,
                (Op::Loop(target), _) => {
                    let head = LoopHead { depth, pc: target, line: code.lines[pc as usize - 1] };
                    if code.is_user && self.outermost_loop.is_none_or(|outermost| head < outermost) {
                        self.outermost_loop = Some(head);
                    }
                    pc = target;
                }
                (Op::JumpIf(wanted, target), &mut [.., Value::Bool(truth)]) => {
                    stack.pop();
                    if truth == wanted {
                        pc = target;
                    }
                }
                (Op::Compare(test), [.., result @ Value::Int(_), Value::Int(right)]) => {
                    *result = Value::Bool(result.as_int().is_some_and(|left| test.accepts(left.cmp(right))));
                    stack.pop();
                }
                (Op::Binary(operator) | Op::InPlace(operator), [.., Value::Int(left), Value::Int(right)]) => {
                    let Some(result) = small_arithmetic(operator, *left, *right) else { break Some(op) };
                    *left = result;
                    stack.pop();
                }
                _ => break Some(op),
            }
        };
        (frame.pc, self.fuel) = (pc, fuel);
        next
    }
}

#[inline]
fn small_arithmetic(operator: BinaryOp, left: i64, right: i64) -> Option<i64> {
    match operator {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Subtract => left.checked_sub(right),
        BinaryOp::Modulo if right > 0 => Some(left.rem_euclid(right)),
        _ => None,
    }
}
