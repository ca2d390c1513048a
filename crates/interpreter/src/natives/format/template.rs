//! `str.format` and `str.format_map`.

use super::spec::take;
use crate::bytecode::Conversion;
use crate::interrupt::{Result, check_size, error, key_error, value_error};
use crate::machine::Machine;
use crate::natives::{Call, display};
use crate::value::Value;

/// A field's specification may hold fields, but theirs may not.
const LEVELS: usize = 2;

#[derive(Clone, Copy)]
enum Numbering {
    Undecided,
    Manual,
    Next(usize),
}

struct Formatter<'a> {
    call: &'a Call<'a>,
    numbering: Numbering,
}

pub fn apply(m: &mut Machine, call: &Call) -> Result<Value> {
    let text =
        Formatter { call, numbering: Numbering::Undecided }.expand(m, call.this.as_str().expect("a string"), LEVELS)?;
    m.new_str(text)
}

/// Splits at the first of `marks`, or else at the end.
fn split_before<'a>(text: &'a str, marks: &[char]) -> (&'a str, &'a str) {
    text.split_at(text.find(marks).unwrap_or(text.len()))
}

fn as_number(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| !text.starts_with(['+', '-']))
}

impl Formatter<'_> {
    fn expand(&mut self, m: &mut Machine, mut rest: &str, levels: usize) -> Result<String> {
        if levels == 0 {
            return Err(value_error("Max string recursion exceeded"));
        }
        m.charge(rest.len() / 4);
        let mut text = String::new();
        loop {
            let literal;
            (literal, rest) = split_before(rest, &['{', '}']);
            text.push_str(literal);
            match take(&mut rest, "{}") {
                None => return Ok(text),
                Some(brace) if rest.starts_with(brace) => text.extend(take(&mut rest, "{}")),
                Some('{') if !rest.is_empty() => {
                    text.push_str(self.field(m, &mut rest, levels)?.as_str().expect("text"))
                }
                Some(brace) => return Err(value_error(format!("Single '{brace}' encountered in format string"))),
            }
            check_size(text.len())?;
            m.spend(10)?;
        }
    }

    /// Takes one field, from after its opening brace.
    fn field(&mut self, m: &mut Machine, rest: &mut &str, levels: usize) -> Result<Value> {
        let mut in_brackets = false;
        let end = rest.find(|letter| {
            in_brackets = letter == '[' || (in_brackets && letter != ']');
            !in_brackets && matches!(letter, '!' | ':' | '{' | '}')
        });
        let name;
        (name, *rest) = rest.split_at(end.ok_or_else(|| value_error("expected '}' before end of string"))?);
        if rest.starts_with('{') {
            return Err(value_error("unexpected '{' in field name"));
        }
        let (conversion, spec) = (take_conversion(rest)?, take_spec(rest)?);
        let value = self.value(m, name)?;
        let conversion = match conversion {
            None => Conversion::None,
            Some('s') => Conversion::Str,
            Some('r') => Conversion::Repr,
            Some('a') => Conversion::Ascii,
            Some(other) => return Err(value_error(format!("Unknown conversion specifier {other}"))),
        };
        let spec = if spec.contains('{') { self.expand(m, spec, levels - 1)? } else { spec.into() };
        display::interpolate(m, &value, conversion, &spec)
    }

    /// An argument, followed by any attributes and subscripts.
    fn value(&mut self, m: &mut Machine, name: &str) -> Result<Value> {
        let (first, mut rest) = split_before(name, &['.', '[']);
        let mut value = self.argument(m, first)?;
        while !rest.is_empty() {
            let mark = take(&mut rest, ".[")
                .ok_or_else(|| value_error("Only '.' or '[' may follow ']' in format field specifier"))?;
            let part;
            (part, rest) = split_before(rest, if mark == '.' { &['.', '['] } else { &[']'] });
            let outcome = match mark {
                _ if part.is_empty() => return Err(value_error("Empty attribute in format string")),
                '.' => m.get_attribute(&value, &part.into())?,
                _ => {
                    take(&mut rest, "]");
                    m.get_item(&value, &as_number(part).map_or_else(|| Value::text(part), Value::Int))?
                }
            };
            value = m.settle(outcome)?;
            m.spend(10)?;
        }
        Ok(value)
    }

    fn argument(&mut self, m: &mut Machine, name: &str) -> Result<Value> {
        const AUTOMATIC: &str = "automatic field numbering";
        const MANUAL: &str = "manual field specification";
        let position;
        (position, self.numbering) = match (as_number(name), self.numbering) {
            (None, _) if !name.is_empty() => return self.keyword(m, Value::text(name)),
            (None, Numbering::Undecided) => (0, Numbering::Next(1)),
            (None, Numbering::Next(next)) => (next as i64, Numbering::Next(next + 1)),
            (None, Numbering::Manual) => {
                return Err(value_error(format!("cannot switch from {MANUAL} to {AUTOMATIC}")));
            }
            (Some(_), Numbering::Next(_)) => {
                return Err(value_error(format!("cannot switch from {AUTOMATIC} to {MANUAL}")));
            }
            (Some(position), _) => (position, Numbering::Manual),
        };
        if self.call.name == "format_map" {
            return Err(value_error("Format string contains positional fields"));
        }
        let found = position.try_into().ok().and_then(|position| self.call.get(position)).cloned();
        found.ok_or_else(|| {
            error("IndexError", format!("Replacement index {position} out of range for positional args tuple"))
        })
    }

    fn keyword(&self, m: &mut Machine, key: Value) -> Result<Value> {
        if self.call.name == "format_map" {
            let value = m.get_item(&self.call[0], &key)?;
            return m.settle(value);
        }
        m.charge(self.call.names.len() / 2);
        self.call
            .keywords()
            .find(|(name, _)| name.is(&key))
            .map(|(_, value)| value.clone())
            .ok_or_else(|| key_error(&key))
    }
}

fn take_conversion(rest: &mut &str) -> Result<Option<char>> {
    let Some(after) = rest.strip_prefix('!') else { return Ok(None) };
    let mut letters = after.chars();
    let letter = letters.next().ok_or_else(|| value_error("end of string while looking for conversion specifier"))?;
    *rest = letters.as_str();
    if !rest.is_empty() && !rest.starts_with([':', '}']) {
        return Err(value_error("expected ':' after conversion specifier"));
    }
    Ok(Some(letter))
}

/// Takes the field's closing brace too.
fn take_spec<'a>(rest: &mut &'a str) -> Result<&'a str> {
    take(rest, ":");
    let mut depth = 1;
    let end = rest.find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    });
    let (spec, after) = rest.split_at(end.ok_or_else(|| value_error("unmatched '{' in format spec"))?);
    *rest = &after[1..];
    Ok(spec)
}
