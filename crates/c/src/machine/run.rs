//! Runs ops.

use std::rc::Rc;

use tessera_kernel::Cut;
use tessera_kernel::guest::FailureKind;

use super::{Caller, Flow, Frame, Machine, Mark, Origin, Stop, Tag, Value};
use crate::limits;
use crate::program::{Function, Manner, Op, Program, Scalar, Site};

/// What the library's `__interrupted` returns: the wait goes on, it does so unless it is a pause, or it fails.
const RESUMES: u64 = 0;
const RESTARTS: u64 = 1;
/// What an `Op::System` then gives.
const BROKEN_WAIT: i64 = -2;

impl Machine {
    pub fn run(&mut self, fuel: &mut i64) -> Stop {
        let program = self.program.clone();
        if *fuel > 0 && std::mem::take(&mut self.has_switched) {
            let pauses = [&mut self.pauses, &mut self.pauses_at_pages].map(std::mem::take);
            let stop = self.run_ops(&program, &mut 1);
            [self.pauses, self.pauses_at_pages] = pauses;
            *fuel -= 1;
            if !matches!(stop, Stop::OutOfFuel) {
                return stop;
            }
        }
        self.run_ops(&program, fuel)
    }

    fn run_ops(&mut self, program: &Program, fuel: &mut i64) -> Stop {
        while *fuel > 0 {
            *fuel -= 1;
            let function = &program.functions[self.thread.top.function as usize];
            if let Err(stop) = self.execute(program, function, function.ops[self.thread.top.pc as usize], fuel) {
                return stop;
            }
        }
        Stop::OutOfFuel
    }

    /// The value that has so many above it.
    #[inline(always)]
    fn peek(&self, above: u32) -> Value {
        self.thread.values[self.thread.values.len() - 1 - above as usize]
    }

    #[inline(always)]
    fn slot(&mut self, slot: u32) -> &mut Value {
        &mut self.thread.values[(self.thread.top.base + slot) as usize]
    }

    /// Work on many bytes costs more than one op's fuel.
    #[inline(always)]
    fn execute(&mut self, program: &Program, function: &Function, op: Op, fuel: &mut i64) -> Flow<()> {
        let (operands, result) = match op {
            Op::Constant(bits) => (0, Value::plain(bits)),
            Op::Static(number) => (0, Value::start_of(number)),
            Op::ThreadLocal(number) => (0, self.thread_local(number)?),
            Op::Local(slot) => (0, *self.slot(slot)),
            Op::Pick(above) => (0, self.peek(above)),
            Op::Collapse(beneath) => (beneath + 1, self.peek(0)),
            Op::Allocate(site) => {
                let size = self.decided(self.peek(0))?;
                *fuel -= (size / 16) as i64;
                (1, Value::start_of(self.allocate(site, size, Mark::Unset)?))
            }

            Op::Offset(bytes) => (1, self.advance(self.peek(0), Value::plain(1), bytes.into())?),
            Op::Advance(stride) => (2, self.advance(self.peek(1), self.peek(0), stride)?),
            Op::Distance => (2, self.distance(self.peek(1), self.peek(0))?),
            Op::Load(scalar, manner) => (1, self.load(self.peek(0), scalar, manner)?),
            Op::Store(scalar, manner) => {
                (2, self.store(self.peek(1), self.peek(0), scalar, manner).map(|()| self.peek(0))?)
            }
            Op::LoadBits(bits) => (1, self.load_bits(self.peek(0), bits)?),
            Op::StoreBits(bits) => (2, self.store_bits(self.peek(1), self.peek(0), bits)?),
            Op::Clone(size, manner) => {
                *fuel -= i64::from(size / 16);
                (1, self.snapshot(self.peek(0), size as usize, manner)?)
            }
            Op::Copy(size, manner) => {
                (2, self.copy(self.peek(1), self.peek(0), size as usize, manner).map(|()| self.peek(0))?)
            }
            Op::Zero => {
                let size = self.peek(0).pointer().map_or(0, |at| self.objects[at.object as usize].size());
                (1, self.fill(self.peek(0), 0, size, Manner::Quiet).map(|()| self.peek(0))?)
            }

            Op::Binary(op, scalar) => (2, self.binary(op, scalar, self.peek(1), self.peek(0))?),
            Op::Compare(op, scalar) => (2, self.compare(op, scalar, self.peek(1), self.peek(0))),
            Op::Convert(from, to) => (1, self.convert(self.peek(0), from, to)),
            Op::Narrow(bits) => (1, self.map(self.peek(0), |number| bits.wrap(number))),
            Op::Builtin(op, scalar) => (1, self.builtin(op, scalar, self.peek(0))),
            Op::Checked(op, signs, scalar) => {
                let [result, has_overflown] = self.checked(op, signs, scalar, [self.peek(1), self.peek(0)])?;
                self.thread.values.pop();
                *self.thread.values.last_mut().expect("an operand") = result;
                (0, has_overflown)
            }
            Op::Native(name, count, manner) => {
                let arguments = self.operands(count).to_vec();
                (count, self.native(&program.texts[name as usize], &arguments, manner, fuel)?)
            }
            _ => return self.control(program, function, op),
        };
        self.complete(operands, result);
        Ok(())
    }

