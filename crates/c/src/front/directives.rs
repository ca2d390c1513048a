//! What one file's own tokens say before it is preprocessed: its directives and its comments.

use std::ops::RangeInclusive;

use cinrs_core::lex::{Punct, Token, TokenKind};

use super::tokens_of;

pub enum Directive<'a> {
    Include {
        name: &'a str,
        is_quoted: bool,
    },
    /// Of a macro with no parameters. `number` is its text if that is one number.
    Define {
        name: &'a str,
        number: Option<&'a str>,
    },
    Once,
    If,
    Else,
    EndIf,
}

fn spelling<'a>(text: &'a str, first: &Token, last: &Token) -> &'a str {
    &text[first.range.start as usize..last.range.end as usize]
}

fn number_in<'a>(text: &'a str, tokens: &[Token]) -> Option<&'a str> {
    match tokens {
        [open, inner @ .., close] if open.is_punct(Punct::LParen) && close.is_punct(Punct::RParen) => {
            number_in(text, inner).filter(|_| inner.len() <= 2)
        }
        [sign @ .., last] if sign.len() < 2 && sign.iter().all(|it| it.is_punct(Punct::Minus)) => {
            matches!(last.kind, TokenKind::Int(_) | TokenKind::Float(_)).then(|| spelling(text, &tokens[0], last))
        }
        _ => None,
    }
}

fn directive<'a>(text: &'a str, words: &[Token]) -> Option<Directive<'a>> {
    let word = |token: &Token| spelling(text, token, token);
    Some(match (word(words.first()?), &words[1..]) {
        ("include", rest @ [first, ..]) => {
            let whole = spelling(text, first, rest.last()?);
            let quoted = whole.strip_prefix('"').and_then(|it| it.split_once('"'));
            let (name, _) = quoted.or_else(|| whole.strip_prefix('<')?.split_once('>'))?;
            Directive::Include { name, is_quoted: quoted.is_some() }
        }
        ("define", [name, body @ ..]) if body.first().is_none_or(|it| it.preceded_by_space) => {
            Directive::Define { name: word(name), number: number_in(text, &body[..body.len().min(5)]) }
        }
        ("pragma", [only]) if word(only) == "once" => Directive::Once,
        ("if" | "ifdef" | "ifndef", _) => Directive::If,
        ("else" | "elif", _) => Directive::Else,
        ("endif", _) => Directive::EndIf,
        _ => return None,
    })
}

/// Turns offsets, given in order, into lines.
fn line_counter(text: &str) -> impl FnMut(usize) -> u32 {
    let (mut counted, mut line) = (0, 1);
    move |offset| {
        line += text.as_bytes()[counted..offset].iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = offset;
        line
    }
}

/// Each with its lines, up to the end of a comment that begins on the last of them.
pub fn directives(text: &str) -> Vec<(RangeInclusive<u32>, Directive<'_>)> {
    let (tokens, mut line_at, mut found) = (tokens_of(text), line_counter(text), Vec::new());
    let mut lines = tokens.chunk_by(|_, next| !next.bol && !next.is_eof()).peekable();
    while let Some(line) = lines.next() {
        if line[0].is_punct(Punct::Hash)
            && let Some(directive) = directive(text, &line[1..])
        {
            let end = line[line.len() - 1].range.end as usize;
            let gap = &text[end..lines.peek().map_or(text.len(), |next| next[0].range.start as usize)];
            let mut trailing = 0;
            for (start, comment) in comments_in(gap) {
                trailing = if gap[trailing..start].contains('\n') { break } else { start + comment.len() };
            }
            found.push((line_at(line[0].range.start as usize)..=line_at(end + trailing), directive));
        }
    }
    found
}

/// With their offsets and their marks. Only blanks and comments lie between two tokens.
fn comments_in(gap: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + gap[end..].find('/')?;
        let rest = &gap[start..];
        let length = if rest.starts_with("//") { rest.find('\n') } else { rest.get(2..)?.find("*/").map(|at| at + 4) };
        end = start + length.unwrap_or(rest.len());
        Some((start, &gap[start..end]))
    })
}

/// Each with its line, and without its marks.
pub fn comments(text: &str) -> Vec<(u32, &str)> {
    let (mut line_at, mut end, mut found) = (line_counter(text), 0, Vec::new());
    for token in tokens_of(text) {
        for (start, comment) in comments_in(text.get(end..token.range.start as usize).unwrap_or_default()) {
            found.push((line_at(end + start), comment.trim_start_matches(['/', '*']).trim_end_matches("*/")));
        }
        end = token.range.end as usize;
    }
    found
}
