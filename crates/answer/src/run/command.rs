//! The kinds of question.

use oddsmith_core::sim::settings::{Choice, choices};
use serde::{Deserialize, Serialize};

choices! {
    /// The kinds of question. Each is a command of the program too, and the manual describes it.
    #[derive(Eq, Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Command {
        /// Plays one game many times.
        Simulate = "simulate",
        /// Plays every combination of the values that the option `vary` gives.
        Sweep = "sweep",
        /// Searches those combinations for one that meets each `target`.
        Tune = "tune",
        /// Measures what each `variant` changes.
        Compare = "compare",
        /// Works out bingo's odds exactly.
        Odds = "odds",
        /// Deals bingo cards to print.
        Cards = "cards",
        /// Finds call orders for printed cards: those of the option `set-code`, of the file that the setting `cards`
        /// names, or else of a `seed` that is given.
        Calls = "calls",
        /// Finds the faults in the file that the setting `cards` names.
        Check = "check",
        /// Plays a card game with three kinds of player, at each value of `for-all`, and says what needs attention.
        Review = "review",
        /// Makes a card game's deck and rules to print. On the command line it is `cards shed`.
        Kit = "kit",
    }
}

#[doc(hidden)]
impl Command {
    /// The word for this command on the command line. For a simulation, that is the name of the game.
    pub fn word(self, game: &str) -> &str {
        if self == Self::Simulate { game } else { self.name() }
    }

    pub fn from_word(word: &str, game: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|command| command.word(game) == word)
    }

    pub fn plays_games(self) -> bool {
        !matches!(self, Self::Odds | Self::Cards | Self::Calls | Self::Check | Self::Kit)
    }

    /// Whether it is saved with a `run.toml`, and has a command line that repeats it.
    pub fn is_a_run(self) -> bool {
        !matches!(self, Self::Calls | Self::Check)
    }

    /// The settings that this command has no use for, or sets by itself.
    pub fn keys_left_out(self) -> &'static [&'static str] {
        match self {
            Self::Simulate | Self::Sweep | Self::Tune | Self::Compare => &[],
            Self::Review => &["bots", "detail", "per-card"],
            Self::Kit => &["bots", "detail", "per-card", "forget", "max-turns", "seconds-per-turn"],
            Self::Cards | Self::Calls | Self::Check => &["per-card", "sets"],
            Self::Odds => &["per-card", "sets", "cards"],
        }
    }
}
