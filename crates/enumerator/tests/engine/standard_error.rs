//! Standard error is shown by the steps that write it, and is no part of a state.

use tessera_enumerator::findings::Kind;
use tessera_kernel::view::Action;

use crate::support::{Checked, check, compile, outputs, reduced, texts};

/// What a run writes there, each piece with the length of the console before it.
fn written(source: &str) -> Vec<(usize, String)> {
    let piece = |action| match action {
        Action::Stderr { stderr } | Action::Main { stderr: Some(stderr) } => Some((stderr.offset, stderr.text)),
        _ => None,
    };
    compile(source).run(1, 100).steps.into_iter().filter_map(|step| piece(step.action)).collect()
}

#[test]
fn each_way_of_writing_is_a_step_that_leaves_the_output_alone() {
    let source = "
import os, sys
print('é')
print('a', 1, file=sys.stderr)
sys.stderr.write('b')
os.write(2, b'c')
os.write(1, b'out')
";
    assert_eq!(outputs(source), ["é\nout"]);
    assert_eq!(written(source), [(3, "a 1\n".into()), (3, "b".into()), (3, "c".into())]);
    let labels: Vec<_> = compile(source).run(1, 100).steps.into_iter().map(|step| step.label).collect();
    assert_eq!(texts(&labels), ["main", "write", "write", "write", "write", "write"]);
}

#[test]
fn the_first_step_shows_what_the_top_level_of_a_model_wrote() {
    let source = "import sys\nprint('early', file=sys.stderr)\ndef main():\n    sys_write('x')\n";
    assert_eq!(outputs(source), ["x"]);
    assert_eq!(written(source), [(0, "early\n".into())]);
}

#[test]
fn the_order_of_writes_adds_no_outputs() {
    let source = "
import sys, threading
for name in 'abc':
    threading.Thread(target=print, args=(name,), kwargs={'file': sys.stderr}).start()
";
    assert_eq!(outputs(source), [""]);
    assert_eq!(Checked::of(reduced(source)).outputs(), [""]);
}

#[test]
fn a_thread_that_keeps_writing_is_not_stuck() {
    let looping = |text: &str| {
        format!("import sys\ndef main():\n    while True:\n        sys.stderr.write('{text}')\n        sys_sched()\n")
    };
    for checked in [check(&looping("tick")), Checked::of(reduced(&looping("tick")))] {
        assert!(checked.report.never_finishes && checked.verdict().is_empty(), "{:?}", checked.report.findings);
    }
    assert_eq!(check(&looping("")).verdict()[0].0, Kind::Deadlock);
}
