//! Standard input and output: redirection, and the buffers that fork copies.

use crate::scripts::prints;
use crate::support::{Checked, check, texts, try_with};

#[test]
fn print_and_input_follow_their_descriptors() {
    let pipeline = "reader, writer = os.pipe()
if os.fork() == 0:
    os.dup2(writer, 1)
    print('one'); sys.stdout.write('two\\n'); sys_write('three')
    os._exit(0)
os.close(writer)
os.dup2(reader, 0)
print(input().upper(), sys.stdin.readlines())
";
    prints(pipeline, &["ONE ['two\\n', 'three']\n"]);
    prints(
        "os.dup2(1, 2)\nprint('error', file=sys.stderr)\nos.dup2(os.open(os.devnull, 1), 1)\nprint('lost')",
        &["error\n"],
    );
    prints(
        "kept = os.dup(1)\nos.close(1)\ntry: print('x')\nexcept OSError as e: os.write(kept, str(e.errno).encode())",
        &["9"],
    );
}

#[test]
fn fork_copies_the_buffer_exit_flushes_it_and_underscore_exit_drops_it() {
    let program = |device: &str, ending: &str| {
        format!(
            "# tessera: stdout={device}\nprint('a')\nprint('b', end='')\nif os.fork() == 0:\n    {ending}\nos.wait()\n"
        )
    };
    prints(&program("pipe", "sys.exit()"), &["a\nba\nb"]);
    prints(&program("pipe", "os._exit(0)"), &["a\nb"]);
    prints(&program("tty", "sys.exit()"), &["a\nbb"]);
    prints(&program("unbuffered", "sys.exit()"), &["a\nb"]);
}

#[test]
fn the_last_thread_flushes_whoever_has_printed() {
    prints(
        "# tessera: stdout=pipe\nthreading.Thread(target=print, args='t').start()\nprint('m')",
        &["m\nt\n", "t\nm\n"],
    );
    let model = "# tessera: stdout=pipe\nprint('top')\ndef main():\n    print('main')\n    ENDING\n";
    for (ending, output) in
        [("pass", "top\nmain\n"), ("exit()", "top\nmain\n"), ("raise SystemExit(1)", "top\nmain\n"), ("sys_exit()", "")]
    {
        assert_eq!(check(&model.replace("ENDING", ending)).outputs(), [output]);
    }
}

#[test]
fn multiprocessing_flushes_before_it_forks() {
    let program = "# tessera: stdout=pipe
import multiprocessing
file = open('log', 'w'); file.write('once')
print('a')
child = multiprocessing.Process(target=print, args='b'); child.start(); child.join()
file.close()
print(open('log').read())
";
    prints(program, &["a\nb\nonce\n"]);
}

#[test]
fn processes_share_their_place_in_the_input() {
    let source =
        "import os, sys\nchild = os.fork()\ntext = sys.stdin.readline()\nif child: os.wait()\nprint(repr(text))\n";
    let mut checked = Checked::of(try_with(source, &[], &[("stdin", "a\nb\n")]).unwrap());
    assert_eq!(checked.outputs(), ["''\n'a\\n'\n", "'a\\n'\n''\n"]);
}

#[test]
fn printing_stays_one_step_in_a_program_that_could_redirect_it() {
    let mut model = crate::support::compile("import os\nprint('a', 'b')\nif False: os.dup2(1, 1)\n");
    let labels: Vec<_> = model.run(1, 100).steps.into_iter().map(|step| step.label).collect();
    assert_eq!(texts(&labels), ["main", "write"]);
}

#[test]
fn a_pipe_closes_before_its_writer_is_a_zombie() {
    let source = "reader, writer = os.pipe()
if os.fork() == 0: os._exit(0)
os.close(writer)
os.read(reader, 1)
print(os.waitpid(-1, os.WNOHANG)[0])";
    prints(source, &["0\n", "1002\n"]);
}

#[test]
fn logging_can_go_to_a_file() {
    prints(
        "import logging\nlogging.basicConfig(filename='log')\nlogging.error('a')\nprint(open('log').read())",
        &["ERROR:root:a\n\n"],
    );
}
