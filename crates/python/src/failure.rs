//! A failure as a Python-style traceback on the user's lines.

use tessera_interpreter::machine::Failure;
use tessera_kernel::guest::{self, FailureKind};

use crate::Python;
use crate::runaway::RUNAWAY;

/// A deep recursion shows this many frames at each end.
const FRAMES_AT_EACH_END: usize = 6;
const LONGEST_MESSAGE: usize = 2_000;

fn kind_of(failure: &Failure) -> FailureKind {
    match failure {
        Failure { is_assertion: true, .. } => FailureKind::Assertion,
        Failure { class, .. } if class == RUNAWAY => FailureKind::Runaway,
        Failure { is_unsupported: true, .. } => FailureKind::Unsupported,
        _ => FailureKind::Exception,
    }
}

fn headline(failure: &Failure) -> String {
    // The name of an exception would suggest that the program had raised it.
    let mut text =
        if kind_of(failure) == FailureKind::Unsupported { failure.message.clone() } else { failure.headline() };
    if let Some((end, _)) = text.char_indices().nth(LONGEST_MESSAGE) {
        text.replace_range(end.., "…");
    }
    text
}

impl Python {
    pub(crate) fn describe_failure(&self, failure: &Failure) -> guest::Failure {
        let kind = kind_of(failure);
        let line = failure.frames.last().map_or(self.open.property_line.unwrap_or(self.main_line), |frame| frame.1);
        // A script's globals start out unset, as the heap does.
        let is_unset = failure.is_unset_heap_attribute || (self.options.is_script && failure.class == "NameError");
        guest::Failure { kind, line, message: headline(failure), traceback: self.traceback(failure), is_unset }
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
