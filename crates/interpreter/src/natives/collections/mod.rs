//! The methods of lists, tuples, ranges, dicts and sets.

pub mod dicts;
pub mod sequences;
pub mod sets;
pub mod sorting;
