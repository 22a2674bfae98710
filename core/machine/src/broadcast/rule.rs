//! Bracha's thresholds. Every broadcast and every binary agreement counts its parties by them.

use crate::thresholds::Thresholds;

impl Thresholds {
    /// Whether to repeat what so many have said. One of them is honest.
    pub fn joins(self, voices: usize) -> bool {
        voices >= self.some_honest()
    }

    /// Whether to act on what so many have said. t + 1 of them are honest, so every honest party will
    /// [join](Self::joins), and then act too.
    pub fn accepts(self, voices: usize) -> bool {
        voices > 2 * self.tolerated()
    }

    /// Whether to declare ourselves ready for a value. Any two sets of so many echoes share an honest party.
    pub fn readies(self, echoes: usize, readies: usize) -> bool {
        2 * echoes > self.parties + self.tolerated() || self.joins(readies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thresholds_are_safe_and_the_honest_alone_reach_them() {
        for n in 1..=200 {
            let (rule, t) = (Thresholds { parties: n }, (n - 1) / 3);
            let echoes = (0..).find(|&count| rule.readies(count, 0)).unwrap();
            let accepting = (0..).find(|&count| rule.accepts(count)).unwrap();
            assert!(2 * echoes > n + t && rule.joins(echoes - t) && echoes <= n - t);
            assert!(rule.joins(accepting - t) && accepting <= n - t);
            assert!(!rule.joins(t) && !rule.readies(t, t));
        }
    }
}
