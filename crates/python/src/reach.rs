//! What a program could ever tell or do, going by its syntax tree. Each of these spares states where it is false, so in
//! doubt it is true.

use tessera_interpreter::source::{AttributeUse, Usage};

const QUEUE_METHODS: &str = "put get put_nowait get_nowait empty full qsize task_done join";
const QUEUE_HOOKS: &str = "_init _qsize _put _get";
const QUEUE_LOCKS: &str = "mutex not_empty not_full all_tasks_done";

const SHOW_JOB_ORDER: &str =
    "ready successful done running cancel cancelled wait as_completed imap_unordered add_done_callback";
const CLOCKS: &str = "time time_ns monotonic monotonic_ns perf_counter perf_counter_ns";

#[derive(Clone, Copy)]
pub struct Reach {
    /// It could tell whether a queue counts its unfinished tasks.
    pub counts_tasks: bool,
    /// It could see a barrier that is full and yet to open.
    pub counts_waiters: bool,
    /// It could get at a queue other than through its public methods.
    pub reaches_into_queues: bool,
    /// It could tell that a thread has started or ended, without having that thread's object.
    pub counts_threads: bool,
    /// It could ask a thread's object whether it has ended.
    pub sees_thread_ends: bool,
    /// Code other than the top level's could join a thread.
    pub joins_in_functions: bool,
    /// Code other than the top level's could tell from a thread's object whether it has started.
    pub sees_thread_starts: bool,
    /// It could catch an exception, and read its text.
    pub reads_exceptions: bool,
    /// Its top level could call `main` before the end of the file.
    pub calls_main_early: bool,
    /// It seems to compare times, so the kernel keeps track of them. Where this is wrongly false, comparing is refused.
    pub compares_times: bool,
    /// It seems to compare the text of a date, which is always the same here.
    pub compares_dates: bool,
    /// It could end a worker of a `ProcessPoolExecutor` unawares.
    pub ends_workers: bool,
    /// It could tell in which order the jobs of a pool of processes end.
    pub sees_job_order: bool,
    /// It could count the items that a queue's feeder has yet to send.
    pub sees_queue_sizes: bool,
    /// A library may have work to do once the first thread's own is over.
    pub has_exit_handlers: bool,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

/// Whether some call has one of these keywords, or spreads a dict.
pub fn passes_any(usage: &Usage, keywords: &str) -> bool {
    usage.flows.keywords.iter().any(|it| it == "**" || is_among(keywords, it))
}

/// `self.queue.put(x)` is about a queue, and `jobs.queue.clear()` about what is inside one.
fn is_inside_queue(it: &AttributeUse) -> bool {
    match it.name.as_str() {
        "queue" if it.is_stored || it.is_only_read => false,
        "queue" => it.followed_by.as_ref().is_none_or(|next| !is_among(QUEUE_METHODS, next)),
        "maxsize" | "unfinished_tasks" => it.is_stored,
        name => is_among(QUEUE_HOOKS, name) || is_among(QUEUE_LOCKS, name),
    }
}

impl Reach {
    pub fn of(usage: &Usage) -> Self {
        let may_use = |names: &str| usage.may_use_attribute(|it| is_among(names, &it.name));
        let counts_threads = ["active_count", "activeCount", "enumerate"].iter().any(|it| usage.uses("threading", it));
        let shows_start = |it: &AttributeUse| {
            !it.is_top_level_call && is_among("start join is_alive ident native_id daemon setDaemon", &it.name)
        };
        let overrides_hooks = QUEUE_HOOKS.split(' ').any(|hook| usage.defines(hook));
        let clocks = CLOCKS.split(' ').filter(|it| usage.uses("time", it)).flat_map(|it| usage.names_of("time", it));
        let dates = ["now", "utcnow", "today"].into_iter().filter(|_| usage.uses_package("datetime"));
        let loop_clock = usage.imports("asyncio").then_some("time");
        let mentions_any = |names: &str| names.split(' ').any(|name| usage.mentions(name));
        let ends_workers = usage.mentions("ProcessPoolExecutor") && mentions_any("_exit sys_exit abort kill terminate");
        Self {
            counts_tasks: may_use("task_done unfinished_tasks _unfinished_tasks join"),
            counts_waiters: may_use("n_waiting"),
            reaches_into_queues: overrides_hooks || usage.may_use_attribute(is_inside_queue),
            counts_threads,
            sees_thread_ends: counts_threads || may_use("is_alive"),
            joins_in_functions: usage.may_use_attribute(|it| it.name == "join" && !it.is_top_level_call),
            sees_thread_starts: usage.may_use_attribute(shows_start),
            reads_exceptions: usage.has_handlers
                || usage.defines("__exit__")
                || usage.defines("__aexit__")
                || usage.imports("asyncio")
                || ["exc_info", "exception"].iter().any(|it| usage.uses("sys", it)),
            calls_main_early: usage.main_file().reads_early("main"),
            compares_times: usage.flows.compares_results_of(clocks.chain(dates).chain(loop_clock)),
            compares_dates: usage.flows.tests_results_of("strftime ctime asctime isoformat".split(' ')),
            ends_workers,
            sees_job_order: (ends_workers || mentions_any(SHOW_JOB_ORDER))
                || passes_any(usage, "timeout callback error_callback cancel_futures maxtasksperchild"),
            sees_queue_sizes: may_use("qsize"),
            has_exit_handlers: (usage.uses_package("concurrent") || usage.uses_package("multiprocessing"))
                || (usage.uses_package("signal") && (usage.imports("threading") || usage.reads("sys_spawn"))),
        }
    }
}
