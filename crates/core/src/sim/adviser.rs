//! How a game words the answer of a search, for someone who has to act on it.

use super::Figures;

/// The rules of the scenario that a search chose.
pub trait Adviser {
    /// What to do about one setting, in lower case: "deal 9 cards". `None` leaves it to the setting's label.
    fn instruction(&self, chosen: &ChosenValue) -> Option<String>;

    /// What else to expect of these rules, a sentence each.
    fn consequences(&self, _figures: &Figures) -> Vec<String> {
        Vec::new()
    }

    /// Settings that would move a metric further that way, each with its instruction.
    fn remedies(&self, _metric: &str, _way: Way) -> Vec<Remedy> {
        Vec::new()
    }
}

pub struct ChosenValue<'a> {
    pub key: &'a str,
    pub value: &'a str,
    /// Whether the search counted up to it, so that less will not do.
    pub is_the_least: bool,
}

impl ChosenValue<'_> {
    /// For a dotted key: its table, row and column.
    pub fn cell(&self) -> Option<[&str; 3]> {
        let (table, rest) = self.key.split_once('.')?;
        let (row, column) = rest.rsplit_once('.')?;
        Some([table, row, column])
    }

    /// `9 cards`, if the value is a whole number.
    pub fn counted(&self, noun: &str) -> Option<String> {
        Some(crate::text::counted(self.value.parse().ok()?, noun))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Up,
    Down,
}

pub struct Remedy {
    pub key: &'static str,
    /// In lower case: "lower ⟦costs⟧".
    pub instruction: &'static str,
}
