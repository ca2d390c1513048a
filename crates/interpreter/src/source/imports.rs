//! The modules that a file imports, going by its syntax tree.

use ruff_python_ast::Stmt;
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};

use super::Source;

/// The package in which a file lies, such as `shop.parts` for `shop/parts/wheel.py`.
pub fn package_of(path: &str) -> String {
    path.rsplit_once('/').map_or(String::new(), |(folder, _)| folder.replace('/', "."))
}

/// What `from ..module import` means within a package. One that leads out of it keeps its dots, and so names nothing.
pub fn absolute_name(import: &ruff_python_ast::StmtImportFrom, package: &str) -> String {
    let (level, module) = (import.level as usize, import.module.as_deref());
    let parents: Vec<_> = package.split_terminator('.').collect();
    if level == 0 || level > parents.len() {
        return ".".repeat(level) + module.unwrap_or_default();
    }
    parents[..=parents.len() - level].iter().copied().chain(module).collect::<Vec<_>>().join(".")
}

#[derive(Default)]
pub(super) struct Imports<'a> {
    package: &'a str,
    /// Whatever may be a module, each after its parents. In `from a import b`, `a.b` may be one.
    pub names: Vec<String>,
    /// The modules from which it imports `*`.
    pub starred: Vec<String>,
}

impl Imports<'_> {
    fn add(&mut self, name: &str) {
        let parents = name.match_indices('.').map(|(end, _)| &name[..end]);
        self.names.extend(parents.chain([name]).filter(|_| !name.starts_with('.')).map(str::to_owned));
    }
}

impl StatementVisitor<'_> for Imports<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.add(&alias.name)),
            Stmt::ImportFrom(import) => {
                let module = absolute_name(import, self.package);
                for alias in &import.names {
                    if alias.name.as_str() == "*" {
                        self.add(&module);
                        self.starred.push(module.clone());
                    } else {
                        self.add(&format!("{module}.{}", alias.name));
                    }
                }
            }
            _ => walk_stmt(self, statement),
        }
    }
}

impl Source {
    /// None, if it does not parse.
    pub(super) fn imports<'a>(&self, package: &'a str) -> Imports<'a> {
        let mut imports = Imports { package, ..Imports::default() };
        imports.visit_body(&self.parse().unwrap_or_default());
        imports
    }
}
