//! Simple statements, and the dispatch to compound ones.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::expressions::binary_operator;
use super::variables::Defines;
use super::{Compiled, Compiler};
use crate::bytecode::Op;
use crate::limits;
use crate::source::ProblemCode;
use crate::value::Value;

impl<'a> Compiler<'a> {
    pub(super) fn body(&mut self, statements: &'a [Stmt]) -> Compiled {
        for statement in statements {
            if self.here() as usize > limits::FUNCTION_INSTRUCTIONS {
                let message = "This function compiles to more code than the limit. Nest fewer `finally` blocks.";
                return Err(self.source.problem(ProblemCode::Limit, message, statement.start()));
            }
            self.at(statement, |compiler| compiler.statement(statement))?;
        }
        self.stay_on_last_line();
        Ok(())
    }

    fn statement(&mut self, statement: &'a Stmt) -> Compiled {
        match statement {
            Stmt::Expr(it) if it.value.is_string_literal_expr() => {}
            Stmt::Expr(it) => {
                self.expression(&it.value)?;
                self.emit(Op::Pop);
            }
            Stmt::Assign(it) => self.assignment(&it.targets, &it.value)?,
            Stmt::AnnAssign(it) => self.annotated_assignment(it)?,
            Stmt::AugAssign(it) => self.augmented_assignment(it)?,
            Stmt::Delete(it) => it.targets.iter().try_for_each(|target| self.delete_target(target))?,
            // It does nothing, but a breakpoint can stand on it.
            Stmt::Pass(_) => self.emit(Op::Jump(self.here() + 1)),
            Stmt::Global(_) | Stmt::Nonlocal(_) => {}
            Stmt::Assert(it) => self.assertion(it)?,
            Stmt::Raise(it) => self.raise(it)?,
            Stmt::Import(it) => it.names.iter().for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(it) => self.import_from(it)?,

            Stmt::If(it) => self.conditional(it)?,
            Stmt::While(it) => self.while_loop(it)?,
            Stmt::For(it) => self.for_loop(it)?,
            Stmt::Break(_) | Stmt::Continue(_) => self.leave_loop(statement)?,
            Stmt::Return(it) => self.return_statement(it)?,
            Stmt::Try(it) => self.try_statement(it)?,
            Stmt::With(it) => self.with_statement(&it.items, &it.body, it.is_async)?,
            Stmt::Match(it) => self.match_statement(it)?,

            Stmt::FunctionDef(it) => self.function_definition(it)?,
            Stmt::ClassDef(it) => self.class_definition(it)?,
            Stmt::TypeAlias(it) => return self.unsupported("the `type` statement", it),
            Stmt::IpyEscapeCommand(it) => return self.unsupported("IPython commands", it),
        }
        Ok(())
    }

    fn assignment(&mut self, targets: &[Expr], value: &Expr) -> Compiled {
        // An overridden value may be something that cannot run here, such as `int(input())`.
        match targets.iter().all(|target| self.is_defined(target)) {
            true => self.constant(Value::None),
            false => self.expression(value)?,
        }
        for (index, target) in targets.iter().enumerate() {
            if index + 1 < targets.len() {
                self.emit(Op::Copy(1));
            }
            self.assign(target, Defines::Override)?;
        }
        Ok(())
    }

    fn annotated_assignment(&mut self, assignment: &ast::StmtAnnAssign) -> Compiled {
        if let Some(value) = &assignment.value {
            self.assignment(std::slice::from_ref(&assignment.target), value)?;
        }
        if let Expr::Name(name) = &*assignment.target
            && self.in_class_body()
        {
            self.text_constant(&self.source.text()[assignment.annotation.range()]);
            self.class_entry("__annotations__");
            self.emit(Op::LoadItem);
            self.text_constant(&self.scopes.mangle(self.scope, &name.id));
            self.emit(Op::StoreItem);
        }
        Ok(())
    }

