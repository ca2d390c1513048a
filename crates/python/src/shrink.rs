//! The option `shrink` for Python: it cuts `range`s, random draws, and the constants that loops count up to.

use tessera_interpreter::source::Usage;
use tessera_interpreter::value::Value;
use tessera_kernel::{Cut, Shrink};
use tessera_source::Parameter;

use crate::Python;

/// Cutting a constant keeps all its uses in step, as in `Barrier(N)` or `assert total == N`. So this comes first.
/// Changes `defines`, and gives the cuts.
pub fn cut_constants(
    shrink: &Shrink,
    usage: &Usage,
    parameters: Vec<Parameter>,
    defines: &mut Vec<(String, String)>,
) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for Parameter { name, value, line } in parameters.into_iter().filter(|it| usage.counts_to(&it.name)) {
        let value = defines.iter().rfind(|define| define.0 == name).map(|define| define.1.clone()).or(value);
        let from = value.and_then(|text| text.replace('_', "").parse::<u64>().ok());
        if let Some((from, to)) = from.zip(shrink.size_on(line)).filter(|&(from, to)| from > to.into()) {
            Cut { line, what: format!("{name} = {from}"), from: from as f64, to, is_draw: false }.add_to(&mut cuts);
            defines.retain(|define| define.0 != name);
            defines.push((name, to.to_string()));
        }
    }
    cuts
}

impl Python {
    /// The size to which the running thread is to cut something of this size, or `None`.
    pub(crate) fn size_after_cut(&mut self, from: &Value, what: &Value, is_draw: bool) -> Value {
        let (line, from) = (self.innermost_frame().line, from.as_int().map_or(f64::MAX, |size| size as f64));
        let Some(to) = self.options.shrink.size_on(line).filter(|&to| from > to.into()) else { return Value::None };
        let what = self.machine.plain(what).as_str().unwrap_or_default().to_owned();
        Cut { line, what, from, to, is_draw }.add_to(&mut self.cuts);
        Value::Int(to.into())
    }
}
