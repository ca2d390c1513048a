//! Each kind of finding, with its line and its sentence.

use tessera_enumerator::findings::Kind;

use crate::support::*;

#[test]
fn a_failure_is_blamed_on_the_innermost_line_of_the_model() {
    let source =
        "def half(n):\n    return sorted([1, 2], key=lambda x: x // n)\ndef main():\n    half(sys_choose([1, 0]))";
    assert_finds(source, Kind::Exception, 2, &["t1", "ZeroDivisionError"]);
    assert_finds("def main():\n    assert sys_choose([1, 0]), 'zero'", Kind::Assertion, 2, &["zero"]);
}

#[test]
fn the_search_goes_on_beside_a_failure() {
    let mut checked = check("def main():\n    n = sys_choose([0, 1, 2])\n    assert n != 1\n    sys_write(4 // n)");
    assert_eq!(checked.verdict(), [(Kind::Assertion, 3), (Kind::Exception, 4)]);
    assert_eq!(checked.outputs(), ["2"]);
}

#[test]
fn a_loop_without_a_system_call_is_a_runaway() {
    let source = "def is_locked():\n    return True\ndef main():\n    while is_locked():\n        pass";
    assert_finds(source, Kind::Runaway, 4, &["sys_sched()"]);
}

const CROSSED_LOCKS: &str = "
def take(first, second):
    while heap.held[first]: sys_sched()
    heap.held[first] = True
    sys_sched()
    while heap.held[second]: sys_sched()
    heap.held[first] = False
def tick():
    while True:
        heap.beat = not heap.beat
        sys_sched()
def main():
    heap.held, heap.beat = [False, False], False
    sys_spawn(take, 0, 1)
    sys_spawn(take, 1, 0)
";

#[test]
fn a_deadlock_says_who_is_stuck_where_and_on_what() {
    let words = ["t2 is stuck in take() at line 6", "t3 is stuck", "heap.held = [True, True]"];
    assert_finds(CROSSED_LOCKS, Kind::Deadlock, 6, &words);
}

#[test]
fn daemon_is_suggested_only_for_a_thread_that_may_be_an_idle_server() {
    assert!(!check(CROSSED_LOCKS).report.findings[0].message.contains("@daemon"));
    let server = "def serve():\n    while True: sys_sched()\ndef main():\n    sys_spawn(serve)";
    assert_finds(server, Kind::Deadlock, 2, &["@daemon"]);
}

#[test]
fn a_deadlock_is_found_beside_a_thread_that_keeps_working() {
    let checked = check(&format!("{CROSSED_LOCKS}    sys_spawn(tick)"));
    assert_eq!(checked.verdict(), [(Kind::Deadlock, 6)]);
    assert_eq!(checked.report.findings[0].threads.iter().map(|it| it.thread).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_daemon_may_idle() {
    let checked = check("@daemon\ndef serve():\n    while True: sys_sched()\ndef main():\n    sys_spawn(serve)");
    assert!(checked.verdict().is_empty() && checked.report.never_finishes);
}

#[test]
fn going_round_for_ever_is_a_livelock_only_where_another_path_finishes() {
    let source = "def main():\n    heap.x = 0\n    if sys_choose(WAYS):\n        while True: heap.x ^= 1; sys_sched()";
    assert_finds(&source.replace("WAYS", "[0, 1]"), Kind::Livelock, 4, &["never finish"]);
    let endless = check(&source.replace("WAYS", "[1]"));
    assert!(endless.verdict().is_empty() && endless.report.never_finishes);
}

const COUNTER: &str = "
def add():
    seen = heap.total
    sys_sched()
    heap.total = seen + 1
def main():
    heap.total = 0
    sys_spawn(add)
    sys_spawn(add)
";

#[test]
fn a_false_property_shows_what_it_read() {
    let with = |decorator: &str, condition: &str| format!("{COUNTER}@{decorator}\ndef good():\n    return {condition}");
    assert_finds(&with("invariant", "heap.total < 2"), Kind::Invariant, 11, &["good()", "heap.total = 2"]);
    assert_finds(&with("at_end", "heap.total == 2"), Kind::AtEnd, 11, &["heap.total = 1"]);
    assert_finds(&with("always_eventually", "heap.total == 2"), Kind::Starvation, 11, &["heap.total = 1"]);
    assert_finds(&with("reachable", "heap.total == 3"), Kind::Unreachable, 11, &["no state"]);
}

#[test]
fn a_reachable_property_has_a_shortest_witness() {
    let checked = check(&format!("{COUNTER}@reachable\ndef counted():\n    return heap.total == 1"));
    assert_eq!(checked.verdict(), []);
    assert_eq!(texts(&checked.report.witnesses[0].trace), ["main", "spawn", "spawn", "t2", "t2"]);
}

#[test]
fn a_property_sees_the_console_the_persisted_blocks_and_the_live_threads() {
    let source = "
def main():
    step = 1
    sys_write('hi')
    sys_bwrite('kept', 1)
    sys_sync()
    sys_bwrite('buffered', 2)
    sys_sched()
@reachable
def seen(stdout, disk, threads):
    [t] = threads or [None]
    return (stdout, disk) == ('hi', {'kept': 1}) and t and (t.id, t.name, t.line, t.locals, t.blocked) == (1001, 'main', 8, {'step': 1}, False)";
    assert_eq!(check(source).verdict(), []);
}

#[test]
fn a_property_changes_nothing_and_makes_no_system_call() {
    let meddling = check(&format!("{COUNTER}@invariant\ndef meddle():\n    heap.total += 5\n    return True"));
    assert_eq!(meddling.progress.states, check(COUNTER).progress.states);
    assert_finds(&format!("{COUNTER}@invariant\ndef noisy():\n    print(1)"), Kind::Exception, 12, &["no system call"]);
}
