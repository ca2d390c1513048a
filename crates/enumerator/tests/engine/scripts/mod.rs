//! Ordinary scripts get the verdict that CPython would give them.

mod arguments;
mod clock;
mod cpython;
mod executors;
mod library;
mod model_or_script;
mod multiprocessing;
mod races;
mod recursion;
mod source_text;
mod stored_traces;
mod switch_points;
mod too_large;

use tessera_enumerator::findings::Kind;

use crate::support::{Checked, ShownOnFailure, check, end_of, reduced, up_to};

const IMPORTS: &str = "import functools, itertools, os, queue, sys, threading, time\n";

fn check_reduced(source: &str) -> Checked {
    let mut model = reduced(source);
    let (progress, report) = (model.search(up_to(100_000), f64::INFINITY), model.report());
    assert!(report.complete);
    report.findings.iter().for_each(|finding| _ = end_of(&mut model, &finding.trace));
    Checked { model, progress, report }
}

/// The same as `finds_in`, after the usual imports.
pub fn finds(script: &str, expected: &[Kind]) -> Vec<String> {
    finds_in(&format!("{IMPORTS}{script}"), expected)
}

/// The full search and the reduced one both find exactly these kinds. Gives the outputs, on which they agree too.
pub fn finds_in(source: &str, expected: &[Kind]) -> Vec<String> {
    let _shown = ShownOnFailure(source.into());
    let [full, fewer] = [check(source), check_reduced(source)].map(|mut checked| {
        let mut kinds: Vec<_> = checked.verdict().into_iter().map(|(kind, _)| kind).collect();
        kinds.dedup();
        assert_eq!(kinds, expected, "{:?}", checked.report.findings);
        checked.outputs()
    });
    assert_eq!(full, fewer);
    full
}

pub fn prints(script: &str, expected: &[&str]) {
    assert_eq!(finds(script, &[]), expected, "in\n{script}");
}
