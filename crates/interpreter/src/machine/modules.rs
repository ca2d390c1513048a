//! Modules, their globals, and the names that every module sees.

use std::rc::Rc;

use super::{Machine, closest};
use crate::bytecode::Code;
use crate::interrupt::{Error, Interrupt, Result, unsupported};
use crate::value::{Ref, Str, Table, Type, Value};
use crate::{library, natives};

#[derive(Clone)]
pub(crate) struct Module {
    pub name: Str,
    pub is_user: bool,
    /// The host supplied it.
    pub is_system: bool,
    /// Every global that its code mentions, in order of slot, with the builtin that stands in while it is unset.
    pub names: Table,
    /// A list with a value for each slot.
    pub globals: Ref,
    /// Modules that it may import when it runs.
    pub imports: Vec<String>,
    pub imported_names: Vec<String>,
    /// These two are for the user's own modules, other than the main one.
    pub top_level: Option<Rc<Code>>,
    pub bindable_names: Vec<Str>,
}

pub(super) const MAIN: &str = "__main__";

/// CPython has these, and a model that uses one should hear that Tessera does not.
const ABSENT_BUILTINS: &str =
    "breakpoint compile complex eval exec globals help input locals memoryview open __import__";

impl Machine {
    pub(crate) const BUILTINS: u32 = 0;
    pub(crate) const HOST_LIBRARY: u32 = 1;

    pub(crate) fn global_slot(&mut self, module: u32, name: Str) -> u32 {
        let Module { names, is_user, name: module_name, .. } = &self.modules[module as usize];
        if let Some(slot) = names.position(name.hash_code(), |_, key| key.as_str() == Some(&name)) {
            return slot as u32;
        }
        let fallback = match &*name {
            "__name__" if module_name.starts_with('/') => Some(Value::text(MAIN)),
            "__name__" => Some(Value::Str(module_name.clone())),
            "__file__" if let (MAIN, Some(path)) = (&**module_name, self.main_file) => Some(Value::text(path)),
            _ => self.provided(&name, *is_user),
        };
        let names = &mut self.modules[module as usize].names;
        names.push(name.hash_code(), Value::Str(name), fallback.unwrap_or_default());
        names.len() as u32 - 1
    }

    pub(super) fn global_name(&self, module: u32, slot: u32) -> Str {
        let Value::Str(name) = &self.modules[module as usize].names.entries()[slot as usize].key else {
            unreachable!("a name")
        };
        name.clone()
    }

    /// What a name means in a module that has not set it.
    pub fn provided(&self, name: &str, is_user: bool) -> Option<Value> {
        match name {
            "NotImplemented" => return Some(Value::NotImplemented),
            "Ellipsis" => return Some(Value::Ellipsis),
            "__debug__" => return Some(Value::Bool(true)),
            "__doc__" => return Some(Value::None),
            "__file__" | "__spec__" | "__package__" | "__loader__" | "__builtins__" | "__annotations__" => {
                return Some(Value::Missing(name.into()));
            }
            _ if is_user && name.starts_with('_') && name != "__import__" => return None,
            _ => {}
        }
        (self.overlays.iter())
            .find_map(|&overlay| self.global(overlay, name))
            .or_else(|| self.global(Self::HOST_LIBRARY, name))
            .or_else(|| self.host.calls.iter().position(|call| *call == name).map(|call| Value::Host(call as u32)))
            .or_else(|| self.global(Self::BUILTINS, name))
            .or_else(|| natives::functions().find(|native| native.name == name).map(Value::Native))
            .or_else(|| Type::public().iter().find(|kind| kind.name() == name).map(|kind| Value::Type(*kind)))
            .or_else(|| {
                let unloaded = library::RARE_BUILTINS.iter().map(|builtin| builtin.0);
                ABSENT_BUILTINS
                    .split(' ')
                    .chain(unloaded)
                    .any(|it| it == name)
                    .then(|| Value::Missing(format!("{name}()").into()))
            })
    }

    /// Adds a module's names to the builtins, for code that is compiled from now on.
    pub(crate) fn extend_builtins(&mut self, module: &str) {
        if !self.find_module(module).is_some_and(|loaded| self.overlays.contains(&loaded)) {
            self.load_overlay(module);
        }
    }

    /// A variable of a library module, if the program has loaded that.
    pub fn library_global(&self, module: &str, name: &str) -> Option<Value> {
        self.global(self.find_module(module)?, name)
    }

    /// A builtin that the interpreter relies on.
    pub fn builtin(&self, name: &str) -> Value {
        let found = self.global(Self::BUILTINS, name).or_else(|| self.provided(name, false));
        found.unwrap_or_else(|| panic!("the library does not define {name}"))
    }

    /// A variable that the module itself has set.
    pub fn global(&self, module: u32, name: &str) -> Option<Value> {
        let module = self.modules.get(module as usize)?;
        let slot = module.names.position(Str::hash_of(name), |_, key| key.as_str() == Some(name))?;
        self.arena.list(module.globals).get(slot).filter(|value| !value.is_unbound()).cloned()
    }

