//! What a function may still do: which slots it may read, so that a reducing search can drop the others, and whether it may return.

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

pub fn can_return(function: &Function, pc: u32) -> bool {
    let (mut pending, mut is_reached) = (vec![pc], vec![false; function.ops.len()]);
    while let Some(pc) = pending.pop().map(|pc| pc as usize) {
        match function.ops[pc..] {
            _ if std::mem::replace(&mut is_reached[pc], true) => {}
            [Op::Return, ..] => return true,
            [Op::Jump(target), ..] => pending.push(target),
            // As in `while (1)`.
            [Op::Constant(bits), Op::JumpIf(truth, target), ..] => {
                pending.push(if (bits != 0) == truth { target } else { pc as u32 + 2 })
            }
            [Op::JumpIf(_, target), ..] => pending.extend([target, pc as u32 + 1]),
            [Op::Switch(table), ..] => {
                let table = &function.switches[table as usize];
                pending.extend(table.cases.iter().map(|case| case.2).chain([table.otherwise]));
            }
            _ => pending.push(pc as u32 + 1),
        }
    }
    false
}
