//! From source text to typed trees. `cinrs` does the work, and this module feeds it and reads its complaints.

mod directives;
mod headers;
mod leniency;
mod problems;
mod size;
mod splice;

use cinrs_core::lex::{Keyword, Punct};
use cinrs_core::{Diagnostics, Options, SourceRange, Standard, TargetModel, ast, ir, lex, parse, pp, sema};
pub use directives::{Directive, comments, directives};
use rustc_hash::FxHashMap;
pub use splice::{Files, Spliced, paths_for};
use tessera_source::{LINES_PER_FILE, Problem, ProblemCode};

pub const TARGET: &TargetModel = &TargetModel::LP64;
/// One complaint about an expression hides those about what lies around it.
const ROUNDS_OF_CASTS: usize = 6;

/// One source file with all that it includes.
pub struct Unit {
    pub ir: ir::Program,
    pub source: Spliced,
    /// Of its own file.
    pub first_line: u32,
    /// The functions that it uses without defining them.
    pub wanted: Vec<String>,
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
    let mut tokens = tokens_of(text);
    size::refuse_large_expansions(text, &tokens, complaints);
    if complaints.has_errors() {
        tokens.retain(lex::Token::is_eof);
    }
    let preprocessed = pp::preprocess(&tokens, &pp::Context::new(text, 0), &options(), complaints);
    size::refuse_long_expressions(&preprocessed.tokens, complaints);
    size::refuse_many_commas(&preprocessed.tokens, complaints);
    size::refuse_many_types(&preprocessed.tokens, complaints);
    preprocessed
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

fn analyze_leniently(preprocessed: &mut pp::Preprocessed) -> Result<ir::Program, Diagnostics> {
    leniency::replace_assembly(preprocessed);
    leniency::list_strings_of_huge_arrays(preprocessed);
    for _ in 0..ROUNDS_OF_CASTS {
        match analyze(preprocessed) {
            Err(complaints) if leniency::add_casts(preprocessed, &complaints) => {}
            Err(complaints) if leniency::declare_early(preprocessed, &complaints) => {}
            result => return result,
        }
    }
    analyze(preprocessed)
}

/// A prototype alone is no use of a function.
fn wanted_functions(ir: &ir::Program, tokens: &[pp::Token]) -> Vec<String> {
    let mut mentions = FxHashMap::<_, usize>::default();
    // Nor is the name of a struct or of a parameter.
    let is_other = |it: &[pp::Token]| {
        it[0].is_keyword(Keyword::Struct) || (it[0].is_keyword(Keyword::Int) && !it[2].is_punct(Punct::LParen))
    };
    tokens
        .windows(3)
        .filter(|it| !is_other(it))
        .filter_map(|it| it[1].ident())
        .for_each(|name| *mentions.entry(name.trim_start_matches("__builtin_")).or_default() += 1);
    let is_used = |it: &&ir::Function| it.body.is_none() && (!it.sig.prototyped || mentions.get(&*it.name) != Some(&1));
    ir.functions.iter().filter(is_used).map(|function| function.name.clone()).collect()
}

fn check(source: &Spliced) -> Result<(ir::Program, Vec<String>), Diagnostics> {
    let mut complaints = Diagnostics::new();
    let mut preprocessed = preprocess(&source.text, &mut complaints);
    if !complaints.has_errors() {
        match analyze_leniently(&mut preprocessed) {
            Ok(ir) => {
                let wanted = wanted_functions(&ir, &preprocessed.tokens);
                return Ok((ir, wanted));
            }
            Err(errors) => errors.items().iter().for_each(|error| complaints.push(error.clone())),
        }
    }
    Err(complaints)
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
        Ok((ir, wanted)) => Ok(Unit { ir, source, first_line: place as u32 * LINES_PER_FILE + 1, wanted }),
        Err(complaints) => Err(problems::first(&complaints, &source, files)),
    }
}

/// The names in capitals that the main file uses without declaring them, each with its line.
pub fn undeclared_constants(files: &Files) -> Vec<(String, u32)> {
    let Ok(source) = Spliced::of(files, 0, &[], &[]) else { return Vec::new() };
    let complaints = check(&source).err().filter(|it| problems::lacking_header(it).is_none()).unwrap_or_default();
    let named = complaints.sorted().into_iter().filter_map(|it| Some((problems::undeclared_constant(it)?, it.range)));
    named.map(|(name, range)| (name.to_owned(), source.line_at(range))).collect()
}

/// One that a person has typed, with no macros.
pub fn expression(text: &str) -> Result<ast::Expr, Problem> {
    let mut complaints = Diagnostics::new();
    let preprocessed = preprocess(&format!("#define NULL 0\nint f() {{ return ({text}\n); }}"), &mut complaints);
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
