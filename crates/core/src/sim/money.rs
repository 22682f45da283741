//! Money, in no particular currency. It is kept in whole cents, so that sums are exact.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Mul, RangeInclusive, Sub},
};

use super::{Metric, settings::Settings};
use crate::{
    error::{Error, Result},
    text::{excerpt, grouped, whole_number},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(i64);

impl Money {
    pub const ZERO: Self = Self(0);
    /// The largest amount that a setting may have.
    const LARGEST: Self = Self(100_000_000 * 100);

    pub const fn of_cents(cents: i64) -> Self {
        Self(cents)
    }

    pub const fn cents(self) -> i64 {
        self.0
    }

    pub fn number(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn read(settings: &Settings, key: &str) -> Result<Self> {
        hundredths(settings, key, settings.text(key)?, Self::LARGEST.0).map(Self)
    }

    pub fn metric(name: &str, label: &str, range: RangeInclusive<Self>) -> Metric {
        Metric::amount(name, label, "", 2, range.start().0..=range.end().0)
    }
}

/// Reads `text`, which is all or part of the value of `key`: a number with at most two decimals, as hundredths.
pub fn hundredths(settings: &Settings, key: &str, text: &str, most: i64) -> Result<i64> {
    let advice = format!(
        "give a number from 0 to {}, with at most two decimals and no currency sign, such as 12.50",
        grouped(most as u64 / 100)
    );
    let text = text.trim();
    let Some(number) = whole_number(&format!("{text}e2"))
        .or_else(|| whole_number(text)?.checked_mul(100))
        .filter(|_| !has_three_decimals(text))
    else {
        return Err(settings.locate(
            key,
            Error::input(format!("`{key}` cannot be `{}`; {advice}", excerpt(settings.text(key)?))),
        ));
    };
    let allowed = i64::try_from(number).ok().filter(|number| (0..=most).contains(number));
    allowed.ok_or_else(|| {
        settings.impossible(key, format_args!("`{key}` cannot be {}; {advice}", excerpt(text)))
    })
}

/// Three decimals are refused as ambiguous: "1.000" is one to some people and a thousand to others.
fn has_three_decimals(text: &str) -> bool {
    text.split_once('.').is_some_and(|(_, decimals)| {
        decimals.len() == 3 && decimals.bytes().all(|digit| digit.is_ascii_digit())
    })
}

/// `1,200`, or `-12.50`.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        match size % 100 {
            0 => write!(f, "{sign}{}", grouped(size / 100)),
            cents => write!(f, "{sign}{}.{cents:02}", grouped(size / 100)),
        }
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u32> for Money {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0 * i64::from(times))
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}
