//! What Tessera lacks ends a path, and is held against nobody.

use tessera_enumerator::findings::Kind;
use tessera_enumerator::{Limits, RunEnd, SearchStatus};
use tessera_source::ProblemCode;

use crate::support::{assert_finds, assert_unsupported, compile, end_of, everything, try_compile, verdict};

const LACKING: &str = "chr(0xd800)";

#[test]
fn modules_constructs_and_limits_are_unsupported_and_no_handler_hides_them() {
    for (statement, words) in [
        ("import ctypes; ctypes.c_int(1)", "the module 'ctypes'"),
        ("(-8) ** 0.5", "a complex number"),
        ("'x' * 10**10", "limit of 5000000 items"),
        ("10**10**9", "limit of 500000 bits"),
        ("sys_choose(range(10**9))", "limit of 1048576 choices"),
        ("[sys_spawn(print) for _ in range(2000)]", "limit of 1000 threads"),
        ("[atomic().__enter__() for _ in range(300)]", "nested deeper than the limit of 255"),
    ] {
        let source = format!("def main():\n    try:\n        {statement}\n    except BaseException:\n        pass");
        assert_unsupported(&source, 3, words);
    }
}

#[test]
fn what_is_the_programs_own_fault_stays_a_finding() {
    for (source, line, words) in [
        ("def main():\n    main()", 2, "RecursionError"),
        ("def main():\n    raise NotImplementedError('mine')", 2, "NotImplementedError: mine"),
        ("def main():\n    atomic().__exit__()", 2, "left twice"),
        ("def main():\n    invariant(main)", 2, "declared at the top level"),
        ("def main(): pass\n@invariant\ndef p(): sys_sched()", 3, "no system call"),
    ] {
        assert_finds(source, Kind::Exception, line, &[words]);
    }
}

#[test]
fn no_conclusion_leans_on_an_unsupported_path() {
    let waiter = "def waiter():\n    while not heap.done: sys_sched()";
    for rest in [
        "@at_end\ndef p(): return heap.done",
        "@reachable\ndef p(): return heap.done",
        "@always_eventually\ndef p(): return heap.done",
        "@invariant\ndef p(): return heap.a == heap.b",
    ] {
        let start = "heap.done = False; sys_spawn(waiter); sys_sched()";
        let main =
            format!("def main():\n    {start}\n    heap.a, heap.b = 1, 0; {LACKING}; heap.b = 1; heap.done = True");
        assert_unsupported(&format!("{main}\n{waiter}\n{rest}"), 3, "surrogate");
    }
}

#[test]
fn a_property_that_is_unsupported_is_neither_true_nor_false() {
    for kind in ["invariant", "at_end", "reachable", "always_eventually"] {
        assert_unsupported(&format!("def main(): pass\n@{kind}\ndef p(): return {LACKING}"), 3, "surrogate");
    }
}

#[test]
fn a_property_with_too_many_symbolic_paths_is_unsupported() {
    let main = "def main(): heap.xs = [sys_symbolic('x', 0, 1) for _ in range(10)]";
    let property = "@at_end\ndef p(): return sum(1 for x in heap.xs if x == 1) >= 0";
    assert_unsupported(&format!("{main}\n{property}"), 3, "limit of 1000 paths");
}

#[test]
fn the_other_paths_keep_their_findings_and_outputs() {
    let source =
        format!("def main():\n    n = sys_choose(range(3))\n    if n == 0: {LACKING}\n    assert n == 1\n    print(n)");
    let mut model = compile(&source);
    assert_eq!(model.search(Limits::default(), f64::INFINITY).status, SearchStatus::Unsupported);
    let report = model.report();
    assert_eq!((verdict(&report), report.unsupported[0].line), (vec![(Kind::Assertion, 4)], 3));
    let outcomes = model.outcomes(&everything()).unwrap();
    assert_eq!((outcomes.rows[0].text.as_str(), outcomes.rows[0].probability), ("1\n", None));
    model.tint();
    let end = end_of(&mut model, &report.unsupported[0].trace);
    assert!(!model.state(end).unwrap().doomed && !model.profile_graph().exhaustive);
}

#[test]
fn runs_and_samples_end_as_unsupported() {
    let mut model = compile(&format!("def main():\n    {LACKING}"));
    assert_eq!(model.run(0, 10).end, RunEnd::Unsupported);
    model.sample(3, f64::INFINITY);
    let samples = model.samples();
    assert_eq!((samples.findings.len(), samples.unsupported.len(), samples.output_count), (0, 1, 0));
}

#[test]
fn a_top_level_that_is_unsupported_says_so() {
    let error = try_compile(&format!("X = {LACKING}\ndef main(): pass"), &[]).err().unwrap();
    assert_eq!((error.problem.code, error.problem.line), (ProblemCode::Unsupported, Some(1)));
}
