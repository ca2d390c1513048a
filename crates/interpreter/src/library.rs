//! The parts of Python that are written in Python, so that a thread can pause inside them.

pub const BUILTINS: &str = concat!(
    include_str!("../library/builtins/syntax.py"),
    include_str!("../library/builtins/classes.py"),
    include_str!("../library/builtins/exceptions.py"),
    include_str!("../library/builtins/iteration.py"),
);

/// Each module's name and source. One with a dotted name is an attribute of its parent.
pub const MODULES: &[(&str, &str)] = &[
    ("_arguments", include_str!("../library/_arguments.py")),
    ("_mappings", include_str!("../library/_mappings.py")),
    ("abc", include_str!("../library/abc.py")),
    ("bisect", include_str!("../library/bisect.py")),
    (
        "collections",
        concat!(
            include_str!("../library/collections/deque.py"),
            include_str!("../library/collections/dicts.py"),
            include_str!("../library/collections/namedtuple.py"),
        ),
    ),
    ("collections.abc", include_str!("../library/collections/abc.py")),
    ("contextlib", include_str!("../library/contextlib.py")),
    ("copy", include_str!("../library/copy.py")),
    ("dataclasses", include_str!("../library/dataclasses.py")),
    ("enum", include_str!("../library/enum.py")),
    ("functools", include_str!("../library/functools.py")),
    ("heapq", include_str!("../library/heapq.py")),
    ("itertools", include_str!("../library/itertools.py")),
    ("math", include_str!("../library/math.py")),
    ("operator", include_str!("../library/operator.py")),
    ("random", include_str!("../library/random.py")),
    ("string", include_str!("../library/string.py")),
    ("sys", include_str!("../library/sys.py")),
    ("typing", include_str!("../library/typing.py")),
];
