//! Running another of the program's files, and the built-in tools.

use crate::scripts::prints;
use crate::support::{Checked, assert_unsupported, try_with};

const SHELL: &str = "def pipeline(*commands):
    source = 0
    for command in commands:
        reader, writer = (None, 1) if command is commands[-1] else os.pipe()
        if os.fork() == 0:
            os.dup2(source, 0); os.dup2(writer, 1)
            os.execvp(command[0], command)
        for descriptor in {source, writer} - {0, 1}:
            os.close(descriptor)
        source = reader
    return [os.wait()[1] for _ in commands]
";

#[test]
fn a_pipeline_of_tools_ends_since_exec_closes_the_other_ends() {
    prints(&format!("{SHELL}pipeline(['echo', 'a', 'bc'], ['cat'], ['wc'])"), &["      1       2       5\n"]);
    prints(
        &format!("{SHELL}print(pipeline(['cat', 'missing']), pipeline(['true']), pipeline(['false']))"),
        &["[256] [0] [256]\n"],
    );
    prints(
        &format!("{SHELL}open('f', 'w').write('a b\\n' * 3)\npipeline(['wc', '-l', 'f', 'f'])"),
        &[" 3 f\n 3 f\n 6 total\n"],
    );
}

#[test]
fn another_file_runs_as_the_main_one_with_the_descriptors_that_are_left_open() {
    let child = "import os, sys
def is_open(descriptor):
    try: return os.fstat(descriptor) and True
    except OSError: return False
if __name__ == '__main__':
    print(sys.argv, is_open(3), is_open(4))
    sys.exit(7)
";
    for call in ["os.execv(sys.executable, ['python3', 'child.py', 'x'])", "os.execl('child.py', 'child', 'x')"] {
        let source = format!(
            "import os, sys\nos.set_inheritable(os.pipe()[1], True)\nif os.fork() == 0:\n    print('lost')\n    {call}\nprint(os.wait()[1] >> 8)\n"
        );
        let model = try_with(&source, &[], &[("file:child.py", child), ("stdout", "pipe")]).unwrap();
        assert_eq!(Checked::of(model).outputs(), ["['child.py', 'x'] False True\n7\n"]);
    }
}

#[test]
fn any_other_program_is_unsupported() {
    assert_unsupported("import os\nos.execvp('ls', ['ls', '-l'])\n", 2, "running 'ls -l'");
    assert_unsupported("import os\nos.execvp('wc', ['wc', '-m'])\n", 2, "'wc -m'");
    prints("try: os.execv('echo', ['echo'])\nexcept FileNotFoundError: print('no search')", &["no search\n"]);
}
