//! Operators and conversions. What was never set, or comes from the clock, passes that on to the result.

use std::cmp::Ordering;

use cinrs_core::ir::{BinOp, BuiltinOp, CmpOp, FloatClass};
use tessera_kernel::guest::FailureKind;

use super::{Flow, Machine, Stop, Tag, Value};
use crate::program::Scalar;

#[cold]
fn undefined(op: BinOp, scalar: Scalar, left: u64, right: u64) -> Stop {
    let [shown_left, shown_right] = [left, right].map(|bits| exact(scalar.wrap(bits), scalar.is_signed()));
    let (width, sum) = (scalar.size() * 8, format!("{shown_left} {} {shown_right}", op.as_str()));
    let message = match op {
        BinOp::Shl | BinOp::Shr => format!("a number of {width} bits is shifted by {}", right as i64),
        BinOp::Div | BinOp::Rem if shown_right == 0 => format!("{sum} divides by zero"),
        _ => format!("{sum} overflows {}", if width == 64 { "a long" } else { "an int" }),
    };
    Stop::failed(FailureKind::Undefined, message)
}

fn exact(bits: u64, is_signed: bool) -> i128 {
    if is_signed { (bits as i64).into() } else { bits.into() }
}

#[inline]
fn rounded(number: f64, scalar: Scalar) -> u64 {
    if scalar == Scalar::F32 { f64::from(number as f32) } else { number }.to_bits()
}

/// `None` where it is undefined. As in gcc, a left shift never overflows.
#[inline]
fn calculate(op: BinOp, scalar: Scalar, left: u64, right: u64) -> Option<u64> {
    if scalar.is_float() {
        let (left, right) = (f64::from_bits(left), f64::from_bits(right));
        let result = match op {
            BinOp::Add => left + right,
            BinOp::Sub => left - right,
            BinOp::Mul => left * right,
            _ => left / right,
        };
        return Some(rounded(result, scalar));
    }
    let (count, left, right, is_signed) = (right, scalar.wrap(left), scalar.wrap(right), scalar.is_signed());
    let fitting = |result: Option<i64>| result.map(|it| it as u64).filter(|&bits| scalar.wrap(bits) == bits);
    Some(scalar.wrap(match op {
        BinOp::Add if is_signed => fitting((left as i64).checked_add(right as i64))?,
        BinOp::Sub if is_signed => fitting((left as i64).checked_sub(right as i64))?,
        BinOp::Mul if is_signed => fitting((left as i64).checked_mul(right as i64))?,
        BinOp::Div if is_signed => fitting((left as i64).checked_div(right as i64))?,
        BinOp::Rem if is_signed => {
            fitting((left as i64).checked_div(right as i64)).map(|_| (left as i64 % right as i64) as u64)?
        }
        BinOp::Add => left.wrapping_add(right),
        BinOp::Sub => left.wrapping_sub(right),
        BinOp::Mul => left.wrapping_mul(right),
        BinOp::Div => left.checked_div(right)?,
        BinOp::Rem => left.checked_rem(right)?,
        BinOp::BitAnd => left & right,
        BinOp::BitOr => left | right,
        BinOp::BitXor => left ^ right,
        BinOp::Shl | BinOp::Shr if count >= scalar.size() as u64 * 8 => return None,
        BinOp::Shl => left << count,
        BinOp::Shr if is_signed => (left as i64 >> count) as u64,
        BinOp::Shr => left >> count,
    }))
}

#[inline]
fn holds(op: CmpOp, scalar: Scalar, left: u64, right: u64) -> bool {
    let order = match scalar {
        Scalar::F32 | Scalar::F64 => f64::from_bits(left).partial_cmp(&f64::from_bits(right)),
        _ if scalar.is_signed() => Some((scalar.wrap(left) as i64).cmp(&(scalar.wrap(right) as i64))),
        _ => Some(scalar.wrap(left).cmp(&scalar.wrap(right))),
    };
    match op {
        CmpOp::Lt => order.is_some_and(Ordering::is_lt),
        CmpOp::Gt => order.is_some_and(Ordering::is_gt),
        CmpOp::Le => order.is_some_and(Ordering::is_le),
        CmpOp::Ge => order.is_some_and(Ordering::is_ge),
        CmpOp::Eq => order.is_some_and(Ordering::is_eq),
        CmpOp::Ne => order.is_none_or(Ordering::is_ne),
    }
}