    fn augmented_assignment(&mut self, assignment: &ast::StmtAugAssign) -> Compiled {
        let (load, store) = match &*assignment.target {
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value)?;
                let name = self.attribute_name(&attribute.attr);
                (vec![Op::Copy(1), Op::LoadAttribute(name)], vec![Op::Swap(2), Op::StoreAttribute(name)])
            }
            Expr::Subscript(subscript) => {
                self.expressions([&*subscript.value, &*subscript.slice])?;
                (vec![Op::Copy(2), Op::Copy(2), Op::LoadItem], vec![Op::Swap(3), Op::Swap(2), Op::StoreItem])
            }
            name => {
                self.expressions([name, &*assignment.value])?;
                self.emit(Op::InPlace(binary_operator(assignment.op)));
                return self.assign(name, Defines::Ignore);
            }
        };
        load.into_iter().for_each(|op| self.emit(op));
        self.expression(&assignment.value)?;
        self.emit(Op::InPlace(binary_operator(assignment.op)));
        store.into_iter().for_each(|op| self.emit(op));
        Ok(())
    }

    fn assertion(&mut self, assertion: &ast::StmtAssert) -> Compiled {
        let holds = self.branch(&assertion.test, true)?;
        let message = assertion.msg.as_deref();
        self.call_helper("AssertionError", message.iter().len() as u32, |compiler| {
            message.map_or(Ok(()), |it| compiler.handed_on(it))
        })?;
        self.emit(Op::Raise);
        self.land(holds);
        Ok(())
    }

    fn raise(&mut self, raise: &ast::StmtRaise) -> Compiled {
        match (raise.exc.as_deref(), raise.cause.as_deref()) {
            (Some(raised), Some(cause)) => {
                self.call_helper("_raise_from", 2, |it| it.raised(raised).and_then(|()| it.expression(cause)))?
            }
            (Some(raised), None) => self.raised(raised)?,
            (None, _) => {}
        }
        self.emit(if raise.exc.is_some() { Op::Raise } else { Op::RaiseAgain });
        Ok(())
    }

    /// The arguments of an exception that is made just to be raised are for people.
    fn raised(&mut self, exception: &Expr) -> Compiled {
        match exception {
            Expr::Call(call) if !call.arguments.is_empty() => self.at(call, |compiler| {
                compiler.expression(&call.func)?;
                compiler.arguments(0, &call.arguments, true)
            }),
            _ => self.expression(exception),
        }
    }

    fn load_module(&mut self, name: &str) {
        self.machine.modules[self.module as usize].imports.push(name.to_owned());
        let name = self.name(name);
        self.emit(Op::Import(name));
    }

    fn store_import(&mut self, name: &str) {
        self.store(name);
        if self.scope == 0 {
            self.machine.modules[self.module as usize].imported_names.push(name.to_owned());
        }
    }

    fn import(&mut self, alias: &ast::Alias) {
        self.load_module(&alias.name);
        let package = alias.name.split('.').next().unwrap_or_default();
        if alias.asname.is_none() && package != alias.name.as_str() {
            self.emit(Op::Pop);
            self.load_module(package);
        }
        self.store_import(alias.asname.as_deref().unwrap_or(package));
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom) -> Compiled {
        let module = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or_default();
        let mut bindings: Vec<(String, String)> = Vec::new();
        for alias in &import.names {
            match alias.name.as_str() {
                "*" if self.scope != 0 => return self.syntax_error("import * only allowed at module level", alias),
                "*" => {
                    bindings.extend(self.machine.star_names(&module).iter().map(|it| (it.to_string(), it.to_string())))
                }
                name => bindings.push((name.to_owned(), alias.asname.as_deref().unwrap_or(name).to_owned())),
            }
        }
        self.load_module(&module);
        for (name, target) in bindings {
            self.machine.modules[self.module as usize].imports.push(format!("{module}.{name}"));
            let name = self.name(&name);
            self.emit(Op::ImportFrom(name));
            self.store_import(&target);
        }
        self.emit(Op::Pop);
        Ok(())
    }
}
