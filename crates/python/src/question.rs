//! Python that looks at a state: properties, and the expressions that a user types.

use std::rc::Rc;

use tessera_interpreter::bytecode;
use tessera_interpreter::interrupt::{Result, type_error};
use tessera_interpreter::source::Source;
use tessera_interpreter::value::{Str, Table, Value};
use tessera_kernel::guest::{Ask, Failure, Guest, Inspect, Os, PropertyKind, Scene, SceneThread};
use tessera_kernel::{Property, Question, Wants};
use tessera_source::Problem;

use crate::Python;
use crate::run::Stop;

const MOST_WRAPPERS: usize = 100;
const VIEWS: [&str; 3] = ["stdout", "disk", "threads"];

pub enum Code {
    /// Its place in `_properties`.
    Property(usize),
    Expression(Rc<bytecode::Code>),
}

fn wants(is_named: impl Fn(&str) -> bool) -> Wants {
    let [stdout, disk, threads] = VIEWS.map(is_named);
    Wants { stdout, disk, threads }
}

impl Ask for Python {
    fn properties(&self) -> Vec<Property> {
        self.properties.clone()
    }

    fn compile(&mut self, expression: &str, locals: &[String]) -> std::result::Result<Question, Problem> {
        let usage = Source::new(expression.trim())?.usage()?;
        let is_named = |view: &str| usage.reads(view) && !locals.iter().any(|local| local == view);
        let views = VIEWS.into_iter().filter(|view| is_named(view)).map(str::to_owned);
        let parameters: Vec<String> = locals.iter().cloned().chain(views).collect();
        let code = self.machine.compile_expression(self.program.module, expression, &parameters)?;
        Ok(self.add_question(Code::Expression(code), wants(is_named), None))
    }

    fn local_names(&mut self) -> Vec<String> {
        self.innermost_frame().locals.into_iter().map(|(name, _)| name.to_string()).collect()
    }

    fn begin_question(&mut self, question: Question, scene: &Scene) -> std::result::Result<(), Failure> {
        let call = self.call_for(question, scene).map_err(|interrupt| self.machine.failure_of(interrupt));
        self.open.property_line = self.properties.iter().find(|it| it.question.code == question.code).map(|it| it.line);
        call.and_then(|call| self.machine.start(call)).map_err(|failure| self.describe_failure(&failure))
    }

    fn finish_question(&mut self, os: &mut dyn Os) -> Option<std::result::Result<bool, Failure>> {
        if self.reductions.partial_order {
            self.machine.note_uses();
        }
        let stop = self.run_within(os);
        self.note_uses(os);
        match stop {
            Stop::Finished(Value::Tuple(pair)) => {
                self.open.answer = pair[1].clone();
                Some(Ok(pair[0].is(&Value::Bool(true))))
            }
            Stop::Failed(failure) => Some(Err(self.describe_failure(&failure))),
            _ => None,
        }
    }

    fn show_answer(&mut self) -> String {
        self.machine.show(&if self.open.answer.is_unbound() { Value::None } else { self.open.answer.clone() })
    }
}

impl Python {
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
                let wants = wants(|view| parameters.iter().any(|parameter| &**parameter == view));
                let question = self.add_question(Code::Property(self.properties.len()), wants, Some(kind));
                self.properties.push(Property { name: code.name.to_string(), kind, line: code.line, question });
                return Ok(());
            }
        };
        Err(type_error(format!("{}() {problem}", code.name)))
    }

    fn add_question(&mut self, code: Code, wants: Wants, kind: Option<PropertyKind>) -> Question {
        self.questions.push(code);
        Question { code: self.questions.len() - 1, wants, kind }
    }

    /// Opens the scene's process, and builds beside it the arguments of the library's `_ask`.
    fn call_for(&mut self, Question { code, wants, .. }: Question, scene: &Scene) -> Result<Vec<Value>> {
        let (rows, mut arguments) = (self.thread_rows(scene)?, Vec::<(Str, Value)>::new());
        if wants.threads {
            arguments.push(("threads".into(), self.machine.new_list(rows)?));
        }
        if wants.stdout {
            arguments.push(("stdout".into(), Value::text(&scene.console)));
        }
        if wants.disk {
            let blocks = self.block_values(&scene.persisted, true).into_iter();
            let entries = blocks.map(|(key, value)| Value::tuple([key, value])).collect::<Result<_>>()?;
            arguments.push(("disk".into(), self.machine.new_list(entries)?));
        }
        if let Some(watched) = &scene.watched {
            self.open_thread(watched.image);
            arguments.extend(self.innermost_frame().locals);
        }
        let function = match (&self.questions[code], self.machine.host_global("_properties")) {
            (Code::Expression(code), _) => self.machine.function_of(code.clone()),
            (Code::Property(place), Value::Tuple(functions)) => functions[*place].clone(),
            _ => unreachable!("a tuple"),
        };
        let (ask, arguments) = (self.machine.host_global("_ask"), self.dict_of(arguments)?);
        Ok(vec![ask, function, arguments, Value::Bool(wants.disk), Value::Bool(wants.threads)])
    }

    fn dict_of(&mut self, entries: Vec<(Str, Value)>) -> Result<Value> {
        let mut table = Table::default();
        entries.into_iter().for_each(|(name, value)| table.set_name(&name, value));
        self.machine.new_dict(table)
    }

    /// Opens the scene's process, and gives the arguments for a `_Thread` of each of the scene's threads.
    /// Those of other processes get copies of their locals.
    fn thread_rows(&mut self, scene: &Scene) -> Result<Vec<Value>> {
        let mut copies = Vec::new();
        for thread in &scene.threads {
            let mut copy = None;
            if thread.process != scene.process {
                self.open_memory(scene.processes[thread.process].memory);
                let row = self.thread_row(thread)?;
                copy = Some(self.machine.pack_value(&row)?);
            }
            copies.push(copy);
        }
        self.open_memory(scene.processes[scene.process].memory);
        self.describe_handles(&scene.processes[scene.process].descriptions);
        let row = |(thread, copy): (&SceneThread, Option<tessera_interpreter::pack::Part>)| match copy {
            Some(copy) => Ok(self.machine.unpack_value(&copy.bytes, &[])),
            None => self.thread_row(thread),
        };
        scene.threads.iter().zip(copies).map(row).collect()
    }

    fn thread_row(&mut self, thread: &SceneThread) -> Result<Value> {
        self.open_thread(thread.image);
        let frame = self.innermost_frame();
        let (name, line) = (Value::Str(frame.code.name.clone()), Value::Int(frame.line.into()));
        Value::tuple([
            Value::Int(thread.id.into()),
            name,
            line,
            self.dict_of(frame.locals)?,
            Value::Bool(thread.is_blocked),
        ])
    }
}
