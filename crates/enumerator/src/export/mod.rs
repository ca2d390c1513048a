//! Writes the searched graph, or one path, in pieces of bounded size.

mod dot;
mod json;

use std::cell::RefCell;

use serde::Deserialize;
use tessera_kernel::{Label, State, System};
use tessera_search::Reducer;

use crate::explore::{Path, follow};
use crate::graph::{Edges, Node};
use crate::{Graph, Model, Search};

const CHUNK_BYTES: usize = 1 << 18;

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
    /// Of the graph when the export began.
    size: Node,
}

enum Writer {
    Json(json::Writer),
    Dot(dot::Writer),
}

/// What is being written. A path lists a state again each time it comes to it.
struct Subject<'a> {
    graph: &'a Graph,
    path: Option<&'a Path>,
    edges: &'a Edges,
    size: Node,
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
            let path = follow(&mut self.system, labels);
            let chain = Edges::chain(path.states.len() as Node);
            (path, chain)
        });
        let search = self.reduced.as_ref().filter(|_| !self.search.is_complete()).map_or(&self.search, |it| &it.search);
        let size = path.as_ref().map_or(search.graph.size(), |(path, _)| path.states.len() as Node);
        let writer = match format {
            Format::Json => Writer::Json(json::Writer::default()),
            Format::Dot => Writer::Dot(dot::Writer::default()),
        };
        self.export = Some(Export { writer, path, size });
    }

    pub fn next_chunk(&mut self) -> Option<String> {
        let Export { writer, path, size } = self.export.as_mut()?;
        let (system, Search { graph, reducer, .. }) = match &mut self.reduced {
            Some(reduced) if path.is_none() && !self.search.is_complete() => (&mut reduced.system, &mut reduced.search),
            _ => (&mut self.system, &mut self.search),
        };
        let reducer = reducer.as_mut().map(RefCell::new);
        let edges = path.as_ref().map_or(&graph.edges, |(_, chain)| chain);
        let subject = Subject { graph, path: path.as_ref().map(|(path, _)| path), edges, size: *size, reducer };
        let (mut chunk, mut has_more) = (String::new(), true);
        while has_more && chunk.len() < CHUNK_BYTES {
            has_more = match writer {
                Writer::Json(writer) => writer.write_some(system, &subject, &mut chunk),
                Writer::Dot(writer) => writer.write_some(system, &subject, &mut chunk),
            };
        }
        if !has_more {
            self.export = None;
        }
        Some(chunk)
    }
}
