//! The usual litmus tests under partial store order, beside total store order.

use tessera_enumerator::Label;
use tessera_enumerator::findings::Kind;
use tessera_kernel::view::Action;

use crate::support::*;

/// Each body runs in a thread, and keeps what it reads in `seen`. An output is all of that in order of thread, or with
/// none the last values of `x` and `y`.
fn litmus(memory: &str, bodies: &[&str]) -> Vec<String> {
    let mut source = format!("# tessera: preempt memory={memory} racy=x,y,box,table,n,seen\nclass Box: n = 0\n");
    let mut spawns = String::new();
    for (thread, body) in bodies.iter().enumerate() {
        source += &format!("def thread{thread}():\n    seen = ()\n    {body}\n    sys_fence()\n");
        source += &format!("    with atomic(): heap.results[{thread}] = seen\n");
        spawns += &format!("sys_spawn(thread{thread}); ");
    }
    outputs(&format!(
        "{source}def main():
    heap.x = heap.y = 0
    heap.box, heap.table, heap.results = [0, 0], {{}}, [()] * 4
    with atomic(): {spawns}
    sys_join()
    sys_write(*sum(heap.results, ()) or (heap.x, heap.y))"
    ))
}

/// Whether each of `sc`, `tso` and `pso` allows the output. Each must allow all that the one before does.
fn allows(bodies: &[&str], output: &str) -> [bool; 3] {
    let outputs = ["sc", "tso", "pso"].map(|memory| litmus(memory, bodies));
    assert!(outputs.windows(2).all(|pair| pair[0].iter().all(|it| pair[1].contains(it))), "{outputs:?}");
    outputs.map(|outputs| outputs.iter().any(|it| it == output))
}

const NEVER: [bool; 3] = [false; 3];
const ONLY_PSO: [bool; 3] = [false, false, true];

#[test]
fn store_buffering() {
    assert_eq!(allows(&["heap.x = 1; seen = heap.y,", "heap.y = 1; seen = heap.x,"], "0 0"), [false, true, true]);
}

#[test]
fn message_passing_needs_a_fence_in_the_writer_alone() {
    let reader = "seen = heap.y, heap.x";
    assert_eq!(allows(&["heap.x = 1; heap.y = 1", reader], "1 0"), ONLY_PSO);
    assert_eq!(allows(&["heap.x = 1; heap.y = 1; sys_spawn(lambda: 0)", reader], "1 0"), ONLY_PSO);
    assert_eq!(allows(&["heap.x = 1; sys_fence(); heap.y = 1", reader], "1 0"), NEVER);
    assert_eq!(allows(&["heap.box[0] = 1; heap.box[1] = 1", "seen = heap.box[1], heap.box[0]"], "1 0"), ONLY_PSO);
}

#[test]
fn two_plus_two_writes() {
    assert_eq!(allows(&["heap.x = 1; heap.y = 2", "heap.y = 1; heap.x = 2"], "1 1"), ONLY_PSO);
}

#[test]
fn each_location_stays_coherent() {
    let bodies = ["heap.x = 1; heap.y = 1; heap.x = 2", "seen = heap.x, heap.x"];
    assert_eq!(litmus("pso", &bodies), ["0 0", "0 1", "0 2", "1 1", "1 2", "2 2"]);
    assert_eq!(litmus("pso", &[bodies[0], "pass"]), ["2 1"]);
    assert_eq!(litmus("pso", &["heap.x = 1; heap.y = 3; heap.x = 2; seen = heap.x, heap.y", "pass"]), ["2 3"]);
}

#[test]
fn load_buffering_stays_forbidden() {
    assert_eq!(allows(&["seen = heap.x,; heap.y = 1", "seen = heap.y,; heap.x = 1"], "1 1"), NEVER);
}

#[test]
fn readers_agree_on_the_order_of_independent_writes() {
    let bodies = ["heap.x = 1", "heap.y = 1", "seen = heap.x, heap.y", "seen = heap.y, heap.x"];
    let outputs = litmus("pso", &bodies);
    assert!(outputs.len() == 15 && !outputs.iter().any(|it| it == "1 0 1 0"), "{outputs:?}");
}

