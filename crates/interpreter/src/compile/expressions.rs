//! Expressions: each leaves one value on the stack.

use ruff_python_ast::{self as ast, CmpOp, Expr, Operator};
use ruff_text_size::Ranged;

use super::variables::Defines;
use super::{Compiled, Compiler};
use crate::bytecode::{BinaryOp, Comparison, Op, UnaryOp};
use crate::value::Value;

pub fn binary_operator(operator: Operator) -> BinaryOp {
    match operator {
        Operator::Add => BinaryOp::Add,
        Operator::Sub => BinaryOp::Subtract,
        Operator::Mult => BinaryOp::Multiply,
        Operator::MatMult => BinaryOp::MatrixMultiply,
        Operator::Div => BinaryOp::Divide,
        Operator::FloorDiv => BinaryOp::FloorDivide,
        Operator::Mod => BinaryOp::Modulo,
        Operator::Pow => BinaryOp::Power,
        Operator::LShift => BinaryOp::ShiftLeft,
        Operator::RShift => BinaryOp::ShiftRight,
        Operator::BitAnd => BinaryOp::And,
        Operator::BitOr => BinaryOp::Or,
        Operator::BitXor => BinaryOp::Xor,
    }
}

fn comparison(operator: CmpOp) -> Op {
    match operator {
        CmpOp::Eq => Op::Compare(Comparison::Equal),
        CmpOp::NotEq => Op::Compare(Comparison::NotEqual),
        CmpOp::Lt => Op::Compare(Comparison::Less),
        CmpOp::LtE => Op::Compare(Comparison::LessOrEqual),
        CmpOp::Gt => Op::Compare(Comparison::Greater),
        CmpOp::GtE => Op::Compare(Comparison::GreaterOrEqual),
        CmpOp::Is | CmpOp::IsNot => Op::Is(operator == CmpOp::Is),
        CmpOp::In | CmpOp::NotIn => Op::In(operator == CmpOp::In),
    }
}

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Compiled {
        self.at(expression, |compiler| {
            let (site, replaced) = ((compiler.line, expression.range()), &compiler.machine.replaced_numbers);
            let Some(&(_, number)) = replaced.iter().find(|it| compiler.options.is_user && it.0 == site) else {
                return compiler.evaluate(expression);
            };
            compiler.constant(Value::Int(number.into()));
            Ok(())
        })
    }

    pub(super) fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Compiled {
        expressions.into_iter().try_for_each(|expression| self.expression(expression))
    }

    pub(super) fn optional(&mut self, expression: Option<&Expr>) -> Compiled {
        match expression {
            Some(expression) => self.expression(expression)?,
            None => self.constant(Value::None),
        }
        Ok(())
    }

    /// Begins a loop. A list that is only iterated becomes a tuple, which keeps an object out of the state.
    pub(super) fn iterable(&mut self, expression: &Expr) -> Compiled {
        match expression {
            Expr::List(list) => self.tuple(&list.elts)?,
            other => self.expression(other)?,
        }
        self.emit(Op::Iterate);
        Ok(())
    }

    fn evaluate(&mut self, expression: &Expr) -> Compiled {
        let op = match expression {
            Expr::Name(name) => {
                self.load(&name.id);
                return Ok(());
            }
            Expr::Attribute(it) => {
                self.expression(&it.value)?;
                Op::LoadAttribute(self.attribute_name(&it.attr))
            }
            Expr::Subscript(it) => {
                self.expression(&it.value)?;
                self.expression(&it.slice)?;
                Op::LoadItem
            }
            Expr::Slice(it) => {
                [&it.lower, &it.upper, &it.step].into_iter().try_for_each(|part| self.optional(part.as_deref()))?;
                Op::BuildSlice
            }
            Expr::BinOp(it) => {
                self.expression(&it.left)?;
                self.expression(&it.right)?;
                Op::Binary(binary_operator(it.op))
            }
            Expr::UnaryOp(it) => {
                self.expression(&it.operand)?;
                match it.op {
                    ast::UnaryOp::Not => Op::Not,
                    ast::UnaryOp::USub => Op::Unary(UnaryOp::Negate),
                    ast::UnaryOp::UAdd => Op::Unary(UnaryOp::Plus),
                    ast::UnaryOp::Invert => Op::Unary(UnaryOp::Invert),
                }
            }
            Expr::Yield(it) => {
                self.optional(it.value.as_deref())?;
                self.mark_yielded();
                Op::Yield
            }
            Expr::Named(it) => {
                self.expression(&it.value)?;
                self.emit(Op::Copy(1));
                return self.assign(&it.target, Defines::Override);
            }
            Expr::YieldFrom(it) => {
                self.call_helper("iter", 1, |compiler| compiler.expression(&it.value))?;
                self.delegate();
                return Ok(());
            }
            Expr::BoolOp(it) => return self.short_circuit(it),
            Expr::Compare(it) => return self.comparisons(it),
            Expr::If(it) => return self.either(it),
            Expr::Call(it) => return self.call(it),
            Expr::Lambda(it) => return self.lambda(it),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
                return self.comprehension(expression);
            }
            Expr::Starred(it) => return self.syntax_error("can't use starred expression here", it),
            Expr::Await(it) => {
                self.expression(&it.value)?;
                self.await_operand();
                return Ok(());
            }
            _ => return self.literal(expression),
        };
        self.emit(op);
        Ok(())
    }

    fn short_circuit(&mut self, chain: &ast::ExprBoolOp) -> Compiled {
        let (last, others) = chain.values.split_last().expect("two operands or more");
        let mut decided = Vec::new();
        for operand in others {
            self.expression(operand)?;
            decided.push(self.jump(Op::JumpIfOrPop(chain.op == ast::BoolOp::Or, 0)));
        }
        self.expression(last)?;
        self.land(decided);
        Ok(())
    }

    fn either(&mut self, choice: &ast::ExprIf) -> Compiled {
        let otherwise = self.branch(&choice.test, false)?;
        self.expression(&choice.body)?;
        let end = self.jump(Op::Jump(0));
        self.land(otherwise);
        self.expression(&choice.orelse)?;
        self.land([end]);
        Ok(())
    }

    fn comparisons(&mut self, chain: &ast::ExprCompare) -> Compiled {
        self.expression(&chain.left)?;
        let mut failed = Vec::new();
        for (index, (operator, operand)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            self.expression(operand)?;
            if index + 1 == chain.ops.len() {
                self.emit(comparison(*operator));
            } else {
                [Op::Swap(2), Op::Copy(2), comparison(*operator)].into_iter().for_each(|op| self.emit(op));
                failed.push(self.jump(Op::JumpIfOrPop(false, 0)));
            }
        }
        if !failed.is_empty() {
            let end = self.jump(Op::Jump(0));
            self.land(failed);
            self.emit(Op::Swap(2));
            self.emit(Op::Pop);
            self.land([end]);
        }
        Ok(())
    }

    /// Yields all that the iterator on the stack does, and replaces it with its result. Meanwhile the stack also has what
    /// to pass it, and whether that is an exception to throw.
    pub(super) fn delegate(&mut self) {
        self.constant(Value::None);
        let send = self.here();
        self.constant(Value::Bool(false));
        let round = self.here();
        [Op::Copy(3), Op::Swap(3), Op::Swap(2)].into_iter().for_each(|op| self.emit(op));
        self.apply_helper("_delegate", 3);
        self.emit(Op::Unpack(2));
        let finished = self.jump_if(true);
        let thrown = self.jump(Op::Try(0));
        [Op::Swap(2), Op::Yield, Op::Swap(2), Op::Pop, Op::Jump(send)].into_iter().for_each(|op| self.emit(op));
        self.land([thrown]);
        [Op::LoadException, Op::Swap(2), Op::Pop].into_iter().for_each(|op| self.emit(op));
        self.constant(Value::Bool(true));
        self.emit(Op::Jump(round));
        self.land([finished]);
        self.emit(Op::Swap(2));
        self.emit(Op::Pop);
    }
}
