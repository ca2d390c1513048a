//! Rewrites the tokens of what gcc compiles and the front end would refuse.

use std::ops::Range;

use cinrs_core::lex::{Keyword, Punct, TokenKind};
use cinrs_core::pp::{Origin, Preprocessed, Token};
use cinrs_core::{Diagnostic, Diagnostics, SourceRange};

use super::tokens_of;

/// In one round.
const MOST_CASTS: usize = 200;

fn replace(preprocessed: &mut Preprocessed, places: Range<usize>, code: &str) {
    let range = preprocessed.tokens[places.start].range;
    let tokens = tokens_of(code).into_iter().filter(|token| !token.is_eof());
    let tokens: Vec<_> = tokens.map(|token| Token { kind: token.kind, range, origin: Origin::Source }).collect();
    for (place, _) in preprocessed.pack_events.iter_mut().filter(|event| event.0 >= places.end) {
        *place = *place + tokens.len() - places.len();
    }
    preprocessed.tokens.splice(places, tokens);
}

/// The code for an `asm` statement, which starts at its keyword, and how many tokens it has before its semicolon.
fn assembly(tokens: &[Token]) -> (&'static str, usize) {
    let length = tokens.iter().position(|token| token.is_punct(Punct::Semi) || token.is_eof()).unwrap_or(1);
    let texts = tokens[..length].iter().take_while(|token| !token.is_punct(Punct::Colon));
    let text: Vec<_> =
        texts.filter_map(|it| if let TokenKind::Str(text) = &it.kind { text.as_bytes() } else { None }).collect();
    let mut instructions = text.concat().to_ascii_lowercase();
    instructions.retain(|letter| !letter.is_ascii_whitespace() && *letter != b';');
    let has_operands = tokens[..length].iter().filter(|token| token.is_punct(Punct::LParen)).count() > 1;
    let code = match &instructions[..] {
        b"mfence" | b"lockaddl$0,0(%%rsp)" | b"lockaddl$0,(%%rsp)" | b"lockorq$0,(%%rsp)" => "__sync_synchronize()",
        b"sfence" => "__atomic_thread_fence(3)",
        b"" | b"lfence" | b"pause" | b"nop" | b"repnop" if !has_operands || instructions.is_empty() => "(void)0",
        _ => "(void)__tessera_unsupported(\"inline assembly\")",
    };
    (code, length)
}

/// A fence becomes one, and anything else is refused only where a thread gets to it.
pub fn replace_assembly(preprocessed: &mut Preprocessed) {
    let (mut place, mut depth) = (0, 0);
    while let Some(token) = preprocessed.tokens.get(place) {
        depth += i32::from(token.is_punct(Punct::LBrace)) - i32::from(token.is_punct(Punct::RBrace));
        // After a name it gives a symbol or a register.
        if depth > 0 && token.is_keyword(Keyword::Asm) && preprocessed.tokens[place - 1].ident().is_none() {
            let (code, length) = assembly(&preprocessed.tokens[place..]);
            replace(preprocessed, place..place + length, code);
        }
        place += 1;
    }
}

/// Where a complaint's tokens are. A macro can use its argument more than once.
fn places_of(tokens: &[Token], range: SourceRange) -> Vec<Range<usize>> {
    let is_within = |it: &&Token| !it.is_eof() && range.start <= it.range.start && it.range.end <= range.end;
    let (mut places, mut end) = (Vec::new(), 0);
    while let Some(skipped) = tokens[end..].iter().position(|it| it.range.start == range.start) {
        let start = end + skipped;
        end = start + tokens[start..].iter().take_while(is_within).count().max(1);
        places.push(start..end);
    }
    places
}

fn nesting(token: &Token) -> isize {
    match token.kind {
        TokenKind::Punct(Punct::LParen | Punct::LBracket) => 1,
        TokenKind::Punct(Punct::RParen | Punct::RBracket) => -1,
        _ => 0,
    }
}

/// The two sides of the comparison that these tokens are, perhaps in parentheses.
fn sides(tokens: &[Token], mut places: Range<usize>) -> Vec<Range<usize>> {
    use Punct::{EqEq, Ge, Gt, Le, Lt, Ne};
    let (mut depth, mut operators) = (0, Vec::new());
    for place in places.clone() {
        depth += nesting(&tokens[place]);
        if let TokenKind::Punct(op @ (EqEq | Ne | Lt | Le | Gt | Ge)) = tokens[place].kind {
            operators.push((-depth, matches!(op, EqEq | Ne), place));
        }
    }
    let Some((height, _, place)) = operators.into_iter().max() else { return Vec::new() };
    places = places.start + height.unsigned_abs()..places.end.saturating_sub(height.unsigned_abs());
    if depth == 0 && places.contains(&place) { vec![places.start..place, place + 1..places.end] } else { Vec::new() }
}

