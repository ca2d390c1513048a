//! The functions, methods and operators of built-in values that are written in Rust.
//!
//! Anything here may be abandoned and run again: follow the two rules in `machine::callback`.

mod attributes;
mod call;
mod collections;
mod constructors;
mod convert;
pub mod display;
mod format;
mod functions;
mod numbers;
mod objects;
pub mod operators;
mod private;
mod protocols;
mod slices;
pub mod subscripts;
mod text;

use std::sync::LazyLock;

pub use attributes::data_attribute;
pub use call::{Arguments, Native};

use crate::value::Type;
use call::{Call, native};
use collections::{dicts, sequences, sets};

static FUNCTIONS: LazyLock<Vec<Native>> = LazyLock::new(|| {
    let groups = [functions::FUNCTIONS, numbers::functions::FUNCTIONS, private::FUNCTIONS];
    groups.into_iter().flatten().flat_map(|native| native.each(None)).collect()
});

static METHODS: LazyLock<Vec<Vec<Native>>> = LazyLock::new(|| {
    let of_type = |&owner: &Type| {
        let natives = method_groups(owner).iter().copied().flatten().copied().chain(protocols::of(owner));
        natives.flat_map(|native| native.each(Some(owner))).collect()
    };
    Type::ALL.iter().map(of_type).collect()
});

fn method_groups(owner: Type) -> &'static [&'static [Native]] {
    use text::{codecs, layout, letters, search, split};
    match owner {
        Type::Object => &[objects::OBJECT],
        Type::Int => &[numbers::methods::NUMBER, numbers::methods::INT],
        Type::Float => &[numbers::methods::NUMBER, numbers::methods::FLOAT],
        Type::Str => &[
            search::METHODS,
            split::METHODS,
            layout::METHODS,
            letters::METHODS,
            letters::STR,
            codecs::STR,
            format::STR,
        ],
        Type::Bytes => &[search::METHODS, split::METHODS, layout::METHODS, letters::METHODS, codecs::BYTES],
        Type::Tuple => &[sequences::SEQUENCE],
        Type::List => &[sequences::LIST, sequences::SEQUENCE],
        Type::Range => &[sequences::RANGE],
        Type::Slice => &[slices::METHODS],
        Type::Dict => &[dicts::DICT],
        Type::Keys | Type::Items => &[sets::DISJOINT],
        Type::Set => &[sets::MUTABLE, sets::METHODS, sets::DISJOINT],
        Type::FrozenSet => &[sets::METHODS, sets::DISJOINT],
        Type::Function => &[objects::FUNCTION],
        Type::Generator => &[objects::GENERATOR, objects::ITERATOR],
        Type::Iterator => &[objects::ITERATOR],
        _ => &[],
    }
}

/// The built-in functions. Those whose names begin with an underscore are for the library alone.
pub fn functions() -> impl Iterator<Item = &'static Native> {
    FUNCTIONS.iter()
}

/// The methods that a type defines itself, special ones included.
pub fn methods(owner: Type) -> impl Iterator<Item = &'static Native> {
    METHODS[owner as usize].iter()
}

/// What calling the type does. It gets the call's arguments alone.
pub fn constructor(kind: Type) -> Option<&'static Native> {
    constructors::CONSTRUCTORS.get(kind as usize)
}
