//! What would exhaust memory or time in CPython, or has no meaning here, is refused with a message.

mod support;

/// The refusal must get past any handler.
fn assert_refused(setup: &str, expressions: &[&str], message: &str) {
    for expression in expressions {
        let script = format!("{setup}\ntry:\n    {expression}\nexcept BaseException:\n    print('caught')\n");
        let output = support::run_script(&script, None);
        assert!(output.starts_with("line ") && output.contains(message), "{expression} gave {output}");
    }
}

const TOO_LARGE: &str = "MemoryError: a value is larger than the limit of 5000000 items";

#[test]
fn repetition_is_bounded() {
    let repetitions = ["'x' * 10**10", "b'x' * 2**32", "[0] * 10**10", "(0, 1) * 2**31", "items *= 2**62"];
    assert_refused("items = [0]", &repetitions, TOO_LARGE);
}

#[test]
fn collecting_is_bounded() {
    let collections =
        ["list(huge)", "tuple(huge)", "set(huge)", "dict.fromkeys(huge)", "[].extend(huge)", "bytes(10**12)"];
    assert_refused("huge = range(10**12)", &collections, TOO_LARGE);
}

#[test]
fn doubling_is_bounded() {
    let loops = ["while True: text += text", "while True: items += items", "while True: items[:0] = items"];
    assert_refused("text, items = 'x', [0]", &loops, TOO_LARGE);
}

#[test]
fn string_methods_are_bounded() {
    let calls = [
        "text.replace('x', text)",
        "text.join(text)",
        "text.translate({120: text})",
        "('{0}' * 10**5).format(text)",
        "'%(a)s' * 10**5 % {'a': text}",
        "'x'.center(10**10)",
        "'x'.zfill(2**32)",
        "'\\t'.expandtabs(10**9)",
        "(1).to_bytes(10**10)",
    ];
    assert_refused("text = 'x' * 10**5", &calls, TOO_LARGE);
}

#[test]
fn widths_and_precisions_are_bounded() {
    let formats = [
        "f'{1:9999999999}'",
        "f'{1.5:.{10**30}f}'",
        "'%9999999999d' % 1",
        "'%*s' % (-2**63, 1)",
        "'%.*f' % (2**32, 1)",
    ];
    assert_refused("", &formats, TOO_LARGE);
}

const SHARED: &str = "a, b = [], []\nfor _ in range(100):\n    a, b = [a, a], [b, b]";

#[test]
fn the_repr_of_much_shared_data_is_bounded() {
    assert_refused(SHARED, &["repr(a)"], TOO_LARGE);
}

#[test]
fn one_operation_is_bounded() {
    let setup = "a, b = 'x' * 10**6 + 'a', 'x' * 10**6 + 'b'";
    assert_refused(
        setup,
        &["sorted([a, b] * 10**5)", "([a] * 10**6).count(b)", "(a,) * 10**6 is (b,) * 10**6"],
        "one operation would take too long",
    );
}

#[test]
fn loops_around_heavy_operations_run_out_of_instructions() {
    let setup = "n, data, members = 3**300000, b'ab' * 10**6, frozenset(range(10**5))";
    for operation in ["{n}", "n < n", "{data}", "data == data", "data.upper()", "{members}", "members is members"] {
        let script = format!("{setup}\nwhile True:\n    {operation}\n");
        assert_eq!(support::run_script(&script, None), "ran out of instructions\n");
    }
}

#[test]
fn the_repr_of_deep_data_is_bounded() {
    let setup = "deep = []\nfor _ in range(10000):\n    deep = [deep]";
    assert_refused(setup, &["repr(deep)", "f'{deep}'"], "RecursionError: data is nested deeper than the limit");
}

#[test]
fn integers_are_bounded() {
    let integers = [
        "10**10**9",
        "2**10**30",
        "1 << 10**10",
        "while True: n *= n",
        "int('f' * 10**6, 16)",
        "int.from_bytes(b'x' * 10**6)",
    ];
    assert_refused("n = 3", &integers, "MemoryError: an integer is larger than the limit of 500000 bits");
}

#[test]
fn modular_powers_are_bounded() {
    assert_refused("n = 2**400000 + 1", &["pow(3, n, n)", "pow(3, -1, n)"], "would take too long");
}

#[test]
fn values_at_the_limits_work() {
    let script = "print(len('x' * 5000000), len([0] * 5000000), (2**499999).bit_length(), pow(3, 2**2047, 2**2048))";
    assert_eq!(support::run_script(script, None), "5000000 5000000 500000 1\n");
}

#[test]
fn a_long_list_of_objects_is_written_and_searched_within_the_instruction_limit() {
    let class = "class Cell:\n    def __repr__(self): return 'c'\n    def __eq__(self, other): return False";
    let script = format!("{class}\ncells = [[Cell()] for _ in range(20000)]\nprint(len(repr(cells)), [0] in cells)");
    assert_eq!(support::run_script(&script, None), "100000 False\n");
}

#[test]
fn what_is_lacking_is_named() {
    for (expression, name) in [
        ("(-8) ** 0.5", "a complex number"),
        ("range(2**64)", "a range beyond 64 bits"),
        ("chr(0xd800)", "a lone surrogate"),
        ("'a'.encode('gbk')", "the encoding 'gbk'"),
        ("(lambda: 0).__code__", "function.__code__"),
    ] {
        assert_refused("", &[expression], &format!("NotImplementedError: {name}"));
    }
}
