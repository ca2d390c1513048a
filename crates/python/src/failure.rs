//! A failure as a Python-style traceback on the user's lines.

use tessera_interpreter::machine::Failure;
use tessera_interpreter::source::OwnModule;
use tessera_kernel::guest::{self, FailureKind};
use tessera_source::line_in_file;

use crate::Python;
use crate::linearizable::NOT_LINEARIZABLE;
use crate::runaway::RUNAWAY;

/// A deep recursion shows this many frames at each end.
const FRAMES_AT_EACH_END: usize = 6;
const LONGEST_MESSAGE: usize = 2_000;

fn kind_of(failure: &Failure) -> FailureKind {
    match failure {
        Failure { is_assertion: true, .. } => FailureKind::Assertion,
        Failure { class, .. } if class == RUNAWAY => FailureKind::Runaway,
        Failure { class, is_unsupported: true, .. } if class == NOT_LINEARIZABLE => FailureKind::Linearizability,
        Failure { is_unsupported: true, .. } => FailureKind::Unsupported,
        _ => FailureKind::Exception,
    }
}

fn headline(failure: &Failure) -> String {
    // The name of an exception would suggest that the program had raised it.
    let mut text = match kind_of(failure) {
        FailureKind::Unsupported | FailureKind::Linearizability => failure.message.clone(),
        _ => failure.headline(),
    };
    if let Some((end, _)) = text.char_indices().nth(LONGEST_MESSAGE) {
        text.replace_range(end.., "…");
    }
    text
}

impl Python {
    /// `None` for a line of the main file.
    pub(crate) fn module_with(&self, line: u32) -> Option<&OwnModule> {
        self.modules.iter().find(|module| !self.source.has_line(line) && module.source.has_line(line))
    }

    pub(crate) fn describe_failure(&self, failure: &Failure) -> guest::Failure {
        let kind = kind_of(failure);
        let line = failure.frames.last().map_or(self.open.property_line.unwrap_or(self.main_line), |frame| frame.1);
        // A script's globals start out unset, as the heap does.
        let is_unset = failure.is_unset_heap_attribute || (self.options.is_script && failure.class == "NameError");
        let (message, traceback, is_too_long) =
            (headline(failure), self.traceback(failure), kind == FailureKind::Runaway);
        guest::Failure { kind, line, message, traceback, is_unset, is_too_long }
    }

    fn traceback(&self, failure: &Failure) -> String {
        let mut text = failure.cause.as_ref().map_or(String::new(), |cause| {
            self.traceback(cause) + "\n\nThe above exception was the direct cause of the following exception:\n\n"
        });
        text += "Traceback (most recent call last):\n";
        let skipped = FRAMES_AT_EACH_END..failure.frames.len().saturating_sub(FRAMES_AT_EACH_END);
        for (depth, (function, line)) in failure.frames.iter().enumerate() {
            if !skipped.contains(&depth) {
                let (file, source) =
                    self.module_with(*line).map_or(("<model>", &self.source), |it| (&it.path, &it.source));
                let (number, code) = (line_in_file(*line), source.line(*line).trim());
                text += &format!("  File \"{file}\", line {number}, in {function}\n    {code}\n");
            } else if depth == skipped.start {
                text += &format!("  [{} more frames]\n", skipped.len());
            }
        }
        text + &headline(failure)
    }
}
