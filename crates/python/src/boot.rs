//! From source to the first thread.

use std::rc::Rc;

use tessera_interpreter::interrupt::Interrupt;
use tessera_interpreter::machine::{Failure, Machine, TopLevel, closest};
use tessera_interpreter::source::{OwnModule, Source, Usage};
use tessera_interpreter::value::Value;
use tessera_kernel::guest::{BootError, Compiler, Os};
use tessera_kernel::{Invocation, Options, Setup, System, limits};
use tessera_source::{Parameter, Problem, ProblemCode};

use crate::host::HOST;
use crate::posix::Posix;
use crate::reach::Reach;
use crate::run::Stop;
use crate::{Python, linearizable, options, shrink};

const PROGRAM_NAME: &str = "main.py";
const PROPERTY_DECORATORS: &[&str] = &["invariant", "at_end", "reachable", "always_eventually"];
/// A package, its function, and a module that only this needs. Importing that would slow every program's start.
const RARE_NEEDS: [(&str, &str, &str); 3] = [
    ("asyncio", "run_coroutine_threadsafe", "_futures"),
    ("multiprocessing", "get_logger", "logging"),
    ("multiprocessing", "log_to_stderr", "logging"),
];

/// A machine with the builtins and system calls loaded. Each model starts from a copy of it.
pub struct Runtime(Machine);

impl Default for Runtime {
    fn default() -> Self {
        Self(Machine::new(HOST))
    }
}

/// Whether it parses, and has more than comments.
pub fn is_program(text: &str) -> bool {
    Source::new(text).is_ok_and(|source| source.has_statements())
}

impl Compiler for Runtime {
    fn parameters(&self, text: &str) -> Vec<Parameter> {
        Source::new(text).map(|source| self.0.parameters(&source)).unwrap_or_default()
    }

    fn wanted_files(&self, text: &str, path: &str) -> Vec<String> {
        Source::new(text).map(|source| source.wanted_files(path, &|name| self.0.is_library(name))).unwrap_or_default()
    }

    fn boot(&self, text: &str, setup: Setup, is_reducing: bool) -> Result<System, Box<BootError>> {
        let source = Source::new(text)?;
        if source.text().trim().is_empty() {
            return Err(Problem::new(ProblemCode::Empty, "The model is empty. It needs a function main().").into());
        }
        let invocation = Invocation::among(setup.options, PROGRAM_NAME)?;
        let read = |execs: bool| -> Result<(Rc<[OwnModule]>, Usage, Options), Problem> {
            let modules = source.own_modules(&invocation.files, &|name| self.0.is_library(name), execs)?;
            let usage = source.usage_with(&modules)?;
            let options = options::of(&source, &modules, &usage, &invocation)?;
            Ok((modules.into(), usage, options))
        };
        let (modules, usage, options) = match read(false)? {
            (_, usage, options) if Posix::of(&usage, &options).execs => read(true)?,
            found => found,
        };
        let boot =
            |options: Options| self.boot_with((text, &modules), &invocation, &usage, options, setup, is_reducing);
        // Only running the top level can tell whether it just sets things up.
        let mut system = match boot(options.clone()) {
            Err(error) if error.is_script && !options.is_script => boot(options::as_script(options, &usage))?,
            booted => booted?,
        };
        if system.options().is_script && usage.only_defines && does_nothing(&mut system) {
            let hint =
                closest("main", usage.bound_names().map(Into::into)).map_or("", |_| " Check the spelling of main.");
            let message =
                format!("The file defines things, but runs nothing. Call one of them, or add a function main().{hint}");
            return Err(Problem { line: Some(1), ..Problem::new(ProblemCode::NoMain, message) }.into());
        }
        Ok(system)
    }
}

