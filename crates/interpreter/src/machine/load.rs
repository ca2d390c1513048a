//! Compiles modules, and runs those of the library.

use std::rc::Rc;

use ruff_python_ast::Stmt;

use super::modules::MAIN;
use super::{Machine, Module, Pause};
use crate::bytecode::Code;
use crate::compile::{Compiler, Options, Scopes};
use crate::library;
use crate::source::{OwnModule, Parameter, Problem, ProblemCode, Source, is_literal, take_closing_calls};
use crate::value::{Function, Object, Ref, Str, Table, Value};

/// What the program that embeds the machine adds to Python.
#[derive(Clone, Copy, Default)]
pub struct Host {
    /// Functions that pause the thread. Names with an underscore are private. Between these and its library, a host
    /// defines `_write(text)` and `_write_error(text)` for `print`, `_choose_among(items)` and `_happens(chance)` for
    /// `random`, and `exit`. For the user's own modules it defines
    /// `_import`, `_check_exports` and `_is_exported`.
    pub calls: &'static [&'static str],
    /// The name and source of a module whose public names every module sees.
    /// If it defines `heap`, the order of that object's attributes is no part of a state.
    pub library: (&'static str, &'static str),
    /// Further modules that can be imported, by name.
    pub modules: &'static [(&'static str, &'static str)],
    /// Those of them that `load_overlay` can load, each with its public names.
    pub overlays: &'static [(&'static str, &'static [&'static str])],
    /// The function that the host calls itself, so that a bare call of it at the end of the file does nothing.
    pub entry: Option<&'static str>,
    /// The functions of its library that write their arguments to the console, as `print` does.
    pub writers: &'static [&'static str],
    /// Those that turn values into text only to label them.
    pub labellers: &'static [&'static str],
    /// What its public functions' names begin with, which people forget to type.
    pub prefix: &'static str,
}

impl Host {
    pub const EMPTY: Self = Self {
        calls: &[],
        library: ("host", ""),
        modules: &[],
        overlays: &[],
        entry: None,
        writers: &[],
        labellers: &[],
        prefix: "",
    };
}

/// A user's module, compiled and not yet run.
pub struct Loaded {
    pub module: u32,
    /// The function to call to run its top level.
    pub top_level: Value,
    /// For `TopLevel::Thread`, the function that the thread runs.
    pub thread: Option<Value>,
}

#[derive(Clone, Copy)]
pub enum TopLevel {
    /// It runs to its end before any thread starts.
    Preamble,
    /// It is a thread's body. Only the functions with one of these decorators are defined beforehand.
    Thread(&'static [&'static str]),
}

impl Machine {
    pub fn new(host: Host) -> Self {
        let mut machine = Self { host, ..Self::default() };
        machine.load_library("builtins", library::BUILTINS);
        machine.load_library(host.library.0, host.library.1);
        machine.heap = machine.global(Self::HOST_LIBRARY, "heap").and_then(|heap| heap.reference());
        machine
    }

    pub fn parameters(&self, source: &Source) -> Vec<Parameter> {
        source.parse().map(|body| self.parameters_of(source, &body)).unwrap_or_default()
    }

    fn parameters_of(&self, source: &Source, body: &[Stmt]) -> Vec<Parameter> {
        source.parameters(body, self.host.entry.unwrap_or_default(), |name| self.provided(name, true).is_some())
    }

    /// `defines` override top-level assignments, each with a Python literal or else a string.
    pub fn load(
        &mut self,
        source: &Source,
        defines: &[(String, String)],
        top_level: TopLevel,
    ) -> Result<Loaded, Problem> {
        self.load_with(source, &[], defines, top_level)
    }

    /// The same for a main file that imports modules of its own.
    pub fn load_with(
        &mut self,
        source: &Source,
        own_modules: &[OwnModule],
        defines: &[(String, String)],
        top_level: TopLevel,
    ) -> Result<Loaded, Problem> {
        let mut body = source.parse()?;
        let scopes = Scopes::of_module(source, &body)?;
        if let Some((name, _)) = defines.iter().find(|(name, _)| !scopes.mentions(name)) {
            let message = format!("A value is given for {name}, but the model never mentions that name.");
            return Err(Problem::new(ProblemCode::UnknownDefine, message).naming(name));
        }
        let literal = |text: &str| Source::new(text).ok()?.parse_expression().ok().filter(is_literal);
        let values: Vec<_> =
            defines.iter().map(|(name, text)| (name.clone(), literal(text).ok_or(text.clone()))).collect();
        let module = self.add_module(MAIN, true);
        self.load_own_modules(own_modules)?;
        self.is_top_level_a_thread = matches!(top_level, TopLevel::Thread(_));
        let parameters = self.parameters_of(source, &body);
        take_closing_calls(&mut body, &|name| Some(name) == self.host.entry && !self.is_top_level_a_thread);
        let is_early = |statement: &Stmt| match (top_level, statement) {
            (TopLevel::Preamble, _) => true,
            (TopLevel::Thread(decorators), Stmt::FunctionDef(function)) => {
                let mut names = function.decorator_list.iter().filter_map(|it| it.expression.as_name_expr());
                names.any(|name| {
                    decorators.contains(&name.id.as_str()) && !scopes.bound_globals().any(|it| it == name.id)
                })
            }
            _ => false,
        };
        let (early, late): (Vec<_>, Vec<_>) = body.into_iter().partition(is_early);
        let mut compile = |body: &[Stmt]| {
            let options = Options { is_user: true, defines: &values, package: "" };
            Compiler::new(self, source, Scopes::of_module(source, body)?, module, options).module(body)
        };
        let (code, thread) =
            (compile(&early)?, matches!(top_level, TopLevel::Thread(_)).then(|| compile(&late)).transpose()?);

        let is_open = |it: &Parameter| it.value.is_none() && !defines.iter().any(|(name, _)| *name == it.name);
        if let Some(Parameter { name, line, .. }) = parameters.into_iter().find(is_open) {
            let message = format!(
                "The name {name} is not defined. Assign it in the model, or give it a value as a parameter (-D {name}=2)."
            );
            return Err(Problem {
                line: Some(line),
                ..Problem::new(ProblemCode::UndefinedParameter, message).naming(name)
            });
        }
        self.link(module);
        self.library_objects = self.arena.places();
        Ok(Loaded { module, top_level: self.function_of(code), thread: thread.map(|code| self.function_of(code)) })
    }

