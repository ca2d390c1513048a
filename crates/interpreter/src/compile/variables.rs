//! Loading, storing and deleting names and other targets.

use ruff_python_ast::Expr;

use super::scopes::{Kind, Variable};
use super::{Compiled, Compiler};
use crate::bytecode::Op;
use crate::value::Value;

enum Storage {
    Local(u32),
    Cell(u32),
    Global(u32),
}

/// How an assignment treats a name that `-D` defines.
#[derive(Clone, Copy, PartialEq)]
pub enum Defines {
    Override,
    Ignore,
}

impl Compiler<'_> {
    pub(super) fn slot(&mut self, variable: Variable) -> u32 {
        if let Some(&slot) = self.unit.slots.get(&variable) {
            return slot;
        }
        let slot = self.new_slot(&variable.1);
        self.unit.slots.insert(variable, slot);
        slot
    }

    pub(super) fn new_slot(&mut self, name: &str) -> u32 {
        let name = self.text(name);
        self.unit.locals.push(name);
        self.unit.locals.len() as u32 - 1
    }

    pub(super) fn make_cells(&mut self, scope: usize) {
        for name in self.scopes.all[scope].captured.clone() {
            let slot = self.slot((scope, name));
            self.emit(Op::MakeCell(slot));
        }
    }

    fn storage(&mut self, mangled: String) -> Storage {
        match self.scopes.owner(self.scope, &mangled) {
            Some(owner) if self.scopes.all[owner].captured.contains(&mangled) => {
                Storage::Cell(self.slot((owner, mangled)))
            }
            Some(owner) => Storage::Local(self.slot((owner, mangled))),
            None => {
                let name = self.text(&mangled);
                Storage::Global(self.machine.global_slot(self.module, name))
            }
        }
    }

    pub(super) fn in_class_body(&self) -> bool {
        self.scopes.all[self.scope].kind == Kind::Class
    }

    /// Pushes a class body's namespace and a key.
    pub(super) fn class_entry(&mut self, name: &str) {
        self.emit(Op::LoadLocal(0));
        self.text_constant(name);
    }

    fn is_class_attribute(&self, mangled: &str) -> bool {
        self.in_class_body() && self.scopes.all[self.scope].bound.contains(mangled)
    }

    pub(super) fn load(&mut self, name: &str) {
        let mangled = self.scopes.mangle(self.scope, name);
        if self.in_class_body() {
            let name = self.name(&mangled);
            self.emit(Op::TryClassName(name));
        }
        let op = match self.storage(mangled) {
            Storage::Local(slot) => Op::LoadLocal(slot),
            Storage::Cell(slot) => Op::LoadCell(slot),
            Storage::Global(slot) => Op::LoadGlobal(slot),
        };
        self.emit(op);
    }

    pub(super) fn store(&mut self, name: &str) {
        let mangled = self.scopes.mangle(self.scope, name);
        let op = match self.is_class_attribute(&mangled) {
            true => {
                self.class_entry(&mangled);
                Op::StoreItem
            }
            false => match self.storage(mangled) {
                Storage::Local(slot) => Op::StoreLocal(slot),
                Storage::Cell(slot) => Op::StoreCell(slot),
                Storage::Global(slot) => Op::StoreGlobal(slot),
            },
        };
        self.emit(op);
    }

    fn delete(&mut self, name: &str) {
        let mangled = self.scopes.mangle(self.scope, name);
        if self.is_class_attribute(&mangled) {
            self.load_helper("_delete_class_name");
            self.class_entry(&mangled);
            self.emit(Op::Call(2));
            return self.emit(Op::Pop);
        }
        let ops = match self.storage(mangled) {
            Storage::Local(slot) => vec![Op::LoadLocal(slot), Op::Pop, Op::ClearLocal(slot)],
            Storage::Cell(slot) => vec![Op::LoadCell(slot), Op::Pop, Op::ClearCell(slot)],
            Storage::Global(slot) => vec![Op::DeleteGlobal(slot)],
        };
        ops.into_iter().for_each(|op| self.emit(op));
    }

    /// Deletes a name whether or not it is set.
    pub(super) fn forget(&mut self, name: &str) {
        self.constant(Value::None);
        self.store(name);
        self.delete(name);
    }

    pub(super) fn is_defined(&self, target: &Expr) -> bool {
        let is_named = |name: &str| self.options.defines.iter().any(|define| define.0 == name);
        self.scope == 0 && target.as_name_expr().is_some_and(|name| is_named(&name.id))
    }

    pub(super) fn load_define(&mut self, name: &str) -> Compiled {
        let (_, value) = self.options.defines.iter().rfind(|define| define.0 == name).expect("a define");
        let (first, line) = (self.here(), self.line);
        match value {
            Ok(literal) => self.expression(literal)?,
            Err(text) => self.text_constant(text),
        }
        self.set_lines_from(first, line);
        Ok(())
    }

    /// Stores the top of the stack.
    pub(super) fn assign(&mut self, target: &Expr, defines: Defines) -> Compiled {
        match target {
            Expr::Name(name) => {
                if defines == Defines::Override && self.is_defined(target) {
                    self.emit(Op::Pop);
                    self.load_define(&name.id)?;
                }
                self.store(&name.id);
            }
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value)?;
                let name = self.attribute_name(&attribute.attr);
                self.emit(Op::StoreAttribute(name));
            }
            Expr::Subscript(subscript) => {
                self.expressions([&*subscript.value, &*subscript.slice])?;
                self.emit(Op::StoreItem);
            }
            Expr::Tuple(tuple) => self.assign_each(&tuple.elts, defines)?,
            Expr::List(list) => self.assign_each(&list.elts, defines)?,
            Expr::Starred(_) => {
                return self.syntax_error("starred assignment target must be in a list or tuple", target);
            }
            _ => return self.syntax_error("cannot assign to this expression", target),
        }
        Ok(())
    }

    fn assign_each(&mut self, targets: &[Expr], defines: Defines) -> Compiled {
        let stars: Vec<usize> = (0..targets.len()).filter(|&at| targets[at].is_starred_expr()).collect();
        match stars[..] {
            [] => self.emit(Op::Unpack(targets.len() as u32)),
            [star] => self.unpack_around(star, targets.len(), &targets[star])?,
            [_, second, ..] => {
                return self.syntax_error("multiple starred expressions in assignment", &targets[second]);
            }
        }
        targets.iter().try_for_each(|it| self.assign(it.as_starred_expr().map_or(it, |star| &star.value), defines))
    }

    pub(super) fn unpack_around(&mut self, star: usize, count: usize, node: &impl ruff_text_size::Ranged) -> Compiled {
        let (Ok(before), Ok(after)) = (star.try_into(), (count - star - 1).try_into()) else {
            return self.syntax_error("too many expressions in star-unpacking assignment", node);
        };
        self.emit(Op::UnpackAround { before, after });
        Ok(())
    }

    pub(super) fn delete_target(&mut self, target: &Expr) -> Compiled {
        match target {
            Expr::Name(name) => self.delete(&name.id),
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value)?;
                let name = self.attribute_name(&attribute.attr);
                self.emit(Op::DeleteAttribute(name));
            }
            Expr::Subscript(subscript) => {
                self.expressions([&*subscript.value, &*subscript.slice])?;
                self.emit(Op::DeleteItem);
            }
            Expr::Tuple(tuple) => tuple.iter().try_for_each(|item| self.delete_target(item))?,
            Expr::List(list) => list.iter().try_for_each(|item| self.delete_target(item))?,
            _ => return self.syntax_error("cannot delete this expression", target),
        }
        Ok(())
    }
}
