//! Which names from outside a module its code really uses. An import alone uses nothing.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, ExprContext, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Problem, Source};
use crate::compile::Scopes;

#[derive(Default)]
pub struct Usage {
    /// Each name that is read, and each attribute of such a name, with a dot.
    loads: FxHashSet<String>,
    /// What each imported name stands for.
    imports: Vec<(String, String)>,
    star_imports: FxHashSet<String>,
    /// For each global that is read or bound, whether the module binds it.
    globals: FxHashMap<String, bool>,
}

impl Visitor<'_> for Usage {
    fn visit_annotation(&mut self, _: &Expr) {}

    fn visit_stmt(&mut self, statement: &Stmt) {
        let (module, names) = match statement {
            Stmt::Import(import) => (None, &import.names),
            Stmt::ImportFrom(import) => (import.module.as_deref(), &import.names),
            _ => return walk_stmt(self, statement),
        };
        for alias in names {
            let (name, local) = (alias.name.as_str(), alias.asname.as_deref().unwrap_or(&alias.name));
            match module {
                Some(module) if name == "*" => _ = self.star_imports.insert(module.into()),
                Some(module) => self.imports.push((local.into(), format!("{module}.{name}"))),
                // `import os.path` binds `os`.
                None if alias.asname.is_none() => {
                    self.imports.extend(name.split('.').next().map(|it| (it.into(), it.into())))
                }
                None => self.imports.push((local.into(), name.into())),
            }
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Name(name) if name.ctx == ExprContext::Load => _ = self.loads.insert(name.id.to_string()),
            Expr::Attribute(read) => {
                self.loads.extend(read.value.as_name_expr().map(|name| format!("{}.{}", name.id, read.attr)))
            }
            _ => {}
        }
        walk_expr(self, expression);
    }
}

impl Usage {
    /// Whether it reads `module.name`, however that was imported.
    pub fn uses(&self, module: &str, name: &str) -> bool {
        let is_read = |(local, meaning): &(String, String)| match meaning.strip_prefix(module) {
            Some("") => self.loads.contains(&format!("{local}.{name}")),
            Some(rest) => rest.strip_prefix('.') == Some(name) && self.reads(local),
            None => false,
        };
        self.imports.iter().any(is_read) || (self.star_imports.contains(module) && self.uses_builtin(name))
    }

    /// Whether it reads this global without binding it.
    pub fn uses_builtin(&self, name: &str) -> bool {
        self.globals.get(name) == Some(&false)
    }

    pub fn binds(&self, name: &str) -> bool {
        self.globals.get(name) == Some(&true)
    }

    pub fn reads(&self, name: &str) -> bool {
        self.loads.contains(name)
    }
}

impl Source {
    pub fn usage(&self) -> Result<Usage, Problem> {
        let (body, mut usage) = (self.parse()?, Usage::default());
        usage.visit_body(&body);
        let scopes = Scopes::of_module(self, &body)?;
        usage.globals.extend(scopes.undefined_globals().into_iter().map(|name| (name.to_owned(), false)));
        usage.globals.extend(scopes.bound_globals().map(|name| (name.to_owned(), true)));
        Ok(usage)
    }
}
