//! What a module's code can get at, going by its syntax tree. An import alone uses nothing, nor does any comment or string.

mod union;

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, ExprCall, ExprContext, Operator, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flows::Flows;
use super::{Problem, Source, top_level};
use crate::compile::Scopes;

/// Each takes an object and the name of an attribute.
const ACCESSORS: [&str; 4] = ["getattr", "hasattr", "setattr", "delattr"];
/// With these, or an accessor and a computed name, a program can get at an attribute that it never spells out.
const REFLECTION: [&str; 6] = ["vars", "__dict__", "__getattribute__", "__setattr__", "attrgetter", "methodcaller"];

/// These only read what they are given, all at once.
const READERS: [&str; 6] = ["len", "list", "tuple", "set", "sorted", "sum"];

#[derive(Default)]
pub struct AttributeUse {
    pub name: String,
    pub is_stored: bool,
    /// The top level itself calls it, on the spot.
    pub is_top_level_call: bool,
    /// Its value goes straight to `len`, `list` or the like.
    pub is_only_read: bool,
    /// For `a` in `x.a.b`, that is `b`.
    pub followed_by: Option<String>,
}

#[derive(Default)]
pub struct Usage {
    /// How often each name is read, and each attribute of such a name, with a dot.
    loads: FxHashMap<String, usize>,
    /// The names that are read other than for an attribute.
    passed_on: FxHashSet<String>,
    /// What each imported name stands for.
    imports: Vec<(String, String)>,
    star_imports: FxHashSet<String>,
    /// For each global that is read or bound, whether the module binds it.
    globals: FxHashMap<String, bool>,
    attributes: Vec<AttributeUse>,
    functions: FxHashSet<String>,
    /// Each call of a name, with its first argument if that is a string.
    calls: Vec<(String, Option<String>)>,
    /// The names in `range(n)` and in `while i < n`.
    counts: FxHashSet<String>,
    /// The functions that the file ends by calling.
    closing_calls: Vec<String>,
    /// How many functions the visit is within.
    depth: usize,
    /// Where this is a whole program's, that of its main file alone.
    main_file: Option<Box<Usage>>,
    /// Its strings that end in `.py`.
    pub(super) python_paths: Vec<String>,
    pub flows: Flows,
    pub has_handlers: bool,
    /// It has a `while True` with no `break` or `return` in it.
    pub has_endless_loop: bool,
    /// Its top level has only imports, definitions and assignments.
    pub only_defines: bool,
}

impl Visitor<'_> for Usage {
    fn visit_annotation(&mut self, _: &Expr) {}

    fn visit_stmt(&mut self, statement: &Stmt) {
        self.has_handlers |= statement.as_try_stmt().is_some_and(|it| !it.handlers.is_empty());
        self.has_endless_loop |= statement.as_while_stmt().is_some_and(super::loop_bounds::is_endless);
        if let Stmt::While(it) = statement
            && let Expr::Compare(test) = &*it.test
        {
            test.comparators.iter().chain([&*test.left]).for_each(|side| self.note_count(side));
        }
        let (module, names) = match statement {
            Stmt::Import(import) => (None, &import.names),
            Stmt::ImportFrom(import) => (Some(import.module.as_deref().unwrap_or_default()), &import.names),
            Stmt::FunctionDef(function) => {
                self.functions.insert(function.name.to_string());
                return self.deferred(|usage| walk_stmt(usage, statement));
            }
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
            Expr::Name(name) if name.ctx == ExprContext::Load => {
                self.load(name.id.to_string());
                self.passed_on.insert(name.id.to_string());
            }
            Expr::Attribute(it) => self.attribute(&it.value, &it.attr, it.ctx != ExprContext::Load),
            Expr::Call(call) => self.call(call),
            Expr::StringLiteral(it) if it.value.to_str().ends_with(".py") => {
                self.python_paths.push(it.value.to_string())
            }
            Expr::Lambda(_) | Expr::Generator(_) => self.deferred(|usage| walk_expr(usage, expression)),
            _ => walk_expr(self, expression),
        }
    }
}

