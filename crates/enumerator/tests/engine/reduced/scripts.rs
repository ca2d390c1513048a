//! Seeded scripts whose threads are nearly interchangeable and whose data is nearly guarded. Each "nearly" is a way for
//! symmetry, postponed joins or the reasoning about locks to go wrong.

use crate::support::Dice;

const HEAD: &str = "import os, queue, threading, time
from threading import Thread
a = b = 0
items, locks, guard = [], [threading.Lock(), threading.RLock()], threading.Condition()
flag, permits, jobs, gate = threading.Event(), threading.Semaphore(1), queue.Queue(2), threading.Barrier(2)
class Box:
    def __init__(self): self.n = 0
boxes = [Box(), Box(), Box()]
";

/// `$` stands for a variable, `@` for a lock, `%` for some thread, and `~` for a statement.
const WORK: &[&str] = &[
    "with locks[0]: a += 1",
    "with locks[0]: a += 1",
    "with locks[0]: box.n = a",
    "with @: $ = 1 - $",
    "with @:\n    ~",
    "with @:\n    with @:\n        ~",
    "with guard:\n    ~\n    guard.notify()",
    "with guard:\n    items.append(1)\n    guard.notify_all()",
    "with guard:\n    while not items: guard.wait()\n    items.pop()",
    "with guard:\n    if not items and not guard.wait(1): b = 1",
    "box.n += 1",
    "box.m = box.n",
    "$ = 1",
    "if $: return",
    "assert $ < 2",
    "print($, end='')",
    "if @.acquire(False):\n    $ = 1",
    "locks[0].acquire()\n~",
    "if locks[0].locked(): locks[0].release()",
    "flag.wait()",
    "flag.set()",
    "if flag.wait(1): flag.clear()",
    "with permits:\n    ~",
    "permits.release()",
    "permits.acquire()",
    "if permits.acquire(False):\n    ~\n    permits.release()",
    "if not permits.acquire(False): print('!', end='')",
    "jobs.put(1)",
    "jobs.get()\njobs.task_done()",
    "jobs.task_done()",
    "jobs.join()",
    "if not jobs.empty(): jobs.get_nowait()",
    "print(gate.wait(), end='')",
    "print(threading.current_thread().name[7], end='')",
    "with locks[0]: items.append(threading.get_ident())",
    "print(int(%.is_alive()), end='')",
    "print(threading.active_count(), end='')",
    "if %.ident: %.join()",
    "Thread(target=flag.set).start()",
    "with threading.Lock(): box.n += 1",
    "for _ in range(6): time.sleep(0)",
    "if $: os._exit(0)",
    "for t in threads[:2]:\n    if t.ident: t.join()\n    b = 1",
];

/// What the first thread does once it has started the others.
const ENDINGS: &[&str] = &[
    "for t in threads: t.join()",
    "for t in threads: t.join()",
    "for t in threads[::-1]: t.join()",
    "~\nfor t in threads: t.join()\n~",
    "for t in threads[1:]: t.join()\n~",
    "for t in threads:\n    t.join()\n    ~",
    "for t in threads:\n    t.join()\n    b = 1",
    "for t in threads:\n    t.join()\n    box.n += a",
    "for t in threads: t.join(1)",
    "%.join()\n~\n%.join()",
    "for t in threads:\n    with atomic(): t.join()",
    "~",
];

fn fill(dice: &mut Dice, template: &str, indent: &str) -> String {
    let mut text = String::new();
    for line in template.lines() {
        if let Some(deeper) = line.strip_suffix('~') {
            let inner = if indent.len() > 8 { "pass" } else { dice.pick(WORK) };
            text += &fill(dice, inner, &format!("{indent}{deeper}"));
            continue;
        }
        text += indent;
        let thread = dice.pick(&["threads[0]", "threads[1]", "threads[-1]"]);
        for letter in line.chars() {
            match letter {
                '$' => text += dice.pick(&["a", "a", "b", "box.n", "boxes[0].n"]),
                '@' => text += dice.pick(&["locks[0]", "locks[1]"]),
                '%' => text += thread,
                _ => text.push(letter),
            }
        }
        text.push('\n');
    }
    text
}

pub fn generate(seed: u64) -> String {
    let dice = &mut Dice::new(seed);
    let mut text = HEAD.to_owned();
    for worker in ["first", "second"] {
        let body = dice.pick(&["~", "~", "~\n~", "~\n~", "for _ in range(2):\n    ~"]);
        text += &format!("def {worker}(box):\n    global a, b\n{}", fill(dice, body, "    "));
    }
    let targets =
        dice.pick(&["first, first", "first, first", "first, second", "first, first, first", "first, first, second"]);
    let argument = dice.pick(&["boxes[0]", "boxes[0]", "boxes[place]", "Box()"]);
    let daemon = dice.pick(&["False", "False", "False", "False", "True", "place == 0"]);
    text += "def main(box):\n    global a, b\n";
    text += &format!("    for place, target in enumerate([{targets}]):\n");
    text += &format!("        threads.append(Thread(target=target, args=({argument},), daemon={daemon}))\n");
    let start = dice.pick(&["t.start()", "t.start()", "t.start()", "t.start()\n    ~"]);
    let ending = dice.pick(ENDINGS);
    text += &fill(dice, &format!("for t in threads:\n    {start}\n{ending}"), "    ");
    text += dice.pick(&["    print(a, b, len(items), [box.n for box in boxes])\n", "    assert a < 3\n", ""]);
    text + "threads = []\nmain(boxes[2])\n"
}
