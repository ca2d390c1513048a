//! The scripts in `cpython/` run in CPython itself, on real threads, processes and clocks.

use super::check_reduced;
use crate::support::{ShownOnFailure, cpython};

#[test]
fn what_cpython_prints_is_among_the_outputs() {
    let printed = cpython("run_scripts.py", &["scripts/cpython".into()]);
    let parts: Vec<_> = printed.split_terminator('\0').collect();
    assert!(parts.len() >= 4);
    for case in parts.chunks(2) {
        let _shown = ShownOnFailure(case[0].into());
        let mut checked = check_reduced(case[0]);
        assert!(checked.report.findings.is_empty(), "{:?}", checked.report.findings);
        let outputs = checked.outputs();
        assert!(outputs.iter().any(|output| output == case[1]), "{:?} is not among {outputs:?}", case[1]);
    }
}
