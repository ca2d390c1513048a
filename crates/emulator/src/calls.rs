//! The operating system: where each choice leads.

use crate::choices::Choice;
use crate::context::{Call, Context, FINISHED};
use crate::limits::{self, Limit};
use crate::transition::{Input, Request};
use crate::{State, System};

pub const FIRST_THREAD_ID: usize = 1001;

impl System {
    #[inline]
    pub fn step(&mut self, state: State, choice: usize) -> State {
        let next = match self.carry_out(state, choice) {
            (state, Some(input)) => self.run_on(state, input),
            (state, None) => state,
        };
        let may_lose_power = self.options.crashes > 0 && self.pending(state) != Call::Shutdown;
        let next = if may_lose_power { self.await_shutdown(next) } else { next };
        if self.options.has_kernel { self.wake(next) } else { next }
    }

    /// Carries out the pending call. Returns what the running thread then receives, unless it is not to run.
    #[inline]
    pub(crate) fn carry_out(&mut self, mut state: State, choice: usize) -> (State, Option<Input>) {
        let disk = self.parts.disk_of(state);
        let mut input = Input::Nothing;
        match (self.choice(state, choice), self.pending(state)) {
            (Choice::Run(thread), _) => state.switch_to(thread),
            (Choice::Flush(thread), _) => return (self.flush(state, thread), None),
            (Choice::PowerLoss(outcome), _) => return (self.lose_power(state, outcome), None),
            (_, Call::Main | Call::Recover) => {}
            (_, Call::Spawn) => input = self.spawn(&mut state),
            (_, Call::Fork) => input = self.fork(&mut state),
            (_, Call::Exit | Call::Shutdown) => return (self.exit(state), None),
            (_, Call::Choose { .. } | Call::Act { .. }) => input = Input::Item(choice as u32),
            (_, Call::Branch { branch }) => {
                self.parts.set_condition(&mut state, self.symbols.branches[branch as usize][choice].condition);
                input = Input::Item(choice as u32);
            }
            (_, Call::Write { piece }) => state.console = self.console.append(state.console, piece),
            (_, Call::BlockRead { key }) => input = self.disk.read(disk, key).map_or(Input::Nothing, Input::Block),
            (_, Call::BlockWrite { key, block }) => {
                let may_lose_power = self.power_can_fail(disk);
                self.parts.set_disk(&mut state, self.disk.write(disk, [key, block], may_lose_power));
            }
            (_, Call::Sync) => self.parts.set_disk(&mut state, self.disk.flush(disk, None)),
            (_, Call::Crash) => self.parts.set_disk(&mut state, self.disk.flush(disk, Some(choice as u32))),
            _ => unreachable!("not a choice"),
        }
        (state, Some(input))
    }

    fn spawn(&mut self, state: &mut State) -> Input {
        let (parent, child) = (state.current(), self.thread_count(*state));
        let Some(context) = self.apply(state, parent, Input::MakeThread(child as u16)).child else {
            return Input::SpawnFailed;
        };
        self.parts.set_context(state, child, context);
        if self.options.has_kernel { Input::Number((FIRST_THREAD_ID + child) as u32) } else { Input::Nothing }
    }

