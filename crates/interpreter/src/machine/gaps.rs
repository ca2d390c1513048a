//! Tells an attribute that CPython has and Tessera lacks, which is refused, from one that is the program's mistake.
//!
//! A class or module of the library lists the former in `__lacks__`. Those of the types written in Rust are here.

use super::{Machine, closest};
use crate::interrupt::{Result, unsupported_hinting};
use crate::value::{Type, Value};

/// Why an attribute is looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Use,
    /// For `hasattr`, or `getattr` with a default.
    Probe,
}

fn lacked_by(kind: Type) -> &'static str {
    match kind {
        Type::Object => "__dir__ __getstate__ __reduce__ __reduce_ex__ __sizeof__ __subclasshook__ __weakref__",
        Type::Type => {
            "__basicsize__ __dictoffset__ __flags__ __itemsize__ __prepare__ __text_signature__ __weakrefoffset__"
        }
        // A number has these; its class does not.
        Type::Int => "__getnewargs__ denominator imag numerator real",
        Type::Float => "__getformat__ __getnewargs__ imag real",
        Type::Range | Type::Slice => "start step stop",
        Type::Str | Type::Bytes => "__getnewargs__",
        Type::Tuple => "__class_getitem__ __getnewargs__",
        Type::List | Type::Dict | Type::Set | Type::FrozenSet => "__class_getitem__",
        Type::Super => "__get__ __self__ __self_class__ __thisclass__",
        Type::NotImplemented => "__bool__",
        Type::Keys | Type::Values | Type::Items => "mapping",
        Type::Function | Type::Method => "__annotations__ __builtins__ __closure__ __code__ __globals__ __kwdefaults__",
        Type::Native => "__get__ __objclass__ __self__ __text_signature__",
        Type::Module => {
            "__all__ __annotations__ __builtins__ __cached__ __dict__ __file__ __loader__ __package__ __path__ __spec__"
        }
        // Generators also stand in for most of `itertools`.
        Type::Generator => "__del__ __length_hint__ __setstate__ gi_code gi_frame gi_running gi_suspended gi_yieldfrom",
        Type::Iterator => "__length_hint__ __setstate__",
        Type::Bool | Type::None | Type::Ellipsis => "",
    }
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == name)
}

fn is_special(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__")
}

impl Machine {
    /// Call this when the object turns out not to have the attribute.
    pub(crate) fn refuse_if_lacked(&self, object: &Value, name: &str, purpose: Purpose) -> Result<()> {
        // The library asks after special methods to learn what an object can do here.
        if purpose == Purpose::Probe && is_special(name) && !self.frame().code.is_user {
            return Ok(());
        }
        let owner = match object {
            Value::Module(module) if self.module_lacks(*module, name) => Some(&*self.modules[*module as usize].name),
            Value::Super(pair) if !is_listed(lacked_by(Type::Super), name) => {
                return self.refuse_if_lacked(&pair[1], name, purpose);
            }
            _ => self.class_that_lacks(object, name).or_else(|| self.class_that_lacks(&self.class_of(object), name)),
        };
        let Some(owner) = owner else { return Ok(()) };
        let may_be_misspelt = matches!(object, Value::Module(module) if self.global(*module, "__lacks__").is_none());
        let hint = may_be_misspelt.then(|| closest(name, self.attribute_names(object))).flatten();
        Err(unsupported_hinting(&format!("{owner}.{name}"), hint))
    }

    fn class_that_lacks(&self, class: &Value, name: &str) -> Option<&str> {
        let lacks = |class: &Value| match class {
            Value::Type(kind) => is_listed(lacked_by(*kind), name),
            _ => (class.reference().and_then(|at| self.arena.table(at).get_text("__lacks__")?.as_str()))
                .is_some_and(|list| is_listed(list, name)),
        };
        self.lineage(class).into_iter().find(lacks).map(|class| self.class_name(&class))
    }

    /// CPython may have any name in a module that has no list, and any private name.
    pub(super) fn module_lacks(&self, module: u32, name: &str) -> bool {
        let list = self.global(module, "__lacks__");
        (name.starts_with('_') && !is_special(name))
            || is_listed(lacked_by(Type::Module), name)
            || list.as_ref().and_then(Value::as_str).is_none_or(|list| is_listed(list, name))
    }
}
