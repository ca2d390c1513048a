//! Where each choice leads.

mod choices;
mod dialogue;
mod implied;
mod shortcuts;
mod sprint;
mod transcripts;

pub use choices::{Choice, Label};
pub use dialogue::{Dialogue, Effects, UsesId, UsesTable};
pub use shortcuts::Shortcuts;
pub use sprint::{Sprint, draw};
use tessera_search::State as _;
pub use transcripts::{Request, Transcripts};

use crate::guest::{Answer, BootError, Call, Reply, Task, ThreadKind};
use crate::limits::Limit;
use crate::os::{Caller, Purpose};
use crate::state::{Context, Phase};
use crate::{State, System};

/// How a step goes on, once the kernel has done its part.
pub enum Begun {
    Done(State),
    Answered(Caller, Answer),
}

impl System {
    pub(crate) fn run_top_level(&mut self) -> Result<State, Box<BootError>> {
        let kind = if self.kernel.options.is_script { ThreadKind::Foreground } else { ThreadKind::Bare };
        let context = Context { kind, call: Call::Main, phase: Phase::AtStep, ..Context::default() };
        let mut caller = Caller {
            state: State::default(),
            thread: 0,
            context,
            purpose: Purpose::TopLevel,
            locks: 0,
            next_handle: None,
        };
        let is_daemon = self.guest.boot(&mut Dialogue::unrecorded(&mut self.kernel, &mut caller))?;
        self.kernel.parts.set_context(&mut caller.state, 0, &Context { is_daemon, ..caller.context });
        Ok(caller.state)
    }

    /// A step that the deadline cuts leads back to `state`, and leaves no trace.
    pub(crate) fn take_step(&mut self, state: State, choice: Choice) -> State {
        let cuts = tessera_deadline::cuts();
        let (mut next, effects) = match self.begin_step(state, choice) {
            Begun::Done(next) => (next, None),
            Begun::Answered(mut caller, answer) => {
                let effects = self.finish_step(&mut caller, answer);
                (caller.state, Some(effects))
            }
        };
        if effects.is_some() && self.kernel.options.crashes > 0 && self.pending(state) != Call::Shutdown {
            next = self.await_shutdown(next);
        }
        if tessera_deadline::cuts() != cuts {
            return state;
        } else if let Some(effects) = effects.filter(|_| self.kernel.sprint.is_none()) {
            self.offer_step(state, choice, next, effects);
        }
        next
    }

    pub(crate) fn begin_step(&mut self, state: State, choice: Choice) -> Begun {
        let thread = match choice {
            Choice::PowerLoss(outcome) => return Begun::Done(self.lose_power(state, outcome)),
            Choice::Run(thread) | Choice::Flush(thread, _) => thread,
            Choice::Call(_) | Choice::Interrupt(_) => state.running(),
        };
        let mut caller = self.kernel.caller(state, thread);
        self.kernel.note_step(&mut caller);
        let call = caller.context.call;
        let reply = match (choice, call) {
            (Choice::Flush(_, place), _) => {
                self.converse(&mut caller, Task::Flush(place));
                return Begun::Done(caller.state);
            }
            (Choice::Interrupt(way), _) => {
                let answer = self.kernel.interrupt(&mut caller, self.interruptions(state)[way]);
                return Begun::Answered(caller, answer);
            }
            (Choice::Call(_), Call::Spawn { kind, is_daemon }) => self.spawn(&mut caller, kind, is_daemon),
            (Choice::Call(_), Call::Fork) => self.fork(&mut caller),
            (Choice::Call(alternative), _) => {
                let answer = self.kernel.carry_out(&mut caller, call, alternative);
                return Begun::Answered(caller, answer);
            }
            _ => {
                let answer = self.kernel.pass_switch(&mut caller, call);
                return Begun::Answered(caller, answer);
            }
        };
        Begun::Answered(caller, self.kernel.resume(&caller, call, reply))
    }

    /// Runs the thread until it stops.
    fn finish_step(&mut self, caller: &mut Caller, answer: Answer) -> Effects {
        let effects = match answer {
            Answer::Resume(resumption) => self.converse(caller, Task::Resume(resumption)),
            Answer::End => self.converse(caller, Task::End),
            Answer::Suspend | Answer::Abandon => {
                self.kernel.parts.set_context(&mut caller.state, caller.thread, &caller.context);
                Effects::default()
            }
        };
        match caller.context {
            Context { call: Call::Exec { program, replaces_program }, .. } => {
                self.exec(caller, program, replaces_program)
            }
            Context { call, phase: Phase::AtStep, flushable: 1.., .. } if call.is_fence() => {
                self.converse(caller, Task::Drain);
            }
            _ => {}
        }
        effects
    }

    /// Has the guest save a thread once more, after a change to the rest of its process.
    pub(crate) fn save_again(&mut self, state: State, thread: usize) -> State {
        let mut caller = self.kernel.caller(state, thread);
        self.converse(&mut caller, Task::Save);
        caller.state.with_running(state.running())
    }

    /// The running thread's call.
    pub(crate) fn refuse(&mut self, state: State, limit: Limit) -> State {
        let mut caller = self.kernel.caller(state, state.running());
        let answer = self.kernel.resume(&caller, caller.context.call, Reply::Refused(limit));
        self.finish_step(&mut caller, answer);
        caller.state
    }
}
