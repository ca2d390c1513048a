//! Work gives up at a deadline, and what was cut leaves no trace. The clock here moves only when it is read.

use std::cell::Cell;

use tessera_deadline::within;
use tessera_enumerator::findings::Kind;
use tessera_enumerator::{Format, Limits, Model, RunEnd, SearchStatus};
use tessera_source::ProblemCode;

use crate::reduced::{essence, programs, scripts};
use crate::support::{ShownOnFailure, compile, end_of, everything, reduce, seeds, up_to, verdict, with_clock};

thread_local! {
    static READINGS: Cell<u32> = const { Cell::new(0) };
}

/// A reading is a hundredth of a second.
fn clock() -> f64 {
    READINGS.set(READINGS.get() + 1);
    f64::from(READINGS.get()) / 100.0
}

fn timed(source: &str, is_reduced: bool) -> Model {
    let mut model = with_clock(source, clock).unwrap();
    if is_reduced {
        reduce(&mut model);
    }
    model
}

fn seconds(most: f64) -> Limits {
    Limits { max_seconds: Some(most), ..Limits::default() }
}

/// Each is one operation that would take many readings. The top level makes its operands, in no time.
const LONG_OPERATIONS: [(&str, &str); 7] = [
    ("x, y = [1], [1]\nfor _ in range(100): x, y = [x, x], [y, y]", "x == y"),
    ("x = [1]\nfor _ in range(100): x = [x, x]", "repr(x)"),
    ("x = list(range(200_000, 0, -1)) * 2", "sorted(x)"),
    ("x = tuple(range(400_000))", "set(x)"),
    ("x = 3**5000", "pow(5, x, x + 2)"),
    ("x = [(1,)] * 400_000", "x.count((2,))"),
    ("", "sum(range(10**6))"),
];

#[test]
fn a_long_operation_is_cut_in_a_step_and_in_a_property() {
    for (setup, operation) in LONG_OPERATIONS {
        let in_step = format!("{setup}\ndef main():\n    try: {operation}\n    except BaseException: pass");
        let in_property = format!("{setup}\ndef main(): pass\n@invariant\ndef p(): return {operation} is not None");
        for (source, is_reduced) in [(&in_step, false), (&in_step, true), (&in_property, false)] {
            let mut model = timed(source, is_reduced);
            let (progress, report) = (model.search(seconds(0.3), f64::INFINITY), model.report());
            assert_eq!((progress.status, progress.states), (SearchStatus::Time, 1), "{source}");
            assert!(progress.seconds < 1.3 && report.findings.is_empty() && report.unsupported.is_empty(), "{source}");
        }
    }
}

#[test]
fn the_solver_is_cut() {
    let inputs = "x, y = sys_symbolic('x', 2, 2**64), sys_symbolic('y', 2, 2**64)";
    let mut model = timed(&format!("def main():\n    {inputs}\n    assert x * y != (2**61 - 1) * (2**59 - 55)"), false);
    let progress = model.search(seconds(3.0), f64::INFINITY);
    assert!(progress.status == SearchStatus::Time && progress.states == 3 && progress.seconds < 4.0);
    assert!(model.report().unsupported.is_empty());
}

#[test]
fn the_top_level_is_cut() {
    let error = within(clock, 0.1, || with_clock("X = sum(range(10**6))\ndef main(): pass", clock)).err().unwrap();
    assert_eq!(error.problem.code, ProblemCode::Time);
}

const SLOW_OR_WRONG: &str = "def main():\n    assert sys_choose([0, 1])\n    print(sum(range(10**6)))";

#[test]
fn a_step_that_is_cut_hides_no_earlier_finding_and_is_taken_afresh_later() {
    let mut model = timed(SLOW_OR_WRONG, false);
    assert_eq!(model.search(seconds(0.5), f64::INFINITY).status, SearchStatus::Time);
    assert_eq!(verdict(&model.report()), [(Kind::Assertion, 2)]);
    assert_eq!(model.search(Limits::default(), f64::INFINITY).status, SearchStatus::Complete);
    assert_eq!(model.outcomes(&everything()).unwrap().rows[0].text, "499999500000\n");
}

