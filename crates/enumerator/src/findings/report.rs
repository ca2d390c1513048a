//! Gives each finding its trace and its details. Those are always the unreduced model's.

use petgraph::visit::{Bfs, Walker};
use tessera_deadline::{attempt, is_due_after};
use tessera_kernel::guest::Failure;
use tessera_kernel::view::{Action, Fates};
use tessera_kernel::{Label, Property, State, System};
use tessera_search::judge::{FailureSite, Observations, idle_threads};
use tessera_search::model::PropertyKind;
use tessera_search::{Machine, State as _};

use super::lasso::fair_loop;
use super::stuck::{describe_thread, describe_threads, trace_to_cause};
use super::{Finding, Kind, PathReport, Report, StuckThread, Unsupported, Witness, keep_nearest, sentences};
use crate::explore::{Path, follow};
use crate::graph::{Node, View};
use crate::{Graph, Search};

type Judged = tessera_search::judge::Judged<State>;

/// Picks one of some nodes, and gives the way there.
type Route<'a> = dyn FnMut(&mut System, &[Node]) -> Way + 'a;

struct Way {
    trace: Vec<Label>,
    /// Unknown where a reduced search found it.
    end: Option<State>,
    /// Of the thread that runs at its end.
    failure: Option<Failure>,
}

impl Way {
    /// The finding that lies there, with what `detail` makes of it and of the state.
    fn finding(
        self,
        system: &mut System,
        (kind, line): (Kind, u32),
        detail: impl FnOnce(&mut System, State, Finding) -> Finding,
    ) -> Finding {
        let Self { trace, end, failure } = self;
        let thread = end.filter(|_| failure.is_some()).map(State::running);
        let detailed = attempt(|| end.unwrap_or_else(|| follow(system, &trace).end()))
            .and_then(|end| attempt(|| detail(system, end, Finding::new(kind, line, trace.clone()))));
        detailed.unwrap_or_else(|| Finding { brief: true, failure, thread, ..Finding::new(kind, line, trace) })
    }
}

/// `reduced` is the system that was searched, where that is not `system` itself.
pub fn report(system: &mut System, search: &mut Search, mut reduced: Option<&mut System>) -> Report {
    let (complete, is_reduced) = (search.is_complete(), reduced.is_some());
    let hazards: Vec<_> = search.observations.hazards.keys().copied().filter(|it| search.is_sure_of(it)).collect();
    let (seen, cycles) =
        (std::mem::replace(&mut search.observations, Observations::new(system)), std::mem::take(&mut search.cycles));
    let mut unsupported = Vec::new();
    for (&site, nearest) in &seen.unsupported {
        let searched = reduced.as_deref_mut().unwrap_or(system);
        let (end, trace) = search.trace(searched, &nearest.nodes);
        unsupported.push(Unsupported::at(searched, search.graph.state(end), site, trace));
    }
    keep_nearest(&mut unsupported);
    let mut route = |system: &mut System, ends: &[Node]| {
        let searched = reduced.as_deref_mut().unwrap_or(system);
        let (end, trace) = search.trace(searched, ends);
        let end = search.graph.state(end);
        Way { trace, end: (!is_reduced).then_some(end), failure: searched.failure(end).cloned() }
    };
    let mut findings = in_single_states(system, &seen, &hazards, &mut route);
    let witness = |judged: &Judged| {
        let ends = judged.nearest.found().filter(|_| judged.kind == PropertyKind::Reachable)?;
        let Property { name, line, .. } = system.properties()[judged.index].clone();
        Some(Witness { property: name, line, file: system.file_of(line), trace: route(system, ends).trace })
    };
    let witnesses = seen.properties.iter().filter_map(witness).collect();
    for judged in seen.properties.iter().filter(|_| complete) {
        findings.extend(at_completion(reduced.as_deref_mut().unwrap_or(system), judged, !seen.finals.is_empty()));
    }
    for (&(kind, line, _), entries) in &cycles.traps {
        let (entry, trace) = search.trace(reduced.as_deref_mut().unwrap_or(system), &entries.nodes);
        let way = Way { trace, end: (!is_reduced).then(|| search.graph.state(entry)), failure: None };
        findings.push(way.finding(system, (kind, line), |system, state, finding| match is_reduced {
            true => unreduced_trap(system, finding),
            false => Finding {
                threads: trapped_threads(system, &search.graph, entry, kind),
                inputs: system.example(state),
                ..finding
            },
        }));
    }
    for &(index, ref component) in &cycles.starving {
        let (trace, loop_start) = lasso(reduced.as_deref_mut().unwrap_or(system), search, component, is_reduced);
        let (root, judged) = (if is_reduced { system.first() } else { search.graph.state(0) }, &seen.properties[index]);
        let detailed =
            loop_start.and_then(|start| attempt(|| starvation(system, root, judged, (trace.clone(), start))));
        let brief = || Finding { brief: true, loop_start, ..about(system, judged, Kind::Starvation, trace) };
        findings.push(detailed.unwrap_or_else(brief));
    }
    let never_finishes = complete && seen.finals.is_empty() && !seen.has_failed_thread();
    (search.observations, search.cycles) = (seen, cycles);
    let (findings, properties) = (finish(system, findings), system.properties().to_vec());
    let (cuts, covers_shrunk, left_out) = Default::default();
    Report { complete, findings, unsupported, witnesses, properties, never_finishes, cuts, covers_shrunk, left_out }
}

