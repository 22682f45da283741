//! The sign that is printed with an amount.

use oddsmith_core::{
    error::Result,
    sim::{Money, settings::Settings},
};

const KEY: &str = "currency";
const MOST_LETTERS: usize = 8;

/// The sign is empty if none was given.
#[derive(Clone, Debug, Default)]
pub struct Currency(String);

impl Currency {
    pub fn read(settings: &Settings) -> Result<Self> {
        let sign = if settings.has(KEY) { settings.text(KEY)?.trim() } else { "" };
        if sign.chars().count() > MOST_LETTERS || sign.contains(char::is_numeric) {
            return Err(settings.impossible(KEY, "`currency` is only the sign to print, such as $, € or kr"));
        }
        Ok(Self(sign.into()))
    }

    /// `-$1,200`, or `12.50 kr`
    pub fn write(&self, money: Money) -> String {
        match &self.0 {
            sign if sign.ends_with(|last: char| last.is_alphabetic() || last == '.') => {
                format!("{money} {sign}")
            }
            sign if money < Money::ZERO => format!("-{sign}{}", Money::ZERO - money),
            sign => format!("{sign}{money}"),
        }
    }
}
