//! Turns a syntax tree into bytecode.

mod asynchronous;
mod calls;
mod comprehensions;
mod control;
mod definitions;
mod expressions;
mod groups;
mod literals;
mod patterns;
mod scopes;
mod statements;
mod unit;
mod variables;

use std::rc::Rc;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

pub(crate) use scopes::Scopes;
use unit::Unit;

use crate::bytecode::{Code, Op};
use crate::library;
use crate::machine::Machine;
use crate::source::{Problem, ProblemCode, Source};
use crate::value::Value;

type Compiled<T = ()> = Result<T, Problem>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub is_user: bool,
    /// Names whose top-level assignments are overridden, each with its literal or else its plain text.
    pub defines: &'a [(String, Result<Expr, String>)],
}

pub(crate) struct Compiler<'a> {
    machine: &'a mut Machine,
    source: &'a Source,
    scopes: Scopes,
    module: u32,
    options: Options<'a>,
    /// The function being compiled.
    unit: Unit,
    /// What encloses the current statement within that function, outermost first.
    blocks: Vec<control::Block<'a>>,
    scope: usize,
    line: u32,
}

impl<'a> Compiler<'a> {
    pub fn new(
        machine: &'a mut Machine,
        source: &'a Source,
        scopes: Scopes,
        module: u32,
        options: Options<'a>,
    ) -> Self {
        Self { machine, source, scopes, module, options, unit: Unit::default(), blocks: Vec::new(), scope: 0, line: 1 }
    }

    pub fn module(mut self, body: &'a [Stmt]) -> Compiled<Rc<Code>> {
        let used = self.scopes.undefined_globals();
        let is_mentioned = |name: &str| used.contains(name) || self.scopes.bound_globals().any(|bound| bound == name);
        for (_, module) in library::RARE_BUILTINS.iter().filter(|builtin| is_mentioned(builtin.0)) {
            self.machine.extend_builtins(module);
        }
        self.in_unit(0, "<module>", &[], |compiler| {
            for (name, _) in compiler.options.defines {
                compiler.load_define(name)?;
                compiler.store(name);
            }
            compiler.body(body)?;
            compiler.constant(Value::None);
            Ok(())
        })
    }

    /// A function of `parameters` that returns the expression. The scopes must come from `Scopes::of_expression`.
    pub fn function_of(mut self, parameters: &[String], body: &Expr) -> Compiled<Rc<Code>> {
        self.in_unit(1, "<expression>", parameters, |compiler| compiler.expression(body))
    }

    fn syntax_error<T>(&self, message: &str, node: &impl Ranged) -> Compiled<T> {
        Err(self.source.problem(ProblemCode::Syntax, format!("SyntaxError: {message}."), node.start()))
    }

    fn unsupported<T>(&self, construct: &str, node: &impl Ranged) -> Compiled<T> {
        let message = format!("Tessera does not support {construct}.");
        Err(self.source.problem(ProblemCode::Unsupported, message, node.start()).naming(construct))
    }

    /// Attributes what `compile` emits to the node's first line.
    fn at<T>(&mut self, node: &impl Ranged, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.line, self.source.line_at(node.start()));
        let result = compile(self);
        self.line = outer;
        result
    }

    /// Calls a private function of the library with what `arguments` pushes.
    fn call_helper(&mut self, name: &str, count: u32, arguments: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        self.load_helper(name);
        arguments(self)?;
        self.emit(Op::Call(count));
        Ok(())
    }

    /// Calls a private function of the library with the `count` values at the top of the stack.
    fn apply_helper(&mut self, name: &str, count: u32) {
        self.load_helper(name);
        for depth in (2..=count + 1).rev() {
            self.emit(Op::Swap(depth));
        }
        self.emit(Op::Call(count));
    }

    fn load_helper(&mut self, name: &str) {
        let name = self.name(name);
        self.emit(Op::LoadHelper(name));
    }
}
