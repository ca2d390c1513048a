//! Times and random fractions, which have no value until a comparison narrows them.

use tessera_enumerator::findings::Kind;

use super::{finds, prints};
use crate::support::{assert_close, assert_unsupported, check, everything};

#[test]
fn a_comparison_of_a_random_fraction_is_a_weighted_choice_that_stands() {
    let mut checked = check(
        "import random
x = random.random()
print(x < 0.3, 10 * x >= 3, x > 0.8, x < 0.1)",
    );
    let rows = checked.model.outcomes(&everything()).unwrap().rows;
    let expected = [
        ("False True False False\n", 0.5),
        ("False True True False\n", 0.2),
        ("True False False False\n", 0.2),
        ("True False False True\n", 0.1),
    ];
    assert_eq!(rows.len(), expected.len());
    for (text, chance) in expected {
        assert_close(rows.iter().find(|row| row.text == text).unwrap().probability.unwrap(), chance);
    }
    prints(
        "import random\nprint(int(random.uniform(-2, 2)), random.random() < 1)",
        &["-1 True\n", "0 True\n", "1 True\n"],
    );
    finds("import random\nassert random.random() > 1e-12", &[Kind::Assertion]);
}

#[test]
fn timing_a_program_adds_no_states() {
    let states = |now: &str| {
        let source = format!(
            "import threading, time
def work():
    start = {now}
    time.sleep(1)
    print('%.1f' % ({now} - start))
for _ in range(3):
    threading.Thread(target=work).start()"
        );
        check(&source).progress.states
    };
    assert_eq!(states("time.perf_counter()"), states("0.0"));
}

#[test]
fn times_print_as_if_none_had_passed() {
    prints(
        "from datetime import datetime, timedelta
start, began = time.time(), datetime.now()
took = time.time() - start
print(f'{took:.2f}', '%d %.1f' % (took, took), round(took, 2), int(took), f'{5 / took:.0f}', isinstance(took, float))
print(time.strftime('%H:%M:%S', time.localtime()), time.ctime(start), f'{began:%Y-%m-%d}')
print(datetime.now() - began, timedelta(minutes=-1.5), began.strftime('%X.%f')[:-3])",
        &[
            "0.00 0 0.0 0.0 0 0 True\n00:00:00 Thu Jan  1 00:00:00 1970 1970-01-01\n0:00:00 -1 day, 23:58:30 00:00:00.000\n",
        ],
    );
}

#[test]
fn a_loop_that_waits_for_a_deadline_ends() {
    let counting = "end, rounds = time.monotonic() + 0.3, 0
while time.monotonic() < end:
    time.sleep(0.1)
    rounds += 1
print(rounds)";
    prints(counting, &["0\n", "1\n", "2\n", "3\n"]);
    let spinning = "from datetime import datetime, timedelta
end = datetime.now() + timedelta(seconds=5)
while datetime.now() < end:
    pass
print(datetime.now() >= end)";
    prints(spinning, &["True\n"]);
}

#[test]
fn a_wait_lasts_at_least_its_time_and_may_last_any_longer() {
    for wait in [
        "time.sleep(2)",
        "time.sleep(max(0, start + 2 - time.time()))",
        "threading.Event().wait(2)",
        "threading.Semaphore(0).acquire(timeout=2)",
        "timer = threading.Timer(2, int); timer.start(); timer.join()",
        "try: queue.Queue().get(timeout=2)\nexcept queue.Empty: pass",
        "import asyncio; asyncio.run(asyncio.sleep(2))",
        "import asyncio\ntry: asyncio.run(asyncio.wait_for(asyncio.Event().wait(), 2))\nexcept TimeoutError: pass",
        "os.wait() if os.fork() else (time.sleep(2), os._exit(0))",
    ] {
        let script =
            format!("start = time.time()\n{wait}\ntook = time.time() - start\nprint(took >= 2, took > 9, took > 5)");
        prints(&script, &["True False False\n", "True False True\n", "True True True\n"]);
    }
}

#[test]
fn a_sleep_beside_an_endless_loop_has_finitely_many_states() {
    let script = "def tick():
    while True:
        start = time.time()
        time.sleep(1)
        assert time.time() - start >= 1
threading.Thread(target=tick, daemon=True).start()
time.sleep(3)";
    prints(script, &[""]);
}

#[test]
fn the_readings_of_several_threads_have_one_order() {
    let script = "stamps = {}
lock = threading.Lock()
def stamp(name):
    with lock:
        stamps[name] = time.time()
other = threading.Thread(target=stamp, args=['b'])
other.start()
stamp('a')
other.join()
first, second = stamps.values()
assert stamps[list(stamps)[0]] <= stamps[list(stamps)[1]]
print(stamps['a'] < stamps['b'], stamps['b'] < stamps['a'])";
    prints(script, &["False False\n", "False True\n", "True False\n"]);
}

#[test]
fn what_depends_on_the_value_itself_is_refused() {
    for statement in
        ["int(time.time()) % 2 == 0", "{time.time()}", "time.time() < time.monotonic()", "time.process_time() > 1"]
    {
        assert_unsupported(&format!("import time\nprint({statement})"), 2, "a time from the clock");
    }
    // The syntax tree does not show that this compares times.
    let hidden = "import time\ndef is_late(a, b): return b - a > 1\nprint(is_late(time.time(), time.time()))";
    assert_unsupported(hidden, 2, "a time from the clock");
}

#[test]
fn comparing_the_text_of_a_date_is_refused() {
    let alarm =
        "import time\ndef now():\n    return time.strftime('%H:%M')\nwhile now() != '07:00':\n    time.sleep(1)";
    assert_unsupported(alarm, 3, "the text of a date");
    prints("line = ' '.join([time.strftime('%H'), 'up'])\nprint(line)", &["00 up\n"]);
}

#[test]
fn an_exponential_draw_can_be_slept_and_printed_but_not_compared() {
    prints("import random\ngap = random.expovariate(2)\ntime.sleep(gap)\nprint(gap)", &["0.5\n"]);
    assert_unsupported("import random\nprint(random.expovariate(2) < 1)", 2, "random.expovariate");
}
