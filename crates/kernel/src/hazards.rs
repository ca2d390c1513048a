//! What threads are about to do to each other: touch one location, or wait for one another.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tessera_search::Judgeable;

use crate::guest::{Access, Call, Handle};
use crate::os::{End, PageAccess, Target};
use crate::state::{Context, ContextId, MemoryId};
use crate::{ProcessIndex, State, System};

/// Each access with its place among those that the guest gave.
type Ahead = Rc<[(usize, Access)]>;

#[derive(Default)]
pub struct Accesses(FxHashMap<(ContextId, MemoryId), Ahead>);

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Racer {
    pub thread: usize,
    pub line: u32,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<String>,
    pub variable: String,
    pub is_write: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ObstacleKind {
    Lock,
    Condition,
    Event,
    Semaphore,
    Barrier,
    /// An item in a queue, room in it, and the end of its tasks.
    Get,
    Put,
    Tasks,
    Join,
    Child,
    Read,
    Write,
    FileLock,
    Signal,
    /// Its process has been stopped.
    Continue,
}

/// What a blocked thread waits for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// Of the lock or the like.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub name: Option<String>,
    /// The threads that could end the wait, where that is known.
    pub holders: Vec<usize>,
}

fn conflicts(one: Access, other: Access) -> bool {
    (one.object, one.is_common) == (other.object, other.is_common)
        && (one.parts[0] <= other.parts[1] && other.parts[0] <= one.parts[1])
        && (one.is_write || other.is_write)
        && !(one.is_atomic && other.is_atomic)
}

fn first_conflict(one: &Ahead, other: &Ahead, share_memory: bool) -> Option<[(usize, Access); 2]> {
    one.iter()
        .filter(|mine| share_memory || mine.1.is_common)
        .find_map(|&mine| Some([mine, *other.iter().find(|theirs| conflicts(theirs.1, mine.1))?]))
}

impl System {
    /// What the thread is about to do, without what is racy on purpose.
    fn accesses(&mut self, state: State, thread: usize) -> Ahead {
        const MOST_KNOWN: usize = 1 << 20;
        let (parts, context) = (&self.kernel.parts, *self.kernel.parts.context(state, thread));
        let key = (parts.context_id(state, thread), parts.memory(state, context.process));
        if let Some(known) = self.memos.accesses.0.get(&key) {
            return known.clone();
        } else if tessera_deadline::is_due_after(parts.memories.get(key.1).len()) {
            return Rc::new([]);
        } else if self.memos.accesses.0.len() >= MOST_KNOWN {
            self.memos.accesses.0.clear();
        }
        self.open(state, &context);
        let Some(accesses) = tessera_deadline::attempt(|| self.guest.accesses()) else { return Rc::new([]) };
        let mut accesses: Vec<_> = accesses.into_iter().enumerate().collect();
        if !self.kernel.options.racy.is_empty() {
            self.open(state, &context);
            accesses.retain(|&(place, _)| {
                let variable = self.guest.name_of_access(place);
                !self.is_racy(&variable)
            });
        }
        self.memos.accesses.0.entry(key).or_insert(accesses.into()).clone()
    }

    /// The pairs of threads that are about to touch one location, at least one of them to write.
    pub fn races(&mut self, state: State) -> Vec<[usize; 2]> {
        let mut races = self.races_in_memory(state);
        if self.kernel.options.has_files {
            races.extend(self.races_in_pages(state));
        }
        races
    }

    fn is_racy(&self, variable: &str) -> bool {
        variable
            .split(['.', '[', '-', '>', '*', '(', ')'])
            .any(|part| self.kernel.options.racy.iter().any(|racy| racy == part))
    }

    /// Such as `counter[0:4]`.
    fn name_of_pages(&mut self, state: State, thread: usize, PageAccess { bytes, .. }: &PageAccess) -> String {
        self.open(state, &{ *self.kernel.parts.context(state, thread) });
        let end = if bytes.len() == 1 { String::new() } else { format!(":{}", bytes.end) };
        format!("{}[{}{end}]", self.guest.name_of_mapping(), bytes.start)
    }

    fn races_in_pages(&mut self, state: State) -> Vec<[usize; 2]> {
        let kernel = &self.kernel;
        let accesses = kernel.parts.live_threads(state).filter_map(|it| Some((it.0, kernel.page_access(state, it.1)?)));
        let (accesses, mut races): (Vec<_>, _) = (accesses.collect(), Vec::new());
        for (place, (thread, access)) in accesses.iter().enumerate() {
            for (rival, _) in accesses[..place].iter().filter(|earlier| earlier.1.conflicts_with(access)) {
                let variable =
                    (!self.kernel.options.racy.is_empty()).then(|| self.name_of_pages(state, *thread, access));
                races.extend(variable.is_none_or(|variable| !self.is_racy(&variable)).then_some([*rival, *thread]));
            }
        }
        races
    }

    fn races_in_memory(&mut self, state: State) -> Vec<[usize; 2]> {
        let preempted =
            || self.kernel.parts.live_threads(state).filter(|thread| matches!(thread.1.call, Call::Preempted { .. }));
        if preempted().nth(1).is_none() {
            return Vec::new();
        }
        let (mut earlier, mut races) = (Vec::<(usize, ProcessIndex, Ahead)>::new(), Vec::new());
        for (thread, process) in preempted().map(|(thread, context)| (thread, context.process)).collect::<Vec<_>>() {
            if tessera_deadline::is_due_after(earlier.len()) {
                break;
            }
            let accesses = self.accesses(state, thread);
            let rivals =
                earlier.iter().filter(|other| first_conflict(&other.2, &accesses, other.1 == process).is_some());
            races.extend(rivals.map(|other| [other.0, thread]));
            earlier.push((thread, process, accesses));
        }
        races
    }

