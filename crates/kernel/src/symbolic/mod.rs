//! Symbolic inputs. A state has a *path condition*: a sorted list of facts, which says what values it stands for.

mod circuit;
mod terms;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
pub use terms::TermId;
use tessera_store::{Id, Interner, ids};

use crate::guest::{Answer, Call, Reply, Variable};
use crate::limits::{self, Limit};
use crate::os::{Caller, Purpose};
use crate::reduction::Resource;
use crate::{Kernel, State, System};
use circuit::{Circuit, Undecided};
use terms::{Term, Terms};

/// In instructions.
const HARD_WORK: u64 = 5_000_000;

ids! {
    /// The default has no facts.
    pub ConditionId;
    /// The ways on from a call that depends on the path condition.
    pub BranchId;
}

pub struct Side {
    pub label: String,
    condition: ConditionId,
    /// What the call returns.
    pub outcome: Outcome,
}

pub enum Outcome {
    /// A new input, by its text.
    Input(String),
    Value(BigInt),
}

pub struct Symbols {
    terms: Terms,
    conditions: Interner<Vec<TermId>, ConditionId>,
    branches: Vec<Vec<Side>>,
    known: FxHashMap<(ConditionId, TermId), Result<BranchId, Limit>>,
    /// Values of the inputs, where it was hard to find any.
    hard_examples: FxHashMap<ConditionId, Vec<BigInt>>,
    /// Under which the latest question got its answer.
    pub(crate) asked_under: ConditionId,
    /// Those of the sides that the question has not taken.
    pub(crate) untried: Vec<ConditionId>,
}

impl Default for Symbols {
    fn default() -> Self {
        let (terms, branches, known, hard_examples, asked_under, untried) = Default::default();
        let conditions = Interner::starting_with(Vec::new());
        Self { terms, conditions, branches, known, hard_examples, asked_under, untried }
    }
}

impl Symbols {
    pub(crate) fn bytes(&self) -> u64 {
        const BRANCH_BYTES: u64 = 400;
        const CONDITION_BYTES: usize = 64;
        self.terms.bytes + self.conditions.bytes(CONDITION_BYTES) + self.branches.len() as u64 * BRANCH_BYTES
    }

    pub fn named(&self, text: &str) -> Option<TermId> {
        self.terms.named(text)
    }

    pub fn constant(&mut self, value: BigInt) -> TermId {
        self.terms.constant(value)
    }

    /// The text of the new term. The operators are Python's.
    pub fn operation(&mut self, symbol: &str, left: TermId, right: TermId) -> &str {
        let term = self.terms.operation(symbol, left, right);
        self.terms.text(term)
    }

    /// What `Call::Decide` takes to declare an input.
    pub fn declaration(&mut self, name: &str, low: BigInt, high: BigInt) -> TermId {
        let input = self.terms.input(name.into());
        self.terms.range(input, low, high)
    }

    pub fn sides(&self, branch: BranchId) -> &[Side] {
        &self.branches[branch.index()]
    }

    fn with_fact(&mut self, condition: ConditionId, fact: TermId) -> ConditionId {
        let mut facts = self.conditions.get(condition).to_vec();
        facts.insert(facts.partition_point(|&other| other < fact), fact);
        self.conditions.intern(&facts)
    }

    fn inputs(&self, condition: ConditionId) -> Vec<TermId> {
        let input =
            |&fact: &TermId| if let Term::Range(input, ..) = self.terms.get(fact) { Some(*input) } else { None };
        self.conditions.get(condition).iter().filter_map(input).collect()
    }

