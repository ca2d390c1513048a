//! Which objects an access to an attribute touches: the object itself, or the classes behind it.

use super::Touch;
use super::rewrites::{Rewrites, Scope};
use crate::bytecode::{Code, Op};
use crate::machine::Machine;
use crate::value::{Ref, Str, Value};

impl Machine {
    pub(super) fn touch_attribute(&mut self, code: &Code, op: Op, name: u32, rewrites: &Rewrites) -> Option<Touch> {
        let (object, name) = (self.operand(1), &code.names[name as usize]);
        let key = Value::Str(name.clone());
        let at = match object {
            _ if self.is_unshared(&object) => return None,
            Value::Instance(at) | Value::Class(at) | Value::Function(at) => Some(at),
            Value::Super(_) => None,
            _ => return None,
        };
        if matches!(op, Op::StoreAttribute(_)) && self.is_read_implicitly(&object, name, &self.operand(2)) {
            return Some(Touch { is_plain: false, ..self.touch_variable(op, object, key, true) });
        } else if !matches!(op, Op::LoadAttribute(_)) || (at.is_some() && at == self.heap) {
            return Some(self.touch_variable(op, object, key, true));
        }
        let uses = rewrites.uses(Scope::Attribute, name);
        let is_own = at.is_some_and(|at| self.holds_attribute(at, name));
        let is_library_data = is_own
            && matches!(object, Value::Instance(_))
            && (!code.is_user || (uses.is_changed_by_library && self.has_library_class(&object)))
            && self.special(&object, "__constant__").is_none();
        let is_contested =
            is_library_data || rewrites.is_rewritten(Scope::Attribute, name) || (!is_own && uses.is_stored_in_function);
        let touch = self.touch_variable(op, object, key, is_contested).or_finely(rewrites.is_initialised_again(name));
        Some(if touch.is_contested { self.through_classes(touch, name) } else { touch })
    }

    /// A library class says so with `__unshared__`, if threads do not meet in its attributes or it guards them itself.
    pub(super) fn is_unshared(&self, object: &Value) -> bool {
        matches!(object, Value::Instance(_)) && self.special(object, "__unshared__").is_some()
    }

    /// In a class, operators look up special methods, and stores look up setters, without an eye on the store buffer.
    fn is_read_implicitly(&self, holder: &Value, name: &str, value: &Value) -> bool {
        let is_special = name.starts_with("__") && name.ends_with("__");
        matches!(holder, Value::Class(_)) && (is_special || self.is_data_descriptor(value))
    }

    /// Reading an attribute that an object lacks is an access to its classes.
    pub(super) fn through_classes(&self, touch: Touch, name: &Str) -> Touch {
        if touch.is_write || touch.object.reference().is_some_and(|at| self.holds_attribute(at, name)) {
            return touch;
        }
        let classes = self.classes_searched(&touch.object, name);
        let is_ahead =
            |class: &Value| class.reference().is_some_and(|it| self.has_buffered_store(it, touch.key.as_ref()));
        let holder = classes.last().filter(|class| is_ahead(class) || !self.is_shared_object(&touch.object));
        Touch { object: holder.cloned().unwrap_or(touch.object), classes, ..touch }
    }

    /// As the running thread sees it.
    fn holds_attribute(&self, at: Ref, name: &Str) -> bool {
        self.arena.table(at).get_name(name).is_some() || self.has_buffered_store(at, Some(&Value::Str(name.clone())))
    }

    pub(super) fn has_library_class(&self, instance: &Value) -> bool {
        self.lineage(&self.class_of(instance))
            .iter()
            .filter_map(Value::reference)
            .any(|at| at.index() < self.library_objects)
    }

    /// Those that a search for the attribute passes, and the one that has it.
    fn classes_searched(&self, object: &Value, name: &Str) -> Vec<Value> {
        let (after, receiver) =
            if let Value::Super(pair) = object { (Some(&pair[0]), &pair[1]) } else { (None, object) };
        let class = if let Value::Class(_) = receiver { receiver.clone() } else { self.class_of(receiver) };
        let lineage = self.lineage(&class);
        let first = after.and_then(|after| lineage.iter().position(|it| it.is(after))).map_or(0, |at| at + 1);
        let mut classes = Vec::new();
        for class in &lineage[first..] {
            let Value::Class(at) = *class else { continue };
            classes.push(class.clone());
            if self.holds_attribute(at, name) {
                break;
            }
        }
        classes
    }
}
