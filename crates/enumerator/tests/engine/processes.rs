//! exec, exit, wait and pipes, under Tessera's names and under those of `os`.

use tessera_enumerator::findings::Kind;

use crate::support::*;

/// What the inspector says of each process at the end of the shortest way to this output.
fn kernel_rows(source: &str, expression: &str) -> Vec<Vec<String>> {
    let mut model = check(source).model;
    let state = model.find(expression).unwrap().nearest.unwrap();
    let rows =
        |rows: &[tessera_kernel::view::Variable]| rows.iter().map(|it| format!("{}={}", it.name, it.text)).collect();
    model.state(state).unwrap().view.processes.iter().map(|process| rows(&process.kernel)).collect()
}

#[test]
fn exec_resets_memory_and_threads_but_keeps_the_id_and_descriptors() {
    let source = "
import os
count = 0
def other(): sys_write('other')
def fresh(items, reader):
    sys_write(count, hasattr(heap, 'x'), items, sys_getpid(), os.read(reader, 9))
def main():
    global count
    count = heap.x = 1
    reader, writer = sys_pipe()
    os.write(writer, b'kept')
    if sys_fork() == 0:
        sys_spawn(other)
        sys_exec(fresh, [1, 2], reader)
        sys_write('not reached')";
    assert_eq!(outputs(source), ["0 False [1, 2] 1002 b'kept'"]);
    assert_finds("def f(x): pass\ndef main():\n    sys_exec(f)", Kind::Exception, 3, &["missing 1 required"]);
}

#[test]
fn wait_blocks_and_gives_any_child_that_has_exited() {
    let source = "
def main():
    for status in (3, 260):
        if sys_fork() == 0:
            sys_exit(status)
    sys_write(sys_wait(), sys_wait())
    try: sys_wait()
    except ChildProcessError: sys_write('!')";
    assert_eq!(outputs(source), ["(1002, 3) (1003, 4)!", "(1003, 4) (1002, 3)!"]);
}

#[test]
fn zombies_and_orphans_are_visible() {
    let source = "def main():\n    if sys_fork() == 0: sys_exit(7)\n    sys_sched()\n    sys_write('late')";
    assert_eq!(
        kernel_rows(source, "[t.id for t in threads] == [1001] and threads[0].line == 3")[1],
        ["state=zombie", "parent=1001", "status=7"]
    );
    assert_eq!(kernel_rows(source, "[t.id for t in threads] == [1002]")[1], ["state=orphan", "parent=1"]);
}

#[test]
fn join_waits_for_the_other_threads_of_its_own_process() {
    let source = "
def main():
    if sys_fork() == 0: return sys_write('c')
    sys_spawn(sys_write, 'a')
    sys_join()
    sys_write('m')";
    assert_eq!(outputs(source), ["acm", "amc", "cam"]);
}

const PIPELINE: &str = "
import os
reader, writer = os.pipe()
if os.fork() == 0:
    os.write(writer, b'ab')
    os.write(writer, b'c')
    os._exit(0)
os.close(writer)
while chunk := os.read(reader, 9):
    print(chunk.decode(), end='|')
";

#[test]
fn a_pipe_ends_when_its_last_writer_closes() {
    assert_eq!(outputs(PIPELINE), ["abc|", "ab|c|"]);
    assert_finds(&PIPELINE.replace("os.close(writer)", "pass"), Kind::Deadlock, 9, &["a pipe that t1 can still write"]);
}

#[test]
fn a_full_pipe_blocks_and_a_write_that_fits_is_never_split() {
    let source = "
import os
def main():
    reader, writer = sys_pipe(2)
    for data in (b'aa', b'bbb'):
        if sys_fork() == 0: return os.write(writer, data)
    os.close(writer)
    while chunk := os.read(reader, 1): sys_write(chunk.decode())";
    assert_eq!(outputs(source), ["aabbb", "bbaab", "bbbaa"]);
    let alone = "import os\ndef main():\n    reader, writer = sys_pipe(2)\n    os.write(writer, b'abc')";
    assert_finds(alone, Kind::Deadlock, 4, &["full pipe"]);
    assert_finds(&alone.replace("os.write", "os.close(reader); os.write"), Kind::Exception, 4, &["BrokenPipeError"]);
}

#[test]
fn descriptors_take_the_lowest_free_numbers() {
    let source = "import os\ndef main():\n    os.pipe()\n    os.close(3)\n    os.write(1, b'%d %d' % os.pipe())\n    os.close(9)";
    assert_eq!(kinds(source), [Kind::Exception]);
    assert_eq!(outputs(&source.replace("os.close(9)", "pass")), ["3 5"]);
}

#[test]
fn a_script_that_forks_needs_no_sys_sched() {
    let source = "
import os, sys
pid = os.fork()
if pid == 0:
    try:
        print('child of', os.getppid() == 1001)
        sys.exit(3)
    finally:
        print('tidied')
print('parent')
done, status = os.waitpid(pid, 0)
print(done == pid, os.WEXITSTATUS(status))";
    let orders =
        ["child of True\nparent\ntidied\n", "child of True\ntidied\nparent\n", "parent\nchild of True\ntidied\n"];
    assert_eq!(outputs(source), orders.map(|order| format!("{order}True 3\n")));
    assert_eq!(outputs("import os\nif os.fork(): print(os.waitpid(-1, os.WNOHANG))"), ["(0, 0)\n", "(1002, 0)\n"]);
}

#[test]
fn a_model_that_uses_none_of_it_keeps_its_graph() {
    let model = "def sys_wait(): sys_sched()\ndef main():\n    sys_fork(); sys_wait(); sys_fork(); heap.x = 1; sys_wait(); exit()\n";
    let imports =
        "import os, queue, threading, time\nfrom threading import Thread\nfrom os import *\nlock: threading.Lock\n";
    let [plain, importing] = [check(model), check(&format!("{model}{imports}"))];
    assert!(!importing.model.options().keeps_processes);
    assert_eq!((plain.progress.states, plain.progress.edges), (importing.progress.states, importing.progress.edges));
}

#[test]
fn a_call_that_is_never_made_adds_no_state() {
    let model = "def add():\n    heap.x += 1\n    sys_sched()\ndef main():\n    heap.x = 0\n    sys_spawn(add); sys_spawn(add)\n";
    let [plain, mentioning] = [check(model), check(&format!("{model}def unused(): sys_getpid()"))];
    assert_eq!((plain.progress.states, plain.progress.edges), (mentioning.progress.states, mentioning.progress.edges));
}
