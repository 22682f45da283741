//! What seats and cards are called.

use crate::{card_set::Card, deck::Request, rules::ShedRules, seat::Seat};

/// What seats, cards and suits are called. A terminal uses the names that are typed, and a table friendlier ones.
pub trait Names {
    fn seat(&self, seat: Seat) -> String;
    fn card(&self, card: Card) -> String;
    fn request(&self, request: Request) -> String;
    /// The suit at this place in the setting `suits`.
    fn suit(&self, suit: usize) -> String;
}

impl Names for ShedRules {
    fn seat(&self, seat: Seat) -> String {
        format!("seat {}", seat + 1)
    }

    fn card(&self, card: Card) -> String {
        self.deck.name(card)
    }

    fn request(&self, request: Request) -> String {
        format!("the {} {}", request.kind, self.deck.named(request))
    }

    fn suit(&self, suit: usize) -> String {
        self.deck.suits[suit].clone()
    }
}

/// The names of several cards. They need commas between them only if they have spaces of their own.
pub fn in_a_row(names: &[String]) -> String {
    names.join(if names.iter().any(|name| name.contains(char::is_whitespace)) { ", " } else { " " })
}
