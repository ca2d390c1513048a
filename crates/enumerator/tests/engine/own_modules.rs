//! Programs of several files.

use tessera_enumerator::findings::Kind;
use tessera_enumerator::{BootError, Compiler, Model};
use tessera_python::Runtime;
use tessera_source::line_in_file;

use crate::support::{Checked, reduce, try_with};

type Files<'a> = &'a [(&'a str, &'a str)];

fn try_program(main: &str, files: Files) -> Result<Model, Box<BootError>> {
    let names: Vec<_> = files.iter().map(|file| format!("file:{}", file.0)).collect();
    try_with(main, &[], &names.iter().zip(files).map(|(name, file)| (name.as_str(), file.1)).collect::<Vec<_>>())
}

/// The reduced search must agree.
fn check(main: &str, files: Files) -> Checked {
    let [full, mut reduced] = [(); 2].map(|()| try_program(main, files).unwrap());
    reduce(&mut reduced);
    let [mut full, mut reduced] = [full, reduced].map(Checked::of);
    assert_eq!((full.verdict(), full.outputs()), (reduced.verdict(), reduced.outputs()));
    full
}

fn outputs(main: &str, files: Files) -> Vec<String> {
    let mut checked = check(main, files);
    assert!(checked.report.findings.is_empty(), "{:?}", checked.report.findings);
    checked.outputs()
}

#[test]
fn a_module_runs_once_when_it_is_first_imported() {
    let main = "
print('main')
import a, a as again
from a import x, bump
bump()
a.x += 10
print(x, again.x, a.__name__, hasattr(a, 'y'), hasattr(a, '_y'))
";
    let a = "print('a')\nx = 1\ndef bump():\n    global x\n    x += 1\nif __name__ == '__main__':\n    y = 1\n";
    assert_eq!(outputs(main, &[("a.py", a), ("unused.py", "= =")]), ["main\na\n1 12 a False False\n"]);
}

#[test]
fn packages_have_relative_imports_and_need_no_init() {
    let files = [
        ("shop/__init__.py", "print('shop')\nfrom .cart import total"),
        ("shop/cart.py", "from . import tax\nfrom .parts.wheel import price\ntotal = price + tax.rate"),
        ("shop/tax.py", "rate = 2"),
        ("shop/parts/wheel.py", "from ..tax import rate\nprice = 10 * rate"),
    ];
    let main = "import shop.parts.wheel\nfrom shop import cart\nprint(shop.total, cart.total, shop.parts.wheel.price)";
    assert_eq!(outputs(main, &files), ["shop\n22 22 20\n"]);
}

#[test]
fn a_star_takes_the_public_names_that_are_set_or_else_those_listed() {
    let files = [
        ("a.py", "from b import *\nimport json\nx = _hidden = 1\nif not x:\n    unset = 1"),
        ("b.py", "__all__ = ['y']\ny = z = 2"),
    ];
    let main = "_hidden = unset = z = 0\nfrom a import *\nprint(x, y, z, _hidden, unset)";
    assert_eq!(outputs(main, &files), ["1 2 0 0 0\n"]);
}

#[test]
fn a_ring_of_imports_sees_a_module_half_run() {
    let files = [("a.py", "x = 1\nimport b\ny = 2"), ("b.py", "import a\nprint(a.x, hasattr(a, 'y'))")];
    assert_eq!(outputs("import a", &files), ["1 False\n"]);
}

#[test]
fn a_module_that_fails_is_run_again() {
    let main = "for _ in 'ab':\n    try:\n        import a\n    except ValueError:\n        print('caught')";
    assert_eq!(outputs(main, &[("a.py", "print('a')\nraise ValueError")]), ["a\ncaught\na\ncaught\n"]);
}

#[test]
fn a_thread_waits_for_an_import_that_another_has_begun() {
    let main = "
import threading
def work():
    import a
    print(a.x)
for _ in 'ab':
    threading.Thread(target=work).start()
";
    assert_eq!(outputs(main, &[("a.py", "x = 1\nprint('a')\nx = 2")]), ["a\n2\n2\n"]);
}

