//! "Did you mean".

use crate::value::Str;

/// A sentence that offers the candidate nearest to a misspelt name, if one is near enough.
pub fn closest(name: &str, candidates: impl IntoIterator<Item = Str>) -> Option<String> {
    const LONGEST_NAME: usize = 60;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let (lowered, allowed) = (name.to_lowercase(), (name.chars().count() + 1) / 3);
    let distance = |candidate: &str| strsim::osa_distance(&lowered, &candidate.to_lowercase());
    let is_plausible = |candidate: &Str| {
        **candidate != *name
            && candidate.len() <= LONGEST_NAME
            && (name.starts_with('_') || !candidate.starts_with(['_', '.']))
    };
    let scored = candidates.into_iter().filter(is_plausible).map(|candidate| (distance(&candidate), candidate));
    let (_, best) = scored.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance)?;
    Some(format!("Did you mean: '{best}'?"))
}
