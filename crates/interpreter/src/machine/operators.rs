//! Chooses between an operand's special method and the built-in operator.

use super::Machine;
use crate::bytecode::{BinaryOp, UnaryOp};
use crate::interrupt::{Result, type_error};
use crate::natives::operators;
use crate::value::Value;

fn has_methods(value: &Value) -> bool {
    matches!(value, Value::Instance(_) | Value::Class(_))
}

impl Machine {
    pub fn unary(&mut self, operator: UnaryOp, operand: &Value) -> Result<Value> {
        if has_methods(operand)
            && let Some(result) = self.call_special(operand, &format!("__{}__", operator.method()), [])?
        {
            return Ok(result);
        }
        operators::unary(self, operator, &self.plain(operand))?.ok_or_else(|| {
            type_error(format!("bad operand type for unary {}: '{}'", operator.symbol(), self.type_name(operand)))
        })
    }

    pub fn binary(&mut self, operator: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        self.try_binary(operator, left, right)?.ok_or_else(|| operators::mismatch(self, operator, false, left, right))
    }

    pub(super) fn in_place(&mut self, operator: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
        if has_methods(left) {
            match self.call_special(left, &format!("__i{}__", operator.method()), [right.clone()])? {
                None | Some(Value::NotImplemented) => {}
                Some(result) => return Ok(result),
            }
        }
        if operators::in_place(self, operator, &self.plain(left), right)? {
            return Ok(left.clone());
        }
        self.try_binary(operator, left, right)?.ok_or_else(|| operators::mismatch(self, operator, true, left, right))
    }

    fn try_binary(&mut self, operator: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
        if !has_methods(left) && !has_methods(right) {
            return operators::binary(self, operator, left, right);
        }
        let (forward, reflected) = (format!("__{}__", operator.method()), format!("__r{}__", operator.method()));
        let mut attempts = vec![(left, &forward, right)];
        // A subclass goes first only with a reflected method that it did not inherit from the other operand's class.
        let is_inherited =
            self.special(left, &reflected).zip(self.special(right, &reflected)).is_some_and(|(a, b)| a.is(&b));
        if !self.class_of(left).is(&self.class_of(right)) {
            let place = usize::from(is_inherited || !self.is_more_derived(right, left));
            attempts.insert(place, (right, &reflected, left));
        }
        for (receiver, name, other) in attempts {
            let result = match self.call_special(receiver, name, [other.clone()])? {
                Some(result) => Some(result),
                None if *name == forward => operators::binary(self, operator, &self.plain(left), right)?,
                None if has_methods(right) && !self.is_more_derived(right, left) => {
                    operators::binary(self, operator, &self.plain(left), right)?
                }
                None => None,
            };
            if let Some(result) = result.filter(|result| !matches!(result, Value::NotImplemented)) {
                return Ok(Some(result));
            }
        }
        // As in `Node | None`, which annotations and `isinstance` use.
        match operator == BinaryOp::Or && (matches!(left, Value::Class(_)) || matches!(right, Value::Class(_))) {
            true => operators::binary(self, operator, left, right),
            false => Ok(None),
        }
    }
}
