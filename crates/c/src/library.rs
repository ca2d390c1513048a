//! The part of the C library that a program needs. Translating all of it would take longer than most checks do.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::front::{self, Unit};

macro_rules! library {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../library/", $name))),*) };
}

const LIBRARY: &str = library!(
    "natives.h",
    "string.c",
    "stdlib.c",
    "math.c",
    "descriptors.c",
    "files.c",
    "stdio.c",
    "scanf.c",
    "signal.c",
    "time.c",
    "submission.c",
    "pthread.c",
    "synchronization.c",
    "mman.c",
    "process.c",
    "exec.c",
    "getopt.c",
    "tessera.c"
);

/// Those that the guest or compiled code calls, and those that macros of the headers stand for.
const ALWAYS: &str =
    "__start __recover __idle __unreachable __fence __store_fence __errno_location __draw_below copysign abort";
const SIGNAL_FUNCTIONS: &str =
    "sigaction sigprocmask kill alarm setitimer pause sigwait sigsuspend sys_trap __traps_off";
/// Where a program can reach any of the first, the guest calls the second.
pub const ENTRIES: [(&str, &str); 3] =
    [("pthread_create", "__run_thread"), ("execv execvp", "__exec"), (SIGNAL_FUNCTIONS, "__interrupted")];

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// Each begins in the first column. One that is a function ends with its brace, and has its name here.
fn items() -> Vec<(Option<&'static str>, &'static str)> {
    let is_start = |&at: &usize| !LIBRARY[at..].starts_with([' ', '}', '\n']);
    let starts: Vec<_> =
        [0].into_iter().chain(LIBRARY.match_indices('\n').map(|it| it.0 + 1).filter(is_start)).collect();
    let name_of = |text: &'static str| {
        let head = text.split_once('(').filter(|_| text.trim_end().ends_with('}') && !text.starts_with('#'));
        words(head?.0).next_back()
    };
    starts.windows(2).map(|ends| &LIBRARY[ends[0]..ends[1]]).map(|text| (name_of(text), text)).collect()
}

fn text_for<'a>(wanted: impl Iterator<Item = &'a str>) -> String {
    let (items, mut reached) = (items(), FxHashSet::default());
    let mut pending: Vec<_> = wanted.chain(words(ALWAYS)).collect();
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(items.iter().filter(|item| item.0 == Some(name)).flat_map(|item| words(item.1)));
            pending.extend(ENTRIES.iter().filter(|it| words(it.0).any(|user| user == name)).map(|it| it.1));
        }
    }
    items.into_iter().filter(|item| item.0.is_none_or(|name| reached.contains(name))).map(|item| item.1).collect()
}

/// It keeps the latest part with its text, since a program is compiled again for each search and after each edit.
#[derive(Default)]
pub struct Library(RefCell<Option<(String, Rc<Unit>)>>);

impl Library {
    pub fn part_for<'a>(&self, functions: impl Iterator<Item = &'a String>) -> Rc<Unit> {
        let (text, mut latest) = (text_for(functions.map(String::as_str)), self.0.borrow_mut());
        latest.take_if(|it| it.0 != text);
        let translate =
            || front::translate(&[("library.c".into(), text.clone())], 0, &[]).expect("the library compiles");
        latest.get_or_insert_with(|| (text.clone(), translate().into())).1.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_function_comes_with_all_that_it_calls() {
        let (library, names) = (Library::default(), items().into_iter().filter_map(|item| item.0).collect::<Vec<_>>());
        assert!(names.len() > 300);
        for name in &names {
            let part = library.part_for([name.to_string()].iter());
            assert!(part.ir.functions.iter().any(|it| it.name == *name && it.body.is_some()), "{name}");
            // A parameter in math.h is called `exp`.
            let lacking: Vec<_> =
                part.wanted.iter().filter(|it| names.contains(&it.as_str()) && *it != "exp").collect();
            assert!(lacking.is_empty(), "{name} needs {lacking:?}");
        }
    }
}
