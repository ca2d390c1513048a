//! Which globals a function reads and assigns, itself or through the functions that it names.

use super::Machine;
use crate::bytecode::{Code, Op};
use crate::value::Str;

#[derive(Default)]
pub struct GlobalFlow {
    pub reads: Vec<Str>,
    pub assigns: Vec<Str>,
}

impl Machine {
    /// A function, a class or a method counts as called wherever its name is read.
    pub fn global_flow(&self, module: u32, function: &str) -> GlobalFlow {
        let (mut flow, mut names, mut next) = (GlobalFlow::default(), vec![Str::from(function)], 0);
        while let Some(name) = names.get(next).cloned() {
            next += 1;
            let is_part_of_it = |code: &&Code| code.qualified_name.split('.').any(|part| part == &*name);
            for code in self.codes.iter().map(|code| &**code).filter(|code| code.module == module).filter(is_part_of_it)
            {
                for op in &code.ops {
                    let (list, found) = match *op {
                        Op::LoadGlobal(slot) => (&mut flow.reads, self.global_name(module, slot)),
                        Op::StoreGlobal(slot) => (&mut flow.assigns, self.global_name(module, slot)),
                        Op::LoadAttribute(attribute) => (&mut Vec::new(), code.names[attribute as usize].clone()),
                        _ => continue,
                    };
                    names.extend((!names.contains(&found)).then(|| found.clone()));
                    list.extend((!list.contains(&found)).then_some(found));
                }
            }
        }
        flow
    }
}
