//! What slots and operands hold.

use super::Origin;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    /// An integer that is extended to 64 bits, or a float as a double.
    Plain,
    Pointer,
    /// It comes from the clock. Its bits are what it prints as.
    Time,
    /// It comes from something that was never set. Its bits are the `Origin` of that.
    Unset,
    /// A slot that is out of scope.
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub bits: u64,
    pub tag: Tag,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pointer {
    /// Its place in `Machine::objects`.
    pub object: u32,
    pub offset: i32,
}

impl Pointer {
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { object: (bits >> 32) as u32, offset: bits as i32 }
    }

    #[inline]
    pub fn bits(self) -> u64 {
        u64::from(self.object) << 32 | u64::from(self.offset as u32)
    }

    /// One that goes further than an offset can stays out of bounds.
    #[inline]
    pub fn plus(self, bytes: i64) -> Self {
        Self { offset: bytes.saturating_add(self.offset.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32, ..self }
    }
}

impl From<Pointer> for Value {
    #[inline]
    fn from(pointer: Pointer) -> Self {
        Self { bits: pointer.bits(), tag: Tag::Pointer }
    }
}

impl Value {
    pub const EMPTY: Self = Self { bits: 0, tag: Tag::Empty };

    #[inline]
    pub fn plain(bits: u64) -> Self {
        Self { bits, tag: Tag::Plain }
    }

    pub fn signed(number: i64) -> Self {
        Self::plain(number as u64)
    }

    #[inline]
    pub fn start_of(object: u32) -> Self {
        Pointer { object, offset: 0 }.into()
    }

    #[inline]
    pub fn unset(Origin { site, line }: Origin) -> Self {
        Self { bits: u64::from(site) << 32 | u64::from(line), tag: Tag::Unset }
    }

    #[inline]
    pub fn pointer(self) -> Option<Pointer> {
        (self.tag == Tag::Pointer).then(|| Pointer::from_bits(self.bits))
    }

    #[inline]
    pub fn is_unset(self) -> bool {
        matches!(self.tag, Tag::Unset | Tag::Empty)
    }

    pub fn origin(self) -> Origin {
        Origin { site: (self.bits >> 32) as u32, line: self.bits as u32 }
    }
}
