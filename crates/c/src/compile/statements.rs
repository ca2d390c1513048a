//! Statements, and the graphs of blocks that the front end makes of functions with awkward jumps.

use cinrs_core::SourceRange;
use cinrs_core::cfg::{BlockId, Cfg, Terminator};
use cinrs_core::ir::{self, BinOp, BreakTarget, CaseRange, Expr, ExprKind, LoopId, ObjectId, RegionKind, Stmt};

use super::builder::{Builder, Destination, Exit, Label, Tidying};
use super::size_of;
use crate::program::{Op, Scalar, SwitchTable};

/// The parts of any kind of loop.
pub struct Loop<'a> {
    pub id: LoopId,
    pub condition: Option<&'a Expr>,
    pub step: Option<&'a Expr>,
    pub body: &'a Stmt,
    pub tests_first: bool,
    pub range: SourceRange,
}

impl<'a> Loop<'a> {
    pub fn of(statement: &'a Stmt) -> Option<Self> {
        let (id, condition, step, body, range) = match statement {
            Stmt::While { id, cond, body, range } | Stmt::DoWhile { id, cond, body, range } => {
                (id, Some(cond), None, body, range)
            }
            Stmt::For { id, cond, step, body, range, .. } => (id, cond.as_ref(), step.as_ref(), body, range),
            _ => return None,
        };
        let tests_first = !matches!(statement, Stmt::DoWhile { .. });
        Some(Self { id: *id, condition, step, body, tests_first, range: *range })
    }
}

