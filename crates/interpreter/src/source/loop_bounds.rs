//! The numbers in a source that say how often a `while` goes round, as in `while count < 1000` or a countdown from 1000.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{CmpOp, Expr, Number, Operator, Stmt, StmtWhile};
use ruff_text_size::{Ranged, TextRange};

use super::Source;

/// Smaller numbers mean too many other things.
const LEAST_BOUND: u64 = 10;

/// An expression, among those of all files: its line, and its place in its own.
pub type Site = (u32, TextRange);

pub struct LoopBound {
    pub line: u32,
    /// The comparison or the assignment.
    pub code: String,
    pub value: u64,
    /// The variable that is set to it, if any.
    pub variable: Option<String>,
    /// Itself, and wherever else something is compared with the same number, as in `assert count == 1000`.
    pub sites: Vec<Site>,
}

/// Also `10 ** 6` and `1e6`.
fn number(expression: &Expr) -> Option<u64> {
    match expression {
        Expr::NumberLiteral(literal) => match &literal.value {
            Number::Int(value) => value.as_u64(),
            Number::Float(value) if value.fract() == 0.0 => Some(*value as u64),
            _ => None,
        },
        Expr::BinOp(it) if it.op == Operator::Pow => number(&it.left)?.checked_pow(number(&it.right)?.try_into().ok()?),
        _ => None,
    }
}

/// Scopes and owners are not told apart.
fn variable(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(it) => Some(&it.attr),
        _ => None,
    }
}

#[derive(Default)]
struct Scan<'a> {
    /// The lesser and the greater side of each ordering on which a loop goes on, and the whole.
    orderings: Vec<(&'a Expr, &'a Expr, TextRange)>,
    /// The variable, its number, and the whole.
    assignments: Vec<(&'a str, &'a Expr, TextRange)>,
    compared: Vec<&'a Expr>,
    has_exit: bool,
}

impl<'a> Scan<'a> {
    fn condition(&mut self, test: &'a Expr) {
        match test {
            Expr::BoolOp(parts) => parts.values.iter().for_each(|part| self.condition(part)),
            Expr::Compare(it) => match (&*it.ops, &*it.comparators) {
                ([CmpOp::Lt | CmpOp::LtE], [right]) => self.orderings.push((&it.left, right, it.range)),
                ([CmpOp::Gt | CmpOp::GtE], [right]) => self.orderings.push((right, &it.left, it.range)),
                _ => {}
            },
            _ => {}
        }
    }

    /// A loop that starts higher would not go round at all after a cut.
    fn starts_low(&self, lesser: &Expr) -> bool {
        let is_set_high = |name| self.assignments.iter().any(|it| it.0 == name && number(it.1) > Some(1));
        variable(lesser).map_or(number(lesser).is_some_and(|it| it <= 1), |name| !is_set_high(name))
    }
}

impl<'a> Visitor<'a> for Scan<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::While(it) => self.condition(&it.test),
            Stmt::Break(_) | Stmt::Return(_) => self.has_exit = true,
            Stmt::Assign(it) if number(&it.value).is_some() => {
                self.assignments.extend(variable(&it.targets[0]).map(|name| (name, &*it.value, it.range)));
            }
            _ => {}
        }
        walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Expr::Compare(it) = expression {
            self.compared.extend(it.comparators.iter().chain([&*it.left]));
        }
        walk_expr(self, expression);
    }
}

pub(super) fn is_endless(statement: &StmtWhile) -> bool {
    let mut scan = Scan::default();
    scan.visit_body(&statement.body);
    let is_true = statement.test.as_boolean_literal_expr().is_some_and(|it| it.value);
    (is_true || number(&statement.test) > Some(0)) && !scan.has_exit
}

impl Source {
    pub fn loop_bounds(&self) -> Vec<LoopBound> {
        let (body, mut scan, mut bounds) = (self.parse().unwrap_or_default(), Scan::default(), Vec::new());
        scan.visit_body(&body);
        let mut add = |name: Option<&str>, bound: &Expr, whole: TextRange| {
            let Some(value) = number(bound).filter(|&value| value >= LEAST_BOUND) else { return };
            let same = scan.compared.iter().copied().filter(|it| number(it) == Some(value));
            bounds.push(LoopBound {
                line: self.line_at(bound.start()),
                code: self.text()[whole].into(),
                value,
                variable: name.map(Into::into),
                sites: same.chain([bound]).map(|it| (self.line_at(it.start()), it.range())).collect(),
            });
        };
        for &(_, greater, whole) in scan.orderings.iter().filter(|it| scan.starts_low(it.0)) {
            add(None, greater, whole);
            let assignments = scan.assignments.iter().filter(|it| Some(it.0) == variable(greater));
            assignments.for_each(|&(name, bound, whole)| add(Some(name), bound, whole));
        }
        bounds
    }
}
