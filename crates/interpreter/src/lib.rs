//! Python source to bytecode, and a machine that pauses at host calls. It knows no operating system.
//!
//! `source` cleans and parses, `compile` makes `bytecode`, `machine` runs it over `value`s with the help of `natives`
//! and the Python `library`, and `pack` turns a paused thread and its memory into canonical bytes and back.

pub mod bytecode;
mod compile;
pub mod interrupt;
mod library;
pub mod limits;
pub mod machine;
pub mod natives;
pub mod pack;
pub mod source;
pub mod value;
