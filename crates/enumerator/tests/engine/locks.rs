use tessera_enumerator::findings::Kind;

use crate::support::*;

/// `inside` runs within the critical section.
fn contest(setup: &str, acquire: &str, release: &str, inside: &str) -> Vec<Kind> {
    let source = format!(
        "
def acquire(me):
    {acquire}
def worker(me):
    while True:
        acquire(me)
        heap.inside.append(me)
        {inside}
        heap.inside.remove(me)
        {release}
        sys_sched()
def main():
    heap.inside = []
    {setup}
    sys_spawn(worker, 0)
    sys_spawn(worker, 1)
@invariant
def exclusive():
    return len(heap.inside) < 2
@always_eventually
def first_enters():
    return 0 in heap.inside
@always_eventually
def second_enters():
    return 1 in heap.inside
"
    );
    check(&source).verdict().into_iter().map(|(kind, _)| kind).collect()
}

/// A step at which no thread can be switched to must not make a fair lock look unfair.
const CRITICAL_SECTIONS: [&str; 3] =
    ["sys_sched()", "sys_write(''); sys_sched()", "sys_choose([0, 1]); sys_sched(); sys_choose([0, 1])"];

const PETERSON: &str = "heap.wants[me] = True; sys_sched(); heap.turn = 1 - me; sys_sched()
    while heap.wants[1 - me] and heap.turn != me: sys_sched()";

#[test]
fn petersons_lock_is_safe_and_starvation_free() {
    for inside in CRITICAL_SECTIONS {
        assert_eq!(
            contest("heap.wants, heap.turn = [False, False], 0", PETERSON, "heap.wants[me] = False", inside),
            []
        );
    }
}

#[test]
fn petersons_lock_breaks_when_its_writes_are_swapped() {
    let swapped = "heap.turn = 1 - me; sys_sched(); heap.wants[me] = True; sys_sched()
    while heap.wants[1 - me] and heap.turn != me: sys_sched()";
    let found = contest("heap.wants, heap.turn = [False, False], 0", swapped, "heap.wants[me] = False", "sys_sched()");
    assert_eq!(found, [Kind::Invariant]);
}

#[test]
fn a_test_and_set_lock_is_safe_but_starves_either_thread() {
    let acquire = "while heap.locked: sys_sched()\n    heap.locked = True";
    for inside in CRITICAL_SECTIONS {
        assert_eq!(contest("heap.locked = False", acquire, "heap.locked = False", inside), [Kind::Starvation; 2]);
    }
}

#[test]
fn a_ticket_lock_is_fair() {
    let acquire = "ticket, heap.next = heap.next, (heap.next + 1) % 3\n    while heap.serving != ticket: sys_sched()";
    for inside in CRITICAL_SECTIONS {
        let release = "heap.serving = (heap.serving + 1) % 3";
        assert_eq!(contest("heap.next = heap.serving = 0", acquire, release, inside), []);
    }
}
