//! Case, and the kinds of characters.

use super::{Text, unicode};
use crate::interrupt::Result;
use crate::machine::Machine;
use crate::natives::{Call, Native, native};
use crate::value::Value;

pub const METHODS: &[Native] = &[
    native("lower upper swapcase capitalize title", 0..=0, change_case),
    native("isalpha isalnum isdigit isspace isascii", 0..=0, consists_of),
    native("islower isupper istitle", 0..=0, has_case),
];

pub const STR: &[Native] = &[
    native("casefold", 0..=0, change_case),
    native("isdecimal isnumeric isprintable", 0..=0, consists_of),
    native("isidentifier", 0..=0, |m, call| {
        let text = receiver(m, call);
        let begins_well = text.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first));
        Ok(Value::Bool(begins_well && text.chars().all(unicode_ident::is_xid_continue)))
    }),
];

/// Charges for looking up each character.
fn receiver(m: &mut Machine, call: &Call) -> Text {
    let text = Text::receiver(m, call);
    m.charge(text.len());
    text
}

fn is_cased(text: &Text, letter: char) -> bool {
    text.knows(letter) && (letter.is_lowercase() || letter.is_uppercase() || unicode::is_title_case(letter))
}

fn change_case(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = receiver(m, call);
    let (mut changed, mut is_in_word) = (String::with_capacity(text.len()), false);
    for (at, letter) in text.char_indices() {
        match call.name {
            _ if !text.knows(letter) => changed.push(letter),
            "casefold" if letter != 'ı' => {
                changed.extend(letter.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase));
            }
            "upper" => changed.extend(letter.to_uppercase()),
            "swapcase" if letter.is_lowercase() => changed.extend(letter.to_uppercase()),
            "swapcase" if !letter.is_uppercase() => changed.push(letter),
            "capitalize" if at == 0 => unicode::push_title_case(&mut changed, letter),
            "title" if !is_in_word => unicode::push_title_case(&mut changed, letter),
            _ if letter == 'Σ'
                && is_in_word
                && !text[at + 'Σ'.len_utf8()..].starts_with(|next| is_cased(&text, next)) =>
            {
                changed.push('ς');
            }
            _ => changed.extend(letter.to_lowercase()),
        }
        is_in_word = is_cased(&text, letter);
    }
    text.make(m, changed)
}

fn consists_of(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = receiver(m, call);
    let test: &dyn Fn(char) -> bool = match call.name {
        "isalpha" => &unicode::is_letter,
        "isalnum" => &|letter| unicode::is_letter(letter) || letter.is_numeric(),
        "isdecimal" => &|letter| unicode::decimal_digit(letter).is_some(),
        "isdigit" => &unicode::is_digit,
        "isnumeric" => &unicode::is_numeric,
        "isspace" => &|letter| text.is_space(letter),
        "isprintable" => &unicode::is_printable,
        _ => &|letter| letter.is_ascii(),
    };
    let may_be_empty = matches!(call.name, "isascii" | "isprintable");
    Ok(Value::Bool((may_be_empty || !text.is_empty()) && text.chars().all(|letter| text.knows(letter) && test(letter))))
}

fn has_case(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = receiver(m, call);
    let mut is_in_word = false;
    let all_fit = text.chars().all(|letter| {
        let was_in_word = std::mem::replace(&mut is_in_word, is_cased(&text, letter));
        match call.name {
            _ if !is_in_word => true,
            "islower" => letter.is_lowercase(),
            "isupper" => letter.is_uppercase(),
            _ => letter.is_lowercase() == was_in_word,
        }
    });
    Ok(Value::Bool(all_fit && text.chars().any(|letter| is_cased(&text, letter))))
}
