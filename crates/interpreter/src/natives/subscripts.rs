//! Subscripts and membership on built-in containers. The machine has already tried special methods.

use crate::interrupt::Result;
use crate::machine::{Machine, Outcome};
use crate::value::Value;

/// The container may be an instance of a subclass, whose `__missing__` then makes the outcome a call.
pub fn get(_m: &mut Machine, _container: &Value, _key: &Value) -> Result<Outcome> {
    todo!()
}

pub fn set(_m: &mut Machine, _container: &Value, _key: &Value, _value: Value) -> Result<()> {
    todo!()
}

pub fn delete(_m: &mut Machine, _container: &Value, _key: &Value) -> Result<()> {
    todo!()
}

/// `None` where the plain value is no built-in container.
pub fn contains(_m: &mut Machine, _container: &Value, _item: &Value) -> Result<Option<bool>> {
    todo!()
}