#[test]
fn runs_and_samples_are_cut() {
    let mut model = timed("def main():\n    print(sum(range(10**6)))", false);
    let run = within(clock, 0.1, || model.run(0, 100));
    assert_eq!((run.end, run.steps.len()), (RunEnd::Limit, 0));
    assert_eq!(within(clock, 0.1, || model.sample(5, f64::INFINITY)), Some(0));
    assert!(model.samples().findings.is_empty() && model.samples().unsupported.is_empty());
    assert_eq!(model.run(0, 100).end, RunEnd::Final);
}

#[test]
fn a_graph_whose_analysis_was_cut_is_not_complete() {
    let source = "def main():\n    n = 0\n    while True:\n        n = (n + 1) % 100_000; sys_sched()";
    let (mut model, mut was_cut) = (timed(source, false), false);
    let states = compile(source).search(Limits::default(), f64::INFINITY).states;
    let mut progress = model.search(up_to(states - 1), f64::INFINITY);
    for allowance in [0.1, 0.1, 1000.0] {
        progress = model.search(seconds(progress.seconds + allowance), f64::INFINITY);
        was_cut |= progress.states == states && progress.status == SearchStatus::Time && !model.report().complete;
    }
    assert!(was_cut && progress.status == SearchStatus::Complete);
    assert_eq!(verdict(&model.report())[0].0, Kind::Deadlock);
}

#[test]
fn only_the_export_of_an_unfinished_search_is_cut() {
    for (limits, is_cut) in [(up_to(50), true), (Limits::default(), false)] {
        let mut model = compile("def main():\n    for _ in range(100): sys_sched()");
        model.search(limits, f64::INFINITY);
        model.begin_export(Format::Json, None);
        let text: String = within(clock, 0.05, || std::iter::from_fn(|| model.next_chunk()).collect());
        assert_eq!((model.is_export_cut(), text.contains("\"truncated\": true")), (is_cut, is_cut));
        assert_eq!(text.matches("hashcode").count() < 50, is_cut);
    }
}

/// Searches in many short goes, and reports in too little time after each. Gives how many findings came out brief.
fn assert_cuts_change_nothing(source: &str, is_reduced: bool) -> usize {
    let _shown = ShownOnFailure(source.into());
    let mut whole = compile(source);
    let expected = whole.search(up_to(3_000), f64::INFINITY);
    if expected.status != SearchStatus::Complete {
        return 0;
    }
    let (mut model, found, mut spent, mut brief) = (timed(source, is_reduced), essence(&whole.report()), 0.0, 0);
    for go in 1.. {
        let progress = model.search(seconds(spent + f64::from(go) / 100.0), f64::INFINITY);
        let report = within(clock, f64::from(go % 5) / 100.0, || model.report());
        assert!(
            report.unsupported.is_empty() && essence(&report).iter().all(|it| found.contains(it)),
            "{:?}",
            report.findings
        );
        report.findings.iter().for_each(|finding| _ = end_of(&mut whole, &finding.trace));
        (spent, brief) = (progress.seconds, brief + report.findings.iter().filter(|it| it.brief).count());
        if progress.status != SearchStatus::Time {
            assert!(is_reduced || (progress.states, progress.edges) == (expected.states, expected.edges));
            break;
        }
    }
    let report = model.report();
    assert!(report.complete && essence(&report) == found && report.findings.iter().all(|it| !it.brief));
    let [outputs, expected] = [&mut model, &mut whole]
        .map(|model| model.outcomes(&everything()).unwrap().rows.into_iter().map(|row| row.text).collect::<Vec<_>>());
    assert_eq!(outputs, expected);
    brief
}

#[test]
fn cuts_at_any_moment_change_no_result() {
    let generators = [programs::generate, scripts::generate, crate::naive::programs::generate];
    let sources = seeds(40).flat_map(|seed| generators.map(|generate| generate(seed)));
    let brief: usize = sources
        .map(|source| assert_cuts_change_nothing(&source, false) + assert_cuts_change_nothing(&source, true))
        .sum();
    assert!(brief > 0, "no report was ever cut");
}
