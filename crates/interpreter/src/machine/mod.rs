//! The machine that runs bytecode. A thread is plain data between any two instructions, and no Rust frame is ever
//! live across a Python call, so a thread can pause anywhere and be copied.

mod arguments;
mod attributes;
mod call;
mod callback;
mod classes;
mod collect;
mod compare;
mod exceptions;
mod execute;
mod gaps;
mod generators;
mod global_flow;
mod host;
mod inspect;
mod interpose;
mod items;
mod iterate;
mod liveness;
mod load;
mod lookup;
mod modules;
mod operators;
mod own_modules;
mod quick;
mod recall;
mod run;
mod sharing;
mod stand_ins;
mod submission;
mod suggest;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use callback::Outcome;
pub use exceptions::Failure;
pub use gaps::Purpose;
pub use inspect::{Access, FrameInfo, PartAccess, Position, Variable};
pub use load::{Host, Loaded, TopLevel};
pub use lookup::Place;
pub use run::Pause;
pub use sharing::{Touched, Use, Watch};
pub use suggest::closest;

pub(crate) use callback::Answer;
pub(crate) use lookup::quick_hash;
pub(crate) use modules::Module;

use crate::bytecode::Code;
use crate::interrupt::{Result, check_deadline, check_size, nested_too_deeply, refuse};
use crate::limits;
use crate::pack::Atoms;
use crate::value::{Arena, Object, Ref, Str, Table, Type, Value};

#[derive(Clone, Default)]
pub struct Machine {
    pub arena: Arena,
    /// The thread that is running.
    pub thread: Thread,
    pub(crate) codes: Vec<Rc<Code>>,
    pub(crate) modules: Vec<Module>,
    pub(crate) atoms: Atoms,
    pub(crate) host: Host,
    /// The `heap` object, whose attributes have no order.
    pub(crate) heap: Option<Ref>,
    /// Everything below this place was made by the library, before the user's top level ran.
    pub(crate) library_objects: usize,
    /// The places of the objects that were unpacked with the memory, in order of their numbers.
    pub(crate) unpacked: std::ops::Range<u32>,
    /// What they were read from.
    pub(crate) unpacked_bytes: Vec<u8>,
    /// What the library's `_noted(handle)` gives, until the next memory is unpacked.
    pub handle_notes: FxHashMap<u32, Value>,
    pub(crate) scratch: crate::pack::Scratch,
    /// The modules whose public names come before those of the host's library.
    overlays: Vec<u32>,
    is_top_level_a_thread: bool,
    sharing: sharing::Sharing,
    /// By code.
    liveness: FxHashMap<u32, Rc<[u64]>>,
    /// The host's function through which the user's modules that are loaded from now on pass each `range(...)`.
    pub range_filter: Option<&'static str>,
    /// Expressions in the user's code that are compiled as other numbers.
    pub replaced_numbers: Vec<(crate::source::Site, u32)>,
    /// The lines that a student has handed in.
    pub submission: tessera_source::Lines,
    /// What `__file__` is in the main file, unless it is refused.
    pub main_file: Option<&'static str>,
    /// A property looks at the console, so what is written there is not for people alone.
    pub is_console_read: bool,
    /// The same for the text of exceptions, which the model may catch.
    pub are_exceptions_read: bool,

    /// Instructions left before `run` pauses.
    fuel: i64,
    /// The fuel when a long operation last counted its work towards the deadline.
    counted_fuel: i64,
    /// Bytes made since the last collection.
    allocated: usize,
    /// How deep Rust has recursed into data.
    nesting: usize,
    replay: callback::Replay,
    /// How many runs of `call_aside` are under way.
    calls_aside: usize,
    outermost_loop: Option<run::LoopHead>,
    type_attributes: FxHashMap<(Type, Str), Option<Value>>,
    /// Spare storage for a native's arguments.
    argument_buffer: Vec<Value>,
}

#[derive(Clone, Default)]
pub struct Thread {
    /// Each frame's locals and then its operands.
    pub(crate) stack: Vec<Value>,
    pub(crate) frames: Vec<Frame>,
    /// How many values at the top of the stack make up the host call that it waits in, callee included.
    pub(crate) waiting: u32,
    /// It stands before an access to shared memory, which it makes when it goes on.
    pub(crate) is_interrupted: bool,
    pub(crate) stores: Vec<[Value; 3]>,
    /// What its latest stores to its own objects replaced: see `sharing/unpublished.rs`.
    pub(crate) overwritten: Vec<[Value; 3]>,
}

