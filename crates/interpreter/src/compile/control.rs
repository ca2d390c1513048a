//! Branches, loops, `try` and `with`, and the ways out of them.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::scopes::Kind;
use super::unit::Jump;
use super::variables::Defines;
use super::{Compiled, Compiler};
use crate::bytecode::{Asynchrony, Op};
use crate::value::Value;

/// What `break`, `continue` and `return` have to undo on their way out.
pub enum Block<'a> {
    Loop {
        head: u32,
        line: u32,
        operands: u32,
        breaks: Vec<Jump>,
    },
    /// A value on the stack: a handler, an exception being handled, or a result that waits for a `finally`.
    Operand,
    /// A handler on the stack, and a body to run.
    Finally(&'a [Stmt]),
    /// A handler on the stack, and the name of an exception to delete.
    Named(&'a str),
    /// A bound `__exit__` or `__aexit__`, and a handler, on the stack.
    With {
        line: u32,
        is_async: bool,
    },
    /// The body of an `except*`, which nothing may jump out of.
    GroupClause,
}

impl<'a> Compiler<'a> {
    /// Jumps where the test's truth is `wanted`, asking each operand for its truth once only.
    pub(super) fn branch(&mut self, test: &Expr, wanted: bool) -> Compiled<Vec<Jump>> {
        match test {
            Expr::BooleanLiteral(literal) if literal.value != wanted => {
                self.emit(Op::Jump(self.here() + 1));
                Ok(Vec::new())
            }
            Expr::UnaryOp(not) if not.op == ast::UnaryOp::Not => self.branch(&not.operand, !wanted),
            Expr::BoolOp(chain) => {
                let decisive = chain.op == ast::BoolOp::Or;
                let (last, others) = chain.values.split_last().expect("two operands or more");
                let mut decided = Vec::new();
                for operand in others {
                    decided.extend(self.branch(operand, decisive)?);
                }
                let mut jumps = self.branch(last, wanted)?;
                if decisive == wanted {
                    jumps.extend(decided)
                } else {
                    self.land(decided)
                }
                Ok(jumps)
            }
            _ => {
                self.expression(test)?;
                Ok(vec![self.jump_if(wanted)])
            }
        }
    }

    pub(super) fn conditional(&mut self, statement: &'a ast::StmtIf) -> Compiled {
        let clauses = statement.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        let mut ends = Vec::new();
        for (test, body) in [(Some(&*statement.test), &statement.body)].into_iter().chain(clauses) {
            let skips = test.map(|test| self.at(test, |it| it.branch(test, false))).transpose()?;
            self.body(body)?;
            if test.is_some() && !statement.elif_else_clauses.is_empty() {
                ends.push(self.jump(Op::Jump(0)));
            }
            self.land(skips.unwrap_or_default());
        }
        self.land(ends);
        Ok(())
    }

    pub(super) fn while_loop(&mut self, statement: &'a ast::StmtWhile) -> Compiled {
        let head = self.here();
        let exits = self.branch(&statement.test, false)?;
        self.loop_body(head, 0, exits, &statement.body, &statement.orelse)
    }

    pub(super) fn for_loop(&mut self, statement: &'a ast::StmtFor) -> Compiled {
        self.begin_loop(&statement.iter, statement.is_async)?;
        let head = self.here();
        let exit = self.next_item(statement.is_async);
        self.assign(&statement.target, Defines::Ignore)?;
        self.loop_body(head, 2, vec![exit], &statement.body, &statement.orelse)
    }

    fn loop_body(
        &mut self,
        head: u32,
        operands: u32,
        exits: Vec<Jump>,
        body: &'a [Stmt],
        orelse: &'a [Stmt],
    ) -> Compiled {
        let line = self.line;
        let Block::Loop { breaks, .. } =
            self.block(Block::Loop { head, line, operands, breaks: Vec::new() }, |it| it.body(body))?
        else {
            unreachable!("the block that was pushed")
        };
        self.line = line;
        self.emit(Op::Loop(head));
        self.land(exits);
        self.body(orelse)?;
        self.land(breaks);
        Ok(())
    }

    pub(super) fn block(
        &mut self,
        block: Block<'a>,
        inside: impl FnOnce(&mut Self) -> Compiled,
    ) -> Compiled<Block<'a>> {
        self.blocks.push(block);
        inside(self)?;
        Ok(self.blocks.pop().expect("the block that was pushed"))
    }

    pub(super) fn leave_loop(&mut self, statement: &Stmt) -> Compiled {
        let Some(depth) = self.blocks.iter().rposition(|block| matches!(block, Block::Loop { .. })) else {
            return self.syntax_error("'break' and 'continue' must be inside a loop", statement);
        };
        self.check_way_out(depth, statement)?;
        if statement.is_break_stmt() {
            self.leave_blocks(depth, false)?;
            let jump = self.jump(Op::Jump(0));
            if let Block::Loop { breaks, .. } = &mut self.blocks[depth] {
                breaks.push(jump);
            }
        } else if let Block::Loop { head, line, .. } = self.blocks[depth] {
            self.emit(Op::Jump(self.here() + 1));
            self.leave_blocks(depth + 1, false)?;
            self.line = line;
            self.emit(Op::Loop(head));
        }
        Ok(())
    }

    pub(super) fn return_statement(&mut self, statement: &ast::StmtReturn) -> Compiled {
        if self.scopes.all[self.scope].kind != Kind::Function {
            return self.syntax_error("'return' outside function", statement);
        }
        self.check_way_out(0, statement)?;
        match statement.value.as_deref() {
            Some(_) if self.scopes.all[self.scope].asynchrony() == Some(Asynchrony::Generator) => {
                return self.syntax_error("'return' with value in async generator", statement);
            }
            Some(value) => self.handed_on(value)?,
            None => self.optional(None)?,
        }
        self.leave_blocks(0, true)?;
        self.emit(Op::Return);
        Ok(())
    }

    fn check_way_out(&self, depth: usize, statement: &impl Ranged) -> Compiled {
        if self.blocks[depth..].iter().any(|block| matches!(block, Block::GroupClause)) {
            return self.syntax_error("'break', 'continue' and 'return' cannot appear in an except* block", statement);
        }
        Ok(())
    }

    /// Emits the way out of every block from `depth` inwards. Each is left while only those around it are in force.
    fn leave_blocks(&mut self, depth: usize, keeps_result: bool) -> Compiled {
        let mut left = Vec::new();
        while self.blocks.len() > depth {
            let block = self.blocks.pop().expect("a block");
            self.leave(&block, keeps_result)?;
            left.push(block);
        }
        self.blocks.extend(left.into_iter().rev());
        Ok(())
    }

    fn leave(&mut self, block: &Block<'a>, keeps_result: bool) -> Compiled {
        for _ in 0..if let Block::Loop { operands, .. } = block { *operands } else { 1 } {
            if keeps_result {
                self.emit(Op::Swap(2));
            }
            self.emit(Op::Pop);
        }
        match *block {
            Block::Loop { .. } | Block::Operand | Block::GroupClause => {}
            Block::Named(name) => self.forget(name),
            Block::Finally(body) if keeps_result => drop(self.block(Block::Operand, |it| it.body(body))?),
            Block::Finally(body) => self.body(body)?,
            Block::With { line, is_async } => {
                self.line = line;
                if keeps_result {
                    self.emit(Op::Swap(2));
                }
                (0..3).for_each(|_| self.constant(Value::None));
                self.emit(Op::Call(3));
                if is_async {
                    self.await_operand();
                }
                self.emit(Op::Pop);
            }
        }
        Ok(())
    }

    /// Compiles `inside` under a handler, then `on_exception`, which starts with the exception being handled.
    fn guarded(
        &mut self,
        handler: Jump,
        block: Block<'a>,
        inside: impl FnOnce(&mut Self) -> Compiled,
        on_exception: impl FnOnce(&mut Self) -> Compiled,
    ) -> Compiled {
        let block = self.block(block, inside)?;
        self.leave(&block, false)?;
        let end = self.jump(Op::Jump(0));
        self.land([handler]);
        self.block(Block::Operand, on_exception)?;
        self.land([end]);
        Ok(())
    }

    pub(super) fn try_statement(&mut self, statement: &'a ast::StmtTry) -> Compiled {
        if statement.finalbody.is_empty() {
            return self.try_except(statement);
        }
        let handler = self.jump(Op::Try(0));
        let inside = |it: &mut Self| {
            if statement.handlers.is_empty() { it.body(&statement.body) } else { it.try_except(statement) }
        };
        self.guarded(handler, Block::Finally(&statement.finalbody), inside, |compiler| {
            compiler.body(&statement.finalbody)?;
            compiler.emit(Op::RaiseAgain);
            Ok(())
        })
    }

    fn try_except(&mut self, statement: &'a ast::StmtTry) -> Compiled {
        let handler = self.jump(Op::Try(0));
        self.block(Block::Operand, |it| it.body(&statement.body))?;
        self.emit(Op::Pop);
        self.body(&statement.orelse)?;
        let mut ends = vec![self.jump(Op::Jump(0))];
        self.land([handler]);
        if statement.is_star {
            return self.group_clauses(&statement.handlers).map(|()| self.land(ends));
        }
        for (index, ast::ExceptHandler::ExceptHandler(clause)) in statement.handlers.iter().enumerate() {
            if clause.type_.is_none() && index + 1 < statement.handlers.len() {
                return self.syntax_error("default 'except:' must be last", clause);
            }
            ends.push(self.at(clause, |it| it.except_clause(clause))?);
        }
        self.emit(Op::RaiseAgain);
        self.land(ends);
        Ok(())
    }

    /// Returns the jump that it takes once it has handled the exception.
    fn except_clause(&mut self, clause: &'a ast::ExceptHandlerExceptHandler) -> Compiled<Jump> {
        let mut mismatch = None;
        if let Some(class) = &clause.type_ {
            self.expression(class)?;
            self.emit(Op::MatchException);
            mismatch = Some(self.jump_if(false));
        }
        self.block(Block::Operand, |compiler| {
            let Some(name) = &clause.name else { return compiler.body(&clause.body) };
            compiler.emit(Op::LoadException);
            compiler.store(name);
            let handler = compiler.jump(Op::Try(0));
            let on_exception = |it: &mut Self| {
                it.forget(name);
                it.emit(Op::RaiseAgain);
                Ok(())
            };
            compiler.guarded(handler, Block::Named(name), |it| it.body(&clause.body), on_exception)
        })?;
        self.emit(Op::Pop);
        let end = self.jump(Op::Jump(0));
        self.land(mismatch);
        Ok(end)
    }

    pub(super) fn with_statement(&mut self, items: &'a [ast::WithItem], body: &'a [Stmt], is_async: bool) -> Compiled {
        let Some((item, others)) = items.split_first() else { return self.body(body) };
        if self.blocks.len() > crate::limits::CODE_NESTING {
            return self.syntax_error("too many statically nested blocks", item);
        }
        let line = self.line;
        self.expression(&item.context_expr)?;
        if is_async {
            self.apply_helper("_begin_async_with", 1);
            self.emit(Op::Unpack(2));
            self.await_operand();
        } else {
            self.emit(Op::EnterWith);
            self.emit(Op::Call(0));
        }
        let handler = self.jump(Op::Try(0));
        self.emit(Op::Swap(2));
        let inside = |compiler: &mut Self| {
            match &item.optional_vars {
                Some(target) => compiler.assign(target, Defines::Ignore)?,
                None => compiler.emit(Op::Pop),
            }
            compiler.with_statement(others, body, is_async)
        };
        self.guarded(handler, Block::With { line, is_async }, inside, |compiler| {
            compiler.emit(Op::Copy(2));
            compiler.emit(Op::LoadException);
            compiler.apply_helper("_exit_with", 2);
            if is_async {
                compiler.await_operand();
            }
            let suppressed = compiler.jump_if(true);
            compiler.emit(Op::RaiseAgain);
            compiler.land([suppressed]);
            compiler.emit(Op::Pop);
            compiler.emit(Op::Pop);
            Ok(())
        })
    }
}
