//! Which system a program runs on: what its code uses, what its `# tessera:` lines ask for, and what the caller does.

use tessera_interpreter::source::{OwnModule, Source, Usage};
use tessera_kernel::{Invocation, Options, settings_in};
use tessera_source::{Problem, ProblemCode};

use crate::posix::Posix;
use crate::reach::passes_any;

const BASIC_CALLS: &str = "sys_sched sys_spawn sys_fork sys_choose sys_write sys_bread sys_bwrite sys_sync sys_crash";
const FURTHER_CALLS: &str = "sys_exec sys_exit sys_wait sys_getpid sys_join sys_pipe sys_fence atomic";
const THREADING: &str = "Thread Timer Lock RLock Condition Semaphore BoundedSemaphore Event Barrier local \
    current_thread currentThread main_thread get_ident get_native_id active_count activeCount enumerate";
const QUEUE: &str = "Queue LifoQueue PriorityQueue SimpleQueue";
/// With these, the program's own code runs in a pool's threads, if only as a callback.
const RUNS_IN_POOL_THREADS: &str = "ThreadPoolExecutor ThreadPool add_done_callback";
const OS: &str = "fork wait waitpid _exit getpid getppid pipe read write close";

/// The invocation overrides the file. A file that this takes for a model may yet turn out to be a script: see `as_script`.
pub fn of(source: &Source, modules: &[OwnModule], usage: &Usage, invocation: &Invocation) -> Result<Options, Problem> {
    let uses_any = |module: &str, names: &str| names.split(' ').any(|name| usage.uses(module, name));
    let offloads = usage.uses("asyncio", "to_thread")
        || (usage.imports("asyncio") && usage.may_use_attribute(|it| it.name == "run_in_executor"));
    // One thread's object leads to the class of all.
    let has_thread_class = (offloads || uses_any("threading", "Thread Timer"))
        || (uses_any("threading", "current_thread currentThread main_thread enumerate")
            && usage.may_use_attribute(|it| it.name == "start"));
    let (has_executors, has_processes) = (usage.uses_package("concurrent"), usage.uses_package("multiprocessing"));
    let mentions_any = |names: &str| names.split(' ').any(|name| usage.mentions(name));
    let has_pool_threads = (has_executors && !mentions_any("ProcessPoolExecutor"))
        || usage.uses_submodule("multiprocessing", "dummy")
        || ((has_executors || has_processes)
            && (mentions_any(RUNS_IN_POOL_THREADS) || passes_any(usage, "callback error_callback")));
    let mut options = Options {
        preempt: has_thread_class || has_pool_threads || usage.uses_package("mmap"),
        input: invocation.input.map(Into::into),
        files: invocation.files.iter().map(|&(path, text)| (path.into(), text.into())).collect(),
        submission: invocation.submission.clone(),
        ..Options::default()
    };
    modules.iter().try_for_each(|module| follow_comments(&module.source, Some(&module.path), &mut options))?;
    follow_comments(source, None, &mut options)?;
    invocation.options.iter().try_for_each(|(name, value)| options.set(name, value))?;

    let uses_threading = offloads || uses_any("threading", THREADING) || has_executors || has_processes;
    let forks = usage.uses("os", "fork") || has_executors || has_processes;
    options.ignores_recover = options.crashes == 0 && usage.binds("recover") && !usage.reads("recover");
    options.reads_input = usage.uses_builtin("input") || usage.uses("sys", "stdin");
    options.reads_arguments = usage.uses("sys", "argv") || usage.uses_package("argparse");
    options.switches_at_calls = options.preempt || forks;
    options.has_library_threads = uses_threading;
    options.keeps_processes = (options.preempt || options.buffers_stores() || uses_threading)
        || (uses_any("queue", QUEUE) || uses_any("os", OS) || calls_any(usage, FURTHER_CALLS));
    // An import holds a lock.
    options.keeps_processes |= !modules.is_empty() || options.is_graded();
    options.is_symbolic = calls_any(usage, "sys_symbolic");
    Posix::of(usage, &options).add_to(&mut options, usage);
    check_inputs(usage, &options)?;
    let is_plain_python = (uses_threading || forks) && !calls_any(usage, BASIC_CALLS);
    let is_script = !usage.binds("main") || (is_plain_python && usage.main_file().reads("main"));
    Ok(if is_script { as_script(options, usage) } else { options })
}

fn follow_comments(source: &Source, file: Option<&str>, options: &mut Options) -> Result<(), Problem> {
    let submission = options.submission.clone();
    for (line, comment) in source.comments().into_iter().filter(|it| !submission.contains(it.0)) {
        for (name, value) in settings_in(comment) {
            let here = |problem| Problem { line: Some(line), file: file.map(Into::into), ..problem };
            options.set(name, value).map_err(here)?;
        }
    }
    Ok(())
}

pub fn as_script(options: Options, usage: &Usage) -> Options {
    let usage = usage.main_file();
    let ignores_main = usage.defines("main") && usage.binds("main") && !usage.reads("main");
    Options { is_script: true, keeps_processes: true, ignores_main, ..options }
}

/// A misspelt name would leave its input open. A later input of one name is `x_2`.
fn check_inputs(usage: &Usage, options: &Options) -> Result<(), Problem> {
    let declared = usage.strings_given_to("sys_symbolic");
    let is_input = |name: &str| {
        let first = name.rsplit_once('_').filter(|it| it.1.parse::<u32>().is_ok()).map_or(name, |it| it.0);
        options.is_symbolic && declared.as_ref().is_none_or(|names| names.contains(&name) || names.contains(&first))
    };
    match options.inputs.iter().find(|input| !is_input(&input.0)) {
        Some((name, _)) => {
            Err(Problem::new(ProblemCode::Option, format!("The model has no symbolic input {name}.")).naming("inputs"))
        }
        None => Ok(()),
    }
}

pub fn calls_any(usage: &Usage, names: &str) -> bool {
    names.split(' ').any(|name| usage.uses_builtin(name) || usage.uses("mosaic", name))
}
