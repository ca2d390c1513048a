//! What any language says of a source: why it cannot start, and which of its names are parameters.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
}

#[derive(Debug, Serialize)]
pub struct Problem {
    pub code: ProblemCode,
    pub message: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// The parameter, define or character in question.
    pub name: Option<String>,
    /// The source with its misplaced characters replaced.
    pub repaired: Option<String>,
}

impl Problem {
    pub fn new(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: None, column: None, name: None, repaired: None }
    }

    pub fn naming(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

#[derive(Debug, Serialize)]
pub struct Parameter {
    pub name: String,
    /// The constant's source text. `None` where the model does not define it.
    pub value: Option<String>,
    pub line: u32,
}
