//! From source to the first state.

use serde::Serialize;
use tessera_interpreter::interrupt::refuse;
use tessera_interpreter::machine::{Failure, Machine, Pause, closest};
use tessera_interpreter::source::{Parameter, Problem, ProblemCode, Source};
use tessera_interpreter::value::Value;

use crate::context::{Call, Context, HOST};
use crate::limits::{self, Limit};
use crate::view::FailureView;
use crate::{State, System};

/// A machine with the builtins and system calls loaded. Each model starts from a copy of it.
pub struct Runtime(Machine);

#[derive(Debug, Serialize)]
pub struct BootError {
    #[serde(flatten)]
    pub problem: Problem,
    /// What the top level raised.
    pub failure: Option<FailureView>,
}

impl From<Problem> for Box<BootError> {
    fn from(problem: Problem) -> Self {
        Box::new(BootError { problem, failure: None })
    }
}

impl Default for Runtime {
    fn default() -> Self {
        Self(Machine::new(HOST))
    }
}

impl Runtime {
    pub fn parameters(&self, text: &str) -> Vec<Parameter> {
        Source::new(text).map(|source| self.0.parameters(&source)).unwrap_or_default()
    }

    pub fn boot(&self, text: &str, defines: &[(String, String)]) -> Result<System, Box<BootError>> {
        let source = Source::new(text)?;
        if source.text().trim().is_empty() {
            return Err(Problem::new(ProblemCode::Empty, "The model is empty. It needs a function main().").into());
        }
        let mut machine = self.0.clone();
        let loaded = machine.load(&source, defines)?;
        let (first, properties, parts, console, disk, offers, failures, transitions, digests, places, watches, work) =
            Default::default();
        let (module, main_line) = (loaded.module, 1);
        let mut system = System {
            machine,
            source,
            module,
            main_line,
            first,
            properties,
            parts,
            console,
            disk,
            offers,
            failures,
            transitions,
            shortcuts: Default::default(),
            digests,
            places,
            watches,
            work,
        };
        let console = system.run_top_level(loaded.top_level).map_err(|failure| system.boot_error(&failure))?;
        system.first = system.start_main(console)?;
        Ok(system)
    }
}

impl System {
    /// Returns what it wrote.
    fn run_top_level(&mut self, top_level: Value) -> Result<u32, Box<Failure>> {
        self.machine.start(vec![top_level])?;
        let (mut console, mut fuel, mut ended) = (0, limits::INSTRUCTIONS, None);
        loop {
            match ended.unwrap_or_else(|| self.run_within(&mut fuel)) {
                Pause::Failed(failure) => return Err(failure),
                Pause::Finished(_) | Pause::OutOfFuel => return Ok(console),
                Pause::Host => {}
            }
            let result = match self.host_call() {
                ("_declare", arguments) => self.declare_property(&arguments[0], &arguments[1]),
                _ => self.accept_call().and_then(|call| match call {
                    Call::Write { piece } if self.console.would_overflow(console, piece) => {
                        Err(refuse("RuntimeError", Limit::Console.message()))
                    }
                    Call::Write { piece } => {
                        console = self.console.append(console, piece);
                        Ok(())
                    }
                    _ => Err(refuse(
                        "RuntimeError",
                        "the top level may write to the console, but make no other system call. Move this into main()",
                    )),
                }),
            };
            ended = self.machine.resume(result.map(|()| Value::None));
        }
    }

    fn boot_error(&self, failure: &Failure) -> Box<BootError> {
        let view = self.failure_view(failure);
        let problem = Problem { line: Some(view.line), ..Problem::new(ProblemCode::TopLevel, view.message.clone()) };
        Box::new(BootError { problem, failure: Some(view) })
    }

    fn start_main(&mut self, console: u32) -> Result<State, Box<BootError>> {
        let main = self.find_main()?;
        if let Value::Function(at) = main {
            self.main_line = self.machine.arena.function(at).code.line;
        }
        let is_daemon = self.machine.call_aside(vec![self.machine.host_global("_is_daemon"), main.clone()]);
        let context = Context {
            is_daemon: is_daemon.is_some_and(|it| it.is(&Value::Bool(true))),
            call: Call::Main,
            ..Context::finished()
        };
        self.machine.pin();
        let started = self.new_thread(vec![main]).and_then(|thread| {
            self.machine.thread = thread;
            self.pack(0, context, None)
        });
        let start = started.map_err(|interrupt| {
            let failure = self.machine.failure_of(interrupt);
            self.boot_error(&failure)
        })?;
        let mut state = State::default();
        state.console = console;
        self.parts.set_context(&mut state, 0, start.context);
        self.parts.set_memory(&mut state, 0, start.memory);
        Ok(state)
    }

    fn find_main(&self) -> Result<Value, Problem> {
        let is_callable = |main: &Value| {
            matches!(main, Value::Function(_) | Value::Method(_)) || self.machine.special(main, "__call__").is_some()
        };
        self.machine.global(self.module, "main").filter(is_callable).ok_or_else(|| {
            let names = self.machine.globals(self.module).into_iter().map(|(name, _)| name);
            let hint = closest("main", names).map_or(String::new(), |_| " Check the spelling of its name.".into());
            let message = format!("The model has no function main(), which is where it starts.{hint}");
            Problem { line: Some(1), ..Problem::new(ProblemCode::NoMain, message) }
        })
    }
}
