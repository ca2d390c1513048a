//! Power loss: all threads and memory go, each buffered block may or may not survive, and recovery starts.

use super::DiskId;
use crate::guest::{Call, Entry};
use crate::{Kernel, ProcessIndex, State, System};

impl Kernel {
    pub fn power_can_fail(&self, disk: DiskId) -> bool {
        self.tables.disk.power_losses(disk) < self.options.crashes
    }

    /// The ways in which the power can fail before this call.
    #[inline]
    pub fn power_loss_count(&self, state: State, call: Call) -> usize {
        let uses_disk = matches!(
            call,
            Call::BlockRead { .. } | Call::BlockWrite { .. } | Call::Sync | Call::Crash | Call::Shutdown
        );
        let disk = uses_disk.then(|| self.parts.disk(state)).filter(|&disk| self.power_can_fail(disk));
        disk.map_or(0, |disk| self.tables.disk.outcome_count(disk))
    }
}

impl System {
    /// See `Disk::remains` for `outcome`.
    pub(crate) fn lose_power(&mut self, state: State, outcome: usize) -> State {
        let (Kernel { parts, tables, .. }, mut next) = (&mut self.kernel, self.first);
        next.console = state.console;
        parts.set_condition(&mut next, parts.condition(state));
        parts.set_disk(&mut next, tables.disk.after_power_loss(parts.disk(state), outcome));
        self.begin_thread(next, ProcessIndex::FIRST, Entry::Recover, Call::Recover)
    }

    /// Keeps the last thread for one more step while blocks are buffered. A forgotten last sync would otherwise pass.
    pub(crate) fn await_shutdown(&mut self, state: State) -> State {
        let disk = self.kernel.parts.disk(state);
        let is_exposed = !self.kernel.tables.disk.buffered(disk).is_empty() && self.kernel.power_can_fail(disk);
        if !is_exposed || !self.is_final(state) {
            return state;
        }
        let waiting = self.begin_thread(state, ProcessIndex::FIRST, Entry::Idle, Call::Shutdown);
        self.refuse_too_many_losses(waiting)
    }
}
