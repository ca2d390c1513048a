//! The parts of Python that are written in Python, so that a thread can pause inside them.

pub const BUILTINS: &str = concat!(
    include_str!("../library/builtins/classes.py"),
    include_str!("../library/builtins/exceptions.py"),
    include_str!("../library/builtins/iteration.py"),
    include_str!("../library/builtins/syntax.py"),
);

/// Each module's name and source. One with a dotted name is an attribute of its parent.
pub const MODULES: &[(&str, &str)] = &[];