    /// What the module has set, other than by importing it.
    pub fn globals(&self, module: u32) -> Vec<(Str, Value)> {
        let module = &self.modules[module as usize];
        let own = |(name, value): (&Value, &Value)| match name {
            Value::Str(name) if !value.is_unbound() && !module.imported_names.iter().any(|it| **it == **name) => {
                Some((name.clone(), value.clone()))
            }
            _ => None,
        };
        module.names.keys().zip(self.arena.list(module.globals)).filter_map(own).collect()
    }

    pub(super) fn public_names(&self, module: u32) -> Vec<Str> {
        self.globals(module).into_iter().map(|(name, _)| name).filter(|name| !name.starts_with('_')).collect()
    }

    #[inline]
    pub(super) fn load_global(&self, module: u32, slot: u32) -> Result<Value> {
        let Module { names, globals, .. } = &self.modules[module as usize];
        let own = self.arena.list(*globals).get(slot as usize).filter(|value| !value.is_unbound());
        match own.unwrap_or(&names.entries()[slot as usize].value) {
            Value::Unbound => Err(self.undefined(module, slot)),
            value => self.usable(value.clone()),
        }
    }

    #[inline]
    pub(super) fn usable(&self, value: Value) -> Result<Value> {
        match value {
            Value::Missing(what) => Err(unsupported(&what)),
            value => Ok(value),
        }
    }

    pub(super) fn store_global(&mut self, module: u32, slot: u32, value: Value) {
        self.arena.list_mut(self.modules[module as usize].globals)[slot as usize] = value;
    }

    pub(super) fn delete_global(&mut self, module: u32, slot: u32) -> Result<()> {
        let globals = self.arena.list_mut(self.modules[module as usize].globals);
        if std::mem::take(&mut globals[slot as usize]).is_unbound() {
            Err(self.undefined(module, slot))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn undefined(&self, module: u32, slot: u32) -> Box<Interrupt> {
        let key = self.global_name(module, slot);
        let name = &*key;
        let is_heap_attribute = self.heap.is_some_and(|heap| self.arena.table(heap).get_text(name).is_some());
        let hint = if is_heap_attribute {
            Some(format!("Did you mean: 'heap.{name}'?"))
        } else if self.library_text(name).is_some() || self.find_own_module(name).is_some() {
            Some(format!("Did you forget to import '{name}'?"))
        } else if let prefixed = format!("{}{name}", self.host.prefix)
            && self.provided(&prefixed, true).is_some()
        {
            Some(format!("Did you mean: '{prefixed}'?"))
        } else {
            let modules = [module, Self::HOST_LIBRARY, Self::BUILTINS].map(|module| self.public_names(module));
            let native =
                natives::functions().map(|native| native.name).chain(Type::public().iter().map(|kind| kind.name()));
            let fixed = self
                .host
                .calls
                .iter()
                .chain(self.host.overlays.iter().flat_map(|overlay| overlay.1))
                .copied()
                .chain(native)
                .chain(["True", "False", "None"])
                .map(Str::from);
            closest(name, self.frame().code.locals.iter().cloned().chain(modules.into_iter().flatten()).chain(fixed))
        };
        Error::new("NameError", format!("name '{name}' is not defined"))
            .with("name", Value::Str(key.clone()))
            .hinting(hint)
            .into()
    }

    pub(super) fn find_module(&self, name: &str) -> Option<u32> {
        self.modules.iter().position(|module| &*module.name == name && name != MAIN).map(|module| module as u32)
    }

    pub(super) fn import(&self, name: &str) -> Value {
        self.find_module(name).map_or_else(|| Value::Missing(format!("the module '{name}'").into()), Value::Module)
    }

    /// What Tessera lacks is refused only when it is used.
    pub(super) fn import_from(&self, module: &Value, name: &str) -> Result<Value> {
        let Value::Module(module) = *module else { return Ok(module.clone()) };
        self.guard_member(module, name)?;
        let module_name = &self.modules[module as usize].name;
        match self.module_member(module, name) {
            Some(found) => Ok(found),
            None if self.module_lacks(module, name) => Ok(Value::Missing(format!("{module_name}.{name}").into())),
            None => Err(Error::new("ImportError", format!("cannot import name '{name}' from '{module_name}'"))
                .with("name", Value::Str(module_name.clone()))
                .hinting(closest(name, self.public_names(module)))
                .into()),
        }
    }

    fn module_member(&self, module: u32, name: &str) -> Option<Value> {
        let module_name = &self.modules[module as usize].name;
        self.global(module, name)
            .or_else(|| (name == "__name__").then(|| Value::Str(module_name.clone())))
            .or_else(|| self.provided(name, true).filter(|_| module <= Self::HOST_LIBRARY))
            .or_else(|| self.find_module(&format!("{module_name}.{name}")).map(Value::Module))
    }

    pub(super) fn module_attribute(&self, module: u32, name: &str) -> Result<Option<Value>> {
        self.guard_member(module, name)?;
        self.module_member(module, name).map(|found| self.usable(found)).transpose()
    }
}
