//! Percentages, kept exactly.

use oddsmith_core::{
    error::Result,
    sim::{Money, hundredths, settings::Settings},
    text::excerpt,
};

/// In hundredths of a percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percentage(pub i64);

impl Percentage {
    pub const ALL: Self = Self(100 * 100);
    /// The most that a scale may multiply by.
    const LARGEST_SCALE: Self = Self(1000 * 100);

    /// A part of something, up to 100%.
    pub fn read(settings: &Settings, key: &str) -> Result<Self> {
        Self::read_up_to(settings, key, Self::ALL)
    }

    pub fn read_scale(settings: &Settings, key: &str) -> Result<Self> {
        Self::read_up_to(settings, key, Self::LARGEST_SCALE)
    }

    /// The sign is needed, since 1 could mean 1% or all.
    fn read_up_to(settings: &Settings, key: &str, most: Self) -> Result<Self> {
        let text = settings.text(key)?;
        let Some(number) = text.trim().strip_suffix('%') else {
            let why = format!(
                "`{key}` cannot be `{}`; give a percentage with its sign, such as 80%",
                excerpt(text)
            );
            return Err(settings.impossible(key, why));
        };
        hundredths(settings, key, number, most.0).map(Self)
    }

    /// Rounded down to a cent.
    #[inline]
    pub fn of(self, money: Money) -> Money {
        Money::of_cents(money.cents() * self.0 / Self::ALL.0)
    }

    /// This much of `other` of the money, rounded down only once.
    #[inline]
    pub fn of_part(self, other: Self, money: Money) -> Money {
        if (self, other) == (Self::ALL, Self::ALL) {
            return money;
        }
        let cents = i128::from(money.cents()) * i128::from(self.0 * other.0) / i128::from(Self::ALL.0.pow(2));
        Money::of_cents(cents as i64)
    }

    /// Rounded to the nearest, and halves up.
    pub fn of_people(self, people: u32) -> u32 {
        ((i64::from(people) * self.0 + Self::ALL.0 / 2) / Self::ALL.0) as u32
    }
}

impl std::fmt::Display for Percentage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}%", self.0 as f64 / 100.0)
    }
}
