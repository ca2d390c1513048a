//! What the host needs to know of `asyncio`: the tasks of a thread's event loop, and the exceptions that were lost in them.

use tessera_interpreter::interrupt::Interrupt;
use tessera_interpreter::machine::{Failure, FrameInfo, Pause};
use tessera_interpreter::value::Value;
use tessera_kernel::guest::{Handle, TaskStatus};

use crate::Python;

/// The method that a thread is in while its event loop runs.
const LOOP_METHOD: &str = "AbstractEventLoop._run";
const TASKS_NAMED: usize = 10;

pub struct Task {
    pub name: String,
    pub status: TaskStatus,
    /// The user's, outermost first. Those of the running task are the thread's.
    pub frames: Vec<FrameInfo>,
}

impl Python {
    pub(crate) fn attribute(&self, object: &Value, name: &str) -> Option<&Value> {
        self.machine.arena.get(object.reference()?).table()?.get_text(name)
    }

    /// The event loop that the open thread runs, and the depth of its frame.
    fn event_loop(&self) -> Option<(Value, usize)> {
        let thread = &self.machine.thread;
        let depth = thread.codes().rposition(|code| !code.is_user && &*code.qualified_name == LOOP_METHOD)?;
        Some((self.machine.frame_info(thread, depth).locals.into_iter().next()?.1, depth))
    }

    /// The unfinished tasks of that loop, oldest first.
    pub(crate) fn tasks(&self) -> Vec<Task> {
        let Some((event_loop, _)) = self.event_loop() else { return Vec::new() };
        let Some(&Value::List(tasks)) = self.attribute(&event_loop, "_tasks") else { return Vec::new() };
        let is_running = |task: &Value| self.attribute(&event_loop, "_current").is_some_and(|it| it.is(task));
        let is_waiting = |task: &Value| {
            let state = self.attribute(task, "_awaited").and_then(|future| self.attribute(future, "_state"));
            state.and_then(Value::as_str) == Some("pending")
        };
        let describe = |task: &Value| {
            let status = match (is_running(task), is_waiting(task)) {
                (true, _) => TaskStatus::Running,
                (false, true) => TaskStatus::Waiting,
                (false, false) => TaskStatus::Ready,
            };
            let frames = self.machine.awaiting_frames(self.attribute(task, "_coroutine")?);
            Some(Task { name: self.attribute(task, "_name")?.as_str()?.to_owned(), status, frames })
        };
        self.machine.arena.list(tasks).iter().filter_map(describe).collect()
    }

    /// Between tasks, a thread is taken to stand where its oldest task does, which says more than `asyncio.run(...)`.
    pub(crate) fn place_between_tasks(&self) -> Option<FrameInfo> {
        let (_, depth) = self.event_loop()?;
        if self.machine.thread.codes().skip(depth).any(|code| code.is_user) {
            return None;
        }
        self.tasks().into_iter().find_map(|mut task| task.frames.pop())
    }

    /// What an idle event loop waits on, if this is the handle that it sleeps by.
    pub(crate) fn name_of_idle_loop(&self, handle: Handle) -> Option<String> {
        self.attribute(&self.event_loop()?.0, "_idle").filter(|it| it.is(&Value::Handle(handle.0)))?;
        let tasks = self.tasks();
        let describe = |Task { name, frames, .. }: &Task| match frames.last() {
            Some(frame) => {
                let file = self.module_with(frame.line).map_or(String::new(), |module| format!("{} ", module.path));
                format!("{name}: {file}{}():{}", frame.code.name, tessera_source::line_in_file(frame.line))
            }
            None => name.clone(),
        };
        let mut places: Vec<_> = tasks.iter().take(TASKS_NAMED).map(describe).collect();
        places.extend((tasks.len() > TASKS_NAMED).then(|| "…".to_owned()));
        Some(if places.is_empty() { "asyncio".to_owned() } else { format!("asyncio ({})", places.join(", ")) })
    }

    /// For a thread that is about to end: an exception of a task that nothing has asked for.
    pub(crate) fn unretrieved_failure(&mut self) -> Option<Box<Failure>> {
        let search = self.machine.library_global("asyncio", "_exception_left_behind")?;
        let exception = self.machine.call_aside(vec![search]).filter(|found| !found.is_none())?;
        // A failed thread needs a frame.
        self.machine.start_again(vec![self.machine.host_global("_thread_ends"), Value::None]).ok()?;
        match self.machine.resume(Err(Box::new(Interrupt::Uncaught(exception)))) {
            Some(Pause::Failed(failure)) => Some(failure),
            _ => None,
        }
    }
}
