//! A second operating system, on the bare interpreter. It never packs, interns or compares a state: a process is a
//! whole machine, and a choice copies them all.

use std::collections::BTreeMap;

use tessera_interpreter::machine::{Host, Machine, Pause, Thread, TopLevel};
use tessera_interpreter::source::Source;
use tessera_interpreter::value::Value;

/// A larger tree is given up.
const MOST_RUNS: usize = 400;

/// A block is a list of numbers, kept as a tuple.
const LIBRARY: &str = "
class Heap: pass
heap = Heap()
def sys_write(*args): _write(' '.join([str(item) for item in args]))
def sys_choose(items): return items[_pick(len(items))]
def sys_bwrite(key, block): _bwrite(key, tuple(block))
def sys_bread(key):
    block = _bread(key)
    return None if block is None else list(block)
";
const HOST: Host = Host {
    calls: &[
        "sys_sched",
        "sys_spawn",
        "sys_fork",
        "sys_sync",
        "sys_crash",
        "exit",
        "_pick",
        "_write",
        "_bread",
        "_bwrite",
    ],
    library: ("host", LIBRARY),
    ..Host::EMPTY
};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Output(String),
    /// At this line.
    Failure(u32),
}

pub struct Tally {
    pub probability: f64,
    /// The fewest steps, and the fewest thread switches in that many.
    pub shortest: (usize, usize),
}

#[derive(Clone)]
struct Task {
    process: usize,
    thread: Thread,
    /// What its pending call returns when it is next scheduled.
    result: Value,
}

#[derive(Clone, Default)]
struct World {
    processes: Vec<Machine>,
    tasks: Vec<Option<Task>>,
    current: usize,
    console: String,
    persisted: BTreeMap<i64, Value>,
    buffered: indexmap::IndexMap<i64, Value>,
    failure: Option<u32>,
    steps: usize,
    switches: usize,
}

impl World {
    fn live(&self) -> Vec<usize> {
        (0..self.tasks.len()).filter(|&task| self.tasks[task].is_some()).collect()
    }

    fn pending(&self) -> (&'static str, Vec<Value>) {
        let call = self.tasks[self.current].as_ref().and_then(|task| task.thread.host_call());
        call.map_or(("sys_sched", Vec::new()), |(call, arguments)| (HOST.calls[call], arguments.to_vec()))
    }

    fn choice_count(&self) -> usize {
        match self.pending() {
            _ if self.failure.is_some() => 0,
            ("sys_sched", _) => self.live().len(),
            ("sys_crash", _) => 1 << self.buffered.len(),
            ("_pick", arguments) => arguments[0].as_int().unwrap() as usize,
            _ => 1,
        }
    }

    fn step(&mut self, choice: usize) {
        self.steps += 1;
        let (call, arguments) = self.pending();
        if call == "sys_sched" {
            let next = self.live()[choice];
            self.switches += usize::from(std::mem::replace(&mut self.current, next) != next);
        }
        let mut task = self.tasks[self.current].take().unwrap();
        let mut result = std::mem::replace(&mut task.result, Value::None);
        let key = || arguments[0].as_int().unwrap();
        match call {
            "sys_spawn" => {
                let thread = self.processes[task.process].new_thread(arguments).ok().unwrap();
                self.tasks.push(Some(Task { process: task.process, thread, result: Value::None }));
            }
            "sys_fork" => {
                result = Value::count(1001 + self.tasks.len());
                self.tasks.push(Some(Task { process: self.processes.len(), result: Value::Int(0), ..task.clone() }));
                self.processes.push(self.processes[task.process].clone());
            }
            "exit" => {
                let siblings = self.tasks.iter_mut();
                return siblings.for_each(|other| drop(other.take_if(|other| other.process == task.process)));
            }
            "sys_sync" => self.persisted.extend(self.buffered.drain(..)),
            "sys_crash" => {
                let kept = self.buffered.drain(..).rev().enumerate().filter(|(bit, _)| (choice >> bit) & 1 == 1);
                self.persisted.extend(kept.map(|(_, block)| block));
            }
            "_pick" => result = Value::count(choice),
            "_write" => self.console += arguments[0].as_str().unwrap(),
            "_bread" => result = self.buffered.get(&key()).or(self.persisted.get(&key())).cloned().unwrap_or(result),
            "_bwrite" => drop(self.buffered.insert(key(), arguments[1].clone())),
            _ => {}
        }
        self.run(task, result);
    }

    fn run(&mut self, task: Task, result: Value) {
        let machine = &mut self.processes[task.process];
        machine.thread = task.thread;
        match machine.resume(Ok(result)).unwrap_or_else(|| machine.run(&mut 1_000_000)) {
            Pause::Host => {
                self.tasks[self.current] = Some(Task { thread: std::mem::take(&mut machine.thread), ..task })
            }
            Pause::Finished(_) => {}
            Pause::Failed(failure) => self.failure = Some(failure.frames.last().unwrap().1),
            Pause::OutOfFuel | Pause::Touch { .. } => panic!("the program does not end"),
        }
    }
}

pub struct Walker(Machine);

impl Default for Walker {
    fn default() -> Self {
        Self(Machine::new(HOST))
    }
}

impl Walker {
    fn boot(&self, source: &str) -> World {
        let mut machine = self.0.clone();
        let loaded = machine.load(&Source::new(source).unwrap(), &[], TopLevel::Preamble).unwrap();
        assert!(machine.start(vec![loaded.top_level]).is_ok());
        assert!(matches!(machine.run(&mut 1_000_000), Pause::Finished(_)));
        let thread = machine.new_thread(vec![machine.global(loaded.module, "main").unwrap()]).ok().unwrap();
        let tasks = vec![Some(Task { process: 0, thread, result: Value::None })];
        World { processes: vec![machine], tasks, ..World::default() }
    }

    /// How every run of a program without endless loops ends, unless there are too many.
    pub fn endings(&self, source: &str) -> Option<BTreeMap<Ending, Tally>> {
        let (mut pending, mut endings, mut runs) = (vec![(self.boot(source), 1.0)], BTreeMap::new(), 1);
        while let Some((world, probability)) = pending.pop() {
            let count = world.choice_count();
            if count == 0 {
                let shortest = (world.steps, world.switches);
                let ending = world.failure.map_or(Ending::Output(world.console), Ending::Failure);
                let tally = endings.entry(ending).or_insert(Tally { probability: 0.0, shortest });
                *tally = Tally { probability: tally.probability + probability, shortest: tally.shortest.min(shortest) };
                continue;
            }
            runs = Some(runs + count - 1).filter(|&runs| runs <= MOST_RUNS)?;
            for (choice, mut next) in std::iter::repeat_n(world, count).enumerate() {
                next.step(choice);
                pending.push((next, probability / count as f64));
            }
        }
        Some(endings)
    }
}
