//! The litmus tests of x86-TSO (Sewell and others, 2010).

use tessera_enumerator::findings::Kind;

use crate::support::*;

/// Each body runs in a thread, and may set `heap.a` and `heap.b`.
fn litmus(options: &str, bodies: [&str; 2]) -> Vec<String> {
    let [one, other] = bodies;
    outputs(&format!(
        "# tessera: racy=x,y,box,counts {options}
import collections, copy
class Box: n = 0
def one(): {one}
def other(): {other}
def main():
    heap.x = heap.y = 0
    heap.box = [0, 0]
    heap.counts, heap.own = collections.defaultdict(int, {{0: 0, 1: 0}}), Box()
    sys_spawn(one); sys_spawn(other); sys_join()
    sys_write(heap.a, heap.b)"
    ))
}

#[test]
fn store_buffering_gains_zero_zero_unless_it_is_fenced() {
    let bodies = ["heap.x = 1; heap.a = heap.y", "heap.y = 1; heap.b = heap.x"];
    assert_eq!(litmus("preempt", bodies), ["0 1", "1 0", "1 1"]);
    assert_eq!(litmus("preempt memory=tso", bodies), ["0 0", "0 1", "1 0", "1 1"]);
    assert_eq!(litmus("memory=tso", bodies), ["0 0", "0 1", "1 0"]);
    let in_list = ["heap.box[0] = 1; heap.a = heap.box[1]", "heap.box[1] = 1; heap.b = heap.box[0]"];
    assert_eq!(litmus("preempt memory=tso", in_list).len(), 4);
    let in_subclass = in_list.map(|body| body.replace("box", "counts"));
    assert_eq!(litmus("preempt memory=tso", [&in_subclass[0], &in_subclass[1]]).len(), 4);
    let fenced = bodies.map(|body| body.replace(";", "; sys_fence();"));
    assert_eq!(litmus("preempt memory=tso", [&fenced[0], &fenced[1]]), ["0 1", "1 0", "1 1"]);
}

#[test]
fn a_store_that_only_looks_special_is_buffered() {
    for (place, value) in [
        ("heap.x__", "1"),
        ("heap.__x__", "1"),
        ("heap.own.__x__", "1"),
        ("Box.x__", "1"),
        ("heap.x", "property()"),
        ("heap.own.x", "property()"),
    ] {
        let model = format!(
            "# tessera: preempt memory=tso racy=x,x__,__x__,y
class Box: pass
def one(): {place} = heap.value; heap.a = heap.y
def other(): heap.y = 1; sys_fence(); heap.b = int({place} != 0)
def main():
    heap.own, heap.value = Box(), {value}
    {place} = heap.y = 0
    sys_spawn(one); sys_spawn(other); sys_join()
    sys_write(heap.a, heap.b)"
        );
        assert_eq!(outputs(&model), ["0 0", "0 1", "1 0", "1 1"], "{place} = {value}");
    }
}

#[test]
fn message_passing_gains_nothing() {
    for (write, read) in
        [("heap.x = 1", "heap.x"), ("heap.box[0] = 1", "heap.box[0]"), ("heap.box.insert(0, 1)", "heap.box[0]")]
    {
        let bodies = [&*format!("{write}; heap.y = 1"), &format!("heap.a = heap.y; heap.b = {read}")];
        assert_eq!(litmus("preempt memory=tso", bodies), ["0 0", "0 1", "1 1"], "{write}");
    }
}

#[test]
fn a_thread_sees_its_own_stores_at_once() {
    let reader = "heap.x = 1; heap.x = 2; heap.box[1] = 3; heap.a = heap.x + heap.box[1]; heap.b = sum(heap.box)";
    assert_eq!(litmus("preempt memory=tso", [reader, "sys_sched()"]), ["5 3"]);
    let reader = "heap.own.n = 1; heap.a = copy.copy(heap.own).n; Box.n = 2; heap.b = getattr(Box(), 'n')";
    assert_eq!(litmus("preempt memory=tso", [reader, "sys_sched()"]), ["1 2"]);
    let reader = "Box.__len__ = lambda it: 1; heap.a = len(heap.own); \
        Box.size = property(None, lambda it, size: setattr(heap, 'b', size)); heap.own.size = 2";
    assert_eq!(litmus("preempt memory=tso", [reader, "sys_sched()"]), ["1 2"]);
    let reader = "heap.counts[0] += 1; heap.counts[2] += 2; heap.a = heap.counts[0]; heap.b = heap.counts[2]";
    assert_eq!(litmus("preempt memory=tso", [reader, "sys_sched()"]), ["1 2"]);
}

#[test]
fn a_store_to_a_new_object_does_not_overtake_earlier_ones() {
    let bodies = ["mine = [0]; heap.box = mine; heap.x = 1; mine[0] = 1", "heap.a = heap.box[0]; heap.b = heap.x"];
    assert_eq!(litmus("preempt memory=tso", bodies), ["0 0", "0 1", "1 1"]);
}

#[test]
fn petersons_lock_needs_a_fence() {
    let source = "# tessera: preempt racy=wants,turn memory=MEMORY
def work(me):
    heap.wants[me] = True
    heap.turn = 1 - me
    FENCE
    while heap.wants[1 - me] and heap.turn != me: pass
    sys_sched()
    heap.wants[me] = False
def main():
    heap.wants, heap.turn = [False, False], 0
    sys_spawn(work, 0)
    sys_spawn(work, 1)
@invariant
def exclusive(threads): return [t.line for t in threads].count(7) < 2";
    let with = |memory: &str, fence: &str| kinds(&source.replace("MEMORY", memory).replace("FENCE", fence));
    assert_eq!(with("sc", "pass"), []);
    assert_eq!(with("tso", "pass"), [Kind::Invariant]);
    assert_eq!(with("tso", "sys_fence()"), []);
}

#[test]
fn a_buffered_store_reaches_memory_in_the_end_and_is_shown_until_then() {
    let source = "# tessera: memory=tso
def wait():
    while not heap.go: sys_sched()
    heap.done = True
def main():
    heap.go = heap.done = False
    sys_spawn(wait)
    heap.go = True
    while not heap.done: sys_sched()
@always_eventually
def done(): return heap.done";
    let mut checked = check(source);
    assert_eq!(checked.verdict(), []);
    let state = end_of(&mut checked.model, &["main", "spawn"].map(|it| tessera_enumerator::Label::Text(it.into())));
    let store = &checked.model.state(state).unwrap().view.threads[0].stores[0];
    assert_eq!([&store.name, &store.text], ["heap.go", "True"]);
    let labels: Vec<_> = checked.model.choices(state, 0, 9).unwrap().into_iter().map(|step| step.label).collect();
    assert_eq!(texts(&labels), ["t1", "t2", "flush t1"]);
}
