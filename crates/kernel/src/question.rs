//! Has the guest look at a state: for a property, or for an expression that a user types.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tessera_search::State as _;
use tessera_source::Problem;

use crate::guest::{Call, Failure, FailureKind, ProcessImage, PropertyKind, Scene, SceneThread, Variable};
use crate::limits::Limit;
use crate::os::{Caller, Purpose};
use crate::reduction::Resource;
use crate::state::Context;
use crate::step::Dialogue;
use crate::view::shorten;
use crate::{FIRST_THREAD_ID, Kernel, ProcessIndex, Rehearsal, State, System, limits};

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Property {
    pub name: String,
    pub kind: PropertyKind,
    pub line: u32,
    #[serde(skip)]
    pub question: Question,
}

#[derive(Clone, Copy)]
pub struct Question {
    /// The guest's own number for it.
    pub code: usize,
    pub wants: Wants,
    /// For a property.
    pub kind: Option<PropertyKind>,
}

/// What a question sees besides one process's memory.
#[derive(Clone, Copy, Default)]
pub struct Wants {
    pub stdout: bool,
    pub disk: bool,
    pub threads: bool,
}

/// Watch expressions, compiled once for each set of local names.
pub type Watches = FxHashMap<(String, Vec<String>), Question>;

impl Kernel {
    pub fn note_call_of_question(&mut self, caller: &Caller, call: Call) {
        match call {
            Call::Describe(_) => self.are_sleepers_seen = true,
            // It runs as the first thread, whose locks it therefore holds.
            Call::Acquire { is_reentrant: true, .. } | Call::Release { .. } | Call::Holds(_) => {
                self.tell_apart(caller, 0)
            }
            _ => {}
        }
    }
}

/// Whose locals a question sees, and whose heap and globals.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint {
    pub thread: Option<usize>,
    pub process: ProcessIndex,
}

impl System {
    pub fn properties(&self) -> &[Property] {
        &self.properties
    }

    /// An expression over the first process's heap and globals, `stdout`, `disk` and `threads`.
    pub fn question(&mut self, expression: &str) -> Result<Question, Problem> {
        self.guest.compile(expression, &[])
    }

    /// States that agree on this get the same answer.
    #[inline]
    pub fn seen_by(&self, Question { wants, .. }: Question, state: State) -> State {
        let options = &self.kernel.options;
        let mut seen = if wants.threads || self.kernel.are_sleepers_seen {
            state.with_running(0)
        } else {
            self.kernel.parts.only_first_memory(state)
        };
        seen.console = if wants.stdout { state.console } else { Default::default() };
        if wants.disk || options.keeps_processes || options.is_symbolic {
            seen.storage = state.storage;
        }
        seen
    }

    /// Where the answer depends on symbolic inputs, it is the one that someone would want to hear of: false for a
    /// property that must hold, and otherwise true.
    pub fn ask(&mut self, question: Question, state: State) -> Result<bool, Failure> {
        use PropertyKind::*;
        let (wanted, mut truths) = (matches!(question.kind, None | Some(Reachable)), [false; 2]);
        self.kernel.tables.symbols.untried = vec![self.kernel.parts.condition(state)];
        for _ in 0..limits::QUESTION_PATHS {
            let asked = self.ask_once(question, state, Viewpoint::default());
            let truth = match &asked {
                Ok(truth) => *truth,
                Err(failure) if failure.is_unset && question.kind != Some(AtEnd) => question.kind == Some(Invariant),
                Err(_) => return asked,
            };
            truths[usize::from(truth)] = true;
            let is_last = self.kernel.tables.symbols.untried.is_empty();
            if truths == [true; 2] && question.kind == Some(AlwaysEventually) {
                let message = "RuntimeError: an @always_eventually function must have one answer for all values of the symbolic inputs";
                return Err(self.failure_of(question, FailureKind::Exception, message.into()));
            } else if is_last || (truth == wanted && question.kind != Some(AlwaysEventually)) {
                return asked;
            }
        }
        Err(self.failure_of(question, FailureKind::Unsupported, Limit::QuestionPaths.message()))
    }

    /// At the line of its definition.
    fn failure_of(&self, question: Question, kind: FailureKind, message: String) -> Failure {
        let line = self.properties.iter().find(|it| it.question.code == question.code).map_or(1, |it| it.line);
        Failure { kind, line, traceback: message.clone(), message, is_unset: false, is_too_long: false }
    }

