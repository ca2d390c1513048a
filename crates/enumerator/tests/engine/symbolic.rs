//! One symbolic input gives what a choice among all its values gives.

use tessera_enumerator::Limits;
use tessera_enumerator::findings::Kind;

use crate::support::{
    Checked, Dice, ShownOnFailure, assert_finds, assert_unsupported, check, outputs, reduced, seeds, try_with,
};

fn expression(dice: &mut Dice, depth: usize) -> String {
    const FORMS: &[&str] = &[
        "$ + $",
        "$ - $",
        "$ * $",
        "$ // $",
        "$ % $",
        "$ // 4",
        "$ % 8",
        "$ & $",
        "$ | $",
        "$ ^ $",
        "$ << 3",
        "$ >> 1",
        "1 << y",
        "$ >> y",
        "-$",
        "~$",
        "$ < $",
        "$ <= $",
        "$ == $",
        "$ != $",
        "$ > $",
        "$ >= $",
        "not $",
        "$ and $",
        "abs($)",
        "min($, $)",
        "$ ** 2",
        "divmod($, 3)[1]",
        "$ if $ else $",
        "$ in range(-2, 7, 3)",
        "$ in (1, 2)",
        "[3, 1, 2][$]",
        "len(str($))",
        "{0: 5}.get($, 1)",
        "int($ / 2)",
        "isinstance($, bool)",
        "($ < 1) is True",
        "$ * 2**40 // 3**20",
        "sorted([$, $])[0]",
        "len('ab' * y)",
        "$.bit_length()",
        "sum([$, $])",
        "len(f'{$}')",
    ];
    if depth == 0 {
        return dice.pick(&["x", "x", "x", "y", "y", "(0)", "(1)", "(3)", "(-2)", "True"]).into();
    }
    let form = dice.pick(FORMS);
    let fill = |letter: char| {
        if letter == '$' {
            let lower = dice.below(depth);
            expression(dice, lower)
        } else {
            letter.into()
        }
    };
    format!("({})", form.chars().map(fill).collect::<String>())
}

/// `int` makes each result concrete, so that the outputs can be compared.
fn program(seed: u64) -> String {
    let dice = &mut Dice::new(seed);
    let [value, test, stored, asserted] = [3, 2, 2, 2].map(|depth| expression(dice, depth));
    format!(
        "def other(x, y):
    heap.v = {stored}
def main():
    heap.v = 0
    x, y = pick('x', -5, 6), pick('y', -1, 2)
    sys_spawn(other, x, y)
    sys_sched()
    if {test}:
        result = {value}
        sys_write(int(x), int(y), int(result), type(result).__name__)
    assert {asserted} != heap.v + 2
@invariant
def small():
    return heap.v < 6
"
    )
}

#[test]
fn symbolic_and_enumerated_inputs_agree() {
    for seed in seeds(150) {
        let text = ShownOnFailure(program(seed));
        let symbolic = format!("pick = sys_symbolic\n{}", text.0);
        let mut listed = check(&format!("pick = lambda name, low, high: sys_choose(range(low, high + 1))\n{}", text.0));
        let mut found = check(&symbolic);
        assert_eq!((found.outputs(), found.verdict()), (listed.outputs(), listed.verdict()));
        let mut small = reduced(&symbolic);
        small.search(Limits::default(), f64::INFINITY);
        assert_eq!(crate::support::verdict(&small.report()), listed.verdict());

        for finding in &found.report.findings {
            let inputs: Vec<_> = finding.inputs.iter().map(|it| format!("{}={}", it.name, it.text)).collect();
            let mut fixed = try_with(&symbolic, &[], &[("inputs", &inputs.join(","))]).unwrap();
            let shown = fixed.report_path(&finding.trace).findings;
            assert!(shown.iter().any(|it| (it.kind, it.line) == (finding.kind, finding.line)), "{finding:?}");
        }
    }
}

fn inputs(checked: &Checked) -> Vec<i64> {
    checked.report.findings[0].inputs.iter().map(|input| input.text.parse().unwrap()).collect()
}

