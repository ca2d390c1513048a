//! Comprehensions, which run in the enclosing frame, and generator expressions, which have their own.

use ruff_python_ast::{Comprehension, Expr};
use ruff_text_size::Ranged;

use super::variables::Defines;
use super::{Compiled, Compiler};
use crate::bytecode::Op;
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn comprehension(&mut self, node: &Expr) -> Compiled {
        let scope = self.scopes.of_node(node.range());
        let (clauses, results, build, add): (_, Vec<&Expr>, _, fn(u32) -> Op) = match node {
            Expr::ListComp(it) => (&it.generators, vec![&it.elt], Op::BuildList(0), Op::Append),
            Expr::SetComp(it) => (&it.generators, vec![&it.elt], Op::BuildSet(0), Op::AddMember),
            Expr::DictComp(it) => match &it.key {
                Some(key) => (&it.generators, vec![key, &it.value], Op::BuildDict(0), Op::AddEntry),
                None => return self.unsupported("`**` in a comprehension", node),
            },
            Expr::Generator(it) => return self.generator_expression(scope, &it.generators, &it.elt),
            _ => unreachable!("a comprehension"),
        };
        self.emit(build);
        self.begin_loop(&clauses[0].iter, clauses[0].is_async)?;
        let outer = std::mem::replace(&mut self.scope, scope);
        self.make_cells(scope);
        self.clauses(clauses, &results, &[add(2 * clauses.len() as u32 + 1)])?;
        for name in self.scopes.all[scope].bound.clone() {
            let slot = self.slot((scope, name));
            self.emit(Op::ClearLocal(slot));
        }
        self.scope = outer;
        Ok(())
    }

    /// The outermost loop is begun at once, and its two operands are the generator's arguments.
    fn generator_expression(&mut self, scope: usize, clauses: &[Comprehension], result: &Expr) -> Compiled {
        if self.scopes.all[scope].is_async {
            // Nothing can be loaded once the program runs.
            if !self.options.is_user && self.machine.modules[self.module as usize].is_user {
                return self.unsupported("an asynchronous generator in a question", result);
            }
            self.machine.extend_builtins(crate::library::COROUTINES);
        }
        let code = self.in_unit(scope, "<genexpr>", &[".source".into(), ".cursor".into()], |compiler| {
            [Op::LoadLocal(0), Op::LoadLocal(1)].into_iter().for_each(|op| compiler.emit(op));
            compiler.clauses(clauses, &[result], &[Op::Yield, Op::Pop])?;
            compiler.constant(Value::None);
            Ok(())
        })?;
        self.emit(Op::MakeFunction(code.id));
        self.begin_loop(&clauses[0].iter, clauses[0].is_async)?;
        self.emit(Op::Call(2));
        Ok(())
    }

    /// The loops, of which the first has been begun.
    fn clauses(&mut self, clauses: &[Comprehension], results: &[&Expr], deliver: &[Op]) -> Compiled {
        let mut loops = Vec::new();
        for clause in clauses {
            if !loops.is_empty() {
                self.begin_loop(&clause.iter, clause.is_async)?;
            }
            let (head, exit) = (self.here(), self.next_item(clause.is_async));
            self.assign(&clause.target, Defines::Ignore)?;
            let mut skips = Vec::new();
            for condition in &clause.ifs {
                skips.extend(self.branch(condition, false)?);
            }
            loops.push((head, exit, skips));
        }
        self.expressions(results.iter().copied())?;
        if matches!(deliver, [Op::Yield, ..]) {
            self.mark_yielded();
        }
        deliver.iter().for_each(|&op| self.emit(op));
        for (head, exit, skips) in loops.into_iter().rev() {
            self.land(skips);
            self.emit(Op::Loop(head));
            self.land([exit]);
        }
        Ok(())
    }
}
