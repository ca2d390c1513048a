//! Each finding in plain English. The page has its own wording, in each of its languages.

use tessera_kernel::view::{Fates, Variable};
use tessera_kernel::{Language, Obstacle, ObstacleKind, PendingWrite, Racer, WriteKind};
use tessera_source::describe_line;

use super::{Finding, Kind, StuckThread};

const THREADS_NAMED: usize = 10;

fn values(introduction: &str, variables: &[Variable]) -> String {
    let pairs: Vec<_> = variables.iter().map(|variable| format!("{} = {}", variable.name, variable.text)).collect();
    if pairs.is_empty() { String::new() } else { format!("{introduction} {}", pairs.join(", ")) }
}

fn names(threads: &[usize], joint: &str) -> String {
    threads.iter().map(|thread| format!("t{}", thread + 1)).collect::<Vec<_>>().join(joint)
}

fn waiting(Obstacle { kind, name, holders }: &Obstacle) -> String {
    let wish = match kind {
        ObstacleKind::Lock => "for $, which # holds",
        ObstacleKind::Join => "for # to end",
        ObstacleKind::Child => "for a child (#) to exit",
        ObstacleKind::Read => "to read a pipe that # can still write",
        ObstacleKind::Write => "to write a full pipe that # can read",
        ObstacleKind::FileLock => "for the lock on a file, which # holds",
        ObstacleKind::Signal => "for a signal",
        ObstacleKind::Continue => "to be continued, since it was stopped",
        ObstacleKind::Condition => "to be notified on $",
        ObstacleKind::Get => "for an item in $",
        ObstacleKind::Put => "for room in $",
        ObstacleKind::Tasks => "for the tasks in $ to be done",
        ObstacleKind::Event | ObstacleKind::Semaphore | ObstacleKind::Barrier => "on $",
    };
    format!(", waiting {}", wish.replace('#', &names(holders, ", ")).replace('$', name.as_deref().unwrap_or_default()))
}

fn cycle(threads: &[usize]) -> String {
    threads.first().map_or(String::new(), |first| format!(" The cycle is {} → t{}.", names(threads, " → "), first + 1))
}

fn access(Racer { thread, line, file, variable, is_write }: &Racer) -> String {
    let line = describe_line(*line, file);
    format!("t{} is about to {} {variable} at {line}", thread + 1, if *is_write { "write" } else { "read" })
}

fn threads(threads: &[StuckThread], state: &str, reading: &str) -> String {
    let describe = |StuckThread { thread, function, line, file, waits_on, obstacle, .. }: &StuckThread| {
        let line = describe_line(*line, file);
        let cause = obstacle.as_ref().map_or_else(|| values(reading, waits_on), waiting);
        let place = if function == "<module>" { String::new() } else { format!(" in {function}()") };
        format!("t{} {state}{place} at {line}{cause}", thread + 1)
    };
    let mut clauses: Vec<_> = threads.iter().take(THREADS_NAMED).map(describe).collect();
    if threads.len() > THREADS_NAMED {
        clauses.push(format!("and {} more", threads.len() - THREADS_NAMED));
    }
    clauses.join("; ")
}

pub fn describe(finding: &Finding) -> String {
    if finding.brief {
        return in_brief(finding);
    }
    let story = what_happens(finding) + &finding.power_losses.iter().map(power_loss).collect::<String>();
    match values("For", &finding.inputs) {
        inputs if inputs.is_empty() => story,
        inputs => format!("{inputs}: {story}"),
    }
}

fn power_loss(Fates { keeps, loses }: &Fates) -> String {
    let words = |PendingWrite { kind, name, detail }: &PendingWrite| match kind {
        WriteKind::Block if detail.is_empty() => format!("block {name}"),
        WriteKind::Block => format!("block {name} as {detail}"),
        WriteKind::Data => format!("the write of {detail} to {name}"),
        WriteKind::Size => format!("the new size of {name} ({detail})"),
        WriteKind::Create => format!("the creation of {name}"),
        WriteKind::Remove => format!("the removal of {name}"),
        WriteKind::Rename => format!("the renaming of {name} to {detail}"),
    };
    let list = |writes: &[PendingWrite]| match writes {
        [] => "nothing".into(),
        _ => writes.iter().map(words).collect::<Vec<_>>().join(", "),
    };
    match keeps.is_empty() && loses.is_empty() {
        true => "\nThe power failed with everything synced.".into(),
        false => format!("\nThe power failed. It kept {}. It lost {}.", list(keeps), list(loses)),
    }
}

