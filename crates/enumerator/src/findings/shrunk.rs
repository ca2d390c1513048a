//! What the search of a shrunk program says about the real one.

use super::{Finding, Kind, Report};

/// `can_finish` says that some run of the shrunk program ends well.
pub fn allow_for_cuts(report: Report, can_finish: bool) -> Report {
    if report.cuts.is_empty() {
        return report;
    }
    // A cut loop breaks sums and counts on every schedule alike. A failure that some schedule avoids is not of that sort.
    let are_runs_telling = can_finish || report.cuts.iter().all(|cut| cut.is_draw);
    let is_credible = |finding: &Finding| match finding.kind {
        Kind::Race => true,
        Kind::Deadlock if !finding.cycle.is_empty() => true,
        // Jobs may be waiting for one that has no worker left.
        Kind::Deadlock if report.cuts.iter().any(|cut| cut.is_pool) => false,
        // A loop may be waiting for the very value that was left out.
        Kind::Deadlock => are_runs_telling && finding.threads.iter().all(|thread| thread.obstacle.is_some()),
        Kind::Livelock | Kind::Starvation | Kind::Unreachable => false,
        _ => are_runs_telling && !finding.never_ends,
    };
    let (findings, left_out) = report.findings.into_iter().partition(is_credible);
    Report { findings, left_out, covers_shrunk: report.complete, complete: false, never_finishes: false, ..report }
}
