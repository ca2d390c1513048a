//! Descriptors, files, signals and shared pages, held against Linux and against brute force.

mod exec;
mod files;
mod interruptions;
mod pages;
mod streams;

use serde::Deserialize;

use crate::scripts::finds_in;
use crate::support::{ShownOnFailure, cpython, outputs, seeds};

#[derive(Deserialize)]
struct Case {
    source: String,
    /// Tessera may have no other outputs.
    is_exact: bool,
    outputs: Vec<String>,
}

fn cases(script: &str, count: u64) -> Vec<Case> {
    let seeds = seeds(count);
    let cases: Vec<_> =
        serde_json::from_str(&cpython(script, &[seeds.start, seeds.end].map(|it| it.to_string()))).unwrap();
    assert_eq!(cases.len(), seeds.count());
    cases
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it compares with Linux")]
fn what_a_program_prints_on_linux_is_one_of_its_outputs() {
    for case in cases("posix/linux.py", 64) {
        let found = finds_in(&case.source, &[]);
        let _shown = ShownOnFailure(case.source);
        if case.is_exact {
            assert_eq!(found.len(), 1);
            found[0]
                .lines()
                .zip(case.outputs[0].lines())
                .enumerate()
                .for_each(|(at, it)| assert_eq!(it.0, it.1, "line {at}"));
        }
        case.outputs.iter().for_each(|real| assert!(found.contains(real), "{real:?} is not in {found:#?}"));
    }
}

#[test]
fn a_power_loss_leaves_what_brute_force_says_it_can() {
    for case in cases("posix/power_loss.py", 40) {
        let _shown = ShownOnFailure(case.source.clone());
        let mut found = outputs(&case.source);
        found.retain(|output| output.starts_with("ready"));
        assert_eq!(found, case.outputs);
    }
}
