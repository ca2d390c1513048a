//! Functions, lambdas and classes.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::scopes::CLASS_CELL;
use super::{Compiled, Compiler};
use crate::bytecode::{Op, Signature};
use crate::value::Value;

fn docstring(body: &[Stmt]) -> Option<Value> {
    Some(Value::text(body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str()))
}

struct HasAnnotations(bool);

impl StatementVisitor<'_> for HasAnnotations {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::AnnAssign(_) => self.0 = true,
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => {}
            _ => walk_stmt(self, statement),
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn function_definition(&mut self, function: &'a ast::StmtFunctionDef) -> Compiled {
        if function.is_async {
            self.machine.extend_builtins(crate::library::COROUTINES);
        }
        self.decorated(&function.decorator_list, &function.name, function.type_params.as_deref(), |compiler| {
            compiler.function(function.range(), &function.name, Some(&function.parameters), |compiler| {
                compiler.unit.docstring = docstring(&function.body);
                compiler.body(&function.body)?;
                compiler.unit.epilogue = Some(compiler.here());
                compiler.constant(Value::None);
                Ok(())
            })
        })
    }

    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda) -> Compiled {
        self.function(lambda.range(), "<lambda>", lambda.parameters.as_deref(), |it| it.expression(&lambda.body))
    }

    fn decorated(
        &mut self,
        decorators: &[ast::Decorator],
        name: &ast::Identifier,
        type_parameters: Option<&ast::TypeParams>,
        define: impl FnOnce(&mut Self) -> Compiled,
    ) -> Compiled {
        if let Some(parameters) = type_parameters {
            return self.unsupported("type parameters in square brackets", parameters);
        }
        self.expressions(decorators.iter().map(|decorator| &decorator.expression))?;
        self.at(name, define)?;
        for decorator in decorators.iter().rev() {
            self.at(decorator, |compiler| compiler.emit(Op::Call(1)));
        }
        self.at(name, |compiler| compiler.store(name));
        Ok(())
    }

    fn function(
        &mut self,
        node: TextRange,
        name: &str,
        parameters: Option<&ast::Parameters>,
        body: impl FnOnce(&mut Self) -> Compiled,
    ) -> Compiled {
        let none = ast::Parameters::default();
        let parameters = parameters.unwrap_or(&none);
        let signature = Signature {
            positional_only: parameters.posonlyargs.len(),
            positional: parameters.posonlyargs.len() + parameters.args.len(),
            keyword_only: parameters.kwonlyargs.len(),
            has_rest: parameters.vararg.is_some(),
            has_keywords: parameters.kwarg.is_some(),
        };
        let named = || parameters.iter_non_variadic_params();
        let variadic = parameters.vararg.iter().chain(&parameters.kwarg).map(|parameter| &parameter.name);
        let names: Vec<_> = named().map(|it| it.name()).chain(variadic).map(ToString::to_string).collect();
        self.expressions(named().filter_map(|parameter| parameter.default()))?;

        let code = self.in_unit(self.scopes.of_node(node), name, &names, |compiler| {
            compiler.unit.signature = signature;
            compiler.unit.defaults = (0..).zip(named()).filter(|it| it.1.default.is_some()).map(|it| it.0).collect();
            body(compiler)
        })?;
        self.emit(Op::MakeFunction(code.id));
        Ok(())
    }

    pub(super) fn class_definition(&mut self, class: &'a ast::StmtClassDef) -> Compiled {
        self.decorated(&class.decorator_list, &class.name, class.type_params.as_deref(), |compiler| {
            let scope = compiler.scopes.of_node(class.range());
            let code = compiler.in_unit(scope, &class.name, &[".namespace".into()], |it| it.class_body(&class.body))?;
            compiler.load_helper("_build_class");
            compiler.emit(Op::MakeFunction(code.id));
            compiler.text_constant(&class.name);
            match &class.arguments {
                Some(arguments) => compiler.arguments(2, arguments, false)?,
                None => compiler.emit(Op::Call(2)),
            }
            Ok(())
        })
    }

    fn class_body(&mut self, body: &'a [Stmt]) -> Compiled {
        let module = Value::Str(self.machine.modules[self.module as usize].name.clone());
        let qualified_name = Value::text(&self.unit.qualified_name);
        let documentation = docstring(body).unwrap_or(Value::None);
        for (name, value) in [("__module__", module), ("__qualname__", qualified_name), ("__doc__", documentation)] {
            self.constant(value);
            self.store_in_class(name);
        }
        let mut annotations = HasAnnotations(false);
        annotations.visit_body(body);
        if annotations.0 {
            self.emit(Op::BuildDict(0));
            self.store_in_class("__annotations__");
        }
        self.body(body)?;
        if self.scopes.all[self.scope].captured.contains(CLASS_CELL) {
            let slot = self.slot((self.scope, CLASS_CELL.into()));
            self.emit(Op::LoadLocal(slot));
            self.store_in_class("__classcell__");
        }
        self.constant(Value::None);
        Ok(())
    }

    fn store_in_class(&mut self, name: &str) {
        self.class_entry(name);
        self.emit(Op::StoreItem);
    }
}