impl<'a> Builder<'a, '_> {
    pub fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Nop => {}
            Stmt::Expr(expression) => self.effect(expression),
            Stmt::Let { object, init, explicit } => self.define(*object, Some(init).filter(|_| *explicit)),
            Stmt::Vla(array) => {
                let item = size_of(self.types(), self.unit.ir.object(array.storage).ty);
                self.value(&array.count);
                self.at(array.range);
                self.emit_all(&[Op::Constant(item), Op::Binary(BinOp::Mul, Scalar::U64)]);
                self.allocate(array.object);
                self.declare(array.object);
            }
            Stmt::Cleanup(cleanup) => self.tidyings.push(Tidying::Call(&cleanup.call)),
            Stmt::Block(body) => self.scope(|it| body.iter().for_each(|statement| it.statement(statement))),
            Stmt::If { cond, then_branch, else_branch } => {
                let (otherwise, end) = (self.label(), self.label());
                self.jump_if(cond, false, otherwise);
                self.statement(then_branch);
                if else_branch.is_some() {
                    self.emit(Op::Jump(end));
                }
                self.bind(otherwise);
                else_branch.iter().for_each(|branch| self.statement(branch));
                self.bind(end);
            }
            Stmt::While { .. } | Stmt::DoWhile { .. } | Stmt::For { .. } => self.scope(|it| {
                if let Stmt::For { init, .. } = statement {
                    init.iter().for_each(|statement| it.statement(statement));
                }
                it.repeat(&Loop::of(statement).expect("a loop"));
            }),
            Stmt::Switch(switch) => self.scope(|it| it.switch(switch)),
            Stmt::Region(region) => {
                let label = self.exit(Exit::Goto(region.label));
                let restarts = matches!(region.kind, RegionKind::Loop);
                self.bind(label);
                self.scope(|it| region.body.iter().for_each(|statement| it.statement(statement)));
                if !restarts {
                    self.bind(label);
                }
            }
            Stmt::Label { body, .. } => self.statement(body),
            Stmt::Goto { id, range } => self.jump(Exit::Goto(*id), *range),
            Stmt::Break { target: BreakTarget::Loop(id), range } => self.jump(Exit::Break(*id), *range),
            Stmt::Break { target: BreakTarget::Switch(id), range } => self.jump(Exit::Switch(*id), *range),
            Stmt::Continue { id, range } => self.jump(Exit::Continue(*id), *range),
            Stmt::Return { value, range } => self.return_from(value.as_ref(), *range),
            Stmt::SwitchTree(_) | Stmt::Case { .. } | Stmt::GotoPtr { .. } => {
                self.refuse("this jump within a statement expression");
            }
        }
    }

    fn define(&mut self, id: ObjectId, value: Option<&'a Expr>) {
        let ty = self.unit.ir.object(id).ty;
        self.at(self.unit.ir.object(id).range);
        self.declare(id);
        let (Some(value), (slot, kind)) = (value, self.slot(id)) else { return };
        if kind.is_in_memory {
            self.emit(Op::Local(slot));
            if self.is_aggregate(ty) {
                self.emit(Op::Zero);
            }
            self.initialize_even_to_zero(value);
        } else {
            self.value(value);
            self.emit(Op::SetLocal(slot));
        }
        self.emit(Op::Pop);
    }

    /// A new label, to which that kind of jump leads from here on.
    fn exit(&mut self, exit: Exit) -> Label {
        let label = self.label();
        self.exits.push((exit, Destination { label, tidyings: self.tidyings.len() }));
        label
    }

    fn jump(&mut self, exit: Exit, range: SourceRange) {
        self.at(range);
        match self.exits.iter().rfind(|known| known.0 == exit) {
            Some(&(_, Destination { label, tidyings })) => {
                self.tidy_up(tidyings);
                self.emit(Op::Jump(label));
            }
            None => self.refuse("this jump out of a statement expression"),
        }
    }

    fn repeat(&mut self, parts: &Loop<'a>) {
        self.at(parts.range);
        let counter = self.begin_cut(parts);
        let (test, body) = (self.label(), self.label());
        let (next, end) = (self.exit(Exit::Continue(parts.id)), self.exit(Exit::Break(parts.id)));
        if !parts.tests_first {
            self.emit(Op::Jump(body));
        }
        self.bind(test);
        parts.condition.into_iter().for_each(|condition| self.jump_if(condition, false, end));
        counter.into_iter().for_each(|counter| self.count_round(counter, end));
        self.bind(body);
        self.statement(parts.body);
        self.bind(next);
        parts.step.into_iter().for_each(|step| self.effect(step));
        self.at(parts.range);
        self.emit(Op::Jump(test));
        self.bind(end);
    }

    fn dispatch(&mut self, value: &'a Expr, cases: impl Iterator<Item = (CaseRange, Label)>, otherwise: Label) {
        self.value(value);
        let cases = cases.map(|(range, label)| (range.low, range.high, label)).collect();
        let table = SwitchTable { cases, is_signed: self.scalar(value.ty).is_signed(), otherwise };
        self.emit(Op::Switch(self.code.switches.len() as u32));
        self.code.switches.push(table);
    }

    fn switch(&mut self, switch: &'a ir::Switch) {
        self.at(switch.range);
        switch.hoisted.iter().for_each(|&id| self.declare(id));
        let end = self.exit(Exit::Switch(switch.id));
        let labels: Vec<_> = switch.groups.iter().map(|_| self.label()).collect();
        let cases =
            switch.groups.iter().zip(&labels).flat_map(|it| it.0.values.iter().map(move |&range| (range, *it.1)));
        self.dispatch(&switch.scrutinee, cases, switch.default_group.map_or(end, |group| labels[group]));
        self.scope(|it| {
            for (group, &label) in switch.groups.iter().zip(&labels) {
                it.bind(label);
                group.body.iter().for_each(|statement| it.statement(statement));
            }
        });
        self.bind(end);
    }

    fn return_from(&mut self, value: Option<&'a Expr>, range: SourceRange) {
        // The one that the front end adds has the range of the whole body.
        let is_added = value.is_none_or(|it| matches!(it.kind, ExprKind::Zeroed | ExprKind::Int(0)))
            && self.unit.source.spelling(range).ends_with('}');
        self.at(if is_added { SourceRange::at(range.end - 1) } else { range });
        self.leave(value.filter(|it| !is_added || self.is_aggregate(it.ty)));
    }

    pub fn leave(&mut self, value: Option<&'a Expr>) {
        match value {
            Some(value) => self.value(value),
            None => self.emit(Op::Constant(0)),
        }
        // The process ends with `main`, so its threads cannot be blamed for using its variables until then.
        let is_main = self.code.name == "main";
        let all = std::mem::take(&mut self.tidyings);
        let is_needed = |it: &&Tidying| matches!(it, Tidying::Call(_)) || (matches!(it, Tidying::End(_)) && !is_main);
        self.tidyings = all.iter().filter(is_needed).copied().collect();
        self.tidy_up(0);
        self.tidyings = all;
        self.emit(Op::Return);
    }

    /// All its variables live as long as the call.
    pub fn graph(&mut self, graph: &'a Cfg) {
        graph.locals.iter().for_each(|local| self.declare(local.object));
        let labels: Vec<_> = graph.blocks.iter().map(|_| self.label()).collect();
        let label = |block: &BlockId| labels[block.0 as usize];
        for (block, &own) in graph.blocks.iter().zip(&labels) {
            self.bind(own);
            block.stmts.iter().for_each(|statement| self.statement(statement));
            match &block.term {
                Terminator::Jump { target, .. } => self.emit(Op::Jump(label(target))),
                Terminator::Branch { cond, then_blk, else_blk } => {
                    self.jump_if(cond, false, label(else_blk));
                    self.emit(Op::Jump(label(then_blk)));
                }
                Terminator::IndirectJump { target, .. } => {
                    let cases = graph.labels.iter().map(|it| (CaseRange::single(i128::from(it.0.0) + 1), label(it.1)));
                    let nowhere = self.label();
                    self.dispatch(target, cases, nowhere);
                    self.bind(nowhere);
                    self.refuse("a goto to what is no label");
                }
                Terminator::Switch { value, cases, default, .. } => {
                    self.dispatch(value, cases.iter().map(|case| (case.0, label(&case.1))), label(default));
                }
                Terminator::Return { value, range } => self.return_from(value.as_ref(), *range),
                Terminator::Unreachable => self.leave(None),
            }
        }
    }
}
