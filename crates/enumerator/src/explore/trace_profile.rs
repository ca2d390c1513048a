//! Along one trace: a call tree for each thread, and a log of calls and system calls.

use serde::Serialize;
use tessera_kernel::guest::Call;
use tessera_kernel::view::{Action, shorten};
use tessera_kernel::{FIRST_THREAD_ID, Label, Rehearsal, State, System};
use tessera_search::Machine;

use crate::Model;

const MOST_RECORDS: usize = 20_000;
const INSTRUCTIONS: u64 = 50_000_000;
/// Deeper calls count as part of their caller at this depth.
const DEEPEST: usize = 40;

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CallNode {
    pub function: String,
    pub calls: usize,
    /// Steps in which it was on the stack.
    pub steps: usize,
    /// Those of its callees included.
    pub instructions: usize,
    pub children: Vec<CallNode>,
    #[serde(skip)]
    latest_step: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CallRecord {
    /// Index of the step in which the call was made.
    pub step: usize,
    pub thread: usize,
    pub depth: usize,
    pub line: u32,
    pub system: bool,
    /// Such as `xchg(1)`.
    pub call: String,
    /// Absent where it has not returned by the end of the trace.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub result: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ThreadProfile {
    pub thread: usize,
    pub root: CallNode,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TraceProfile {
    pub threads: Vec<ThreadProfile>,
    pub log: Vec<CallRecord>,
    /// The log stops at its limit.
    pub truncated: bool,
}

/// A frame of the user's code that a thread is in.
struct OpenCall {
    /// Among all the thread's frames, counted from 1.
    depth: usize,
    /// Its place among its caller's children in the tree.
    child: usize,
    record: Option<usize>,
    line: u32,
}

#[derive(Default)]
struct ThreadTracker {
    /// Its children are the thread's outermost functions.
    tree: CallNode,
    open: Vec<OpenCall>,
}

impl ThreadTracker {
    /// Applies `visit` to each node from the outermost open call inwards, and returns the innermost.
    fn descend(&mut self, mut visit: impl FnMut(&mut CallNode)) -> &mut CallNode {
        self.open.iter().take(DEEPEST).fold(&mut self.tree, |node, call| {
            visit(&mut node.children[call.child]);
            &mut node.children[call.child]
        })
    }

    fn enter(&mut self, function: &str, depth: usize, line: u32, record: Option<usize>, is_call: bool) {
        let mut child = 0;
        if self.open.len() < DEEPEST {
            let children = &mut self.descend(|_| ()).children;
            child = children.iter().position(|child| child.function == function).unwrap_or_else(|| {
                children.push(CallNode { function: function.to_owned(), ..CallNode::default() });
                children.len() - 1
            });
            children[child].calls += usize::from(is_call);
        }
        self.open.push(OpenCall { depth, child, record, line });
    }
}

/// The call as it was written, and its result.
fn system_call(system: &mut System, state: State, choice: usize) -> Option<(String, String)> {
    let none = || "None".to_owned();
    Some(match system.action(state, choice) {
        Action::Main { .. } | Action::Power { .. } | Action::Flush { .. } => return None,
        Action::Other => (system.label_of(state, choice).to_string(), String::new()),
        Action::Posix { text } => (text, String::new()),
        Action::Sched => match system.call_of(state, system.runner(state, choice)) {
            Call::Yield => ("sys_sched()".into(), none()),
            Call::Forked => ("sys_fork()".into(), "0".into()),
            _ => return None,
        },
        Action::Sync => ("sys_sync()".into(), none()),
        Action::Exit => ("exit()".into(), none()),
        Action::Crash { .. } => ("sys_crash()".into(), none()),
        Action::Spawn { child } => (format!("sys_spawn(…) → t{}", child + 1), none()),
        Action::Fork { child } => ("sys_fork()".into(), (FIRST_THREAD_ID + child).to_string()),
        Action::Choose { item } => ("sys_choose(…)".into(), item),
        Action::Write { text } => (format!("sys_write({})", tessera_kernel::view::quote(&text)), none()),
        Action::Stderr { stderr } => {
            (format!("sys.stderr.write({})", tessera_kernel::view::quote(&stderr.text)), String::new())
        }
        Action::Bread { key, value } => (format!("sys_bread({key})"), value),
        Action::Bwrite { key, value } => (format!("sys_bwrite({key}, {value})"), none()),
    })
}

impl TraceProfile {
    fn record(&mut self, record: CallRecord) -> Option<usize> {
        self.truncated |= self.log.len() >= MOST_RECORDS;
        (!self.truncated).then(|| {
            self.log.push(record);
            self.log.len() - 1
        })
    }

    fn follow_step(&mut self, rehearsal: &mut Rehearsal, tracker: &mut ThreadTracker, step: usize, thread: usize) {
        while let Some(position) = rehearsal.position() {
            tracker.open.retain(|call| call.depth <= position.depth);
            // More than one is new only in a forked child, which begins in the middle of its parent's calls.
            for depth in tracker.open.last().map_or(0, |call| call.depth)..position.depth {
                let Some((function, line)) = rehearsal.thread().frame(depth) else { continue };
                let is_call = position.is_function_start && depth + 1 == position.depth;
                let mut record = None;
                if is_call && !self.truncated {
                    let arguments: Vec<_> = rehearsal.values().arguments().into_iter().map(shorten).collect();
                    let call = format!("{function}({})", arguments.join(", "));
                    let line = tracker.open.last().map_or(line, |caller| caller.line);
                    record = self.record(CallRecord {
                        step,
                        thread,
                        depth: tracker.open.len(),
                        line,
                        system: false,
                        call,
                        result: None,
                    });
                }
                tracker.enter(&function, depth + 1, line, record, is_call);
            }
            tracker.descend(|node| {
                node.instructions += 1;
                node.steps += usize::from(node.latest_step.replace(step) != Some(step));
            });
            if let Some(call) = tracker.open.last_mut().filter(|call| call.depth == position.depth) {
                call.line = position.line.unwrap_or(call.line);
                if position.is_return {
                    if let Some(record) = call.record {
                        self.log[record].result = rehearsal.values().next_result().map(shorten);
                    }
                    tracker.open.pop();
                }
            }
            rehearsal.advance();
        }
        self.truncated |= rehearsal.is_cut_short();
    }
}

impl Model {
    pub fn profile_trace(&mut self, labels: &[Label]) -> TraceProfile {
        let (path, system) = (self.follow(labels), &mut self.system);
        let (mut profile, mut trackers) = (TraceProfile::default(), Vec::<ThreadTracker>::new());
        let enough = system.work() + INSTRUCTIONS;
        for (step, (state, choice)) in path.steps().enumerate() {
            if system.work() > enough {
                profile.truncated = true;
                break;
            }
            let thread = system.runner(state, choice);
            trackers.resize_with(trackers.len().max(thread + 1), ThreadTracker::default);
            if let Some((call, result)) = system_call(system, state, choice) {
                let (depth, line) = (trackers[thread].open.len().max(1), system.place(state, thread).1);
                profile.record(CallRecord { step, thread, depth, line, system: true, call, result: Some(result) });
            }
            profile.follow_step(&mut system.rehearse(state, choice), &mut trackers[thread], step, thread);
        }
        for (thread, tracker) in trackers.into_iter().enumerate() {
            profile.threads.extend(tracker.tree.children.into_iter().map(|root| ThreadProfile { thread, root }));
        }
        profile
    }
}
