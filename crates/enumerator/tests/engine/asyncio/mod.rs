//! `asyncio`: every way to end timers is held against CPython's own library, and then what CPython cannot vouch for.

use tessera_enumerator::findings::Kind;
use tessera_kernel::guest::TaskStatus;

use crate::support::{
    Checked, ShownOnFailure, assert_finds, check, cpython, end_of, kinds, outputs, reduced, seeds, texts,
};

/// See `oracle.py` for what it prints.
fn compare_with_cpython(arguments: &[String]) {
    let printed = cpython("asyncio/oracle.py", arguments);
    assert!(!printed.is_empty());
    for case in printed.split_terminator('\u{1}') {
        let [source, must, may, expected @ ..] = &case.split('\0').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let _shown = ShownOnFailure(source.to_string());
        for mut checked in [check(source), Checked::of(reduced(source))] {
            let word = |kind: Kind| match kind {
                Kind::Deadlock => "hangs",
                Kind::Assertion | Kind::Exception => "fails",
                other => panic!("{other:?}"),
            };
            let found: Vec<_> = checked.verdict().into_iter().map(|(kind, _)| word(kind)).collect();
            let agrees =
                must.split_whitespace().all(|it| found.contains(&it)) && found.iter().all(|it| may.contains(it));
            let messages: Vec<_> = checked.report.findings.iter().map(|it| &it.message).collect();
            assert!(agrees, "CPython: {must}. Here: {messages:?}");
            let mut outputs = checked.outputs();
            outputs.sort();
            assert_eq!(outputs, expected);
        }
    }
}

#[test]
fn written_programs_end_as_in_cpython_whichever_timers_end() {
    compare_with_cpython(&[]);
}

#[test]
fn generated_programs_end_as_in_cpython_whichever_timers_end() {
    let seeds = seeds(60);
    compare_with_cpython(&[seeds.start.to_string(), seeds.end.to_string()]);
}

const BOOKING: &str = "import asyncio
seats = 1
async def book(name):
    global seats
    if seats > 0:
        await asyncio.sleep(0.01)
        seats -= 1
async def main():
    await asyncio.gather(book('a'), book('b'))
    assert seats >= 0
asyncio.run(main())
";

#[test]
fn a_trace_names_the_timers_that_end_and_views_show_the_tasks() {
    assert_finds(BOOKING, Kind::Assertion, 10, &[]);
    let Checked { mut model, report, .. } = check(BOOKING);
    let trace = &report.findings[0].trace;
    let first_timer = texts(trace).iter().position(|label| label.starts_with("choose Task-")).expect("a timer");
    assert!(texts(trace).contains(&"choose Task-3 wakes".into()));
    let state = end_of(&mut model, &trace[..first_timer]);
    let view = model.state(state).unwrap().view;
    let tasks = &view.threads[0].tasks;
    let places: Vec<_> =
        tasks.iter().map(|task| (&*task.name, &*task.frames[0].function, task.frames[0].line)).collect();
    assert_eq!(places, [("Task-1", "main", 9), ("Task-2", "book", 6), ("Task-3", "book", 6)]);
    assert!(tasks.iter().all(|task| task.status == TaskStatus::Waiting));
    assert_eq!(tasks[2].frames[0].locals[0].text, "'b'");
}

#[test]
fn a_loop_with_nothing_to_do_is_a_deadlock_that_names_its_tasks() {
    let source = "import asyncio
async def items(lock):
    async with lock:
        yield 1
async def work(lock):
    async for item in items(lock):
        pass
async def main():
    async with (lock := asyncio.Lock()):
        await asyncio.create_task(work(lock), name='worker')
asyncio.run(main())
";
    assert_finds(source, Kind::Deadlock, 10, &["Task-1: main():10", "worker: items():3"]);
}

#[test]
fn polling_is_a_deadlock_only_if_nothing_can_end_it() {
    for delay in ["0", "0.1"] {
        let source = format!(
            "import asyncio
done = False
def finish():
    global done
    done = True
async def main():
    pass
    while not done:
        await asyncio.sleep({delay})
asyncio.run(main())
"
        );
        assert_finds(&source, Kind::Deadlock, 9, &[]);
        assert_eq!(kinds(&source.replace("pass", "asyncio.get_running_loop().call_later(1, finish)")), []);
    }
}

#[test]
fn an_exception_that_nothing_retrieves_is_a_finding_at_its_own_line() {
    let program = |main: &str, rest: &str| {
        format!("import asyncio\nasync def work():\n    assert False\nasync def main():\n    {main}\n{rest}")
    };
    let keeps = "task = asyncio.create_task(work()); await asyncio.sleep(0); return task";
    assert_finds(&program(keeps, "task = asyncio.run(main())"), Kind::Assertion, 3, &["never retrieved"]);
    assert_eq!(kinds(&program(keeps, "asyncio.run(main()).exception()")), []);
    let serves = "asyncio.create_task(work())\n    while True: await asyncio.sleep(1)";
    assert_finds(&program(serves, "asyncio.run(main())"), Kind::Assertion, 3, &["never retrieved"]);
    let groups = "async with asyncio.TaskGroup() as group: group.create_task(work())";
    assert_finds(&program(groups, "asyncio.run(main())"), Kind::Assertion, 3, &["TaskGroup"]);
}

#[test]
fn work_that_is_handed_to_threads_is_preempted() {
    let source = "import asyncio
total = 0
def add():
    global total
    total += 1
    return 'added'
async def main():
    print(*await asyncio.gather(asyncio.to_thread(add), asyncio.get_running_loop().run_in_executor(None, add)), total)
asyncio.run(main())
";
    for mut checked in [check(source), Checked::of(reduced(source))] {
        assert_eq!(checked.verdict(), [(Kind::Race, 5)]);
        let mut outputs = checked.outputs();
        outputs.sort();
        assert_eq!(outputs, ["added added 1\n", "added added 2\n"]);
    }
}

#[test]
fn another_thread_wakes_a_loop_only_by_the_safe_call() {
    let source = "import asyncio, threading
async def main():
    loop, event = asyncio.get_running_loop(), asyncio.Event()
    threading.Thread(target=lambda: loop.call_soon_threadsafe(event.set)).start()
    print(await event.wait())
asyncio.run(main())
";
    assert_eq!(outputs(source), ["True\n"]);
    assert_eq!(kinds(&source.replace("call_soon_threadsafe", "call_soon")), [Kind::Deadlock]);
}

#[test]
fn a_model_can_run_a_loop() {
    assert_eq!(outputs("import asyncio\ndef main():\n    sys_write(asyncio.run(asyncio.sleep(1, 'up')))"), ["up"]);
}
