//! Many steps of one thread as one, with no state saved in between.
//!
//! At each switch point the thread itself is next, unless it is blocked, and its stores reach memory at once. That is one of
//! the schedules in the graph, so a sprint only ever does what the program can.

use oorandom::Rand64;

use crate::guest::{Answer, Call, Mode, Reply, Resumption};
use crate::os::Caller;
use crate::state::Phase;
use crate::{ConsoleId, Kernel, State, System};

/// What a call costs, in instructions.
const CALL_WORK: u64 = 20;

/// What one sprint hands on to the next.
pub struct Sprint {
    pub random: Rand64,
    /// Standard output and standard error. The state's console stays empty, so its limit is never met.
    pub written: [String; 2],
    /// The instructions before the thread stops at switch points again. 0 once it does.
    pub length: i64,
}

/// The index of one of the weights, of which there must be some. A single one uses up no random number.
pub fn draw(weights: impl Iterator<Item = u32> + Clone, random: &mut Rand64) -> usize {
    if weights.clone().nth(1).is_none() {
        return 0;
    }
    let ticket = random.rand_range(0..weights.clone().map(u64::from).sum());
    weights.scan(ticket, |ticket, weight| ticket.checked_sub(weight.into()).map(|left| *ticket = left)).count()
}

impl Kernel {
    fn write_aside(&mut self, call: Call) {
        if let (Some(sprint), Call::Print(piece) | Call::PrintError(piece)) = (&mut self.sprint, call) {
            sprint.written[usize::from(call != Call::Print(piece))] += &self.tables.console.piece_text(piece);
        }
    }

    /// Turns the end of a step into the beginning of the next, for as long as that can be this thread's.
    #[cold]
    pub(super) fn sprint_past(&mut self, caller: &mut Caller, mut answer: Answer) -> Answer {
        if self.sprint.as_ref().is_none_or(|sprint| sprint.length == 0) {
            return answer;
        }
        self.work += CALL_WORK;
        // Only saving frees the objects behind new handles, and some of those are limited.
        while answer == Answer::Suspend && caller.next_handle.is_none() {
            let Caller { state, thread, context, .. } = *caller;
            if self.parts.context(state, thread).asleep_on != context.asleep_on {
                self.parts.set_context(&mut caller.state, thread, &context);
            }
            let random = &mut self.sprint.as_mut().expect("it is under way").random;
            answer = match (context.phase, context.call) {
                (Phase::AtStep, call @ (Call::Print(_) | Call::PrintError(_) | Call::Fence)) => {
                    self.write_aside(call);
                    self.resume(caller, call, Reply::Nothing)
                }
                (Phase::AtStep, call @ Call::Choose(offer)) => {
                    let choice = draw(self.tables.offers.get(offer).iter().map(|it| it.weight), random);
                    self.carry_out(caller, call, choice)
                }
                (Phase::AtStep, _) => break,
                _ if self.is_blocked(caller.state, thread, &context) => break,
                (_, call) => self.pass_switch(caller, call),
            };
        }
        match answer {
            Answer::Resume(resumption) => Answer::Resume(Resumption { mode: Mode::default(), ..resumption }),
            other => other,
        }
    }
}

impl System {
    /// Takes the choice and runs on. Nothing of it is remembered, as it is no step of the graph.
    pub fn sprint(&mut self, state: State, choice: usize, sprint: Sprint) -> (State, Sprint) {
        self.kernel.sprint = Some(sprint);
        if !self.threads_switch(state) {
            self.kernel.write_aside(self.pending(state));
        }
        let next = self.take_step(state, self.choice(state, choice));
        (next.without_console(), self.kernel.sprint.take().expect("it is under way"))
    }

    pub fn with_console(&mut self, mut state: State, text: &str) -> State {
        let piece = self.kernel.tables.console.piece(text);
        state.console = self.kernel.tables.console.append(ConsoleId::default(), piece);
        state
    }

    pub fn is_console_read(&self) -> bool {
        self.properties.iter().any(|property| property.question.wants.stdout)
    }

    /// What it costs to open and save the running thread, in instructions.
    pub fn cost_of_step(&self, state: State) -> u64 {
        let (parts, context) = (&self.kernel.parts, self.running_context(state));
        let memory = parts.memories.get(parts.memory(state, context.process));
        (100 + memory.len() + parts.stacks.get(context.stack).len()) as u64
    }
}
