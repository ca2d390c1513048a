//! Starvation under strong fairness agrees with trying every set of choices that a loop might keep to.

use std::collections::BTreeSet;

use tessera_enumerator::findings::{Finding, Kind};

use super::graph::{Edge, Graph};
use super::programs;
use crate::support::*;

const MOST_CHOICES: usize = 10;

/// A thread, and for an alternative of a call its line and label.
type Choice = (usize, Option<(u32, String)>);

fn choice(graph: &Graph, from: usize, edge: &Edge) -> Choice {
    let label = edge.label.to_string();
    let line = graph.0[from].view.threads[edge.thread].frames.last().map_or(0, |frame| frame.line);
    (edge.thread, (label != format!("t{}", edge.thread + 1)).then_some((line, label)))
}

fn offered(graph: &Graph, at: usize) -> impl Iterator<Item = Choice> {
    graph.0[at].edges.iter().map(move |edge| choice(graph, at, edge))
}

/// Of a run that takes just these steps again and again. No thread of these models is ever blocked.
fn is_fair(graph: &Graph, steps: &[(usize, &Edge)]) -> bool {
    let taken: BTreeSet<_> = steps.iter().map(|&(from, edge)| choice(graph, from, edge)).collect();
    steps.iter().all(|&(from, _)| {
        offered(graph, from).all(|it| taken.contains(&it))
            && graph.0[from].live().all(|thread| taken.iter().any(|it| it.0 == thread))
    })
}

/// The vertices on a fair loop that is never served. `None` if there are too many sets to try.
fn starving(graph: &Graph) -> Option<BTreeSet<usize>> {
    let is_on_a_loop = |&at: &usize| graph.reach(at, |to| !graph.0[to].is_served).contains(&at);
    let looping: Vec<_> = (0..graph.0.len()).filter(is_on_a_loop).collect();
    let choices = Vec::from_iter(looping.iter().flat_map(|&at| offered(graph, at)).collect::<BTreeSet<_>>());
    if choices.len() > MOST_CHOICES {
        return None;
    }
    let bit = |it: Choice| 1 << choices.binary_search(&it).unwrap();
    let needs: Vec<u32> = looping.iter().map(|&at| offered(graph, at).map(bit).fold(0, |all, it| all | it)).collect();
    let mut found = BTreeSet::new();
    for set in 0..1 << choices.len() {
        let allowed: BTreeSet<_> = looping.iter().zip(&needs).filter(|it| it.1 & !set == 0).map(|it| *it.0).collect();
        let mut untried = allowed.clone();
        while let Some(at) = untried.pop_first() {
            let reach = |from: usize| graph.reach(from, |to| allowed.contains(&to));
            let cycle: BTreeSet<_> = reach(at).into_iter().filter(|&to| reach(to).contains(&at)).collect();
            let edges = cycle.iter().flat_map(|&from| graph.0[from].edges.iter().map(move |edge| (from, edge)));
            let steps: Vec<_> = edges.filter(|(_, edge)| cycle.contains(&edge.to)).collect();
            untried.retain(|it| !cycle.contains(it));
            if is_fair(graph, &steps) {
                found.extend(cycle);
            }
        }
    }
    Some(found)
}

fn assert_is_fair_and_starves(graph: &Graph, finding: &Finding, start: usize) {
    let step = |place: usize| {
        let from = graph.follow(&finding.trace[..place]);
        (from, graph.0[from].edges.iter().find(|edge| edge.label == finding.trace[place]).unwrap())
    };
    let steps: Vec<_> = (start..finding.trace.len()).map(step).collect();
    assert_eq!(steps[0].0, steps[steps.len() - 1].1.to, "the loop does not close");
    assert!(steps.iter().all(|&(from, _)| !graph.0[from].is_served), "the loop is served");
    assert!(is_fair(graph, &steps), "the loop is not fair");
}

#[test]
fn starvation_agrees_with_brute_force_in_full_partial_and_reduced_searches() {
    let (mut lassos, mut cured) = (0, 0);
    for seed in seeds(400) {
        let source = format!("# tessera: fairness=strong\n{}", programs::generate(seed));
        let _shown = ShownOnFailure(format!("Seed {seed}:\n{source}"));
        let Some(graph) = Graph::step_through(&mut compile(&source)) else { continue };
        let Some(starving) = starving(&graph) else { continue };
        let ends_unserved = graph.0.iter().any(|vertex| vertex.is_final() && !vertex.is_served);
        let mut growing = compile(&source);
        let partial = (1..graph.0.len() as u32).step_by(3).map(|states| {
            growing.search(up_to(states), f64::INFINITY);
            growing.report()
        });
        let mut smaller = reduced(&source);
        smaller.search(up_to(3_000_000), f64::INFINITY);
        for report in partial.chain([check(&source).report, smaller.report()]) {
            let finding = report.findings.iter().find(|finding| finding.kind == Kind::Starvation);
            if report.complete {
                assert_eq!(finding.is_some(), ends_unserved || !starving.is_empty());
            }
            if let Some((finding, Some(start))) = finding.map(|it| (it, it.loop_start)) {
                assert_is_fair_and_starves(&graph, finding, start);
                lassos += 1;
            }
        }
        let starves_weakly = |at: usize| !graph.0[at].is_served && graph.is_on_a_starving_cycle(at);
        cured += usize::from(starving.is_empty() && (0..graph.0.len()).any(starves_weakly));
    }
    assert!(lassos > 0 && cured > 0, "{lassos} lassos, and {cured} models that only weak fairness starves");
}
