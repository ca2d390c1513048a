//! Integers of any size, floats and bools.

pub mod floats;
pub mod functions;
pub mod hexadecimal;
pub mod integers;
pub mod methods;
mod modular;
pub mod parse;

use crate::bytecode::BinaryOp;
use crate::interrupt::Result;
use crate::machine::Machine;
use crate::value::Value;

pub fn is_integer(value: &Value) -> bool {
    matches!(value, Value::Bool(_) | Value::Int(_) | Value::Big(_))
}

pub fn is_number(value: &Value) -> bool {
    is_integer(value) || matches!(value, Value::Float(_))
}

/// Both operands are plain numbers.
pub fn binary(m: &mut Machine, operator: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
    if is_integer(left) && is_integer(right) {
        return integers::binary(m, operator, left, right);
    }
    floats::binary(operator, left, right)
}
