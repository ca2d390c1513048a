//! Remembers each dialogue between the guest and the kernel, so that the guest runs once for each.
//!
//! Given the same thread, memory and task, a guest makes the same first call, and given the same answer, the same second
//! one. So dialogues form a tree. Playing one back makes its calls on the kernel for real, which is why it serves any
//! thread, whatever the other threads and the kernel's own tables are doing.

use rustc_hash::FxHashMap;
use tessera_store::{Chunked, Id, doubling_bytes, ids};

use super::dialogue::{Dialogue, Effects, Ending, UsesId};
use crate::System;
use crate::guest::{Answer, Call, NumbersId, Task};
use crate::os::Caller;
use crate::state::{MemoryId, StackId};

/// All that a guest's first call depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Request {
    stack: StackId,
    imports: NumbersId,
    memory: MemoryId,
    task: Task,
}

#[derive(Clone, Copy)]
pub enum Question {
    Call(Call),
    Neighbours,
}

/// What the kernel said to a question.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cue {
    Answer(Answer),
    Neighbours(NumbersId),
}

/// A guest's turn in a dialogue: it used this, and then asked that.
#[derive(Clone, Copy)]
pub struct Line {
    pub uses: UsesId,
    pub question: Question,
}

ids! {
    LineId;
    EndingId;
}

#[derive(Clone, Copy)]
enum Next {
    Line(LineId),
    Ending(EndingId),
}

#[derive(Default)]
pub struct Transcripts {
    openings: FxHashMap<Request, Next>,
    /// Each with what follows `Answer::Suspend`, which is by far the commonest cue.
    lines: Chunked<(Line, Option<Next>)>,
    /// What follows any other.
    branches: FxHashMap<(LineId, Cue), Next>,
    endings: Chunked<(UsesId, Ending)>,
    /// Spare storage.
    recording: Vec<(Line, Cue)>,
}

impl Transcripts {
    #[inline]
    fn after(&self, line: LineId, cue: Cue) -> Option<Next> {
        match cue {
            Cue::Answer(Answer::Suspend) => self.lines.get(line.index()).1,
            _ => self.branches.get(&(line, cue)).copied(),
        }
    }

    /// Follows the tree as far as it goes, and adds the rest.
    fn add(&mut self, request: Request, lines: &[(Line, Cue)], ending: (UsesId, Ending)) {
        let (mut known, mut from) = (self.openings.get(&request).copied(), None);
        for &(line, cue) in lines {
            let id = if let Some(Next::Line(id)) = known { id } else { self.add_line(request, from, line) };
            (known, from) = (self.after(id, cue), Some((id, cue)));
        }
        self.link(request, from, Next::Ending(EndingId::new(self.endings.len() as u32)));
        self.endings.push(ending);
    }

    fn add_line(&mut self, request: Request, from: Option<(LineId, Cue)>, line: Line) -> LineId {
        let id = LineId::new(self.lines.len() as u32);
        self.lines.push((line, None));
        self.link(request, from, Next::Line(id));
        id
    }

    fn link(&mut self, request: Request, from: Option<(LineId, Cue)>, to: Next) {
        match from {
            None => _ = self.openings.insert(request, to),
            Some((line, Cue::Answer(Answer::Suspend))) => self.lines.get_mut(line.index()).1 = Some(to),
            Some(branch) => _ = self.branches.insert(branch, to),
        }
    }

    pub fn bytes(&self) -> u64 {
        fn of<K, V>(map: &FxHashMap<K, V>) -> u64 {
            doubling_bytes(map.len(), map.capacity(), size_of::<(K, V)>() * 8 / 7 + 1)
        }
        of(&self.openings) + of(&self.branches) + self.lines.bytes() + self.endings.bytes()
    }
}

impl System {
    #[inline]
    pub(crate) fn request(&self, caller: &Caller, task: Task) -> Request {
        let memory = self.kernel.parts.memory(caller.state, caller.context.process);
        Request { stack: caller.context.stack, imports: caller.context.imports, memory, task }
    }

    /// Has the guest do the task, and puts what comes of it into the caller's state.
    pub(crate) fn converse(&mut self, caller: &mut Caller, task: Task) -> Effects {
        let (request, before, noted) = (self.request(caller, task), *caller, self.kernel.reduction.mark());
        let effects = self.play_back(caller, request).unwrap_or_else(|| {
            *caller = before;
            self.kernel.reduction.rewind(noted);
            self.run_guest(caller, request)
        });
        if effects.stale != NumbersId::default() && task != Task::Save {
            self.kernel.reduction.footprints.moves_others = true;
            for thread in self.kernel.tables.numbers.get(effects.stale).to_vec() {
                caller.state = self.save_again(caller.state, thread as usize);
            }
            // Saving those may have renumbered what the caller imports.
            caller.context = *self.kernel.parts.context(caller.state, caller.thread);
        }
        effects
    }

    /// `None` where the dialogue takes a turn that it has not taken before.
    #[inline]
    fn play_back(&mut self, caller: &mut Caller, request: Request) -> Option<Effects> {
        let Self { kernel, transcripts, .. } = self;
        let (mut next, mut questions) = (*transcripts.openings.get(&request)?, 0);
        loop {
            let id = match next {
                Next::Line(id) => id,
                Next::Ending(id) => {
                    let (uses, ending) = transcripts.endings.get(id.index());
                    kernel.note_memory(caller, uses);
                    return Some(kernel.conclude(caller, ending, questions));
                }
            };
            let Line { uses, question } = transcripts.lines.get(id.index()).0;
            kernel.note_memory(caller, uses);
            let cue = match question {
                Question::Call(call) => Cue::Answer(kernel.arrive(caller, call)),
                Question::Neighbours => Cue::Neighbours(kernel.neighbourhood(caller)),
            };
            (next, questions) = (transcripts.after(id, cue)?, questions + 1);
        }
    }

    #[inline(never)]
    fn run_guest(&mut self, caller: &mut Caller, request: Request) -> Effects {
        self.open(caller.state, &caller.context);
        let mut dialogue = Dialogue::unrecorded(&mut self.kernel, caller);
        dialogue.lines = Some(std::mem::take(&mut self.transcripts.recording));
        self.guest.perform(request.task, &mut dialogue);
        if let Some(mut lines) = dialogue.lines {
            self.transcripts.add(request, &lines, (dialogue.uses, dialogue.ending));
            lines.clear();
            self.transcripts.recording = lines;
        }
        dialogue.effects
    }
}
