//! `template % values`, for strings and bytes.

use super::number;
use super::spec::{Spec, take, take_size};
use crate::interrupt::{Result, check_size, error, type_error, value_error};
use crate::machine::Machine;
use crate::natives::numbers::{floats, is_integer};
use crate::natives::text::Text;
use crate::natives::{convert, display};
use crate::value::Value;

struct Formatter<'a> {
    template: &'a Text,
    /// What is left of the template.
    rest: &'a str,
    /// The values that are still unused, the next one last.
    values: Vec<Value>,
    mapping: Option<&'a Value>,
}

pub fn apply(m: &mut Machine, template: &Value, operand: &Value) -> Result<Value> {
    let template = &Text::of(m, template).expect("text");
    let (values, is_mapping) = match m.plain(operand) {
        Value::Tuple(values) => (values.iter().rev().cloned().collect(), false),
        Value::Dict(_) | Value::List(_) | Value::Range(_) => (vec![operand.clone()], true),
        Value::Bytes(_) => (vec![operand.clone()], !template.is_bytes),
        _ if template.is_bytes && m.special(operand, "__contents__").is_some() => (vec![operand.clone()], false),
        _ => (vec![operand.clone()], m.special(operand, "__getitem__").is_some()),
    };
    m.charge(values.len() / 2);
    let mut formatter = Formatter { template, rest: template, values, mapping: is_mapping.then_some(operand) };
    let mut text = String::new();
    while let Some((literal, rest)) = formatter.rest.split_once('%') {
        formatter.rest = rest;
        text.push_str(literal);
        text.push_str(&formatter.field(m)?);
        check_size(text.len())?;
        m.spend(15)?;
    }
    if !formatter.values.is_empty() && !is_mapping {
        let kind = if template.is_bytes { "bytes" } else { "string" };
        return Err(type_error(format!("not all arguments converted during {kind} formatting")));
    }
    template.make(m, text + formatter.rest)
}

impl Formatter<'_> {
    fn next_value(&mut self) -> Result<Value> {
        self.values.pop().ok_or_else(|| type_error("not enough arguments for format string"))
    }

    fn field(&mut self, m: &mut Machine) -> Result<String> {
        if take(&mut self.rest, "%").is_some() {
            return Ok("%".into());
        } else if take(&mut self.rest, "(").is_some() {
            self.look_up_key(m)?;
        }
        let (spec, value) = (self.spec(m)?, self.next_value()?);
        let value = m.ask_stand_in(&value, "__shown__", [])?.unwrap_or(value);
        let text = match spec.kind.expect("a kind") {
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                let integer = integer(m, &value, spec.kind.expect("a kind"))?;
                return number::whole(m, &integer, &spec);
            }
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => {
                let number = convert::real(m, &value)?;
                return number::float(m, number, &spec, "float");
            }
            's' | 'b' if self.template.is_bytes => spec.shorten(&self.template.same_kind(m, &value)?).into(),
            's' => spec.shorten(&display::str(m, &value)?).into(),
            'r' if !self.template.is_bytes => spec.shorten(&display::repr(m, &value)?).into(),
            'r' | 'a' => spec.shorten(&display::ascii(m, &value)?).into(),
            'c' => self.character(m, &value)?,
            kind => {
                let at = self.template.length() - self.rest.chars().count() - 1;
                let shown = if (' '..='~').contains(&kind) { kind } else { '?' };
                return Err(value_error(format!(
                    "unsupported format character '{shown}' ({:#x}) at index {at}",
                    kind as u32
                )));
            }
        };
        Ok(Spec { pads_with_zeros: false, ..spec }.pad("", &text, '>'))
    }

    fn look_up_key(&mut self, m: &mut Machine) -> Result<()> {
        let mapping = self.mapping.ok_or_else(|| type_error("format requires a mapping"))?;
        let mut depth = 1;
        let end = self.rest.find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0
        });
        let end = end.ok_or_else(|| value_error("incomplete format key"))?;
        let key = self.template.make(m, &self.rest[..end])?;
        let value = m.get_item(mapping, &key)?;
        (self.rest, self.values) = (&self.rest[end + 1..], vec![m.settle(value)?]);
        Ok(())
    }

    fn spec(&mut self, m: &mut Machine) -> Result<Spec> {
        let mut spec = Spec::default();
        while let Some(flag) = take(&mut self.rest, "-+ #0") {
            match flag {
                '-' => spec.align = Some('<'),
                '#' => spec.is_alternate = true,
                '0' => spec.pads_with_zeros = true,
                _ => spec.sign = spec.sign.max(Some(flag)),
            }
        }
        let width = self.size(m)?;
        spec.width = convert::size(width.saturating_abs());
        spec.align = spec.align.or((width < 0).then_some('<'));
        spec.pads_with_zeros &= spec.align.is_none();
        if take(&mut self.rest, ".").is_some() {
            spec.precision = Some(convert::size(self.size(m)?));
        }
        check_size(spec.width.max(spec.precision.unwrap_or(0)))?;
        take(&mut self.rest, "hlL");
        let mut letters = self.rest.chars();
        spec.kind = Some(letters.next().ok_or_else(|| value_error("incomplete format"))?);
        self.rest = letters.as_str();
        Ok(spec)
    }

    fn size(&mut self, m: &Machine) -> Result<i64> {
        if take(&mut self.rest, "*").is_none() {
            return Ok(take_size(&mut self.rest)?.unwrap_or(0) as i64);
        }
        match m.plain(&self.next_value()?) {
            size if is_integer(&size) => Ok(convert::saturated(&size)),
            _ => Err(type_error("* wants int")),
        }
    }

    fn character(&self, m: &mut Machine, value: &Value) -> Result<String> {
        match (Text::read(m, value)?, convert::try_index(m, value)?) {
            (Some(text), _) if text.length() == 1 && text.is_bytes == self.template.is_bytes => Ok(text.to_string()),
            (_, Some(code)) if self.template.is_bytes && !(0..256).contains(&convert::saturated(&code)) => {
                Err(error("OverflowError", "%c arg not in range(256)"))
            }
            (_, Some(code)) => number::character(&code).map(String::from),
            _ => Err(type_error("%c requires int or char")),
        }
    }
}

fn integer(m: &mut Machine, value: &Value, kind: char) -> Result<Value> {
    let is_decimal = matches!(kind, 'd' | 'i' | 'u');
    let integer = match (convert::try_index(m, value)?, m.plain(value)) {
        (None, Value::Float(number)) if is_decimal => Some(floats::truncate(number)?),
        (None, _) if is_decimal => convert::integer_by_method(m, value, "__int__")?,
        (integer, _) => integer,
    };
    let wanted = if is_decimal { "a real number" } else { "an integer" };
    integer.ok_or_else(|| type_error(format!("%{kind} format: {wanted} is required, not {}", m.type_name(value))))
}
