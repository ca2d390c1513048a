//! The mutable things that a value can refer to.

use std::rc::Rc;

use super::{Cursor, Str, Table, Tuple, Value};
use crate::bytecode::Code;

#[derive(Clone, Default)]
pub enum Object {
    #[default]
    Free,
    /// Also a module's globals.
    List(Vec<Value>),
    Dict(Table),
    Set(Table),
    Instance(Instance),
    Cell(Value),
    Iterator(Value, Cursor),
    Function(Box<Function>),
    Class(Box<Class>),
    Generator(Box<Generator>),
}

#[derive(Clone)]
pub struct Instance {
    pub class: Value,
    pub attributes: Table,
    /// The built-in value that it also is, where its class derives from `list`, `int` or the like. Else unbound.
    pub payload: Value,
}

#[derive(Clone)]
pub struct Function {
    pub code: Rc<Code>,
    /// One for each of `code.defaults`, then a cell for each of `code.captures`.
    pub bound: Vec<Value>,
    pub attributes: Table,
}

#[derive(Clone)]
pub struct Class {
    pub name: Str,
    pub metaclass: Value,
    pub bases: Tuple,
    /// The method resolution order, without the class itself.
    pub ancestors: Tuple,
    pub attributes: Table,
}

#[derive(Clone)]
pub struct Generator {
    pub code: Rc<Code>,
    pub state: GeneratorState,
    pub pc: u32,
    /// Its locals and operands while it is suspended.
    pub slots: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GeneratorState {
    Suspended,
    Running,
    Finished,
}

impl Object {
    /// `drop`, with no call for the commonest values in it.
    pub(crate) fn discard(self) {
        match self {
            Self::List(items) => items.into_iter().for_each(Value::discard),
            Self::Dict(table) | Self::Instance(Instance { attributes: table, .. }) => {
                for entry in table.into_entries() {
                    entry.key.discard();
                    entry.value.discard();
                }
            }
            _ => {}
        }
    }

    /// A dict's or set's entries, or another object's attributes.
    #[inline]
    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Dict(table) | Self::Set(table) => Some(table),
            Self::Instance(instance) => Some(&instance.attributes),
            Self::Function(function) => Some(&function.attributes),
            Self::Class(class) => Some(&class.attributes),
            _ => None,
        }
    }

    #[inline]
    pub fn table_mut(&mut self) -> Option<&mut Table> {
        match self {
            Self::Dict(table) | Self::Set(table) => Some(table),
            Self::Instance(instance) => Some(&mut instance.attributes),
            Self::Function(function) => Some(&mut function.attributes),
            Self::Class(class) => Some(&mut class.attributes),
            _ => None,
        }
    }

    /// Calls `visit` with every value that it holds.
    pub fn each_value(&self, visit: &mut impl FnMut(&Value)) {
        match self {
            Self::Free | Self::Dict(_) | Self::Set(_) => {}
            Self::List(items) => items.iter().for_each(&mut *visit),
            Self::Cell(value) | Self::Iterator(value, _) => visit(value),
            Self::Instance(instance) => [&instance.class, &instance.payload].into_iter().for_each(&mut *visit),
            Self::Function(function) => function.bound.iter().for_each(&mut *visit),
            Self::Class(class) => class.ancestors.iter().chain([&class.metaclass]).for_each(&mut *visit),
            Self::Generator(generator) => generator.slots.iter().for_each(&mut *visit),
        }
        for entry in self.table().map_or(&[][..], Table::entries) {
            visit(&entry.key);
            visit(&entry.value);
        }
    }
}
