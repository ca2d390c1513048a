//! A reduced search gives the outputs and findings of the full one, with traces that replay on the full model.

pub mod programs;
pub mod scripts;

use tessera_enumerator::findings::{Kind, Report};
use tessera_enumerator::{Model, Progress, SearchStatus};

use crate::support::{
    ShownOnFailure, assert_replays, compile, everything, reduced, reduced_with_scouts, seeds, up_to, verdict,
};

/// Which of a trap's threads gives its line depends on their order, and on where the trap is entered.
pub fn essence(report: &Report) -> Vec<(Kind, u32)> {
    let is_trap = |kind: Kind| matches!(kind, Kind::Deadlock | Kind::Livelock);
    let mut found: Vec<_> =
        verdict(report).into_iter().map(|(kind, line)| (kind, if is_trap(kind) { 0 } else { line })).collect();
    found.dedup();
    found
}

fn outputs(model: &mut Model) -> Vec<String> {
    model.outcomes(&everything()).unwrap().rows.into_iter().map(|row| row.text).collect()
}

/// Both searches' progress, unless the full one is too large.
fn compare(source: &str) -> Option<(Progress, Progress)> {
    let _shown = ShownOnFailure(source.into());
    let mut full = compile(source);
    let whole = full.search(up_to(20_000), f64::INFINITY);
    if whole.status != SearchStatus::Complete {
        return None;
    }
    // Many scouts get most guesses right at once, which would hide a review that misses a wrong one.
    for scouts in [0, 1] {
        assert_agrees(&mut full, reduced_with_scouts(source, scouts));
    }
    Some((whole, assert_agrees(&mut full, reduced(source))))
}

fn assert_agrees(full: &mut Model, mut small: Model) -> Progress {
    let progress = small.search(up_to(100_000), f64::INFINITY);
    let (expected, report) = (full.report(), small.report());
    assert!(report.complete);
    assert_eq!(essence(&report), essence(&expected));
    assert_eq!(outputs(&mut small), outputs(full));
    assert_eq!((report.never_finishes, report.witnesses.len()), (expected.never_finishes, expected.witnesses.len()));
    for finding in &report.findings {
        assert_replays(full, finding);
        if matches!(finding.kind, Kind::Invariant | Kind::AtEnd | Kind::Race) && !finding.never_ends {
            assert!(
                full.report_path(&finding.trace)
                    .findings
                    .iter()
                    .any(|it| (it.kind, it.line) == (finding.kind, finding.line))
            );
        }
    }
    for row in small.outcomes(&everything()).unwrap().rows {
        let trace = small.path_to(row.state).unwrap();
        let end = crate::support::end_of(full, &trace);
        assert_eq!((full.state(end).unwrap().view.console, row.probability), (row.text, None));
    }
    progress
}

pub fn compare_all(generate: fn(u64) -> String, count: u64) {
    let compared: Vec<_> = seeds(count).filter_map(|seed| compare(&generate(seed))).collect();
    let (full, small) = compared.iter().fold((0, 0), |sum, it| (sum.0 + it.0.states, sum.1 + it.1.states));
    assert!(
        compared.len() > seeds(count).count() / 2 && small < full,
        "{} models, {small} of {full} states",
        compared.len()
    );
}

#[test]
fn models_with_independent_steps_agree() {
    compare_all(programs::generate, 400);
}

#[test]
fn scripts_agree() {
    compare_all(scripts::generate, 250);
}

#[test]
fn models_with_cycles_agree() {
    compare_all(crate::naive::programs::generate, 100);
    let without_fairness = |seed| {
        crate::naive::programs::generate(seed)
            .split('@')
            .take_while(|it| !it.starts_with("always"))
            .collect::<Vec<_>>()
            .join("@")
    };
    compare_all(without_fairness, 300);
}

#[test]
fn models_that_pass_objects_around_agree() {
    compare_all(crate::unmerged::programs::generate, 100);
}

#[test]
fn a_conflict_that_random_runs_miss_is_still_found() {
    let source = "
def rare():
    for _ in range(12):
        if sys_choose(range(4)): return
    assert heap.x == 1
def writer():
    heap.x = 1
def main():
    heap.x = 0
    sys_spawn(writer)
    sys_spawn(rare)
";
    compare(source).unwrap();
    let mut model = reduced(source);
    model.search(up_to(10_000), f64::INFINITY);
    assert_eq!(verdict(&model.report()), [(Kind::Assertion, 5)]);
}

#[test]
fn a_thread_that_was_only_ever_seen_blocked_still_gets_to_go_first() {
    for lock in ["Lock", "RLock", "Semaphore"] {
        let source = format!(
            "
import threading
lock = threading.{lock}()
def late():
    for _ in range(40): sys_sched()
    with lock: heap.won = True
def main():
    sys_spawn(late)
    lock.acquire()
"
        );
        compare(&source).unwrap();
    }
}

#[test]
fn properties_see_the_states_that_a_lone_thread_would_pass() {
    for (options, between) in [("preempt", "pass"), ("", "threading.Lock().acquire()")] {
        let source = format!(
            "# tessera: {options}
import threading
def idle(): pass
def main():
    sys_spawn(idle)
    sys_sched()
    heap.x = 1
    {between}
    heap.x = 0
@invariant
def zero(): return heap.x == 0
"
        );
        compare(&source).unwrap();
    }
}

#[test]
fn a_child_that_joins_its_parents_thread_has_not_seen_it_end() {
    let start = "import os, threading\nt = threading.Thread(target=print, args=('thread',))\nt.start()\n";
    compare(&format!("{start}if os.fork() == 0:\n    t.join()\n    print('child')")).unwrap();
}

