//! Strings and bytes as literals.

use crate::natives::text::Text;
use crate::natives::text::unicode::is_printable;

pub fn escape(letter: char) -> String {
    match letter as u32 {
        code @ ..0x100 => format!("\\x{code:02x}"),
        code @ ..0x1_0000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    }
}

pub fn escape_non_ascii(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_ascii() { escaped.push(letter) } else { escaped.push_str(&escape(letter)) }
    }
    escaped
}

pub fn quote(text: &Text) -> String {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut quoted = String::with_capacity(text.len() + 3);
    quoted.extend(text.is_bytes.then_some('b'));
    quoted.push(mark);
    for letter in text.chars() {
        match letter {
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            _ if letter == mark || letter == '\\' => quoted.extend(['\\', letter]),
            _ if text.knows(letter) && is_printable(letter) => quoted.push(letter),
            _ => quoted.push_str(&escape(letter)),
        }
    }
    quoted.push(mark);
    quoted
}
