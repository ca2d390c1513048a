//! What the host does with threads: starts them, answers their calls, and has Python work something out on the side.

use super::{Failure, Machine, OnReturn, Pause, Thread};
use crate::interrupt::Interrupt;
use crate::natives::display;
use crate::value::Value;

/// Enough for any honest `__repr__`.
const FUEL_ASIDE: i64 = 1_000_000;
/// An exception's `__str__` may itself fail, and so on.
const CALLS_ASIDE: usize = 3;

impl Thread {
    /// The host call in which it waits, as an index into `Host::calls`, and the arguments.
    pub fn host_call(&self) -> Option<(usize, &[Value])> {
        match &self.stack[self.stack.len() - self.waiting as usize..] {
            [Value::Host(call), arguments @ ..] => Some((*call as usize, arguments)),
            _ => None,
        }
    }

    /// For a host that has taken what it needs from them.
    pub fn forget_host_arguments(&mut self) {
        self.stack.truncate(self.stack.len() + 1 - self.waiting as usize);
        self.waiting = 1;
    }
}

impl Machine {
    /// A thread that stands before the first instruction of `call[0]`, with the rest as its arguments.
    pub fn new_thread(&mut self, call: Vec<Value>) -> Result<Thread, Box<Interrupt>> {
        let running = std::mem::take(&mut self.thread);
        let entered = self.call_in_frame(call, OnReturn::Push);
        let thread = std::mem::replace(&mut self.thread, running);
        entered.map(|()| thread)
    }

    /// Makes such a thread the running one.
    pub fn start(&mut self, call: Vec<Value>) -> Result<(), Box<Failure>> {
        self.thread = self.new_thread(call).map_err(|interrupt| self.failure_of(interrupt))?;
        Ok(())
    }

    /// Gives a thread that has ended one more call to make. Its buffered stores stay.
    pub fn start_again(&mut self, call: Vec<Value>) -> Result<(), Box<Failure>> {
        let stores = std::mem::take(&mut self.thread.stores);
        self.start(call).map(|()| self.thread.stores = stores)
    }

    /// For an error or a refusal that arose outside any thread.
    pub fn failure_of(&mut self, interrupt: Box<Interrupt>) -> Box<Failure> {
        self.thread = Thread::default();
        match self.handle(Err(interrupt)) {
            Some(Pause::Failed(failure)) => failure,
            _ => unreachable!("there is no frame that could handle it"),
        }
    }

    /// Ends the host call in which the running thread waits, if any, with a result or an exception.
    /// Returns how the thread ended, if that was the end of it.
    pub fn resume(&mut self, result: Result<Value, Box<Interrupt>>) -> Option<Pause> {
        let waiting = std::mem::take(&mut self.thread.waiting) as usize;
        let result = result.map(|value| match waiting {
            0 => {}
            _ => self.replace_operands(waiting, value),
        });
        self.handle(result)
    }

    /// Runs a call to its end, leaving the running thread as it is. It may make no host call.
    pub fn call_aside(&mut self, call: Vec<Value>) -> Option<Value> {
        if self.calls_aside >= CALLS_ASIDE {
            return None;
        }
        self.calls_aside += 1;
        let (running, fuel, outermost_loop) = (std::mem::take(&mut self.thread), self.fuel, self.outermost_loop);
        let watch = std::mem::take(&mut self.sharing.watch);
        let pause = self.start(call).map(|()| self.run(&mut { FUEL_ASIDE }));
        self.sharing.watch = watch;
        (self.thread, self.fuel, self.outermost_loop) = (running, fuel, outermost_loop);
        self.calls_aside -= 1;
        if let Ok(Pause::Finished(result)) = pause { Some(result) } else { None }
    }

    pub(crate) fn is_aside(&self) -> bool {
        self.calls_aside > 0
    }

    pub(crate) fn note_on(&self, handle: &Value) -> Value {
        let note = if let Value::Handle(handle) = handle { self.handle_notes.get(handle) } else { None };
        note.cloned().unwrap_or(Value::None)
    }

    /// What the builtin `str` or `repr` gives, unless it fails.
    pub fn text_of(&mut self, builtin: &str, value: &Value) -> Option<String> {
        self.call_aside(vec![self.builtin(builtin), value.clone()])
            .and_then(|text| Some(self.plain(&text).as_str()?.into()))
    }

    /// A `repr` for people to look at, whatever the value does.
    pub fn show(&mut self, value: &Value) -> String {
        let fuel = std::mem::replace(&mut self.fuel, 0);
        let text = display::repr(self, value).ok().or_else(|| self.text_of("repr", value));
        self.fuel = fuel;
        text.unwrap_or_else(|| format!("<{} object>", self.type_name(value)))
    }

    pub fn heap(&self) -> Option<Value> {
        self.heap.map(Value::Instance)
    }

    /// A name that the host's own library defines.
    pub fn host_global(&self, name: &str) -> Value {
        self.provided(name, false).unwrap_or_else(|| panic!("the host's library does not define {name}"))
    }
}