/// A float that does not fit becomes what x86-64 makes of it.
#[inline]
fn converted(bits: u64, from: Scalar, to: Scalar) -> u64 {
    const LIMIT: f64 = 9_223_372_036_854_775_808.0;
    let number = f64::from_bits(bits);
    match (from.is_float(), to) {
        (true, Scalar::F32 | Scalar::F64) => rounded(number, to),
        (true, Scalar::U64) if number >= LIMIT => number as u64,
        (true, Scalar::I32) if f64::from(number as i32) != number.trunc() => i32::MIN as u64,
        (true, _) => to.wrap(if number.abs() < LIMIT { number as i64 } else { i64::MIN } as u64),
        (false, Scalar::F32) => f64::from(exact(from.wrap(bits), from.is_signed()) as f32).to_bits(),
        (false, Scalar::F64) => (exact(from.wrap(bits), from.is_signed()) as f64).to_bits(),
        (false, _) => to.wrap(from.wrap(bits)),
    }
}

fn classified(class: FloatClass, scalar: Scalar, number: f64) -> i64 {
    match class {
        FloatClass::IsNan => number.is_nan().into(),
        FloatClass::IsInf => number.is_infinite().into(),
        FloatClass::IsInfSign => i64::from(number.is_infinite()) * number.signum() as i64,
        FloatClass::IsFinite => number.is_finite().into(),
        FloatClass::IsNormal if scalar == Scalar::F32 => (number as f32).is_normal().into(),
        FloatClass::IsNormal => number.is_normal().into(),
        FloatClass::IsSignaling => (number.is_nan() && number.to_bits() >> 51 & 1 == 0).into(),
        FloatClass::SignBit => number.is_sign_negative().into(),
    }
}

fn built_in(op: BuiltinOp, scalar: Scalar, bits: u64) -> u64 {
    let spare = 64 - scalar.size() as u32 * 8;
    let high = bits << spare;
    match op {
        BuiltinOp::Popcount => high.count_ones().into(),
        BuiltinOp::Parity => (high.count_ones() % 2).into(),
        BuiltinOp::Clz => high.leading_zeros().min(64 - spare).into(),
        BuiltinOp::Ctz => (high.trailing_zeros() - spare).into(),
        BuiltinOp::Ffs if high == 0 => 0,
        BuiltinOp::Ffs => (high.trailing_zeros() - spare + 1).into(),
        BuiltinOp::Clrsb => (high.leading_zeros().max(high.leading_ones()).min(64 - spare) - 1).into(),
        BuiltinOp::Bswap => high.swap_bytes(),
        BuiltinOp::FloatClass(class) => classified(class, scalar, f64::from_bits(bits)) as u64,
        _ => f64::from_bits(bits).abs().to_bits(),
    }
}

impl Machine {
    /// For operands that are not both plain.
    fn derive(&mut self, operands: [Value; 2], work: impl Fn(u64, u64) -> Option<u64>) -> Option<Value> {
        if let Some(&unset) = operands.iter().find(|it| it.is_unset()) {
            return Some(unset);
        }
        let [left, right] = operands.map(|it| self.expose(it));
        match work(left.bits, right.bits) {
            bits if left.tag == Tag::Time || right.tag == Tag::Time => {
                Some(Value { bits: bits.unwrap_or(0), tag: Tag::Time })
            }
            bits => bits.map(Value::plain),
        }
    }

    pub fn map(&mut self, value: Value, work: impl Fn(u64) -> u64) -> Value {
        self.derive([value; 2], |bits, _| Some(work(bits))).expect("it cannot fail")
    }

