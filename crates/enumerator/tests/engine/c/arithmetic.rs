//! Generates programs of one thread that mix every scalar type, and have no undefined behaviour.

use crate::support::Dice;

const TYPES: [&str; 11] = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
];
const CONSTANTS: [&str; 12] = [
    "0",
    "1",
    "-1",
    "127",
    "255",
    "'a'",
    "32768",
    "0x7fffffff",
    "0x80000000",
    "-2147483649L",
    "7u",
    "0xfedcba9876543210",
];
const PLACES: [&str; 14] = [
    "a",
    "b",
    "c",
    "d",
    "*p",
    "s.low",
    "s.wide",
    "s.flag",
    "s.whole",
    "q->items[1]",
    "q->low",
    "u.bytes[2]",
    "u.word",
    "grid[1][2]",
];

struct Writer(Dice);

impl Writer {
    fn place(&mut self) -> String {
        match self.0.below(8) {
            0 => format!("s.items[(unsigned)({}) % 3]", self.value(1)),
            _ => self.0.pick(&PLACES).into(),
        }
    }

    fn value(&mut self, depth: usize) -> String {
        if depth == 0 {
            return if self.0.below(4) == 0 { self.0.pick(&CONSTANTS) } else { self.0.pick(&PLACES) }.into();
        }
        let [left, right] = [(); 2].map(|()| self.value(depth - 1));
        let text = match self.0.below(11) {
            0 => format!("({}){left}", self.0.pick(&TYPES)),
            1 => format!("{left} {} {right}", self.0.pick(&["<", "<=", "==", "!=", ">", "&&", "||", "&", "|", "^"])),
            2 => format!(
                "({} {}){left} {} ({}){right}",
                "unsigned",
                "long",
                self.0.pick(&["+", "-", "*"]),
                self.0.pick(&TYPES)
            ),
            3 => format!("(short){left} {} (unsigned char){right}", self.0.pick(&["+", "-", "*"])),
            4 => format!("{left} {} (({right} & 63) + 1)", self.0.pick(&["/", "%"])),
            5 => format!("{left} {} ({right} & 31)", self.0.pick(&["<<", ">>"])),
            6 => format!("{} ? {left} : {right}", self.value(0)),
            7 => format!("{}{left}", self.0.pick(&["!", "~", "-(unsigned)", "sizeof +"])),
            8 => format!("(long)((int){left} * 0.37{} + (short){right} / 3.0f)", self.0.pick(&["", "f"])),
            9 => format!("pair({left}, {right}).items[{}]", self.0.below(3)),
            _ => format!("sum(2, (long){left}, (long){right})"),
        };
        format!("( {text})")
    }

    fn statement(&mut self, depth: usize) -> String {
        let (place, value) = (self.place(), self.value(2));
        match self.0.below(if depth == 0 { 5 } else { 9 }) {
            0 | 1 => format!("{place} = {value};"),
            2 => format!("{place} {}= (unsigned long){value};", self.0.pick(&["+", "-", "*", "^", "&", "|"])),
            3 => format!("t = s, t.whole = {value}, *q = t;"),
            4 => format!(
                "printf(\"%{}l{}\\n\", (long){value});",
                self.0.pick(&["", "#", "+", "-9", "012", ".5"]),
                self.0.pick(&["d", "u", "x", "o"])
            ),
            5 => format!("if ({value}) {{ {} }} else {{ {} }}", self.statement(depth - 1), self.statement(depth - 1)),
            6 => format!("for (int i = 0; i < 3; i++) {{ if ({value}) continue; {} }}", self.statement(depth - 1)),
            7 => {
                let [first, second, third] = [(); 3].map(|()| self.statement(depth - 1));
                format!("switch ({value} & 3) {{ case 0: {first} case 1 ... 2: {second} break; default: {third} }}")
            }
            _ => format!("{{ __label__ past; if ({value}) goto past; {} past:; }}", self.statement(depth - 1))
                .replace("past", &format!("past{}", self.0.below(1 << 30))),
        }
    }
}

pub fn generate(seed: u64) -> String {
    let mut writer = Writer(Dice::new(seed));
    let [a, b, c, d, whole, item] = [(); 6].map(|()| writer.0.pick(&TYPES));
    let [low, wide] = [(); 2].map(|()| 1 + writer.0.below(31));
    let body: Vec<_> = (0..30).map(|_| writer.statement(2)).collect();
    let (body, shown) =
        (body.join("\n    "), PLACES.map(|place| format!("printf(\"%lx\\n\", (long){place});")).join(" "));
    format!(
        "#include <stdarg.h>
#include <stdio.h>
struct record {{ int low : {low}; unsigned wide : {wide}; unsigned flag : 1; {whole} whole; {item} items[3]; }};
union {{ unsigned word; signed char bytes[4]; }} u = {{0x12345678}};
{a} a = 5, grid[2][3] = {{[1] = {{[2] = 9}}}};
static {b} b = -7;
struct record pair(long one, long other) {{ return (struct record){{.items = {{one, other}}}}; }}
unsigned long sum(int count, ...) {{
    va_list list;
    unsigned long total = 0;
    for (va_start(list, count); count--;) total += va_arg(list, long);
    return total;
}}
int main(void) {{
    {c} c = 100;
    {d} d = -3, *p = &d;
    struct record s = {{-1, 2, 1, 77, {{1, 2, 3}}}}, t, other = s, *q = &other;
    {body}
    {shown}
}}
"
    )
}
