//! Accesses to the globals of the user's own modules, which other modules reach as attributes.

use super::Touch;
use super::rewrites::{Rewrites, Scope};
use crate::bytecode::Op;
use crate::machine::Machine;
use crate::value::Value;

impl Machine {
    /// Unlike the main module's top level, that of any other may run in any thread, at any time.
    pub(super) fn touch_own_global(&self, op: Op, (module, slot): (u32, u32), rewrites: &Rewrites) -> Touch {
        let (globals, name, code) = (self.globals_list(module), self.global_name(module, slot), &self.frame().code);
        let uses = rewrites.uses(Scope::Global(module), &name);
        let is_own_top_level = code.module == module && &*code.name == "<module>";
        let is_contested = uses.is_stored_in_function
            || rewrites.is_stored_as_attribute(&name)
            || match op {
                Op::LoadGlobal(_) if is_own_top_level => false,
                Op::StoreGlobal(_) | Op::DeleteGlobal(_) => {
                    uses.is_loaded_in_function || rewrites.uses(Scope::Attribute, &name).is_loaded_in_function
                }
                _ if self.arena.list(globals)[slot as usize].is_unbound() => {
                    rewrites.is_stored(Scope::Global(module), &name)
                }
                _ => rewrites.is_rewritten(Scope::Global(module), &name),
            };
        self.touch_variable(op, Value::List(globals), Value::Int(slot.into()), is_contested)
    }
}
