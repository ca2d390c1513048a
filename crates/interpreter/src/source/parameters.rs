//! A model's parameters: its top-level constants, and names like `N` that it uses without defining.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, ExprContext, ExprName, Stmt, UnaryOp};
use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};
use tessera_source::Parameter;

use super::Source;
use crate::compile::Scopes;

/// Longer constants are data, not something to type into a field.
const LONGEST_VALUE: usize = 40;

pub(crate) fn is_literal(expression: &Expr) -> bool {
    match expression {
        Expr::List(list) => list.iter().all(is_literal),
        Expr::Set(set) => set.iter().all(is_literal),
        Expr::Tuple(tuple) => tuple.iter().all(is_literal),
        Expr::Dict(dict) => {
            dict.iter().all(|item| item.key.as_ref().is_some_and(is_literal) && is_literal(&item.value))
        }
        Expr::UnaryOp(sign) => {
            matches!(sign.op, UnaryOp::USub | UnaryOp::UAdd) && sign.operand.is_number_literal_expr()
        }
        other => other.is_literal_expr(),
    }
}

/// How each name is used, whatever its scope.
#[derive(Default)]
struct Uses<'a> {
    stores: FxHashMap<&'a str, usize>,
    loads: Vec<&'a ExprName>,
    /// Called, derived from, caught or asked for an attribute: hardly a number.
    as_objects: FxHashSet<&'a str>,
}

impl<'a> Visitor<'a> for Uses<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let objects: Vec<&Expr> = match statement {
            Stmt::ClassDef(class) => class.bases().iter().collect(),
            Stmt::Raise(raise) => raise.exc.as_deref().into_iter().collect(),
            Stmt::Try(attempt) => {
                attempt.handlers.iter().filter_map(|it| it.as_except_handler()?.type_.as_deref()).collect()
            }
            _ => Vec::new(),
        };
        self.as_objects.extend(objects.into_iter().filter_map(Expr::as_name_expr).map(|name| name.id.as_str()));
        walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx == ExprContext::Load => self.loads.push(name),
            Expr::Name(name) => *self.stores.entry(&name.id).or_default() += 1,
            Expr::Call(call) => self.as_objects.extend(call.func.as_name_expr().map(|name| name.id.as_str())),
            Expr::Attribute(read) => self.as_objects.extend(read.value.as_name_expr().map(|name| name.id.as_str())),
            _ => {}
        }
        walk_expr(self, expression);
    }
}

impl Source {
    /// `is_provided` says which names the builtins and the host define. `entry` is used though nothing mentions it.
    pub(crate) fn parameters(&self, body: &[Stmt], entry: &str, is_provided: impl Fn(&str) -> bool) -> Vec<Parameter> {
        let mut uses = Uses::default();
        uses.visit_body(body);
        let mut found = Vec::new();
        for statement in body {
            match statement {
                Stmt::Assign(assign) => {
                    assign.targets.iter().for_each(|it| self.constants(it, &assign.value, &mut found))
                }
                Stmt::AnnAssign(assign) => {
                    assign.value.iter().for_each(|it| self.constants(&assign.target, it, &mut found))
                }
                _ => {}
            }
        }
        found
            .retain(|constant| uses.stores.get(constant.name.as_str()) == Some(&1) && !constant.name.starts_with("__"));

        let mentioned: FxHashSet<&str> = uses.loads.iter().map(|name| name.id.as_str()).collect();
        let is_dead = |function: &&ruff_python_ast::StmtFunctionDef| {
            function.decorator_list.is_empty()
                && function.name.as_str() != entry
                && !mentioned.contains(function.name.as_str())
        };
        let dead: Vec<_> =
            body.iter().filter_map(Stmt::as_function_def_stmt).filter(is_dead).map(Ranged::range).collect();
        let Ok(scopes) = Scopes::of_module(self, body) else { return found };
        if scopes.has_star_import || mentioned.contains("NameError") {
            return found;
        }
        let mut undefined = scopes.undefined_globals();
        undefined.retain(|name| {
            name.starts_with(char::is_uppercase) && !uses.as_objects.contains(name) && !is_provided(name)
        });
        for name in uses.loads.iter().filter(|name| !dead.iter().any(|range| range.contains(name.start()))) {
            if undefined.remove(name.id.as_str()) {
                found.push(Parameter { name: name.id.to_string(), value: None, line: self.line_at(name.start()) });
            }
        }
        found
    }

    fn constants(&self, target: &Expr, value: &Expr, found: &mut Vec<Parameter>) {
        let text = &self.text()[value.range()];
        match (target, value) {
            (Expr::Tuple(targets), Expr::Tuple(values)) if targets.len() == values.len() => {
                targets.iter().zip(values).for_each(|(target, value)| self.constants(target, value, found));
            }
            (_, Expr::List(_) | Expr::Set(_) | Expr::Dict(_)) => {}
            (Expr::Name(name), _) if is_literal(value) && text.len() <= LONGEST_VALUE && !text.contains('\n') => {
                found.push(Parameter {
                    name: name.id.to_string(),
                    value: Some(text.into()),
                    line: self.line_at(name.start()),
                });
            }
            _ => {}
        }
    }
}
