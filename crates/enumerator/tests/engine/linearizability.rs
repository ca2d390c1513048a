//! `linearizable`, held against brute force on histories, and on the textbooks' objects.

use std::collections::VecDeque;

use tessera_enumerator::findings::Kind;

use crate::support::{Checked, Dice, ShownOnFailure, assert_finds, check, kinds, reduced, seeds};

const QUEUE: &str = "
class Specification:
    def __init__(self):
        self.items = []
    def put(self, item):
        self.items.append(item)
    def get(self):
        return self.items.pop(0) if self.items else None
";

/// A coroutine for each call lets one thread act out any history.
const ACTOR: &str = "
class Pause:
    def __await__(self):
        yield
class Actor:
    async def get(self):
        await Pause()
        return answer
    async def put(self, item):
        await Pause()
queue, calls = linearizable(Actor(), Specification()), {}
def begin(number, call):
    calls[number] = call
    call.send(None)
def end(number, result):
    global answer
    answer = result
    try:
        calls[number].send(None)
    except StopIteration:
        pass
";

#[derive(Clone, Copy)]
struct Call {
    /// Absent for a `get`.
    item: Option<usize>,
    begins: usize,
    /// The time and the result.
    ends: Option<(usize, Option<usize>)>,
}

/// Tries every order. A call that has not returned may be left out.
fn has_order(calls: &[Call], queue: &VecDeque<usize>) -> bool {
    let can_be_first = |at: usize| {
        let (mut rest, mut queue) = (calls.to_vec(), queue.clone());
        let call = rest.remove(at);
        queue.extend(call.item);
        let result = if call.item.is_none() { queue.pop_front() } else { None };
        rest.iter().all(|other| other.ends.is_none_or(|end| end.0 > call.begins))
            && call.ends.is_none_or(|end| end.1 == result)
            && has_order(&rest, &queue)
    };
    calls.iter().all(|call| call.ends.is_none()) || (0..calls.len()).any(can_be_first)
}