    /// Under the last of the untried path conditions.
    fn ask_once(&mut self, question: Question, state: State, viewpoint: Viewpoint) -> Result<bool, Failure> {
        let symbols = &mut self.kernel.tables.symbols;
        symbols.asked_under = symbols.untried.pop().expect("a condition");
        let mut caller = self.begin_question(question, state, viewpoint)?;
        let kernel = &mut self.kernel;
        kernel.reduction.footprints.begin();
        kernel.reduction.symmetry.heeds_question = question.kind.is_some();
        let asked = self.guest.finish_question(&mut Dialogue::unrecorded(kernel, &mut caller));
        if kernel.reduction.enabled.partial_order && question.kind.is_some_and(|kind| kind != PropertyKind::AtEnd) {
            let Wants { stdout, disk, .. } = question.wants;
            let wanted = [(stdout, Resource::Console), (disk, Resource::Disk), (true, Resource::PathCondition)];
            wanted.into_iter().filter(|it| it.0).for_each(|it| kernel.note_read(&caller, it.1));
            let footprints = &mut kernel.reduction.footprints;
            let footprint = footprints.close();
            if !footprints.watched.contains(&footprint) {
                footprints.watched.push(footprint);
            }
        }
        asked.unwrap_or_else(|| Err(self.failure_of(question, FailureKind::Unsupported, Limit::Solver.message())))
    }

    fn begin_question(&mut self, question: Question, state: State, viewpoint: Viewpoint) -> Result<Caller, Failure> {
        let (kernel, wants) = (&self.kernel, question.wants);
        let Viewpoint { thread: watched, process } = viewpoint;
        let image = |process| ProcessImage {
            memory: kernel.parts.memories.get(kernel.parts.memory(state, process)),
            descriptions: kernel.descriptions(state, process),
        };
        let thread = |(thread, context): (usize, &Context)| SceneThread {
            id: (FIRST_THREAD_ID + thread) as u32,
            process: context.process.get(),
            image: kernel.image(context),
            is_blocked: kernel.is_blocked(state, thread, context),
        };
        let scene = Scene {
            processes: kernel.parts.processes(state).map(image).collect(),
            process: process.get(),
            threads: kernel.parts.live_threads(state).take_while(|_| wants.threads).map(thread).collect(),
            watched: watched.map(|watched| thread((watched, kernel.parts.context(state, watched)))),
            console: if wants.stdout { self.console_text(state) } else { String::new() },
            persisted: if wants.disk { kernel.persisted_images(state) } else { Vec::new() },
        };
        let work = 100 + scene.processes[process.get()].memory.len() as u64;
        let begun = self.guest.begin_question(question, &scene);
        let objects: Vec<_> = scene.persisted.into_iter().flat_map(|block| block.objects).collect();
        self.kernel.work += work;
        let context = Context { process, ..Context::default() };
        let mut caller = Caller { state, thread: 0, context, purpose: Purpose::Question, locks: 0, next_handle: None };
        for (handle, description) in objects {
            let description = self.kernel.tables.numbers.intern(&description);
            self.kernel.restore(&mut caller, handle, description);
        }
        begun.map(|()| caller)
    }

    /// The `repr` of the latest answer.
    pub fn show_answer(&mut self) -> String {
        shorten(self.guest.show_answer())
    }

    /// The variables that the question reads in this state, and their values.
    pub fn read_by(&mut self, question: Question, state: State) -> Vec<Variable> {
        let mut read = Vec::new();
        if let Ok(caller) = self.begin_question(question, state, Viewpoint::default()) {
            Rehearsal::of_open_thread(self, caller).collect_reads(&mut read);
        }
        let devices = [("stdout", question.wants.stdout), ("disk", question.wants.disk)];
        for name in devices.into_iter().filter(|device| device.1).map(|device| device.0) {
            let text = self.watch(name, state, Viewpoint::default()).ok().and_then(Result::ok);
            read.extend(text.map(|(text, _)| Variable::new(name, text)));
        }
        if question.wants.threads {
            let live: Vec<_> = self.live_threads(state).collect();
            let place = |thread: usize| format!("t{} at line {}", thread + 1, self.place(state, thread).1);
            read.push(Variable::new(
                "threads",
                format!("[{}]", live.into_iter().map(place).collect::<Vec<_>>().join(", ")),
            ));
        }
        read
    }

    /// The text and the truth of a watch expression.
    pub fn watch(
        &mut self,
        expression: &str,
        state: State,
        viewpoint: Viewpoint,
    ) -> Result<Result<(String, bool), Failure>, Problem> {
        let thread = self.live_threads(state).find(|&thread| Some(thread) == viewpoint.thread);
        let names = thread.map_or(Vec::new(), |thread| {
            self.open_to_view(state, thread);
            self.guest.local_names()
        });
        let key = (expression.to_owned(), names);
        let question = match self.memos.watches.get(&key) {
            Some(&known) => known,
            None => self.guest.compile(expression, &key.1)?,
        };
        self.memos.watches.insert(key, question);
        self.kernel.tables.symbols.untried = vec![self.kernel.parts.condition(state)];
        Ok(self.ask_once(question, state, Viewpoint { thread, ..viewpoint }).map(|truth| (self.show_answer(), truth)))
    }
}
