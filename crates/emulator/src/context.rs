//! A paused thread, and the call that it waits in.

/// The number of the one context that all finished threads share.
pub const FINISHED: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    /// Its packed frames and private objects.
    pub(crate) stack: u32,
    pub process: u16,
    pub is_daemon: bool,
    /// Its store buffer is not empty.
    pub has_stores: bool,
    /// How many `atomic` blocks it is in.
    pub(crate) masks: u8,
    pub call: Call,
}

/// The numbers are those of interned parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Call {
    /// Before the first step of the model, or of a process after `sys_exec`.
    Main,
    /// Before the first step after a power loss.
    Recover,
    /// Spawned, and yet to run.
    Start,
    /// A child that is yet to return from `sys_fork`.
    Forked,
    Sched,
    /// At a switch point that it passes only if nothing stands in its way.
    Waiting {
        is_blocked: bool,
    },
    /// Before an access to shared memory, or a system call that is yet to be accepted.
    Preempted,
    Spawn,
    Fork,
    Choose {
        offer: u32,
    },
    /// A call of the kernel, which makes the labels itself.
    Act {
        offer: u32,
    },
    Write {
        piece: u32,
    },
    BlockRead {
        key: u32,
    },
    BlockWrite {
        key: u32,
        block: u32,
    },
    /// It declares a symbolic input, or needs this term's value. That becomes a `Branch` before the step ends.
    Decide {
        term: u32,
    },
    Branch {
        branch: u32,
    },
    Sync,
    Crash,
    Exit,
    /// All threads have ended with blocks in the buffer, and the power can still fail.
    Shutdown,
    /// No state has these three. The first says that a waiting thread cannot go on, and the others end their step.
    Blocked,
    EndProcess,
    Exec {
        call: u32,
    },
    Finished,
    Failed {
        failure: u32,
    },
    /// Within a step, about to run this line. Such a state is only for looking at.
    Midway {
        line: u32,
    },
}

impl Context {
    pub(crate) fn finished() -> Self {
        Self { stack: 0, process: 0, is_daemon: false, has_stores: false, masks: 0, call: Call::Finished }
    }
}
