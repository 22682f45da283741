//! The keys of a card. Each is declared once, in [`list`], and all that is not the play itself follows from that: reading
//! and checking it, its field in a form, whether it makes an action card, its sentence on the rules sheet, what it adds
//! to the limits of metrics, and the kind of card that a strategy can name.

mod list;

pub use list::POWERS;
use oddsmith_core::{
    error::Result,
    sim::settings::{Choice, Key, Settings, Shape},
    text::{excerpt, suggest},
};

use crate::{
    card_set::{CardSet, MAX_CARDS},
    deck::{Deck, Face, place_of_rank},
};

pub struct Power {
    pub key: Key,
    pub role: Role,
    /// Gives a card the key's value.
    pub read: fn(&mut Face, Value) -> Result<()>,
    /// Whether a card has it.
    pub is_on: fn(&Face) -> bool,
    /// What it does, for a card that has it: a sentence to its player, without the capital and the full stop. It is empty
    /// if the sentence of another key says it.
    pub words: fn(&Face, &Deck) -> String,
    /// What it can add to a turn, for a card that has it.
    pub reach: fn(&Face) -> Reach,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It makes an action card. A strategy calls such cards by this name.
    Action { kind: &'static str },
    /// It limits where a card may be played, or says what a card scores.
    Trait,
    /// It says more of one of these keys, and means nothing without.
    Refines(&'static [&'static str]),
}

/// The most that a card can add to a turn, apart from its penalty. The limits of the metrics are made from this.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// Whether any number of other cards can be played with it.
    pub plays_more: bool,
    /// The cards that it makes one player draw, and discard.
    pub draws: u32,
    pub discards: u32,
    /// Whether the next turn may go by with no card played or drawn, and yet not be a pass.
    pub idles_a_turn: bool,
    /// Whether it lets a penalty live on, whatever `stacking` says.
    pub passes_penalty_on: bool,
}

impl Reach {
    pub fn of_deck(deck: &Deck) -> Self {
        let mut most = Self::default();
        for face in deck.different_faces() {
            for reach in of_card(&face).map(|power| (power.reach)(&face)) {
                most.plays_more |= reach.plays_more;
                most.draws = most.draws.max(reach.draws);
                most.discards = most.discards.max(reach.discards);
                most.idles_a_turn |= reach.idles_a_turn;
                most.passes_penalty_on |= reach.passes_penalty_on;
            }
        }
        most
    }
}

/// The powers and traits that a card has.
pub fn of_card(face: &Face) -> impl Iterator<Item = &'static Power> {
    POWERS.iter().filter(|power| (power.is_on)(face))
}

/// The keys that say which cards there are, and what is printed on them. They follow the powers in the table `cards`.
const OF_THE_DECK: [Key; 3] = [
    Key::integer("copies", "cards of this rank in each suit of a deck")
        .labelled("Copies (in each suit, if it has one)")
        .within(0, MAX_CARDS as u64),
    Key::flag(
        "suitless",
        "a wild rank without a suit; `copies` is then the number in each deck, not in each suit",
    )
    .labelled("Has no suit"),
    Key::new("text", Shape::Text, "the words that are printed on the card, in place of its powers")
        .labelled("Printed text"),
];

/// The columns of the table `cards`.
pub const COLUMNS: [Key; POWERS.len() + OF_THE_DECK.len()] = {
    let mut columns = [OF_THE_DECK[0]; _];
    let mut place = 0;
    while place < columns.len() {
        columns[place] =
            if place < POWERS.len() { POWERS[place].key } else { OF_THE_DECK[place - POWERS.len()] };
        place += 1;
    }
    columns
};

/// One cell of the table `cards`.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub settings: &'a Settings,
    pub key: &'a str,
}

impl Value<'_> {
    fn flag(self) -> Result<bool> {
        self.settings.flag(self.key)
    }

    fn number<T: TryFrom<u64>>(self) -> Result<T> {
        self.settings.number(self.key)
    }

    fn pick<T: Choice>(self) -> Result<T> {
        self.settings.pick(self.key)
    }

    /// One of the choices that have these names.
    fn pick_among<T: Choice>(self, names: &[&str]) -> Result<T> {
        let choices = T::ALL.iter().map(|&choice| (choice.name(), choice));
        self.settings.choice(self.key, &Vec::from_iter(choices.filter(|(name, _)| names.contains(name))))
    }

    /// A number, for which `true` is 1 and `false` is 0.
    fn number_or_flag(self) -> Result<u8> {
        self.flag().map(u8::from).or_else(|_| self.number())
    }

    /// The places in `ranks` of the ranks that it lists. `None` stands for `any`.
    fn ranks(self) -> Result<Option<CardSet>> {
        let (ranks, names) = (self.settings.list("ranks")?, self.settings.list(self.key)?);
        let mut listed = CardSet::EMPTY;
        for name in names {
            match place_of_rank(ranks, name) {
                Some(rank) => listed = listed | CardSet::only(rank),
                None if names.len() == 1 && name.eq_ignore_ascii_case("any") => return Ok(None),
                None => {
                    let why = format!(
                        "`{}` lists `{}`, which is no rank of this deck; {}",
                        self.key,
                        excerpt(name),
                        suggest(name, ranks)
                    );
                    return Err(self.settings.impossible(self.key, why));
                }
            }
        }
        Ok(Some(listed))
    }
}
