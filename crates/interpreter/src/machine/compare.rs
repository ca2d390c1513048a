//! Truth, equality and order.

use super::Machine;
use crate::bytecode::Comparison;
use crate::interrupt::{Result, type_error};
use crate::value::{Value, all_identical, compare_numbers};

fn method_name(test: Comparison) -> &'static str {
    match test {
        Comparison::Equal => "__eq__",
        Comparison::NotEqual => "__ne__",
        Comparison::Less => "__lt__",
        Comparison::LessOrEqual => "__le__",
        Comparison::Greater => "__gt__",
        Comparison::GreaterOrEqual => "__ge__",
    }
}

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Bool(_) | Value::Int(_) | Value::Big(_) | Value::Float(_))
}

fn is_set_like(value: &Value) -> bool {
    matches!(value, Value::Set(_) | Value::FrozenSet(_) | Value::Keys(_) | Value::Items(_))
}

impl Machine {
    pub fn truthy(&mut self, value: &Value) -> Result<bool> {
        match self.call_special(value, "__bool__", [])? {
            Some(Value::Bool(truth)) => return Ok(truth),
            Some(other) => {
                return Err(type_error(format!("__bool__ should return bool, returned {}", self.type_name(&other))));
            }
            None if self.special(value, "__len__").is_some() => return Ok(self.length(value)? > 0),
            None => {}
        }
        Ok(match self.arena.plain(value) {
            Value::None => false,
            Value::Bool(truth) => *truth,
            Value::Int(number) => *number != 0,
            Value::Float(number) => *number != 0.0,
            other => self.built_in_length(other) != Some(0),
        })
    }

    /// Python's `is`, which has to read immutable values.
    pub(super) fn are_identical(&mut self, left: &Value, right: &Value) -> Result<bool> {
        if let Some((stand_in, other)) =
            [(left, right), (right, left)].into_iter().find(|it| self.stands_in_for(it.0).is_some())
        {
            return Ok(self
                .call_special(stand_in, "__is__", [other.clone()])?
                .is_some_and(|it| it.is(&Value::Bool(true))));
        }
        if std::mem::discriminant(left) == std::mem::discriminant(right) {
            self.spend(left.bulk())?;
        }
        Ok(left.is(right))
    }

