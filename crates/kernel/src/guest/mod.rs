//! The seam between the kernel and a language, its *guest*.
//!
//! The kernel keeps each process's memory and each thread as bytes that only the guest understands. For a step it opens
//! one of each in the guest and gives it a [`Task`]. The guest runs, makes [`Call`]s through [`Os`] until one is answered
//! with anything but `Resume`, and saves what it has become.
//!
//! **All that a guest does must follow from the bytes, the task and the answers.** The kernel records each such dialogue
//! and plays it back in the guest's place. And equal states must be saved as equal bytes, with no address or garbage.
//!
//! The one exception is the deadline. A guest that finds it due may stop anyhow, since the kernel then drops the step.

mod calls;
mod files;
mod inspect;
mod objects;

pub use calls::*;
pub use files::*;
pub use inspect::*;
pub use objects::*;
use serde::Serialize;
pub use tessera_search::model::{PropertyKind, Reductions};
use tessera_source::{Parameter, Problem};
use tessera_store::{Interner, Slices, ids};

pub use crate::os::{BlockId, Console, Disk, Gap, NOW, OfferId, Offers, PieceId};
pub use crate::symbolic::{BranchId, Outcome, Symbols, TermId};
use crate::{Setup, System};

/// Turns a language's source into guests.
pub trait Compiler {
    /// See `System::boot` for `is_reducing`.
    fn boot(&self, text: &str, setup: Setup, is_reducing: bool) -> Result<System, Box<BootError>>;
    /// Empty for a source that does not parse.
    fn parameters(&self, text: &str) -> Vec<Parameter>;
    /// The further files that the one at `path` may need. Paths start in the main file's folder, and its own is empty.
    fn wanted_files(&self, text: &str, path: &str) -> Vec<String>;
}

pub trait Guest: Inspect + Rehearse + Ask {
    /// Runs whatever comes before the first state, and saves the first thread. Says whether that is a daemon.
    fn boot(&mut self, os: &mut dyn Os) -> Result<bool, Box<BootError>>;
    /// From now on it may drop dead variables, and must note what it uses under partial order.
    fn reduce(&mut self, reductions: Reductions);
    /// From now on it may drop what can only ever reach the console, so long as its steps stay the same.
    fn forget_console(&mut self) {}

    /// Replaces whatever was open.
    fn open_memory(&mut self, memory: &[u8]);
    /// A thread of the open memory.
    fn open_thread(&mut self, thread: ThreadImage);
    fn perform(&mut self, task: Task, os: &mut dyn Os);

    /// Whether the two are the same but for the names of objects and the numbers of handles.
    fn are_alike(&self, memory: &[u8], other: &[u8]) -> bool;
    /// A hash of saved bytes that is the same in every run.
    fn digest(&self, saved: &[u8]) -> u64;
    /// What its own tables take up.
    fn bytes(&self) -> u64;
}

pub trait Os {
    fn call(&mut self, call: Call) -> Answer;
    /// What the thread has used since it last said so. It says so before each call, and before it saves.
    fn note(&mut self, uses: &[MemoryUse]);
    /// For a guest that may have renumbered shared objects, or dropped some. The fewer dialogues ask, the more apply.
    fn neighbours(&mut self) -> Neighbours;
    fn save(&mut self, saved: Result<Saved, Failure>);
    /// Where the arguments of calls are interned.
    fn tables(&mut self) -> &mut Tables;
    /// Counts instructions towards `Machine::work`.
    fn spend(&mut self, instructions: u64);
    /// In a sprint, the instructions to run in the default `Mode`, before `end_sprint`.
    fn sprint_length(&self) -> Option<i64>;
    /// Gives the mode in which the thread runs on.
    fn end_sprint(&mut self) -> Mode;
}

/// What a guest is to do with the open thread, before it saves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Task {
    Resume(Resumption),
    /// Saves the thread that the pending `Call::Spawn` asks for too, or nothing if it cannot be made. Objects that are
    /// shared by then may get names: see `MemoryUse::object`. No two spawns of a run have the same `occasion`.
    Spawn {
        occasion: u16,
    },
    /// No thread is open. It makes one.
    Begin(Entry),
    /// Moves the store at this place in the buffer to memory.
    Flush(u8),
    /// Moves all of them.
    Drain,
    /// The same, and saves the memory without the thread.
    End,
    /// Only saves, as after a change of neighbours.
    Save,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Entry {
    /// A function and its arguments, from `Call::Exec`.
    Exec(BlockId),
    /// What starts after a power loss.
    Recover,
    /// A thread with nothing to do, which stands in `Call::Shutdown`.
    Idle,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Answer {
    Resume(Resumption),
    /// The step ends here. The guest saves the thread, which waits in its call.
    Suspend,
    /// The thread is no more. The guest saves the memory alone.
    End,
    /// Nothing that the guest has done is wanted.
    Abandon,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Resumption {
    pub reply: Reply,
    /// The thread's buffered stores go to memory first.
    pub drains: bool,
    pub mode: Mode,
}

/// How a thread runs until its next call.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Mode {
    /// It calls `Call::Preempted` before each access to shared memory.
    pub is_preemptible: bool,
    /// The same before it copies shared memory for a call.
    pub switches_at_calls: bool,
    /// Its stores to shared memory wait in its buffer.
    pub buffers_stores: bool,
}

/// A memory or a thread as a guest saves it.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub bytes: &'a [u8],
    /// A thread refers to shared objects by their places in this list, which holds their numbers in the memory.
    /// So its bytes stay the same when another thread's step renumbers them.
    pub imports: &'a [u32],
    /// The handles that it holds, in order. The kernel forgets an object once no part holds its handle.
    pub handles: &'a [u32],
}

