//! Runs that go on past their limit, of which only the end is kept.

use tessera_enumerator::findings::Kind;
use tessera_enumerator::{Label, LongRunProgress, Model, RunEnd, Step};

use crate::support::{compile, try_with};

struct Ending {
    end: RunEnd,
    steps: Vec<Step>,
    output: String,
}

fn labels(steps: &[Step]) -> Vec<Label> {
    steps.iter().map(|step| step.label.clone()).collect()
}

/// A slice of 0 pauses after each sprint.
fn run_on(model: &mut Model, seed: u64, slice: f64) -> LongRunProgress {
    let run = model.run(seed, 300);
    model.begin_long_run(&labels(&run.steps), seed);
    loop {
        match model.run_on(slice) {
            LongRunProgress::Running { used } => assert!((0.0..=1.0).contains(&used)),
            over => return over,
        }
    }
}

fn finish(model: &mut Model, seed: u64, slice: f64) -> Ending {
    let LongRunProgress::Ended { start, steps, end } = run_on(model, seed, slice) else { panic!("it has not ended") };
    assert!(steps.iter().try_fold(start, |at, step| (step.from == at).then_some(step.to)).is_some());
    let console = model.console(steps.last().map_or(start, |step| step.to)).unwrap();
    Ending { end, steps, output: [model.dropped_text()[0], &console].concat() }
}

fn counter(add: &str) -> String {
    format!(
        "import collections, queue, random, threading, time
total, lock, items = 0, threading.Lock(), collections.deque()
def add():
    global total
    for round in range(20000):
        {add}
threads = [threading.Thread(target=add) for _ in range(3)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
print(total + len(items))"
    )
}

#[test]
fn what_is_atomic_stays_so() {
    for add in ["with lock: total += 1", "items.append(round)"] {
        for memory in ["sc", "tso"] {
            let mut model = try_with(&counter(add), &[], &[("memory", memory)]).ok().unwrap();
            let Ending { end, steps, output } = finish(&mut model, 1, 1.0);
            assert_eq!((end, output.as_str()), (RunEnd::Final, "60000\n"));
            assert_eq!(steps.last().unwrap().label.to_string(), "write");
        }
    }
}

#[test]
fn updates_are_lost_and_a_seed_repeats_them_whatever_the_slices() {
    let mut model = compile(&counter("total += random.choice([1, 1, 1, 0]) if round == 19999 else 1"));
    let [first, again, other] = [(1, 1.0), (1, 0.0), (2, 1.0)].map(|(seed, slice)| finish(&mut model, seed, slice));
    assert_eq!((&first.output, labels(&first.steps)), (&again.output, labels(&again.steps)));
    assert_ne!(first.output, other.output);
    assert!(first.output.trim().parse::<u32>().unwrap() < 59_000);
}

#[test]
fn all_that_is_written_is_kept_beyond_the_limit_of_the_console() {
    let mut model =
        compile("import sys\nfor n in range(20000):\n    print(n, '界' * 100)\n    print(n, file=sys.stderr)");
    let Ending { end, steps, output } = finish(&mut model, 0, 1.0);
    assert_eq!(end, RunEnd::Final);
    assert!(output.lines().eq((0..20_000).map(|n| format!("{n} {}", "界".repeat(100)))));
    let errors: Vec<u32> = model.dropped_text()[1].lines().map(|line| line.parse().unwrap()).collect();
    let kept = steps.iter().filter(|step| step.line == 4).count() as u32;
    // The first steps are `main`, 150 prints and 149 errors.
    assert!(errors.into_iter().eq(149..20_000 - kept) && kept > 0);
}

#[test]
fn a_late_failure_or_deadlock_is_in_the_kept_steps() {
    for (add, end, kind) in [
        ("with lock: assert random.randrange(2) or round < 15000", RunEnd::Failed, Kind::Assertion),
        ("lock.acquire(); round == 15000 or lock.release()", RunEnd::Blocked, Kind::Deadlock),
    ] {
        let mut model = compile(&counter(add));
        let ending = finish(&mut model, 3, 1.0);
        let path = [vec![Label::Text("...".into())], labels(&ending.steps)].concat();
        assert!(ending.end == end && !ending.steps.is_empty());
        assert!(model.report_path(&path).findings.iter().any(|finding| finding.kind == kind));
    }
}

#[test]
fn waiting_and_reading_the_clock_work_as_in_steps() {
    let source = "import queue, threading, time
jobs, total, start = queue.Queue(50), 0, time.time()
def consume():
    global total
    while (job := jobs.get()) is not None:
        total += job
consumer = threading.Thread(target=consume)
consumer.start()
for job in range(3000):
    jobs.put(job)
    late = time.time() - start < 0
jobs.put(None)
consumer.join()
print(total)";
    assert_eq!(finish(&mut compile(source), 0, 1.0).output, "4498500\n");
}

#[test]
fn a_step_may_be_longer_than_in_a_search() {
    let mut model = compile("n = 0\nwhile n < 7_000_000: n += 1\nprint(n)");
    assert_eq!(model.run(0, 300).end, RunEnd::Failed);
    assert_eq!(finish(&mut model, 0, 1.0).output, "7000000\n");
    assert!(matches!(run_on(&mut compile("n = 1\nwhile n: pass"), 0, 1.0), LongRunProgress::Unfinished));
}

#[test]
fn going_round_in_circles_ends_it() {
    for source in ["while True: print('again')", &format!("{}\nwhile total: sys_sched()", counter("total += 1"))] {
        assert!(matches!(run_on(&mut compile(source), 0, 1.0), LongRunProgress::Circling));
    }
}

#[test]
fn an_endless_loop_is_given_up_early_unless_it_may_be_a_daemons() {
    let endless = "def count():\n    n = 0\n    while True: n += 1; sys_sched()\n";
    assert!(matches!(run_on(&mut compile(&format!("{endless}count()")), 0, 1.0), LongRunProgress::Unfinished));
    let beside = "import threading
threading.Thread(target=count, daemon=True).start()
for round in range(1000000): sys_sched()
print(round)";
    assert_eq!(finish(&mut compile(&format!("{endless}{beside}")), 0, 1.0).output, "999999\n");
}

#[test]
fn a_property_sees_the_whole_console() {
    let source = "@at_end\ndef whole(stdout): return len(stdout) == 300000\ndef main():\n    for _ in range(30000): print('123456789')";
    let mut model = compile(source);
    let path = [vec![Label::Text("...".into())], labels(&finish(&mut model, 0, 1.0).steps)].concat();
    assert!(model.report_path(&path).findings.is_empty() && model.dropped_text()[0].is_empty());
}
