//! Expressions. Each leaves one value, even if its type is `void`.

use cinrs_core::ir::{BinOp, CmpOp, Expr, ExprKind, LogicalOp, Place, Ty};

use super::builder::{Builder, Label};
use super::places::Target;
use crate::front::TARGET;
use crate::program::{Bits, Manner, Op, Scalar, address_of_function};

/// What is done to a place's old value, and in which type. With no operand it is done with 1.
struct Update<'a> {
    op: BinOp,
    operand: Option<&'a Expr>,
    ty: Ty,
    gives_old: bool,
}

impl<'a> Builder<'a, '_> {
    pub fn effect(&mut self, expression: &'a Expr) {
        self.at(expression.range);
        self.value(expression);
        self.emit(Op::Pop);
    }

    pub fn value(&mut self, expression: &'a Expr) {
        let (ty, outer_line) = (expression.ty, self.line);
        self.at(expression.range);
        let line = self.line;
        match &expression.kind {
            ExprKind::Int(number) if ty.is_floating() => self.emit(Op::Constant((*number as f64).to_bits())),
            ExprKind::Int(number) => self.emit(Op::Constant(*number as u64)),
            ExprKind::Float(number) if ty == Ty::Float => self.emit(Op::Constant(f64::from(*number as f32).to_bits())),
            ExprKind::Float(number) => self.emit(Op::Constant(number.to_bits())),
            ExprKind::Zeroed | ExprKind::VaEnd if !self.is_aggregate(ty) => self.emit(Op::Constant(0)),
            ExprKind::Zeroed | ExprKind::VaEnd | ExprKind::RecordLit { .. } | ExprKind::UnionLit { .. } => {
                self.temporary(expression);
            }
            ExprKind::ArrayLit(_) | ExprKind::ArrayRepeat { .. } => self.temporary(expression),
            ExprKind::Load(place) => {
                let target = self.target(place, false);
                self.load(target, Manner::Relaxed);
            }
            ExprKind::AddrOf(place) => self.address(place),
            ExprKind::FuncAddr(id) => {
                self.linker.program.joins_for_results |= self.is_join(*id);
                let function = self.linker.function(self.place, *id);
                self.emit(Op::Constant(address_of_function(function)));
            }
            ExprKind::LabelAddr(label) => self.emit(Op::Constant(u64::from(label.0) + 1)),
            ExprKind::Assign { place, value } => {
                let target = self.target(place, true);
                self.value(value);
                self.store(target, Manner::Locked);
            }
            ExprKind::CompoundAssign { place, op, value, compute } => {
                self.update(place, Update { op: *op, operand: Some(value), ty: *compute, gives_old: false });
            }
            ExprKind::IncDec { place, dec, postfix } => {
                let (op, ty) =
                    (if *dec { BinOp::Sub } else { BinOp::Add }, self.types().unatomic(place.ty).promote(TARGET));
                self.update(place, Update { op, operand: None, ty, gives_old: *postfix });
            }
            ExprKind::Neg(operand) => {
                // Negative zero less a number is its negation, whatever its sign.
                self.emit(Op::Constant(if ty.is_floating() { (-0.0_f64).to_bits() } else { 0 }));
                self.value(operand);
                self.binary(BinOp::Sub, ty);
            }
            ExprKind::BitNot(operand) => {
                self.value(operand);
                self.emit(Op::Constant(u64::MAX));
                self.binary(BinOp::BitXor, ty);
            }
            ExprKind::Binary { op, lhs, rhs } if self.draw(*op, lhs, rhs) => {}
            ExprKind::Binary { op, lhs, rhs } => {
                self.value(lhs);
                self.value(rhs);
                self.binary(*op, ty);
            }
            ExprKind::PtrOffset { ptr, index, sub } => {
                self.value(ptr);
                self.value(index);
                self.advance(ptr.ty, *sub);
            }
            ExprKind::PtrDiff { lhs, rhs } => {
                self.value(lhs);
                self.value(rhs);
                self.emit(Op::Distance);
                let size = self.scale(lhs.ty, BinOp::Div).max(1);
                self.emit_all(&[Op::Constant(size as u64), Op::Binary(BinOp::Div, Scalar::I64)]);
            }
            ExprKind::Compare { op, lhs, rhs } => {
                self.value(lhs);
                self.value(rhs);
                let scalar = self.scalar(lhs.ty);
                self.emit(Op::Compare(*op, scalar));
            }
            ExprKind::Logical { .. } => self.choose(expression, [None, None]),
            ExprKind::Cond { cond, then_expr, else_expr } => self.choose(cond, [Some(then_expr), Some(else_expr)]),
            ExprKind::CondDefault { value, else_expr } => {
                let end = self.label();
                self.value(value);
                self.emit(Op::Pick(0));
                self.branch(value.ty, true, end);
                self.emit(Op::Pop);
                self.value(else_expr);
                self.bind(end);
            }
            ExprKind::Cast(operand) => {
                self.value(operand);
                self.convert(operand.ty, ty);
            }
            ExprKind::Comma { lhs, rhs } => {
                self.effect(lhs);
                self.value(rhs);
            }
            ExprKind::StmtExpr { stmts, value } => self.scope(|it| {
                stmts.iter().for_each(|statement| it.statement(statement));
                it.value_or(value.as_deref(), 0);
            }),
            ExprKind::Call { callee, args } => self.call(callee, args),
            ExprKind::Builtin { op, args } => self.builtin(*op, args),
            ExprKind::Atomic(atomic) => self.atomic(atomic, expression.range),
            ExprKind::VaListPristine if self.code.is_variadic => self.emit(Op::Local(self.code.parameters)),
            ExprKind::VaListPristine => self.emit(Op::Constant(0)),
            ExprKind::VaArg { ap, .. } => self.next_argument(ap, ty),
            ExprKind::Unreachable => self.call_library("__unreachable", 0),
            ExprKind::ComplexOf { .. } => self.refuse("complex numbers"),
        }
        self.line = line;
        if let Some(width @ 33..64) = expression.bits {
            self.emit(Op::Narrow(Bits { shift: 0, width: width as u8, is_signed: ty.is_signed(TARGET) }));
        } else if ty.is_int128() {
            self.scalar(ty);
        }
        self.line = outer_line;
    }

    fn value_or(&mut self, expression: Option<&'a Expr>, constant: u64) {
        match expression {
            Some(expression) => self.value(expression),
            None => self.emit(Op::Constant(constant)),
        }
    }

    /// One of two values, by default 1 or 0.
    fn choose(&mut self, condition: &'a Expr, [if_true, if_false]: [Option<&'a Expr>; 2]) {
        let (otherwise, end) = (self.label(), self.label());
        self.jump_if(condition, false, otherwise);
        self.value_or(if_true, 1);
        self.emit(Op::Jump(end));
        self.bind(otherwise);
        self.value_or(if_false, 0);
        self.bind(end);
    }

    pub fn jump_if(&mut self, condition: &'a Expr, truth: bool, target: Label) {
        let ExprKind::Logical { op, lhs, rhs } = &condition.kind else {
            self.at(condition.range);
            self.value(condition);
            return self.branch(condition.ty, truth, target);
        };
        let (decisive, past) = (*op == LogicalOp::Or, self.label());
        self.jump_if(lhs, decisive, if decisive == truth { target } else { past });
        self.jump_if(rhs, truth, target);
        self.bind(past);
    }

    fn branch(&mut self, ty: Ty, truth: bool, target: Label) {
        if ty.is_floating() {
            self.convert(ty, Ty::Bool);
        }
        self.emit(Op::JumpIf(truth, target));
    }

    pub fn binary(&mut self, op: BinOp, ty: Ty) {
        let scalar = self.scalar(ty);
        self.emit(Op::Binary(op, scalar));
    }

    pub fn convert(&mut self, from: Ty, to: Ty) {
        let (from, to) = (self.types().unatomic(from), self.types().unatomic(to));
        if from == to || to.is_void() || self.is_aggregate(to) || from.is_array() || from.is_func() {
            return;
        }
        match (self.scalar(from), self.scalar(to)) {
            (from, _) if to.is_bool() => self.emit_all(&[Op::Constant(0), Op::Compare(CmpOp::Ne, from)]),
            (from, to) if from == to => {}
            (from, to) => self.emit(Op::Convert(from, to)),
        }
    }

    /// As in gcc, the operand comes before the load, so that `total += slow()` holds no stale total.
    fn update(&mut self, place: &'a Place, Update { op, operand, ty, gives_old }: Update<'a>) {
        self.value_or(operand, if ty.is_floating() { 1.0_f64.to_bits() } else { 1 });
        let target = self.target(place, true);
        let depth = target.depth();
        if let Target::Memory(_) = target {
            self.emit(Op::Pick(0));
        }
        self.load(target, Manner::Locked);
        // Now the operand, perhaps the address, and the old value. A copy of the last two is used up.
        (0..=depth).for_each(|_| self.emit(Op::Pick(depth)));
        self.convert(place.ty, ty);
        self.emit(Op::Pick(2 * depth + 2));
        if ty.is_pointer() {
            self.advance(ty, op == BinOp::Sub);
        } else if place.ty.is_atomic() && matches!(op, BinOp::Add | BinOp::Sub) && !ty.is_floating() {
            // Atomic arithmetic wraps round.
            self.binary(op, ty.to_unsigned());
            self.convert(ty.to_unsigned(), ty);
        } else {
            self.binary(op, ty);
        }
        self.convert(ty, place.ty);
        self.store(target, Manner::Quiet);
        if gives_old {
            self.emit(Op::Pop);
        }
        self.emit(Op::Collapse(depth + 1 + u32::from(!gives_old)));
    }
}
