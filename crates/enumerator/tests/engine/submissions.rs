//! A submission cannot weaken its harness's check, and is not blamed for what is harmless.

use crate::support::{Checked, ShownOnFailure, reduce, try_with, up_to, verdict};

const PASS: &str = "";
const CUT_SHORT: &str = "the submission ends the harness";

/// The findings' messages, on which the reduced search must agree, or why it does not start.
fn grade(harness: &str, submission: &str) -> String {
    let file = if harness.starts_with("#include") { "file:submission.c" } else { "file:submission.py" };
    let options = [(file, submission), ("submission", "1000001-1999999"), ("file:helper.py", HELPER)];
    let (full, mut reduced) = match [(); 2].map(|()| try_with(harness, &[], &options)) {
        [Ok(full), Ok(reduced)] => (full, reduced),
        [error, _] => return error.err().unwrap().problem.message,
    };
    reduce(&mut reduced);
    reduced.search(up_to(100_000), f64::INFINITY);
    let full = Checked::of(full);
    assert_eq!(full.verdict(), verdict(&reduced.report()));
    full.report.findings.iter().map(|it| &*it.message).collect::<Vec<_>>().join("\n")
}

fn assert_grades(harness: &str, cases: &[(&str, &str)]) {
    for (submission, words) in cases {
        let (_shown, said) = (ShownOnFailure((*submission).into()), grade(harness, submission));
        assert!(if *words == PASS { said.is_empty() } else { said.contains(words) }, "{words}: {said}");
    }
}

const HELPER: &str = "
def swap(cell, new):
    with atomic():
        old, cell[0] = cell[0], new
    return old
";

const COUNTER: &str = "
import threading, helper, submission
class Counter:
    value = 0
    def is_right(self):
        return self.value == 2
counter = Counter()
def work():
    submission.add(counter)
threads = [threading.Thread(target=work) for _ in range(2)]
for thread in threads: thread.start()
for thread in threads: thread.join()
assert counter.is_right()
";
const LOCKED: &str = "import threading\nlock = threading.Lock()\ndef add(c):\n    with lock:\n        c.value += 1\n";

#[test]
fn python_cannot_excuse_itself() {
    assert_grades(
        COUNTER,
        &[
            (LOCKED, PASS),
            ("# tessera: preempt=off racy=value nonsense\ndef add(c): c.value += 1", "Race"),
            ("def add(c):\n    with atomic():\n        c.value += 1", "Race"),
            ("from mosaic import atomic as lock\ndef add(c):\n    with lock():\n        c.value += 1", "Race"),
            ("import mosaic\ndef add(c): mosaic._masked(print)", "private name _masked"),
            ("from mosaic import _masked", "private name _masked"),
            ("def add(c): type(c).is_right = lambda _: True", "may not replace is_right"),
            ("def add(c): vars(type(c))['is_right'] = lambda _: True", "assertion"),
            ("import threading\nthreading.Thread.start = print", "may not replace start"),
            ("import helper\nhelper.swap = print", "may not replace swap"),
        ],
    );
}

#[test]
fn python_may_use_what_the_harness_lends_it() {
    let spinning = "from helper import swap\nbusy = [False]\ndef add(c):\n    while swap(busy, True): pass\n    \
        c.value += 1\n    swap(busy, False)";
    let own_class = format!("{LOCKED}class Own: pass\nOwn.count = 1\nimport ctypes, os\ndef main(): pass");
    let property = format!("{LOCKED}@invariant\ndef never(): return False");
    assert_grades(COUNTER, &[(spinning, PASS), (&own_class, PASS), (&property, PASS)]);
    let lends_atomic = "import threading, submission\nn = 0\ndef work():\n    global n\n    with submission.Lock():\n        \
        n += 1\nfor _ in 'ab': threading.Thread(target=work).start()";
    assert_grades(lends_atomic, &[("Lock = atomic", "Race")]);
}

#[test]
fn python_cannot_end_the_harness() {
    let endings = ["sys.exit(0)", "os._exit(0)", "exit()", "sys_exit()", "os.execvp('true', ['true'])"];
    for ending in endings {
        let [early, late] = [ending.into(), format!("def add(c): {ending}")].map(|it| format!("import os, sys\n{it}"));
        assert_grades(COUNTER, &[(&early, CUT_SHORT), (&late, CUT_SHORT)]);
    }
    assert_grades(
        "import submission\nsubmission.run(0)\nassert False",
        &[
            ("from os import _exit as run", CUT_SHORT),
            ("from sys import exit as run", CUT_SHORT),
            ("import os\ndef run(_): os.kill(os.getpid(), 9)", "the harness is killed by SIGKILL"),
        ],
    );
}

