//! What one `sys_choose` offers: its distinct items, each with a label and a weight.

use rustc_hash::{FxHashMap, FxHashSet};
use tessera_interpreter::interrupt::Result;
use tessera_interpreter::machine::Machine;
use tessera_interpreter::value::Value;

use crate::store::Slices;

pub struct Alternative {
    /// Unique within the offer.
    pub text: String,
    /// How many of the items it stands for.
    pub weight: u32,
    item: Item,
}

enum Item {
    /// Kept here, so that a thread with a thousand choices is not unpacked with all of them a thousand times.
    Plain(Value),
    /// Its place in the list that the waiting thread still holds.
    Held(usize),
}

#[derive(Default)]
pub struct Offers {
    keys: Slices<u8>,
    all: Vec<Vec<Alternative>>,
    bytes: u64,
}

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

impl Offers {
    /// `items` and `texts` are the lists with which the running thread has just called.
    pub fn add(&mut self, machine: &mut Machine, items: &Value, texts: &Value) -> Result<u32> {
        let [items, texts] = [items, texts].map(|list| machine.arena.list(list.reference().expect("a list")).clone());
        let texts: Vec<_> = texts.iter().map(|text| machine.plain(text)).collect();
        let (is_plain, distinct) = (!items.iter().any(Value::holds_objects), distinct(&items, &texts));
        let describe = |&(place, weight): &(usize, u32)| {
            [
                texts[place].clone(),
                Value::Int(weight.into()),
                if is_plain { items[place].clone() } else { Value::count(place) },
            ]
        };
        let description =
            machine.new_list(distinct.iter().flat_map(describe).chain([Value::Bool(is_plain)]).collect())?;
        let offer = self.keys.intern(&machine.pack_value(&description)?);
        if is_plain {
            machine.thread.forget_host_arguments();
        }
        if offer as usize == self.all.len() {
            let text_at = |place: usize| texts[place].as_str().unwrap_or_default();
            let taken: FxHashSet<&str> = distinct.iter().map(|&(place, _)| text_at(place)).collect();
            let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
            let mut alternative = |&(place, weight): &(usize, u32)| {
                let (printed, item) =
                    (text_at(place), if is_plain { Item::Plain(items[place].clone()) } else { Item::Held(place) });
                let count = uses.entry(printed).or_default();
                loop {
                    *count += 1;
                    let text = if *count == 1 { printed.to_owned() } else { format!("{printed} ({count})") };
                    if *count == 1 || !taken.contains(text.as_str()) {
                        self.bytes += (size_of::<Alternative>() + 2 * text.len()) as u64;
                        return Alternative { text, weight, item };
                    }
                }
            };
            let alternatives = distinct.iter().map(&mut alternative).collect();
            self.all.push(alternatives);
        }
        Ok(offer)
    }

    #[inline]
    pub fn get(&self, offer: u32) -> &[Alternative] {
        &self.all[offer as usize]
    }

    /// Packed bytes that tell this offer from every other.
    pub fn key(&self, offer: u32) -> &[u8] {
        self.keys.get(offer)
    }

    /// What the running thread's call returns for this choice.
    pub fn item(&self, machine: &Machine, offer: u32, choice: usize) -> Value {
        match &self.get(offer)[choice].item {
            Item::Plain(value) => value.clone(),
            Item::Held(place) => {
                let (_, arguments) = machine.thread.host_call().expect("a thread that waits in sys_choose");
                machine.arena.list(arguments[0].reference().expect("a list"))[*place].clone()
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes + self.keys.bytes()
    }
}
