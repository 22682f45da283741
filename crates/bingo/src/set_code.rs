//! The code that is printed on every card of a set, such as `60-K7M2-9XQ4`.
//!
//! It has the number of players, the seed that dealt the cards, and a check of what stands on them. With the same
//! settings and words it deals the set again, and with others the check fails. Cards from a file have no seed.
//!
//! Codes are on paper, so neither the check nor the way in which a code is written may ever change.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{BingoRules, NamedSet, Supply};

/// Crockford's base 32, which leaves out the letters that look like digits.
const DIGITS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const DIGIT_BITS: usize = 5;
/// The digits between two dashes. The check is the last group, so other cards pass it one time in a million.
const GROUP: usize = 4;
const GROUP_BITS: usize = GROUP * DIGIT_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SetCode {
    pub players: u32,
    pub seed: Option<u64>,
    check: u32,
}

impl SetCode {
    /// The code of `cards`, which `rules` give with this seed.
    pub fn of(rules: &BingoRules, cards: &NamedSet, seed: u64) -> Self {
        let is_dealt = matches!(rules.supply, Supply::Dealt(_));
        Self {
            players: cards.set.holdings.len() as u32,
            seed: is_dealt.then_some(seed),
            check: check(rules, cards),
        }
    }

    /// Whether these are the cards that were printed, be they dealt again or read from a file.
    pub fn fits(self, rules: &BingoRules, cards: &NamedSet) -> bool {
        self.check == check(rules, cards)
    }
}

/// It leaves out the players' names and the prizes, which a host may change on the night.
fn check(rules: &BingoRules, cards: &NamedSet) -> u32 {
    let format = &rules.format;
    let mut hasher = crc32fast::Hasher::new();
    let mut add = |text: &str| {
        hasher.update(text.as_bytes());
        hasher.update(b"\n");
    };
    add(&format.columns.to_string());
    for ((holding, holder), card) in cards.names.iter().zip(cards.set.holders()).zip(cards.set.cards()) {
        add(&holding.card);
        add(&holder.to_string());
        for (cell, &ball) in card.iter().enumerate() {
            add(&format.cell_label(cell, ball));
        }
    }
    hasher.finalize() % (1 << GROUP_BITS)
}

impl fmt::Display for SetCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seed_bits = self.seed.map_or(0, |seed| seed.max(1).ilog2() as usize + 1);
        let groups = seed_bits.div_ceil(GROUP_BITS) + 1;
        let number = u128::from(self.seed.unwrap_or(0)) << GROUP_BITS | u128::from(self.check);
        write!(f, "{}", self.players)?;
        for place in (0..groups * GROUP).rev() {
            if (place + 1) % GROUP == 0 {
                f.write_str("-")?;
            }
            let digit = (number >> (place * DIGIT_BITS)) as usize % DIGITS.len();
            f.write_str(&DIGITS[digit..=digit])?;
        }
        Ok(())
    }
}

impl FromStr for SetCode {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        read(typed).ok_or("give the whole code that is printed on every card, such as 60-K7M2-9XQ4")
    }
}

/// Forgives small letters, spaces for dashes, the word before the code, and letters that were mistaken for digits.
fn read(typed: &str) -> Option<SetCode> {
    let typed = typed.to_uppercase().replace('O', "0").replace(['I', 'L'], "1");
    let parts = typed.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty());
    let mut parts = parts.skip_while(|&part| part == "SET");
    let players = parts.next()?.parse().ok()?;
    let digits: String = parts.collect();
    if digits.is_empty() || !digits.len().is_multiple_of(GROUP) {
        return None;
    }
    let mut number: u128 = 0;
    for digit in digits.chars() {
        number = number.checked_mul(1 << DIGIT_BITS)? + DIGITS.find(digit)? as u128;
    }
    let seed = u64::try_from(number >> GROUP_BITS).ok()?;
    let check = (number % (1 << GROUP_BITS)) as u32;
    Some(SetCode { players, seed: (digits.len() > GROUP).then_some(seed), check })
}

impl TryFrom<String> for SetCode {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<SetCode> for String {
    fn from(code: SetCode) -> Self {
        code.to_string()
    }
}
