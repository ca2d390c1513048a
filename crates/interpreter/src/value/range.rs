//! Python's `range`, within 64 bits.

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub start: i64,
    pub stop: i64,
    /// Never zero.
    pub step: i64,
}

impl Range {
    pub fn len(&self) -> u64 {
        let ahead = if self.step > 0 { self.start < self.stop } else { self.start > self.stop };
        if ahead { (self.start.abs_diff(self.stop) - 1) / self.step.unsigned_abs() + 1 } else { 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: u64) -> Option<i64> {
        (index < self.len()).then(|| self.start.wrapping_add(self.step.wrapping_mul(index as i64)))
    }

    /// What equality looks at: the length, the first item and the second.
    pub fn essence(&self) -> (u64, Option<i64>, Option<i64>) {
        (self.len(), self.get(0), self.get(1))
    }
}
