//! Refuses what would take the front end too long, or too much of the stack. It has few limits of its own.

use cinrs_core::Diagnostics;
use cinrs_core::lex::{self, Keyword, Punct, TokenKind};
use cinrs_core::pp::Token;
use rustc_hash::FxHashMap;

use crate::limits;

/// What even the shortest token counts as.
const TOKEN_BYTES: usize = 8;

#[derive(Clone, Copy)]
struct Macro<'a> {
    /// With their commas.
    parameters: Option<&'a [lex::Token]>,
    body: &'a [lex::Token],
}

/// Works out the size of each expansion, without making it. It takes no notice of `#if`.
struct Estimate<'a> {
    text: &'a str,
    macros: FxHashMap<&'a str, Macro<'a>>,
    /// The macros that are being expanded, and how many more have arguments that are.
    open: Vec<&'a str>,
    depth: usize,
    bytes_left: usize,
}

/// The arguments between these parentheses, of which the first is the first token, and the tokens after them.
fn arguments(tokens: &[lex::Token]) -> Option<(Vec<&[lex::Token]>, &[lex::Token])> {
    let (mut found, mut start, mut depth) = (Vec::new(), 1, 0);
    tokens.first().filter(|first| first.is_punct(Punct::LParen))?;
    for (place, token) in tokens.iter().enumerate() {
        depth += i32::from(token.is_punct(Punct::LParen)) - i32::from(token.is_punct(Punct::RParen));
        if depth == 0 || (depth == 1 && token.is_punct(Punct::Comma)) {
            found.push(&tokens[std::mem::replace(&mut start, place + 1)..place]);
        }
        if depth == 0 {
            return Some((found, &tokens[start..]));
        }
    }
    Some((found, &[]))
}

impl<'a> Estimate<'a> {
    fn spelling(&self, token: &lex::Token) -> &'a str {
        &self.text[token.range.start as usize..token.range.end as usize]
    }

    fn define(&mut self, words: &'a [lex::Token]) {
        let [name, rest @ ..] = words else { return };
        let list = arguments(rest).filter(|_| !rest[0].preceded_by_space);
        let body = list.as_ref().map_or(rest, |it| it.1);
        let parameters = list.map(|_| &rest[1..rest.len() - body.len()]);
        self.macros.insert(self.spelling(name), Macro { parameters, body });
    }

    /// `None` past a limit. `given` are the sizes of the arguments, by parameter.
    fn size(&mut self, mut tokens: &'a [lex::Token], given: &[(&str, usize)]) -> Option<usize> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= limits::MACRO_DEPTH)?;
        let mut total = 0;
        while let Some(token) = tokens.split_off_first() {
            let word = self.spelling(token);
            let parameter = given.iter().find(|it| it.0 == word).map(|it| it.1);
            let own = parameter.unwrap_or(word.len()).max(TOKEN_BYTES);
            if !self.open.is_empty() {
                self.bytes_left = self.bytes_left.checked_sub(own)?;
            }
            let called = self.macros.get(word).copied().filter(|_| parameter.is_none() && !self.open.contains(&word));
            total += match called {
                Some(Macro { parameters: None, body }) => self.expansion(word, body, &[])?,
                Some(Macro { parameters: Some(names), body }) if let Some((passed, rest)) = arguments(tokens) => {
                    tokens = rest;
                    let sizes: Vec<_> = passed.into_iter().map(|it| self.size(it, given)).collect::<Option<_>>()?;
                    let names = names.iter().step_by(2).map(|name| self.spelling(name));
                    let given: Vec<_> =
                        names.zip(sizes.iter().copied()).chain([("__VA_ARGS__", sizes.iter().sum())]).collect();
                    self.expansion(word, body, &given)?
                }
                _ => own,
            };
        }
        self.depth -= 1;
        Some(total)
    }

    fn expansion(&mut self, name: &'a str, body: &'a [lex::Token], given: &[(&str, usize)]) -> Option<usize> {
        self.open.push(name);
        let size = self.size(body, given);
        self.open.pop();
        size
    }
}

