//! The decisions that players face, what they may do about them, and why an action can be refused.

use super::{Card, Request, RequestKind, Stacking};

/// The kind of decision that a game waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// A penalty stands: pass it on with a card, or take it.
    PassOnOrTake,
    PlayOrDraw,
    /// There is nothing to draw, so a player who has a legal card must play one.
    PlayOrPass,
    /// The card just drawn is legal.
    PlayDrawnOrKeep,
    /// The top card's player names a suit or a rank.
    Request(RequestKind),
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Play(Card),
    Draw,
    TakePenalty,
    Keep,
    Pass,
    Request(Request),
}

impl Phase {
    /// What a player does who plays no card, in a phase in which cards are played.
    #[inline(always)]
    pub fn instead_of_a_card(self) -> Option<Action> {
        match self {
            Self::PassOnOrTake => Some(Action::TakePenalty),
            Self::PlayOrDraw => Some(Action::Draw),
            Self::PlayOrPass => Some(Action::Pass),
            Self::PlayDrawnOrKeep => Some(Action::Keep),
            Self::Request(_) | Self::Over => None,
        }
    }

    fn choices(self) -> &'static str {
        match self {
            Self::PassOnOrTake => "a penalty is passed on with a card, or taken",
            Self::PlayOrDraw => "a player who does not play draws",
            Self::PlayOrPass => {
                "there is nothing to draw, so a player who can play must, and any other passes"
            }
            Self::PlayDrawnOrKeep => "the card just drawn is played or kept",
            Self::Request(RequestKind::Suit) => "a suit of the deck must be requested",
            Self::Request(RequestKind::Rank) => "a rank that has suits must be requested",
            Self::Over => "the game is over",
        }
    }
}

/// Why an action is refused. The text follows words such as "You cannot play 7-H: ".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum IllegalAction {
    #[error("{}", .0.choices())]
    WrongPhase(Phase),
    #[error("the card is not in the hand")]
    NotHeld,
    #[error("an action card may not be the last card")]
    LastCard,
    #[error("after drawing, only the card just drawn may be played")]
    NotJustDrawn,
    #[error("{}", .0.rule())]
    DoesNotStack(Stacking),
    #[error("it neither meets nor overrides the request")]
    IgnoresRequest,
    #[error("it has neither the suit nor the rank of the top card")]
    DoesNotMatch,
}
