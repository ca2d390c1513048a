//! What one step changed.

use serde::Serialize;

use super::{StateView, Variable, shorten};
use crate::guest::{Call, CallMark, ObjectView, Shape};
use crate::{Obstacle, State, System};

/// A collection with so short a text is shown whole when it grows or shrinks.
const SHORT_COLLECTION: usize = 60;
const MOST_USES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Local,
    Heap,
    Global,
    /// Of an object, or a whole small collection.
    Field,
    Console,
    Buffered,
    Persisted,
    File,
    /// In a thread's store buffer.
    Store,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Change {
    pub scope: Scope,
    /// The thread's index for a local or a store, the process's for heap, globals and fields, otherwise 0.
    pub owner: usize,
    pub name: String,
    /// Absent where it was not set.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub before: Option<String>,
    /// Absent where it is not set. For the console, the appended text.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub after: Option<String>,
    /// It refers to the same object as before, and a `Field` says what has changed in that.
    pub is_within: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StepDetail {
    pub changes: Vec<Change>,
    /// What it read of shared data, unless it then wrote that.
    pub reads: Vec<Variable>,
    /// Labels of locks, and of what it freed.
    pub takes: Vec<String>,
    pub releases: Vec<String>,
    pub frees: Vec<String>,
    pub calls: Vec<CallMark>,
    /// What the thread is blocked by afterwards.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub blocks: Option<Obstacle>,
    /// The distinct lines that ran, in order.
    pub lines: Vec<u32>,
    /// The line of its first write of shared data, or else that of its lock or its first read.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub focus: Option<u32>,
    /// The thread ended in this step.
    pub finishes: bool,
}

impl Change {
    fn new(scope: Scope, owner: usize, name: &str, before: Option<&str>, after: Option<&str>) -> Self {
        Self {
            scope,
            owner,
            name: name.into(),
            before: before.map(Into::into),
            after: after.map(Into::into),
            is_within: false,
        }
    }
}

/// A variable that was assigned counts even if its value is the same: that is the write which loses an update.
fn differences(
    scope: Scope,
    owner: usize,
    before: &[Variable],
    after: &[Variable],
    is_assigned: &dyn Fn(&str) -> bool,
) -> Vec<Change> {
    let removed = before.iter().filter(|variable| after.iter().all(|it| it.name != variable.name));
    let change = |Variable { name, .. }: &Variable| {
        let [old, new] = [before, after].map(|variables| variables.iter().find(|it| it.name == *name));
        // A pointer into an object can move within it.
        let stays = |(old, new): (&Variable, &Variable)| {
            old.target.is_some()
                && old.target == new.target
                && (old.shown() == new.shown() || !new.shown().starts_with('&'))
        };
        let is_within = old.zip(new).is_some_and(stays) && !is_assigned(name);
        let change =
            Change { is_within, ..Change::new(scope, owner, name, old.map(Variable::shown), new.map(Variable::shown)) };
        (old != new || is_assigned(name)).then_some(change)
    };
    after.iter().chain(removed).filter_map(change).collect()
}

/// Adds what became of an object that was there before the step.
fn compare_objects(process: usize, old: &ObjectView, new: &ObjectView, assigned: &[String], detail: &mut StepDetail) {
    let label = &new.label;
    let whole = || Change::new(Scope::Field, process, label, Some(&old.text), Some(&new.text));
    let is_assigned = |field: &str| assigned.iter().any(|name| name.strip_prefix(label) == Some(field));
    let is_resized = old.fields.len() + old.more != new.fields.len() + new.more;
    match new.shape {
        Shape::Freed => detail.frees.extend((old.shape != Shape::Freed).then(|| label.clone())),
        Shape::Lock if old.holder != new.holder => {
            if new.holder.is_some() { &mut detail.takes } else { &mut detail.releases }.push(label.clone());
        }
        Shape::Lock => detail.changes.extend(is_counted(old, new).then(whole)),
        Shape::Collection if is_resized && (old.text.len().max(new.text.len()) <= SHORT_COLLECTION || new.more > 0) => {
            detail.changes.push(whole());
        }
        _ => {
            let fields = differences(Scope::Field, process, &old.fields, &new.fields, &is_assigned);
            detail.changes.extend(fields.into_iter().map(|it| Change { name: format!("{label}{}", it.name), ..it }));
        }
    }
}

/// Its text has changed, and not only in the threads that it names.
fn is_counted(old: &ObjectView, new: &ObjectView) -> bool {
    old.text != new.text && !old.text.contains("waiting") && !new.text.contains("waiting")
}

/// The locals of each frame after the step, beside those of the same frame before it. Those of a new frame are mostly
/// its arguments, which are worth telling only if the step did nothing else.
fn local_changes(thread: usize, before: &StateView, after: &StateView, tells_new_frames: bool) -> Vec<Change> {
    let (before, after) = (&before.threads[thread].frames, &after.threads[thread].frames);
    let changes_at = |(depth, now): (usize, &super::FrameView)| {
        let earlier = before.get(depth).filter(|earlier| earlier.function == now.function);
        let unknown = if tells_new_frames { &[][..] } else { &now.locals };
        differences(Scope::Local, thread, earlier.map_or(unknown, |frame| &frame.locals), &now.locals, &|_| false)
    };
    after.iter().enumerate().flat_map(changes_at).collect()
}

/// The stores that have joined a buffer.
fn buffered_stores(thread: usize, old: &[Variable], new: &[Variable]) -> Vec<Change> {
    let kept = (0..=old.len()).map(|flushed| &old[flushed..]).find(|kept| new.starts_with(kept)).map_or(0, <[_]>::len);
    new[kept..].iter().map(|it| Change::new(Scope::Store, thread, &it.name, None, Some(it.shown()))).collect()
}

fn pipes_of(view: &StateView) -> Vec<Variable> {
    view.system
        .iter()
        .filter(|it| it.kind == "pipe")
        .map(|it| Variable::new(&it.label, it.fields[0].text.clone()))
        .collect()
}

impl System {
    /// Fills in its lines and reads, and gives the names of what it assigns.
    fn watch_step(&mut self, state: State, choice: usize, detail: &mut StepDetail) -> Vec<String> {
        let (mut rehearsal, mut assigned) = (self.rehearse(state, choice), Vec::new());
        while let Some(position) = rehearsal.position() {
            detail.lines.extend(position.line.filter(|line| !detail.lines.contains(line)));
            let has_room = detail.reads.len() + assigned.len() < MOST_USES && rehearsal.is_early();
            let used = position.line.filter(|_| has_room).and_then(|_| rehearsal.values().next_use());
            rehearsal.advance();
            // A step ends before an access at which threads switch, and at one that fails.
            match used.filter(|_| rehearsal.position().is_some()) {
                Some((name, _)) if assigned.contains(&name) => {}
                Some((name, None)) => {
                    detail.focus = if assigned.is_empty() { position.line } else { detail.focus };
                    assigned.push(name);
                }
                Some((name, Some(text))) if detail.reads.iter().all(|it| it.name != name) => {
                    detail.focus = detail.focus.or(position.line);
                    detail.reads.push(Variable::new(&name, shorten(text)));
                }
                _ => {}
            }
        }
        detail.calls = self.guest.call_marks();
        detail.reads.retain(|read| !assigned.contains(&read.name));
        assigned
    }

    /// Objects can be told from one another only if the states have labels. `next` is where the step leads.
    pub fn detail(&mut self, state: State, choice: usize, next: State) -> StepDetail {
        let (thread, mut detail) = (self.runner(state, choice), StepDetail::default());
        let mut assigned = self.watch_step(state, choice, &mut detail);
        let (before, after) = (self.view(state, &[]), self.view(next, &[]));
        // After a power loss the thread may be gone.
        let (process, now) = (before.threads[thread].process, after.threads.get(thread));
        assigned.retain(|_| now.is_some_and(|it| it.stores.is_empty()));
        if let Some((old, new)) =
            before.processes.get(process).zip(after.processes.get(process)).filter(|_| now.is_some())
        {
            let has = |prefix: &str, name: &str| assigned.iter().any(|it| it.strip_prefix(prefix) == Some(name));
            detail.changes.extend(differences(Scope::Heap, process, &old.heap, &new.heap, &|it| has("heap.", it)));
            detail.changes.extend(differences(Scope::Global, process, &old.globals, &new.globals, &|it| has("", it)));
            for object in &new.objects {
                let earlier = old.objects.iter().find(|it| it.label == object.label);
                earlier
                    .into_iter()
                    .for_each(|earlier| compare_objects(process, earlier, object, &assigned, &mut detail));
            }
            detail.changes.extend(local_changes(thread, &before, &after, detail.focus.is_none()));
            if !matches!(self.choice(state, choice), crate::Choice::Flush(..)) {
                detail.changes.extend(buffered_stores(
                    thread,
                    &before.threads[thread].stores,
                    &after.threads[thread].stores,
                ));
            }
        }
        if assigned.is_empty() && detail.takes.len() + detail.releases.len() > 0 {
            detail.focus = before.threads[thread].frames.last().map(|frame| frame.line).or(detail.focus);
        }
        detail.changes.extend(
            differences(Scope::Field, process, &pipes_of(&before), &pipes_of(&after), &|_| false)
                .into_iter()
                .filter(|it| it.before.is_some() && it.after.is_some()),
        );
        for (scope, old, new) in [
            (Scope::Buffered, &before.buffered, &after.buffered),
            (Scope::Persisted, &before.persisted, &after.persisted),
            (Scope::File, &before.files, &after.files),
        ] {
            detail.changes.extend(differences(scope, 0, old, new, &|_| false));
        }
        let written = after.console.get(before.console.len()..).filter(|written| !written.is_empty());
        detail.changes.extend(written.map(|text| Change::new(Scope::Console, 0, "console", None, Some(text))));
        detail.finishes = now.is_some() && self.call_of(next, thread) == Call::Finished;
        detail.blocks = after.threads.into_iter().nth(thread).and_then(|it| it.obstacle);
        detail
    }
}
