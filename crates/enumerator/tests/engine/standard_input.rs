//! `input()`, `sys.stdin` and `sys.argv`.

use tessera_enumerator::findings::Kind;

use crate::support::{Checked, assert_unsupported, compile, reduce, try_with};

/// The same in the full search and the reduced one.
fn outputs_given(source: &str, options: &[(&str, &str)]) -> Vec<String> {
    let [full, mut reduced] = [(); 2].map(|()| try_with(source, &[], options).unwrap());
    reduce(&mut reduced);
    let [full, reduced] = [full, reduced].map(|model| {
        let mut checked = Checked::of(model);
        assert!(checked.report.findings.is_empty(), "{:?}", checked.report.findings);
        checked.outputs()
    });
    assert_eq!(full, reduced);
    full
}

#[test]
fn all_ways_of_reading_share_one_position() {
    let source = "
import sys
print([input('? '), sys.stdin.read(2), sys.stdin.readline(1), sys.stdin.readline(), next(sys.stdin)])
print(sys.stdin.readlines(1), [line for line in sys.stdin], [sys.stdin.read(), sys.stdin.readline()])
";
    let printed = "? ['a', '你好', 'b', 'c\\n', '\\n']\n['d\\n'] ['e\\n', 'f'] ['', '']\n";
    assert_eq!(outputs_given(source, &[("stdin", "a\n你好bc\n\nd\ne\nf")]), [printed]);
}

#[test]
fn the_end_of_given_input_is_an_eof_error() {
    let checked = Checked::of(try_with("input()\ninput()\n", &[], &[("stdin", "x\n")]).unwrap());
    assert_eq!(checked.verdict(), [(Kind::Exception, 2)]);
    assert!(checked.report.findings[0].message.contains("EOFError: EOF when reading a line"));
}

#[test]
fn reading_when_no_input_is_given_is_not_the_programs_fault() {
    assert_unsupported("try:\n    input()\nexcept EOFError:\n    print('end')\n", 2, "none is given");
    assert_unsupported("import sys\nfor line in sys.stdin:\n    print(line)\n", 2, "none is given");
}

#[test]
fn threads_take_lines_in_any_order_and_do_not_race() {
    let source = "
import threading
def reader(name):
    line = input()
    if name == 'a':
        print(line)
for name in 'ab':
    threading.Thread(target=reader, args=(name,)).start()
";
    assert_eq!(outputs_given(source, &[("stdin", "1\n2\n")]), ["1\n", "2\n"]);
}

#[test]
fn a_child_reads_on_from_where_its_parent_was() {
    let source = "import os\ninput()\nif os.fork():\n    os.wait()\nprint(input())\n";
    assert_eq!(outputs_given(source, &[("stdin", "1\n2\n3\n")]), ["2\n2\n"]);
}

#[test]
fn the_top_level_of_a_model_reads_input_and_arguments() {
    let source = "import sys\nn = int(input())\ndef main():\n    sys_write(n, input(), sys.argv)\n";
    let options = [("stdin", "1\n2\n"), ("arg", "-v"), ("arg", "a b")];
    assert_eq!(outputs_given(source, &options), ["1 2 ['main.py', '-v', 'a b']"]);
}

#[test]
fn the_options_say_what_the_program_reads() {
    let reads = |source| {
        let options = compile(source).options().clone();
        (options.reads_input, options.reads_arguments)
    };
    assert_eq!(reads("import sys\ninput = 'input()'\nprint(input, file=sys.stderr)"), (false, false));
    assert_eq!(reads("from sys import argv\nprint(argv)"), (false, true));
    assert_eq!(reads("print(input())"), (true, false));
}
