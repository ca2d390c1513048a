//! `threading` and `queue`, in ordinary scripts.

use tessera_enumerator::RunEnd;
use tessera_enumerator::findings::Kind;

use crate::support::*;

/// Runs each function in a thread, and waits for them all.
fn script(body: &str, targets: &str) -> String {
    format!(
        "from threading import *\nimport queue, time\n{body}\nthreads = [Thread(target=f) for f in [{targets}]]
for t in threads: t.start()\nfor t in threads: t.join()\n"
    )
}

#[test]
fn an_ordinary_script_is_checked_unchanged() {
    let source = "
import threading, time, random

class Counter(threading.Thread):
    total = 0
    lock = threading.Lock()

    def run(self):
        time.sleep(random.random() / 10)
        with Counter.lock:
            Counter.total += 1

def main():
    workers = [Counter() for _ in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    print(Counter.total, workers[0].name, workers[0].is_alive(), threading.current_thread().name)

if __name__ == '__main__':
    main()";
    assert_eq!(outputs(source), ["2 Thread-1 False MainThread\n"]);
    let mut unlocked = check(&source.replace("with Counter.lock", "if True"));
    assert_eq!(unlocked.verdict(), [(Kind::Race, 11)]);
    assert_eq!(unlocked.outputs().len(), 2);
}

#[test]
fn a_blocked_thread_is_no_choice() {
    let source = "
import threading
lock = threading.Lock()
def take(): lock.acquire()
def main():
    lock.acquire()
    sys_spawn(take)
    sys_sched()
    lock.release()
@reachable
def blocked(threads): return [t.blocked for t in threads] == [False, True]";
    let Checked { mut model, report, .. } = check(source);
    let state = end_of(&mut model, &report.witnesses[0].trace);
    assert_eq!(model.choices(state, 0, 9).unwrap().iter().map(|it| it.label.to_string()).collect::<Vec<_>>(), ["t1"]);
    assert_eq!(verdict(&report), []);
}

#[test]
fn a_deadlock_names_who_holds_what_and_the_cycle() {
    let body = "forks = [Lock(), Lock()]\ndef eat(a, b):\n    with forks[a]:\n        with forks[b]: pass";
    let source = script(body, "lambda: eat(0, 1), lambda: eat(1, 0)");
    let words = ["t1 is stuck at line 9, waiting for t2 to end", "for forks[1], which t3 holds", "t2 → t3 → t2"];
    assert_finds(&source, Kind::Deadlock, 6, &words);
    let mut model = check(&source).model;
    let never = model.outcomes(&everything()).unwrap().never_finishing.unwrap();
    assert!(0.0 < never && never < 1.0);
    assert!((0..50).any(|seed| model.run(seed, 999).end == RunEnd::Blocked));
}

#[test]
fn only_an_rlock_can_be_taken_twice() {
    let twice = |kind: &str| script(&format!("lock = {kind}()\ndef f():\n    with lock, lock: print(1)"), "f, f");
    assert_eq!(outputs(&twice("RLock")), ["1\n1\n"]);
    assert_eq!(kinds(&twice("Lock")), [Kind::Deadlock]);
    assert_eq!(kinds("import threading\nthreading.RLock().release()"), [Kind::Exception]);
}

const CONSUMERS: &str = "
ready, items = Condition(), []
def consume():
    with ready:
        TEST not items: ready.wait()
        items.pop()
def produce():
    for _ in range(COUNT):
        with ready:
            items.append(0)
            ready.notify_all()";

#[test]
fn a_condition_needs_while_against_other_consumers_and_spurious_wake_ups() {
    let model = |test: &str, count: &str, targets: &str| {
        script(&CONSUMERS.replace("TEST", test).replace("COUNT", count), targets)
    };
    assert_eq!(kinds(&model("while", "2", "consume, consume, produce")), []);
    assert_eq!(kinds(&model("if", "2", "consume, consume, produce")), [Kind::Exception]);
    assert_eq!(kinds(&model("if", "1", "consume, produce")), []);
    assert_eq!(kinds(&(model("if", "1", "consume, produce") + "# tessera: spurious")), [Kind::Exception]);
    assert_eq!(kinds(&(model("while", "1", "consume, produce") + "# tessera: spurious")), []);
}

#[test]
fn which_waiter_wakes_is_a_choice() {
    let source = "
import threading
ready = threading.Condition()
def sleep(name):
    with ready:
        heap.asleep += name
        ready.wait()
        sys_write(name)
        ready.notify()
def main():
    heap.asleep = ''
    for name in 'ab':
        sys_spawn(sleep, name)
        while name not in heap.asleep: sys_sched()
    with ready: ready.notify()";
    assert_eq!(outputs(source), ["ab", "ba"]);
}

#[test]
fn whether_a_timeout_fires_is_a_choice() {
    for (setup, wait, signal) in [
        ("it = Event()", "it.wait(1)", "it.set()"),
        ("it = Lock(); it.acquire()", "it.acquire(timeout=1)", "it.release()"),
        ("it = Semaphore(0)", "it.acquire(False)", "it.release()"),
        (
            "it = Condition()",
            "(it.acquire(), it.wait(1), it.release())[1]",
            "(it.acquire(), it.notify(), it.release())",
        ),
    ] {
        assert_eq!(
            outputs(&script(setup, &format!("lambda: print({wait}), lambda: {signal}"))),
            ["False\n", "True\n"],
            "{wait}"
        );
    }
}

#[test]
fn an_event_wakes_whoever_waited_when_it_was_set() {
    let mut checked = check(&script("it = Event()", "lambda: print(it.wait()), lambda: (it.set(), it.clear())"));
    assert_eq!((checked.verdict()[0].0, checked.outputs()), (Kind::Deadlock, vec!["True\n".to_owned()]));
}

#[test]
fn a_semaphore_lets_in_so_many() {
    let body = "pool, inside = Semaphore(2), 0\ndef use():\n    global inside\n    with pool:
        with atomic(): inside += 1; assert inside <= MOST\n        with atomic(): inside -= 1";
    assert_eq!(kinds(&script(&body.replace("MOST", "2"), "use, use, use")), []);
    assert_eq!(kinds(&script(&body.replace("MOST", "1"), "use, use, use")), [Kind::Assertion]);
    assert_eq!(kinds("import threading\nthreading.BoundedSemaphore().release()"), [Kind::Exception]);
}

#[test]
fn a_barrier_separates_rounds_and_can_break() {
    let body = "gate = Barrier(2, lambda: print('-', end=''))\ndef go():\n    for n in range(2): print(n, end=''); gate.wait()";
    assert_eq!(outputs(&script(body, "go, go")), ["00-11-"]);
    let body = "gate = Barrier(2)\ndef go():\n    try: gate.wait(1)\n    except BrokenBarrierError: print('x', end='')";
    assert_eq!(outputs(&script(body, "go, go")), ["", "xx"]);
}

#[test]
fn a_queue_is_bounded_and_in_order_and_a_daemon_ends_with_its_process() {
    let source = "
import queue, threading
jobs = queue.Queue(maxsize=1)
def serve():
    while True:
        print(jobs.get(), end='')
        jobs.task_done()
threading.Thread(target=serve, daemon=True).start()
for job in 'abc': jobs.put(job)
jobs.join()
print('.', end='')";
    assert_eq!(outputs(source), ["abc."]);
    assert_eq!(outputs(&source.replace("jobs.join()", "pass")), [".", "a.", "a.b", "a.bc", "ab.", "ab.c", "abc."][1..]);
    assert_finds(&source.replace(", daemon=True", ""), Kind::Deadlock, 6, &["for an item in jobs"]);
}

#[test]
fn a_lock_is_not_fair_but_a_blocked_thread_is_no_excuse() {
    let source = "
import threading
lock = threading.Lock()
def work(me):
    while True:
        with lock:
            heap.last = me
            sys_sched()
def main():
    sys_spawn(work, 0)
    sys_spawn(work, 1)
@always_eventually
def served(): return heap.last == 1";
    assert_eq!(kinds(source), [Kind::Starvation]);
}

#[test]
fn a_script_can_have_properties() {
    let source = script("# tessera: racy=total\ntotal = 0\ndef add():\n    global total\n    total += 1", "add, add");
    assert_eq!(kinds(&format!("{source}@invariant\ndef small(): return total <= 2")), []);
    assert_eq!(kinds(&format!("{source}@at_end\ndef counted(): return total == 2")), [Kind::AtEnd]);
}

#[test]
fn a_queue_heeds_changes_to_its_list() {
    let source = "
import queue
def main():
    jobs = queue.Queue(1)
    jobs.queue.append(1)
    print(jobs.get())
    jobs.put(2)
    jobs.queue.clear()
    jobs.put(3)
    print(jobs.get())";
    assert_eq!(outputs(source), ["1\n3\n"]);
}

#[test]
fn locks_that_are_made_and_dropped_leave_no_trace_in_the_state() {
    let source = "
import threading
def main():
    while True:
        threading.Lock().acquire()
        heap.permits = threading.Semaphore(2)
        heap.turn = not getattr(heap, 'turn', False)
        sys_sched()";
    let checked = check(source);
    assert!(checked.report.never_finishes && checked.progress.states < 10);
}

#[test]
fn a_copy_on_the_disk_has_locks_of_its_own() {
    let source = "
import threading
def main():
    lock, permits = threading.Lock(), threading.Semaphore(2)
    sys_bwrite(0, [lock, permits])
    lock.acquire(), permits.acquire()
    sys_bwrite(1, [lock, permits])
    lock.release()
    print(sys_bread(0), sys_bread(1), lock)
    sys_sync()
@at_end
def is_kept(disk): return disk[0][1]._value == 2 and disk[1][0].locked()";
    assert_eq!(outputs(source), ["[<free>, <Semaphore 2>] [<held by t1>, <Semaphore 1>] <free>\n"]);
}

#[test]
fn a_long_loop_that_only_changes_a_semaphore_is_no_runaway() {
    let source =
        "import threading\npermits = threading.Semaphore(30_000)\nwhile permits.acquire(False): pass\nprint(permits)";
    assert_eq!(outputs(source), ["<Semaphore 0>\n"]);
}

#[test]
fn a_thread_that_polls_an_event_which_nobody_sets_is_stuck() {
    assert_eq!(kinds("import threading\nstop = threading.Event()\nwhile not stop.wait(1): pass"), [Kind::Deadlock]);
}

#[test]
fn a_copy_of_a_semaphore_counts_for_itself() {
    let source = "import copy, threading\none = threading.Semaphore(2)\nother = copy.copy(one)\nother.acquire()\nprint(one, other)";
    assert_eq!(outputs(source), ["<Semaphore 2> <Semaphore 1>\n"]);
}

#[test]
fn a_property_sees_who_waits_on_a_condition() {
    let source = script("ready = Condition()\ndef doze():\n    with ready: ready.wait(1)", "doze");
    assert_eq!(kinds(&(source + "@invariant\ndef awake(): return 'waiting' not in repr(ready)")), [Kind::Invariant]);
}

#[test]
fn replacing_an_event_with_a_new_one_is_no_progress() {
    let source =
        script("def poll():\n    global it\n    while True:\n        it = Event()\n        time.sleep(1)", "poll");
    let checked = check(&source);
    assert_eq!(checked.report.findings[0].threads.len(), 2, "{:?}", checked.report.findings);
}
