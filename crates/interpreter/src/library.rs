//! The parts of Python that are written in Python, so that a thread can pause inside them.

/// The text of these files, joined.
macro_rules! python {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../library/", $file))),*) };
}

pub const BUILTINS: &str = python!(
    "builtins/syntax.py",
    "builtins/classes.py",
    "builtins/slots.py",
    "builtins/exceptions.py",
    "builtins/iteration.py"
);

/// Each module's name and source. One with a dotted name is an attribute of its parent.
pub const MODULES: &[(&str, &str)] = &[
    ("_arguments", python!("_arguments.py")),
    ("_bytearray", python!("_bytearray.py")),
    ("_coroutines", python!("_coroutines.py")),
    ("_groups", python!("_groups.py")),
    ("_mappings", python!("_mappings.py")),
    ("_unknown", python!("_unknown.py")),
    ("abc", python!("abc.py")),
    ("argparse", python!("argparse.py")),
    ("bisect", python!("bisect.py")),
    ("collections", python!("collections/deque.py", "collections/dicts.py", "collections/namedtuple.py")),
    ("collections.abc", python!("collections/abc.py")),
    ("contextlib", python!("contextlib.py")),
    ("copy", python!("copy.py")),
    ("dataclasses", python!("dataclasses.py")),
    ("enum", python!("enum.py")),
    ("functools", python!("functools.py")),
    ("heapq", python!("heapq.py")),
    ("itertools", python!("itertools.py")),
    ("math", python!("math.py")),
    ("operator", python!("operator.py")),
    ("random", python!("random.py")),
    ("string", python!("string.py")),
    ("sys", python!("sys.py")),
    ("typing", python!("typing.py")),
];

pub const COROUTINES: &str = "_coroutines";
pub const GROUPS: &str = "_groups";

/// Builtins that few programs use, each with its module, which is loaded only for a program that mentions one.
pub const RARE_BUILTINS: &[(&str, &str)] = &[
    ("bytearray", "_bytearray"),
    ("aiter", COROUTINES),
    ("anext", COROUTINES),
    ("BaseExceptionGroup", GROUPS),
    ("ExceptionGroup", GROUPS),
];