impl Usage {
    fn load(&mut self, name: String) {
        *self.loads.entry(name).or_default() += 1;
    }

    fn note_count(&mut self, expression: &Expr) {
        match expression {
            Expr::Name(name) => _ = self.counts.insert(name.id.to_string()),
            Expr::BinOp(sum) if matches!(sum.op, Operator::Add | Operator::Mult) => {
                self.note_count(&sum.left);
                self.note_count(&sum.right);
            }
            _ => {}
        }
    }

    fn deferred(&mut self, visit: impl FnOnce(&mut Self)) {
        self.depth += 1;
        visit(self);
        self.depth -= 1;
    }

    /// Its use comes last among `attributes`. One of a string, as in `' '.join`, is of no interest.
    fn attribute(&mut self, object: &Expr, name: &str, is_stored: bool) {
        match object {
            Expr::StringLiteral(_) => return,
            Expr::Name(object) => {
                self.load(object.id.to_string());
                self.load(format!("{}.{name}", object.id));
            }
            _ => self.visit_expr(object),
        }
        if let Some(inner) = self.latest_use_of(object) {
            inner.followed_by = Some(name.into());
        }
        self.attributes.push(AttributeUse { name: name.into(), is_stored, ..AttributeUse::default() });
    }

    /// For an expression that has just been visited.
    fn latest_use_of(&mut self, expression: &Expr) -> Option<&mut AttributeUse> {
        let is_noted = expression.as_attribute_expr().is_some_and(|it| !it.value.is_string_literal_expr());
        self.attributes.last_mut().filter(|_| is_noted)
    }

    fn call(&mut self, call: &ExprCall) {
        let callee = call.func.as_name_expr().map(|name| name.id.as_str());
        if let (Some(accessor), [object, Expr::StringLiteral(name), rest @ ..]) = (callee, &*call.arguments.args)
            && ACCESSORS.contains(&accessor)
        {
            self.attribute(object, name.value.to_str(), matches!(accessor, "setattr" | "delattr"));
            return rest.iter().for_each(|argument| self.visit_expr(argument));
        }
        if let (Some("range"), [end] | [Expr::NumberLiteral(_), end]) = (callee, &*call.arguments.args) {
            self.note_count(end);
        }
        let text = call.arguments.args.first().and_then(Expr::as_string_literal_expr).map(|it| it.value.to_string());
        self.calls.extend(callee.map(|callee| (callee.into(), text)));
        self.visit_expr(&call.func);
        let is_top_level = self.depth == 0;
        if let Some(method) = self.latest_use_of(&call.func) {
            method.is_top_level_call = is_top_level;
        }
        self.visit_arguments(&call.arguments);
        if let ([argument], []) = (&*call.arguments.args, &*call.arguments.keywords)
            && let Some(attribute) = self.latest_use_of(argument)
        {
            attribute.is_only_read = callee.is_some_and(|callee| READERS.contains(&callee));
        }
    }

    /// Whether it may read `module.name`, however that was imported. A module that is passed on can give any name.
    pub fn uses(&self, module: &str, name: &str) -> bool {
        let is_read = |(local, meaning): &(String, String)| match meaning.strip_prefix(module) {
            Some("") => self.passed_on.contains(local) || self.reads(&format!("{local}.{name}")),
            Some(rest) => rest.strip_prefix('.') == Some(name) && self.reads(local),
            None => false,
        };
        let is_starred = self.star_imports.contains(module) && self.globals.contains_key(name) && self.reads(name);
        is_starred || self.imports.iter().any(is_read)
    }

    /// Whether it reads anything that it has imported from the package, or from a module within it.
    pub fn uses_package(&self, package: &str) -> bool {
        let is_within = |path: &str| path.split('.').next() == Some(package);
        self.star_imports.iter().any(|it| is_within(it))
            || self.imports.iter().any(|it| is_within(&it.1) && self.reads(&it.0))
    }

