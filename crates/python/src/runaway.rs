//! Runs a thread under the instruction limit, and spots early the loops that come back to the very same state.

use tessera_interpreter::pack::{Packed, Part};
use tessera_kernel::guest::{Answer, Call, Mode, Os, Reply, Resumption};
use tessera_kernel::limits;

use crate::Python;
use crate::run::Stop;

/// In place of an exception's class, which it cannot clash with.
pub const RUNAWAY: &str = "Runaway loop";

const FIRST_STRETCH: i64 = 10_000;
/// The loop that is blamed is the outermost one that still goes round in this last stretch.
const LAST_STRETCH: i64 = limits::INSTRUCTIONS / 10;
/// With less left, stretches grow again, so that a loop around a recursion is seen to repeat.
const EAGER_FUEL: i64 = limits::INSTRUCTIONS / 10 * 9;
const COMPARISONS: usize = 8;

impl Python {
    /// Never `OutOfFuel`: that becomes a failure.
    pub(crate) fn run_within(&mut self, os: &mut dyn Os) -> Stop {
        let mut limit = limits::INSTRUCTIONS;
        if let Some(length) = os.sprint_length() {
            self.set_mode(Mode::default());
            match self.run_for(length, &mut 0, os) {
                Stop::OutOfFuel => self.machine.watch_from_here(),
                other => return other,
            }
            self.set_mode(os.end_sprint());
            limit = limits::SPRINT_INSTRUCTIONS;
        }
        let (mut stretch, fuel) = (FIRST_STRETCH, &mut { limit });
        loop {
            self.machine.take_outermost_loop();
            let allowed = if *fuel > LAST_STRETCH { stretch.min(*fuel - LAST_STRETCH) } else { *fuel };
            match self.run_for(allowed, fuel, os) {
                Stop::OutOfFuel if *fuel <= 0 => {
                    return self.runaway(format!("{limit} instructions ran without a system call"));
                }
                Stop::OutOfFuel => {}
                other => return other,
            }
            if let Some(pause) = self.look_for_repeat((stretch / 8).min(*fuel / 2), fuel, os) {
                return pause;
            }
            let before = *fuel;
            let (pause, has_skipped) = self.machine.run_recalling(fuel);
            os.spend((before - *fuel) as u64);
            match self.absorb(pause, os) {
                None | Some(Stop::OutOfFuel) => {}
                Some(other) => return other,
            }
            // The next such recursion may be just ahead.
            stretch = if has_skipped && *fuel > EAGER_FUEL { FIRST_STRETCH } else { stretch.saturating_mul(4) };
        }
    }

    #[inline]
    pub(crate) fn run_for(&mut self, instructions: i64, fuel: &mut i64, os: &mut dyn Os) -> Stop {
        let mut left = instructions;
        let pause = loop {
            let pause = self.machine.run(&mut left);
            if let Some(pause) = self.absorb(pause, os) {
                break pause;
            }
        };
        *fuel -= instructions - left;
        os.spend((instructions - left) as u64);
        pause
    }

    fn look_for_repeat(&mut self, instructions: i64, fuel: &mut i64, os: &mut dyn Os) -> Option<Stop> {
        const MOST_INSTRUCTIONS: i64 = 50_000;
        let (position, start) = (self.machine.thread.position(), self.fingerprint(os)?);
        let mut comparisons = COMPARISONS.min(instructions as usize * 8 / (start.0.bytes.len() + start.1.bytes.len()));
        self.machine.take_outermost_loop();
        for _ in 0..instructions.min(MOST_INSTRUCTIONS) {
            match self.run_for(1, fuel, os) {
                Stop::OutOfFuel if comparisons == 0 || *fuel <= 0 => break,
                Stop::OutOfFuel if self.machine.thread.position() != position => {}
                Stop::OutOfFuel if self.fingerprint(os).as_ref() != Some(&start) => comparisons -= 1,
                Stop::OutOfFuel if self.gains_switch_points(os) => break,
                Stop::OutOfFuel => return Some(self.runaway("it goes round for ever without a system call".into())),
                other => return Some(other),
            }
        }
        None
    }

    /// Tells the kernel that the thread spins. What it reads may have become its own only because the others have ended.
    fn gains_switch_points(&mut self, os: &mut dyn Os) -> bool {
        if std::mem::replace(&mut self.open.has_spun, true) {
            return false;
        }
        let Answer::Resume(Resumption { reply: Reply::Bool(true), mode, .. }) = self.ask(Call::Spin, os) else {
            return false;
        };
        self.machine.publish_all();
        self.set_mode(mode);
        true
    }

    /// The memory, the thread, and what the kernel holds for them.
    fn fingerprint(&mut self, os: &mut dyn Os) -> Option<(Part, Part, Option<Answer>)> {
        let (thread, mut packed) = (std::mem::take(&mut self.machine.thread), Packed::default());
        let neighbours = self.machine.any_neighbour();
        let result = self.machine.pack(&[&thread], &mut || neighbours.clone(), &mut packed);
        self.machine.thread = thread;
        result.ok()?;
        Some((
            packed.memory,
            packed.threads.remove(0),
            self.options.keeps_processes.then(|| self.ask(Call::Snapshot, os)),
        ))
    }

    fn runaway(&mut self, what_happened: String) -> Stop {
        let message =
            format!("{what_happened}. No other thread can run meanwhile: a loop that waits needs sys_sched()");
        let mut failure = self.machine.refusal(RUNAWAY, message);
        if let Some((frames, line)) = self.machine.take_outermost_loop() {
            let user_frames = self.machine.thread.codes().take(frames).filter(|code| code.is_user).count();
            failure.frames.truncate(user_frames);
            failure.frames.last_mut().into_iter().for_each(|frame| frame.1 = line);
        }
        Stop::Failed(failure)
    }
}
