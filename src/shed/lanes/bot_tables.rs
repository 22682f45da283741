//! What the bots with a strategy look up.

use super::{
    kinds::Kinds,
    vector::{FixedSet, Table},
};
use crate::shed::{Request, RequestKind, ShedRules, bots::Bot, view::Class};

pub struct BotTables {
    /// By player.
    pub bot: Table,
    pub any_hoards: bool,
    pub not_wild: FixedSet,
    pub again: FixedSet,
    pub attacks: FixedSet,
    pub answers: FixedSet,
    /// Each suit that has cards, with its runs.
    pub suits: Vec<(u8, Vec<usize>)>,
    /// For each half of a set of kinds and its value: the cards of each rank, a byte each.
    pub ranks_in: Box<[[u128; 256]; 2]>,
}

impl BotTables {
    pub fn new(rules: &ShedRules, kinds: &Kinds) -> Option<Self> {
        let (deck, class) = (&rules.deck, |class: Class| kinds.set(|kind| class.includes(kind)));
        let runs = deck.cards().map(|card| deck.run_of(card) + 1).max()?;
        let suit = |&Request { named, .. }: &Request| {
            (named, (0..runs).filter(|&run| deck.suit_of_run(run) == usize::from(named)).collect())
        };
        rules.bots.iter().any(|&bot| bot != Bot::Random).then(|| Self {
            bot: Table::new(|player| rules.bots.get(player).map_or(0, |&bot| bot as u8)),
            any_hoards: rules.bots.contains(&Bot::Hoarder),
            not_wild: class(Class::NotWild),
            again: class(Class::Again),
            attacks: class(Class::Attack),
            answers: class(Class::Answer),
            suits: deck.requests(RequestKind::Suit).iter().map(suit).collect(),
            ranks_in: kinds.sums(|kind| 1 << (8 * kind.rank)),
        })
    }
}