    /// Whether it reads anything from this module of a package, however that was imported.
    pub fn uses_submodule(&self, package: &str, name: &str) -> bool {
        let path = format!("{package}.{name}");
        self.reads(&path)
            || self.star_imports.contains(&path)
            || self.imports.iter().any(|it| it.1.starts_with(&path) && self.reads(&it.0))
    }

    /// Whether it reads something of this name from any module or object.
    pub fn mentions(&self, name: &str) -> bool {
        self.reads(name)
            || self.may_use_attribute(|it| it.name == name)
            || self.imports.iter().any(|it| it.1.rsplit('.').next() == Some(name) && self.reads(&it.0))
    }

    /// The names by which it can call this function of the module.
    pub fn names_of<'a>(&'a self, module: &str, name: &'a str) -> impl Iterator<Item = &'a str> {
        let path = format!("{module}.{name}");
        self.imports.iter().filter(move |it| it.1 == path).map(|it| it.0.as_str()).chain([name])
    }

    /// Whether it reads this global without binding it.
    pub fn uses_builtin(&self, name: &str) -> bool {
        self.globals.get(name) == Some(&false)
    }

    /// In the main file.
    pub fn binds(&self, name: &str) -> bool {
        self.main_file().globals.get(name) == Some(&true)
    }

    pub fn bound_names(&self) -> impl Iterator<Item = &str> {
        self.main_file().globals.iter().filter(|global| *global.1).map(|global| global.0.as_str())
    }

    pub fn imports(&self, module: &str) -> bool {
        self.star_imports.contains(module) || self.imports.iter().any(|it| it.1.split('.').next() == Some(module))
    }

    pub fn reads(&self, name: &str) -> bool {
        self.loads.contains_key(name)
    }

    /// Other than to call it at the end of the file.
    pub fn reads_early(&self, name: &str) -> bool {
        self.loads.get(name).is_some_and(|&count| count > self.closing_calls.iter().filter(|it| *it == name).count())
    }

    /// Whether a loop counts up to a variable of this name.
    pub fn counts_to(&self, name: &str) -> bool {
        self.counts.contains(name)
    }

    /// A function or a method, anywhere.
    pub fn defines(&self, function: &str) -> bool {
        self.functions.contains(function)
    }

    pub fn uses_attribute(&self, is_meant: impl Fn(&AttributeUse) -> bool) -> bool {
        self.attributes.iter().any(is_meant)
    }

    /// The same, or by a name that it works out as it runs.
    pub fn may_use_attribute(&self, is_meant: impl Fn(&AttributeUse) -> bool) -> bool {
        let is_reflection = |name: &str| REFLECTION.contains(&name);
        (ACCESSORS.iter().chain(&REFLECTION)).any(|name| self.reads(name) || self.uses("operator", name))
            || self.uses_attribute(|it| is_meant(it) || is_reflection(&it.name))
    }

    /// The first arguments of a builtin, if it is only ever called on the spot, and with a string.
    pub fn strings_given_to(&self, function: &str) -> Option<Vec<&str>> {
        let calls = self.calls.iter().filter(|call| call.0 == function);
        let strings: Vec<_> = calls.map(|call| call.1.as_deref()).collect::<Option<_>>()?;
        (self.loads.get(function) == Some(&strings.len())).then_some(strings)
    }
}

impl Source {
    pub fn usage(&self) -> Result<Usage, Problem> {
        let (mut body, mut usage) = (self.parse()?, Usage::default());
        usage.visit_body(&body);
        usage.flows.visit_body(&body);
        let scopes = Scopes::of_module(self, &body)?;
        usage.globals.extend(scopes.undefined_globals().into_iter().map(|name| (name.to_owned(), false)));
        usage.globals.extend(scopes.bound_globals().map(|name| (name.to_owned(), true)));
        usage.only_defines = top_level::only_defines(&body);
        usage.closing_calls = top_level::take_closing_calls(&mut body, &|_| true);
        Ok(usage)
    }
}
