//! Python's values. Immutable ones are held directly and have no identity; mutable ones live in the arena.

mod arena;
mod object;
mod order;
mod range;
mod sort;
mod table;
mod text;
mod tuple;
mod types;

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

pub(crate) use arena::Origin;
pub use arena::{Arena, ObjectName, Ref};
pub use object::{Class, Function, Generator, GeneratorState, Instance, Object};
pub use order::{canonical, compare_numbers};
pub use range::Range;
pub use sort::sort_in_time;
pub use table::{Entry, Table};
pub use text::Str;
pub use tuple::{FrozenSet, Tuple};
pub use types::Type;

use crate::interrupt::Result;
use crate::natives::Native;

#[derive(Clone, Default)]
pub enum Value {
    /// An empty variable. Python code never holds one.
    #[default]
    Unbound,
    None,
    NotImplemented,
    Ellipsis,
    Bool(bool),
    Int(i64),
    Float(f64),
    Type(Type),
    Native(&'static Native),
    /// A function of the host, by its place in the host's list. Calling it pauses the thread.
    Host(u32),
    Module(u32),
    /// Something that the host keeps for the program, such as a lock. Packing lists those that are still held.
    Handle(u32),

    List(Ref),
    /// A dict, or the `__dict__` of the instance, class or function at that place.
    Dict(Ref),
    Keys(Ref),
    Values(Ref),
    Items(Ref),
    Set(Ref),
    Function(Ref),
    Class(Ref),
    Instance(Ref),
    Generator(Ref),
    Iterator(Ref),
    Cell(Ref),

    /// On the operand stack: where the enclosing `try` goes on after an exception.
    Handler(u32),
    /// On the operand stack: the exception that an `except` or `finally` block is handling.
    Handling(Ref),
    /// On the operand stack: how far a `for` loop has come.
    Cursor(Cursor),

    /// Only ever an integer that does not fit `Int`.
    Big(Rc<BigInt>),
    Str(Str),
    Bytes(Rc<[u8]>),
    Range(Rc<Range>),
    Tuple(Tuple),
    FrozenSet(Rc<FrozenSet>),
    /// Start, stop and step.
    Slice(Tuple),
    /// A function and its receiver.
    Method(Tuple),
    /// A class and a receiver.
    Super(Tuple),
    /// Stands for something that Tessera lacks, so that only using it is an error.
    Missing(Str),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    pub position: u32,
    /// Of a dict or set when the loop began, which must not change.
    pub size: u32,
    /// Of the key that a dict gave last. If that has moved, the loop would skip another.
    pub last_hash: u32,
}

impl Value {
    /// `clone`, with no call for the commonest values.
    #[inline(always)]
    pub fn copy(&self) -> Self {
        match self {
            Self::Int(number) => Self::Int(*number),
            Self::Str(text) => Self::Str(text.clone()),
            Self::Dict(at) => Self::Dict(*at),
            Self::List(at) => Self::List(*at),
            Self::Instance(at) => Self::Instance(*at),
            Self::Function(at) => Self::Function(*at),
            Self::None => Self::None,
            other => other.clone(),
        }
    }

    /// `drop`, with no call for the commonest values.
    #[inline(always)]
    pub fn discard(self) {
        use Value::*;
        match self {
            Str(text) => drop(text),
            Unbound | None | Bool(_) | Int(_) | List(_) | Dict(_) | Instance(_) | Cursor(_) => std::mem::forget(self),
            Function(_) | Generator(_) | Cell(_) | Native(_) | Host(_) | Handle(_) => std::mem::forget(self),
            other => drop(other),
        }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Str(Str::from(text.into()))
    }

    pub fn count(count: usize) -> Self {
        Self::Int(count as i64)
    }

    pub fn big(number: BigInt) -> Self {
        number.to_i64().map_or_else(|| Self::Big(Rc::new(number)), Self::Int)
    }

    pub fn tuple(items: impl Into<Rc<[Value]>>) -> Result<Self> {
        Tuple::new(items).map(Self::Tuple)
    }

    pub fn method(function: Value, receiver: Value) -> Result<Self> {
        Tuple::new([function, receiver]).map(Self::Method)
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    pub fn is_unbound(&self) -> bool {
        matches!(self, Self::Unbound)
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The value of a small `int` or a `bool`.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    /// The mutable object that this value is, or is a view of.
    pub fn reference(&self) -> Option<Ref> {
        match *self {
            Self::List(at)
            | Self::Dict(at)
            | Self::Keys(at)
            | Self::Values(at)
            | Self::Items(at)
            | Self::Set(at)
            | Self::Function(at)
            | Self::Class(at)
            | Self::Instance(at)
            | Self::Generator(at)
            | Self::Iterator(at)
            | Self::Cell(at)
            | Self::Handling(at) => Some(at),
            _ => None,
        }
    }

    pub fn holds_objects(&self) -> bool {
        let mut found = false;
        self.each_reference(&mut |_| found = true);
        found
    }

    /// Calls `visit` with each mutable object that this value holds without going through another.
    pub fn each_reference(&self, visit: &mut impl FnMut(Ref)) {
        match self {
            Self::Tuple(items) | Self::Slice(items) | Self::Method(items) | Self::Super(items) => {
                items.iter().for_each(|item| item.each_reference(visit));
            }
            Self::FrozenSet(set) => set.keys().for_each(|key| key.each_reference(visit)),
            other => other.reference().into_iter().for_each(visit),
        }
    }

    /// About how many instructions it takes to read through an immutable value. Nothing, for a small one.
    pub fn bulk(&self) -> usize {
        let total = |bulk: usize, item: &Value| bulk.saturating_add(1 + item.bulk());
        match self {
            Self::Str(text) => text.len() / 128,
            Self::Bytes(bytes) => bytes.len() / 128,
            Self::Big(number) => number.bits() as usize / 512,
            Self::Tuple(items) | Self::Slice(items) | Self::Method(items) => items.iter().fold(0, total),
            Self::FrozenSet(set) => set.keys().fold(0, total),
            _ => 0,
        }
    }

    /// Python's `is`. Immutable values are identical when nothing could tell them apart.
    pub fn is(&self, other: &Self) -> bool {
        use Value::*;
        match (self, other) {
            (Int(a), Int(b)) => a == b,
            (Str(a), Str(b)) | (Missing(a), Missing(b)) => a == b,
            (Bool(a), Bool(b)) => a == b,
            (Float(a), Float(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
            (Type(a), Type(b)) => a == b,
            (Native(a), Native(b)) => std::ptr::eq(*a, *b),
            (Host(a), Host(b)) | (Handle(a), Handle(b)) | (Module(a), Module(b)) | (Handler(a), Handler(b)) => a == b,
            (Cursor(a), Cursor(b)) => a == b,
            (Big(a), Big(b)) => a == b,
            (Bytes(a), Bytes(b)) => a == b,
            (Range(a), Range(b)) => a == b,
            (Tuple(a), Tuple(b)) | (Slice(a), Slice(b)) | (Method(a), Method(b)) | (Super(a), Super(b)) => {
                std::ptr::eq(&a[..], &b[..]) || all_identical(a, b)
            }
            (FrozenSet(a), FrozenSet(b)) => a.len() == b.len() && a.keys().zip(b.keys()).all(|(a, b)| a.is(b)),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) && self.reference() == other.reference(),
        }
    }
}

pub fn all_identical(left: &[Value], right: &[Value]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(a, b)| a.is(b))
}