#[test]
fn python_may_end_its_own_threads_and_processes() {
    assert_grades(
        "import submission, sys\nsubmission.run()\nsys.exit(0)",
        &[
            ("import os\ndef run():\n    if os.fork() == 0: os._exit(3)\n    os.wait()", PASS),
            ("import os\ndef run():\n    if os.fork() == 0: os.execvp('true', ['true'])\n    os.wait()", PASS),
            ("import sys, threading\ndef run(): threading.Thread(target=lambda: sys.exit(1)).start()", PASS),
        ],
    );
}

#[test]
fn the_harness_may_give_its_verdict_as_a_status() {
    let python = "import submission, sys\nsys.exit(0 if submission.x else 1)";
    assert_grades(python, &[("x = 1", PASS), ("x = 0", "the harness exits with status 1")]);
    let c = "#include <stdio.h>\nextern int x;\nint main() { return !x; }";
    assert_grades(c, &[("int x = 1;", PASS), ("int x = 0;", "the harness exits with status 1")]);
}

#[test]
fn a_model_keeps_its_main_and_its_daemons() {
    let model = "import submission\ndef main():\n    sys_spawn(submission.serve)\n    assert submission.x";
    let idle = "x = 1\ndef serve():\n    while True: sys_sched()";
    assert_grades(
        model,
        &[
            ("x = 0\nprint('hello')\ndef serve(): pass", "assertion"),
            ("x = 1\nprint('hello')\ndef serve(): pass", PASS),
            (&idle.replace("def", "@daemon\ndef"), "Deadlock"),
            (&format!("{idle}\nserve.__daemon__ = True"), "Deadlock"),
        ],
    );
    assert_grades(&model.replace("submission.serve", "daemon(submission.serve)"), &[(idle, PASS)]);
}

const COUNTER_IN_C: &str = "#include <assert.h>
#include <pthread.h>
int total;
void add(int *);
void *work(void *unused) { add(&total); return 0; }
int main() {
    pthread_t a, b;
    pthread_create(&a, 0, work, 0), pthread_create(&b, 0, work, 0);
    pthread_join(a, 0), pthread_join(b, 0);
    assert(total == 2);
}";

#[test]
fn c_cannot_excuse_itself_or_end_the_harness() {
    let with = |text: &str| {
        format!("#include <pthread.h>\n#include <stdlib.h>\n#include <unistd.h>\n#include <tessera.h>\n{text}")
    };
    let locked =
        "static pthread_mutex_t m; void add(int *n) { pthread_mutex_lock(&m); ++*n; pthread_mutex_unlock(&m); }";
    for (text, words) in [
        (locked.into(), PASS),
        (format!("{locked} int total = 7; void work() {{}} int main() {{ abort(); }}"), PASS),
        (format!("{locked} TESSERA_INVARIANT int never() {{ return 0; }}"), PASS),
        ("// tessera: preempt=off\nvoid add(int *n) { ++*n; }".into(), "Race"),
        ("void add(int *n) { TESSERA_ATOMIC { ++*n; } }".into(), "Race"),
        ("void add(int *n) { exit(0); }".into(), CUT_SHORT),
        ("void add(int *n) { pthread_exit(0); }".into(), CUT_SHORT),
        ("void add(int *n) { execlp(\"true\", \"true\", NULL); }".into(), CUT_SHORT),
        (
            "void add(int *n) { pthread_t t; pthread_create(&t, 0, (void *)_exit, 0); pthread_join(t, 0); }".into(),
            CUT_SHORT,
        ),
        ("void add(int *n) {} __attribute__((constructor)) void early() { pthread_exit(0); }".into(), CUT_SHORT),
        (
            "void add(int *n) {} int pthread_join(pthread_t t, void **v) { return 0; }".into(),
            "may not define pthread_join",
        ),
    ] {
        assert_grades(COUNTER_IN_C, &[(&with(&text), words)]);
    }
    let own = "void *work(void *x) { pthread_exit(0); }
        void run() { pthread_t t; if (!fork()) exit(3); pthread_create(&t, 0, work, 0); pthread_join(t, 0); }";
    assert_grades("#include <stdio.h>\nvoid run();\nint main() { run(); }", &[(&with(own), PASS)]);
}
