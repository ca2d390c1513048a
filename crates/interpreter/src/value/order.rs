//! The order of numbers, and the order in which sets iterate.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::{Arena, Value};

/// Exact, also between a large integer and a float. `None` for NaN and for what is no number.
pub fn compare_numbers(left: &Value, right: &Value) -> Option<Ordering> {
    if let (Some(a), Some(b)) = (left.as_int(), right.as_int()) {
        return Some(a.cmp(&b));
    }
    match (left, right) {
        (Value::Float(a), Value::Float(b)) => a.partial_cmp(b),
        (Value::Float(_), _) => compare_numbers(right, left).map(Ordering::reverse),
        (Value::Int(a), Value::Float(b)) if a.unsigned_abs() < 1 << 53 => (*a as f64).partial_cmp(b),
        (_, Value::Float(b)) => {
            let a = integer(left)?;
            match BigInt::from_f64(b.trunc()) {
                Some(whole) => Some(a.cmp(&whole).then(0.0.partial_cmp(&b.fract())?)),
                None => 0.0.partial_cmp(b),
            }
        }
        _ => Some(integer(left)?.cmp(&integer(right)?)),
    }
}

fn integer(value: &Value) -> Option<BigInt> {
    match value {
        Value::Big(number) => Some(BigInt::clone(number)),
        other => other.as_int().map(BigInt::from),
    }
}

fn rank(value: &Value) -> u8 {
    match value {
        Value::None => 0,
        Value::Float(number) if number.is_nan() => 2,
        Value::Bool(_) | Value::Int(_) | Value::Big(_) | Value::Float(_) => 1,
        Value::Str(_) => 3,
        Value::Bytes(_) => 4,
        Value::Tuple(_) => 5,
        Value::FrozenSet(_) => 6,
        Value::Range(_) => 7,
        Value::Type(_) => 8,
        Value::Ellipsis => 9,
        _ => 10,
    }
}

/// A total order that agrees with Python's wherever that compares plain values. All objects tie.
pub fn canonical(arena: &Arena, left: &Value, right: &Value) -> Ordering {
    within(arena, left, right, 0)
}

fn within(arena: &Arena, left: &Value, right: &Value, depth: usize) -> Ordering {
    // Named tuples can nest without bound, each being an object of its own.
    let (left, right) = if depth < crate::limits::DATA_NESTING {
        (arena.plain(left), arena.plain(right))
    } else {
        return Ordering::Equal;
    };
    let sequences = |a: &mut dyn Iterator<Item = &Value>, b: &mut dyn Iterator<Item = &Value>| {
        a.zip(b).map(|(a, b)| within(arena, a, b, depth + 1)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    match (left, right) {
        (Value::Str(a), Value::Str(b)) => str::cmp(a, b),
        (Value::Bytes(a), Value::Bytes(b)) => a.cmp(b),
        (Value::Tuple(a), Value::Tuple(b)) => sequences(&mut a.iter(), &mut b.iter()).then(a.len().cmp(&b.len())),
        (Value::FrozenSet(a), Value::FrozenSet(b)) => {
            a.len().cmp(&b.len()).then_with(|| sequences(&mut a.keys(), &mut b.keys()))
        }
        (Value::Range(a), Value::Range(b)) => a.essence().cmp(&b.essence()),
        (Value::Type(a), Value::Type(b)) => a.name().cmp(b.name()),
        _ => rank(left).cmp(&rank(right)).then_with(|| compare_numbers(left, right).unwrap_or(Ordering::Equal)),
    }
}
