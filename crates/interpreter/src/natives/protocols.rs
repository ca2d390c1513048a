//! The special methods that stand for a type's operators, as `super().__getitem__(key)` and `hasattr` need them.

use super::call::ANY;
use super::collections::sets;
use super::numbers::{functions::modular_power, is_integer, is_number};
use super::{Call, Native, convert, display, format, functions, native, objects, operators, subscripts};
use crate::bytecode::{BinaryOp, Comparison, UnaryOp};
use crate::interrupt::Result;
use crate::machine::Machine;
use crate::value::{Type, Value};

const ARITHMETIC: &str = "__add__ __radd__ __sub__ __rsub__ __mul__ __rmul__ __truediv__ __rtruediv__ \
    __floordiv__ __rfloordiv__ __mod__ __rmod__ __rpow__";
const BITWISE: &str = "__and__ __rand__ __or__ __ror__ __xor__ __rxor__";
const SHIFTS: &str = "__lshift__ __rlshift__ __rshift__ __rrshift__";

/// The special methods of one type, other than those declared beside its ordinary ones.
pub fn of(owner: Type) -> impl Iterator<Item = Native> {
    use Type::{Bool, Bytes, Dict, Float, FrozenSet, Int, Items, Keys, List, Range, Set, Slice, Str, Tuple, Values};
    let is = |types: &[Type]| types.contains(&owner);
    let (is_number, is_set_like) = (is(&[Int, Float]), is(&[Set, FrozenSet, Keys, Items]));
    let (is_sequence, is_mutable) = (is(&[Str, Bytes, Tuple, List]), is(&[List, Dict]));
    let is_container = is_sequence || is_set_like || is(&[Dict, Range]);
    let is_sized = is_container || owner == Values;
    let declarations = [
        (
            owner.is_subclassable() && owner != Type::Type,
            native("__new__", 1..=ANY, objects::new).any_keywords().static_method(),
        ),
        (is_sized, native("__len__", 0..=0, |m, call| m.length(&call.this).and_then(functions::length))),
        (is_sized, native("__iter__", 0..=0, |m, call| m.iterator(&call.this))),
        (is_container, native("__contains__", 1..=1, |m, call| m.contains(&call.this, &call[0]).map(Value::Bool))),
        (
            is_sequence || is(&[Dict, Range]),
            native("__getitem__", 1..=1, |m, call| subscripts::get(m, call.receiver, &call[0])?.into_tail()),
        ),
        (is_mutable, native("__setitem__", 2..=2, set_item)),
        (is_mutable, native("__delitem__", 1..=1, set_item)),
        (
            is_number || is_container || owner == Slice,
            native("__eq__ __ne__ __lt__ __le__ __gt__ __ge__", 1..=1, compare),
        ),
        (
            is_number || is(&[Str, Bytes, Tuple, FrozenSet, Range]),
            native("__hash__", 0..=0, |m, call| m.built_in_hash(&call.this).map(Value::Int)),
        ),
        (is_number || is_sized || is(&[Bool, Type::Type, Slice]), native("__repr__", 0..=0, repr)),
        (owner == Bytes, native("__str__", 0..=0, repr)),
        (owner == Bytes, native("__bytes__", 0..=0, |_, call| Ok(call.this.clone()))),
        (owner == Str, native("__str__", 0..=0, |_, call| Ok(call.this.clone()))),
        (is_number || owner == Str, native("__format__", 1..=1, format)),
        (owner == Type::None, native("__bool__", 0..=0, |_, _| Ok(Value::Bool(false)))),
        (is_number, native("__neg__ __pos__", 0..=0, unary)),
        (owner == Int, native("__invert__", 0..=0, unary)),
        (is_number, native(ARITHMETIC, 1..=1, binary)),
        (is_number, native("__pow__", 1..=2, power)),
        (owner == Int, native(SHIFTS, 1..=1, binary)),
        (is_set_like || is(&[Int, Bool]), native(BITWISE, 1..=1, binary)),
        (is_set_like, native("__sub__ __rsub__", 1..=1, binary)),
        (is_sequence, native("__add__ __mul__ __rmul__", 1..=1, on_sequence)),
        (is(&[Str, Bytes]), native("__mod__ __rmod__", 1..=1, binary)),
        (is(&[Dict, Type::Type]), native("__or__ __ror__", 1..=1, binary)),
        (owner == List, native("__iadd__ __imul__", 1..=1, in_place)),
        (owner == Dict, native("__ior__", 1..=1, in_place)),
        (owner == Set, native("__ior__ __iand__ __isub__ __ixor__", 1..=1, in_place)),
    ];
    declarations.into_iter().filter_map(|(applies, native)| applies.then_some(native))
}

