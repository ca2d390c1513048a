//! Runs a step again, one instruction at a time, for whoever wants to see inside it.

use crate::guest::{Answer, Call, Position, Rehearse, Task, Variable};
use crate::os::Caller;
use crate::state::Phase;
use crate::step::{Begun, Dialogue};
use crate::view::shorten;
use crate::{Request, State, System};

/// A longer step is watched only this far.
const WATCHED_INSTRUCTIONS: u32 = 300_000;

pub struct Rehearsal<'a> {
    system: &'a mut System,
    /// `None` once the step has ended.
    caller: Option<Caller>,
    instructions: u32,
}

impl System {
    /// What the guest is asked in this step, if anything. Steps that agree on it begin with the same instructions.
    pub fn request_of(&mut self, state: State, choice: usize) -> Option<Request> {
        let Begun::Answered(caller, Answer::Resume(resumption)) = self.begin_step(state, self.choice(state, choice))
        else {
            return None;
        };
        Some(self.request(&caller, Task::Resume(resumption)))
    }

    /// Stands before the step's first instruction.
    pub fn rehearse(&mut self, state: State, choice: usize) -> Rehearsal<'_> {
        let mut running = None;
        // Those of an earlier rehearsal are not this step's.
        self.guest.call_marks();
        if let Begun::Answered(mut caller, Answer::Resume(resumption)) =
            self.begin_step(state, self.choice(state, choice))
        {
            self.open(caller.state, &caller.context);
            let goes_on = self.guest.begin(resumption, &mut Dialogue::unrecorded(&mut self.kernel, &mut caller));
            running = goes_on.then_some(caller);
        }
        Rehearsal { system: self, caller: running, instructions: 0 }
    }

    /// The user's lines that have code which a thread could run.
    pub fn lines_of_functions(&self) -> Vec<u32> {
        self.guest.lines_of_functions()
    }
}

impl<'a> Rehearsal<'a> {
    pub(crate) fn of_open_thread(system: &'a mut System, caller: Caller) -> Self {
        Self { system, caller: Some(caller), instructions: 0 }
    }

    /// The instruction that is next, until the step ends.
    pub fn position(&self) -> Option<Position> {
        self.system.guest.position().filter(|_| self.caller.is_some() && !self.is_cut_short())
    }

    pub fn is_cut_short(&self) -> bool {
        self.instructions >= WATCHED_INSTRUCTIONS
    }

    /// Until then it is worth naming all that a step uses.
    pub fn is_early(&self) -> bool {
        self.instructions < WATCHED_INSTRUCTIONS / 100
    }

    pub fn advance(&mut self) {
        let System { kernel, guest, .. } = self.system;
        self.instructions += 1;
        kernel.work += 4;
        self.caller.take_if(|caller| !guest.advance(&mut Dialogue::unrecorded(kernel, caller)));
    }

    pub fn thread(&self) -> &dyn Rehearse {
        self.system.guest.as_ref()
    }

    /// The same, ready to show its values.
    pub fn values(&mut self) -> &mut dyn Rehearse {
        let System { kernel, guest, .. } = self.system;
        if let Some(caller) = self.caller.filter(|_| kernel.options.keeps_processes) {
            guest.describe_handles(&kernel.descriptions(caller.state, caller.context.process));
        }
        guest.as_mut()
    }

    /// The state as it is now, about to run `line`.
    pub fn midway(&mut self, line: u32) -> Option<State> {
        let (System { kernel, guest, .. }, mut caller) = (&mut *self.system, self.caller?);
        (caller.context.call, caller.context.phase) = (Call::Midway { line }, Phase::AtStep);
        guest.save_midway(&mut Dialogue::unrecorded(kernel, &mut caller));
        matches!(caller.context.call, Call::Midway { .. }).then_some(caller.state)
    }

    /// Runs to the end, adding each variable outside the thread's own frames that it reads for the first time.
    pub fn collect_reads(&mut self, read: &mut Vec<Variable>) {
        const MOST: usize = 8;
        while let Some(position) = self.position().filter(|_| read.len() < MOST) {
            let variable = position.line.and_then(|_| self.values().next_read());
            let variable = variable.filter(|variable| read.iter().all(|earlier| earlier.name != variable.name));
            read.extend(variable.map(|variable| Variable { text: shorten(variable.text), ..variable }));
            self.advance();
        }
    }
}
