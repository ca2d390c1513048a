//! Classes, their order of resolution, and special methods.

use super::Machine;
use crate::interrupt::{Result, type_error, unsupported};
use crate::natives;
use crate::value::{Class, Object, Ref, Str, Table, Tuple, Type, Value};

/// Ignoring these would quietly change what a class means.
const UNSUPPORTED_METHODS: [&str; 2] = ["__getattribute__", "__del__"];
/// A model can make up names without end.
const REMEMBERED_ATTRIBUTES: usize = 4_000;

impl Machine {
    /// Python's `type(value)`.
    pub fn class_of(&self, value: &Value) -> Value {
        match value {
            Value::Instance(at) => self.arena.essence(*at).0.clone(),
            Value::Class(at) => self.arena.class(*at).metaclass.clone(),
            other => Value::Type(Type::of(other)),
        }
    }

    pub fn class_name(&self, class: &Value) -> &str {
        match class {
            Value::Class(at) => &self.arena.class(*at).name,
            Value::Type(kind) => kind.name(),
            _ => "?",
        }
    }

    pub fn type_name(&self, value: &Value) -> &str {
        self.class_name(&self.class_of(value))
    }

    /// A class and its ancestors, in the order in which they are searched.
    pub fn lineage(&self, class: &Value) -> Vec<Value> {
        match class {
            Value::Class(at) => [class].into_iter().chain(self.arena.class(*at).ancestors.iter()).cloned().collect(),
            Value::Type(kind) => kind.lineage().map(Value::Type).collect(),
            _ => Vec::new(),
        }
    }

    /// By inheritance alone: `__subclasscheck__` is not asked.
    pub fn is_subclass(&self, class: &Value, ancestor: &Value) -> bool {
        match (class, ancestor) {
            (Value::Class(at), _) => {
                class.is(ancestor) || self.arena.class(*at).ancestors.iter().any(|it| it.is(ancestor))
            }
            (Value::Type(kind), Value::Type(ancestor)) => kind.lineage().any(|it| it == *ancestor),
            _ => false,
        }
    }

    /// Whether `value`'s class is a proper subclass of `other`'s, which lets its reflected method go first.
    pub(super) fn is_more_derived(&self, value: &Value, other: &Value) -> bool {
        let Value::Instance(at) = value else { return false };
        let (class, other) = (self.arena.essence(*at).0, self.class_of(other));
        !class.is(&other) && self.is_subclass(class, &other)
    }

    /// The nearest built-in type among a class and its ancestors.
    pub fn payload_type(&self, class: &Value) -> Type {
        let built_in = |class: &Value| if let Value::Type(kind) = class { Some(*kind) } else { None };
        match class {
            Value::Class(at) => self.arena.class(*at).ancestors.iter().find_map(built_in),
            other => built_in(other),
        }
        .unwrap_or(Type::Object)
    }

    /// An attribute that the class or an ancestor defines in Python, unless a built-in ancestor has it first.
    pub(super) fn python_attribute(&self, at: Ref, name: &str) -> Option<Value> {
        let class = self.arena.class(at);
        let mut found = class.attributes.get_text(name);
        for (place, ancestor) in class.ancestors.iter().enumerate() {
            match ancestor {
                _ if found.is_some() => break,
                Value::Class(at) => found = self.arena.class(*at).attributes.get_text(name),
                // Only `object` follows, so nothing more can be found.
                _ if place + 2 >= class.ancestors.len() => break,
                Value::Type(kind) if self.own_type_attribute(*kind, name).is_some() => break,
                _ => {}
            }
        }
        found.cloned()
    }

    /// The special method that the value's class defines in Python.
    #[inline]
    pub fn special(&self, value: &Value, name: &str) -> Option<Value> {
        match value {
            Value::Instance(_) | Value::Class(_) => self.python_attribute(self.class_of(value).reference()?, name),
            _ => None,
        }
    }

    /// The call of such a method, callee first.
    #[inline]
    pub fn special_call<const N: usize>(&self, value: &Value, name: &str, arguments: [Value; N]) -> Option<Vec<Value>> {
        let mut call = match self.special(value, name)? {
            method @ (Value::Function(_) | Value::Native(_)) => vec![method, value.clone()],
            other => self.helper_call("_call_descriptor", [other, value.clone()]),
        };
        call.extend(arguments);
        Some(call)
    }

    /// Calls such a method as a callback, if there is one.
    #[inline]
    pub fn call_special<const N: usize>(
        &mut self,
        value: &Value,
        name: &str,
        arguments: [Value; N],
    ) -> Result<Option<Value>> {
        let result = self.special_call(value, name, arguments).map(|call| self.callback(call)).transpose()?;
        let must_be_plain = || matches!(name, "__bool__" | "__len__" | "__hash__" | "__index__" | "__int__");
        match result {
            Some(result @ Value::Instance(_)) if must_be_plain() => self.settled(result).map(Some),
            other => Ok(other),
        }
    }

    /// A built-in type's methods are natives, or else those of the library's class `_<name>`.
    fn own_type_attribute(&self, kind: Type, name: &str) -> Option<Value> {
        let in_library = || self.extension(kind)?.get_text(name).cloned();
        natives::methods(kind).find(|native| native.name == name).map(Value::Native).or_else(in_library)
    }

