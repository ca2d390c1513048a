//! The engine carries its Python library as text. Comments, docstrings, annotations and spaces are 8 KB of its download.

use proc_macro::{Literal, TokenStream, TokenTree};

/// `python!("a.py", "b.py")` is the text of those files in the calling crate's `library/`, joined and abridged.
#[proc_macro]
pub fn python(names: TokenStream) -> TokenStream {
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
    let (mut text, mut dependencies) = (String::new(), String::new());
    for name in names.into_iter().filter(|token| matches!(token, TokenTree::Literal(_))) {
        let path = format!("{folder}/library/{}", name.to_string().trim_matches('"'));
        text += &abridged(&std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}")));
        // This makes Cargo build again when the file changes.
        dependencies += &format!("const _: &str = include_str!({path:?});");
    }
    format!("{{ {dependencies} {} }}", Literal::string(&text)).parse().expect("a block")
}

/// The length of the string, comment, indentation or single character with which the text begins.
fn token_length(text: &str) -> usize {
    let Some(quote) = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| text.starts_with(quote)) else {
        return match text.chars().next().expect("some text") {
            '#' => text.find('\n').unwrap_or(text.len()),
            _ if text.starts_with("    ") || text.starts_with("def ") => 4,
            letter => letter.len_utf8(),
        };
    };
    let mut end = quote.len();
    while !text.as_bytes()[end..].starts_with(quote.as_bytes()) {
        end += if text.as_bytes()[end] == b'\\' { 2 } else { 1 };
    }
    end + quote.len()
}

fn abridged(mut text: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0);
    let (mut is_signature, mut is_annotation, mut is_default) = (false, false, false);
    while !text.is_empty() {
        let token;
        (token, text) = text.split_at(token_length(text));
        depth += i32::from(matches!(token, "(" | "[" | "{")) - i32::from(matches!(token, ")" | "]" | "}"));
        match (token, depth) {
            ("def ", 0) if kept.ends_with(['\n', ' ']) || kept.is_empty() => is_signature = true,
            _ if !is_signature => {}
            (":", 1) if !is_default => is_annotation = true,
            ("," | "=", 1) | (")", 0) => (is_annotation, is_default) = (false, token == "="),
            ("-", 0) => is_annotation = true,
            (":", 0) => (is_signature, is_annotation) = (false, false),
            _ => {}
        }
        let is_idle_space = token == " " && (kept.ends_with([',', ':', '=']) || text.starts_with(['=', '#']));
        if !is_annotation && !is_idle_space && !token.starts_with('#') {
            kept += match token {
                "    " => " ",
                _ if token.starts_with("\"\"\"") => "''",
                _ => token,
            };
        }
    }
    kept
}

#[test]
fn only_comments_annotations_and_spaces_go() {
    let text =
        "def f(a: dict[str, int], b: str = 'x: #', c=lambda: 1) -> int:  # why\n    return {a: b == \"\\\" #\"}\n";
    assert_eq!(abridged(text), "def f(a,b='x: #',c=lambda:1) :\n return {a:b==\"\\\" #\"}\n");
}
