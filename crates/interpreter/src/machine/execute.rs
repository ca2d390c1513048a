//! What each instruction does. One that may reach a callback leaves its operands in place until it has its result.

use std::rc::Rc;

use super::{Machine, OnReturn, Outcome};
use crate::bytecode::{Code, Op};
use crate::interrupt::{Error, Result, error, value_error};
use crate::natives::display;
use crate::value::{Function, Object, Str, Table, Tuple, Value};

impl Machine {
    pub(super) fn execute(&mut self, op: Op) -> Result<()> {
        match op {
            Op::Constant(_) | Op::Pop | Op::StoreLocal(_) | Op::ClearLocal(_) | Op::Jump(_) | Op::Loop(_) => {
                unreachable!("see `quick`")
            }
            Op::Copy(depth) => self.push(self.peek(depth as usize).clone()),
            Op::Swap(depth) => {
                let size = self.thread.stack.len();
                self.thread.stack.swap(size - 1, size - depth as usize);
            }

            Op::LoadLocal(slot) | Op::LoadCell(slot) => {
                let value = match self.local(slot) {
                    Value::Cell(cell) => self.arena.cell(*cell),
                    value => value,
                };
                if value.is_unbound() {
                    return Err(self.unbound_local(slot).into());
                }
                self.push(self.usable(value.clone())?);
            }
            Op::MakeCell(slot) => {
                let content = std::mem::take(self.local_mut(slot));
                *self.local_mut(slot) = Value::Cell(self.allocate(Object::Cell(content)));
            }
            Op::StoreCell(slot) | Op::ClearCell(slot) => {
                let value = if matches!(op, Op::StoreCell(_)) { self.pop() } else { Value::Unbound };
                let cell = self.local(slot).reference().expect("a cell");
                *self.arena.cell_mut(cell) = value;
            }
            Op::LoadGlobal(slot) => self.push(self.load_global(self.frame().code.module, slot)?),
            Op::StoreGlobal(slot) => {
                let value = self.pop();
                self.store_global(self.frame().code.module, slot, value);
            }
            Op::DeleteGlobal(slot) => self.delete_global(self.frame().code.module, slot)?,
            Op::TryClassName(name) => {
                let namespace = self.arena.plain(self.local(0)).reference().expect("a class body's namespace");
                if let Some(value) = self.arena.table(namespace).get_name(&self.name_at(name)) {
                    self.push(value.clone());
                    self.frame_mut().pc += 1;
                }
            }
            Op::LoadHelper(name) => self.push(self.builtin(&self.name_at(name))),
            Op::Import(name) => self.push(self.import(&self.name_at(name))),
            Op::ImportFrom(name) => self.push(self.import_from(self.peek(1), &self.name_at(name))?),

            Op::LoadAttribute(name) => {
                let outcome = self.get_attribute(&self.operand(1), &self.name_at(name))?;
                return self.conclude(1, outcome, OnReturn::Push);
            }
            Op::StoreAttribute(name) => {
                let outcome = self.set_attribute(&self.operand(1), &self.name_at(name), Some(self.operand(2)))?;
                return self.conclude(2, outcome, OnReturn::Discard);
            }
            Op::DeleteAttribute(name) => {
                let outcome = self.set_attribute(&self.operand(1), &self.name_at(name), None)?;
                return self.conclude(1, outcome, OnReturn::Discard);
            }
            Op::LoadItem => {
                let outcome = self.get_item(&self.operand(2), &self.operand(1))?;
                return self.conclude(2, outcome, OnReturn::Push);
            }
            Op::StoreItem => {
                let outcome = self.set_item(&self.operand(2), &self.operand(1), Some(self.operand(3)))?;
                return self.conclude(3, outcome, OnReturn::Discard);
            }
            Op::DeleteItem => {
                let outcome = self.set_item(&self.operand(2), &self.operand(1), None)?;
                return self.conclude(2, outcome, OnReturn::Discard);
            }

            Op::Not => return self.apply_one(|m, value| Ok(Value::Bool(!m.truthy(value)?))),
            Op::Unary(operator) => return self.apply_one(|m, value| m.unary(operator, value)),
            Op::Binary(operator) => return self.apply_two(|m, a, b| m.binary(operator, a, b)),
            Op::InPlace(operator) => return self.apply_two(|m, a, b| m.in_place(operator, a, b)),
            Op::Compare(test) => return self.apply_two(|m, a, b| m.compare(test, a, b)),
            Op::Is(wanted) => return self.apply_two(|m, a, b| Ok(Value::Bool(m.are_identical(a, b)? == wanted))),
            Op::In(wanted) => return self.apply_two(|m, a, b| Ok(Value::Bool(m.contains(b, a)? == wanted))),

            Op::JumpIf(wanted, target) | Op::JumpIfOrPop(wanted, target) => {
                let jumps = self.truthy(&self.operand(1))? == wanted;
                if jumps {
                    self.frame_mut().pc = target;
                }
                if !jumps || matches!(op, Op::JumpIf(..)) {
                    self.pop();
                }
            }
            Op::Iterate => return self.begin_loop(),
            Op::Next(exit) => return self.continue_loop(exit),

            Op::BuildTuple(count) => {
                let first = self.thread.stack.len() - count as usize;
                self.reserve_items(count as usize, count as usize)?;
                let tuple = Value::tuple(self.thread.stack.drain(first..).collect::<Rc<[Value]>>())?;
                self.push(tuple);
            }
            Op::BuildList(count) => {
                let items = self.take_operands(count as usize);
                let list = self.new_list(items)?;
                self.push(list);
            }
            Op::BuildSet(count) => return self.build_table(count as usize, 1),
            Op::BuildDict(count) => return self.build_table(count as usize, 2),
            Op::BuildSlice => {
                let slice = Value::Slice(Tuple::new(self.take_operands(3))?);
                self.push(slice);
            }
            Op::BuildString(count) => {
                let pieces = self.take_operands(count as usize);
                let texts = || pieces.iter().filter_map(Value::as_str);
                self.reserve_bytes(texts().fold(0, |bytes, text| text.len().saturating_add(bytes)))?;
                self.push(Value::text(texts().collect::<String>()));
            }
            Op::Format(conversion, _) => {
                return self.apply_two(|m, value, spec| {
                    display::interpolate(m, value, conversion, spec.as_str().expect("a format specification"))
                });
            }
            Op::Append(depth) => {
                let item = self.pop();
                let list = self.peek(depth as usize).reference().expect("a list");
                self.reserve_items(1, self.arena.list(list).len() + 1)?;
                self.arena.list_mut(list).push(item);
            }
            Op::AddMember(depth) => {
                let set = self.peek(depth as usize + 1).reference().expect("a set");
                self.insert(set, self.operand(1), Value::None)?;
                self.drop_operands(1);
            }
            Op::AddEntry(depth) => {
                let dict = self.peek(depth as usize + 2).reference().expect("a dict");
                self.insert(dict, self.operand(2), self.operand(1))?;
                self.drop_operands(2);
            }
            Op::Extend => {
                let items = self.collect(&self.operand(1))?;
                self.pop();
                let list = self.peek(1).reference().expect("a list");
                self.reserve_items(items.len(), self.arena.list(list).len() + items.len())?;
                self.arena.list_mut(list).extend(items);
            }
            Op::Unpack(count) => return self.unpack(count as usize),
            Op::UnpackAround { before, after } => return self.unpack_around(before.into(), after.into()),

            Op::Call(count) => return self.call(count as usize, &[], OnReturn::Push),
            Op::CallNamed { count, names } => {
                let Value::Tuple(names) = self.frame().code.constants[names as usize].clone() else {
                    unreachable!("keyword names are a tuple")
                };
                return self.call(count.into(), &names, OnReturn::Push);
            }
            Op::CallSpread => return self.call_spread(),
            Op::MakeFunction(code) => self.make_function(self.codes[code as usize].clone()),
            Op::Return => return self.return_from_frame(),
            Op::Yield => self.suspend_generator(),

            Op::Try(handler) => self.push(Value::Handler(handler)),
            Op::MatchException => {
                return self.apply_one(|m, class| m.handled_exception_matches(class).map(Value::Bool));
            }
            Op::LoadException => self.push(self.handled_exception().expect("an exception being handled")),
            Op::Raise => return Err(self.raise(&self.operand(1))?),
            Op::RaiseAgain => return Err(self.raise_again()),
            Op::EnterWith => return self.enter_with(),
        }
        Ok(())
    }

