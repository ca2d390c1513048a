//! `multiprocessing`, and `ProcessPoolExecutor`.

use tessera_enumerator::findings::Kind;

use crate::support::{Dice, ShownOnFailure, assert_finds, assert_unsupported, check, seeds};

const IMPORTS: &str = "from multiprocessing import *
def start(function, *args, **options):
    child = Process(target=function, args=args, **options)
    child.start()
    return child
";

fn finds(script: &str, expected: &[Kind]) -> Vec<String> {
    super::finds(&format!("{IMPORTS}{script}"), expected)
}

fn prints(script: &str, expected: &[&str]) {
    super::prints(&format!("{IMPORTS}{script}"), expected);
}

#[test]
fn a_child_has_its_own_memory_name_and_exit_code() {
    let script = "items = []
def work():
    items.append(1)
    print(current_process().name, parent_process().name)
    sys.exit(3)
try:
    child = start(work)
finally:
    items.append(2)
child.join()
print(items, child.exitcode, child.is_alive())";
    prints(script, &["Process-1 MainProcess\n[2] 3 False\n"]);
    finds("try:\n    start(lambda: 1 / 0)\nexcept ZeroDivisionError:\n    pass", &[Kind::Exception]);
}

#[test]
fn the_end_of_the_program_waits_for_children_and_stops_daemons() {
    prints("start(print, 'child')", &["child\n"]);
    prints("start(print, 'child', daemon=True)", &["", "child\n"]);
    finds("start(Event().wait)", &[Kind::Deadlock]);
    prints("start(Event().wait, daemon=True)", &[""]);
}

#[test]
fn a_deadlock_at_the_end_is_that_of_the_child() {
    let source = "import multiprocessing\ndef work():\n    multiprocessing.Queue().get()\nmultiprocessing.Process(target=work).start()";
    assert_finds(source, Kind::Deadlock, 3, &["t2 is stuck in work()", "for an item"]);
}

#[test]
fn a_property_reads_a_value_whose_lock_is_held() {
    let script = "total = Value('i', 0)\n@invariant\ndef is_small(): return total.value < 2\ndef add():\n    with total: total.value += 1\n";
    prints(&format!("{script}start(add)"), &[""]);
    finds(&format!("{script}start(add)\nadd()"), &[Kind::Invariant]);
}

#[test]
fn a_log_record_names_its_process() {
    let setup = "import logging\nlogging.basicConfig(stream=sys.stdout, format='%(processName)s %(process)d')\n";
    prints(
        &format!("{setup}start(logging.error, '').join()\nlogging.error('')"),
        &["Process-1 1002\nMainProcess 1001\n"],
    );
}

#[test]
fn a_terminated_child_stops_anywhere_and_keeps_its_locks() {
    prints(
        "child = start(print, 'a')\nchild.terminate()\nchild.join()\nprint(child.exitcode)",
        &["-15\n", "a\n-15\n", "a\n0\n"],
    );
    finds(
        "lock = Lock()\ndef work():\n    with lock: pass\nstart(work).terminate()\nlock.acquire()",
        &[Kind::Deadlock],
    );
}

#[test]
fn a_shared_value_loses_updates_unless_its_lock_spans_both_accesses() {
    let script = |update: &str| {
        format!(
            "total = Value('i', 0)
def add():
    {update}
for child in [start(add), start(add)]:
    child.join()
print(total.value)"
        )
    };
    prints(&script("total.value += 1"), &["1\n", "2\n"]);
    prints(&script("with total.get_lock(): total.value += 1"), &["2\n"]);
    let array = "bytes = Array('b', 3)\nstart(bytes.__setitem__, 1, 200).join()\nprint(bytes[:], list(bytes), Value('f', 0.1).value)";
    prints(array, &["[0, -56, 0] [0, -56, 0] 0.10000000149011612\n"]);
}

#[test]
fn locks_and_their_kin_work_across_processes() {
    finds(
        "a, b = Lock(), Lock()\ndef take(one, other):\n    with one, other: pass\nstart(take, a, b)\ntake(b, a)",
        &[Kind::Deadlock],
    );
    prints("go = Event()\nstart(lambda: go.wait() and print('b'))\nprint('a')\ngo.set()", &["a\nb\n"]);
    prints("go = Semaphore(0)\nstart(lambda: go.acquire() and print('b'))\nprint('a')\ngo.release()", &["a\nb\n"]);
    prints(
        "meet = Barrier(2)\ndef work():\n    print('a')\n    meet.wait()\n    print('b')\nstart(work)\nwork()",
        &["a\na\nb\nb\n"],
    );
    let missed = "ready = Condition()
def work():
    with ready: ready.wait()
start(work)
with ready: ready.notify()";
    assert_eq!(finds(missed, &[Kind::Deadlock]), [""]);
}

#[test]
fn joining_before_draining_deadlocks_once_the_pipe_is_full() {
    let script =
        |size: u32, order: &str| format!("results = Queue()\nchild = start(results.put, 'x' * {size})\n{order}");
    let (join, get) = ("child.join()\n", "print(len(results.get()))\n");
    prints(&script(60_000, &format!("{join}{get}")), &["60000\n"]);
    finds(&script(70_000, &format!("{join}{get}")), &[Kind::Deadlock]);
    prints(&script(70_000, &format!("{get}{join}")), &["70000\n"]);
}

