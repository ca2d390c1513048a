//! A set of lines, in any of a program's files.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, Default)]
pub struct Lines(Vec<RangeInclusive<u32>>);

impl Lines {
    /// Such as `3-9,1000001-1999999`.
    pub fn parse(text: &str) -> Option<Self> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-')?;
            Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
        };
        text.split(',').map(range).collect::<Option<_>>().map(Self)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, line: u32) -> bool {
        self.0.iter().any(|range| range.contains(&line))
    }
}
