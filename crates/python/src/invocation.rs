//! What a program is started with besides its main file: further files, arguments and standard input.

use tessera_interpreter::interrupt::{Result, refuse};
use tessera_interpreter::value::Value;
use tessera_source::{Problem, ProblemCode};

use crate::Python;

const INPUT_BYTES: usize = 1_000_000;
/// The same everywhere, so that a trace does not depend on where its file was saved.
pub const PROGRAM_NAME: &str = "main.py";

#[derive(Default)]
pub struct Invocation<'a> {
    /// Paths and texts.
    pub files: Vec<(&'a str, &'a str)>,
    /// `sys.argv`.
    pub words: Vec<&'a str>,
    pub input: Option<&'a str>,
    /// The rest, which choose the system.
    pub options: Vec<(String, String)>,
}

impl<'a> Invocation<'a> {
    /// See `Setup::options`.
    pub fn among(options: &'a [(String, String)]) -> std::result::Result<Self, Problem> {
        let mut invocation = Self { words: vec![PROGRAM_NAME], ..Self::default() };
        for (name, value) in options {
            match name.as_str() {
                "stdin" if value.len() > INPUT_BYTES => {
                    let message = format!("The input is larger than the limit of {} MB.", INPUT_BYTES / 1_000_000);
                    return Err(Problem::new(ProblemCode::Limit, message).naming("stdin"));
                }
                "stdin" => invocation.input = Some(value),
                "arg" => invocation.words.push(value),
                _ if let Some(path) = name.strip_prefix("file:") => invocation.files.push((path, value)),
                _ => invocation.options.push((name.clone(), value.clone())),
            }
        }
        Ok(invocation)
    }
}

impl Python {
    /// At most `size` characters from this offset in bytes, and the offset after them.
    pub(crate) fn read_input(&mut self, offset: usize, size: Option<usize>, is_line: bool) -> Result<Value> {
        let input =
            self.input.as_deref().ok_or_else(|| refuse("EOFError", "the program reads input, but none is given"))?;
        let mut text = input.get(offset..).unwrap_or_default();
        if let Some((end, _)) = size.and_then(|size| text.char_indices().nth(size)) {
            text = &text[..end];
        }
        if is_line {
            text = text.split_inclusive('\n').next().unwrap_or_default();
        }
        let end = Value::count(offset + text.len());
        Value::tuple([self.machine.new_str(text.into())?, end])
    }
}
