//! What the threads that get nowhere wait for.

use tessera_kernel::view::Variable;
use tessera_kernel::{ObstacleKind, State, System};
use tessera_search::State as _;
use tessera_search::judge::Steps;

use super::{Finding, StuckThread};

/// How many of a stuck thread's steps are looked at to see what it waits on.
const STEPS_EXAMINED: usize = 30;
const THREADS_EXAMINED: usize = 20;

pub fn describe_thread(system: &mut System, state: State, thread: usize) -> StuckThread {
    let (function, line) = system.place(state, thread);
    StuckThread {
        thread,
        function: function.to_string(),
        line,
        file: system.file_of(line),
        waits_on: Vec::new(),
        obstacle: system.obstacle(state, thread),
        is_endless: !system.can_end(state, thread),
    }
}

pub fn describe_threads<'a>(
    system: &mut System,
    entry: State,
    threads: &[usize],
    steps: &dyn Fn() -> Box<Steps<'a, State>>,
) -> Vec<StuckThread> {
    let is_constant =
        |it: &Variable| !it.name.contains(char::is_lowercase) && it.name.is_ascii() && !it.text.starts_with(['[', '{']);
    let describe = |(place, &thread): (usize, &usize)| {
        let own_steps = steps().filter(|step| step.2.running() == thread);
        let mut waits_on = Vec::new();
        for (from, choice, _) in own_steps
            .take(if place < THREADS_EXAMINED { STEPS_EXAMINED } else { 0 })
            .take_while(|_| !tessera_deadline::is_due())
        {
            system.rehearse(from, choice).collect_reads(&mut waits_on);
        }
        waits_on.retain(|variable| !is_constant(variable));
        StuckThread { waits_on, ..describe_thread(system, entry, thread) }
    };
    threads.iter().enumerate().map(describe).collect()
}

/// A shortest ring of threads that wait for one another.
fn wait_cycle(threads: &[StuckThread]) -> Vec<usize> {
    let holders = |thread: usize| {
        let obstacle = threads.iter().find(|it| it.thread == thread).and_then(|it| it.obstacle.as_ref());
        obstacle.map_or(&[][..], |obstacle| &obstacle.holders)
    };
    let ring_through = |start: usize| {
        let mut ways = vec![vec![start]];
        let mut next = 0;
        while let Some(way) = ways.get(next).cloned() {
            next += 1;
            for &holder in holders(way[way.len() - 1]) {
                if holder == start {
                    return Some(way);
                } else if ways.iter().all(|known| known.last() != Some(&holder)) {
                    ways.push([&way[..], &[holder]].concat());
                }
            }
        }
        None
    };
    threads
        .iter()
        .take(THREADS_EXAMINED)
        .filter_map(|it| ring_through(it.thread))
        .min_by_key(Vec::len)
        .unwrap_or_default()
}

/// Finds a deadlock's cycle, and lists it at a thread that causes it, not at one that only waits for those to end.
pub fn trace_to_cause(finding: &mut Finding) {
    finding.cycle = wait_cycle(&finding.threads);
    let (threads, cycle) = (&finding.threads, &finding.cycle);
    let kind_of = |thread: &StuckThread| thread.obstacle.as_ref().map(|obstacle| obstacle.kind);
    let awaits_an_end =
        |thread: &StuckThread| matches!(kind_of(thread), Some(ObstacleKind::Join | ObstacleKind::Child));
    let causes =
        || threads.iter().filter(|it| if cycle.is_empty() { !awaits_an_end(it) } else { cycle.contains(&it.thread) });
    finding.line =
        causes().min_by_key(|it| (awaits_an_end(it), kind_of(it).map(|_| it.line))).map_or(finding.line, |it| it.line);
    // With no cause among them, they wait for threads that are busy for ever.
    finding.may_be_idle =
        cycle.is_empty() && causes().all(|it| it.is_endless && kind_of(it) != Some(ObstacleKind::Lock));
}
