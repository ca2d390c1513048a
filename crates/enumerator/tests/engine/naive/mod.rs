//! Findings, tints and probabilities agree with a naive analysis of random small graphs.

mod graph;
pub mod programs;
mod strong_fairness;

use std::collections::{BTreeMap, BTreeSet};

use graph::{Edge, Graph, Vertex};
use tessera_enumerator::findings::{Finding, Kind};
use tessera_enumerator::{Label, StateId};

use crate::support::*;

/// The length of a trace, without the loop of a lasso.
fn stem(finding: &Finding) -> usize {
    finding.loop_start.unwrap_or(finding.trace.len())
}

fn compare_findings(graph: &Graph, findings: &[Finding]) {
    let verdicts: Vec<_> = graph.traps().iter().map(|trap| graph.judge(trap.as_ref()?)).collect();
    let is_ever_set = graph.0.len() > 1;
    let kinds_at = |at: usize| {
        let vertex = &graph.0[at];
        let starves = is_ever_set && !vertex.is_served && (vertex.is_final() || graph.is_on_a_starving_cycle(at));
        let failure = vertex.view.failure.as_ref().map(|_| Kind::Assertion);
        [failure, verdicts[at].map(|verdict| verdict.0), starves.then_some(Kind::Starvation)].into_iter().flatten()
    };
    let mut nearest = BTreeMap::new();
    for at in 0..graph.0.len() {
        kinds_at(at).for_each(|kind| _ = nearest.entry(kind).or_insert(graph.0[at].depth));
    }
    let kinds: BTreeSet<_> = findings.iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, nearest.keys().copied().collect());

    for finding in findings {
        let end = graph.follow(&finding.trace[..stem(finding)]);
        assert!(kinds_at(end).any(|kind| kind == finding.kind), "{finding:?} leads elsewhere");
        assert_eq!(stem(finding), graph.0[end].depth);
        if let (Kind::Deadlock | Kind::Livelock, Some((_, thread))) = (finding.kind, verdicts[end]) {
            assert_eq!(finding.line, graph.0[end].view.threads[thread].frames[0].line);
        }
        if let Some(start) = finding.loop_start {
            let around: Vec<_> =
                (start + 1..=finding.trace.len()).map(|end| graph.follow(&finding.trace[..end])).collect();
            assert!(around.iter().all(|&at| !graph.0[at].is_served), "the loop is served");
            let takes_a_step = |thread: usize| around.iter().any(|&at| graph.0[at].view.current == thread);
            assert!(graph.0[end].live().all(takes_a_step), "the loop is not fair");
        }
    }
    // Between a final state and a lasso, starvation takes the shorter whole trace, which may have the longer stem.
    for (kind, depth) in nearest.into_iter().filter(|&(kind, _)| kind != Kind::Starvation) {
        assert_eq!(findings.iter().filter(|finding| finding.kind == kind).map(stem).min(), Some(depth), "{kind:?}");
    }
}

fn compare_tints(graph: &Graph, checked: &mut Checked) {
    let traps = graph.traps();
    let is_bad = |at: usize| {
        let vertex = &graph.0[at];
        vertex.view.failure.is_some()
            || (vertex.is_final() && !vertex.is_served)
            || traps[at].as_ref().is_some_and(|trap| graph.judge(trap).is_some())
    };
    let bad: Vec<_> = (0..graph.0.len()).map(is_bad).collect();
    let is_good_end = |at: usize| !bad[at] && (graph.0[at].is_final() || traps[at].is_some());
    checked.model.tint();
    for at in 0..graph.0.len() {
        let has_hope = !bad[at] && (is_good_end(at) || graph.reach(at, |to| !bad[to]).into_iter().any(is_good_end));
        assert_eq!(checked.model.state(at as StateId).unwrap().doomed, !has_hope, "state {at}");
    }
}

fn compare_probabilities(graph: &Graph, checked: &mut Checked, source: &str) {
    let weight = |vertex: &Vertex, edge: &Edge| {
        let line = vertex.view.threads[edge.thread].frames.last().map_or(1, |frame| frame.line);
        let offers_twice = source.lines().nth(line as usize - 1).unwrap().contains("[0, 1, 1]");
        if offers_twice && edge.label == Label::Text("choose 1".into()) { 2.0 } else { 1.0 }
    };
    let chances = graph.in_the_long_run(weight);
    let total = |counts: fn(&Vertex) -> bool| {
        graph.0.iter().zip(&chances).filter(|(vertex, _)| counts(vertex)).map(|(_, chance)| chance).sum::<f64>()
    };
    let query = tessera_enumerator::OutcomeQuery { expression: Some(programs::PROPERTY.into()), ..everything() };
    let outcomes = checked.model.outcomes(&query).unwrap();
    let served = outcomes.rows.iter().find(|row| row.text == "True").map_or(0.0, |row| row.probability.unwrap());
    assert_close(served, total(|vertex| vertex.is_final() && vertex.is_served));
    assert_close(outcomes.failing.unwrap(), total(|vertex| vertex.view.failure.is_some()));
    assert_close(outcomes.never_finishing.unwrap(), total(|vertex| !vertex.edges.is_empty()));
}

#[test]
fn the_analysis_agrees_with_a_naive_one() {
    let mut kinds = BTreeSet::new();
    for seed in seeds(400) {
        let source = programs::generate(seed);
        let _shown = ShownOnFailure(format!("Seed {seed}:\n{source}"));
        let mut model = compile(&source);
        let Some(graph) = Graph::step_through(&mut model) else { continue };
        let mut checked = Checked::of(model);
        let edges = graph.0.iter().map(|vertex| vertex.edges.len() as u64).sum();
        assert_eq!((checked.progress.states as usize, checked.progress.edges), (graph.0.len(), edges));
        compare_findings(&graph, &checked.report.findings);
        compare_tints(&graph, &mut checked);
        compare_probabilities(&graph, &mut checked, &source);
        kinds.extend(checked.report.findings.iter().map(|finding| finding.kind));
    }
    assert_eq!(kinds, [Kind::Assertion, Kind::Deadlock, Kind::Livelock, Kind::Starvation].into());
}
