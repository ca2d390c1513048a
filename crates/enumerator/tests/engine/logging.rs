//! `logging`, whose scripts in `logging/` must write to both streams what they do in CPython.

use tessera_enumerator::findings::Kind;
use tessera_kernel::view::Action;

use crate::support::{compile, cpython, kinds, outputs};

/// The script's only output, with what it writes to standard error put in its places.
fn both_streams(source: &str) -> String {
    let [mut text] = <[String; 1]>::try_from(outputs(source)).expect("one output");
    for step in compile(source).run(1, 10_000).steps.into_iter().rev() {
        if let Action::Stderr { stderr } = step.action {
            text.insert_str(stderr.offset, &stderr.text);
        }
    }
    text
}

#[test]
fn scripts_log_what_they_log_in_cpython() {
    let printed = cpython("run_scripts.py", &["logging/scripts".into()]);
    let parts: Vec<_> = printed.split_terminator('\0').collect();
    assert!(parts.len() >= 4);
    for case in parts.chunks(2) {
        assert_eq!(both_streams(case[0]), case[1], "{}", case[0]);
    }
}

#[test]
fn records_are_made_at_the_epoch_and_show_no_frames() {
    let source = "import logging, sys
logging.basicConfig(format='%(asctime)s %(message)s', stream=sys.stdout)
logging.error('a', exc_info=KeyError(1))
logging.basicConfig(format='%(asctime)s', datefmt='%H:%M 100%%', stream=sys.stdout, force=True)
logging.error('b')
";
    assert_eq!(
        outputs(source),
        ["1970-01-01 00:00:00,000 a\nTraceback (most recent call last):\nKeyError: 1\n00:00 100%\n"]
    );
}

#[test]
fn a_handler_emits_under_its_lock() {
    let source = "import logging, threading
class Counting(logging.Handler):
    count = 0
    def emit(self, record):
        self.count += 1
handler = Counting()
logging.root.addHandler(handler)
threads = [threading.Thread(target=lambda: logging.error('x')) for _ in range(2)]
for thread in threads: thread.start()
for thread in threads: thread.join()
assert handler.count == 2
";
    assert_eq!(kinds(source), []);
    assert!(kinds(&source.replace("logging.error('x')", "handler.emit(None)")).contains(&Kind::Assertion));
}
