//! Seeded programs that pass lists between every kind of place. Their few values make many states look alike, and
//! they write little until the end, so that a wrong merge has every chance to happen and then shows.

use crate::support::Dice;

const PRELUDE: &str = "\
G = []
ALIAS = G
TABLE = {'k': [], 'j': G}

class Box:
    shared = []
    def __init__(self, item):
        self.item = item
    def __enter__(self):
        self.item, old = [], self.item
        sys_sched()
        return old
    def __exit__(self, *error):
        self.item.append(2)

def remember(item=None, memory=[[]]):
    if item is not None:
        memory[0] = item
    return memory[0]

def make_swap(kept):
    def swap(item):
        nonlocal kept
        kept, item = item, kept
        return item
    return swap

swap = make_swap([])

def after_switch(item):
    sys_sched()
    return item

def alternate(first, second, pauses):
    while True:
        yield first
        first, second = second, first
        if pauses:
            sys_sched()

def report(*lists):
    firsts = [[other is item for other in lists].index(True) for item in lists]
    sys_write(lists, firsts, list(TABLE), ';')
";

/// Each may be assigned to.
const PLACES: &[&str] =
    &["a", "a", "b", "b", "c", "G", "heap.x", "heap.y", "box.item", "Box.shared", "TABLE['k']", "report.note"];

/// `$` stands for any place, `#` for 0 or 1, and `~` for a statement.
const QUIET: &[&str] = &[
    "$ = $",
    "$ = $",
    "$ = []",
    "$ = $[:]",
    "$, $ = $, $",
    "$.append(#)",
    "$.append(#)",
    "$ += [#]",
    "$.clear()",
    "del $[:1]",
    "$ = swap($)",
    "remember($)",
    "$ = remember()",
    "$ = ALIAS",
    "$ = next(source)",
    "source = alternate($, $, #)",
    "box = Box($)",
    "box = heap.box",
    "heap.box = box",
    "heap.box = Box($)",
    "TABLE['k'] = TABLE.pop('k')",
    "TABLE['j'] = TABLE.pop('j')",
    "moved = heap.x\ndel heap.x\nheap.x = moved",
    "heap.later = (lambda kept: lambda: kept)($)",
    "heap.later = $.copy",
    "$ = heap.later()",
    "heap.cursor = iter($)",
    "$.append(next(heap.cursor, 3))",
    "if $ is $:\n    ~",
    "if $:\n    ~\nelse:\n    ~",
    "assert len($) < 2",
];

const CALLS: &[&str] = &[
    "sys_sched()",
    "sys_sched()",
    "sys_sched()",
    "$ = after_switch($)",
    "$, $ = $, after_switch($)",
    "$.append(after_switch(#))",
    "$ = sys_choose([$, $])",
    "$ = sys_choose([$, []])",
    "$ = sys_choose([($,), ($,)])[0]",
    "$.append(sys_choose([1, True, 1]))",
    "if sys_choose([0, 1]):\n    ~",
    "for item in [$, $]:\n    sys_sched()\n    item.append(#)",
    "for item in $[:2]:\n    sys_sched()\n    ~",
    "with box as $:\n    ~",
    "try:\n    raise KeyError($)\nexcept KeyError as error:\n    sys_sched()\n    $ = error.args[0]",
    "$ = max([$, $], key=lambda item: len(item) + sys_choose([0, 1]))",
    "sys_write(len($))",
    "sys_bwrite(#, $)",
    "sys_bwrite(#, $)\nsys_crash()\n$ = sys_bread(#) or $",
    "sys_sync()",
    "$ = sys_bread(#) or $",
    "if $:\n    exit()",
];

const REPORT: &str = "report(a, b, c, G, ALIAS, heap.x, heap.y, box.item, heap.box.item, Box.shared, TABLE['k'], \
                      report.note, remember(), swap([]), heap.later())";

fn fill(dice: &mut Dice, template: &str, indent: &str) -> String {
    let mut text = String::new();
    for line in template.lines() {
        if let Some(deeper) = line.strip_suffix('~') {
            let inner = dice.pick(QUIET);
            text += &fill(dice, inner, &format!("{indent}{deeper}"));
            continue;
        }
        text += indent;
        for letter in line.chars() {
            match letter {
                '$' => text += dice.pick(PLACES),
                '#' => text += dice.pick(&["0", "1"]),
                _ => text.push(letter),
            }
        }
        text.push('\n');
    }
    text
}

/// So many statements that make system calls, with others around them.
fn body(dice: &mut Dice, calls: usize, indent: &str) -> String {
    let mut templates = Vec::new();
    for call in 0..=calls {
        templates.extend((call > 0).then(|| dice.pick(CALLS)));
        templates.extend((0..dice.below(4)).map(|_| dice.pick(QUIET)));
    }
    fill(dice, &templates.join("\n"), indent)
}

pub fn generate(seed: u64) -> String {
    let dice = &mut Dice::new(seed);
    let mut text = format!("{PRELUDE}\ndef main():\n    global G\n");
    let start = "a, b, c, heap.x, heap.y, report.note = [], [], [], [], [], []\nbox, heap.box = Box([]), Box([])\n\
                 heap.later, heap.cursor, source = list, iter([]), alternate([], [], #)";
    text += &fill(dice, start, "    ");
    let mut workers = Vec::new();
    for worker in ["first", "second"] {
        text += &format!("    def {worker}(a, b, box, source):\n        global G\n        nonlocal c\n");
        let calls = 1 + dice.below(2);
        text += &body(dice, calls, "        ");
        text += &format!("        {}\n", dice.pick(&[REPORT, "pass"]));
        workers.push(format!("sys_spawn({worker}, $, $, box, source)"));
    }
    let (first, second) = (workers[0].as_str(), workers[1].as_str());
    let forking = "if sys_fork():\n    ~";
    let starts: [&[&str]; 6] =
        [&[first], &[first], &[first, second], &[first, first], &[forking], &[first, "~", forking]];
    for start in dice.pick(&starts) {
        text += &body(dice, 0, "    ");
        text += &fill(dice, start, "    ");
    }
    let calls = 1 + dice.below(2);
    text += &body(dice, calls, "    ");
    text + "    sys_sched()\n    " + REPORT + "\n"
}
