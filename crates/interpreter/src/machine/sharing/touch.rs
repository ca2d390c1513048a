//! What the running thread's next instruction does to shared memory.

use std::rc::Rc;

use super::rewrites::{Rewrites, Scope};
use crate::bytecode::{Code, Op};
use crate::machine::{Machine, OnReturn, quick_hash};
use crate::natives::Native;
use crate::value::{Object, Value};

pub struct Touch {
    /// A module's globals are a list, by slot.
    pub object: Value,
    /// The attribute, slot, index or key, and `Ellipsis` for the length. `None` stands for the whole object.
    pub key: Option<Value>,
    pub is_write: bool,
    /// The classes in which an attribute is looked for, since the object does not have it.
    pub(super) classes: Vec<Value>,
    /// It loads or stores one variable and does nothing else, so it can go through a store buffer.
    pub(super) is_plain: bool,
    /// Another thread's step could make a difference to it, or it to such a step.
    pub(super) is_contested: bool,
    /// The switch point before it is a fine one, which traces may leave out.
    pub(super) is_fine: bool,
    /// The object is only within the operands, and the instruction may never look at it.
    pub(super) is_guess: bool,
    /// It may put one of the thread's own objects where others reach it.
    pub(super) publishes: bool,
}

const MUTATORS: &str = "append extend insert remove pop clear sort reverse add discard update popitem setdefault \
    difference_update intersection_update symmetric_difference_update __setitem__ __delitem__ __iadd__ __imul__ \
    __ior__ __iand__ __isub__ __ixor__ setattr delattr __setattr__ __delattr__ next __next__ send throw close";
/// These do not look inside what they are given, beyond the object that they work on.
const SHALLOW: &str = "append insert setdefault get pop copy __setitem__ __getitem__ len";
const BLIND: &str = "isinstance issubclass type id callable iter super keys values items";
const REFLECTIVE: &str =
    "getattr hasattr setattr delattr vars dir __setattr__ __delattr__ __getattribute__ _copy_instance";

fn is_among(names: &str, native: &Native) -> bool {
    names.split(' ').any(|name| name == native.name)
}

/// The first that a template reads, as in `'{0.balance}'`.
fn attribute_in(template: &str) -> Option<&str> {
    template.split('{').skip(1).find_map(|field| field.split(['}', ':', '!']).next()?.split('.').nth(1))
}

impl Touch {
    pub(super) fn whole(object: Value, is_write: bool) -> Self {
        Self {
            object,
            key: None,
            is_write,
            classes: Vec::new(),
            is_plain: false,
            is_contested: true,
            is_fine: false,
            is_guess: false,
            publishes: is_write,
        }
    }

    pub(super) fn or_finely(self, is_contested: bool) -> Self {
        Self { is_fine: is_contested && !self.is_contested, is_contested: is_contested || self.is_contested, ..self }
    }

    fn length(object: Value) -> Self {
        Self { key: Some(Value::Ellipsis), ..Self::whole(object, false) }
    }

    fn variable(object: Value, key: Value, stored: Option<&Value>, is_contested: bool) -> Self {
        let (is_write, publishes) = (stored.is_some(), stored.is_some_and(Value::holds_objects));
        Self { key: Some(key), is_plain: true, is_contested, publishes, ..Self::whole(object, is_write) }
    }
}

impl Machine {
    pub(super) fn next_touch(&mut self) -> Option<Touch> {
        self.next_touch_of_any_object().filter(|touch| self.is_shared_object(&touch.object))
    }

    /// Code of the host's own library touches nothing: it says for itself where threads may switch.
    pub(super) fn next_touch_of_any_object(&mut self) -> Option<Touch> {
        let (code, pc) = (&self.frame().code, self.frame().pc);
        if matches!(code.ops[pc as usize], Op::Return) && self.frame().on_return == OnReturn::Answer {
            return self.touch_of_retry();
        } else if self.modules[code.module as usize].is_system {
            return None;
        }
        let code = code.clone();
        let rewrites = self.sharing.rewrites.clone().unwrap_or_else(|| Rc::new(Rewrites::of(self)));
        self.sharing.rewrites = Some(rewrites.clone());
        let op = code.ops[pc as usize];
        let touch = match op {
            Op::LoadGlobal(slot) | Op::StoreGlobal(slot) | Op::DeleteGlobal(slot)
                if self.is_own_module(code.module) =>
            {
                self.touch_own_global(op, (code.module, slot), &rewrites)
            }
            Op::LoadAttribute(name) | Op::StoreAttribute(name) | Op::DeleteAttribute(name) | Op::ImportFrom(name)
                if let Some(global) = self.own_global(self.peek(1), &code.names[name as usize]) =>
            {
                self.touch_own_global(op, global, &rewrites)
            }
            Op::LoadGlobal(slot) | Op::StoreGlobal(slot) | Op::DeleteGlobal(slot) if code.is_user => {
                self.touch_global(&code, op, slot, &rewrites)
            }
            Op::LoadCell(slot) | Op::StoreCell(slot) | Op::ClearCell(slot) => {
                let cell = self.thread.stack[(self.frame().base + slot) as usize].clone();
                let is_steady = matches!(op, Op::LoadCell(_))
                    && !self.arena.cell(cell.reference()?).is_unbound()
                    && !rewrites.is_rewritten(Scope::Cell, &code.locals[slot as usize]);
                self.touch_variable(op, cell, Value::None, !is_steady)
            }
            Op::LoadAttribute(name) | Op::StoreAttribute(name) | Op::DeleteAttribute(name) => {
                self.touch_attribute(&code, op, name, &rewrites)?
            }
            _ => self.touch_operands(op)?,
        };
        Some(touch)
    }

