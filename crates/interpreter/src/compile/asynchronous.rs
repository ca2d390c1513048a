//! `await`, and loops that may be `async`. A coroutine is a generator inside, so awaiting is `yield from`.

use ruff_python_ast::Expr;

use super::unit::Jump;
use super::{Compiled, Compiler};
use crate::bytecode::Op;
use crate::value::Value;

impl Compiler<'_> {
    /// Replaces the top of the stack with the result of awaiting it.
    pub(super) fn await_operand(&mut self) {
        self.apply_helper("_awaited", 1);
        self.delegate();
    }

    /// An async generator's frame also passes on what its awaits yield, so it marks its own items.
    pub(super) fn mark_yielded(&mut self) {
        if self.scopes.all[self.unit.scope].is_async {
            self.apply_helper("_Item", 1);
        }
    }

    /// Pushes the two operands of a loop.
    pub(super) fn begin_loop(&mut self, iterable: &Expr, is_async: bool) -> Compiled {
        if !is_async {
            return self.iterable(iterable);
        }
        self.call_helper("_begin_async_for", 1, |compiler| compiler.expression(iterable))?;
        self.constant(Value::None);
        Ok(())
    }

    /// As `Op::Next`: pushes the next item, or pops the loop's operands and takes the jump that this returns.
    pub(super) fn next_item(&mut self, is_async: bool) -> Jump {
        if !is_async {
            return self.jump(Op::Next(0));
        }
        let handler = self.jump(Op::Try(0));
        self.emit(Op::Copy(3));
        self.apply_helper("anext", 1);
        self.await_operand();
        [Op::Swap(2), Op::Pop].into_iter().for_each(|op| self.emit(op));
        let has_item = self.jump(Op::Jump(0));

        self.land([handler]);
        self.load_helper("StopAsyncIteration");
        self.emit(Op::MatchException);
        let has_ended = self.jump_if(true);
        self.emit(Op::RaiseAgain);
        self.land([has_ended]);
        [Op::Pop; 3].into_iter().for_each(|op| self.emit(op));
        let exit = self.jump(Op::Jump(0));
        self.land([has_item]);
        exit
    }
}