#[test]
fn exchanging_equal_locks_is_no_progress() {
    let start = "import threading\ndef main():\n    heap.a, heap.b = threading.Lock(), threading.Lock()\n";
    compare(&format!("{start}    while True:\n        heap.a, heap.b = heap.b, heap.a\n        sys_sched()")).unwrap();
}

#[test]
fn each_reduction_is_off_where_it_could_change_an_answer() {
    let used = |extra: &str| {
        let mut model = reduced(&format!("def main():\n    heap.x = 1\n{extra}"));
        let on = model.search(up_to(100), f64::INFINITY).reductions.unwrap();
        [on.dead_variables, on.symmetry, on.partial_order]
    };
    assert_eq!(used("@at_end\ndef p(threads): return True"), [true, true, true]);
    assert_eq!(used("@invariant\ndef p(threads): return True"), [false, false, false]);
    assert_eq!(used("@always_eventually\ndef p(): return True"), [true, false, false]);
    assert_eq!(used("    import threading\n    threading.get_ident()"), [true, true, true]);
    assert_eq!(used("# tessera: memory=tso"), [true, true, false]);
}

#[test]
fn the_lost_update_and_ten_philosophers_stay_small() {
    let size = |source: &str, kinds: &[Kind]| {
        let mut model = reduced(source);
        let progress = model.search(up_to(27_000), f64::INFINITY);
        assert_eq!(progress.status, SearchStatus::Complete);
        assert_eq!(essence(&model.report()).iter().map(|it| it.0).collect::<Vec<_>>(), kinds);
    };
    let bench = |name: &str| std::fs::read_to_string(format!("../../tests/bench/models/{name}.py")).unwrap();
    size(&format!("N, T, LEAST = 3, 4, 3\n{}", bench("lost-total")), &[Kind::AtEnd]);
    size(&format!("N, ORDERED = 10, False\n{}", bench("lock-philosophers")), &[Kind::Deadlock]);
    size(&format!("N, ORDERED = 10, True\n{}", bench("lock-philosophers")), &[]);
}

/// Of a reduced search that finds nothing.
fn reduced_size(name: &str, parameters: &str) -> u32 {
    let source = std::fs::read_to_string(format!("../../tests/bench/models/{name}.py")).unwrap();
    let mut model = reduced(&format!("{parameters}\n{source}"));
    let progress = model.search(up_to(100_000), f64::INFINITY);
    assert_eq!((progress.status, verdict(&model.report())), (SearchStatus::Complete, vec![]));
    progress.states
}

#[test]
fn threads_that_are_only_joined_together_are_symmetric_and_guarded_data_needs_no_switch() {
    // There are 3,003 ways for 10 like threads to have done 0 to 5 rounds.
    assert!(reduced_size("locked-counter", "T, N = 10, 5") < 3_100);
    assert!(reduced_size("bounded-buffer", "T, N = 3, 3") < 25_000);
}

#[test]
fn data_that_one_thread_alone_touches_needs_no_switch() {
    let sizes = [4, 8, 12].map(|threads| reduced_size("own-fields", &format!("T = {threads}")));
    assert!(sizes[0] < 20 && sizes[2] - sizes[1] == sizes[1] - sizes[0], "{sizes:?}");
}

#[test]
fn what_happens_between_two_joins_is_not_postponed_if_anyone_could_notice() {
    let script = |work: &str, between: &str| {
        format!(
            "import threading, time
lock, arrived, is_open = threading.Lock(), 0, False
def work():
    global arrived
    with lock:
        arrived += 1
        is_last = arrived == 2
    {work}
threads = [threading.Thread(target=work) for _ in range(2)]
for thread in threads: thread.start()
for thread in threads:
    thread.join()
    {between}
# tessera: racy=is_open,arrived"
        )
    };
    for (work, between) in [
        ("while is_last and not is_open: time.sleep(0)", "is_open = True"),
        ("print(is_open)", "is_open = True"),
        ("pass", "assert arrived == 2"),
        ("if is_last: threading.Event().wait()", "print('joined')"),
    ] {
        compare(&script(work, between)).unwrap();
    }
}

#[test]
fn a_thread_can_race_with_what_happens_between_two_joins() {
    let source = "
import threading
total = 0
def idle(): pass
def look(): return total
threads = [threading.Thread(target=it) for it in (idle, look)]
for thread in threads: thread.start()
for thread in threads:
    thread.join()
    total += 1";
    compare(source).unwrap();
    assert_eq!(crate::support::kinds(source), [Kind::Race]);
}

#[test]
fn a_thread_that_is_ended_before_it_was_ever_seen_to_run_still_gets_to() {
    let start = "import threading\ndef late():\n    for word in 'abcdefgh': print(word)\n";
    compare(&format!("{start}threading.Thread(target=late, daemon=True).start()")).unwrap();
}

#[test]
fn a_lock_that_each_thread_makes_for_itself_guards_nothing() {
    for count in [2, 3] {
        let source = format!(
            "import threading
total = 0
def add():
    global total
    with threading.Lock(): total += 1
threads = [threading.Thread(target=add) for _ in range({count})]
for thread in threads[::-1]: thread.start()
for thread in threads: thread.join()
print(total)"
        );
        compare(&source).unwrap();
    }
}

#[test]
fn programs_that_come_close_to_breaking_an_assumption_agree() {
    let files: Vec<_> = std::fs::read_dir("tests/engine/reduced/near_misses").unwrap().collect();
    assert!(!files.is_empty());
    for file in files {
        compare(&std::fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
    }
}
