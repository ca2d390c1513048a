//! Turns the library's `__sys_` functions into the kernel's calls, and their replies back into values.
//!
//! What a call is given is the thread's own, or a lock, so that no access here needs a switch point.

use tessera_kernel::ObstacleKind;
use tessera_kernel::guest::{
    Alarm, Awaited, Call, Disposition, FailureKind, FileCall, FileLock, Handle, MaskChange, Patience, Reply, Subject,
    Tables, ThreadKind,
};

use crate::C;
use crate::machine::{Flow, Machine, Pages, Pointer, Stop, Value};
use crate::program::{Manner, Op, Scalar};

/// The calls whose first argument points to the word that stands for a lock, a counter or a queue.
const ON_HANDLES: [&str; 14] = [
    "acquire",
    "release",
    "holds",
    "is_locked",
    "give_up",
    "count",
    "set_count",
    "down",
    "up",
    "wait_for_zero",
    "enqueue",
    "sleep",
    "wake_all",
    "wake_one",
];
const WORD_BYTES: u32 = 8;
/// In one file or anonymous mapping.
const COMMON_WORDS: u32 = 1 << 12;

fn patience(gives_up: u32) -> Patience {
    if gives_up == 0 { Patience::Waits } else { Patience::GivesUp }
}

impl Machine {
    /// That of the word here, if it has one yet. Those of statics and shared pages follow from their places.
    pub fn handle_at(&self, Pointer { object: place, offset }: Pointer) -> Option<Handle> {
        let object = &self.objects[place as usize];
        let fixed = match object.pages {
            Some(Pages { inode, offset: start, .. }) => {
                let word = Some((start + offset as u32) / WORD_BYTES).filter(|&word| word < COMMON_WORDS);
                word.and_then(|word| Handle::fixed(inode * COMMON_WORDS + word, true))
            }
            None if self.is_static(place) => {
                let distance = object.address - self.objects[0].address + offset as u64;
                Handle::fixed((distance / u64::from(WORD_BYTES)) as u32, false)
            }
            None => None,
        };
        fixed.or_else(|| object.handles.iter().find(|it| it.0 == offset as u32).map(|it| it.1))
    }
}

impl C {
    /// The place of a word, which must be alive and set.
    fn word(&mut self, pointer: Value) -> Flow<Pointer> {
        let at = pointer.pointer().map_or_else(|| self.machine.resolve(pointer, true), Ok)?;
        if self.machine.objects[at.object as usize].pages.is_none() {
            let value = self.machine.load(at.into(), Scalar::U64, Manner::Quiet)?;
            self.machine.require_set(value)?;
        }
        Ok(at)
    }

    /// `None` says that the kernel has to make one first.
    fn handle(&mut self, pointer: Value) -> Flow<Option<Handle>> {
        let at = self.word(pointer)?;
        if let Some(handle) = self.machine.handle_at(at) {
            return Ok(Some(handle));
        } else if self.machine.objects[at.object as usize].pages.is_some() {
            return Err(Stop::lacking("a lock or a semaphore beyond the first 32 KB of shared pages"));
        }
        let Some(handle) = self.open.new_handle.take() else { return Ok(None) };
        self.machine.touch(at.into(), WORD_BYTES as usize, true, Manner::Quiet)?;
        let handles = &mut self.machine.objects[at.object as usize].handles;
        handles.insert(handles.partition_point(|it| it.0 < at.offset as u32), (at.offset as u32, handle));
        Ok(Some(handle))
    }

    fn numbers(&mut self, values: &[Value]) -> Flow<Vec<u32>> {
        values.iter().map(|&value| Ok(self.machine.decided(value)? as u32)).collect()
    }

