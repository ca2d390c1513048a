//! Works out an expression that a user has typed. It can read variables and calculate, and can change nothing.

use cinrs_core::ast::{BinaryOp, Expr, ExprKind, UnaryOp};
use cinrs_core::ir::{BinOp, CmpOp, Ty};
use tessera_kernel::guest::FailureKind;

use crate::C;
use crate::compile::size_of;
use crate::machine::{Flow, Stop, Value};
use crate::program::{Scalar, Type};
use crate::show::Typed;

fn wrong(message: impl Into<String>) -> Stop {
    Stop::failed(FailureKind::Exception, message)
}

fn typed(bits: u64, ty: Ty) -> Typed {
    Typed { value: Value::plain(bits), ty: Type(0, ty) }
}

fn operator(op: BinaryOp) -> Result<BinOp, CmpOp> {
    match op {
        BinaryOp::Add => Ok(BinOp::Add),
        BinaryOp::Sub => Ok(BinOp::Sub),
        BinaryOp::Mul => Ok(BinOp::Mul),
        BinaryOp::Div => Ok(BinOp::Div),
        BinaryOp::Rem => Ok(BinOp::Rem),
        BinaryOp::Shl => Ok(BinOp::Shl),
        BinaryOp::Shr => Ok(BinOp::Shr),
        BinaryOp::BitAnd | BinaryOp::LogAnd => Ok(BinOp::BitAnd),
        BinaryOp::BitOr | BinaryOp::LogOr => Ok(BinOp::BitOr),
        BinaryOp::BitXor => Ok(BinOp::BitXor),
        BinaryOp::Lt => Err(CmpOp::Lt),
        BinaryOp::Gt => Err(CmpOp::Gt),
        BinaryOp::Le => Err(CmpOp::Le),
        BinaryOp::Ge => Err(CmpOp::Ge),
        BinaryOp::Eq => Err(CmpOp::Eq),
        BinaryOp::Ne => Err(CmpOp::Ne),
    }
}

impl C {
    pub(crate) fn is_nonzero(&self, it: Typed) -> bool {
        let is_float = self.types(it.ty).unatomic(it.ty.1).is_floating();
        !it.value.is_unset() && (it.value.pointer().is_some() || it.value.bits << u32::from(is_float) != 0)
    }

    fn named(&self, name: &str) -> Flow<Typed> {
        let variable = self.globals().into_iter().chain(self.visible_locals()).rfind(|it| it.0 == name);
        let constant = || self.machine.program.units[0].ir.enum_constants.iter().find(|it| it.name == name);
        let found = variable.and_then(|it| it.1).or_else(|| constant().map(|it| typed(it.value as u64, Ty::Long)));
        found.ok_or_else(|| wrong(format!("there is no variable '{name}' here")))
    }

    fn item(&self, Typed { value, ty }: Typed, place: i64) -> Flow<Typed> {
        let types = self.types(ty);
        let item = types
            .elem(ty.1)
            .or(types.pointee(types.unatomic(ty.1)))
            .ok_or_else(|| wrong("that is no pointer or array"))?;
        let at = value.pointer().ok_or_else(|| wrong("that pointer is null or unset"))?;
        let found = self.peek(at.plus(place.saturating_mul(size_of(types, item) as i64)), Type(ty.0, item));
        found.ok_or_else(|| wrong("that is out of bounds, or has been freed"))
    }

    pub(crate) fn member(&self, Typed { value, ty }: Typed, name: &str) -> Option<Typed> {
        let (Ty::Record(record), Some(at)) = (ty.1, value.pointer()) else { return None };
        self.types(ty).record(record).fields.iter().find_map(|field| match self.field(at, ty.0, field)? {
            inner if field.anonymous => self.member(inner, name),
            found => (field.name == name).then_some(found),
        })
    }

    /// In `long`, or in `double` if either side is a float.
    fn calculate(&mut self, op: BinaryOp, sides: [Typed; 2]) -> Flow<Typed> {
        let are_floats = sides.map(|it| self.types(it.ty).unatomic(it.ty.1).is_floating());
        let (scalar, ty) = if are_floats.contains(&true) { (Scalar::F64, Ty::Double) } else { (Scalar::I64, Ty::Long) };
        let [left, right] = [0, 1].map(|side| match sides[side].value {
            value if scalar == Scalar::F64 && !are_floats[side] => {
                self.machine.map(value, |bits| (bits as i64 as f64).to_bits())
            }
            value => value,
        });
        Ok(match operator(op) {
            Ok(op) => Typed { value: self.machine.binary(op, scalar, left, right)?, ty: Type(0, ty) },
            Err(op) => Typed { value: self.machine.compare(op, scalar, left, right), ty: Type(0, Ty::Int) },
        })
    }

    pub(crate) fn evaluate(&mut self, expression: &Expr) -> Flow<Typed> {
        let mut truth = |expression: &Expr| self.evaluate(expression).map(|it| self.is_nonzero(it));
        Ok(match &expression.kind {
            ExprKind::Int(literal) => typed(literal.value as u64, Ty::Long),
            ExprKind::Char(literal) => typed(literal.value as u64, Ty::Char),
            ExprKind::Float(literal) => typed(literal.value.to_bits(), Ty::Double),
            ExprKind::Unary { op: UnaryOp::LogNot, operand } => typed((!truth(operand)?).into(), Ty::Int),
            ExprKind::Binary { op: BinaryOp::LogAnd, lhs, rhs } => typed((truth(lhs)? && truth(rhs)?).into(), Ty::Int),
            ExprKind::Binary { op: BinaryOp::LogOr, lhs, rhs } => typed((truth(lhs)? || truth(rhs)?).into(), Ty::Int),
            ExprKind::Conditional { cond, then_expr: Some(then_expr), else_expr } => {
                let chosen = if truth(cond)? { then_expr } else { else_expr };
                self.evaluate(chosen)?
            }
            ExprKind::Ident(name) => self.named(&name.name)?,
            ExprKind::Unary { op: UnaryOp::Deref, operand } => {
                self.evaluate(operand).and_then(|it| self.item(it, 0))?
            }
            ExprKind::Unary { op: UnaryOp::Minus, operand } => {
                self.evaluate(operand).and_then(|it| self.calculate(BinaryOp::Sub, [typed(0, Ty::Long), it]))?
            }
            ExprKind::Binary { op, lhs, rhs } => {
                let sides = [self.evaluate(lhs)?, self.evaluate(rhs)?];
                self.calculate(*op, sides)?
            }
            ExprKind::Index { base, index } => {
                let (base, index) = (self.evaluate(base)?, self.evaluate(index)?);
                self.machine.decided(index.value).and_then(|place| self.item(base, place as i64))?
            }
            ExprKind::Member { base, arrow, field } => {
                let base = self.evaluate(base).and_then(|it| if *arrow { self.item(it, 0) } else { Ok(it) })?;
                self.member(base, &field.name).ok_or_else(|| wrong(format!("that has no member '{}'", field.name)))?
            }
            _ => return Err(Stop::lacking("a call, a cast, an address or an assignment in such an expression")),
        })
    }
}