#[test]
fn it_agrees_with_brute_force_on_histories() {
    let mut counts = [0; 2];
    for seed in seeds(400) {
        let (mut dice, mut calls, mut source) = (Dice::new(seed), Vec::<Call>::new(), format!("{QUEUE}{ACTOR}"));
        for time in 0..13 {
            let pending: Vec<_> = (0..calls.len()).filter(|&at| calls[at].ends.is_none()).collect();
            if dice.below(4) >= pending.len() {
                let item = (dice.below(2) == 0).then(|| dice.below(2));
                let call = item.map_or("get()".into(), |item| format!("put({item})"));
                source += &format!("begin({}, queue.{call})\n", calls.len());
                calls.push(Call { item, begins: time, ends: None });
            } else {
                let at = dice.pick(&pending);
                let result = dice.pick(&[None, Some(0), Some(1)]).filter(|_| calls[at].item.is_none());
                source += &format!("end({at}, {})\n", result.map_or("None".into(), |it| it.to_string()));
                calls[at].ends = Some((time, result));
            }
        }
        let (_shown, is_fine) = (ShownOnFailure(source.clone()), has_order(&calls, &VecDeque::new()));
        assert_eq!(kinds(&source), if is_fine { vec![] } else { vec![Kind::Linearizability] });
        counts[usize::from(is_fine)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

fn program(methods: &str, threads: &str) -> String {
    format!(
        "# tessera: racy=items
import threading{QUEUE}
class Queue:
    def __init__(self):
        self.items, self.lock = (), threading.Lock()
    def put(self, item):
        with self.lock:
            self.items += (item,)
{methods}
queue = linearizable(Queue(), Specification())
{threads}"
    )
}

/// The reduced search must agree.
fn kinds_of_queue(methods: &str, threads: &str) -> Vec<Kind> {
    let source = program(methods, threads);
    let full = check(&source);
    assert!(full.report.complete);
    assert_eq!(full.verdict(), Checked::of(reduced(&source)).verdict());
    full.verdict().into_iter().map(|it| it.0).collect()
}

const LOCKED: &str = "
    def get(self):
        with self.lock:
            if self.items:
                first, self.items = self.items[0], self.items[1:]
                return first";
const TWO_SECTIONS: &str = "
    def get(self):
        with self.lock:
            first = self.items[0] if self.items else None
        with self.lock:
            self.items = self.items[1:]
        return first";

fn two_threads(items: &str, body: &str) -> String {
    format!("def use(item):\n    {body}\nfor item in {items}:\n    threading.Thread(target=use, args=(item,)).start()")
}

#[test]
fn a_queue_that_lets_go_of_its_lock_is_caught() {
    let threads = two_threads("'ab'", "queue.put(item); queue.get()");
    assert_eq!(kinds_of_queue(LOCKED, &threads), []);
    assert_eq!(kinds_of_queue(TWO_SECTIONS, &threads), [Kind::Linearizability]);
}

#[test]
fn a_loop_stays_finite() {
    let threads = two_threads("'ab'", "while True: queue.put(item); queue.get()");
    assert_eq!(kinds_of_queue(LOCKED, &threads), []);
}

#[test]
fn items_keep_their_identity() {
    let threads = "class Job: pass\n".to_owned() + &two_threads("Job(), Job()", "queue.put(item); queue.get()");
    assert_eq!(kinds_of_queue(LOCKED, &threads), []);
    assert_eq!(kinds_of_queue(TWO_SECTIONS, &threads), [Kind::Linearizability]);
}

const REGISTER: &str = "
class Register:
    value = 0
    def write(self, value):
        self.value = value
    def read(self):
        return self.value
";

/// Each result is that of some order of the threads' calls, so only real time rules it out.
#[test]
fn a_read_may_not_miss_a_write_that_has_returned() {
    let source = format!(
        "# tessera: preempt racy=value{REGISTER}
def main():
    register = linearizable(Register(), Register())
    sys_spawn(register.write, 1)
    register.read()
"
    );
    assert_eq!(kinds(&source), []);
    let waiting = source.replace("sys_spawn(register.write, 1)", "sys_spawn(lambda: [register.write(1), heap.x])");
    let waiting = waiting.replace("def main():", "def main():\n    heap.x = 0");
    assert_eq!(kinds(&waiting), []);
    assert_eq!(kinds(&waiting.replace("preempt", "preempt memory=tso")), [Kind::Linearizability]);
}

#[test]
fn the_finding_says_what_the_specification_allows() {
    let source = format!(
        "{REGISTER}
class Deaf(Register):
    def write(self, value): pass
register = linearizable(Deaf(), Register())
register.write(5)
register.read()"
    );
    assert_finds(&source, Kind::Linearizability, 13, &["read() returns 0, and the specification allows only 5"]);
}

#[test]
fn exceptions_are_results_too() {
    let with = |implementation: &str| {
        format!(
            "class Broken:\n    def pop(self): raise KeyError\nclass Quiet:\n    def pop(self): pass\n\
             stack = linearizable({implementation}, [])\ntry:\n    stack.pop()\nexcept LookupError:\n    pass"
        )
    };
    assert_eq!(kinds(&with("[]")), []);
    assert_finds(&with("Broken()"), Kind::Exception, 2, &["KeyError"]);
    assert_finds(&with("Quiet()"), Kind::Linearizability, 7, &["allows only IndexError"]);
}

#[test]
fn a_mistake_in_the_specification_is_named() {
    let source = format!("{REGISTER}linearizable(Register(), {{}}).read()");
    assert_finds(&source, Kind::Exception, 8, &["the specification dict has no method read()"]);
    assert_finds(&source.replace("{}", "Register"), Kind::Exception, 8, &["write Register(), not Register"]);
    let misspelt = "class Wrong:\n    def read(self): return valeu\nlinearizable(Register(), Wrong()).read()";
    assert_finds(&format!("{REGISTER}{misspelt}"), Kind::Exception, 9, &["NameError"]);
}

/// Reads a history that threads have printed, as lines such as `0 begins 1` and `0 ends None`.
fn history_in(output: &str) -> Vec<Call> {
    let (mut calls, mut latest) = (Vec::new(), [0; 3]);
    for (time, line) in output.lines().enumerate() {
        let [thread, event, value] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (thread, value): (usize, _) = (thread.parse().unwrap(), value.parse().ok());
        if event == "begins" {
            latest[thread] = calls.len();
            calls.push(Call { item: value, begins: time, ends: None });
        } else {
            calls[latest[thread]].ends = Some((time, value));
        }
    }
    calls
}

/// A call counts as begun later than it is made, and that may neither hide nor invent a finding.
#[test]
fn it_agrees_with_brute_force_on_every_schedule() {
    let unlocked = "\n    def get(self):\n        seen = self.items\n        self.items = seen[1:]\n        return (seen or [None])[0]";
    let peeking = LOCKED.replace("def get(self):", "def get(self):\n        if not self.items: return None");
    let stale = LOCKED.replace(
        "def get(self):",
        "def get(self):\n        if not vars(self).setdefault('seen', self.items): return None",
    );
    let mut counts = [0; 2];
    for methods in [LOCKED, TWO_SECTIONS, unlocked, &peeking, &stale] {
        for scripts in ["[1], [None]", "[1, None], [None]", "[1, None], [2]", "[1], [None, None]"] {
            let threads = format!(
                "def use(thread, script):
    for item in script:
        print(f'{{thread}} begins {{item}}\\n', end='')
        result = queue.put(item) if item else queue.get()
        print(f'{{thread}} ends {{result}}\\n', end='')
for args in enumerate([{scripts}]): threading.Thread(target=use, args=args).start()"
            );
            let source = program(methods, &threads).replace("racy=items", "racy=items,seen");
            let histories = check(&source.replace("linearizable(Queue(), Specification())", "Queue()")).outputs();
            let is_fine = histories.iter().all(|output| has_order(&history_in(output), &VecDeque::new()));
            let found = kinds(&source.replace("print(", "dict(text="));
            assert_eq!(found.contains(&Kind::Linearizability), !is_fine, "{source}");
            counts[usize::from(is_fine)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 3), "{counts:?}");
}
