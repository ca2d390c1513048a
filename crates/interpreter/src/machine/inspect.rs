//! Looks at a thread without changing it, for views, traces and tracebacks.

use std::rc::Rc;

use super::{Frame, Machine, Thread};
use crate::bytecode::{Code, Op};
use crate::limits;
use crate::value::{Generator, GeneratorState, ObjectName, Ref, Str, Value};

/// Beyond the names that `pack_naming` gives.
const FIRST_MARK: u32 = 1 << 31;

pub struct FrameInfo {
    pub code: Rc<Code>,
    /// Of the instruction that it is in, or of the `def` before the first.
    pub line: u32,
    /// Free variables included.
    pub locals: Vec<(Str, Value)>,
}

/// The instruction that a thread runs next.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub depth: usize,
    pub code: u32,
    pub pc: u32,
    /// `None` outside the user's file, and for what stands for no line of it.
    pub line: Option<u32>,
    pub is_loop_end: bool,
}

#[derive(Clone, PartialEq)]
pub enum Variable {
    Heap(Str),
    Global(Str),
    /// Of an enclosing function.
    Free(Str),
    /// A class's name and an attribute of one of its instances.
    Attribute(String, Str),
}

pub struct PartAccess {
    pub object: Value,
    pub key: Value,
    pub is_write: bool,
    /// More than one thread could reach the object when the step began.
    pub is_shared: bool,
}

pub enum Access {
    Read(Variable, Value),
    Write(Variable),
}

impl Frame {
    fn line(&self) -> u32 {
        self.pc.checked_sub(1).map_or(self.code.line, |pc| self.code.lines[pc as usize])
    }
}

impl Code {
    /// The line that the instruction stands for in the user's file.
    pub fn source_line(&self, pc: u32) -> Option<u32> {
        let is_bookkeeping =
            self.epilogue.is_some_and(|start| pc >= start) || matches!(self.ops[pc as usize], Op::MakeCell(_));
        (self.is_user && !is_bookkeeping).then(|| self.lines[pc as usize])
    }
}

impl Thread {
    pub fn position(&self) -> Option<Position> {
        let Frame { code, pc, .. } = self.frames.last()?;
        let is_loop_end = matches!(code.ops.get(*pc as usize)?, Op::Loop(_));
        Some(Position { depth: self.frames.len(), code: code.id, pc: *pc, line: code.source_line(*pc), is_loop_end })
    }

    /// The code of each frame, outermost first.
    pub fn codes(&self) -> impl DoubleEndedIterator<Item = &Rc<Code>> + ExactSizeIterator {
        self.frames.iter().map(|frame| &frame.code)
    }

    /// That of the instruction which the frame is in, or has been stopped before.
    fn line_at(&self, depth: usize) -> u32 {
        let (frame, callee) = (&self.frames[depth], self.frames.get(depth + 1));
        let is_ahead = callee.map_or(self.is_interrupted, |callee| callee.on_return == super::OnReturn::Repeat);
        if is_ahead { frame.code.lines[frame.pc as usize] } else { frame.line() }
    }

    /// The line of the innermost frame in the user's file.
    pub fn user_line(&self) -> Option<u32> {
        self.frames.iter().rfind(|frame| frame.code.is_user).map(Frame::line)
    }

    /// Those of its innermost frame.
    pub fn operands(&self) -> &[Value] {
        let start = self.frames.last().map(|frame| frame.base as usize + frame.code.locals.len());
        start.and_then(|start| self.stack.get(start..)).unwrap_or_default()
    }

    /// What the next instruction returns or yields, if it does.
    pub fn next_result(&self) -> Option<&Value> {
        let frame = self.frames.last()?;
        matches!(frame.code.ops[frame.pc as usize], Op::Return | Op::Yield).then(|| self.stack.last())?
    }
}

impl Machine {
    pub fn user_lines(&self) -> Vec<(Str, u32)> {
        let frames = self.thread.frames.iter().enumerate().filter(|(_, frame)| frame.code.is_user);
        frames.map(|(depth, frame)| (frame.code.name.clone(), self.thread.line_at(depth))).collect()
    }

