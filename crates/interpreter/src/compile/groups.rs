//! `except*`. The library's `_Remainder` keeps what the clauses have yet to match, and what they have raised.

use ruff_python_ast::{ExceptHandler, ExceptHandlerExceptHandler};

use super::control::Block;
use super::{Compiled, Compiler};
use crate::bytecode::Op;
use crate::library;

impl<'a> Compiler<'a> {
    /// Starts with the exception being handled, and pops it unless something is left to raise.
    pub(super) fn group_clauses(&mut self, clauses: &'a [ExceptHandler]) -> Compiled {
        self.machine.extend_builtins(library::GROUPS);
        self.emit(Op::LoadException);
        self.apply_helper("_Remainder", 1);
        for ExceptHandler::ExceptHandler(clause) in clauses {
            self.at(clause, |compiler| compiler.group_clause(clause))?;
        }
        self.apply_helper("_raise_remainder", 1);
        [Op::Pop; 2].into_iter().for_each(|op| self.emit(op));
        Ok(())
    }

    fn group_clause(&mut self, clause: &'a ExceptHandlerExceptHandler) -> Compiled {
        let Some(class) = &clause.type_ else {
            return self.syntax_error("expected one or more exception types", clause);
        };
        self.emit(Op::Copy(1));
        self.expression(class)?;
        self.apply_helper("_take_matching", 2);
        let mismatch = self.jump_if(false);

        // Raising the match makes it the exception that the body handles.
        let matched = self.jump(Op::Try(0));
        self.emit(Op::Copy(2));
        self.apply_helper("_raise_match", 1);
        self.land([matched]);
        if let Some(name) = &clause.name {
            self.emit(Op::LoadException);
            self.store(name);
        }
        let raised = self.jump(Op::Try(0));
        self.block(Block::GroupClause, |compiler| compiler.body(&clause.body))?;
        let done = self.jump(Op::Jump(0));
        self.land([raised]);
        [Op::Copy(3), Op::LoadException].into_iter().for_each(|op| self.emit(op));
        self.apply_helper("_note_raised", 2);
        self.emit(Op::Pop);

        self.land([done]);
        [Op::Pop; 2].into_iter().for_each(|op| self.emit(op));
        if let Some(name) = &clause.name {
            self.forget(name);
        }
        self.land([mismatch]);
        Ok(())
    }
}
