//! Seeded models of a few threads over two small variables, full of loops, so that their graphs have every shape.

use crate::support::Dice;

/// `$` stands for a variable, and `#` for a value.
const STATEMENTS: &[&str] = &[
    "$ = #",
    "$ = #",
    "$ = 1 - $",
    "sys_sched()",
    "$ = #; sys_sched()",
    "while $ == #: sys_sched()",
    "while $ == #: sys_sched()",
    "while $ == #: $ = 1 - $; sys_sched()",
    "$ = sys_choose([0, 1, 1])",
    "while sys_choose([0, 1]): $ = #",
    "mine = $; sys_sched(); $ = 1 - mine",
    "if $ == #: return",
    "assert $ == # or $ == #",
    "sys_bwrite(0, #); sys_crash()",
];

pub const PROPERTY: &str = "heap.x == 1";

fn fill(dice: &mut Dice, template: &str) -> String {
    let piece = |letter: char| match letter {
        '$' => dice.pick(&["heap.x", "heap.y"]).to_owned(),
        '#' => dice.pick(&["0", "1"]).to_owned(),
        _ => letter.to_string(),
    };
    template.chars().map(piece).collect()
}

/// A daemon's function has "daemon" in its name.
pub fn generate(seed: u64) -> String {
    let dice = &mut Dice::new(seed);
    let (mut text, mut main) = (String::new(), "def main():\n    heap.x = heap.y = 0\n".to_owned());
    for thread in 0..1 + dice.below(3) {
        let (decorator, role) = dice.pick(&[("", "work"), ("", "work"), ("", "work"), ("@daemon\n", "daemon")]);
        text += &format!("{decorator}def {role}{thread}():\n    {}:\n", dice.pick(&["while True", "if True"]));
        for _ in 0..1 + dice.below(3) {
            let template = dice.pick(STATEMENTS);
            text += &format!("        {}\n", fill(dice, template));
        }
        text += "        sys_sched()\n";
        main += &format!("    sys_spawn({role}{thread})\n");
    }
    format!("{text}{main}@always_eventually\ndef served():\n    return {PROPERTY}\n")
}