    pub(super) fn operand(&self, depth: usize) -> Value {
        self.peek(depth).copy()
    }

    pub(super) fn name_at(&self, index: u32) -> Str {
        self.frame().code.names[index as usize].clone()
    }

    fn local(&self, slot: u32) -> &Value {
        &self.thread.stack[(self.frame().base + slot) as usize]
    }

    fn local_mut(&mut self, slot: u32) -> &mut Value {
        let at = self.frame().base + slot;
        &mut self.thread.stack[at as usize]
    }

    fn unbound_local(&self, slot: u32) -> Error {
        let code = &self.frame().code;
        let name = &code.locals[slot as usize];
        if code.captures.iter().any(|&(_, here)| here == slot) {
            let problem = "where it is not associated with a value in enclosing scope";
            return Error::new("NameError", format!("cannot access free variable '{name}' {problem}"));
        }
        let message = format!("cannot access local variable '{name}' where it is not associated with a value");
        let is_also_global = self.global(code.module, name).is_some();
        Error::new("UnboundLocalError", message)
            .hinting(is_also_global.then(|| format!("Did you forget 'global {name}'?")))
    }

    #[inline]
    fn apply_one(&mut self, operation: impl FnOnce(&mut Self, &Value) -> Result<Value>) -> Result<()> {
        let result = operation(self, &self.operand(1))?;
        self.replace_operands(1, result);
        Ok(())
    }

