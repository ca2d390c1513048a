//! `import` and `from`. The library's modules have run beforehand. The user's own run when they are first imported.

use ruff_python_ast as ast;

use super::{Compiled, Compiler};
use crate::bytecode::Op;
use crate::source::absolute_name;

impl Compiler<'_> {
    fn load_module(&mut self, name: &str) {
        let parents = name.match_indices('.').map(|(end, _)| &name[..end]);
        parents.chain([name]).for_each(|module| self.run_if_own(module));
        self.push_module(name);
    }

    fn push_module(&mut self, name: &str) {
        self.machine.modules[self.module as usize].imports.push(name.to_owned());
        let name = self.name(name);
        self.emit(Op::Import(name));
    }

    fn own_module(&self, name: &str) -> Option<u32> {
        self.machine.find_own_module(name).filter(|_| self.options.is_user)
    }

    fn run_if_own(&mut self, name: &str) {
        if self.own_module(name).is_some() {
            self.push_module(name);
            self.apply_helper("_import", 1);
            self.emit(Op::Pop);
        }
    }

    fn store_import(&mut self, name: &str) {
        self.store(name);
        if self.scope == 0 {
            self.machine.modules[self.module as usize].imported_names.push(name.to_owned());
        }
    }

    pub(super) fn import(&mut self, alias: &ast::Alias) {
        self.load_module(&alias.name);
        let package = alias.name.split('.').next().unwrap_or_default();
        if alias.asname.is_none() && package != alias.name.as_str() {
            self.emit(Op::Pop);
            self.push_module(package);
        }
        self.store_import(alias.asname.as_deref().unwrap_or(package));
    }

    pub(super) fn import_from(&mut self, import: &ast::StmtImportFrom) -> Compiled {
        let module = absolute_name(import, self.options.package);
        self.load_module(&module);
        for alias in &import.names {
            match alias.name.as_str() {
                "*" if self.scope != 0 => return self.syntax_error("import * only allowed at module level", alias),
                "*" if let Some(own) = self.own_module(&module) => self.import_all_of_own(own),
                "*" => self.machine.star_names(&module).iter().for_each(|name| self.import_name(&module, name, name)),
                name => {
                    self.run_if_own(&format!("{module}.{name}"));
                    self.import_name(&module, name, alias.asname.as_deref().unwrap_or(name));
                }
            }
        }
        self.emit(Op::Pop);
        Ok(())
    }

    /// From the module at the top of the stack.
    fn import_name(&mut self, module: &str, name: &str, target: &str) {
        self.machine.modules[self.module as usize].imports.push(format!("{module}.{name}"));
        let name = self.name(name);
        self.emit(Op::ImportFrom(name));
        self.store_import(target);
    }

    /// Which names it has, and which its `__all__` lists, only shows once it has run.
    fn import_all_of_own(&mut self, own: u32) {
        let module = &self.machine.modules[own as usize];
        let (module, names) = (module.name.clone(), module.bindable_names.clone());
        self.emit(Op::Copy(1));
        self.apply_helper("_check_exports", 1);
        self.emit(Op::Pop);
        for name in names {
            self.emit(Op::Copy(1));
            self.text_constant(&name);
            self.apply_helper("_is_exported", 2);
            let skip = self.jump_if(false);
            self.import_name(&module, &name, &name);
            self.land([skip]);
        }
    }
}