    /// What containers use: the same object, or `==`.
    #[inline]
    pub fn equals(&mut self, left: &Value, right: &Value) -> Result<bool> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            (Value::Str(a), Value::Str(b)) => self.spend(a.len().min(b.len()) / 128).map(|()| a == b),
            _ if left.reference().is_some() && left.is(right) => Ok(true),
            (Value::Float(_), _) if left.is(right) => Ok(true),
            _ => self.holds(Comparison::Equal, left, right),
        }
    }

    pub fn holds(&mut self, test: Comparison, left: &Value, right: &Value) -> Result<bool> {
        match self.compare(test, left, right)? {
            Value::Bool(truth) => Ok(truth),
            other => self.truthy(&other),
        }
    }

    pub fn compare(&mut self, test: Comparison, left: &Value, right: &Value) -> Result<Value> {
        let mut attempts = [(test, left, right), (test.mirrored(), right, left)];
        if self.is_more_derived(right, left) {
            attempts.reverse();
        }
        for (test, receiver, other) in attempts {
            match self.compare_by_method(test, receiver, other)? {
                Value::NotImplemented => {}
                result => return Ok(result),
            }
        }
        match test {
            Comparison::Equal => Ok(Value::Bool(left.is(right))),
            Comparison::NotEqual => Ok(Value::Bool(!left.is(right))),
            _ => {
                let (symbol, left, right) = (test.symbol(), self.type_name(left), self.type_name(right));
                Err(type_error(format!("'{symbol}' not supported between instances of '{left}' and '{right}'")))
            }
        }
    }

    fn compare_by_method(&mut self, test: Comparison, receiver: &Value, other: &Value) -> Result<Value> {
        if matches!(receiver, Value::Instance(_) | Value::Class(_)) {
            if let Some(result) = self.call_special(receiver, method_name(test), [other.clone()])? {
                return Ok(result);
            }
            if test == Comparison::NotEqual && self.plain(receiver).is(receiver) {
                return match self.call_special(receiver, "__eq__", [other.clone()])? {
                    None | Some(Value::NotImplemented) => Ok(Value::NotImplemented),
                    Some(equal) => Ok(Value::Bool(!self.truthy(&equal)?)),
                };
            }
        }
        self.built_in_compare(test, receiver, other)
    }

    /// Ignores the operands' own special methods. Gives `NotImplemented` where their types do not compare.
    pub fn built_in_compare(&mut self, test: Comparison, left: &Value, right: &Value) -> Result<Value> {
        let (left, right) = (self.plain(left), self.plain(right));
        let is_equality = matches!(test, Comparison::Equal | Comparison::NotEqual);
        let equality = |equal: bool| equal == (test == Comparison::Equal);
        Ok(Value::Bool(match (&left, &right) {
            (a, b) if is_number(a) && is_number(b) => {
                self.spend(a.bulk() + b.bulk())?;
                compare_numbers(a, b).map_or(test == Comparison::NotEqual, |order| test.accepts(order))
            }
            (Value::Str(a), Value::Str(b)) => {
                self.spend(a.len().min(b.len()) / 128)?;
                test.accepts(str::cmp(a, b))
            }
            (Value::Bytes(a), Value::Bytes(b)) => {
                self.spend(a.len().min(b.len()) / 128)?;
                test.accepts(a.cmp(b))
            }
            (Value::Tuple(a), Value::Tuple(b)) | (Value::Slice(a), Value::Slice(b)) => {
                return self.nested(|m| m.compare_sequences(test, a, b));
            }
            (Value::List(a), Value::List(b)) => {
                let (a, b) = (self.arena.list(*a), self.arena.list(*b));
                if is_equality && a.len() != b.len() {
                    return Ok(Value::Bool(equality(false)));
                }
                let (a, b) = (a.clone(), b.clone());
                return self.nested(|m| m.compare_sequences(test, &a, &b));
            }
            (a, b) if is_set_like(a) && is_set_like(b) => self.nested(|m| m.compare_sets(test, a, b))?,
            (Value::Dict(_), Value::Dict(_)) if is_equality => equality(self.nested(|m| m.dicts_equal(&left, &right))?),
            (Value::Range(a), Value::Range(b)) if is_equality => equality(a.essence() == b.essence()),
            (Value::Method(a), Value::Method(b)) if is_equality => equality(all_identical(a, b)),
            _ => return Ok(Value::NotImplemented),
        }))
    }

    fn compare_sequences(&mut self, test: Comparison, left: &[Value], right: &[Value]) -> Result<Value> {
        self.charge(left.len().max(right.len()) / 2);
        for (a, b) in left.iter().zip(right) {
            if !self.equals(a, b)? {
                return match test {
                    Comparison::Equal | Comparison::NotEqual => Ok(Value::Bool(test == Comparison::NotEqual)),
                    _ => self.compare(test, a, b),
                };
            }
        }
        Ok(Value::Bool(test.accepts(left.len().cmp(&right.len()))))
    }

    fn compare_sets(&mut self, test: Comparison, left: &Value, right: &Value) -> Result<bool> {
        let sizes = self.built_in_length(left).cmp(&self.built_in_length(right));
        match test {
            Comparison::NotEqual => return Ok(!self.compare_sets(Comparison::Equal, left, right)?),
            Comparison::Greater | Comparison::GreaterOrEqual => return self.compare_sets(test.mirrored(), right, left),
            _ if !test.accepts(sizes) => return Ok(false),
            _ => {}
        }
        for member in self.collect(left)? {
            self.spend(3)?;
            if !self.contains(right, &member)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn dicts_equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        let [left, right] = [left, right].map(|dict| dict.reference().expect("a dict"));
        if self.arena.table(left).len() != self.arena.table(right).len() {
            return Ok(false);
        }
        self.charge(self.arena.table(left).len());
        for entry in self.arena.table(left).clone().into_entries() {
            let Some(at) = self.find(right, &entry.key)?.position else { return Ok(false) };
            if !self.equals(&entry.value, &self.arena.table(right).entries()[at].value.clone())? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