pub fn along_path(system: &mut System, path: &Path) -> PathReport {
    let mut seen = Observations::new(system);
    for (node, &state) in (0..).zip(&path.states) {
        // The last state is looked at in any case, since a failure would be there.
        let is_late = state != path.end() && is_due_after(1);
        if is_late || !seen.observe(system, state, node) {
            seen.skip();
        }
    }
    let mut route = |system: &mut System, ends: &[Node]| {
        let trace = path.steps().take(ends[0] as usize).map(|(state, choice)| system.label_of(state, choice)).collect();
        let end = path.states[ends[0] as usize];
        Way { trace, end: Some(end), failure: system.failure(end).cloned() }
    };
    let mut unsupported = Vec::new();
    for (&site, nearest) in &seen.unsupported {
        let trace = route(system, &nearest.nodes).trace;
        unsupported.push(Unsupported::at(system, path.states[trace.len()], site, trace));
    }
    keep_nearest(&mut unsupported);
    let hazards: Vec<_> = seen.hazards.keys().copied().collect();
    let findings = in_single_states(system, &seen, &hazards, &mut route);
    PathReport { findings: finish(system, findings), unsupported }
}

/// What a small search from the end of a path is sure of.
pub fn beyond_path(system: &mut System, path: Path, can_finish: bool) -> Vec<Finding> {
    let mut search = system.search_around(path.end(), can_finish);
    after_path(system, &path, &mut search)
}

/// The findings of a search that began at the end of the path.
fn after_path(system: &mut System, path: &Path, search: &mut Search) -> Vec<Finding> {
    let (stem, mut findings) = (path.labels(system), report(system, search, None).findings);
    for finding in &mut findings {
        finding.trace.splice(..0, stem.iter().cloned());
        finding.loop_start = finding.loop_start.map(|start| start + stem.len());
    }
    finish(system, findings)
}

/// The unreduced model has more in its states, and may take a few more steps until those repeat.
fn unreduced_trap(system: &mut System, finding: Finding) -> Finding {
    let path = follow(system, &finding.trace);
    let mut search = system.search_around(path.end(), true);
    let found = after_path(system, &path, &mut search).into_iter().find(|it| it.kind == finding.kind);
    // The trap may be larger than that search.
    found.unwrap_or_else(|| Finding {
        threads: trapped_threads(system, &search.graph, 0, finding.kind),
        inputs: system.example(path.end()),
        ..finding
    })
}

