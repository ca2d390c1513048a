//! Every way in which an instruction can end other than by finishing.

use crate::limits;
use crate::value::{Ref, Value};

pub type Result<T> = std::result::Result<T, Box<Interrupt>>;

pub enum Interrupt {
    /// An exception of a built-in class, whose object is only made if it is needed.
    Error(Error),
    Raise(Value),
    /// An exception that has no handler left.
    Uncaught(Value),
    /// A limit or an unsupported feature. Python cannot catch it: a handler would hide the difference from CPython.
    Refuse {
        class: &'static str,
        message: String,
    },
    /// A breach of the host's rules. Python cannot catch it either, but it is the program's own fault.
    Forbid(String),
    /// Run this call (callee first), then try the instruction again. See `machine::callback`.
    Callback(Vec<Value>),
    /// The result of this call (callee first) is the native's result. Only a native's own body may return it.
    Tail(Vec<Value>),
    /// As `Tail`, for running a generator to its next `yield`.
    Resume {
        generator: Ref,
        input: Input,
    },
    /// The thread waits for its host.
    Host,
    Finished(Value),
}

pub enum Input {
    Send(Value),
    Throw(Value),
}

pub struct Error {
    pub class: &'static str,
    pub arguments: Vec<Value>,
    pub attributes: Vec<(&'static str, Value)>,
}

impl Error {
    pub fn new(class: &'static str, message: impl Into<String>) -> Self {
        Self::holding(class, vec![Value::text(message)])
    }

    pub fn holding(class: &'static str, arguments: Vec<Value>) -> Self {
        Self { class, arguments, attributes: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: Value) -> Self {
        self.attributes.push((name, value));
        self
    }

    /// Advice that the traceback shows and `str(error)` does not.
    pub fn hinting(self, hint: Option<String>) -> Self {
        match hint {
            Some(hint) => self.with("__hint__", Value::text(hint)),
            None => self,
        }
    }
}

impl From<Error> for Box<Interrupt> {
    fn from(error: Error) -> Self {
        Box::new(Interrupt::Error(error))
    }
}

#[cold]
pub fn error(class: &'static str, message: impl Into<String>) -> Box<Interrupt> {
    Error::new(class, message).into()
}

pub fn type_error(message: impl Into<String>) -> Box<Interrupt> {
    error("TypeError", message)
}

pub fn value_error(message: impl Into<String>) -> Box<Interrupt> {
    error("ValueError", message)
}

pub fn key_error(key: &Value) -> Box<Interrupt> {
    Error::holding("KeyError", vec![key.clone()]).into()
}

#[cold]
pub fn refuse(class: &'static str, message: impl Into<String>) -> Box<Interrupt> {
    Box::new(Interrupt::Refuse { class, message: message.into() })
}

#[cold]
pub fn forbid(message: impl Into<String>) -> Box<Interrupt> {
    Box::new(Interrupt::Forbid(message.into()))
}

/// Counts work, and gives up at the deadline. Whoever set that throws the whole step away, so nobody sees the refusal.
#[inline]
pub fn check_deadline(work: usize) -> Result<()> {
    if tessera_deadline::is_due_after(work) { Err(refuse("TimeoutError", "the time is up")) } else { Ok(()) }
}

pub fn unsupported(what: &str) -> Box<Interrupt> {
    unsupported_hinting(what, None)
}

pub fn unsupported_hinting(what: &str, hint: Option<String>) -> Box<Interrupt> {
    let hint = hint.map(|hint| format!(". {hint}")).unwrap_or_default();
    refuse("NotImplementedError", format!("{what} is not supported in Tessera{hint}"))
}

/// Call this before making a collection or string of `items` items or bytes.
pub fn check_size(items: usize) -> Result<()> {
    if items > limits::ITEMS {
        return Err(refuse("MemoryError", format!("a value is larger than the limit of {} items", limits::ITEMS)));
    }
    Ok(())
}

pub fn nested_too_deeply() -> Box<Interrupt> {
    refuse("RecursionError", format!("data is nested deeper than the limit of {} levels", limits::DATA_NESTING))
}
