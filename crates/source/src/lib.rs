//! What any language says of a source: why it cannot start, and which of its names are parameters.

use serde::Serialize;

// The linker skips an object file that nothing calls, and its TypeScript declarations with it. An import keeps it in.
#[cfg(feature = "typescript")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    fn keep_declarations();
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
        Self { code, message: message.into(), line: None, column: None, name: None, repaired: None }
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