    /// For the `Op::System` that the thread stands at.
    pub(crate) fn system_call(&mut self, tables: &mut Tables) -> Flow<Call> {
        let (Op::System(name, count), program) = (self.machine.next_op(), self.machine.program.clone()) else {
            unreachable!("it stands at one")
        };
        let (name, arguments) = (&*program.texts[name as usize], self.machine.operands(count).to_vec());
        if self.open.question.is_some() {
            return Err(Stop::failed(
                FailureKind::Unsupported,
                "a property may make no system call, printf() included",
            ));
        }
        Ok(match (name, &arguments[..]) {
            ("retake", &[queue, lock, depth]) => match (self.handle(queue)?, self.handle(lock)?) {
                (Some(queue), Some(lock)) => {
                    Call::Retake { queue, lock, depth: depth.bits as u16, has_timed_out: false }
                }
                _ => Call::NewHandle,
            },
            (_, &[pointer, ref rest @ ..]) if ON_HANDLES.contains(&name) => match self.handle(pointer)? {
                Some(handle) => call_on(name, handle, &self.numbers(rest)?),
                None => Call::NewHandle,
            },
            ("spawn", &[function, _]) => {
                let is_daemon = program.functions[self.machine.callee(function)? as usize].is_daemon;
                Call::Spawn { kind: ThreadKind::Foreground, is_daemon }
            }
            ("end_thread", []) => Call::EndThread { status: None, has_stores: !self.machine.thread.stores.is_empty() },
            ("choose", &[count, last]) => {
                let (count, last) = (self.machine.decided(count)?, self.machine.decided(last)?);
                let items: Vec<_> = (0..count).map(|place| (place * last / (count - 1).max(1)).to_string()).collect();
                Call::Choose(
                    tables.offers.add(&[count, last].map(u64::to_le_bytes).concat(), items.iter().map(|it| (&**it, 1))),
                )
            }
            ("exec", &[words, size]) => {
                let words = self.machine.bytes(words, size.bits as usize, Manner::Quiet)?;
                Call::Exec { program: tables.disk.block(&words, Vec::new()), replaces_program: true }
            }
            ("write", &[descriptor, data, size, room]) => {
                let data = self.machine.bytes(data, size.bits as usize, Manner::Quiet)?;
                Call::Write {
                    descriptor: self.machine.decided(descriptor)? as u32,
                    data: tables.bytes.intern(&data),
                    room: room.bits as u16,
                }
            }
            ("block_read" | "block_write", &[key, ref block @ ..]) => {
                let key = self.machine.decided(key)?.to_le_bytes();
                let key = tables.disk.key(&key, &key);
                let &[block] = block else { return Ok(Call::BlockRead { key }) };
                Call::BlockWrite {
                    key,
                    block: tables.disk.block(&self.machine.decided(block)?.to_le_bytes(), Vec::new()),
                }
            }
            _ => match self.file_call(name, &arguments)? {
                Some(call) => Call::File(tables.file_calls.intern(&call)),
                None => plain_call(name, &self.numbers(&arguments)?),
            },
        })
    }

    fn subject(&mut self, path: Value, descriptor: Value) -> Flow<Subject> {
        Ok(match path.pointer() {
            Some(_) => Subject::Path(self.machine.string(path)?),
            None => Subject::Descriptor(self.machine.decided(descriptor)? as u32),
        })
    }

    fn file_call(&mut self, name: &str, arguments: &[Value]) -> Flow<Option<FileCall>> {
        use FileCall::*;
        let machine = &mut self.machine;
        let optional = |number: u64| u32::try_from(number as i32).ok();
        Ok(Some(match (name, arguments) {
            ("open", &[path, flags]) => Open { path: machine.string(path)?, flags: machine.decided(flags)? as u32 },
            ("duplicate", &[old, new]) => Duplicate {
                descriptor: machine.decided(old)? as u32,
                onto: optional(machine.decided(new)?),
                closes_on_exec: false,
            },
            ("seek", &[file, offset, whence]) => {
                let (descriptor, whence) = (machine.decided(file)? as u32, machine.decided(whence)? as u32);
                Seek { descriptor, offset: machine.decided(offset)? as i64, whence }
            }
            ("truncate", &[path, file, size]) => {
                Truncate { size: machine.decided(size)? as i64, subject: self.subject(path, file)? }
            }
            ("fsync", &[file]) => Sync { descriptor: machine.decided(file)? as u32 },
            ("stat", &[path, file, follows]) => {
                Stat { subject: self.subject(path, file)?, follows_link: follows.bits != 0 }
            }
            ("map", &[file, size]) => {
                Map { descriptor: optional(machine.decided(file)?), size: machine.decided(size)? as u32 }
            }
            ("rename", &[from, to]) => Rename { from: machine.string(from)?, to: machine.string(to)? },
            ("link", &[from, to]) => Link { from: machine.string(from)?, to: machine.string(to)? },
            ("symlink", &[target, path]) => Symlink { target: machine.string(target)?, path: machine.string(path)? },
            ("readlink", &[path]) => ReadLink(machine.string(path)?),
            ("unlink", &[path]) => Unlink(machine.string(path)?),
            ("mkdir", &[path]) => MakeDirectory(machine.string(path)?),
            ("rmdir", &[path]) => RemoveDirectory(machine.string(path)?),
            ("list", &[path]) => List(machine.string(path)?),
            ("chdir", &[path]) => ChangeDirectory(machine.string(path)?),
            _ => return Ok(None),
        }))
    }

    /// An error sets `errno` and gives -1. Bytes and lists of numbers come as pointers to temporaries.
    pub(crate) fn value_of(&mut self, reply: Reply, name: u32, tables: &mut Tables) -> Flow<Value> {
        // The lock may have been freed while the thread waited at the switch point.
        if let (true, Op::System(_, count)) =
            (ON_HANDLES.contains(&&*self.machine.program.texts[name as usize]), self.machine.next_op())
        {
            self.word(self.machine.operands(count)[0])?;
        }
        Ok(match reply {
            Reply::Bool(truth) => Value::plain(truth.into()),
            Reply::Number(number) | Reply::Item { choice: number, .. } => Value::plain(number.into()),
            Reply::Bytes(bytes) => self.machine.temporary(tables.bytes.get(bytes))?,
            Reply::Numbers(numbers) => {
                let bytes: Vec<_> = tables.numbers.get(numbers).iter().flat_map(|it| it.to_le_bytes()).collect();
                self.machine.temporary(&bytes)?
            }
            Reply::Block(block) => Value::signed(number_in(tables.disk.saved(block))),
            Reply::Error(errno) => {
                if let Some(variable) = self.anchors.errno {
                    let place = self.machine.thread_local(variable)?;
                    self.machine.store(place, Value::plain(errno as u64), Scalar::I32, Manner::Quiet)?;
                }
                Value::signed(-1)
            }
            _ => Value::plain(0),
        })
    }
}

