//! From source to the first thread.

use tessera_interpreter::interrupt::Interrupt;
use tessera_interpreter::machine::{Failure, Machine, TopLevel, closest};
use tessera_interpreter::source::Source;
use tessera_interpreter::value::Value;
use tessera_kernel::System;
use tessera_kernel::guest::{BootError, Os};
use tessera_source::{Parameter, Problem, ProblemCode};

use crate::host::HOST;
use crate::run::Stop;
use crate::{Python, options};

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

impl Default for Runtime {
    fn default() -> Self {
        Self(Machine::new(HOST))
    }
}

impl Runtime {
    pub fn parameters(&self, text: &str) -> Vec<Parameter> {
        Source::new(text).map(|source| self.0.parameters(&source)).unwrap_or_default()
    }

    /// See `System::boot` for `is_reducing`.
    pub fn boot(&self, text: &str, setup: Setup, is_reducing: bool) -> Result<System, Box<BootError>> {
        let source = Source::new(text)?;
        if source.text().trim().is_empty() {
            return Err(Problem::new(ProblemCode::Empty, "The model is empty. It needs a function main().").into());
        }
        let mut machine = self.0.clone();
        let options = options::of(&source, setup.options)?;
        if options.is_symbolic {
            machine.load_overlay("_symbolic");
        }
        let top_level = if options.is_script { TopLevel::Thread(PROPERTY_DECORATORS) } else { TopLevel::Preamble };
        let program = machine.load(&source, setup.defines, top_level)?;
        let counts_tasks = machine.may_use_attributes(program.module, &["task_done", "unfinished_tasks", "join"]);
        let reaches_into_queues = machine.may_use_attributes(program.module, &["queue", "maxsize"]);
        let (reductions, offers, properties, questions, open, packed, uses) = Default::default();
        let python = Python {
            machine,
            source,
            program,
            options: options.clone(),
            counts_tasks,
            reaches_into_queues,
            main_line: 1,
            reductions,
            offers,
            properties,
            questions,
            open,
            packed,
            uses,
        };
        System::boot(Box::new(python), options, is_reducing)
    }
}

impl Python {
    /// Says whether the first thread is a daemon.
    pub(crate) fn start(&mut self, os: &mut dyn Os) -> Result<bool, Box<BootError>> {
        self.open.is_top_level = true;
        self.machine.start(vec![self.program.top_level.clone()]).map_err(|failure| self.boot_error(&failure))?;
        if let Stop::Failed(failure) = self.run_within(os) {
            return Err(self.boot_error(&failure));
        }
        let main = self.program.thread.clone().map_or_else(|| self.find_main(), Ok)?;
        if let Value::Function(at) = main {
            self.main_line = self.machine.arena.function(at).code.line.max(1);
        }
        let is_daemon = self.machine.call_aside(vec![self.machine.host_global("_is_daemon"), main.clone()]);
        self.machine.pin();
        self.machine.thread = self.new_thread(vec![main]).map_err(|interrupt| self.boot_refusal(interrupt))?;
        self.save(true, None, os).map_err(|interrupt| self.boot_refusal(interrupt))?;
        self.check_recover()?;
        self.machine.is_console_read = self.properties.iter().any(|property| property.question.wants.stdout);
        self.machine.are_exceptions_read = ["except", "__exit__"].iter().any(|it| self.source.text().contains(it));
        Ok(is_daemon.is_some_and(|it| it.is(&Value::Bool(true))))
    }

    fn check_recover(&mut self) -> Result<(), Problem> {
        let recover = self.machine.global(self.program.module, "recover");
        if self.options.crashes > 0
            && !recover.is_some_and(|it| matches!(it, Value::Function(_)) && self.new_thread(vec![it]).is_ok())
        {
            let message =
                "With the option crashes, the model needs a function recover(), which starts after a power loss.";
            return Err(Problem::new(ProblemCode::Option, message).naming("recover"));
        }
        Ok(())
    }

    fn boot_refusal(&mut self, interrupt: Box<Interrupt>) -> Box<BootError> {
        let failure = self.machine.failure_of(interrupt);
        self.boot_error(&failure)
    }

    fn boot_error(&self, failure: &Failure) -> Box<BootError> {
        let failure = self.describe_failure(failure);
        let problem =
            Problem { line: Some(failure.line), ..Problem::new(ProblemCode::TopLevel, failure.message.clone()) };
        Box::new(BootError { problem, failure: Some(failure), options: None })
    }

    fn find_main(&self) -> Result<Value, Problem> {
        let is_callable = |main: &Value| {
            matches!(main, Value::Function(_) | Value::Method(_)) || self.machine.special(main, "__call__").is_some()
        };
        self.machine.global(self.program.module, "main").filter(is_callable).ok_or_else(|| {
            let names = self.machine.globals(self.program.module).into_iter().map(|(name, _)| name);
            let hint = closest("main", names).map_or(String::new(), |_| " Check the spelling of its name.".into());
            let message = format!("The model has no function main(), which is where it starts.{hint}");
            Problem { line: Some(1), ..Problem::new(ProblemCode::NoMain, message) }
        })
    }
}