#[test]
fn an_item_reaches_a_queue_some_time_after_it_was_put() {
    prints("jobs = Queue()\njobs.put(1)\nprint(jobs.empty(), jobs.qsize())", &["False 1\n", "True 1\n"]);
    prints("jobs, item = Queue(), [1]\njobs.put(item)\nitem.append(2)\nprint(jobs.get())", &["[1, 2]\n", "[1]\n"]);
    let tasks = "jobs = JoinableQueue(1)
def work():
    while True:
        print(jobs.get())
        jobs.task_done()
start(work, daemon=True)
jobs.put(1)
jobs.put(2)
jobs.join()";
    prints(tasks, &["1\n2\n"]);
}

#[test]
fn values_travel_as_copies_and_code_by_name() {
    let script = "import collections, dataclasses, enum
Colour, Pair = enum.Enum('Colour', 'red'), collections.namedtuple('Pair', 'a b')
@dataclasses.dataclass
class Job:
    parts: list
ring, box = [], SimpleQueue()
ring.append(ring)
sent = [Job([{1: (2.5, None)}, {b'x'}]), Colour.red, Pair(1, 2), collections.Counter('aa'), collections.deque([1]), start, abs]
box.put((sent, ring, ring, KeyError('k')))
got, one, other, error = box.get()
print(got == sent, got[0] is sent[0], one is other is one[0], repr(error))
for wrong in (lambda: 0, threading.Lock(), Lock()):
    try:
        box.put(wrong)
    except Exception as error:
        print(type(error).__name__)";
    prints(script, &["True False True KeyError('k')\nPicklingError\nTypeError\nRuntimeError\n"]);
}

#[test]
fn a_pipe_ends_only_when_every_process_has_closed_the_other_end() {
    let script = |close: &str| {
        format!(
            "ours, theirs = Pipe()
start(lambda: theirs.send(theirs.recv() * 2))
{close}
ours.send([1])
print(ours.recv())
try:
    ours.recv()
except EOFError:
    print('end')"
        )
    };
    prints(&script("theirs.close()"), &["[1, 1]\nend\n"]);
    finds(&script(""), &[Kind::Deadlock]);
    prints(
        "reader, writer = Pipe(False)\nstart(writer.send, 'x' * 70000)\nprint(reader.poll(), len(reader.recv()))",
        &["False 70000\n", "True 70000\n"],
    );
}

#[test]
fn a_pool_gives_results_in_order_and_leaving_it_stops_its_workers() {
    prints("with Pool(2) as pool:\n    print(pool.map(abs, [-1, -2]), pool.apply(pow, (2, 3)))", &["[1, 2] 8\n"]);
    prints("with Pool(2) as pool:\n    print(list(pool.imap_unordered(abs, [-1, -2])))", &["[1, 2]\n", "[2, 1]\n"]);
    prints("with Pool(1) as pool:\n    pool.apply_async(print, 'a')", &["", "a\n"]);
    prints("pool = Pool(1)\npool.apply_async(abs, [-1], callback=print)\npool.close()\npool.join()", &["1\n"]);
    finds("Pool(1).map(lambda item: item, [1])", &[Kind::Exception]);
    finds("pool = Pool(1)\ndef late(): pass\npool.apply(late)", &[Kind::Exception]);
}

#[test]
fn a_program_that_asks_sees_jobs_end_out_of_order() {
    let two_jobs = "pool = Pool(2)\nfirst, second = pool.apply_async(int), pool.apply_async(int)\nsecond.get()\n";
    prints(&format!("{two_jobs}print(first.ready())"), &["False\n", "True\n"]);
    finds(&format!("{two_jobs}first.get(1)"), &[Kind::Exception]);
    let failures = "try:\n    Pool(2).map(int, 'ab')\nexcept ValueError as error:\n    print(str(error)[-2])";
    prints(failures, &["a\n", "b\n"]);
}

#[test]
fn a_managers_objects_are_shared_and_can_be_sent() {
    let script = |guard: &str| {
        format!(
            "import contextlib
def add(counts, guard):
    with guard:
        counts['n'] += 1
with Manager() as manager, Pool(2) as pool:
    counts = manager.dict(n=0)
    pool.starmap(add, [(counts, {guard})] * 2)
    print(counts)"
        )
    };
    prints(&script("contextlib.nullcontext()"), &["{'n': 1}\n", "{'n': 2}\n"]);
    prints(&script("manager.Lock()"), &["{'n': 2}\n"]);
}

