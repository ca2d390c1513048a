//! The system as the search sees it.

use std::ops::Range;

use tessera_deadline::attempt;
use tessera_search::judge::Kind;
use tessera_search::model::{
    DutyId, FootprintId, PostureId, PropertyKind, Reductions, Standing, Traced, Truth, Turn, Use, step_each,
};
use tessera_search::{Judgeable, Machine, Reducible, State as _};
use tessera_store::Id;

use crate::guest::{Call, Failure, FailureKind, NOW};
use crate::reduction::Note;
use crate::state::{ContextId, Phase};
use crate::{Choice, Fairness, Label, State, System};

impl Machine for System {
    type State = State;

    fn first(&self) -> State {
        self.first
    }

    #[inline]
    fn choice_count(&self, state: State) -> usize {
        self.count_choices(state)
    }

    fn step(&mut self, state: State, choice: usize) -> State {
        let choice = self.choice(state, choice);
        self.shortcuts.long_step(state, choice).unwrap_or_else(|| self.take_step(state, choice))
    }

    /// At a switch point the turns are listed once, not counted out again for each choice.
    #[inline]
    fn successors(&mut self, state: State, choices: Range<usize>, enough: u64, to: &mut Vec<State>) -> bool {
        if !self.threads_switch(state) || self.kernel.options.buffers_stores() {
            return step_each(self, state, choices, enough, to);
        }
        let (first, kernel) = (to.len(), &self.kernel);
        let is_ready = |&(thread, id): &(usize, ContextId)| {
            id != ContextId::FINISHED
                && !(kernel.parts.has_waits && kernel.is_blocked(state, thread, kernel.parts.context_at(id)))
        };
        let ready = kernel.parts.context_ids(state).enumerate().filter(is_ready);
        ready.skip(choices.start).for_each(|(thread, _)| to.push(state.with_running(thread)));
        for at in first..to.len() {
            let (switched, shortcut) = (to[at], self.shortcuts.follow(to[at]));
            let take_step = || attempt(|| self.take_step(state, Choice::Run(switched.running())));
            let Some(next) = shortcut.or_else(take_step) else {
                to.truncate(at);
                return false;
            };
            to[at] = next;
            if self.kernel.work > enough && at + 1 < to.len() {
                to.truncate(at + 1);
                return false;
            }
        }
        true
    }

    #[inline]
    fn work(&self) -> u64 {
        self.kernel.work
    }

    fn bytes(&self) -> u64 {
        let kernel = &self.kernel;
        let tables =
            kernel.tables.size() + kernel.process_tables.bytes() + kernel.file_systems.bytes() + kernel.objects.bytes();
        self.guest.bytes() + kernel.parts.bytes() + tables + kernel.reduction.bytes() + self.transcripts.bytes()
    }
}

/// `None` where it is no finding.
fn kind_of(failure: &Failure) -> Option<Kind> {
    match failure.kind {
        FailureKind::Assertion => Some(Kind::Assertion),
        FailureKind::Exception => Some(Kind::Exception),
        FailureKind::Memory => Some(Kind::Memory),
        FailureKind::Undefined => Some(Kind::Undefined),
        FailureKind::Linearizability => Some(Kind::Linearizability),
        FailureKind::Runaway => Some(Kind::Runaway),
        FailureKind::Unsupported => None,
    }
}

impl Judgeable for System {
    type Label = Label;

    fn label(&self, state: State, choice: usize, identities: &[usize]) -> Label {
        self.label_naming(state, choice, identities)
    }

    #[inline]
    fn standing(&self, state: State) -> Standing {
        match self.running_context(state).call {
            Call::Finished if self.is_final(state) => match self.kernel.options.is_graded() {
                true if self.bad_ending(state).is_some() => Standing::Failed(Kind::AtEnd, 1),
                _ => Standing::Final { output: state.console.index() },
            },
            Call::Fail(failure) => {
                let failure = self.kernel.tables.failures.get(failure);
                kind_of(failure)
                    .map_or(Standing::Unsupported(failure.line), |kind| Standing::Failed(kind, failure.line))
            }
            _ => Standing::Running,
        }
    }

