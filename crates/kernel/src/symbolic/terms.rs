//! Integer terms over symbolic inputs. A guest holds a term by its text, which says all about it.

use indexmap::IndexMap;
use num_bigint::BigInt;
use rustc_hash::FxBuildHasher;
use tessera_store::{Id, ids, mix};

ids! { pub TermId; }

/// Each with its precedence. A comparison and its opposite are neighbours.
const OPERATORS: [(&str, u8); 16] = [
    ("==", 0),
    ("!=", 0),
    ("<", 0),
    (">=", 0),
    (">", 0),
    ("<=", 0),
    ("|", 1),
    ("^", 2),
    ("&", 3),
    ("<<", 4),
    (">>", 4),
    ("+", 5),
    ("-", 5),
    ("*", 6),
    ("//", 6),
    ("%", 6),
];
const ATOM: u8 = 7;
/// A longer term goes by a digest of its text, which would otherwise double with each `x = x + x`.
const LONGEST_TEXT: usize = 200;

#[derive(Clone, PartialEq)]
pub enum Term {
    Input,
    Constant(BigInt),
    /// Its operands are earlier terms.
    Operation(&'static str, TermId, TermId),
    /// A fact of its own: the input lies between these two.
    Range(TermId, BigInt, BigInt),
}

#[derive(Default)]
pub struct Terms {
    /// Each with the precedence of its text.
    all: IndexMap<String, (Term, u8), FxBuildHasher>,
    pub bytes: u64,
}

impl Terms {
    pub fn get(&self, term: TermId) -> &Term {
        &self.all[term.index()].0
    }

    pub fn text(&self, term: TermId) -> &str {
        self.all.get_index(term.index()).expect("a term").0
    }

    pub fn named(&self, text: &str) -> Option<TermId> {
        self.all.get_index_of(text).map(|term| TermId::new(term as u32))
    }

    fn add(&mut self, mut text: String, term: Term, mut precedence: u8) -> TermId {
        if text.len() > LONGEST_TEXT {
            let digest = text.bytes().fold(0, |digest, byte| mix(digest, byte.into()));
            (text, precedence) = (format!("<term {digest:x}>"), ATOM);
        }
        while self.all.get(&text).is_some_and(|known| known.0 != term) {
            text.push('\'');
        }
        let bytes = (text.len() + 2 * size_of::<(String, Term)>()) as u64;
        let (place, known) = self.all.insert_full(text, (term, precedence));
        self.bytes += if known.is_none() { bytes } else { 0 };
        TermId::new(place as u32)
    }

    pub fn input(&mut self, name: String) -> TermId {
        self.add(name, Term::Input, ATOM)
    }

    pub fn constant(&mut self, value: BigInt) -> TermId {
        self.add(value.to_string(), Term::Constant(value), ATOM)
    }

    pub fn range(&mut self, input: TermId, low: BigInt, high: BigInt) -> TermId {
        self.add(format!("{low} <= {} <= {high}", self.text(input)), Term::Range(input, low, high), 0)
    }

    pub fn operation(&mut self, symbol: &str, left: TermId, right: TermId) -> TermId {
        let &(symbol, precedence) = OPERATORS.iter().find(|it| it.0 == symbol).expect("the library's operator");
        let operand = |term: TermId, least: u8| match self.all[term.index()].1 >= least {
            true => self.text(term).to_owned(),
            false => format!("({})", self.text(term)),
        };
        let text = format!("{} {symbol} {}", operand(left, precedence.max(1)), operand(right, precedence + 1));
        self.add(text, Term::Operation(symbol, left, right), precedence)
    }

    pub fn is_comparison(&self, term: TermId) -> bool {
        matches!(self.get(term), Term::Operation(symbol, ..) if OPERATORS[..6].iter().any(|it| it.0 == *symbol))
    }

    /// The comparison that says that `term` has this value.
    pub fn fact(&mut self, term: TermId, value: &BigInt) -> TermId {
        match *self.get(term) {
            Term::Operation(symbol, left, right) if self.is_comparison(term) => {
                let place = OPERATORS.iter().position(|it| it.0 == symbol).expect("an operator");
                self.operation(OPERATORS[place ^ usize::from(*value == BigInt::ZERO)].0, left, right)
            }
            _ => {
                let constant = self.constant(value.clone());
                self.operation("==", term, constant)
            }
        }
    }
}
