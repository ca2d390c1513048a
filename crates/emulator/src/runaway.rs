//! Runs a thread under the instruction limit, and spots early the loops that come back to the very same state.

use tessera_interpreter::machine::{Failure, Pause};
use tessera_interpreter::pack::Packed;

use crate::{System, limits};

/// In place of an exception's class, which it cannot clash with.
pub const RUNAWAY: &str = "Runaway loop";

const FIRST_STRETCH: i64 = 10_000;
/// The loop that is blamed is the outermost one that still goes round in this last stretch.
const LAST_STRETCH: i64 = limits::INSTRUCTIONS / 10;
const COMPARISONS: usize = 8;

impl System {
    /// Never `OutOfFuel`: that becomes a failure.
    pub(crate) fn run_within(&mut self, fuel: &mut i64) -> Pause {
        let mut stretch = FIRST_STRETCH;
        loop {
            self.machine.take_outermost_loop();
            let allowed = if *fuel > LAST_STRETCH { stretch.min(*fuel - LAST_STRETCH) } else { *fuel };
            match self.run_for(allowed, fuel) {
                Pause::OutOfFuel if *fuel <= 0 => {
                    return self.runaway(format!("{} instructions ran without a system call", limits::INSTRUCTIONS));
                }
                Pause::OutOfFuel => {}
                other => return other,
            }
            if let Some(pause) = self.look_for_repeat((stretch / 8).min(*fuel / 2), fuel) {
                return pause;
            }
            stretch = stretch.saturating_mul(4);
        }
    }

    #[inline]
    fn run_for(&mut self, instructions: i64, fuel: &mut i64) -> Pause {
        let mut left = instructions;
        let pause = loop {
            let pause = self.machine.run(&mut left);
            if let Some(pause) = self.absorb(pause) {
                break pause;
            }
        };
        *fuel -= instructions - left;
        self.work += (instructions - left) as u64;
        pause
    }

    fn look_for_repeat(&mut self, instructions: i64, fuel: &mut i64) -> Option<Pause> {
        const MOST_INSTRUCTIONS: i64 = 50_000;
        let (position, start) = (self.machine.thread.position(), self.fingerprint()?);
        let mut comparisons = COMPARISONS.min(instructions as usize * 8 / (start.0.len() + start.1.len()));
        self.machine.take_outermost_loop();
        for _ in 0..instructions.min(MOST_INSTRUCTIONS) {
            match self.run_for(1, fuel) {
                Pause::OutOfFuel if comparisons == 0 || *fuel <= 0 => break,
                Pause::OutOfFuel if self.machine.thread.position() != position => {}
                Pause::OutOfFuel if self.fingerprint().as_ref() != Some(&start) => comparisons -= 1,
                Pause::OutOfFuel => return Some(self.runaway("it goes round for ever without a system call".into())),
                other => return Some(other),
            }
        }
        None
    }

    fn fingerprint(&mut self) -> Option<(Vec<u8>, Vec<u8>)> {
        // No thread has this index, so it cannot be taken for one of those that are still packed.
        const INDEX: u32 = limits::THREADS as u32;
        let (thread, mut packed) = (std::mem::take(&mut self.machine.thread), Packed::default());
        let result = self.machine.pack(&[(INDEX, &thread)], &mut packed);
        self.machine.thread = thread;
        result.ok().map(|()| (packed.memory, packed.threads.concat()))
    }

    fn runaway(&mut self, what_happened: String) -> Pause {
        let message =
            format!("{what_happened}. No other thread can run meanwhile: a loop that waits needs sys_sched()");
        let mut failure: Box<Failure> = self.machine.refusal(RUNAWAY, message);
        if let Some((frames, line)) = self.machine.take_outermost_loop() {
            let user_frames = self.machine.thread.codes().take(frames).filter(|code| code.is_user).count();
            failure.frames.truncate(user_frames);
            failure.frames.last_mut().into_iter().for_each(|frame| frame.1 = line);
        }
        Pause::Failed(failure)
    }
}
