//! The moment at which long work gives up.
//!
//! Any loop that may be long asks [`is_due_after`], and when told so ends at once with any result that is quick to make.
//! That is a *cut*. Whoever keeps a result runs the work in [`attempt`], which withholds it after a cut. So the code in
//! between needs no error path, and nothing that was cut is ever cached or reported.
//!
//! ```
//! use tessera_deadline::{attempt, is_due_after, within};
//!
//! let count = || (0..1_000_000).take_while(|_| !is_due_after(1)).count();
//! assert_eq!(attempt(count), Some(1_000_000));
//! assert_eq!(within(|| 0.0, 0.0, || attempt(count)), None);
//! ```

use std::cell::Cell;

/// Seconds since any fixed moment.
pub type Clock = fn() -> f64;

/// Work is counted in units of about one Python instruction. Reading the clock costs some tens of them.
pub const WORK_BETWEEN_LOOKS: usize = 2_000;

#[derive(Clone, Copy)]
pub struct Deadline {
    clock: Clock,
    moment: f64,
}

thread_local! {
    static DEADLINE: Cell<Option<Deadline>> = const { Cell::new(None) };
    /// It stays 0 once the deadline has passed.
    static WORK_UNTIL_LOOK: Cell<usize> = const { Cell::new(0) };
    static CUTS: Cell<u64> = const { Cell::new(0) };
}

impl Deadline {
    pub fn after(clock: Clock, seconds: f64) -> Option<Self> {
        (seconds < f64::INFINITY).then(|| Self { clock, moment: clock() + seconds })
    }
}

/// Sets this thread's deadline, and gives the one before.
pub fn replace(deadline: Option<Deadline>) -> Option<Deadline> {
    WORK_UNTIL_LOOK.set(0);
    DEADLINE.replace(deadline)
}

/// Gives the work so many seconds, in place of any other deadline.
pub fn within<T>(clock: Clock, seconds: f64, work: impl FnOnce() -> T) -> T {
    let outer = replace(Deadline::after(clock, seconds));
    let result = work();
    replace(outer);
    result
}

/// For short work that must be whole.
pub fn suspended<T>(work: impl FnOnce() -> T) -> T {
    within(|| 0.0, f64::INFINITY, work)
}

/// Counts work that has been done. A true answer is a cut.
#[inline]
pub fn is_due_after(work: usize) -> bool {
    let left = WORK_UNTIL_LOOK.get().saturating_sub(work);
    WORK_UNTIL_LOOK.set(left);
    left == 0 && is_due()
}

/// Reads the clock. A true answer is a cut.
#[cold]
pub fn is_due() -> bool {
    let has_passed = DEADLINE.get().is_some_and(|deadline| (deadline.clock)() >= deadline.moment);
    WORK_UNTIL_LOOK.set(if has_passed { 0 } else { WORK_BETWEEN_LOOKS });
    CUTS.set(CUTS.get() + u64::from(has_passed));
    has_passed
}

/// How many there have been on this thread.
#[inline]
pub fn cuts() -> u64 {
    CUTS.get()
}

/// The result, unless any of the work was cut.
#[inline(always)]
pub fn attempt<T>(work: impl FnOnce() -> T) -> Option<T> {
    let before = cuts();
    let result = work();
    (cuts() == before).then_some(result)
}
