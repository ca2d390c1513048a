//! C that looks at a state: properties, and the expressions that a user types.

use cinrs_core::ast;
use tessera_kernel::guest::{Ask, Failure, FailureKind, Guest, Inspect, Os, PropertyKind, Scene};
use tessera_kernel::{Property, Question, Wants};
use tessera_source::Problem;

use crate::machine::{Stop, Value};
use crate::run::End;
use crate::{C, front};

pub enum Code {
    Property(u32),
    Expression(ast::Expr),
}

impl C {
    /// One with a parameter is given the console.
    pub(crate) fn declare_properties(&mut self) {
        use PropertyKind::*;
        let kinds = [
            ("invariant", Invariant),
            ("at_end", AtEnd),
            ("reachable", Reachable),
            ("always_eventually", AlwaysEventually),
        ];
        for (mark, number) in &self.machine.program.marked {
            let Some(&(_, kind)) = kinds.iter().find(|kind| kind.0 == mark) else { continue };
            let function = &self.machine.program.functions[*number as usize];
            let wants = Wants { stdout: function.parameters > 0, ..Wants::default() };
            let question = Question { code: self.questions.len(), wants, kind: Some(kind) };
            self.questions.push(Code::Property(*number));
            self.properties.push(Property { name: function.name.clone(), kind, line: function.line, question });
        }
    }

    fn failure_of(&self, stop: Stop) -> Failure {
        match stop {
            Stop::Failed(failure) => self.failure(failure.0, failure.1),
            _ => self.failure(FailureKind::Unsupported, "a property may not depend on a time".into()),
        }
    }
}

impl Ask for C {
    fn properties(&self) -> Vec<Property> {
        self.properties.clone()
    }

    fn compile(&mut self, expression: &str, _: &[String]) -> Result<Question, Problem> {
        self.questions.push(Code::Expression(front::expression(expression)?));
        Ok(Question { code: self.questions.len() - 1, wants: Wants::default(), kind: None })
    }

    fn local_names(&mut self) -> Vec<String> {
        self.visible_locals().into_iter().map(|local| local.0).collect()
    }

    fn begin_question(&mut self, question: Question, scene: &Scene) -> Result<(), Failure> {
        self.open_memory(scene.processes[scene.process].memory);
        self.describe_handles(&scene.processes[scene.process].descriptions);
        self.open.question = Some(question.code);
        // An expression runs on none, but sees the locals of the one that is watched.
        self.machine.thread = self.machine.new_thread(self.anchors.idle, &[], self.machine.program.mains[0].1);
        scene.watched.iter().for_each(|watched| self.open_thread(watched.image));
        if let Code::Property(function) = self.questions[question.code] {
            let console =
                question.wants.stdout.then(|| self.machine.temporary(format!("{}\0", scene.console).as_bytes()));
            let console = console.transpose().map_err(|stop| self.failure_of(stop))?;
            self.machine.thread = self.machine.new_thread(function, &[console.unwrap_or(Value::EMPTY)], function);
        }
        Ok(())
    }

    fn finish_question(&mut self, os: &mut dyn Os) -> Option<Result<bool, Failure>> {
        let answer = match &self.questions[self.open.question?] {
            Code::Expression(expression) => self.evaluate(&expression.clone()).map(|answer| {
                self.open.answer = self.show(Some(answer));
                self.is_nonzero(answer)
            }),
            Code::Property(_) => match self.run_within(os) {
                End::Finished => self.machine.is_true(self.machine.operands(1)[0]),
                End::Failed(failure) => return Some(Err(failure)),
                _ => return None,
            },
        };
        self.note_uses(os);
        Some(answer.map_err(|stop| self.failure_of(stop)))
    }

    fn show_answer(&mut self) -> String {
        self.open.answer.clone()
    }
}