    /// Code that evaluates an expression among a module's globals, given values for `parameters`.
    pub fn compile_expression(&mut self, module: u32, text: &str, parameters: &[String]) -> Result<Rc<Code>, Problem> {
        let source = Source::new(text.trim())?;
        let expression = source.parse_expression()?;
        let scopes = Scopes::of_expression(&source, parameters, &expression)?;
        Compiler::new(self, &source, scopes, module, Options::default()).function_of(parameters, &expression)
    }

    /// A new function for code that has no defaults and no free variables.
    pub fn function_of(&mut self, code: Rc<Code>) -> Value {
        let function = Function { code, bound: Vec::new(), attributes: Table::default() };
        Value::Function(self.allocate(Object::Function(Box::new(function))))
    }

    pub(super) fn add_module(&mut self, name: &str, is_user: bool) -> u32 {
        let globals: Ref = self.allocate(Object::List(Vec::new()));
        let (names, imports, imported_names, top_level, bindable_names) = Default::default();
        let is_system = name == self.host.library.0 || self.host.modules.iter().any(|module| module.0 == name);
        self.modules.push(Module {
            name: name.into(),
            is_user,
            is_system,
            names,
            globals,
            imports,
            imported_names,
            top_level,
            bindable_names,
        });
        self.modules.len() as u32 - 1
    }

    /// Makes room for a compiled module's globals, and loads all that it may import: nothing is loaded at run time.
    pub(super) fn link(&mut self, module: u32) {
        let Module { globals, names, imports, .. } = &mut self.modules[module as usize];
        self.arena.list_mut(*globals).resize(names.len(), Value::Unbound);
        for name in std::mem::take(imports) {
            self.require(&name);
        }
    }

    /// Loads a module of the library, if it has one of that name and has not yet.
    pub fn require(&mut self, name: &str) -> Option<u32> {
        self.find_module(name).or_else(|| Some(self.load_library(name, self.library_text(name)?)))
    }

    pub(super) fn library_text(&self, name: &str) -> Option<&'static str> {
        library::MODULES.iter().chain(self.host.modules).find(|module| module.0 == name).map(|module| module.1)
    }

    /// Whether an import of this name, which has no dots, never means a file of the user's.
    pub fn is_library(&self, name: &str) -> bool {
        let is_it = |module: &(&str, &str)| module.0.split('.').next() == Some(name);
        name == MAIN || self.find_module(name).is_some() || library::MODULES.iter().chain(self.host.modules).any(is_it)
    }

    /// Fills `sys.argv`, if anything that is loaded can see it.
    pub fn set_arguments<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        if let Some(Value::List(argv)) = self.find_module("sys").and_then(|sys| self.global(sys, "argv")) {
            self.arena.list_mut(argv).extend(words.map(Value::text));
        }
    }

    /// Lets one of the host's overlays add to the names of its library, and replace some, for modules that are loaded later.
    pub fn load_overlay(&mut self, name: &str) {
        let module = self.require(name);
        self.overlays.extend(module);
    }

    /// Has imports of one module give another of the library, from now on.
    pub fn load_in_place_of(&mut self, name: &str, other: &str) {
        self.load_library(name, self.library_text(other).expect("a module of the library"));
    }

    /// What `from name import *` binds.
    pub(crate) fn star_names(&mut self, name: &str) -> Vec<Str> {
        let module = self.require(name).filter(|&module| module > Self::HOST_LIBRARY);
        module.map(|module| self.public_names(module)).unwrap_or_default()
    }

    fn load_library(&mut self, name: &str, text: &str) -> u32 {
        let module = self.add_module(name, false);
        let compiled = Source::new(text).and_then(|source| {
            let body = source.parse()?;
            let scopes = Scopes::of_module(&source, &body)?;
            Compiler::new(self, &source, scopes, module, Options::default()).module(&body)
        });
        let code = compiled.unwrap_or_else(|problem| panic!("the library's {name} does not compile: {problem:?}"));
        self.link(module);
        let top_level = self.function_of(code);
        // A module that was cut short could never be finished.
        match tessera_deadline::suspended(|| self.start(vec![top_level]).map(|()| self.run(&mut { i64::MAX }))) {
            Ok(Pause::Finished(_)) => module,
            Ok(Pause::Failed(failure)) | Err(failure) => panic!("the library's {name} fails: {}", failure.headline()),
            Ok(_) => panic!("the library's {name} makes a host call"),
        }
    }
}
