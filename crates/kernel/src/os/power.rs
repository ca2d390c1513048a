//! Power loss: all threads and memory go, whatever was not synced may or may not survive, and recovery starts.

use super::files::{FileSystem, Survivors};
use super::{DiskId, Target};
use crate::guest::{Call, Entry};
use crate::limits::{self, Limit};
use crate::{Kernel, ProcessIndex, State, System};

impl Kernel {
    pub fn power_can_fail(&self, disk: DiskId) -> bool {
        self.tables.disk.power_losses(disk) < self.options.crashes
    }

    fn uses_disk(&self, state: State, process: ProcessIndex, call: Call) -> bool {
        use Call::*;
        matches!(call, BlockRead { .. } | BlockWrite { .. } | Sync | Crash | Shutdown | File(_))
            || matches!(self.target_of_transfer(state, process, call), Some(Target::File(_)))
    }

    /// The ways in which the power can fail before this call.
    #[inline]
    pub fn power_loss_count(&self, state: State, process: ProcessIndex, call: Call) -> Result<usize, Limit> {
        if self.options.crashes == 0 { Ok(0) } else { self.count_power_losses(state, process, call) }
    }

    fn count_power_losses(&self, state: State, process: ProcessIndex, call: Call) -> Result<usize, Limit> {
        let disk = self.parts.disk(state);
        if !self.power_can_fail(disk) || !self.uses_disk(state, process, call) {
            return Ok(0);
        }
        let files = self.file_systems.outcomes(self.file_system_id(state)).ok_or(Limit::UnsyncedChanges)?;
        let count = self.tables.disk.outcome_count(disk).saturating_mul(files.len());
        if count > limits::CHOICES { Err(Limit::PowerLosses) } else { Ok(count) }
    }

    /// What the number of an outcome means for blocks, as in `Disk::remains`, and for files.
    pub fn split_outcome(&self, state: State, outcome: usize) -> (usize, Survivors) {
        let count = self.tables.disk.outcome_count(self.parts.disk(state));
        let files = self.file_systems.outcomes(self.file_system_id(state)).expect("they have been counted");
        (outcome % count, files[outcome / count])
    }
}

impl System {
    pub(crate) fn lose_power(&mut self, state: State, outcome: usize) -> State {
        let (kernel, mut next) = (&mut self.kernel, self.first);
        let (blocks, survivors) = kernel.split_outcome(state, outcome);
        let disk = kernel.tables.disk.after_power_loss(kernel.parts.disk(state), blocks);
        let files = FileSystem::new(kernel.file_system(state).after_power_loss(survivors), kernel.power_can_fail(disk));
        let disk = kernel.tables.disk.with_files(disk, kernel.file_systems.intern(files));
        next.console = state.console;
        let condition = kernel.parts.condition(state);
        kernel.parts.set_condition(&mut next, condition);
        kernel.parts.set_disk(&mut next, disk);
        self.begin_thread(next, ProcessIndex::FIRST, Entry::Recover, Call::Recover)
    }

    /// Keeps the last thread for one more step while anything is unsynced. A forgotten last sync would otherwise pass.
    pub(crate) fn await_shutdown(&mut self, state: State) -> State {
        let (kernel, disk) = (&self.kernel, self.kernel.parts.disk(state));
        let is_synced = kernel.tables.disk.buffered(disk).is_empty() && kernel.file_system(state).fates(0).count() == 0;
        if is_synced || !kernel.power_can_fail(disk) || !self.is_final(state) {
            return state;
        }
        let waiting = self.begin_thread(state, ProcessIndex::FIRST, Entry::Idle, Call::Shutdown);
        match self.kernel.power_loss_count(waiting, ProcessIndex::FIRST, Call::Shutdown) {
            Ok(_) => waiting,
            Err(limit) => self.refuse(waiting, limit),
        }
    }
}
