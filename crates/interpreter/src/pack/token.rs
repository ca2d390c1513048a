//! Packed bytes are a run of variable-length integers, each with its kind in the low bits.

use crate::value::{Ref, Value};

pub const TAG_BITS: u32 = 3;
pub const TAG_MASK: u8 = (1 << TAG_BITS) - 1;

/// A count, a position or an object's kind.
pub const NUMBER: u64 = 0;
pub const INT: u64 = 1;
pub const ATOM: u64 = 2;
/// A value without parts, or the head of one whose parts follow. Its form is in the low bits.
pub const SIMPLE: u64 = 3;
/// The last three carry an object's number above the variant of the value that refers to it.
pub const PINNED: u64 = 4;
pub const OWN: u64 = 5;
pub const IMPORTED: u64 = 6;
/// Comes before an object that has a name, and before a thread's first reference to one.
pub const NAME: u64 = 7;

pub const FORM_BITS: u32 = 4;

pub mod form {
    pub const UNBOUND: u64 = 0;
    pub const NONE: u64 = 1;
    pub const NOT_IMPLEMENTED: u64 = 2;
    pub const ELLIPSIS: u64 = 3;
    pub const BOOL: u64 = 4;
    pub const TYPE: u64 = 5;
    pub const HOST: u64 = 6;
    pub const MODULE: u64 = 7;
    pub const HANDLER: u64 = 8;
    pub const CURSOR: u64 = 9;
    pub const TUPLE: u64 = 10;
    pub const SLICE: u64 = 11;
    pub const METHOD: u64 = 12;
    pub const SUPER: u64 = 13;
    pub const FROZEN_SET: u64 = 14;
    pub const HANDLE: u64 = 15;
}

pub mod kind {
    pub const END: usize = 0;
    pub const LIST: usize = 1;
    pub const DICT: usize = 2;
    pub const SET: usize = 3;
    pub const INSTANCE: usize = 4;
    pub const CELL: usize = 5;
    pub const ITERATOR: usize = 6;
    pub const FUNCTION: usize = 7;
    pub const CLASS: usize = 8;
    pub const GENERATOR: usize = 9;
}

macro_rules! reference_variants {
    ($($number:literal $variant:ident)*) => {
        #[inline]
        pub fn split_reference(value: &Value) -> Option<(u64, Ref)> {
            match value { $(Value::$variant(at) => Some(($number, *at)),)* _ => None }
        }

        #[inline]
        pub fn join_reference(variant: u64, at: Ref) -> Value {
            match variant { $($number => Value::$variant(at),)* _ => unreachable!("a packed variant") }
        }
    };
}

reference_variants!(0 List 1 Dict 2 Keys 3 Values 4 Items 5 Set 6 Function 7 Class 8 Instance 9 Generator 10 Iterator 11 Cell 12 Handling);

#[inline(always)]
pub fn put(bytes: &mut Vec<u8>, tag: u64, payload: u64) {
    let mut rest = (payload << TAG_BITS) | tag;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

/// The next tag and payload.
#[inline(always)]
pub fn take(bytes: &mut &[u8]) -> (u64, u64) {
    let (mut token, mut shift) = (0, 0);
    loop {
        let (&byte, rest) = bytes.split_first().expect("a whole token");
        *bytes = rest;
        token |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return (token % (1 << TAG_BITS), token >> TAG_BITS);
        }
        shift += 7;
    }
}

/// Whether two packed memories hold the same, whatever their objects are named and their handles numbered.
pub fn are_equal_but_for_names(one: &[u8], other: &[u8]) -> bool {
    let tokens = |mut bytes| {
        let tokens = std::iter::from_fn(move || (!<[u8]>::is_empty(bytes)).then(|| take(&mut bytes)));
        let is_handle = |tag: u64, payload: u64| (tag, payload % (1 << FORM_BITS)) == (SIMPLE, form::HANDLE);
        let unnamed = tokens.filter(|token| token.0 != NAME);
        unnamed.map(move |(tag, payload)| (tag, if is_handle(tag, payload) { form::HANDLE } else { payload }))
    };
    tokens(one).eq(tokens(other))
}
