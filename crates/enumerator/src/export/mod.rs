//! Writes the searched graph, or one path, in pieces of bounded size.
//!
//! Each state repeats its whole console, so those of a program that prints for ever would fill any disk. What is only a
//! beginning anyway, an incomplete search or an unfinished path, is therefore cut to its first states by size. The
//! deadline cuts all but a complete graph.

mod dot;
mod json;

use std::cell::RefCell;

use serde::Deserialize;
use tessera_deadline::{attempt, is_due_after, suspended};
use tessera_kernel::{Label, State, System};
use tessera_search::{Machine, Reducer};

use crate::explore::Path;
use crate::graph::{Edges, Node};
use crate::{Graph, Model, Search};

const CHUNK_BYTES: usize = 1 << 18;
/// Of all the states of an unfinished search or path.
const CONSOLE_BYTES: usize = 250_000_000;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Dot,
}

pub struct Export {
    writer: Writer,
    /// With the chain of edges that joins its states.
    path: Option<(Path, Edges)>,
    /// Of the graph when the export began, or where it has been cut.
    size: Node,
    /// The states below this one have been written.
    written: Node,
    /// What their consoles leave of the allowance, if there is one.
    console_room: Option<usize>,
    heeds_deadline: bool,
}

enum Writer {
    Json(json::Writer),
    /// With `dot::constants`, from its first state on.
    Dot(Option<Vec<(String, String)>>),
}

impl Writer {
    /// The text of the next state, with whatever comes before it.
    fn state(&mut self, system: &mut System, subject: &Subject, node: Node) -> String {
        match self {
            Self::Json(writer) => writer.vertex(system, subject, node),
            Self::Dot(constants) => {
                let constants = constants.get_or_insert_with(|| dot::constants(system, subject));
                dot::node(system, subject, node, constants)
            }
        }
    }

    /// Writes some of what follows the states. Returns whether there is more.
    fn write_rest(&mut self, system: &System, subject: &Subject, text: &mut String) -> bool {
        match self {
            Self::Json(writer) => writer.write_edges(system, subject, text),
            Self::Dot(_) => {
                text.push_str(dot::ending(subject));
                false
            }
        }
    }
}

/// What is being written. A path lists a state again each time it comes to it.
struct Subject<'a> {
    graph: &'a Graph,
    path: Option<&'a Path>,
    edges: &'a Edges,
    size: Node,
    /// The states from `size` on are left out.
    is_cut: bool,
    reducer: Option<RefCell<&'a mut Reducer>>,
}

impl Subject<'_> {
    fn state(&self, node: Node) -> State {
        self.path.map_or_else(|| self.graph.state(node), |path| path.states[node as usize])
    }

    fn depth(&self, node: Node) -> usize {
        if self.path.is_some() { node as usize } else { self.graph.depth_of(node) }
    }

    /// An edge of a reduced graph goes by its first step.
    fn choice(&self, system: &System, node: Node, edge: usize) -> usize {
        match (self.path, &self.reducer) {
            (Some(path), _) => path.choices[node as usize],
            (None, Some(reducer)) => reducer.borrow_mut().first_choice(system, self.state(node), edge),
            (None, None) => edge,
        }
    }

    fn label(&self, system: &System, node: Node, edge: usize) -> Label {
        system.label_of(self.state(node), self.choice(system, node, edge))
    }
}

impl Model {
    pub fn begin_export(&mut self, format: Format, labels: Option<&[Label]>) {
        let path = labels.map(|labels| {
            let path = self.follow(labels);
            let chain = Edges::chain(path.states.len() as Node);
            (path, chain)
        });
        let search = self.reduced.as_ref().filter(|_| !self.search.is_explored()).map_or(&self.search, |it| &it.search);
        let size = path.as_ref().map_or(search.graph.size(), |(path, _)| path.states.len() as Node);
        let writer = match format {
            Format::Json => Writer::Json(json::Writer::default()),
            Format::Dot => Writer::Dot(None),
        };
        let has_ended = |end: State| self.system.choice_count(end) == 0 && !self.system.is_unsupported(end);
        let is_finished = path.as_ref().map_or(search.is_complete(), |(path, _)| has_ended(path.end()));
        let console_room = (!is_finished).then_some(CONSOLE_BYTES);
        let heeds_deadline = path.is_some() || !is_finished;
        self.export = Some(Export { writer, path, size, written: 0, console_room, heeds_deadline });
        self.is_export_cut = false;
    }

    /// Whether the latest export has left states out.
    pub fn is_export_cut(&self) -> bool {
        self.is_export_cut
    }

    pub fn next_chunk(&mut self) -> Option<String> {
        let Export { writer, path, size, written, console_room, heeds_deadline } = self.export.as_mut()?;
        let (system, Search { graph, reducer, .. }) = match &mut self.reduced {
            Some(reduced) if path.is_none() && !self.search.is_explored() => (&mut reduced.system, &mut reduced.search),
            _ => (&mut self.system, &mut self.search),
        };
        let reducer = reducer.as_mut().map(RefCell::new);
        let edges = path.as_ref().map_or(&graph.edges, |(_, chain)| chain);
        let (path, is_cut) = (path.as_ref().map(|(path, _)| path), self.is_export_cut);
        let mut subject = Subject { graph, path, edges, size: *size, is_cut, reducer };
        let (mut chunk, mut has_more) = (String::new(), true);
        while has_more && chunk.len() < CHUNK_BYTES {
            if *written == subject.size {
                has_more = writer.write_rest(system, &subject, &mut chunk);
                continue;
            }
            let length = system.console_length(subject.state(*written));
            let mut describe = || (!is_due_after(100 + length)).then(|| writer.state(system, &subject, *written));
            let text = match *console_room {
                Some(0) => None,
                _ if *heeds_deadline && *written > 0 => attempt(describe).flatten(),
                _ => suspended(&mut describe),
            };
            match text {
                Some(text) => {
                    chunk.push_str(&text);
                    (*written, *console_room) = (*written + 1, console_room.map(|room| room.saturating_sub(length)));
                }
                None => (subject.size, subject.is_cut) = (*written, true),
            }
        }
        (*size, self.is_export_cut) = (subject.size, subject.is_cut);
        if !has_more {
            self.export = None;
        }
        Some(chunk)
    }
}
