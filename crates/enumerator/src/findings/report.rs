//! Gives each finding its trace and its details.

use petgraph::visit::{Bfs, Walker};
use tessera_emulator::{Label, PropertyKind, State, System};
use tessera_interpreter::sort::sort_by_key;

use super::lasso::fair_loop;
use super::observations::{Judged, race_line};
use super::stuck::{describe_thread, describe_threads, halted_threads, idle_threads, wait_cycle};
use super::{Cycles, Finding, Kind, Observations, Report, StuckThread, Witness, sentences};
use crate::explore::Path;
use crate::graph::{Edge, Graph, Node, Paths, View};

/// Picks one of some nodes, and gives its state and the way there.
type Route<'a> = dyn FnMut(&System, &[Node]) -> (State, Vec<Label>) + 'a;

fn labels(system: &System, graph: &Graph, edges: impl Iterator<Item = Edge>) -> Vec<Label> {
    edges.map(|edge| system.label(graph.state(edge.from), edge.choice)).collect()
}

impl Paths {
    pub fn trace(&mut self, system: &System, graph: &Graph, ends: &[Node]) -> (Node, Vec<Label>) {
        let nodes = self.to_any(graph, ends);
        (
            nodes[nodes.len() - 1],
            labels(system, graph, nodes.windows(2).map(|pair| graph.edges.between(pair[0], pair[1]))),
        )
    }
}

pub fn report(
    system: &mut System,
    graph: &Graph,
    paths: &mut Paths,
    seen: &Observations,
    cycles: &Cycles,
    complete: bool,
) -> Report {
    let mut route = |system: &System, ends: &[Node]| {
        let (end, trace) = paths.trace(system, graph, ends);
        (graph.state(end), trace)
    };
    let mut findings = in_single_states(system, seen, &mut route);
    let witness = |judged: &Judged| {
        let ends = judged.nearest.found().filter(|_| judged.property.kind == PropertyKind::Reachable)?;
        Some(Witness {
            property: judged.property.name.clone(),
            line: judged.property.line,
            trace: route(system, ends).1,
        })
    };
    let witnesses = seen.properties.iter().filter_map(witness).collect();
    if complete {
        findings
            .extend(seen.properties.iter().filter_map(|judged| at_completion(system, judged, !seen.finals.is_empty())));
    }
    for (&(kind, line), entries) in &cycles.traps {
        let (entry, trace) = paths.trace(system, graph, &entries.nodes);
        findings
            .push(Finding { threads: trapped_threads(system, graph, entry, kind), ..Finding::new(kind, line, trace) });
    }
    for (&index, component) in &cycles.starving {
        findings.push(starvation(system, graph, paths, &seen.properties[index], component));
    }
    let never_finishes = complete && seen.finals.is_empty() && !seen.has_failed_thread();
    Report { complete, findings: finish(findings), witnesses, properties: system.properties().to_vec(), never_finishes }
}

pub fn along_path(system: &mut System, path: &Path) -> Vec<Finding> {
    let mut seen = Observations::new(system);
    for (node, &state) in (0..).zip(&path.states) {
        seen.observe(system, state, node);
    }
    let mut route = |system: &System, ends: &[Node]| {
        let end = ends[0] as usize;
        (path.states[end], path.steps().take(end).map(|(state, choice)| system.label(state, choice)).collect())
    };
    finish(in_single_states(system, &seen, &mut route))
}

/// Keeps the shortest of each kind and line, and puts the shortest first.
fn finish(mut findings: Vec<Finding>) -> Vec<Finding> {
    sort_by_key(&mut findings, |finding| (finding.kind, finding.line, finding.trace.len()));
    findings.dedup_by_key(|finding| (finding.kind, finding.line));
    // One with no way there, such as "never ends", often follows from another.
    sort_by_key(&mut findings, |finding| {
        (finding.never_ends || finding.kind == Kind::Unreachable, finding.trace.len())
    });
    for finding in &mut findings {
        finding.cycle = wait_cycle(&finding.threads);
        finding.message = sentences::describe(finding);
    }
    findings
}

