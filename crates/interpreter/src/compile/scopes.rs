//! Decides which variable each name means. A comprehension has a scope but, unless it is a generator, no frame.

use indexmap::IndexSet;
use ruff_python_ast::visitor::{Visitor, walk_except_handler, walk_expr, walk_pattern, walk_stmt};
use ruff_python_ast::{
    Comprehension, ExceptHandler, Expr, ExprContext, Identifier, Parameters, Pattern, Stmt, StmtFor, StmtWith,
};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::bytecode::Asynchrony;
use crate::source::{Problem, ProblemCode, Source};

pub type Names = IndexSet<String, FxBuildHasher>;
/// The scope that owns it, and its name.
pub type Variable = (usize, String);

pub const CLASS_CELL: &str = "__class__";

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Kind {
    #[default]
    Module,
    Class,
    Function,
    Generator,
    Comprehension,
}

#[derive(Default)]
pub struct Scope {
    pub kind: Kind,
    pub parent: usize,
    pub bound: Names,
    /// Its variables that another frame uses, which therefore live in cells.
    pub captured: Names,
    /// The variables of other frames that its own frame needs.
    pub free: IndexSet<Variable, FxBuildHasher>,
    pub yields: bool,
    /// An `async def`, or a generator expression that awaits.
    pub is_async: bool,
    used: Names,
    globals: Names,
    nonlocals: Vec<Identifier>,
    /// The innermost class, which `__private` names take as a prefix.
    class_name: String,
}

impl Scope {
    pub fn asynchrony(&self) -> Option<Asynchrony> {
        self.is_async.then_some(if self.yields { Asynchrony::Generator } else { Asynchrony::Coroutine })
    }
}

pub struct Scopes {
    pub all: Vec<Scope>,
    pub has_star_import: bool,
    by_node: FxHashMap<TextRange, usize>,
    current: usize,
    error: Option<(String, TextRange)>,
}

impl Scopes {
    pub fn of_module(source: &Source, body: &[Stmt]) -> Result<Self, Problem> {
        Self::analyse(source, |scopes| scopes.visit_body(body))
    }

    /// As the body of a function with these parameters, which is scope 1.
    pub fn of_expression(source: &Source, parameters: &[String], body: &Expr) -> Result<Self, Problem> {
        Self::analyse(source, |scopes| {
            scopes.within(Kind::Function, TextRange::default(), |scopes| {
                parameters.iter().for_each(|name| scopes.bind(name));
                scopes.visit_expr(body);
            });
        })
    }

    fn analyse(source: &Source, visit: impl FnOnce(&mut Self)) -> Result<Self, Problem> {
        let all = vec![Scope::default()];
        let mut scopes = Self { all, has_star_import: false, by_node: FxHashMap::default(), current: 0, error: None };
        visit(&mut scopes);
        (0..scopes.all.len()).for_each(|scope| scopes.link(scope));
        match scopes.error.take() {
            Some((message, at)) => {
                Err(source.problem(ProblemCode::Syntax, format!("SyntaxError: {message}."), at.start()))
            }
            None => Ok(scopes),
        }
    }

    pub fn of_node(&self, node: TextRange) -> usize {
        self.by_node[&node]
    }

    pub fn mangle(&self, scope: usize, name: &str) -> String {
        let class = self.all[scope].class_name.trim_start_matches('_');
        let is_private = name.starts_with("__") && !name.ends_with("__") && !class.is_empty();
        if is_private { format!("_{class}{name}") } else { name.to_owned() }
    }

    /// The scope whose variable this is; `None` for a global. A class body's own names are not variables.
    pub fn owner(&self, scope: usize, name: &str) -> Option<usize> {
        let mut at = scope;
        loop {
            let here = &self.all[at];
            match here.kind {
                Kind::Module => return None,
                Kind::Class if at != scope && name == CLASS_CELL => return Some(at),
                Kind::Class if at != scope => {}
                _ if here.globals.contains(name) => return None,
                _ if here.bound.contains(name) => return (here.kind != Kind::Class).then_some(at),
                _ => {}
            }
            at = here.parent;
        }
    }

    pub fn undefined_globals(&self) -> FxHashSet<&str> {
        let is_undefined = |at: usize, name: &String| {
            self.owner(at, name).is_none() && !self.all[at].bound.contains(name) && !self.all[0].bound.contains(name)
        };
        let uses = self.all.iter().enumerate().flat_map(|(at, scope)| scope.used.iter().map(move |name| (at, name)));
        uses.filter(|&(at, name)| is_undefined(at, name)).map(|(_, name)| name.as_str()).collect()
    }

