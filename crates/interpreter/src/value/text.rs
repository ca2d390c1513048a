//! Python's `str`.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

#[derive(Clone)]
pub struct Str(Rc<Text>);

struct Text {
    text: Box<str>,
    code_points: u32,
    /// Zero until it is needed.
    hash: Cell<u32>,
    /// Its number among the interned atoms, once known: packing it again then costs nothing.
    atom: Cell<Option<u32>>,
}

impl Str {
    /// Python's `len`. It equals the length in bytes exactly when the text is ASCII.
    pub fn code_points(&self) -> usize {
        self.0.code_points as usize
    }

    #[inline]
    pub fn hash_code(&self) -> u32 {
        if self.0.hash.get() == 0 {
            self.0.hash.set(Self::hash_of(self));
        }
        self.0.hash.get()
    }

    /// FNV-1a, which is the same on every target and quick on names.
    pub fn hash_of(text: &str) -> u32 {
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) | 1
    }

    pub(crate) fn atom(&self) -> &Cell<Option<u32>> {
        &self.0.atom
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        let code_points = text.chars().count() as u32;
        Self(Rc::new(Text { text: text.into(), code_points, hash: Cell::new(0), atom: Cell::new(None) }))
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0.text
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // Names and keys are mostly interned, and have been hashed.
        let (hash, other_hash) = (self.0.hash.get(), other.0.hash.get());
        let may_be_equal = hash == other_hash || hash == 0 || other_hash == 0;
        Rc::ptr_eq(&self.0, &other.0) || (may_be_equal && self.0.text == other.0.text)
    }
}

impl Eq for Str {}

impl Hash for Str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash_code());
    }
}

impl std::fmt::Display for Str {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self)
    }
}
