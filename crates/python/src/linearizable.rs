//! The host's part of `library/_linearizable.py`.

use tessera_interpreter::interrupt::{Interrupt, refuse};
use tessera_interpreter::machine::Machine;
use tessera_interpreter::value::Value;
use tessera_kernel::guest::{CallMark, Labels};

use crate::Python;
use crate::calls::is_true;
use crate::picture::Walk;

/// The class of the failure.
pub const NOT_LINEARIZABLE: &str = "NotLinearizable";

const MODULE: &str = "_linearizable";

/// Gives the id of the code of `_checked_call`.
pub fn load(machine: &mut Machine) -> u32 {
    machine.load_overlay(MODULE);
    let function = machine.library_global(MODULE, "_checked_call").and_then(|it| it.reference());
    machine.arena.function(function.expect("the library defines it")).code.id
}

impl Python {
    /// What a reader knows it as.
    pub(crate) fn brief_text(&mut self, value: &Value) -> String {
        Walk::new(self, &mut Labels::default()).text(value, "", 0)
    }

    /// The object itself, for one that is wrapped.
    pub(crate) fn unwrapped<'a>(&'a self, value: &'a Value) -> &'a Value {
        let is_wrapper = matches!(value, Value::Instance(_)) && self.attribute(value, "_history").is_some();
        is_wrapper.then(|| self.attribute(value, "__wrapped__")).flatten().unwrap_or(value)
    }

    /// For a thread that is about to take a step. See `_checked_call`.
    pub(crate) fn begin_waiting_calls(&mut self) {
        let (Some(code), thread) = (self.checked_call, &self.machine.thread) else { return };
        let depths = thread.codes().enumerate().filter(|frame| frame.1.id == code).map(|frame| frame.0);
        let locals = depths.flat_map(|depth| self.machine.frame_info(thread, depth).locals);
        let calls: Vec<_> = locals.filter(|local| &*local.0 == "call").map(|local| local.1).collect();
        calls.iter().for_each(|call| self.begin_call(call));
    }

    pub(crate) fn begin_call(&mut self, call: &Value) {
        if self.attribute(call, "has_begun").is_some_and(|it| !is_true(it)) {
            let add = self.machine.library_global(MODULE, "_add_to_pending").expect("it is loaded");
            self.machine.call_aside(vec![add, call.clone()]);
            self.mark_call(call, None, false);
        }
    }

    /// Without a result, the call begins.
    pub(crate) fn mark_call(&mut self, call: &Value, result: Option<&Value>, raises: bool) {
        if self.open.call_marks.is_some() {
            let result = result.map(|it| if raises { self.machine.type_name(it).into() } else { self.brief_text(it) });
            let mark = CallMark { call: self.text_of_call(call).unwrap_or_default(), result, raises };
            self.open.call_marks.get_or_insert_default().push(mark);
        }
    }

    fn text_of_call(&mut self, call: &Value) -> Option<String> {
        let Value::Tuple(row) = self.attribute(call, "row")?.clone() else { return None };
        let [_, name, Value::Tuple(plain), Value::Tuple(named)] = &row[..] else { return None };
        let mut texts: Vec<_> = plain.iter().map(|it| self.brief_text(it)).collect();
        for pair in named.iter() {
            let Value::Tuple(pair) = pair else { return None };
            texts.push(format!("{}={}", pair[0].as_str()?, self.brief_text(&pair[1])));
        }
        Some(format!("{}({})", name.as_str()?, texts.join(", ")))
    }

    pub(crate) fn not_linearizable(&mut self, call: &Value, result: &Value, allowed: &Value) -> Box<Interrupt> {
        let (call, result) = (self.text_of_call(call).unwrap_or_default(), self.brief_text(result));
        let allowed = allowed.as_str().unwrap_or_default();
        refuse(NOT_LINEARIZABLE, format!("{call} returns {result}, and the specification allows only {allowed}"))
    }
}
