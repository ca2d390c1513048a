//! `match`. Each pattern takes its subject from the stack and leaves whether it matched.

use indexmap::IndexMap;
use ruff_python_ast::{self as ast, Expr, Identifier, Pattern, Singleton};

use super::{Compiled, Compiler};
use crate::bytecode::{Comparison, Op};
use crate::value::Value;

/// A hidden slot for each name, since nothing is bound until the whole pattern has matched.
type Captures = IndexMap<String, u32, rustc_hash::FxBuildHasher>;

impl<'a> Compiler<'a> {
    pub(super) fn match_statement(&mut self, statement: &'a ast::StmtMatch) -> Compiled {
        self.expression(&statement.subject)?;
        let mut ends = Vec::new();
        for (index, case) in statement.cases.iter().enumerate() {
            if case.guard.is_none() && case.pattern.is_irrefutable() && index + 1 < statement.cases.len() {
                return self
                    .syntax_error("this pattern matches anything, which makes remaining patterns unreachable", case);
            }
            ends.push(self.at(case, |compiler| compiler.case(case))?);
        }
        self.emit(Op::Pop);
        self.land(ends);
        Ok(())
    }

    /// Returns the jump that follows its body.
    fn case(&mut self, case: &'a ast::MatchCase) -> Compiled<super::unit::Jump> {
        let (mut captures, line) = (Captures::default(), self.line);
        self.emit(Op::Copy(1));
        self.pattern(&case.pattern, &mut captures)?;
        let mut mismatches = vec![self.jump_if(false)];
        for (name, &slot) in &captures {
            self.emit(Op::LoadLocal(slot));
            self.emit(Op::ClearLocal(slot));
            self.store(name);
        }
        if let Some(guard) = &case.guard {
            mismatches.extend(self.branch(guard, false)?);
        }
        self.emit(Op::Pop);
        self.body(&case.body)?;
        let end = self.jump(Op::Jump(0));
        self.line = line;
        self.land(mismatches);
        captures.values().for_each(|&slot| self.emit(Op::ClearLocal(slot)));
        Ok(end)
    }

    fn capture(&mut self, name: Option<&Identifier>, captures: &mut Captures) {
        let slot = name.map(|name| *captures.entry(name.to_string()).or_insert_with(|| self.new_slot(".capture")));
        self.emit(slot.map_or(Op::Pop, Op::StoreLocal));
    }

    fn pattern(&mut self, pattern: &Pattern, captures: &mut Captures) -> Compiled {
        match pattern {
            Pattern::MatchValue(it) => {
                self.expression(&it.value)?;
                self.emit(Op::Compare(Comparison::Equal));
            }
            Pattern::MatchSingleton(it) => {
                self.constant(if it.value == Singleton::None {
                    Value::None
                } else {
                    Value::Bool(it.value == Singleton::True)
                });
                self.emit(Op::Is(true));
            }
            Pattern::MatchAs(ast::PatternMatchAs { pattern: Some(inner), name, .. }) => {
                self.emit(Op::Copy(1));
                self.capture(name.as_ref(), captures);
                self.pattern(inner, captures)?;
            }
            Pattern::MatchAs(ast::PatternMatchAs { name, .. })
            | Pattern::MatchStar(ast::PatternMatchStar { name, .. }) => {
                self.capture(name.as_ref(), captures);
                self.constant(Value::Bool(true));
            }
            Pattern::MatchOr(it) => self.alternatives(&it.patterns, captures)?,
            Pattern::MatchSequence(it) => {
                let stars: Vec<usize> = (0..it.patterns.len()).filter(|&at| it.patterns[at].is_match_star()).collect();
                if stars.len() > 1 {
                    return self.syntax_error("multiple starred names in sequence pattern", it);
                }
                self.constant(Value::count(it.patterns.len() - stars.len()));
                self.constant(Value::Bool(!stars.is_empty()));
                self.apply_helper("_match_sequence", 3);
                self.parts(&it.patterns.iter().collect::<Vec<_>>(), stars.first().copied(), captures)?;
            }
            Pattern::MatchMapping(it) => self.mapping_pattern(it, captures)?,
            Pattern::MatchClass(it) => {
                let (positional, keywords) = (&it.arguments.patterns, &it.arguments.keywords);
                self.expression(&it.cls)?;
                self.constant(Value::count(positional.len()));
                let names = self.names_constant(keywords.iter().map(|keyword| &keyword.attr));
                self.emit(Op::Constant(names));
                self.apply_helper("_match_class", 4);
                let parts: Vec<_> = positional.iter().chain(keywords.iter().map(|keyword| &keyword.pattern)).collect();
                self.parts(&parts, None, captures)?;
            }
        }
        Ok(())
    }

    fn alternatives(&mut self, patterns: &[Pattern], captures: &mut Captures) -> Compiled {
        let mut matched = Vec::new();
        for pattern in patterns {
            self.emit(Op::Copy(1));
            self.pattern(pattern, captures)?;
            matched.push(self.jump(Op::JumpIfOrPop(true, 0)));
        }
        self.constant(Value::Bool(false));
        self.land(matched);
        self.emit(Op::Swap(2));
        self.emit(Op::Pop);
        Ok(())
    }

    fn mapping_pattern(&mut self, mapping: &ast::PatternMatchMapping, captures: &mut Captures) -> Compiled {
        let keys: &[Expr] = &mapping.keys;
        self.tuple(keys)?;
        self.emit(Op::Copy(2));
        self.emit(Op::Copy(2));
        self.apply_helper("_match_mapping", 2);
        self.parts(&mapping.patterns.iter().collect::<Vec<_>>(), None, captures)?;
        let mismatch = self.jump(Op::JumpIfOrPop(false, 0));
        if mapping.rest.is_some() {
            self.emit(Op::Copy(2));
            self.emit(Op::Copy(2));
            self.apply_helper("_match_rest", 2);
            self.capture(mapping.rest.as_ref(), captures);
        }
        self.constant(Value::Bool(true));
        self.land([mismatch]);
        [Op::Swap(3), Op::Pop, Op::Pop].into_iter().for_each(|op| self.emit(op));
        Ok(())
    }

    /// Matches each item of the list on the stack, which is `None` if the subject had the wrong shape.
    fn parts(&mut self, patterns: &[&Pattern], star: Option<usize>, captures: &mut Captures) -> Compiled {
        self.emit(Op::Copy(1));
        self.constant(Value::None);
        self.emit(Op::Is(true));
        // Each jump is taken with one more value left on the stack than the next.
        let wrong_shape = self.jump_if(true);
        match star {
            Some(star) => self.unpack_around(star, patterns.len(), patterns[star])?,
            None => self.emit(Op::Unpack(patterns.len() as u32)),
        }
        let mut mismatches = Vec::new();
        for pattern in patterns {
            self.pattern(pattern, captures)?;
            mismatches.push(self.jump_if(false));
        }
        self.constant(Value::Bool(true));
        let end = self.jump(Op::Jump(0));
        let last = mismatches.pop();
        let before_last = mismatches.pop();
        for mismatch in mismatches {
            self.land([mismatch]);
            self.emit(Op::Pop);
        }
        self.land(before_last.into_iter().chain([wrong_shape]));
        self.emit(Op::Pop);
        self.land(last);
        self.constant(Value::Bool(false));
        self.land([end]);
        Ok(())
    }
}
