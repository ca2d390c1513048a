//! Runs a thread under the limit on one step, and spots the loops that come back to the very same state.

use tessera_kernel::guest::{Answer, Call, Failure, FailureKind, Mode, Os, Reply, Resumption};
use tessera_kernel::limits;

use crate::C;
use crate::machine::{Part, Stop};
use crate::run::End;

/// C takes more ops than Python for a line, and far less time for each.
const OPS_PER_INSTRUCTION: i64 = 4;
const FIRST_STRETCH: i64 = 10_000;
/// Between two looks at the deadline.
const SLICE: i64 = 20_000;
/// For how many ops a loop is watched, and how often its state is compared.
const WATCHED_OPS: usize = 2_000;
const COMPARISONS: usize = 4;

impl C {
    /// Never `OutOfFuel`: that becomes a failure.
    pub(crate) fn run_within(&mut self, os: &mut dyn Os) -> End {
        let mut limit = limits::INSTRUCTIONS * OPS_PER_INSTRUCTION;
        if let Some(length) = os.sprint_length() {
            self.set_mode(Mode::default());
            match self.run_for(length * OPS_PER_INSTRUCTION, os) {
                End::OutOfFuel => self.set_mode(os.end_sprint()),
                other => return other,
            }
            limit = limits::SPRINT_INSTRUCTIONS * OPS_PER_INSTRUCTION;
        }
        let (mut stretch, mut left) = (FIRST_STRETCH, limit);
        while left > 0 {
            match self.run_for(stretch.min(left), os) {
                End::OutOfFuel => (left, stretch) = (left - stretch, stretch * 4),
                other => return other,
            }
            if let Some(end) = self.look_for_repeat(os) {
                return end;
            }
        }
        let message = format!("one step runs for more than the limit of {limit} operations");
        End::Failed(Failure { is_too_long: true, ..self.failure(FailureKind::Unsupported, message) })
    }

    pub(crate) fn run_for(&mut self, mut ops: i64, os: &mut dyn Os) -> End {
        while ops > 0 {
            let mut fuel = ops.min(SLICE);
            let stop = self.machine.run(&mut fuel);
            let spent = ops.min(SLICE) - fuel;
            ops -= spent;
            os.spend((spent / OPS_PER_INSTRUCTION) as u64);
            if tessera_deadline::is_due_after((spent / OPS_PER_INSTRUCTION) as usize + 1) {
                return End::Answered(Answer::Abandon);
            } else if !matches!(stop, Stop::OutOfFuel)
                && let Some(end) = self.absorb(stop, os)
            {
                return end;
            }
        }
        End::OutOfFuel
    }

    fn look_for_repeat(&mut self, os: &mut dyn Os) -> Option<End> {
        let place = |guest: &Self| {
            (guest.machine.thread.top.function, guest.machine.thread.top.pc, guest.machine.thread.callers.len())
        };
        let (start, state, mut comparisons) = (place(self), self.fingerprint(os), 0);
        for _ in 0..WATCHED_OPS {
            match self.run_for(1, os) {
                End::OutOfFuel if comparisons == COMPARISONS => break,
                End::OutOfFuel if place(self) != start => {}
                End::OutOfFuel if self.fingerprint(os) != state => comparisons += 1,
                End::OutOfFuel => return self.spin(os),
                other => return Some(other),
            }
        }
        None
    }

    /// With switch points, a thread that waits for those that have ended shows as a deadlock.
    fn spin(&mut self, os: &mut dyn Os) -> Option<End> {
        if !std::mem::replace(&mut self.open.has_spun, true)
            && let Answer::Resume(Resumption { reply: Reply::Bool(true), mode, .. }) = self.ask(Call::Spin, os)
        {
            self.set_mode(mode);
            return None;
        }
        Some(End::Failed(self.failure(FailureKind::Runaway, "It goes round for ever, and nothing can stop it".into())))
    }

    /// The memory, the thread, and what the kernel holds for them.
    fn fingerprint(&mut self, os: &mut dyn Os) -> (Part, Vec<Part>, Answer) {
        let (thread, mut neighbours) = (std::mem::take(&mut self.machine.thread), self.machine.any_neighbour());
        let packed = self.machine.pack(&[&thread], &mut || std::mem::take(&mut neighbours));
        self.machine.thread = thread;
        (packed.memory, packed.threads, self.ask(Call::Snapshot, os))
    }
}
