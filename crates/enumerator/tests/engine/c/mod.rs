//! C programs, held against gcc and Linux where they can say what is right.

mod against_gcc;
mod arithmetic;
mod compiling;
mod findings;
mod limits;
mod system;
mod threads;
mod views;

use crate::support::{Checked, try_with};

const HEADERS: &str =
    "assert errno fcntl limits pthread semaphore signal stdatomic stdio stdlib string sys/mman sys/wait tessera unistd";

/// With the usual headers before it. The text's first line, which is empty, counts as line 1.
fn program(text: &str) -> String {
    let includes: String = HEADERS.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
    format!("{includes}{text}")
}

/// That of the program for this line of its text.
fn line(number: u32) -> u32 {
    HEADERS.split(' ').count() as u32 + number
}

fn check_with(text: &str, options: &[(&str, &str)]) -> Checked {
    Checked::of(try_with(&program(text), &[], options).unwrap())
}

/// Of a program with no findings.
fn outputs_with(text: &str, options: &[(&str, &str)]) -> Vec<String> {
    let mut checked = check_with(text, options);
    assert!(checked.report.findings.is_empty(), "{:?} in\n{text}", checked.report.findings);
    checked.outputs()
}

fn outputs(text: &str) -> Vec<String> {
    outputs_with(text, &[])
}