    pub fn bound_globals(&self) -> impl Iterator<Item = &str> {
        self.all[0].bound.iter().map(String::as_str)
    }

    /// Whether the module reads or binds this global anywhere.
    pub fn mentions(&self, name: &str) -> bool {
        self.all[0].bound.contains(name) || self.undefined_globals().contains(name)
    }

    /// Passes each variable that the scope uses down from its owner, through every frame between.
    fn link(&mut self, scope: usize) {
        let nonlocals = &self.all[scope].nonlocals;
        if let Some(name) = nonlocals.iter().find(|name| self.owner(scope, &self.mangle(scope, name)).is_none()) {
            self.fail(format!("no binding for nonlocal '{name}' found"), name.range());
        }
        for name in self.all[scope].used.clone() {
            let Some(owner) = self.owner(scope, &name) else { continue };
            let mut at = scope;
            while at != owner {
                if self.all[at].kind != Kind::Comprehension {
                    self.all[at].free.insert((owner, name.clone()));
                    self.all[owner].captured.insert(name.clone());
                }
                at = self.all[at].parent;
            }
        }
    }

    fn fail(&mut self, message: String, at: TextRange) {
        self.error.get_or_insert((message, at));
    }

    fn within(&mut self, kind: Kind, node: TextRange, visit: impl FnOnce(&mut Self)) {
        let parent = self.current;
        self.current = self.all.len();
        self.by_node.insert(node, self.current);
        let (class_name, yields) = (self.all[parent].class_name.clone(), kind == Kind::Generator);
        self.all.push(Scope { kind, parent, class_name, yields, ..Scope::default() });
        visit(self);
        self.current = parent;
    }

    /// For a construct that suspends the frame that it is in.
    fn note_await(&mut self, construct: &str, node: TextRange) {
        let mut scope = self.current;
        while self.all[scope].kind == Kind::Comprehension {
            scope = self.all[scope].parent;
        }
        match self.all[scope].kind {
            Kind::Generator => self.all[scope].is_async = true,
            _ if self.all[scope].is_async => {}
            Kind::Module | Kind::Class if construct == "'await'" => self.fail("'await' outside function".into(), node),
            _ => self.fail(format!("{construct} outside async function"), node),
        }
    }

    fn bind(&mut self, name: &str) {
        self.bind_in(self.current, name);
    }

    fn bind_in(&mut self, scope: usize, name: &str) {
        let mangled = self.mangle(scope, name);
        let here = &self.all[scope];
        if !here.nonlocals.iter().any(|it| it.as_str() == name) {
            let owner = if here.globals.contains(&mangled) { 0 } else { scope };
            self.all[owner].bound.insert(mangled);
        }
    }

    fn note_use(&mut self, name: &str) {
        let mangled = self.mangle(self.current, name);
        self.all[self.current].used.insert(mangled);
    }

    fn declare(&mut self, name: &Identifier, keyword: &str) {
        let (mangled, here) = (self.mangle(self.current, name), &mut self.all[self.current]);
        let is_repeated = here.nonlocals.iter().any(|it| it.id == name.id) || here.globals.contains(&mangled);
        if here.kind != Kind::Module && !is_repeated && (here.bound.contains(&mangled) || here.used.contains(&mangled))
        {
            self.fail(format!("name '{name}' is used or assigned before its {keyword} declaration"), name.range());
        } else if keyword == "global" {
            here.globals.insert(mangled);
        } else {
            here.nonlocals.push(name.clone());
            here.used.insert(mangled);
        }
    }

    fn function(&mut self, node: TextRange, parameters: Option<&Parameters>, body: impl FnOnce(&mut Self)) {
        let declared = || parameters.into_iter().flatten();
        declared().filter_map(|parameter| parameter.default()).for_each(|default| self.visit_expr(default));
        self.within(Kind::Function, node, |scopes| {
            for (earlier, parameter) in declared().enumerate() {
                scopes.bind(parameter.name());
                if scopes.all[scopes.current].bound.len() <= earlier {
                    scopes.fail(format!("duplicate argument '{}' in function definition", parameter.name()), node);
                }
            }
            body(scopes);
        });
    }

    fn comprehension(&mut self, kind: Kind, node: TextRange, clauses: &[Comprehension], results: &[Option<&Expr>]) {
        self.visit_expr(&clauses[0].iter);
        self.within(kind, node, |scopes| {
            for (index, clause) in clauses.iter().enumerate() {
                if clause.is_async {
                    scopes.note_await("asynchronous comprehension", node);
                }
                let parts = [&clause.target].into_iter().chain((index > 0).then_some(&clause.iter)).chain(&clause.ifs);
                parts.for_each(|part| scopes.visit_expr(part));
            }
            results.iter().flatten().for_each(|result| scopes.visit_expr(result));
        });
    }
}