    /// The frame at this depth, counted from 0 at the outermost.
    pub fn frame_info(&self, thread: &Thread, depth: usize) -> FrameInfo {
        let frame = &thread.frames[depth];
        let locals = self.locals_in(&frame.code, &thread.stack[frame.base as usize..]);
        FrameInfo { code: frame.code.clone(), line: thread.line_at(depth), locals }
    }

    /// The user's frames of a suspended coroutine and of those that it awaits, outermost first.
    pub fn awaiting_frames(&self, coroutine: &Value) -> Vec<FrameInfo> {
        let body = coroutine.reference().and_then(|at| self.arena.get(at).table()?.get_text("_body"));
        let (mut frames, mut next) = (Vec::new(), body);
        for _ in 0..limits::CALL_DEPTH {
            let Some(&Value::Generator(at)) = next else { break };
            let Generator { code, state: GeneratorState::Suspended, pc, slots } = self.arena.generator(at) else {
                break;
            };
            if code.is_user {
                let line = pc.checked_sub(1).map_or(code.line, |pc| code.lines[pc as usize]);
                frames.push(FrameInfo { code: code.clone(), line, locals: self.locals_in(code, slots) });
            }
            next = match &slots[..] {
                // The library drives the body of an async generator.
                [body @ Value::Generator(_), ..] if !code.is_user => Some(body),
                [.., awaited, Value::Handler(_)] => Some(awaited),
                _ => None,
            };
        }
        frames
    }

    fn locals_in(&self, code: &Code, slots: &[Value]) -> Vec<(Str, Value)> {
        let mut locals: Vec<(Str, Value)> = Vec::new();
        for (name, slot) in code.locals.iter().zip(slots) {
            let value = if let Value::Cell(cell) = slot { self.arena.cell(*cell) } else { slot };
            if !value.is_unbound() && !name.starts_with('.') && &**name != "__class__" {
                // A comprehension's variable hides one of the same name.
                locals.retain(|earlier| earlier.0 != *name);
                locals.push((name.clone(), value.clone()));
            }
        }
        locals
    }

    /// The code of a module's functions, classes and top level.
    pub fn codes_of(&self, module: u32) -> impl Iterator<Item = &Rc<Code>> {
        self.codes.iter().filter(move |code| code.module == module)
    }

    /// The last line that stores a variable of this function, or else a global or an attribute. Functions come first.
    pub fn line_of_store(&self, module: u32, function: Option<&str>, name: &str) -> Option<u32> {
        let is_store = |code: &Code, op: Op| match (op, function) {
            (Op::StoreLocal(slot) | Op::StoreCell(slot), Some(function)) => {
                &*code.name == function && &*code.locals[slot as usize] == name
            }
            (Op::StoreGlobal(slot), None) => &*self.global_name(module, slot) == name,
            (Op::StoreAttribute(place), None) => &*code.names[place as usize] == name,
            _ => false,
        };
        let last_in = |code: &Rc<Code>| code.source_line(code.ops.iter().rposition(|&op| is_store(code, op))? as u32);
        self.codes_of(module).find_map(last_in)
    }

    /// The object, and the attribute's name or the key, that the running thread's next instruction reads or writes.
    pub fn next_part_access(&self) -> Option<PartAccess> {
        let Frame { code, pc, .. } = self.thread.frames.last()?;
        let name = |place: u32| Value::Str(code.names[place as usize].clone());
        let (object, key, is_write) = match code.ops[*pc as usize] {
            Op::LoadAttribute(place) => (self.peek(1), name(place), false),
            Op::StoreAttribute(place) => (self.peek(1), name(place), true),
            Op::LoadItem => (self.peek(2), self.peek(1).clone(), false),
            Op::StoreItem => (self.peek(2), self.peek(1).clone(), true),
            _ => return None,
        };
        let is_shared = object.reference().is_some_and(|at| self.unpacked.contains(&at.0));
        Some(PartAccess { object: object.clone(), key, is_write, is_shared })
    }

