//! A failure as a Python-style traceback on the user's lines.

use serde::Serialize;
use tessera_interpreter::machine::Failure;

use crate::context::Call;
use crate::runaway::RUNAWAY;
use crate::{State, System};

/// A deep recursion shows this many frames at each end.
const FRAMES_AT_EACH_END: usize = 6;
const LONGEST_MESSAGE: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    Assertion,
    Exception,
    Runaway,
}

#[derive(Clone, Debug, Serialize)]
pub struct FailureView {
    pub kind: FailureKind,
    pub line: u32,
    pub message: String,
    pub traceback: String,
}

fn headline(failure: &Failure) -> String {
    let mut text = failure.headline();
    if let Some((end, _)) = text.char_indices().nth(LONGEST_MESSAGE) {
        text.replace_range(end.., "…");
    }
    text
}

impl System {
    /// Why the running thread has failed, if it has.
    #[inline]
    pub fn failure(&self, state: State) -> Option<&Failure> {
        if let Call::Failed { failure } = self.pending(state) { Some(&self.failures[failure as usize]) } else { None }
    }

    pub fn kind_and_line(&self, failure: &Failure) -> (FailureKind, u32) {
        let kind = match failure.is_assertion {
            true => FailureKind::Assertion,
            false if failure.class == RUNAWAY => FailureKind::Runaway,
            false => FailureKind::Exception,
        };
        (kind, failure.frames.last().map_or(self.main_line, |frame| frame.1))
    }

    pub fn failure_view(&self, failure: &Failure) -> FailureView {
        let (kind, line) = self.kind_and_line(failure);
        FailureView { kind, line, message: headline(failure), traceback: self.traceback(failure) }
    }

    fn traceback(&self, failure: &Failure) -> String {
        let mut text = failure.cause.as_ref().map_or(String::new(), |cause| {
            self.traceback(cause) + "\n\nThe above exception was the direct cause of the following exception:\n\n"
        });
        text += "Traceback (most recent call last):\n";
        let skipped = FRAMES_AT_EACH_END..failure.frames.len().saturating_sub(FRAMES_AT_EACH_END);
        for (depth, (function, line)) in failure.frames.iter().enumerate() {
            if !skipped.contains(&depth) {
                text += &format!(
                    "  File \"<model>\", line {line}, in {function}\n    {}\n",
                    self.source.line(*line).trim()
                );
            } else if depth == skipped.start {
                text += &format!("  [{} more frames]\n", skipped.len());
            }
        }
        text + &headline(failure)
    }
}
