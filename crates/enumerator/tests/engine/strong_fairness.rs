//! What `fairness=strong` takes in the end, and what it does not.

use tessera_enumerator::findings::Kind;

use crate::support::*;

/// Under weak fairness and under strong.
fn starves(source: &str) -> [bool; 2] {
    ["weak", "strong"].map(|it| kinds(&format!("# tessera: fairness={it}\n{source}")).contains(&Kind::Starvation))
}

#[test]
fn a_turnstile_cures_the_writers_starvation() {
    let source = "import threading
mutex, room, turnstile = threading.Lock(), threading.Semaphore(), threading.Semaphore()
readers, writing = 0, False
def read():
    global readers
    while True:
        PASS
        with mutex:
            readers += 1
            if readers == 1: room.acquire()
        with mutex:
            readers -= 1
            if readers == 0: room.release()
def write():
    global writing
    while True:
        with turnstile, room:
            writing = True
            writing = False
@always_eventually
def writer_gets_in(): return writing
for role in (read, read, write): threading.Thread(target=role).start()";
    assert_eq!(starves(&source.replace("PASS", "pass")), [true, true]);
    assert_eq!(starves(&source.replace("PASS", "with turnstile: pass")), [true, false]);
}

#[test]
fn the_alternating_bit_protocol_makes_progress_over_lossy_channels() {
    let source = "
def send(new, old): return new if sys_choose(['arrives', 'is lost']) == 'arrives' else old
def sender():
    bit = 0
    while True:
        if heap.ack == bit: bit = 1 - bit
        heap.data = send(bit, heap.data)
        sys_sched()
def receiver():
    expected = 0
    while True:
        if heap.data == expected:
            heap.delivered, expected = True, 1 - expected
            sys_sched()
            heap.delivered = False
            heap.ack = send(1 - expected, heap.ack)
        elif REPEATS: heap.ack = send(1 - expected, heap.ack)
        sys_sched()
def main():
    heap.data = heap.ack = None
    heap.delivered = False
    sys_spawn(sender); sys_spawn(receiver)
@always_eventually
def delivers(): return heap.delivered";
    assert_eq!(starves(&source.replace("REPEATS", "True")), [true, false]);
    assert_eq!(starves(&source.replace("REPEATS", "False")), [true, true]);
}

#[test]
fn a_wait_with_a_timeout_ends_both_ways() {
    let source = "import threading
lock = threading.Lock()
def hog():
    while True:
        with lock: sys_sched()
def main():
    heap.last = None
    sys_spawn(hog)
    while True:
        heap.last = lock.acquire(timeout=1)
        if heap.last: lock.release()
@always_eventually
def happens(): return heap.last is OUTCOME";
    for outcome in ["True", "False"] {
        assert_eq!(starves(&source.replace("OUTCOME", outcome)), [true, false], "{outcome}");
    }
}

#[test]
fn choices_on_two_lines_are_two_choices_but_may_keep_in_step() {
    let source = "
def main():
    while True:
        first = sys_choose([0, 1])
        heap.pair = first, sys_choose([0, 1])
@always_eventually
def happens(): return CONDITION";
    assert_eq!(starves(&source.replace("CONDITION", "heap.pair[1] == 1")), [true, false]);
    assert_eq!(starves(&source.replace("CONDITION", "heap.pair == (1, 1)")), [true, true]);
}

#[test]
fn nobody_can_count_on_a_power_loss() {
    let source = "# tessera: crashes=1
def main():
    heap.is_recovered = False
    while True: sys_sync()
def recover(): heap.is_recovered = True
@always_eventually
def recovers(): return heap.is_recovered";
    assert_eq!(starves(source), [true, true]);
}