impl Runtime {
    fn boot_with(
        &self,
        (text, modules): (&str, &Rc<[OwnModule]>),
        invocation: &Invocation,
        usage: &Usage,
        mut options: Options,
        setup: Setup,
        is_reducing: bool,
    ) -> Result<System, Box<BootError>> {
        let (mut machine, source, reach) = (self.0.clone(), Source::new(text)?, Reach::of(usage));
        options.sees_thread_ends = reach.sees_thread_ends;
        options.has_common_objects = reach.compares_times || reach.has_exit_handlers;
        options.sees_last_end = reach.sees_thread_ends || reach.joins_in_functions;
        let posix = Posix::of(usage, &options);
        posix.load(&mut machine, &mut options);
        options.has_endless_loop = usage.has_endless_loop;
        if options.is_symbolic {
            machine.load_overlay("_symbolic");
        }
        let checked_call = options::calls_any(usage, "linearizable").then(|| linearizable::load(&mut machine));
        if reach.reaches_into_queues && usage.imports("queue") {
            machine.load_in_place_of("queue", "_locked_queue");
        }
        for (package, function, module) in RARE_NEEDS {
            if usage.imports(package) && usage.mentions(function) {
                machine.require(module);
            }
        }
        // No such file is there to be opened.
        let may_open = usage.uses_builtin("open") || ["os", "io", "pathlib"].iter().any(|it| usage.imports(it));
        machine.main_file = (!may_open).then_some(PROGRAM_NAME);
        machine.submission = options.submission.clone();
        let top_level = if options.is_script { TopLevel::Thread(PROPERTY_DECORATORS) } else { TopLevel::Preamble };
        let (mut defines, mut cuts) = (setup.defines.to_vec(), Vec::new());
        if options.shrink.is_on() {
            cuts = shrink::cut_constants(&options.shrink, usage, machine.parameters(&source), &mut defines);
            machine.replaced_numbers = shrink::cut_loops(&options.shrink, &source, modules, &defines, &mut cuts);
            machine.range_filter = Some("_cut_range");
        }
        let program = machine.load_with(&source, modules, &defines, top_level)?;
        if options.crashes > 0 {
            let [before, after] = ["main", "recover"].map(|function| machine.global_flow(program.module, function));
            let forgotten = after.reads.iter().filter(|it| before.assigns.contains(it) && !after.assigns.contains(it));
            options.forgotten_globals = forgotten.map(|name| name.to_string()).collect();
        }
        machine.set_arguments(invocation.words.iter().copied());
        let (reductions, offers, properties, questions, open, packed, uses) = Default::default();
        let python = Python {
            machine,
            source,
            modules: modules.clone(),
            program,
            options: options.clone(),
            reach,
            posix,
            cuts,
            checked_call,
            main_line: 1,
            labels: Default::default(),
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

/// Its first step is its last, and prints nothing.
fn does_nothing(system: &mut System) -> bool {
    let end = system.after_first_step();
    system.is_final(end) && system.console_text(end).is_empty()
}

impl Python {
    /// Says whether the first thread is a daemon.
    pub(crate) fn start(&mut self, os: &mut dyn Os) -> Result<bool, Box<BootError>> {
        self.open.is_top_level = true;
        self.machine.start(vec![self.program.top_level.clone()]).map_err(|failure| self.boot_error(&failure))?;
        let may_enter_main = self.reach.calls_main_early && !self.options.is_script;
        if let Stop::Failed(failure) = if may_enter_main { self.run_until_main(os) } else { self.run_within(os) } {
            let is_script = self.open.is_script || failure.exit_status.is_some();
            return Err(Box::new(BootError { is_script, ..*self.boot_error(&failure) }));
        }
        let Some(main) = self.program.thread.clone().or_else(|| self.find_main()).filter(|_| !self.open.is_script)
        else {
            let problem = Problem::new(ProblemCode::NoMain, "The file is no model.");
            return Err(Box::new(BootError { is_script: true, ..*Box::from(problem) }));
        };
        if let Value::Function(at) = main {
            self.main_line = self.machine.arena.function(at).code.line.max(1);
        }
        let is_daemon = self.machine.call_aside(vec![self.machine.host_global("_is_daemon"), main.clone()]);
        self.machine.pin();
        let mut call = vec![main];
        // A submission that prints when it is imported makes a script of a model.
        if self.options.ignores_main && self.options.is_graded() {
            call.insert(0, self.machine.host_global("_go_on_to_main"));
            call.push(Value::Module(self.program.module));
        }
        call.splice(..0, self.reach.has_exit_handlers.then(|| self.machine.host_global("_first_thread")));
        self.machine.thread = self.new_thread(call).map_err(|interrupt| self.boot_refusal(interrupt))?;
        self.save(true, None, os).map_err(|interrupt| self.boot_refusal(interrupt))?;
        self.check_recover()?;
        self.machine.is_console_read =
            self.posix.redirects || self.properties.iter().any(|property| property.question.wants.stdout);
        self.machine.are_exceptions_read = self.reach.reads_exceptions;
        Ok(is_daemon.is_some_and(|it| it.is(&Value::Bool(true))))
    }

    /// Runs the top level, and notes if it calls `main`, or is too long for setting up.
    fn run_until_main(&mut self, os: &mut dyn Os) -> Stop {
        let mut fuel = limits::INSTRUCTIONS;
        loop {
            let stop = self.run_for(1, &mut fuel, os);
            let is_in_main =
                self.machine.thread.codes().last().is_some_and(|it| it.is_user && &*it.qualified_name == "main");
            self.open.is_script |= is_in_main || fuel <= 0;
            if self.open.is_script || !matches!(stop, Stop::OutOfFuel) {
                return stop;
            }
        }
    }

    fn check_recover(&mut self) -> Result<(), Problem> {
        if self.options.crashes > 0 && self.options.is_script {
            let message = "The option crashes needs a model: a top level that only sets things up, with main() and \
                recover(). In a script, a power loss would take recover() with it.";
            return Err(Problem::new(ProblemCode::Option, message).naming("crashes"));
        }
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
        let file = self.module_with(failure.line).map(|module| module.path.as_str().into());
        let problem =
            Problem { line: Some(failure.line), file, ..Problem::new(ProblemCode::TopLevel, failure.message.clone()) };
        Box::new(BootError { problem, failure: Some(failure), options: None, is_script: false })
    }

    fn find_main(&self) -> Option<Value> {
        let is_callable = |main: &Value| {
            matches!(main, Value::Function(_) | Value::Method(_)) || self.machine.special(main, "__call__").is_some()
        };
        self.machine.global(self.program.module, "main").filter(is_callable)
    }
}
