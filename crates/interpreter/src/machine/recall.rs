//! Cuts short a recursion that only computes, as `fib(35)` does where it stands for heavy work in a teaching script.
//!
//! While no instruction changes anything but locals, a call with the same integers must give the same result again.

use rustc_hash::FxHashMap;

use super::{Machine, Pause};
use crate::bytecode::Op;
use crate::limits;
use crate::value::Value;

/// So few that a recursion which repeats no call is soon back at full speed.
const MOST_RESULTS: usize = 2_000;
/// A call that is skipped could then not have passed the limit on depth.
const DEEPEST: usize = limits::CALL_DEPTH / 2;

/// On values whose special methods are written in Python, these begin a frame.
fn only_computes(op: Op) -> bool {
    use Op::*;
    matches!(op, Constant(_) | Pop | Copy(_) | Swap(_) | LoadLocal(_) | StoreLocal(_) | LoadGlobal(_) | BuildTuple(_))
        || matches!(op, Not | Unary(_) | Binary(_) | Compare(_) | Jump(_) | JumpIf(..) | JumpIfOrPop(..))
}

impl Machine {
    /// Runs the thread for as long as it only computes. Also says whether it has skipped a call.
    pub fn run_recalling(&mut self, fuel: &mut i64) -> (Pause, bool) {
        let (mut results, mut open_calls) = (FxHashMap::<Vec<i64>, Value>::default(), Vec::new());
        let (mut depth, mut has_skipped) = (self.thread.frames.len(), false);
        // Any other depth means that a special method has begun, or an exception has been raised.
        while depth == self.thread.frames.len() && depth < DEEPEST && results.len() < MOST_RESULTS && *fuel > 0 {
            match self.frame().code.ops[self.frame().pc as usize] {
                Op::Call(count) if let Some(call) = self.call_on_integers(count as usize) => {
                    if let Some(result) = results.get(&call) {
                        self.replace_operands(call.len(), result.clone());
                        self.frame_mut().pc += 1;
                        has_skipped = true;
                        continue;
                    }
                    open_calls.push(call);
                    depth += 1;
                }
                Op::Return => {
                    if let (Some(call), Value::Int(_) | Value::Big(_)) = (open_calls.pop(), self.peek(1)) {
                        results.insert(call, self.peek(1).clone());
                    }
                    depth -= 1;
                }
                Op::In(_) if matches!(self.peek(1), Value::Tuple(_)) => {}
                op if only_computes(op) => {}
                _ => break,
            }
            let mut left = 1;
            let pause = self.run(&mut left);
            *fuel -= 1 - left;
            if !matches!(pause, Pause::OutOfFuel) {
                return (pause, has_skipped);
            }
        }
        (Pause::OutOfFuel, has_skipped)
    }

    /// The id of the callee's code, and the arguments, if those decide all that the call begins with.
    fn call_on_integers(&self, count: usize) -> Option<Vec<i64>> {
        let Value::Function(at) = *self.peek(count + 1) else { return None };
        let function = self.arena.function(at);
        if !function.code.is_user || function.code.is_generator || !function.bound.is_empty() {
            return None;
        }
        let arguments = (1..=count).map(|depth| if let Value::Int(it) = *self.peek(depth) { Some(it) } else { None });
        arguments.chain([Some(function.code.id.into())]).collect()
    }
}
