//! From source text to typed trees. `cinrs` does the work, and this module feeds it and reads its complaints.

mod directives;
mod headers;
mod leniency;
mod problems;
mod splice;

use cinrs_core::{Diagnostics, Options, SourceRange, Standard, TargetModel, ast, ir, lex, parse, pp, sema};
pub use directives::{Directive, comments, directives};
pub use splice::{Files, Spliced, paths_for};
use tessera_source::{Problem, ProblemCode};

pub const TARGET: &TargetModel = &TargetModel::LP64;
/// One complaint about an expression hides those about what lies around it.
const ROUNDS_OF_CASTS: usize = 6;

/// One source file with all that it includes.
pub struct Unit {
    pub ir: ir::Program,
    pub source: Spliced,
}

/// GNU's C89 takes all of C11 too, and with it the undeclared functions that gcc only warns of.
fn options() -> Options {
    let target = TargetModel::from_triple("x86_64-unknown-linux-gnu").expect("a known target");
    Options { c_variadic: true, ..Options::gnu(Standard::C89).with_complex(false).for_target(target) }
}

fn tokens_of(text: &str) -> Vec<lex::Token> {
    lex::lex_text(text, 0, &(&options()).into())
}

fn preprocess(text: &str, complaints: &mut Diagnostics) -> pp::Preprocessed {
    pp::preprocess(&tokens_of(text), &pp::Context::new(text, 0), &options(), complaints)
}

fn parse(preprocessed: &pp::Preprocessed, complaints: &mut Diagnostics) -> ast::TranslationUnit {
    let packing = pp::PackMap::new(preprocessed.pack_events.clone());
    parse::parse(&preprocessed.tokens, SourceRange::at(0), &packing, &options(), complaints)
}

fn analyze(preprocessed: &pp::Preprocessed) -> Result<ir::Program, Diagnostics> {
    let mut complaints = Diagnostics::new();
    let tree = parse(preprocessed, &mut complaints);
    if complaints.has_errors() {
        return Err(complaints);
    }
    let (program, complaints) = sema::analyze(&tree, &options(), 0);
    if complaints.has_errors() { Err(complaints) } else { Ok(program) }
}

fn check(source: &Spliced) -> Result<ir::Program, Diagnostics> {
    let mut complaints = Diagnostics::new();
    let mut preprocessed = preprocess(&source.text, &mut complaints);
    problems::refuse_long_expressions(&preprocessed.tokens, &mut complaints);
    if complaints.has_errors() {
        return Err(complaints);
    }
    leniency::replace_assembly(&mut preprocessed);
    for _ in 0..ROUNDS_OF_CASTS {
        match analyze(&preprocessed) {
            Err(complaints) if leniency::add_casts(&mut preprocessed, &complaints) => {}
            Err(complaints) if leniency::declare_early(&mut preprocessed, &complaints) => {}
            result => return result,
        }
    }
    analyze(&preprocessed)
}

/// `place` is that of the file among `files`.
pub fn translate(files: &Files, place: usize, defines: &[(String, String)]) -> Result<Unit, Problem> {
    let unit = translate_with(files, place, defines, &[])?;
    let undeclared =
        unit.ir.functions.iter().filter(|it| it.body.is_none() && !it.sig.prototyped && it.sig.ret == ir::Ty::Int);
    let forgotten: Vec<_> = undeclared.filter_map(|function| headers::built_in_header_of(&function.name)).collect();
    Ok((!forgotten.is_empty())
        .then(|| translate_with(files, place, defines, &forgotten).ok())
        .flatten()
        .unwrap_or(unit))
}

fn translate_with(
    files: &Files,
    place: usize,
    defines: &[(String, String)],
    headers: &[&str],
) -> Result<Unit, Problem> {
    let source = Spliced::of(files, place, defines, headers)?;
    match check(&source) {
        Ok(ir) => Ok(Unit { ir, source }),
        Err(complaints) => Err(problems::first(&complaints, &source, files)),
    }
}

/// The names in capitals that the main file uses without declaring them, each with its line.
pub fn undeclared_constants(files: &Files) -> Vec<(String, u32)> {
    let Ok(source) = Spliced::of(files, 0, &[], &[]) else { return Vec::new() };
    let complaints = check(&source).err().filter(|_| source.missing_headers.is_empty()).unwrap_or_default();
    let named = complaints.sorted().into_iter().filter_map(|it| Some((problems::undeclared_constant(it)?, it.range)));
    named.map(|(name, range)| (name.to_owned(), source.line_at(range))).collect()
}

/// One that a person has typed, with no macros.
pub fn expression(text: &str) -> Result<ast::Expr, Problem> {
    let mut complaints = Diagnostics::new();
    let preprocessed = preprocess(&format!("#define NULL 0\nint f() {{ return ({text}\n); }}"), &mut complaints);
    problems::refuse_long_expressions(&preprocessed.tokens, &mut complaints);
    let items = if complaints.has_errors() { Vec::new() } else { parse(&preprocessed, &mut complaints).items };
    if let [ast::ExternalDecl::Function(function)] = &items[..]
        && let [ast::BlockItem::Stmt(statement)] = &function.body.items[..]
        && let ast::StmtKind::Return(Some(expression)) = &statement.kind
        && !complaints.has_errors()
    {
        return Ok(expression.clone());
    }
    let reason = complaints.items().first().map_or("it is no expression", |it| &it.message);
    Err(Problem::new(ProblemCode::Syntax, format!("error: {reason}")))
}
