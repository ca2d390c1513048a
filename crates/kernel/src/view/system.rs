//! Descriptors, files and signals, as text.

use super::{Variable, quote_bytes};
use crate::guest::{Alarm, Call, FileCall, FileLock, Subject};
use crate::os::{End, FIRST_MAPPING, INIT, Inode, InodeId, Process, Target, Tree, names_of};
use crate::{ProcessIndex, State, System};

fn add_files(tree: &Tree, directory: InodeId, prefix: &str, rows: &mut Vec<Variable>) {
    for (name, id) in tree.entries(directory) {
        let path = format!("{prefix}{name}");
        match tree.get(*id) {
            Some(Inode::Symlink(target)) => rows.push(Variable::new(&path, format!("→ {target}"))),
            Some(Inode::Directory(entries)) if entries.is_empty() => rows.push(Variable::new(&path, "/".into())),
            Some(Inode::Directory(_)) => add_files(tree, *id, &format!("{path}/"), rows),
            _ => rows.push(Variable::new(&path, quote_bytes(tree.contents(*id)))),
        }
    }
}

fn describe_subject(subject: &Subject) -> String {
    match subject {
        Subject::Path(path) => path.clone(),
        Subject::Descriptor(descriptor) => descriptor.to_string(),
    }
}

fn describe_arguments(call: &FileCall) -> String {
    use FileCall::*;
    match call {
        Open { path, .. } | ReadLink(path) | Unlink(path) | List(path) | ChangeDirectory(path) => path.clone(),
        MakeDirectory(path) | RemoveDirectory(path) => path.clone(),
        Duplicate { descriptor, onto: Some(new), .. } => format!("{descriptor} → {new}"),
        Duplicate { descriptor, .. } | Sync { descriptor } => descriptor.to_string(),
        Seek { descriptor, offset, .. } => format!("{descriptor} {offset}"),
        Truncate { subject, size } => format!("{} {size}", describe_subject(subject)),
        Stat { subject, .. } => describe_subject(subject),
        Map { size, .. } => size.to_string(),
        Rename { from, to } | Link { from: to, to: from } | Symlink { path: from, target: to } => {
            format!("{from} → {to}")
        }
    }
}

pub(super) fn condition_of(process: &Process) -> &'static str {
    match (process.is_zombie, process.parent) {
        (true, _) => "zombie",
        _ if process.signals.is_stopped => "stopped",
        (false, INIT) => "orphan",
        (false, _) => "running",
    }
}

pub(crate) fn status_of(process: &Process) -> String {
    let [code, signal] = process.status.to_be_bytes();
    if signal == 0 { code.to_string() } else { names_of(1 << signal) }
}

impl System {
    pub(super) fn file_rows(&self, state: State) -> Vec<Variable> {
        let (tree, mut rows) = (&self.kernel.file_system(state).cached, Vec::new());
        for (name, id) in tree.entries(InodeId::ROOT).iter().filter(|_| self.kernel.options.has_files) {
            add_files(tree, *id, &if *id == InodeId::HOME { String::new() } else { format!("/{name}/") }, &mut rows);
        }
        rows
    }

    /// `None` for a call that its label says all about.
    pub(super) fn arguments_of(&self, state: State, call: Call) -> Option<String> {
        let (kernel, process) = (&self.kernel, self.running_context(state).process);
        let name = |descriptor: u32| match kernel.process_table(state).target(process, descriptor) {
            Ok(Target::File(number)) => kernel.process_table(state).open_files[number].path.clone(),
            _ => descriptor.to_string(),
        };
        Some(match call {
            Call::File(call) => match kernel.tables.file_calls.get(call) {
                FileCall::Sync { descriptor } => name(*descriptor),
                call => describe_arguments(call),
            },
            Call::Read { descriptor, .. } | Call::Close { descriptor } | Call::Flock { descriptor, .. } => {
                name(descriptor)
            }
            Call::Write { descriptor, data, .. } => {
                format!("{} {}", name(descriptor), quote_bytes(kernel.tables.bytes.get(data)))
            }
            Call::Kill { process, signal, .. } => format!("{} {}", process.unwrap_or(0), names_of(1 << signal)),
            Call::SetDisposition(signal, _) => names_of(1 << signal),
            Call::ChangeMask(_, set) | Call::TakeSignal(set) => names_of(set),
            _ => return None,
        })
    }

    fn describe_target(&self, state: State, target: Target) -> String {
        let table = self.kernel.process_table(state);
        match target {
            Target::Input => "stdin".into(),
            Target::Output => "stdout".into(),
            Target::Error => "stderr".into(),
            Target::Null => "/dev/null".into(),
            Target::Pipe(pipe, end) => {
                let end = if end == End::Read { "read" } else { "write" };
                format!("{end} pipe {pipe}: {}", quote_bytes(&table.pipes[pipe].data))
            }
            Target::File(number) => {
                let open = &table.open_files[number];
                if open.path.is_empty() {
                    return quote_bytes(self.kernel.file_system(state).cached.contents(open.inode));
                }
                let lock = open.lock.map_or("", |it| if it == FileLock::Shared { ", LOCK_SH" } else { ", LOCK_EX" });
                format!("file {number}: {} @ {}{lock}", open.path, open.offset)
            }
        }
    }

    pub(super) fn kernel_rows(&self, state: State, index: ProcessIndex) -> Vec<Variable> {
        let (table, mut rows) = (self.kernel.process_table(state), Vec::new());
        let Some(process @ Process { signals, .. }) = table.processes.get(&index) else { return rows };
        if table.processes.len() > 1 || index != ProcessIndex::FIRST || table.pipes.len() > 0 {
            rows.push(Variable::new("state", condition_of(process).into()));
            rows.push(Variable::new("parent", process.parent.to_string()));
        }
        rows.extend(process.is_zombie.then(|| Variable::new("status", status_of(process))));
        for (number, descriptor) in process.descriptors.iter() {
            if [Target::Input, Target::Output, Target::Error].get(number as usize) != Some(&descriptor.target) {
                let name =
                    number.checked_sub(FIRST_MAPPING).map_or(format!("fd {number}"), |it| format!("mmap {}", it + 1));
                rows.push(Variable::new(&name, self.describe_target(state, descriptor.target)));
            }
        }
        rows.extend(self.signal_rows(state, index, process));
        rows.extend((signals.alarm != Alarm::Off).then(|| Variable::new("alarm", "set".into())));
        rows
    }
}
