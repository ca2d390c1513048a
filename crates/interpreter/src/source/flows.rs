//! A rough guess, by names alone, at whether what some function returns ends up in a comparison. It errs both ways, so
//! no verdict may rest on it: a time that it misses is refused where it is compared, and one too many only adds states.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{CmpOp, Expr, Stmt};

/// These compare what they are given, if only with zero.
const COMPARERS: [&str; 9] = ["min", "max", "sorted", "abs", "sleep", "wait", "join", "acquire", "result"];
const AWAITERS: [&str; 4] = ["get", "result", "exception", "next"];
/// These put it into the object that they are called on.
const STORERS: [&str; 3] = ["append", "appendleft", "put"];

/// The names and attributes in an expression. One that is called is there a second time, as `name()`.
#[derive(Default)]
struct Words(Vec<String>);

#[derive(Default)]
pub struct Flows {
    /// Where values come from, and where they go.
    assignments: Vec<(Words, Vec<String>)>,
    compared: Words,
    /// Those of them that an operator compares.
    operands: Words,
    /// The one that the visit is within.
    function: String,
    /// The keywords of all calls. A method that waits for a result takes `timeout` by position too.
    pub keywords: Vec<String>,
}

fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        Expr::Subscript(item) => last_name(&item.value),
        _ => None,
    }
}

fn targets(target: &Expr) -> Vec<String> {
    match target {
        Expr::Tuple(tuple) => tuple.elts.iter().flat_map(targets).collect(),
        _ => last_name(target).map(Into::into).into_iter().collect(),
    }
}

impl Visitor<'_> for Words {
    fn visit_expr(&mut self, expression: &Expr) {
        self.0.extend(last_name(expression).map(Into::into));
        match expression {
            Expr::FString(_) => return,
            Expr::Call(call) if last_name(&call.func) == Some("len") => return,
            Expr::Call(call) => self.0.extend(last_name(&call.func).map(|name| format!("{name}()"))),
            _ => {}
        }
        walk_expr(self, expression);
    }
}

impl Visitor<'_> for Flows {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Assign(it) => self.assign(&it.value, it.targets.iter().flat_map(targets).collect()),
            Stmt::AugAssign(it) => self.assign(&it.value, targets(&it.target)),
            Stmt::AnnAssign(it) if let Some(value) = &it.value => self.assign(value, targets(&it.target)),
            Stmt::For(it) => self.assign(&it.iter, targets(&it.target)),
            Stmt::Return(it) if let Some(value) = &it.value => self.assign(value, vec![format!("{}()", self.function)]),
            Stmt::FunctionDef(function) => {
                let outer = std::mem::replace(&mut self.function, function.name.to_string());
                walk_stmt(self, statement);
                return self.function = outer;
            }
            _ => {}
        }
        walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Named(it) => self.assign(&it.value, targets(&it.target)),
            Expr::Compare(it) if !it.ops.iter().all(|op| matches!(op, CmpOp::Is | CmpOp::IsNot)) => {
                self.compared.visit_expr(expression);
                self.operands.visit_expr(expression);
            }
            Expr::Call(call) if let Some(name) = last_name(&call.func) => {
                self.keywords.extend(call.arguments.keywords.iter().map(|it| it.arg.as_deref().unwrap_or("**").into()));
                if AWAITERS.contains(&name) && call.func.is_attribute_expr() && !call.arguments.args.is_empty() {
                    self.keywords.push("timeout".into());
                }
                let timeout = call.arguments.find_keyword("timeout").map(|it| &it.value);
                let arguments = call.arguments.args.iter().filter(|_| COMPARERS.contains(&name));
                arguments.chain(timeout).for_each(|it| self.compared.visit_expr(it));
                if let (Expr::Attribute(method), [item], true) =
                    (&*call.func, &*call.arguments.args, STORERS.contains(&name))
                {
                    self.assign(item, targets(&method.value));
                }
            }
            _ => {}
        }
        walk_expr(self, expression);
    }
}

impl Flows {
    /// Takes in those of another file.
    pub fn add(&mut self, other: Self) {
        self.assignments.extend(other.assignments);
        self.compared.0.extend(other.compared.0);
        self.operands.0.extend(other.operands.0);
        self.keywords.extend(other.keywords);
    }

    fn assign(&mut self, value: &Expr, targets: Vec<String>) {
        let mut words = Words::default();
        words.visit_expr(value);
        self.assignments.push((words, targets));
    }

    pub fn compares_results_of<'a>(&self, functions: impl Iterator<Item = &'a str>) -> bool {
        self.leads_to(&self.compared, functions)
    }

    /// The same, for operators alone. Text that is joined or sorted is not meant.
    pub fn tests_results_of<'a>(&self, functions: impl Iterator<Item = &'a str>) -> bool {
        self.leads_to(&self.operands, functions)
    }

    fn leads_to<'a>(&self, goals: &Words, functions: impl Iterator<Item = &'a str>) -> bool {
        let (mut reached, mut next): (Vec<_>, _) = (functions.map(|name| format!("{name}()")).collect(), 0);
        while let Some(word) = reached.get(next).cloned() {
            next += 1;
            for target in self.assignments.iter().filter(|it| it.0.0.contains(&word)).flat_map(|it| &it.1) {
                if !reached.contains(target) {
                    reached.push(target.clone());
                }
            }
        }
        reached.iter().any(|word| goals.0.contains(word))
    }
}
