//! Reading and writing attributes, with descriptors.

use super::{Machine, Outcome, Purpose, closest};
use crate::interrupt::{Error, Result, error, type_error, unsupported};
use crate::natives;
use crate::value::{Ref, Str, Type, Value};

impl Machine {
    #[inline]
    pub fn get_attribute(&mut self, object: &Value, name: &Str) -> Result<Outcome> {
        self.find_attribute(object, name, Purpose::Use)?.ok_or_else(|| self.no_attribute(object, name).into())
    }

    /// `None` where there is no such attribute. A call may still raise `AttributeError`.
    pub fn find_attribute(&mut self, object: &Value, name: &Str, purpose: Purpose) -> Result<Option<Outcome>> {
        let found = match object {
            Value::Instance(at) if Some(*at) == self.heap && !name.starts_with("__") => {
                return Ok(self.arena.table(*at).get_name(name).cloned().map(Outcome::Value));
            }
            Value::Module(module) if let Some(found) = self.module_attribute(*module, name)? => {
                Some(Outcome::Value(found))
            }
            Value::Super(pair) => self.inherited_attribute(&pair[0], &pair[1], name)?,
            _ => self.ordinary_attribute(object, name)?,
        };
        if let Some(Outcome::Value(_)) = found {
            return Ok(found);
        }
        if found.is_none() {
            self.refuse_if_lacked(object, name, purpose)?;
        }
        let Some(fallback) = self.special_call(object, "__getattr__", [Value::Str(name.clone())]) else {
            return Ok(found);
        };
        Ok(Some(match found {
            Some(Outcome::Call(getter)) => {
                Outcome::Call(self.helper_call("_get_or_fall_back", [Value::tuple(getter)?, Value::tuple(fallback)?]))
            }
            _ => Outcome::Call(fallback),
        }))
    }

    /// Everything but `__getattr__`.
    pub fn ordinary_attribute(&mut self, object: &Value, name: &Str) -> Result<Option<Outcome>> {
        let class = self.class_of(object);
        // A class keeps its qualified name among its attributes, but does not hand it down.
        let inherited = if &**name == "__qualname__" { None } else { self.class_attribute(&class, name) };
        let overrides = |found: &Value| self.is_data_descriptor(found) && self.special(found, "__get__").is_some();
        if !inherited.as_ref().is_some_and(overrides) {
            let own = match object {
                Value::Instance(at) | Value::Function(at) => self.arena.table(*at).get_name(name).cloned(),
                Value::Class(_) | Value::Type(_) => match self.class_attribute(object, name) {
                    Some(found) => return self.bind(found, None, object).map(Some),
                    None => None,
                },
                _ => None,
            };
            if let Some(own) = own {
                return Ok(Some(Outcome::Value(own)));
            }
        }
        match (inherited, object) {
            (Some(found), _) if self.is_slot(&found) => Ok(None),
            (Some(found), _) => self.bind(found, Some(object), &class).map(Some),
            (None, Value::Method(pair)) if !matches!(&**name, "__self__" | "__func__" | "__class__") => {
                self.nested(|m| m.ordinary_attribute(&pair[0], name))
            }
            (None, _) => Ok(natives::data_attribute(self, object, name)?.map(Outcome::Value)),
        }
    }

    pub(super) fn is_data_descriptor(&self, found: &Value) -> bool {
        matches!(found, Value::Instance(_) | Value::Class(_))
            && ["__set__", "__delete__"].iter().any(|name| self.special(found, name).is_some())
    }

    /// Whether it is what `__slots__` puts in a class. The value is kept among the instance's other attributes.
    fn is_slot(&self, found: &Value) -> bool {
        matches!(found, Value::Instance(_)) && self.special(found, "__slot__").is_some()
    }

    /// What something found in a class becomes when it is read through an instance, or through the class itself.
    fn bind(&self, found: Value, instance: Option<&Value>, class: &Value) -> Result<Outcome> {
        Ok(Outcome::Value(match (&found, instance) {
            (Value::Function(_), Some(instance)) => Value::method(found, instance.clone())?,
            (Value::Native(native), Some(instance)) if native.takes_receiver() => {
                Value::method(found, instance.clone())?
            }
            (Value::Native(native), _) if native.takes_class() => Value::method(found, class.clone())?,
            (Value::Instance(_) | Value::Class(_), _) => {
                let arguments = [instance.cloned().unwrap_or(Value::None), class.clone()];
                return Ok(self
                    .special_call(&found, "__get__", arguments)
                    .map_or(Outcome::Value(found), Outcome::Call));
            }
            _ => found,
        }))
    }

