//! What one `Call::Choose` offers: its distinct items, each with a label and a weight.

use rustc_hash::{FxHashMap, FxHashSet};
use tessera_store::{Id, Slices, ids};

ids! { pub OfferId; }

pub struct Alternative {
    /// Unique within the offer.
    pub text: String,
    /// How many of the items it stands for.
    pub weight: u32,
}

#[derive(Default)]
pub struct Offers {
    keys: Slices<u8, OfferId>,
    all: Vec<Vec<Alternative>>,
    bytes: u64,
}

impl Offers {
    /// `key` is saved bytes that tell this offer from every other. Items that print alike become `1` and `1 (2)`.
    pub fn add<'a>(&mut self, key: &[u8], items: impl Iterator<Item = (&'a str, u32)> + Clone) -> OfferId {
        let offer = self.keys.intern(key);
        if offer.index() == self.all.len() {
            let taken: FxHashSet<&str> = items.clone().map(|(printed, _)| printed).collect();
            let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
            let alternative = |(printed, weight): (&'a str, u32)| {
                let count = uses.entry(printed).or_default();
                loop {
                    *count += 1;
                    let text = if *count == 1 { printed.to_owned() } else { format!("{printed} ({count})") };
                    if *count == 1 || !taken.contains(text.as_str()) {
                        self.bytes += (2 * size_of::<Alternative>() + 2 * text.len()) as u64;
                        return Alternative { text, weight };
                    }
                }
            };
            let alternatives = items.map(alternative).collect();
            self.all.push(alternatives);
        }
        offer
    }

    #[inline]
    pub(crate) fn get(&self, offer: OfferId) -> &[Alternative] {
        &self.all[offer.index()]
    }

    pub(crate) fn key(&self, offer: OfferId) -> &[u8] {
        self.keys.get(offer)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes + self.keys.bytes()
    }
}
