//! Instances that stand in for integers, such as the host's symbolic terms. One has the attribute `__symbolic__`, which
//! is the type that it passes for, and the methods `__concrete__`, `__is__` and `__within__` (for `in range(...)`).
//! It may also have `__cast__`, which `int` and `float` call, and `__shown__`, the number that `%` formats for it.

use super::Machine;
use crate::bytecode::Op;
use crate::interrupt::Result;
use crate::value::{Ref, Value};

impl Machine {
    pub(crate) fn stands_in_for(&self, value: &Value) -> Option<Value> {
        let Value::Instance(at) = *value else { return None };
        self.arena.unlogged(at).table()?.get_text("__symbolic__").cloned()
    }

    /// What a special method that must give a plain value meant, if it gave a stand-in.
    pub(crate) fn settled(&mut self, result: Value) -> Result<Value> {
        match self.stands_in_for(&result) {
            Some(_) => Ok(self.call_special(&result, "__concrete__", [])?.unwrap_or(result)),
            None => Ok(result),
        }
    }

    /// What one of a stand-in's optional methods gives, if the value is a stand-in and has it.
    pub(crate) fn ask_stand_in<const N: usize>(
        &mut self,
        value: &Value,
        method: &str,
        arguments: [Value; N],
    ) -> Result<Option<Value>> {
        if self.stands_in_for(value).is_some() { self.call_special(value, method, arguments) } else { Ok(None) }
    }

    /// What `type` and `isinstance` go by.
    pub(crate) fn apparent_class(&self, value: &Value) -> Value {
        self.stands_in_for(value).unwrap_or_else(|| self.class_of(value))
    }

    /// None of the user's code gets to see the arguments of such an exception.
    fn is_plain_exception(&self, class: Ref) -> bool {
        let is_users = |name: &str| match self.python_attribute(class, name) {
            Some(Value::Function(at)) => self.arena.function(at).code.is_user,
            _ => false,
        };
        self.is_subclass(&Value::Class(class), &self.builtin("BaseException"))
            && !is_users("__init__")
            && !is_users("__new__")
    }

    /// Whether the text that is being made goes straight to a view or, if it `is_plain`, to the console or an exception.
    pub(crate) fn is_text_for_people(&self, is_plain: bool) -> bool {
        if self.calls_aside > 0 || !is_plain {
            return self.calls_aside > 0;
        }
        let is_writer = |code: &crate::bytecode::Code| {
            let mut writers = self.host.writers.iter().chain(self.host.labellers).chain(&["print"]);
            !code.is_user && writers.any(|writer| *writer == &*code.name)
        };
        let mut end = self.thread.stack.len();
        for frame in self.thread.frames.iter().rev() {
            let (code, start) = (&frame.code, frame.base as usize);
            let operands = &self.thread.stack[start + code.locals.len()..std::mem::replace(&mut end, start)];
            if is_writer(code) {
                return !self.is_console_read;
            } else if !code.is_user && &*code.name == "_print_to" {
                return false;
            } else if !code.is_user {
                continue;
            } else if !matches!(code.ops[frame.pc as usize - 1], Op::Format(_, true)) {
                return false;
            }
            let callee = operands.iter().rev().find_map(|operand| match operand {
                Value::Function(at) => Some(is_writer(&self.arena.function(*at).code) && !self.is_console_read),
                Value::Class(class) => Some(self.is_plain_exception(*class) && !self.are_exceptions_read),
                Value::Native(_) | Value::Type(_) | Value::Method(_) => Some(false),
                _ => None,
            });
            if callee.is_some() || !matches!(&*code.name, "__str__" | "__repr__") {
                return callee == Some(true);
            }
        }
        false
    }
}
