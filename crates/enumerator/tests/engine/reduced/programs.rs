//! Seeded models in which many steps are independent and a few are not, so that a wrong order or merge shows.

use crate::support::Dice;

/// `$` stands for a variable, `#` for a value, `@` for a lock, and `~` for a statement.
const PLAIN: &[&str] = &[
    "$ = #",
    "$ = 1",
    "heap.x = 1; heap.y = 1",
    "$ = 1 - $",
    "mine = $",
    "$ = mine",
    "mine = 1 - mine",
    "mine = len(box)",
    "box = [0]",
    "box = heap.box",
    "heap.box = box",
    "heap.box = [0]",
    "box[0] = #",
    "mine = box[-1]",
    "box[1:] = [#]",
    "table[#] = mine",
    "mine = next(iter(table), 0)",
    "table.pop(#, 0)",
    "sys_sched()",
    "sys_sched()",
    "sys_sched()",
    "sys_sched()\n~",
    "if $:\n    ~",
    "if mine:\n    ~\nelse:\n    ~",
    "try:\n    ~\n    1 // $\n    mine = 0\nexcept ZeroDivisionError:\n    sys_write(mine)",
    "for mine in range(2):\n    sys_sched()",
    "sys_write(mine)",
    "mine = sys_read()",
    "assert $ == 0 or $ == 0",
    "while $ == 1: sys_sched()",
    "while $ == 1 and sys_read(): pass",
    "while $ == 1: $ = 1 - $; sys_sched()",
    "if $: return",
    "if $: exit()",
    "sys_bwrite(0, #)",
    "mine = sys_bread(0) or 0",
];

const LOCKED: &[&str] = &[
    "with @:\n    ~",
    "with @:\n    ~",
    "with @:\n    with @:\n        ~",
    "@.acquire()\n~",
    "if @.acquire(False):\n    $ = 1",
    "if @.locked():\n    @.release()",
    "mine = int(@.locked())",
    "with signal:\n    signal.notify()",
    "with signal:\n    mine = int(signal.wait(1))",
    "heap.x = 1\nwith @: heap.y = 1",
    "tokens.release()",
    "tokens.acquire()",
    "mine = threading.active_count() % 2",
    "with atomic():\n    ~\n    ~",
];

const VARIABLES: &[&str] = &["heap.x", "heap.y", "heap.z", "cells[0]", "cells[1]", "G", "pair.left", "box[0]"];

const PROPERTIES: &[&str] = &[
    "",
    "",
    "@invariant\ndef holds():\n    return not (heap.x == 1 and cells[0] == 0 and G == 1)\n",
    "@invariant\ndef paired():\n    return heap.x == heap.y\n",
    "@reachable\ndef happens():\n    return heap.y == 1 and heap.z == 0\n",
    "@invariant\ndef holds(stdout):\n    return stdout != '1' or heap.x == 0\n",
    "@at_end\ndef ends_well(disk):\n    return heap.x == 0 or disk or G == 0\n",
    "@always_eventually\ndef again():\n    return heap.x == 0\n",
    "@invariant\ndef sees(threads):\n    return [t.locals.get('mine') for t in threads[1:]] != [1, 0]\n",
];

fn fill(dice: &mut Dice, has_locks: bool, template: &str, indent: &str) -> String {
    let mut text = String::new();
    for line in template.lines() {
        if let Some(deeper) = line.strip_suffix('~') {
            let statements = if has_locks && indent.len() < 12 && dice.below(3) == 0 { LOCKED } else { PLAIN };
            let inner = if indent.len() > 16 { "pass" } else { dice.pick(statements) };
            text += &fill(dice, has_locks, inner, &format!("{indent}{deeper}"));
            continue;
        }
        text += indent;
        for letter in line.chars() {
            match letter {
                '$' => text += dice.pick(VARIABLES),
                '#' => text += dice.pick(&["0", "1"]),
                '@' => text += dice.pick(&["locks[0]", "locks[1]"]),
                _ => text.push(letter),
            }
        }
        text.push('\n');
    }
    text
}

pub fn generate(seed: u64) -> String {
    let dice = &mut Dice::new(seed);
    let has_locks = dice.below(2) == 0;
    let options = dice.pick(&["", "", "", "preempt", "preempt", "memory=tso", "crashes=1"]);
    let mut text = format!("# tessera: {options}\nclass Pair: pass\nG, cells, table, pair = 0, [0, 0], {{}}, Pair()\n");
    if has_locks {
        text += "import threading\nlocks = [threading.Lock(), threading.Lock()]\n";
        text += "signal, tokens = threading.Condition(locks[0]), threading.Semaphore(1)\n";
    }
    for worker in ["first", "second"] {
        let decorator = dice.pick(&["", "", "", "", "@daemon\n"]);
        text += &format!("{decorator}def {worker}(box):\n    global G\n    mine = 0\n");
        let body = dice.pick(&["~\n~", "~\n~\n~", "~\nsys_sched()\n~", "~\n~", "while True:\n    ~\n    sys_sched()"]);
        // A loop that writes would never repeat a state.
        let body = fill(dice, has_locks, body, "    ");
        text += &if body.contains("while True") { body.replace("sys_write", "str") } else { body };
    }
    text += "def recover():\n    heap.x = heap.y = heap.z = sys_bread(0) or 0\n";
    text += "def main():\n    global G\n    heap.x = heap.y = heap.z = pair.left = mine = 0\n    heap.box, box = [0], [0]\n";
    let start =
        dice.pick(&["sys_spawn(%, box)", "sys_spawn(%, [0])", "sys_spawn(%, [0])", "if not sys_fork(): return %(box)"]);
    let is_joinable = has_locks && dice.below(2) == 0;
    let start = if is_joinable { "last = threading.Thread(target=%, args=(box,)); last.start()" } else { start };
    for worker in dice.pick(&[&["first", "second"][..], &["first", "first"], &["first", "first", "second"]]) {
        text += &format!("    {}\n", start.replace('%', worker));
    }
    let wait = if is_joinable { "last.join()" } else { dice.pick(&["sys_sched()", "sys_sched()", "sys_join()"]) };
    let end = dice.pick(&["pass", "~", "%\nsys_write([heap.x, heap.y, heap.z, G, cells, table, box, pair.left])"]);
    text + &fill(dice, has_locks, &end.replace('%', wait), "    ") + dice.pick(PROPERTIES)
}