/// Keeps the shortest of each kind and line, and puts the shortest first.
pub fn keep_shortest(findings: &mut Vec<Finding>) {
    findings.sort_by_key(|finding| (finding.kind, finding.line, finding.brief, finding.trace.len()));
    findings.dedup_by_key(|finding| (finding.kind, finding.line));
    // One with no way there, such as "never ends", often follows from another.
    findings.sort_by_key(|finding| (finding.never_ends || finding.kind == Kind::Unreachable, finding.trace.len()));
}

fn power_losses(system: &mut System, trace: &[Label]) -> Vec<Fates> {
    let steps: Vec<_> = follow(system, trace).steps().collect();
    let fates =
        |(state, choice)| if let Action::Power { fates } = system.action(state, choice) { Some(fates) } else { None };
    steps.into_iter().filter_map(fates).collect()
}

fn finish(system: &mut System, mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.iter_mut().filter(|finding| finding.kind == Kind::Deadlock).for_each(trace_to_cause);
    keep_shortest(&mut findings);
    for finding in &mut findings {
        finding.file = system.file_of(finding.line);
        if system.options().crashes > 0 && !finding.brief {
            finding.power_losses = attempt(|| power_losses(system, &finding.trace)).unwrap_or_default();
        }
        finding.language = system.options().language;
        finding.is_graded = system.options().is_graded();
        finding.may_be_idle &= !finding.is_graded;
        finding.message = sentences::describe(finding);
    }
    findings
}

fn in_single_states(
    system: &mut System,
    seen: &Observations<State>,
    hazards: &[FailureSite],
    route: &mut Route,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (&(kind, line, property), nearest) in &seen.failures {
        let mut way = route(system, &nearest.nodes);
        way.failure.take_if(|_| property.is_some());
        findings.push(way.finding(system, (kind, line), |system, state, finding| match property {
            Some(index) => property_failure(system, &seen.properties[index], state, finding),
            None if kind == Kind::AtEnd => Finding { failure: system.bad_ending(state), ..finding },
            None => {
                let failure = system.failure(state).cloned();
                Finding { failure, thread: Some(state.running()), inputs: system.example(state), ..finding }
            }
        }));
    }
    for site @ &(kind, line, _) in hazards {
        let way = route(system, &seen.hazards[site].nodes);
        findings.push(way.finding(system, (kind, line), |system, state, finding| {
            // A reduced search postpones joins, so on the way that it found some of them can still pass.
            let has_steps_left = kind == Kind::Deadlock && !system.is_halted(state);
            if has_steps_left { unreduced_trap(system, finding) } else { hazard(system, state, finding) }
        }));
    }
    for (judged, ends) in seen.properties.iter().filter_map(|judged| Some((judged, judged.violation()?))) {
        let kind = match judged.kind {
            PropertyKind::Invariant => Kind::Invariant,
            PropertyKind::AtEnd => Kind::AtEnd,
            _ => Kind::Starvation,
        };
        let Property { name, line, .. } = system.properties()[judged.index].clone();
        let way = Way { failure: None, ..route(system, ends) };
        let finding =
            way.finding(system, (kind, line), |system, state, finding| violation(system, judged, state, finding));
        findings.push(Finding { property: Some(name), ..finding });
    }
    findings
}

fn violation(system: &mut System, judged: &Judged, state: State, finding: Finding) -> Finding {
    let question = system.properties()[judged.index].question;
    _ = system.ask(question, state);
    Finding { inputs: system.example_for_answer(), read: system.read_by(question, state), ..finding }
}

