//! `translate` and `maketrans`.

use super::Text;
use crate::interrupt::{Result, check_size, type_error, value_error};
use crate::machine::Machine;
use crate::natives::numbers::is_integer;
use crate::natives::{Call, convert, functions};
use crate::value::{Table, Value};

fn code(letter: char) -> Value {
    Value::Int(letter as i64)
}

pub fn string(m: &mut Machine, call: &Call) -> Result<Value> {
    let mut translated = String::new();
    for letter in call.this.as_str().expect("a string").chars() {
        m.spend(8)?;
        let replacement = match m.get_item(&call[0], &code(letter)).and_then(|found| m.settle(found)) {
            Err(interrupt) if m.is_exception(&interrupt, "LookupError") => code(letter),
            found => m.plain(&found?),
        };
        match replacement {
            Value::None => {}
            Value::Str(text) => translated.push_str(&text),
            number if is_integer(&number) => {
                let letter = functions::letter(convert::saturated(&number))?;
                translated.push(letter.ok_or_else(|| value_error("character mapping must be in range(0x110000)"))?);
            }
            _ => return Err(type_error("character mapping must return integer, None or str")),
        }
        check_size(translated.len())?;
    }
    m.new_str(translated)
}

pub fn table_for_strings(m: &mut Machine, call: &Call) -> Result<Value> {
    let pairs = if call.arguments.len() == 1 { pairs_of_dict(m, &call[0])? } else { pairs_of_strings(m, call)? };
    let mut table = Table::default();
    m.charge(pairs.len() * 4);
    for (key, value) in pairs {
        m.insert_into(&mut table, key, value)?;
    }
    m.new_dict(table)
}

fn pairs_of_dict(m: &Machine, dict: &Value) -> Result<Vec<(Value, Value)>> {
    let Value::Dict(at) = dict else {
        return Err(type_error("if you give only one argument to maketrans it must be a dict"));
    };
    let key = |key: &Value| match m.arena.plain(key) {
        Value::Str(text) if text.code_points() == 1 => Ok(code(text.chars().next().expect("a character"))),
        Value::Str(_) => Err(value_error("string keys in translate table must be of length 1")),
        number if is_integer(number) => Ok(key.clone()),
        _ => Err(type_error("keys in translate table must be strings or integers")),
    };
    m.arena.table(*at).entries().iter().map(|entry| Ok((key(&entry.key)?, entry.value.clone()))).collect()
}

fn pairs_of_strings(m: &Machine, call: &Call) -> Result<Vec<(Value, Value)>> {
    let argument = |at| call.get(at).map_or(Ok("".into()), |text| convert::string(m, text, "maketrans() argument"));
    let (from, to, deleted) = (argument(0)?, argument(1)?, argument(2)?);
    if from.code_points() != to.code_points() {
        return Err(value_error("the first two maketrans arguments must have equal length"));
    }
    let replaced = from.chars().map(code).zip(to.chars().map(code));
    Ok(replaced.chain(deleted.chars().map(|letter| (code(letter), Value::None))).collect())
}

pub fn bytes(m: &mut Machine, call: &Call) -> Result<Value> {
    let text = Text::receiver(m, call);
    let mut table: Vec<Option<char>> = match call.unless_none(0) {
        Some(table) => text.same_kind(m, table)?.chars().map(Some).collect(),
        None => (0..=u8::MAX).map(|byte| Some(byte.into())).collect(),
    };
    if table.len() != 256 {
        return Err(value_error("translation table must be 256 characters long"));
    } else if let Some(deleted) = call.get(1) {
        text.same_kind(m, deleted)?.chars().for_each(|letter| table[letter as usize] = None);
    }
    text.make(m, text.chars().filter_map(|letter| table[letter as usize]).collect::<String>())
}

pub fn table_for_bytes(m: &mut Machine, call: &Call) -> Result<Value> {
    let (from, to) = (convert::contents(m, &call[0])?, convert::contents(m, &call[1])?);
    let (Value::Bytes(from), Value::Bytes(to)) = (m.plain(&from), m.plain(&to)) else {
        return Err(type_error("maketrans() arguments must be bytes"));
    };
    if from.len() != to.len() {
        return Err(value_error("maketrans arguments must have same length"));
    }
    m.charge(32 + from.len() / 8);
    let mut table: Vec<u8> = (0..=u8::MAX).collect();
    from.iter().zip(to.iter()).for_each(|(&from, &to)| table[usize::from(from)] = to);
    Ok(Value::Bytes(table.into()))
}
