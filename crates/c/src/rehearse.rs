//! Runs a thread one op at a time, and says what each is about to do.

use cinrs_core::ir::Ty;
use tessera_kernel::guest::{Os, Position, Rehearse, Resumption, Variable};

use crate::C;
use crate::machine::Pointer;
use crate::program::{Op, Scalar, Site, Storage, Type};
use crate::run::End;
use crate::show::Typed;

/// The op says only how the value lies in memory.
fn type_of(scalar: Scalar) -> Ty {
    match scalar {
        Scalar::I8 => Ty::SChar,
        Scalar::U8 => Ty::UChar,
        Scalar::I16 => Ty::Short,
        Scalar::U16 => Ty::UShort,
        Scalar::I32 => Ty::Int,
        Scalar::U32 => Ty::UInt,
        Scalar::I64 => Ty::Long,
        Scalar::U64 => Ty::ULong,
        Scalar::F32 => Ty::Float,
        Scalar::F64 => Ty::Double,
        Scalar::Pointer => Ty::VaList,
    }
}

impl C {
    /// What the operand points to that has so many above it, unless that is the thread's own.
    fn outer_place(&self, above: u32) -> Option<(Pointer, &Site)> {
        let at = self.machine.operands(above + 1)[0].pointer()?;
        let object = &self.machine.objects[at.object as usize];
        let site = self.machine.site_of(object.origin);
        (object.is_shared || site.storage == Storage::Static).then_some((at, site))
    }
}

impl Rehearse for C {
    fn begin(&mut self, resumption: Resumption, os: &mut dyn Os) -> bool {
        self.deliver(resumption, os).err().and_then(|stop| self.absorb(stop, os)).is_none()
    }

    fn advance(&mut self, os: &mut dyn Os) -> bool {
        matches!(self.run_for(1, os), End::OutOfFuel)
    }

    fn save_midway(&mut self, os: &mut dyn Os) {
        self.save(true, None, os);
    }

    fn position(&self) -> Option<Position> {
        let (top, op) = (&self.machine.thread.top, self.machine.next_op());
        let is_tidying =
            matches!(op, Op::Forget(_) | Op::End(_) | Op::Pop) || matches!(op, Op::Jump(target) if target > top.pc);
        Some(Position {
            depth: self.machine.thread.callers.len() + 1,
            function: top.function,
            is_function_start: top.pc == 0,
            line: (self.machine.function(top).is_user && !is_tidying).then(|| self.machine.line_of(top)),
            is_loop_end: matches!(op, Op::Jump(target) if target <= top.pc),
            is_return: matches!(op, Op::Return),
        })
    }

    fn frame(&self, depth: usize) -> Option<(String, u32)> {
        let frame = self.machine.thread.frames().nth(depth).filter(|frame| self.machine.function(frame).is_user)?;
        Some((self.machine.function(frame).name.clone(), self.machine.line_of(frame)))
    }

    fn arguments(&mut self) -> Vec<String> {
        let top = &self.machine.thread.top;
        let parameters = self.locals(top).into_iter().take(self.machine.function(top).parameters as usize);
        parameters.map(|parameter| self.show(parameter.1)).collect()
    }

    fn next_result(&mut self) -> Option<String> {
        let ty = self.machine.function(&self.machine.thread.top).result;
        matches!(self.machine.next_op(), Op::Return)
            .then(|| ty.map_or("void".into(), |ty| self.show(Some(Typed { value: self.machine.operands(1)[0], ty }))))
    }

    fn next_read(&mut self) -> Option<Variable> {
        let Op::Load(scalar, _) = self.machine.next_op() else { return None };
        let (top, (at, _)) = (&self.machine.thread.top, self.outer_place(0)?);
        Some(Variable::new(
            self.machine.function(top).name_at(top.pc)?,
            self.show(self.peek(at, Type(0, type_of(scalar)))),
        ))
    }

    fn next_use(&mut self) -> Option<(String, Option<String>)> {
        let (scalar, is_write) = match self.machine.next_op() {
            Op::Load(scalar, _) => (scalar, false),
            Op::Store(scalar, _) => (scalar, true),
            _ => return None,
        };
        let at = self.outer_place(is_write.into()).filter(|it| self.machine.objects[it.0.object as usize].is_shared)?.0;
        let (label, ty) = self.known(at.object)?;
        let name = label + &self.part_at(at, ty, Some(scalar.size() as u64));
        if is_write {
            return Some((name, None));
        }
        let found = self.peek(at, Type(0, type_of(scalar)))?;
        let text = match found.value.pointer() {
            Some(to) => self.known(to.object).map(|(label, ty)| {
                if to.offset == 0 { label } else { format!("&{label}{}", self.part_at(to, ty, None)) }
            })?,
            None => self.show(Some(found)),
        };
        // What a name has always stood for is no news.
        (text != name).then_some((name, Some(text)))
    }

    fn lines_of_functions(&self) -> Vec<u32> {
        let functions = self.machine.program.functions.iter().filter(|it| it.is_user);
        let functions = functions.filter(|it| self.properties.iter().all(|property| property.line != it.line));
        // The last two ops are the return that is added to every function.
        let mut lines: Vec<_> = functions.flat_map(|it| &it.lines[..it.lines.len() - 2]).copied().collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}
