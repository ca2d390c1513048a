//! The option `shrink` for Python: it cuts `range`s, random draws, pools, and the numbers that loops count up to.

use tessera_interpreter::source::{LoopBound, OwnModule, Site, Source, Usage};
use tessera_interpreter::value::Value;
use tessera_kernel::guest::Inspect;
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
            Cut::of_loop(line, None, format!("{name} = {from}"), from as f64, to).add_to(&mut cuts);
            defines.retain(|define| define.0 != name);
            defines.push((name, to.to_string()));
        }
    }
    cuts
}

/// Adds to `cuts`, and gives the numbers to compile in place of others. What `defines` sets is not the source's.
pub fn cut_loops(
    shrink: &Shrink,
    main: &Source,
    modules: &[OwnModule],
    defines: &[(String, String)],
    cuts: &mut Vec<Cut>,
) -> Vec<(Site, u32)> {
    let mut replaced = Vec::new();
    for (source, file) in [(main, None)].into_iter().chain(modules.iter().map(|it| (&it.source, Some(&it.path)))) {
        for LoopBound { line, code, value, variable, sites } in source.loop_bounds() {
            let is_defined = file.is_none() && defines.iter().any(|define| Some(&define.0) == variable.as_ref());
            if let Some(to) = shrink.size_on(line).filter(|&to| value > to.into() && !is_defined) {
                Cut::of_loop(line, file.cloned(), code, value as f64, to).add_to(cuts);
                replaced.extend(sites.into_iter().map(|site| (site, to)));
            }
        }
    }
    replaced
}

impl Python {
    /// The size to which the running thread is to cut something of this size, or `None`.
    pub(crate) fn size_after_cut(&mut self, from: &Value, what: &Value, is_draw: bool) -> Value {
        self.cut(from, what, |cut| Cut { is_draw, ..cut })
    }

    /// The same for the workers of a pool.
    pub(crate) fn workers_after_cut(&mut self, from: &Value, what: &Value) -> Value {
        self.cut(from, what, |cut| Cut { is_pool: true, ..cut })
    }

    fn cut(&mut self, from: &Value, what: &Value, mark: impl Fn(Cut) -> Cut) -> Value {
        let (line, from) = (self.innermost_frame().line, from.as_int().map_or(f64::MAX, |size| size as f64));
        let Some(to) = self.options.shrink.size_on(line).filter(|&to| from > to.into()) else { return Value::None };
        let what = self.machine.plain(what).as_str().unwrap_or_default().to_owned();
        mark(Cut::of_loop(line, self.file_of(line), what, from, to)).add_to(&mut self.cuts);
        Value::Int(to.into())
    }
}