    #[inline]
    fn hazards(&mut self, state: State, found: &mut Vec<(Kind, u32)>) {
        if let Some(&thread) = self.halted_threads(state).first() {
            found.push((Kind::Deadlock, self.line_of(state, thread)));
        } else if self.kernel.options.preempt {
            found.extend(self.races(state).into_iter().map(|pair| (Kind::Race, self.line_of_race(state, pair))));
        }
    }

    fn property_kinds(&self) -> Vec<PropertyKind> {
        self.properties.iter().map(|property| property.kind).collect()
    }

    #[inline]
    fn as_seen_by(&self, property: usize, state: State) -> State {
        self.seen_by(self.properties[property].question, state)
    }

    fn truth(&mut self, property: usize, state: State) -> Truth {
        let question = self.properties[property].question;
        match self.ask(question, state) {
            Ok(true) => Truth::True,
            Ok(false) => Truth::False,
            Err(failure) if failure.is_unset && question.kind != Some(PropertyKind::AtEnd) => Truth::Unset,
            Err(failure) => {
                kind_of(&failure).map_or(Truth::Unsupported(failure.line), |kind| Truth::Failed(kind, failure.line))
            }
        }
    }

    fn thread_count(&self, state: State) -> usize {
        self.kernel.parts.thread_count(state)
    }

    fn workers(&self, state: State) -> Vec<usize> {
        self.kernel.parts.live_threads(state).filter(|thread| !thread.1.is_daemon).map(|thread| thread.0).collect()
    }

    fn line_of(&mut self, state: State, thread: usize) -> u32 {
        self.place(state, thread).1
    }

    fn turns(&self, state: State) -> impl Iterator<Item = Turn> {
        self.offered_turns(state)
    }

    fn turn(&self, state: State, choice: usize) -> Turn {
        match self.choice(state, choice) {
            Choice::Run(thread) => Turn::Run(thread),
            Choice::Flush(thread, place) => Turn::Flush(thread, place),
            Choice::Call(_) | Choice::Interrupt(_) | Choice::PowerLoss(_) => Turn::Run(state.running()),
        }
    }

    fn has_duties(&self) -> bool {
        self.kernel.options.fairness == Fairness::Strong
    }

    fn duty(&mut self, state: State, choice: usize) -> Option<DutyId> {
        self.duty_of(state, choice)
    }

    /// A lock or a counter that only threads hold counts as theirs.
    fn differs_outside_threads(&self, before: State, after: State) -> bool {
        let (kernel, parts) = (&self.kernel, &self.kernel.parts);
        let devices = |state: State| (parts.disk(state), parts.process_table(state), parts.process_count(state));
        let shared_objects = |state: State| {
            let objects = kernel.objects_of(state).iter();
            let shared = objects.filter(move |((process, handle), _)| {
                (handle.is_common() && *handle != NOW)
                    || handle.is_fixed()
                    || kernel.shared_handles(state, *process).contains(&handle.0)
            });
            shared.map(|(_, object)| object)
        };
        let differs_in = |process| {
            let [one, other] = [before, after].map(|state| parts.memory(state, process));
            let may_be_alike = kernel.reduction.enabled.partial_order || kernel.options.keeps_processes;
            one != other && !(may_be_alike && self.guest.are_alike(parts.memories.get(one), parts.memories.get(other)))
        };
        let prints =
            matches!(self.pending(before), Call::Print(piece) | Call::PrintError(piece) if piece != Default::default());
        (prints && self.running_context(before).phase == Phase::AtStep)
            || before.console != after.console
            || (before.storage != after.storage
                && (devices(before) != devices(after)
                    || !shared_objects(before).eq(shared_objects(after))
                    || parts.processes(before).any(differs_in)))
    }
}

