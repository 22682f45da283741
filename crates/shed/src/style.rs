//! What sets one bot apart from another.

use crate::card_set::CardSet;

#[derive(Clone, Debug)]
pub struct Bot {
    pub name: String,
    pub style: Style,
}

#[derive(Clone, Debug)]
pub enum Style {
    Random,
    Strategy(Strategy),
    /// It plays the strategy of [`ShedRules::fit`](crate::rules::ShedRules::fit). The engines are given that in its place.
    Fitted,
    /// Here it plays as its `base`. Only [`search`](super::search) improves on that.
    Search {
        playouts: u32,
        base: Strategy,
    },
}

#[derive(Clone, Debug)]
pub struct Strategy {
    /// It plays from the first of these of which it has a legal card.
    pub order: Vec<Preference>,
    /// The cards that it would rather not spend.
    pub keep: CardSet,
    /// It keeps them only while everyone holds more cards than this, it holds at most `keep_most` of them,
    /// and any penalty that it faces is at most `keep_penalty`.
    pub keep_until: u8,
    pub keep_most: u8,
    pub keep_penalty: u8,
    /// Whether it plays another legal card in place of one that it keeps.
    pub substitutes: bool,
    /// The percentage of requests in which it tries to bluff.
    pub bluff: u8,
    /// The percentage of its turns in which it is willing to cheat, and of the cards that it challenges when it may.
    pub cheat: u8,
    pub challenge: u8,
    /// The percentage of its turns in which it plays any legal card.
    pub mistakes: u8,
    /// Like `order`, for the cards that it discards or gives away.
    pub parting_order: Vec<Preference>,
}

#[derive(Clone, Debug)]
pub struct Preference {
    /// The rank or the kind, as `order` lists it.
    pub name: String,
    pub cards: CardSet,
    pub when: When,
}

/// When the cards of a preference count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Always,
    /// While the next player is nearly out.
    ToBlock,
    /// If they have the suit in force, as the first card of a turn.
    InSuit,
}

impl Strategy {
    pub fn follows_suit(&self) -> bool {
        self.order.iter().any(|preference| preference.when == When::InSuit)
    }
}

impl Style {
    /// A bot that has none plays at random, once any that learn have done so.
    #[inline(always)]
    pub fn strategy(&self) -> Option<&Strategy> {
        match self {
            Self::Random | Self::Fitted => None,
            Self::Strategy(strategy) | Self::Search { base: strategy, .. } => Some(strategy),
        }
    }

    /// Whether it always plays a card when it can.
    pub fn never_holds_back(&self) -> bool {
        match self {
            Self::Random => true,
            Self::Strategy(strategy) => strategy.keep.is_empty(),
            Self::Search { .. } | Self::Fitted => false,
        }
    }
}
