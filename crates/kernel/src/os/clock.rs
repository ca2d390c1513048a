//! The clock. A reading is a handle with no value: all that a state holds is how far apart readings must at least be.
//!
//! That is a difference-bound matrix, as for timed automata. It is kept closed, so each bound is the best that follows,
//! and a reading that nothing holds can simply be dropped. Nothing bounds the present from above, so time passes freely.

use super::{Caller, Object};
use crate::guest::{Handle, NumbersId, Reply};
use crate::limits::{self, Limit};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

/// Stands for the present among readings. No thread can have made it.
pub const NOW: Handle = Handle(Handle::COMMON | limits::THREADS as u32);

/// Nanoseconds, which calls and replies carry as two numbers.
#[derive(Clone, Copy)]
pub struct Gap(pub i64);

impl Gap {
    pub fn of(numbers: &[u32]) -> Self {
        Self(i64::from(numbers[0]) << 32 | i64::from(numbers[1]))
    }

    pub fn numbers(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }
}

/// A later reading, an earlier one, and the least gap between them, in order.
type Bounds = Vec<([u32; 2], i64)>;

fn raise(bounds: &mut Bounds, pair: [u32; 2], least: i64) {
    match bounds.binary_search_by_key(&pair, |bound| bound.0) {
        Ok(place) => bounds[place].1 = bounds[place].1.max(least),
        Err(place) if pair[0] != pair[1] => bounds.insert(place, (pair, least)),
        Err(_) => {}
    }
}

/// Adds a bound, and all that follows from it.
fn require(bounds: &mut Bounds, pair: [u32; 2], least: i64) {
    let beyond = |side: usize| -> Vec<_> {
        let others = bounds.iter().filter(|it| it.0[1 - side] == pair[side]).map(|it| (it.0[side], it.1));
        others.chain([(pair[side], 0)]).collect()
    };
    let (laters, earliers) = (beyond(0), beyond(1));
    for (later, above) in laters {
        for &(earlier, below) in &earliers {
            raise(bounds, [later, earlier], above.saturating_add(least).saturating_add(below));
        }
    }
}

impl Kernel {
    fn bounds(&self, state: State) -> Bounds {
        let Some(Object::Clock(numbers)) = self.object(state, (ProcessIndex::ALL, NOW)) else { return Vec::new() };
        self.tables.numbers.get(numbers).chunks(4).map(|it| ([it[0], it[1]], Gap::of(&it[2..]).0)).collect()
    }

    fn set_bounds(&mut self, state: &mut State, bounds: Bounds) {
        let numbers: Vec<_> =
            bounds.into_iter().flat_map(|(pair, least)| [pair, Gap(least).numbers()]).flatten().collect();
        let clock = (!numbers.is_empty()).then(|| Object::Clock(self.tables.numbers.intern(&numbers)));
        self.put_object(state, (ProcessIndex::ALL, NOW), clock);
    }

    pub(super) fn read_clock(&mut self, caller: &mut Caller, starts_timer: bool) -> Reply {
        self.note_update(caller, Resource::Clock);
        let (reading, mut bounds) = (self.new_common_handle(caller), self.bounds(caller.state));
        bounds.retain(|bound| !bound.0.contains(&reading.0));
        let past: Bounds = bounds.iter().filter(|bound| bound.0[0] == NOW.0).copied().collect();
        if past.len() >= limits::CLOCK_READINGS {
            return Reply::Refused(Limit::ClockReadings);
        }
        past.into_iter().for_each(|([_, earlier], least)| raise(&mut bounds, [reading.0, earlier], least));
        // How long a timer has run so far is of no interest, and would grow for ever beside a thread that loops.
        if !starts_timer {
            raise(&mut bounds, [NOW.0, reading.0], 0);
        }
        self.set_bounds(&mut caller.state, bounds);
        Reply::Handle(reading)
    }

    pub(super) fn least_gap(&mut self, caller: &Caller, later: Handle, earlier: Handle) -> Reply {
        self.note_read(caller, Resource::Clock);
        let bound = self.bounds(caller.state).into_iter().find(|bound| bound.0 == [later.0, earlier.0]);
        bound.map_or(Reply::Nothing, |(_, least)| self.numbers(&Gap(least).numbers()))
    }

    pub(super) fn require_gap(&mut self, caller: &mut Caller, gap: NumbersId) -> Reply {
        self.note_update(caller, Resource::Clock);
        let (numbers, mut bounds) = (self.tables.numbers.get(gap), self.bounds(caller.state));
        require(&mut bounds, [numbers[0], numbers[1]], Gap::of(&numbers[2..]).0);
        self.set_bounds(&mut caller.state, bounds);
        Reply::Nothing
    }

    /// Forgets all others. `held` is in order.
    pub(super) fn keep_readings(&mut self, state: &mut State, held: &[u32]) {
        let mut bounds = self.bounds(*state);
        if !bounds.is_empty() {
            bounds.retain(|(pair, _)| pair.iter().all(|it| *it == NOW.0 || held.binary_search(it).is_ok()));
            self.set_bounds(state, bounds);
        }
    }
}