    #[inline]
    pub fn binary(&mut self, op: BinOp, scalar: Scalar, left: Value, right: Value) -> Flow<Value> {
        let result = match (left.tag, right.tag) {
            (Tag::Plain, Tag::Plain) => calculate(op, scalar, left.bits, right.bits).map(Value::plain),
            _ => self.derive([left, right], |left, right| calculate(op, scalar, left, right)),
        };
        result.ok_or_else(|| undefined(op, scalar, left.bits, right.bits))
    }

    #[inline]
    pub fn compare(&mut self, op: CmpOp, scalar: Scalar, left: Value, right: Value) -> Value {
        match (left.tag, right.tag) {
            (Tag::Plain, Tag::Plain) => Value::plain(holds(op, scalar, left.bits, right.bits).into()),
            _ => self.compare_slowly(op, scalar, [left, right]),
        }
    }

    fn compare_slowly(&mut self, op: CmpOp, scalar: Scalar, sides: [Value; 2]) -> Value {
        let is_equality = matches!(op, CmpOp::Eq | CmpOp::Ne);
        let is_special = |side: &Value| side.tag == Tag::Plain && matches!(side.bits as i64, -2..=0);
        let truth = match sides.map(Value::pointer) {
            [Some(left), Some(right)] if left.object == right.object => {
                holds(op, Scalar::I32, left.offset as u64, right.offset as u64)
            }
            [Some(_), Some(_)] if is_equality => op == CmpOp::Ne,
            // Such as `NULL`, and the ways in which calls fail.
            [Some(_), _] | [_, Some(_)] if is_equality && sides.iter().any(is_special) => op == CmpOp::Ne,
            // Nor does the clock fail.
            _ if is_equality && sides.iter().any(|it| it.tag == Tag::Time) && sides.contains(&Value::signed(-1)) => {
                op == CmpOp::Ne
            }
            _ => {
                let sides = sides.map(|side| self.as_address(side));
                return self.derive(sides, |left, right| Some(holds(op, scalar, left, right).into())).expect("a truth");
            }
        };
        Value::plain(truth.into())
    }

    fn as_address(&mut self, value: Value) -> Value {
        value.pointer().map_or(value, |pointer| Value::plain(self.address_of(pointer)))
    }

    pub(super) fn distance(&mut self, left: Value, right: Value) -> Flow<Value> {
        match (left.pointer(), right.pointer()) {
            (Some(left), Some(right)) if left.object == right.object => {
                Ok(Value::signed(i64::from(left.offset) - i64::from(right.offset)))
            }
            _ => self.binary(BinOp::Sub, Scalar::U64, left, right),
        }
    }

    #[inline]
    pub fn advance(&mut self, pointer: Value, count: Value, stride: i64) -> Flow<Value> {
        if count.is_unset() {
            return Ok(count);
        }
        let count = if count.tag == Tag::Plain { count.bits } else { self.decided(count)? } as i64;
        Ok(match pointer.pointer() {
            Some(pointer) => pointer.plus(count.saturating_mul(stride)).into(),
            None => self.map(pointer, |address| address.wrapping_add_signed(count.wrapping_mul(stride))),
        })
    }

    #[inline]
    pub(super) fn convert(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        match value.tag {
            Tag::Plain => Value::plain(converted(value.bits, from, to)),
            _ => self.map(value, |bits| converted(bits, from, to)),
        }
    }

    pub(super) fn builtin(&mut self, op: BuiltinOp, scalar: Scalar, value: Value) -> Value {
        self.map(value, |bits| built_in(op, scalar, bits))
    }

    /// See `Op::Checked`.
    pub(super) fn checked(
        &mut self,
        op: BinOp,
        signs: [bool; 2],
        scalar: Scalar,
        sides: [Value; 2],
    ) -> Flow<[Value; 2]> {
        let (left, right) = (exact(self.decided(sides[0])?, signs[0]), exact(self.decided(sides[1])?, signs[1]));
        let (result, has_overflown) = match op {
            BinOp::Add => left.overflowing_add(right),
            BinOp::Sub => left.overflowing_sub(right),
            _ => left.overflowing_mul(right),
        };
        let bits = scalar.wrap(result as u64);
        Ok([bits, (has_overflown || exact(bits, scalar.is_signed()) != result).into()].map(Value::plain))
    }
}
