use tessera_enumerator::findings::Kind::*;
use tessera_source::ProblemCode;

use super::{finds, prints};
use crate::support::{compile, try_compile};

const MAIN: &str = "def main():\n    sys_write('main ')\n";

#[test]
fn only_a_closing_call_of_main_does_nothing() {
    let property = "@at_end\ndef holds():\n    return True";
    let endings = ["", "main()", "if __name__ == '__main__':\n    sys.exit(main())", &format!("main()\n{property}")];
    for ending in endings {
        assert!(!compile(&format!("import sys\n{MAIN}{ending}")).options().is_script, "{ending}");
        prints(&format!("{MAIN}{ending}"), &["main "]);
    }
    prints(&format!("{MAIN}main()\nsys_write('after')"), &["main after"]);
    prints(&format!("{MAIN}main()\nmain()"), &["main main "]);
    prints(&format!("{MAIN}for _ in 'ab':\n    main()"), &["main main "]);
    prints(&format!("{MAIN}if False:\n    main()\nelse:\n    sys_write(sys_choose('ab'))"), &["a", "b"]);
    prints(&format!("{MAIN}def go():\n    main()\n    print()\ngo()"), &["main \n"]);
    prints("def main():\n    return 1\nprint(main())", &["1\n"]);
}

#[test]
fn a_model_may_mention_main() {
    assert!(!compile("def again():\n    sys_exec(main)\ndef main():\n    pass\nmain()").options().is_script);
}

#[test]
fn every_call_works_in_a_script() {
    prints("heap.x = sys_choose('ab')\nsys_spawn(lambda: print(heap.x))", &["a\n", "b\n"]);
    prints("sys_bwrite(1, 2)\nsys_crash()\nprint(sys_bread(1))", &["2\n", "None\n"]);
    let script = "def helper():\n    print(heap)\ndef other():\n    helper()\nheap.x = 1
if sys_fork() == 0:\n    sys_exec(other)\nprint(sys_wait())";
    prints(script, &["Heap()\n(1002, 0)\n"]);
    finds("assert sys_choose([0, 1])", &[Assertion]);
    finds("1 / 0", &[Exception]);
}

#[test]
fn a_main_that_a_script_never_calls_is_not_run_and_is_pointed_out() {
    let source = format!("{MAIN}sys_spawn(print, 'hello')");
    prints(&source, &["hello\n"]);
    assert!(compile(&source).options().ignores_main);
}

#[test]
fn a_file_that_runs_nothing_says_so() {
    let sources = [
        "import threading\ndef work():\n    assert False\nworker = threading.Thread(target=work)",
        "class A:\n    pass\nif __name__ == '__main__':\n    pass",
        "def mian():\n    sys_sched()",
    ];
    for source in sources {
        let problem = try_compile(source, &[]).err().expect(source).problem;
        assert_eq!((problem.code, problem.message.contains("runs nothing")), (ProblemCode::NoMain, true));
        assert_eq!(problem.message.contains("spelling"), source.contains("mian"));
    }
    prints("result = print('ran')", &["ran\n"]);
    prints("assert 1 + 1 == 2", &[""]);
}