    /// The ops that give no value.
    #[inline(always)]
    fn control(&mut self, program: &Program, function: &Function, op: Op) -> Flow<()> {
        let mut next = self.thread.top.pc + 1;
        match op {
            Op::SetLocal(slot) => *self.slot(slot) = self.peek(0),
            Op::Declare(slot, site) => *self.slot(slot) = Value::unset(Origin { site, line: 0 }),
            Op::Forget(slot) => *self.slot(slot) = Value::EMPTY,
            Op::End(slot) => {
                if let Some(pointer) = self.slot(slot).pointer() {
                    self.end_life(pointer.object)?;
                }
                *self.slot(slot) = Value::EMPTY;
            }
            Op::Pop => _ = self.thread.values.pop(),
            Op::Reverse(count) => {
                let start = self.thread.values.len() - count as usize;
                self.thread.values[start..].reverse();
            }
            Op::Jump(target) => next = target,
            Op::JumpIf(truth, target) => {
                if self.is_true(self.peek(0))? == truth {
                    next = target;
                }
                self.thread.values.pop();
            }
            Op::Switch(table) => {
                let (table, bits) = (&function.switches[table as usize], self.decided(self.peek(0))?);
                let value = if table.is_signed { (bits as i64).into() } else { i128::from(bits) };
                next = table
                    .cases
                    .iter()
                    .find(|case| (case.0..=case.1).contains(&value))
                    .map_or(table.otherwise, |case| case.2);
                self.thread.values.pop();
            }
            Op::Call(callee, count) => return self.enter(callee, count, Caller::Code),
            Op::CallPointer(count) => {
                let callee = self.callee(self.peek(0))?;
                self.thread.values.pop();
                return self.enter(callee, count, Caller::Code);
            }
            Op::Return => return self.leave(program, function),
            Op::System(..) => return Err(Stop::System),
            Op::Cut(number) => self.note_cut(&program.loops[number as usize]),
            Op::Unsupported(text) => return Err(Stop::lacking(&program.texts[text as usize])),
            _ => unreachable!("it gives a value"),
        }
        self.thread.top.pc = next;
        Ok(())
    }

    #[inline(always)]
    pub fn is_true(&self, value: Value) -> Flow<bool> {
        match value.tag {
            Tag::Plain => Ok(value.bits != 0),
            Tag::Time => Err(Stop::Guess),
            _ => self.require_set(value).map(|()| true),
        }
    }

