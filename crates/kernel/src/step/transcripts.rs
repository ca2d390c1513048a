//! Remembers each dialogue between the guest and the kernel, so that the guest runs once for each.
//!
//! Given the same thread, memory and task, a guest makes the same first call, and given the same answer, the same second
//! one. Playing a dialogue back makes its calls on the kernel for real, which is why it serves any thread, whatever the
//! other threads and the kernel's own tables are doing. Where an answer differs, another dialogue may branch off.

use rustc_hash::FxHashMap;
use tessera_deadline::{attempt, is_due_after};
use tessera_store::{Interner, doubling_bytes, ids};

use super::dialogue::{Dialogue, Effects, Ending, UsesId};
use crate::System;
use crate::guest::{Answer, Call, NumbersId, Task};
use crate::os::Caller;
use crate::state::{MemoryId, StackId};

ids! {
    ErrandId;
    ScriptId;
}

/// A thread, and what it is to do.
type Errand = (StackId, NumbersId, Task);

/// All that a guest's first call depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Request(ErrandId, MemoryId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

/// The guest used this, then asked that, and was told so.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Line {
    pub uses: UsesId,
    pub question: Question,
    pub cue: Cue,
}

/// A dialogue without its memories. A few of these serve millions of transcripts, and so stay in the processor's cache.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Script {
    lines: Vec<Line>,
    last_uses: UsesId,
    ending: Ending,
}

#[derive(Clone, Copy)]
struct Transcript {
    script: ScriptId,
    /// What the guest saved.
    memory: MemoryId,
}

/// Where a dialogue left the script that it had followed so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Departure {
    request: Request,
    script: ScriptId,
    line: u32,
    cue: Cue,
}

#[derive(Default)]
pub struct Transcripts {
    errands: Interner<Errand, ErrandId>,
    scripts: Interner<Script, ScriptId>,
    /// The first that each request led to.
    openings: FxHashMap<Request, Transcript>,
    branches: FxHashMap<Departure, Transcript>,
    /// Spare storage.
    recording: Vec<Line>,
}

impl Transcripts {
    pub fn bytes(&self) -> u64 {
        const SCRIPT_BYTES: usize = 3 * size_of::<Line>();
        fn of<K, V>(map: &FxHashMap<K, V>) -> u64 {
            doubling_bytes(map.len(), map.capacity(), size_of::<(K, V)>() * 8 / 7 + 1)
        }
        of(&self.openings) + of(&self.branches) + self.errands.bytes(0) + self.scripts.bytes(SCRIPT_BYTES)
    }
}

impl System {
    #[inline]
    pub(crate) fn request(&mut self, caller: &Caller, task: Task) -> Request {
        let errand = self.transcripts.errands.intern(&(caller.context.stack, caller.context.imports, task));
        Request(errand, self.kernel.parts.memory(caller.state, caller.context.process))
    }

    /// Has the guest do the task, and puts what comes of it into the caller's state.
    pub(crate) fn converse(&mut self, caller: &mut Caller, task: Task) -> Effects {
        let (request, before, noted) = (self.request(caller, task), *caller, self.kernel.reduction.mark());
        let effects = self.play_back(caller, request).unwrap_or_else(|departure| {
            *caller = before;
            self.kernel.reduction.rewind(noted);
            let (effects, transcript) = self.run_guest(caller, task);
            match departure {
                Some(departure) => self.transcripts.branches.extend(transcript.map(|it| (departure, it))),
                None => self.transcripts.openings.extend(transcript.map(|it| (request, it))),
            }
            effects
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

    /// Fails where the dialogue takes a turn that it has not taken before, or with `None` if it has never begun.
    #[inline]
    fn play_back(&mut self, caller: &mut Caller, request: Request) -> Result<Effects, Option<Departure>> {
        let Self { kernel, transcripts, .. } = self;
        let mut transcript = *transcripts.openings.get(&request).filter(|_| kernel.sprint.is_none()).ok_or(None)?;
        let (mut script, mut place) = (transcripts.scripts.get(transcript.script), 0);
        while let Some(line) = script.lines.get(place) {
            kernel.note_memory(caller, line.uses);
            let cue = match line.question {
                Question::Call(call) => Cue::Answer(kernel.arrive(caller, call)),
                Question::Neighbours => Cue::Neighbours(kernel.neighbourhood(caller)),
            };
            if cue != line.cue {
                let departure = Departure { request, script: transcript.script, line: place as u32, cue };
                transcript = *transcripts.branches.get(&departure).ok_or(Some(departure))?;
                script = transcripts.scripts.get(transcript.script);
            }
            place += 1;
        }
        kernel.note_memory(caller, script.last_uses);
        Ok(kernel.conclude(caller, script.ending, transcript.memory, place))
    }

    #[inline(never)]
    fn run_guest(&mut self, caller: &mut Caller, task: Task) -> (Effects, Option<Transcript>) {
        if is_due_after(
            self.kernel.parts.memories.get(self.kernel.parts.memory(caller.state, caller.context.process)).len(),
        ) {
            return Default::default();
        }
        self.open(caller.state, &caller.context);
        let lines = self.kernel.sprint.is_none().then(|| std::mem::take(&mut self.transcripts.recording));
        let mut dialogue = Dialogue::unrecorded(&mut self.kernel, caller);
        dialogue.lines = lines;
        let is_whole = attempt(|| self.guest.perform(task, &mut dialogue)).is_some();
        let Dialogue { lines, uses: last_uses, ending, memory, effects, .. } = dialogue;
        let transcript = lines.filter(|_| is_whole).map(|lines| {
            let mut script = Script { lines, last_uses, ending };
            let transcript = Transcript { script: self.transcripts.scripts.intern(&script), memory };
            script.lines.clear();
            self.transcripts.recording = script.lines;
            transcript
        });
        (effects, transcript)
    }
}
