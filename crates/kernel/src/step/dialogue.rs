//! The kernel's side of a guest's run: it answers calls, and puts what the guest saves into the state.

use tessera_store::{Id, Interner, ids};

use super::transcripts::{Cue, Line, Question};
use crate::guest::{
    Answer, Call, Failure, FailureId, MemoryUse, Mode, Neighbours, NumbersId, Os, Part, Saved, Tables, ThreadImage,
};
use crate::os::Caller;
use crate::state::{Context, MemoryId, Phase, StackId};
use crate::{Kernel, System};

ids! {
    /// What a guest used between two calls. The default is nothing.
    pub UsesId;
}

/// A thread that is alone can make millions of calls in one step, and no other state will repeat them.
pub const LONGEST_TRANSCRIPT: usize = 1_000;

pub type UsesTable = Interner<Vec<MemoryUse>, UsesId>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SavedThread {
    stack: StackId,
    imports: NumbersId,
    flushable: u8,
}

impl SavedThread {
    fn put_in(self, context: Context) -> Context {
        Context { stack: self.stack, imports: self.imports, flushable: self.flushable, ..context }
    }

    pub fn into_context(self) -> Context {
        self.put_in(Context::default())
    }
}

/// How a dialogue ended.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Ending {
    #[default]
    Unsaved,
    /// The state before has to stand in for one that cannot be stored.
    TooLarge(FailureId),
    Saved {
        thread: Option<SavedThread>,
        child: Option<SavedThread>,
        /// The id of each neighbour's new imports. Empty if it did not ask, or had none.
        neighbours: NumbersId,
        /// Places among the neighbours.
        stale: NumbersId,
        /// It no longer holds some handle that it did.
        drops_handles: bool,
    },
}

/// What the caller of a dialogue needs to know of it.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub child: Option<SavedThread>,
    /// The threads that must be saved again.
    pub stale: NumbersId,
    /// How often the guest turned to the kernel.
    pub questions: usize,
}

pub struct Dialogue<'a> {
    kernel: &'a mut Kernel,
    caller: &'a mut Caller,
    /// `None` if it is not wanted, or has grown too long to keep.
    pub lines: Option<Vec<Line>>,
    /// Since the last line.
    pub uses: UsesId,
    pub ending: Ending,
    /// What it saved.
    pub memory: MemoryId,
    pub effects: Effects,
}

impl<'a> Dialogue<'a> {
    pub(crate) fn unrecorded(kernel: &'a mut Kernel, caller: &'a mut Caller) -> Self {
        let (lines, uses, ending, memory, effects) = Default::default();
        Self { kernel, caller, lines, uses, ending, memory, effects }
    }

    fn record(&mut self, question: Question, cue: Cue) {
        self.effects.questions += 1;
        let line = Line { uses: std::mem::take(&mut self.uses), question, cue };
        self.lines.take_if(|lines| lines.len() >= LONGEST_TRANSCRIPT);
        self.lines.iter_mut().for_each(|lines| lines.push(line));
    }

    fn intern_thread(&mut self, part: Part, flushable: u8) -> SavedThread {
        let Kernel { parts, tables, .. } = &mut *self.kernel;
        let stack = parts.add_stack(part, tables.numbers.intern(part.handles));
        SavedThread { stack, imports: tables.numbers.intern(part.imports), flushable }
    }

    fn intern(&mut self, saved: Saved) -> Ending {
        let (Kernel { parts, tables, .. }, caller) = (&*self.kernel, &*self.caller);
        let kept = [Some(saved.memory), saved.thread, saved.child];
        let is_kept = |handle: &u32| kept.iter().flatten().any(|part| part.handles.binary_search(handle).is_ok());
        let own = tables.numbers.get(parts.handles_in_stack(caller.context.stack));
        let drops_handles =
            !self.kernel.shared_handles(caller.state, caller.context.process).iter().chain(own).all(is_kept);

        let numbers = &mut self.kernel.tables.numbers;
        let neighbours: Vec<_> =
            saved.neighbours.iter().map(|imports| numbers.intern(imports).index() as u32).collect();
        let (parts, state, process) = (&mut self.kernel.parts, self.caller.state, self.caller.context.process);
        // Many steps only read, and a comparison spares them a look into the large table.
        let opened = (process.get() < parts.process_count(state)).then(|| parts.memory(state, process));
        self.memory = opened
            .filter(|&memory| parts.memories.get(memory) == saved.memory.bytes)
            .unwrap_or_else(|| parts.add_memory(saved.memory, numbers.intern(saved.memory.handles)));
        Ending::Saved {
            neighbours: numbers.intern(&neighbours),
            stale: numbers.intern(saved.stale),
            thread: saved.thread.map(|part| self.intern_thread(part, saved.flushable)),
            child: saved.child.map(|part| self.intern_thread(part, 0)),
            drops_handles,
        }
    }
}

