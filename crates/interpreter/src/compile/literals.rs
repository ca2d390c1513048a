//! Numbers, strings, f-strings and displays of collections.

use num_bigint::BigInt;
use ruff_python_ast::{self as ast, ConversionFlag, Expr, FStringPart, InterpolatedStringElement, Number};
use ruff_text_size::Ranged;

use super::{Compiled, Compiler};
use crate::bytecode::{Conversion, Op};
use crate::limits;
use crate::source::ProblemCode;
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn literal(&mut self, expression: &Expr) -> Compiled {
        match expression {
            Expr::NoneLiteral(_) => self.constant(Value::None),
            Expr::EllipsisLiteral(_) => self.constant(Value::Ellipsis),
            Expr::BooleanLiteral(it) => self.constant(Value::Bool(it.value)),
            Expr::NumberLiteral(it) => self.number(it)?,
            Expr::StringLiteral(it) => self.text_constant(it.value.to_str()),
            Expr::BytesLiteral(it) => self.constant(Value::Bytes(it.value.bytes().collect())),
            Expr::FString(it) => self.f_string(it)?,
            Expr::Tuple(it) => self.tuple(&it.elts)?,
            Expr::List(it) => self.list(&it.elts)?,
            Expr::Set(it) => self.display(&it.elts, "set", Op::BuildSet)?,
            Expr::Dict(it) => self.dict(it)?,
            Expr::TString(_) => return self.unsupported("template strings", expression),
            _ => return self.unsupported("this kind of expression", expression),
        }
        Ok(())
    }

    fn number(&mut self, literal: &ast::ExprNumberLiteral) -> Compiled {
        let value = match &literal.value {
            Number::Float(number) => Value::Float(*number),
            Number::Complex { .. } => return self.unsupported("complex numbers", literal),
            Number::Int(number) => {
                let digits = number.to_string().replace('_', "").to_lowercase();
                let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|it| digits.starts_with(it.0));
                let (prefix, radix) = prefixed.unwrap_or(("", 10));
                let fits = digits.len() as u64 * 4 <= limits::INTEGER_BITS;
                let parsed = fits.then(|| BigInt::parse_bytes(&digits.as_bytes()[prefix.len()..], radix)).flatten();
                let too_large = || {
                    self.source.problem(ProblemCode::Limit, "This integer is larger than the limit.", literal.start())
                };
                Value::big(parsed.ok_or_else(too_large)?)
            }
        };
        self.constant(value);
        Ok(())
    }

    pub(super) fn tuple(&mut self, items: &[Expr]) -> Compiled {
        self.display(items, "tuple", Op::BuildTuple)
    }

    fn display(&mut self, items: &[Expr], constructor: &str, build: fn(u32) -> Op) -> Compiled {
        if items.iter().any(Expr::is_starred_expr) {
            return self.call_helper(constructor, 1, |compiler| compiler.list(items));
        }
        self.expressions(items)?;
        self.emit(build(items.len() as u32));
        Ok(())
    }

    pub(super) fn list(&mut self, items: &[Expr]) -> Compiled {
        let plain = items.iter().take_while(|item| !item.is_starred_expr()).count();
        self.expressions(&items[..plain])?;
        self.emit(Op::BuildList(plain as u32));
        self.extend_list(&items[plain..])
    }

    pub(super) fn extend_list(&mut self, items: &[Expr]) -> Compiled {
        for item in items {
            let starred = item.as_starred_expr();
            self.expression(starred.map_or(item, |starred| &starred.value))?;
            self.emit(if starred.is_some() { Op::Extend } else { Op::Append(1) });
        }
        Ok(())
    }

    fn dict(&mut self, dict: &ast::ExprDict) -> Compiled {
        let plain = dict.iter().take_while(|item| item.key.is_some()).count();
        self.expressions(dict.items[..plain].iter().flat_map(|item| item.key.iter().chain([&item.value])))?;
        self.emit(Op::BuildDict(plain as u32));
        for item in &dict.items[plain..] {
            self.expressions(item.key.iter().chain([&item.value]))?;
            if item.key.is_some() { self.emit(Op::AddEntry(1)) } else { self.apply_helper("_merge_dict", 2) }
        }
        Ok(())
    }

    /// An expression whose value is handed on as it is. See `Op::Format`.
    pub(super) fn handed_on(&mut self, expression: &Expr) -> Compiled {
        let first = self.unit.ops.len();
        self.expression(expression)?;
        if let Some(string) = expression.as_f_string_expr() {
            // An f-string within one of its fields would be among these instructions too.
            let formats: Vec<_> = self.unit.ops[first..].iter_mut().filter(|op| matches!(op, Op::Format(..))).collect();
            if formats.len() == string.value.elements().filter(|element| element.is_interpolation()).count() {
                formats.into_iter().for_each(|op| {
                    if let Op::Format(_, is_handed_on) = op {
                        *is_handed_on = true
                    }
                });
            }
        }
        Ok(())
    }

    fn f_string(&mut self, string: &ast::ExprFString) -> Compiled {
        let mut pieces = 0;
        for part in &string.value {
            pieces += match part {
                FStringPart::FString(part) => self.pieces(&part.elements)?,
                FStringPart::Literal(literal) => {
                    self.text_constant(literal);
                    1
                }
            };
        }
        self.join(pieces);
        Ok(())
    }

    fn join(&mut self, pieces: u32) {
        if pieces != 1 {
            self.emit(Op::BuildString(pieces));
        }
    }

    /// Pushes strings, and returns how many.
    fn pieces(&mut self, elements: &[InterpolatedStringElement]) -> Compiled<u32> {
        let mut pieces = elements.len() as u32;
        for element in elements {
            let field = match element {
                InterpolatedStringElement::Interpolation(field) => field,
                InterpolatedStringElement::Literal(literal) => {
                    self.text_constant(&literal.value);
                    continue;
                }
            };
            if let Some(echo) = &field.debug_text {
                self.text_constant(&[echo.leading(), echo.expression(), echo.trailing()].concat());
                pieces += 1;
            }
            self.expression(&field.expression)?;
            match &field.format_spec {
                Some(spec) => self.pieces(&spec.elements).map(|pieces| self.join(pieces))?,
                None => self.text_constant(""),
            }
            let conversion = match field.conversion {
                ConversionFlag::None if field.debug_text.is_some() && field.format_spec.is_none() => Conversion::Repr,
                ConversionFlag::None => Conversion::None,
                ConversionFlag::Str => Conversion::Str,
                ConversionFlag::Repr => Conversion::Repr,
                ConversionFlag::Ascii => Conversion::Ascii,
            };
            self.emit(Op::Format(conversion, false));
        }
        Ok(pieces)
    }
}
