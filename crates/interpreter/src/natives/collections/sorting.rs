//! Sorts by keys that need no Python to compare. The library sorts everything else.

use std::cmp::Ordering;

use crate::interrupt::{Result, check_deadline};
use crate::machine::Machine;
use crate::value::{Value, canonical, compare_numbers, sort_in_time};

/// Python's order, or `None` where comparing might raise an exception or run Python.
fn strict(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Str(a), Value::Str(b)) => Some(str::cmp(a, b)),
        (Value::Bytes(a), Value::Bytes(b)) => Some(a.cmp(b)),
        (Value::Tuple(a), Value::Tuple(b)) => {
            let mut orders = a.iter().zip(b.iter()).map(|(a, b)| strict(a, b));
            orders.find(|order| *order != Some(Ordering::Equal)).unwrap_or(Some(a.len().cmp(&b.len())))
        }
        _ => compare_numbers(left, right),
    }
}

/// The positions of the keys in sorted order, equal ones as they came.
pub fn permutation(m: &mut Machine, keys: &[Value], reverse: bool) -> Result<Option<Vec<usize>>> {
    let rounds = keys.len().max(2).ilog2() as usize;
    for key in keys {
        if matches!(key, Value::Instance(_)) {
            return Ok(None);
        }
        m.spend(key.bulk().saturating_add(1).saturating_mul(rounds) / 2)?;
    }
    let mut order: Vec<usize> = (0..keys.len()).collect();
    let compare = |&a: &usize, &b: &usize| {
        if reverse { canonical(&m.arena, &keys[b], &keys[a]) } else { canonical(&m.arena, &keys[a], &keys[b]) }
    };
    sort_in_time(&mut order, |&at| keys[at].bulk(), compare);
    check_deadline(0)?;
    // Where two keys do not compare, some pair of neighbours between them does not either.
    Ok(order.windows(2).all(|pair| strict(&keys[pair[0]], &keys[pair[1]]).is_some()).then_some(order))
}
