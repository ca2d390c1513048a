//! What threads are about to do to each other: touch one location, or wait for one another.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tessera_interpreter::machine::{Pause, Touched};
use tessera_interpreter::value::Value;

use crate::calls::FIRST_THREAD_ID;
use crate::context::Call;
use crate::transition::{Input, Request};
use crate::{State, System, limits};

#[derive(Default)]
pub struct Accesses(FxHashMap<Request, Rc<[Touched]>>);

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Racer {
    pub thread: usize,
    pub line: u32,
    pub variable: String,
    pub is_write: bool,
}

/// What a blocked thread waits for.
#[derive(Clone, Debug, Serialize)]
pub struct Obstacle {
    /// See the calls of `_wait` in the library.
    pub kind: String,
    /// Of the lock or the like.
    pub name: Option<String>,
    /// The threads that could end the wait, where that is known.
    pub holders: Vec<usize>,
}

fn first_conflict<'a>(one: &'a [Touched], other: &'a [Touched]) -> Option<[&'a Touched; 2]> {
    one.iter().find_map(|mine| Some([mine, other.iter().find(|theirs| theirs.conflicts_with(mine))?]))
}

impl System {
    /// What the thread is about to do, without what is racy on purpose.
    fn accesses(&mut self, state: State, thread: usize) -> Rc<[Touched]> {
        const MOST_KNOWN: usize = 1 << 20;
        let request = self.request(state, thread, Input::Nothing);
        if let Some(known) = self.accesses.0.get(&request) {
            return known.clone();
        } else if self.accesses.0.len() >= MOST_KNOWN {
            self.accesses.0.clear();
        }
        self.unpack(request);
        // It may stand before a system call instead.
        let mut accesses =
            if self.machine.thread.host_call().is_none() { self.machine.accesses_ahead() } else { Vec::new() };
        if !self.options.racy.is_empty() {
            self.unpack(request);
            accesses.retain(|access| !self.is_racy_on_purpose(access));
        }
        self.accesses.0.entry(request).or_insert(accesses.into()).clone()
    }

    fn is_racy_on_purpose(&mut self, access: &Touched) -> bool {
        let name = self.machine.name_of(&access.object, access.key.as_ref());
        name.split(['.', '[']).any(|part| self.options.racy.iter().any(|racy| racy == part))
    }

    /// The pairs of threads that are about to touch one location, at least one of them to write.
    pub fn races(&mut self, state: State) -> Vec<[usize; 2]> {
        let preempted: Vec<_> =
            self.live_threads(state).filter(|&thread| self.context(state, thread).call == Call::Preempted).collect();
        let (mut earlier, mut races) = (Vec::<(usize, u16, Rc<[Touched]>)>::new(), Vec::new());
        for &thread in preempted.iter().filter(|_| preempted.len() > 1) {
            let (process, accesses) = (self.context(state, thread).process, self.accesses(state, thread));
            let rivals =
                earlier.iter().filter(|other| other.1 == process && first_conflict(&other.2, &accesses).is_some());
            races.extend(rivals.map(|other| [other.0, thread]));
            earlier.push((thread, process, accesses));
        }
        races
    }

    /// A pair that `races` gave.
    pub fn racers(&mut self, state: State, threads: [usize; 2]) -> Vec<Racer> {
        let (one, other) = (self.accesses(state, threads[0]), self.accesses(state, threads[1]));
        let describe = |(thread, access): (usize, &Touched)| {
            let line = self.place(state, thread).1;
            self.unpack(self.request(state, thread, Input::Nothing));
            let variable = self.machine.name_of(&access.object, access.key.as_ref());
            Racer { thread, line, variable, is_write: access.is_write }
        };
        threads.into_iter().zip(first_conflict(&one, &other).expect("they race")).map(describe).collect()
    }

    pub fn obstacle(&mut self, state: State, thread: usize) -> Option<Obstacle> {
        if !self.is_blocked(state, thread) {
            return None;
        }
        let context = self.unpack(self.request(state, thread, Input::Nothing));
        self.deliver(context.call, Input::Nothing);
        let Pause::Host = self.run_within(&mut { limits::INSTRUCTIONS }) else { return None };
        let [kind, object, Value::Tuple(holders)] = &self.host_call().1[..] else { return None };
        Some(Obstacle {
            kind: kind.as_str()?.into(),
            name: object.reference().map(|_| self.machine.name_of(object, None)),
            holders: holders.iter().filter_map(Value::as_int).map(|id| id as usize - FIRST_THREAD_ID).collect(),
        })
    }
}
