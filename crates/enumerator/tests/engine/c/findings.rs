//! What a C program can do wrong, and what only looks as if it did.

use tessera_enumerator::findings::Kind::{self, Assertion, Deadlock, Memory, Race, Undefined};

use super::{check_with, line, outputs, program};
use crate::support::{assert_finds, assert_unsupported, check};

/// The body is on line 2.
fn in_main(body: &str) -> String {
    format!("int main(int argc, char **argv) {{\n{body}\n}}")
}

fn finds(kind: Kind, body: &str, words: &str) {
    assert_finds(&program(&in_main(body)), kind, line(2), &[&words.replace('@', &format!("line {}", line(2)))]);
}

#[test]
fn misuse_of_memory_names_the_place_and_the_object() {
    for (body, words) in [
        ("int *p = NULL; *p = 1;", "it writes *p through a null pointer"),
        ("struct { int a, b; } *p = 0; return p->b;", "it reads p->b through a null pointer"),
        ("int a[2], i = 2; a[i] = 0;", "writes a[i] out of bounds, at bytes 8 to 11 of a (declared at @), which has 8"),
        ("char *p = malloc(2); p[-1] = 0;", "at byte -1 of the block allocated at @"),
        ("char *p = malloc(2); strcpy(p, \"ab\");", "strcpy() writes out of bounds"),
        ("int *p = malloc(4); free(p); *p = 1;", "the block allocated at @, which was freed at @"),
        ("int *p = malloc(4), *q = realloc(p, 8); *p = 1;", "which was freed at @"),
        ("int *p = malloc(4); free(p); free(p);", "free() is given the block allocated at @, which was freed at @"),
        ("int a; free(&a);", "which it did not allocate"),
        ("char *p = malloc(4); free(p + 1);", "a pointer to byte 1"),
        ("int *p; { int a = 1; p = &a; } return *p;", "a (declared at @), which went out of scope at @"),
        ("char *p = \"text\"; *p = 0;", "a string literal, which is read-only"),
        ("int a; if (a + 1) puts(\"x\");", "never set, from a (declared at @)"),
        ("int *p = malloc(4); printf(\"%d\", *p);", "printf() depends on a value that was never set"),
        ("int *p; *p = 1;", "never set, from p"),
        ("void (*f)(void) = 0; f();", "it calls a null pointer"),
        ("pthread_mutex_t m; pthread_mutex_lock(&m);", "never set, from m"),
    ] {
        finds(Memory, body, words);
    }
}

#[test]
fn undefined_behaviour_shows_its_operands() {
    for (body, words) in [
        ("int a = INT_MAX; a++;", "2147483647 + 1 overflows an int"),
        ("long a = LONG_MIN; a = -a;", "overflows a long"),
        ("int a = INT_MIN, b = -1; return a / b;", "overflows"),
        ("int a = 0; return 7 % a;", "7 % 0 divides by zero"),
        ("int a = 32; return 1 << a;", "a number of 32 bits is shifted by 32"),
        ("int a = -1; return 1L >> a;", "shifted by -1"),
        ("static pthread_mutex_t m; pthread_mutex_unlock(&m);", "unlocks a mutex that it does not hold"),
    ] {
        finds(Undefined, body, words);
    }
    finds(Assertion, "int a = 1; assert(a == 2);", "assert(a == 2)");
    finds(Deadlock, "static pthread_mutex_t m; pthread_mutex_lock(&m); pthread_mutex_lock(&m);", "waiting for m");
}

#[test]
fn what_is_harmless_is_no_finding() {
    for body in [
        "struct { int a, b; } s, t; s.a = 1; t = s; if (t.a) printf(\"ok\");",
        "int a, b = a; b = 1; if (b) printf(\"ok\");",
        "unsigned a = UINT_MAX; char c = 127; a++, c++; if (!a && c < 0) printf(\"ok\");",
        "int a[2], *end = a + 2; if (end > a) printf(\"ok\");",
        "int a = 1, *p = (int *)((long)&a ^ 0); if (*p) printf(\"ok\");",
        "void unknown(void); if (0) unknown(), ({ asm(\"hlt\"); }); printf(\"ok\");",
        "malloc(8); printf(\"ok\");",
    ] {
        assert_eq!(outputs(&in_main(body)), ["ok"]);
    }
}

#[test]
fn what_tessera_lacks_is_named_and_is_no_finding() {
    for (body, words) in [
        ("void unknown(void); unknown();", "the function unknown()"),
        ("system(\"ls\");", "the function system()"),
        ("asm volatile(\"cli\");", "inline assembly"),
        ("execlp(\"ls\", \"ls\", NULL);", "running 'ls'"),
        ("return getchar();", "reads input, but none is given"),
        ("assert(argc == 2);", "given no arguments"),
        ("return atoi(argv[1]);", "given no arguments"),
        ("if (argc < 2) exit(1);", "given no arguments"),
    ] {
        assert_unsupported(&program(&in_main(body)), line(2), words);
    }
    assert_eq!(check_with(&in_main("assert(argc == 3);"), &[("arg", "1")]).verdict(), [(Assertion, line(2))]);
    assert_eq!(outputs(&in_main("return 1;")), [""]);
}

fn racing(declarations: &str, mine: &str, theirs: &str) -> String {
    program(&format!(
        "{declarations}\nvoid *f(void *given) {{ {theirs}; return 0; }}
        int main() {{ int local; pthread_t t; pthread_create(&t, 0, f, &local); {mine}; pthread_join(t, 0); }}"
    ))
}

#[test]
fn races_go_by_bytes_and_are_named_as_the_source_names_them() {
    let queue = "struct { char count, other; int items[2]; } q, *queue = &q;";
    let message = |mine, theirs| {
        check(&racing(queue, mine, theirs)).report.findings.first().map(|it| (it.kind, it.message.clone()))
    };
    assert!(
        message("queue->count = 1", "q.count = 2")
            .is_some_and(|it| it.0 == Race && it.1.contains("write queue->count"))
    );
    assert!(
        message("memset(&q, 0, sizeof q)", "int seen = q.items[1]").is_some_and(|it| it.1.contains("read q.items[1]"))
    );
    assert_eq!(message("queue->count = 1", "q.other = 2"), None);
    assert_eq!(message("q.items[0]++", "q.items[1]++"), None);
    assert_eq!(check(&racing("atomic_int n;", "n++", "n = 2")).verdict(), []);
    assert_eq!(check(&racing("// tessera: racy=n\nint n;", "n++", "n = 2")).verdict(), []);
}

#[test]
fn a_thread_may_not_read_another_s_variable_before_it_is_set() {
    assert_finds(&racing("", "", "int copy = *(int *)given"), Memory, line(2), &["never set, from local"]);
}

#[test]
fn properties_are_marked_functions() {
    let text = "int n;
TESSERA_INVARIANT int small(void) { return n < 2; }
TESSERA_AT_END int printed(const char *console) { return !strcmp(console, \"2\"); }
TESSERA_REACHABLE int large(void) { return n > 2; }
int main() { n = sys_choose(3); printf(\"%d\", n); }";
    let expected = [(Kind::Invariant, line(2)), (Kind::AtEnd, line(3)), (Kind::Unreachable, line(4))];
    assert_eq!(check_with(text, &[]).verdict(), expected);
}