fn in_brief(Finding { kind, line, file, failure, property, .. }: &Finding) -> String {
    let line = describe_line(*line, file);
    let what = match (kind, failure, property) {
        (_, Some(failure), _) => format!("A thread stops at {line} with {}", failure.message),
        (Kind::Starvation, _, Some(property)) => format!("{property}() can stay false for ever"),
        (_, _, Some(property)) => format!("{property}() is false at the end of the trace"),
        (Kind::Race, ..) => format!("Race: two threads are about to touch one location, one of them at {line}"),
        (Kind::Deadlock, ..) => format!("Deadlock: a thread is stuck at {line}"),
        (Kind::Livelock, ..) => format!("Livelock: a thread goes round at {line} and never finishes"),
        _ => format!("A property fails at {line}"),
    };
    format!("{what}. The time ran out before the details were worked out.")
}

fn what_happens(finding: &Finding) -> String {
    let (line, read) = (describe_line(finding.line, &finding.file), values(", with", &finding.read));
    let property = finding.property.as_deref().unwrap_or_default();
    let who = finding.thread.map_or_else(|| format!("The property {property}()"), |thread| format!("t{}", thread + 1));
    let error = finding.failure.as_ref().map_or("", |failure| &failure.message);
    let (daemon, guard, comment) = match finding.language {
        Language::Python => ("@daemon", "atomic()", "#"),
        Language::C => ("TESSERA_DAEMON, from tessera.h", "make it _Atomic", "//"),
    };
    let racers = || finding.racers.iter().map(access).collect::<Vec<_>>().join(", and ");
    match finding.kind {
        Kind::Assertion => format!("{who} fails the assertion at {line}: {error}"),
        Kind::Exception => format!("{who} stops at {line} with {error}"),
        Kind::Memory => format!("{who} misuses memory at {line}: {error}."),
        Kind::Undefined => format!("{who} has undefined behaviour at {line}: {error}."),
        Kind::Linearizability => format!("No order of the calls explains what {who} gets: {error}."),
        Kind::Runaway => format!("{who} does not get past {line}. {error}."),
        Kind::Invariant => format!("The invariant {property}() is false{read}."),
        Kind::AtEnd if finding.failure.is_some() => format!("At the end of a run, {error}."),
        Kind::AtEnd if finding.never_ends => format!("No run ends, so {property}() can never be checked."),
        Kind::AtEnd => format!("{property}() is false at the end of a run{read}."),
        Kind::Unreachable => format!("{property}() is true in no state."),
        Kind::Deadlock => format!(
            "Deadlock: {}.{}{}",
            threads(&finding.threads, "is stuck", ", waiting on"),
            cycle(&finding.cycle),
            if finding.may_be_idle {
                format!(" If a thread is meant to idle, mark its function {daemon}.")
            } else {
                String::new()
            }
        ),
        Kind::Race if finding.is_graded => format!("Race: {}.", racers()),
        Kind::Race => format!(
            "Race: {}. Guard it with a lock or {guard}, or name it in a line '{comment} tessera: racy=...'.",
            racers()
        ),
        Kind::Livelock => format!(
            "Livelock: from here the threads keep changing things but never finish. {}.",
            threads(&finding.threads, "goes round", ", reading")
        ),
        Kind::Starvation => match finding.loop_start {
            None => format!("{property}() is false at the end of a run{read}, so it never becomes true again."),
            Some(start) => format!(
                "Starvation: steps {} to {} can repeat for ever with {} taking its turn, and {property}() stays false{read}. {}.",
                start + 1,
                finding.trace.len(),
                if finding.threads.iter().any(|it| it.obstacle.is_some()) {
                    "each thread that is not blocked"
                } else {
                    "every thread"
                },
                threads(&finding.threads, "never gets on", ", waiting on"),
            ),
        },
    }
}
