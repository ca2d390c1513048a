//! Whatever sampling reports, the full search does too.

use tessera_enumerator::findings::Kind;
use tessera_enumerator::{Model, RunEnd};

use crate::support::{ShownOnFailure, assert_replays, check, compile, seeds};

fn sampled(source: &str, runs: u64, seed: u64) -> Model {
    let mut model = compile(source);
    model.begin_sampling(seed);
    assert_eq!(model.sample(runs, f64::INFINITY), Some(runs));
    model
}

#[test]
fn samples_show_only_what_can_happen() {
    let mut findings = 0;
    for seed in seeds(80) {
        let source = ShownOnFailure(crate::naive::programs::generate(seed));
        let (mut full, model) = (check(&source.0), sampled(&source.0, 10, seed));
        for finding in model.samples().findings {
            assert!(full.verdict().iter().any(|it| it.0 == finding.kind), "{finding:?}");
            assert_replays(&mut full.model, finding);
            findings += 1;
        }
    }
    assert!(findings > 20);
}

/// One uniformly random run in 2^40 lets a thread get this far ahead.
const FAR_AHEAD: &str = "
def fast():
    for _ in range(40):
        sys_sched()
    assert heap.is_ready
def slow():
    heap.is_ready = True
def main():
    heap.is_ready = False
    sys_spawn(fast)
    sys_spawn(slow)
";

#[test]
fn a_bug_that_uniform_runs_miss_shows_at_once() {
    assert_eq!(sampled(FAR_AHEAD, 20, 1).samples().findings[0].kind, Kind::Assertion);
    let mut model = compile(FAR_AHEAD);
    assert!((0..200).all(|seed| model.run(seed, 1000).end == RunEnd::Final));
}

#[test]
fn a_spinning_thread_gives_way_and_a_seed_repeats() {
    let source = "
def waiter():
    while not heap.go:
        sys_sched()
    sys_write(sys_read())
def main():
    heap.go = False
    sys_spawn(waiter)
    sys_sched()
    heap.go = True
";
    let histogram = |seed| {
        sampled(source, 100, seed).samples().outputs.iter().map(|it| (it.text.clone(), it.runs)).collect::<Vec<_>>()
    };
    assert_eq!(histogram(3).iter().map(|it| it.1).sum::<f64>(), 100.0);
    assert_eq!(histogram(3), histogram(3));
    assert!((4..9).any(|seed| histogram(seed) != histogram(3)));
}
