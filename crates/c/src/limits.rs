//! The limits that C adds to the kernel's. `docs/limits.md` lists them.

/// Of one file with all that it includes.
pub const SPLICED_BYTES: usize = 4_000_000;
/// All that a file's macros expand to, level by level.
pub const EXPANDED_BYTES: usize = 8_000_000;
pub const MACRO_DEPTH: usize = 150;
pub const NAMED_TYPES: usize = 1_000;
pub const INCLUDE_DEPTH: usize = 50;
/// Operators in one expression, since the front end recurses on each.
pub const OPERATORS_IN_A_ROW: usize = 400;
/// Commas in one statement or call, for the same reason.
pub const COMMAS_IN_A_ROW: usize = 200;
pub const INSTRUCTIONS_IN_PROGRAM: usize = 2_000_000;
/// Of one variable or allocation, and of all that a process can reach.
pub const OBJECT_BYTES: u64 = 32_000_000;
pub const PROCESS_BYTES: usize = 128_000_000;
pub const CALL_DEPTH: usize = 100_000;
/// A draw with more values is cut.
pub const DRAWN_VALUES: u64 = 10_000;
