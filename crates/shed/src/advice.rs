//! What to tell a designer whose search has chosen these rules.

use oddsmith_core::sim::{Adviser, ChosenValue, Remedy, Way};

use crate::rules::ShedRules;

impl Adviser for ShedRules {
    fn instruction(&self, chosen: &ChosenValue) -> Option<String> {
        Some(match (chosen.key, chosen.cell()) {
            ("hand", _) => format!("deal {}", chosen.counted("card")?),
            ("decks", _) => format!("use {}", chosen.counted("deck")?),
            ("players", _) => format!("play with {}", chosen.counted("player")?),
            ("match", _) if chosen.value != "0" => format!("play to {}", chosen.counted("point")?),
            ("draw-limit", _) => format!("let a player draw up to {}", chosen.counted("card")?),
            (_, Some(["cards", card, "copies"])) => self.copies_of(card, chosen.value.parse().ok()?),
            (_, Some(["cards", card, "penalty"])) if chosen.value != "0" => {
                format!("let {card} make the next player draw {}", chosen.counted("card")?)
            }
            _ => return None,
        })
    }

    fn remedies(&self, metric: &str, way: Way) -> Vec<Remedy> {
        let instruction = match (metric, way) {
            ("turns" | "minutes" | "options", Way::Up) => "raise ⟦hand⟧",
            ("turns" | "minutes", Way::Down) if self.hand > 1 => "lower ⟦hand⟧",
            _ => return Vec::new(),
        };
        vec![Remedy { key: "hand", instruction }]
    }
}

impl ShedRules {
    fn copies_of(&self, card: &str, copies: u32) -> String {
        let takes_an_s = card.len() > 1
            && card.ends_with(|last: char| last.is_ascii_lowercase() && !"hosxyz".contains(last));
        let so_many = match copies {
            0 => return format!("leave {card} out"),
            1 => format!("one {card}"),
            _ if takes_an_s => format!("{copies} {card}s"),
            _ => format!("{copies} copies of {card}"),
        };
        let mut names = self.deck.cards().map(|each| self.deck.rank_and_suit(each));
        let is_a_suited_rank = names.any(|(rank, suit)| rank.eq_ignore_ascii_case(card) && suit.is_some());
        format!("put {so_many} in {}", if is_a_suited_rank { "each suit" } else { "a deck" })
    }
}