#[test]
fn a_global_races_however_it_is_reached() {
    let bank = "balance = 0\ndef deposit():\n    global balance\n    balance += 1\n";
    let by_name = "setattr(bank, 'balance', getattr(bank, 'balance') + 1)";
    for update in ["bank.deposit()", "bank.balance += 1", by_name] {
        let main = format!(
            "import bank, threading\ndef work():\n    {update}\nt = threading.Thread(target=work)\nt.start()\n\
            bank.deposit()\nt.join()\nprint(bank.balance)"
        );
        let mut checked = check(&main, &[("bank.py", bank)]);
        assert_eq!(checked.outputs(), ["1\n", "2\n"], "{update}");
        let race = &checked.report.findings[0];
        assert!(race.kind == Kind::Race && race.racers[0].variable == "bank.balance", "{race:?}");
        assert!(race.message.contains("line 4 of bank.py"), "{}", race.message);
    }
}

#[test]
fn what_any_file_uses_decides_the_system() {
    for (main, helper) in [
        ("import a\na.go()", "import threading\ndef go():\n    threading.Thread().start()"),
        ("from a import Thread as T\nT().start()", "from threading import Thread"),
        ("import a\na.threading.Thread().start()", "import threading"),
        ("from a import *\nThread().start()", "from threading import *"),
        ("import a\na.Thread().start()", "from threading import *"),
    ] {
        assert!(try_program(main, &[("a.py", helper)]).unwrap().options().preempt, "{main}");
    }
    assert!(!try_program("import a\nprint(a.x)", &[("a.py", "import threading\nx = 1")]).unwrap().options().preempt);
}

#[test]
fn a_model_stays_a_model_and_a_fork_copies_its_modules() {
    let main = "import a\ndef main():\n    sys_fork()\n    a.n += 1\n    sys_write(a.n)\nmain()";
    assert_eq!(outputs(main, &[("a.py", "n = 0\ndef main(): pass\nmain()")]), ["11"]);
}

#[test]
fn the_same_line_of_two_files_gives_two_findings() {
    let main = "import a, random\nassert random.choice([0, 1])\na.fail()";
    let checked = check(main, &[("a.py", "def fail():\n    assert False")]);
    let findings = &checked.report.findings;
    let places: Vec<_> = findings.iter().map(|it| (it.file.as_deref(), line_in_file(it.line))).collect();
    assert_eq!(places, [(None, 2), (Some("a.py"), 2)]);
    assert!(
        findings[1].failure.as_ref().unwrap().traceback.contains("File \"a.py\", line 2, in fail\n    assert False")
    );
}

#[test]
fn a_problem_names_its_file() {
    for (main, helper) in
        [("import a", "\nx = = 1"), ("import a", "\nbreak"), ("import a\ndef main(): pass", "\n1 / 0")]
    {
        let problem = try_program(main, &[("a.py", helper)]).err().unwrap().problem;
        assert_eq!((problem.file.as_deref(), problem.line.map(line_in_file)), (Some("a.py"), Some(2)), "{helper}");
    }
    assert!(try_program("print()", &[("../a.py", "")]).err().unwrap().problem.message.contains("cannot be called"));
}

#[test]
fn a_file_that_would_hide_the_library_is_refused() {
    let source = "import queue, mosaic, os.path\nfrom . import a\ndef f():\n    from b import c";
    let wanted = ["queue", "p", "p/a", "b", "b/c"].map(|stem| [format!("{stem}/__init__.py"), format!("{stem}.py")]);
    assert_eq!(Runtime::default().wanted_files(source, "p/q.py"), wanted.concat());
    let main = "import queue, time\nprint(queue.Queue().qsize())";
    let refusal = try_program(main, &[("queue.py", "class Queue: pass")]).err().unwrap();
    assert!(refusal.problem.message.contains("queue.py has the name"));
    assert_eq!(outputs(main, &[("queue.py", main), ("time.py", "1 / 0")]), ["0\n"]);
}

#[test]
fn threads_that_import_a_ring_from_both_ends_get_through() {
    let main = "import threading\ndef load():\n    import a\nthreading.Thread(target=load).start()\nimport b";
    let files = [("a.py", "import b\nprint('a')"), ("b.py", "import a\nprint('b')")];
    assert_eq!(outputs(main, &files), ["a\nb\n", "b\na\n"]);
}
