//! Immutable containers. Their depth and unfolded size are bounded when they are made,
//! so that walking or dropping one can neither overflow the stack nor take for ever.

use std::ops::Deref;
use std::rc::Rc;

use super::{Arena, Table, Value};
use crate::interrupt::{Result, check_size, nested_too_deeply};
use crate::limits;

#[derive(Clone)]
pub struct Tuple {
    items: Rc<[Value]>,
    measure: Measure,
}

pub struct FrozenSet {
    members: Table,
    measure: Measure,
}

/// Depth in the low bits, the number of values within above them.
#[derive(Clone, Copy)]
struct Measure(u32);

const DEPTH_BITS: u32 = 9;

impl Measure {
    fn of<'a>(items: impl Iterator<Item = &'a Value>) -> Result<Self> {
        let (mut depth, mut size) = (0, 0_usize);
        for item in items {
            let Self(inner) = match item {
                Value::Tuple(it) | Value::Slice(it) | Value::Method(it) | Value::Super(it) => it.measure,
                Value::FrozenSet(set) => set.measure,
                _ => Self(0),
            };
            depth = depth.max(inner % (1 << DEPTH_BITS));
            size = size.saturating_add(1 + (inner >> DEPTH_BITS) as usize);
        }
        check_size(size)?;
        if depth as usize >= limits::DATA_NESTING {
            return Err(nested_too_deeply());
        }
        Ok(Self(((size as u32) << DEPTH_BITS) | (depth + 1)))
    }
}

impl Tuple {
    pub fn new(items: impl Into<Rc<[Value]>>) -> Result<Self> {
        let items = items.into();
        Ok(Self { measure: Measure::of(items.iter())?, items })
    }

    /// The number of values within, at any depth.
    pub fn weight(&self) -> usize {
        (self.measure.0 >> DEPTH_BITS) as usize
    }
}

impl Deref for Tuple {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items
    }
}

impl FrozenSet {
    pub fn value(mut members: Table, arena: &Arena) -> Result<Value> {
        members.order_members(arena);
        Self::in_order(members)
    }

    pub(crate) fn in_order(members: Table) -> Result<Value> {
        Ok(Value::FrozenSet(Rc::new(Self { measure: Measure::of(members.keys())?, members })))
    }
}

impl Deref for FrozenSet {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.members
    }
}
