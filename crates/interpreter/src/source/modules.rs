//! The user's own modules: which of the files beside the main one it imports, directly or not.

use std::collections::VecDeque;

use tessera_source::LINES_PER_FILE;

use super::{Problem, ProblemCode, Source, package_of};
use crate::limits;

pub struct OwnModule {
    /// With dots. A file that is run as a program has its path, after a slash.
    pub name: String,
    /// Empty for a folder that has no `__init__.py`.
    pub path: String,
    pub source: Source,
}

/// Where a module may be, in the order in which CPython looks.
fn paths_of(module: &str) -> [String; 2] {
    let stem = module.replace('.', "/");
    [format!("{stem}/__init__.py"), format!("{stem}.py")]
}

fn is_plain_path(path: &str) -> bool {
    path.split('/')
        .all(|name| !matches!(name, "" | "." | "..") && name.len() <= 255 && !name.contains(char::is_control))
}

fn check_files(files: &[(&str, &str)]) -> Result<(), Problem> {
    if files.len() > limits::FILES {
        let message = format!("The program has more than the limit of {} further files.", limits::FILES);
        return Err(Problem::new(ProblemCode::Limit, message));
    }
    let is_folder =
        |path: &str| files.iter().any(|file| file.0.strip_prefix(path).is_some_and(|it| it.starts_with('/')));
    files.iter().find(|file| !is_plain_path(file.0) || is_folder(file.0)).map_or(Ok(()), |(path, _)| {
        let message = format!("A file cannot be called '{path}'. Use a name such as helper.py or data/input.txt.");
        Err(Problem::new(ProblemCode::Option, message).naming("files"))
    })
}

/// CPython has these before it looks at any file, and a model's `mosaic` is the system itself.
fn is_never_a_file(module: &str) -> bool {
    module.starts_with('_') || "abc builtins io itertools mosaic os sys time".split(' ').any(|it| it == module)
}

impl OwnModule {
    /// `files` are paths and texts. A file's place among them decides the numbers of its lines.
    fn find(name: &str, files: &[(&str, &str)]) -> Result<Option<Self>, Problem> {
        let paths = name.strip_prefix('/').map_or_else(|| paths_of(name).to_vec(), |path| vec![path.into()]);
        let Some(place) = paths.iter().find_map(|path| files.iter().position(|file| file.0 == path)) else {
            let folder = name.replace('.', "/") + "/";
            let package = Self { name: name.into(), path: String::new(), source: Source::new("")? };
            return Ok(files.iter().any(|file| file.0.starts_with(&folder)).then_some(package));
        };
        let ((path, text), line_offset) = (files[place], (place as u32 + 1) * LINES_PER_FILE);
        let in_file = |problem: Problem| Problem {
            line: problem.line.or(Some(line_offset + 1)),
            file: Some(path.into()),
            ..problem
        };
        let source = Source { line_offset, ..Source::new(text).map_err(in_file)? };
        source.usage().map_err(in_file)?;
        Ok(Some(Self { name: name.into(), path: path.into(), source }))
    }

    pub(crate) fn star_imports(&self) -> Vec<String> {
        self.source.imports(&package_of(&self.path)).starred
    }
}

/// CPython would take the file, and Tessera the library's module. A file that imports its namesake is a script about it.
fn refuse_clash(name: &str, files: &[(&str, &str)]) -> Result<(), Problem> {
    let is_about_it = |text| Source::new(text).is_ok_and(|it| it.imports("").names.iter().any(|it| it == name));
    match files.iter().find(|file| paths_of(name).iter().any(|path| path == file.0) && !is_about_it(file.1)) {
        Some((path, _)) => {
            let message = format!("The file {path} has the name of a module of the library. Rename it.");
            Err(Problem { line: Some(1), ..Problem::new(ProblemCode::Unsupported, message) })
        }
        None => Ok(()),
    }
}

impl Source {
    /// Of a module of the library, only the name at the top: a file may clash with that.
    fn own_imports(&self, path: &str, is_library: &dyn Fn(&str) -> bool) -> impl Iterator<Item = String> {
        self.imports(&package_of(path)).names.into_iter().filter(move |name| {
            let top = name.split('.').next().unwrap_or_default();
            !is_library(top) || (top == name && !is_never_a_file(top))
        })
    }

    /// The paths at which the file at `path` may have modules to import, or programs to run.
    pub fn wanted_files(&self, path: &str, is_library: &dyn Fn(&str) -> bool) -> Vec<String> {
        let usage = self.usage().unwrap_or_default();
        let programs = usage.python_paths.iter().filter(|_| usage.imports("os")).map(|it| it.trim_start_matches("./"));
        let programs = programs.filter(|path| is_plain_path(path)).map(str::to_owned);
        self.own_imports(path, is_library).flat_map(|name| paths_of(&name)).chain(programs).collect()
    }

    /// Those among `files` that this main file may come to import, or to run if it `execs`.
    pub fn own_modules(
        &self,
        files: &[(&str, &str)],
        is_library: &dyn Fn(&str) -> bool,
        execs: bool,
    ) -> Result<Vec<OwnModule>, Problem> {
        check_files(files)?;
        let (mut modules, mut wanted) = (Vec::<OwnModule>::new(), VecDeque::new());
        if !files.is_empty() {
            wanted.extend(self.own_imports("", is_library));
        }
        wanted.extend(files.iter().filter(|file| execs && file.0.ends_with(".py")).map(|file| format!("/{}", file.0)));
        while let Some(name) = wanted.pop_front() {
            if is_library(&name) {
                refuse_clash(&name, files)?;
            } else if modules.iter().all(|known| known.name != name)
                && let Some(module) = OwnModule::find(&name, files)?
            {
                wanted.extend(module.source.own_imports(&module.path, is_library));
                modules.push(module);
            }
        }
        Ok(modules)
    }
}
