use tessera_enumerator::findings::Kind::*;

use super::{finds, prints};

#[test]
fn a_thread_is_alive_for_a_while_after_its_last_line() {
    let start = "done = threading.Event()\nworker = threading.Thread(target=done.set)\nworker.start()\ndone.wait()\n";
    for look in [
        "worker.is_alive()",
        "threading.active_count() > 1",
        "worker in threading.enumerate()",
        "getattr(worker, 'is_' + 'alive')()",
    ] {
        prints(&format!("{start}print({look})"), &["False\n", "True\n"]);
    }
}

#[test]
fn a_thread_may_not_have_been_started_yet() {
    let script = |look: &str| {
        format!(
            "go, never = threading.Event(), threading.Event()
late = threading.Thread(target=never.wait, daemon=True)
def watch():
    go.wait()
    {look}
threading.Thread(target=watch).start()
go.set()
late.start()"
        )
    };
    for look in ["late.is_alive()", "late.ident is None", "threading.active_count() == 3"] {
        prints(&script(&format!("print({look})")), &["False\n", "True\n"]);
    }
    finds(&script("late.join(1)"), &[Exception]);
}

#[test]
fn a_daemon_can_be_stopped_before_it_starts_a_thread() {
    let script = "go = threading.Event()
def launch():
    go.set()
    threading.Thread(target=print, args=['ran'], daemon=False).start()
threading.Thread(target=launch, daemon=True).start()
go.wait()";
    prints(script, &["", "ran\n"]);
}

#[test]
fn a_daemon_can_see_the_last_thread_end() {
    let daemon = |body: &str| {
        format!("main = threading.main_thread()\nthreading.Thread(target=lambda: {body}, daemon=True).start()")
    };
    prints(&daemon("print(main.is_alive())"), &["", "False\n", "True\n"]);
    prints(&daemon("print(main.join())"), &["", "None\n"]);
}

#[test]
fn descriptors_are_checked_after_the_switch() {
    let attempt = |other: &str, call: &str| {
        format!(
            "go = threading.Event()
def other():
    go.wait()
    {other}
threading.Thread(target=other).start()
try:
    go.set()
    {call}
except OSError:
    print('bad')"
        )
    };
    prints(&attempt("os.close(2)", "os.write(2, b'good')"), &["", "bad\n"]);
    prints(&attempt("os.close(0)", "os.read(0, 1)"), &["", "bad\n"]);
    prints(&attempt("os.pipe()", "os.write(4, b'x')"), &["", "bad\n"]);
    prints(&attempt("os.pipe()", "print(os.pipe())"), &["(3, 4)\n", "(5, 6)\n"]);
}

#[test]
fn spinning_after_the_others_have_ended_is_a_deadlock() {
    let script = |spin: &str| {
        format!(
            "# tessera: racy=asleep
asleep, lock = False, threading.Lock()
def wake():
    global asleep
    asleep = False
waker = threading.Thread(target=wake)
waker.start()
waker.join()
asleep = True
def is_asleep():
    return asleep
{spin}"
        )
    };
    finds(&script("while asleep: pass"), &[Deadlock]);
    finds(&script("while is_asleep(): pass"), &[Deadlock]);
    finds(&script("def spin():\n    own = [1]\n    while own[0]: pass\nspin()"), &[Deadlock]);
    finds(&script("while True: pass"), &[Runaway]);
    finds("flag = [1]\nthreading.Thread\nwhile flag[0]: pass", &[Runaway]);
}

#[test]
fn what_an_initialiser_stores_can_change() {
    let script = |class: &str, change: &str| {
        format!(
            "{class}
def change():
    {change}
def look():
    print(box.value == box.value)
threading.Thread(target=change).start()
look()"
        )
    };
    let cases = [
        ("class Box:\n    def __init__(self, value):\n        self.value = value\nbox = Box(1)", "box.__init__(2)"),
        ("class box:\n    value = 1\n    def __init__(self):\n        box.value += 1", "box()"),
        ("class box: value = 1\nclass Setter:\n    def __init__(self, it):\n        it.value = 2", "Setter(box)"),
        (
            "class Box:\n    def __new__(cls, value):\n        return box or object.__new__(cls)
    def __init__(self, value):\n        self.value = value\nbox = None\nbox = Box(1)",
            "Box(2)",
        ),
    ];
    for (class, change) in cases {
        assert_eq!(finds(&script(class, change), &[Race]), ["False\n", "True\n"]);
    }
}

#[test]
fn a_builtin_can_be_hidden_while_a_thread_reads_it() {
    let script = "def look():\n    print(max is max)\nthreading.Thread(target=look).start()\nmax = 1";
    assert_eq!(finds(script, &[Race]), ["False\n", "True\n"]);
}
