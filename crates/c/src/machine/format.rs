//! `printf`'s formats, as glibc has them.

use std::iter::Peekable;
use std::vec::IntoIter;

use tessera_kernel::guest::FailureKind;

use super::{Flow, Machine, Stop, Value};
use crate::limits;
use crate::program::{Manner, Scalar};

/// What lies between a `%` and its letter.
#[derive(Default)]
struct Conversion {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    /// Of an integer, in bytes.
    size: u32,
}

impl Conversion {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")].iter().find(|it| it.0).map_or("", |it| it.1)
    }

    fn pad(&self, prefix: &str, body: &[u8], takes_zeros: bool) -> Vec<u8> {
        let padding = |with: u8| vec![with; self.width.saturating_sub(prefix.len() + body.len())];
        match (self.has(b'-'), takes_zeros && self.has(b'0')) {
            (true, _) => [prefix.as_bytes(), body, &padding(b' ')].concat(),
            (_, true) => [prefix.as_bytes(), &padding(b'0'), body].concat(),
            _ => [&padding(b' '), prefix.as_bytes(), body].concat(),
        }
    }

    fn integer(&self, letter: u8, bits: u64) -> Vec<u8> {
        let spare = 64 - 8 * self.size;
        let (signed, unsigned) = ((bits << spare) as i64 >> spare, bits << spare >> spare);
        let (prefix, mut digits) = match letter {
            b'd' | b'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            b'u' => ("", unsigned.to_string()),
            b'o' => ("", format!("{unsigned:o}")),
            b'x' => (if self.has(b'#') && unsigned != 0 { "0x" } else { "" }, format!("{unsigned:x}")),
            _ => (if self.has(b'#') && unsigned != 0 { "0X" } else { "" }, format!("{unsigned:X}")),
        };
        if let Some(precision) = self.precision {
            digits = digits.trim_start_matches('0').into();
            digits.insert_str(0, &"0".repeat(precision.saturating_sub(digits.len())));
        }
        if letter == b'o' && self.has(b'#') && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        self.pad(prefix, digits.as_bytes(), self.precision.is_none())
    }

    fn float(&self, letter: u8, number: f64) -> Vec<u8> {
        let (magnitude, precision) = (number.abs(), self.precision.unwrap_or(6).min(2_000));
        let scientific = |precision: usize| {
            let text = format!("{magnitude:.precision$e}");
            let (digits, exponent) = text.split_once('e').expect("an exponent");
            (digits.to_owned(), Some(exponent.parse::<i64>().expect("a number")))
        };
        let fixed = |precision: usize| (format!("{magnitude:.precision$}"), None);
        let (mut text, exponent) = match letter.to_ascii_lowercase() {
            _ if !number.is_finite() => (if number.is_nan() { "nan" } else { "inf" }.into(), None),
            b'f' => fixed(precision),
            b'e' => scientific(precision),
            _ => match scientific(precision.max(1) - 1) {
                (_, Some(exponent)) if (-4..precision.max(1) as i64).contains(&exponent) => {
                    fixed((precision.max(1) as i64 - 1 - exponent) as usize)
                }
                other => other,
            },
        };
        if self.has(b'#') {
            text.extend((number.is_finite() && !text.contains('.')).then_some('.'));
        } else if letter.eq_ignore_ascii_case(&b'g') && text.contains('.') {
            text = text.trim_end_matches('0').trim_end_matches('.').into();
        }
        text.extend(exponent.map(|exponent| format!("e{exponent:+03}")));
        let text = if letter.is_ascii_uppercase() { text.to_uppercase() } else { text };
        self.pad(self.sign(number.is_sign_negative()), text.as_bytes(), number.is_finite())
    }
}

struct Formatter<'a> {
    machine: &'a mut Machine,
    letters: Peekable<IntoIter<u8>>,
    /// The `va_list`.
    list: Value,
}

