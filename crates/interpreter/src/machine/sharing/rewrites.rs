//! Which variables can change once they are set, going by their names. Reading any other needs no thread switch.

use rustc_hash::FxHashMap;

use crate::bytecode::{Code, Op};
use crate::machine::Machine;
use crate::value::Str;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    Global,
    Cell,
    Attribute,
}

#[derive(Clone, Copy, Default)]
pub struct Uses {
    /// One for a place that runs once for each variable, and two for any other.
    stores: u32,
    /// Of an attribute: some `__init__` stores it in an object other than its own.
    is_stored_in_others: bool,
    pub is_stored_in_function: bool,
    pub is_loaded_in_function: bool,
    /// Of an attribute, such as a queue's `unfinished_tasks`.
    pub is_changed_by_library: bool,
}

#[derive(Default)]
pub struct Rewrites {
    uses: FxHashMap<(Scope, Str), Uses>,
    /// With `setattr` or the like, any attribute can change.
    is_reflective: bool,
    /// An object may go through `__init__` again, as a singleton does.
    may_initialise_again: bool,
}

const REFLECTION: [&str; 5] = ["setattr", "delattr", "vars", "__dict__", "__setattr__"];

/// Whether the instruction loads that, and the function never gives it another value.
fn is_first_parameter(code: &Code, pc: usize) -> bool {
    matches!(code.ops[pc], Op::LoadLocal(0) | Op::LoadCell(0))
        && code.signature.positional > 0
        && !code.ops.iter().any(|op| matches!(op, Op::StoreLocal(0) | Op::StoreCell(0)))
}

impl Rewrites {
    pub fn of(machine: &Machine) -> Self {
        let mut rewrites = Self::default();
        machine.codes.iter().for_each(|code| rewrites.add(machine, code));
        rewrites
    }

    fn add(&mut self, machine: &Machine, code: &Code) {
        let is_function = &*code.name != "<module>";
        // Going backwards, the head of the outermost loop that the instruction is in.
        let mut loop_head = u32::MAX;
        for (pc, &op) in code.ops.iter().enumerate().rev() {
            let global = |slot: u32| (Scope::Global, machine.global_name(code.module, slot));
            let cell = |slot: u32| (Scope::Cell, code.locals[slot as usize].clone());
            let attribute = |name: u32| (Scope::Attribute, code.names[name as usize].clone());
            let once_if = |is_once: bool| if is_once && (pc as u32) < loop_head { 1 } else { 2 };
            let (variable, stores) = match op {
                Op::Loop(head) => {
                    loop_head = loop_head.min(head);
                    continue;
                }
                Op::MakeCell(slot) if (slot as usize) < code.signature.slots() => (cell(slot), 1),
                Op::StoreCell(slot) => (cell(slot), once_if(code.captures.iter().all(|capture| capture.1 != slot))),
                Op::ClearCell(slot) => (cell(slot), 2),
                Op::StoreAttribute(name) if !code.is_user && !matches!(&*code.name, "__init__" | "_init") => {
                    self.uses.entry(attribute(name)).or_default().is_changed_by_library = true;
                    continue;
                }
                _ if !code.is_user => continue,
                Op::LoadGlobal(slot) => (global(slot), 0),
                Op::StoreGlobal(slot) => (global(slot), once_if(!is_function)),
                Op::DeleteGlobal(slot) => (global(slot), 2),
                Op::LoadAttribute(name) => (attribute(name), 0),
                Op::StoreAttribute(name) => (attribute(name), once_if(&*code.name == "__init__")),
                Op::DeleteAttribute(name) => (attribute(name), 2),
                _ => continue,
            };
            self.is_reflective |= REFLECTION.contains(&&*variable.1);
            self.may_initialise_again |=
                &*code.name == "__new__" || (&*variable.1 == "__init__" && &*code.name != "__init__");
            let uses = self.uses.entry(variable).or_default();
            uses.is_stored_in_others |= matches!(op, Op::StoreAttribute(_)) && !is_first_parameter(code, pc - 1);
            uses.stores += stores;
            uses.is_stored_in_function |= is_function && stores > 0;
            uses.is_loaded_in_function |= is_function && stores == 0;
        }
    }

    pub fn uses(&self, scope: Scope, name: &Str) -> Uses {
        self.uses.get(&(scope, name.clone())).copied().unwrap_or_default()
    }

    pub fn is_stored(&self, scope: Scope, name: &Str) -> bool {
        self.uses(scope, name).stores > 0
    }

    /// For an attribute that only one `__init__` stores, which usually means once for each object.
    pub fn is_initialised_again(&self, name: &Str) -> bool {
        let uses = self.uses(Scope::Attribute, name);
        uses.is_stored_in_others || (uses.stores > 0 && self.may_initialise_again)
    }

    pub fn is_rewritten(&self, scope: Scope, name: &Str) -> bool {
        self.uses(scope, name).stores > 1 || (scope == Scope::Attribute && self.is_reflective)
    }
}
