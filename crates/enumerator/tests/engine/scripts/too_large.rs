//! What `verify` is made of: a search without the console, shrunk programs, and a bound on preemptions.

use tessera_enumerator::findings::Kind::{self, *};
use tessera_enumerator::findings::Report;
use tessera_enumerator::{Model, SearchStatus};

use super::IMPORTS;
use crate::support::{compile, end_of, quietly, try_with, up_to};

fn report_of(mut model: Model) -> Report {
    assert_ne!(model.search(up_to(100_000), f64::INFINITY).status, SearchStatus::States);
    let report = model.report();
    report.findings.iter().for_each(|finding| _ = end_of(&mut model, &finding.trace));
    report
}

fn quiet(script: &str) -> Report {
    report_of(quietly(compile(&format!("{IMPORTS}{script}"))))
}

fn shrunk(script: &str, shrink: &str) -> Report {
    report_of(try_with(&format!("import random, threading\n{script}"), &[], &[("shrink", shrink)]).ok().unwrap())
}

fn kinds(report: &Report) -> [Vec<Kind>; 2] {
    [&report.findings, &report.left_out].map(|findings| findings.iter().map(|finding| finding.kind).collect())
}

fn cuts(report: &Report) -> Vec<String> {
    report.cuts.iter().map(|cut| format!("{}: {} from {} to {}", cut.line, cut.what, cut.from, cut.to)).collect()
}

const TALKER: &str = "def talk():\n    while True:\n        print('hello')\nthreading.Thread(target=talk).start()\n";

#[test]
fn printing_for_ever_is_no_deadlock_and_hides_none() {
    let report = quiet(TALKER);
    assert!(report.complete && report.never_finishes && report.findings.is_empty());
    assert_eq!(kinds(&quiet(&format!("{TALKER}threading.Event().wait()")))[0], [Deadlock]);
    assert_eq!(kinds(&quiet(&TALKER.replace("'hello'", "end=''")))[0], [Deadlock]);
}

#[test]
fn a_property_that_reads_the_console_keeps_it() {
    let script = "@invariant\ndef brief(stdout):\n    return len(stdout) < 3\nprint(1)\nprint(2)";
    assert_eq!(kinds(&quiet(script))[0], [Invariant]);
}

