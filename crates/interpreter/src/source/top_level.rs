//! The shape of a file's top level.

use ruff_python_ast::{CmpOp, Expr, Stmt, StmtIf, Suite};

/// Whether it has only imports, definitions and assignments.
pub fn only_defines(body: &[Stmt]) -> bool {
    body.iter().all(|statement| match statement {
        Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::Pass(_) => true,
        Stmt::Assign(_) | Stmt::AnnAssign(_) | Stmt::Global(_) => true,
        Stmt::Expr(it) => it.value.is_literal_expr() || it.value.is_name_expr(),
        Stmt::If(it) => only_defines(&it.body) && it.elif_else_clauses.iter().all(|clause| only_defines(&clause.body)),
        _ => false,
    })
}

/// Removes the `f()` or `sys.exit(f())` that the file ends with, if `f` is wanted, and gives the name for each removed.
/// It may be under `if __name__ == '__main__':`, or both before and under that. Properties and the like may follow.
pub fn take_closing_calls(body: &mut Suite, is_wanted: &dyn Fn(&str) -> bool) -> Vec<String> {
    let may_follow = |statement: &Stmt| match statement {
        Stmt::FunctionDef(function) => !function.decorator_list.is_empty(),
        Stmt::Expr(it) => it.value.is_literal_expr(),
        Stmt::If(guard) => guard.body.is_empty(),
        _ => statement.is_pass_stmt(),
    };
    let Some(last) = body.iter().rposition(|statement| !may_follow(statement)) else { return Vec::new() };
    match &mut body[last] {
        Stmt::If(guard) if is_main_guard(guard) => {
            let mut names = take_closing_calls(&mut guard.body, is_wanted);
            if guard.body.is_empty() {
                names.extend(take_closing_calls(body, is_wanted));
            }
            names
        }
        Stmt::Expr(it) if let Some(name) = function_called(&it.value).filter(|name| is_wanted(name)) => {
            let name = name.to_owned();
            body.remove(last);
            vec![name]
        }
        _ => Vec::new(),
    }
}

fn is_main_guard(statement: &StmtIf) -> bool {
    let Expr::Compare(test) = &*statement.test else { return false };
    let ([CmpOp::Eq], [right]) = (&*test.ops, &*test.comparators) else { return false };
    [(&*test.left, right), (right, &*test.left)].into_iter().any(|(name, value)| {
        name.as_name_expr().is_some_and(|name| name.id == "__name__")
            && value.as_string_literal_expr().is_some_and(|text| text.value.to_str() == "__main__")
    })
}

fn function_called(expression: &Expr) -> Option<&str> {
    let call = expression.as_call_expr().filter(|call| call.arguments.keywords.is_empty())?;
    match (&*call.func, &*call.arguments.args) {
        (Expr::Name(name), []) => Some(&name.id),
        (Expr::Name(name), [status]) if name.id == "exit" => function_called(status),
        (Expr::Attribute(name), [status]) if name.attr.as_str() == "exit" => function_called(status),
        _ => None,
    }
}
