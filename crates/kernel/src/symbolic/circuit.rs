//! Terms as Boolean circuits for a SAT solver. A word is as wide as its value can get, so nothing overflows.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use tessera_deadline::is_due_after;

use super::terms::{Term, TermId, Terms};
use crate::limits;

/// The solver asks whether to stop before each decision, which may propagate through the whole circuit.
const DECISION_WORK: usize = 200;

/// Two's complement, lowest bit first. The last bit is the sign, and goes on for ever.
type Word = Vec<Lit>;

#[derive(Default)]
struct Budget {
    conflicts: u64,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts += u64::from(kind == ClauseKind::Learnt);
    }

    fn stop(&self) -> bool {
        self.conflicts > limits::SOLVER_CONFLICTS || is_due_after(DECISION_WORK)
    }
}

/// The query passed its budget, or the deadline.
pub struct Undecided;

pub struct Circuit<'a> {
    terms: &'a Terms,
    solver: Solver<Budget>,
    yes: Lit,
    /// By whether it is an exclusive or, and its inputs.
    gates: FxHashMap<(bool, Lit, Lit), Lit>,
    words: FxHashMap<TermId, Word>,
}

fn bit(word: &[Lit], place: usize) -> Lit {
    word[place.min(word.len() - 1)]
}

fn sign(word: &[Lit]) -> Lit {
    word[word.len() - 1]
}

fn trimmed(mut word: Word) -> Word {
    while matches!(word[..], [.., below, top] if below == top) {
        word.pop();
    }
    word
}

fn inverted(word: &[Lit]) -> Word {
    word.iter().map(|&bit| !bit).collect()
}

impl<'a> Circuit<'a> {
    /// In which all these facts hold. Each input's range must be among them.
    pub fn of(terms: &'a Terms, facts: &[TermId]) -> Result<Self, Undecided> {
        let mut solver = Solver::new(SolverOpts::default(), Budget::default());
        let yes = Lit::new(solver.new_var_default(), true);
        let mut circuit = Self { terms, solver, yes, gates: FxHashMap::default(), words: FxHashMap::default() };
        circuit.require(&[yes]);
        for &fact in facts {
            if let Term::Range(input, low, high) = terms.get(fact) {
                circuit.add_input(*input, low, high);
            }
        }
        for &fact in facts.iter().filter(|&&fact| terms.is_comparison(fact)) {
            let holds = circuit.word(fact)?[0];
            circuit.require(&[holds]);
        }
        Ok(circuit)
    }

    /// About how many instructions it has cost.
    pub fn work(&self) -> u64 {
        self.gates.len() as u64 * 50 + self.solver.num_propagations() * 5
    }

    /// Values that the terms can have together, if there are any.
    pub fn solve(&mut self, terms: &[TermId]) -> Result<Option<Vec<BigInt>>, Undecided> {
        let words = terms.iter().map(|&term| self.word(term)).collect::<Result<Vec<_>, _>>()?;
        let answer = self.solver.solve_limited(&[]);
        let value = |word: &Word| {
            let is_set = |bit: Lit| i32::from(self.solver.value_lit(bit) == lbool::TRUE);
            word.iter()
                .rev()
                .fold(BigInt::from(-is_set(sign(word))), |value, &bit| (value << 1u8) + BigInt::from(is_set(bit)))
        };
        match answer {
            _ if answer == lbool::TRUE => Ok(Some(words.iter().map(value).collect())),
            _ if answer == lbool::FALSE => Ok(None),
            _ => Err(Undecided),
        }
    }

    /// For a term that has been solved for.
    pub fn exclude(&mut self, term: TermId, value: &BigInt) {
        let bits = self.words[&term].iter().zip(0..);
        self.require(&bits.map(|(&bit, place)| if value.bit(place) { !bit } else { bit }).collect::<Vec<_>>());
    }

