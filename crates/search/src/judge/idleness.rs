//! Which threads get nowhere.

use tessera_emulator::{State, System};

pub fn workers(system: &System, state: State) -> Vec<usize> {
    system.live_threads(state).filter(|&thread| !system.context(state, thread).is_daemon).collect()
}

/// Where every thread is blocked: those that are no daemons.
pub fn halted_threads(system: &System, state: State) -> Vec<usize> {
    if system.is_halted(state) { workers(system, state) } else { Vec::new() }
}

/// Each is a state, a choice and where that leads.
pub type Steps<'a> = dyn Iterator<Item = (State, usize, State)> + 'a;

/// The live threads that are no daemons, and of whose steps none changes anything outside the threads.
pub fn idle_threads(system: &System, at: State, steps: &mut Steps) -> Vec<usize> {
    let mut idle = workers(system, at);
    for (before, _, after) in steps {
        if idle.is_empty() {
            break;
        } else if idle.contains(&after.current()) && system.differs_outside_threads(before, after) {
            idle.retain(|&thread| thread != after.current());
        }
    }
    idle
}
