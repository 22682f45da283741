//! What to tell a host or a designer whose search has chosen these rules.

use oddsmith_core::sim::{Adviser, ChosenValue, Figures, Remedy, Way};

use crate::{BingoRules, section::prizes};

impl Adviser for BingoRules {
    fn instruction(&self, chosen: &ChosenValue) -> Option<String> {
        let value = chosen.value;
        Some(match (chosen.key, chosen.cell()) {
            ("balls", _) => match &self.format.words {
                Some(words) if words.are_songs() => format!("use {}", chosen.counted("song")?),
                Some(_) => format!("use {value} songs or words"),
                None => format!("use {}", chosen.counted("ball")?),
            },
            ("players", _) if chosen.is_the_least => format!("you need {}", chosen.counted("player")?),
            ("players", _) => format!("play with {}", chosen.counted("player")?),
            ("rows", _) => format!("use {}", chosen.counted("row")?),
            ("columns", _) => format!("use {}", chosen.counted("column")?),
            ("cards-per-player", _) => format!("give each player {}", chosen.counted("card")?),
            ("seconds-per-call", _) => format!("allow {} for each call", chosen.counted("second")?),
            ("precalled", _) => format!("make {} before the game begins", chosen.counted("call")?),
            (_, Some(["awards", award, "pays"])) => format!("let the award {award} pay {value}"),
            (_, Some(["awards", award, "within"])) => {
                format!("pay the award {award} within {}", chosen.counted("call")?)
            }
            _ => return None,
        })
    }

    fn consequences(&self, figures: &Figures) -> Vec<String> {
        if self.awards.is_in_use() { Vec::new() } else { prizes::sentences(figures) }
    }

    fn remedies(&self, metric: &str, way: Way) -> Vec<Remedy> {
        let is_about_time = metric.starts_with("minutes");
        let is_about_length = is_about_time || metric.starts_with("rounds");
        let has_used_the_list = self.format.words.as_ref().is_some_and(|words| words.are_all_used);
        let (key, instruction) = match way {
            Way::Up if is_about_time => ("seconds-per-call", "raise ⟦seconds-per-call⟧"),
            Way::Down if is_about_time => ("seconds-per-call", "lower ⟦seconds-per-call⟧"),
            Way::Down if is_about_length => ("cards-per-player", "raise ⟦cards-per-player⟧"),
            Way::Up if is_about_length => ("prizes", "choose a harder pattern in ⟦prizes⟧"),
            _ => return Vec::new(),
        };
        let mut remedies = vec![Remedy { key, instruction }];
        if way == Way::Up && has_used_the_list {
            remedies.push(Remedy { key: "words", instruction: "choose a longer list" });
        }
        remedies
    }
}
