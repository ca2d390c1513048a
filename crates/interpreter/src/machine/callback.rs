//! How Rust calls Python without keeping a Rust frame alive.
//!
//! `callback` abandons the current instruction. The machine runs the call as an ordinary frame, which may pause and
//! be copied like any other, notes its result, and starts the instruction afresh; this time `callback` returns that
//! result. So code that may reach a callback (`truthy`, `equals`, `hash`, `collect`, `repr`, ...) follows two rules:
//!
//! 1. Change nothing until the last callback has returned, unless doing it twice is harmless.
//! 2. Never pass a callback a mutable object made in this instruction: the retry would make a different one.

use super::{Machine, OnReturn};
use crate::interrupt::{Interrupt, Result};
use crate::value::{Value, all_identical};

#[derive(Clone)]
pub(crate) struct Answer {
    /// The callee and its arguments.
    pub call: Vec<Value>,
    /// Unbound while the call runs, and `Value::Handling` if it raised.
    pub result: Value,
}

#[derive(Clone, Default)]
pub(super) struct Replay {
    answers: Vec<Answer>,
    next: usize,
}

/// What an operation comes to, where a call would be its last act.
///
/// Instructions and natives make that call in their own place. A retry could go wrong there, since a getter or
/// `__missing__` often changes the very object that led to it.
pub enum Outcome {
    Value(Value),
    /// The callee and its arguments.
    Call(Vec<Value>),
}

impl Outcome {
    /// Makes it the result of a native. Only a native's own body may do this.
    pub fn into_tail(self) -> Result<Value> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Call(call) => Err(Box::new(Interrupt::Tail(call))),
        }
    }
}

impl Machine {
    /// Calls `call[0]` with the rest as arguments. Mind the rules above.
    pub fn callback(&mut self, call: Vec<Value>) -> Result<Value> {
        // A retry may skip calls, as when a key that it inserted last time is now found by identity.
        let Replay { answers, next } = &mut self.replay;
        let Some(skipped) = answers[*next..].iter().position(|answer| all_identical(&answer.call, &call)) else {
            return Err(Box::new(Interrupt::Callback(call)));
        };
        *next += skipped + 1;
        match &answers[*next - 1].result {
            Value::Handling(exception) => Err(Box::new(Interrupt::Raise(Value::Instance(*exception)))),
            result => Ok(result.clone()),
        }
    }

    pub fn settle(&mut self, outcome: Outcome) -> Result<Value> {
        match outcome {
            Outcome::Value(value) => Ok(value),
            Outcome::Call(call) => self.callback(call),
        }
    }

    /// A call of one of the private functions in `library/builtins.py`.
    pub fn helper_call<const N: usize>(&self, name: &str, arguments: [Value; N]) -> Vec<Value> {
        std::iter::once(self.builtin(name)).chain(arguments).collect()
    }

    pub(super) fn begin_callback(&mut self, call: Vec<Value>) -> Result<()> {
        let Replay { mut answers, next } = std::mem::take(&mut self.replay);
        // Each retry goes over the earlier answers again.
        self.charge(next / 4);
        answers.truncate(next);
        answers.push(Answer { call: call.clone(), result: Value::Unbound });
        self.frame_mut().answers = answers;
        let started = self.call_in_frame(call, OnReturn::Answer);
        if started.is_err() {
            self.frame_mut().answers.clear();
        }
        started
    }

    /// Tries the current instruction again, now that its latest callback has ended.
    pub(super) fn retry(&mut self, result: Value) -> Result<()> {
        let frame = self.frame_mut();
        let mut answers = std::mem::take(&mut frame.answers);
        answers.last_mut().expect("a callback under way").result = result;
        let op = frame.code.ops[frame.pc as usize - 1];
        self.replay = Replay { answers, next: 0 };
        let result = self.execute(op);
        if !matches!(result.as_ref().map_err(Box::as_ref), Err(Interrupt::Callback(_))) {
            self.replay = Replay::default();
        }
        result
    }
}
