//! Symbolic inputs. A state has a *path condition*: a sorted list of facts, which says what values it stands for.

mod circuit;
mod terms;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use tessera_interpreter::interrupt::{Result, refuse};
use tessera_interpreter::value::Value;

use crate::context::{Call, Context};
use crate::limits::{self, Limit};
use crate::store::Slices;
use crate::view::Variable;
use crate::{State, System};
use circuit::{Circuit, Undecided};
use terms::{Term, Terms};

/// One way on from a call that depends on the path condition.
pub(crate) struct Side {
    pub label: String,
    pub condition: u32,
    /// What the call returns.
    pub value: Value,
}

pub(crate) struct Symbols {
    terms: Terms,
    conditions: Slices<u32>,
    /// Each has no side if the solver gave up.
    pub branches: Vec<Vec<Side>>,
    /// By condition and term. `None` where there are too many values.
    known: FxHashMap<(u32, u32), Option<u32>>,
    /// A step or a property met a query past its budget.
    pub is_undecided: bool,
    /// Under which the latest question got its answer.
    pub asked_under: u32,
}

impl Default for Symbols {
    fn default() -> Self {
        let (terms, mut conditions, branches, known): (_, Slices<u32>, _, _) = Default::default();
        conditions.intern(&[]);
        Self { terms, conditions, branches, known, is_undecided: false, asked_under: 0 }
    }
}

fn integer(value: &Value) -> BigInt {
    if let Value::Big(number) = value { (**number).clone() } else { value.as_int().unwrap_or_default().into() }
}

impl Symbols {
    pub fn bytes(&self) -> u64 {
        const BRANCH_BYTES: u64 = 400;
        self.terms.bytes + self.conditions.bytes() + self.branches.len() as u64 * BRANCH_BYTES
    }

    /// The library passes a term's text, or an integer.
    pub fn term(&mut self, value: &Value) -> u32 {
        value.as_str().and_then(|text| self.terms.named(text)).unwrap_or_else(|| self.terms.constant(integer(value)))
    }

    pub fn operation(&mut self, symbol: &Value, left: &Value, right: &Value) -> Value {
        let (left, right) = (self.term(left), self.term(right));
        let term = self.terms.operation(symbol.as_str().unwrap_or_default(), left, right);
        Value::text(self.terms.text(term))
    }

    pub fn declaration(&mut self, name: &Value, low: &Value, high: &Value) -> u32 {
        let input = self.terms.input(name.as_str().unwrap_or_default().into());
        self.terms.range(input, integer(low), integer(high))
    }

    fn with_fact(&mut self, condition: u32, fact: u32) -> u32 {
        let mut facts = self.conditions.get(condition).to_vec();
        facts.insert(facts.partition_point(|&other| other < fact), fact);
        self.conditions.intern(&facts)
    }

    fn inputs(&self, condition: u32) -> Vec<u32> {
        let input = |&fact: &u32| if let Term::Range(input, ..) = self.terms.get(fact) { Some(*input) } else { None };
        self.conditions.get(condition).iter().filter_map(input).collect()
    }

    /// Each call makes a new input, so a name that is taken gets a number. `given` may fix its value.
    fn declare(&mut self, condition: u32, range: u32, given: &[(String, BigInt)]) -> Option<Vec<Side>> {
        let Term::Range(input, mut low, mut high) = self.terms.get(range).clone() else { unreachable!("a range") };
        let (stem, taken) = (self.terms.text(input).to_owned(), self.inputs(condition));
        let mut names = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}_{count}") });
        let name = names.find(|name| taken.iter().all(|&other| self.terms.text(other) != name))?;
        if let Some((_, value)) = given.iter().find(|it| it.0 == name) {
            (low, high) = (low <= *value && *value <= high).then(|| (value.clone(), value.clone()))?;
        }
        let (label, input) = (format!("symbolic {name}"), self.terms.input(name));
        let range = self.terms.range(input, low, high);
        Some(vec![Side {
            label,
            condition: self.with_fact(condition, range),
            value: Value::text(self.terms.text(input)),
        }])
    }

    /// Stops one past the limit.
    fn values_of(&self, condition: u32, term: u32, work: &mut u64) -> std::result::Result<Vec<BigInt>, Undecided> {
        let (mut circuit, mut values) = (Circuit::of(&self.terms, self.conditions.get(condition))?, Vec::new());
        let outcome = loop {
            match circuit.solve(&[term]) {
                Ok(Some(mut found)) if values.len() <= limits::SYMBOLIC_VALUES => {
                    circuit.exclude(term, &found[0]);
                    values.append(&mut found);
                }
                other => break other,
            }
        };
        *work += circuit.work();
        outcome.map(|_| values)
    }

    fn sides(&mut self, condition: u32, term: u32, work: &mut u64) -> Option<Vec<Side>> {
        let mut values = self.values_of(condition, term, work).unwrap_or_default();
        tessera_interpreter::sort::sort_by(&mut values, BigInt::cmp);
        if self.terms.is_comparison(term) {
            values.reverse();
        }
        let count = Some(values.len()).filter(|&count| count <= limits::SYMBOLIC_VALUES)?;
        let side = |value: BigInt| {
            let fact = self.terms.fact(term, &value);
            // A fact that follows from the others would keep a loop from ever repeating a state.
            let condition = if count == 1 { condition } else { self.with_fact(condition, fact) };
            Side { label: format!("if {}", self.terms.text(fact)), condition, value: Value::big(value) }
        };
        Some(values.into_iter().map(side).collect())
    }
}

