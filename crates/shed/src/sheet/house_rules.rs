//! Marks what a player who knows the preset's game would not expect.

use oddsmith_core::sim::{RulesSheet, settings::Settings};

use super::plain_sheet;
use crate::{Shed, deck::Deck, names::Names, rules::ShedRules};

const MARK: &str = " (House rule.)";

/// The sheet, with a mark on each line that the preset's sheet lacks.
pub fn marked_sheet(rules: &ShedRules, names: &dyn Names) -> RulesSheet {
    let mut sheet = plain_sheet(rules, names);
    let Some(usual) = usual_rules(rules) else { return sheet };
    // Lines are compared in the settings' own names, since `names` knows only the cards of one deck.
    let usual_lines =
        Vec::from_iter(plain_sheet(&usual, &usual).0.into_iter().flat_map(|section| section.lines));
    let own_lines = plain_sheet(rules, rules).0.into_iter().flat_map(|section| section.lines);
    for (line, own) in sheet.0.iter_mut().flat_map(|section| &mut section.lines).zip(own_lines) {
        if !usual_lines.contains(&own) {
            *line += MARK;
        }
    }
    sheet
}

/// The preset's rules at this size of table. A game with a deck of its own is no version of the preset's, and has none.
fn usual_rules(rules: &ShedRules) -> Option<ShedRules> {
    let settings = Settings::of(&Shed::new(), &format!("preset={} players={}", rules.preset, rules.players));
    let usual = ShedRules::new(&settings.ok()?).ok()?;
    let (own_ranks, usual_ranks) = (rank_names(&rules.deck), rank_names(&usual.deck));
    let kept = usual_ranks.iter().filter(|rank| own_ranks.contains(rank)).count();
    let is_a_version = rules.deck.suits == usual.deck.suits && 2 * kept > usual_ranks.len();
    is_a_version.then_some(usual)
}

fn rank_names(deck: &Deck) -> Vec<String> {
    deck.ranks().iter().map(|suits| deck.rank_and_suit(suits[0]).0.to_owned()).collect()
}
