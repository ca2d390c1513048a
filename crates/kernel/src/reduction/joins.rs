//! Joins under symmetry. `for t in threads: t.join()` names each thread, yet cannot tell one from another.
//!
//! So a join waits for the named thread's whole group. That only *postpones* the joins that could have passed earlier,
//! provided that the caller would go on to join all of the group, and that nobody notices what it does in between.
//! The first is checked here, by running ahead. The search checks the second.

use tessera_search::model::FootprintId;

use super::symmetry::bit;
use crate::guest::{Answer, Call, Mode, Patience, Reply, Resumption, Task};
use crate::os::{Caller, Purpose, index_of};
use crate::{Kernel, State, System};

const JOINED: Resumption = Resumption {
    reply: Reply::Bool(true),
    drains: false,
    mode: Mode { is_preemptible: false, switches_at_calls: false, buffers_stores: false },
};

impl System {
    /// For a thread that has just stopped at a join. Returns what it would use up to the group's last join, if it is
    /// now waiting for more than it asked for.
    pub(crate) fn look_past_join(&mut self, state: State, thread: usize) -> Option<FootprintId> {
        let Call::Join { thread: id, patience: Patience::Waits } = self.call_of(state, thread) else { return None };
        let (kernel, joined) = (&mut self.kernel, index_of(id));
        let mut caller = Caller { purpose: Purpose::LookingPastJoin, ..kernel.caller(state, thread) };
        let is_waiting = kernel.awaited_threads(state, caller.context.process, id).next().is_some();
        if kernel.reduction.symmetry.peers(joined) == 0 {
            return None;
        } else if !is_waiting {
            // A thread that starts later must not join the group, and hold the caller up again.
            let (symmetry, count) = (&mut kernel.reduction.symmetry, kernel.parts.thread_count(state));
            symmetry.split((symmetry.peers(joined) | bit(joined)) & bit(count).wrapping_sub(1));
            return None;
        } else if !kernel.reduction.symmetry.postpones || kernel.parts.process_count(state) > 1 {
            kernel.tell_apart(&caller, joined);
            return None;
        }
        kernel.note_step(&mut caller);
        kernel.reduction.symmetry.joined_ahead = vec![(joined, kernel.reduction.footprints.notes.len())];
        let has_looked = tessera_deadline::attempt(|| self.converse(&mut caller, Task::Resume(JOINED)));

        let reduction = &mut self.kernel.reduction;
        let ahead = std::mem::take(&mut reduction.symmetry.joined_ahead);
        has_looked?;
        let group = reduction.symmetry.peers(joined) | bit(joined);
        let reached = ahead.iter().fold(0, |set, &(thread, _)| set | bit(thread)) & group;
        reduction.symmetry.split(reached);
        reduction.symmetry.awaited |= reached;
        reduction.footprints.notes.truncate(ahead.last()?.1);
        Some(reduction.footprints.close())
    }
}

impl Kernel {
    /// Stands in for `arrive` while the thread runs ahead.
    pub fn pass_join(&mut self, caller: &Caller, call: Call) -> Answer {
        /// More than a group has, for a loop that joins the same threads for ever.
        const MOST_JOINS: usize = 200;
        let Call::Join { thread: id, patience: Patience::Waits } = call else { return Answer::Abandon };
        let (symmetry, thread) = (&mut self.reduction.symmetry, index_of(id));
        if thread == caller.thread || symmetry.joined_ahead.len() >= MOST_JOINS {
            return Answer::Abandon;
        }
        symmetry.joined_ahead.push((thread, self.reduction.footprints.notes.len()));
        let reached = symmetry.joined_ahead.iter().fold(0, |set, &(thread, _)| set | bit(thread));
        if symmetry.peers(symmetry.joined_ahead[0].0) & !reached == 0 {
            Answer::Abandon
        } else {
            Answer::Resume(JOINED)
        }
    }

    /// For a join that goes straight on if its thread has ended, which shows whether it has.
    pub(super) fn look_at_joined(&mut self, caller: &Caller, id: u32) {
        if self.reduction.symmetry.peers(index_of(id)) & bit(caller.thread) != 0 {
            self.tell_apart(caller, caller.thread);
        }
        if self.awaited_threads(caller.state, caller.context.process, id).next().is_some() {
            self.tell_apart(caller, index_of(id));
        }
    }
}
