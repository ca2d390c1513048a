//! Which system a program runs on: what its code uses, what its `# tessera:` lines ask for, and what the caller does.

use tessera_interpreter::source::{Source, Usage};
use tessera_kernel::{Options, settings_in};
use tessera_source::{Problem, ProblemCode};

const BASIC_CALLS: &str = "sys_sched sys_spawn sys_fork sys_choose sys_write sys_bread sys_bwrite sys_sync sys_crash";
const FURTHER_CALLS: &str = "sys_exec sys_exit sys_wait sys_getpid sys_join sys_pipe sys_fence atomic";
const THREADING: &str = "Thread Lock RLock Condition Semaphore BoundedSemaphore Event Barrier current_thread \
    main_thread get_ident active_count";
const QUEUE: &str = "Queue LifoQueue PriorityQueue SimpleQueue";
const OS: &str = "fork wait waitpid _exit getpid getppid pipe read write close";

/// `given` overrides the file.
pub fn of(source: &Source, given: &[(String, String)]) -> Result<Options, Problem> {
    let usage = source.usage()?;
    let uses_any = |module: &str, names: &str| names.split(' ').any(|name| usage.uses(module, name));
    let mut options = Options { preempt: usage.uses("threading", "Thread"), ..Options::default() };
    for (line, text) in (1..).zip(source.text().lines()).chain(source.trailing_comments()) {
        for (name, value) in text.trim_start().strip_prefix('#').map(settings_in).unwrap_or_default() {
            options.set(name, value).map_err(|problem| Problem { line: Some(line), ..problem })?;
        }
    }
    given.iter().try_for_each(|(name, value)| options.set(name, value))?;

    let (uses_threading, forks) = (uses_any("threading", THREADING), usage.uses("os", "fork"));
    options.is_script =
        (uses_threading || forks) && !calls_any(&usage, BASIC_CALLS) && (!usage.binds("main") || usage.reads("main"));
    options.ignores_recover = options.crashes == 0 && usage.binds("recover") && !usage.reads("recover");
    options.switches_at_calls = options.preempt || forks;
    options.keeps_processes = (options.preempt || options.tso || uses_threading)
        || (uses_any("queue", QUEUE) || uses_any("os", OS) || calls_any(&usage, FURTHER_CALLS));
    options.is_symbolic = calls_any(&usage, "sys_symbolic");
    check_inputs(source, &options).map(|()| options)
}

/// A misspelt name would leave its input open. A later input of one name is `x_2`, and names can be computed.
fn check_inputs(source: &Source, options: &Options) -> Result<(), Problem> {
    let stem = |name: &str| name.trim_end_matches(|letter: char| letter == '_' || letter.is_ascii_digit()).to_owned();
    let is_quoted = |stem: String| ['\'', '"'].iter().any(|quote| source.text().contains(&format!("{quote}{stem}")));
    match options.inputs.iter().find(|input| !options.is_symbolic || !is_quoted(stem(&input.0))) {
        Some((name, _)) => {
            Err(Problem::new(ProblemCode::Option, format!("The model has no symbolic input {name}.")).naming("inputs"))
        }
        None => Ok(()),
    }
}

fn calls_any(usage: &Usage, names: &str) -> bool {
    names.split(' ').any(|name| usage.uses_builtin(name) || usage.uses("mosaic", name))
}