#[test]
fn an_executor_of_processes_runs_every_job_that_is_not_cancelled() {
    let with_pool = |rest: &str| {
        format!("from concurrent.futures import ProcessPoolExecutor\npool = ProcessPoolExecutor(1)\n{rest}")
    };
    super::prints(
        &with_pool("print(list(pool.map(pow, [2, 3], [2, 2])), repr(pool.submit(divmod, 1, 0).exception())[:4])"),
        &["[4, 9] Zero\n"],
    );
    super::prints(
        &with_pool("stopped = pool.submit(print, 'ran').cancel()\npool.shutdown()\nprint(stopped)"),
        &["True\n", "ran\nFalse\n"],
    );
}

#[test]
fn other_ways_of_starting_a_process_are_refused() {
    assert_unsupported("import multiprocessing\nmultiprocessing.set_start_method('spawn')", 2, "'spawn'");
}

/// Statements that meet in one object, for generated programs. `n` tells the processes apart.
const SUBJECTS: [(&str, &[&str]); 7] = [
    ("v = Value('i', 0)", &["v.value += 1", "with v: v.value *= 2", "print(n, v.value)", "v.acquire()"]),
    ("q = Queue(1)", &["q.put(n)", "print(n, q.get())", "print(n, q.empty())"]),
    ("e = Event()", &["e.set()", "e.wait()", "e.clear()", "print(n, e.wait(1))"]),
    ("s = Semaphore(0)", &["s.release()", "s.acquire()", "print(n, s.acquire(False))"]),
    ("r, w = Pipe(False)", &["w.send(n)", "print(n, r.recv())", "print(n, r.poll())"]),
    ("c = Condition()", &["with c: c.notify()", "with c: print(n, c.wait(1))"]),
    ("t = time.time()", &["time.sleep(1)", "print(n, time.time() - t >= 1)"]),
];

#[test]
fn the_reductions_lose_nothing_of_what_processes_have_in_common() {
    for seed in seeds(25) {
        let mut dice = Dice::new(seed);
        let (first, second) = (dice.pick(&SUBJECTS), dice.pick(&SUBJECTS));
        let statements = [first.1, second.1].concat();
        let [a, b, c, d] = [(); 4].map(|()| dice.pick(&statements));
        let ending = dice.pick(&["", "child.terminate()", "child.join()", "child.join(1); print(child.exitcode)"]);
        let source = format!(
            "import time\n{IMPORTS}{}\n{}\ndef one(n):\n    {a}\n    {b}\ndef other(n):\n    {c}\n\
            n, child = 0, start(one, 1)\nstart(other, 2)\n{ending}\n{d}",
            first.0, second.0
        );
        let _shown = ShownOnFailure(source.clone());
        let [full, fewer] = [check(&source), super::check_reduced(&source)].map(|mut it| (it.verdict(), it.outputs()));
        assert_eq!(full, fewer);
    }
}

#[test]
fn a_dropped_connection_is_closed_unless_a_child_has_inherited_it() {
    let script = |before: &str, after: &str| {
        format!("reader, writer = Pipe(False)\n{before}\ntry: reader.recv()\nexcept EOFError: print('end')\n{after}")
    };
    prints(&script("del writer", ""), &["end\n"]);
    finds(&script("kept = [writer]\ndel writer", ""), &[Kind::Deadlock]);
    finds(&script("start(Event().wait, daemon=True)\ndel writer", ""), &[Kind::Deadlock]);
    prints(&script("del writer\nchild = start(Event().wait, daemon=True)", "child.kill()"), &["end\n"]);
    finds("reader, writer = Pipe(False)\ndel reader\nwriter.send(1)", &[Kind::Exception]);
}

#[test]
fn a_lost_worker_breaks_an_executor() {
    let script = "from concurrent.futures import ProcessPoolExecutor
with ProcessPoolExecutor(1) as pool:
    jobs = [pool.submit(abs, 1), pool.submit(os._exit, 1)]
print([type(job.exception()).__name__ for job in jobs])";
    prints(script, &["['NoneType', 'BrokenProcessPool']\n"]);
}

#[test]
fn a_pool_replaces_workers_until_its_jobs_are_done() {
    let pool = "pool = Pool(1, maxtasksperchild=1)\njobs = pool.map_async(abs, [-1, -2], 1)\n";
    prints(&format!("{pool}pool.close()\npool.join()\nprint(jobs.get())"), &["[1, 2]\n"]);
    prints(&format!("{pool}pool.terminate()\npool.join()"), &[""]);
    prints(pool, &[""]);
}

#[test]
fn the_jobs_of_a_thread_pool_race_and_its_callbacks_do_not() {
    let script = |jobs: &str| {
        format!(
            "from multiprocessing.pool import ThreadPool
total = 0
def add(amount):
    global total
    total += amount
pool = ThreadPool(2)
{jobs}
pool.close()
pool.join()
print(total)"
        )
    };
    assert_eq!(finds(&script("pool.map(add, [1, 2])"), &[Kind::Race]), ["1\n", "2\n", "3\n"]);
    prints(&script("for n in (1, 2): pool.apply_async(abs, [n], callback=add)"), &["3\n"]);
}

#[test]
fn the_logger_is_one_of_logging() {
    let script = "log_to_stderr(20).info('up')\nprint(get_logger(), get_logger().propagate)";
    prints(script, &["<Logger multiprocessing (INFO)> False\n"]);
}
