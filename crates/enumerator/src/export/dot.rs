//! Graphviz's format.

use std::cell::RefCell;

use petgraph::dot::{Config, Dot};
use tessera_kernel::System;
use tessera_kernel::view::{StateView, Status, Variable};

use super::Subject;
use crate::graph::{Edge, Node, View};

const LONGEST_LINE: usize = 120;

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

fn node_attributes(view: &StateView) -> String {
    let pair = |prefix: &str, variable: &Variable| format!("{prefix}{} = {}", variable.name, variable.text);
    let mut lines = Vec::new();
    for process in &view.processes {
        let prefix = if view.processes.len() > 1 { format!("{}: heap.", process.pid) } else { "heap.".into() };
        lines.extend(process.heap.iter().map(|variable| pair(&prefix, variable)));
    }
    for (index, thread) in view.threads.iter().enumerate() {
        let Some(frame) = thread.frames.last() else { continue };
        let locals: String = frame.locals.iter().map(|variable| pair(", ", variable)).collect();
        lines.push(format!("t{} {}:{}{locals}", index + 1, frame.function, frame.line));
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
pub(super) fn node(system: &mut System, subject: &Subject, node: Node) -> String {
    let opening = if node == 0 { "digraph states {\n    node [ shape = box fontname = \"monospace\" ]\n" } else { "" };
    let (part, system) = (View { edges: subject.edges, first: node, end: node + 1 }, RefCell::new(system));
    let edge = |_, edge: Edge| {
        format!("label = \"{}\" ", escape(&subject.label(&system.borrow(), edge.from, edge.choice).to_string()))
    };
    let node = |_, (node, ()): (Node, ())| node_attributes(&system.borrow_mut().view(subject.state(node), &[]));
    let config = [Config::GraphContentOnly, Config::NodeNoLabel, Config::EdgeNoLabel];
    format!("{opening}{:?}", Dot::with_attr_getters(part, &config, &edge, &node))
}

pub(super) fn ending(subject: &Subject) -> &'static str {
    if subject.is_cut { "    // Later states are left out.\n}\n" } else { "}\n" }
}