impl Os for Dialogue<'_> {
    fn call(&mut self, call: Call) -> Answer {
        let answer = self.kernel.arrive(self.caller, call);
        if self.kernel.sprint.is_some() {
            return self.kernel.sprint_past(self.caller, answer);
        }
        self.record(Question::Call(call), Cue::Answer(answer));
        answer
    }

    fn sprint_length(&self) -> Option<i64> {
        self.kernel.sprint.as_ref().map(|sprint| sprint.length)
    }

    fn end_sprint(&mut self) -> Mode {
        self.kernel.sprint.iter_mut().for_each(|sprint| sprint.length = 0);
        self.kernel.mode(self.caller)
    }

    fn note(&mut self, uses: &[MemoryUse]) {
        self.uses = self.kernel.reduction.footprints.uses.intern(uses);
        self.kernel.note_memory(self.caller, self.uses);
    }

    fn neighbours(&mut self) -> Neighbours {
        let id = self.kernel.neighbourhood(self.caller);
        self.record(Question::Neighbours, Cue::Neighbours(id));
        let numbers = &self.kernel.tables.numbers;
        let (&earlier, imports) = numbers.get(id).split_first().expect("a count");
        let imports = imports.iter().map(|&id| numbers.get(NumbersId::new(id)).to_vec()).collect();
        Neighbours { imports, earlier: earlier as usize }
    }

    fn save(&mut self, saved: Result<Saved, Failure>) {
        self.ending = match saved {
            Ok(saved) => self.intern(saved),
            Err(failure) => Ending::TooLarge(self.kernel.tables.failures.intern(&failure)),
        };
        self.effects = self.kernel.conclude(self.caller, self.ending, self.memory, self.effects.questions);
    }

    fn tables(&mut self) -> &mut Tables {
        &mut self.kernel.tables
    }

    fn spend(&mut self, instructions: u64) {
        self.kernel.work += instructions;
    }
}

impl Kernel {
    fn neighbours(&self, caller: &Caller) -> impl Iterator<Item = (usize, &Context)> {
        let siblings = self.siblings(caller.state, caller.thread, caller.context.process);
        siblings.filter(|sibling| sibling.1.imports != NumbersId::default())
    }

    /// `Neighbours`, as one list: how many come earlier, then the id of each one's imports.
    pub(super) fn neighbourhood(&mut self, caller: &Caller) -> NumbersId {
        let mut list = vec![0];
        for (thread, context) in self.neighbours(caller) {
            list[0] += u32::from(thread < caller.thread);
            list.push(context.imports.index() as u32);
        }
        self.tables.numbers.intern(&list)
    }

    #[inline]
    pub(super) fn conclude(
        &mut self,
        caller: &mut Caller,
        ending: Ending,
        memory: MemoryId,
        questions: usize,
    ) -> Effects {
        let mut effects = Effects { questions, ..Effects::default() };
        match ending {
            Ending::Unsaved => return effects,
            Ending::TooLarge(_) if matches!(caller.context.call, Call::Fail(_)) => {}
            Ending::TooLarge(failure) => {
                (caller.context.call, caller.context.phase) = (Call::Fail(failure), Phase::AtStep)
            }
            Ending::Saved { thread, child, neighbours, stale, .. } => {
                self.parts.set_memory(&mut caller.state, caller.context.process, memory);
                if neighbours != NumbersId::default() {
                    effects.stale = self.renumber_neighbours(caller, neighbours, stale);
                }
                effects.child = child;
                caller.context = thread.map_or(Context::default(), |thread| thread.put_in(caller.context));
            }
        }
        self.parts.set_context(&mut caller.state, caller.thread, &caller.context);
        // A child that is yet to be added holds nothing that its parent does not.
        if let Ending::Saved { thread, drops_handles, .. } = ending
            && (drops_handles || thread.is_none() || caller.next_handle.is_some())
        {
            self.collect_objects(&mut caller.state);
        }
        effects
    }

    /// Returns the stale threads.
    fn renumber_neighbours(&mut self, caller: &mut Caller, imports: NumbersId, stale: NumbersId) -> NumbersId {
        let neighbours: Vec<_> = self.neighbours(caller).map(|(thread, context)| (thread, *context)).collect();
        for (&(thread, context), &imports) in neighbours.iter().zip(self.tables.numbers.get(imports)) {
            let imports = NumbersId::new(imports);
            if imports != context.imports {
                self.parts.set_context(&mut caller.state, thread, &Context { imports, ..context });
            }
        }
        let stale: Vec<_> = self.tables.numbers.get(stale).iter().map(|&at| neighbours[at as usize].0 as u32).collect();
        self.tables.numbers.intern(&stale)
    }

    pub fn image(&self, context: &Context) -> ThreadImage<'_> {
        let line = if let Call::Midway { line } = context.call { Some(line) } else { None };
        ThreadImage {
            stack: self.parts.stacks.get(context.stack),
            imports: self.tables.numbers.get(context.imports),
            line,
        }
    }
}

impl System {
    /// Opens the memory of the thread's process in the guest, and the thread if it has been saved.
    pub(crate) fn open(&mut self, state: crate::State, context: &Context) {
        let Kernel { parts, work, .. } = &mut self.kernel;
        let memory = parts.memories.get(parts.memory(state, context.process));
        *work += (100 + memory.len() + parts.stacks.get(context.stack).len()) as u64;
        self.guest.open_memory(memory);
        if context.stack != StackId::default() {
            self.guest.open_thread(self.kernel.image(context));
        }
    }
}
