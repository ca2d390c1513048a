//! The function that is being compiled: its ops, labels, slots and scopes.

use cinrs_core::SourceRange;
use cinrs_core::ir::{self, Body, Expr, LabelId, LoopId, ObjectId, SwitchId, Ty};
use rustc_hash::FxHashMap;

use super::{Linker, scalar_of, size_of};
use crate::front::Unit;
use crate::program::{Function, Manner, Op, Scalar, Slot, Type};

/// Until the function is finished, jumps name one of these in place of an op.
pub type Label = u32;

/// What has to be done on leaving a scope.
#[derive(Clone, Copy)]
pub enum Tidying<'a> {
    Forget(u32),
    End(u32),
    Call(&'a Expr),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Break(LoopId),
    Continue(LoopId),
    Switch(SwitchId),
    Goto(LabelId),
}

/// Where a jump out of a statement leads, and how many tidyings are left there.
#[derive(Clone, Copy)]
pub struct Destination {
    pub label: Label,
    pub tidyings: usize,
}

pub struct Builder<'a, 'b> {
    pub linker: &'a mut Linker<'b>,
    pub place: usize,
    pub unit: &'a Unit,
    pub code: Function,
    /// How it accesses memory, where nothing is atomic.
    pub manner: Manner,
    pub line: u32,
    labels: Vec<u32>,
    slots: FxHashMap<ObjectId, u32>,
    pub in_memory: Vec<ObjectId>,
    pub tidyings: Vec<Tidying<'a>>,
    pub exits: Vec<(Exit, Destination)>,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(linker: &'a mut Linker<'b>, place: usize, unit: &'a Unit) -> Self {
        let (code, line, labels, slots, in_memory, tidyings, exits) = Default::default();
        Self { linker, place, unit, code, manner: Manner::Quiet, line, labels, slots, in_memory, tidyings, exits }
    }

