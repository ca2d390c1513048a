//! From a file as someone saved it to a syntax tree, or to a message that says what is wrong.

mod characters;
mod flows;
mod imports;
mod loop_bounds;
mod modules;
mod nesting;
mod parameters;
mod scan;
mod top_level;
mod usage;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Expr, Stmt, Suite};
use ruff_python_parser::{LexicalErrorType, ParseError, ParseErrorType};
use ruff_text_size::{Ranged, TextSize};

pub(crate) use imports::absolute_name;
pub use imports::package_of;
pub use loop_bounds::{LoopBound, Site};
pub use modules::OwnModule;
pub(crate) use parameters::is_literal;
use tessera_source::{LINES_PER_FILE, line_in_file};
pub use tessera_source::{Parameter, Problem, ProblemCode};
pub(crate) use top_level::take_closing_calls;
pub use usage::{AttributeUse, Usage};

pub struct Source {
    /// With `\n` line ends, no byte-order mark and no common indentation.
    text: String,
    line_starts: Vec<usize>,
    /// Columns that dedenting removed.
    margin: usize,
    /// What is added to the numbers of its lines: see `LINES_PER_FILE`.
    line_offset: u32,
}

impl Source {
    pub fn new(saved: &str) -> Result<Self, Problem> {
        let text = tessera_source::normalized(saved)?;
        let margin = common_margin(&text).to_owned();
        let text: String = text.split_inclusive('\n').map(|line| line.strip_prefix(&margin).unwrap_or(line)).collect();
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Ok(Self { text, line_starts, margin: margin.len(), line_offset: 0 })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_statements(&self) -> bool {
        self.parse().is_ok_and(|body| !body.is_empty())
    }

    pub fn has_line(&self, line: u32) -> bool {
        line / LINES_PER_FILE == self.line_offset / LINES_PER_FILE
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, line: u32) -> &str {
        let start = (line_in_file(line) as usize).checked_sub(1).and_then(|index| self.line_starts.get(index));
        start.and_then(|&start| self.text[start..].lines().next()).unwrap_or("")
    }

    /// Each with its line, and without its `#`. The source must parse.
    pub fn comments(&self) -> Vec<(u32, &str)> {
        let Ok(parsed) = ruff_python_parser::parse_module(&self.text) else { return Vec::new() };
        let comments = parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment);
        comments.map(|comment| (self.line_at(comment.start()), &self.text[comment.range()][1..])).collect()
    }

    pub(crate) fn line_at(&self, offset: TextSize) -> u32 {
        self.line_offset + self.line_starts.partition_point(|&start| start <= offset.to_usize()) as u32
    }

    pub(crate) fn problem(&self, code: ProblemCode, message: impl Into<String>, offset: TextSize) -> Problem {
        // An error at the very end belongs to the last line that has something on it.
        let offset =
            self.text.floor_char_boundary(offset.to_usize().min(self.text.trim_end_matches(['\n', ' ']).len()));
        let line = self.line_at(TextSize::new(offset as u32));
        let column =
            self.text[self.line_starts[line_in_file(line) as usize - 1]..offset].chars().count() + self.margin + 1;
        Problem { line: Some(line), column: Some(column as u32), ..Problem::new(code, message) }
    }

    pub(crate) fn parse(&self) -> Result<Suite, Problem> {
        if self.text.contains('\0') {
            let message = "The file is not UTF-8 text: it contains NUL bytes, as UTF-16 does. Save it as UTF-8.";
            return Err(Problem::new(ProblemCode::Character, message));
        }
        nesting::check(self)?;
        let parsed = ruff_python_parser::parse_module(&self.text);
        parsed.map(|parsed| parsed.into_suite()).map_err(|error| self.explain(&error))
    }

    pub(crate) fn parse_expression(&self) -> Result<Expr, Problem> {
        match self.parse()?.as_slice() {
            [Stmt::Expr(statement)] => Ok(Expr::clone(&statement.value)),
            _ => Err(Problem::new(ProblemCode::Syntax, "This must be one expression, such as heap.total == 2.")),
        }
    }

    fn explain(&self, error: &ParseError) -> Problem {
        let offset = error.location.start();
        let is_character_name = self.text.get(..offset.to_usize()).is_some_and(|before| before.ends_with("\\N{"));
        characters::find(self, offset).unwrap_or_else(|| match &error.error {
            ParseErrorType::Lexical(LexicalErrorType::UnicodeError) if is_character_name => {
                let message = "Tessera does not support \\N{...}. Type the character itself, or \\uXXXX.";
                self.problem(ProblemCode::Unsupported, message, offset)
            }
            other => self.problem(ProblemCode::Syntax, format!("SyntaxError: {other}."), offset),
        })
    }
}

/// The indentation that every line of code shares, as in a model pasted from a document.
fn common_margin(text: &str) -> &str {
    let mut code = text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let margin = code.next().map_or("", |first| &first[..first.len() - first.trim_start_matches([' ', '\t']).len()]);
    if code.all(|line| line.starts_with(margin)) { margin } else { "" }
}
