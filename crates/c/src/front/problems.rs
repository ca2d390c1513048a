//! Turns the front end's complaints into one problem, and tells the program's mistakes from what Tessera lacks.

use cinrs_core::lex::TokenKind;
use cinrs_core::{Diagnostic, Diagnostics, Level, SourceRange};
use tessera_source::{LINES_PER_FILE, Problem, ProblemCode, describe_line, first_lookalike};

use super::{Files, Spliced, tokens_of};

const LIMIT_WORDS: [&str; 5] = ["too deep", "too many tokens", "the limit", "too large", "more than"];
const LACK_WORDS: [&str; 4] = ["not supported", "unsupported", "Rust", "cinrs"];

fn undeclared(complaint: &Diagnostic) -> Option<&str> {
    complaint.message.strip_prefix("use of undeclared identifier '")?.strip_suffix('\'')
}

/// Linux defines it in a header of which Tessera has only a part.
fn is_lacking_constant(name: &str) -> bool {
    include_str!("lacking_constants.txt").split_whitespace().any(|it| it == name)
}

pub fn undeclared_constant(complaint: &Diagnostic) -> Option<&str> {
    let is_capitals = |name: &str| name.starts_with(|it: char| it.is_ascii_uppercase()) && name == name.to_uppercase();
    undeclared(complaint).filter(|name| is_capitals(name) && !is_lacking_constant(name))
}

/// The first system header that the program includes and Tessera has not.
pub fn lacking_header(complaints: &Diagnostics) -> Option<(&str, SourceRange)> {
    complaints.items().iter().find_map(|it| Some((it.message.split_once("lacking \"")?.1.split('"').next()?, it.range)))
}

/// In the main file, whose repaired text the page can offer.
fn odd_character(text: &str) -> Option<Problem> {
    let is_code = |kind: &TokenKind| !matches!(kind, TokenKind::Str(_) | TokenKind::Char(_));
    let tokens = tokens_of(text).into_iter().filter(|token| is_code(&token.kind));
    let ranges = tokens.map(|token| token.range.start as usize..token.range.end as usize);
    let letters = ranges.flat_map(|at| text[at.clone()].char_indices().map(move |it| (at.start + it.0, it.1)));
    let (offset, problem) = first_lookalike("C", text, letters.collect())?;
    let line = text[..offset].split('\n');
    let column = line.clone().next_back().map(|start| start.chars().count() as u32 + 1);
    Some(Problem { line: Some(line.count() as u32), column, ..problem })
}

pub fn first(complaints: &Diagnostics, source: &Spliced, files: &Files) -> Problem {
    let complaint = complaints.sorted().into_iter().find(|it| it.level == Level::Error).expect("an error");
    let (line, text) = (source.line_at(complaint.range), &complaint.message);
    let at_line = |problem: Problem| Problem { line: Some(line), ..problem };
    let lacks = |what: &str| Problem::new(ProblemCode::Unsupported, what);
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if let Some(problem) = odd_character(&files[0].1).filter(|it| line < LINES_PER_FILE && it.line <= Some(line + 1)) {
        problem
    } else if let Some((_, name)) = text.split_once("#error missing ") {
        at_line(lacks(&format!("the header '{name}' is not among the program's files")).naming(name))
    } else if has_any(&LIMIT_WORDS) {
        at_line(Problem::new(ProblemCode::Limit, format!("error: {text}")))
    } else if has_any(&LACK_WORDS) {
        // Its reasons are about turning C into Rust.
        at_line(lacks(text.split([':', ';']).next().unwrap_or(text)))
    } else if let Some((name, range)) = lacking_header(complaints) {
        let place = describe_line(
            line,
            &files.get((line / LINES_PER_FILE) as usize).filter(|_| line >= LINES_PER_FILE).map(|it| it.0.clone()),
        );
        let message =
            format!("the header <{name}> is not supported in Tessera, and without it {place} does not compile: {text}");
        Problem { line: Some(source.line_at(range)), ..lacks(&message) }
    } else if let Some(name) = undeclared(complaint).filter(|name| is_lacking_constant(name)) {
        at_line(lacks(&format!("the constant {name} is not supported in Tessera")))
    } else if let Some(name) = undeclared_constant(complaint) {
        let message =
            format!("The name {name} is not defined. Define it, or give it a value as a parameter (-D {name}=2).");
        at_line(Problem::new(ProblemCode::UndefinedParameter, message).naming(name))
    } else {
        let (column, spelling) = (source.column_at(complaint.range), source.spelling(complaint.range));
        // It says the same of a name that is declared nowhere.
        let is_name = text == "expression is not assignable" && tokens_of(spelling)[0].ident() == Some(spelling);
        let text = if is_name { &format!("'{spelling}' is not declared as a variable") } else { text };
        at_line(Problem { column, ..Problem::new(ProblemCode::Syntax, format!("error: {text}")) })
    }
}
