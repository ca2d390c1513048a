//! From strings to bytes and back: encodings and hexadecimal.

use super::{Text, latin1, translate};
use crate::interrupt::{Result, error, type_error, unsupported, value_error};
use crate::machine::Machine;
use crate::natives::constructors::as_class;
use crate::natives::format::quoting::escape;
use crate::natives::{Call, Native, convert, native};
use crate::value::Value;

pub const STR: &[Native] = &[
    native("encode", 0..=2, |m, call| encode(m, call.this.as_str().expect("a string"), call.get(0), call.get(1)))
        .keywords(&["encoding", "errors"]),
    native("translate", 1..=1, translate::string),
    native("maketrans", 1..=3, translate::table_for_strings).static_method(),
];

pub const BYTES: &[Native] = &[
    native("decode", 0..=2, |m, call| decode(m, receiver(call), call.get(0), call.get(1)))
        .keywords(&["encoding", "errors"]),
    native("hex", 0..=2, to_hex).keywords(&["sep", "bytes_per_sep"]),
    native("fromhex", 1..=1, from_hex).class_method(),
    native("translate", 1..=2, translate::bytes).keywords(&["", "delete"]),
    native("maketrans", 2..=2, translate::table_for_bytes).static_method(),
];

fn receiver<'a>(call: &'a Call) -> &'a [u8] {
    let Value::Bytes(bytes) = &call.this else { unreachable!("bytes") };
    bytes
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Ascii,
    Latin1,
}

#[derive(Clone, Copy)]
enum OnError {
    Raise,
    Ignore,
    Replace,
    Escape,
}

fn options(m: &Machine, encoding: Option<&Value>, errors: Option<&Value>) -> Result<(Encoding, OnError)> {
    let name = encoding.map(|name| convert::string(m, name, "argument 'encoding'")).transpose()?;
    let name = name.as_deref().unwrap_or("utf8");
    let encoding = match &*name.to_ascii_lowercase().replace(['-', '_', ' '], "") {
        "utf8" | "u8" => Encoding::Utf8,
        "ascii" | "usascii" => Encoding::Ascii,
        "latin1" | "latin" | "iso88591" | "l1" => Encoding::Latin1,
        _ => return Err(unsupported(&format!("the encoding '{name}'"))),
    };
    let on_error = match errors.map(|name| convert::string(m, name, "argument 'errors'")).transpose()?.as_deref() {
        None | Some("strict") => OnError::Raise,
        Some("ignore") => OnError::Ignore,
        Some("replace") => OnError::Replace,
        Some("backslashreplace") => OnError::Escape,
        Some(other) => return Err(unsupported(&format!("the error handler '{other}'"))),
    };
    Ok((encoding, on_error))
}

/// Says where `count` characters or bytes could not be converted.
fn culprit(noun: &str, first: &str, at: usize, count: usize) -> String {
    match count {
        1 => format!("{noun} {first} in position {at}"),
        _ => format!("{noun}s in position {at}-{}", at + count - 1),
    }
}

pub fn encode(m: &mut Machine, text: &str, encoding: Option<&Value>, errors: Option<&Value>) -> Result<Value> {
    let (encoding, on_error) = options(m, encoding, errors)?;
    let (name, end) = if encoding == Encoding::Ascii { ("ascii", 128) } else { ("latin-1", 256) };
    let mut bytes = Vec::with_capacity(text.len());
    m.charge(text.len() / 2);
    for (at, letter) in text.chars().enumerate() {
        match on_error {
            _ if encoding == Encoding::Utf8 => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            _ if (letter as u32) < end => bytes.push(letter as u8),
            OnError::Ignore => {}
            OnError::Replace => bytes.push(b'?'),
            OnError::Escape => bytes.extend(escape(letter).bytes()),
            OnError::Raise => {
                let count = text.chars().skip(at).take_while(|letter| *letter as u32 >= end).count();
                let culprit = culprit("character", &format!("'{}'", escape(letter)), at, count);
                let problem = format!("'{name}' codec can't encode {culprit}: ordinal not in range({end})");
                return Err(error("UnicodeEncodeError", problem));
            }
        }
    }
    m.reserve_bytes(bytes.len())?;
    Ok(Value::Bytes(bytes.into()))
}