    /// The end of a callback starts the caller's instruction again, which may only now have its effect.
    fn touch_of_retry(&mut self) -> Option<Touch> {
        let callback = self.thread.frames.pop()?;
        let slots = self.thread.stack.split_off(callback.base as usize);
        self.frame_mut().pc -= 1;
        let touch = self.next_touch();
        self.frame_mut().pc += 1;
        self.thread.stack.extend(slots);
        self.thread.frames.push(callback);
        touch.map(|touch| Touch { is_plain: false, is_contested: touch.is_write, ..touch })
    }

    pub(super) fn touch_variable(&self, op: Op, object: Value, key: Value, is_contested: bool) -> Touch {
        let stored = match op {
            Op::StoreGlobal(_) | Op::StoreCell(_) => Some(self.peek(1)),
            Op::StoreAttribute(_) => Some(self.peek(2)),
            Op::StoreItem => Some(self.peek(3)),
            Op::DeleteGlobal(_) | Op::ClearCell(_) | Op::DeleteAttribute(_) => {
                return Touch { key: Some(key), ..Touch::whole(object, true) };
            }
            _ => None,
        };
        Touch::variable(object, key, stored, is_contested)
    }

    fn touch_global(&self, code: &Code, op: Op, slot: u32, rewrites: &Rewrites) -> Touch {
        let (globals, name) = (self.modules[code.module as usize].globals, self.global_name(code.module, slot));
        let uses = rewrites.uses(Scope::Global(code.module), &name);
        let is_unbound = self.arena.list(globals)[slot as usize].is_unbound();
        let is_contested = uses.is_stored_in_function
            || match (&*code.name, op) {
                ("<module>", Op::LoadGlobal(_)) => false,
                ("<module>", _) => uses.is_loaded_in_function,
                _ if !self.is_top_level_a_thread => false,
                _ if is_unbound => self.modules[code.module as usize].names.entries()[slot as usize].value.is_unbound(),
                _ => rewrites.is_rewritten(Scope::Global(code.module), &name),
            };
        // It is a builtin for now, but the top level will give the name another meaning.
        let is_yet_to_be_hidden = is_unbound
            && self.is_top_level_a_thread
            && &*code.name != "<module>"
            && rewrites.is_stored(Scope::Global(code.module), &name);
        self.touch_variable(op, Value::List(globals), Value::Int(slot.into()), is_contested)
            .or_finely(is_yet_to_be_hidden)
    }

    fn touch_operands(&self, op: Op) -> Option<Touch> {
        let operands = |count: usize| &self.thread.stack[self.thread.stack.len() - count..];
        let read = |count: usize| self.touch_within(operands(count), !matches!(op, Op::In(_) | Op::InPlace(_)));
        match op {
            // Assigning to a slice reads all of the value.
            Op::StoreItem
                if matches!(self.peek(1), Value::Slice(_))
                    && !self.is_shared_object(self.arena.plain(self.peek(2))) =>
            {
                let source = self.collection(self.peek(3)).or_else(|| self.source_of(self.peek(3)))?;
                Some(Touch { is_fine: true, ..Touch::whole(source, false) })
            }
            Op::LoadItem | Op::StoreItem | Op::DeleteItem => {
                let object = self.collection(self.peek(2))?;
                Some(match self.place_in(&object, self.peek(1)) {
                    Some(key) if !matches!(op, Op::DeleteItem) => self.touch_variable(op, object, key, true),
                    _ => Touch::whole(object, !matches!(op, Op::LoadItem)),
                })
            }
            Op::Not | Op::JumpIf(..) | Op::JumpIfOrPop(..) => self.collection(self.peek(1)).map(Touch::length),
            Op::Iterate if !matches!(self.peek(1), Value::List(_)) => self.collection(self.peek(1)).map(Touch::length),
            Op::Next(_) => self.touch_iterator(self.peek(2)),
            Op::InPlace(_) => {
                let changed = self.collection(self.peek(2)).filter(|it| self.is_shared_object(it));
                changed.map(|object| Touch::whole(object, true)).or_else(|| read(1))
            }
            Op::Extend | Op::Unpack(_) | Op::UnpackAround { .. } => {
                self.collection(self.peek(1)).map(|object| Touch::whole(object, false))
            }
            Op::Binary(_) | Op::Compare(_) | Op::In(_) | Op::Format(..) => read(2),
            Op::Call(count) => self.touch_call(operands(count as usize + 1)),
            Op::CallNamed { count, .. } => self.touch_call(operands(count as usize + 1)),
            Op::CallSpread => {
                let arguments = self.arena.list(self.peek(2).reference()?);
                self.touch_call(&[&[self.operand(3)], &arguments[..]].concat())
            }
            _ => None,
        }
    }

