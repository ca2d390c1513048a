//! A compiled program: code for a stack machine, and what is needed to show its values.

use std::rc::Rc;

use cinrs_core::ir::{BinOp, BuiltinOp, CmpOp, Ty};
use tessera_source::LINES_PER_FILE;

use crate::front::Unit;

/// How a value lies in memory, and what arithmetic it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    Pointer,
}

impl Scalar {
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 | Self::Pointer => 8,
        }
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

/// How an access stands to other threads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Plain,
    /// Atomic, and else like a plain one.
    Relaxed,
    /// An atomic store that passes no earlier one.
    Release,
    /// An atomic store, or the load that begins an update. It empties the store buffer, and counts as a write.
    Locked,
    /// No switch point comes before it, and it is in no race: the end of an update, or the library's own business.
    Quiet,
}

/// Within the bytes from the address on.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub shift: u8,
    pub width: u8,
    pub is_signed: bool,
}

/// Operands are listed from the deepest to the top. A struct or an array as a value is a pointer to a copy of it.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Constant(u64),
    /// A pointer to this one of `Program::statics`, or to the thread's own copy.
    Static(u32),
    ThreadLocal(u32),
    Local(u32),
    /// Leaves the value where it is.
    SetLocal(u32),
    /// Puts a value that was never set in a slot. The second number is a site.
    Declare(u32, u32),
    /// Empties a slot.
    Forget(u32),
    /// Size → a new object of this site.
    Allocate(u32),
    /// Ends the life of the object in this slot, if there is one, and empties the slot.
    End(u32),

    /// Copies the value that has so many above it.
    Pick(u32),
    Pop,
    /// Drops so many values beneath the top one.
    Collapse(u32),
    Reverse(u32),

    /// Pointer → pointer.
    Offset(u32),
    /// Pointer, count → pointer, by so many bytes each.
    Advance(i64),
    /// Two pointers → the bytes between them.
    Distance,
    Load(Scalar, Manner),
    /// Pointer, value → value.
    Store(Scalar, Manner),
    LoadBits(Bits),
    StoreBits(Bits),
    /// Pointer → a pointer to a new copy of so many bytes.
    Clone(u32, Manner),
    /// Target, source → source.
    Copy(u32, Manner),
    /// Fills the object on top with zeros.
    Zero,

    Binary(BinOp, Scalar),
    Compare(CmpOp, Scalar),
    Convert(Scalar, Scalar),
    /// Keeps the low bits of an integer.
    Narrow(Bits),
    /// One with a single operand.
    Builtin(BuiltinOp, Scalar),
    /// Two integers, each signed or not → the result as this type, and whether that differs from the true one.
    Checked(BinOp, [bool; 2], Scalar),

    Jump(u32),
    /// Pops an integer or a pointer, and jumps if it is true, or if it is false.
    JumpIf(bool, u32),
    /// Pops a value, and goes by this one of `Function::switches`.
    Switch(u32),
    /// A function and its number of arguments.
    Call(u32, u32),
    /// The function is on top of its arguments.
    CallPointer(u32),
    Return,
    /// One of `natives`, or of `system`. The first number is a text: its name.
    Native(u32, u32, Manner),
    System(u32, u32),
    /// A loop has had its rounds under `shrink`: this one of `Program::loops`. Pops the rounds that it had left.
    Cut(u32),
    /// With a text.
    Unsupported(u32),
}

/// Ranges of values with their targets, and the target for all others.
#[derive(Default)]
pub struct SwitchTable {
    pub cases: Vec<(i128, i128, u32)>,
    pub is_signed: bool,
    pub otherwise: u32,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    pub is_user: bool,
    pub is_daemon: bool,
    pub line: u32,
    pub parameters: u32,
    /// Its further arguments are in an object, to which the slot after its parameters points.
    pub is_variadic: bool,
    pub slots: Vec<Slot>,
    pub ops: Vec<Op>,
    /// For each op.
    pub lines: Vec<u32>,
    /// What the source calls the places that ops touch, in order of op.
    pub names: Vec<(u32, String)>,
    pub switches: Vec<SwitchTable>,
    pub result: Option<Type>,
}

