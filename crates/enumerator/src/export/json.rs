//! MOSAIC's format: `{source, vertices, edges}`.

use std::fmt::Write;

use tessera_kernel::System;
use tessera_kernel::view::{JsonWriter, quote};
use tessera_store::Chunked;

use super::Subject;
use crate::graph::Node;

#[derive(Default)]
pub struct Writer {
    vertices: JsonWriter,
    /// Of the vertices that have been written.
    hashcodes: Chunked<u64>,
    /// The node whose edges are next.
    next: Node,
    has_edges: bool,
}

impl Writer {
    pub(super) fn vertex(&mut self, system: &mut System, subject: &Subject, node: Node) -> String {
        let (state, hashcode) = (subject.state(node), system.digest(subject.state(node)));
        self.hashcodes.push(hashcode);
        let vertex = self.vertices.vertex(system, state, hashcode, subject.depth(node));
        match node {
            0 => format!("{{\n  \"source\": {},\n  \"vertices\": [\n    {vertex}", quote(system.source_text())),
            _ => [",\n    ", &vertex].concat(),
        }
    }

    /// Those of one node. Returns whether there is more.
    pub(super) fn write_edges(&mut self, system: &System, subject: &Subject, text: &mut String) -> bool {
        if self.next == 0 {
            text.push_str("\n  ],\n  \"edges\": [");
        } else if self.next == subject.size {
            text.push_str(if self.has_edges { "\n  ]" } else { "]" });
            text.push_str(if subject.is_cut { ",\n  \"truncated\": true\n}\n" } else { "\n}\n" });
            return false;
        }
        // The search may have gone on since the export began.
        for edge in subject.edges.leaving(self.next).filter(|edge| edge.to < subject.size) {
            let comma = if std::mem::replace(&mut self.has_edges, true) { "," } else { "" };
            let [from, to] = [edge.from, edge.to].map(|node| self.hashcodes.get(node as usize));
            let label = JsonWriter::label(&subject.label(system, edge.from, edge.choice));
            write!(text, "{comma}\n    [\n      \"{from:016x}\",\n      \"{to:016x}\",\n      {label}\n    ]")
                .expect("a string takes anything");
        }
        self.next += 1;
        true
    }
}
