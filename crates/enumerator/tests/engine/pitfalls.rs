//! Mistakes that other checkers have shipped. `Checked::of` replays every trace of every test.

use tessera_enumerator::findings::Kind;
use tessera_enumerator::{Label, SearchStatus};

use crate::support::*;

#[test]
fn a_limit_is_not_a_deadlock() {
    let source = "def main():\n    for _ in range(50):\n        while not sys_choose([0, 1]): sys_sched()";
    for limit in 1..100 {
        let mut model = compile(source);
        assert_eq!(model.search(up_to(limit), f64::INFINITY).status, SearchStatus::States);
        assert_eq!(verdict(&model.report()), []);
    }
}

#[test]
fn two_choices_that_reach_one_state_keep_their_own_labels() {
    let source = "
def main():
    odd = sys_choose([0, 2, 1, 3]) % 2
    sys_sched()
    assert not odd";
    let mut checked = check(source);
    assert_eq!(texts(&checked.report.findings[0].trace), ["main", "choose 1", "t1"]);
    let first = end_of(&mut checked.model, &[Label::Text("main".into())]);
    let steps = checked.model.choices(first, 0, 9).unwrap();
    let labels: Vec<_> = steps.iter().map(|step| step.label.clone()).collect();
    assert_eq!(texts(&labels), ["choose 0", "choose 2", "choose 1", "choose 3"]);
    assert!(steps[0].to == steps[1].to && steps[1].to != steps[2].to && steps[2].to == steps[3].to);
}

#[test]
fn an_idle_thread_hides_no_starvation() {
    let source = "
@daemon
def idle():
    while True: sys_sched()
def dither():
    while True:
        heap.served = sys_choose([True, False])
        sys_sched()
def main():
    sys_spawn(idle)
    sys_spawn(dither)
@always_eventually
def served(): return heap.served";
    assert_eq!(check(source).verdict(), [(Kind::Starvation, 13)]);
}

#[test]
fn a_thread_that_never_yields_makes_no_fair_loop_but_is_found_stuck() {
    let source = "
def serve(): heap.served = True
def main():
    heap.served = False
    sys_spawn(serve)
    while True: sys_choose([0, 1])
@always_eventually
def served(): return heap.served";
    assert_eq!(check(source).verdict(), [(Kind::Deadlock, 6)]);
}

#[test]
fn a_property_that_is_never_evaluated_does_not_pass() {
    for decorator in ["invariant", "at_end", "reachable", "always_eventually"] {
        let checked =
            check(&format!("def main():\n    heap.total = 1\n@{decorator}\ndef good():\n    return heap.totl"));
        assert_eq!(checked.verdict(), [(Kind::Exception, 5)], "{decorator}");
        assert!(checked.report.findings[0].message.contains("total"), "{}", checked.report.findings[0].message);
    }
    let endless = "def main():\n    while True: heap.x = sys_choose([0, 1])\n@at_end\ndef good(): return True";
    assert_eq!(check(endless).verdict(), [(Kind::AtEnd, 4)]);
}

#[test]
fn a_deadlock_at_the_very_start_is_found() {
    let checked = check("def main():\n    while True: sys_sched()");
    assert_eq!(checked.verdict(), [(Kind::Deadlock, 2)]);
    assert_eq!(texts(&checked.report.findings[0].trace), ["main"]);
}

#[test]
fn a_chain_of_a_million_states_overflows_no_stack() {
    let source = "def main():\n    for _ in range(1_000_000): sys_sched()\n    while True: sys_sched()";
    let mut model = compile(source);
    assert_eq!(model.search(up_to(2_000_000), f64::INFINITY).states, 1_000_002);
    let report = model.report();
    assert_eq!((verdict(&report), report.findings[0].trace.len()), (vec![(Kind::Deadlock, 3)], 1_000_001));
    model.tint();
    assert!(model.state(model.first()).unwrap().doomed);
    assert_eq!(model.outcomes(&everything()).unwrap().never_finishing, Some(1.0));
}