    /// The list, dict or set that holds this value's items.
    pub(super) fn collection(&self, value: &Value) -> Option<Value> {
        match *self.arena.plain(value) {
            Value::List(at) => Some(Value::List(at)),
            Value::Set(at) => Some(Value::Set(at)),
            Value::Dict(at) | Value::Keys(at) | Value::Values(at) | Value::Items(at) => Some(Value::Dict(at)),
            _ => None,
        }
    }

    /// The one name of an item, where finding it runs no Python.
    fn place_in(&self, collection: &Value, key: &Value) -> Option<Value> {
        match *collection {
            Value::List(at) => {
                let (index, length) = (key.as_int()?, self.arena.list(at).len() as i64);
                (-length..length).contains(&index).then(|| Value::Int(index.rem_euclid(length)))
            }
            Value::Dict(at) => {
                let has_twin = self.arena.table(at).position(quick_hash(key)?, |_, other| !other.is(key)).is_some();
                (!has_twin).then(|| key.clone())
            }
            _ => None,
        }
    }

    fn touch_iterator(&self, source: &Value) -> Option<Touch> {
        match *source {
            Value::Generator(at) | Value::Iterator(at) if self.is_shared(at) => {
                Some(Touch::whole(source.clone(), true))
            }
            Value::Iterator(at) => match self.arena.get(at) {
                Object::Iterator(source, _) => self.touch_iterator(source),
                _ => None,
            },
            _ => self.collection(source).map(|object| Touch::whole(object, false)),
        }
    }

    /// A function in Python makes its own accesses, so only a native counts.
    fn touch_call(&self, call: &[Value]) -> Option<Touch> {
        let (native, operands) = match &call[0] {
            Value::Native(native) => (*native, call[1..].to_vec()),
            Value::Type(kind) => (crate::natives::constructor(*kind)?, call[1..].to_vec()),
            Value::Method(pair) => return self.touch_call(&[&pair[..], &call[1..]].concat()),
            _ => return None,
        };
        let (first, is_write) = (operands.first().filter(|_| !is_among(BLIND, native))?, is_among(MUTATORS, native));
        let subject = match first {
            Value::Generator(_) | Value::Iterator(_) if is_write => return self.touch_iterator(first),
            _ if self.is_unshared(first) => return None,
            Value::Instance(_) | Value::Class(_) if is_among(REFLECTIVE, native) => {
                let whole = Touch::whole(first.clone(), is_write);
                let Some(key @ Value::Str(name)) = operands.get(1) else { return Some(whole) };
                return Some(self.through_classes(Touch { key: Some(key.clone()), ..whole }, name));
            }
            Value::Module(_) if is_among(REFLECTIVE, native) => {
                let (module, slot) = self.own_global(first, operands.get(1)?.as_str()?)?;
                let whole = Touch::whole(Value::List(self.globals_list(module)), is_write);
                return Some(Touch { key: Some(Value::Int(slot.into())), ..whole });
            }
            Value::Str(template)
                if native.name == "format"
                    && let Some(name) = attribute_in(template) =>
            {
                let objects = operands.iter().filter(|it| matches!(it, Value::Instance(_) | Value::Class(_)));
                let mut touches = objects.map(|it| self.through_classes(Touch::whole(it.clone(), false), &name.into()));
                let found = touches.find(|touch| self.is_shared_object(&touch.object));
                return found.or_else(|| self.touch_within(&operands, true));
            }
            _ => self.collection(first).filter(|it| self.is_shared_object(it)),
        };
        match subject {
            Some(object) if native.name == "len" => Some(Touch::length(object)),
            Some(object) => Some(Touch::whole(object, is_write)),
            None if is_among(SHALLOW, native) => None,
            None => self.touch_within(&operands, !is_write),
        }
    }
}
