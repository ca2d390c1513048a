//! Merging states and caching steps must change nothing: a check agrees with a walk of the whole tree of runs.

pub mod programs;
mod tree;

use std::collections::BTreeMap;

use tessera_enumerator::{Label, Model};

use crate::support::*;
use tree::{Ending, Tally, Walker};

fn switches(model: &mut Model, trace: &[Label]) -> usize {
    model.replay(trace).steps.windows(2).filter(|pair| pair[0].thread != pair[1].thread).count()
}

fn compare(source: &str, expected: &BTreeMap<Ending, Tally>) {
    let Checked { mut model, report, .. } = check(source);
    // Traces and runs go to a model that has searched nothing, so its caches fill in another order.
    let mut fresh = compile(source);
    let outcomes = model.outcomes(&everything()).unwrap();
    let outputs = outcomes.rows.iter().map(|row| (Ending::Output(row.text.clone()), model.path_to(row.state).unwrap()));
    let failures = report.findings.iter().map(|finding| (Ending::Failure(finding.line), finding.trace.clone()));
    let traces: BTreeMap<_, _> = outputs.chain(failures).collect();
    assert_eq!(traces.keys().collect::<Vec<_>>(), expected.keys().collect::<Vec<_>>());

    for (ending, trace) in &traces {
        assert_eq!(&ending_of(&mut fresh, trace), ending);
        let (steps, fewest_switches) = expected[ending].shortest;
        assert_eq!(trace.len(), steps, "{ending:?} by {trace:?}");
        // An output's trace goes to the first state with that output, and a finding's to the best of its states.
        if matches!(ending, Ending::Failure(_)) {
            assert_eq!(switches(&mut fresh, trace), fewest_switches, "{ending:?} by {trace:?}");
        }
    }
    for row in &outcomes.rows {
        assert_close(row.probability.unwrap(), expected[&Ending::Output(row.text.clone())].probability);
    }
    let failing = expected.iter().filter(|(ending, _)| matches!(ending, Ending::Failure(_)));
    assert_close(outcomes.failing.unwrap(), failing.map(|(_, tally)| tally.probability).sum());

    for seed in 0..5 {
        let trace: Vec<_> = fresh.run(seed, usize::MAX).steps.into_iter().map(|step| step.label).collect();
        let ending = ending_of(&mut fresh, &trace);
        assert!(expected.contains_key(&ending), "run {seed} ends in {ending:?}");
        assert_eq!(ending_of(&mut model, &trace), ending);
    }
}

fn ending_of(model: &mut Model, trace: &[Label]) -> Ending {
    let end = end_of(model, trace);
    let view = model.state(end).unwrap().view;
    assert_eq!(view.choice_count, 0);
    view.failure.map_or(Ending::Output(view.console), |failure| Ending::Failure(failure.line))
}

#[test]
fn a_check_agrees_with_a_search_that_merges_and_caches_nothing() {
    let (walker, seeds, mut compared) = (Walker::default(), seeds(200), 0);
    for seed in seeds.clone() {
        let source = programs::generate(seed);
        let _shown = ShownOnFailure(format!("Seed {seed}:\n{source}"));
        if let Some(expected) = walker.endings(&source) {
            compare(&source, &expected);
            compared += 1;
        }
    }
    assert!(compared * 2 > seeds.count(), "only {compared} programs were small enough to walk");
}
