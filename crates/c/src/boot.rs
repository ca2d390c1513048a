//! From source to the first thread.

use std::rc::Rc;

use tessera_kernel::guest::{BootError, Compiler, FailureKind, SignalSet};
use tessera_kernel::{Cut, Invocation, Language, Memory, Options, Setup, Stdout, System, settings_in};
use tessera_source::{LINES_PER_FILE, Parameter, Problem, ProblemCode, normalized};

use crate::C;
use crate::compile::{link, loop_bounds};
use crate::front::{self, Directive, Files, Unit, directives};
use crate::library::Library;
use crate::machine::{Machine, Settings, Stop};
use crate::program::{Program, Storage};

const PROGRAM_NAME: &str = "./main";
const MAIN_FILE: &str = "main.c";

/// Each of these is the function through which all of its kind go.
const FILE_FUNCTIONS: &str = "open dup dup2 lseek __status truncate ftruncate fsync sync rename link symlink readlink \
    unlink mkdir rmdir chdir getcwd opendir flock mmap";
const SIGNAL_SOURCES: &str = "kill alarm setitimer fork";

#[derive(Default)]
pub struct Runtime(Library);

pub struct Anchors {
    pub start: u32,
    pub recover: u32,
    pub idle: u32,
    pub thread: Option<u32>,
    pub exec: Option<u32>,
    pub interrupted: Option<u32>,
    pub exit: u32,
    pub errno: Option<u32>,
}

impl Anchors {
    fn of(program: &Program) -> Self {
        let [thread, exec, interrupted] =
            ["__run_thread", "__exec", "__interrupted"].map(|it| program.library_function(it));
        let [start, recover, idle, exit] = ["__start", "__recover", "__idle", "exit"]
            .map(|it| program.library_function(it).expect("every program has it"));
        let sites = program.statics.iter().map(|it| &program.sites[it.site as usize]);
        let errno = sites.zip(0..).find(|(site, _)| site.storage == Storage::ThreadLocal && site.name == "__errno");
        Self { start, recover, idle, thread, exec, interrupted, exit, errno: errno.map(|it| it.1) }
    }
}

/// The macros that the main file defines as numbers.
fn numeric_macros(text: &str) -> Vec<Parameter> {
    let mut found: Vec<Parameter> = Vec::new();
    for (lines, directive) in directives(text) {
        if let Directive::Define { name, number: Some(number) } = directive
            && !name.starts_with('_')
            && found.iter().all(|known| known.name != name)
        {
            found.push(Parameter { name: name.into(), value: Some(number.into()), line: *lines.start() });
        }
    }
    found
}

fn is_source(path: &str) -> bool {
    path.ends_with(".c") || path.ends_with(".h")
}

fn options_of(files: &Files, invocation: &Invocation, preempt: bool) -> Result<Options, Problem> {
    let mut options = Options {
        language: Language::C,
        preempt,
        stdout: Some(Stdout::Tty),
        input: invocation.input.map(Into::into),
        files: invocation
            .files
            .iter()
            .filter(|it| !it.0.starts_with("../"))
            .map(|it| (it.0.into(), it.1.into()))
            .collect(),
        submission: invocation.submission.clone(),
        ..Options::default()
    };
    for (place, (_, text)) in files.iter().enumerate().rev().filter(|it| is_source(&it.1.0)) {
        let comments = front::comments(text).into_iter().map(|it| (place as u32 * LINES_PER_FILE + it.0, it.1));
        for (line, comment) in comments.filter(|it| !invocation.submission.contains(it.0)) {
            let here = |problem| Problem { line: Some(line), ..problem };
            settings_in(comment).into_iter().try_for_each(|(name, value)| options.set(name, value).map_err(here))?;
        }
    }
    invocation.options.iter().try_for_each(|(name, value)| options.set(name, value))?;
    Ok(options)
}

/// What the program can do follows from the functions of the library that it can reach.
fn add_abilities(program: &Program, options: Options) -> Result<Options, Problem> {
    let uses = |names: &str| program.uses_any(names);
    if options.crashes > 0 && program.recover.is_none() {
        let message =
            "With the option crashes, the program needs a function recover(), which starts after a power loss.";
        return Err(Problem::new(ProblemCode::Option, message).naming("recover"));
    } else if let Some((name, _)) = options.inputs.first() {
        return Err(
            Problem::new(ProblemCode::Option, format!("The model has no symbolic input {name}.")).naming("inputs")
        );
    }
    Ok(Options {
        has_weak_orders: program.has_weak_orders,
        reads_input: uses("getchar scanf read") || program.sites.iter().any(|it| it.name == "stdin"),
        reads_arguments: program.functions[program.mains[0].1 as usize].lines_with_parameters().next().is_some(),
        is_script: true,
        switches_at_calls: options.preempt || uses("fork sigaction"),
        keeps_processes: true,
        sees_slow_exits: uses("sigaction waitpid sigprocmask"),
        has_library_threads: uses("pthread_create"),
        has_files: uses(FILE_FUNCTIONS),
        has_buffers: uses("pthread_exit"),
        has_interrupts: uses("__interrupted"),
        unsent_signals: if uses(SIGNAL_SOURCES) { 0 } else { SignalSet::MAX },
        ..options
    })
}

impl Runtime {
    /// The main file, and each further `.c` file that no earlier one includes.
    fn units(files: &Files, defines: &[(String, String)]) -> Result<Vec<(String, Rc<Unit>)>, Problem> {
        let mut units: Vec<(String, Rc<Unit>)> = Vec::new();
        for (place, (path, _)) in files.iter().enumerate().filter(|it| it.1.0.ends_with(".c")) {
            if units.iter().all(|unit| !unit.1.source.included.contains(&place)) {
                units.push((path.clone(), front::translate(files, place, defines)?.into()));
            }
        }
        Ok(units)
    }

