//! Which unit defines each external name.

use std::rc::Rc;

use cinrs_core::ir::{self, ExprKind, FuncId};
use rustc_hash::FxHashMap;
use tessera_source::{Problem, ProblemCode};

use super::Item;
use crate::front::Unit;

struct Definition {
    item: Item,
    line: u32,
    /// Such as `int count;` or an inline function, which several files may have.
    is_weak: bool,
}

/// For each unit.
pub struct Symbols(Vec<FxHashMap<String, Definition>>);

fn definitions(Unit { ir, source, .. }: &Unit) -> FxHashMap<String, Definition> {
    let functions =
        ir.functions.iter().zip(0..).filter(|(it, _)| it.body.is_some() && !it.is_static && !it.is_nested());
    let functions = functions.map(|(it, id)| (&it.name, Item::Function(FuncId(id)), it.range, it.is_inline));
    let objects = ir.statics.iter().map(|it| (it, ir.object(it.object))).filter(|it| Symbols::is_external(it.1));
    let objects = objects.map(|(variable, object)| {
        (&object.name, Item::Object(variable.object), object.range, matches!(variable.init.kind, ExprKind::Zeroed))
    });
    let entry = |(name, item, range, is_weak): (&String, _, _, _)| {
        (name.clone(), Definition { item, line: source.line_at(range), is_weak })
    };
    functions.chain(objects).map(entry).collect()
}

impl Symbols {
    pub fn of(units: &[Rc<Unit>]) -> Result<Self, Problem> {
        let symbols = Self(units.iter().map(|unit| definitions(unit)).collect());
        let linked: Vec<_> =
            (0..units.len() - 1).filter(|&unit| !symbols.is_apart(unit)).map(|it| &symbols.0[it]).collect();
        for (place, own) in linked.iter().enumerate() {
            let is_taken = |name: &String| linked[..place].iter().any(|it| it.get(name).is_some_and(|it| !it.is_weak));
            if let Some((name, again)) =
                own.iter().filter(|it| !it.1.is_weak && is_taken(it.0)).min_by_key(|it| it.1.line)
            {
                let message = format!("error: '{name}' is defined in more than one file");
                return Err(Problem { line: Some(again.line), ..Problem::new(ProblemCode::Syntax, message) });
            }
        }
        Ok(symbols)
    }

    pub fn is_external(object: &ir::Object) -> bool {
        use ir::Storage::{Static, ThreadLocal};
        matches!(object.storage, Static { exported: true, .. } | ThreadLocal { exported: true, .. })
    }

    /// A further file with a `main` of its own is another program, for an exec to start.
    fn is_apart(&self, unit: usize) -> bool {
        unit > 0 && self.0[unit].contains_key("main") && self.0[..unit].iter().any(|it| it.contains_key("main"))
    }

    /// What the name means in a unit. The library comes last, except for itself.
    pub fn find(&self, from: usize, name: &str) -> Option<(usize, Item)> {
        let library = self.0.len() - 1;
        let defined = self.0.iter().enumerate().filter_map(|(unit, names)| Some((unit, names.get(name)?)));
        let rank = |&(unit, it): &(usize, &Definition)| {
            (
                !(unit == from && (from == library || self.is_apart(from))),
                unit == library,
                self.is_apart(unit),
                it.is_weak,
            )
        };
        defined.min_by_key(rank).map(|(unit, definition)| (unit, definition.item))
    }
}
