//! What each system call does, and that it works wherever Python code runs.

use tessera_enumerator::findings::Kind;

use crate::support::*;

/// The labels that are offered after `main` and so many further first choices.
fn labels_after(body: &str, steps: usize) -> Vec<String> {
    let mut model = compile(&format!("import random\ndef main():\n    {body}"));
    let at = (0..=steps).fold(model.first(), |at, _| model.choices(at, 0, 1).unwrap()[0].to);
    model.choices(at, 0, usize::MAX).unwrap().iter().map(|step| step.label.to_string()).collect()
}

#[test]
fn a_system_call_works_everywhere() {
    let prelude = "
import contextlib, dataclasses, functools, itertools, collections, copy, enum, heapq
def pick(*ignored): return sys_choose([0, 1])
def produce(): yield pick()
class Thing:
    def __init__(self, picks=False): self.n = picks and pick()
    def __enter__(self): return pick()
    def __exit__(self, *error): heap.left = sys_sched()
    __add__ = __getitem__ = __call__ = __len__ = __index__ = __hash__ = __getattr__ = pick
    def __eq__(self, other): return bool(pick())
    __lt__ = __contains__ = __eq__
    def __repr__(self): return str(pick())
    def __iter__(self): return produce()
    chosen = property(pick)
@contextlib.contextmanager
def managed(): yield pick()
@dataclasses.dataclass
class Record:
    n: int = dataclasses.field(default_factory=pick)
def main():
";
    let expressions = [
        "(lambda: pick())()",
        "[pick() for _ in 'x'][0]",
        "{pick(): 0 for _ in 'x'}.popitem()[0]",
        "sum(pick() for _ in 'x')",
        "next(produce())",
        "Thing(True).n",
        "sorted([0, 1], key=lambda n: n * (pick() or -1))[0]",
        "min([0, 1], key=lambda n: n * (pick() or -1))",
        "next(map(pick, 'x'))",
        "len(list(filter(pick, 'x')))",
        "functools.reduce(pick, 'xy')",
        "functools.partial(pick, 1)()",
        "functools.cache(pick)()",
        "list(itertools.starmap(pick, [()]))[0]",
        "collections.defaultdict(pick)['x']",
        "Record().n",
        "Thing() + 1",
        "Thing()[0]",
        "Thing()()",
        "Thing().chosen",
        "Thing().missing",
        "len(Thing())",
        "int(bool(Thing()))",
        "[0, 1][Thing()]",
        "int(0 in Thing())",
        "int([Thing()] == [0])",
        "[Thing()].count(0)",
        "int((Thing(),) < (Thing(),))",
        "f'{Thing()!r}'",
        "'%s' % (Thing(),)",
        "repr([Thing()])[1]",
        "[*Thing()][0]",
        "Thing()",
    ];
    let statements = [
        "with Thing() as n: sys_write(n)",
        "with managed() as n: sys_write(n)",
        "try: 1 / 0\n    except ZeroDivisionError: n = pick()\n    finally: sys_write(n)",
        "match 1:\n        case 1 if pick(): sys_write(1)\n        case _: sys_write(0)",
        "def inner(n=pick()): sys_write(n)\n    inner()",
        "class Inner: n = pick()\n    sys_write(Inner.n)",
    ];
    let writes = expressions.map(|expression| format!("sys_write({expression})"));
    for body in writes.iter().map(String::as_str).chain(statements) {
        assert_eq!(outputs(&format!("{prelude}    {body}")), ["0", "1"], "{body}");
    }
}

#[test]
fn a_fork_copies_the_heap_the_globals_and_the_calling_thread_alone() {
    let source = "
seen = []
def other(): sys_write('other;')
def main():
    heap.items = items = []
    sys_spawn(other)
    child = sys_fork()
    items.append(child); seen.append(child)
    sys_write(heap.items, seen, ';')";
    let expected = ["[1003] [1003] ;[0] [0] ;other;", "[1003] [1003] ;other;[0] [0] ;"];
    assert_eq!(outputs(source), expected);
}

#[test]
fn exit_ends_the_calling_process_alone() {
    let source = "
def main():
    if sys_fork():
        sys_spawn(sys_write_late)
        exit()
    sys_write('child')
def sys_write_late(): sys_write('late')";
    assert_eq!(outputs(source), ["child"]);
}

#[test]
fn blocks_are_copied_in_and_out() {
    let source = "
def main():
    block = [1]
    sys_bwrite('b', block)
    block.append(2)
    sys_bread('b').append(3)
    print(sys_bread('b'), sys_bread('other'), sep='|', end='.')";
    assert_eq!(outputs(source), ["[1]|None."]);
}

#[test]
fn the_first_block_written_is_a_crashs_highest_bit() {
    let mut model = compile("def main():\n    for key in 'aba': sys_bwrite(key, 1)\n    sys_crash()\n    sys_sched()");
    let trace = ["main", "bwrite", "bwrite", "bwrite", "2"].map(|text| tessera_enumerator::Label::Text(text.into()));
    let end = end_of(&mut model, &trace);
    let view = model.state(end).unwrap().view;
    assert_eq!((view.persisted.len(), view.persisted[0].name.as_str(), view.buffered.len()), (1, "a", 0));
}

#[test]
fn choices_have_their_documented_labels() {
    assert_eq!(labels_after("sys_choose([1, 1, '1', True])", 0), ["choose 1", "choose 1 (2)", "choose True"]);
    assert_eq!(labels_after("same = []; sys_choose([same, same, []])", 0), ["choose []", "choose [] (2)"]);
    assert_eq!(labels_after("sys_read()", 0), ["choose 0", "choose 1"]);
    assert_eq!(labels_after("random.randint(3, 4)", 0), ["choose 3", "choose 4"]);
    assert_eq!(labels_after("sys_spawn(main); sys_sched()", 1), ["t1", "t2"]);
    assert_eq!(labels_after("sys_bwrite(0, 0); sys_crash()", 1), ["0", "1"]);
    assert_eq!(labels_after("exit()", 0), ["exit"]);
    assert_eq!(check("def main():\n    sys_choose([])").verdict(), [(Kind::Exception, 2)]);
}

#[test]
fn the_top_level_may_write_and_may_seem_to_call_main() {
    let source =
        "from mosaic import *\nprint('top')\ndef main(): sys_write('main')\nmain()\nif __name__ == '__main__': main()";
    assert_eq!(outputs(source), ["top\nmain"]);
    assert!(try_compile("1 / 0\ndef main(): pass", &[]).is_err_and(|error| error.problem.line == Some(1)));
}

#[test]
fn a_define_replaces_every_top_level_assignment() {
    let source = "N = 1\nN, M = 2, 3\ndef main(): sys_write(N, M, NAME)";
    assert_eq!(Checked::of(try_compile(source, &[("N", "7"), ("NAME", "x y")]).ok().unwrap()).outputs(), ["7 3 x y"]);
}
