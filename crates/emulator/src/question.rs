//! Python that looks at a state: properties, and the expressions that a user types. It runs on a scratch copy.

use std::rc::Rc;

use serde::Serialize;
use tessera_interpreter::bytecode::Code;
use tessera_interpreter::interrupt::{Result, refuse, type_error};
use tessera_interpreter::machine::{Failure, Pause};
use tessera_interpreter::source::Problem;
use tessera_interpreter::value::{Str, Table, Value};

use crate::calls::FIRST_THREAD_ID;
use crate::view::Variable;
use crate::{Rehearsal, State, System, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PropertyKind {
    Invariant,
    AtEnd,
    Reachable,
    AlwaysEventually,
}

#[derive(Clone, Serialize)]
pub struct Property {
    pub name: String,
    pub kind: PropertyKind,
    pub line: u32,
    #[serde(skip)]
    pub question: Question,
}

#[derive(Clone)]
pub struct Question {
    function: Function,
    /// Which of `stdout`, `disk` and `threads` it takes.
    wants: [bool; 3],
    /// For a property.
    kind: Option<PropertyKind>,
}

impl Question {
    pub(crate) fn wants_console(&self) -> bool {
        self.wants[0]
    }

    pub(crate) fn wants_threads(&self) -> bool {
        self.wants[2]
    }
}

#[derive(Clone)]
enum Function {
    /// Its place in `_properties`.
    Property(usize),
    Expression(Rc<Code>),
}

const MOST_WRAPPERS: usize = 100;
const VIEWS: [&str; 3] = ["stdout", "disk", "threads"];

pub struct Answer {
    pub is_true: bool,
    /// Valid until the machine is next used.
    value: Value,
}

type Asked = std::result::Result<Answer, Box<Failure>>;

impl System {
    pub fn properties(&self) -> &[Property] {
        &self.properties
    }

    pub(crate) fn declare_property(&mut self, kind: &Value, function: &Value) -> Result<()> {
        let decorator = kind.as_str().unwrap_or_default();
        let Value::Function(mut at) = *function else {
            return Err(type_error(format!("@{decorator} goes on a function")));
        };
        // A wrapper passes its arguments on, so the parameters that count are those of what it wraps.
        for _ in 0..MOST_WRAPPERS {
            let Some(&Value::Function(wrapped)) = self.machine.arena.table(at).get_text("__wrapped__") else { break };
            at = wrapped;
        }
        let code = self.machine.arena.function(at).code.clone();
        let parameters = &code.locals[..code.signature.named()];
        let is_unknown =
            |&slot: &usize| !VIEWS.contains(&&*parameters[slot]) && !code.defaults.contains(&(slot as u32));
        let problem = match (0..parameters.len()).find(is_unknown) {
            Some(slot) => format!(
                "has the parameter '{}', but a property can only ask for stdout, disk and threads",
                parameters[slot]
            ),
            None if code.is_generator => "is a generator, which would always count as true".into(),
            None => {
                use PropertyKind::*;
                let kinds = [("at_end", AtEnd), ("reachable", Reachable), ("always_eventually", AlwaysEventually)];
                let kind = kinds.into_iter().find(|kind| kind.0 == decorator).map_or(Invariant, |kind| kind.1);
                let wants = VIEWS.map(|view| parameters.iter().any(|parameter| &**parameter == view));
                let question =
                    Question { function: Function::Property(self.properties.len()), wants, kind: Some(kind) };
                self.properties.push(Property { name: code.name.to_string(), kind, line: code.line, question });
                return Ok(());
            }
        };
        Err(type_error(format!("{}() {problem}", code.name)))
    }

    /// An expression over the first process's heap and globals, `stdout`, `disk` and `threads`.
    pub fn question(&mut self, expression: &str) -> std::result::Result<Question, Problem> {
        self.question_with(expression, &[])
    }

    fn question_with(&mut self, expression: &str, locals: &[String]) -> std::result::Result<Question, Problem> {
        let wants = VIEWS.map(|view| expression.contains(view) && !locals.iter().any(|local| local == view));
        let views = VIEWS.into_iter().zip(wants).filter(|view| view.1).map(|view| view.0.to_owned());
        let parameters: Vec<String> = locals.iter().cloned().chain(views).collect();
        let code = self.machine.compile_expression(self.module, expression, &parameters)?;
        Ok(Question { function: Function::Expression(code), wants, kind: None })
    }

    /// States that agree on this get the same answer.
    #[inline]
    pub fn as_seen_by(&self, question: &Question, state: State) -> State {
        let [stdout, disk, threads] = question.wants;
        let mut seen = if threads { state.with_current(0) } else { State::default() };
        seen.console = if stdout { state.console } else { 0 };
        let sees_storage = disk || threads || self.options.has_kernel || self.options.is_symbolic;
        seen.storage = if sees_storage { state.storage } else { self.parts.memories_of(state)[0] };
        seen
    }

    /// Where the answer depends on symbolic inputs, it is the one that someone would want to hear of: false for a
    /// property that must hold, and otherwise true.
    pub fn ask(&mut self, question: &Question, state: State) -> Asked {
        use PropertyKind::*;
        let wanted = matches!(question.kind, None | Some(Reachable));
        let (mut pending, mut truths) = (vec![self.parts.condition_of(state)], [false; 2]);
        for paths in 1.. {
            self.symbols.asked_under = pending.pop().expect("a condition");
            self.begin_question(question, state, None)?;
            let is_watched = self.reductions.partial_order && question.kind.is_some_and(|kind| kind != AtEnd);
            if is_watched {
                self.begin_footprint(0);
            }
            let asked = self.finish_question(&mut pending);
            if is_watched {
                self.watch_footprint(question.wants);
            }
            let Some(asked) = asked.filter(|_| paths < limits::QUESTION_PATHS) else { break };
            let truth = match &asked {
                Ok(answer) => answer.is_true,
                Err(failure) if failure.is_unset_heap_attribute && question.kind != Some(AtEnd) => {
                    question.kind == Some(Invariant)
                }
                Err(_) => return asked,
            };
            truths[usize::from(truth)] = true;
            if truths == [true; 2] && question.kind == Some(AlwaysEventually) {
                let message =
                    "an @always_eventually function must have one answer for all values of the symbolic inputs";
                return Err(self.machine.refusal("RuntimeError", message.into()));
            } else if pending.is_empty() || (truth == wanted && question.kind != Some(AlwaysEventually)) {
                return asked;
            }
        }
        self.symbols.is_undecided |= question.kind.is_some();
        Ok(Answer { is_true: !wanted, value: Value::None })
    }

    /// The answer's `repr`.
    pub fn show_answer(&mut self, answer: &Answer) -> String {
        self.show(&answer.value)
    }

    /// The variables that the question reads in this state, and their values.
    pub fn read_by(&mut self, question: &Question, state: State) -> Vec<Variable> {
        let mut read = Vec::new();
        if self.begin_question(question, state, None).is_ok() {
            Rehearsal::of_running_thread(self, state).collect_reads(&mut read);
        }
        let [stdout, disk, threads] = question.wants;
        if stdout {
            read.push(Variable::new("stdout", self.show(&Value::text(self.console_text(state)))));
        }
        if disk {
            let blocks: Vec<_> = self
                .persisted_blocks(state)
                .iter()
                .map(|(key, value)| [key, value].map(|it| self.show(it)).join(": "))
                .collect();
            read.push(Variable::new("disk", format!("{{{}}}", blocks.join(", "))));
        }
        if threads {
            let live: Vec<_> = self.live_threads(state).collect();
            let places: Vec<_> = live
                .into_iter()
                .map(|thread| format!("t{} at line {}", thread + 1, self.place(state, thread).1))
                .collect();
            read.push(Variable::new("threads", format!("[{}]", places.join(", "))));
        }
        read
    }

    /// A watch expression, which also sees the running thread's locals and its own process.
    pub fn watch(&mut self, expression: &str, state: State) -> std::result::Result<Asked, Problem> {
        let thread = Some(state.current()).filter(|&thread| self.live_threads(state).any(|live| live == thread));
        let frame = thread.and_then(|thread| self.open_thread(state, thread).pop());
        let names: Vec<String> =
            frame.into_iter().flat_map(|frame| frame.locals).map(|(name, _)| name.to_string()).collect();
        let key = (expression.to_owned(), names);
        let question = match self.watches.get(&key) {
            Some(known) => known.clone(),
            None => self.question_with(expression, &key.1)?,
        };
        self.watches.insert(key, question.clone());
        self.symbols.asked_under = self.parts.condition_of(state);
        let undecided = Ok(Answer { is_true: false, value: Value::Ellipsis });
        let begun = self.begin_question(&question, state, thread);
        Ok(begun.and_then(|()| self.finish_question(&mut Vec::new()).unwrap_or(undecided)))
    }

    fn begin_question(
        &mut self,
        question: &Question,
        state: State,
        thread: Option<usize>,
    ) -> std::result::Result<(), Box<Failure>> {
        let process = thread.map_or(0, |thread| self.context(state, thread).process.into());
        let call = self.views(state, question.wants, process, thread).and_then(|mut arguments| {
            arguments.extend(
                thread
                    .and_then(|thread| self.frames_of(state, thread).pop())
                    .into_iter()
                    .flat_map(|frame| frame.locals),
            );
            let function = match &question.function {
                Function::Expression(code) => self.machine.function_of(code.clone()),
                Function::Property(place) => match self.machine.host_global("_properties") {
                    Value::Tuple(functions) => functions[*place].clone(),
                    _ => unreachable!("a tuple"),
                },
            };
            Ok(vec![
                self.machine.host_global("_ask"),
                function,
                self.dict_of(arguments)?,
                Value::Bool(question.wants[1]),
                Value::Bool(question.wants[2]),
            ])
        });
        let call = call.map_err(|interrupt| self.machine.failure_of(interrupt))?;
        self.machine.start(call)
    }

    /// `None` if the solver gave up. See `decide_aside` for `pending`.
    fn finish_question(&mut self, pending: &mut Vec<u32>) -> Option<Asked> {
        let mut fuel = limits::INSTRUCTIONS;
        let pause = loop {
            let pause = self.run_within(&mut fuel);
            let result = match matches!(pause, Pause::Host).then(|| self.host_call()) {
                None => break Some(pause),
                Some(("_decide", term)) => self.decide_aside(&term[0], pending).transpose()?,
                Some(_) => Err(refuse("RuntimeError", "a property may make no system call, print() included")),
            };
            if let Some(ended) = self.machine.resume(result) {
                break Some(ended);
            }
        };
        Some(match pause {
            Some(Pause::Finished(Value::Tuple(pair))) => {
                Ok(Answer { is_true: pair[0].is(&Value::Bool(true)), value: pair[1].clone() })
            }
            Some(Pause::Failed(mut failure)) => {
                // A script's globals start out unset, as the heap does.
                failure.is_unset_heap_attribute |= self.options.is_script && failure.class == "NameError";
                Err(failure)
            }
            _ => unreachable!("`_ask` returns a pair or fails"),
        })
    }

    fn dict_of(&mut self, entries: Vec<(Str, Value)>) -> Result<Value> {
        let mut table = Table::default();
        entries.into_iter().for_each(|(name, value)| table.set_name(&name, value));
        self.machine.new_dict(table)
    }

    /// Unpacks the process's memory, and builds beside it what `_ask` makes the wanted views from.
    fn views(
        &mut self,
        state: State,
        [stdout, disk, threads]: [bool; 3],
        process: usize,
        watched: Option<usize>,
    ) -> Result<Vec<(Str, Value)>> {
        let mut views = Vec::new();
        if threads {
            views.push(("threads".into(), self.thread_rows(state, process, watched)?));
        } else {
            self.open_memory(state, process);
        }
        if stdout {
            views.push(("stdout".into(), Value::text(self.console_text(state))));
        }
        if disk {
            let mut entries = Vec::new();
            for (key, value) in self.persisted_blocks(state) {
                entries.push(Value::tuple([key, value])?);
            }
            views.push(("disk".into(), self.machine.new_list(entries)?));
        }
        Ok(views)
    }

    /// The arguments for a `_Thread` of each live thread. Those of other processes get copies of their locals,
    /// and so does a watched one, which the caller unpacks itself.
    fn thread_rows(&mut self, state: State, process: usize, watched: Option<usize>) -> Result<Value> {
        let mut copies = Vec::new();
        for thread in self.live_threads(state).collect::<Vec<_>>() {
            let owner = usize::from(self.context(state, thread).process);
            let mut copy = None;
            if owner != process || Some(thread) == watched {
                self.open_memory(state, owner);
                let row = self.thread_row(state, thread)?;
                copy = Some(self.machine.pack_value(&row)?);
            }
            copies.push((thread, copy));
        }
        self.open_memory(state, process);
        let row = |(thread, copy): (usize, Option<Vec<u8>>)| match copy {
            Some(copy) => Ok(self.machine.unpack_value(&copy)),
            None => self.thread_row(state, thread),
        };
        let rows = copies.into_iter().map(row).collect::<Result<_>>()?;
        self.machine.new_list(rows)
    }

    fn thread_row(&mut self, state: State, thread: usize) -> Result<Value> {
        let frame = self.frames_of(state, thread).pop().expect("a live thread has a frame");
        let (id, name) = (Value::count(FIRST_THREAD_ID + thread), Value::Str(frame.code.name.clone()));
        Value::tuple([
            id,
            name,
            Value::Int(frame.line.into()),
            self.dict_of(frame.locals)?,
            Value::Bool(self.is_blocked(state, thread)),
        ])
    }
}
