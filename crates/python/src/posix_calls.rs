//! The calls on files and signals, from the plain arguments that the library has checked.

use tessera_interpreter::value::Value;
use tessera_kernel::guest::{Alarm, Call, Disposition, FileCall, FileLock, MaskChange, Subject, Tables};

use crate::calls::{amount, is_true, name, patience};
use crate::host::Function;

fn path(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

fn subject(value: &Value) -> Subject {
    value.as_str().map_or_else(|| Subject::Descriptor(name(value)), |path| Subject::Path(path.into()))
}

fn optional(value: &Value) -> Option<u32> {
    (!value.is_none()).then(|| name(value))
}

fn file_call(word: &str, arguments: &[Value]) -> Option<FileCall> {
    use FileCall::*;
    let signed = |value: &Value| value.as_int().unwrap_or(i64::MAX);
    Some(match (word, arguments) {
        ("open", [at, flags]) => Open { path: path(at), flags: amount(flags) },
        ("dup", [old, new, closes]) => {
            Duplicate { descriptor: name(old), onto: optional(new), closes_on_exec: is_true(closes) }
        }
        ("lseek", [file, offset, whence]) => {
            Seek { descriptor: name(file), offset: signed(offset), whence: name(whence) }
        }
        ("truncate", [file, size]) => Truncate { subject: subject(file), size: signed(size) },
        ("fsync", [file]) => Sync { descriptor: name(file) },
        ("stat", [file, follows]) => Stat { subject: subject(file), follows_link: is_true(follows) },
        ("mmap", [file, size]) => Map { descriptor: optional(file), size: amount(size) },
        ("rename", [from, to]) => Rename { from: path(from), to: path(to) },
        ("link", [from, to]) => Link { from: path(from), to: path(to) },
        ("symlink", [target, at]) => Symlink { target: path(target), path: path(at) },
        ("readlink", [at]) => ReadLink(path(at)),
        ("unlink", [at]) => Unlink(path(at)),
        ("mkdir", [at]) => MakeDirectory(path(at)),
        ("rmdir", [at]) => RemoveDirectory(path(at)),
        ("listdir", [at]) => List(path(at)),
        ("chdir", [at]) => ChangeDirectory(path(at)),
        _ => return None,
    })
}

/// The library numbers the members of each small enum from 0.
fn nth<T: Copy>(members: [T; 3], number: &Value) -> T {
    members[amount(number).min(2) as usize]
}

pub fn call_of(function: Function, arguments: &[Value], tables: &mut Tables) -> Option<Call> {
    use Function::*;
    Some(match (function, arguments) {
        (File, [word, rest @ ..]) => Call::File(tables.file_calls.intern(&file_call(word.as_str()?, rest)?)),
        (Examine, [descriptor]) => Call::Examine { descriptor: name(descriptor) },
        (SetClosesOnExec, [descriptor, closes]) => Call::SetClosesOnExec(name(descriptor), is_true(closes)),
        (WorkingDirectory, []) => Call::WorkingDirectory,
        (Flock, [descriptor, kind, gives_up]) => {
            let lock = [FileLock::Shared, FileLock::Exclusive].into_iter().find(|&lock| lock as u32 == name(kind));
            Call::Flock { descriptor: name(descriptor), lock, patience: patience(gives_up) }
        }
        (LoadPages, [_, mapping, offset, length]) => {
            Call::LoadPages { mapping: name(mapping) as u16, offset: amount(offset), length: amount(length) }
        }
        (StorePages, [_, mapping, offset, Value::Bytes(data)]) => {
            Call::StorePages { mapping: name(mapping) as u16, offset: amount(offset), data: tables.bytes.intern(data) }
        }

        (Kill, [process, signal, is_step]) => Call::Kill {
            process: optional(process).map(|id| id.try_into().unwrap_or(u16::MAX)),
            signal: amount(signal) as u8,
            is_step: is_true(is_step),
        },
        (SetDisposition, [signal, disposition]) => {
            let dispositions = [Disposition::Default, Disposition::Ignore, Disposition::Handle];
            Call::SetDisposition(amount(signal) as u8, nth(dispositions, disposition))
        }
        (ChangeMask, [how, set]) => {
            Call::ChangeMask(nth([MaskChange::Block, MaskChange::Unblock, MaskChange::Set], how), amount(set))
        }
        (PendingSignals, []) => Call::PendingSignals,
        (TakeSignal, [set]) => Call::TakeSignal(amount(set)),
        (Pause, []) => Call::Pause,
        (SetAlarm, [alarm]) => Call::SetAlarm(nth([Alarm::Off, Alarm::Once, Alarm::Repeating], alarm)),
        (SetTrap, []) => Call::SetTrap,
        (MaskTraps, [enters]) => Call::MaskTraps { enters: is_true(enters) },
        _ => return None,
    })
}
