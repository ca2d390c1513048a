//! Matches a call's arguments with a function's parameters.

use super::{Machine, closest};
use crate::bytecode::Code;
use crate::interrupt::{Error, Result, type_error};
use crate::value::{Ref, Table, Value};

impl Machine {
    /// Turns the `count` arguments at the top of the stack into the function's locals.
    pub(super) fn bind_arguments(&mut self, function: Ref, code: &Code, count: usize, names: &[Value]) -> Result<()> {
        let base = self.thread.stack.len() - count;
        let signature = code.signature;
        if names.is_empty() && count == signature.positional && count == signature.slots() {
            self.thread.stack.resize_with(base + code.locals.len(), Value::default);
        } else {
            self.rearrange(function, code, count - names.len(), names)?;
        }
        let cells = &self.arena.function(function).bound[code.defaults.len()..];
        for (&(_, slot), cell) in code.captures.iter().zip(cells) {
            self.thread.stack[base + slot as usize] = cell.clone();
        }
        Ok(())
    }

    fn rearrange(&mut self, function: Ref, code: &Code, given: usize, names: &[Value]) -> Result<()> {
        let signature = code.signature;
        let keyword_values = self.take_operands(names.len());
        let base = self.thread.stack.len() - given;
        let surplus = self.take_operands(given.saturating_sub(signature.positional));
        self.thread.stack.resize_with(base + code.locals.len(), Value::default);
        let further = bind_keywords(code, &mut self.thread.stack[base..], names, keyword_values)?;

        if signature.has_rest {
            self.thread.stack[base + signature.named()] = self.new_tuple(surplus)?;
        } else if !surplus.is_empty() {
            let keyword_only = &self.thread.stack[base + signature.positional..base + signature.named()];
            return Err(type_error(too_many(code, given, keyword_only.iter().filter(|it| !it.is_unbound()).count())));
        }
        if signature.has_keywords {
            self.thread.stack[base + signature.slots() - 1] = self.new_dict(further)?;
        }
        let slots = &mut self.thread.stack[base..];
        for (&slot, default) in code.defaults.iter().zip(&self.arena.function(function).bound) {
            if slots[slot as usize].is_unbound() {
                slots[slot as usize] = default.clone();
            }
        }
        require(code, slots, 0..signature.positional, "positional")?;
        require(code, slots, signature.positional..signature.named(), "keyword-only")
    }
}

/// Returns the keywords that go to `**kwargs`.
fn bind_keywords(code: &Code, slots: &mut [Value], names: &[Value], values: Vec<Value>) -> Result<Table> {
    let (signature, function) = (code.signature, &code.qualified_name);
    let parameters = &code.locals[..signature.named()];
    let mut further = Table::default();
    for (name, value) in names.iter().zip(values) {
        let Value::Str(name) = name else { unreachable!("keywords are strings") };
        match parameters.iter().position(|parameter| parameter == name) {
            Some(slot) if slot >= signature.positional_only => {
                if !std::mem::replace(&mut slots[slot], value).is_unbound() {
                    return Err(type_error(format!("{function}() got multiple values for argument '{name}'")));
                }
            }
            _ if signature.has_keywords => further.set_name(name, value),
            Some(_) => {
                let problem = "got some positional-only arguments passed as keyword arguments";
                let is_passed = |parameter: &&str| names.iter().any(|name| name.as_str() == Some(parameter));
                let misused: Vec<_> =
                    parameters[..signature.positional_only].iter().map(|it| &**it).filter(is_passed).collect();
                return Err(type_error(format!("{function}() {problem}: '{}'", misused.join(", "))));
            }
            None => {
                let message = format!("{function}() got an unexpected keyword argument '{name}'");
                return Err(Error::new("TypeError", message).hinting(closest(name, parameters.iter().cloned())).into());
            }
        }
    }
    Ok(further)
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

fn too_many(code: &Code, given: usize, keyword_only: usize) -> String {
    let most = code.signature.positional;
    let least = most - code.defaults.iter().filter(|&&slot| (slot as usize) < most).count();
    let takes = match least == most {
        true => format!("{most} positional argument{}", plural(most)),
        false => format!("from {least} to {most} positional arguments"),
    };
    let given = match (given, keyword_only) {
        (1, 0) => "1 was".into(),
        (_, 0) => format!("{given} were"),
        (_, named) => {
            format!(
                "{given} positional argument{} (and {named} keyword-only argument{}) were",
                plural(given),
                plural(named)
            )
        }
    };
    format!("{}() takes {takes} but {given} given", code.qualified_name)
}

fn require(code: &Code, slots: &[Value], range: std::ops::Range<usize>, kind: &str) -> Result<()> {
    let missing: Vec<_> =
        range.filter(|&at| slots[at].is_unbound()).map(|at| format!("'{}'", code.locals[at])).collect();
    let listed = match missing.as_slice() {
        [] => return Ok(()),
        [only] => only.clone(),
        [first, second] => format!("{first} and {second}"),
        [others @ .., last] => format!("{}, and {last}", others.join(", ")),
    };
    let (function, count) = (&code.qualified_name, missing.len());
    Err(type_error(format!("{function}() missing {count} required {kind} argument{}: {listed}", plural(count))))
}
