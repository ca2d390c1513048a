//! What CPython cannot vouch for: refusals, `random` as choices, and which values are one state.

mod support;

use support::run_script;
use tessera_interpreter::machine::{Machine, Pause};
use tessera_interpreter::source::Source;

#[test]
fn what_is_not_supported_is_refused_by_name_and_cannot_be_caught() {
    for (statement, name) in [
        ("import random; random.random() < random.random()", "random.random"),
        ("import random; {random.uniform(0, 1) * 2}", "random.uniform"),
        ("import random; random.Random(1)", "random.Random"),
        ("import random; random.choices('ab', [1, 1e-7])", "random.choices"),
        ("import math; math.gamma(1)", "math.gamma"),
        ("import math; math.asinh(1)", "math.asinh"),
        ("from math import gamma; gamma(1)", "math.gamma"),
        ("import math; hasattr(math, 'gamma')", "math.gamma"),
        ("import sys; getattr(sys.stdout, 'buffer', None)", "buffer"),
        ("(lambda: 0).__code__", "function.__code__"),
        ("type('C', (list,), {'__getattr__': print})().__sizeof__()", "__sizeof__"),
        ("super(bool, True).__sizeof__()", "__sizeof__"),
        ("object.__getattribute__(1, '__sizeof__')", "__sizeof__"),
        ("print(__file__)", "__file__"),
        ("import collections; collections.UserDict()", "collections.UserDict"),
        ("import functools; functools.cache(len).cache_info()", "cache_info"),
        ("import copy; copy.copy(iter([]))", "copying an iterator"),
        ("import copy; copy.copy(type('C', (), {'__getstate__': dict})())", "__getstate__"),
        ("import enum; type(enum.Flag)('F', (enum.Flag,), {}, boundary=1)", "boundary"),
        ("import sys; sys.stdout = None", "module's attribute"),
        ("import json; json.dumps(1)", "json"),
        ("vars()", "vars()"),
        ("eval('1')", "eval()"),
        ("object.__subclasses__()", "__subclasses__"),
    ] {
        let printed = run_script(&format!("try:\n    {statement}\nexcept BaseException:\n    print('caught')\n"), None);
        assert!(
            printed.starts_with("line 2: ") && printed.contains(name) && printed.contains("support"),
            "{statement}: {printed}"
        );
    }
}

#[test]
fn a_name_that_cpython_lacks_too_is_a_mistake_with_a_hint() {
    for (statement, class) in
        [("import random; random.choise", "AttributeError"), ("from random import choise", "ImportError")]
    {
        let printed = run_script(statement, None);
        assert!(printed.contains(class) && printed.contains("Did you mean: 'choice'?"), "{printed}");
    }
}

#[test]
fn async_syntax_and_except_star_are_rejected_where_cpython_rejects_them() {
    for (script, problem) in [
        ("await x", "'await' outside function"),
        ("def f(x): await x", "'await' outside async function"),
        ("async def f(x): lambda: await x", "'await' outside async function"),
        ("def f(x): [y async for y in x]", "asynchronous comprehension outside"),
        ("def f(x):\n  async with x: pass", "'async with' outside async function"),
        ("def f(x):\n  async for y in x: pass", "'async for' outside async function"),
        ("async def f(x): yield from x", "'yield from' inside async function"),
        ("async def f(x): yield; return x", "'return' with value in async generator"),
        ("def f():\n  try: pass\n  except* OSError: return", "cannot appear in an except* block"),
        ("while 1:\n  try: pass\n  except* OSError: break", "cannot appear in an except* block"),
    ] {
        let printed = run_script(script, None);
        assert!(printed.contains("SyntaxError") && printed.contains(problem), "{script}: {printed}");
    }
}

#[test]
fn an_uncaught_group_is_reported_as_its_first_member_that_was_raised() {
    let script = "try:\n    [][0]\nexcept IndexError as error:\n    raise ExceptionGroup('g', [OSError(), error])";
    let expected = "line 2: IndexError: list index out of range (in ExceptionGroup: g (2 sub-exceptions))\n";
    assert_eq!(run_script(script, None), expected);
    assert_eq!(run_script(&script.replace(", error]", "]"), None), "line 4: ExceptionGroup: g (1 sub-exception)\n");
}

#[test]
fn random_draws_are_choices() {
    for (draw, printed) in [
        ("seed(1)", "None"),
        ("random() < 0.25", "chance 0.25\nFalse"),
        ("uniform(4, 2) >= 3.5", "chance 0.25\nFalse"),
        ("random() < 1", "True"),
        ("choice('ab')", "choose ['a', 'b']\nb"),
        ("choice({0: 'a', 1: 'b'})", "choose ['a', 'b']\nb"),
        ("randrange(2)", "choose [0, 1]\n1"),
        ("randrange(9, 0, -4)", "choose [9, 5, 1]\n1"),
        ("randint(1, 3)", "choose [1, 2, 3]\n3"),
        ("getrandbits(2)", "choose [0, 1, 2, 3]\n3"),
        ("sample('abc', 2)", "choose ['a', 'b', 'c']\nchoose ['a', 'b']\n['c', 'b']"),
        ("sample('ab', 1, counts=[2, 1])", "choose ['a', 'a', 'b']\n['b']"),
        ("shuffle(xs := [1, 2, 3]) or xs", "choose [1, 2, 3]\nchoose [1, 2]\n[3, 2, 1]"),
        ("choices('ab', k=2)", "choose ['a', 'b']\nchoose ['a', 'b']\n['b', 'b']"),
        ("choices('abc', [0.2, 0.6, 0])", "choose ['a', 'b', 'b', 'b']\n['b']"),
        ("choices('ab', cum_weights=[20, 30])", "choose ['a', 'a', 'b']\n['b']"),
    ] {
        assert_eq!(run_script(&format!("import random\nprint(random.{draw})"), None), format!("{printed}\n"), "{draw}");
    }
}

#[test]
fn containers_keep_no_trace_of_their_history() {
    for (one, other) in [
        ("x = deque([2, 3])", "x = deque([1, 2]); x.popleft(); x.append(3); list(x)"),
        ("x = deque([2, 3], 2)", "x = deque(maxlen=2); x.extend([1, 3, 2]); x.rotate()"),
        ("x = OrderedDict(a=1, b=2)", "x = OrderedDict(b=2, c=0, a=1); del x['c']; x.move_to_end('b')"),
        ("x = Counter('aa')", "x = Counter('ab'); x -= Counter('b'); x['a'] += 1"),
        ("x = [[1]]", "x = deepcopy([[1]])"),
    ] {
        let text = format!("from collections import *\nfrom copy import *\n{one}\nfirst = x\n{other}");
        let mut machine = Machine::new(support::HOST);
        let loaded =
            machine.load(&Source::new(&text).unwrap(), &[], tessera_interpreter::machine::TopLevel::Preamble).unwrap();
        assert!(machine.start(vec![loaded.top_level]).is_ok());
        assert!(matches!(machine.run(&mut 1_000_000), Pause::Finished(_)));
        machine.pin();
        let [first, second] =
            ["first", "x"].map(|name| machine.pack_value(&machine.global(loaded.module, name).unwrap()).ok());
        assert!(first.is_some() && first == second, "{other}");
    }
}