    #[inline]
    fn apply_two(&mut self, operation: impl FnOnce(&mut Self, &Value, &Value) -> Result<Value>) -> Result<()> {
        let result = operation(self, &self.operand(2), &self.operand(1))?;
        self.replace_operands(2, result);
        Ok(())
    }

    #[inline]
    fn conclude(&mut self, operands: usize, outcome: Outcome, on_return: OnReturn) -> Result<()> {
        self.drop_operands(operands);
        match outcome {
            Outcome::Value(_) if on_return == OnReturn::Discard => {}
            Outcome::Value(value) => self.push(value),
            Outcome::Call(call) => self.call_in_frame(call, on_return)?,
        }
        Ok(())
    }

    /// A set from `count` operands, or a dict from `count` pairs.
    fn build_table(&mut self, count: usize, width: usize) -> Result<()> {
        let mut table = Table::from_entries(Vec::with_capacity(count));
        for depth in (1..=count).rev().map(|entry| entry * width) {
            let value = if width == 2 { self.operand(depth - 1) } else { Value::None };
            self.insert_into(&mut table, self.operand(depth), value)?;
        }
        let built = if width == 2 { self.new_dict(table)? } else { self.new_set(table)? };
        self.replace_operands(count * width, built);
        Ok(())
    }

    fn unpack(&mut self, count: usize) -> Result<()> {
        let items = self.collect_for_unpacking(&self.operand(1), Some(count + 1))?;
        if items.len() > count {
            return Err(value_error(format!("too many values to unpack (expected {count})")));
        } else if items.len() < count {
            return Err(value_error(format!("not enough values to unpack (expected {count}, got {})", items.len())));
        }
        self.pop();
        self.thread.stack.extend(items.into_iter().rev());
        Ok(())
    }

    fn unpack_around(&mut self, before: usize, after: usize) -> Result<()> {
        let mut items = self.collect_for_unpacking(&self.operand(1), None)?;
        let (least, got) = (before + after, items.len());
        if got < least {
            return Err(value_error(format!("not enough values to unpack (expected at least {least}, got {got})")));
        }
        let middle = self.new_list(items.drain(before..got - after).collect())?;
        items.insert(before, middle);
        self.pop();
        self.thread.stack.extend(items.into_iter().rev());
        Ok(())
    }

    fn make_function(&mut self, code: Rc<Code>) {
        let mut bound = self.take_operands(code.defaults.len());
        bound.extend(code.captures.iter().map(|&(outer, _)| self.local(outer).clone()));
        let function =
            self.allocate(Object::Function(Box::new(Function { code, bound, attributes: Table::default() })));
        self.push(Value::Function(function));
    }

    fn enter_with(&mut self) -> Result<()> {
        let manager = self.pop();
        for name in ["__exit__", "__enter__"] {
            let Some(call) = self.special_call(&manager, name, []) else {
                let problem = "object does not support the context manager protocol";
                let is_half = self.special(&manager, "__enter__").is_some();
                let detail = if is_half { " (missed __exit__ method)" } else { "" };
                return Err(error("TypeError", format!("'{}' {problem}{detail}", self.type_name(&manager))));
            };
            let mut parts = call.into_iter();
            let callee = parts.next().expect("a callee");
            self.push(parts.try_fold(callee, Value::method)?);
        }
        Ok(())
    }
}