    /// How many of the user's instructions store to a global or an attribute of this name, and how many of them are in functions.
    pub fn stores_to(&self, name: &str) -> [usize; 2] {
        let is_store = |code: &Code, op: Op| match op {
            Op::StoreGlobal(slot) => &*self.qualified(code.module, &self.global_name(code.module, slot)) == name,
            Op::StoreAttribute(place) => name.strip_prefix("heap.") == Some(&code.names[place as usize]),
            _ => false,
        };
        let codes = self.user_modules().flat_map(|module| self.codes_of(module));
        let stores = codes.flat_map(|code| code.ops.iter().filter(move |&&op| is_store(code, op)).map(move |_| code));
        stores.fold([0, 0], |[all, inner], code| [all + 1, inner + usize::from(&*code.name != "<module>")])
    }

    /// False if one of the user's frames can never get to a `return`.
    pub fn can_return(&self) -> bool {
        self.thread.frames.iter().filter(|frame| frame.code.is_user).all(|Frame { code, pc, .. }| {
            let (mut pending, mut is_reached) = (vec![*pc], vec![false; code.ops.len()]);
            while let Some(pc) = pending.pop() {
                match code.ops.get(pc as usize).filter(|_| !std::mem::replace(&mut is_reached[pc as usize], true)) {
                    Some(Op::Return) => return true,
                    Some(Op::Jump(target) | Op::Loop(target)) => pending.push(*target),
                    Some(Op::JumpIf(_, target) | Op::JumpIfOrPop(_, target) | Op::Next(target) | Op::Try(target)) => {
                        pending.extend([*target, pc + 1]);
                    }
                    Some(Op::Raise | Op::RaiseAgain) | None => {}
                    Some(_) => pending.push(pc + 1),
                }
            }
            false
        })
    }

    /// A number that the host has given the object. Packing keeps it, in place of any name.
    pub fn mark_of(&self, at: Ref) -> Option<usize> {
        Some(self.arena.name(at)?.get().checked_sub(FIRST_MARK)? as usize)
    }

    pub fn mark(&mut self, at: Ref, mark: usize) {
        self.rename(at, ObjectName::new(FIRST_MARK + mark as u32));
    }

    /// The variable outside its own frame that the running thread's next instruction touches.
    pub fn next_access(&self) -> Option<Access> {
        let Frame { code, pc, base, .. } = self.thread.frames.last()?;
        let module = &self.modules[code.module as usize];
        let global = |module: u32, slot: u32| {
            let name = self.global_name(module, slot);
            (Variable::Global(self.qualified(module, &name)), self.global(module, &name))
        };
        let attribute = |name: u32| {
            if let Some((module, slot)) = self.own_global(self.peek(1), &code.names[name as usize]) {
                return Some(global(module, slot));
            }
            let (&Value::Instance(at), name) = (self.peek(1), code.names[name as usize].clone()) else { return None };
            let value = self.arena.table(at).get_name(&name).cloned();
            Some(match Some(at) == self.heap {
                true => (Variable::Heap(name), value),
                false => (Variable::Attribute(self.type_name(self.peek(1)).to_owned(), name), value),
            })
        };
        match code.ops[*pc as usize] {
            _ if !module.is_user => None,
            Op::LoadGlobal(slot) => {
                let (variable, value) = global(code.module, slot);
                Some(Access::Read(variable, value?))
            }
            Op::StoreGlobal(slot) => Some(Access::Write(global(code.module, slot).0)),
            Op::LoadAttribute(name) => {
                attribute(name).and_then(|(variable, value)| Some(Access::Read(variable, value?)))
            }
            Op::StoreAttribute(name) => Some(Access::Write(attribute(name)?.0)),
            Op::LoadCell(slot) if code.captures.iter().any(|&(_, here)| here == slot) => {
                let value = self.arena.cell(self.thread.stack[(base + slot) as usize].reference()?);
                (!value.is_unbound())
                    .then(|| Access::Read(Variable::Free(code.locals[slot as usize].clone()), value.clone()))
            }
            _ => None,
        }
    }
}
