//! Calls and returns.

use super::{Frame, Machine, OnReturn};
use crate::bytecode::Op;
use crate::interrupt::{Interrupt, Result, error, type_error};
use crate::limits;
use crate::natives::{self, Arguments, Native};
use crate::value::{Instance, Object, Ref, Table, Type, Value};

impl Machine {
    /// Calls the operand below `count` arguments, of which the last are keywords with these names.
    ///
    /// A native may reach a callback, so it is run with the stack as it was. Unless `on_return` is `Push`,
    /// the callee must be one for which `starts_frame` holds.
    pub(super) fn call(&mut self, count: usize, names: &[Value], on_return: OnReturn) -> Result<()> {
        let at = self.thread.stack.len() - count - 1;
        match self.thread.stack[at].copy() {
            Value::Function(function) => self.enter(function, count, names, on_return),
            Value::Native(native) => self.call_native(native, None, count, names),
            Value::Method(pair) => match &pair[0] {
                Value::Native(native) => self.call_native(native, Some(&pair[1]), count, names),
                &Value::Function(function) => {
                    self.thread.stack[at] = Value::Function(function);
                    self.thread.stack.insert(at + 1, pair[1].copy());
                    self.enter(function, count + 1, names, on_return)
                }
                _ => self.forward(pair.to_vec(), count, names),
            },
            Value::Host(_) if names.is_empty() => {
                self.thread.waiting = count as u32 + 1;
                self.drop_finished_library_frames();
                Err(Box::new(Interrupt::Host))
            }
            Value::Host(call) => {
                Err(type_error(format!("{}() takes no keyword arguments", self.host.calls[call as usize])))
            }
            Value::Type(Type::Type) if count != 1 => self.construct_slowly(Value::Type(Type::Type), count, names),
            Value::Type(kind) => match natives::constructor(kind) {
                Some(native) => self.call_native(native, None, count, names),
                None => Err(type_error(format!("cannot create '{}' instances", kind.name()))),
            },
            Value::Class(class) => self.construct(class, count, names),
            other => match self.special_call(&other, "__call__", []) {
                Some(call) => self.forward(call, count, names),
                None => Err(type_error(format!("'{}' object is not callable", self.type_name(&other)))),
            },
        }
    }

    /// A library function that only returns what the host call gives has no need to stay in the state.
    fn drop_finished_library_frames(&mut self) {
        while let [_, .., Frame { code, pc, base, on_return: OnReturn::Push, generator: None, .. }] =
            &self.thread.frames[..]
            && !code.is_user
            && matches!(code.ops[*pc as usize], Op::Return)
        {
            self.thread.stack.drain(*base as usize..self.thread.stack.len() - self.thread.waiting as usize);
            self.thread.frames.pop();
        }
    }

    /// Replaces the callee on the stack with another and its leading arguments, and calls that.
    fn forward(&mut self, mut call: Vec<Value>, count: usize, names: &[Value]) -> Result<()> {
        if !self.starts_frame(&call[0]) {
            call.insert(0, self.builtin("_call"));
        }
        let (at, leading) = (self.thread.stack.len() - count - 1, call.len() - 1);
        self.thread.stack.splice(at..=at, call);
        self.call(count + leading, names, OnReturn::Push)
    }

    /// Whether calling this does nothing but push one frame.
    fn starts_frame(&self, callee: &Value) -> bool {
        let function = if let Value::Method(pair) = callee { &pair[0] } else { callee };
        matches!(function, Value::Function(at) if !self.arena.function(*at).code.is_generator)
    }

    /// Pushes a frame that makes this call, whatever kind of callee it has.
    pub(super) fn call_in_frame(&mut self, call: Vec<Value>, on_return: OnReturn) -> Result<()> {
        let first = self.thread.stack.len();
        if !self.starts_frame(&call[0]) {
            self.push(self.builtin("_call"));
        }
        self.thread.stack.extend(call);
        self.call(self.thread.stack.len() - first - 1, &[], on_return)
    }

    fn enter(&mut self, function: Ref, count: usize, names: &[Value], on_return: OnReturn) -> Result<()> {
        let at = self.thread.stack.len() - count - 1;
        let code = self.arena.function(function).code.clone();
        self.bind_arguments(function, &code, count, names)?;
        self.thread.stack.remove(at).discard();
        if code.is_generator {
            self.make_generator(code, at);
            return Ok(());
        }
        self.push_frame(Frame { code, pc: 0, base: at as u32, on_return, generator: None, answers: Vec::new() })
    }

    pub(super) fn push_frame(&mut self, frame: Frame) -> Result<()> {
        if self.thread.frames.len() >= limits::CALL_DEPTH {
            self.thread.stack.truncate(frame.base as usize);
            return Err(error("RecursionError", "maximum recursion depth exceeded"));
        }
        self.thread.frames.push(frame);
        Ok(())
    }

