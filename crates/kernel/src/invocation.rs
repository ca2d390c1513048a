//! What a program is started with besides its main file: further files, arguments and standard input.

use tessera_source::{Lines, Problem, ProblemCode};

use crate::limits::FILE_BYTES;

const INPUT_BYTES: usize = 1_000_000;

/// Names and values, as text.
#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    /// These override the program's parameters, as `-D` does.
    pub defines: &'a [(String, String)],
    /// These override its `tessera:` lines. Among them are `stdin`, `submission`, an `arg` for each word of the command
    /// line, and a `file:PATH` for each file beside the main one.
    pub options: &'a [(String, String)],
}

#[derive(Default)]
pub struct Invocation<'a> {
    /// Paths and texts.
    pub files: Vec<(&'a str, &'a str)>,
    /// The command line.
    pub words: Vec<&'a str>,
    pub input: Option<&'a str>,
    /// The lines that a student has handed in, which must not weaken the check. All others are the harness's.
    pub submission: Lines,
    /// The rest, which choose the system.
    pub options: Vec<(String, String)>,
}

impl<'a> Invocation<'a> {
    /// See `Setup::options`. The program's name is the same everywhere, so that a trace does not depend on its file's.
    pub fn among(options: &'a [(String, String)], program_name: &'a str) -> Result<Self, Problem> {
        let mut invocation = Self { words: vec![program_name], ..Self::default() };
        for (name, value) in options {
            match name.as_str() {
                "stdin" if value.len() > INPUT_BYTES => {
                    let message = format!("The input is larger than the limit of {} MB.", INPUT_BYTES / 1_000_000);
                    return Err(Problem::new(ProblemCode::Limit, message).naming("stdin"));
                }
                "stdin" => invocation.input = Some(value),
                "submission" => {
                    let wrong = || Problem::new(ProblemCode::Option, format!("'{value}' names no lines.")).naming(name);
                    invocation.submission = Lines::parse(value).ok_or_else(wrong)?;
                }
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
