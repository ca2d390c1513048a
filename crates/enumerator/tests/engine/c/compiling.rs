//! Files, macros, parameters and compile errors.

use tessera_enumerator::Compiler;
use tessera_source::ProblemCode;

use super::{line, outputs_with, program};
use crate::support::{Checked, outputs, try_compile, try_with};

#[test]
fn a_compile_error_has_its_line_and_file() {
    let problem = |text: &str, header: &str| try_with(text, &[], &[("file:own.h", header)]).err().unwrap().problem;
    let found = problem("#include <stdio.h>\n#include \"own.h\"\nint main() {\n  count = 1;\n}", "\n\n");
    assert_eq!((found.code, found.line, found.column), (ProblemCode::Syntax, Some(4), Some(3)));
    assert_eq!(found.message, "error: 'count' is not declared as a variable");
    let found = problem("#include \"own.h\"\nint main() {}", "\nint f( {");
    assert_eq!((found.file.as_deref(), found.line), (Some("own.h"), Some(1_000_002)));
}

#[test]
fn a_header_that_is_lacking_is_no_fault_of_the_program() {
    let problem = |text: &str| try_compile(text, &[]).err().unwrap().problem;
    assert_eq!(problem("#include \"own.h\"\nint main() {}").code, ProblemCode::Unsupported);
    let found = problem("#include <elf.h>\nint main() { Elf64_Ehdr header; }");
    assert!(found.code == ProblemCode::Unsupported && found.message.contains("<elf.h>"), "{found:?}");
    assert_eq!(outputs("#include <conio.h>\nint main() {}"), [""]);
    assert_eq!(
        problem("//\n#ifdef _WIN32\n#include <windows.h>\n#endif\nint main() { oops }").code,
        ProblemCode::Syntax
    );
}

#[test]
fn headers_are_found_beside_their_includer_and_further_files_are_linked() {
    let files = [
        ("file:lib/a.h", "#pragma once\n#include \"b.h\"\nstruct s { int n; };"),
        ("file:lib/b.h", "#ifndef B\n#define B 4\n#include \"a.h\"\nextern int shared; int twice(int);\n#endif"),
        ("file:twice.c", "static int own = 2; int shared = 1; int twice(int n) { return own * n; }"),
    ];
    let text = "#include \"lib/a.h\"\n#include \"lib/a.h\"\nstatic int own = 9; int main() { printf(\"%d %d\", twice(B + shared), own); }";
    assert_eq!(outputs_with(text, &files), ["10 9"]);
}

#[test]
fn numeric_macros_are_parameters_and_a_define_wins() {
    let source = program("#define N 3\n#define NAME \"x\"\nint main() { printf(\"%d\", N * T); }");
    let found: Vec<_> =
        tessera_c::Runtime::default().parameters(&source).into_iter().map(|it| (it.name, it.value, it.line)).collect();
    assert_eq!(found, [("N".into(), Some("3".into()), line(1)), ("T".into(), None, line(3))]);
    assert_eq!(try_compile(&source, &[]).err().unwrap().problem.code, ProblemCode::UndefinedParameter);
    assert_eq!(Checked::of(try_compile(&source, &[("N", "5"), ("T", "2")]).unwrap()).outputs(), ["10"]);
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_program() {
    let source = "//\n#include <stdio.h>\n#define TEXT \\\n \"你好\"\nint main() { puts(TEXT); }\n";
    let saved = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let model = tessera_enumerator::Model::compile(&tessera_c::Runtime::default(), &saved, Default::default(), || 0.0);
    assert_eq!(Checked::of(model.unwrap()).outputs(), ["你好\n"]);
    let problem = try_compile("//\nint main() { return 0； }", &[]).err().unwrap().problem;
    assert_eq!(
        (problem.code, problem.repaired.as_deref()),
        (ProblemCode::Character, Some("//\nint main() { return 0; }"))
    );
}

#[test]
fn a_constant_that_is_lacking_is_no_fault_of_the_program() {
    let code = |name: &str| try_compile(&format!("#include <signal.h>\nint main() {{ return {name}; }}"), &[]);
    assert_eq!(code("SA_ONSTACK").err().unwrap().problem.code, ProblemCode::Unsupported);
    assert_eq!(code("SA_OWN").err().unwrap().problem.code, ProblemCode::UndefinedParameter);
}
