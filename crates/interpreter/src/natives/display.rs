//! Values as text.

use crate::bytecode::Conversion;
use crate::interrupt::Result;
use crate::machine::Machine;
use crate::value::Value;

/// One field of an f-string. Gives a `Value::Str`.
pub fn interpolate(_m: &mut Machine, _value: &Value, _conversion: Conversion, _spec: &str) -> Result<Value> {
    todo!()
}

/// Python's `repr`.
pub fn repr(_m: &mut Machine, _value: &Value) -> Result<String> {
    todo!()
}

/// Python's `repr` of a float.
pub fn float_repr(_number: f64) -> String {
    todo!()
}
