//! The option `shrink` for C: it stops a counting loop after a few rounds.

use cinrs_core::ir::{BinOp, Body, Callee, CmpOp, Expr, ExprKind, PlaceKind, Program, Stmt};

use super::builder::{Builder, Label, Tidying};
use super::statements::Loop;
use crate::front::Unit;
use crate::program::{Op, Scalar};

/// A loop that calls nothing else, and stores only to elements, is setting things up. Cutting it would only do harm.
const SETTING_UP: [&str; 7] = ["init", "destroy", "alloc", "free", "mem", "str", "atoi"];

/// The two sides of `i < n`, `i <= n` or `i != n`, or the other way round for a loop that counts down.
fn span<'a>(parts: &Loop<'a>) -> Option<[&'a Expr; 2]> {
    let ExprKind::Compare { op, lhs, rhs } = &parts.condition?.kind else { return None };
    let counts = parts.step.is_some() || [lhs, rhs].iter().any(|side| matches!(side.kind, ExprKind::IncDec { .. }));
    match op {
        _ if !counts || !lhs.ty.is_integer() => None,
        CmpOp::Lt | CmpOp::Le | CmpOp::Ne => Some([lhs, rhs]),
        CmpOp::Gt | CmpOp::Ge => Some([rhs, lhs]),
        CmpOp::Eq => None,
    }
}

fn children(statement: &Stmt) -> Vec<&Stmt> {
    match statement {
        Stmt::Block(body) => body.iter().collect(),
        Stmt::Region(region) => region.body.iter().collect(),
        Stmt::Switch(switch) => switch.groups.iter().flat_map(|group| &group.body).collect(),
        Stmt::If { then_branch, else_branch, .. } => else_branch.iter().chain([then_branch]).map(|it| &**it).collect(),
        Stmt::Label { body, .. } => vec![body],
        _ => Loop::of(statement).map(|parts| parts.body).into_iter().collect(),
    }
}

fn sets_up(ir: &Program, expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Call { callee: Callee::Direct(id), args } if ir.function(*id).name == "__tessera_assert" => {
            args.first().is_some_and(|condition| sets_up(ir, condition))
        }
        ExprKind::Call { callee: Callee::Direct(id), .. } => {
            SETTING_UP.iter().any(|word| ir.function(*id).name.to_lowercase().contains(word))
        }
        ExprKind::Assign { place, .. } => match &place.kind {
            PlaceKind::Field { base, .. } => matches!(base.kind, PlaceKind::Index { .. }),
            kind => matches!(kind, PlaceKind::Index { .. }),
        },
        // As in `assert(sem_init(...) == 0)`.
        ExprKind::Cast(inner) | ExprKind::Compare { lhs: inner, .. } | ExprKind::Cond { cond: inner, .. } => {
            sets_up(ir, inner)
        }
        _ => false,
    }
}

fn only_sets_up(ir: &Program, statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(expression) => sets_up(ir, expression),
        _ => children(statement).into_iter().all(|child| only_sets_up(ir, child)),
    }
}

/// The spellings of what its loops count up to or down from, among which may be macros.
pub fn loop_bounds(unit: &Unit) -> Vec<&str> {
    let bodies = unit
        .ir
        .functions
        .iter()
        .filter_map(|it| if let Some(Body::Structured(body)) = &it.body { Some(body) } else { None });
    let (mut pending, mut bounds): (Vec<_>, _) = (bodies.flatten().collect(), Vec::new());
    while let Some(statement) = pending.pop() {
        pending.extend(children(statement));
        let Some(ExprKind::Compare { lhs, rhs, .. }) =
            Loop::of(statement).and_then(|it| it.condition).map(|it| &it.kind)
        else {
            continue;
        };
        bounds.extend([lhs, rhs].map(|side| unit.source.spelling(side.range)));
    }
    bounds
}

/// A loop that is cut: the slot for the rounds that it has left, and its two sides.
#[derive(Clone, Copy)]
pub struct Counter<'a>(u32, [&'a Expr; 2], u32);

impl<'a> Builder<'a, '_> {
    pub fn begin_cut(&mut self, parts: &Loop<'a>) -> Option<Counter<'a>> {
        let size = self.linker.shrink.size_on(self.line).filter(|_| self.code.is_user)?;
        let sides = span(parts).filter(|_| !only_sets_up(&self.unit.ir, parts.body))?;
        let (slot, loops) = (self.spare_slot(), &mut self.linker.program.loops);
        loops.push((self.line, self.unit.source.spelling(parts.condition?.range).into()));
        let number = loops.len() as u32 - 1;
        self.emit_all(&[Op::Constant(size.into()), Op::SetLocal(slot), Op::Pop]);
        self.tidyings.push(Tidying::Forget(slot));
        Some(Counter(slot, sides, number))
    }

    /// After the loop's own condition has held.
    pub fn count_round(&mut self, Counter(slot, sides, number): Counter<'a>, end: Label) {
        let goes_on = self.label();
        self.emit_all(&[Op::Local(slot), Op::JumpIf(true, goes_on)]);
        // The path ends up the same whatever these give, so only what is plain to read is read again.
        for mut side in sides.into_iter().rev() {
            while let ExprKind::Cast(inner) = &side.kind {
                side = inner;
            }
            match &side.kind {
                ExprKind::Int(_) | ExprKind::Load(_) => self.value(side),
                ExprKind::IncDec { place, .. } => {
                    let target = self.target(place, false);
                    self.load(target, self.manner);
                }
                _ => self.emit(Op::Constant(0)),
            }
        }
        self.emit_all(&[Op::Binary(BinOp::Sub, Scalar::U64), Op::Cut(number), Op::Jump(end)]);
        self.bind(goes_on);
        let countdown = [Op::Constant(1), Op::Binary(BinOp::Sub, Scalar::U64), Op::SetLocal(slot), Op::Pop];
        self.emit(Op::Local(slot));
        self.emit_all(&countdown);
    }
}