fn in_single_states(system: &mut System, seen: &Observations, route: &mut Route) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (&(kind, line, property), nearest) in &seen.failures {
        let (state, trace) = route(system, &nearest.nodes);
        let finding = Finding::new(kind, line, trace);
        findings.push(match property {
            Some(index) => property_failure(system, &seen.properties[index], state, finding),
            None => {
                let failure = system.failure(state).map(|failure| system.failure_view(failure));
                Finding { failure, thread: Some(state.current()), ..finding }
            }
        });
    }
    for (&(kind, line, _), nearest) in &seen.hazards {
        let (state, trace) = route(system, &nearest.nodes);
        findings.push(hazard(system, state, Finding::new(kind, line, trace)));
    }
    for (judged, ends) in seen.properties.iter().filter_map(|judged| Some((judged, judged.violation()?))) {
        let kind = match judged.property.kind {
            PropertyKind::Invariant => Kind::Invariant,
            PropertyKind::AtEnd => Kind::AtEnd,
            _ => Kind::Starvation,
        };
        let (state, trace) = route(system, ends);
        findings.push(Finding { read: system.read_by(&judged.property.question, state), ..about(judged, kind, trace) });
    }
    findings
}

fn hazard(system: &mut System, state: State, finding: Finding) -> Finding {
    let threads = halted_threads(system, state).into_iter().map(|it| describe_thread(system, state, it)).collect();
    let pair = system.races(state).into_iter().find(|&pair| race_line(system, state, pair) == finding.line);
    Finding { threads, racers: pair.into_iter().flatten().map(|it| system.racer(state, it)).collect(), ..finding }
}

fn about(judged: &Judged, kind: Kind, trace: Vec<Label>) -> Finding {
    Finding { property: Some(judged.property.name.clone()), ..Finding::new(kind, judged.property.line, trace) }
}

fn property_failure(system: &mut System, judged: &Judged, state: State, finding: Finding) -> Finding {
    let failure = system.ask(&judged.property.question, state).err().map(|failure| system.failure_view(&failure));
    let line = failure.as_ref().map_or(finding.line, |failure| failure.line);
    Finding { failure, line, property: Some(judged.property.name.clone()), ..finding }
}

fn at_completion(system: &mut System, judged: &Judged, has_finals: bool) -> Option<Finding> {
    let finding = about(judged, judged.finding_at_completion(has_finals)?, Vec::new());
    Some(match finding.kind {
        Kind::Exception => property_failure(system, judged, judged.latest_state?, finding),
        kind => Finding { never_ends: kind == Kind::AtEnd, ..finding },
    })
}

fn trapped_threads(system: &mut System, graph: &Graph, entry: Node, kind: Kind) -> Vec<StuckThread> {
    let view = View { edges: &graph.edges, first: 0, end: graph.size() };
    let edges = || Bfs::new(view, entry).iter(view).flat_map(|node| graph.edges.leaving(node));
    let threads = idle_threads(system, graph, entry, edges().take_while(|_| kind == Kind::Deadlock));
    describe_threads(system, graph, entry, &threads, edges)
}

fn starvation(system: &mut System, graph: &Graph, paths: &mut Paths, judged: &Judged, component: &[Node]) -> Finding {
    let layer = graph.layer(graph.depth_of(component[0]));
    let (entry, mut trace) =
        paths.trace(system, graph, &component[..component.partition_point(|&node| node < layer.end)]);
    let (loop_start, steps) = (Some(trace.len()), fair_loop(system, graph, component, entry));
    trace.extend(labels(system, graph, steps.iter().copied()));
    let mut threads = idle_threads(system, graph, entry, steps.iter().copied());
    if threads.is_empty() {
        threads = system.live_threads(graph.state(entry)).collect();
    }
    Finding {
        loop_start,
        read: system.read_by(&judged.property.question, graph.state(entry)),
        threads: describe_threads(system, graph, entry, &threads, || steps.iter().copied()),
        ..about(judged, Kind::Starvation, trace)
    }
}
