//! Characters that look like those of code but are not, as word processors and Chinese input methods type them.

use crate::{Problem, ProblemCode};

/// What the character is called, and what was meant.
fn lookalike(letter: char) -> Option<(&'static str, String)> {
    let (kind, meant) = match letter {
        '\u{a0}' | '\u{202f}' => ("non-breaking space", " "),
        '\u{3000}' => ("full-width space", "  "),
        '\u{2000}'..='\u{200a}' | '\u{205f}' => ("typographic space", " "),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{1a}' => ("invisible character", ""),
        '\u{2028}' | '\u{2029}' | '\u{85}' => ("Unicode line separator", "\n"),
        '“' | '”' | '„' => ("curly quote", "\""),
        '‘' | '’' => ("curly quote", "'"),
        '–' | '—' | '−' | '‐' | '‑' => ("typographic dash", "-"),
        '。' => ("full-width full stop", "."),
        '、' => ("full-width comma", ","),
        '【' => ("full-width bracket", "["),
        '】' => ("full-width bracket", "]"),
        '《' => ("full-width bracket", "<"),
        '》' => ("full-width bracket", ">"),
        '…' => ("ellipsis", "..."),
        '×' => ("multiplication sign", "*"),
        '≤' => ("mathematical sign", "<="),
        '≥' => ("mathematical sign", ">="),
        '≠' => ("mathematical sign", "!="),
        '！'..='～' => return Some(("full-width character", char::from_u32(letter as u32 - 0xfee0)?.to_string())),
        _ => return None,
    };
    Some((kind, meant.to_owned()))
}

/// The first among the characters at these offsets, if any is one, with its offset. The problem has no place yet.
pub fn first_lookalike(language: &str, text: &str, mut found: Vec<(usize, char)>) -> Option<(usize, Problem)> {
    found.retain(|&(_, letter)| lookalike(letter).is_some());
    found.sort_by_key(|found| found.0);
    found.dedup();

    let &(offset, letter) = found.first()?;
    let (kind, meant) = lookalike(letter)?;
    let advice = match meant.as_str() {
        "" => "Delete it".to_owned(),
        blank if blank.trim().is_empty() => "Use ordinary spaces and line breaks".to_owned(),
        other => format!("Use {other} instead"),
    };
    let message =
        format!("{language} does not accept the {kind} '{letter}' (U+{:04X}) in code. {advice}.", letter as u32);

    let mut repaired = String::new();
    for (offset, letter) in text.char_indices() {
        match lookalike(letter).filter(|_| found.binary_search(&(offset, letter)).is_ok()) {
            Some((_, meant)) => repaired.push_str(&meant),
            None => repaired.push(letter),
        }
    }
    Some((offset, Problem { repaired: Some(repaired), ..Problem::new(ProblemCode::Character, message).naming(letter) }))
}
