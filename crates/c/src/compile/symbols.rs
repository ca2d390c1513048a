//! Which unit defines each external name.

use std::rc::Rc;

use cinrs_core::ir::{self, ExprKind, FuncId};
use rustc_hash::FxHashMap;
use tessera_source::{Lines, Problem, ProblemCode};

use super::Item;
use crate::front::Unit;

struct Definition {
    item: Item,
    line: u32,
    /// Such as `int count;` or an inline function, which several files may have.
    is_weak: bool,
    is_submitted: bool,
}

pub struct Symbols {
    /// For each unit.
    names: Vec<FxHashMap<String, Definition>>,
    are_submitted: Vec<bool>,
}

fn definitions(Unit { ir, source, .. }: &Unit, submission: &Lines) -> FxHashMap<String, Definition> {
    let functions =
        ir.functions.iter().zip(0..).filter(|(it, _)| it.body.is_some() && !it.is_static && !it.is_nested());
    let functions = functions.map(|(it, id)| (&it.name, Item::Function(FuncId(id)), it.range, it.is_inline));
    let objects = ir.statics.iter().map(|it| (it, ir.object(it.object))).filter(|it| Symbols::is_external(it.1));
    let objects = objects.map(|(variable, object)| {
        (&object.name, Item::Object(variable.object), object.range, matches!(variable.init.kind, ExprKind::Zeroed))
    });
    let entry = |(name, item, range, is_weak): (&String, _, _, _)| {
        let line = source.line_at(range);
        (name.clone(), Definition { item, line, is_weak, is_submitted: submission.contains(line) })
    };
    functions.chain(objects).map(entry).filter(|(name, it)| !(it.is_submitted && name == "main")).collect()
}

impl Symbols {
    pub fn of(units: &[Rc<Unit>], submission: &Lines) -> Result<Self, Problem> {
        let (library, users) = units.split_last().expect("the library");
        let all = users.iter().map(|unit| definitions(unit, submission));
        let names = all.chain([definitions(library, &Lines::default())]).collect();
        let are_submitted = users.iter().map(|unit| submission.contains(unit.first_line)).chain([false]).collect();
        let symbols = Self { names, are_submitted };
        symbols.refuse_stand_ins(users)?;
        let linked: Vec<_> =
            (0..units.len() - 1).filter(|&unit| !symbols.is_apart(unit)).map(|it| &symbols.names[it]).collect();
        for (place, own) in linked.iter().enumerate() {
            let is_taken = |&(name, again): &(&String, &Definition)| {
                let mut earlier = linked[..place].iter().filter_map(|names| names.get(name));
                !again.is_weak && earlier.any(|it| !it.is_weak && it.is_submitted == again.is_submitted)
            };
            if let Some((name, again)) = own.iter().filter(is_taken).min_by_key(|it| it.1.line) {
                let message = format!("error: '{name}' is defined in more than one file");
                return Err(Problem { line: Some(again.line), ..Problem::new(ProblemCode::Syntax, message) });
            }
        }
        Ok(symbols)
    }

    /// With a `pthread_create` of the submission's, the harness would start no thread.
    fn refuse_stand_ins(&self, users: &[Rc<Unit>]) -> Result<(), Problem> {
        let harness = users.iter().enumerate().filter(|it| !self.are_submitted[it.0]);
        let wanted = harness.flat_map(|it| &it.1.wanted).filter(|&name| self.names[users.len()].contains_key(name));
        for name in wanted {
            if let Some(own) = self.names.iter().filter_map(|names| names.get(name)).find(|it| it.is_submitted) {
                let message =
                    format!("error: a submission may not define {name}(), which the harness takes from the library");
                return Err(Problem { line: Some(own.line), ..Problem::new(ProblemCode::Syntax, message) });
            }
        }
        Ok(())
    }

    pub fn is_external(object: &ir::Object) -> bool {
        use ir::Storage::{Static, ThreadLocal};
        matches!(object.storage, Static { exported: true, .. } | ThreadLocal { exported: true, .. })
    }

    /// A further file with a `main` of its own is another program, for an exec to start.
    fn is_apart(&self, unit: usize) -> bool {
        unit > 0 && self.names[unit].contains_key("main") && self.names[..unit].iter().any(|it| it.contains_key("main"))
    }

    /// What the name means in a unit. The library comes last, except for itself. A harness and its submission each
    /// prefer their own, unless both have it from one line of a header.
    pub fn find(&self, from: usize, name: &str) -> Option<(usize, Item)> {
        let library = self.names.len() - 1;
        let defined = self.names.iter().enumerate().filter_map(|(unit, names)| Some((unit, names.get(name)?)));
        let is_from_header = |it: &Definition| defined.clone().filter(|other| other.1.line == it.line).count() > 1;
        let rank = |&(unit, it): &(usize, &Definition)| {
            (
                !(unit == from && (from == library || self.is_apart(from))),
                unit == library,
                self.is_apart(unit),
                it.is_submitted != self.are_submitted[from] && !is_from_header(it),
                it.is_weak,
            )
        };
        defined.clone().min_by_key(rank).map(|(unit, definition)| (unit, definition.item))
    }
}