#[test]
fn thirty_two_bit_inputs_are_solved_for() {
    let bench = |name: &str| check(&std::fs::read_to_string(format!("../../tests/bench/models/{name}.py")).unwrap());
    assert_eq!(inputs(&bench("symbolic-equation")), [2863311862]);
    let [low, high] = inputs(&bench("symbolic-midpoint"))[..] else { panic!("two inputs") };
    assert!(low <= high && high < 1 << 31 && low + high >= 1 << 31);
    assert_eq!(bench("symbolic-abs").verdict(), []);
}

#[test]
fn written_terms_stay_terms_in_forks_and_on_the_disk() {
    let source = "
def main():
    x = sys_symbolic('x', 0, 2**32)
    sys_bwrite(0, (x + 1) * 2)
    if sys_fork():
        print(f'x={x}', [sys_bread(0) - sys_symbolic('x', 0, 9)])
    elif x > 5 and x < 3:
        print('never')
";
    assert_eq!(outputs(source), ["x=x [(x + 1) * 2 - x_2]\n"]);
}

#[test]
fn a_term_never_passes_for_its_text_or_its_class() {
    let prelude = "
class Box:
    def __init__(self, n): self.n = n
    def __bool__(self): return self.n > 0
    def __len__(self): return self.n
    def __str__(self):
        text = f'{self.n}'
        assert text != '1'
        return text
";
    for body in [
        "print(f'{x}' == '1')",
        "print(t := f'{x}'); assert t != '1'",
        "print(f\"{len(f'{x * 9}')}\")",
        "print(Box(x))",
        "print(bool(Box(x)), len(Box(x)), x.__class__)",
        "try: raise ValueError(f'{x}')\n    except ValueError as error: assert str(error) != '1'",
        "sys_bwrite(frozenset([x]), 7); print(sys_bread(frozenset([1])))",
    ] {
        let [symbolic, listed] = ["sys_symbolic('x', 0, 2)", "sys_choose(range(3))"].map(|input| {
            let mut checked = check(&format!("{prelude}def main():\n    x = {input}\n    {body}"));
            (checked.outputs(), checked.verdict())
        });
        assert_eq!(symbolic, listed, "{body}");
    }
    let shown = "class Box:\n    def __repr__(self): return f'<{heap.x}>'\ndef main():\n    heap.x = sys_symbolic('x', 0, 9999)\n    print(Box())";
    assert_eq!(outputs(shown), ["<x>\n"]);
}

#[test]
fn a_property_that_reads_the_console_sees_numbers() {
    let source =
        "def main():\n    print(sys_symbolic('x', 0, 3))\n@at_end\ndef p(stdout):\n    return '2' not in stdout";
    assert_finds(source, Kind::AtEnd, 4, &["For x = 2"]);
}

#[test]
fn a_key_is_concrete_and_a_large_index_is_refused() {
    let start = "def main():\n    x = sys_symbolic('x', 0, 1000)\n    ";
    assert_eq!(outputs(&format!("{start}sys_bwrite(1, 'a'); sys_write(sys_bread(x % 2))")), ["None", "a"]);
    assert_unsupported(&format!("{start}list(range(2000))[x]"), 3, "more than 256 possible values");
}

#[test]
fn a_loop_on_a_known_condition_repeats_its_state() {
    let source = "def main():\n    x = sys_symbolic('x', 0, 2**32)\n    while x == 77:\n        sys_sched()";
    let checked = check(source);
    assert_eq!((checked.verdict()[0].0, inputs(&checked)), (Kind::Deadlock, vec![77]));
}

#[test]
fn a_query_past_its_budget_leaves_the_search_incomplete() {
    let inputs = "heap.x, heap.y = sys_symbolic('x', 0, 2**4000), sys_symbolic('y', 0, 2**4000)";
    let hard = "heap.x * heap.y != 12345";
    for (rest, line) in [(format!("    assert {hard}"), 3), (format!("@invariant\ndef p(): return {hard}"), 4)] {
        assert_unsupported(&format!("def main():\n    {inputs}\n{rest}"), line, "too hard for the solver");
    }
}