impl System {
    pub fn is_undecided(&self) -> bool {
        self.symbols.is_undecided
    }

    /// The branch at which `term` is declared or gets a value.
    pub(crate) fn branch(&mut self, condition: u32, term: u32) -> std::result::Result<u32, Limit> {
        let symbols = &mut self.symbols;
        let is_declaration = matches!(symbols.terms.get(term), Term::Range(..));
        if !symbols.known.contains_key(&(condition, term)) {
            let sides = match is_declaration {
                true => symbols.declare(condition, term, &self.options.inputs),
                false => symbols.sides(condition, term, &mut self.work),
            };
            symbols.known.insert((condition, term), sides.is_some().then_some(symbols.branches.len() as u32));
            symbols.branches.extend(sides);
        }
        symbols.known[&(condition, term)].ok_or(if is_declaration { Limit::InputRange } else { Limit::SymbolicValues })
    }

    /// Puts the sides of the running thread's pending decision into its context.
    #[cold]
    pub(crate) fn offer_sides(&mut self, state: &mut State, term: u32) -> std::result::Result<(), Limit> {
        let branch = self.branch(self.parts.condition_of(*state), term)?;
        self.symbols.is_undecided |= self.symbols.branches[branch as usize].is_empty();
        let context = Context { call: Call::Branch { branch }, ..self.context(*state, state.current()) };
        let context = self.parts.add_context(context);
        self.parts.set_context(state, state.current(), context);
        Ok(())
    }

    /// For a question, which takes the first side and leaves the conditions of the others in `pending`.
    pub(crate) fn decide_aside(&mut self, term: &Value, pending: &mut Vec<u32>) -> Result<Option<Value>> {
        let term = self.symbols.term(term);
        let branch =
            self.branch(self.symbols.asked_under, term).map_err(|limit| refuse("RuntimeError", limit.message()))?;
        let Some((first, others)) = self.symbols.branches[branch as usize].split_first() else { return Ok(None) };
        pending.extend(others.iter().map(|side| side.condition));
        self.symbols.asked_under = first.condition;
        Ok(Some(first.value.clone()))
    }

    pub fn path_condition(&self, state: State) -> Vec<String> {
        let facts = self.symbols.conditions.get(self.parts.condition_of(state));
        facts.iter().map(|&fact| self.symbols.terms.text(fact).to_owned()).collect()
    }

    /// Values of the inputs that lead to this state.
    pub fn example(&self, state: State) -> Vec<Variable> {
        self.example_under(self.parts.condition_of(state))
    }

    /// Values of the inputs for which the latest question has its answer.
    pub fn example_for_answer(&self) -> Vec<Variable> {
        self.example_under(self.symbols.asked_under)
    }

    fn example_under(&self, condition: u32) -> Vec<Variable> {
        let Symbols { terms, conditions, .. } = &self.symbols;
        let inputs = self.symbols.inputs(condition);
        let solved =
            (!inputs.is_empty()).then(|| Circuit::of(terms, conditions.get(condition)).ok()?.solve(&inputs).ok()?);
        let values = solved.flatten().unwrap_or_default();
        inputs.iter().zip(values).map(|(&input, value)| Variable::new(terms.text(input), value.to_string())).collect()
    }
}
