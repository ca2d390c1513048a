//! The methods of `str` and `bytes`. They share their code by reading each byte as the character of that number.

pub mod codecs;
pub mod layout;
pub mod letters;
pub mod search;
pub mod split;
mod translate;
pub mod unicode;

use std::ops::Deref;

use super::{Call, convert, slices};
use crate::interrupt::{Result, type_error, value_error};
use crate::machine::Machine;
use crate::value::{Str, Value};

/// A string or bytes.
pub struct Text {
    letters: Str,
    pub is_bytes: bool,
}

pub fn latin1(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(byte)).collect()
}

impl Text {
    /// Charges for one quick pass over the text.
    pub fn of(m: &mut Machine, value: &Value) -> Option<Self> {
        let text = match m.arena.plain(value) {
            Value::Str(letters) => Self { letters: letters.clone(), is_bytes: false },
            Value::Bytes(bytes) => Self { letters: latin1(bytes).into(), is_bytes: true },
            _ => return None,
        };
        m.charge(text.len() / if text.is_bytes { 4 } else { 32 });
        Some(text)
    }

    /// `of`, which also takes a `bytearray`.
    pub fn read(m: &mut Machine, value: &Value) -> Result<Option<Self>> {
        convert::contents(m, value).map(|value| Self::of(m, &value))
    }

    fn receiver(m: &mut Machine, call: &Call) -> Self {
        Self::of(m, &call.this).expect("text")
    }

    fn try_same_kind(&self, m: &mut Machine, value: &Value) -> Result<Option<Self>> {
        Ok(Self::read(m, value)?.filter(|other| other.is_bytes == self.is_bytes))
    }

    /// An argument that has to be a string if this is one, and bytes if not.
    pub fn same_kind(&self, m: &mut Machine, value: &Value) -> Result<Self> {
        self.try_same_kind(m, value)?.ok_or_else(|| {
            type_error(match self.is_bytes {
                true => format!("a bytes-like object is required, not '{}'", m.type_name(value)),
                false => format!("must be str, not {}", m.type_name(value)),
            })
        })
    }

    /// What to search for. In bytes it may be the number of one.
    pub fn needle(&self, m: &mut Machine, value: &Value) -> Result<Self> {
        if self.is_bytes
            && let Some(number) = convert::try_index(m, value)?
        {
            let byte =
                convert::saturated(&number).try_into().map_err(|_| value_error("byte must be in range(0, 256)"))?;
            return Ok(Self { letters: latin1(&[byte]).into(), is_bytes: true });
        }
        self.same_kind(m, value)
    }

    /// A value of the same kind.
    pub fn make(&self, m: &mut Machine, letters: impl Into<String>) -> Result<Value> {
        let letters = letters.into();
        if !self.is_bytes {
            m.charge(letters.len() / 32);
            return m.new_str(letters);
        }
        let bytes: Vec<u8> = letters.chars().map(|letter| letter as u8).collect();
        m.reserve_bytes(bytes.len())?;
        m.charge(bytes.len() / 4);
        Ok(Value::Bytes(bytes.into()))
    }

    fn make_list(&self, m: &mut Machine, parts: Vec<&str>) -> Result<Value> {
        m.reserve_items(parts.len() * 4, parts.len())?;
        m.charge(parts.len() * 4 + self.len() / 4);
        let parts =
            parts.into_iter().map(|part| m.spend(0).and_then(|()| self.make(m, part))).collect::<Result<_>>()?;
        m.new_list(parts)
    }

    /// Python's `len`.
    pub fn length(&self) -> usize {
        self.letters.code_points()
    }

    /// Whether the character has any properties here. In bytes, only ASCII has.
    pub fn knows(&self, letter: char) -> bool {
        !self.is_bytes || letter.is_ascii()
    }

    fn is_space(&self, letter: char) -> bool {
        self.knows(letter) && (letter.is_whitespace() || (!self.is_bytes && ('\x1c'..='\x1f').contains(&letter)))
    }

    fn offset(&self, position: usize) -> usize {
        if self.length() == self.len() {
            return position;
        }
        self.char_indices().nth(position).map_or(self.len(), |(offset, _)| offset)
    }

    /// The part between an optional start and end, with its position. `None` where they cross.
    fn window(&self, m: &mut Machine, bounds: &[Value]) -> Result<Option<(usize, &str)>> {
        let (start, end) = slices::window(m, bounds, self.length())?;
        Ok((start <= end).then(|| (start, &self[self.offset(start)..self.offset(end)])))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.letters
    }
}

/// An optional limit on how often to do something. A negative one is none.
fn limit(m: &mut Machine, count: Option<&Value>) -> Result<usize> {
    Ok(match convert::small_or(m, count, -1)? {
        ..0 => convert::size(i64::MAX),
        count => convert::size(count),
    })
}
