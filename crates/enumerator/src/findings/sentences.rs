//! Each finding in plain English. The page has its own wording, in each of its languages.

use tessera_emulator::view::Variable;

use super::{Finding, Kind, StuckThread};

const THREADS_NAMED: usize = 10;

fn values(introduction: &str, variables: &[Variable]) -> String {
    let pairs: Vec<_> = variables.iter().map(|variable| format!("{} = {}", variable.name, variable.text)).collect();
    if pairs.is_empty() { String::new() } else { format!("{introduction} {}", pairs.join(", ")) }
}

fn threads(threads: &[StuckThread], state: &str, reading: &str) -> String {
    let describe = |StuckThread { thread, function, line, waits_on }: &StuckThread| {
        format!("t{} {state} in {function}() at line {line}{}", thread + 1, values(reading, waits_on))
    };
    let mut clauses: Vec<_> = threads.iter().take(THREADS_NAMED).map(describe).collect();
    if threads.len() > THREADS_NAMED {
        clauses.push(format!("and {} more", threads.len() - THREADS_NAMED));
    }
    clauses.join("; ")
}

pub fn describe(finding: &Finding) -> String {
    let (line, read) = (finding.line, values(", with", &finding.read));
    let property = finding.property.as_deref().unwrap_or_default();
    let who = finding.thread.map_or_else(|| format!("The property {property}()"), |thread| format!("t{}", thread + 1));
    let error = finding.failure.as_ref().map_or("", |failure| &failure.message);
    match finding.kind {
        Kind::Assertion => format!("{who} fails the assertion at line {line}: {error}"),
        Kind::Exception => format!("{who} stops at line {line} with {error}"),
        Kind::Runaway => format!("{who} does not get past line {line}. {error}."),
        Kind::Invariant => format!("The invariant {property}() is false{read}."),
        Kind::AtEnd if finding.never_ends => format!("No run ends, so {property}() can never be checked."),
        Kind::AtEnd => format!("{property}() is false at the end of a run{read}."),
        Kind::Unreachable => format!("{property}() is true in no state."),
        Kind::Deadlock => format!(
            "Deadlock: {}. If a thread is meant to idle, mark its function @daemon.",
            threads(&finding.threads, "is stuck", ", waiting on")
        ),
        Kind::Livelock => format!(
            "Livelock: from here the threads keep changing things but never finish. {}.",
            threads(&finding.threads, "goes round", ", reading")
        ),
        Kind::Starvation => match finding.loop_start {
            None => format!("{property}() is false at the end of a run{read}, so it never becomes true again."),
            Some(start) => format!(
                "Starvation: steps {} to {} can repeat for ever with every thread taking its turn, and {property}() stays false{read}. {}.",
                start + 1,
                finding.trace.len(),
                threads(&finding.threads, "never gets on", ", waiting on"),
            ),
        },
    }
}