#[test]
fn new_keys_keep_their_order() {
    let writer = "heap.table['a'] = 1; heap.table['b'] = 2; heap.y = 1; seen = tuple(heap.table)";
    assert_eq!(litmus("pso", &[writer, "pass"]), ["a b"]);
}

#[test]
fn an_object_can_be_published_before_it_is_filled() {
    for (fill, read) in [
        ("it = Box(); it.n = 1", "it.n"),
        ("it = [0]; it[0] = 1", "it[0]"),
        ("it = {0: 0}; it[0] = 1", "it[0]"),
        ("it = (Box(),); it[0].n = 1", "it[0].n"),
        ("it = [Box()]; it[0].n = 1", "it[0].n"),
    ] {
        let reader = format!("it = heap.x; seen = {read} if it else 'none',");
        assert_eq!(allows(&[&format!("{fill}; heap.x = it"), &reader], "0"), ONLY_PSO, "{fill}");
        assert_eq!(litmus("pso", &[&format!("{fill}; sys_fence(); heap.x = it"), &reader]), ["1", "none"], "{fill}");
    }
}

#[test]
fn a_thread_sees_its_own_object_whole_before_and_after_publishing_it() {
    for (body, expected) in [
        ("it = [0]; it[0] = 1; it[0] = 2; heap.x = it; seen = it[0], sum(it)", "2 2"),
        ("it = [0, 0]; it[1] = 1; it.pop(); heap.x = it; seen = tuple(it)", "0"),
        ("it = {}; it['a'] = 1; it.update(b=2); it['c'] = 3; heap.x = it; seen = tuple(it)", "a b c"),
        ("it = {}; it['a'] = 1; del it['a']; heap.x = it; seen = len(it),", "0"),
        ("it = [0]; it[0] = 1; heap.x = [2]; seen = it[0],", "1"),
    ] {
        assert_eq!(litmus("pso", &[body, "sys_sched()"]), [expected], "{body}");
    }
}

#[test]
fn double_checked_locking_needs_a_fence() {
    let source = "# tessera: memory=MEMORY racy=instance,value
import dataclasses, threading
CLASS
lock, instance = threading.Lock(), None
def use():
    global instance
    if instance is None:
        with lock:
            if instance is None:
                fresh = Config(42)
                FENCE
                instance = fresh
    assert instance.value == 42
threading.Thread(target=use).start()
use()";
    for (class, kind) in [
        ("class Config:\n    def __init__(self, value): self.value = value", Kind::Exception),
        ("@dataclasses.dataclass\nclass Config: value: int = 0", Kind::Assertion),
    ] {
        let source = source.replace("CLASS", class);
        let with = |memory: &str, fence: &str| kinds(&source.replace("MEMORY", memory).replace("FENCE", fence));
        assert_eq!(with("tso", "pass"), []);
        assert_eq!(with("pso", "pass"), [kind]);
        assert_eq!(with("pso", "sys_fence()"), []);
    }
}

#[test]
fn fairness_drains_a_store_that_others_keep_passing() {
    let source = "# tessera: memory=pso fairness=FAIRNESS
def idle():
    while True: sys_sched()
def main():
    heap.go = heap.beat = 0
    sys_spawn(idle)
    heap.go = 1
    while True:
        if not heap.beat: heap.beat = 1
        else: heap.beat = 0
        sys_sched()
@always_eventually
def gone(): return heap.go";
    for fairness in ["weak", "strong"] {
        assert!(!kinds(&source.replace("FAIRNESS", fairness)).contains(&Kind::Starvation));
    }
}

#[test]
fn a_flush_is_labelled_with_the_place_of_its_store() {
    let mut model = compile(
        "# tessera: memory=pso
def main():
    heap.x = heap.y = 0
    sys_spawn(lambda: 0)
    heap.x = 1; heap.x = 2; heap.y = 3
    sys_sched()",
    );
    let state = end_of(&mut model, &["main", "spawn"].map(|it| Label::Text(it.into())));
    let steps = model.choices(state, 0, 9).unwrap();
    assert_eq!(
        texts(&steps.iter().map(|it| it.label.clone()).collect::<Vec<_>>()),
        ["t1", "t2", "flush t1", "flush t1 3"]
    );
    assert!(matches!(&steps[3].action, Action::Flush { variable, value } if variable == "heap.y" && value == "3"));
}