impl Reducible for System {
    fn reductions(&self) -> Reductions {
        self.kernel.reduction.enabled
    }

    #[inline]
    fn canonical(&mut self, state: State, order: &mut Vec<usize>) -> State {
        self.canonical_state(state, order)
    }

    #[inline]
    fn twin(&self, state: State, thread: usize) -> Option<usize> {
        self.kernel.twin(state, thread)
    }

    fn group(&self, thread: usize) -> usize {
        self.kernel.reduction.symmetry.group(thread).into()
    }

    fn symmetry_revision(&self) -> usize {
        self.kernel.reduction.symmetry.revision
    }

    fn stop_postponing(&mut self) {
        self.kernel.reduction.symmetry.stop_postponing();
    }

    fn forget_traces(&mut self) {
        self.shortcuts = Default::default();
    }

    #[inline]
    fn is_switch_point(&self, state: State) -> bool {
        self.threads_switch(state)
    }

    fn restarts(&self, state: State, choice: usize) -> bool {
        matches!(self.choice(state, choice), Choice::PowerLoss(_))
    }

    #[inline]
    fn traced_step(&mut self, state: State, choice: usize) -> (State, Option<Traced>) {
        let choice = self.choice(state, choice);
        if let Choice::Run(thread) = choice
            && let Some(next) = self.shortcuts.follow(state.with_running(thread))
        {
            return (next, None);
        } else if let Some(next) = self.shortcuts.long_step(state, choice) {
            return (next, None);
        }
        let Some(next) = attempt(|| self.take_step(state, choice)) else { return (state, None) };
        let traced = self.kernel.reduction.enabled.partial_order.then(|| {
            // A thread that is left alone passes the switch points of calls that can wait, and properties then miss
            // the states there.
            let may_leave_alone = self.kernel.options.keeps_processes && self.pending(next) == Call::Finished;
            let is_dead_end = !self.threads_switch(next) && self.count_choices(next) == 0;
            if is_dead_end || (may_leave_alone && self.kernel.reduction.watches_states) {
                self.kernel.note(Note::Barrier);
            }
            let footprints = &mut self.kernel.reduction.footprints;
            (footprints.close(), footprints.moves_others)
        });
        let Some(postponed) = attempt(|| self.look_past_join(next, next.running())) else {
            // It has yet to be told of.
            self.shortcuts.forget_long_step(state, choice);
            return (state, None);
        };
        self.kernel.reduction.postures.catch_up(&self.kernel.parts);
        (next, traced.map(|(footprint, moves_others)| Traced { footprint, moves_others, postponed }))
    }

    #[inline]
    fn posture(&self, state: State, thread: usize) -> Option<PostureId> {
        self.kernel.reduction.postures.of(self.kernel.parts.context_id(state, thread))
    }

    #[inline]
    fn postures(&self, state: State) -> impl Iterator<Item = Option<(PostureId, bool)>> {
        let (kernel, mut previous) = (&self.kernel, (ContextId::FINISHED, None));
        kernel.parts.context_ids(state).enumerate().map(move |(thread, id)| {
            // Sorting has made equal contexts neighbours.
            if id != previous.0 {
                let is_blocked =
                    kernel.parts.has_waits && kernel.is_blocked(state, thread, kernel.parts.context_at(id));
                previous = (id, kernel.reduction.postures.of(id).map(|posture| (posture, is_blocked)));
            }
            previous.1
        })
    }

    fn waits_on(&mut self, posture: PostureId) -> FootprintId {
        self.kernel.footprint_of_waiting(self.kernel.reduction.postures.context(posture))
    }

    fn watched(&self) -> &[FootprintId] {
        &self.kernel.reduction.footprints.watched
    }

    fn uses(&self, footprint: FootprintId) -> Vec<Use> {
        self.kernel.reduction.footprints.uses(footprint)
    }
}