#[derive(Clone)]
pub(crate) struct Frame {
    pub code: Rc<Code>,
    /// The next instruction.
    pub pc: u32,
    /// Where its locals begin on the stack.
    pub base: u32,
    pub on_return: OnReturn,
    pub generator: Option<Ref>,
    /// What the callbacks of its current instruction have given so far.
    pub answers: Vec<Answer>,
}

/// What the caller does with a frame's result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnReturn {
    Push,
    Discard,
    /// Checks that `__init__` returned nothing; the new instance is on the stack already.
    Initialise,
    /// Records it and tries its instruction again.
    Answer,
    /// Leaves its `for` loop, unless the generator yielded.
    EndLoop,
    /// Goes on at the instruction that it was about to run.
    Repeat,
}

const OBJECT_BYTES: usize = 64;
const VALUE_BYTES: usize = 16;

impl Machine {
    /// Accounts for work that a native does, so that a loop over natives runs out of fuel in good time.
    #[inline]
    pub fn charge(&mut self, instructions: usize) {
        self.fuel -= instructions as i64;
    }

    /// Charges from within a loop whose work the size of its operands does not bound, and ends it in good time.
    #[inline]
    pub fn spend(&mut self, instructions: usize) -> Result<()> {
        self.charge(instructions);
        if self.fuel < 0 { self.check_overdraft() } else { Ok(()) }
    }

    fn check_overdraft(&mut self) -> Result<()> {
        if self.fuel < -limits::OPERATION_INSTRUCTIONS {
            return Err(refuse("RuntimeError", "one operation would take too long"));
        }
        let work = std::mem::replace(&mut self.counted_fuel, self.fuel).abs_diff(self.fuel);
        check_deadline(work as usize + 1)
    }

    /// Call this before making or growing a string, bytes or integer to `bytes`.
    pub fn reserve_bytes(&mut self, bytes: usize) -> Result<()> {
        check_size(bytes)?;
        self.allocated = self.allocated.saturating_add(bytes);
        self.charge(bytes / 256);
        Ok(())
    }

    /// Call this before a collection gains `added` items and so reaches `total`.
    #[inline]
    pub fn reserve_items(&mut self, added: usize, total: usize) -> Result<()> {
        check_size(total)?;
        self.allocated = self.allocated.saturating_add(added.min(total) * VALUE_BYTES);
        self.charge(added / 8);
        Ok(())
    }

    /// Wraps each level of a recursion into data.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting >= limits::DATA_NESTING {
            return Err(nested_too_deeply());
        }
        self.spend(1)?;
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        result
    }

    #[inline]
    pub fn allocate(&mut self, object: Object) -> Ref {
        self.allocated += OBJECT_BYTES;
        self.arena.add(object)
    }

    pub fn new_str(&mut self, text: String) -> Result<Value> {
        self.reserve_bytes(text.len())?;
        Ok(Value::text(text))
    }

    pub fn new_tuple(&mut self, items: Vec<Value>) -> Result<Value> {
        self.reserve_items(items.len(), items.len())?;
        Value::tuple(items)
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Result<Value> {
        self.reserve_items(items.len(), items.len())?;
        Ok(Value::List(self.allocate(Object::List(items))))
    }

    pub fn new_dict(&mut self, table: Table) -> Result<Value> {
        self.reserve_items(table.len() * 3, table.len())?;
        Ok(Value::Dict(self.allocate(Object::Dict(table))))
    }

    pub fn new_set(&mut self, members: Table) -> Result<Value> {
        self.reserve_items(members.len() * 3, members.len())?;
        Ok(Value::Set(self.allocate(Object::Set(members))))
    }

    /// See `Arena::plain`.
    #[inline]
    pub fn plain(&self, value: &Value) -> Value {
        self.arena.plain(value).copy()
    }

    #[inline]
    fn frame(&self) -> &Frame {
        self.thread.frames.last().expect("a running thread")
    }

    #[inline]
    fn frame_mut(&mut self) -> &mut Frame {
        self.thread.frames.last_mut().expect("a running thread")
    }

    #[inline]
    fn push(&mut self, value: Value) {
        self.thread.stack.push(value);
    }

    #[inline(always)]
    fn pop(&mut self) -> Value {
        self.thread.stack.pop().expect("an operand")
    }

    #[inline]
    fn peek(&self, depth: usize) -> &Value {
        &self.thread.stack[self.thread.stack.len() - depth]
    }

    #[inline]
    fn drop_operands(&mut self, count: usize) {
        (0..count).for_each(|_| self.pop().discard());
    }

    fn take_operands(&mut self, count: usize) -> Vec<Value> {
        self.thread.stack.split_off(self.thread.stack.len() - count)
    }

    #[inline]
    fn replace_operands(&mut self, count: usize, result: Value) {
        self.drop_operands(count);
        self.push(result);
    }
}
