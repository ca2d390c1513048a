//! Finds the objects that several variables of one process lead to.

use rustc_hash::{FxHashMap, FxHashSet};
use tessera_interpreter::value::{Arena, Object, Ref, Value};

/// Per variable, which bounds the work on a large state.
const OBJECTS_VISITED: usize = 2_000;

/// The lists, dicts, sets and instances that the value leads to, without going behind one for which `stops` holds.
fn objects_in(arena: &Arena, value: &Value, stops: impl Fn(Ref) -> bool) -> Vec<Ref> {
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    let mut visit = |value: &Value, found: &mut Vec<Ref>| {
        value.each_reference(&mut |at| {
            let is_data =
                matches!(arena.get(at), Object::List(_) | Object::Dict(_) | Object::Set(_) | Object::Instance(_));
            if is_data && !arena.is_pinned(at) && found.len() < OBJECTS_VISITED && seen.insert(at) {
                found.push(at);
            }
        });
    };
    visit(value, &mut found);
    let mut next = 0;
    while let Some(&at) = found.get(next) {
        if !stops(at) {
            arena.get(at).each_value(&mut |value| visit(value, &mut found));
        }
        next += 1;
    }
    found
}

/// For each value, the numbers of the outermost objects in it that another of the values also reaches.
pub fn shared_objects(arena: &Arena, values: &[&Value]) -> Vec<Vec<u32>> {
    let mut holders: FxHashMap<Ref, u32> = FxHashMap::default();
    for at in values.iter().flat_map(|value| objects_in(arena, value, |_| false)) {
        *holders.entry(at).or_default() += 1;
    }
    let is_shared = |at: Ref| holders.get(&at).is_some_and(|&count| count > 1);
    let outermost: FxHashSet<Ref> =
        values.iter().flat_map(|value| objects_in(arena, value, is_shared)).filter(|&at| is_shared(at)).collect();
    let mut numbers = FxHashMap::default();
    let mut number = |at: Ref| {
        let next = numbers.len() as u32 + 1;
        *numbers.entry(at).or_insert(next)
    };
    let mut within = |value: &&Value| {
        objects_in(arena, value, |_| false).into_iter().filter(|at| outermost.contains(at)).map(&mut number).collect()
    };
    values.iter().map(&mut within).collect()
}
