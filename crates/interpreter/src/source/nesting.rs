//! Bounds the depth of the syntax tree before the parser runs, since the parser and the compiler both recurse.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer};
use ruff_text_size::TextSize;

use super::{Problem, ProblemCode, Source, characters, scan};
use crate::limits;

/// One pair of brackets, or the statement outside all of them.
#[derive(Default)]
struct Level {
    /// Operators since the last comma.
    chain: usize,
    /// The depth of the deepest brackets since the last comma.
    inner: usize,
    /// The depth of the deepest item before that comma.
    earlier: usize,
    /// Lambdas whose parameters are being read: their commas end nothing.
    open_lambdas: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.earlier.max(self.chain + self.inner)
    }
}

enum Excess {
    Nesting,
    Chain,
    Unclosed,
}

fn deepens(token: TokenKind) -> bool {
    use TokenKind::*;
    token.as_binary_operator().is_some()
        || matches!(token, Dot | Tilde | Not | If | For | Await | Yield | Async | ColonEqual)
}

fn measure(text: &str) -> Option<Excess> {
    let mut tokens = lexer::lex(text, Mode::Module);
    let (mut outer, mut level, mut blocks) = (Vec::<Level>::new(), Level::default(), 0_usize);
    loop {
        match tokens.next_token() {
            TokenKind::EndOfFile => return (!outer.is_empty()).then_some(Excess::Unclosed),
            TokenKind::Indent => blocks += 1,
            TokenKind::Dedent => blocks = blocks.saturating_sub(1),
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => outer.push(std::mem::take(&mut level)),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                let depth = level.depth();
                level = outer.pop().unwrap_or_default();
                (level.inner, level.chain) = (level.inner.max(depth), level.chain + 1);
            }
            TokenKind::Lambda => (level.open_lambdas, level.chain) = (level.open_lambdas + 1, level.chain + 4),
            TokenKind::Colon => level.open_lambdas = level.open_lambdas.saturating_sub(1),
            TokenKind::Comma | TokenKind::Semi if level.open_lambdas == 0 => {
                level = Level { earlier: level.depth(), ..Level::default() };
            }
            TokenKind::Newline if outer.is_empty() => level = Level::default(),
            token => level.chain += usize::from(deepens(token)),
        }
        if outer.len() + blocks > limits::CODE_NESTING {
            return Some(Excess::Nesting);
        } else if level.depth() + outer.iter().map(|level| level.chain).sum::<usize>() > limits::OPERATOR_CHAIN {
            return Some(Excess::Chain);
        }
    }
}

pub fn check(source: &Source) -> Result<(), Problem> {
    let message = match measure(source.text()) {
        None => return Ok(()),
        Some(Excess::Unclosed) => return Err(unclosed_bracket(source)),
        Some(Excess::Nesting) => {
            format!("The code is nested deeper than the limit of {} levels.", limits::CODE_NESTING)
        }
        Some(Excess::Chain) => {
            format!("An expression chains more than the limit of {} operators.", limits::OPERATOR_CHAIN)
        }
    };
    // The lexer does not tell where it is, so find the shortest run of lines that is already too much.
    let is_within = |&end: &usize| matches!(measure(&source.text()[..end]), None | Some(Excess::Unclosed));
    let start = source.line_starts[source.line_starts.partition_point(is_within).max(1) - 1];
    let start = TextSize::new(start as u32);
    Err(characters::find(source, start).unwrap_or_else(|| source.problem(ProblemCode::Limit, message, start)))
}

/// The parser would blame a later line, and its recovery would escape the bounds above.
fn unclosed_bracket(source: &Source) -> Problem {
    let mut open = Vec::new();
    for (offset, letter) in scan::code_characters(source.text()) {
        match letter {
            '(' | '[' | '{' => open.push((offset, letter)),
            ')' | ']' | '}' => drop(open.pop()),
            _ => {}
        }
    }
    let (offset, message) = match open.pop() {
        Some((offset, letter)) => (offset, format!("SyntaxError: '{letter}' was never closed. Check its quotes too.")),
        None => {
            let is_closed = |&end: &usize| measure(&source.text()[..end]).is_none();
            let last_sound = source.line_starts.partition_point(is_closed).max(1) - 1;
            (source.line_starts[last_sound], "SyntaxError: a '{' in an f-string was never closed.".to_owned())
        }
    };
    let offset = TextSize::new(offset as u32);
    characters::find(source, offset).unwrap_or_else(|| source.problem(ProblemCode::Syntax, message, offset))
}
