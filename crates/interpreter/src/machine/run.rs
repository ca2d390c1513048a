//! The main loop.

use tessera_deadline::WORK_BETWEEN_LOOKS;

use super::{Failure, Machine};
use crate::interrupt::{Interrupt, Result, check_deadline};
use crate::value::Value;

/// Why `run` returned.
pub enum Pause {
    /// See `Machine::host_call` and `Machine::resume`.
    Host,
    /// The thread can go on where it is.
    OutOfFuel,
    /// See `Watch::pauses`. The thread can go on where it is.
    Touch {
        is_fine: bool,
    },
    Finished(Value),
    Failed(Box<Failure>),
}

/// Ordered so that the least is the outermost.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct LoopHead {
    pub depth: usize,
    pub pc: u32,
    pub line: u32,
}

impl Machine {
    /// Runs the thread for at most `fuel` instructions, and takes what it used out of `fuel`.
    pub fn run(&mut self, fuel: &mut i64) -> Pause {
        loop {
            // In portions, so that the innermost loop need not look at the deadline.
            let portion = (*fuel).min(WORK_BETWEEN_LOOKS as i64);
            self.fuel = portion;
            let pause = self.run_portion();
            let used = portion - self.fuel;
            *fuel -= used;
            if let Some(refused) = self.handle(check_deadline(used.try_into().unwrap_or(usize::MAX))) {
                return refused;
            } else if *fuel <= 0 || !matches!(pause, Pause::OutOfFuel) {
                return pause;
            }
        }
    }

    fn run_portion(&mut self) -> Pause {
        let super::Watch { pauses, buffers, .. } = self.sharing.watch;
        if pauses || buffers || self.sharing.notes_uses {
            self.run_watched()
        } else {
            self.thread.is_interrupted = false;
            self.run_freely()
        }
    }

    #[inline(never)]
    pub(super) fn run_freely(&mut self) -> Pause {
        loop {
            let Some(op) = self.run_simple_instructions() else { return Pause::OutOfFuel };
            let result = self.execute(op).and_then(|()| self.collect_if_due());
            if let Some(pause) = self.handle(result) {
                return pause;
            }
        }
    }

    /// The number of frames at, and the line of, the user's outermost loop that has gone round since the last time this was asked.
    pub fn take_outermost_loop(&mut self) -> Option<(usize, u32)> {
        self.outermost_loop.take().map(|head| (head.depth, head.line))
    }

    pub(super) fn handle(&mut self, mut result: Result<()>) -> Option<Pause> {
        loop {
            result = match *result.err()? {
                Interrupt::Callback(call) => self.begin_callback(call),
                Interrupt::Error(error) => {
                    let exception = self.instantiate(error);
                    self.unwind(exception)
                }
                Interrupt::Raise(exception) => self.unwind(exception),
                Interrupt::Refuse { class, message } => return Some(Pause::Failed(self.refusal(class, message))),
                Interrupt::Forbid(message) => return Some(Pause::Failed(self.breach(message))),
                Interrupt::Uncaught(exception) => return Some(Pause::Failed(self.uncaught(&exception))),
                Interrupt::Host => return Some(Pause::Host),
                Interrupt::Finished(value) => return Some(Pause::Finished(value)),
                Interrupt::Tail(_) | Interrupt::Resume { .. } => unreachable!("handled where natives are called"),
            }
        }
    }
}
