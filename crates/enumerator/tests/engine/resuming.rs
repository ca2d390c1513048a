//! A search that is stopped and let go on ends as one that was never stopped, and claims nothing false meanwhile.

use tessera_enumerator::SearchStatus;

use crate::naive::programs;
use crate::support::*;

#[test]
fn raising_the_limit_state_by_state_changes_nothing() {
    for seed in seeds(150) {
        let source = programs::generate(seed);
        let _shown = ShownOnFailure(format!("Seed {seed}:\n{source}"));
        let whole = check(&source);
        let kinds: Vec<_> = whole.verdict().into_iter().map(|(kind, _)| kind).collect();
        let mut model = compile(&source);
        for limit in (1..whole.progress.states).step_by(1 + whole.progress.states as usize / 60) {
            let progress = model.search(up_to(limit), f64::INFINITY);
            assert_eq!((progress.status, progress.states), (SearchStatus::States, limit));
            let report = model.report();
            assert!(!report.complete && !report.never_finishes);
            for finding in &report.findings {
                assert!(kinds.contains(&finding.kind), "at {limit} states: {finding:?}");
                assert_replays(&mut model, finding);
            }
        }
        let resumed = Checked::of(model);
        assert_eq!((resumed.progress.states, resumed.progress.edges), (whole.progress.states, whole.progress.edges));
        assert_eq!(resumed.model.depths(), whole.model.depths());
        assert_eq!(format!("{:?}", resumed.report.findings), format!("{:?}", whole.report.findings));
    }
}

#[test]
fn a_limit_that_the_graph_just_fits_is_not_met() {
    let source = "def main():\n    while True: heap.x = sys_choose([0, 1])";
    let states = check(source).progress.states;
    assert_eq!(compile(source).search(up_to(states), f64::INFINITY).status, SearchStatus::Complete);
}

#[test]
fn a_state_with_more_choices_than_one_batch_keeps_them_all() {
    let mut model = compile("def main():\n    sys_write(sys_choose(range(5000)))");
    for limit in [100, 1_500, 1_501, 7_000] {
        model.search(up_to(limit), f64::INFINITY);
    }
    let progress = Checked::of(model).progress;
    assert_eq!((progress.states, progress.edges, progress.output_count), (10_002, 10_001, 5_000));
}
