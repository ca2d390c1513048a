//! What one model may ask of the interpreter. `docs/limits.md` lists these for users.

/// Besides the main one.
pub const FILES: usize = 100;
/// Brackets, blocks and prefix operators inside one another.
pub const CODE_NESTING: usize = 100;
/// Operators, attributes, calls and subscripts in a row: each deepens the syntax tree.
pub const OPERATOR_CHAIN: usize = 500;
/// `finally` bodies are compiled once for each way out, which nested ones multiply.
pub const FUNCTION_INSTRUCTIONS: usize = 1_000_000;

/// Frames of the library count too.
pub const CALL_DEPTH: usize = 2_000;
/// Containers inside one another, wherever Rust recurses over them.
pub const DATA_NESTING: usize = 500;
/// Items in one collection, or bytes in one string.
pub const ITEMS: usize = 5_000_000;
pub const INTEGER_BITS: u64 = 500_000;
/// The work of one built-in operation, such as comparing two lists.
pub const OPERATION_INSTRUCTIONS: i64 = 100_000_000;
/// All the values that one process can reach.
pub const LIVE_BYTES: usize = 256 << 20;
/// A packed memory, thread or disk block.
pub const PACKED_BYTES: usize = 32 << 20;
