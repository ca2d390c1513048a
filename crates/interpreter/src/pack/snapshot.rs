//! A value as it is now, in a form that Python can keep, compare and copy from: `(bytes, *objects)`.
//!
//! The objects are those that stay themselves in every copy: classes, functions, and some that compare by identity.

use super::Part;
use super::layout::finish;
use super::ownership::SHARED;
use crate::interrupt::{Result, type_error, unsupported};
use crate::machine::Machine;
use crate::value::{Object, Ref, Value};

const OWNER: u32 = 0;

impl Machine {
    /// A copy of what compares by identity would equal nothing, so those within the tuple `known` are kept.
    pub(crate) fn take_snapshot(&mut self, value: &Value, known: &Value) -> Result<Value> {
        let (mut kept, mut pending) = (Vec::new(), vec![known]);
        while let Some(value) = pending.pop() {
            match value {
                Value::Tuple(items) => pending.extend(items.iter()),
                Value::Instance(_) if self.special(value, "__eq__").is_some() => {}
                Value::Instance(_) | Value::Class(_) | Value::Function(_) => kept.push(value.clone()),
                _ => {}
            }
        }
        self.snapshot_keeping(value, kept)
    }

    fn snapshot_keeping(&mut self, value: &Value, mut kept: Vec<Value>) -> Result<Value> {
        let mut part = Part::default();
        self.scratch.begin(&self.arena);
        self.scratch.is_copy = true;
        kept.iter().filter_map(Value::reference).for_each(|at| self.scratch.mark(at).owner = SHARED);
        self.writer(OWNER, &mut part).value(value);
        self.write_queue(0, OWNER, &mut part);

        let definition = |&at: &Ref| match self.arena.get(at) {
            Object::Class(_) => Some(Value::Class(at)),
            Object::Function(_) => Some(Value::Function(at)),
            _ => None,
        };
        if let Some(first) = self.scratch.queue.iter().find_map(definition) {
            kept.push(first);
            return self.snapshot_keeping(value, kept);
        } else if !part.handles.is_empty() {
            return Err(unsupported("a lock in a specification"));
        }
        finish(&mut part)?;
        let objects = part.imports.iter().filter_map(|&at| kept.iter().find(|it| it.reference() == Some(Ref(at))));
        Value::tuple([Value::Bytes(part.bytes.into())].into_iter().chain(objects.cloned()).collect::<Vec<_>>())
    }

    pub(crate) fn copy_from_snapshot(&mut self, snapshot: &Value) -> Result<Value> {
        let parts = if let Value::Tuple(parts) = snapshot { &parts[..] } else { &[] };
        let [Value::Bytes(bytes), objects @ ..] = parts else { return Err(type_error("that is no snapshot")) };
        let places: Vec<_> = objects.iter().filter_map(|it| Some(it.reference()?.0)).collect();
        Ok(self.unpack_with_imports(bytes, &places))
    }
}