    /// A race is reported at the earlier of its two lines.
    pub fn line_of_race(&mut self, state: State, [one, other]: [usize; 2]) -> u32 {
        self.line_of(state, one).min(self.line_of(state, other))
    }

    /// A pair that `races` gave.
    pub fn racers(&mut self, state: State, threads: [usize; 2]) -> Vec<Racer> {
        let racer = |system: &mut Self, thread: usize, variable: String, is_write: bool| {
            let line = system.line_of(state, thread);
            Racer { thread, line, file: system.file_of(line), variable, is_write }
        };
        if let [Some(one), Some(other)] =
            threads.map(|it| self.kernel.page_access(state, self.kernel.parts.context(state, it)))
        {
            let describe = |(thread, access): (usize, PageAccess)| {
                let variable = self.name_of_pages(state, thread, &access);
                racer(self, thread, variable, access.is_write)
            };
            return threads.into_iter().zip([one, other]).map(describe).collect();
        }
        let (one, other) = (self.accesses(state, threads[0]), self.accesses(state, threads[1]));
        let share_memory = self.process_of(state, threads[0]) == self.process_of(state, threads[1]);
        let describe = |(thread, (place, access)): (usize, (usize, Access))| {
            let context = *self.kernel.parts.context(state, thread);
            self.open(state, &context);
            self.guest.accesses();
            self.open(state, &context);
            let variable = self.guest.name_of_access(place);
            racer(self, thread, variable, access.is_write)
        };
        let conflict = first_conflict(&one, &other, share_memory).into_iter().flatten();
        tessera_deadline::suspended(|| threads.into_iter().zip(conflict).map(describe).collect())
    }

    /// Where every thread is blocked: those that are no daemons.
    #[inline]
    pub fn halted_threads(&self, state: State) -> Vec<usize> {
        if self.is_halted(state) { self.workers(state) } else { Vec::new() }
    }

    pub fn obstacle(&mut self, state: State, thread: usize) -> Option<Obstacle> {
        let context = Some(*self.kernel.parts.context(state, thread)).filter(|_| self.is_blocked(state, thread))?;
        let (kind, handle, holders) = self.awaited(state, thread, context)?;
        let name = handle.and_then(|handle| {
            self.open(state, &context);
            self.guest.name_of_handle(handle)
        });
        Some(Obstacle { kind, name, holders })
    }

    /// The lock, counter or queue for which a thread is blocked, as this process would name it.
    pub(crate) fn awaited_handle(&self, state: State, thread: usize, process: ProcessIndex) -> Option<Handle> {
        let context = *self.kernel.parts.context(state, thread);
        let handle = self.awaited(state, thread, context).filter(|_| self.is_blocked(state, thread))?.1?;
        (crate::os::key_of(process, handle) == crate::os::key_of(context.process, handle)).then_some(handle)
    }

    fn awaited(
        &self,
        state: State,
        thread: usize,
        context: Context,
    ) -> Option<(ObstacleKind, Option<Handle>, Vec<usize>)> {
        let (kernel, process) = (&self.kernel, context.process);
        let threads_of = |processes: Vec<ProcessIndex>| {
            let of =
                |process| kernel.parts.live_threads(state).filter(move |it| it.1.process == process).map(|it| it.0);
            processes.into_iter().flat_map(of).collect()
        };
        let table = kernel.process_table(state);
        let at_other_end = |descriptor: u32, end: End| {
            let Ok(Target::Pipe(pipe, _)) = table.target(process, descriptor) else { return None };
            Some(threads_of(table.holders(Target::Pipe(pipe, end.other())).collect()))
        };
        Some(match context.call {
            _ if kernel.signals(state, process).is_stopped => (ObstacleKind::Continue, None, Vec::new()),
            Call::Pause | Call::TakeSignal(_) => (ObstacleKind::Signal, None, Vec::new()),
            Call::Flock { descriptor, lock, .. } => {
                let rivals = table.rival_locks(process, descriptor, lock).into_iter();
                (ObstacleKind::FileLock, None, threads_of(rivals.flat_map(|rival| table.holders(rival)).collect()))
            }
            Call::JoinForeground => {
                (ObstacleKind::Join, None, kernel.foreground_siblings(state, thread, process).collect())
            }
            Call::Retake { queue, has_timed_out: false, .. } if context.asleep_on.is_some() => {
                (ObstacleKind::Condition, Some(queue), Vec::new())
            }
            Call::Acquire { lock, .. } | Call::Retake { lock, .. } => {
                (ObstacleKind::Lock, Some(lock), kernel.holder(state, process, lock).into_iter().collect())
            }
            Call::WaitForZero(counter, purpose) => (purpose, Some(counter), Vec::new()),
            Call::Down(counter, _) => (ObstacleKind::Semaphore, Some(counter), Vec::new()),
            Call::Sleep { queue: handle, purpose, .. } | Call::WaitWhile { counter: handle, purpose, .. } => {
                (purpose, Some(handle), Vec::new())
            }
            Call::Join { thread: id, .. } => {
                (ObstacleKind::Join, None, kernel.awaited_threads(state, process, id).collect())
            }
            Call::JoinAll => {
                (ObstacleKind::Join, None, kernel.siblings(state, thread, process).map(|it| it.0).collect())
            }
            Call::Wait { child, .. } => {
                (ObstacleKind::Child, None, threads_of(kernel.children(state, process, child).map(|it| it.0).collect()))
            }
            Call::Read { descriptor, .. } | Call::Poll { descriptor, .. } => {
                (ObstacleKind::Read, None, at_other_end(descriptor, End::Read)?)
            }
            Call::Write { descriptor, .. } => (ObstacleKind::Write, None, at_other_end(descriptor, End::Write)?),
            _ => return None,
        })
    }
}
