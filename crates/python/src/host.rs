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
    IsAlive "_is_alive",
    CountThreads "_count_threads",
    ThreadId "_thread_id",
    MainThreadId "_main_thread_id",
    IsBareThread "_is_bare_thread",
    IsBackgroundThread "_is_background_thread",

    Fork "sys_fork",
    BeginExec "_begin_exec",
    Exec "_exec",
    Exit "_exit",
    WaitForChild "_wait_for_child",
    GetPid "sys_getpid",
    ParentId "_parent_id",
    Pipe "_pipe",
    Read "_read",
    WritePipe "_write_pipe",
    Close "_close",

    NewHandle "_new_handle",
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
    IsPreemptive "_is_preemptive",
    IsStartSeen "_is_start_seen",
    ReadInput "_read_input",
    HasInput "_has_input",
    Fail "_fail",
}

macro_rules! module {
    ($name:literal) => {
        ($name, include_str!(concat!("../library/", $name, ".py")))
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
            include_str!("../library/_stdin.py")
        ),
    ),
    modules: &[
        module!("_locked_queue"),
        module!("_queue"),
        module!("_symbolic"),
        package!("asyncio", "futures", "tasks", "loop", "running", "waiting", "groups", "locks", "queues", "threads"),
        ("asyncio.exceptions", include_str!("../library/asyncio/exceptions.py")),
        module!("logging"),
        module!("os"),
        module!("queue"),
        module!("threading"),
        module!("time"),
    ],
    overlays: &[("_symbolic", &["sys_symbolic"])],
    entry: Some("main"),
    writers: &["sys_write"],
    labellers: &["sys_choose"],
    prefix: "sys_",
};
