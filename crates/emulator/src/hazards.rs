//! What threads are about to do to each other: touch one location, or wait for one another.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tessera_interpreter::machine::{Pause, Touch};
use tessera_interpreter::value::Value;

use crate::calls::FIRST_THREAD_ID;
use crate::context::Call;
use crate::transition::{Input, Request};
use crate::{State, System, limits};

/// Threads of one process see the same object at the same place.
#[derive(Clone)]
struct Access {
    place: usize,
    key: Option<Value>,
    is_write: bool,
}

#[derive(Default)]
pub struct Accesses(FxHashMap<Request, Option<Access>>);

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

impl Access {
    fn conflicts_with(&self, other: &Self) -> bool {
        let is_same_key = self.key.as_ref().zip(other.key.as_ref()).is_none_or(|(one, other)| one.is(other));
        self.place == other.place && is_same_key && (self.is_write || other.is_write)
    }
}

impl System {
    fn touch(&mut self, request: Request) -> Option<Touch> {
        self.unpack(request);
        // It may stand before a system call instead.
        self.machine.thread.host_call().is_none().then(|| self.machine.next_touch())?
    }

    fn access(&mut self, request: Request) -> Option<Access> {
        const MOST_KNOWN: usize = 1 << 20;
        if let Some(known) = self.accesses.0.get(&request) {
            return known.clone();
        } else if self.accesses.0.len() >= MOST_KNOWN {
            self.accesses.0.clear();
        }
        let access = self.touch(request).filter(|touch| !self.is_racy_on_purpose(touch)).and_then(|touch| {
            Some(Access { place: touch.object.reference()?.index(), key: touch.key, is_write: touch.is_write })
        });
        self.accesses.0.insert(request, access.clone());
        access
    }

    fn is_racy_on_purpose(&mut self, touch: &Touch) -> bool {
        !self.options.racy.is_empty() && {
            let name = self.machine.name_of(&touch.object, touch.key.as_ref());
            name.split(['.', '[']).any(|part| self.options.racy.iter().any(|racy| racy == part))
        }
    }

    /// The pairs of threads that are about to touch one location, at least one of them to write.
    pub fn races(&mut self, state: State) -> Vec<[usize; 2]> {
        let preempted: Vec<_> =
            self.live_threads(state).filter(|&thread| self.context(state, thread).call == Call::Preempted).collect();
        let (mut earlier, mut races) = (Vec::<(usize, u16, Access)>::new(), Vec::new());
        for &thread in preempted.iter().filter(|_| preempted.len() > 1) {
            let process = self.context(state, thread).process;
            if let Some(access) = self.access(self.request(state, thread, Input::Nothing)) {
                let rivals = earlier.iter().filter(|other| other.1 == process && other.2.conflicts_with(&access));
                races.extend(rivals.map(|other| [other.0, thread]));
                earlier.push((thread, process, access));
            }
        }
        races
    }

    /// One of a pair that `races` gave.
    pub fn racer(&mut self, state: State, thread: usize) -> Racer {
        let line = self.place(state, thread).1;
        let touch = self.touch(self.request(state, thread, Input::Nothing)).expect("it races");
        Racer {
            thread,
            line,
            variable: self.machine.name_of(&touch.object, touch.key.as_ref()),
            is_write: touch.is_write,
        }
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
