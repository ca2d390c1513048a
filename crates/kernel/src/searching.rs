//! The search, for this system. Generic code is built as the crate that calls it is, and this one is built for speed.

use tessera_search::{Limits, Progress, Search};

use crate::{State, System};

impl System {
    #[inline(never)]
    pub fn advance(&mut self, search: &mut Search<Self>, limits: Limits, slice: f64) -> Progress {
        search.advance(self, limits, slice)
    }

    #[inline(never)]
    pub fn search_around(&mut self, root: State, finishes_elsewhere: bool) -> Search<Self> {
        Search::around(self, root, finishes_elsewhere)
    }

    #[inline(never)]
    pub fn tint(&mut self, search: &mut Search<Self>) {
        search.tint(self);
    }
}