    fn note_cut(&mut self, (line, condition): &(u32, String)) {
        let left = self.thread.values.pop().filter(|it| it.tag == Tag::Plain).map_or(1, |it| it.bits as i64);
        let size = self.settings.shrink.size_on(*line).unwrap_or_default();
        let rounds =
            f64::from(size) + (left + i64::from(condition.contains("<=") || condition.contains(">="))).max(1) as f64;
        Cut::of_loop(*line, self.program.file_of(*line), condition.clone(), rounds, size).add_to(&mut self.cuts);
    }

    pub fn callee(&mut self, pointer: Value) -> Flow<u32> {
        let address = self.decided(pointer)?;
        let what = if address == 0 { "a null pointer" } else { "a pointer to what is no function" };
        self.program.function_at(address).ok_or_else(|| Stop::failed(FailureKind::Memory, format!("it calls {what}")))
    }

    pub fn thread_local(&mut self, number: u32) -> Flow<Value> {
        let place = match self.thread.locals.binary_search_by_key(&number, |local| local.0) {
            Ok(place) => return Ok(self.thread.locals[place].1),
            Err(place) => place,
        };
        let copy = self.allocate(self.program.statics[number as usize].site, 0, Mark::Unset)?;
        self.objects[copy as usize].contents = Rc::clone(&self.objects[number as usize].contents);
        self.thread.locals.insert(place, (number, Value::start_of(copy)));
        Ok(Value::start_of(copy))
    }

    /// The arguments are on top. As on x86-64, those beyond its parameters do no harm.
    pub fn enter(&mut self, callee: u32, count: u32, caller: Caller) -> Flow<()> {
        if self.thread.callers.len() >= limits::CALL_DEPTH {
            let message = format!("calls are nested deeper than the limit of {}", limits::CALL_DEPTH);
            return Err(Stop::failed(FailureKind::Unsupported, message));
        }
        let Function { parameters, is_variadic, ref slots, .. } = self.program.functions[callee as usize];
        let (base, slots) = (self.thread.values.len() - count as usize, slots.len());
        let further = is_variadic.then(|| self.gather(count.saturating_sub(parameters))).transpose()?;
        self.thread.values.resize(base + parameters as usize, Value::EMPTY);
        self.thread.values.extend(further);
        self.thread.values.resize(base + slots, Value::EMPTY);
        let frame = Frame { function: callee, pc: 0, base: base as u32, caller };
        self.thread.callers.push(std::mem::replace(&mut self.thread.top, frame));
        Ok(())
    }

    /// A `va_list` for the top values.
    fn gather(&mut self, count: u32) -> Flow<Value> {
        let list = self.allocate(Site::TEMPORARY, u64::from(count) * 8, Mark::Unset)?;
        for (value, place) in self.operands(count).to_vec().into_iter().zip(0..) {
            if value.tag == Tag::Unset {
                self.objects[list as usize].origin = value.origin();
            }
            let pointer = self.advance(Value::start_of(list), Value::plain(place), 8)?;
            self.store(pointer, value, Scalar::Pointer, Manner::Quiet)?;
        }
        Ok(Value::start_of(list))
    }

    fn leave(&mut self, program: &Program, function: &Function) -> Flow<()> {
        let (result, Frame { function: number, pc, base, caller }) = (self.peek(0), self.thread.top);
        if number == self.thread.home.0 && function.is_user {
            self.thread.home.1 = function.lines[pc as usize];
        }
        self.thread.top = self.thread.callers.pop().ok_or(Stop::Finished)?;
        self.thread.values.truncate(base as usize);
        match (caller, self.next_op()) {
            (Caller::Code, _) => self.complete(0, result),
            (Caller::BrokenWait, Op::System(name, count)) => match (&*program.texts[name as usize], result.bits) {
                (_, RESUMES) => {}
                ("pause" | "down", _) => self.complete(count, Value::signed(BROKEN_WAIT)),
                (_, RESTARTS) => {}
                ("read" | "write" | "wait" | "flock", _) => self.complete(count, Value::signed(BROKEN_WAIT)),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }
}
