//! A small operating system whose every decision is a choice, which makes it a state machine. It knows no language.
//!
//! | Folder      | Holds                                                                                        |
//! | ----------- | -------------------------------------------------------------------------------------------- |
//! | `os`        | The system calls, a file for each subject. Start here.                                       |
//! | `guest`     | What the kernel asks of a language, and the calls that a language can make                   |
//! | `state`     | A [`State`] is a few ids of interned parts, so two are equal exactly when their ids are      |
//! | `step`      | The choices in a state and where each leads, with what spares the guest from running twice   |
//! | `reduction` | What a reducing search needs besides: symmetry and footprints                                |
//! | `symbolic`  | Path conditions and their solver                                                             |
//! | `view`      | States and steps for people                                                                  |

mod duties;
pub mod guest;
mod hazards;
mod invocation;
pub mod limits;
mod model;
mod options;
mod os;
mod question;
mod reduction;
mod rehearsal;
mod searching;
mod shrink;
mod state;
mod step;
mod symbolic;
pub mod view;

use guest::{Guest, Tables};
pub use hazards::{Obstacle, ObstacleKind, Racer};
pub use invocation::{Invocation, Setup};
pub use options::{Fairness, Language, Memory, Options, Stdout, settings_in};
pub use os::{CUT_SHORT, ConsoleId, FIRST_THREAD_ID, Owner, PendingWrite, WriteKind};
pub use question::{Property, Question, Viewpoint, Wants};
pub use rehearsal::Rehearsal;
pub use shrink::{Cut, Shrink};
pub use state::{ProcessIndex, State};
pub use step::{Choice, Label, Request, Sprint, draw};

/// One program on the kernel, with every part of every state that has been met so far.
pub struct System {
    kernel: Kernel,
    guest: Box<dyn Guest>,
    first: State,
    properties: Vec<Property>,
    transcripts: step::Transcripts,
    shortcuts: step::Shortcuts,
    memos: Memos,
}

/// All but the guest, so that a running guest can call it.
struct Kernel {
    options: Options,
    parts: state::Parts,
    tables: Tables,
    process_tables: os::ProcessTables,
    file_systems: os::FileSystems,
    objects: os::Objects,
    reduction: reduction::Reduction,
    /// Some question has asked who is in a wait queue, which only the threads themselves can tell.
    are_sleepers_seen: bool,
    /// Instructions run so far, by which a caller can tell that time has passed.
    work: u64,
    /// The one that is under way.
    sprint: Option<Sprint>,
}

/// What the guest has been asked about parts of states, and would answer the same again.
#[derive(Default)]
struct Memos {
    accesses: hazards::Accesses,
    digests: state::Digests,
    duties: duties::Duties,
    places: view::Places,
    watches: question::Watches,
}

impl System {
    /// Runs the program's top level. With `is_reducing`, the states are for a reducing search: see `reduction`.
    pub fn boot(guest: Box<dyn Guest>, options: Options, is_reducing: bool) -> Result<Self, Box<guest::BootError>> {
        let (tables, objects, reduction, are_sleepers_seen, work, sprint) = Default::default();
        let (process_tables, file_systems) = (os::ProcessTables::new(&options), os::FileSystems::new(&options));
        let mut parts = state::Parts::default();
        // A signal can stop a thread in any call.
        parts.has_waits = options.has_interrupts;
        let kernel = Kernel {
            options,
            parts,
            tables,
            process_tables,
            file_systems,
            objects,
            reduction,
            are_sleepers_seen,
            work,
            sprint,
        };
        let (first, properties, transcripts, shortcuts, memos) = Default::default();
        let mut system = Self { kernel, guest, first, properties, transcripts, shortcuts, memos };
        system.first = system.run_top_level().map_err(|error| system.explain(*error))?;
        system.properties = system.guest.properties();
        if is_reducing {
            system.kernel.reduction.enable(&system.kernel.options, &system.properties);
            system.kernel.keep_first_holder_in_place(system.first);
            system.guest.reduce(system.kernel.reduction.enabled);
        }
        Ok(system)
    }

    fn explain(&self, mut error: guest::BootError) -> Box<guest::BootError> {
        if error.failure.as_ref().is_some_and(|failure| failure.kind == guest::FailureKind::Unsupported) {
            error.problem.code = tessera_source::ProblemCode::Unsupported;
        }
        Box::new(guest::BootError { options: Some(self.options().clone()), ..error })
    }

    pub fn options(&self) -> &Options {
        &self.kernel.options
    }

    /// From now on what is printed is no part of a state, unless a property reads it.
    pub fn forget_console(&mut self) {
        self.kernel.options.forgets_console = !self.is_console_read();
        if self.kernel.options.forgets_console {
            self.guest.forget_console();
        }
    }

    /// Where shrinking has made a difference, in the steps taken so far.
    pub fn cuts(&self) -> &[Cut] {
        self.guest.cuts()
    }

    pub fn after_first_step(&mut self) -> State {
        self.take_step(self.first, Choice::Call(0))
    }

    /// `None` is the main file.
    pub fn file_of(&self, line: u32) -> Option<String> {
        self.guest.file_of(line)
    }

    pub fn source_text(&self) -> &str {
        self.guest.source_text()
    }
}
