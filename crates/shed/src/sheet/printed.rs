//! One sheet for every size of table, to put in a game's box.

use oddsmith_core::{
    sim::{RulesSheet, SheetSection},
    text::listed_with,
};

use super::{ACTION_CARDS, house_rules::marked_sheet};
use crate::{names::Names, rules::ShedRules};

/// A line that does not hold at every table says where it does. Each table comes with its names, from the smallest up.
pub fn printed_sheet(tables: &[(&ShedRules, &dyn Names)]) -> RulesSheet {
    let sheets = Vec::from_iter(tables.iter().map(|&(rules, names)| marked_sheet(rules, names)));
    let largest = sheets.last().expect("there is a table");
    let merged = |section: &SheetSection| {
        // A card's words at a large table also say what it does between two.
        if section.title == ACTION_CARDS {
            return section.clone();
        }
        let mut lines: Vec<Line> = Vec::new();
        for (sheet, (rules, _)) in sheets.iter().zip(tables) {
            let own = sheet.0.iter().filter(|own| own.title == section.title).flat_map(|own| &own.lines);
            for (place, text) in own.enumerate() {
                match lines.iter_mut().find(|line| line.text == text) {
                    Some(line) => line.sizes.push(rules.players),
                    None => lines.push(Line { place, text, sizes: vec![rules.players] }),
                }
            }
        }
        lines.sort_by_key(|line| line.place);
        SheetSection {
            lines: lines.iter().map(|line| line.in_words(tables.len())).collect(),
            ..section.clone()
        }
    };
    RulesSheet(largest.0.iter().map(merged).collect())
}

struct Line<'a> {
    /// In its section, at the first table that has it.
    place: usize,
    text: &'a str,
    sizes: Vec<usize>,
}

impl Line<'_> {
    fn in_words(&self, tables: usize) -> String {
        match self.sizes.len() == tables {
            true => self.text.into(),
            false => format!("With {}: {}", players_in_words(&self.sizes), self.text),
        }
    }
}

/// `2 to 4 players`, or `2, 4 or 6 players`
pub fn players_in_words(sizes: &[usize]) -> String {
    match *sizes {
        [first, _, .., last] if last - first + 1 == sizes.len() => format!("{first} to {last} players"),
        _ => format!("{} players", listed_with(&Vec::from_iter(sizes.iter().map(usize::to_string)), "or")),
    }
}