impl Function {
    /// The lines on which it reads any of its parameters.
    pub fn lines_with_parameters(&self) -> impl Iterator<Item = u32> {
        self.ops
            .iter()
            .zip(&self.lines)
            .filter(|it| matches!(*it.0, Op::Local(slot) if slot < self.parameters))
            .map(|it| *it.1)
    }

    pub fn name_at(&self, pc: u32) -> Option<&str> {
        self.names.binary_search_by_key(&pc, |it| it.0).ok().map(|place| &*self.names[place].1)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Slot {
    /// The variable that it is for.
    pub site: Option<u32>,
    /// It points to the variable, whose address the program takes.
    pub is_in_memory: bool,
}

/// A type of the unit with this number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub usize, pub Ty);

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Static,
    /// A string literal, or a `const` with a static life.
    ReadOnly,
    ThreadLocal,
    Stack,
    Heap,
    Pages,
    Temporary,
}

/// Where objects come from: a declaration, or one of the three below.
pub struct Site {
    pub storage: Storage,
    pub name: String,
    pub line: u32,
    /// Among those of its line.
    pub order: u32,
    pub ty: Option<Type>,
    pub is_user: bool,
}

impl Site {
    pub const TEMPORARY: u32 = 0;
    pub const HEAP: u32 = 1;
    pub const PAGES: u32 = 2;
}

pub struct Static {
    pub site: u32,
    pub size: u32,
    pub address: u64,
    /// The lines that store to it or take its address. With none it is a constant, and needs no switch.
    pub changed_on: Vec<u32>,
}

#[derive(Default)]
pub struct Program {
    /// See `Invocation::submission`.
    pub submission: tessera_source::Lines,
    pub units: Vec<Rc<Unit>>,
    /// The paths and texts of the main file and of all the others.
    pub files: Vec<(String, String)>,
    pub functions: Vec<Function>,
    pub statics: Vec<Static>,
    pub sites: Vec<Site>,
    pub texts: Vec<String>,
    /// The lines and conditions of those that `shrink` has cut.
    pub loops: Vec<(u32, String)>,
    /// Functions that give statics their first values.
    pub initializers: Vec<u32>,
    pub constructors: Vec<u32>,
    pub destructors: Vec<u32>,
    /// The `main` of each file that has one, by its path without `.c`. The first is the program's.
    pub mains: Vec<(String, u32)>,
    pub recover: Option<u32>,
    /// Those marked with a section, and its name.
    pub marked: Vec<(String, u32)>,
    pub has_weak_orders: bool,
    /// It may give `pthread_join` a place for a result.
    pub joins_for_results: bool,
}

/// A pointer to a function is a plain number.
const CODE_ADDRESS: u64 = 0x40_1000;
const CODE_SPACING: u64 = 16;

pub fn address_of_function(function: u32) -> u64 {
    CODE_ADDRESS + CODE_SPACING * u64::from(function)
}

impl Program {
    /// `None` is the main one.
    pub fn file_of(&self, line: u32) -> Option<String> {
        self.files.get((line / LINES_PER_FILE) as usize).filter(|_| line >= LINES_PER_FILE).map(|file| file.0.clone())
    }

    pub fn describe_line(&self, line: u32) -> String {
        tessera_source::describe_line(line, &self.file_of(line))
    }

    pub fn function_at(&self, address: u64) -> Option<u32> {
        let function = u32::try_from(address.checked_sub(CODE_ADDRESS)? / CODE_SPACING).ok()?;
        ((function as usize) < self.functions.len() && address_of_function(function) == address).then_some(function)
    }

    /// It has only those that the program can reach.
    pub fn library_function(&self, name: &str) -> Option<u32> {
        self.functions.iter().position(|function| !function.is_user && function.name == name).map(|it| it as u32)
    }

    pub fn uses_any(&self, names: &str) -> bool {
        names.split_whitespace().any(|name| self.library_function(name).is_some())
    }
}
