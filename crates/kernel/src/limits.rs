//! What one step may ask of the operating system. `docs/limits.md` lists these for users.

/// Finished ones count, since they keep their place.
pub const THREADS: usize = 1_000;
/// `sys_crash()` has a choice for each subset of them.
pub const BUFFERED_BLOCKS: usize = 20;
pub const CHOICES: usize = 1 << BUFFERED_BLOCKS;
pub const CONSOLE_BYTES: usize = 5_000_000;
/// Of one write to standard error.
pub const SHOWN_ERROR_CHARACTERS: usize = 5_000;
/// In one step.
pub const INSTRUCTIONS: i64 = 50_000_000;
/// The same at the end of a sprint, which only a long run takes.
pub const SPRINT_INSTRUCTIONS: i64 = 500_000_000;
/// That a symbolic term may have where a concrete one is needed.
pub const SYMBOLIC_VALUES: usize = 256;
/// A query that passes one of these is refused.
pub const SOLVER_CONFLICTS: u64 = 50_000;
pub const SOLVER_GATES: usize = 300_000;
pub const SOLVER_BITS: usize = 4_096;
pub const QUESTION_PATHS: usize = 1_000;
/// That a program which compares times keeps at once, or makes in one step.
pub const CLOCK_READINGS: usize = 50;
/// Of all files and shared pages together.
pub const FILE_BYTES: usize = 2_000_000;
/// Files, directories and symbolic links.
pub const INODES: u32 = 200;
/// Of one process, as on Linux.
pub const DESCRIPTORS: u32 = 1_024;
/// To files, where the power can fail.
pub const UNSYNCED_CHANGES: usize = 64;
/// The different disks that those can make, and the bytes in all of them.
pub const DISK_IMAGES: usize = 20_000;
pub const DISK_IMAGE_BYTES: usize = 50_000_000;

/// Why the kernel refuses a call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Limit {
    Threads,
    BufferedBlocks,
    PowerLosses,
    Console,
    SymbolicValues,
    Solver,
    QuestionPaths,
    InputRange,
    AtomicNesting,
    AtomicLeftTwice,
    LockNesting,
    ClockReadings,
    FileBytes,
    Inodes,
    Descriptors,
    UnsyncedChanges,
    ForeignPath,
    ForeignProcess,
    OutsideSignal,
    LockOfNoFile,
    PageBeyondFile,
    WeakPages,
    CallAtTopLevel,
    CallInProperty,
}

impl Limit {
    /// The others are Tessera's own limits, and say nothing against the program.
    pub fn is_programs_fault(self) -> bool {
        matches!(self, Self::InputRange | Self::AtomicLeftTwice | Self::CallAtTopLevel | Self::CallInProperty)
    }

    pub fn message(self) -> String {
        match self {
            Self::Threads => format!("the model makes more than the limit of {THREADS} threads and processes"),
            Self::BufferedBlocks => {
                format!(
                    "sys_crash() with more than {BUFFERED_BLOCKS} buffered blocks has more than the limit of {CHOICES} choices"
                )
            }
            Self::PowerLosses => format!("a power loss here has more than the limit of {CHOICES} outcomes"),
            Self::SymbolicValues => format!(
                "a concrete number is needed here, but this symbolic one has more than {SYMBOLIC_VALUES} possible values. \
                Narrow its range, or compare it first"
            ),
            Self::InputRange => "the value given for this input is outside its range".into(),
            Self::Solver => "a condition on the symbolic inputs is too hard for the solver to decide".into(),
            Self::QuestionPaths => {
                format!("a property has more than the limit of {QUESTION_PATHS} paths through the symbolic inputs")
            }
            Self::AtomicNesting => format!("atomic blocks are nested deeper than the limit of {}", u8::MAX),
            Self::AtomicLeftTwice => "an atomic block is left twice".into(),
            Self::LockNesting => format!("a lock is held more than the limit of {} times over", u16::MAX),
            Self::ClockReadings => {
                format!("the program compares times, and has more than the limit of {CLOCK_READINGS} at once")
            }
            Self::FileBytes => {
                format!("files and shared pages hold more than the limit of {} MB", FILE_BYTES / 1_000_000)
            }
            Self::Inodes => format!("the program has more than the limit of {INODES} files and directories"),
            Self::Descriptors => format!("a process has more than the limit of {DESCRIPTORS} descriptors"),
            Self::UnsyncedChanges => format!(
                "a power loss here has too many outcomes: the limits are {UNSYNCED_CHANGES} unsynced changes to files, \
                and {DISK_IMAGES} different disks. Sync more often, or write less"
            ),
            Self::ForeignPath => {
                "Tessera does not support paths outside the program's own directory, /tmp and /dev/null".into()
            }
            Self::ForeignProcess => "Tessera does not support a signal to a process outside the program".into(),
            Self::OutsideSignal => {
                "Tessera does not support a signal from outside the program, such as Ctrl+C. Have a child send it"
                    .into()
            }
            Self::LockOfNoFile => "Tessera does not support flock() on a pipe or the console".into(),
            Self::PageBeyondFile => "Tessera does not support a mapped page beyond the end of its file".into(),
            Self::WeakPages => "Tessera does not support shared pages under weak memory".into(),
            Self::CallAtTopLevel => "a property's decorators and defaults may make no system call".into(),
            Self::CallInProperty => "a property may make no system call, print() included".into(),
            Self::Console => format!("the console holds more than the limit of {} MB", CONSOLE_BYTES / 1_000_000),
        }
    }
}