fn hazard(system: &mut System, state: State, finding: Finding) -> Finding {
    let threads: Vec<_> =
        system.halted_threads(state).into_iter().map(|it| describe_thread(system, state, it)).collect();
    let pair = system.races(state).into_iter().find(|&pair| system.line_of_race(state, pair) == finding.line);
    Finding {
        line: threads.first().map_or(finding.line, |first| first.line),
        threads,
        racers: pair.map(|pair| system.racers(state, pair)).unwrap_or_default(),
        inputs: system.example(state),
        ..finding
    }
}

fn about(system: &System, judged: &Judged, kind: Kind, trace: Vec<Label>) -> Finding {
    let property = &system.properties()[judged.index];
    Finding { property: Some(property.name.clone()), ..Finding::new(kind, property.line, trace) }
}

fn property_failure(system: &mut System, judged: &Judged, state: State, finding: Finding) -> Finding {
    let Property { name, question, .. } = system.properties()[judged.index].clone();
    let failure = system.ask(question, state).err();
    let line = failure.as_ref().map_or(finding.line, |failure| failure.line);
    Finding { failure, line, property: Some(name), inputs: system.example_for_answer(), ..finding }
}

fn at_completion(system: &mut System, judged: &Judged, has_finals: bool) -> Option<Finding> {
    let finding = about(system, judged, judged.finding_at_completion(has_finals)?, Vec::new());
    Some(match finding.kind {
        Kind::Exception => {
            let way = Way { trace: Vec::new(), end: Some(judged.latest_state?), failure: None };
            way.finding(system, (finding.kind, finding.line), |system, state, it| {
                property_failure(system, judged, state, it)
            })
        }
        kind => Finding { never_ends: kind == Kind::AtEnd, ..finding },
    })
}

fn trapped_threads(system: &mut System, graph: &Graph, entry: Node, kind: Kind) -> Vec<StuckThread> {
    let view = View { edges: &graph.edges, first: 0, end: graph.size() };
    let edges = || {
        Bfs::new(view, entry).iter(view).take_while(|_| !is_due_after(20)).flat_map(|node| graph.edges.leaving(node))
    };
    let steps = || edges().map(|edge| (graph.state(edge.from), edge.choice, graph.state(edge.to)));
    let threads = idle_threads(system, graph.state(entry), &mut steps().take_while(|_| kind == Kind::Deadlock));
    describe_threads(system, graph.state(entry), &threads, &|| Box::new(steps()))
}

/// A trace that ends in a fair loop through the component, and where that begins. After a cut it ends before the loop.
fn lasso(
    searched: &mut System,
    search: &mut Search,
    component: &[Node],
    is_reduced: bool,
) -> (Vec<Label>, Option<usize>) {
    let layer = search.graph.layer(search.graph.depth_of(component[0]));
    let (entry, mut trace) = search.trace(searched, &component[..component.partition_point(|&node| node < layer.end)]);
    let Some(steps) = fair_loop(searched, &search.graph, component, entry) else { return (trace, None) };
    let round: Vec<_> =
        steps.iter().map(|edge| searched.label_of(search.graph.state(edge.from), edge.choice)).collect();
    // Under fairness no step is merged or moved. Dead variables repeat from the second round on.
    if is_reduced {
        trace.extend(round.iter().cloned());
    }
    let start = trace.len();
    trace.extend(round);
    (trace, Some(start))
}

fn starvation(system: &mut System, root: State, judged: &Judged, (trace, start): (Vec<Label>, usize)) -> Finding {
    let path = Path::along(system, root, &trace);
    let steps = || (start..path.choices.len()).map(|at| (path.states[at], path.choices[at], path.states[at + 1]));
    let mut threads = idle_threads(system, path.end(), &mut steps());
    if threads.is_empty() {
        threads = system.live_threads(path.end()).collect();
    }
    let threads = describe_threads(system, path.end(), &threads, &|| Box::new(steps()));
    let finding = Finding { loop_start: Some(start), threads, ..about(system, judged, Kind::Starvation, trace) };
    violation(system, judged, path.end(), finding)
}
