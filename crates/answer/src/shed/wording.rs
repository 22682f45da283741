//! What seats, cards and suits are called for players: in a table's log, and in the rules sheet.

use oddsmith_shed::{Card, Names, Request, RequestKind, Seat, ShedRules};

use super::suits::{Look, looks};

pub struct Wording<'a> {
    rules: &'a ShedRules,
    pub suits: Vec<Look<'a>>,
    /// The names of the players, by seat. Before a game there are none.
    seats: Vec<&'a str>,
}

impl<'a> Wording<'a> {
    pub fn new(rules: &'a ShedRules, seats: Vec<&'a str>) -> Self {
        Self { rules, suits: looks(&rules.deck.suits), seats }
    }
}

impl Names for Wording<'_> {
    fn seat(&self, seat: Seat) -> String {
        self.seats.get(seat).map_or_else(|| self.rules.seat(seat), |&name| name.into())
    }

    fn card(&self, card: Card) -> String {
        let (rank, suit) = (self.rules.deck.rank_and_suit(card).0, self.rules.deck.face(card).suit);
        suit.map_or(rank.into(), |suit| self.suits[usize::from(suit)].card(rank))
    }

    fn suit(&self, suit: usize) -> String {
        self.suits[suit].word.into()
    }

    fn request(&self, request: Request) -> String {
        match request.kind {
            RequestKind::Suit => self.suit(request.named.into()),
            RequestKind::Rank => format!("the rank {}", self.rules.deck.named(request)),
        }
    }
}