    fn call_native(&mut self, native: &Native, receiver: Option<&Value>, count: usize, names: &[Value]) -> Result<()> {
        let mut values = std::mem::take(&mut self.argument_buffer);
        values.extend(receiver.cloned());
        values.extend(self.thread.stack[self.thread.stack.len() - count..].iter().map(Value::copy));
        let (positional, keyword_values) = values.split_at(values.len() - names.len());
        let result = native.invoke(self, Arguments { name: native.name, positional, names, keyword_values });
        values.drain(..).for_each(Value::discard);
        self.argument_buffer = values;

        match result.map_err(|interrupt| *interrupt) {
            Ok(value) => {
                self.replace_operands(count + 1, value);
                Ok(())
            }
            Err(Interrupt::Tail(call)) => {
                self.drop_operands(count + 1);
                self.call_in_frame(call, OnReturn::Push)
            }
            Err(Interrupt::Resume { generator, input }) => {
                self.drop_operands(count + 1);
                self.resume_generator(generator, input, OnReturn::Push)
            }
            Err(other) => Err(Box::new(other)),
        }
    }

    pub(super) fn call_spread(&mut self) -> Result<()> {
        let spread = self.take_operands(2);
        let (Value::List(positional), Value::Dict(keywords)) = (&spread[0], &spread[1]) else {
            unreachable!("the compiler builds a list and a dict")
        };
        let (first, keywords) = (self.thread.stack.len(), self.arena.table(*keywords));
        let names: Vec<Value> = keywords.keys().map(|name| self.plain(name)).collect();
        if names.iter().any(|name| name.as_str().is_none()) {
            return Err(type_error("keywords must be strings"));
        }
        self.thread.stack.extend_from_slice(self.arena.list(*positional));
        self.thread.stack.extend(keywords.entries().iter().map(|entry| entry.value.clone()));
        self.charge((self.thread.stack.len() - first) / 4);

        let result = self.call(self.thread.stack.len() - first, &names, OnReturn::Push);
        if matches!(result.as_ref().map_err(Box::as_ref), Err(Interrupt::Callback(_))) {
            self.thread.stack.truncate(first);
            self.thread.stack.extend(spread);
        }
        result
    }

    fn construct_slowly(&mut self, class: Value, count: usize, names: &[Value]) -> Result<()> {
        self.forward(self.helper_call("_construct", [class]), count, names)
    }

    fn construct(&mut self, at: Ref, count: usize, names: &[Value]) -> Result<()> {
        let class = Value::Class(at);
        if let Some(call) = self.special_call(&class, "__call__", []) {
            return self.forward(call, count, names);
        }
        let initialiser = self.python_attribute(at, "__init__").filter(|found| self.starts_frame(found));
        let is_ordinary = self.payload_type(&class) == Type::Object && self.python_attribute(at, "__new__").is_none();
        let Some(Value::Function(initialiser)) = initialiser.filter(|_| is_ordinary) else {
            return self.construct_slowly(class, count, names);
        };
        let instance = self.new_instance(class, Value::Unbound);
        let callee = self.thread.stack.len() - count - 1;
        self.thread.stack.splice(callee..=callee, [instance.clone(), Value::Function(initialiser), instance]);
        self.enter(initialiser, count + 1, names, OnReturn::Initialise)
    }

    /// `payload` is unbound unless the class derives from a built-in type.
    pub fn new_instance(&mut self, class: Value, payload: Value) -> Value {
        Value::Instance(self.allocate(Object::Instance(Instance { class, attributes: Table::default(), payload })))
    }

    pub(super) fn return_from_frame(&mut self) -> Result<()> {
        let result = self.pop();
        let frame = self.leave_frame();
        if self.thread.frames.is_empty() {
            return Err(Box::new(Interrupt::Finished(result)));
        }
        match frame.on_return {
            _ if frame.generator.is_some() => return self.generator_returned(result, frame.on_return),
            OnReturn::Push => self.push(result),
            OnReturn::Answer => return self.retry(result),
            OnReturn::Initialise if !result.is_none() => {
                return Err(type_error(format!("__init__() should return None, not '{}'", self.type_name(&result))));
            }
            OnReturn::Initialise | OnReturn::Discard | OnReturn::EndLoop | OnReturn::Repeat => {}
        }
        Ok(())
    }

    /// Pops the innermost frame for good.
    pub(super) fn leave_frame(&mut self) -> Frame {
        let frame = self.thread.frames.pop().expect("a running thread");
        self.drop_operands(self.thread.stack.len() - frame.base as usize);
        if let Some(generator) = frame.generator {
            self.finish_generator(generator);
        }
        frame
    }
}