    /// `super(class, receiver).name`.
    fn inherited_attribute(&mut self, class: &Value, receiver: &Value, name: &Str) -> Result<Option<Outcome>> {
        let (instance, owner) = match self.is_subclass(receiver, class) {
            true => (None, receiver.clone()),
            false => (Some(receiver), self.class_of(receiver)),
        };
        let mut later = self.lineage(&owner).into_iter().skip_while(|it| !it.is(class)).skip(1);
        match (later.find_map(|it| self.own_attribute(&it, name)), instance) {
            (Some(found), Some(Value::Instance(at))) if self.is_slot(&found) => {
                Ok(self.arena.table(*at).get_name(name).cloned().map(Outcome::Value))
            }
            (found, _) => found.map(|found| self.bind(found, instance, &owner)).transpose(),
        }
    }

    pub fn no_attribute(&self, object: &Value, name: &Str) -> Error {
        let is_heap = matches!(object, Value::Instance(at) if Some(*at) == self.heap);
        let message = match object {
            Value::Class(_) | Value::Type(_) => {
                format!("type object '{}' has no attribute '{name}'", self.class_name(object))
            }
            Value::Module(module) => {
                format!("module '{}' has no attribute '{name}'", self.modules[*module as usize].name)
            }
            _ => format!("'{}' object has no attribute '{name}'", self.type_name(object)),
        };
        let error = Error::new("AttributeError", message).with("name", Value::Str(name.clone()));
        let error = if is_heap { error.with("__unset__", Value::Bool(true)) } else { error };
        error.hinting(closest(name, self.attribute_names(object)))
    }

    /// Deletes the attribute where there is no value.
    pub fn set_attribute(&mut self, object: &Value, name: &Str, value: Option<Value>) -> Result<Outcome> {
        if let (Value::Instance(at), Some(value)) = (object, &value)
            && Some(*at) == self.heap
        {
            self.arena.table_mut(*at).set_name(name, value.clone());
            return Ok(Outcome::Value(Value::None));
        }
        let method = if value.is_some() { "__setattr__" } else { "__delattr__" };
        match self.special_call(object, method, [Value::Str(name.clone())]) {
            Some(call) => Ok(Outcome::Call(call.into_iter().chain(value).collect())),
            None => self.set_ordinary_attribute(object, name, value),
        }
    }

    /// Everything but `__setattr__` and `__delattr__`.
    pub fn set_ordinary_attribute(&mut self, object: &Value, name: &Str, value: Option<Value>) -> Result<Outcome> {
        self.guard_attribute(object, name)?;
        if matches!(*object, Value::Module(module) if self.is_own_module(module)) {
            return self.set_own_global(object, name, value).map(|()| Outcome::Value(Value::None));
        }
        let inherited = self.class_attribute(&self.class_of(object), name);
        if let Some(descriptor) = inherited.as_ref().filter(|found| self.is_data_descriptor(found)) {
            let method = if value.is_some() { "__set__" } else { "__delete__" };
            let call = self
                .special_call(descriptor, method, [object.clone()])
                .ok_or_else(|| error("AttributeError", method))?;
            return Ok(Outcome::Call(call.into_iter().chain(value).collect()));
        }
        let at = self.writable(object, name, inherited.as_ref())?;
        match (value, object) {
            (Some(Value::Str(new_name)), Value::Class(_)) if &**name == "__name__" => {
                self.arena.class_mut(at).name = new_name
            }
            (Some(value), _) => {
                self.reserve_items(1, self.arena.table(at).len() + 1)?;
                self.arena.table_mut(at).set_name(name, value);
            }
            (None, _) => {
                drop(self.arena.table_mut(at).remove_name(name).ok_or_else(|| self.no_attribute(object, name))?)
            }
        }
        Ok(Outcome::Value(Value::None))
    }

    fn writable(&self, object: &Value, name: &Str, inherited: Option<&Value>) -> Result<Ref> {
        match object {
            _ if matches!(&**name, "__class__" | "__dict__" | "__bases__" | "__defaults__") => {
                Err(unsupported(&format!("assigning to {name}")))
            }
            Value::Instance(at) if self.has_dict(object) || inherited.is_some_and(|it| self.is_slot(it)) => Ok(*at),
            Value::Class(at) | Value::Function(at) => Ok(*at),
            Value::Module(_) => Err(unsupported("assigning to a module's attribute")),
            Value::Type(kind) => {
                Err(type_error(format!("cannot set '{name}' attribute of immutable type '{}'", kind.name())))
            }
            _ if inherited.is_some() => Err(error(
                "AttributeError",
                format!("'{}' object attribute '{name}' is read-only", self.type_name(object)),
            )),
            _ => Err(self.no_attribute(object, name).into()),
        }
    }

    /// Whether the instance takes attributes beyond its slots.
    pub(crate) fn has_dict(&self, instance: &Value) -> bool {
        let class = self.class_of(instance);
        if self.special(instance, "__slots__").is_none() {
            return !class.is(&Value::Type(Type::Object));
        }
        self.special(instance, "__has_dict__").is_some()
            || (self.lineage(&class).iter().filter_map(Value::reference))
                .any(|class| self.arena.table(class).get_text("__slots__").is_none())
    }
}
