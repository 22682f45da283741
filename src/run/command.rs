//! The kinds of question.

use serde::{Deserialize, Serialize};

use crate::sim::settings::{Choice, choices};

choices! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Command {
        Simulate = "simulate",
        Sweep = "sweep",
        Tune = "tune",
        Compare = "compare",
        Odds = "odds",
        Cards = "cards",
    }
}

impl Command {
    /// What is typed for it. A simulation goes by its game's name.
    pub fn word(self, game: &str) -> &str {
        if self == Self::Simulate { game } else { self.name() }
    }

    pub fn from_word(word: &str, game: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|command| command.word(game) == word)
    }

    pub fn plays_games(self) -> bool {
        !matches!(self, Self::Odds | Self::Cards)
    }

    /// The settings that it has no use for, or makes itself.
    pub fn keys_left_out(self) -> &'static [&'static str] {
        match self {
            Self::Simulate => &[],
            Self::Sweep | Self::Tune | Self::Compare => &["per-card"],
            Self::Cards => &["per-card", "sets"],
            Self::Odds => &["per-card", "sets", "cards"],
        }
    }
}
