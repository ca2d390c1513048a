//! A generator is a frame that is moved into an object while it is suspended.

use std::rc::Rc;

use super::{Frame, Machine, OnReturn};
use crate::bytecode::{Asynchrony, Code, Op};
use crate::interrupt::{Error, Input, Interrupt, Result, type_error, value_error};
use crate::value::{Generator, GeneratorState, Object, Ref, Value};

impl Machine {
    /// Replaces the locals from `base` upwards with a generator that has yet to start.
    pub(super) fn make_generator(&mut self, code: Rc<Code>, base: usize) {
        /// For its operands, so that the first `yield` need not make room.
        const HEADROOM: usize = 4;
        let mut slots = Vec::with_capacity(self.thread.stack.len() - base + HEADROOM);
        slots.extend(self.thread.stack.drain(base..));
        let class = code.asynchrony.map(|kind| match kind {
            Asynchrony::Coroutine => self.builtin("_coroutine"),
            Asynchrony::Generator => self.builtin("_async_generator"),
        });
        let generator = Generator { code, state: GeneratorState::Suspended, pc: 0, slots };
        let generator = self.allocate(Object::Generator(Box::new(generator)));
        let Some(class) = class else { return self.push(Value::Generator(generator)) };
        let wrapper = self.new_instance(class, Value::Unbound);
        let attributes = self.arena.table_mut(wrapper.reference().expect("an instance"));
        attributes.set_name(&"_body".into(), Value::Generator(generator));
        self.push(wrapper);
    }

    pub(super) fn resume_generator(&mut self, at: Ref, input: Input, on_return: OnReturn) -> Result<()> {
        let Generator { code, state, pc, .. } = self.arena.generator(at);
        let (code, pc) = (code.clone(), *pc);
        match (state, &input) {
            (GeneratorState::Running, _) => {
                return Err(value_error(format!("{} already executing", code.generator_noun())));
            }
            (GeneratorState::Finished, Input::Send(_)) => return self.generator_returned(Value::None, on_return),
            (GeneratorState::Suspended, Input::Send(sent)) if pc == 0 && !sent.is_none() => {
                return Err(type_error(format!(
                    "can't send non-None value to a just-started {}",
                    code.generator_noun()
                )));
            }
            (GeneratorState::Finished, Input::Throw(_)) => {}
            (GeneratorState::Suspended, _) => {
                let base = self.thread.stack.len() as u32;
                self.push_frame(Frame { code, pc, base, on_return, generator: Some(at), answers: Vec::new() })?;
                let generator = self.arena.generator_mut(at);
                generator.state = GeneratorState::Running;
                self.thread.stack.append(&mut generator.slots);
            }
        }
        match input {
            Input::Throw(exception) => return Err(Box::new(Interrupt::Raise(exception))),
            Input::Send(sent) if pc > 0 => self.push(sent),
            Input::Send(_) => {}
        }
        Ok(())
    }

    pub(super) fn suspend_generator(&mut self) {
        let yielded = self.pop();
        let frame = self.thread.frames.pop().expect("a running thread");
        let generator = self.arena.generator_mut(frame.generator.expect("a generator's frame"));
        (generator.state, generator.pc) = (GeneratorState::Suspended, frame.pc);
        generator.slots.extend(self.thread.stack.drain(frame.base as usize..));
        self.push(yielded);
    }

    pub(super) fn finish_generator(&mut self, at: Ref) {
        let generator = self.arena.generator_mut(at);
        (generator.state, generator.pc) = (GeneratorState::Finished, 0);
    }

    pub(super) fn generator_returned(&mut self, result: Value, on_return: OnReturn) -> Result<()> {
        if on_return != OnReturn::EndLoop {
            let arguments = if result.is_none() { Vec::new() } else { vec![result] };
            return Err(Error::holding("StopIteration", arguments).into());
        }
        let frame = self.frame();
        let Op::Next(exit) = frame.code.ops[frame.pc as usize - 1] else { unreachable!("a loop resumed it") };
        self.end_loop(exit);
        Ok(())
    }
}
