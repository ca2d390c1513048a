//! Signals and traps: where a handler can run, and what it does to the call that it interrupts.

use tessera_enumerator::findings::Kind;

use crate::scripts::{finds, finds_in, prints};
use crate::support::{Dice, assert_finds, seeds};

#[test]
fn a_handler_runs_between_any_two_shared_accesses() {
    let program = "import signal
count = 0
def add(*_):
    global count
    count += 1
signal.signal(signal.SIGUSR1, add)
if os.fork() == 0:
    os.kill(os.getppid(), signal.SIGUSR1); os._exit(0)
count += 10
os.wait()
print(count)
";
    prints(program, &["10\n", "11\n"]);
}

#[test]
fn signals_merge_so_a_handler_must_reap_in_a_loop() {
    let program = |keyword: &str| {
        format!(
            "import signal
left = 2
def reap(*_):
    global left
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
    {keyword} left and os.waitpid(-1, os.WNOHANG)[0]:
        left -= 1
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
for _ in range(2):
    if os.fork() == 0: os._exit(0)
while left:
    reap(signal.sigwait([signal.SIGCHLD]))
"
        )
    };
    finds(&program("if"), &[Kind::Deadlock]);
    finds(&program("while"), &[]);
}

#[test]
fn pause_misses_a_signal_that_comes_just_before_it() {
    let source =
        "import signal\nsignal.signal(signal.SIGALRM, lambda *_: print('rings'))\nsignal.alarm(1)\nsignal.pause()\n";
    assert_finds(source, Kind::Deadlock, 4, &["waiting for a signal"]);
    assert_eq!(finds(source, &[Kind::Deadlock]), ["rings\n"]);
}

#[test]
fn a_blocked_call_goes_on_after_a_handler_unless_that_raises() {
    let program = |wait: &str, handler: &str| {
        format!(
            "import signal
(reader, writer), jobs, event, condition = os.pipe(), queue.Queue(), threading.Event(), threading.Condition()
def wait_for_condition():
    with condition: condition.wait()
def handle(*_): {handler}
signal.signal(signal.SIGALRM, handle)
try:
    signal.alarm(1)
    print({wait})
except TimeoutError:
    print('timed out', condition.acquire(False))
"
        )
    };
    for wait in ["os.read(reader, 1)", "jobs.get()", "event.wait()", "wait_for_condition()"] {
        prints(&program(wait, "raise TimeoutError"), &["timed out True\n"]);
    }
    prints(&program("os.read(reader, 1)", "os.write(writer, b'x')"), &["b'x'\n"]);
    prints(&program("event.wait()", "event.set()"), &["True\n"]);
    prints(&program("jobs.get()", "jobs.put(1)"), &["1\n"]);
}

#[test]
fn default_actions_show_in_the_status() {
    let program = |sending: &str| {
        format!(
            "import signal\nreader, writer = os.pipe()\nchild = os.fork()\nif child == 0:\n    os.read(reader, 1); os._exit(5)\n{sending}\nprint(os.waitstatus_to_exitcode(os.wait()[1]))\n"
        )
    };
    prints(&program("os.kill(child, signal.SIGTERM)"), &["-15\n"]);
    prints(&program("os.kill(child, signal.SIGCHLD); os.write(writer, b'x')"), &["5\n"]);
    let stopping = "os.kill(child, signal.SIGSTOP); os.write(writer, b'x')
print(os.WSTOPSIG(os.waitpid(child, os.WUNTRACED)[1]))";
    finds(&program(stopping), &[Kind::Deadlock]);
    prints(&program(&format!("{stopping}\nos.kill(child, signal.SIGCONT)")), &["19\n5\n"]);
    finds(&program("os.kill(child, signal.SIGINT)"), &[Kind::Exception]);
}

#[test]
fn sigpipe_is_ignored_until_the_program_says_otherwise() {
    let program = |setting: &str| {
        format!(
            "import signal\nreader, writer = os.pipe(); os.close(reader)\nif os.fork() == 0:\n    {setting}\n    try: os.write(writer, b'x')\n    except BrokenPipeError: sys.exit(1)\nprint(os.wait()[1])\n"
        )
    };
    prints(&program("signal.getsignal(signal.SIGPIPE)"), &["256\n"]);
    prints(&program("signal.signal(signal.SIGPIPE, signal.SIG_DFL)"), &["13\n"]);
}

