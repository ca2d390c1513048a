//! Runs a step again, one instruction at a time, for whoever wants to see inside it.

use tessera_interpreter::machine::{Access, Machine, Pause, Position, Variable as Place};
use tessera_interpreter::value::Value;

use crate::context::{Call, Context};
use crate::transition::Request;
use crate::view::Variable;
use crate::{State, System};

/// A longer step is watched only this far.
const WATCHED_INSTRUCTIONS: u32 = 300_000;

pub struct Rehearsal<'a> {
    system: &'a mut System,
    /// With the system call carried out, and the thread yet to run.
    state: State,
    is_running: bool,
    instructions: u32,
}

impl System {
    /// What the interpreter is asked in this step, if anything. Steps that agree on it run the same instructions.
    pub fn request_of(&mut self, state: State, choice: usize) -> Option<Request> {
        let (state, input) = self.carry_out(state, choice);
        Some(self.request(state, state.current(), input?))
    }

    /// Stands before the step's first instruction.
    pub fn rehearse(&mut self, state: State, choice: usize) -> Rehearsal<'_> {
        let (state, input) = self.carry_out(state, choice);
        let is_running = input.is_some_and(|input| {
            let context = self.unpack(self.request(state, state.current(), input));
            self.deliver(context.call, input).is_none()
        });
        Rehearsal { system: self, state, is_running, instructions: 0 }
    }

    /// The user's lines that have code which a thread could run.
    pub fn lines_of_functions(&self) -> Vec<u32> {
        let is_function =
            |name: &str, first_local: Option<&str>| name != "<module>" && first_local != Some(".namespace");
        let is_property = |line: u32| self.properties.iter().any(|property| property.line == line);
        let codes = self.machine.codes_of(self.module).filter(|code| {
            is_function(&code.name, code.locals.first().map(|name| &**name))
                && !is_property(code.line)
                && !code.name.starts_with('<')
        });
        let mut lines: Vec<u32> =
            codes.flat_map(|code| (0..code.ops.len() as u32).filter_map(|pc| code.source_line(pc))).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

impl<'a> Rehearsal<'a> {
    pub(crate) fn of_running_thread(system: &'a mut System, state: State) -> Self {
        Self { system, state, is_running: true, instructions: 0 }
    }

    /// The instruction that is next, until the step ends.
    pub fn position(&self) -> Option<Position> {
        self.system.machine.thread.position().filter(|_| self.is_running && !self.is_cut_short())
    }

    pub fn is_cut_short(&self) -> bool {
        self.instructions >= WATCHED_INSTRUCTIONS
    }

    pub fn advance(&mut self) {
        self.instructions += 1;
        self.system.work += 4;
        let pause = self.system.machine.run(&mut 1);
        self.is_running = matches!(self.system.absorb(pause), None | Some(Pause::OutOfFuel));
    }

    pub fn machine(&self) -> &Machine {
        &self.system.machine
    }

    pub fn show(&mut self, value: &Value) -> String {
        self.system.show(value)
    }

    /// The state as it is now, about to run `line`.
    pub fn midway(&mut self, line: u32) -> Option<State> {
        let (mut state, thread) = (self.state, self.state.current());
        let context = Context { call: Call::Midway { line }, ..self.system.context(state, thread) };
        let packed = self.system.pack(thread as u32, context, None).ok()?;
        self.system.parts.set_context(&mut state, thread, packed.context);
        self.system.parts.set_kernel(&mut state, self.system.running.kernel);
        self.system.parts.set_memory(&mut state, context.process.into(), packed.memory);
        Some(state)
    }

    /// Runs to the end, adding each variable outside the thread's own frames that it reads for the first time.
    pub fn collect_reads(&mut self, read: &mut Vec<Variable>) {
        const MOST: usize = 8;
        while self.position().is_some() && read.len() < MOST {
            if let Some(Access::Read(place, value)) = self.machine().next_access().filter(|access| self.is_data(access))
            {
                let name = match place {
                    Place::Heap(name) => format!("heap.{name}"),
                    Place::Global(name) | Place::Free(name) => name.to_string(),
                    Place::Attribute(class, name) => format!("{class}.{name}"),
                };
                if read.iter().all(|earlier| earlier.name != name) {
                    read.push(Variable::new(&name, self.show(&value)));
                }
            }
            self.advance();
        }
    }

    fn is_data(&self, access: &Access) -> bool {
        match access {
            Access::Read(Place::Attribute(class, _), _) if class == "_Thread" => false,
            // An object without a `repr` says nothing: the attributes that are read from it follow.
            Access::Read(_, value @ Value::Instance(_)) => {
                self.machine().special(value, "__repr__").is_some() || !self.machine().plain(value).is(value)
            }
            Access::Read(_, value) => crate::view::is_data(value),
            Access::Write(_) => false,
        }
    }
}
