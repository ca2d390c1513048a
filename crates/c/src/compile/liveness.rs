//! Which slots a function may still read, so that a reducing search can drop the others.

use crate::program::{Function, Op};

/// A bit for each of the first 128 slots, before each op.
pub fn live_slots(function: &Function) -> Vec<u128> {
    let bit = |slot: u32| 1_u128.checked_shl(slot).unwrap_or(0);
    let (mut live, mut has_changed) = (vec![0; function.ops.len() + 1], true);
    while std::mem::take(&mut has_changed) {
        for (pc, &op) in function.ops.iter().enumerate().rev() {
            let (at, next) = (|target: u32| live[target as usize], live[pc + 1]);
            let before = match op {
                Op::Local(slot) | Op::End(slot) => next | bit(slot),
                Op::SetLocal(slot) | Op::Declare(slot, _) | Op::Forget(slot) => next & !bit(slot),
                Op::Jump(target) => at(target),
                Op::JumpIf(_, target) => next | at(target),
                Op::Switch(table) => {
                    let table = &function.switches[table as usize];
                    table.cases.iter().fold(at(table.otherwise), |live, case| live | at(case.2))
                }
                Op::Return => 0,
                _ => next,
            };
            has_changed |= std::mem::replace(&mut live[pc], before) != before;
        }
    }
    live
}