fn counter(rounds: &str, add: &str, total: &str) -> String {
    format!(
        "N = 1000
total, lock = 0, threading.Lock()
def add():
    global total
    for _ in range({rounds}):
        {add}
threads = [threading.Thread(target=add) for _ in range(2)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
assert total == {total}"
    )
}

#[test]
fn a_failure_that_a_cut_causes_is_left_out() {
    let report = shrunk(&counter("1000", "with lock: total += 1", "2000"), "3");
    assert_eq!(kinds(&report), [vec![], vec![Assertion]]);
    assert_eq!(cuts(&report), ["6: range(1000) from 1000 to 3"]);
    assert!(report.covers_shrunk && !report.complete);
    assert_eq!(kinds(&shrunk(&counter("1000", "total += 1", "2000"), "2")), [[Race], [Assertion]]);
}

#[test]
fn a_constant_is_cut_in_all_its_uses() {
    let report = shrunk(&counter("N", "with lock: total += 1", "2 * N"), "2");
    assert_eq!((kinds(&report), cuts(&report)), ([vec![], vec![]], vec!["2: N = 1000 from 1000 to 2".to_owned()]));
    assert_eq!(kinds(&shrunk(&counter("N", "total += 1", "2 * N"), "2")), [vec![Race, Assertion], vec![]]);
}

#[test]
fn the_bound_of_a_while_is_cut_wherever_it_is_compared() {
    for (script, cut) in [
        ("n = 0\nwhile n < 100000: n += 1\nassert n == 100000", "3: n < 100000 from 100000 to 3"),
        ("n = 0\nwhile n >= 0 and 1e6 > n: n += 1\nassert n == 3", "3: 1e6 > n from 1000000 to 3"),
        ("n, N = 0, 0\nN = 10 ** 6\nwhile n < N: n += 1\nassert n == 3", "3: N = 10 ** 6 from 1000000 to 3"),
        ("left = 5000\nassert left == 3\nwhile left > 0: left -= 1", "2: left = 5000 from 5000 to 3"),
        ("N = 500\nn = 0\nwhile n < N and n != 500: n += 1", "2: N = 500 from 500 to 3"),
    ] {
        let report = shrunk(script, "3");
        assert_eq!((kinds(&report), cuts(&report)), ([vec![], vec![]], vec![cut.to_owned()]));
    }
    for script in ["n = 90\nwhile n < 100: n += 1", "n = 200\nwhile n >= 100: n -= 1", "while len('') > 100: pass"] {
        assert!(shrunk(script, "3").complete);
    }
}

#[test]
fn a_pool_is_cut_and_a_wait_for_its_missing_workers_is_left_out() {
    let pool = "import multiprocessing\nwith multiprocessing.Pool(8) as pool: assert pool.map(abs, [-1]) == [1]";
    assert_eq!(cuts(&shrunk(pool, "2")), ["3: processes=8 from 8 to 2"]);
    let script = "from concurrent.futures import ThreadPoolExecutor
ready = threading.Event()
with ThreadPoolExecutor(max_workers=2) as pool:
    for job in [ready.set, ready.wait][::sys_choose([1, -1])]: pool.submit(job)";
    let report = shrunk(script, "1");
    assert_eq!(cuts(&report)[0], "4: max_workers=2 from 2 to 1");
    assert_eq!(kinds(&report), [vec![], vec![Deadlock]]);
}

#[test]
fn a_line_can_have_its_own_size() {
    let script = "list(range(50))\nlist(range(5, 99))\nlist(range(2))";
    assert_eq!(cuts(&shrunk(script, "3,3:7")), ["2: range(50) from 50 to 3", "3: range(5, 99) from 94 to 7"]);
    assert!(shrunk(script, "100").complete && shrunk(script, "off").complete);
    assert!(["0", "x", "3:", ""].iter().all(|size| try_with("print()", &[], &[("shrink", size)]).is_err()));
}

#[test]
fn a_cut_draw_keeps_its_ends_and_causes_no_deadlock() {
    assert_eq!(kinds(&shrunk("assert random.randint(1, 100) < 100", "2")), [vec![Assertion], vec![]]);
    assert_eq!(kinds(&shrunk("assert random.randrange(10 ** 15) > 0", "2")), [vec![Assertion], vec![]]);
    assert_eq!(kinds(&shrunk("while random.randint(1, 100) != 50: pass", "2")), [vec![], vec![Deadlock]]);
}

#[test]
fn one_preemption_is_enough_among_many_threads() {
    let source = "import threading
first, second = threading.Lock(), threading.Lock()
def work(one, other):
    with one, other:
        print('in')
for place in range(30):
    threading.Thread(target=work, args=(second, first) if place == 7 else (first, second)).start()";
    let mut model = compile(source);
    let is_found = (0..2_000).any(|_| model.bound_preemptions(0.0) && !model.sampled_findings().0.is_empty());
    assert!(is_found);
    let (kind, trace) = model.sampled_findings().0.iter().map(|it| (it.kind, it.trace.clone())).next().unwrap();
    let end = end_of(&mut model, &trace);
    assert!(kind == Deadlock && model.state(end).unwrap().stuck);
}

#[test]
fn what_grows_is_named_with_its_line() {
    let mut model = compile("count = 0\nwhile True:\n    count += 1\n    sys_sched()");
    model.search(up_to(500), f64::INFINITY);
    let growth = model.growth();
    assert_eq!((growth.variable.as_deref(), growth.line, growth.values), (Some("count"), Some(3), 499));
}
