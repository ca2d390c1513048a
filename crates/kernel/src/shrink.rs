//! A program can be *shrunk*: its guest then cuts long loops and wide random draws down to a few rounds and values.

use serde::Serialize;

/// The option `shrink`, such as `3,6:2`: the size for every line, and then for single ones.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(into = "String")]
pub struct Shrink {
    everywhere: Option<u32>,
    lines: Vec<(u32, u32)>,
}

impl Shrink {
    pub fn parse(text: &str) -> Option<Self> {
        let size = |text: &str| text.trim().parse().ok().filter(|&size| size > 0);
        let mut shrink = Self::default();
        for part in text.split(',').filter(|_| text != "off") {
            match part.split_once(':') {
                Some((line, to)) => shrink.lines.push((size(line)?, size(to)?)),
                None => shrink.everywhere = Some(size(part)?),
            }
        }
        Some(shrink)
    }

    pub fn is_on(&self) -> bool {
        self.everywhere.is_some() || !self.lines.is_empty()
    }

    pub fn size_on(&self, line: u32) -> Option<u32> {
        self.lines.iter().rfind(|it| it.0 == line).map(|it| it.1).or(self.everywhere)
    }
}

impl From<Shrink> for String {
    fn from(Shrink { everywhere, lines }: Shrink) -> Self {
        let lines = lines.iter().map(|(line, size)| format!("{line}:{size}"));
        everywhere.iter().map(u32::to_string).chain(lines).collect::<Vec<_>>().join(",")
    }
}

/// A place at which something has been cut.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Cut {
    pub line: u32,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<String>,
    /// As code, such as `range(100000)`.
    pub what: String,
    pub from: f64,
    pub to: u32,
    /// It only leaves out some outcomes of a random draw, so every run that remains is one of the real program's.
    pub is_draw: bool,
    /// It leaves a pool with fewer workers.
    pub is_pool: bool,
}

impl Cut {
    pub fn of_loop(line: u32, file: Option<String>, what: String, from: f64, to: u32) -> Self {
        Self { line, file, what, from, to, is_draw: false, is_pool: false }
    }

    /// Keeps the largest of each line and sort, in order of line.
    pub fn add_to(self, cuts: &mut Vec<Self>) {
        match cuts
            .binary_search_by_key(&(self.line, self.is_draw, self.is_pool), |it| (it.line, it.is_draw, it.is_pool))
        {
            Ok(place) if cuts[place].from < self.from => cuts[place] = self,
            Ok(_) => {}
            Err(place) => cuts.insert(place, self),
        }
    }
}
