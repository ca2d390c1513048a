//! A depth-first search of the runs with few preemptions, since most bugs need only one or two: Musuvathi and Qadeer,
//! "Iterative Context Bounding for Systematic Testing of Multithreaded Programs", 2007.
//!
//! Every other departure from the plainest choice counts too, so that a round also ends with many threads or values.

use rustc_hash::FxHashMap;
use tessera_deadline::attempt;
use tessera_kernel::{State, System};
use tessera_search::judge::Observations;
use tessera_search::model::Turn;
use tessera_search::{Judgeable, Machine, Reducible, State as _};

use crate::explore::Path;
use crate::sample::MOST_BYTES;
use crate::{Model, findings};

const MOST_STEPS: usize = 10_000;
const MOST_STATES: usize = 5_000_000;

struct Visit {
    state: State,
    /// The choice that costs nothing, which is taken first.
    plain: usize,
    taken: usize,
    /// The departures that are still allowed.
    allowance: u8,
}

impl Visit {
    fn latest_choice(&self) -> usize {
        match self.taken - 1 {
            0 => self.plain,
            other => other - usize::from(other <= self.plain),
        }
    }
}

#[derive(Default)]
pub struct Bounded {
    /// The rounds that have begun. The first allows no departure.
    rounds: u8,
    way: Vec<Visit>,
    /// The largest allowance with which each state has been entered.
    seen: FxHashMap<State, u8>,
    observations: Option<Observations<State>>,
}

impl Bounded {
    /// Says whether the state shows something new.
    fn enter(&mut self, system: &mut System, state: State, allowance: u8) -> bool {
        if self.seen.get(&state).is_some_and(|&earlier| earlier >= allowance) || self.way.len() >= MOST_STEPS {
            return false;
        }
        let goes_on = || system.turns(state).position(|turn| turn == Turn::Run(state.running()));
        let plain = system.is_switch_point(state).then(goes_on).flatten().unwrap_or(0);
        self.way.push(Visit { state, plain, taken: 0, allowance });
        let seen = self.observations.get_or_insert_with(|| Observations::new(system));
        let count = |seen: &Observations<State>| seen.finding_count(false) + seen.unsupported.len();
        let before = count(seen);
        self.seen.insert(state, allowance).is_none()
            && seen.observe(system, state, seen.observed())
            && count(seen) > before
    }

    fn advance(&mut self, system: &mut System) -> bool {
        let Some(visit) = self.way.last_mut() else {
            self.rounds += 1;
            return self.enter(system, system.first(), self.rounds - 1);
        };
        let is_departure = visit.taken > 0;
        if visit.taken == system.choice_count(visit.state) || (is_departure && visit.allowance == 0) {
            self.way.pop();
            return false;
        }
        visit.taken += 1;
        let Some(next) = attempt(|| system.step(visit.state, visit.latest_choice())) else {
            visit.taken -= 1;
            return false;
        };
        let allowance = visit.allowance - u8::from(is_departure);
        self.enter(system, next, allowance)
    }

    fn path(&self) -> Path {
        let choices = self.way[..self.way.len() - 1].iter().map(Visit::latest_choice).collect();
        Path { states: self.way.iter().map(|visit| visit.state).collect(), choices }
    }
}

impl Model {
    /// Goes on for about `slice` seconds, and adds what it finds to the samples. Says whether there is more to do.
    pub fn bound_preemptions(&mut self, slice: f64) -> bool {
        let (end, Self { bounded, system, sampler, clock, .. }) = ((self.clock)() + slice, self);
        while bounded.rounds < u8::MAX && bounded.seen.len() < MOST_STATES && system.bytes() < MOST_BYTES {
            let enough = system.work() + 100_000;
            for _ in 0..100 {
                if bounded.rounds == u8::MAX || system.work() > enough {
                    break;
                } else if bounded.advance(system) {
                    sampler.add(findings::along_path(system, &bounded.path()));
                }
            }
            if clock() >= end || tessera_deadline::is_due() {
                return true;
            }
        }
        false
    }
}
