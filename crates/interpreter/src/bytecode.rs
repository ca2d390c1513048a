//! What the compiler makes and the machine runs.

use crate::value::{Str, Value};

pub struct Code {
    /// Its place in the machine's list of codes.
    pub id: u32,
    pub module: u32,
    /// Written by the model's author, not part of the library.
    pub is_user: bool,
    /// A call makes its frame and does not run it. That is so of an `async def` too.
    pub is_generator: bool,
    pub asynchrony: Option<Asynchrony>,
    pub name: Str,
    pub qualified_name: Str,
    pub docstring: Value,
    /// The line of the `def`.
    pub line: u32,
    pub signature: Signature,
    /// The parameters come first. The compiler's own variables have names that begin with a dot.
    pub locals: Vec<Str>,
    /// The slots of the parameters that have a default.
    pub defaults: Vec<u32>,
    /// For each free variable: its slot in the enclosing frame, and its slot here.
    pub captures: Vec<(u32, u32)>,
    /// Where the `return None` begins that ends a `def`. It stands for no line of the source.
    pub epilogue: Option<u32>,
    pub ops: Vec<Op>,
    /// The line of each of `ops`.
    pub lines: Vec<u32>,
    pub constants: Vec<Value>,
    pub names: Vec<Str>,
}

/// What calling an `async def` gives: an instance of the library's class, with a generator as its `_body`.
#[derive(Clone, Copy, PartialEq)]
pub enum Asynchrony {
    Coroutine,
    Generator,
}

/// Slots are laid out as: positional, keyword-only, `*args`, `**kwargs`.
#[derive(Clone, Copy, Default)]
pub struct Signature {
    pub positional_only: usize,
    /// Including the positional-only ones.
    pub positional: usize,
    pub keyword_only: usize,
    pub has_rest: bool,
    pub has_keywords: bool,
}

impl Code {
    /// What messages call its suspended frames.
    pub fn generator_noun(&self) -> &'static str {
        match self.asynchrony {
            None => "generator",
            Some(Asynchrony::Coroutine) => "coroutine",
            Some(Asynchrony::Generator) => "async generator",
        }
    }
}

impl Signature {
    pub fn named(&self) -> usize {
        self.positional + self.keyword_only
    }

    pub fn slots(&self) -> usize {
        self.named() + usize::from(self.has_rest) + usize::from(self.has_keywords)
    }
}

/// An instruction. Depths count from the top of the operand stack, which is at depth 1.
#[derive(Clone, Copy)]
pub enum Op {
    Constant(u32),
    Pop,
    Copy(u32),
    /// Exchanges the top with the value at this depth.
    Swap(u32),

    LoadLocal(u32),
    StoreLocal(u32),
    /// Empties a local whether or not it is set. `del` loads it first.
    ClearLocal(u32),
    /// Moves a local's value into a new cell.
    MakeCell(u32),
    LoadCell(u32),
    StoreCell(u32),
    ClearCell(u32),
    LoadGlobal(u32),
    StoreGlobal(u32),
    DeleteGlobal(u32),
    /// If the class body has set this name, pushes it and skips the next instruction.
    TryClassName(u32),
    /// A private function of the library's builtins, by name.
    LoadHelper(u32),
    Import(u32),
    ImportFrom(u32),

    LoadAttribute(u32),
    StoreAttribute(u32),
    DeleteAttribute(u32),
    LoadItem,
    StoreItem,
    DeleteItem,

    Not,
    Unary(UnaryOp),
    Binary(BinaryOp),
    InPlace(BinaryOp),
    Compare(Comparison),
    Is(bool),
    In(bool),

    Jump(u32),
    /// A jump back to the head of a loop.
    Loop(u32),
    JumpIf(bool, u32),
    JumpIfOrPop(bool, u32),
    /// Replaces an iterable with two values: what is iterated, and a cursor.
    Iterate,
    /// Pushes the next item, or pops those two values and jumps.
    Next(u32),

    BuildTuple(u32),
    BuildList(u32),
    BuildSet(u32),
    BuildDict(u32),
    BuildSlice,
    BuildString(u32),
    /// Takes a value and a format specification. The flag says that its f-string goes, as a whole, to what looks like
    /// `print` or an exception, or is returned.
    Format(Conversion, bool),
    /// These three pop an item, or a key and a value, and add it to the collection that is then at this depth.
    Append(u32),
    AddMember(u32),
    AddEntry(u32),
    /// Adds the items of an iterable to the list below it.
    Extend,
    /// Pushes this many items, the first on top.
    Unpack(u32),
    UnpackAround {
        before: u16,
        after: u16,
    },

    Call(u32),
    /// The constant is a tuple with the names of the last arguments.
    CallNamed {
        count: u16,
        names: u32,
    },
    /// Takes a callee, a list of arguments and a dict of keywords.
    CallSpread,
    /// Takes the defaults of this code.
    MakeFunction(u32),
    Return,
    Yield,

    /// Pushes a `Value::Handler`. On an exception the stack is cut there, and a `Value::Handling` takes its place.
    Try(u32),
    /// Pops a class or tuple and pushes whether the exception being handled matches it.
    MatchException,
    LoadException,
    Raise,
    RaiseAgain,
    /// Replaces a context manager with its bound `__exit__` and `__enter__`.
    EnterWith,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Conversion {
    None,
    Str,
    Repr,
    Ascii,
}

macro_rules! operators {
    ($name:ident { $($variant:ident $symbol:literal $method:literal,)* }) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub fn symbol(self) -> &'static str {
                match self { $(Self::$variant => $symbol,)* }
            }

            /// The name of its special method, without the underscores.
            pub fn method(self) -> &'static str {
                match self { $(Self::$variant => $method,)* }
            }
        }
    };
}

operators!(UnaryOp {
    Negate "-" "neg",
    Plus "+" "pos",
    Invert "~" "invert",
});

operators!(BinaryOp {
    Add "+" "add",
    Subtract "-" "sub",
    Multiply "*" "mul",
    MatrixMultiply "@" "matmul",
    Divide "/" "truediv",
    FloorDivide "//" "floordiv",
    Modulo "%" "mod",
    Power "**" "pow",
    ShiftLeft "<<" "lshift",
    ShiftRight ">>" "rshift",
    And "&" "and",
    Or "|" "or",
    Xor "^" "xor",
});

operators!(Comparison {
    Equal "==" "eq",
    NotEqual "!=" "ne",
    Less "<" "lt",
    LessOrEqual "<=" "le",
    Greater ">" "gt",
    GreaterOrEqual ">=" "ge",
});

impl Comparison {
    #[inline]
    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }

    /// The same test with its operands exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            symmetric => symmetric,
        }
    }
}
