//! A whole state, with every value as text.

use serde::Serialize;
use tessera_search::{Judgeable, Machine, State as _};

use super::{FrameView, Variable, shorten};
use crate::guest::{Call, Failure, FailureKind, Labels, ObjectView, Task, TaskView};
use crate::step::Dialogue;
use crate::{FIRST_THREAD_ID, Obstacle, PendingWrite, ProcessIndex, State, System};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ThreadStatus {
    New,
    Live,
    Finished,
    Failed,
    Unsupported,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ThreadView {
    /// Index into `processes`.
    pub process: usize,
    pub status: ThreadStatus,
    /// The program's own for it, such as the variable that holds it.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub name: Option<String>,
    /// Outermost first, the user's functions only. Empty once finished.
    pub frames: Vec<FrameView>,
    /// The unfinished tasks of the event loop that it runs, oldest first.
    pub tasks: Vec<TaskView>,
    /// Present while it is blocked.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub obstacle: Option<Obstacle>,
    /// Its store buffer, oldest first.
    pub stores: Vec<Variable>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ProcessView {
    /// The id of its first thread.
    pub pid: usize,
    pub heap: Vec<Variable>,
    /// Module variables, without functions, classes and imports.
    pub globals: Vec<Variable>,
    /// Its `state`, `parent`, exit `status`, descriptors and signals, where they are other than at the start.
    pub kernel: Vec<Variable>,
    /// What its variables lead to, nearest first.
    pub objects: Vec<ObjectView>,
    /// What it has written and not yet handed to the kernel, by stream.
    pub buffers: Vec<Variable>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    First,
    Running,
    Final,
    Failed,
    /// The path ends here, at something that Tessera lacks.
    Unsupported,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct StateView {
    pub status: Status,
    /// Index into `threads`. Index 0 is `t1`.
    pub current: usize,
    pub threads: Vec<ThreadView>,
    pub processes: Vec<ProcessView>,
    /// Processes, pipes, open files and files. Empty for one process that has none open.
    pub system: Vec<ObjectView>,
    pub console: String,
    pub persisted: Vec<Variable>,
    pub buffered: Vec<Variable>,
    /// As the program sees them, by path. Empty for one that cannot open any.
    pub files: Vec<Variable>,
    /// The changes to them that a power loss could undo, oldest first.
    pub unsynced: Vec<PendingWrite>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub failure: Option<Failure>,
    pub choice_count: usize,
    /// What is known of the symbolic inputs.
    pub condition: Vec<String>,
    /// Values of the symbolic inputs that fit `condition`.
    pub example: Vec<Variable>,
}

impl System {
    pub fn is_unsupported(&self, state: State) -> bool {
        self.failure(state).is_some_and(|failure| failure.kind == FailureKind::Unsupported)
    }

    pub fn status(&self, state: State) -> Status {
        match self.pending(state) {
            _ if state == self.first => Status::First,
            Call::Fail(_) if self.is_unsupported(state) => Status::Unsupported,
            Call::Fail(_) => Status::Failed,
            _ if self.is_final(state) => Status::Final,
            _ => Status::Running,
        }
    }

    /// A state does not record which process a finished thread belonged to. `owners` says, as far as the caller knows.
    pub fn view(&mut self, state: State, owners: &[ProcessIndex]) -> StateView {
        let thread_view = |thread: usize| {
            let context = self.kernel.parts.context(state, thread);
            let (status, process) = match context.call {
                Call::Finished => (ThreadStatus::Finished, owners.get(thread).copied().unwrap_or_default()),
                Call::Shutdown => (ThreadStatus::Finished, context.process),
                Call::Main | Call::Recover | Call::Start => (ThreadStatus::New, context.process),
                Call::Fail(_) if self.is_unsupported(state) => (ThreadStatus::Unsupported, context.process),
                Call::Fail(_) => (ThreadStatus::Failed, context.process),
                _ => (ThreadStatus::Live, context.process),
            };
            ThreadView {
                process: process.get(),
                status,
                name: None,
                frames: Vec::new(),
                tasks: Vec::new(),
                obstacle: None,
                stores: Vec::new(),
            }
        };
        let mut threads: Vec<_> = (0..self.thread_count(state)).map(thread_view).collect();
        threads.iter_mut().enumerate().for_each(|(index, thread)| thread.obstacle = self.obstacle(state, index));
        let processes: Vec<_> =
            self.kernel.parts.processes(state).map(|it| self.process_view(state, it, &mut threads)).collect();
        let persisted = shortened(self.guest.blocks(&self.kernel.persisted_images(state), true));
        let buffered = shortened(self.guest.blocks(&self.kernel.buffered_images(state), false));
        StateView {
            status: self.status(state),
            current: state.running(),
            threads,
            system: self.system_objects(state, &processes),
            processes,
            console: self.console_text(state),
            persisted,
            buffered,
            files: self.file_rows(state),
            unsynced: self.kernel.file_system(state).fates(0).map(|fate| fate.0.clone()).collect(),
            failure: self.failure(state).cloned(),
            choice_count: self.choice_count(state),
            condition: self.path_condition(state),
            example: self.example(state),
        }
    }

    /// Also fills in the frames of the process's threads.
    fn process_view(&mut self, state: State, process: ProcessIndex, threads: &mut [ThreadView]) -> ProcessView {
        self.open_process_to_view(state, process);
        let first = threads.iter().position(|thread| thread.process == process.get()).unwrap_or(process.get());
        let is_shown = |(_, view): &(usize, &mut ThreadView)| {
            view.process == process.get() && view.status != ThreadStatus::Finished
        };
        let shown: Vec<_> = threads.iter_mut().enumerate().filter(is_shown).collect();
        let images: Vec<_> = shown.iter().map(|it| self.kernel.image(self.kernel.parts.context(state, it.0))).collect();
        let mut contents = self.guest.contents(&images);
        for ((_, view), thread) in shown.into_iter().zip(contents.threads) {
            (view.frames, view.stores) = (shortened_frames(thread.frames), shortened(thread.stores));
            let task = |task: TaskView| TaskView { frames: shortened_frames(task.frames), ..task };
            view.tasks = thread.tasks.into_iter().map(task).collect();
        }
        for (id, name) in contents.thread_names.into_iter().rev() {
            let thread = threads.get_mut((id as usize).wrapping_sub(FIRST_THREAD_ID));
            thread.into_iter().filter(|it| it.process == process.get()).for_each(|it| it.name = Some(name.clone()));
        }
        contents.objects.iter_mut().for_each(|object| self.complete_object(state, process, object));
        let [heap, globals, buffers] = [contents.heap, contents.globals, contents.buffers].map(shortened);
        let kernel = shortened(self.kernel_rows(state, process));
        ProcessView { pid: FIRST_THREAD_ID + first, heap, globals, kernel, objects: contents.objects, buffers }
    }

    fn complete_object(&self, state: State, process: ProcessIndex, object: &mut ObjectView) {
        object.text = shorten(std::mem::take(&mut object.text));
        object.fields = shortened(std::mem::take(&mut object.fields));
        object.holder = object.handles.iter().find_map(|&handle| self.kernel.holder(state, process, handle));
        let threads = (0..self.thread_count(state)).filter(|_| !object.handles.is_empty());
        let waits = |&thread: &usize| {
            self.awaited_handle(state, thread, process).is_some_and(|it| object.handles.contains(&it))
        };
        object.waiters = threads.filter(waits).collect();
    }

    /// One that differs only in that each of its objects has a label.
    pub fn with_labels(&mut self, mut state: State, labels: &mut Labels) -> State {
        let threads: Vec<_> = self.kernel.parts.live_threads(state).map(|thread| thread.0).collect();
        for thread in threads {
            let mut caller = self.kernel.caller(state, thread);
            if !matches!(caller.context.call, Call::Shutdown) {
                self.open_to_view(state, thread);
                self.guest.label_objects(labels);
                self.guest.perform(Task::Save, &mut Dialogue::unrecorded(&mut self.kernel, &mut caller));
                state = caller.state.with_running(state.running());
            }
        }
        state
    }
}

fn shortened_frames(frames: Vec<FrameView>) -> Vec<FrameView> {
    frames.into_iter().map(|frame| FrameView { locals: shortened(frame.locals), ..frame }).collect()
}

fn shortened(variables: Vec<Variable>) -> Vec<Variable> {
    let shortened =
        |it: Variable| Variable { name: shorten(it.name), text: shorten(it.text), brief: it.brief.map(shorten), ..it };
    variables.into_iter().map(shortened).collect()
}
