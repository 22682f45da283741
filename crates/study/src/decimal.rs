//! The numbers that a key is varied over. They are kept in whole hundredths, so that a range's steps are exact.

use std::fmt;

use oddsmith_core::text::whole_number;

/// A number with at most two decimals, which is as many as a setting takes, or a percentage with that many.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    pub hundredths: i128,
    pub is_percentage: bool,
}

impl Decimal {
    pub const ONE: i128 = 100;

    /// Reads `12`, `1.5k`, `4.05` or `12.5%`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_suffix('%').unwrap_or(text).trim();
        let hundredths = match whole_number(digits) {
            Some(whole) => whole.checked_mul(Self::ONE)?,
            None => {
                let (whole, decimals) = digits.split_once('.')?;
                // "1.500" is one and a half to some people and 1,500 to others, and "4...5" has no clear ends.
                if decimals.len() == 3 || whole.is_empty() {
                    return None;
                }
                whole_number(&format!("{digits}e2"))?
            }
        };
        let is_within_limits = i64::try_from(hundredths / Self::ONE).is_ok();
        is_within_limits.then_some(Self { hundredths, is_percentage: text.ends_with('%') })
    }

    /// Whether it is a plain whole number.
    pub fn is_count(self) -> bool {
        self.hundredths % Self::ONE == 0 && !self.is_percentage
    }

    /// The worth of its last digit, in hundredths.
    pub fn last_place(self) -> i128 {
        [Self::ONE, 10].into_iter().find(|place| self.hundredths % place == 0).unwrap_or(1)
    }

    /// The number as it is written, so `12%` is 12.
    pub fn number(self) -> f64 {
        self.hundredths as f64 / Self::ONE as f64
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.hundredths < 0 { "-" } else { "" };
        let size = self.hundredths.abs();
        let digits = format!("{}.{:02}", size / Self::ONE, size % Self::ONE);
        let unit = if self.is_percentage { "%" } else { "" };
        write!(f, "{sign}{}{unit}", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}
