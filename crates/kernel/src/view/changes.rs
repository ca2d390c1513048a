//! What one step changed.

use serde::Serialize;
use tessera_search::Machine;

use super::{StateView, Variable};
use crate::guest::Call;
use crate::{State, System};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Local,
    Heap,
    Global,
    Console,
    Buffered,
    Persisted,
    File,
    /// In a thread's store buffer.
    Store,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Change {
    pub scope: Scope,
    /// The thread's index for a local or a store, the process's for heap and globals, otherwise 0.
    pub owner: usize,
    pub name: String,
    /// Absent where it was not set.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub before: Option<String>,
    /// Absent where it is not set. For the console, the appended text.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub after: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StepDetail {
    pub changes: Vec<Change>,
    /// The distinct lines that ran, in order.
    pub lines: Vec<u32>,
    /// The thread ended in this step.
    pub finishes: bool,
}

/// A variable that was assigned counts even if its value is the same: that is the write which loses an update.
fn differences(
    scope: Scope,
    owner: usize,
    before: &[Variable],
    after: &[Variable],
    assigned: &[(Scope, String)],
) -> Vec<Change> {
    let text =
        |variables: &[Variable], name: &str| variables.iter().find(|it| it.name == name).map(|it| it.text.clone());
    let removed = before.iter().filter(|variable| text(after, &variable.name).is_none());
    let change = |Variable { name, .. }: &Variable| Change {
        scope,
        owner,
        name: name.clone(),
        before: text(before, name),
        after: text(after, name),
    };
    let counts = |change: &Change| {
        change.before != change.after || assigned.iter().any(|it| it.0 == scope && it.1 == change.name)
    };
    after.iter().chain(removed).map(change).filter(counts).collect()
}

/// The locals of each frame after the step, beside those of the same frame before it.
fn local_changes(thread: usize, before: &StateView, after: &StateView) -> Vec<Change> {
    let (before, after) = (&before.threads[thread].frames, &after.threads[thread].frames);
    let changes_at = |(depth, now): (usize, &super::FrameView)| {
        let earlier = before.get(depth).filter(|earlier| earlier.function == now.function);
        differences(Scope::Local, thread, earlier.map_or(&[], |frame| &frame.locals), &now.locals, &[])
    };
    after.iter().enumerate().flat_map(changes_at).collect()
}

impl System {
    pub fn detail(&mut self, state: State, choice: usize) -> StepDetail {
        let (thread, next) = (self.runner(state, choice), self.step(state, choice));
        let (mut lines, mut assigned) = (Vec::new(), Vec::new());
        let mut rehearsal = self.rehearse(state, choice);
        while let Some(position) = rehearsal.position() {
            lines.extend(position.line.filter(|line| !lines.contains(line)));
            let write = position.line.and_then(|_| rehearsal.thread().next_write());
            assigned.extend(write.filter(|write| !assigned.contains(write)));
            rehearsal.advance();
        }

        let (before, after) = (self.view(state, &[]), self.view(next, &[]));
        let process = before.threads[thread].process;
        assigned.retain(|_| after.threads[thread].stores.is_empty());
        let (old, new) = (&before.processes[process], &after.processes[process]);
        let mut changes = differences(Scope::Heap, process, &old.heap, &new.heap, &assigned);
        changes.extend(differences(Scope::Global, process, &old.globals, &new.globals, &assigned));
        changes.extend(local_changes(thread, &before, &after));
        let (old, new) = (&before.threads[thread].stores, &after.threads[thread].stores);
        let kept =
            (0..=old.len()).map(|flushed| &old[flushed..]).find(|kept| new.starts_with(kept)).map_or(0, <[_]>::len);
        let stored = |Variable { name, text, .. }: &Variable| Change {
            scope: Scope::Store,
            owner: thread,
            name: name.clone(),
            before: None,
            after: Some(text.clone()),
        };
        if !matches!(self.choice(state, choice), crate::Choice::Flush(..)) {
            changes.extend(new[kept..].iter().map(stored));
        }
        changes.extend(differences(Scope::Buffered, 0, &before.buffered, &after.buffered, &[]));
        changes.extend(differences(Scope::Persisted, 0, &before.persisted, &after.persisted, &[]));
        changes.extend(differences(Scope::File, 0, &before.files, &after.files, &[]));
        if let Some(written) = after.console.get(before.console.len()..).filter(|written| !written.is_empty()) {
            changes.push(Change {
                scope: Scope::Console,
                owner: 0,
                name: "console".into(),
                before: None,
                after: Some(written.into()),
            });
        }
        StepDetail { changes, lines, finishes: self.call_of(next, thread) == Call::Finished }
    }
}
