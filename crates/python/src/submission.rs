//! What a submission may not do to its harness: end it early, or excuse itself from being checked.

use tessera_interpreter::interrupt::{Result, forbid};
use tessera_interpreter::machine::Failure;
use tessera_kernel::guest::{Answer, Call, Os, Reply, Resumption};
use tessera_kernel::{CUT_SHORT, Owner};

use crate::Python;

const ENDINGS: &[&str] =
    &["exit", "quit", "_exit", "sys_exit", "SystemExit", "sys_exec", "execv", "execvp", "execl", "execlp"];

impl Python {
    fn is_owned_by(&mut self, owner: Owner, os: &mut dyn Os) -> bool {
        let answer = self.ask(Call::Owner { claims: false }, os);
        matches!(answer, Answer::Resume(Resumption { reply, .. }) if reply == Reply::Number(owner as u32))
    }

    fn user_lines(&self) -> Vec<u32> {
        self.machine.user_lines().into_iter().map(|frame| frame.1).collect()
    }

    /// For a thread that has just come out of a fork, in the child.
    pub(crate) fn claim_child(&mut self, os: &mut dyn Os) {
        if self.user_lines().iter().any(|&line| self.options.submission.contains(line)) {
            self.ask(Call::Owner { claims: true }, os);
        }
    }

    /// `lines` are those of the user's frames, outermost first. The submission may have handed `exit` itself over as
    /// one of its functions, so the harness has to name it.
    fn may_end_at(&mut self, lines: &[u32], os: &mut dyn Os) -> bool {
        if lines.iter().any(|&line| self.options.submission.contains(line)) {
            return self.is_owned_by(Owner::Submission, os);
        }
        lines.last().is_some_and(|&line| self.machine.is_named_by_harness(line, ENDINGS))
            || !self.is_owned_by(Owner::Harness, os)
    }

    /// Before an exit or an exec.
    pub(crate) fn guard_ending(&mut self, os: &mut dyn Os) -> Result<()> {
        if self.may_end_at(&self.user_lines(), os) { Ok(()) } else { Err(forbid(CUT_SHORT)) }
    }

    /// For a `SystemExit` that ends a thread: the status to end with, or else why it may not.
    pub(crate) fn guard_system_exit(
        &mut self,
        exit: Failure,
        os: &mut dyn Os,
    ) -> std::result::Result<Option<u8>, Box<Failure>> {
        let lines: Vec<_> = exit.frames.iter().map(|frame| frame.1).collect();
        if !self.options.is_graded() || self.may_end_at(&lines, os) {
            Ok(exit.exit_status)
        } else if !lines.is_empty() && lines.iter().all(|&line| self.options.submission.contains(line)) {
            Ok(None)
        } else {
            Err(Box::new(Failure {
                class: "RuntimeError".into(),
                message: CUT_SHORT.into(),
                exit_status: None,
                ..exit
            }))
        }
    }

    /// Whether the running code may use a builtin that makes a check weaker.
    pub(crate) fn is_trusted_with(&self, name: &str) -> bool {
        !self.options.is_graded()
            || self.machine.thread.user_line().is_some_and(|line| self.machine.is_named_by_harness(line, &[name]))
    }

    pub(crate) fn is_in_submission(&self) -> bool {
        self.machine.thread.user_line().is_some_and(|line| self.options.submission.contains(line))
    }
}
