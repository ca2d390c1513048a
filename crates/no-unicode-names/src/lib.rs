//! Replaces `unicode_names2`, whose table would triple the parser's size for the sake of `\N{...}` escapes.

/// Knows no name, so the parser reports each `\N{...}` as `LexicalErrorType::UnicodeError`.
pub fn character(_name: &str) -> Option<char> {
    None
}
