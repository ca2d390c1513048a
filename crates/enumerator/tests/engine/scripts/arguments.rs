//! What a script knows of how it was started. `cpython/arguments.py` has the command lines that `argparse` accepts.

use super::prints;
use crate::support::{Checked, assert_unsupported, try_with};

const PARSER: &str = "import argparse
parser = argparse.ArgumentParser()
parser.add_argument('count', type=int)
print(parser.parse_args().count + 1)";

#[test]
fn argparse_reads_the_arguments_and_a_rejection_is_no_clean_run() {
    assert_eq!(Checked::of(try_with(PARSER, &[], &[("arg", "2")]).unwrap()).outputs(), ["3\n"]);
    assert_unsupported(PARSER, 4, "count needs a value");
}

#[test]
fn a_script_has_a_file_name_unless_it_might_open_that() {
    assert_eq!(crate::support::outputs("print(__file__)"), ["main.py\n"]);
    assert_unsupported("import os\nprint(__file__)", 2, "__file__");
    prints("__file__ = 'own'\nprint(__file__)", &["own\n"]);
}
