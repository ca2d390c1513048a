//! The types that are written in Rust.

use super::Value;

macro_rules! types {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Type { $($variant,)* }

        impl Type {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

types! {
    Object "object",
    Type "type",
    Bool "bool",
    Int "int",
    Float "float",
    Str "str",
    Bytes "bytes",
    Tuple "tuple",
    List "list",
    Dict "dict",
    Set "set",
    FrozenSet "frozenset",
    Range "range",
    Slice "slice",
    Super "super",
    None "NoneType",
    NotImplemented "NotImplementedType",
    Ellipsis "ellipsis",
    Keys "dict_keys",
    Values "dict_values",
    Items "dict_items",
    Function "function",
    Native "builtin_function_or_method",
    Method "method",
    Module "module",
    Generator "generator",
    Iterator "iterator",
}

impl Type {
    /// Those that have a name among the builtins.
    pub fn public() -> &'static [Self] {
        &Self::ALL[..=Self::Super as usize]
    }

    pub fn is_subclassable(self) -> bool {
        self != Self::Bool && self as usize <= Self::FrozenSet as usize
    }

    /// Instances and classes come out as `object` and `type`: see `Machine::class_of`.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Handle(_) => Self::Object,
            Value::None => Self::None,
            Value::NotImplemented => Self::NotImplemented,
            Value::Ellipsis => Self::Ellipsis,
            Value::Bool(_) => Self::Bool,
            Value::Int(_) | Value::Big(_) => Self::Int,
            Value::Float(_) => Self::Float,
            Value::Str(_) => Self::Str,
            Value::Bytes(_) => Self::Bytes,
            Value::Range(_) => Self::Range,
            Value::Tuple(_) => Self::Tuple,
            Value::FrozenSet(_) => Self::FrozenSet,
            Value::Slice(_) => Self::Slice,
            Value::Super(_) => Self::Super,
            Value::Method(pair) if matches!(pair[0], Value::Native(_)) => Self::Native,
            Value::Method(_) => Self::Method,
            Value::Native(_) | Value::Host(_) => Self::Native,
            Value::Type(_) | Value::Class(_) => Self::Type,
            Value::Module(_) => Self::Module,
            Value::List(_) => Self::List,
            Value::Dict(_) => Self::Dict,
            Value::Keys(_) => Self::Keys,
            Value::Values(_) => Self::Values,
            Value::Items(_) => Self::Items,
            Value::Set(_) => Self::Set,
            Value::Function(_) => Self::Function,
            Value::Generator(_) => Self::Generator,
            Value::Iterator(_) => Self::Iterator,
            _ => Self::Object,
        }
    }

    /// The type itself and its bases, nearest first.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |child| match child {
            Self::Object => None,
            Self::Bool => Some(Self::Int),
            _ => Some(Self::Object),
        })
    }
}