    pub(crate) fn extension(&self, kind: Type) -> Option<&Table> {
        let Value::Class(at) = self.global(Self::BUILTINS, &format!("_{}", kind.name()))? else { return None };
        Some(&self.arena.class(at).attributes)
    }

    /// What one class defines itself.
    pub(super) fn own_attribute(&mut self, class: &Value, name: &Str) -> Option<Value> {
        let kind = match class {
            Value::Class(at) => return self.arena.class(*at).attributes.get_name(name).cloned(),
            Value::Type(kind) => *kind,
            _ => return None,
        };
        let key = (kind, name.clone());
        if let Some(known) = self.type_attributes.get(&key) {
            return known.clone();
        }
        let found = self.own_type_attribute(kind, name);
        // Reading an instance's own attribute misses here first. A miss is final once the builtins have loaded.
        let is_loaded = self.modules.len() > Self::HOST_LIBRARY as usize;
        if found.is_some() || (is_loaded && self.type_attributes.len() < REMEMBERED_ATTRIBUTES) {
            self.type_attributes.insert(key, found.clone());
        }
        found
    }

    /// What a class defines or inherits.
    pub fn class_attribute(&mut self, class: &Value, name: &Str) -> Option<Value> {
        self.own_attribute(class, name).or_else(|| match class {
            Value::Class(at) => {
                self.arena.class(*at).ancestors.clone().iter().find_map(|it| self.own_attribute(it, name))
            }
            Value::Type(kind) => kind.lineage().skip(1).find_map(|it| self.own_attribute(&Value::Type(it), name)),
            _ => None,
        })
    }

    /// The names that `dir` lists and that a misspelt attribute may have meant.
    pub fn attribute_names(&self, value: &Value) -> Vec<Str> {
        let names_in = |table: &Table| table.keys().filter_map(Value::as_str).map(Str::from).collect::<Vec<_>>();
        let mut names = match value {
            Value::Instance(at) | Value::Function(at) => names_in(self.arena.table(*at)),
            Value::Module(module) => return self.public_names(*module),
            _ => Vec::new(),
        };
        let class =
            if matches!(value, Value::Class(_) | Value::Type(_)) { value.clone() } else { self.class_of(value) };
        for class in self.lineage(&class) {
            if let Value::Type(kind) = class {
                names.extend(natives::methods(kind).map(|native| Str::from(native.name)));
                names.extend(self.extension(kind).map(names_in).unwrap_or_default());
            }
            names.extend(class.reference().map(|at| names_in(self.arena.table(at))).unwrap_or_default());
        }
        names
    }

    pub fn new_class(&mut self, metaclass: Value, name: Str, bases: Tuple, mut attributes: Table) -> Result<Value> {
        if let Some(method) = UNSUPPORTED_METHODS.iter().find(|method| attributes.get_text(method).is_some()) {
            return Err(unsupported(method));
        }
        for base in bases.iter() {
            match base {
                Value::Type(kind) if !kind.is_subclassable() => {
                    return Err(type_error(format!("type '{}' is not an acceptable base type", kind.name())));
                }
                Value::Class(_) | Value::Type(_) => {}
                _ => return Err(type_error("bases must be types")),
            }
        }
        let bases = if bases.is_empty() { Tuple::new([Value::Type(Type::Object)])? } else { bases };
        let ancestors = Tuple::new(self.linearise(&bases)?)?;
        if ancestors.iter().filter(|ancestor| matches!(ancestor, Value::Type(_))).count() > 2 {
            return Err(type_error("multiple bases have instance lay-out conflict"));
        }
        let cell = attributes.remove_name(&"__classcell__".into());
        let class = Class { name, metaclass, bases, ancestors, attributes };
        let class = Value::Class(self.allocate(Object::Class(Box::new(class))));
        if let Some(Value::Cell(cell)) = cell {
            *self.arena.cell_mut(cell) = class.clone();
        }
        Ok(class)
    }

    /// C3 linearisation.
    fn linearise(&mut self, bases: &[Value]) -> Result<Vec<Value>> {
        let lineages: Vec<_> = bases.iter().map(|base| self.lineage(base)).collect();
        let mut rests: Vec<&[Value]> = lineages.iter().map(Vec::as_slice).chain([bases]).collect();
        let mut order = Vec::new();
        while rests.iter().any(|rest| !rest.is_empty()) {
            self.charge(rests.iter().map(|rest| rest.len()).sum());
            let is_free = |class: &&Value| !rests.iter().any(|rest| rest.iter().skip(1).any(|later| later.is(class)));
            let Some(next) = rests.iter().filter_map(|rest| rest.first()).find(is_free) else {
                let names: Vec<_> = bases.iter().map(|base| self.class_name(base)).collect();
                let problem = "Cannot create a consistent method resolution\norder (MRO) for bases";
                return Err(type_error(format!("{problem} {}", names.join(", "))));
            };
            for rest in rests.iter_mut().filter(|rest| rest.first().is_some_and(|first| first.is(next))) {
                *rest = &rest[1..];
            }
            order.push(next.clone());
        }
        Ok(order)
    }
}