pub struct Saved<'a> {
    pub memory: Part<'a>,
    pub thread: Option<Part<'a>>,
    /// A bit for each place in the thread's store buffer whose store can be the next to reach memory.
    pub flushable: u8,
    /// For `Task::Spawn`.
    pub child: Option<Part<'a>>,
    /// The new imports of `Os::neighbours`, if that was asked.
    pub neighbours: &'a [Vec<u32>],
    /// The places among them of those that must be saved again before their bytes are canonical.
    pub stale: &'a [u32],
}

/// The other live threads of the process that import anything.
#[derive(Default)]
pub struct Neighbours {
    /// In order of thread.
    pub imports: Vec<Vec<u32>>,
    /// How many of them come before the caller.
    pub earlier: usize,
}

#[derive(Clone, Copy)]
pub struct ThreadImage<'a> {
    pub stack: &'a [u8],
    pub imports: &'a [u32],
    /// The line to show, for a thread that was saved in the middle of a step.
    pub line: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemoryUse {
    /// Equal for uses of one object, in any two states. Objects may share a number, which only costs reduction.
    /// Giving an object another counts as a write under both.
    pub object: u32,
    /// The variable, field or item. `None` is the whole.
    pub part: Option<u32>,
    pub is_write: bool,
    /// No other thread could reach the object when the step began.
    pub is_private: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    Assertion,
    Exception,
    /// A null, dangling or out-of-bounds access, a bad `free`, or a decision on what was never set.
    Memory,
    /// Anything else to which C gives no meaning.
    Undefined,
    /// A call of a `linearizable` object has a result that no order of the calls gives.
    Linearizability,
    Runaway,
    /// It met something that Tessera lacks, or one of Tessera's own limits. That is no fault of the program's.
    Unsupported,
}

/// Why a thread or a property cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Failure {
    pub kind: FailureKind,
    pub line: u32,
    /// The traceback's last line, such as `ZeroDivisionError: division by zero`.
    pub message: String,
    /// In the language's own style, on the user's lines.
    pub traceback: String,
    /// It read a variable that may only be set later.
    #[serde(skip)]
    pub is_unset: bool,
    /// It passed the limit on one step's instructions, and a long run may try again with more.
    #[serde(skip)]
    pub is_too_long: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct BootError {
    #[serde(flatten)]
    pub problem: Problem,
    /// What the top level raised.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub failure: Option<Failure>,
    /// The top level does more than set things up, so it is a script's.
    #[serde(skip)]
    pub is_script: bool,
    /// Those under which the top level ran.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub options: Option<crate::Options>,
}

impl From<Problem> for Box<BootError> {
    fn from(problem: Problem) -> Self {
        Box::new(BootError { problem, failure: None, options: None, is_script: false })
    }
}

ids! {
    pub FailureId;
    pub BytesId;
    pub NumbersId;
}

/// What calls and replies name by an id.
pub struct Tables {
    pub console: Console,
    pub disk: Disk,
    pub offers: Offers,
    pub symbols: Symbols,
    pub failures: Interner<Failure, FailureId>,
    pub file_calls: Interner<FileCall, FileCallId>,
    pub bytes: Slices<u8, BytesId>,
    /// The default id is the empty list.
    pub numbers: Slices<u32, NumbersId>,
}

impl Default for Tables {
    fn default() -> Self {
        let (console, disk, offers, symbols, failures, file_calls, bytes) = Default::default();
        Self { console, disk, offers, symbols, failures, file_calls, bytes, numbers: Slices::starting_with(&[]) }
    }
}

impl Tables {
    pub(crate) fn size(&self) -> u64 {
        const FAILURE_BYTES: usize = 500;
        const PATH_BYTES: usize = 32;
        let devices = self.console.bytes() + self.disk.bytes() + self.offers.bytes() + self.symbols.bytes();
        devices
            + self.failures.bytes(FAILURE_BYTES)
            + self.file_calls.bytes(PATH_BYTES)
            + self.bytes.bytes()
            + self.numbers.bytes()
    }
}
