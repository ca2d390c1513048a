use tessera_enumerator::findings::Kind::*;

use super::finds;
use crate::support::{check, compile, try_with};

#[test]
fn options_count_only_in_comments() {
    let preempts = |text: &str| compile(&format!("{text}\ndef main():\n    pass")).options().preempt;
    assert!(preempts("# tessera: preempt") && preempts("x = '#'  # tessera: preempt"));
    assert!(!preempts("'''\n# tessera: preempt\n'''") && !preempts("x = f'''{1}\n# tessera: preempt\n'''"));
    assert!(!preempts("x = 'a\\\n# tessera: preempt'"));
}

#[test]
fn threads_are_preempted_however_their_class_is_reached() {
    let ways = [
        "module = threading\nKind = module.Thread",
        "Kind = getattr(threading, 'Thread')",
        "Kind = getattr(threading, 'thread'.title())",
        "from threading import *\nThread = Thread\nKind = Thread",
        "Kind = type(threading.current_thread())",
    ];
    for way in ways {
        finds(&format!("{way}\nitems = []\nKind(target=items.append, args=[1]).start()\nitems.clear()"), &[Race]);
    }
}

#[test]
fn words_in_comments_and_strings_change_no_count() {
    let sources = [
        "def main():\n    x = sys_symbolic('x', 0, 9)\n    raise ValueError(f'{x}')",
        "import queue, threading\njobs = queue.Queue()\nthreading.Thread(target=jobs.put, args=[1]).start()\njobs.get()",
    ];
    let words = "except __exit__ join is_alive mutex sys_sched main getattr";
    for source in sources {
        let wordy = format!("'''{words}'''\n# {words}\n{source}");
        assert_eq!(check(source).progress.states, check(&wordy).progress.states);
    }
}

#[test]
fn text_that_a_model_can_read_holds_the_value_of_an_input() {
    let bodies = [
        "assert ValueError(f'{x}').args[0] != '7'",
        "class Checked(Exception):\n        def __init__(self, text):\n            assert text != '7'\n            exit()\n    raise Checked(f'{x}')",
        "class File:\n        def write(self, text):\n            assert text != '7'\n    print(x, file=File())",
        "class File:\n        def write(self, text):\n            assert text != '7'\n    print(f'{x}', file=File())",
        "try:\n        raise KeyError(f'{x}')\n    except KeyError as error:\n        assert error.args[0] != '7'",
    ];
    for body in bodies {
        finds(&format!("def main():\n    x = sys_symbolic('x', 0, 9)\n    {body}"), &[Assertion]);
    }
}

#[test]
fn the_name_of_an_exception_changes_no_count() {
    let states = |name: &str| {
        let source =
            format!("class {name}(Exception): pass\ndef main():\n    raise {name}(f'{{sys_symbolic(\"x\", 0, 9)}}')");
        check(&source).progress.states
    };
    assert_eq!(states("Oops"), states("OopsError"));
}

#[test]
fn an_input_must_be_one_that_the_model_declares() {
    let accepts = |call: &str, input: &str| {
        try_with(&format!("# 'y'\ndef main():\n    sys_symbolic({call}, 0, 9)"), &[], &[("inputs", input)]).is_ok()
    };
    assert!(accepts("'x'", "x=1") && accepts("'x'", "x_2=1") && accepts("'y'.lower()", "y=1"));
    assert!(!accepts("'x'", "y=1") && !accepts("'xy'", "x=1"));
}
