//! Calls, variable arguments, and gcc's builtins.

use cinrs_core::ir::{BinOp, BuiltinOp, Callee, CmpOp, Expr, ExprKind, FloatOrder, FuncId, Place, Ty};

use super::Item;
use super::builder::Builder;
use super::places::Target;
use crate::front::TARGET;
use crate::program::{Manner, Op, Scalar, Site};

impl<'a> Builder<'a, '_> {
    /// From the last to the first, as gcc does on x86-64.
    fn arguments(&mut self, arguments: &'a [Expr]) -> u32 {
        arguments.iter().rev().for_each(|argument| self.value(argument));
        if arguments.len() > 1 {
            self.emit(Op::Reverse(arguments.len() as u32));
        }
        arguments.len() as u32
    }

    pub fn is_join(&self, id: FuncId) -> bool {
        self.unit.ir.function(id).name == "pthread_join"
    }

    pub fn call(&mut self, callee: &'a Callee, arguments: &'a [Expr]) {
        let count = self.arguments(arguments);
        let is_null = |it: &Expr| matches!(it.kind, ExprKind::Zeroed | ExprKind::Int(0));
        if let Callee::Direct(id) = callee {
            self.linker.program.joins_for_results |= self.is_join(*id) && !arguments.get(1).is_some_and(is_null);
        }
        let op = match callee {
            Callee::Indirect(pointer) => {
                self.value(pointer);
                Op::CallPointer(count)
            }
            Callee::Direct(id) => match &*self.unit.ir.function(*id).name {
                name if !self.code.is_user
                    && let Some(name) = name.strip_prefix("__sys_") =>
                {
                    Op::System(self.linker.text(name), count)
                }
                name if !self.code.is_user
                    && let Some(name) = name.strip_prefix("__native_") =>
                {
                    Op::Native(self.linker.text(name), count, self.manner)
                }
                _ => Op::Call(self.linker.function(self.place, *id), count),
            },
        };
        self.emit(op);
    }

    /// Its arguments are on the stack.
    pub fn call_library(&mut self, name: &str, count: u32) {
        let Some((unit, Item::Function(id))) = self.linker.symbols.find(self.linker.library(), name) else {
            unreachable!("the library has {name}")
        };
        let function = self.linker.function(unit, id);
        self.emit(Op::Call(function, count));
    }

    /// `rand() % n` is a choice among n values, where `rand()` alone would have too many. Says whether this is one.
    pub fn draw(&mut self, op: BinOp, mut left: &'a Expr, right: &'a Expr) -> bool {
        while let ExprKind::Cast(inner) = &left.kind
            && left.ty.bits(TARGET) >= 32
        {
            left = inner;
        }
        let ExprKind::Call { callee: Callee::Direct(id), args } = &left.kind else { return false };
        let name = &self.unit.ir.function(*id).name;
        let is_draw = matches!(&**name, "rand" | "random" | "rand_r" | "lrand48")
            && self.unit.ir.function(*id).body.is_none()
            && self.linker.symbols.find(self.place, name).is_some_and(|it| it.0 == self.linker.library());
        match (op, &right.kind) {
            (BinOp::Rem, _) if is_draw => self.value(right),
            (BinOp::BitAnd, &ExprKind::Int(mask @ 0..0x7fff_ffff)) if is_draw && mask & (mask + 1) == 0 => {
                self.emit(Op::Constant(mask as u64 + 1));
            }
            _ => return false,
        }
        args.iter().for_each(|argument| self.effect(argument));
        self.call_library("__draw_below", 1);
        true
    }

    /// A `va_list` points to the next argument, and each takes up eight bytes.
    pub fn next_argument(&mut self, list: &'a Place, ty: Ty) {
        let target = self.target(list, true);
        let depth = target.depth();
        if let Target::Memory(_) = target {
            self.emit(Op::Pick(0));
        }
        self.load(target, self.manner);
        (0..=depth).for_each(|_| self.emit(Op::Pick(depth)));
        self.emit(Op::Offset(8));
        self.store(target, self.manner);
        self.emit_all(&[Op::Pop, Op::Collapse(depth), Op::Load(Scalar::Pointer, Manner::Quiet)]);
        if ty.is_integer() {
            let scalar = self.scalar(ty);
            self.emit(Op::Convert(Scalar::Pointer, scalar));
        }
    }

    pub fn builtin(&mut self, op: BuiltinOp, arguments: &'a [Expr]) {
        arguments.iter().for_each(|argument| self.value(argument));
        match (op, arguments) {
            (BuiltinOp::Discard, _) => self.emit_all(&[Op::Constant(0), Op::Collapse(arguments.len() as u32)]),
            (BuiltinOp::Alloca, _) => self.emit(Op::Allocate(Site::TEMPORARY)),
            (BuiltinOp::Copysign, _) => self.call_library("copysign", 2),
            (BuiltinOp::FloatOrder(order), _) => match order {
                FloatOrder::Greater => self.emit(Op::Compare(CmpOp::Gt, Scalar::F64)),
                FloatOrder::GreaterEqual => self.emit(Op::Compare(CmpOp::Ge, Scalar::F64)),
                FloatOrder::Less => self.emit(Op::Compare(CmpOp::Lt, Scalar::F64)),
                FloatOrder::LessEqual => self.emit(Op::Compare(CmpOp::Le, Scalar::F64)),
                FloatOrder::LessGreater | FloatOrder::Unordered => self.refuse("this comparison of floats"),
            },
            (BuiltinOp::Overflow(arithmetic) | BuiltinOp::OverflowP(arithmetic), [left, right, result]) => {
                let pointee = self.types().pointee(result.ty).filter(|_| matches!(op, BuiltinOp::Overflow(_)));
                let (signs, scalar) =
                    ([left, right].map(|it| it.ty.is_signed(TARGET)), self.scalar(pointee.unwrap_or(result.ty)));
                self.emit_all(&[Op::Pick(2), Op::Pick(2), Op::Checked(arithmetic, signs, scalar)]);
                if pointee.is_some() {
                    self.emit_all(&[Op::Pick(2), Op::Pick(2), Op::Store(scalar, self.manner), Op::Pop]);
                }
                self.emit(Op::Collapse(4));
            }
            (BuiltinOp::ComplexProj, _) | (_, [] | [_, _, ..]) => self.refuse("this builtin"),
            (_, [operand]) => {
                let scalar = self.scalar(operand.ty);
                self.emit(Op::Builtin(op, scalar));
            }
        }
    }
}
