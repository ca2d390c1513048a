//! The system calls and their replies. `os/` carries them out, in the file that each group names.

use super::{BlockId, BranchId, BytesId, FailureId, NumbersId, OfferId, PieceId, TermId};
use crate::ObstacleKind;
use crate::limits::Limit;

/// Names a lock, a counter or a wait queue within a process. It is whichever of them it is used as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(pub u32);

impl Handle {
    /// Marks a *common* handle, which names one object in every process. A fork copies the handle and not the object.
    pub const COMMON: u32 = 1 << 30;

    pub fn is_common(self) -> bool {
        self.0 & Self::COMMON != 0
    }
}

/// What a call does when it would block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Patience {
    Waits,
    /// It has a timeout, or does not block at all. Any time can pass between two steps, so those are the same.
    GivesUp,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum ThreadKind {
    /// Made by `sys_spawn`, or the first of a model. If it exits, so does its process.
    #[default]
    Bare,
    /// Made by a language's own library. If it exits, it does so alone.
    Foreground,
    /// The same, and its process does not wait for it.
    Background,
}

/// A thread is named by its id, and so is a process by that of its first thread.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Call {
    // No guest makes these. They say why a thread stands where it does.
    #[default]
    Finished,
    /// Before the first step of the program, or of a process after an exec.
    Main,
    /// Before the first step after a power loss.
    Recover,
    /// Spawned, and yet to run.
    Start,
    /// A child that is yet to return from its fork.
    Forked,
    /// It has ended, and is about to take its process's background threads with it.
    Linger {
        status: Option<u8>,
    },
    /// All threads have ended with blocks in the buffer, and the power can still fail.
    Shutdown,
    /// Within a step, about to run this line. Such a state is only for looking at.
    Midway {
        line: u32,
    },
    /// What `Decide` becomes.
    Branch(BranchId),

    // `scheduler`
    Yield,
    /// See `Phase::AtFineSwitch` for `is_fine`.
    Preempted {
        is_fine: bool,
    },
    /// Comes before whatever other threads can see: a switch point, where threads switch at calls.
    Interrupt,
    /// The same for a fine switch point, before what only the threads of its own process can see.
    FineInterrupt,
    /// It goes round for ever with no switch point. Replies whether it now has some.
    Spin,
    Fence,
    /// Enters an atomic block, or leaves one.
    Mask {
        enters: bool,
    },
    /// Whether the time has run out, as a choice.
    Timeout,
    Choose(OfferId),
    /// Declares a symbolic input, or needs this term's value.
    Decide(TermId),
    Fail(FailureId),
    /// Numbers that are equal when all that the kernel holds is, for telling that a loop gets nowhere.
    Snapshot,

    // `threads`
    Spawn {
        kind: ThreadKind,
        is_daemon: bool,
    },
    /// Its function has returned, or else it exits with this status.
    EndThread {
        status: Option<u8>,
        has_stores: bool,
    },
    Join {
        thread: u32,
        patience: Patience,
    },
    /// Waits for the other threads of the process.
    JoinAll,
    IsAlive {
        thread: u32,
    },
    /// The process's live threads, and its first in any case.
    CountThreads,
    /// The first thread of a forked process has that of the thread which forked: see `Process::main_thread`.
    ThreadId,
    MainThreadId,
    IsOfKind(ThreadKind),
    /// For a thread that only waits on others' behalf, so that they are the ones to be called stuck.
    SetDaemon(bool),

    // `processes`
    Fork,
    /// The step of an exec. `Exec` follows, unless the guest finds fault with the arguments.
    BeginExec,
    Exec(BlockId),
    Exit {
        status: u8,
    },
    /// For this child, or for any.
    Wait {
        child: Option<u16>,
        patience: Patience,
    },
    /// Ends a child at once, and replies whether it was still running.
    Kill {
        child: u32,
    },
    GetPid,
    ParentId,

    // `pipes`
    Pipe {
        capacity: u32,
    },
    Read {
        descriptor: u32,
        count: u32,
    },
    /// Writes as much as fits, once `room` bytes do, and replies how much that was. More room than the pipe has counts
    /// as one byte. To the console it is a `Print` or a `PrintError`.
    Write {
        descriptor: u32,
        data: BytesId,
        room: u16,
    },
    /// Replies whether a read would go ahead at once.
    Poll {
        descriptor: u32,
        patience: Patience,
    },
    Close {
        descriptor: u32,
    },

    // `objects`
    NewHandle,
    NewCommonHandle,
    /// Its count or depth, its holder or else 0, and then its sleepers.
    Describe(Handle),
    /// Makes a new handle's object like one that was described so, without the sleepers.
    Restore(Handle, NumbersId),

    // `locks`
    Acquire {
        lock: Handle,
        is_reentrant: bool,
        patience: Patience,
    },
    Release {
        lock: Handle,
        is_reentrant: bool,
    },
    IsLocked(Handle),
    Holds(Handle),

    // `counters`
    Count(Handle),
    SetCount(Handle, u32),
    Down(Handle, Patience),
    /// `Down` if it can be at once, with no switch point.
    Take(Handle),
    Up(Handle, u32),
    /// As a futex does. `purpose` is for telling people.
    WaitWhile {
        counter: Handle,
        equals: u8,
        patience: Patience,
        purpose: ObstacleKind,
    },
    WaitForZero(Handle, ObstacleKind),

    // `cells`
    Load(Handle),
    /// The index of the saved bytes' id, and then the handles in them.
    Store(Handle, NumbersId),

    // `clock`
    /// What starts a timer is only ever the earlier side of a `RequireGap` with the present.
    ReadClock {
        starts_timer: bool,
    },
    /// How many nanoseconds at least the first reading comes after the second, as a `Gap`, if anything is known of that.
    LeastGap(Handle, Handle),
    /// Two readings and a `Gap`, which holds from now on. The caller has made sure that it can.
    RequireGap(NumbersId),

    // `wait_queues`
    Enqueue(Handle),
    /// Waits to be woken, and leaves the queue either way.
    Sleep {
        queue: Handle,
        patience: Patience,
        purpose: ObstacleKind,
    },
    /// The switch point at which a wait's time may run out. Replies whether it was woken, and stays in the queue.
    Doze(Handle),
    /// Frees the lock however often it is held, and replies how often that was.
    GiveUp(Handle),
    /// Waits for the lock and, unless it has timed out, to be woken. Only then does it leave the queue.
    Retake {
        queue: Handle,
        lock: Handle,
        depth: u16,
        has_timed_out: bool,
    },
    /// Wakes all, and says so, if they are at most this many.
    WakeAll {
        queue: Handle,
        most: u32,
    },
    /// Which is a choice.
    WakeOne(Handle),

    // `console` and `disk`
    Print(PieceId),
    BlockRead {
        key: BlockId,
    },
    BlockWrite {
        key: BlockId,
        block: BlockId,
    },
    Sync,
    Crash,
    /// To standard error, which is no part of a state.
    PrintError(PieceId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reply {
    /// The thread goes on where it stood, which was in no call that the kernel has carried out.
    Proceed,
    Nothing,
    Bool(bool),
    Number(u32),
    Numbers(NumbersId),
    Bytes(BytesId),
    Block(BlockId),
    Handle(Handle),
    Item {
        offer: OfferId,
        choice: u32,
    },
    Side {
        branch: BranchId,
        choice: u32,
    },
    Error(Errno),
    /// No program may catch this.
    Refused(Limit),
}

/// With Linux's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Errno {
    /// Unlocking what the thread does not hold.
    NotPermitted = 1,
    BadDescriptor = 9,
    NoChild = 10,
    /// A spawn whose thread the guest could not make.
    TryAgain = 11,
    BrokenPipe = 32,
    /// Joining oneself.
    Deadlock = 35,
}
