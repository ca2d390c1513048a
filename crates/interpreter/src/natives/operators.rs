//! Operators on built-in values. The machine has already tried special methods.

use crate::bytecode::{BinaryOp, UnaryOp};
use crate::interrupt::{Interrupt, Result};
use crate::machine::Machine;
use crate::value::Value;

/// `None` where the type has no such operator.
pub fn unary(_m: &mut Machine, _operator: UnaryOp, _operand: &Value) -> Result<Option<Value>> {
    todo!()
}

/// `None` where the types have no such operator. `left` is plain; `right` may not be, since `'%s' % x` needs it whole.
pub fn binary(_m: &mut Machine, _operator: BinaryOp, _left: &Value, _right: &Value) -> Result<Option<Value>> {
    todo!()
}

/// Changes a plain list, dict or set in place, and says whether it did.
pub fn in_place(_m: &mut Machine, _operator: BinaryOp, _left: &Value, _right: &Value) -> Result<bool> {
    todo!()
}

/// The `TypeError` for operands that nothing accepted.
pub fn mismatch(_m: &Machine, _operator: BinaryOp, _in_place: bool, _left: &Value, _right: &Value) -> Box<Interrupt> {
    todo!()
}
