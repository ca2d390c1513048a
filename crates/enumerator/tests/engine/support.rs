use std::ops::Range;

use tessera_enumerator::findings::{Finding, Kind, Report};
use tessera_enumerator::{
    BootError, Clock, Compiler, Label, Limits, Model, OutcomeQuery, Progress, SearchStatus, Setup, StateId,
};
use tessera_search::SCOUTS;

thread_local! {
    static PYTHON: tessera_python::Runtime = Default::default();
    static C: tessera_c::Runtime = Default::default();
}

/// A test's C begins with a directive or a comment.
fn with_compiler<T>(source: &str, work: impl FnOnce(&dyn Compiler) -> T) -> T {
    let is_c = ["#include", "//"].iter().any(|start| source.trim_start().starts_with(start));
    if is_c { C.with(|runtime| work(runtime)) } else { PYTHON.with(|runtime| work(runtime)) }
}

/// The clock stands still, so that no result depends on the machine's speed.
pub fn try_with(source: &str, defines: &[(&str, &str)], options: &[(&str, &str)]) -> Result<Model, Box<BootError>> {
    let [defines, options] = &[defines, options]
        .map(|pairs| pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect::<Vec<_>>());
    with_compiler(source, |runtime| Model::compile(runtime, source, Setup { defines, options }, || 0.0))
}

pub fn try_compile(source: &str, defines: &[(&str, &str)]) -> Result<Model, Box<BootError>> {
    try_with(source, defines, &[])
}

pub fn with_clock(source: &str, clock: Clock) -> Result<Model, Box<BootError>> {
    with_compiler(source, |runtime| Model::compile(runtime, source, Setup::default(), clock))
}

pub fn reduce(model: &mut Model) {
    let source = model.source().to_owned();
    with_compiler(&source, |runtime| model.reduce(runtime));
}

pub fn reduced(source: &str) -> Model {
    reduced_with_scouts(source, SCOUTS)
}

pub fn reduced_with_scouts(source: &str, scouts: usize) -> Model {
    let mut model = compile(source);
    with_compiler(source, |runtime| model.reduce_with_scouts(runtime, scouts));
    model
}

pub fn quietly(mut model: Model) -> Model {
    let source = model.source().to_owned();
    with_compiler(&source, |runtime| model.reduce_quietly(runtime));
    model
}

pub fn compile(source: &str) -> Model {
    try_compile(source, &[]).unwrap_or_else(|error| panic!("{error:?} in\n{source}"))
}

/// A complete search, every trace of which has been replayed.
pub struct Checked {
    pub model: Model,
    pub progress: Progress,
    pub report: Report,
}

pub fn check(source: &str) -> Checked {
    Checked::of(compile(source))
}

pub fn up_to(states: u32) -> Limits {
    Limits { max_states: Some(states.into()), ..Limits::default() }
}

impl Checked {
    pub fn of(mut model: Model) -> Self {
        let progress = model.search(up_to(3_000_000), f64::INFINITY);
        assert_eq!(progress.status, SearchStatus::Complete);
        let report = model.report();
        assert!(report.complete);
        report.findings.iter().for_each(|finding| assert_replays(&mut model, finding));
        Self { model, progress, report }
    }

    pub fn outputs(&mut self) -> Vec<String> {
        self.model.outcomes(&everything()).unwrap().rows.into_iter().map(|row| row.text).collect()
    }

    pub fn verdict(&self) -> Vec<(Kind, u32)> {
        verdict(&self.report)
    }
}

pub fn verdict(report: &Report) -> Vec<(Kind, u32)> {
    let mut found: Vec<_> = report.findings.iter().map(|finding| (finding.kind, finding.line)).collect();
    found.sort();
    found
}

pub fn everything() -> OutcomeQuery {
    OutcomeQuery { count: usize::MAX, probabilities: Some(true), ..OutcomeQuery::default() }
}

/// The state to which a trace leads.
pub fn end_of(model: &mut Model, trace: &[Label]) -> StateId {
    let replay = model.replay(trace);
    assert_eq!(replay.mismatch, None, "{trace:?} does not replay");
    replay.steps.last().map_or(model.first(), |step| step.to)
}

pub fn assert_replays(model: &mut Model, finding: &Finding) {
    let end = end_of(model, &finding.trace);
    let state = model.state(end).unwrap();
    if finding.thread.is_some() {
        assert_eq!(state.view.failure.map(|failure| failure.line), Some(finding.line));
    } else if let Some(start) = finding.loop_start {
        assert!(start < finding.trace.len());
        assert_eq!(end_of(model, &finding.trace[..start]), end, "the loop does not close");
    } else if matches!(finding.kind, Kind::Deadlock | Kind::Livelock) {
        assert!(state.stuck);
    }
}

pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

/// What a script among these tests prints in CPython 3.11.
pub fn cpython(script: &str, arguments: &[String]) -> String {
    let script = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine").join(script);
    let run = std::process::Command::new("python3").arg("-B").arg(script).args(arguments).output();
    let run = run.expect("CPython 3.11 on PATH, as python3");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

/// A property test's seeds. `SEEDS=1000..9000` asks for others.
pub fn seeds(count: u64) -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return 0..count };
    let (first, end) = text.split_once("..").expect("a range such as 0..100");
    first.parse().expect("a number")..end.parse().expect("a number")
}

/// Prints its text if the test fails while it is alive.
pub struct ShownOnFailure(pub String);

impl Drop for ShownOnFailure {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

pub struct Dice(oorandom::Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.rand_range(0..end as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

pub fn texts(trace: &[Label]) -> Vec<String> {
    trace.iter().map(Label::to_string).collect()
}

/// Of a model with no findings.
pub fn outputs(source: &str) -> Vec<String> {
    let mut checked = check(source);
    assert!(checked.report.findings.is_empty(), "{:?} in\n{source}", checked.report.findings);
    checked.outputs()
}

pub fn kinds(source: &str) -> Vec<Kind> {
    let mut kinds: Vec<_> = check(source).verdict().into_iter().map(|(kind, _)| kind).collect();
    kinds.dedup();
    kinds
}

pub fn assert_finds(source: &str, kind: Kind, line: u32, words: &[&str]) {
    let checked = check(source);
    assert_eq!(checked.verdict(), [(kind, line)], "{:?}", checked.report.findings);
    let message = &checked.report.findings[0].message;
    words.iter().for_each(|word| assert!(message.contains(word), "'{word}' is not in: {message}"));
}

/// In the full search and the reduced one, it is all that is reported.
pub fn assert_unsupported(source: &str, line: u32, words: &str) {
    for mut model in [compile(source), reduced(source)] {
        let progress = model.search(up_to(100_000), f64::INFINITY);
        let report = model.report();
        assert_eq!((progress.status, verdict(&report)), (SearchStatus::Unsupported, vec![]), "{source}");
        assert!(!report.complete && !report.never_finishes && progress.finding_count == 0);
        let [found] = &report.unsupported[..] else { panic!("{:?} in\n{source}", report.unsupported) };
        assert!(found.line == line && found.message.contains(words), "{found:?} in\n{source}");
        assert_eq!(model.report_path(&found.trace).unsupported[0].message, found.message);
    }
}
