//! The items behind the alternatives of a `sys_choose`.

use rustc_hash::FxHashMap;
use tessera_interpreter::interrupt::Result;
use tessera_interpreter::value::Value;
use tessera_kernel::guest::{OfferId, Os};

use crate::Python;

pub enum Item {
    /// Kept here, so that a thread with a thousand choices is not unpacked with all of them a thousand times.
    Plain(Value),
    /// Its place in the list that the waiting thread still holds.
    Held(usize),
}

pub type Items = FxHashMap<OfferId, Vec<Item>>;

/// The place of each distinct item's first appearance, and how often it appears.
fn distinct(items: &[Value], texts: &[Value]) -> Vec<(usize, u32)> {
    let mut found: Vec<(usize, u32)> = Vec::new();
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (place, (item, text)) in items.iter().zip(texts).enumerate() {
        let candidates = alike.entry((text.as_str(), item.reference())).or_default();
        match candidates.iter().find(|&&at| items[found[at].0].is(item)) {
            Some(&at) => found[at].1 += 1,
            None => {
                candidates.push(found.len());
                found.push((place, 1));
            }
        }
    }
    found
}

impl Python {
    /// `items` and `texts` are the lists with which the running thread has just called. `weights` may be left out.
    pub(crate) fn offer(
        &mut self,
        items: &Value,
        texts: &Value,
        weights: &[Value],
        os: &mut dyn Os,
    ) -> Result<OfferId> {
        let machine = &mut self.machine;
        let [items, texts] = [items, texts].map(|list| machine.arena.list(list.reference().expect("a list")).clone());
        let texts: Vec<_> = texts.iter().map(|text| machine.plain(text)).collect();
        let (is_plain, mut distinct) = (!items.iter().any(Value::holds_objects), distinct(&items, &texts));
        distinct.iter_mut().zip(weights).for_each(|(item, weight)| item.1 = weight.as_int().unwrap_or(1) as u32);
        let describe = |&(place, weight): &(usize, u32)| {
            let item = if is_plain { items[place].clone() } else { Value::count(place) };
            [texts[place].clone(), Value::Int(weight.into()), item]
        };
        let description =
            machine.new_list(distinct.iter().flat_map(describe).chain([Value::Bool(is_plain)]).collect())?;
        let labels = distinct.iter().map(|&(place, weight)| (texts[place].as_str().unwrap_or_default(), weight));
        let offer = os.tables().offers.add(&machine.pack_value(&description)?.bytes, labels);
        if is_plain {
            machine.thread.forget_host_arguments();
        }
        let item =
            |&(place, _): &(usize, u32)| if is_plain { Item::Plain(items[place].clone()) } else { Item::Held(place) };
        self.offers.entry(offer).or_insert_with(|| distinct.iter().map(item).collect());
        Ok(offer)
    }

    /// What the running thread's call returns for this choice.
    pub(crate) fn item(&self, offer: OfferId, choice: usize) -> Value {
        match &self.offers[&offer][choice] {
            Item::Plain(value) => value.clone(),
            Item::Held(place) => {
                let (_, arguments) = self.pending().expect("a thread that waits in sys_choose");
                self.machine.arena.list(arguments[0].reference().expect("a list"))[*place].clone()
            }
        }
    }
}
