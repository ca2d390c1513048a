//! C as a guest of the kernel.
//!
//! `front` makes typed trees of the sources, `compile` makes a `program` of them and of the C library in `library/`, and
//! `machine` runs that. The rest joins the machine to the kernel: `run` carries out tasks, `system` makes calls, and the
//! others show states and answer questions.

mod boot;
mod compile;
mod front;
mod inspect;
mod library;
mod limits;
mod machine;
mod pages;
mod picture;
mod program;
mod question;
mod rehearse;
mod run;
mod runaway;
mod show;
mod system;
mod watch;

pub use boot::Runtime;
use tessera_kernel::Property;
use tessera_kernel::guest::{Descriptions, Handle};

/// One compiled program.
struct C {
    machine: machine::Machine,
    /// The library's functions and variable that the guest itself needs.
    anchors: boot::Anchors,
    properties: Vec<Property>,
    /// By `Question::code`.
    questions: Vec<question::Code>,
    /// By `Object::label`, each with the type of the object's items.
    labels: indexmap::IndexSet<(String, Option<program::Type>), rustc_hash::FxBuildHasher>,
    open: Open,
    /// What the latest `Inspect::accesses` are called. They outlast the thread's being opened again.
    access_names: Vec<String>,
}

/// What goes with the open thread, besides the machine.
#[derive(Default)]
struct Open {
    /// In this step.
    has_spun: bool,
    /// See `ThreadImage::line`.
    line: Option<u32>,
    /// The kernel has made it for the op that the thread stands at.
    new_handle: Option<Handle>,
    descriptions: Descriptions,
    /// The bytes of shared pages, by mapping, where they are to be shown.
    pages: Vec<(u16, Vec<u8>)>,
    /// The question that is being worked out, and the latest answer.
    question: Option<usize>,
    answer: String,
}