#[test]
fn the_main_thread_runs_handlers_while_it_waits_for_the_others() {
    let program = "import signal
done = threading.Event()
signal.signal(signal.SIGUSR1, lambda *_: (print(threading.current_thread().name), done.set()))
threading.Thread(target=lambda: (os.kill(os.getpid(), signal.SIGUSR1), done.wait())).start()
";
    prints(program, &["MainThread\n"]);
}

#[test]
fn a_handler_at_the_end_leaves_the_status_as_it_was() {
    let program = "import signal
if os.fork() == 0:
    signal.signal(signal.SIGALRM, lambda *_: None); signal.alarm(1)
    sys.exit(3)
print(os.wait()[1] >> 8)
";
    prints(program, &["3\n"]);
}

const TRAPPED: &str = "def tick():
    heap.count += 10
    AGAIN
def main():
    heap.count = 0
    sys_trap(tick)
    BODY
    with interrupts_off():
        print(heap.count)
";

#[test]
fn a_trap_springs_at_most_once_and_not_where_interrupts_are_off() {
    let outputs = |again: &str, body: &str| finds_in(&TRAPPED.replace("AGAIN", again).replace("BODY", body), &[]);
    assert_eq!(outputs("pass", "heap.count = heap.count * 2 + 1"), ["1\n", "11\n", "21\n"]);
    assert_eq!(outputs("pass", "with interrupts_off(): heap.count = 5; assert heap.count == 5"), ["15\n", "5\n"]);
    assert_eq!(outputs("if heap.count < 20: sys_trap(tick)", "pass"), ["0\n", "10\n", "20\n"]);
}

#[test]
fn a_trap_that_takes_its_threads_lock_is_a_deadlock() {
    let source =
        "import threading\nlock = threading.Lock()\ndef tick():\n    with lock: pass\nsys_trap(tick)\ntick()\n";
    assert_finds(source, Kind::Deadlock, 4, &["waiting for lock, which t1 holds"]);
}

fn random_program(dice: &mut Dice) -> String {
    let steps = [
        "count += 1",
        "log.append(count)",
        "print(count)",
        "with lock: count *= 2",
        "os.kill(first, signal.SIGUSR1)",
        "os.kill(first, signal.SIGUSR1)",
        "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])",
        "signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGUSR1])",
        "sys_trap(handle)",
        "signal.alarm(1)",
        "os.write(writer, b'x')",
        "os.read(reader, 1)",
        "open('f', 'a').write(str(count))",
        "log.append(os.path.exists('f'))",
    ];
    let handler = dice.pick(&["count += 10", "log.append('h')", "with lock: count += 10", "os.write(writer, b'h')"]);
    let start = dice.pick(&[
        "other = threading.Thread(target=one); other.start(); two(); other.join()",
        "if os.fork() == 0: one(); os._exit(0)\ntwo(); os.wait()",
    ]);
    let mut function =
        |name: &str| format!("def {name}():\n    global count\n    {}\n    {}\n", dice.pick(&steps), dice.pick(&steps));
    format!(
        "# tessera: racy=count,log\nimport os, signal, threading
count, log, lock, first, (reader, writer) = 1, [], threading.Lock(), os.getpid(), os.pipe()
def handle(*_):\n    global count\n    {handler}
for number in signal.SIGUSR1, signal.SIGALRM: signal.signal(number, handle)
{}{}{start}\nprint(count, log)\n",
        function("one"),
        function("two")
    )
}

#[test]
fn the_reduced_search_agrees_with_the_full_one() {
    for seed in seeds(30) {
        let source = random_program(&mut Dice::new(seed)) + &format!("# seed {seed}\n");
        finds_in(&source, &crate::support::kinds(&source));
    }
}

#[test]
fn waiting_for_a_signal_that_only_a_person_could_send_is_no_deadlock() {
    crate::support::assert_unsupported("import signal\nsignal.signal(2, print)\nsignal.pause()", 3, "Ctrl+C");
}
