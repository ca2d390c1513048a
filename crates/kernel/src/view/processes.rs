//! The picture of the system: processes, what their descriptors lead to, and files.

use super::system::{condition_of, status_of};
use super::{ProcessView, Variable, quote_bytes};
use crate::guest::{Alarm, FileLock, ObjectView, SHOWN_FIELDS};
use crate::os::{End, FIRST_MAPPING, Inode, InodeId, Process, ProcessTable, Target, Tree, names_of};
use crate::{Kernel, ProcessIndex, State, System};

/// The bytes behind each mapping of a process.
pub fn mapped_pages(kernel: &Kernel, state: State, process: ProcessIndex) -> Vec<(u16, &[u8])> {
    let (table, files) = (kernel.process_table(state), &kernel.file_system(state).cached);
    let descriptors = table.processes.get(&process).into_iter().flat_map(|process| process.descriptors.iter());
    let pages =
        descriptors.filter(|it| it.0 >= FIRST_MAPPING).filter_map(|(number, descriptor)| match descriptor.target {
            Target::File(open) => Some((number as u16, files.contents(table.open_files[open].inode))),
            _ => None,
        });
    pages.collect()
}

fn object(label: String, kind: &str, mut fields: Vec<Variable>) -> ObjectView {
    let more = fields.len().saturating_sub(SHOWN_FIELDS);
    fields.truncate(SHOWN_FIELDS);
    ObjectView { label, kind: kind.into(), fields, more, ..ObjectView::default() }
}

fn pointer(name: &str, text: String, target: String) -> Variable {
    Variable { target: Some(target), ..Variable::new(name, text) }
}

fn label_of_file(tree: &Tree, inode: InodeId) -> String {
    let path = tree.path_of(inode).map(|path| {
        tree.path_of(InodeId::HOME).and_then(|home| Some(path.strip_prefix(&(home + "/"))?.to_owned())).unwrap_or(path)
    });
    path.map_or_else(
        || format!("inode {}", tree.ids().iter().position(|&id| id == inode).unwrap_or_default()),
        |path| format!("‘{path}’"),
    )
}

fn descriptor_row(number: u32, target: Target) -> Variable {
    let name = number.checked_sub(FIRST_MAPPING).map_or(format!("fd {number}"), |it| format!("mmap {}", it + 1));
    match target {
        Target::Input => Variable::new(&name, "stdin".into()),
        Target::Output => Variable::new(&name, "stdout".into()),
        Target::Error => Variable::new(&name, "stderr".into()),
        Target::Null => Variable::new(&name, "/dev/null".into()),
        Target::Pipe(pipe, end) => {
            let end = if end == End::Read { "read" } else { "write" };
            pointer(&name, format!("{end} pipe {pipe}"), format!("pipe {pipe}"))
        }
        Target::File(open) => pointer(&name, format!("open file {open}"), format!("open file {open}")),
    }
}

impl System {
    fn process_object(&self, state: State, index: ProcessIndex, process: &Process, buffers: &[Variable]) -> ObjectView {
        let (table, parent) = (self.kernel.process_table(state), process.parent);
        let mut rows = Vec::new();
        if table.processes.values().any(|it| it.id == parent) {
            rows.push(pointer("parent", parent.to_string(), format!("process {parent}")));
        }
        rows.extend(
            Some(condition_of(process)).filter(|&it| it != "running").map(|it| Variable::new("state", it.into())),
        );
        rows.extend(process.is_zombie.then(|| Variable::new("status", status_of(process))));
        // Standard error says nothing until it has been redirected.
        let descriptors = process.descriptors.iter().filter(|it| (it.0, it.1.target) != (2, Target::Error));
        rows.extend(descriptors.map(|(number, descriptor)| descriptor_row(number, descriptor.target)));
        rows.extend(buffers.iter().map(|it| Variable::new(&format!("{} buffer", it.name), it.text.clone())));
        rows.extend(self.signal_rows(state, index, process));
        rows.extend((process.signals.alarm != Alarm::Off).then(|| Variable::new("alarm", "set".into())));
        object(format!("process {}", process.id), "process", rows)
    }

    pub(super) fn signal_rows(&self, state: State, index: ProcessIndex, process: &Process) -> Vec<Variable> {
        let threads = self.kernel.parts.live_threads(state).filter(|thread| thread.1.process == index);
        let blocked = threads.fold(0, |set, thread| set | thread.1.blocked_signals);
        let sets = [("blocked", blocked), ("pending", process.signals.pending | process.signals.caught)];
        sets.into_iter().filter(|it| it.1 != 0).map(|(name, set)| Variable::new(name, names_of(set))).collect()
    }

    fn file_objects(&self, state: State, table: &ProcessTable) -> Vec<ObjectView> {
        let files = self.kernel.file_system(state);
        let open_file = |(number, open): (u32, &crate::os::OpenFile)| {
            let file = label_of_file(&files.cached, open.inode);
            let mut rows = vec![pointer("file", file.clone(), file), Variable::new("offset", open.offset.to_string())];
            rows.extend(
                open.lock
                    .map(|it| Variable::new("lock", if it == FileLock::Shared { "LOCK_SH" } else { "LOCK_EX" }.into())),
            );
            object(format!("open file {number}"), "open", rows)
        };
        let file = |inode: InodeId| {
            let cached = Variable::new(
                if files.durable.is_some() { "cached" } else { "data" },
                quote_bytes(files.cached.contents(inode)),
            );
            let on_disk = files.durable.as_ref().map(|durable| {
                let text = durable.get(inode).map_or("–".into(), |_| quote_bytes(durable.contents(inode)));
                let name = durable.path_of(inode).map_or("–".into(), |_| label_of_file(durable, inode));
                [Variable::new("on disk", text), Variable::new("name on disk", name)]
            });
            object(
                label_of_file(&files.cached, inode),
                "file",
                [cached].into_iter().chain(on_disk.into_iter().flatten()).collect(),
            )
        };
        let is_shown = |&inode: &InodeId| {
            matches!(files.cached.get(inode), Some(Inode::File { .. }))
                && (files.durable.is_some() || table.open_files.iter().any(|open| open.1.inode == inode))
        };
        table
            .open_files
            .iter()
            .map(open_file)
            .chain(files.cached.ids().into_iter().filter(is_shown).map(file))
            .collect()
    }

    pub(super) fn system_objects(&self, state: State, views: &[ProcessView]) -> Vec<ObjectView> {
        let table = self.kernel.process_table(state);
        let pipes = table.pipes.iter().map(|(number, pipe)| {
            object(format!("pipe {number}"), "pipe", vec![Variable::new("data", quote_bytes(&pipe.data))])
        });
        let others: Vec<_> = pipes.chain(self.file_objects(state, table)).collect();
        let buffers = |index: ProcessIndex| views.get(index.get()).map_or(&[][..], |view| &view.buffers);
        let processes =
            table.processes.iter().map(|(&index, it)| self.process_object(state, index, it, buffers(index)));
        let has_news = table.processes.len() > 1 || !others.is_empty() || !buffers(ProcessIndex::FIRST).is_empty();
        processes.chain(others).filter(|_| has_news).collect()
    }
}
