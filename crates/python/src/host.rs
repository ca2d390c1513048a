//! What the interpreter is told of its host: the library in Python, and the functions that leave it.

use tessera_interpreter::machine::Host;

macro_rules! functions {
    ($($variant:ident $name:literal,)*) => {
        /// See `calls` for what each does.
        #[derive(Clone, Copy, PartialEq)]
        pub enum Function { $($variant,)* }

        impl Function {
            /// In the order of `Host::calls`.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
            const NAMES: &[&str] = &[$($name,)*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

functions! {
    Sched "sys_sched",
    Fence "sys_fence",
    Interrupt "_interrupt",
    FineInterrupt "_fine_interrupt",
    Access "_access",
    Mask "_mask",
    TimesOut "_times_out",
    Choose "_choose",
    Symbolic "_symbolic",
    Decide "_decide",

    Spawn "_spawn",
    Start "_start",
    Join "_join",
    JoinAll "sys_join",
    JoinForeground "_join_foreground",
    EndLastThread "_end_last_thread",
    IsAlive "_is_alive",
    CountThreads "_count_threads",
    ThreadId "_thread_id",
    MainThreadId "_main_thread_id",
    SetDaemon "_set_daemon",
    IsBareThread "_is_bare_thread",
    IsBackgroundThread "_is_background_thread",

    Fork "sys_fork",
    BeginExec "_begin_exec",
    Exec "_exec",
    ReplaceProgram "_replace_program",
    ProgramAt "_program_at",
    Exit "_exit",
    WaitForChild "_wait_for_child",
    Become "_become",
    GetPid "sys_getpid",
    ParentId "_parent_id",
    Pipe "_pipe",
    Read "_read",
    WriteSome "_write_some",
    Poll "_poll",
    Close "_close",
    Examine "_examine",
    SetClosesOnExec "_set_closes_on_exec",
    File "_file",
    WorkingDirectory "_working_directory",
    Flock "_flock",
    LoadPages "_load_pages",
    StorePages "_store_pages",

    Kill "_kill",
    SetDisposition "_set_disposition",
    ChangeMask "_change_mask",
    PendingSignals "_pending_signals",
    TakeSignal "_take_signal",
    Pause "_pause",
    SetAlarm "_set_alarm",
    CheckSignals "_check_signals",
    SetTrap "_set_trap",
    MaskTraps "_mask_traps",

    NewHandle "_new_handle",
    NewCommonHandle "_new_common_handle",
    Load "_load",
    Store "_store",
    ReadClock "_read_clock",
    LeastGap "_least_gap",
    RequireGap "_require_gap",
    Describe "_describe",
    Acquire "_acquire",
    Release "_release",
    IsLocked "_is_locked",
    Holds "_holds",
    Count "_count",
    SetCount "_set_count",
    Down "_down",
    Take "_take_one",
    Up "_up",
    WaitWhile "_wait_while",
    WaitForZero "_wait_for_zero",
    Enqueue "_enqueue",
    Sleep "_sleep",
    Doze "_doze",
    GiveUp "_give_up",
    Retake "_retake",
    WakeAll "_wake_all",
    WakeOne "_wake_one",

    Write "_write",
    WriteError "_write_error",
    BlockRead "_bread",
    BlockWrite "_bwrite",
    Sync "sys_sync",
    Crash "sys_crash",

    Declare "_declare",
    TooManyChoices "_too_many_choices",
    Term "_term",
    Drain "_drain_stores",
    Publish "_publish",
    KeepsProcesses "_keeps_processes",
    WakesSpuriously "_wakes_spuriously",
    CountsTasks "_counts_tasks",
    CountsWaiters "_counts_waiters",
    IsShrunk "_is_shrunk",
    SizeAfterCut "_size_after_cut",
    SeesJobOrder "_sees_job_order",
    SeesQueueSizes "_sees_queue_sizes",
    ComparesTimes "_compares_times",
    ComparesDates "_compares_dates",
    EndsWorkers "_ends_workers",
    IsInProperty "_is_in_property",
    IsPreemptive "_is_preemptive",
    IsStartSeen "_is_start_seen",
    RequireInput "_require_input",
    HasTerminal "_has_terminal",
    HasInput "_has_input",
    Fail "_fail",
    IsTrustedWith "_is_trusted_with",
    IsInSubmission "_is_in_submission",

    IsPreemptible "_is_preemptible",
    BeginCall "_begin_call",
    MarkEnd "_mark_end",
    OnTheSide "_on_the_side",
    TextOf "_text_of",
    NotLinearizable "_not_linearizable",
}

macro_rules! module {
    ($name:literal) => {
        module!($name, $name)
    };
    ($name:literal, $file:literal) => {
        ($name, include_str!(concat!("../library/", $file, ".py")))
    };
}

/// A module whose text is that of these files of one folder.
macro_rules! package {
    ($name:literal, $($file:literal),*) => {
        ($name, concat!($(include_str!(concat!("../library/", $name, "/", $file, ".py"))),*))
    };
}

pub const HOST: Host = Host {
    calls: Function::NAMES,
    library: (
        "mosaic",
        concat!(
            include_str!("../library/mosaic.py"),
            include_str!("../library/_imports.py"),
            include_str!("../library/_descriptors.py")
        ),
    ),
    modules: &[
        module!("_clock"),
        module!("_exec"),
        module!("_files"),
        module!("_interrupts"),
        module!("_linearizable"),
        module!("_local"),
        module!("_locked_queue"),
        module!("_queue"),
        module!("_streams"),
        module!("_symbolic"),
        module!("concurrent", "concurrent/package"),
        module!("concurrent.futures", "concurrent/futures"),
        module!("concurrent.futures.process", "concurrent/process"),
        module!("_futures", "concurrent/_futures"),
        module!("_thread_pool", "concurrent/_thread_pool"),
        module!("_process_pool", "concurrent/_process_pool"),
        module!("datetime"),
        module!("multiprocessing", "multiprocessing/package"),
        module!("multiprocessing.dummy", "multiprocessing/dummy"),
        module!("multiprocessing.pool", "multiprocessing/pool"),
        module!("_connection", "multiprocessing/_connection"),
        module!("_mailbox", "multiprocessing/_mailbox"),
        module!("_manager", "multiprocessing/_manager"),
        module!("_pickling", "multiprocessing/_pickling"),
        module!("_process", "multiprocessing/_process"),
        module!("_process_queues", "multiprocessing/_process_queues"),
        module!("_shared_memory", "multiprocessing/_shared_memory"),
        module!("_synchronize", "multiprocessing/_synchronize"),
        module!("_thread_workers", "multiprocessing/_thread_workers"),
        module!("_workers", "multiprocessing/_workers"),
        package!("asyncio", "futures", "tasks", "loop", "running", "waiting", "groups", "locks", "queues", "threads"),
        ("asyncio.exceptions", include_str!("../library/asyncio/exceptions.py")),
        module!("logging"),
        module!("errno"),
        module!("fcntl"),
        package!("io", "raw", "buffered", "text", "opening"),
        module!("mmap"),
        package!("os", "processes", "files", "lacks"),
        module!("os.path", "os/path"),
        module!("signal"),
        module!("stat"),
        module!("queue"),
        module!("threading"),
        module!("time"),
    ],
    overlays: &[
        ("_symbolic", &["sys_symbolic"]),
        ("_linearizable", &["linearizable"]),
        ("_interrupts", &["sys_trap", "interrupts_off"]),
    ],
    entry: Some("main"),
    writers: &["sys_write"],
    labellers: &["sys_choose"],
    prefix: "sys_",
};
