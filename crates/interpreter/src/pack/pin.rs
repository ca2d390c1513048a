//! Chooses the objects that keep their place for good: see `Arena`.

use crate::machine::Machine;
use crate::value::{Object, Ref, Value};

impl Machine {
    /// Call this once, when the top level has run and before anything is packed.
    ///
    /// It pins what the library made, and code: classes, functions, descriptors and the closures within them.
    /// The model's data stays unpinned, so that a list made later can be the same state as one made at the start.
    pub fn pin(&mut self) {
        let is_code = |at: Ref| match self.arena.get(at) {
            Object::Free => false,
            _ if at.index() < self.library_objects => true,
            Object::Class(_) => true,
            Object::Function(function) => function.code.captures.is_empty(),
            Object::Instance(_) => self.special(&Value::Instance(at), "__constant__").is_some(),
            _ => false,
        };
        let places = || (0..self.arena.places() as u32).map(Ref);
        let reachable = self.reachable_from_globals();
        let mut chosen: Vec<bool> = places().map(|at| reachable[at.index()] && is_code(at)).collect();
        let is_module = |at: &Ref| self.modules.iter().any(|module| module.globals == *at);
        let mut pending: Vec<Ref> = places().filter(|at| chosen[at.index()] && !is_module(at)).collect();
        while let Some(at) = pending.pop() {
            self.each_child(at, &mut |child| {
                let is_closure = matches!(self.arena.get(child), Object::Function(_) | Object::Cell(_));
                if is_closure && !std::mem::replace(&mut chosen[child.index()], true) {
                    pending.push(child);
                }
            });
        }
        if let Some(heap) = self.heap {
            self.arena.ordered_set(heap);
        }
        self.arena.pin(chosen);
    }

    fn each_child(&self, at: Ref, visit: &mut impl FnMut(Ref)) {
        self.arena.get(at).each_value(&mut |value| value.each_reference(visit));
    }

    fn reachable_from_globals(&self) -> Vec<bool> {
        let mut reached = vec![false; self.arena.places()];
        let mut pending: Vec<Ref> = self.modules.iter().map(|module| module.globals).collect();
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut reached[at.index()], true) {
                self.each_child(at, &mut |child| pending.push(child));
            }
        }
        reached
    }
}