/// A key or a block of the disk.
pub fn number_in(saved: &[u8]) -> i64 {
    i64::from_le_bytes(saved.try_into().expect("eight bytes"))
}

fn call_on(name: &str, handle: Handle, numbers: &[u32]) -> Call {
    match (name, numbers) {
        ("acquire", &[is_reentrant, gives_up]) => {
            Call::Acquire { lock: handle, is_reentrant: is_reentrant != 0, patience: patience(gives_up) }
        }
        // As a reentrant one, it refuses any but its holder.
        ("release", []) => Call::Release { lock: handle, is_reentrant: true },
        ("holds", []) => Call::Holds(handle),
        ("is_locked", []) => Call::IsLocked(handle),
        ("give_up", []) => Call::GiveUp(handle),
        ("count", []) => Call::Count(handle),
        ("set_count", &[count]) => Call::SetCount(handle, count),
        ("down", &[gives_up]) => Call::Down(handle, patience(gives_up)),
        ("up", []) => Call::Up(handle, 1),
        ("wait_for_zero", []) => Call::WaitForZero(handle, ObstacleKind::Semaphore),
        ("enqueue", []) => Call::Enqueue(handle),
        ("sleep", &[0]) => Call::Sleep { queue: handle, patience: Patience::Waits, purpose: ObstacleKind::Barrier },
        ("sleep", _) => Call::Sleep { queue: handle, patience: Patience::GivesUp, purpose: ObstacleKind::Condition },
        ("wake_all", &[most]) => Call::WakeAll { queue: handle, most },
        _ => Call::WakeOne(handle),
    }
}

/// The library numbers the members of each small enum from 0.
fn plain_call(name: &str, numbers: &[u32]) -> Call {
    let process = |id: u32| (id as i32 > 0).then(|| id.try_into().unwrap_or(u16::MAX));
    match (name, numbers) {
        ("switch", []) => Call::Interrupt,
        ("yield", []) => Call::Yield,
        ("fence", []) => Call::Fence,
        ("mask", &[enters]) => Call::Mask { enters: enters != 0 },
        ("join", &[thread]) => Call::Join { thread, patience: Patience::Waits },
        ("thread_id", []) => Call::ThreadId,

        ("fork", []) => Call::Fork,
        ("begin_exec", []) => Call::BeginExec,
        ("exit", &[status]) => Call::Exit { status: status as u8 },
        ("wait", &[id, gives_up, stops, continues]) => {
            let child = Awaited { id: process(id), stops: stops != 0, continues: continues != 0 };
            Call::Wait { child, patience: patience(gives_up) }
        }
        ("getpid", []) => Call::GetPid,
        ("owner", &[claims]) => Call::Owner { claims: claims != 0 },
        ("parent_id", []) => Call::ParentId,

        ("kill", &[id, signal]) => Call::Kill { process: process(id), signal: signal as u8, is_step: true },
        ("disposition", &[signal, which]) => Call::SetDisposition(
            signal as u8,
            [Disposition::Default, Disposition::Ignore, Disposition::Handle][which as usize],
        ),
        ("change_mask", &[how, set]) => {
            Call::ChangeMask([MaskChange::Block, MaskChange::Unblock, MaskChange::Set][how as usize], set)
        }
        ("pending", []) => Call::PendingSignals,
        ("take_signal", &[set]) => Call::TakeSignal(set),
        ("pause", []) => Call::Pause,
        ("alarm", &[which]) => Call::SetAlarm([Alarm::Off, Alarm::Once, Alarm::Repeating][which as usize]),
        ("check_signals", []) => Call::CheckSignals,
        ("trap", []) => Call::SetTrap,
        ("mask_traps", &[enters]) => Call::MaskTraps { enters: enters != 0 },

        ("pipe", &[closes]) => Call::Pipe { capacity: 65_536, closes_on_exec: closes != 0 },
        ("read", &[descriptor, count]) => Call::Read { descriptor, count },
        ("close", &[descriptor]) => Call::Close { descriptor },
        ("examine", &[descriptor]) => Call::Examine { descriptor },
        ("closes_on_exec", &[descriptor, closes]) => Call::SetClosesOnExec(descriptor, closes != 0),
        ("working_directory", []) => Call::WorkingDirectory,
        ("flock", &[descriptor, kind, gives_up]) => {
            let lock = [FileLock::Shared, FileLock::Exclusive].into_iter().find(|&lock| lock as u32 == kind);
            Call::Flock { descriptor, lock, patience: patience(gives_up) }
        }
        ("sync", []) => Call::Sync,
        _ => unreachable!("there is no call {name}"),
    }
}
