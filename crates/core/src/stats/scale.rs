//! A change of unit, such as from calls to minutes.

/// Multiplies by a fraction. The division comes last, so that 36 calls of 20 seconds are exactly 12 minutes, and a
/// converted value equals the number that a user types for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    times: u32,
    over: u32,
}

impl Scale {
    pub const ONE: Self = Self::times(1);

    pub const fn times(times: u32) -> Self {
        Self { times, over: 1 }
    }

    /// From a number of things that each take `seconds`, to minutes.
    pub fn to_minutes(seconds: u32) -> Self {
        Self { times: seconds, over: 60 }
    }

    /// The same, for things that each take some hundredths of a second.
    pub fn hundredths_to_minutes(hundredths: u32) -> Self {
        match hundredths % 100 {
            0 => Self::to_minutes(hundredths / 100),
            _ => Self { times: hundredths, over: 6000 },
        }
    }

    pub fn apply(self, value: f64) -> f64 {
        value * f64::from(self.times) / f64::from(self.over)
    }

    pub fn undo(self, value: f64) -> f64 {
        value * f64::from(self.over) / f64::from(self.times)
    }

    /// The largest whole number that is at most `bound` once it is converted.
    pub fn most_within(self, bound: f64) -> f64 {
        let nearest = self.undo(bound).round();
        if self.apply(nearest) > bound { nearest - 1.0 } else { nearest }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_that_a_value_meets_exactly_includes_that_value() {
        // Each is a number of seconds and the minutes that a user would type for it.
        for (seconds, minutes) in [(6.0, 0.1), (21.0, 0.35), (69.0, 1.15), (246.0, 4.1)] {
            assert_eq!(Scale::to_minutes(1).apply(seconds), minutes);
            assert_eq!(Scale::to_minutes(1).most_within(minutes), seconds);
            assert_eq!(Scale::to_minutes(1).most_within(minutes - 1e-9), seconds - 1.0);
        }
    }
}
