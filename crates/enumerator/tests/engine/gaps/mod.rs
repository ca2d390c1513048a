//! Every attribute that CPython gives a built-in type, a library module or one of its classes is there, or is refused.

use std::fs;
use std::path::Path;

use crate::support::{compile, cpython, everything, up_to};

/// Those of both libraries that CPython has too.
fn modules() -> Vec<String> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let entries = ["interpreter", "python"].into_iter().flat_map(|it| fs::read_dir(crates.join(it).join("library")));
    let names = entries.flatten().map(|it| it.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned());
    let is_standard = |name: &String| !name.starts_with('_') && !["mosaic", "builtins"].contains(&&**name);
    names
        .filter(is_standard)
        .chain(["asyncio.exceptions".into(), "collections.abc".into(), "concurrent.futures".into()])
        .collect()
}

#[test]
fn an_attribute_of_cpython_is_present_or_refused_and_no_other_is_refused() {
    let (mut complaints, mut probed) = (Vec::new(), 0);
    for source in cpython("gaps/probes.py", &modules()).split_terminator('\0') {
        let mut model = compile(source);
        model.search(up_to(100_000), f64::INFINITY);
        let outputs = model.outcomes(&everything()).unwrap().rows.into_iter().map(|row| row.text);
        let (verdicts, wrong): (Vec<_>, Vec<_>) = outputs.filter(|it| !it.is_empty()).partition(|it| it == "probed");
        // A class that Tessera lacks as a whole, or has a function for, is not probed.
        probed += verdicts.len();
        if !wrong.is_empty() {
            complaints.push(format!("{}: {}", source.lines().next().unwrap(), wrong.join(" ")));
        }
    }
    assert!(complaints.is_empty(), "Add (+) or remove (-) these in `__lacks__`:\n{}", complaints.join("\n"));
    assert!(probed > 200, "only {probed} subjects were probed");
}
