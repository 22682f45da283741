//! The kinds of card that a strategy's `order` and `keep` may list besides ranks.
//!
//! Each power names the kind that has it. The kinds here are made of several powers. Most names are plurals, which keeps
//! them apart from ranks such as UNO's `skip`.

use crate::{
    deck::Face,
    effect::{Effect, PenaltyTo, Who},
    powers::{POWERS, Role},
};

#[derive(Clone, Copy)]
pub struct CardKind {
    pub name: &'static str,
    pub includes: fn(&Face) -> bool,
}

/// In `order`, it counts only while the next player is nearly out.
pub const BLOCK: CardKind = CardKind { name: "block", includes: hinders_next_player };
/// Only for `order`. It counts for the cards of the suit in force.
pub const IN_SUIT: CardKind = CardKind { name: "in-suit", includes: |face| face.suit.is_some() };
pub const PLAIN: CardKind = CardKind { name: "plain", includes: |face| !face.is_action };
pub const WILDS: CardKind = CardKind { name: "wilds", includes: |face| face.wild };
pub const NOT_WILD: CardKind = CardKind { name: "not-wild", includes: |face| !face.wild };

const MIXED: [CardKind; 9] = [
    BLOCK,
    IN_SUIT,
    PLAIN,
    NOT_WILD,
    CardKind { name: "sheds", includes: sheds_more_cards },
    CardKind { name: "harmless", includes: |face| !face.wild && !backfires(face) },
    CardKind { name: "answers", includes: Face::is_answer },
    CardKind { name: "actions", includes: |face| face.is_action },
    CardKind { name: "none", includes: |_| false },
];

/// The kinds, followed by padding; and how many there are.
const LISTED: ([CardKind; MIXED.len() + POWERS.len()], usize) = {
    let (mut kinds, mut count) = ([BLOCK; _], 0);
    while count < MIXED.len() {
        kinds[count] = MIXED[count];
        count += 1;
    }
    let mut place = 0;
    while place < POWERS.len() {
        if let Role::Action { kind } = POWERS[place].role {
            kinds[count] = CardKind { name: kind, includes: POWERS[place].is_on };
            count += 1;
        }
        place += 1;
    }
    (kinds, count)
};

impl CardKind {
    pub const ALL: &[Self] = LISTED.0.split_at(LISTED.1).0;

    pub const NAMES: &[&str] = &{
        let (mut names, mut place) = ([""; Self::ALL.len()], 0);
        while place < names.len() {
            names[place] = Self::ALL[place].name;
            place += 1;
        }
        names
    };
}

fn hinders_next_player(face: &Face) -> bool {
    let may_hit_next = |who| matches!(who, Who::Next | Who::Others | Who::All | Who::Leaders | Who::Chosen);
    let has_harm = face.effects.iter().any(|(effect, dose)| !effect.helps_target() && may_hit_next(dose.who));
    let has_penalty = face.penalty > 0 && face.penalty_to != PenaltyTo::Previous;
    has_penalty || face.skip > 0 || face.roulette || has_harm
}

/// Whether its player gets rid of further cards by it.
fn sheds_more_cards(face: &Face) -> bool {
    let by_effect = face.effects.iter().any(|(effect, dose)| match effect {
        Effect::Give => true,
        Effect::Discard => dose.who.includes_player(),
        Effect::Draw | Effect::Take | Effect::Miss => false,
    });
    face.sheds_suit || face.opens_suit || by_effect
}

/// Whether it has an effect that helps only the others, or harms only its player.
fn backfires(face: &Face) -> bool {
    face.effects.iter().any(|(effect, dose)| match effect.helps_target() {
        true => !dose.who.includes_player(),
        false => dose.who == Who::Player,
    })
}
