//! The operating system: the choices in a state, and where each leads. Choices are numbered from 0.

use serde::{Deserialize, Serialize};

use crate::context::{Call, FINISHED};
use crate::limits::{self, Limit};
use crate::transition::Input;
use crate::{State, System};

/// The name of a choice. Links store these, so they never change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Label {
    /// The blocks that survive a crash, one bit each.
    Subset(u32),
    Text(String),
}

impl std::fmt::Display for Label {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Subset(bits) => bits.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

pub const FIRST_THREAD_ID: usize = 1001;

impl System {
    /// What the running thread waits in.
    #[inline(always)]
    pub fn pending(&self, state: State) -> Call {
        self.context(state, state.current()).call
    }

    #[inline]
    pub(crate) fn is_switch_point(&self, state: State) -> bool {
        matches!(self.pending(state), Call::Sched | Call::Finished)
    }

    pub fn choice_count(&self, state: State) -> usize {
        match self.pending(state) {
            Call::Sched | Call::Finished => self.live_threads(state).count(),
            Call::Choose { offer } => self.offers.get(offer).len(),
            Call::Crash => 1 << self.disk.buffered(self.parts.disk_of(state)).len(),
            Call::Failed { .. } | Call::Midway { .. } => 0,
            _ => 1,
        }
    }

    /// The thread that runs after this choice.
    pub fn runner(&self, state: State, choice: usize) -> usize {
        if self.is_switch_point(state) {
            self.live_threads(state).nth(choice).expect("a choice")
        } else {
            state.current()
        }
    }

    /// How often a run takes this choice, relative to the others.
    pub fn weight(&self, state: State, choice: usize) -> u32 {
        if let Call::Choose { offer } = self.pending(state) { self.offers.get(offer)[choice].weight } else { 1 }
    }

    pub fn label(&self, state: State, choice: usize) -> Label {
        Label::Text(match self.pending(state) {
            Call::Crash => return Label::Subset(choice as u32),
            Call::Sched | Call::Finished => format!("t{}", self.runner(state, choice) + 1),
            Call::Choose { offer } => format!("choose {}", self.offers.get(offer)[choice].text),
            Call::Main => "main".into(),
            Call::Spawn => "spawn".into(),
            Call::Fork => "fork".into(),
            Call::Write { .. } => "write".into(),
            Call::BlockRead { .. } => "bread".into(),
            Call::BlockWrite { .. } => "bwrite".into(),
            Call::Sync => "sync".into(),
            Call::Exit => "exit".into(),
            Call::Start | Call::Forked | Call::Failed { .. } | Call::Midway { .. } => unreachable!("not a choice"),
        })
    }

    /// The choice with this label. A crash's number may come as text.
    pub fn choice_labelled(&self, state: State, label: &Label) -> Option<usize> {
        let (text, count) = (label.to_string(), self.choice_count(state));
        match self.pending(state) {
            Call::Crash => text.parse().ok().filter(|&subset| subset < count),
            _ => (0..count).find(|&choice| matches!(self.label(state, choice), Label::Text(label) if label == text)),
        }
    }

    pub fn step(&mut self, state: State, choice: usize) -> State {
        match self.carry_out(state, choice) {
            (state, Some(input)) => self.run_on(state, input),
            (state, None) => state,
        }
    }

    /// Carries out the pending call. Returns what the running thread then receives, unless it has ended.
    pub(crate) fn carry_out(&mut self, mut state: State, choice: usize) -> (State, Option<Input>) {
        let disk = self.parts.disk_of(state);
        let mut input = Input::Nothing;
        match self.pending(state) {
            Call::Main => {}
            Call::Sched | Call::Finished => state.switch_to(self.runner(state, choice)),
            Call::Spawn => input = self.spawn(&mut state),
            Call::Fork => input = self.fork(&mut state),
            Call::Exit => return (self.exit(state), None),
            Call::Choose { .. } => input = Input::Item(choice as u32),
            Call::Write { piece } => state.console = self.console.append(state.console, piece),
            Call::BlockRead { key } => input = self.disk.read(disk, key).map_or(Input::Nothing, Input::Block),
            Call::BlockWrite { key, block } => self.parts.set_disk(&mut state, self.disk.write(disk, key, block)),
            Call::Sync => self.parts.set_disk(&mut state, self.disk.flush(disk, None)),
            Call::Crash => self.parts.set_disk(&mut state, self.disk.flush(disk, Some(choice as u32))),
            Call::Start | Call::Forked | Call::Failed { .. } | Call::Midway { .. } => unreachable!("not a choice"),
        }
        (state, Some(input))
    }

    fn spawn(&mut self, state: &mut State) -> Input {
        let (parent, child) = (state.current(), self.thread_count(*state));
        let Some(context) = self.apply(state, parent, Input::MakeThread(child as u16)).child else {
            return Input::SpawnFailed;
        };
        self.parts.set_context(state, child, context);
        Input::Nothing
    }

    fn fork(&mut self, state: &mut State) -> Input {
        let (child, process) = (self.thread_count(*state), self.process_count(*state));
        let copy = self.transition(self.request(
            *state,
            state.current(),
            Input::Copy { thread: child as u16, process: process as u16 },
        ));
        self.parts.set_context(state, child, copy.context);
        self.parts.set_memory(state, process, copy.memory);
        Input::Number((FIRST_THREAD_ID + child) as u32)
    }

    fn exit(&mut self, mut state: State) -> State {
        let caller = state.current();
        let process = self.context(state, caller).process;
        self.apply(&mut state, caller, Input::Exit);
        for thread in self.live_threads(state).collect::<Vec<_>>() {
            if self.context(state, thread).process == process {
                self.parts.set_context(&mut state, thread, FINISHED);
            }
        }
        state
    }

    #[inline(never)]
    pub(crate) fn run_after_switch(&mut self, state: State) -> State {
        let mut next = state;
        let transition = self.apply(&mut next, state.current(), Input::Nothing);
        // The limits look at more of a state than a shortcut does, and stale threads may be in the other half.
        let call = self.parts.contexts[transition.context as usize].call;
        if transition.leaves_stale || matches!(call, Call::Spawn | Call::Fork | Call::Crash | Call::Write { .. }) {
            return self.within_limits(next, call);
        }
        self.shortcuts.add(state, next);
        next
    }

    /// Runs the running thread up to its next call.
    fn run_on(&mut self, mut state: State, input: Input) -> State {
        let thread = state.current();
        let context = self.apply(&mut state, thread, input).context;
        self.within_limits(state, self.parts.contexts[context as usize].call)
    }

    /// Fails the running thread if the call that it has come to would pass a limit.
    fn within_limits(&mut self, mut state: State, call: Call) -> State {
        let thread = state.current();
        let passed = match call {
            Call::Spawn | Call::Fork if self.thread_count(state) >= limits::THREADS => Limit::Threads,
            Call::Crash if self.disk.buffered(self.parts.disk_of(state)).len() > limits::BUFFERED_BLOCKS => {
                Limit::BufferedBlocks
            }
            Call::Write { piece } if self.console.would_overflow(state.console, piece) => Limit::Console,
            _ => return state,
        };
        self.apply(&mut state, thread, Input::Refuse(passed));
        state
    }
}
