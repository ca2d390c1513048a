//! Puts each header's text in place of its `#include`, since the preprocessor would look for it on a disk.
//!
//! It does so within any `#if`, and leaves the preprocessor to skip what it must.

use cinrs_core::SourceRange;
use tessera_source::{LINES_PER_FILE, Problem, ProblemCode};

use super::headers::{PRELUDE, system_header};
use super::{Directive, directives};
use crate::limits;

/// Paths and texts. The first is the main file.
pub type Files = [(String, String)];

#[derive(Default)]
pub struct Spliced {
    pub text: String,
    /// Where each line of `text` starts, and the line of the program that it stands for.
    lines: Vec<(u32, u32)>,
    /// The places of the files that are part of it.
    pub included: Vec<usize>,
}

/// Where the file at `from` may find what it includes, in order. A path can lead out of the main file's folder.
pub fn paths_for(name: &str, from: &str) -> [String; 2] {
    [from.rsplit_once('/').map_or("", |it| it.0), ""].map(|folder| {
        let mut path = Vec::new();
        for part in folder.split('/').chain(name.split('/')).filter(|part| !matches!(*part, "" | ".")) {
            if part != ".." || path.pop_if(|last| *last != "..").is_none() {
                path.push(part);
            }
        }
        path.join("/")
    })
}

struct Splicer<'a> {
    files: &'a Files,
    defines: &'a [(String, String)],
    spliced: Spliced,
    /// The files that are being spliced, outermost first.
    open: Vec<usize>,
    /// System headers that have been included outside any `#if`.
    settled: Vec<String>,
}

impl Spliced {
    /// As if the file began by including `headers`.
    pub fn of(files: &Files, place: usize, defines: &[(String, String)], headers: &[&str]) -> Result<Self, Problem> {
        let mut splicer = Splicer { files, defines, spliced: Self::default(), open: Vec::new(), settled: Vec::new() };
        let first_line = place as u32 * LINES_PER_FILE + 1;
        splicer.add(PRELUDE, first_line);
        for (name, value) in defines {
            splicer.add(&format!("#undef {name}\n#define {name} {}", value.replace('\n', " ")), first_line);
        }
        for name in headers {
            splicer.add_system_header(name, &system_header(name).unwrap_or_default(), first_line, true);
        }
        splicer.add_file(place, true)?;
        Ok(splicer.spliced)
    }

    fn start_and_line(&self, range: SourceRange) -> (u32, u32) {
        self.lines[self.lines.partition_point(|line| line.0 <= range.start) - 1]
    }

    pub fn line_at(&self, range: SourceRange) -> u32 {
        self.start_and_line(range).1
    }

    pub fn column_at(&self, range: SourceRange) -> Option<u32> {
        Some(self.text.get(self.start_and_line(range).0 as usize..range.start as usize)?.chars().count() as u32 + 1)
    }

    /// For what came from a macro, that is the use of the macro.
    pub fn spelling(&self, range: SourceRange) -> &str {
        self.text.get(range.start as usize..range.end as usize).unwrap_or_default()
    }
}

impl Splicer<'_> {
    fn add(&mut self, text: &str, line: u32) {
        let Spliced { text: whole, lines, .. } = &mut self.spliced;
        for piece in text.split('\n') {
            lines.push((whole.len() as u32, line));
            whole.extend([piece, "\n"]);
        }
    }

    /// `is_certain` says that no `#if` lies around it.
    fn add_file(&mut self, place: usize, is_certain: bool) -> Result<(), Problem> {
        let ((path, text), offset) = (&self.files[place], place as u32 * LINES_PER_FILE);
        let (found, mut depth) = (directives(text), 0);
        let is_once = found.iter().any(|it| matches!(it.1, Directive::Once));
        self.open.push(place);
        self.spliced.included.push(place);
        if is_once {
            self.add(&format!("#ifndef __TESSERA_ONCE_{place}\n#define __TESSERA_ONCE_{place}"), offset + 1);
        }
        self.add(&format!("#line 1 {path:?}"), offset + 1);
        let mut found = found.into_iter().peekable();
        for (piece, line) in text.strip_suffix('\n').unwrap_or(text).split('\n').zip(1..) {
            let is_overridden = |name: &str| self.defines.iter().any(|define| define.0 == name);
            match found.peek().filter(|it| it.0.contains(&line)).map(|it| &it.1) {
                Some(Directive::Include { .. } | Directive::Once) => self.add("", offset + line),
                Some(Directive::Define { name, .. }) if is_overridden(name) => self.add("", offset + line),
                _ => self.add(piece, offset + line),
            }
            match found.next_if(|it| *it.0.end() == line).map(|it| it.1) {
                Some(Directive::Include { name, is_quoted }) => {
                    self.include(name, is_quoted, offset + line, is_certain && depth == 0)?;
                }
                Some(Directive::If) => depth += 1,
                Some(Directive::EndIf) => depth -= 1,
                Some(Directive::Else) => {}
                _ => continue,
            }
            // The one after an include is lost in a group that is skipped.
            self.add(&format!("#line {} {path:?}", line + 1), offset + line);
        }
        if is_once {
            self.add("\n#endif", offset + 1);
        }
        self.open.pop();
        Ok(())
    }

    fn include(&mut self, name: &str, is_quoted: bool, line: u32, is_certain: bool) -> Result<(), Problem> {
        let from = *self.open.last().expect("a file");
        let own = paths_for(name, &self.files[from].0).into_iter().find_map(|path| {
            // One that lies outside the main file's folder can be given by its last name alone.
            let bare = path.starts_with("../").then(|| path.rsplit('/').next()).flatten();
            self.files.iter().position(|file| file.0 == path).or(self.files.iter().position(|it| Some(&*it.0) == bare))
        });
        if self.spliced.text.len() > limits::SPLICED_BYTES {
            let message =
                format!("With its headers, the file passes the limit of {} MB.", limits::SPLICED_BYTES / 1_000_000);
            return Err(Problem { line: Some(line), ..Problem::new(ProblemCode::Limit, message) });
        }
        match (own, system_header(name)) {
            (Some(place), system) if is_quoted || system.is_none() => {
                // A guard stops the second round, so that the third is in a group that is skipped.
                if self.open.iter().filter(|&&open| open == place).count() == 2
                    || self.open.len() > limits::INCLUDE_DEPTH
                {
                    self.add(&format!("#error {name} is included within itself, or too deeply"), line);
                } else {
                    self.add_file(place, is_certain)?;
                }
            }
            (_, Some(text)) => self.add_system_header(name, &text, line, is_certain),
            _ if is_quoted => self.add(&format!("#error missing {name}"), line),
            // A program that needs nothing of it is fine.
            _ => self.add(&format!("#warning lacking \"{name}\""), line),
        }
        Ok(())
    }

    /// All its lines count as the one that includes it.
    fn add_system_header(&mut self, name: &str, text: &str, line: u32, is_certain: bool) {
        if self.settled.iter().any(|settled| settled == name) {
            return;
        }
        self.settled.extend(is_certain.then(|| name.into()));
        let guard = format!("__TESSERA_{}", name.replace(['/', '.'], "_"));
        self.add(&format!("#ifndef {guard}\n#define {guard}"), line);
        for piece in text.lines() {
            let inner = piece.strip_prefix("#include <").and_then(|it| it.split_once('>')).map(|it| it.0);
            match inner.zip(inner.and_then(system_header)) {
                Some((inner, text)) => self.add_system_header(inner, &text, line, is_certain),
                None => self.add(piece, line),
            }
        }
        self.add("#endif", line);
    }
}
