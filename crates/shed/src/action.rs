//! The decisions that players face, what they may do about them, and why an action can be refused.

use crate::{
    card_set::Card,
    deck::{Request, RequestKind},
    seat::Seat,
};

/// The kind of decision that a game waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Phase {
    /// A penalty stands: pass it on with a card, or take it.
    PassOnOrTake,
    /// Play a legal card, or draw.
    PlayOrDraw,
    /// There is nothing to draw, so a player who has a legal card must play one.
    PlayOrPass,
    /// The card just drawn is legal.
    PlayDrawnOrKeep,
    /// The top card's player holds a further card that may follow it in the same turn.
    PlayAnotherOrKeep,
    /// A player holds the top card's twin, and may play it out of turn.
    JumpInOrKeep,
    /// The top card's player chooses whose hand to take.
    Swap,
    /// The top card's player names a suit or a rank. After a roulette card, the next player names a suit.
    Request(RequestKind),
    /// Skips stand: pass them on with a card, or accept them.
    PassOnOrMiss,
    /// The penalty that stands comes from a restricted card, which may be challenged.
    ChallengeOrAccept,
    /// The top card's player names the player whom the card is aimed at.
    Choose,
    /// A player puts a card of their choice under the top card, for an effect.
    Discard,
    /// The top card's player gives a card of their choice away.
    Give,
    /// The game has ended.
    Over,
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Plays a card of the hand; or for an effect, discards it or gives it away.
    Play(Card),
    /// Draws in search of a legal card.
    Draw,
    /// Takes the penalty that stands.
    TakePenalty,
    /// Keeps a card that could be played.
    Keep,
    /// Passes, with nothing to play or draw.
    Pass,
    /// Names a suit or a rank.
    Request(Request),
    /// Swaps hands with this seat.
    Swap(Seat),
    /// Aims the top card at this seat.
    Choose(Seat),
    /// Challenges the restricted card that was just played.
    Challenge,
    /// Accepts the skips that stand, or lets a restricted card go unchallenged.
    Accept,
}

impl Phase {
    /// What a player does who plays no card, in a phase in which cards are played.
    #[inline(always)]
    #[doc(hidden)]
    pub fn instead_of_a_card(self) -> Option<Action> {
        match self {
            Self::PassOnOrTake => Some(Action::TakePenalty),
            Self::PlayOrDraw => Some(Action::Draw),
            Self::PlayOrPass => Some(Action::Pass),
            Self::PlayDrawnOrKeep | Self::PlayAnotherOrKeep | Self::JumpInOrKeep => Some(Action::Keep),
            Self::PassOnOrMiss => Some(Action::Accept),
            Self::Request(_)
            | Self::Swap
            | Self::ChallengeOrAccept
            | Self::Choose
            | Self::Discard
            | Self::Give
            | Self::Over => None,
        }
    }

    /// Whether a card of the hand can be the answer to it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn takes_a_card(self) -> bool {
        self.instead_of_a_card().is_some() || matches!(self, Self::Discard | Self::Give)
    }

    fn choices(self) -> &'static str {
        match self {
            Self::PassOnOrTake => "you must pass the penalty on with a card, or take it",
            Self::PlayOrDraw => "you must play a card, or draw",
            Self::PlayOrPass => "there is nothing to draw, so you must play if you can, and otherwise pass",
            Self::PlayDrawnOrKeep => "you must play or keep the card just drawn",
            Self::PlayAnotherOrKeep => "you must play a further card, or keep it",
            Self::PassOnOrMiss => "you must pass the skip on with a card, or accept it",
            Self::ChallengeOrAccept => "you must first challenge the top card, or accept it",
            Self::Choose => "another seat that is still in the game must be chosen",
            Self::Discard => "you must pick a card to discard",
            Self::Give => "you must pick a card to give away",
            Self::JumpInOrKeep => {
                "you must jump in with the card that is identical to the top card, or keep it"
            }
            Self::Swap => "another seat that is still in the game must be chosen to swap hands with",
            Self::Request(RequestKind::Suit) => "a suit of the deck must be requested",
            Self::Request(RequestKind::Rank) => "a rank that has suits must be requested",
            Self::Over => "the game is over",
        }
    }
}

/// Why an action is refused. The text follows words such as "You cannot play 7-H: ".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalAction {
    /// It does not answer the decision at hand.
    #[error("{}", .0.choices())]
    WrongPhase(Phase),
    /// The player does not hold the card.
    #[error("the card is not in the hand")]
    NotHeld,
    /// The rules forbid finishing on an action card.
    #[error("an action card may not be the last card")]
    LastCard,
    /// This card may never be the last.
    #[error("it may not be the last card")]
    NeverLast,
    /// The card just drawn is legal, and the rules do not let it be kept.
    #[error("a card that you draw must be played if it can be")]
    MustPlayDrawn,
    /// Skips stand, and the card does not answer them.
    #[error("only a card of the top card's rank that also skips passes the skip on")]
    DoesNotSkip,
    /// The card answers only the penalties of other ranks.
    #[error("it does not answer the penalty of this top card")]
    NotAgainstThis,
    /// The card does not go on with the run, or is not of the suit that is open.
    #[error("it may not follow the top card in the same turn")]
    DoesNotFollow,
    /// The player has drawn, and this is another card.
    #[error("after drawing, only the card just drawn may be played")]
    NotJustDrawn,
    /// The card may never follow its own rank.
    #[error("it may not be played on a card of its own rank")]
    OwnRank,
    /// The card is restricted, and the player holds the suit in force.
    #[error("it may not be played while you hold a card of the current suit")]
    Restricted,
    /// The card cannot follow the one just played, in the same turn.
    #[error("a further card must be of the same rank, and under some rules must not be an action card")]
    NotAMultiple,
    /// The card cannot be played out of turn.
    #[error("only a card of the top card's rank and suit may jump in")]
    NotATwin,
    /// A penalty stands, and the card breaks this rule of stacking.
    #[error("{0}")]
    DoesNotStack(&'static str),
    /// A request stands, and the card does not answer it.
    #[error("it neither meets nor overrides the request")]
    IgnoresRequest,
    /// The card does not go on the top card.
    #[error("it has neither the suit nor the rank of the top card")]
    DoesNotMatch,
}
