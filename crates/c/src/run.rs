//! Carries out the kernel's tasks: runs a thread from call to call, and saves it.

use tessera_kernel::guest::{
    Answer, BootError, Call, Entry, Failure, FailureKind, Guest, Mode, Os, Part, Reductions, Reply, Resumption, Saved,
    Task, ThreadImage,
};
use tessera_source::{LINES_PER_FILE, line_in_file};

use crate::machine::{self, Caller, Flow, Stop, Thread, Value};
use crate::program::{Op, address_of_function};
use crate::{C, Open};

/// A deep recursion shows this many frames.
const FRAMES_IN_TRACEBACK: usize = 12;

/// Why a thread has stopped running.
pub enum End {
    /// The kernel did not resume it.
    Answered(Answer),
    OutOfFuel,
    Finished,
    Failed(Failure),
}

fn part(part: &machine::Part) -> Part<'_> {
    Part { bytes: &part.bytes, imports: &part.imports, handles: &part.handles }
}

impl Guest for C {
    fn boot(&mut self, os: &mut dyn Os) -> Result<bool, Box<BootError>> {
        let main = self.machine.program.mains[0].1;
        self.machine.thread = self.thread_for(self.anchors.start, main, Value::EMPTY);
        self.save(true, None, os);
        Ok(self.machine.program.functions[main as usize].is_daemon)
    }

    fn reduce(&mut self, reductions: Reductions) {
        self.machine.liveness = reductions.dead_variables.then(Default::default);
        self.machine.uses = reductions.partial_order.then(Vec::new);
    }

    fn forget_console(&mut self) {
        self.machine.settings.numbers.insert(0, ("forgets console", 1));
    }

    fn open_memory(&mut self, memory: &[u8]) {
        self.machine.unpack_memory(memory);
        self.machine.uses.iter_mut().for_each(Vec::clear);
        self.machine.has_switched = false;
        self.set_mode(Mode::default());
        self.open = Open::default();
    }

    fn open_thread(&mut self, thread: ThreadImage) {
        self.machine.unpack_thread(thread.stack, thread.imports);
        self.open.line = thread.line;
    }

    fn perform(&mut self, task: Task, os: &mut dyn Os) {
        let answer = match task {
            Task::Resume(resumption) => self.run_to_stop(resumption, os),
            Task::Spawn { .. } => {
                let &[function, argument] = self.machine.operands(2) else { unreachable!("a spawn has two") };
                let function = self.machine.callee(function).ok().expect("it has been checked");
                self.machine.publish(argument);
                let child = self.thread_for(self.anchors.thread.expect("it spawns"), function, argument);
                return self.save(true, Some(&child), os);
            }
            Task::Begin(entry) => {
                self.begin_afresh(entry, os);
                Answer::Suspend
            }
            Task::Flush(place) => {
                self.machine.flush_store(place.into());
                Answer::Suspend
            }
            Task::Drain | Task::End => {
                self.machine.drain_stores();
                if task == Task::End { Answer::End } else { Answer::Suspend }
            }
            Task::Save => Answer::Suspend,
        };
        if answer != Answer::Abandon && !tessera_deadline::is_due_after(0) {
            self.save(answer == Answer::Suspend, None, os);
        }
    }

    fn are_alike(&self, memory: &[u8], other: &[u8]) -> bool {
        memory == other
    }

    fn digest(&self, saved: &[u8]) -> u64 {
        saved.iter().fold(0, |digest, &byte| tessera_store::mix(digest, byte.into()))
    }

    fn bytes(&self) -> u64 {
        self.machine.interned_bytes
    }
}

impl C {
    /// One that runs the library's `entry` on the user's function.
    fn thread_for(&self, entry: u32, function: u32, argument: Value) -> Thread {
        self.machine.new_thread(entry, &[Value::plain(address_of_function(function)), argument], function)
    }

    fn begin_afresh(&mut self, entry: Entry, os: &mut dyn Os) {
        let (main, recover) = (self.machine.program.mains[0].1, self.machine.program.recover);
        self.machine.thread = match entry {
            Entry::Exec(words) => {
                self.machine.thread = Thread::default();
                let words = self.machine.temporary(os.tables().disk.saved(words)).ok().expect("it has been one");
                self.thread_for(self.anchors.exec.expect("it execs"), main, words)
            }
            Entry::Recover => {
                self.thread_for(self.anchors.recover, recover.expect("it has been checked"), Value::EMPTY)
            }
            Entry::Idle => self.thread_for(self.anchors.idle, main, Value::EMPTY),
        };
    }

    pub(crate) fn note_uses(&mut self, os: &mut dyn Os) {
        if let Some(uses) = &mut self.machine.uses {
            os.note(uses);
            uses.clear();
        }
    }

    pub(crate) fn ask(&mut self, call: Call, os: &mut dyn Os) -> Answer {
        self.note_uses(os);
        os.call(call)
    }

    fn run_to_stop(&mut self, resumption: Resumption, os: &mut dyn Os) -> Answer {
        let delivered = self.deliver(resumption, os).err().and_then(|stop| self.absorb(stop, os));
        match delivered.unwrap_or_else(|| self.run_within(os)) {
            End::Answered(answer) => answer,
            End::Failed(failure) => {
                let failure = os.tables().failures.intern(&failure);
                self.ask(Call::Fail(failure), os)
            }
            End::OutOfFuel | End::Finished => unreachable!("a thread ends in a call"),
        }
    }

