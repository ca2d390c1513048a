//! Characters that look like Python's but are not.

use ruff_text_size::TextSize;

use super::{Problem, Source, scan};

/// The first such character in the code, or at `error`, which may lie within an f-string.
pub fn find(source: &Source, error: TextSize) -> Option<Problem> {
    let text = source.text();
    let at_error =
        text.get(error.to_usize()..).and_then(|rest| rest.chars().next()).map(|letter| (error.to_usize(), letter));
    let mut found = scan::code_characters(text);
    found.extend(at_error);
    let (offset, Problem { code, message, name, repaired, .. }) =
        tessera_source::first_lookalike("Python", text, found)?;
    Some(Problem { name, repaired, ..source.problem(code, message, TextSize::new(offset as u32)) })
}
