//! Objects as boxes with labels, for pictures.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Handle, Variable};

/// Of one process, and of one object. The rest is folded.
pub const SHOWN_OBJECTS: usize = 60;
pub const SHOWN_FIELDS: usize = 24;

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Record,
    /// Its `text` has all its items.
    Collection,
    /// Something that threads wait for. Its `text` is its state.
    Lock,
    Freed,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ObjectView {
    /// Such as `Node#2`, or `x` for one that a global holds. No other of the process has it.
    pub label: String,
    /// Its type.
    pub kind: String,
    pub shape: Shape,
    pub text: String,
    /// Each name is what would follow the label, such as `.next` or `[0]`.
    pub fields: Vec<Variable>,
    /// How many further fields it has.
    pub more: usize,
    /// Indices of threads, which the kernel works out from `handles`.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub holder: Option<usize>,
    pub waiters: Vec<usize>,
    #[serde(skip)]
    pub handles: Vec<Handle>,
}

/// The labels that a trace has used so far, so that none means two objects.
#[derive(Clone, Default, PartialEq)]
pub struct Labels(FxHashMap<String, u32>);

impl Labels {
    /// Such as `Node#2`.
    pub fn numbered(&mut self, kind: &str) -> String {
        let count = self.0.entry(kind.into()).or_default();
        *count += 1;
        format!("{kind}#{count}")
    }

    /// The name itself, the first time.
    pub fn after(&mut self, name: &str) -> String {
        let label = self.numbered(name);
        if self.0[name] == 1 { name.into() } else { label }
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }
}
