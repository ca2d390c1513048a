//! The system calls and their replies. `os/` carries them out, in the file that each group names.

use super::{BlockId, BranchId, BytesId, FailureId, FileCallId, FileLock, NumbersId, OfferId, PieceId, TermId};
use crate::ObstacleKind;
use crate::limits::Limit;

/// Names a lock, a counter or a wait queue within a process. It is whichever of them it is used as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(pub u32);

impl Handle {
    /// Marks a *common* handle, which names one object in every process. A fork copies the handle and not the object.
    pub const COMMON: u32 = 1 << 30;

    /// A handle has the thread that made it in these low bits, so the order in which threads make theirs leaves no trace.
    pub(crate) const MAKER_BITS: u32 = 10;
    const NO_MAKER: u32 = (1 << Self::MAKER_BITS) - 1;

    pub fn is_common(self) -> bool {
        self.0 & Self::COMMON != 0
    }

    /// A *fixed* handle is one that a guest picks itself, by a number below 2^20. Its object is never forgotten.
    pub fn fixed(number: u32, is_common: bool) -> Option<Self> {
        let handle = number.checked_mul(1 << Self::MAKER_BITS).filter(|&handle| handle < Self::COMMON)?;
        Some(Self(handle | Self::NO_MAKER | if is_common { Self::COMMON } else { 0 }))
    }

    pub fn is_fixed(self) -> bool {
        self.0 & Self::NO_MAKER == Self::NO_MAKER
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

/// What a `wait` is for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Awaited {
    /// `None` is any child.
    pub id: Option<u16>,
    /// Besides its end.
    pub stops: bool,
    pub continues: bool,
}

/// Bit n stands for Linux's signal n, from 1 to 31.
pub type SignalSet = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Disposition {
    Default,
    Ignore,
    Handle,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MaskChange {
    Block,
    Unblock,
    Set,
}

/// Any time can pass between two steps, so it has no length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alarm {
    #[default]
    Off,
    Once,
    Repeating,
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
    /// Its process has closed its descriptors, and is about to become a zombie.
    Dying {
        status: u16,
    },
    /// All threads have ended with something unsynced, and the power can still fail.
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
    /// The same, once it has done what `Reply::Last` asks.
    EndLastThread {
        status: Option<u8>,
    },
    Join {
        thread: u32,
        patience: Patience,
    },
    /// Waits for the other threads of the process.
    JoinAll,
    /// For those that are not in the background, with no step.
    JoinForeground,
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
    /// One that `replaces_program` starts on fresh memory in any case, and closes what is marked to be.
    Exec {
        program: BlockId,
        replaces_program: bool,
    },
    Exit {
        status: u8,
    },
    /// Replies with an id and a status as Linux packs it.
    Wait {
        child: Awaited,
        patience: Patience,
    },
    GetPid,
    ParentId,
    /// In grading. A child that the submission has forked `claims` its process.
    Owner {
        claims: bool,
    },

    // `signals`
    /// To one process or to all. Replies whether that has ended any. A library's own is no step.
    Kill {
        process: Option<u16>,
        signal: u8,
        is_step: bool,
    },
    SetDisposition(u8, Disposition),
    ChangeMask(MaskChange, SignalSet),
    PendingSignals,
    /// Waits for one of these to be pending, and takes it.
    TakeSignal(SignalSet),
    /// Only an interruption ends it.
    Pause,
    SetAlarm(Alarm),

    // `interruptions`
    /// Lets the handler of a caught signal run, and is no switch point.
    CheckSignals,
    SetTrap,
    /// Switches traps off, or on again.
    MaskTraps {
        enters: bool,
    },

    // `descriptors` and `pipes`
    Pipe {
        capacity: u32,
        closes_on_exec: bool,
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

    /// Replies with a `DescriptorKind`, the offset, the `FileLock` or 0, whether it reads, writes and closes on exec,
    /// and the inode.
    Examine {
        descriptor: u32,
    },
    SetClosesOnExec(u32, bool),

    // `files`
    File(FileCallId),
    WorkingDirectory,
    Flock {
        descriptor: u32,
        lock: Option<FileLock>,
        patience: Patience,
    },
    LoadPages {
        mapping: u16,
        offset: u32,
        length: u32,
    },
    StorePages {
        mapping: u16,
        offset: u32,
        data: BytesId,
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
    /// The call has not been made. The handlers of these signals are to run, or with none the trap's. Then the thread
    /// enters so many atomic blocks again, and makes the call anew.
    Interrupted {
        signals: SignalSet,
        masks: u8,
        /// The call could not have gone ahead.
        was_waiting: bool,
    },
    /// To an `EndThread` that will end the process: it is time to flush buffers.
    Last {
        status: Option<u8>,
    },
    Error(Errno),
    /// No program may catch this.
    Refused(Limit),
}

/// With Linux's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Errno {
    /// Also unlocking what the thread does not hold.
    NotPermitted = 1,
    NoEntry = 2,
    NoProcess = 3,
    BadDescriptor = 9,
    NoChild = 10,
    /// Also a spawn whose thread the guest could not make.
    TryAgain = 11,
    Busy = 16,
    Exists = 17,
    NotDirectory = 20,
    IsDirectory = 21,
    Invalid = 22,
    IllegalSeek = 29,
    BrokenPipe = 32,
    /// Joining oneself.
    Deadlock = 35,
    NameTooLong = 36,
    NotEmpty = 39,
    Loop = 40,
}

impl From<Errno> for Reply {
    fn from(errno: Errno) -> Self {
        Self::Error(errno)
    }
}