    /// A macro that a loop counts to is cut in all its uses, so that arrays and barriers still fit. Changes `defines`.
    fn cut_macros(files: &Files, unit: &Unit, options: &Options, defines: &mut Vec<(String, String)>) -> Vec<Cut> {
        let (bounds, mut cuts) = (loop_bounds(unit), Vec::new());
        for Parameter { name, value, line } in
            numeric_macros(&files[0].1).into_iter().filter(|it| bounds.contains(&&*it.name))
        {
            let value = defines.iter().rfind(|define| define.0 == name).map(|define| define.1.clone()).or(value);
            let from = value.and_then(|text| text.trim_end_matches(['u', 'U', 'l', 'L']).parse::<f64>().ok());
            if let Some((from, to)) = from.zip(options.shrink.size_on(line)).filter(|&(from, to)| from > to.into()) {
                Cut::of_loop(line, None, format!("#define {name} {from}"), from, to).add_to(&mut cuts);
                defines.push((name, to.to_string()));
            }
        }
        cuts
    }

    fn machine(
        &self,
        files: &Files,
        invocation: &Invocation,
        defines: &[(String, String)],
    ) -> Result<(Machine, Options), Problem> {
        let (early, mut defines) = (options_of(files, invocation, false)?, defines.to_vec());
        let mut units = Self::units(files, &defines)?;
        let cuts = Self::cut_macros(files, &units[0].1, &early, &mut defines);
        // One with an initialiser for each of the old number may no longer compile.
        let smaller = (!cuts.is_empty()).then(|| Self::units(files, &defines).ok()).flatten();
        let cuts = smaller.map_or(Vec::new(), |smaller| {
            units = smaller;
            cuts
        });
        units.push((String::new(), self.0.part_for(units.iter().flat_map(|unit| &unit.1.wanted))));
        let program = Program { files: files.into(), ..link(units, &early)? };
        let options = add_abilities(&program, options_of(files, invocation, program.uses_any("pthread_create mmap"))?)?;

        let numbers = vec![
            ("buffering", options.stdout.map_or(0, |device| if device == Stdout::Tty { 1 } else { 2 })),
            ("redirects", program.uses_any("close dup2").into()),
            ("prints", program.uses_any("__put").into()),
            ("forgets console", 0),
            ("joins for results", program.joins_for_results.into()),
            ("spurious", options.spurious.into()),
            ("reorders", (options.memory == Memory::Pso).into()),
            ("is graded", options.is_graded().into()),
            ("has input", options.input.is_some().into()),
            ("wants words", (options.reads_arguments && invocation.words.len() == 1).into()),
        ];
        let words = invocation.words.iter().map(|&word| word.into()).collect();
        let mut machine = Machine::new(program).map_err(|stop| problem_of(stop, 1))?;
        for function in machine.program.initializers.clone() {
            machine.thread = machine.new_thread(function, &[], function);
            match machine.run(&mut { i64::MAX }) {
                Stop::Finished => {}
                stop => return Err(problem_of(stop, machine.line_of(&machine.thread.top))),
            }
        }
        machine.settle_statics();
        machine.settings = Settings { words, numbers, shrink: options.shrink.clone() };
        (machine.cuts, machine.reorders_stores) = (cuts, options.memory == Memory::Pso);
        Ok((machine, options))
    }
}

fn problem_of(stop: Stop, line: u32) -> Problem {
    let Stop::Failed(failure) = stop else { unreachable!("a first value is a constant") };
    let code = if failure.0 == FailureKind::Unsupported { ProblemCode::Unsupported } else { ProblemCode::TopLevel };
    Problem { line: Some(line), ..Problem::new(code, failure.1) }
}

impl Compiler for Runtime {
    fn boot(&self, text: &str, setup: Setup, is_reducing: bool) -> Result<System, Box<BootError>> {
        let invocation = Invocation::among(setup.options, PROGRAM_NAME)?;
        let given = [(MAIN_FILE, text)].into_iter().chain(invocation.files.iter().copied());
        let read = |(path, text): (&str, &str)| {
            Ok((path.into(), if is_source(path) { normalized(text)? } else { text.into() }))
        };
        let files: Vec<(String, String)> = given.map(read).collect::<Result<_, Problem>>()?;
        let (machine, options) = self.machine(&files, &invocation, setup.defines).map_err(|problem| {
            let place = problem.line.map(|line| (line / LINES_PER_FILE) as usize).filter(|&place| place > 0);
            Problem { file: place.map(|place| files[place].0.as_str().into()), ..problem }
        })?;
        let (anchors, (properties, questions, open, access_names)) =
            (Anchors::of(&machine.program), Default::default());
        let mut guest = C { machine, anchors, properties, questions, open, access_names, labels: Default::default() };
        guest.declare_properties();
        System::boot(Box::new(guest), options, is_reducing)
    }

    fn parameters(&self, text: &str) -> Vec<Parameter> {
        let Ok(text) = normalized(text) else { return Vec::new() };
        let mut found = numeric_macros(&text);
        for (name, line) in front::undeclared_constants(&[(MAIN_FILE.into(), text)]) {
            if found.iter().all(|known| known.name != name) {
                found.push(Parameter { name, value: None, line });
            }
        }
        found
    }

    fn wanted_files(&self, text: &str, path: &str) -> Vec<String> {
        let text = normalized(text).unwrap_or_default();
        let includes = directives(&text).into_iter().filter_map(|(_, directive)| match directive {
            Directive::Include { name, .. } => Some(name),
            _ => None,
        });
        includes.flat_map(|name| front::paths_for(name, path)).collect()
    }
}
