//! Keeps the code that a student has handed in away from the library's insides and the harness's definitions.

use super::Machine;
use crate::bytecode::{Code, Op};
use crate::interrupt::{Result, forbid};
use crate::value::Value;

impl Machine {
    /// Whether the running code is the submission's, or a plain library function that it has called.
    fn is_submission_running(&self) -> bool {
        let is_system = |code: &Code| self.modules[code.module as usize].is_system;
        !self.submission.is_empty()
            && self.thread.codes().next_back().is_some_and(|code| !is_system(code))
            && self.thread.user_line().is_some_and(|line| self.submission.contains(line))
    }

    fn is_harness(&self, code: &Code) -> bool {
        code.is_user && !self.submission.contains(code.lines.last().copied().unwrap_or(code.line))
    }

    /// Whether it is a class or a module that the running code may look at, but not change.
    pub(crate) fn is_protected(&self, object: &Value) -> bool {
        let is_of_harness =
            |value: &Value| matches!(*value, Value::Function(at) if self.is_harness(&self.arena.function(at).code));
        self.is_submission_running()
            && match *object {
                Value::Class(at) => {
                    at.index() < self.library_objects
                        || self.arena.table(at).entries().iter().any(|entry| is_of_harness(&entry.value))
                }
                Value::Module(module) => self.codes_of(module).any(|code| code.line > 1 && self.is_harness(code)),
                _ => false,
            }
    }

    pub(super) fn guard_attribute(&self, object: &Value, name: &str) -> Result<()> {
        if self.is_protected(object) {
            return Err(forbid(format!("a submission may not replace {name}, which is not its own")));
        }
        Ok(())
    }

    pub(super) fn guard_member(&self, module: u32, name: &str) -> Result<()> {
        let is_private = name.starts_with('_') && !name.ends_with("__") && name != "_exit";
        if is_private && !self.modules[module as usize].is_user && self.is_submission_running() {
            return Err(forbid(format!("a submission may not use the library's private name {name}")));
        }
        Ok(())
    }

    /// Whether this line is the harness's, and loads a global or an attribute with one of these names.
    pub fn is_named_by_harness(&self, line: u32, names: &[&str]) -> bool {
        let is_named = |code: &Code, op: Op| match op {
            Op::LoadGlobal(slot) => names.contains(&&*self.global_name(code.module, slot)),
            Op::LoadAttribute(name) => names.contains(&&*code.names[name as usize]),
            _ => false,
        };
        let has_it = |code: &Code| code.ops.iter().zip(&code.lines).any(|(&op, &at)| at == line && is_named(code, op));
        !self.submission.contains(line) && self.codes.iter().any(|code| code.is_user && has_it(code))
    }
}
