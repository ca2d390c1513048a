//! Random programs must print what CPython prints. This needs `python3` 3.11.
//!
//! `PROGRAMS=20000 FIRST_SEED=1000 cargo test -p tessera-interpreter --test generator` tries more.

#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

/// Every so many programs are also packed and unpacked all along the way.
const PACKED_EVERY: usize = 10;

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

fn has_cpython() -> bool {
    Command::new("python3").arg("--version").output().is_ok_and(|run| run.stdout.starts_with(b"Python 3.11."))
}

fn difference(seed: usize, program: &str, expected: &str) -> Option<String> {
    let stride = seed.is_multiple_of(PACKED_EVERY).then_some(1);
    let printed = std::panic::catch_unwind(|| support::run_script(program, stride)).unwrap_or("a panic".into());
    if printed == expected {
        return None;
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed_{seed}.py"));
    std::fs::write(&path, program).unwrap();
    let line = printed.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    let (ours, theirs) = (printed.lines().nth(line), expected.lines().nth(line));
    Some(format!("{}, output line {}:\n  ours    {ours:?}\n  CPython {theirs:?}", path.display(), line + 1))
}

#[test]
fn random_programs_print_what_cpython_prints() {
    assert!(has_cpython(), "This test needs CPython 3.11 on PATH, as python3.");
    let (first, count) = (setting("FIRST_SEED", 0), setting("PROGRAMS", 200));
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/generator/generate.py");
    let run =
        Command::new("python3").arg("-B").arg(script).args([first, count].map(|n| n.to_string())).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    let parts: Vec<&str> = str::from_utf8(&run.stdout).unwrap().split_terminator('\0').collect();
    assert_eq!(parts.len(), 2 * count);
    let cases = (first..).zip(parts.chunks(2));
    let differences: Vec<_> = cases.filter_map(|(seed, case)| difference(seed, case[0], case[1])).collect();
    assert!(differences.is_empty(), "{}\n{} of {count} differ", differences.join("\n"), differences.len());
}