impl Formatter<'_> {
    fn argument(&mut self) -> Flow<Value> {
        let is_there = |at: super::Pointer| (at.offset as usize) < self.machine.objects[at.object as usize].size();
        if !self.list.pointer().is_some_and(is_there) {
            return Err(Stop::failed(
                FailureKind::Undefined,
                "the format has more conversions than there are arguments",
            ));
        }
        let value = self.machine.load(self.list, Scalar::Pointer, Manner::Quiet)?;
        self.list = self.machine.advance(self.list, Value::plain(1), 8)?;
        self.machine.require_set(value).map(|()| value)
    }

    /// A time is shown as it is, and a pointer by an address that leads nowhere.
    fn number(&mut self) -> Flow<u64> {
        let value = self.argument()?;
        Ok(value.pointer().map_or(value.bits, |pointer| self.machine.address_of(pointer)))
    }

    fn count(&mut self) -> Flow<i64> {
        if self.letters.next_if_eq(&b'*').is_some() {
            return Ok((self.number()? as i32).into());
        }
        let digits = std::iter::from_fn(|| self.letters.next_if(u8::is_ascii_digit));
        Ok(digits.fold(0, |count, digit| (count * 10 + i64::from(digit - b'0')).min(i32::MAX.into())))
    }

    fn conversion(&mut self) -> Flow<Conversion> {
        let mut flags: Vec<_> = std::iter::from_fn(|| self.letters.next_if(|it| b"-+ #0'".contains(it))).collect();
        let width = self.count()?;
        flags.extend((width < 0).then_some(b'-'));
        let precision = self.letters.next_if_eq(&b'.').map(|_| self.count()).transpose()?;
        let length: Vec<_> = std::iter::from_fn(|| self.letters.next_if(|it| b"hlLqjzt".contains(it))).collect();
        let size = match &length[..] {
            b"hh" => 1,
            b"h" => 2,
            b"" => 4,
            _ => 8,
        };
        if width.unsigned_abs().max(precision.unwrap_or(0).max(0) as u64) > limits::OBJECT_BYTES {
            return Err(Stop::lacking("so wide a conversion in printf"));
        }
        Ok(Conversion {
            flags,
            width: width.unsigned_abs() as usize,
            precision: precision.and_then(|it| it.try_into().ok()),
            size,
        })
    }

    fn convert(&mut self, manner: Manner) -> Flow<Vec<u8>> {
        let how = self.conversion()?;
        Ok(match self.letters.next().unwrap_or(b'%') {
            b'%' => b"%".into(),
            letter @ (b'd' | b'i' | b'u' | b'o' | b'x' | b'X') => how.integer(letter, self.number()?),
            letter @ (b'f' | b'F' | b'e' | b'E' | b'g' | b'G') => how.float(letter, f64::from_bits(self.number()?)),
            b'c' if how.size == 4 => how.pad("", &[self.number()? as u8], false),
            b's' if how.size == 4 => {
                let text = self.argument()?;
                how.pad("", &self.machine.text(text, how.precision.unwrap_or(usize::MAX), manner)?, false)
            }
            b'p' => match self.number()? {
                0 => how.pad("", b"(nil)", false),
                address => how.pad("0x", format!("{address:x}").as_bytes(), true),
            },
            letter @ (b'a' | b'A' | b'n' | b'm' | b'c' | b's' | b'C' | b'S' | b'$') => {
                return Err(Stop::lacking(&format!("this use of %{} in printf", letter as char)));
            }
            other => vec![b'%', other],
        })
    }
}

impl Machine {
    pub(super) fn format(&mut self, template: Value, list: Value, manner: Manner) -> Flow<Vec<u8>> {
        let letters = self.text(template, usize::MAX, manner)?.into_iter().peekable();
        let (mut formatter, mut text) = (Formatter { machine: self, letters, list }, Vec::new());
        while let Some(letter) = formatter.letters.next().filter(|_| text.len() as u64 <= limits::OBJECT_BYTES) {
            match letter {
                b'%' => text.extend(formatter.convert(manner)?),
                letter => text.push(letter),
            }
        }
        Ok(text)
    }
}
