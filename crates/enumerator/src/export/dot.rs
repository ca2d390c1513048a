//! Graphviz's format.

use std::cell::RefCell;

use petgraph::dot::{Config, Dot};
use tessera_kernel::System;
use tessera_kernel::guest::Shape;
use tessera_kernel::view::{StateView, Status, Variable};

use super::Subject;
use crate::graph::{Edge, Node, View};

const LONGEST_LINE: usize = 120;
const SAMPLED_STATES: Node = 200;

/// Graphviz reads backslash escapes and HTML entities even within quotes.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == LONGEST_LINE => return escaped + "…",
            '"' | '\\' => escaped.extend(['\\', letter]),
            '&' => escaped.push_str("&amp;"),
            _ if letter.is_control() => escaped.extend(std::iter::once('\\').chain(letter.escape_default())),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// The shared values, with those in objects by their paths.
fn shared_values(view: &StateView) -> Vec<(String, String)> {
    let mut values = Vec::new();
    for process in &view.processes {
        let owner = if view.processes.len() > 1 { format!("{}: ", process.pid) } else { String::new() };
        let records = || process.objects.iter().filter(|it| it.shape == Shape::Record);
        let fields = records().flat_map(|it| it.fields.iter().map(|field| (&*it.label, field)));
        let variables = process.heap.iter().map(|it| ("heap.", it)).chain(process.globals.iter().map(|it| ("", it)));
        let is_spelt_out = |it: &Variable| {
            records().any(|record| it.target.as_ref() == Some(&record.label) && record.label.ends_with(&it.name))
        };
        let shown = variables.chain(fields).filter(|it| !is_spelt_out(it.1));
        values.extend(shown.map(|(prefix, it)| (format!("{owner}{prefix}{}", it.name), it.shown().into())));
    }
    values
}

/// The values that have been seen to be the same wherever they are set. They tell no states apart, except on the heap.
pub(super) fn constants(system: &mut System, subject: &Subject) -> Vec<(String, String)> {
    let (mut seen, step) = (Vec::new(), subject.size.div_ceil(SAMPLED_STATES).max(1));
    for node in (0..subject.size).step_by(step as usize).take_while(|_| !tessera_deadline::is_due()) {
        let values = shared_values(&system.view(subject.state(node), &[]));
        seen.extend(values.into_iter().filter(|it| !it.0.contains("heap.") && !seen.contains(it)).collect::<Vec<_>>());
    }
    seen.iter().filter(|it| seen.iter().all(|other| other.0 != it.0 || other == *it)).cloned().collect()
}

fn node_attributes(view: &StateView, constants: &[(String, String)]) -> String {
    let pair = |prefix: &str, variable: &Variable| format!("{prefix}{} = {}", variable.name, variable.shown());
    let values = shared_values(view).into_iter().filter(|it| !constants.contains(it));
    let mut lines: Vec<_> = values.map(|(name, text)| format!("{name} = {text}")).collect();
    for (index, thread) in view.threads.iter().enumerate() {
        let Some(frame) = thread.frames.last() else { continue };
        let locals: String = frame.locals.iter().map(|variable| pair(", ", variable)).collect();
        let file = frame.file.as_ref().map_or(String::new(), |file| format!("{file} "));
        let line = tessera_source::line_in_file(frame.line);
        lines.push(format!("t{} {file}{}:{line}{locals}", index + 1, frame.function));
    }
    lines.extend(view.persisted.iter().map(|block| pair("disk ", block)));
    lines.extend(view.buffered.iter().map(|block| pair("buffered ", block)));
    lines.extend((!view.console.is_empty()).then(|| format!("stdout: {}", view.console)));
    lines.extend(view.failure.iter().map(|failure| failure.message.clone()));
    let style = match view.status {
        Status::First => " penwidth = 2",
        Status::Final => " peripheries = 2",
        Status::Failed => " shape = octagon color = red",
        Status::Unsupported => " style = dashed",
        Status::Running => "",
    };
    format!("label = \"{}\"{style} ", lines.iter().map(|line| escape(line) + "\\l").collect::<String>())
}

/// With its edges.
pub(super) fn node(system: &mut System, subject: &Subject, node: Node, constants: &[(String, String)]) -> String {
    let opening = if node == 0 { "digraph states {\n    node [ shape = box fontname = \"monospace\" ]\n" } else { "" };
    let (part, system) = (View { edges: subject.edges, first: node, end: node + 1 }, RefCell::new(system));
    let edge = |_, edge: Edge| {
        format!("label = \"{}\" ", escape(&subject.label(&system.borrow(), edge.from, edge.choice).to_string()))
    };
    let node =
        |_, (node, ()): (Node, ())| node_attributes(&system.borrow_mut().view(subject.state(node), &[]), constants);
    let config = [Config::GraphContentOnly, Config::NodeNoLabel, Config::EdgeNoLabel];
    format!("{opening}{:?}", Dot::with_attr_getters(part, &config, &edge, &node))
}

pub(super) fn ending(subject: &Subject) -> &'static str {
    if subject.is_cut { "    // Later states are left out.\n}\n" } else { "}\n" }
}
