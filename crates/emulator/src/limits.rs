//! What one step may ask of the operating system. `docs/limits.md` lists these for users.

/// Finished ones count, since they keep their place.
pub const THREADS: usize = 1_000;
/// `sys_crash()` has a choice for each subset of them.
pub const BUFFERED_BLOCKS: usize = 20;
pub const CHOICES: usize = 1 << BUFFERED_BLOCKS;
pub const CONSOLE_BYTES: usize = 5_000_000;
/// Without a system call.
pub const INSTRUCTIONS: i64 = 50_000_000;

/// The limits that depend on more than the calling thread and its memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Limit {
    Threads,
    BufferedBlocks,
    PowerLosses,
    Console,
}

impl Limit {
    pub fn message(self) -> String {
        match self {
            Self::Threads => format!("the model makes more than the limit of {THREADS} threads and processes"),
            Self::BufferedBlocks => {
                format!(
                    "sys_crash() with more than {BUFFERED_BLOCKS} buffered blocks has more than the limit of {CHOICES} choices"
                )
            }
            Self::PowerLosses => format!("a power loss here has more than the limit of {CHOICES} outcomes"),
            Self::Console => format!("the console holds more than the limit of {} MB", CONSOLE_BYTES / 1_000_000),
        }
    }
}
