//! The code of one function while it is being put together.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::scopes::{Kind, Variable};
use super::{Compiled, Compiler};
use crate::bytecode::{Code, Op, Signature};
use crate::value::{Str, Value};

#[derive(Default)]
pub struct Unit {
    /// The scope that has the frame.
    pub scope: usize,
    pub qualified_name: String,
    pub signature: Signature,
    pub defaults: Vec<u32>,
    pub docstring: Option<Value>,
    pub slots: FxHashMap<Variable, u32>,
    pub locals: Vec<Str>,
    pub epilogue: Option<u32>,
    pub ops: Vec<Op>,
    lines: Vec<u32>,
    constants: Vec<Value>,
    names: indexmap::IndexSet<Str, rustc_hash::FxBuildHasher>,
}

/// A jump whose target is not known yet.
#[must_use]
pub struct Jump(usize);

impl Compiler<'_> {
    /// Compiles a frame of its own, which returns what `body` leaves on the stack.
    pub(super) fn in_unit(
        &mut self,
        scope: usize,
        name: &str,
        parameters: &[String],
        body: impl FnOnce(&mut Self) -> Compiled,
    ) -> Compiled<Rc<Code>> {
        let qualified_name = match self.scopes.all[self.unit.scope].kind {
            Kind::Module => name.to_owned(),
            Kind::Class => format!("{}.{name}", self.unit.qualified_name),
            _ => format!("{}.<locals>.{name}", self.unit.qualified_name),
        };
        let free = self.scopes.all[scope].free.clone();
        let outer_slots: Vec<u32> = free.iter().map(|variable| self.slot(variable.clone())).collect();
        let signature = Signature { positional: parameters.len(), ..Signature::default() };
        let outer = std::mem::replace(&mut self.unit, Unit { scope, qualified_name, signature, ..Unit::default() });
        let (outer_scope, line) = (std::mem::replace(&mut self.scope, scope), self.line);

        let outer_blocks = std::mem::take(&mut self.blocks);

        for parameter in parameters {
            self.slot((scope, self.scopes.mangle(scope, parameter)));
        }
        self.make_cells(scope);
        body(self)?;
        self.emit(Op::Return);
        let captures =
            outer_slots.into_iter().zip(free).map(|(outer, variable)| (outer, self.slot(variable))).collect();

        (self.scope, self.line, self.blocks) = (outer_scope, line, outer_blocks);
        let unit = std::mem::replace(&mut self.unit, outer);
        let code = Rc::new(Code {
            id: self.machine.codes.len() as u32,
            module: self.module,
            is_user: self.options.is_user,
            is_generator: self.scopes.all[scope].yields || self.scopes.all[scope].is_async,
            asynchrony: self.scopes.all[scope].asynchrony(),
            name: name.into(),
            qualified_name: unit.qualified_name.into(),
            docstring: unit.docstring.unwrap_or(Value::None),
            line,
            signature: unit.signature,
            locals: unit.locals,
            defaults: unit.defaults,
            captures,
            epilogue: unit.epilogue,
            ops: unit.ops,
            lines: unit.lines,
            constants: unit.constants,
            names: unit.names.into_iter().collect(),
        });
        self.machine.codes.push(code.clone());
        Ok(code)
    }

    pub(super) fn emit(&mut self, op: Op) {
        self.unit.ops.push(op);
        self.unit.lines.push(self.line);
    }

    /// Stays on the line of what was last emitted, so that tidying up after a body does not look like a step back.
    pub(super) fn stay_on_last_line(&mut self) {
        self.line = self.unit.lines.last().copied().unwrap_or(self.line);
    }

    pub(super) fn set_lines_from(&mut self, first: u32, line: u32) {
        self.unit.lines[first as usize..].fill(line);
    }

    pub(super) fn here(&self) -> u32 {
        self.unit.ops.len() as u32
    }

    pub(super) fn jump(&mut self, op: Op) -> Jump {
        self.emit(op);
        Jump(self.unit.ops.len() - 1)
    }

    pub(super) fn jump_if(&mut self, wanted: bool) -> Jump {
        self.jump(Op::JumpIf(wanted, 0))
    }

    /// Makes the jumps lead to the next instruction.
    pub(super) fn land(&mut self, jumps: impl IntoIterator<Item = Jump>) {
        let here = self.here();
        for Jump(at) in jumps {
            match &mut self.unit.ops[at] {
                Op::Jump(to) | Op::JumpIf(_, to) | Op::JumpIfOrPop(_, to) | Op::Next(to) | Op::Try(to) => *to = here,
                _ => unreachable!("not a jump"),
            }
        }
    }

    pub(super) fn add_constant(&mut self, value: Value) -> u32 {
        self.unit.constants.push(value);
        self.unit.constants.len() as u32 - 1
    }

    pub(super) fn constant(&mut self, value: Value) {
        let index = self.add_constant(value);
        self.emit(Op::Constant(index));
    }

    /// Equal strings of a program share their storage, so that most comparisons of names end at the pointer.
    pub(super) fn text(&mut self, text: &str) -> Str {
        self.machine.atoms.share(text)
    }

    pub(super) fn text_constant(&mut self, text: &str) {
        let text = self.text(text);
        self.constant(Value::Str(text));
    }

    pub(super) fn name(&mut self, name: &str) -> u32 {
        let name = self.text(name);
        self.unit.names.insert_full(name).0 as u32
    }

    pub(super) fn attribute_name(&mut self, name: &str) -> u32 {
        self.name(&self.scopes.mangle(self.scope, name))
    }
}
