//! Processes, buffers, signals and power loss, where more than one thing can happen.

use tessera_enumerator::SearchStatus;
use tessera_enumerator::findings::Kind;

use super::{check_with, outputs, outputs_with, program};
use crate::support::{quietly, try_with, up_to};

#[test]
fn fork_copies_what_is_still_buffered() {
    let text = "int main() { printf(\"a\\n\"); printf(\"b\"); if (fork()) wait(NULL); }";
    assert_eq!(outputs(text), ["a\nbb"]);
    assert_eq!(outputs_with(text, &[("stdout", "pipe")]), ["a\nba\nb"]);
    assert_eq!(outputs_with(text, &[("stdout", "unbuffered")]), ["a\nb"]);
    assert_eq!(outputs("int main() { printf(\"a\\nb\"); _exit(0); }"), ["a\n"]);
}

#[test]
fn shared_pages_race_between_processes_unless_a_semaphore_in_them_is_held() {
    let text = |enter, leave| {
        format!(
            "int main() {{
    struct {{ sem_t lock; int n; }} *s = mmap(0, sizeof *s, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sem_init(&s->lock, 1, 1);
    int child = fork();
    {enter}; s->n++; {leave};
    if (child) wait(NULL), printf(\"%d\", s->n);
}}"
        )
    };
    assert_eq!(outputs(&text("sem_wait(&s->lock)", "sem_post(&s->lock)")), ["2"]);
    let mut checked = check_with(&text("", ""), &[]);
    assert_eq!(checked.outputs(), ["1", "2"]);
    assert!(checked.report.findings[0].message.contains("s->n"));
}

#[test]
fn a_signal_before_pause_is_lost_and_one_before_sigsuspend_is_not() {
    let text = |block, wait| {
        format!(
            "volatile sig_atomic_t done; void handle(int _) {{ done = 1; }}
int main() {{ sigset_t set, old; sigemptyset(&set); sigaddset(&set, SIGCHLD); signal(SIGCHLD, handle); {block};
    if (!fork()) _exit(0);
    while (!done) {wait}; }}"
        )
    };
    assert_eq!(check_with(&text("", "pause()"), &[]).verdict()[0].0, Kind::Deadlock);
    assert_eq!(outputs(&text("sigprocmask(SIG_BLOCK, &set, &old)", "sigsuspend(&old)")), [""]);
}

#[test]
fn a_trap_comes_between_accesses_unless_interrupts_are_off() {
    let text = |guard| {
        format!(
            "int n, ticks; void tick(void) {{ n++, ticks++; }}
int main() {{ sys_trap(tick); {guard} {{ n++; }} TESSERA_INTERRUPTS_OFF {{ printf(\"%d\", n - ticks); }} }}"
        )
    };
    assert_eq!(outputs(&text("")), ["0", "1"]);
    assert_eq!(outputs(&text("TESSERA_INTERRUPTS_OFF")), ["1"]);
}

#[test]
fn a_rename_without_fsync_can_leave_an_empty_file() {
    let text = |sync| {
        format!(
            "int main() {{ int f = open(\"new\", O_CREAT | O_WRONLY, 0644); write(f, \"x\", 1); {sync}; rename(\"new\", \"data\"); }}
void recover(void) {{ char byte = 0; int f = open(\"data\", O_RDONLY); assert(f < 0 || (read(f, &byte, 1) && byte)); }}"
        )
    };
    assert_eq!(check_with(&text(""), &[("crashes", "1")]).verdict()[0].0, Kind::Assertion);
    assert_eq!(check_with(&text("fsync(f)"), &[("crashes", "1")]).verdict(), []);
}

#[test]
fn arguments_input_and_other_programs_are_given_as_options() {
    let text = "int main(int count, char **words) { int n; scanf(\"%d\", &n); execl(\"./other\", \"other\", words[n], NULL); }";
    let other = "#include <stdio.h>\nint main(int count, char **words) { printf(\"%d %s\", count, words[1]); }";
    assert_eq!(
        outputs_with(text, &[("arg", "a"), ("arg", "b c"), ("stdin", "2\n"), ("file:other.c", other)]),
        ["2 b c"]
    );
}

#[test]
fn rand_is_a_choice() {
    assert_eq!(outputs("int main() { srand(1); printf(\"%d\", rand() % 3 + 1); }"), ["1", "2", "3"]);
    let mut model = try_with(&program("int main() { printf(\"%d\", rand()); }"), &[], &[]).unwrap();
    assert_eq!(model.search(up_to(100), f64::INFINITY).status, SearchStatus::Shrunk);
}

#[test]
fn shrinking_cuts_loops_and_the_macros_that_they_count_to_but_not_setting_up() {
    let text = "#define N 100
int total, items[N], table[50];
int main() {
    for (int i = 0; i < 50; i++) table[i] = i;
    for (int i = 0; i < N; i++) total += items[i];
    for (int i = 0; i < 1000; i++) assert(pthread_self());
    assert(sizeof items == 2 * sizeof(int) && table[49] == 49);
}";
    let mut model = quietly(try_with(&program(text), &[], &[("shrink", "2")]).unwrap());
    assert_eq!(model.search(up_to(100), f64::INFINITY).status, SearchStatus::Shrunk);
    let report = model.report();
    assert_eq!(
        report.cuts.iter().map(|cut| (&*cut.what, cut.from)).collect::<Vec<_>>(),
        [("#define N 100", 100.0), ("i < 1000", 1000.0)]
    );
    assert!(report.findings.is_empty() && report.left_out.is_empty());
}
