//! What gcc's binary prints on Linux is what Tessera says.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{Checked, ShownOnFailure, seeds, try_with};

const CSMITH_HEADERS: &str = "/usr/include/csmith";

/// `None` if it takes longer than this.
fn printed_by_binary(name: &str, source: &str, seconds: &str) -> Option<String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c").join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(folder.join("run")).unwrap();
    std::fs::write(folder.join("main.c"), source).unwrap();
    let flags = ["-std=gnu11", "-w", "-I", CSMITH_HEADERS, "main.c", "-o", "main", "-lm", "-pthread"];
    let built = Command::new("gcc").args(flags).current_dir(&folder).output().expect("gcc on PATH");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let run = Command::new("timeout")
        .args([seconds, "../main"])
        .current_dir(folder.join("run"))
        .stdin(Stdio::null())
        .output();
    std::fs::remove_dir_all(folder).unwrap();
    run.ok().filter(|run| run.status.success()).map(|run| String::from_utf8(run.stdout).unwrap())
}

fn assert_agrees(real: &str, source: &str, files: &[(&str, &str)]) {
    let options = [&[("stdout", "pipe"), ("stdin", "")], files].concat();
    let mut checked = Checked::of(try_with(source, &[], &options).unwrap());
    assert!(checked.report.findings.is_empty(), "{:?}", checked.report.findings);
    let [found] = &checked.outputs()[..] else { panic!("{:#?}", checked.outputs()) };
    found.lines().zip(real.lines()).for_each(|(found, real)| assert_eq!(found, real));
    assert_eq!(found, real);
}

fn files_in(folder: &Path) -> Vec<(String, String)> {
    let read =
        |path: PathBuf| (path.file_name().unwrap().to_str().unwrap().into(), std::fs::read_to_string(path).unwrap());
    std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .map(read)
        .collect()
}

#[test]
#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), ignore = "it compares with x86-64 Linux")]
fn the_language_and_the_library_do_as_gcc_and_glibc_do() {
    for (name, source) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine/c/programs")) {
        let _shown = ShownOnFailure(name.clone());
        assert_agrees(&printed_by_binary(&name, &source, "20").expect("it exits with 0"), &source, &[]);
    }
}

#[test]
#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), ignore = "it compares with x86-64 Linux")]
fn generated_programs_print_the_same() {
    for seed in seeds(60) {
        let source = super::arithmetic::generate(seed);
        let _shown = ShownOnFailure(source.clone());
        assert_agrees(&printed_by_binary("generated", &source, "20").expect("it exits with 0"), &source, &[]);
    }
}

#[test]
#[ignore = "it needs Csmith and its headers: see docs/development.md"]
fn csmith_programs_print_the_same() {
    let headers: Vec<_> =
        files_in(Path::new(CSMITH_HEADERS)).into_iter().map(|it| (format!("file:{}", it.0), it.1)).collect();
    let headers: Vec<_> = headers.iter().map(|it| (&*it.0, &*it.1)).collect();
    let mut agreed = 0;
    for seed in seeds(100) {
        let _shown = ShownOnFailure(format!("seed {seed}"));
        let mut csmith = Command::new("csmith");
        let source = csmith
            .args(["--seed", &seed.to_string()])
            .current_dir(env!("CARGO_TARGET_TMPDIR"))
            .output()
            .unwrap()
            .stdout;
        let source = format!("//\n{}", String::from_utf8(source).unwrap());
        // Some of them never end, and a few pass the limits on a file's size or a step's length.
        if let Some(real) = printed_by_binary("csmith", &source, "0.02").filter(|_| source.len() < 500_000) {
            assert_agrees(&real, &source, &headers);
            agreed += 1;
        }
    }
    println!("{agreed} programs agree");
}