    pub fn types(&self) -> &'a ir::Types {
        &self.unit.ir.types
    }

    pub fn size(&self, ty: Ty) -> u32 {
        size_of(self.types(), ty).try_into().unwrap_or(u32::MAX)
    }

    pub fn is_aggregate(&self, ty: Ty) -> bool {
        ty.is_array() || ty.is_record()
    }

    pub fn scalar(&mut self, ty: Ty) -> Scalar {
        scalar_of(self.types(), ty).unwrap_or_else(|| {
            self.refuse(&format!("the type {}", self.types().name(ty)));
            Scalar::U64
        })
    }

    pub fn at(&mut self, range: SourceRange) {
        self.line = self.unit.source.line_at(range);
    }

    pub fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.lines.push(self.line);
        self.linker.instructions += 1;
    }

    pub fn emit_all(&mut self, ops: &[Op]) {
        ops.iter().for_each(|&op| self.emit(op));
    }

    pub fn refuse(&mut self, what: &str) {
        let text = self.linker.text(what);
        self.emit(Op::Unsupported(text));
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label as usize] = self.code.ops.len() as u32;
    }

    pub fn spare_slot(&mut self) -> u32 {
        self.code.slots.push(Slot::default());
        self.code.slots.len() as u32 - 1
    }

    pub fn slot(&mut self, id: ObjectId) -> (u32, Slot) {
        let number = self.slots.get(&id).copied().unwrap_or_else(|| {
            let is_in_memory = self.is_aggregate(self.unit.ir.object(id).ty) || self.in_memory.contains(&id);
            self.code.slots.push(Slot { site: Some(self.linker.site(self.place, id)), is_in_memory });
            self.code.slots.len() as u32 - 1
        });
        self.slots.insert(id, number);
        (number, self.code.slots[number as usize])
    }

    /// Size → nothing. The slot gets a new object, and one from an earlier round ends.
    pub fn allocate(&mut self, id: ObjectId) {
        let ((slot, _), site) = (self.slot(id), self.linker.site(self.place, id));
        self.emit_all(&[Op::End(slot), Op::Allocate(site), Op::SetLocal(slot), Op::Pop]);
    }

    /// Brings a variable to life for the rest of the scope, with no value.
    pub fn declare(&mut self, id: ObjectId) {
        let (object, (slot, Slot { site, is_in_memory })) = (self.unit.ir.object(id), self.slot(id));
        if !is_in_memory {
            self.emit(Op::Declare(slot, site.expect("a variable")));
        } else if !self.types().is_vm(object.ty) && !object.vla_storage {
            self.emit(Op::Constant(size_of(self.types(), object.ty)));
            self.allocate(id);
        }
        self.tidyings.push(if is_in_memory { Tidying::End(slot) } else { Tidying::Forget(slot) });
    }

    /// For a jump to where only so many tidyings are left.
    pub fn tidy_up(&mut self, left: usize) {
        for index in (left..self.tidyings.len()).rev() {
            match self.tidyings[index] {
                Tidying::Forget(slot) => self.emit(Op::Forget(slot)),
                Tidying::End(slot) => self.emit(Op::End(slot)),
                Tidying::Call(call) => self.effect(call),
            }
        }
    }

    pub fn scope(&mut self, work: impl FnOnce(&mut Self)) {
        let (tidyings, exits) = (self.tidyings.len(), self.exits.len());
        work(self);
        self.tidy_up(tidyings);
        self.tidyings.truncate(tidyings);
        self.exits.truncate(exits);
    }

    fn receive(&mut self, id: ObjectId) {
        let (ty, (slot, Slot { is_in_memory, .. })) = (self.unit.ir.object(id).ty, self.slot(id));
        if is_in_memory {
            let site = self.linker.site(self.place, id);
            self.emit_all(&[Op::Constant(self.size(ty).into()), Op::Allocate(site), Op::Pick(0), Op::Local(slot)]);
            self.store_value(ty, Manner::Quiet);
            self.emit_all(&[Op::Pop, Op::SetLocal(slot), Op::Pop]);
            self.tidyings.push(Tidying::End(slot));
        }
    }

    /// `in_memory` gains the variables whose address it takes.
    pub fn function(mut self, function: &'a ir::Function, in_memory: &mut Vec<ObjectId>) -> Function {
        let is_marked = |mark: &str| function.section.as_deref() == Some(mark);
        self.at(function.range);
        self.in_memory = std::mem::take(in_memory);
        self.manner = if is_marked("internal") { Manner::Quiet } else { Manner::Plain };
        self.code = Function {
            name: function.name.clone(),
            is_user: self.place != self.linker.library(),
            is_daemon: is_marked("tessera.daemon") && !self.linker.program.submission.contains(self.line),
            line: self.line,
            parameters: function.params.len() as u32,
            is_variadic: function.sig.variadic,
            result: (!function.sig.ret.is_void()).then_some(Type(self.place, function.sig.ret)),
            ..Function::default()
        };
        function.params.iter().for_each(|&id| _ = self.slot(id));
        if function.sig.variadic {
            self.spare_slot();
        }
        function.params.iter().for_each(|&id| self.receive(id));
        match function.body.as_ref().expect("a definition") {
            Body::Structured(body) => body.iter().for_each(|statement| self.statement(statement)),
            Body::Cfg(graph) => self.graph(graph),
        }
        self.leave(None);
        *in_memory = std::mem::take(&mut self.in_memory);
        self.finish()
    }

    /// The function that gives this static its first value.
    pub fn initializer(mut self, number: u32, value: &'a Expr) -> Function {
        self.at(value.range);
        self.emit(Op::Static(number));
        self.initialize(value, 0);
        self.emit(Op::Return);
        self.finish()
    }

    pub fn text_initializer(mut self, number: u32, text: &ir::StrData) -> Function {
        let scalar = self.scalar(text.elem);
        let bytes: Vec<_> =
            text.values.iter().flat_map(|it| it.to_le_bytes().into_iter().take(scalar.size())).collect();
        let (words, rest) = bytes.as_chunks();
        let words = words.iter().map(|&word| (u64::from_le_bytes(word), Scalar::U64));
        self.emit(Op::Static(number));
        for (bits, scalar) in words.chain(rest.iter().map(|&byte| (byte.into(), Scalar::U8))) {
            let next = Op::Offset(scalar.size() as u32);
            self.emit_all(&[Op::Pick(0), Op::Constant(bits), Op::Store(scalar, Manner::Quiet), Op::Pop, next]);
        }
        self.emit(Op::Return);
        self.finish()
    }

    fn finish(mut self) -> Function {
        let resolve = |target: &mut u32| *target = self.labels[*target as usize];
        for op in &mut self.code.ops {
            if let Op::Jump(target) | Op::JumpIf(_, target) = op {
                resolve(target);
            }
        }
        for table in &mut self.code.switches {
            table.cases.iter_mut().map(|case| &mut case.2).chain([&mut table.otherwise]).for_each(resolve);
        }
        self.code
    }
}
