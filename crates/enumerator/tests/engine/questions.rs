//! The tables of outcomes, finding a state, and tints.

use tessera_enumerator::OutcomeQuery;

use crate::support::*;

fn table(checked: &mut Checked, query: OutcomeQuery) -> Vec<(String, f64)> {
    checked.model.outcomes(&query).unwrap().rows.into_iter().map(|row| (row.text, row.probability.unwrap())).collect()
}

#[test]
fn probabilities_count_cycles_and_repeated_items() {
    let source = "
def main():
    while (side := sys_choose(['again', 'a', 'b', 'b', 'hang'])) == 'again': pass
    while side == 'hang': sys_sched()
    sys_write(side)";
    let mut checked = check(source);
    let rows = table(&mut checked, everything());
    assert_eq!([&rows[0].0, &rows[1].0], ["a", "b"]);
    assert_close(rows[0].1, 0.25);
    assert_close(rows[1].1, 0.5);
    assert_close(checked.model.outcomes(&everything()).unwrap().never_finishing.unwrap(), 0.25);
}

#[test]
fn a_cycle_that_is_seldom_left_is_still_left() {
    let source = "
def main():
    run = 0
    while run < 40: run = run + 1 if sys_choose([0, 1]) else 0
    sys_write(sys_choose('ab'))";
    table(&mut check(source), everything()).iter().for_each(|row| assert_close(row.1, 0.5));
}

#[test]
fn final_values_are_grouped_and_can_be_searched() {
    let mut checked = check("def main():\n    heap.total = sys_choose([1, 2]) + sys_choose([10, 11])");
    let totals = || OutcomeQuery { expression: Some("heap.total".into()), ..everything() };
    assert_eq!(table(&mut checked, totals()), [("11".into(), 0.25), ("12".into(), 0.5), ("13".into(), 0.25)]);
    assert_eq!(table(&mut checked, OutcomeQuery { filter: Some("3".into()), ..totals() }), [("13".into(), 0.25)]);
}

#[test]
fn finding_a_state_counts_the_matches_and_gives_the_nearest() {
    let mut model = check("def main():\n    for heap.n in range(5): sys_write('x')").model;
    let matches = model.find("heap.n >= 2 and stdout and not disk and threads").unwrap();
    assert_eq!((matches.count, model.path_to(matches.nearest.unwrap()).unwrap().len()), (3, 3));
    assert!(model.find("heap.m").is_err_and(|problem| problem.message.contains("AttributeError")));
    assert!(model.find("heap.n =").is_err());
}
