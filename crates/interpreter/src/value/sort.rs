//! A stable sort that gives up at the deadline. The standard one cannot be left midway.

use std::cmp::Ordering;

use tessera_deadline::is_due_after;

/// What the standard sort is given at once, in units of `Value::bulk`.
const RUN_BULK: usize = 20_000;

/// `bulk` bounds the work of comparing an item. After a cut the items are all there, in no useful order.
pub fn sort_in_time<T: Clone>(items: &mut [T], bulk: impl Fn(&T) -> usize, compare: impl Fn(&T, &T) -> Ordering) {
    let total = items.iter().fold(items.len(), |total, item| total.saturating_add(bulk(item)));
    sort_with_cost(items, total / items.len().max(1), &compare);
}

fn sort_with_cost<T: Clone>(items: &mut [T], cost: usize, compare: &impl Fn(&T, &T) -> Ordering) {
    let total = items.len().saturating_mul(cost);
    if items.len() <= 2 || total <= RUN_BULK {
        if !is_due_after(total) {
            items.sort_by(compare);
        }
        return;
    }
    let middle = items.len() / 2;
    sort_with_cost(&mut items[..middle], cost, compare);
    sort_with_cost(&mut items[middle..], cost, compare);
    if !is_due_after(cost) && compare(&items[middle - 1], &items[middle]).is_gt() {
        merge(items, middle, cost, compare);
    }
}

fn merge<T: Clone>(items: &mut [T], middle: usize, cost: usize, compare: &impl Fn(&T, &T) -> Ordering) {
    let (mut place, mut right, mut is_cut) = (0, middle, false);
    for left in Vec::from(&items[..middle]) {
        while right < items.len() && !is_cut && compare(&items[right], &left).is_lt() {
            items.swap(place, right);
            (place, right, is_cut) = (place + 1, right + 1, is_due_after(cost));
        }
        items[place] = left;
        (place, is_cut) = (place + 1, is_cut || is_due_after(cost));
    }
}

#[cfg(test)]
mod tests {
    use super::sort_in_time;

    #[test]
    fn it_agrees_with_the_standard_sort_on_ties_too() {
        for (count, bulk) in [(0, 0), (3, 1_000_000), (1_000, 500), (70_001, 0)] {
            let mut items: Vec<_> = (0..count).map(|place| (tessera_store::mix(7, place) % 100, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_in_time(&mut items, |_| bulk, |a, b| a.0.cmp(&b.0));
            assert!(items == expected, "{count} items");
        }
    }
}
