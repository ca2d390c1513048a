//! Raising, unwinding, and describing an exception that nobody caught.

use super::{Machine, OnReturn};
use crate::interrupt::{Error, Interrupt, Result, error, type_error};
use crate::value::{Ref, Str, Value};

/// Why a thread cannot go on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Failure {
    pub class: String,
    pub is_assertion: bool,
    /// It read an attribute that `heap` does not have.
    pub is_unset_heap_attribute: bool,
    /// For a `SystemExit`.
    pub exit_status: Option<u8>,
    /// It met something that Tessera lacks, or one of Tessera's own limits.
    pub is_unsupported: bool,
    /// What `str` gives, and any advice.
    pub message: String,
    /// The user's functions and lines, outermost first.
    pub frames: Vec<(Str, u32)>,
    /// The exception from which this one was raised.
    pub cause: Option<Box<Failure>>,
}

impl Failure {
    /// The last line of a traceback.
    pub fn headline(&self) -> String {
        if self.message.is_empty() { self.class.clone() } else { format!("{}: {}", self.class, self.message) }
    }
}

const CAUSES_SHOWN: usize = 3;

impl Machine {
    pub(super) fn instantiate(&mut self, error: Error) -> Value {
        let exception = self.new_instance(self.builtin(error.class), Value::Unbound);
        let arguments = Value::tuple(error.arguments).unwrap_or(Value::None);
        for (name, value) in [("args", arguments)].into_iter().chain(error.attributes) {
            self.annotate(&exception, name, value);
        }
        exception
    }

    fn annotate(&mut self, exception: &Value, name: &str, value: Value) {
        self.arena.table_mut(exception.reference().expect("an exception")).set_name(&name.into(), value);
    }

    fn annotation(&self, exception: &Value, name: &str) -> Option<&Value> {
        self.arena.table(exception.reference()?).get_text(name).filter(|value| !value.is_none())
    }

    fn is_instance_of_builtin(&self, value: &Value, class: &str) -> bool {
        self.is_subclass(&self.class_of(value), &self.builtin(class))
    }

    /// Whether this is an exception of the built-in class, for a native that wants to catch it.
    pub fn is_exception(&self, interrupt: &Interrupt, class: &str) -> bool {
        match interrupt {
            Interrupt::Error(error) => self.is_subclass(&self.builtin(error.class), &self.builtin(class)),
            Interrupt::Raise(exception) => self.is_instance_of_builtin(exception, class),
            _ => false,
        }
    }

    pub fn handled_exception(&self) -> Option<Value> {
        let handled = |value: &Value| if let Value::Handling(at) = value { Some(Value::Instance(*at)) } else { None };
        self.thread.stack.iter().rev().find_map(handled)
    }

    pub(super) fn handled_exception_matches(&self, pattern: &Value) -> Result<bool> {
        match pattern {
            Value::Tuple(classes) => {
                classes.iter().try_fold(false, |any, it| Ok(self.handled_exception_matches(it)? || any))
            }
            class if self.is_subclass(class, &self.builtin("BaseException")) => Ok(self
                .handled_exception()
                .is_some_and(|exception| self.is_subclass(&self.class_of(&exception), class))),
            _ => Err(type_error("catching classes that do not inherit from BaseException is not allowed")),
        }
    }

    /// The interrupt for `raise raised`.
    pub(super) fn raise(&mut self, raised: &Value) -> Result<Box<Interrupt>> {
        let is_class = self.is_subclass(raised, &self.builtin("BaseException"));
        let exception = if is_class { self.callback(vec![raised.clone()])? } else { raised.clone() };
        if !self.is_instance_of_builtin(&exception, "BaseException") {
            return Err(type_error("exceptions must derive from BaseException"));
        }
        // An exception that was stored and is raised anew has failed here, not where it first did.
        if !self.handled_exception().is_some_and(|handled| handled.is(&exception)) && self.frame().code.is_user {
            self.annotate(&exception, "__frames__", Value::None);
        }
        Ok(Box::new(Interrupt::Raise(exception)))
    }

    pub(super) fn raise_again(&self) -> Box<Interrupt> {
        match self.handled_exception() {
            Some(exception) => Box::new(Interrupt::Raise(exception)),
            None => error("RuntimeError", "No active exception to reraise"),
        }
    }

