//! The format specification: `[[fill]align][sign][z][#][0][width][grouping][.precision][kind]`.

use crate::interrupt::{Interrupt, Result, check_size, value_error};

#[derive(Clone, Copy, Default)]
pub struct Spec {
    pub fill: Option<char>,
    pub align: Option<char>,
    pub sign: Option<char>,
    /// A negative zero loses its sign.
    pub coerces_zero: bool,
    pub is_alternate: bool,
    pub pads_with_zeros: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub kind: Option<char>,
}

/// Takes the next character if it is one of `choices`.
pub fn take(rest: &mut &str, choices: &str) -> Option<char> {
    let letter = rest.chars().next().filter(|letter| choices.contains(*letter))?;
    *rest = &rest[letter.len_utf8()..];
    Some(letter)
}

/// Takes a width or a precision.
pub fn take_size(rest: &mut &str) -> Result<Option<usize>> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    if digits.is_empty() {
        return Ok(None);
    }
    let size = digits.parse().unwrap_or(usize::MAX);
    check_size(size).map(|()| Some(size))
}

impl Spec {
    /// `class` is that of the value, for messages.
    pub fn parse(text: &str, class: &str) -> Result<Self> {
        let fill = text.chars().next().filter(|_| text.chars().nth(1).is_some_and(|second| "<>=^".contains(second)));
        let rest = &mut &text[fill.map_or(0, char::len_utf8)..];
        let mut spec = Self {
            fill,
            align: take(rest, "<>=^"),
            sign: take(rest, "+- "),
            coerces_zero: take(rest, "z").is_some(),
            is_alternate: take(rest, "#").is_some(),
            pads_with_zeros: fill.is_none() && take(rest, "0").is_some(),
            width: take_size(rest)?.unwrap_or(0),
            grouping: take(rest, ",_"),
            ..Self::default()
        };
        if take(rest, ".").is_some() {
            spec.precision = Some(take_size(rest)?.ok_or_else(|| value_error("Format specifier missing precision"))?);
        }
        spec.kind = rest.chars().next();
        match (spec.grouping, spec.kind) {
            (Some(','), Some('_')) | (Some('_'), Some(',')) => Err(value_error("Cannot specify both ',' and '_'.")),
            _ if rest.chars().count() > 1 => {
                Err(value_error(format!("Invalid format specifier '{text}' for object of type '{class}'")))
            }
            (Some('_'), Some('b' | 'o' | 'x' | 'X')) => Ok(spec),
            (Some(mark), Some(kind)) if !"deEfFgG%".contains(kind) => Err(cannot_group(mark, kind)),
            _ => Ok(spec),
        }
    }

    pub fn fill(&self) -> char {
        self.fill.unwrap_or(if self.pads_with_zeros { '0' } else { ' ' })
    }

    /// Pads to the width. An alignment of `=` puts the padding between `prefix` and `body`.
    pub fn pad(&self, prefix: &str, body: &str, default_align: char) -> String {
        let missing = self.width.saturating_sub(prefix.len() + body.chars().count());
        let (before, between) = match self.align.unwrap_or(default_align) {
            '<' => (0, 0),
            '^' => (missing / 2, 0),
            '=' => (0, missing),
            _ => (missing, 0),
        };
        let padding = |count: usize| self.fill().to_string().repeat(count);
        [&padding(before), prefix, &padding(between), body, &padding(missing - before - between)].concat()
    }

    pub fn string(&self, text: &str, class: &str) -> Result<String> {
        let forbidden = match *self {
            Self { kind: Some(kind), .. } if kind != 's' => return Err(unknown_kind(kind, class)),
            Self { grouping: Some(mark), .. } => return Err(cannot_group(mark, 's')),
            Self { sign: Some(' '), .. } => "Space",
            Self { sign: Some(_), .. } => "Sign",
            Self { coerces_zero: true, .. } => "Negative zero coercion (z)",
            Self { is_alternate: true, .. } => "Alternate form (#)",
            Self { align: Some('='), .. } => "'=' alignment",
            _ => return Ok(self.pad("", self.shorten(text), '<')),
        };
        Err(value_error(format!("{forbidden} not allowed in string format specifier")))
    }

    pub fn shorten<'a>(&self, text: &'a str) -> &'a str {
        self.precision.and_then(|count| text.char_indices().nth(count)).map_or(text, |(end, _)| &text[..end])
    }
}

fn cannot_group(mark: char, kind: char) -> Box<Interrupt> {
    value_error(format!("Cannot specify '{mark}' with '{kind}'."))
}

pub fn unknown_kind(kind: char, class: &str) -> Box<Interrupt> {
    let kind = if kind.is_ascii_graphic() { kind.to_string() } else { format!("\\x{:x}", kind as u32) };
    value_error(format!("Unknown format code '{kind}' for object of type '{class}'"))
}