    fn fork(&mut self, state: &mut State) -> Input {
        let (child, process) = (self.thread_count(*state), self.process_count(*state));
        let input = Input::Copy { thread: child as u16, process: process as u16 };
        let copy = self.transition(self.request(*state, state.current(), input));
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

    /// The running thread starts afresh in this process, on the first process's memory as it is in `origin`.
    fn begin(&mut self, mut state: State, process: u16, origin: State, input: Input) -> State {
        let (memory, thread) = (self.parts.memories_of(origin)[0], state.current());
        let context = self.parts.add_context(Context { process, ..Context::finished() });
        let begun = self.transition(Request { context, memory, thread: thread as u16, input, ..Request::default() });
        self.parts.set_context(&mut state, thread, begun.context);
        self.parts.set_memory(&mut state, process.into(), begun.memory);
        state
    }

    fn lose_power(&mut self, state: State, outcome: usize) -> State {
        let mut next = self.first;
        next.console = state.console;
        self.parts.set_condition(&mut next, self.parts.condition_of(state));
        self.parts.set_disk(&mut next, self.disk.after_power_loss(self.parts.disk_of(state), outcome));
        self.begin(next, 0, self.first, Input::Recover)
    }

    /// Keeps the last thread for one more step while blocks are buffered. A forgotten last sync would otherwise pass.
    #[inline(never)]
    fn await_shutdown(&mut self, state: State) -> State {
        let disk = self.parts.disk_of(state);
        let is_exposed = !self.disk.buffered(disk).is_empty() && self.power_can_fail(disk);
        if !is_exposed || !self.is_final(state) {
            return state;
        }
        let waiting = self.begin(state, 0, state, Input::Shutdown);
        self.arrive(waiting)
    }

    fn flush(&mut self, mut state: State, thread: usize) -> State {
        state.switch_to(thread);
        self.apply(&mut state, thread, Input::Flush);
        state
    }

    /// A waiting thread is blocked exactly when, given its turn, it would say so.
    fn wake(&mut self, mut state: State) -> State {
        for thread in 0..self.thread_count(state) {
            let context = self.context(state, thread);
            let Call::Waiting { is_blocked } = context.call else { continue };
            if self.reductions.partial_order && !self.may_have_woken(state, thread) {
                continue;
            }
            let probe = self.transition(self.request(state, thread, Input::Nothing));
            if self.reductions.partial_order {
                self.note_probe(state, thread, probe.footprint, probe.is_blocked);
            }
            if is_blocked != probe.is_blocked {
                let changed =
                    self.parts.add_context(Context { call: Call::Waiting { is_blocked: !is_blocked }, ..context });
                self.parts.set_context(&mut state, thread, changed);
            }
        }
        state
    }

    /// For a model without the kernel.
    #[inline]
    pub(crate) fn run_after_switch(&mut self, state: State) -> State {
        let mut next = state;
        let transition = self.apply(&mut next, state.current(), Input::Nothing);
        if self.options.crashes > 0 {
            let next = self.arrive(next);
            return self.await_shutdown(next);
        }
        // The limits look at more of a state than a shortcut does, and stale threads may be in the other half.
        let call = self.parts.contexts[transition.context as usize].call;
        if transition.leaves_stale || !matches!(call, Call::Sched | Call::Finished | Call::Choose { .. }) {
            return self.arrive(next);
        }
        self.shortcuts.add(state, next);
        next
    }

    /// Runs the running thread up to its next call.
    #[inline]
    fn run_on(&mut self, mut state: State, input: Input) -> State {
        let thread = state.current();
        self.apply(&mut state, thread, input);
        self.arrive(state)
    }

    /// Carries out a call that is no step of its own, and fails the thread at one that would pass a limit.
    #[inline]
    fn arrive(&mut self, mut state: State) -> State {
        let (thread, Context { call, process, .. }) = (state.current(), self.context(state, state.current()));
        let passed = match call {
            Call::EndProcess => return self.exit(state),
            Call::Exec { call } => {
                let ended = self.exit(state);
                return self.begin(ended, process, self.first, Input::Exec(call));
            }
            Call::Decide { term } => match self.offer_sides(&mut state, term) {
                Ok(()) => return state,
                Err(limit) => limit,
            },
            Call::Spawn | Call::Fork if self.thread_count(state) >= limits::THREADS => Limit::Threads,
            Call::Crash if self.disk.buffered(self.parts.disk_of(state)).len() > limits::BUFFERED_BLOCKS => {
                Limit::BufferedBlocks
            }
            Call::Write { piece } if self.console.would_overflow(state.console, piece) => Limit::Console,
            _ if self.options.crashes > 0 && self.power_loss_count(state) > limits::CHOICES => Limit::PowerLosses,
            _ => return state,
        };
        self.apply(&mut state, thread, Input::Refuse(passed));
        state
    }
}
