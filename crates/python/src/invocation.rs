//! What a program is started with besides its main file: further files, arguments and standard input.

use tessera_kernel::limits::FILE_BYTES;
use tessera_source::{Problem, ProblemCode};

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
    pub fn among(options: &'a [(String, String)]) -> Result<Self, Problem> {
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
        if invocation.files.iter().map(|file| file.1.len()).sum::<usize>() > FILE_BYTES {
            let message = format!("The program's files are larger than the limit of {} MB.", FILE_BYTES / 1_000_000);
            return Err(Problem::new(ProblemCode::Limit, message).naming("files"));
        }
        Ok(invocation)
    }
}
