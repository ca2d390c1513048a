//! Things that go by the lowest free number, as descriptors do. So history leaves no trace.

use std::ops::{Index, IndexMut};

/// In order of number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Numbered<T>(Vec<(u32, T)>);

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Numbered<T> {
    fn place(&self, number: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&number, |entry| entry.0)
    }

    pub fn get(&self, number: u32) -> Option<&T> {
        self.place(number).ok().map(|place| &self.0[place].1)
    }

    pub fn put(&mut self, number: u32, value: T) {
        match self.place(number) {
            Ok(place) => self.0[place].1 = value,
            Err(place) => self.0.insert(place, (number, value)),
        }
    }

    /// Under the lowest free number from `least` on.
    pub fn add(&mut self, least: u32, value: T) -> u32 {
        let number = (least..).find(|&number| self.place(number).is_err()).expect("a free number");
        self.put(number, value);
        number
    }

    pub fn retain(&mut self, keeps: impl Fn(u32, &T) -> bool) {
        self.0.retain(|entry| keeps(entry.0, &entry.1));
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.0.iter().map(|entry| (entry.0, &entry.1))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|entry| &entry.1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl<T> Index<u32> for Numbered<T> {
    type Output = T;

    fn index(&self, number: u32) -> &T {
        self.get(number).expect("a number in use")
    }
}

impl<T> IndexMut<u32> for Numbered<T> {
    fn index_mut(&mut self, number: u32) -> &mut T {
        let place = self.place(number).expect("a number in use");
        &mut self.0[place].1
    }
}
