//! A whole state, with every value as text.

use serde::Serialize;
use tessera_interpreter::value::Value;

use super::FailureView;
use super::sharing::shared_objects;
use crate::calls::FIRST_THREAD_ID;
use crate::context::Call;
use crate::{Obstacle, State, System};

/// A deep recursion shows its innermost frames only.
const MOST_FRAMES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variable {
    pub name: String,
    pub text: String,
    pub shared: Vec<u32>,
}

impl Variable {
    pub fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text, shared: Vec::new() }
    }
}

#[derive(Serialize)]
pub struct FrameView {
    pub function: String,
    pub line: u32,
    pub locals: Vec<Variable>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ThreadStatus {
    New,
    Live,
    Finished,
    Failed,
}

#[derive(Serialize)]
pub struct ThreadView {
    pub process: usize,
    pub status: ThreadStatus,
    pub frames: Vec<FrameView>,
    pub obstacle: Option<Obstacle>,
    /// Its store buffer, oldest first.
    pub stores: Vec<Variable>,
}

#[derive(Serialize)]
pub struct ProcessView {
    pub pid: usize,
    pub heap: Vec<Variable>,
    pub globals: Vec<Variable>,
    /// What the kernel knows of it.
    pub kernel: Vec<Variable>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    First,
    Running,
    Final,
    Failed,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StateView {
    pub status: Status,
    pub current: usize,
    pub threads: Vec<ThreadView>,
    pub processes: Vec<ProcessView>,
    pub console: String,
    pub persisted: Vec<Variable>,
    pub buffered: Vec<Variable>,
    pub failure: Option<FailureView>,
    pub choice_count: usize,
    pub condition: Vec<String>,
    pub example: Vec<Variable>,
}

impl System {
    pub fn status(&self, state: State) -> Status {
        match self.pending(state) {
            _ if state == self.first => Status::First,
            Call::Failed { .. } => Status::Failed,
            _ if self.is_final(state) => Status::Final,
            _ => Status::Running,
        }
    }

    /// A state does not record which process a finished thread belonged to. `owners` says, as far as the caller knows.
    pub fn view(&mut self, state: State, owners: &[u16]) -> StateView {
        let thread_view = |thread: usize| {
            let context = self.context(state, thread);
            let (status, process) = match context.call {
                Call::Finished => (ThreadStatus::Finished, owners.get(thread).copied().unwrap_or(0)),
                Call::Shutdown => (ThreadStatus::Finished, context.process),
                Call::Main | Call::Recover | Call::Start => (ThreadStatus::New, context.process),
                Call::Failed { .. } => (ThreadStatus::Failed, context.process),
                _ => (ThreadStatus::Live, context.process),
            };
            ThreadView { process: process.into(), status, frames: Vec::new(), obstacle: None, stores: Vec::new() }
        };
        let mut threads: Vec<_> = (0..self.thread_count(state)).map(thread_view).collect();
        threads.iter_mut().enumerate().for_each(|(index, thread)| thread.obstacle = self.obstacle(state, index));
        let processes =
            (0..self.process_count(state)).map(|process| self.process_view(state, process, &mut threads)).collect();
        let [persisted, buffered] = [self.persisted_blocks(state), self.buffered_blocks(state)].map(|blocks| {
            blocks.iter().map(|(key, value)| Variable::new(&self.key_text(key), self.show(value))).collect()
        });
        StateView {
            status: self.status(state),
            current: state.current(),
            threads,
            processes,
            console: self.console_text(state),
            persisted,
            buffered,
            failure: self.failure(state).map(|failure| self.failure_view(failure)),
            choice_count: self.choice_count(state),
            condition: self.path_condition(state),
            example: self.example(state),
        }
    }

    /// Also fills in the frames of the process's threads.
    fn process_view(&mut self, state: State, process: usize, threads: &mut [ThreadView]) -> ProcessView {
        self.open_memory(state, process);
        let mut groups = vec![
            self.heap_attributes(),
            self.data_globals().into_iter().map(|(name, value)| (Value::Str(name), value)).collect(),
        ];
        for (index, thread) in threads.iter_mut().enumerate().filter(|(_, thread)| thread.process == process) {
            let has_ended = matches!(thread.status, ThreadStatus::Finished);
            let frames = if has_ended { Vec::new() } else { self.frames_of(state, index) };
            if self.context(state, index).has_stores {
                thread.stores = self.buffered_stores();
            }
            let hidden = frames.len().saturating_sub(MOST_FRAMES);
            for frame in frames.into_iter().skip(hidden) {
                thread.frames.push(FrameView {
                    function: frame.code.name.to_string(),
                    line: frame.line,
                    locals: Vec::new(),
                });
                groups.push(frame.locals.into_iter().map(|(name, value)| (Value::Str(name), value)).collect());
            }
        }
        let values: Vec<&Value> = groups.iter().flatten().map(|(_, value)| value).collect();
        let mut shared = shared_objects(&self.machine.arena, &values).into_iter();
        let mut variable = |(name, value): &(Value, Value)| Variable {
            name: self.key_text(name),
            text: self.show(value),
            shared: shared.next().unwrap_or_default(),
        };
        let mut groups = groups.iter().map(|group| group.iter().map(&mut variable).collect::<Vec<_>>());
        let mut next_group = || groups.next().unwrap_or_default();
        let pid = FIRST_THREAD_ID + threads.iter().position(|thread| thread.process == process).unwrap_or(process);
        let view = ProcessView { pid, heap: next_group(), globals: next_group(), kernel: Vec::new() };
        for frame in threads.iter_mut().filter(|thread| thread.process == process).flat_map(|thread| &mut thread.frames)
        {
            frame.locals = next_group();
        }
        ProcessView { kernel: self.kernel_rows(state, pid).unwrap_or_default(), ..view }
    }

    /// Of the machine's thread.
    pub(super) fn buffered_stores(&mut self) -> Vec<Variable> {
        let stores = self.machine.thread.buffered_stores().to_vec();
        stores
            .iter()
            .map(|[object, key, value]| Variable::new(&self.machine.name_of(object, Some(key)), self.show(value)))
            .collect()
    }

    pub(super) fn kernel_rows(&mut self, state: State, pid: usize) -> Option<Vec<Variable>> {
        let kernel =
            self.options.has_kernel.then(|| self.disk.unpack(&mut self.machine, self.parts.kernel_of(state)))?;
        let rows = self.machine.call_aside(vec![self.machine.host_global("_describe"), Value::count(pid), kernel])?;
        let row = |row: &Value| match row {
            Value::Tuple(pair) => {
                Some(Variable::new(pair[0].as_str()?, super::open::shorten(pair[1].as_str()?.into())))
            }
            _ => None,
        };
        self.machine.arena.list(rows.reference()?).iter().map(row).collect()
    }
}