    fn require(&mut self, any_of: &[Lit]) {
        self.solver.add_clause_reuse(&mut any_of.to_vec());
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add_input(&mut self, input: TermId, low: &BigInt, high: &BigInt) {
        let span = high - low;
        let offset: Word = (0..span.bits()).map(|_| self.fresh()).collect::<Word>();
        let offset = [offset, vec![!self.yes]].concat();
        let is_beyond = self.is_less(&self.constant(&span), &offset);
        self.require(&[!is_beyond]);
        let word = self.add(&offset, &self.constant(low), !self.yes);
        self.words.insert(input, word);
    }

    /// Builds the operands first, with a stack, since a loop can make a term of any depth.
    fn word(&mut self, term: TermId) -> Result<Word, Undecided> {
        let mut pending = vec![term];
        while let Some(&next) = pending.last() {
            let word = match self.terms.get(next) {
                _ if self.words.contains_key(&next) => {
                    pending.pop();
                    continue;
                }
                Term::Constant(value) => self.constant(value),
                &Term::Operation(symbol, left, right) => match (self.words.get(&left), self.words.get(&right)) {
                    (Some(a), Some(b)) => self.operate(symbol, &a.clone(), &b.clone(), right)?,
                    _ => {
                        pending.extend([left, right]);
                        continue;
                    }
                },
                Term::Input | Term::Range(..) => unreachable!("an input has its range"),
            };
            if word.len() > limits::SOLVER_BITS
                || self.gates.len() > limits::SOLVER_GATES
                || is_due_after(word.len() * DECISION_WORK)
            {
                return Err(Undecided);
            }
            self.words.insert(next, trimmed(word));
        }
        Ok(self.words[&term].clone())
    }

    /// The library has seen to it that a divisor is not zero, and that a shift is by a constant that is not negative.
    fn operate(&mut self, symbol: &str, a: &[Lit], b: &[Lit], right: TermId) -> Result<Word, Undecided> {
        let no = !self.yes;
        let constant = if let Term::Constant(value) = self.terms.get(right) { Some(value) } else { None };
        let amount = || constant.and_then(|it| usize::try_from(it).ok()).unwrap_or(usize::MAX);
        let exponent =
            constant.and_then(|it| it.trailing_zeros().filter(|&zeros| sign(b) == no && zeros + 1 == it.bits()));
        let shifted = |places: usize| a[places.min(a.len() - 1)..].to_vec();
        if matches!(symbol, "*" | "//" | "%") && exponent.is_none() && a.len() * b.len() > limits::SOLVER_GATES / 16 {
            return Err(Undecided);
        }
        let truth = match (symbol, exponent) {
            ("+", _) => return Ok(self.add(a, b, no)),
            ("-", _) => return Ok(self.add(a, &inverted(b), !no)),
            ("*", _) => return Ok(self.multiply(a, b)),
            ("&", _) => return Ok(self.bitwise(false, a, b)),
            ("|", _) => return Ok(inverted(&self.bitwise(false, &inverted(a), &inverted(b)))),
            ("^", _) => return Ok(self.bitwise(true, a, b)),
            ("<<", _) => return Ok([&vec![no; amount().min(limits::SOLVER_BITS)], a].concat()),
            (">>", _) => return Ok(shifted(amount())),
            ("//", Some(exponent)) => return Ok(shifted(exponent as usize)),
            ("%", Some(exponent)) => {
                return Ok((0..exponent as usize).map(|place| bit(a, place)).chain([no]).collect());
            }
            ("//", _) => return Ok(self.divide(a, b).0),
            ("%", _) => return Ok(self.divide(a, b).1),
            ("==", _) => self.is_equal(a, b),
            ("!=", _) => !self.is_equal(a, b),
            ("<", _) => self.is_less(a, b),
            (">=", _) => !self.is_less(a, b),
            (">", _) => self.is_less(b, a),
            _ => !self.is_less(b, a),
        };
        Ok(vec![truth, no])
    }

    fn constant(&self, value: &BigInt) -> Word {
        trimmed((0..=value.bits()).map(|place| if value.bit(place) { self.yes } else { !self.yes }).collect())
    }

    fn gate(&mut self, is_xor: bool, a: Lit, b: Lit) -> Lit {
        let (yes, a, b) = (self.yes, a.min(b), a.max(b));
        match is_xor {
            true if a == yes || a == !yes => return if a == yes { !b } else { b },
            true if a == b || a == !b => return if a == b { !yes } else { yes },
            false if a == yes || a == b => return b,
            false if a == !yes || a == !b => return !yes,
            _ => {}
        }
        if let Some(&known) = self.gates.get(&(is_xor, a, b)) {
            return known;
        }
        let out = self.fresh();
        let clauses: &[&[Lit]] = match is_xor {
            true => &[&[!a, !b, !out], &[a, b, !out], &[a, !b, out], &[!a, b, out]],
            false => &[&[!a, !b, out], &[a, !out], &[b, !out]],
        };
        clauses.iter().for_each(|clause| self.require(clause));
        self.gates.insert((is_xor, a, b), out);
        out
    }

    fn bitwise(&mut self, is_xor: bool, a: &[Lit], b: &[Lit]) -> Word {
        (0..a.len().max(b.len())).map(|place| self.gate(is_xor, bit(a, place), bit(b, place))).collect()
    }

    fn add(&mut self, a: &[Lit], b: &[Lit], mut carry: Lit) -> Word {
        let column = |place: usize| {
            let (a, b) = (bit(a, place), bit(b, place));
            let half = self.gate(true, a, b);
            let (sum, both, passed) =
                (self.gate(true, half, carry), self.gate(false, a, b), self.gate(false, half, carry));
            carry = !self.gate(false, !both, !passed);
            sum
        };
        trimmed((0..=a.len().max(b.len())).map(column).collect())
    }

    /// The sign of the shorter factor has a negative weight.
    fn multiply(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let (no, (long, short)) = (!self.yes, if a.len() < b.len() { (b, a) } else { (a, b) });
        let mut product = vec![no];
        for (place, &factor) in short.iter().enumerate().filter(|it| *it.1 != no) {
            let row = [vec![no; place], self.bitwise(false, long, &[factor])].concat();
            let is_sign = place + 1 == short.len();
            product = if is_sign { self.add(&product, &inverted(&row), !no) } else { self.add(&product, &row, no) };
        }
        product
    }

    /// The quotient is rounded down, so the remainder has the divisor's sign.
    fn divide(&mut self, a: &[Lit], b: &[Lit]) -> (Word, Word) {
        let [quotient, remainder] =
            [a.len() + 1, b.len()].map(|width| (0..width).map(|_| self.fresh()).collect::<Word>());
        let product = self.multiply(&quotient, b);
        let whole = self.add(&product, &remainder, !self.yes);
        let (is_exact, is_positive) = (self.is_equal(&whole, a), self.is_less(&[!self.yes], &remainder));
        let (is_below, is_above) = (self.is_less(&remainder, b), self.is_less(b, &remainder));
        let clauses: [&[Lit]; 5] = [
            &[is_exact],
            &[sign(b), !sign(&remainder)],
            &[sign(b), is_below],
            &[!sign(b), !is_positive],
            &[!sign(b), is_above],
        ];
        clauses.iter().for_each(|clause| self.require(clause));
        (quotient, remainder)
    }

    fn is_less(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        sign(&self.add(a, &inverted(b), self.yes))
    }

    fn is_equal(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        self.bitwise(true, a, b).into_iter().fold(self.yes, |equal, differs| self.gate(false, equal, !differs))
    }
}