/// Before preprocessing.
pub fn refuse_large_expansions(text: &str, tokens: &[lex::Token], complaints: &mut Diagnostics) {
    let (macros, open, depth) = Default::default();
    let mut estimate = Estimate { text, macros, open, depth, bytes_left: limits::EXPANDED_BYTES };
    for line in tokens.chunk_by(|_, next| !next.bol) {
        match line {
            [hash, word, rest @ ..] if hash.is_punct(Punct::Hash) && estimate.spelling(word) == "define" => {
                estimate.define(rest)
            }
            _ if estimate.size(line, &[]).is_some() => {}
            _ => {
                let (megabytes, depth) = (limits::EXPANDED_BYTES / 1_000_000, limits::MACRO_DEPTH);
                return complaints.error(
                    line[0].range,
                    format!("macros pass the limit of {megabytes} MB, or of {depth} within each other"),
                );
            }
        }
    }
}

/// Each can lie within the one before.
pub fn refuse_many_types(tokens: &[Token], complaints: &mut Diagnostics) {
    let defines_type = |it: &&[Token]| {
        it[0].is_keyword(Keyword::Typedef)
            || ((it[0].is_keyword(Keyword::Struct) || it[0].is_keyword(Keyword::Union))
                && it[2].is_punct(Punct::LBrace))
    };
    if let Some(excess) = tokens.windows(3).filter(defines_type).nth(limits::NAMED_TYPES) {
        complaints.error(excess[0].range, format!("the file passes the limit of {} named types", limits::NAMED_TYPES));
    }
}

pub fn refuse_long_expressions(tokens: &[Token], complaints: &mut Diagnostics) {
    // For each bracket that is open, the operators so far in it and around it.
    let mut counts = vec![0];
    for token in tokens {
        let (outer, last) = (counts.len().checked_sub(2).map_or(0, |place| counts[place]), counts.len() - 1);
        match token.kind {
            TokenKind::Punct(Punct::LBrace | Punct::LParen | Punct::LBracket) => {
                counts[last] += 1;
                counts.push(counts[last]);
            }
            TokenKind::Punct(Punct::RBrace) if last > 0 => counts.truncate(last),
            TokenKind::Punct(Punct::RParen | Punct::RBracket) if last > 0 => counts.truncate(last),
            TokenKind::Punct(Punct::Semi | Punct::Comma | Punct::Colon) => counts[last] = outer,
            TokenKind::Punct(_) => counts[last] += 1,
            // The parser goes several calls deeper for each of these.
            TokenKind::Keyword(Keyword::Sizeof | Keyword::Alignof | Keyword::Extension) => counts[last] += 4,
            TokenKind::Keyword(_) => counts[last] = outer,
            _ => {}
        }
        if counts.last() > Some(&limits::OPERATORS_IN_A_ROW) {
            let message = format!("an expression passes the limit of {} operators", limits::OPERATORS_IN_A_ROW);
            return complaints.error(token.range, message);
        }
    }
}

/// Those of an initialiser's list do not count, since no semicolon or parenthesis ends it.
pub fn refuse_many_commas(tokens: &[Token], complaints: &mut Diagnostics) {
    let mut counts = vec![0];
    for token in tokens {
        let TokenKind::Punct(punct) = token.kind else { continue };
        let (last, is_inner) = (counts.len() - 1, counts.len() > 1);
        if matches!(punct, Punct::Semi | Punct::RParen | Punct::RBracket) && counts[last] > limits::COMMAS_IN_A_ROW {
            return complaints
                .error(token.range, format!("a statement passes the limit of {} commas", limits::COMMAS_IN_A_ROW));
        }
        match punct {
            Punct::LBrace | Punct::LParen | Punct::LBracket => counts.push(0),
            Punct::RBrace | Punct::RParen | Punct::RBracket if is_inner => counts.truncate(last),
            Punct::Comma => counts[last] += 1,
            Punct::Semi => counts[last] = 0,
            _ => {}
        }
    }
}
