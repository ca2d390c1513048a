//! The machine that runs one thread. It knows no operating system: it stops wherever one is needed.
//!
//! A pointer is an object and an offset, so every access is checked, and a state holds no address until the program asks
//! for one. An op either completes or changes nothing that matters, so a thread can be saved before any of them.

mod access;
mod addresses;
mod arithmetic;
mod blame;
mod buffer;
mod format;
mod natives;
mod objects;
mod pack;
mod run;
mod unpack;
mod value;

use std::ops::Range;
use std::rc::Rc;

pub use buffer::Store;
pub use objects::{Contents, Mark, Object, Origin, Pages};
pub use pack::Part;
use rustc_hash::FxHashMap;
use tessera_kernel::guest::{FailureKind, MemoryUse};
use tessera_kernel::{Cut, Shrink};
pub use value::{Pointer, Tag, Value};

use crate::program::{Function, Manner, Op, Program};

/// Why a thread does not go on.
pub enum Stop {
    OutOfFuel,
    /// It stands before an access to shared memory.
    Switch,
    /// It needs the bytes of these shared pages.
    Fault(u32),
    /// It branches on a time.
    Guess,
    /// It stands at an `Op::System`.
    System,
    /// Its outermost function has returned.
    Finished,
    Failed(Box<(FailureKind, String)>),
}

pub type Flow<T> = Result<T, Stop>;

impl Stop {
    pub fn failed(kind: FailureKind, message: impl Into<String>) -> Self {
        Self::Failed(Box::new((kind, message.into())))
    }

    pub fn lacking(what: &str) -> Self {
        Self::failed(FailureKind::Unsupported, format!("{what} is not supported in Tessera"))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Caller {
    #[default]
    Code,
    /// The frame below was interrupted before its op, which is to be run again.
    Interruption,
    /// The same where that op was waiting, so that it may fail instead.
    BrokenWait,
}

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub function: u32,
    pub pc: u32,
    /// Where its slots begin among the thread's values. Its operands follow them.
    pub base: u32,
    pub caller: Caller,
}

#[derive(Clone, Default)]
pub struct Thread {
    pub top: Frame,
    /// Outermost first.
    pub callers: Vec<Frame>,
    pub values: Vec<Value>,
    /// Its copies of thread-local statics, in order of static.
    pub locals: Vec<(u32, Value)>,
    /// Oldest first.
    pub stores: Vec<Store>,
    /// The user's function that it is for, and the line to show while it is not in that.
    pub home: (u32, u32),
}

impl Thread {
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.callers.iter().chain([&self.top])
    }
}

/// An access to shared memory.
pub struct Touch {
    pub object: u32,
    pub bytes: Range<usize>,
    pub is_write: bool,
    pub manner: Manner,
}

/// What the library can ask about the way in which it was started.
#[derive(Default)]
pub struct Settings {
    pub words: Vec<String>,
    pub numbers: Vec<(&'static str, u64)>,
    pub shrink: Shrink,
}

#[derive(Default)]
pub struct Machine {
    pub program: Rc<Program>,
    pub settings: Settings,
    /// The program's statics come first, then the open memory's objects, and then all others.
    pub objects: Vec<Object>,
    /// How many the open memory had.
    opened: usize,
    /// Places in `objects` that are free.
    vacancies: Vec<u32>,
    /// Bytes allocated since the last collection, and those that it left.
    allocated: usize,
    survived: usize,
    /// How much of the address space has been given out.
    addresses: u64,
    /// The statics that can change, each with its first contents.
    changeable: Vec<(u32, Rc<Contents>)>,
    /// Large contents, which saved bytes only name.
    interned: FxHashMap<u64, Rc<Contents>>,
    pub interned_bytes: u64,

    pub thread: Thread,
    /// It stops before each access to shared memory, and before each to shared pages.
    pub pauses: bool,
    pub pauses_at_pages: bool,
    /// It has just done so for the next op.
    pub has_switched: bool,
    pub buffers_stores: bool,
    /// Stores to different places pass each other, and so do those that fill a new block.
    pub reorders_stores: bool,
    /// The shared pages whose bytes are at hand, for one op.
    pub present: Vec<u32>,

    /// What is wanted of these is collected.
    pub uses: Option<Vec<MemoryUse>>,
    pub touches: Option<Vec<Touch>>,
    pub cuts: Vec<Cut>,
    /// For each function that a reducing search has saved a frame of: see `live_slots`.
    pub liveness: Option<FxHashMap<u32, Vec<u128>>>,
}

impl Machine {
    pub fn function(&self, frame: &Frame) -> &Function {
        &self.program.functions[frame.function as usize]
    }

    pub fn next_op(&self) -> Op {
        self.function(&self.thread.top).ops[self.thread.top.pc as usize]
    }

    pub fn user_frames(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.thread.frames().filter(|frame| self.function(frame).is_user)
    }

    /// Pointers to those of the thread's variables that are in memory.
    fn variables(&self) -> impl Iterator<Item = Value> {
        self.user_frames().flat_map(|frame| {
            let slots = self.function(frame).slots.iter().zip(&self.thread.values[frame.base as usize..]);
            slots.filter(|slot| slot.0.is_in_memory).map(|slot| *slot.1)
        })
    }

    pub fn line_of(&self, frame: &Frame) -> u32 {
        self.function(frame).lines[frame.pc as usize]
    }

    /// In the user's code.
    pub fn line(&self) -> u32 {
        self.user_frames().next_back().map_or(self.thread.home.1, |frame| self.line_of(frame))
    }

    /// One that is about to call this function.
    pub fn new_thread(&self, function: u32, arguments: &[Value], home: u32) -> Thread {
        let [code, home_code] = [function, home].map(|it| &self.program.functions[it as usize]);
        let values = arguments.iter().copied().chain(std::iter::repeat(Value::EMPTY)).take(code.slots.len()).collect();
        Thread {
            top: Frame { function, ..Frame::default() },
            values,
            home: (home, home_code.line.max(1)),
            ..Thread::default()
        }
    }

    /// The top values, deepest first.
    pub fn operands(&self, count: u32) -> &[Value] {
        &self.thread.values[self.thread.values.len() - count as usize..]
    }

    /// Ends the op that the thread stands at, which has so many operands.
    #[inline]
    pub fn complete(&mut self, operands: u32, result: Value) {
        let values = &mut self.thread.values;
        values.truncate(values.len() - operands as usize);
        values.push(result);
        self.thread.top.pc += 1;
    }
}
