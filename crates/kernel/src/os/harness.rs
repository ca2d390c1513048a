//! What grading asks of processes: whose each is, and how the harness's own has ended.

use super::Caller;
use crate::guest::{Failure, FailureKind, Reply};
use crate::view::status_of;
use crate::{Kernel, ProcessIndex, State, System};

/// What `Call::Owner` gives, as a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Harness,
    ChildOfHarness,
    Submission,
}

pub const CUT_SHORT: &str = "the submission ends the harness too early";

impl Kernel {
    pub(super) fn owner(&mut self, caller: &mut Caller, claims: bool) -> Reply {
        let process = caller.context.process;
        if claims {
            self.edit_processes(caller, |table| table.own(process).is_submissions = true);
        }
        Reply::Number(match process {
            ProcessIndex::FIRST => Owner::Harness,
            _ if self.process(caller).is_submissions => Owner::Submission,
            _ => Owner::ChildOfHarness,
        } as u32)
    }
}

impl System {
    /// A harness may say that a submission is wrong by its exit status. It may also have been killed.
    pub fn bad_ending(&self, state: State) -> Option<Failure> {
        let table = Some(self.kernel.process_table(state)).filter(|_| self.kernel.options.is_graded())?;
        let harness = table.processes.get(&ProcessIndex::FIRST).filter(|it| it.is_zombie && it.status != 0)?;
        let how = if harness.status & 0xff == 0 { "exits with status" } else { "is killed by" };
        let (kind, message) = (FailureKind::Exception, format!("the harness {how} {}", status_of(harness)));
        Some(Failure { kind, line: 1, traceback: message.clone(), message, is_unset: false, is_too_long: false })
    }
}
