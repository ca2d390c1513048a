//! Each `tests/python/*/NAME.py` must print `NAME.out`, which CPython wrote. `FIXTURE=part` runs only some.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

fn fixtures() -> Vec<PathBuf> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let wanted = std::env::var("FIXTURE").unwrap_or_default();
    let mut paths: Vec<_> = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python"))
        .flat_map(|topic| entries(&topic).collect::<Vec<_>>())
        .filter(|path| path.extension().is_some_and(|it| it == "py") && path.to_string_lossy().contains(&wanted))
        .collect();
    paths.sort();
    paths
}

fn difference(path: &Path, stride: Option<i64>) -> Option<String> {
    let (script, expected) =
        (fs::read_to_string(path).unwrap(), fs::read_to_string(path.with_extension("out")).unwrap());
    let printed = std::panic::catch_unwind(|| support::run_script(&script, stride)).unwrap_or("a panic".into());
    let line = printed.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    let (ours, theirs) = (printed.lines().nth(line), expected.lines().nth(line));
    (printed != expected)
        .then(|| format!("{}, output line {}:\n  ours    {ours:?}\n  CPython {theirs:?}", path.display(), line + 1))
}

fn compare_all(stride: Option<i64>) {
    let paths = fixtures();
    let differences: Vec<_> = paths.iter().filter_map(|path| difference(path, stride)).collect();
    assert!(!paths.is_empty());
    assert!(differences.is_empty(), "{}\n{} of {} differ", differences.join("\n"), differences.len(), paths.len());
}

#[test]
fn scripts_print_what_cpython_prints() {
    compare_all(None);
}

#[test]
fn scripts_print_the_same_when_packed_all_along_the_way() {
    compare_all(Some(1));
}