    /// Each call makes a new input, so a name that is taken gets a number. `given` may fix its value.
    fn declare(&mut self, condition: ConditionId, range: TermId, given: &[(String, BigInt)]) -> Option<Vec<Side>> {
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
            outcome: Outcome::Input(self.terms.text(input).into()),
        }])
    }

    /// For each value of the term: that value, then values of the inputs that give it. Stops one past the limit.
    fn solutions(&self, condition: ConditionId, term: TermId, work: &mut u64) -> Result<Vec<Vec<BigInt>>, Undecided> {
        let (mut circuit, mut solutions) = (Circuit::of(&self.terms, self.conditions.get(condition))?, Vec::new());
        let wanted = [vec![term], self.inputs(condition)].concat();
        let outcome = loop {
            match circuit.solve(&wanted) {
                Ok(Some(found)) if solutions.len() <= limits::SYMBOLIC_VALUES => {
                    circuit.exclude(term, &found[0]);
                    solutions.push(found);
                }
                other => break other,
            }
        };
        *work += circuit.work();
        outcome.map(|_| solutions)
    }

    fn possible_sides(&mut self, condition: ConditionId, term: TermId, work: &mut u64) -> Result<Vec<Side>, Limit> {
        let work_before = *work;
        let mut solutions = self.solutions(condition, term, work).map_err(|Undecided| Limit::Solver)?;
        solutions.sort();
        if self.terms.is_comparison(term) {
            solutions.reverse();
        }
        let (count, was_hard) = (solutions.len(), *work - work_before > HARD_WORK);
        if count > limits::SYMBOLIC_VALUES {
            return Err(Limit::SymbolicValues);
        }
        let side = |mut solution: Vec<BigInt>| {
            let value = solution.remove(0);
            let fact = self.terms.fact(term, &value);
            // A fact that follows from the others would keep a loop from ever repeating a state.
            let condition = if count == 1 { condition } else { self.with_fact(condition, fact) };
            if was_hard {
                self.hard_examples.entry(condition).or_insert(solution);
            }
            Side { label: format!("if {}", self.terms.text(fact)), condition, outcome: Outcome::Value(value) }
        };
        Ok(solutions.into_iter().map(side).collect())
    }
}

impl Kernel {
    /// The branch at which `term` is declared or gets a value.
    pub fn branch(&mut self, caller: &Caller, term: TermId) -> Result<BranchId, Limit> {
        self.note_read(caller, Resource::PathCondition);
        let (symbols, is_question) = (&mut self.tables.symbols, caller.purpose == Purpose::Question);
        let condition = if is_question { symbols.asked_under } else { self.parts.condition(caller.state) };
        let is_declaration = matches!(symbols.terms.get(term), Term::Range(..));
        if is_question && is_declaration {
            return Err(Limit::CallInProperty);
        } else if let Some(&known) = symbols.known.get(&(condition, term)) {
            return known;
        }
        let sides = tessera_deadline::attempt(|| match is_declaration {
            true => symbols.declare(condition, term, &self.options.inputs).ok_or(Limit::InputRange),
            false => symbols.possible_sides(condition, term, &mut self.work),
        });
        let branch = sides.ok_or(Limit::Solver)?.map(|sides| {
            symbols.branches.push(sides);
            BranchId::new(symbols.branches.len() as u32 - 1)
        });
        symbols.known.insert((condition, term), branch);
        branch
    }

    pub fn take_side(&mut self, caller: &mut Caller, branch: BranchId, choice: usize) -> Reply {
        self.note_update(caller, Resource::PathCondition);
        self.parts.set_condition(&mut caller.state, self.tables.symbols.sides(branch)[choice].condition);
        Reply::Side { branch, choice: choice as u32 }
    }

    /// For a question, which is asked again for each of the others.
    pub fn take_first_side(&mut self, caller: &Caller, branch: BranchId) -> Answer {
        let Symbols { branches, untried, asked_under, .. } = &mut self.tables.symbols;
        let Some((first, others)) = branches[branch.index()].split_first() else { return Answer::Abandon };
        untried.extend(others.iter().map(|side| side.condition));
        *asked_under = first.condition;
        self.resume(caller, Call::Branch(branch), Reply::Side { branch, choice: 0 })
    }
}

impl System {
    pub fn path_condition(&self, state: State) -> Vec<String> {
        let facts = self.kernel.tables.symbols.conditions.get(self.kernel.parts.condition(state));
        facts.iter().map(|&fact| self.kernel.tables.symbols.terms.text(fact).to_owned()).collect()
    }

    /// Values of the inputs that lead to this state.
    pub fn example(&self, state: State) -> Vec<Variable> {
        self.example_under(self.kernel.parts.condition(state))
    }

    /// Values of the inputs for which the latest question has its answer.
    pub fn example_for_answer(&self) -> Vec<Variable> {
        self.example_under(self.kernel.tables.symbols.asked_under)
    }

    fn example_under(&self, condition: ConditionId) -> Vec<Variable> {
        let Symbols { terms, conditions, hard_examples, .. } = &self.kernel.tables.symbols;
        let inputs = self.kernel.tables.symbols.inputs(condition);
        if inputs.is_empty() {
            return Vec::new();
        }
        let solve = || Circuit::of(terms, conditions.get(condition)).ok()?.solve(&inputs).ok()?;
        let values = hard_examples.get(&condition).cloned().or_else(solve).unwrap_or_default();
        inputs.iter().zip(values).map(|(&input, value)| Variable::new(terms.text(input), value.to_string())).collect()
    }
}