    fn note_origin(&mut self, exception: &Value) -> Result<()> {
        if self.annotation(exception, "__frames__").is_some() {
            return Ok(());
        }
        let frames = self.user_lines().into_iter().flat_map(|(name, line)| [Value::Str(name), Value::Int(line.into())]);
        let frames = self.new_tuple(frames.collect())?;
        self.annotate(exception, "__frames__", frames);
        if let Some(context) = self.handled_exception().filter(|handled| !handled.is(exception)) {
            self.annotate(exception, "__context__", context);
        }
        Ok(())
    }

    /// Passes control to the nearest handler. With none, the frames stay as they are, to be looked at.
    pub(super) fn unwind(&mut self, exception: Value) -> Result<()> {
        self.note_origin(&exception)?;
        let at: Ref = exception.reference().expect("an exception");
        let handler = self.thread.stack.iter().rposition(|value| matches!(value, Value::Handler(_)));
        let is_stop = self.is_instance_of_builtin(&exception, "StopIteration");
        let intervenes =
            |frame: &super::Frame| frame.on_return == OnReturn::Answer || (is_stop && frame.generator.is_some());
        if handler.is_none() && !self.thread.frames.iter().any(intervenes) {
            return Err(Box::new(Interrupt::Uncaught(exception)));
        }
        loop {
            if let Some(place) = handler.filter(|&place| place >= self.frame().base as usize) {
                self.thread.stack.truncate(place + 1);
                let Value::Handler(target) = self.pop() else { unreachable!("found above") };
                self.push(Value::Handling(at));
                self.frame_mut().pc = target;
                return Ok(());
            }
            let frame = self.leave_frame();
            if is_stop && frame.generator.is_some() {
                let frames = self.annotation(&exception, "__frames__").cloned().unwrap_or(Value::None);
                let error = Error::new("RuntimeError", format!("{} raised StopIteration", frame.code.generator_noun()));
                return Err(error.with("__cause__", exception).with("__frames__", frames).into());
            } else if frame.on_return == OnReturn::Answer {
                return self.retry(Value::Handling(at));
            }
        }
    }

    pub fn refusal(&self, class: &str, message: String) -> Box<Failure> {
        Box::new(Failure {
            class: class.to_owned(),
            is_assertion: false,
            is_unset_heap_attribute: false,
            exit_status: None,
            is_unsupported: true,
            message,
            frames: self.user_lines(),
            cause: None,
        })
    }

    pub(super) fn breach(&self, message: String) -> Box<Failure> {
        Box::new(Failure { is_unsupported: false, ..*self.refusal("RuntimeError", message) })
    }

    pub(super) fn uncaught(&mut self, exception: &Value) -> Box<Failure> {
        let mut failure = self.describe(exception, CAUSES_SHOWN);
        // The place of a group says little: what went wrong is its first member that was raised itself.
        let members = self.special_call(exception, "_raised_leaves", []).and_then(|call| self.call_aside(call));
        if let Some(Value::Tuple(members)) = members
            && let Some(first) = members.first()
        {
            let group = failure.headline();
            failure = self.describe(first, CAUSES_SHOWN);
            failure.message = format!("{} (in {group})", failure.message).trim_start().to_owned();
            failure.exit_status = None;
        }
        failure
    }

    fn exit_status(&mut self, exception: &Value) -> Option<u8> {
        self.is_instance_of_builtin(exception, "SystemExit").then(|| {
            let status = self.call_aside(vec![self.builtin("_exit_status"), exception.clone()]);
            status.and_then(|status| status.as_int()).unwrap_or(1) as u8
        })
    }

    fn describe(&mut self, exception: &Value, causes: usize) -> Box<Failure> {
        let mut message = self.text_of("str", exception).unwrap_or_else(|| "<exception str() failed>".into());
        if let Some(hint) = self.annotation(exception, "__hint__").and_then(Value::as_str) {
            message = format!("{message}. {hint}");
        }
        let frame = |pair: &[Value]| Some((pair[0].as_str()?.into(), pair.get(1)?.as_int()? as u32));
        let frames = match self.annotation(exception, "__frames__") {
            Some(Value::Tuple(frames)) => frames.chunks(2).filter_map(frame).collect(),
            _ => Vec::new(),
        };
        let cause = self.annotation(exception, "__cause__").filter(|_| causes > 0).cloned();
        Box::new(Failure {
            class: self.type_name(exception).to_owned(),
            is_assertion: self.is_instance_of_builtin(exception, "AssertionError"),
            is_unset_heap_attribute: self.annotation(exception, "__unset__").is_some(),
            exit_status: self.exit_status(exception),
            is_unsupported: false,
            cause: cause
                .filter(|cause| matches!(cause, Value::Instance(_)))
                .map(|cause| self.describe(&cause, causes - 1)),
            message,
            frames,
        })
    }
}
