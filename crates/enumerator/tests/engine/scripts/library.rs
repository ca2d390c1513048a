use tessera_enumerator::findings::Kind::*;

use super::{finds, prints};

#[test]
fn a_waiter_that_has_timed_out_can_use_up_a_notification() {
    let script = |notify: &str| {
        format!(
            "changed, waiting = threading.Condition(), threading.Semaphore(0)
def wait(timeout):
    with changed:
        waiting.release()
        if changed.wait(timeout):
            changed.notify()
threading.Thread(target=wait, args=[1]).start()
threading.Thread(target=wait, args=[None]).start()
waiting.acquire()
waiting.acquire()
with changed:
    changed.{notify}()"
        )
    };
    finds(&script("notify"), &[Deadlock]);
    finds(&script("notify_all"), &[]);
}

#[test]
fn an_abort_breaks_threads_that_are_yet_to_leave_a_barrier() {
    let script = |then: &str| {
        format!(
            "barrier = threading.Barrier(2)\nthreading.Thread(target=barrier.wait).start()\nbarrier.wait()\nbarrier.{then}()"
        )
    };
    finds(&script("abort"), &[Exception]);
    finds(&script("reset"), &[]);
}

#[test]
fn an_abort_waits_for_the_action() {
    let script = "acting = threading.Event()
def act():
    acting.set()
    print('acted', barrier.n_waiting)
barrier = threading.Barrier(1, act)
threading.Thread(target=barrier.wait).start()
acting.wait()
barrier.abort()
print('aborted')";
    prints(script, &["acted 1\naborted\n"]);
}

#[test]
fn the_last_thread_counts_itself_before_a_barrier_opens() {
    prints(
        "gate = threading.Barrier(1)\nthreading.Thread(target=gate.wait).start()\nprint(gate.n_waiting)",
        &["0\n", "1\n"],
    );
}

#[test]
fn hooks_run_under_the_mutex() {
    let script = "class Unique(queue.Queue):
    def _init(self, maxsize):
        self.items = set()
    def _qsize(self):
        return len(self.items)
    def _put(self, item):
        assert self.mutex.locked()
        self.items.add(item)
    def _get(self):
        return self.items.pop()
jobs = Unique(2)
other = threading.Thread(target=jobs.put, args=[1])
other.start()
jobs.put(1)
other.join()
print(jobs.qsize(), jobs.get(), jobs.empty())";
    prints(script, &["1 1 True\n"]);
}

#[test]
fn changing_a_queue_by_hand_wakes_only_whom_it_notifies() {
    let script = |then: &str| {
        format!(
            "jobs = queue.Queue()
threading.Thread(target=jobs.get).start()
with jobs.mutex:
    jobs.queue.appendleft(1)
    {then}"
        )
    };
    finds(&script("pass"), &[Deadlock]);
    finds(&script("jobs.not_empty.notify()"), &[]);
    let script =
        "jobs = queue.Queue()\n[jobs.put(it) for it in 'abc']\nprint(jobs.queue.pop(0), jobs.queue[1:], jobs.queue)";
    prints(script, &["a ['c'] deque(['b', 'c'])\n"]);
}

#[test]
fn daemon_is_as_in_cpython() {
    let idler = "class Idler(threading.Thread):\n    def run(self):\n        threading.Event().wait()\n";
    prints(&format!("{idler}    daemon = True\nIdler().start()"), &[""]);
    prints(&format!("{idler}it = Idler()\nit.setDaemon(True)\nit.start()\nprint(it.isDaemon())"), &["True\n"]);
    finds(&format!("{idler}it = Idler()\nit.start()\nit.daemon = True"), &[Exception]);
    finds(&format!("{idler}    def __init__(self):\n        self.daemon = True\nIdler()"), &[Exception]);
}

#[test]
fn run_can_be_replaced_and_can_use_the_target() {
    prints("it = threading.Thread(target=print, args='a')\nit.run = lambda: print('b')\nit.start()", &["b\n"]);
    let script = "class Keeper(threading.Thread):
    def run(self):
        print(self._target(*self._args, **self._kwargs))
Keeper(target=abs, args=[-1]).start()";
    prints(script, &["1\n"]);
}

#[test]
fn the_starter_cannot_catch_what_the_new_thread_raises() {
    for thread in ["target=5", "target=lambda: 0, args=[1]"] {
        finds(&format!("try:\n    threading.Thread({thread}).start()\nexcept Exception:\n    pass"), &[Exception]);
    }
}

#[test]
fn an_event_named_stop_breaks_join() {
    finds("it = threading.Thread()\nit._stop = threading.Event()\nit.start()\nit.join()", &[Exception]);
}

#[test]
fn a_timer_fires_unless_cancelled_first() {
    prints("timer = threading.Timer(5, print, ['fired'])\ntimer.start()\ntimer.cancel()", &["", "fired\n"]);
}

#[test]
fn a_thread_keeps_its_identity_and_its_locks_across_a_fork() {
    let script = "def work():
    me, ident, lock = threading.current_thread(), threading.get_ident(), threading.RLock()
    with lock:
        if os.fork() == 0:
            with lock:
                print(me is threading.current_thread() is threading.main_thread(), ident == threading.get_ident())
                print(me.is_alive(), threading.enumerate() == [me])
threading.Thread(target=work).start()";
    prints(script, &["True True\nTrue True\n"]);
}

#[test]
fn the_exit_status_follows_the_type_of_the_code() {
    for (code, status) in
        [("False", 0), ("True", 1), ("None", 0), ("'0'", 1), ("''", 1), ("0.0", 1), ("258", 2), ("-1", 255)]
    {
        let script = format!("if os.fork() == 0:\n    sys.exit({code})\nprint(os.WEXITSTATUS(os.wait()[1]))");
        prints(&script, &[&format!("{status}\n")]);
    }
}

#[test]
fn count_and_cached_property_are_safe_for_threads() {
    let twice = "def work():\n    print(value())\nthreading.Thread(target=work).start()\nwork()";
    prints(&format!("value = itertools.count().__next__\n{twice}"), &["0\n1\n", "1\n0\n"]);
    let cached = "class Lazy:
    @functools.cached_property
    def it(self):
        print('once')
        return 1
lazy = Lazy()
value = lambda: lazy.it";
    prints(&format!("{cached}\n{twice}"), &["once\n1\n1\n"]);
}

#[test]
fn a_notify_without_a_plain_lock_can_pass_and_arrive_later() {
    let script = "changed = threading.Condition(threading.Lock())
def wait():
    with changed:
        print(changed.wait())
threading.Thread(target=wait).start()
try:
    changed.notify()
except RuntimeError:
    pass";
    assert_eq!(finds(script, &[Deadlock]), ["True\n"]);
}