fn casts_for(complaint: &Diagnostic, tokens: &[Token]) -> Vec<(Range<usize>, &'static str)> {
    let says = |starts: &[&str]| {
        let mut texts = complaint.notes.iter().map(|note| &note.message).chain([&complaint.message]);
        texts.any(|text| starts.iter().any(|start| text.starts_with(start)))
    };
    let places = || places_of(tokens, complaint.range).into_iter();
    if says(&["a pointer cannot be converted to an integer"]) {
        places().map(|it| (it, "(long)(")).collect()
    } else if says(&["a pointer cannot be made from an integer", "the pointee types differ", "these are two different"])
    {
        places().map(|it| (it, "(void *)(")).collect()
    } else if says(&["comparison of distinct pointer types", "comparison between a pointer and"]) {
        places().flat_map(|it| sides(tokens, it)).map(|it| (it, "(void *)(")).collect()
    } else {
        Vec::new()
    }
}

/// Converts between pointers and integers where gcc does so with a warning. Says whether there was any such place.
pub fn add_casts(preprocessed: &mut Preprocessed, complaints: &Diagnostics) -> bool {
    let casts = complaints.sorted().into_iter().take(MOST_CASTS).flat_map(|it| casts_for(it, &preprocessed.tokens));
    let mut casts: Vec<_> = casts.take(MOST_CASTS).map(|(places, cast)| (places.start, places.end, cast)).collect();
    casts.sort_unstable();
    casts.dedup();
    let mut insertions: Vec<_> = casts.iter().flat_map(|&(start, end, cast)| [(start, cast), (end, ")")]).collect();
    insertions.sort_unstable();
    insertions.into_iter().rev().for_each(|(place, code)| replace(preprocessed, place..place, code));
    !casts.is_empty()
}

/// gcc lets a function be called before it is declared, and then turn out to be `void`.
pub fn declare_early(preprocessed: &mut Preprocessed, complaints: &Diagnostics) -> bool {
    let names = complaints
        .items()
        .iter()
        .filter_map(|it| it.message.strip_prefix("conflicting types for '")?.strip_suffix('\''));
    let mut has_any = false;
    for name in names.take(MOST_CASTS) {
        let mut uses = preprocessed.tokens.windows(2).filter(|pair| pair[1].ident() == Some(name));
        let is_void = |pair: &[Token]| pair[0].is_keyword(Keyword::Void);
        if uses.next().is_some_and(|first| !is_void(first)) && uses.any(is_void) {
            replace(preprocessed, 0..0, &format!("void {name}();"));
            has_any = true;
        }
    }
    has_any
}

/// Roughly, and if it is made of numbers alone.
fn value_of_bound(tokens: &[Token]) -> Option<f64> {
    let (mut sum, mut product, mut shifts) = (0.0, 1.0, false);
    for token in tokens {
        match &token.kind {
            TokenKind::Int(number) if shifts => product *= (number.value as f64).exp2(),
            TokenKind::Int(number) => product *= number.value as f64,
            TokenKind::Punct(Punct::Plus | Punct::Minus) => (sum, product) = (sum + product, 1.0),
            TokenKind::Punct(Punct::Star | Punct::Shl | Punct::LParen | Punct::RParen) => {}
            _ => return None,
        }
        shifts = token.is_punct(Punct::Shl);
    }
    Some(sum + product)
}

/// For `char all[1 << 30] = "a"` the front end would make a tree with a node for each byte. A list meets its limit.
pub fn list_strings_of_huge_arrays(preprocessed: &mut Preprocessed) {
    for place in (2..preprocessed.tokens.len() - 1).rev() {
        let (before, rest) = preprocessed.tokens.split_at(place);
        if let ([bound @ .., close, assign], [Token { kind: TokenKind::Str(text), .. }, next, ..]) = (before, rest)
            && close.is_punct(Punct::RBracket)
            && assign.is_punct(Punct::Assign)
            && !matches!(next.kind, TokenKind::Str(_))
            && bound.rsplit(|it| it.is_punct(Punct::LBracket)).next().and_then(value_of_bound) > Some(2e6)
        {
            let items: String = text.values.iter().map(|it| format!("{it},")).collect();
            replace(preprocessed, place..place + 1, &format!("{{{items}0}}"));
        }
    }
}
