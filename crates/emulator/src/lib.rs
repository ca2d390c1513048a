//! Threads, processes, console and disk as a state machine. It knows no search.
//!
//! A [`State`] is a few numbers that name interned parts, so two states are equal exactly when their numbers are.
//! `choices` and `calls` are the operating system: what may happen in a state, and what it leads to. `transition` runs
//! Python, once for each distinct thread, memory and input. The rest of the system is in Python, in `library/`.

mod batch;
mod boot;
mod calls;
mod choices;
mod console;
mod context;
mod digest;
mod disk;
mod hazards;
mod host;
pub mod limits;
mod offer;
mod options;
mod question;
mod reduction;
mod rehearsal;
mod runaway;
mod shortcuts;
mod state;
pub mod store;
mod symbolic;
mod transition;
pub mod view;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tessera_interpreter::machine::{Failure, Machine};
use tessera_interpreter::source::Source;
use tessera_interpreter::value::Str;

pub use batch::Batch;
pub use boot::{BootError, Runtime, Setup};
pub use calls::FIRST_THREAD_ID;
pub use choices::{Choice, Label};
pub use context::{Call, Context};
pub use hazards::{Obstacle, Racer};
pub use options::Options;
pub use question::{Answer, Property, PropertyKind, Question};
pub use reduction::{Mark, Reductions, STOP, Traced};
pub use rehearsal::Rehearsal;
pub use state::State;
pub use transition::Request;

/// One model, with every part of every state that has been met so far.
pub struct System {
    machine: Machine,
    source: Source,
    /// The user's module.
    module: u32,
    /// Stands in where a failure has no frame in the user's file.
    main_line: u32,
    options: Options,
    running: host::Running,
    first: State,
    properties: Vec<Property>,

    parts: state::Parts,
    console: console::Console,
    disk: disk::Disk,
    offers: offer::Offers,
    failures: IndexSet<Failure, FxBuildHasher>,
    transitions: transition::Cache,
    shortcuts: shortcuts::Shortcuts,
    symbols: symbolic::Symbols,
    is_reducing: bool,
    reductions: Reductions,
    /// Spare storage for a state's contexts.
    scratch: Vec<u32>,
    footprints: reduction::Footprints,
    accesses: hazards::Accesses,
    digests: digest::Digests,
    /// The function and line of contexts that have been asked for.
    places: FxHashMap<u32, (Str, u32)>,
    /// Watch expressions, compiled once for each set of local names.
    watches: FxHashMap<(String, Vec<String>), Question>,
    /// Instructions run so far, by which a caller can tell that time has passed.
    work: u64,
}

impl System {
    pub fn first(&self) -> State {
        self.first
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// What the parts take up, or are about to.
    pub fn bytes(&self) -> u64 {
        let python = self.machine.atom_bytes() as u64 + self.offers.bytes() + self.symbols.bytes();
        python + self.parts.bytes() + self.console.bytes() + self.disk.bytes() + self.transitions.bytes()
    }
}