fn repr(m: &mut Machine, call: &Call) -> Result<Value> {
    display::built_in_repr(m, call.receiver).map(Value::text)
}

fn format(m: &mut Machine, call: &Call) -> Result<Value> {
    format::built_in(m, call.receiver, &convert::string(m, &call[0], "__format__() argument")?)
}

fn set_item(m: &mut Machine, call: &Call) -> Result<Value> {
    m.set_item(&call.this, &call[0], call.get(1).cloned())?.into_tail()
}

/// An integer leaves it to a float to work with it.
fn defers(m: &Machine, call: &Call) -> bool {
    let other = m.arena.plain(&call[0]);
    match &call.this {
        Value::Float(_) => !is_number(other),
        integer if is_integer(integer) => !is_integer(other),
        set if sets::is_set(set) => !sets::is_set(other),
        _ => false,
    }
}

fn compare(m: &mut Machine, call: &Call) -> Result<Value> {
    use Comparison::*;
    let tests = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual];
    let test = tests.into_iter().find(|test| test.method() == call.name.trim_matches('_')).expect("a comparison");
    if defers(m, call) { Ok(Value::NotImplemented) } else { m.built_in_compare(test, &call.this, &call[0]) }
}

fn unary(m: &mut Machine, call: &Call) -> Result<Value> {
    let operators = [UnaryOp::Negate, UnaryOp::Plus, UnaryOp::Invert];
    m.unary(
        operators.into_iter().find(|it| it.method() == call.name.trim_matches('_')).expect("an operator"),
        &call.this,
    )
}

/// The operator that a method such as `__radd__` stands for, and whether its name has a letter before the operator's.
fn operator_of(method: &str) -> (BinaryOp, bool) {
    use BinaryOp::*;
    let operators = [Add, Subtract, Multiply, Divide, FloorDivide, Modulo, Power, ShiftLeft, ShiftRight, And, Or, Xor];
    let named = |name: &str| operators.into_iter().find(|operator| operator.method() == name);
    let name = method.trim_matches('_');
    named(name).map_or_else(|| (named(&name[1..]).expect("an operator"), true), |operator| (operator, false))
}

fn binary(m: &mut Machine, call: &Call) -> Result<Value> {
    let result = match operator_of(call.name) {
        _ if defers(m, call) => None,
        (BinaryOp::Modulo, true) if Type::of(m.arena.plain(&call[0])) != call.owner && !is_number(&call.this) => None,
        (operator, true) => operators::binary(m, operator, &m.plain(&call[0]), &call.this)?,
        (operator, false) => operators::binary(m, operator, &call.this, &call[0])?,
    };
    Ok(result.unwrap_or(Value::NotImplemented))
}

/// A sequence does not leave anything to the other operand.
fn on_sequence(m: &mut Machine, call: &Call) -> Result<Value> {
    let operator = operator_of(call.name).0;
    let other = if operator == BinaryOp::Add { call[0].clone() } else { convert::index(m, &call[0])? };
    let result = operators::binary(m, operator, &call.this, &other)?;
    result.ok_or_else(|| operators::mismatch(m, operator, false, call.receiver, &other))
}

fn power(m: &mut Machine, call: &Call) -> Result<Value> {
    match call.unless_none(1) {
        Some(modulus) => modular_power(m, [&call.this, &call[0], modulus]),
        None => binary(m, call),
    }
}

fn in_place(m: &mut Machine, call: &Call) -> Result<Value> {
    let operator = operator_of(call.name).0;
    let other = if operator == BinaryOp::Multiply { convert::index(m, &call[0])? } else { call[0].clone() };
    let is_done = operators::in_place(m, operator, &call.this, &other)?;
    Ok(if is_done { call.receiver.clone() } else { Value::NotImplemented })
}