    pub(crate) fn set_mode(&mut self, mode: Mode) {
        let machine = &mut self.machine;
        (machine.pauses, machine.pauses_at_pages) = (mode.is_preemptible, mode.switches_at_calls);
        machine.buffers_stores = mode.buffers_stores;
    }

    /// Ends the call that the thread stands in.
    pub(crate) fn deliver(&mut self, Resumption { reply, drains, mode }: Resumption, os: &mut dyn Os) -> Flow<()> {
        if drains {
            self.machine.drain_stores();
        }
        self.set_mode(mode);
        match (reply, self.machine.next_op()) {
            (Reply::Proceed, _) => self.machine.has_switched = true,
            (Reply::Refused(limit), _) => return Err(Stop::failed(FailureKind::Unsupported, limit.message())),
            (Reply::Handle(handle), _) => self.open.new_handle = Some(handle),
            (Reply::Interrupted { signals, masks, was_waiting }, _) => {
                self.machine.thread.values.extend([signals, masks.into()].map(|number| Value::plain(number.into())));
                let caller = if was_waiting { Caller::BrokenWait } else { Caller::Interruption };
                self.machine.enter(self.anchors.interrupted.expect("it has interrupts"), 2, caller)?;
            }
            (Reply::Last { .. }, _) => {
                self.machine.thread.values.push(Value::plain(0));
                self.machine.enter(self.anchors.exit, 1, Caller::Code)?;
            }
            (Reply::Bool(truth), Op::JumpIf(..)) => {
                *self.machine.thread.values.last_mut().expect("a condition") = Value::plain(truth.into());
            }
            (reply, Op::System(name, count)) => {
                let result = self.value_of(reply, name, os.tables())?;
                self.machine.complete(count, result);
            }
            _ => unreachable!("it stands in no call"),
        }
        Ok(())
    }

    /// Deals with what does not end the step. `None` then says that the thread can go on.
    pub(crate) fn absorb(&mut self, mut stop: Stop, os: &mut dyn Os) -> Option<End> {
        loop {
            let call = match stop {
                Stop::OutOfFuel => return Some(End::OutOfFuel),
                Stop::Finished => return Some(End::Finished),
                Stop::Failed(failure) => return Some(End::Failed(self.excuse(failure.0, failure.1))),
                Stop::Fault(object) => Err(match self.run_on_pages(object, os) {
                    Ok(flow) => flow.err()?,
                    Err(answer) => return Some(End::Answered(answer)),
                }),
                Stop::Switch => Ok(Call::Preempted { is_fine: false }),
                Stop::Guess => Ok(Call::Timeout),
                Stop::System => self.system_call(os.tables()),
            };
            stop = match call.map(|call| self.ask(call, os)) {
                Ok(Answer::Resume(resumption)) => self.deliver(resumption, os).err()?,
                Ok(answer) => return Some(End::Answered(answer)),
                Err(stop) => stop,
            };
        }
    }

    /// `assert(argc == 2)` and `atoi(argv[1])` are not to blame where nobody has given any arguments.
    fn excuse(&self, kind: FailureKind, message: String) -> Failure {
        let (machine, main) = (&self.machine, self.machine.program.mains[0].1);
        let innermost = machine.user_frames().next_back().filter(|frame| frame.function == main);
        let needs_words =
            innermost.is_some_and(|it| machine.function(it).lines_with_parameters().any(|line| line == machine.line()));
        if needs_words
            && machine.settings.words.len() == 1
            && matches!(kind, FailureKind::Assertion | FailureKind::Memory)
        {
            return self
                .failure(FailureKind::Unsupported, format!("the program is given no arguments, and fails: {message}"));
        }
        self.failure(kind, message)
    }

    /// Where the thread stands.
    pub(crate) fn failure(&self, kind: FailureKind, message: String) -> Failure {
        let (machine, mut traceback) = (&self.machine, format!("{message}\n"));
        for frame in machine.user_frames().rev().take(FRAMES_IN_TRACEBACK) {
            let line = machine.line_of(frame);
            let (_, text) = &machine.program.files[(line / LINES_PER_FILE) as usize];
            let code = text.lines().nth((line_in_file(line) as usize).saturating_sub(1)).unwrap_or_default().trim();
            traceback += &format!(
                "  in {}() at {}\n    {code}\n",
                machine.function(frame).name,
                machine.program.describe_line(line)
            );
        }
        traceback.pop();
        Failure { kind, line: machine.line(), message, traceback, is_unset: false, is_too_long: false }
    }

    pub(crate) fn save(&mut self, keeps_thread: bool, child: Option<&Thread>, os: &mut dyn Os) {
        self.note_uses(os);
        let (flushable, running) = (self.machine.flushable_stores(), std::mem::take(&mut self.machine.thread));
        let threads: Vec<_> = keeps_thread.then_some(&running).into_iter().chain(child).collect();
        let packed = self.machine.pack(&threads, &mut || os.neighbours());
        self.machine.thread = running;
        let (thread, child) = (packed.threads.first().map(part), packed.threads.get(1).map(part));
        os.save(Ok(Saved {
            memory: part(&packed.memory),
            thread,
            flushable,
            child,
            neighbours: &packed.neighbours,
            stale: &[],
        }));
    }
}