pub fn decode(m: &mut Machine, bytes: &[u8], encoding: Option<&Value>, errors: Option<&Value>) -> Result<Value> {
    let (encoding, on_error) = options(m, encoding, errors)?;
    m.charge(bytes.len() / 2);
    let (mut text, mut at) = (String::new(), 0);
    while at < bytes.len() {
        let rest = &bytes[at..];
        let (valid, invalid) = match encoding {
            Encoding::Latin1 => return m.new_str(latin1(bytes)),
            Encoding::Utf8 => rest.utf8_chunks().next().map_or((0, 0), |it| (it.valid().len(), it.invalid().len())),
            Encoding::Ascii => rest.iter().position(|byte| !byte.is_ascii()).map_or((rest.len(), 0), |end| (end, 1)),
        };
        text.push_str(str::from_utf8(&rest[..valid]).expect("valid text"));
        let invalid = &rest[valid..valid + invalid];
        at += valid + invalid.len();
        match on_error {
            _ if invalid.is_empty() => {}
            OnError::Ignore => {}
            OnError::Replace => text.push(char::REPLACEMENT_CHARACTER),
            OnError::Escape => text.extend(invalid.iter().map(|&byte| escape(byte.into()))),
            OnError::Raise => {
                let (name, reason) = match invalid[0] {
                    _ if encoding == Encoding::Ascii => ("ascii", "ordinal not in range(128)"),
                    0xc2..=0xf4 if at == bytes.len() => ("utf-8", "unexpected end of data"),
                    0xc2..=0xf4 => ("utf-8", "invalid continuation byte"),
                    _ => ("utf-8", "invalid start byte"),
                };
                let culprit = culprit("byte", &format!("{:#x}", invalid[0]), at - invalid.len(), invalid.len());
                return Err(error("UnicodeDecodeError", format!("'{name}' codec can't decode {culprit}: {reason}")));
            }
        }
    }
    m.new_str(text)
}

fn to_hex(m: &mut Machine, call: &Call) -> Result<Value> {
    let (bytes, group) = (receiver(call), convert::small_or(m, call.get(1), 1)?);
    let separator = match call.get(0).map(|separator| Text::of(m, separator)) {
        None => None,
        Some(Some(separator)) if separator.len() == 1 => Some(separator),
        Some(None) => return Err(type_error("sep must be str or bytes")),
        Some(_) => return Err(value_error("sep must be one ASCII character")),
    };
    m.charge(bytes.len());
    let mut text = String::new();
    for (at, byte) in bytes.iter().enumerate() {
        // Groups count from the right, unless their size is negative.
        let counted = if group < 0 { at } else { bytes.len() - at };
        if at > 0 && (counted as u64).checked_rem(group.unsigned_abs()) == Some(0) {
            text.push_str(separator.as_deref().unwrap_or_default());
        }
        text.extend([byte >> 4, byte & 15].into_iter().filter_map(|digit| char::from_digit(digit.into(), 16)));
    }
    m.new_str(text)
}

fn from_hex(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = convert::string(m, &call[0], "fromhex() argument")?;
    m.charge(text.len() / 2);
    let (mut bytes, mut letters) = (Vec::new(), text.chars().enumerate());
    let digit = |at: usize, letter: Option<char>| {
        let problem = || value_error(format!("non-hexadecimal number found in fromhex() arg at position {at}"));
        letter.and_then(|letter| letter.to_digit(16)).ok_or_else(problem)
    };
    while let Some((at, first)) = letters.find(|(_, letter)| !(letter.is_ascii() && letter.is_whitespace())) {
        bytes.push((digit(at, Some(first))? * 16 + digit(at + 1, letters.next().map(|next| next.1))?) as u8);
    }
    m.reserve_bytes(bytes.len())?;
    as_class(call, Value::Bytes(bytes.into()))
}
