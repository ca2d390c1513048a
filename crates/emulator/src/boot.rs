//! From source to the first state.

use serde::Serialize;
use tessera_interpreter::interrupt::refuse;
use tessera_interpreter::machine::{Failure, Machine, Pause, TopLevel, closest};
use tessera_interpreter::source::{Parameter, Problem, ProblemCode, Source};
use tessera_interpreter::value::Value;

use crate::context::{Call, Context};
use crate::host::HOST;
use crate::limits::{self, Limit};
use crate::view::FailureView;
use crate::{Options, State, System};

const PROPERTY_DECORATORS: &[&str] = &["invariant", "at_end", "reachable", "always_eventually"];

/// Names and values, as text.
#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    /// These override the model's top-level assignments, as `-D` does.
    pub defines: &'a [(String, String)],
    /// These override its `# tessera:` lines.
    pub options: &'a [(String, String)],
}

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

    pub fn boot(&self, text: &str, setup: Setup) -> Result<System, Box<BootError>> {
        self.boot_as(text, setup, false)
    }

    /// See `reduction`.
    pub fn boot_reducing(&self, text: &str, setup: Setup) -> Result<System, Box<BootError>> {
        self.boot_as(text, setup, true)
    }

    fn boot_as(&self, text: &str, setup: Setup, is_reducing: bool) -> Result<System, Box<BootError>> {
        let source = Source::new(text)?;
        if source.text().trim().is_empty() {
            return Err(Problem::new(ProblemCode::Empty, "The model is empty. It needs a function main().").into());
        }
        let mut machine = self.0.clone();
        let options = Options::of(&source, setup.options)?;
        if options.has_kernel {
            machine.load_overlay("_kernel");
        }
        if options.is_symbolic {
            machine.load_overlay("_symbolic");
        }
        let top_level = if options.is_script { TopLevel::Thread(PROPERTY_DECORATORS) } else { TopLevel::Preamble };
        let loaded = machine.load(&source, setup.defines, top_level)?;
        let (first, properties, parts, console, disk, offers, failures, transitions, digests, places, watches, work) =
            Default::default();
        let (module, main_line) = (loaded.module, 1);
        let mut system = System {
            machine,
            source,
            module,
            main_line,
            options,
            running: Default::default(),
            accesses: Default::default(),
            symbols: Default::default(),
            is_reducing,
            reductions: Default::default(),
            scratch: Vec::new(),
            footprints: Default::default(),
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
        system.boot_kernel();
        let console = system.run_top_level(loaded.top_level).map_err(|failure| system.boot_error(&failure))?;
        system.first = system.start_main(console, loaded.thread)?;
        system.check_recover()?;
        system.machine.is_console_read = system.properties.iter().any(|it| it.question.wants_console());
        system.machine.are_exceptions_read = ["except", "__exit__"].iter().any(|it| system.source.text().contains(it));
        if is_reducing {
            system.footprints.prepare();
            system.reductions = system.sound_reductions();
        }
        Ok(system)
    }
}

impl System {
    fn boot_kernel(&mut self) {
        let Options { has_kernel: true, is_script, switches_at_calls, spurious, counts_tasks, .. } = self.options
        else {
            return;
        };
        let flags = [is_script, switches_at_calls, spurious, counts_tasks].map(Value::Bool);
        let kernel = self.machine.call_aside([self.machine.host_global("_boot")].into_iter().chain(flags).collect());
        self.running.kernel = kernel.and_then(|it| self.disk.block(&mut self.machine, &it).ok()).expect("a kernel");
    }

    fn check_recover(&mut self) -> Result<(), Problem> {
        self.open_memory(self.first, 0);
        let recover = self.machine.global(self.module, "recover");
        if self.options.crashes > 0
            && !recover.is_some_and(|it| matches!(it, Value::Function(_)) && self.new_thread(vec![it]).is_ok())
        {
            let message =
                "With the option crashes, the model needs a function recover(), which starts after a power loss.";
            return Err(Problem::new(ProblemCode::Option, message).naming("recover"));
        }
        Ok(())
    }

    /// Returns what it wrote.
    fn run_top_level(&mut self, top_level: Value) -> Result<u32, Box<Failure>> {
        self.machine.start(vec![top_level])?;
        let (mut console, mut fuel, mut ended) = (0, limits::INSTRUCTIONS, None);
        loop {
            match ended.unwrap_or_else(|| self.run_within(&mut fuel)) {
                Pause::Failed(failure) => return Err(failure),
                Pause::Finished(_) | Pause::OutOfFuel | Pause::Touch => return Ok(console),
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

    fn start_main(&mut self, console: u32, script: Option<Value>) -> Result<State, Box<BootError>> {
        let main = script.map_or_else(|| self.find_main(), Ok)?;
        if let Value::Function(at) = main {
            self.main_line = self.machine.arena.function(at).code.line.max(1);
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
        self.parts.set_kernel(&mut state, self.running.kernel);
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
