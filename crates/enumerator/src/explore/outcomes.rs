//! How runs end, grouped by output or by an expression's value; and the states in which an expression is true.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tessera_deadline::{attempt, is_due_after};
use tessera_kernel::guest::FailureKind;
use tessera_kernel::{Question, State, System};
use tessera_source::{Problem, ProblemCode};
use tessera_store::Id;

use super::{StateId, follow};
use crate::graph::{Node, endings};
use crate::{Model, Reduced, Search};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct OutcomeQuery {
    /// Group final states by this expression's value, not by their console.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub expression: Option<String>,
    /// Keep the rows whose text contains this.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub filter: Option<String>,
    pub offset: usize,
    pub count: usize,
    /// Rows after the first are left off once their texts would pass this many bytes in all.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub max_bytes: Option<usize>,
    /// A longer console is cut to this many characters and an ellipsis.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub longest: Option<usize>,
    /// Only a complete search of the full graph has them, and no symbolic model.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub probabilities: Option<bool>,
    /// The rows' states, which are costly after a reduced search, are then of no use.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub texts_only: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Row {
    pub text: String,
    /// The nearest final state with this text.
    pub state: StateId,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub probability: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Outcomes {
    /// Rows that pass the filter.
    pub total: usize,
    /// Sorted by text, and an expression's values by the numbers in them. The deadline leaves off the rest.
    pub rows: Vec<Row>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub never_finishing: Option<f64>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub failing: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Matches {
    pub count: usize,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub nearest: Option<StateId>,
}

/// Asks a question of many states, and runs it once for all those that look the same to it.
struct Survey<T> {
    question: Question,
    known: FxHashMap<State, T>,
}

impl<T: Copy> Survey<T> {
    fn new(system: &mut System, expression: &str) -> Result<Self, Problem> {
        Ok(Self { question: system.question(expression)?, known: FxHashMap::default() })
    }

    /// `summarise` gets the answer or its error. An expression that runs away is not tried again.
    fn ask(
        &mut self,
        system: &mut System,
        state: State,
        summarise: impl FnOnce(&mut System, Result<bool, String>) -> T,
    ) -> Result<T, Problem> {
        const MOST_KNOWN: usize = 1 << 20;
        let seen = system.seen_by(self.question, state);
        if let Some(&known) = self.known.get(&seen) {
            return Ok(known);
        }
        let answer = system.ask(self.question, state);
        if let Some(failure) = answer.as_ref().err().filter(|failure| failure.kind == FailureKind::Runaway) {
            return Err(Problem::new(ProblemCode::Limit, failure.message.clone()));
        }
        let summary = summarise(system, answer.map_err(|failure| failure.message));
        if self.known.len() < MOST_KNOWN {
            self.known.insert(seen, summary);
        }
        Ok(summary)
    }
}

/// A row's text, its nearest final state, and the number of its console or of its value.
type Group = (String, Node, u32);

/// The first item, and the others for as long as all together stay within `bytes`.
pub fn while_they_fit<T>(
    items: impl Iterator<Item = T>,
    bytes: usize,
    length: impl Fn(&T) -> usize,
) -> impl Iterator<Item = T> {
    let mut total = 0_usize;
    let fits = move |(place, item): &(usize, T)| {
        total = total.saturating_add(length(item));
        *place == 0 || total <= bytes
    };
    items.enumerate().take_while(fits).map(|(_, item)| item)
}

/// As `page`, for outputs. Only the texts that are listed are ever put together.
fn page_of_outputs(system: &System, search: &Search, query: &OutcomeQuery) -> (usize, Vec<Group>) {
    let (outputs, filter) = (search.observations.outputs(), query.filter.as_deref().unwrap_or_default());
    let console = |node: Node| search.graph.state(node).console();
    let mut sorted = system.sorted_consoles(outputs.iter().map(console), filter);
    let skipped = sorted.by_ref().take(query.offset).count();
    let wanted: Vec<_> = sorted.by_ref().take(query.count).take_while(|_| !is_due_after(50)).collect();
    let total = if filter.is_empty() { outputs.len() } else { skipped + wanted.len() + sorted.count() };

    let mut nodes: FxHashMap<_, Node> = wanted.iter().map(|&console| (console, 0)).collect();
    outputs.iter().for_each(|node| _ = nodes.entry(console(node)).and_modify(|known| *known = node));
    let group = |node: Node| {
        let mut text = system.console_text(search.graph.state(node));
        if let Some((end, _)) = query.longest.and_then(|longest| text.char_indices().nth(longest)) {
            text = [&text[..end], "…"].concat();
        }
        (text, node, console(node).index() as u32)
    };
    let groups = wanted.iter().map(|console| group(nodes[console])).take_while(|it| !is_due_after(50 + it.0.len()));
    (total, while_they_fit(groups, query.max_bytes.unwrap_or(usize::MAX), |group| group.0.len()).collect())
}

/// Puts a number by its value, and before any other text. In that, runs of digits go by theirs.
fn natural_order(text: &str) -> (i64, Vec<(usize, Vec<u8>)>) {
    let number =
        text.parse::<f64>().ok().filter(|it| it.is_finite()).map(|it| it.abs().to_bits() as i64 * it.signum() as i64);
    let runs = text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    (number.unwrap_or(i64::MAX), runs.map(|run| (run.len(), run.into())).collect())
}

/// The number of groups that pass the filter, and the wanted page of them in order. Only that many texts are kept.
fn page(groups: impl Iterator<Item = Group>, query: &OutcomeQuery) -> (usize, Vec<Group>) {
    let (wanted, filter) = (query.offset.saturating_add(query.count), query.filter.as_deref().unwrap_or_default());
    let (mut total, mut kept) = (0, std::collections::BinaryHeap::new());
    for group in groups.filter(|group| group.0.contains(filter)) {
        let group = (natural_order(&group.0), group);
        total += 1;
        if kept.len() < wanted {
            kept.push(group);
        } else if let Some(mut last) = kept.peek_mut().filter(|last| group < **last) {
            *last = group;
        }
    }
    (total, kept.into_sorted_vec().into_iter().skip(query.offset).map(|it| it.1).collect())
}

impl Model {
    pub fn outcomes(&mut self, query: &OutcomeQuery) -> Result<Outcomes, Problem> {
        let mut reduced = self.reduced.as_mut().filter(|_| !self.search.is_explored());
        let (system, search) = match &mut reduced {
            Some(reduced) => (&mut reduced.system, &reduced.search),
            None => (&mut self.system, &self.search),
        };
        let (graph, finals) = (&search.graph, &search.observations.finals);
        // A group is a console, or the place of a value among the distinct ones.
        let mut groups: Vec<u32> = Vec::new();
        let (total, rows) = match query.expression.as_deref().filter(|expression| !expression.trim().is_empty()) {
            None => page_of_outputs(system, search, query),
            Some(expression) => {
                let (mut survey, mut values) =
                    (Survey::new(system, expression)?, indexmap::IndexMap::<String, Node>::new());
                for node in finals.iter() {
                    groups.push(survey.ask(system, graph.state(node), |system, answer| {
                        let entry = values.entry(answer.map_or_else(|error| error, |_| system.show_answer()));
                        let group = entry.index() as u32;
                        entry.or_insert(node);
                        group
                    })?);
                }
                page(values.into_iter().zip(0..).map(|((text, node), group)| (text, node, group)), query)
            }
        };

        let weight = |node: Node, choice: usize| system.weight(graph.state(node), choice);
        // A reduced graph leaves choices out, and a symbolic branch has no natural weights.
        let is_counted = search.reducer.is_none() && !system.options().is_symbolic;
        let is_wanted = query.probabilities == Some(true) && search.is_complete() && is_counted;
        let (mut chances, mut never_finishing, mut failing) = (FxHashMap::default(), None, None);
        if let Some((mass, never)) = is_wanted.then(|| attempt(|| endings(&graph.edges, weight))?).flatten() {
            chances.extend(rows.iter().map(|row| (row.2, 0.0)));
            for (place, node) in finals.iter().enumerate() {
                let group = groups.get(place).copied().unwrap_or_else(|| graph.state(node).console().index() as u32);
                chances.entry(group).and_modify(|chance| *chance += mass[node as usize]);
            }
            let failed =
                search.observations.bad.ones().filter(|&node| system.failure(graph.state(node as Node)).is_some());
            let halted = (0..graph.size()).filter(|&node| system.is_halted(graph.state(node)));
            (never_finishing, failing) = (
                Some(halted.fold(never, |sum, node| sum + mass[node as usize])),
                Some(failed.fold(0.0, |sum, node| sum + mass[node])),
            );
        }
        let row = |(text, node, group)| {
            let state = match &mut reduced {
                _ if query.texts_only == Some(true) => 0,
                None => self.handles.id(self.search.graph.state(node)),
                Some(Reduced { system, search, shown }) => {
                    let is_in_time = !tessera_deadline::is_due();
                    let trace = is_in_time.then(|| search.trace(system, &[node]).1)?;
                    let id = self.handles.id(attempt(|| follow(&mut self.system, &trace))?.end());
                    shown.insert(id, node);
                    id
                }
            };
            Some(Row { text, state, probability: chances.get(&group).copied() })
        };
        Ok(Outcomes { total, rows: rows.into_iter().map_while(row).collect(), never_finishing, failing })
    }

    /// A state in which the expression fails is no match, but one that fails in every state is a mistake.
    pub fn find(&mut self, expression: &str) -> Result<Matches, Problem> {
        let mut survey = Survey::new(&mut self.system, expression)?;
        let (mut count, mut nearest, mut error, mut is_ever_answered) = (0, None, String::new(), false);
        for state in (0..self.search.graph.size()).map(|node| self.search.graph.state(node)) {
            let truth = survey.ask(&mut self.system, state, |_, answer| answer.map_err(|it| error = it).ok())?;
            is_ever_answered |= truth.is_some();
            if truth == Some(true) {
                count += 1;
                nearest.get_or_insert(state);
            }
        }
        if !is_ever_answered {
            return Err(Problem::new(ProblemCode::TopLevel, error));
        }
        Ok(Matches { count, nearest: nearest.map(|state| self.handles.id(state)) })
    }
}
