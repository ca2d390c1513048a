//! Short cuts for the commonest cases of the commonest instructions. Whatever they leave, `execute` does in full.

use std::rc::Rc;

use super::Machine;
use super::run::LoopHead;
use crate::bytecode::{BinaryOp, Comparison, Op};
use crate::value::{Arena, Cursor, Str, Value};

impl Machine {
    /// Runs until the fuel ends or an instruction needs `execute`, which it returns with the counter moved past it.
    #[inline]
    pub(super) fn run_simple_instructions(&mut self) -> Option<Op> {
        let (depth, arena) = (self.thread.frames.len(), &self.arena);
        let frame = self.thread.frames.last_mut().expect("a running thread");
        let (code, base, stack) = (Rc::as_ref(&frame.code), frame.base as usize, &mut self.thread.stack);
        let (mut pc, mut fuel) = (frame.pc, self.fuel);
        let next = loop {
            if fuel <= 0 {
                break None;
            }
            let op = code.ops[pc as usize];
            (pc, fuel) = (pc + 1, fuel - 1);
            match op {
                Op::Constant(index) => {
                    // Most constants are the right operand of the next instruction, which spares a copy.
                    let constant = &code.constants[index as usize];
                    if let Some(left) = stack.last_mut().filter(|_| fuel > 0)
                        && let Some(result) = combine(arena, code.ops[pc as usize], left, constant)
                    {
                        std::mem::replace(left, result).discard();
                        (pc, fuel) = (pc + 1, fuel - 1);
                    } else {
                        stack.push(constant.copy());
                    }
                }
                Op::LoadLocal(slot) | Op::LoadCell(slot) => {
                    let value = match &stack[base + slot as usize] {
                        Value::Cell(cell) if matches!(op, Op::LoadCell(_)) => arena.cell(*cell),
                        value => value,
                    };
                    if matches!(value, Value::Unbound | Value::Missing(_)) {
                        break Some(op);
                    }
                    stack.push(value.copy());
                }
                Op::LoadGlobal(slot) => {
                    let module = &self.modules[code.module as usize];
                    let own = arena.list(module.globals).get(slot as usize).filter(|value| !value.is_unbound());
                    let value = own.unwrap_or(&module.names.entries()[slot as usize].value);
                    if matches!(value, Value::Unbound | Value::Missing(_)) {
                        break Some(op);
                    }
                    stack.push(value.copy());
                }
                Op::LoadAttribute(name) => {
                    let (top, name) = (stack.last_mut().expect("an operand"), &code.names[name as usize]);
                    let heap = self
                        .heap
                        .filter(|&at| matches!(*top, Value::Instance(it) if it == at) && !name.starts_with("__"));
                    let Some(value) = heap.and_then(|heap| arena.table(heap).get_name(name)) else { break Some(op) };
                    std::mem::replace(top, value.copy()).discard();
                }
                Op::StoreLocal(slot) => {
                    let value = stack.pop().expect("an operand");
                    std::mem::replace(&mut stack[base + slot as usize], value).discard();
                }
                Op::ClearLocal(slot) => std::mem::take(&mut stack[base + slot as usize]).discard(),
                Op::Pop => discard_top(stack),
                Op::Jump(target) => pc = target,
                Op::Loop(target) => {
                    let head = LoopHead { depth, pc: target, line: code.lines[pc as usize - 1] };
                    if code.is_user && self.outermost_loop.is_none_or(|outermost| head < outermost) {
                        self.outermost_loop = Some(head);
                    }
                    pc = target;
                }
                Op::JumpIf(wanted, target) => {
                    let Some(&Value::Bool(truth)) = stack.last() else { break Some(op) };
                    discard_top(stack);
                    if truth == wanted {
                        pc = target;
                    }
                }
                Op::Iterate => {
                    let Some(Value::List(_) | Value::Range(_)) = stack.last() else { break Some(op) };
                    stack.push(Value::Cursor(Cursor::default()));
                }
                Op::Next(exit) => {
                    let [.., source, Value::Cursor(cursor)] = &mut stack[..] else { break Some(op) };
                    let item = match source {
                        Value::List(list) => arena.list(*list).get(cursor.position as usize).map(Value::copy),
                        Value::Range(range) => range.get(cursor.position.into()).map(Value::Int),
                        _ => break Some(op),
                    };
                    cursor.position += 1;
                    match item {
                        Some(item) => stack.push(item),
                        None => {
                            stack.truncate(stack.len() - 2);
                            pc = exit;
                        }
                    }
                }
                Op::Compare(_) | Op::Binary(_) | Op::InPlace(_) | Op::Is(_) | Op::LoadItem => {
                    let [.., left, right] = &mut stack[..] else { unreachable!("two operands") };
                    let Some(result) = combine(arena, op, left, right) else { break Some(op) };
                    std::mem::replace(left, result).discard();
                    discard_top(stack);
                }
                _ => break Some(op),
            }
        };
        (frame.pc, self.fuel) = (pc, fuel);
        next
    }
}

#[inline(always)]
fn discard_top(stack: &mut Vec<Value>) {
    stack.pop().expect("an operand").discard();
}

/// A longer text costs more than one instruction.
#[inline(always)]
fn is_short(text: &Str) -> bool {
    text.len() < 32
}

#[inline(always)]
fn combine(arena: &Arena, op: Op, left: &Value, right: &Value) -> Option<Value> {
    match (op, left, right) {
        (Op::Compare(test), Value::Int(a), Value::Int(b)) => Some(Value::Bool(test.accepts(a.cmp(b)))),
        (Op::Compare(test @ (Comparison::Equal | Comparison::NotEqual)), Value::Str(a), Value::Str(b))
            if is_short(a) =>
        {
            Some(Value::Bool((a == b) == (test == Comparison::Equal)))
        }
        (Op::Binary(operator) | Op::InPlace(operator), Value::Int(a), Value::Int(b)) => {
            small_arithmetic(operator, *a, *b).map(Value::Int)
        }
        (Op::Is(wanted), Value::None | Value::Int(_), Value::None | Value::Int(_)) => {
            Some(Value::Bool(left.is(right) == wanted))
        }
        (Op::LoadItem, Value::List(at), Value::Int(index)) => {
            Some(arena.list(*at).get(usize::try_from(*index).ok()?)?.copy())
        }
        (Op::LoadItem, Value::Dict(at), Value::Str(key)) if is_short(key) => {
            Some(arena.table(*at).get_name(key)?.copy())
        }
        _ => None,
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
