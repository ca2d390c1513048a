//! Python as a guest of the kernel: the interpreter, with a library whose private functions are the kernel's calls.
//!
//! `boot` goes from a source to a first thread, `run` carries out the kernel's tasks, and `calls` turns what the library
//! asks into calls and their replies back into values. The rest shows states and answers questions.

mod blocks;
mod boot;
mod calls;
mod failure;
mod host;
mod inspect;
mod json;
mod linearizable;
mod offers;
mod options;
mod picture;
mod posix;
mod posix_calls;
mod question;
mod reach;
mod rehearse;
mod run;
mod runaway;
mod shrink;
mod submission;
mod tasks;

pub use boot::{Runtime, is_program};
use tessera_interpreter::machine::{Loaded, Machine, Touched};
use tessera_interpreter::pack::Packed;
use tessera_interpreter::source::{OwnModule, Source};
use tessera_interpreter::value::Value;
use tessera_kernel::guest::{CallMark, MemoryUse, Mode, Reductions};
use tessera_kernel::{Cut, Options, Property};

/// One compiled program.
struct Python {
    machine: Machine,
    source: Source,
    modules: std::rc::Rc<[OwnModule]>,
    program: Loaded,
    options: Options,
    reach: reach::Reach,
    posix: posix::Posix,
    cuts: Vec<Cut>,
    /// See `linearizable::load`.
    checked_call: Option<u32>,
    /// Stands in where a thread or a failure has no frame in the user's file.
    main_line: u32,
    reductions: Reductions,
    offers: offers::Items,
    properties: Vec<Property>,
    /// By `Question::code`.
    questions: Vec<question::Code>,
    /// By an object's mark.
    labels: indexmap::IndexSet<String, rustc_hash::FxBuildHasher>,
    open: Open,
    /// Spare storage.
    packed: Packed,
    uses: Vec<MemoryUse>,
}

/// What goes with the open thread, besides the machine.
#[derive(Default)]
struct Open {
    mode: Mode,
    /// The top level is running, where properties are declared.
    is_top_level: bool,
    /// It has done more than set things up.
    is_script: bool,
    /// In this step.
    has_spun: bool,
    /// Other threads have had their turn before the pending call.
    has_switched: bool,
    /// See `ThreadImage::line`.
    line: Option<u32>,
    /// Of the property that is running. It stands in where a failure has no frame in the user's file.
    property_line: Option<u32>,
    /// Only a rehearsal collects them.
    call_marks: Option<Vec<CallMark>>,
    /// The latest question's.
    answer: Value,
    /// From the latest `Inspect::accesses`. They outlast the thread's being opened again.
    touched: Vec<Touched>,
}
