//! Whatever would never end, or would not fit, meets a limit that it is told of.

use tessera_source::ProblemCode;

use crate::support::{assert_unsupported, try_with};

fn assert_refused(text: &str, files: &[(&str, &str)]) {
    let problem = try_with(&format!("//\n{text}"), &[], files).err().expect("a problem").problem;
    assert!(matches!(problem.code, ProblemCode::Limit | ProblemCode::Unsupported), "{problem:?}");
    assert!(
        ["limit", "too deep", "too many", "more than"].iter().any(|word| problem.message.contains(word)),
        "{problem:?}"
    );
}

#[test]
fn endless_macros_and_includes() {
    let doubling: String = (1..60).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    assert_refused(&format!("#define M0 ;\n{doubling}int main() {{ M59 }}"), &[]);
    assert_refused(&format!("#define M0\n{doubling}int main() {{ M59 }}"), &[]);
    assert_refused(&format!("#define F(x) x x\nint main() {{ {};{} }}", "F(".repeat(60), ")".repeat(60)), &[]);
    assert_refused(
        &format!("#define S(x) #x #x\n#define F(x) S(x)\nchar *s = {}a{};", "F(".repeat(60), ")".repeat(60)),
        &[],
    );
    assert_refused(&format!("#define C(x) x##x\n#define F(x) C(x)\nint {}a{};", "F(".repeat(60), ")".repeat(60)), &[]);
    assert_refused("#include \"a.h\"\nint main() {}", &[("file:a.h", "#include \"a.h\"\n#include \"a.h\"\n")]);
    let headers: Vec<_> = (0..40)
        .map(|it| (format!("file:{it}.h"), format!("#include \"{0}.h\"\n#include \"{0}.h\"\n", it + 1)))
        .collect();
    assert_refused("#include \"0.h\"\nint main() {}", &headers.iter().map(|it| (&*it.0, &*it.1)).collect::<Vec<_>>());
}

#[test]
fn deep_nesting() {
    // The size of the engine's stack in WebAssembly.
    let work = || {
        let nested =
            |open: &str, core: &str, close: &str| format!("{}{core}{}", open.repeat(20_000), close.repeat(20_000));
        for body in [
            nested("(", "1", ")") + ";",
            nested("{", "", "}"),
            nested("-", " 1", "") + ";",
            nested("1+", "1", "") + ";",
            nested("1,", "1", "") + ";",
            nested("1?1:", "1", "") + ";",
            nested("if(1)", ";", ""),
            nested("if(0);else ", ";", ""),
            nested("sizeof ", "1", "") + ";",
            format!("int {};", nested("*", "p", "")),
            format!("int {};", nested("", "p", "[1]")),
            nested("struct{", "int a;", "}a;"),
            (0..9_000).map(|it| format!("struct s{} {{ struct s{it} *a; }};", it + 1)).collect(),
            format!("\n#define F(x) x\n{};", nested("F(", "1", ")")),
        ] {
            assert_refused(&format!("int main() {{ {body} }}"), &[]);
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn huge_data() {
    assert_refused("char all[1L << 40]; int main() { all[0] = 1; }", &[]);
    assert_refused("int all[1 << 30] = {[(1 << 30) - 1] = 1}; int main() { return all[0]; }", &[]);
    assert_refused("int all[1 << 30] = {[0 ... (1 << 30) - 1] = 1}; int main() { return all[0]; }", &[]);
    assert_refused("char all[1 << 30] = \"a\"; int main() { return all[0]; }", &[]);
    for body in [
        "char all[1 << 30];",
        "int n = 1 << 30; char all[n];",
        "malloc(1L << 40);",
        "for (void **p = 0, **q;; p = q) *(q = malloc(1 << 20)) = p;",
    ] {
        assert_unsupported(&format!("#include <stdlib.h>\nint main() {{ {body} }}"), 2, "larger than the limit");
    }
    assert_unsupported("#include <stdio.h>\nint main() { printf(\"%2000000000d\", 1); }", 2, "so wide a conversion");
}

#[test]
fn endless_recursion() {
    assert_unsupported(
        "//\nint f(int n) { return f(n) + 1; }\nint main() { f(0); }",
        2,
        "nested deeper than the limit",
    );
}
