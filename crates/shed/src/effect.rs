//! The effects that a card can have, and whom they hit.

use oddsmith_core::sim::settings::{Choice, choices};

choices! {
    /// In the order in which a card's effects happen.
    pub enum Effect {
        Draw = "draw",
        Discard = "discard",
        Give = "give",
        Take = "take",
        Miss = "miss",
    }
}

choices! {
    pub enum Who {
        Player = "self",
        All = "all",
        Next = "next",
        Previous = "previous",
        Others = "others",
        Leaders = "leaders",
        Trailers = "trailers",
        Chosen = "chosen",
    }
}

choices! {
    /// Who faces the penalty that stands after a card.
    #[derive(Default)]
    pub enum PenaltyTo {
        #[default]
        Next = "next",
        Previous = "previous",
        Chosen = "chosen",
    }
}

/// How much of an effect a card has, and for whom. With a count of 0 it lacks the effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dose {
    pub count: u8,
    pub who: Who,
}

/// A card's dose of each effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects([Dose; Effect::ALL.len()]);

impl Effect {
    fn usual_target(self) -> Who {
        match self {
            Self::Draw => Who::Others,
            Self::Discard => Who::Player,
            Self::Give | Self::Take | Self::Miss => Who::Chosen,
        }
    }

    /// Whether a player would be glad to be hit by it.
    pub fn helps_target(self) -> bool {
        match self {
            Self::Discard | Self::Take => true,
            Self::Draw | Self::Give | Self::Miss => false,
        }
    }
}

impl Who {
    /// The choices of an effect that moves cards between the card's player and somebody else.
    pub const OTHER_PLAYERS: &[&str] = Self::NAMES.split_at(Self::Next as usize).1;

    pub fn includes_player(self) -> bool {
        matches!(self, Self::Player | Self::All)
    }

    /// As the player of the card is told it.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Player => "you",
            Self::All => "everyone, you included,",
            Self::Next => "the next player",
            Self::Previous => "the player before you",
            Self::Others => "every other player",
            Self::Leaders => "whoever else holds the fewest cards (each of them, in a tie)",
            Self::Trailers => "whoever else holds the most cards (each of them, in a tie)",
            Self::Chosen => "a player of your choice",
        }
    }
}

impl Default for Effects {
    fn default() -> Self {
        Self(std::array::from_fn(|effect| Dose { count: 0, who: Effect::ALL[effect].usual_target() }))
    }
}

impl Effects {
    #[inline(always)]
    pub fn dose(&self, effect: Effect) -> Dose {
        self.0[effect as usize]
    }

    pub fn dose_mut(&mut self, effect: Effect) -> &mut Dose {
        &mut self.0[effect as usize]
    }

    /// Those that the card has, in the order in which they happen.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (Effect, Dose)> {
        Effect::ALL.iter().copied().zip(self.0).filter(|(_, dose)| dose.count > 0)
    }

    pub fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }
}
