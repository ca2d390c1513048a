//! Atomic operations. An update is a locked load and a quiet store, with no switch point between them.

use cinrs_core::SourceRange;
use cinrs_core::ir::{AtomicExpr, AtomicOp, AtomicRmw, BinOp, CmpOp, MemOrder};

use super::builder::Builder;
use super::names::name_of_pointee;
use crate::program::{Manner, Op, Scalar};

impl<'a> Builder<'a, '_> {
    pub fn atomic(&mut self, atomic: &'a AtomicExpr, range: SourceRange) {
        let is_strong = atomic.success == MemOrder::SeqCst;
        let Some(pointer) = &atomic.ptr else {
            return match atomic.op {
                AtomicOp::Fence { signal: false } if is_strong => self.call_library("__fence", 0),
                AtomicOp::Fence { signal: false } => {
                    self.linker.program.has_weak_orders = true;
                    let orders_stores = matches!(atomic.success, MemOrder::Release | MemOrder::AcqRel);
                    if orders_stores { self.call_library("__store_fence", 0) } else { self.emit(Op::Constant(0)) }
                }
                _ => self.emit(Op::Constant(0)),
            };
        };
        // `atomic_init` is relaxed, and no weaker for it.
        self.linker.program.has_weak_orders |=
            !is_strong && !self.unit.source.spelling(range).starts_with("atomic_init");
        let is_byte = matches!(atomic.op, AtomicOp::TestAndSet | AtomicOp::Clear);
        let scalar = if is_byte { Scalar::U8 } else { self.scalar(atomic.value_ty) };
        let access = |it: &mut Self, op: Op| {
            it.name(|ir| name_of_pointee(ir, pointer));
            it.emit(op);
        };
        self.value(pointer);
        if atomic.op == AtomicOp::Load {
            return access(self, Op::Load(scalar, Manner::Relaxed));
        }
        match &atomic.value {
            Some(value) => self.value(value),
            None => self.emit(Op::Constant((atomic.op == AtomicOp::TestAndSet).into())),
        }
        if let AtomicOp::Store | AtomicOp::Clear = atomic.op {
            let manner = match atomic.success {
                MemOrder::SeqCst => Manner::Locked,
                MemOrder::Relaxed => Manner::Relaxed,
                _ => Manner::Release,
            };
            return access(self, Op::Store(scalar, manner));
        }

        // From here on the stack has the pointer, the operand, perhaps what is expected, and then the old value.
        let mut below = 2;
        if let Some(expected) = &atomic.expected {
            self.value(expected);
            below += 1;
            if let AtomicOp::CompareExchange { .. } = atomic.op {
                self.emit(Op::Pick(0));
                self.name(|ir| name_of_pointee(ir, expected));
                self.emit(Op::Load(scalar, self.manner));
                below += 1;
            }
        }
        self.emit(Op::Pick(below - 1));
        access(self, Op::Load(scalar, Manner::Locked));
        let store_operand = |it: &mut Self| {
            it.emit_all(&[Op::Pick(below), Op::Pick(below)]);
            access(it, Op::Store(scalar, Manner::Quiet));
            it.emit(Op::Pop);
        };
        match atomic.op {
            AtomicOp::Rmw { op, returns_new } => {
                self.emit_all(&[Op::Pick(2), Op::Pick(1), Op::Pick(3)]);
                self.combine(op, atomic, scalar);
                access(self, Op::Store(scalar, Manner::Quiet));
                self.emit(if returns_new { Op::Collapse(1) } else { Op::Pop });
            }
            AtomicOp::CompareExchange { .. } | AtomicOp::SyncCompareSwap { .. } => {
                let (differs, end) = (self.label(), self.label());
                let gives_old = atomic.op == AtomicOp::SyncCompareSwap { value_is_old: true };
                let give = |it: &mut Self, has_swapped: u64| {
                    it.emit_all(&[Op::Constant(has_swapped), if gives_old { Op::Pop } else { Op::Collapse(1) }]);
                };
                self.emit_all(&[Op::Pick(1), Op::Pick(1), Op::Compare(CmpOp::Eq, scalar), Op::JumpIf(false, differs)]);
                store_operand(self);
                give(self, 1);
                self.emit(Op::Jump(end));
                self.bind(differs);
                if let AtomicOp::CompareExchange { .. } = atomic.op {
                    self.emit_all(&[Op::Pick(2), Op::Pick(1), Op::Store(scalar, self.manner), Op::Pop]);
                }
                give(self, 0);
                self.bind(end);
            }
            _ => store_operand(self),
        }
        self.emit(Op::Collapse(below));
    }

    /// Old value, operand → new value, which wraps round.
    fn combine(&mut self, op: AtomicRmw, atomic: &AtomicExpr, scalar: Scalar) {
        let binary = match op {
            AtomicRmw::Add | AtomicRmw::Sub if atomic.value_ty.is_pointer() => {
                // The front end has turned the operand into bytes.
                return self.emit(Op::Advance(if op == AtomicRmw::Add { 1 } else { -1 }));
            }
            AtomicRmw::Add => BinOp::Add,
            AtomicRmw::Sub => BinOp::Sub,
            AtomicRmw::And | AtomicRmw::Nand => BinOp::BitAnd,
            AtomicRmw::Or => BinOp::BitOr,
            AtomicRmw::Xor => BinOp::BitXor,
        };
        let wide = if scalar.is_float() { scalar } else { Scalar::U64 };
        self.emit(Op::Binary(binary, wide));
        if op == AtomicRmw::Nand {
            self.emit_all(&[Op::Constant(u64::MAX), Op::Binary(BinOp::BitXor, wide)]);
        }
        self.emit(Op::Convert(wide, scalar));
    }
}
