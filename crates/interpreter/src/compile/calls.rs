//! Calls and their arguments.

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::FxHashSet;

use super::scopes::{CLASS_CELL, Kind};
use super::{Compiled, Compiler};
use crate::bytecode::Op;
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &ast::ExprCall) -> Compiled {
        self.expression(&call.func)?;
        let is_bare_super =
            call.arguments.is_empty() && call.func.as_name_expr().is_some_and(|name| name.id == "super");
        let is_in_method = self.scopes.all[self.unit.scope].kind == Kind::Function
            && self.unit.signature.positional > 0
            && self.scopes.owner(self.scope, CLASS_CELL).is_some();
        if is_bare_super && is_in_method {
            self.load(CLASS_CELL);
            self.load(&self.unit.locals[0].clone());
            self.emit(Op::Call(2));
            return Ok(());
        }
        let name = call.func.as_name_expr().map_or("", |name| &name.id);
        let is_console =
            |file: &Expr| file.as_attribute_expr().is_some_and(|it| matches!(&*it.attr, "stdout" | "stderr"));
        let is_for_people = (name == "print" || self.machine.host.writers.contains(&name))
            && call.arguments.find_keyword("file").is_none_or(|file| is_console(&file.value));
        self.arguments(0, &call.arguments, is_for_people)?;
        if let Some(filter) = self.machine.range_filter.filter(|_| name == "range" && self.options.is_user) {
            self.apply_helper(filter, 1);
        }
        Ok(())
    }

    /// Makes the call, given the callee and `pushed` arguments on the stack.
    pub(super) fn arguments(&mut self, pushed: u32, arguments: &ast::Arguments, is_for_people: bool) -> Compiled {
        let mut seen = FxHashSet::default();
        let names = || arguments.keywords.iter().filter_map(|keyword| keyword.arg.as_ref());
        if let Some(repeated) = names().find(|name| !seen.insert(name.as_str())) {
            return self.syntax_error(&format!("keyword argument repeated: {repeated}"), repeated);
        }
        let is_spread = arguments.args.iter().any(Expr::is_starred_expr) || seen.len() < arguments.keywords.len();
        let Some(count) = u16::try_from(pushed as usize + arguments.len()).ok().filter(|_| !is_spread) else {
            return self.spread_arguments(pushed, arguments);
        };
        for argument in &arguments.args {
            if is_for_people { self.handed_on(argument) } else { self.expression(argument) }?;
        }
        self.expressions(arguments.keywords.iter().map(|keyword| &keyword.value))?;
        let op = match arguments.keywords.is_empty() {
            true => Op::Call(count.into()),
            false => Op::CallNamed { count, names: self.names_constant(names()) },
        };
        self.emit(op);
        Ok(())
    }

    pub(super) fn names_constant<'n>(&mut self, names: impl Iterator<Item = &'n ast::Identifier>) -> u32 {
        let names: Vec<_> = names.map(|name| Value::Str(self.text(name))).collect();
        self.add_constant(Value::tuple(names).ok().expect("a source holds fewer names than a tuple can"))
    }

    fn spread_arguments(&mut self, pushed: u32, arguments: &ast::Arguments) -> Compiled {
        self.emit(Op::BuildList(pushed));
        self.extend_list(&arguments.args)?;
        self.emit(Op::BuildDict(0));
        let mut has_mapping = false;
        for keyword in &arguments.keywords {
            keyword.arg.iter().for_each(|name| self.text_constant(name));
            self.expression(&keyword.value)?;
            has_mapping |= keyword.arg.is_none();
            if !has_mapping {
                self.emit(Op::AddEntry(1));
                continue;
            } else if keyword.arg.is_some() {
                self.emit(Op::BuildDict(1));
            }
            self.apply_helper("_merge_keywords", 2);
        }
        self.emit(Op::CallSpread);
        Ok(())
    }
}
