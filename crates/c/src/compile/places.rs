//! Addresses, loads, stores and initialisers.

use cinrs_core::ir::{self, BinOp, Expr, ExprKind, ObjectId, Place, PlaceKind, Ty, VmDim};

use super::builder::Builder;
use super::names::name_of_place;
use super::size_of;
use crate::program::{Bits, Manner, Op, Scalar, Site};

/// A place that is ready to be read or written. Unless it is a slot, its address is on the stack.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Slot(u32),
    Memory(&'a Place),
}

impl Target<'_> {
    /// How many operands it takes up.
    pub fn depth(self) -> u32 {
        matches!(self, Self::Memory(_)).into()
    }
}

/// Its first byte, and its bits from there.
pub fn position_of(field: &ir::Field) -> (u32, Option<Bits>) {
    let Some(bits) = &field.bits else { return (field.offset as u32, None) };
    let (shift, width) = ((bits.bit_offset % 8) as u8, bits.width.min(64) as u8);
    ((bits.bit_offset / 8) as u32, Some(Bits { shift, width, is_signed: bits.signed }))
}

impl<'a> Builder<'a, '_> {
    pub fn target(&mut self, place: &'a Place, may_change: bool) -> Target<'a> {
        match place.kind {
            PlaceKind::Object(id) if self.unit.ir.object(id).storage != ir::Storage::Automatic => {
                self.static_address(id, may_change);
            }
            PlaceKind::Object(id) if !self.slot(id).1.is_in_memory => return Target::Slot(self.slot(id).0),
            _ => self.address(place),
        }
        Target::Memory(place)
    }

    fn static_address(&mut self, id: ObjectId, may_change: bool) {
        let object = self.unit.ir.object(id);
        let Some(number) = self.linker.static_object(self.place, id) else {
            return self.refuse(&format!("the variable {}", object.name));
        };
        let lines = &mut self.linker.program.statics[number as usize].changed_on;
        lines.extend((may_change && !lines.contains(&self.line)).then_some(self.line));
        self.emit(if object.storage.is_thread_local() { Op::ThreadLocal(number) } else { Op::Static(number) });
    }

    fn local_address(&mut self, id: ObjectId) {
        let (slot, kind) = self.slot(id);
        if !kind.is_in_memory && !self.in_memory.contains(&id) {
            self.in_memory.push(id);
        }
        self.emit(Op::Local(slot));
    }

    pub fn address(&mut self, place: &'a Place) {
        match &place.kind {
            PlaceKind::Object(id) if self.unit.ir.object(*id).storage == ir::Storage::Automatic => {
                self.local_address(*id)
            }
            PlaceKind::Object(id) => self.static_address(*id, true),
            PlaceKind::Deref(pointer) => self.value(pointer),
            PlaceKind::Index { base, index } => {
                self.value(base);
                self.value(index);
                self.advance(base.ty, false);
            }
            PlaceKind::Field { base, record, index } => {
                self.address(base);
                self.offset(position_of(&self.types().record(*record).fields[*index]).0);
            }
            PlaceKind::Str(id) => {
                let number = self.linker.static_text(self.place, *id);
                self.emit(Op::Static(number));
            }
            PlaceKind::Temporary(value) if self.is_aggregate(value.ty) => self.value(value),
            PlaceKind::Temporary(value) => self.temporary(value),
            PlaceKind::CompoundLiteral { object, init } => {
                self.local_address(*object);
                self.emit(Op::Pick(0));
                self.value(init);
                self.store_value(init.ty, self.manner);
                self.emit(Op::Pop);
            }
            PlaceKind::ComplexPart { .. } => self.refuse("complex numbers"),
        }
    }

    fn offset(&mut self, bytes: u32) {
        if bytes > 0 {
            self.emit(Op::Offset(bytes));
        }
    }

    /// Multiplies or divides the top by the lengths of the pointee that vary. Gives the rest of the pointee's size.
    pub fn scale(&mut self, pointer: Ty, op: BinOp) -> i64 {
        let pointee = self.types().pointee(pointer).unwrap_or(Ty::Char);
        let mut fixed = size_of(self.types(), self.types().vm_step_ty(pointee));
        for dimension in self.types().vm_dims(pointee) {
            match dimension {
                VmDim::Fixed(length) => fixed = fixed.saturating_mul(length),
                VmDim::Len(id) => {
                    let slot = self.slot(id).0;
                    self.emit_all(&[Op::Local(slot), Op::Binary(op, Scalar::I64)]);
                }
                VmDim::Unknown => self.refuse("an array whose length is not given"),
            }
        }
        fixed.min(u32::MAX.into()) as i64
    }

    /// Pointer, count → pointer.
    pub fn advance(&mut self, pointer: Ty, goes_back: bool) {
        let stride = self.scale(pointer, BinOp::Mul);
        self.emit(Op::Advance(if goes_back { -stride } else { stride }));
    }

    fn bits_of(&self, place: &Place) -> Option<Bits> {
        let PlaceKind::Field { record, index, .. } = place.kind else { return None };
        position_of(&self.types().record(record).fields[index]).1
    }

    /// For the next op.
    pub fn name(&mut self, name: impl FnOnce(&ir::Program) -> String) {
        if self.code.is_user {
            self.code.names.push((self.code.ops.len() as u32, name(&self.unit.ir)));
        }
    }

    /// `atomic` is the manner if the place is `_Atomic`.
    fn prepare(&mut self, place: &Place, atomic: Manner) -> Manner {
        self.at(place.range);
        self.name(|ir| name_of_place(ir, place));
        if place.ty.is_atomic() { atomic } else { self.manner }
    }

    pub fn load(&mut self, target: Target, atomic: Manner) {
        let place = match target {
            Target::Slot(slot) => return self.emit(Op::Local(slot)),
            Target::Memory(place) => place,
        };
        let manner = self.prepare(place, atomic);
        let op = match self.bits_of(place) {
            Some(bits) => Op::LoadBits(bits),
            None if self.is_aggregate(place.ty) => Op::Clone(self.size(place.ty), manner),
            None => Op::Load(self.scalar(place.ty), manner),
        };
        self.emit(op);
    }

    /// The value is on top, and stays.
    pub fn store(&mut self, target: Target, atomic: Manner) {
        let place = match target {
            Target::Slot(slot) => return self.emit(Op::SetLocal(slot)),
            Target::Memory(place) => place,
        };
        let manner = self.prepare(place, atomic);
        match self.bits_of(place) {
            Some(bits) => self.emit(Op::StoreBits(bits)),
            None => self.store_value(place.ty, manner),
        }
    }

    /// Pointer, value → value.
    pub fn store_value(&mut self, ty: Ty, manner: Manner) {
        let op =
            if self.is_aggregate(ty) { Op::Copy(self.size(ty), manner) } else { Op::Store(self.scalar(ty), manner) };
        self.emit(op);
    }

    /// A pointer to a new object with this value.
    pub fn temporary(&mut self, value: &'a Expr) {
        self.emit_all(&[Op::Constant(size_of(self.types(), value.ty)), Op::Allocate(Site::TEMPORARY), Op::Zero]);
        self.initialize(value, 0);
    }

    /// The pointer on top stays. A scalar that it points to need not be zero beforehand.
    pub fn initialize_even_to_zero(&mut self, value: &'a Expr) {
        if self.is_aggregate(value.ty) { self.initialize(value, 0) } else { self.put(value, 0, None) }
    }

    /// Fills in what lies at an offset from the pointer on top, which stays. All there is zero so far.
    pub fn initialize(&mut self, value: &'a Expr, offset: u32) {
        let item_size = self.types().elem(value.ty).map_or(0, |item| self.size(item));
        let offsets = (0..).map(move |place: u32| offset.saturating_add(place.saturating_mul(item_size)));
        match &value.kind {
            _ if is_zero(value) => {}
            ExprKind::ArrayLit(items) => items.iter().zip(offsets).for_each(|(item, at)| self.initialize(item, at)),
            ExprKind::ArrayRepeat { value, len } => {
                for at in offsets.take(*len as usize) {
                    if self.linker.instructions <= crate::limits::INSTRUCTIONS_IN_PROGRAM {
                        self.initialize(value, at);
                    }
                }
            }
            ExprKind::RecordLit { record, fields } => {
                let members = fields.iter().zip(&self.types().record(*record).fields);
                members.for_each(|(value, field)| self.initialize_field(value, field, offset));
            }
            ExprKind::UnionLit { record, index, value } => {
                self.initialize_field(value, &self.types().record(*record).fields[*index], offset);
            }
            _ => self.put(value, offset, None),
        }
    }

    fn initialize_field(&mut self, value: &'a Expr, field: &ir::Field, offset: u32) {
        match position_of(field) {
            (start, None) => self.initialize(value, offset.saturating_add(start)),
            (start, bits) => self.put(value, offset.saturating_add(start), bits),
        }
    }

    fn put(&mut self, value: &'a Expr, offset: u32, bits: Option<Bits>) {
        self.emit(Op::Pick(0));
        self.offset(offset);
        self.value(value);
        match bits {
            Some(bits) => self.emit(Op::StoreBits(bits)),
            None => self.store_value(value.ty, self.manner),
        }
        self.emit(Op::Pop);
    }
}

fn is_zero(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::ArrayRepeat { value, .. } => is_zero(value),
        kind => matches!(kind, ExprKind::Zeroed | ExprKind::Int(0)),
    }
}
