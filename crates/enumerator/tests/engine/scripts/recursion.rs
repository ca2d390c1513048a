//! Recursions that only compute are cut short, and no others.

use tessera_enumerator::findings::Kind;

use super::{finds, prints};

const FIB: &str = "def fib(n):\n    return n if n < 2 else fib(n - 2) + fib(n - 1)\n";

#[test]
fn heavy_work_that_repeats_its_calls_ends() {
    prints(&format!("{FIB}print(fib(100), sum([fib(35) for _ in range(20)]))"), &["354224848179261915075 184549300\n"]);
    let threads = "for n in (40, 41): threading.Thread(target=lambda n=n: print(fib(n))).start()";
    prints(&format!("{FIB}{threads}"), &["102334155\n165580141\n", "165580141\n102334155\n"]);
    finds(&format!("{FIB}while fib(30): pass"), &[Kind::Runaway]);
}

#[test]
fn a_call_with_an_effect_is_never_skipped() {
    let counted = |setup: &str, leaf: &str, count: &str| {
        let script = format!("{setup}\ndef walk(n):\n    return {leaf} if n < 1 else walk(n - 1) + walk(n - 1)\n");
        prints(&format!("{script}print(walk(13), {count})"), &["8192 8192\n"]);
    };
    counted("seen = []", "seen.append(n) or 1", "len(seen)");
    counted("calls = 0\ndef note():\n    global calls\n    calls += 1\n    return 1", "note()", "calls");
    let class = "class Tally:\n    count = 0\n    def __add__(self, _):\n        self.count += 1\n        return 1";
    counted(&format!("{class}\ntally = Tally()"), "tally + n", "tally.count");
}

#[test]
fn a_result_is_forgotten_once_anything_changes() {
    let script = "def walk(n):\n    return leaf if n < 1 else walk(n - 1) + walk(n - 1)
for leaf in (1, 2): print(walk(40) >> 40)
leaf = None
walk(40)";
    finds(script, &[Kind::Exception]);
    prints(script.split("\nleaf = None").next().unwrap(), &["1\n2\n"]);
}
