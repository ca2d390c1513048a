//! What any language says of a source: why it cannot start, and which of its names are parameters.

mod characters;
mod lines;

pub use characters::first_lookalike;
pub use lines::Lines;
use serde::Serialize;

// The linker skips an object file that nothing calls, and its TypeScript declarations with it. An import keeps it in.
#[cfg(feature = "typescript")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    fn keep_declarations();
}

pub const SOURCE_BYTES: usize = 500_000;

/// One number names a line in any of a program's files. The main file's lines are themselves, and each further file's
/// begin after the next multiple of this. No file is large enough to have so many.
pub const LINES_PER_FILE: u32 = 1_000_000;

/// The number that an editor shows.
pub fn line_in_file(line: u32) -> u32 {
    line % LINES_PER_FILE
}

/// `line 3`, or `line 3 of helper.py`.
pub fn describe_line(line: u32, file: &Option<String>) -> String {
    file.as_ref().map_or_else(|| format!("line {line}"), |file| format!("line {} of {file}", line_in_file(line)))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ProblemCode {
    Syntax,
    Unsupported,
    Character,
    Empty,
    Limit,
    NoMain,
    UndefinedParameter,
    UnknownDefine,
    TopLevel,
    Option,
    /// The deadline came before the first state.
    Time,
}

/// Why a model cannot start, or an expression cannot be used.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Problem {
    pub code: ProblemCode,
    /// A whole English sentence, without the line number.
    pub message: String,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub line: Option<u32>,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<Box<str>>,
    /// Counted from 1, in code points.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub column: Option<u32>,
    /// The parameter, define or character in question.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub name: Option<String>,
    /// For `character`: the whole source with each such character in code replaced.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub repaired: Option<String>,
}

impl Problem {
    pub fn new(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: None, file: None, column: None, name: None, repaired: None }
    }

    pub fn naming(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Parameter {
    pub name: String,
    /// The constant's source text. Absent where the model uses the name without defining it.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub value: Option<String>,
    pub line: u32,
}

/// A file as someone saved it, with `\n` line ends and no byte-order mark.
pub fn normalized(saved: &str) -> Result<String, Problem> {
    if saved.len() > SOURCE_BYTES {
        let message = format!("The model is larger than the limit of {} KB.", SOURCE_BYTES / 1000);
        return Err(Problem::new(ProblemCode::Limit, message));
    }
    Ok(saved.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
