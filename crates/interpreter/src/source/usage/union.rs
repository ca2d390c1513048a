//! What a program of several files can get at. Their names are pooled, which can only overstate that.

use super::{AttributeUse, Usage};
use crate::source::{OwnModule, Problem, Source};

impl Usage {
    pub fn main_file(&self) -> &Self {
        self.main_file.as_deref().unwrap_or(self)
    }

    fn add(&mut self, other: Self) {
        other.loads.into_iter().for_each(|(name, count)| *self.loads.entry(name).or_default() += count);
        self.passed_on.extend(other.passed_on);
        self.imports.extend(other.imports);
        self.star_imports.extend(other.star_imports);
        other.globals.into_iter().for_each(|(name, is_bound)| *self.globals.entry(name).or_insert(true) &= is_bound);
        // Any thread may be the one that runs a module's top level.
        self.attributes.extend(other.attributes.into_iter().map(|it| AttributeUse { is_top_level_call: false, ..it }));
        self.functions.extend(other.functions);
        self.calls.extend(other.calls);
        self.counts.extend(other.counts);
        self.flows.add(other.flows);
        self.has_endless_loop |= other.has_endless_loop;
        self.has_handlers |= other.has_handlers;
    }

    /// What one file has imported, another can take from it, and use under any name.
    fn hand_on(&mut self, imported: &[String], has_stars: bool, modules: &[OwnModule]) {
        let is_own =
            |module: &str| module.is_empty() || modules.iter().any(|own| own.name.split('.').any(|it| it == module));
        let taken = self.imports.iter().filter_map(|(_, meaning)| meaning.rsplit_once('.'));
        let taken = taken.filter(|(module, _)| module.split('.').any(is_own)).map(|(_, name)| name);
        let mut names: Vec<String> = taken
            .chain(self.attributes.iter().map(|it| it.name.as_str()))
            .filter(|name| has_stars || imported.iter().any(|it| it == name))
            .map(str::to_owned)
            .collect();
        if self.may_use_attribute(|_| false) {
            names.extend_from_slice(imported);
        }
        for name in names {
            self.load(name.clone());
            self.globals.entry(name.clone()).or_insert(true);
            self.passed_on.insert(name);
        }
    }
}

impl Source {
    /// That of this main file and its modules together.
    pub fn usage_with(&self, modules: &[OwnModule]) -> Result<Usage, Problem> {
        let (mut whole, mut imported, mut has_stars) = (self.usage()?, Vec::new(), false);
        if modules.is_empty() {
            return Ok(whole);
        }
        for module in modules {
            let usage = module.source.usage()?;
            imported.extend(usage.imports.iter().map(|(local, _)| local.clone()));
            has_stars |= !usage.star_imports.is_empty();
            whole.add(usage);
        }
        whole.hand_on(&imported, has_stars, modules);
        Ok(Usage { main_file: Some(Box::new(self.usage()?)), ..whole })
    }
}
