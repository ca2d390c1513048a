//! Threads, their locks, and memory models.

use tessera_enumerator::SearchStatus;
use tessera_enumerator::findings::Kind;

use super::{check_with, outputs, outputs_with, program};
use crate::reduced::{compare_all, essence};
use crate::support::{Dice, ShownOnFailure, assert_replays, compile, quietly, seeds, up_to};

const TWO: &str = "
int main(void) {
    pthread_t first, second;
    pthread_create(&first, NULL, one, NULL), pthread_create(&second, NULL, other, NULL);
    pthread_join(first, NULL), pthread_join(second, NULL);
    printf(\"%d%d\", a, b);
}";

fn litmus(declarations: &str, one: &str, other: &str, memory: &str) -> String {
    let text =
        format!("int a, b; {declarations} void *one(void *_) {{ {one}; }} void *other(void *_) {{ {other}; }} {TWO}");
    outputs_with(&text, &[("memory", memory), ("racy", "x,y")]).join(" ")
}

#[test]
fn stores_pass_loads_under_tso_unless_they_are_fenced_or_atomic() {
    let buffering = |kind, fence, memory| {
        litmus(&format!("{kind} x, y;"), &format!("x = 1; {fence}; a = y"), &format!("y = 1; {fence}; b = x"), memory)
    };
    assert_eq!(buffering("int", "", "sc"), "01 10 11");
    assert_eq!(buffering("int", "", "tso"), "00 01 10 11");
    assert_eq!(buffering("atomic_int", "", "tso"), "01 10 11");
    for fence in
        ["__sync_synchronize()", "asm volatile(\"mfence\" ::: \"memory\")", "atomic_thread_fence(memory_order_seq_cst)"]
    {
        assert_eq!(buffering("int", fence, "tso"), "01 10 11");
    }
    assert_eq!(buffering("int", "asm volatile(\"\" ::: \"memory\")", "tso"), "00 01 10 11");
}

#[test]
fn stores_pass_each_other_under_pso_unless_the_second_releases() {
    let message = |order: &str, memory| {
        litmus(
            "int x; atomic_int y;",
            &format!("x = 1; atomic_store_explicit(&y, 1, memory_order_{order})"),
            "a = y; b = x",
            memory,
        )
    };
    assert_eq!(message("relaxed", "tso"), "00 01 11");
    assert_eq!(message("relaxed", "pso"), "00 01 10 11");
    assert_eq!(message("release", "pso"), "00 01 11");
}

#[test]
fn only_weaker_orders_are_remarked_on() {
    let is_weak =
        |code: &str| compile(&program(&format!("atomic_int x; int main() {{ {code}; }}"))).options().has_weak_orders;
    assert!(is_weak("atomic_load_explicit(&x, memory_order_acquire)"));
    assert!(!is_weak("atomic_init(&x, 1); x++; atomic_fetch_add(&x, 1); __sync_fetch_and_add((int *)&x, 1)"));
}

#[test]
fn each_way_of_guarding_a_counter_keeps_both_updates() {
    for (declaration, update) in [
        ("pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;", "pthread_mutex_lock(&m); a++; pthread_mutex_unlock(&m)"),
        ("pthread_mutex_t m;", "while (pthread_mutex_trylock(&m)); a++; pthread_mutex_unlock(&m)"),
        ("pthread_rwlock_t m;", "pthread_rwlock_wrlock(&m); a++; pthread_rwlock_unlock(&m)"),
        ("atomic_flag m = ATOMIC_FLAG_INIT;", "while (atomic_flag_test_and_set(&m)); a++; atomic_flag_clear(&m)"),
        ("int m;", "while (__sync_lock_test_and_set(&m, 1)); a++; __sync_lock_release(&m)"),
        ("int m;", "while (!__sync_bool_compare_and_swap(&m, 0, 1)); a++; __atomic_store_n(&m, 0, __ATOMIC_SEQ_CST)"),
        ("", "__atomic_add_fetch(&a, 1, __ATOMIC_SEQ_CST)"),
        ("", "TESSERA_ATOMIC { a++; }"),
    ] {
        assert_eq!(litmus(declaration, update, update, "sc"), "20", "{update}");
    }
}

#[test]
fn readers_share_a_read_write_lock_and_so_race_if_they_write() {
    let text = format!(
        "int a, b; pthread_rwlock_t m;
        void *one(void *_) {{ pthread_rwlock_rdlock(&m); a++; pthread_rwlock_unlock(&m); }}
        #define other one\n{TWO}"
    );
    let mut checked = check_with(&text, &[]);
    assert_eq!((checked.verdict()[0].0, checked.outputs()), (Kind::Race, vec!["10".into(), "20".into()]));
}

#[test]
fn barriers_once_keys_and_thread_locals_work() {
    let text = "
int a, b;
pthread_barrier_t barrier;
pthread_once_t once = PTHREAD_ONCE_INIT;
pthread_key_t key;
_Thread_local int own = 5;
void drop(void *value) { __sync_fetch_and_add(&b, (long)value); }
void begin(void) { a++, pthread_barrier_init(&barrier, NULL, 2), pthread_key_create(&key, drop); }
void *one(void *_) {
    pthread_once(&once, begin);
    pthread_setspecific(key, (void *)(long)own++);
    if (pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD) a += own;
    pthread_exit(NULL);
}
#define other one";
    assert_eq!(outputs(&format!("{text}{TWO}")), ["710"]);
}

#[test]
fn a_signal_wakes_any_one_waiter_and_a_spurious_wake_breaks_an_if() {
    let text = "
int a, b;
pthread_mutex_t m; pthread_cond_t c;
void *one(void *_) { pthread_mutex_lock(&m); if (!a) pthread_cond_wait(&c, &m); b = a; pthread_mutex_unlock(&m); }
void *other(void *_) { pthread_mutex_lock(&m); a = 1; pthread_cond_signal(&c); pthread_mutex_unlock(&m); }";
    assert_eq!(outputs(&format!("{text}{TWO}")), ["11"]);
    assert_eq!(outputs_with(&format!("{text}{TWO}"), &[("spurious", "true")]), ["10", "11"]);
}

#[test]
fn returning_from_main_ends_the_other_threads_and_pthread_exit_does_not() {
    let text = |end| {
        format!("void *f(void *_) {{ puts(\"t\"); }} int main() {{ pthread_t t; pthread_create(&t, 0, f, 0); {end}; }}")
    };
    assert_eq!(outputs(&text("return 0")), ["", "t\n"]);
    assert_eq!(outputs(&text("pthread_exit(0)")), ["t\n"]);
}

fn statement(dice: &mut Dice, depth: usize) -> String {
    let [place, other] =
        [(); 2].map(|()| dice.pick(&["x", "y", "pair.left", "pair.right", "own", "*given", "cells[own & 1]", "count"]));
    let lock = dice.pick(&["&locks[0]", "&locks[1]"]);
    match dice.below(if depth == 0 { 13 } else { 18 }) {
        0 | 1 => format!("{place} = {other} + 1;"),
        2 => format!("{place}++;"),
        3 => format!("printf(\"%d{}\", {place});", dice.pick(&["", "\\n"])),
        4 => format!("assert({place} < 2);"),
        5 => dice.pick(&["sem_post(&tokens);", "sem_wait(&tokens);", "sem_trywait(&tokens);"]).into(),
        6 => "{ int *old = atomic_exchange(&box, calloc(1, 4)); free(old); }".into(),
        7 => "{ int *seen = box; if (seen) own = ++*seen; }".into(),
        8 => "{ int local = own; box = &local; own = local; box = NULL; }".into(),
        9 => dice.pick(&["memset(&pair, 0, sizeof pair);", "{ struct pair copy = pair; own = copy.right; }"]).into(),
        10 => dice
            .pick(&["own = rand() % 2;", "fflush(stdout);", "own = (long)given >> 4 & 1;", "if (own) exit(0);"])
            .into(),
        11 => format!("{};", dice.pick(&["pthread_cond_signal(&changed)", "pthread_cond_broadcast(&changed)"])),
        12 => "own = pthread_equal(pthread_self(), threads[0]);".into(),
        13..=15 => format!("pthread_mutex_lock({lock}); {} pthread_mutex_unlock({lock});", statement(dice, depth - 1)),
        16 => format!("if ({place}) {{ {} }}", statement(dice, depth - 1)),
        _ => format!(
            "pthread_mutex_lock({lock}); if (!{place}) pthread_cond_wait(&changed, {lock}); pthread_mutex_unlock({lock});"
        ),
    }
}

fn generate(seed: u64) -> String {
    let dice = &mut Dice::new(seed);
    let [first, second, meanwhile] =
        [3, 2, 1].map(|most| (0..=dice.below(most)).map(|_| statement(dice, 2)).collect::<Vec<_>>().join("\n"));
    let (second_function, joined) = (dice.pick(&["first", "second"]), dice.pick(&[2, 2, 2, 1]));
    program(&format!(
        "int x, y, cells[2]; atomic_int count; _Atomic(int *) box; struct pair {{ short left, right; }} pair;
pthread_mutex_t locks[2]; pthread_cond_t changed; sem_t tokens; pthread_t threads[2];
void *first(void *argument) {{ int own = 0, *given = argument;\n{first}\nreturn NULL; }}
void *second(void *argument) {{ int own = 1, *given = argument;\n{second}\nreturn given; }}
int main(void) {{
int own = 0, value = 0, *given = &value;
sem_init(&tokens, 0, 1);
for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, i ? {second_function} : first, given);
{meanwhile}
for (int i = 0; i < {joined}; i++) pthread_join(threads[i], NULL);
printf(\"%d %d\", x, value);
}}"
    ))
}

#[test]
fn a_reduced_search_agrees_with_the_full_one() {
    compare_all(generate, 150);
}

#[test]
fn a_search_without_the_console_has_the_same_findings() {
    for source in seeds(150).map(generate) {
        let _shown = ShownOnFailure(source.clone());
        let (mut full, mut quiet) = (compile(&source), quietly(compile(&source)));
        if full.search(up_to(20_000), f64::INFINITY).status == SearchStatus::Complete {
            quiet.search(up_to(100_000), f64::INFINITY);
            assert_eq!(essence(&quiet.report()), essence(&full.report()));
            quiet.report().findings.iter().for_each(|finding| assert_replays(&mut full, finding));
        }
    }
}

#[test]
fn printing_for_ever_with_no_line_end_has_few_states_without_the_console() {
    let mut model = quietly(compile(&program("int main() { for (;;) printf(\"(\"); }")));
    assert_eq!(model.search(up_to(20), f64::INFINITY).status, SearchStatus::Complete);
    assert!(model.report().never_finishes && model.report().findings.is_empty());
}

#[test]
fn a_hunt_soon_finds_a_deadlock_that_needs_all_threads_abreast() {
    let text = "sem_t forks[5];
void *dine(void *seat) {
    sem_t *left = &forks[(long)seat], *right = &forks[((long)seat + 1) % 5];
    sem_wait(left);
    for (int i = 0; i < 10; i++) printf(\".\");
    sem_wait(right), sem_post(left), sem_post(right);
}
int main() {
    pthread_t threads[5];
    for (int i = 0; i < 5; i++) sem_init(&forks[i], 0, 1);
    for (long i = 0; i < 5; i++) pthread_create(&threads[i], NULL, dine, (void *)i);
    for (int i = 0; i < 5; i++) pthread_join(threads[i], NULL);
}";
    let mut model = compile(&program(text));
    model.begin_hunting(0);
    model.sample(20, f64::INFINITY);
    assert_eq!(model.sampled_findings().0.iter().map(|it| it.kind).collect::<Vec<_>>(), [Kind::Deadlock]);
}
