//! Listing outputs, however many and however long they are.

use tessera_enumerator::{Format, Model, OutcomeQuery};

use crate::support::{check, compile, everything, up_to};

/// It can end after any number of lines.
const PRINTER: &str = "def main():\n    while sys_choose([1, 0]): print('x' * 99)";

fn listed(model: &mut Model, query: OutcomeQuery) -> (usize, Vec<String>) {
    let outcomes = model.outcomes(&query).unwrap();
    (outcomes.total, outcomes.rows.into_iter().map(|row| row.text).collect())
}

#[test]
fn outputs_are_sorted_filtered_and_paged_however_they_were_split() {
    let pieces = ["", "a", "ab", "b", "ba", "é", "éa", "è"];
    let mut model = check(&format!("def main():\n    for _ in range(3): sys_write(sys_choose({pieces:?}))")).model;
    let mut texts: Vec<_> = (0..512).map(|n| [pieces[n % 8], pieces[n / 8 % 8], pieces[n / 64]].concat()).collect();
    texts.sort();
    texts.dedup();
    for filter in ["", "a", "bab", "aé", "èè", "z"] {
        let kept: Vec<_> = texts.iter().filter(|text| text.contains(filter)).cloned().collect();
        for (offset, count) in [(0, 1000), (3, 5)] {
            let query = OutcomeQuery { filter: Some(filter.into()), offset, count, ..OutcomeQuery::default() };
            let page = kept.iter().skip(offset).take(count).cloned().collect();
            assert_eq!(listed(&mut model, query), (kept.len(), page), "{filter}");
        }
    }
}

#[test]
fn a_listing_is_capped_by_size() {
    let mut model = compile(PRINTER);
    let found = model.search(up_to(100_000), f64::INFINITY).output_count;
    let (total, texts) = listed(&mut model, OutcomeQuery { max_bytes: Some(650), ..everything() });
    assert_eq!((total, texts.iter().map(String::len).collect::<Vec<_>>()), (found, vec![0, 100, 200, 300]));
    let last = OutcomeQuery { offset: found - 1, longest: Some(3), ..everything() };
    assert_eq!(listed(&mut model, last).1, ["xxx…"]);
}

#[test]
fn the_export_of_an_unfinished_search_is_capped_by_size() {
    let mut model = compile("def main():\n    sys_write('x' * 4_000_000)\n    for _ in range(1000): sys_sched()");
    model.search(up_to(500), f64::INFINITY);
    model.begin_export(Format::Dot, None);
    let text: String = std::iter::from_fn(|| model.next_chunk()).collect();
    assert!(model.is_export_cut() && text.ends_with("left out.\n}\n"));
    assert_eq!(text.matches("stdout").count(), 63);
}
