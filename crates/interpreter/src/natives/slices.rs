//! Slices, resolved against the length of a sequence.

use super::{Native, convert, native};
use crate::interrupt::{Result, type_error, value_error};
use crate::machine::Machine;
use crate::value::{Range, Value};

pub const METHODS: &[Native] = &[native("indices", 1..=1, |m, call| {
    let (Value::Slice(slice), length @ 0..) = (&call.this, convert::small(m, &call[0])?) else {
        return Err(value_error("length should not be negative"));
    };
    let Range { start, stop, step } = resolve(m, slice, length)?;
    Value::tuple([start, stop, step].map(Value::Int))
})];

fn bound(m: &mut Machine, value: Option<&Value>) -> Result<Option<i64>> {
    let Some(value) = value.filter(|value| !value.is_none()) else { return Ok(None) };
    match convert::try_index(m, value)? {
        Some(integer) => Ok(Some(convert::saturated(&integer))),
        None => Err(type_error("slice indices must be integers or None or have an __index__ method")),
    }
}

/// A position that counts from the end if it is negative. It may lie outside the sequence.
pub fn from_start(position: i64, length: i64) -> i64 {
    if position < 0 { position + length } else { position }
}

/// The positions that a slice selects.
pub fn resolve(m: &mut Machine, slice: &[Value], length: i64) -> Result<Range> {
    let step = bound(m, slice.get(2))?.unwrap_or(1);
    if step == 0 {
        return Err(value_error("slice step cannot be zero"));
    }
    let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let (first, last) = if step > 0 { (low, high) } else { (high, low) };
    let clamp = |position| from_start(position, length).clamp(low, high);
    Ok(Range {
        start: bound(m, slice.first())?.map_or(first, clamp),
        stop: bound(m, slice.get(1))?.map_or(last, clamp),
        step,
    })
}

/// The optional start and end of a method such as `find`. The start may lie beyond the end.
pub fn window(m: &mut Machine, bounds: &[Value], length: usize) -> Result<(usize, usize)> {
    let position = |position| convert::size(from_start(position, length as i64));
    Ok((bound(m, bounds.first())?.map_or(0, position), bound(m, bounds.get(1))?.map_or(length, position).min(length)))
}

pub fn positions(selected: Range) -> impl Iterator<Item = usize> {
    (0..selected.len() as i64).map(move |nth| (selected.start + nth * selected.step) as usize)
}

pub fn pick<T: Clone>(items: &[T], selected: Range) -> Vec<T> {
    match selected.step {
        1 => items[selected.start as usize..][..selected.len() as usize].to_vec(),
        _ => positions(selected).map(|at| items[at].clone()).collect(),
    }
}
