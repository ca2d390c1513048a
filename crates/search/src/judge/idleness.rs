//! Which threads get nowhere.

use crate::{Judgeable, State};

/// Each is a state, a choice and where that leads.
pub type Steps<'a, S> = dyn Iterator<Item = (S, usize, S)> + 'a;

/// The workers of whose steps none changes anything outside the threads.
pub fn idle_threads<M: Judgeable>(system: &M, at: M::State, steps: &mut Steps<M::State>) -> Vec<usize> {
    let mut idle = system.workers(at);
    for (before, _, after) in steps {
        if idle.is_empty() || tessera_deadline::is_due_after(20) {
            break;
        } else if idle.contains(&after.running()) && system.differs_outside_threads(before, after) {
            idle.retain(|&thread| thread != after.running());
        }
    }
    idle
}