impl<'a> Visitor<'a> for Scopes {
    /// Annotations are never evaluated.
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.bind(&function.name);
                self.function(function.range(), Some(&function.parameters), |scopes| {
                    scopes.all[scopes.current].is_async = function.is_async;
                    scopes.visit_body(&function.body);
                });
            }
            Stmt::For(StmtFor { is_async: true, .. }) | Stmt::With(StmtWith { is_async: true, .. }) => {
                self.note_await(
                    if statement.is_for_stmt() { "'async for'" } else { "'async with'" },
                    statement.range(),
                );
                walk_stmt(self, statement);
            }
            Stmt::ClassDef(class) => {
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                class.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
                self.bind(&class.name);
                self.within(Kind::Class, class.range(), |scopes| {
                    scopes.all[scopes.current].class_name = class.name.to_string();
                    scopes.visit_body(&class.body);
                });
            }
            Stmt::Global(declaration) => declaration.names.iter().for_each(|name| self.declare(name, "global")),
            Stmt::Nonlocal(declaration) => declaration.names.iter().for_each(|name| self.declare(name, "nonlocal")),
            Stmt::ImportFrom(import) if import.names.iter().any(|alias| alias.name.as_str() == "*") => {
                self.has_star_import |= import.module.as_ref().is_none_or(|module| module.as_str() != "mosaic");
            }
            // `N: int` alone gives a global no value.
            Stmt::AnnAssign(assign) if assign.value.is_none() && assign.simple && self.current == 0 => {}
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        self.bind(alias.asname.as_ref().unwrap_or(&alias.name).split('.').next().unwrap_or_default());
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.bind(name));
        walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        let name = match pattern {
            Pattern::MatchAs(capture) => &capture.name,
            Pattern::MatchStar(star) => &star.name,
            Pattern::MatchMapping(mapping) => &mapping.rest,
            _ => &None,
        };
        name.iter().for_each(|name| self.bind(name));
        walk_pattern(self, pattern);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let node = expression.range();
        match expression {
            Expr::Name(name) => {
                if name.ctx != ExprContext::Load {
                    self.bind(&name.id);
                } else if name.id == "super" {
                    self.note_use(CLASS_CELL);
                }
                self.note_use(&name.id);
            }
            Expr::Named(named) => {
                self.visit_expr(&named.value);
                let Expr::Name(name) = &*named.target else { return };
                let mut scope = self.current;
                while matches!(self.all[scope].kind, Kind::Comprehension | Kind::Generator) {
                    if self.all[scope].bound.contains(name.id.as_str()) {
                        self.fail(format!("':=' cannot rebind the comprehension variable '{}'", name.id), node);
                    }
                    scope = self.all[scope].parent;
                }
                if scope != self.current && self.all[scope].kind == Kind::Class {
                    self.fail("':=' within a comprehension cannot be used in a class body".into(), node);
                }
                self.bind_in(scope, &name.id);
                self.note_use(&name.id);
            }
            Expr::Await(_) => {
                self.note_await("'await'", node);
                walk_expr(self, expression);
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                match self.all[self.current].kind {
                    Kind::Function if self.all[self.current].is_async && expression.is_yield_from_expr() => {
                        self.fail("'yield from' inside async function".into(), node)
                    }
                    Kind::Function => self.all[self.current].yields = true,
                    Kind::Module | Kind::Class => self.fail("'yield' outside function".into(), node),
                    Kind::Generator | Kind::Comprehension => self.fail("'yield' inside a comprehension".into(), node),
                }
                walk_expr(self, expression);
            }
            Expr::Lambda(lambda) => self.function(node, lambda.parameters.as_deref(), |it| it.visit_expr(&lambda.body)),
            Expr::Generator(it) => self.comprehension(Kind::Generator, node, &it.generators, &[Some(&it.elt)]),
            Expr::ListComp(it) => self.comprehension(Kind::Comprehension, node, &it.generators, &[Some(&it.elt)]),
            Expr::SetComp(it) => self.comprehension(Kind::Comprehension, node, &it.generators, &[Some(&it.elt)]),
            Expr::DictComp(it) => {
                self.comprehension(Kind::Comprehension, node, &it.generators, &[it.key.as_deref(), Some(&it.value)]);
            }
            _ => walk_expr(self, expression),
        }
    }
}
