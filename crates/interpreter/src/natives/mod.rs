//! The functions, methods and operators of built-in values that are written in Rust.
//!
//! Anything here may be abandoned and run again: follow the two rules in `machine::callback`.

pub mod display;
pub mod operators;
pub mod subscripts;

use crate::interrupt::Result;
use crate::machine::Machine;
use crate::value::{Type, Value};

pub struct Native {
    pub name: &'static str,
    /// The type of which it is a method. Its first argument is then the receiver.
    pub owner: Option<Type>,
    pub run: fn(&mut Machine, Arguments) -> Result<Value>,
}

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    /// Of the native, for messages.
    pub name: &'static str,
    pub positional: &'a [Value],
    /// Strings, one for each of `keyword_values`.
    pub names: &'a [Value],
    pub keyword_values: &'a [Value],
}

impl Native {
    pub fn takes_receiver(&self) -> bool {
        self.owner.is_some()
    }

    pub fn invoke(&self, machine: &mut Machine, arguments: Arguments) -> Result<Value> {
        (self.run)(machine, arguments)
    }
}

/// The built-in functions. Those whose names begin with an underscore are for the library alone.
pub fn functions() -> impl Iterator<Item = &'static Native> {
    std::iter::empty()
}

/// The methods that a type defines itself, special ones included.
pub fn methods(_owner: Type) -> impl Iterator<Item = &'static Native> {
    std::iter::empty()
}

/// What calling the type does. It gets the call's arguments alone.
pub fn constructor(_kind: Type) -> Option<&'static Native> {
    None
}

/// Attributes that are neither methods nor in any table, such as `__name__`, `__dict__` and a range's `start`.
pub fn data_attribute(_machine: &mut Machine, _object: &Value, _name: &str) -> Result<Option<Value>> {
    todo!()
}
