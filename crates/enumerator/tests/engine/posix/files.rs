//! What the generated programs do not reach: races, limits, given files, and how a power loss is told.

use tessera_enumerator::findings::Kind;

use crate::scripts::{finds, prints};
use crate::support::{Checked, assert_finds, assert_unsupported, compile, kinds, try_with};

const COUNTER: &str = "import fcntl
def add():
    with open('count', 'r+') as file:
        LOCK
        count = int(file.read())
        file.seek(0)
        file.write(str(count + 1))
open('count', 'w').write('0')
child = os.fork()
add()
if child:
    os.wait()
    print(open('count').read())
";

#[test]
fn flock_cures_a_lost_update() {
    prints(&COUNTER.replace("LOCK", "pass"), &["1\n", "2\n"]);
    prints(&COUNTER.replace("LOCK", "fcntl.flock(file, fcntl.LOCK_EX)"), &["2\n"]);
}

#[test]
fn a_second_open_waits_for_the_first_ones_lock() {
    let source =
        "import fcntl\nfiles = [open('f', 'w'), open('f')]\nfor file in files:\n    fcntl.flock(file, fcntl.LOCK_EX)\n";
    assert_finds(source, Kind::Deadlock, 4, &["the lock on a file, which t1 holds"]);
}

#[test]
fn only_one_process_creates_a_file_exclusively() {
    let program = "child = os.fork()\ntry: CLAIM; print('won')\nexcept FileExistsError: pass\n";
    prints(&program.replace("CLAIM", "open('lock', 'x')"), &["won\n"]);
    let racy = program.replace("CLAIM", "open('lock', 'x' if os.path.exists('lock') else 'w')");
    prints(&racy, &["won\n", "won\nwon\n"]);
}

#[test]
fn a_file_stays_open_while_another_thread_holds_it() {
    let program = "def write(file):\n    file.write('late')
thread = threading.Thread(target=lambda: write(open('f', 'w')))
thread.start(); os.listdir(); thread.join()
print(open('f').read())
";
    prints(program, &["late\n"]);
}

#[test]
fn given_files_are_in_the_directory_and_a_missing_one_is_explained() {
    let source = "import os\nprint(os.listdir(), open('data/in.txt').read())\n";
    let model = try_with(source, &[], &[("file:data/in.txt", "文本"), ("file:notes", "")]).unwrap();
    assert_eq!(Checked::of(model).outputs(), ["['data', 'notes'] 文本\n"]);
    assert_finds("open('in.txt')\n", Kind::Exception, 1, &["No such file or directory: 'in.txt'", "--file"]);
    assert!(try_with(source, &[], &[("file:../up", "")]).is_err());
    assert!(try_with(source, &[], &[("file:a", ""), ("file:a/b", "")]).is_err());
}

#[test]
fn what_lies_outside_or_past_a_limit_is_no_fault_of_the_programs() {
    assert_unsupported("open('/etc/passwd')\n", 1, "outside the program's own directory");
    assert_unsupported("import os\nos.mkdir('../new')\n", 2, "outside the program's own directory");
    assert_unsupported("file = open('f', 'wb', 0)\nfile.seek(10**9)\nfile.write(b'x')\n", 3, "limit of 2 MB");
    assert_unsupported("import os\nfor n in range(999): os.mkdir(str(n))\n", 2, "limit of 200 files");
    prints("open('/tmp/f', 'w').write('x')\nos.chdir('/tmp')\nprint(os.getcwd(), open('f').read())", &["/tmp x\n"]);
}

#[test]
fn a_loop_that_makes_and_removes_a_file_has_finitely_many_states() {
    assert_eq!(finds("while True:\n    open('f', 'w').write('x')\n    os.unlink('f')\n", &[]), [""; 0]);
}

const SAVE: &str = "# tessera: crashes=1
import os
def main():
    open('settings', 'w').write('old')
    os.sync()
    print('saved')
    with open('new', 'w') as file:
        file.write('new')
        SYNC
    os.rename('new', 'settings')
@invariant
def never_empty(stdout):
    return not stdout.endswith('saved\\n[]')
def recover():
    if os.path.exists('settings'):
        sys_write(list(open('settings').read()))
";

#[test]
fn a_finding_says_what_the_power_loss_kept_and_lost() {
    let words = ["It kept the renaming of new to settings.", "the write of b'new' to new, the new size of new (3)"];
    assert_finds(&SAVE.replace("SYNC", "pass"), Kind::Invariant, 12, &words);
    assert_eq!(kinds(&SAVE.replace("SYNC", "file.flush(); os.fsync(file)")), []);
}

#[test]
fn recover_is_warned_of_globals_that_the_power_loss_has_reset() {
    let source = "# tessera: crashes=1
done = count = LIMIT = 0
def finish():
    global done, count
    done = count = 1
def main():
    finish()
def recover():
    global count
    count = 2
    assert not done or count > LIMIT
";
    assert_eq!(compile(source).options().forgotten_globals, ["done"]);
}
