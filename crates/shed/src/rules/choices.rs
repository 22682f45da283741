//! The rules that are one of several named ways.

use oddsmith_core::sim::settings::choices;

use crate::{
    deck::Face,
    effect::{Effects, PenaltyTo},
};

choices! {
    /// Which penalty cards pass a penalty on.
    pub enum Stacking {
        SameRank = "same-rank",
        SuitOrRank = "suit-or-rank",
        Upward = "upward",
        Any = "any",
        None = "none",
    }
}

impl Stacking {
    /// Whether `card` passes on the penalty of the `top` card.
    pub fn admits(self, card: Face, top: Face) -> bool {
        card.penalty > 0
            && match self {
                Self::SameRank => card.rank == top.rank,
                Self::SuitOrRank => card.rank == top.rank || (card.suit == top.suit && top.suit.is_some()),
                Self::Upward => card.penalty >= top.penalty,
                Self::Any => true,
                Self::None => false,
            }
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::SameRank => "only a penalty card of the top card's rank passes the penalty on",
            Self::SuitOrRank => "only a penalty card of the top card's suit or rank passes the penalty on",
            Self::Upward => "only a penalty at least as high as the top card's passes the penalty on",
            Self::Any => "only a penalty card passes the penalty on",
            Self::None => "under these rules a penalty cannot be passed on",
        }
    }
}

choices! {
    /// Which card is turned up, and what it does.
    pub enum Opening {
        /// Any card. Its penalty stands against the starter, or else the starter makes its request.
        Starter = "starter",
        /// A card that is not wild, as if the last seat had played it.
        Dealer = "dealer",
        /// A card without powers.
        Plain = "plain",
    }
}

impl Opening {
    /// Whether the card may be turned up, while the pack holds any that may.
    pub fn admits(self, face: Face) -> bool {
        match self {
            Self::Starter => true,
            Self::Dealer => !face.wild,
            Self::Plain => !face.is_action,
        }
    }

    /// The card with only those powers that it has when it is turned up.
    #[inline]
    pub fn powers_of(self, face: Face) -> Face {
        let bare = Face { rank: face.rank, suit: face.suit, ..Face::default() };
        match self {
            Self::Starter if face.penalty > 0 => Face { penalty: face.penalty, ..bare },
            // A roulette card makes an ordinary request.
            Self::Starter => Face { request: face.request, ..bare },
            Self::Dealer if self.admits(face) => {
                Face { effects: Effects::default(), opens_suit: false, penalty_to: PenaltyTo::Next, ..face }
            }
            Self::Dealer | Self::Plain => bare,
        }
    }
}

choices! {
    /// Which further cards of one rank a turn may have.
    pub enum Multiples {
        None = "none",
        Plain = "plain",
        Any = "any",
    }
}

impl Multiples {
    /// Whether `card` may follow `last` in the same turn.
    pub fn admits(self, card: Face, last: Face) -> bool {
        card.rank == last.rank
            && match self {
                Self::None => false,
                Self::Plain => !card.is_action && !last.is_action,
                Self::Any => true,
            }
    }
}

choices! {
    pub enum Blocked {
        Unfinished = "unfinished",
        FewestPoints = "fewest-points",
    }
}

choices! {
    pub enum RequestLasts {
        OneTurn = "one-turn",
        UntilMet = "until-met",
    }
}

choices! {
    pub enum AfterPenalty {
        LoseTurn = "lose-turn",
        Play = "play",
    }
}

choices! {
    pub enum EmptyPack {
        Reshuffle = "reshuffle",
        Pass = "pass",
    }
}

choices! {
    /// What a number may be written as, for no limit.
    pub enum NoLimit {
        Unlimited = "unlimited",
    }
}

choices! {
    /// Whether a legal card that was just drawn is played at once.
    pub enum PlayDrawn {
        May = "true",
        Never = "false",
        Must = "must",
    }
}

choices! {
    /// Whether a player who would be skipped may answer with a skip of their own.
    pub enum SkipStacking {
        None = "none",
        /// The answer replaces the skips that stand.
        Pass = "pass",
        Add = "add",
    }
}

choices! {
    /// Who scores the points that are left in the hands.
    pub enum Scoring {
        /// The winner scores them all, and the highest total wins a match.
        Winner = "winner",
        /// Each player scores their own, and the lowest total wins.
        Own = "own",
    }
}
