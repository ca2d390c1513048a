//! The user's own modules, other than the main one. They are compiled beforehand, and run when they are imported.

use rustc_hash::FxHashSet;

use super::Machine;
use crate::compile::{Compiler, Options, Scopes};
use crate::interrupt::{Result, error, unsupported};
use crate::source::{OwnModule, Problem, package_of};
use crate::value::{Ref, Str, Value};

impl Machine {
    pub(super) fn load_own_modules(&mut self, own_modules: &[OwnModule]) -> std::result::Result<(), Problem> {
        // Modules may import one another in a ring, so all have their names before any is compiled.
        let numbers: Vec<_> = own_modules.iter().map(|own| self.add_module(&own.name, true)).collect();
        for (own, &module) in own_modules.iter().zip(&numbers) {
            let mut names = self.bindable_names(own, own_modules, &mut FxHashSet::default())?;
            names.sort_by(|one, other| str::cmp(one, other));
            names.dedup();
            self.modules[module as usize].bindable_names = names;
        }
        for (own, &module) in own_modules.iter().zip(&numbers) {
            let (source, body, package) = (&own.source, own.source.parse()?, &package_of(&own.path));
            let options = Options { is_user: true, defines: &[], package };
            let code = Compiler::new(self, source, Scopes::of_module(source, &body)?, module, options).module(&body);
            let code = code.map_err(|problem| Problem { file: Some(own.path.as_str().into()), ..problem })?;
            self.modules[module as usize].top_level = Some(code);
            self.link(module);
        }
        Ok(())
    }

    /// All that `import *` could take from it.
    fn bindable_names<'a>(
        &mut self,
        own: &'a OwnModule,
        all: &'a [OwnModule],
        seen: &mut FxHashSet<&'a str>,
    ) -> std::result::Result<Vec<Str>, Problem> {
        if !seen.insert(&own.name) {
            return Ok(Vec::new());
        }
        let scopes = Scopes::of_module(&own.source, &own.source.parse()?)?;
        let mut names: Vec<Str> = scopes.bound_globals().map(Str::from).collect();
        for starred in own.star_imports() {
            names.extend(match all.iter().find(|other| other.name == starred) {
                Some(other) => self.bindable_names(other, all, seen)?,
                None => self.star_names(&starred),
            });
        }
        Ok(names)
    }

    pub fn find_own_module(&self, name: &str) -> Option<u32> {
        self.find_module(name).filter(|&module| self.modules[module as usize].is_user)
    }

    pub(super) fn is_own_module(&self, module: u32) -> bool {
        self.modules[module as usize].top_level.is_some()
    }

    /// The main module, and then the others.
    pub fn user_modules(&self) -> impl Iterator<Item = u32> {
        (0..self.modules.len() as u32).filter(|&module| self.modules[module as usize].is_user)
    }

    /// A global as the main file would write it, such as `bank.balance`.
    pub(super) fn qualified(&self, module: u32, name: &Str) -> Str {
        match self.is_own_module(module) && !self.modules[module as usize].name.starts_with('/') {
            true => format!("{}.{}", &*self.modules[module as usize].name, &**name).into(),
            false => name.clone(),
        }
    }

    /// What all of the user's modules have set, other than by importing it.
    pub fn user_globals(&self) -> Vec<(Str, Value)> {
        let of = |module| self.globals(module).into_iter().map(move |(name, it)| (self.qualified(module, &name), it));
        self.user_modules().flat_map(of).collect()
    }

    /// The module and the slot, if this attribute is a global of one of the user's own modules.
    pub(super) fn own_global(&self, object: &Value, name: &str) -> Option<(u32, u32)> {
        let Value::Module(module) = *object else { return None };
        let names = Some(&self.modules[module as usize].names).filter(|_| self.is_own_module(module))?;
        Some((module, names.position(Str::hash_of(name), |_, key| key.as_str() == Some(name))? as u32))
    }

    pub(super) fn globals_list(&self, module: u32) -> Ref {
        self.modules[module as usize].globals
    }

    /// Deletes it where there is no value.
    pub(super) fn set_own_global(&mut self, object: &Value, name: &str, value: Option<Value>) -> Result<()> {
        let (module, slot) = (self.own_global(object, name))
            .ok_or_else(|| unsupported("giving a module an attribute that its own code never mentions"))?;
        if value.is_none() && self.global(module, name).is_none() {
            return Err(error("AttributeError", format!("'module' object has no attribute '{name}'")));
        }
        self.store_global(module, slot, value.unwrap_or_default());
        Ok(())
    }

    /// The function that runs the module, for the host's `_import`.
    pub(crate) fn top_level_of(&mut self, module: &Value) -> Option<Value> {
        let Value::Module(module) = *module else { return None };
        Some(self.function_of(self.modules[module as usize].top_level.clone()?))
    }

    /// Unlike `hasattr`, it does not refuse a value that Tessera lacks.
    pub(crate) fn has_own_global(&self, object: &Value, name: &str) -> bool {
        self.own_global(object, name).is_some_and(|(module, _)| self.global(module, name).is_some())
    }
}
