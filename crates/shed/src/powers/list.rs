//! Every key of a card, in the order in which the rules sheet explains them.

use oddsmith_core::{
    sim::settings::{Choice, Key, choices},
    text::{counted, listed_with},
};

use super::{Power, Reach, Role};
use crate::{
    deck::{Cancel, Face, Hands, RequestKind},
    effect::{Dose, Effect, PenaltyTo, Who},
};

const MOST_OF_AN_EFFECT: u64 = 100;

choices! {
    /// The request that a card makes.
    pub enum Asks {
        Suit = "suit",
        Rank = "rank",
        Roulette = "roulette",
        Nothing = "none",
    }
}

/// An effect has two keys: its count, and whom it hits.
macro_rules! effect {
    ($effect:ident, $key:expr, kind: $kind:literal, words: $words:expr, reach: $reach:expr) => {
        Power {
            key: $key.within(0, MOST_OF_AN_EFFECT),
            role: Role::Action { kind: $kind },
            read: |face, value| {
                value.number().map(|count| face.effects.dose_mut(Effect::$effect).count = count)
            },
            is_on: |face| face.effects.dose(Effect::$effect).count > 0,
            words: |face, _| ($words)(face.effects.dose(Effect::$effect)),
            reach: |face| ($reach)(u32::from(face.effects.dose(Effect::$effect).count)),
        }
    };
    ($effect:ident, $key:expr, among: $names:expr) => {
        Power {
            key: $key.one_of($names).values_labelled(WHO_LABELS.split_at(WHO_LABELS.len() - $names.len()).1),
            role: Role::Refines(&[Effect::NAMES[Effect::$effect as usize]]),
            read: |face, value| {
                value.pick_among($names).map(|who| face.effects.dose_mut(Effect::$effect).who = who)
            },
            is_on: |_| false,
            words: |_, _| String::new(),
            reach: nothing,
        }
    };
}

/// The first two are not for every effect.
const WHO_LABELS: &[(&str, &str)] = &[
    ("self", "its player"),
    ("all", "everyone"),
    ("next", "the next player"),
    ("previous", "the previous player"),
    ("others", "everyone else"),
    ("leaders", "the others with the fewest cards"),
    ("trailers", "the others with the most cards"),
    ("chosen", "a chosen player"),
];

pub const POWERS: &[Power] = &[
    Power {
        key: Key::flag("wild", "goes on any card").labelled("Wild"),
        role: Role::Action { kind: "wilds" },
        read: |face, value| value.flag().map(|wild| face.wild = wild),
        is_on: |face| face.wild,
        words: |_, _| "it is wild, so you may play it on any card".into(),
        reach: nothing,
    },
    Power {
        key: Key::flag("restricted", "for a suitless card: it may be played only by a player who holds no card of the current suit")
            .labelled("Only without the suit"),
        role: Role::Trait,
        read: |face, value| value.flag().map(|restricted| face.restricted = restricted),
        is_on: |face| face.restricted,
        words: |_, _| "you may play it only if you hold no card of the current suit".into(),
        reach: nothing,
    },
    Power {
        key: Key::flag("on-own-rank", "if false, it never goes on a card of its rank").labelled("May go on its own rank"),
        role: Role::Trait,
        read: |face, value| value.flag().map(|may| face.shuns_own_rank = !may),
        is_on: |face| face.shuns_own_rank,
        words: |_, _| "you may never play it on a card of the same rank".into(),
        reach: nothing,
    },
    Power {
        key: Key::flag("may-finish", "if false, it cannot be played as the last card of a hand").labelled("May be the last card"),
        role: Role::Trait,
        read: |face, value| value.flag().map(|may| face.never_last = !may),
        is_on: |face| face.never_last,
        words: |_, _| "you may not play it as your last card".into(),
        reach: nothing,
    },
    Power {
        key: Key::flag("sheds-suit", "its player also discards every other card of its suit").labelled("Discards its whole suit"),
        role: Role::Action { kind: "sheds-suit" },
        read: |face, value| value.flag().map(|sheds| face.sheds_suit = sheds),
        is_on: |face| face.sheds_suit,
        words: |_, _| "you also discard all your other cards of its suit, and they have no effect".into(),
        reach: |_| Reach { plays_more: true, ..Reach::default() },
    },
    Power {
        key: Key::flag("opens-suit", "its player may go on playing any cards of its suit").labelled("Opens its suit"),
        role: Role::Action { kind: "opens-suit" },
        read: |face, value| value.flag().map(|opens| face.opens_suit = opens),
        is_on: |face| face.opens_suit,
        words: |face, _| {
            let suit = if face.suit.is_some() { "its suit" } else { "the current suit" };
            format!("you may go on playing any cards of {suit}, one after another")
        },
        reach: |_| Reach { plays_more: true, ..Reach::default() },
    },
    Power {
        key: Key::word(
            "request",
            "what its player names for the next player to match; with roulette, the next player names a suit and draws until they get a card of that suit",
        )
        .labelled("Names a suit or rank")
        .one_of(Asks::NAMES),
        role: Role::Action { kind: "requests" },
        read: |face, value| {
            let asks = value.pick()?;
            face.roulette = asks == Asks::Roulette;
            face.request = match asks {
                Asks::Suit | Asks::Roulette => Some(RequestKind::Suit),
                Asks::Rank => Some(RequestKind::Rank),
                Asks::Nothing => None,
            };
            Ok(())
        },
        is_on: |face| face.request.is_some(),
        words: |face, _| match face.request {
            Some(kind) if !face.roulette => format!("you request a {kind} for the next player to match"),
            _ => "the next player names a suit, draws until they get a card of that suit, keeps all those cards and ends their turn. That suit is then requested".into(),
        },
        reach: |face| match face.roulette {
            true => Reach { draws: u32::MAX, idles_a_turn: true, ..Reach::default() },
            false => Reach::default(),
        },
    },
    Power {
        // A stack of every card at the most is still a value that a metric can hold.
        key: Key::integer("penalty", "cards that the next player takes").labelled("Next player draws").within(0, 1000),
        role: Role::Action { kind: "penalties" },
        read: |face, value| value.number().map(|cards| face.penalty = cards),
        is_on: |face| face.penalty > 0,
        words: |face, _| {
            let draws = format!("{} draws {}", victim(face), counted(face.penalty.into(), "card"));
            if passes_one_seat(face) { draws + ". Between two players, that is you" } else { draws }
        },
        reach: nothing,
    },
    Power {
        key: Key::word("cancel", "cancels a penalty: one from a card of the same rank, or any penalty")
            .labelled("Cancels a penalty")
            .one_of(Cancel::NAMES)
            .values_labelled(&[("same-rank", "of the same rank")]),
        role: Role::Action { kind: "cancels" },
        read: |face, value| value.pick().map(|cancel| face.cancel = cancel),
        is_on: |face| face.cancel != Cancel::None,
        words: |face, _| match face.cancel {
            Cancel::SameRank => "it cancels a penalty that a card of the same rank gave you".into(),
            Cancel::Any | Cancel::None => "it cancels any penalty that you face".into(),
        },
        reach: nothing,
    },
    Power {
        key: Key::flag("deflect", "may be played when facing any penalty, which then goes to another player")
            .labelled("Deflects a penalty"),
        role: Role::Action { kind: "deflects" },
        read: |face, value| value.flag().map(|deflect| face.deflect = deflect),
        is_on: |face| face.deflect,
        words: |face, _| format!("you may play it when you face a penalty, which then goes to {}", victim(face)),
        reach: |_| Reach { passes_penalty_on: true, ..Reach::default() },
    },
    Power {
        key: Key::word("penalty-to", "who takes the next turn and faces the penalty, if one stands after this card")
            .labelled("Sends the penalty to")
            .one_of(PenaltyTo::NAMES)
            .values_labelled(&[("next", "the next player"), ("previous", "the previous player"), ("chosen", "a chosen player")]),
        role: Role::Refines(&["penalty", "deflect"]),
        read: |face, value| value.pick().map(|to| face.penalty_to = to),
        is_on: |face| face.penalty_to != PenaltyTo::Next,
        words: |face, _| match face.penalty > 0 || face.deflect {
            true => "play then goes on from the player who got the penalty".into(),
            false => format!("if a penalty stands, it goes to {}, and play goes on from there", victim(face)),
        },
        reach: nothing,
    },
    Power {
        key: Key::list("only-against", "it answers a penalty only if the top card has one of these ranks; or `any`")
            .labelled("Answers only these ranks"),
        role: Role::Refines(&["penalty", "cancel", "deflect"]),
        read: |face, value| value.ranks().map(|ranks| face.only_against = ranks),
        is_on: |face| face.only_against.is_some(),
        words: |face, deck| {
            let ranks = face.only_against.iter().flat_map(|ranks| ranks.cards());
            let names = Vec::from_iter(ranks.map(|rank| deck.rank_name(rank.0).to_owned()));
            format!("it answers a penalty only if the top card is {}", listed_with(&names, "or"))
        },
        reach: nothing,
    },
    Power {
        key: Key::flag("reverse", "turns the order of play round").labelled("Reverses"),
        role: Role::Action { kind: "reverses" },
        read: |face, value| value.flag().map(|reverse| face.reverse = reverse),
        is_on: |face| face.reverse,
        words: |_, _| "the direction of play reverses".into(),
        reach: nothing,
    },
    Power {
        key: Key::integer("skip", "how many players miss their turn; true means 1")
            .labelled("Skips")
            .within(0, 15)
            .one_of(&["true", "false"]),
        role: Role::Action { kind: "skips" },
        read: |face, value| value.number_or_flag().map(|seats| face.skip = seats),
        is_on: |face| face.skip > 0,
        words: |face, _| match face.skip {
            _ if !can_skip(face) => String::new(),
            1 => "the next player misses their turn".into(),
            seats => format!("the next {seats} turns are skipped"),
        },
        reach: nothing,
    },
    Power {
        key: Key::flag("skip-if-two", "skips the next player only when just two are playing").labelled("Skips between two"),
        role: Role::Action { kind: "skips-if-two" },
        read: |face, value| value.flag().map(|skips| face.skip_if_two = skips),
        is_on: |face| face.skip_if_two,
        words: |face, _| match face.skip {
            0 if can_skip(face) && face.penalty > 0 => {
                "when just two are playing, the other player misses their turn, and so the penalty is your own".into()
            }
            0 if can_skip(face) => "when just two are playing, the other player misses their turn".into(),
            _ => String::new(),
        },
        reach: nothing,
    },
    Power {
        key: Key::word(
            "hands",
            "its player swaps hands with a chosen player (swap), or everyone passes their hand to the next player (rotate)",
        )
        .labelled("Moves hands")
        .one_of(Hands::NAMES),
        role: Role::Action { kind: "hands" },
        read: |face, value| value.pick().map(|hands| face.hands = hands),
        is_on: |face| face.hands != Hands::None,
        words: |face, _| match face.hands {
            Hands::Swap => "you swap hands with a player of your choice".into(),
            Hands::Rotate | Hands::None => "everyone passes their hand to the next player".into(),
        },
        reach: nothing,
    },
    effect!(
        Draw,
        Key::integer("draw", "cards that some players draw at once, without losing a turn").labelled("Makes players draw"),
        kind: "draws",
        words: |dose| format!("{} {} at once", does(dose, "draw"), cards(dose)),
        reach: |draws| Reach { draws, ..Reach::default() }
    ),
    effect!(Draw, Key::word("draw-who", "who draws; by default others").labelled("Who draws"), among: Who::NAMES),
    effect!(
        Discard,
        Key::integer("discard", "cards of their own choice that some players put under the top card").labelled("Lets players discard"),
        kind: "discards",
        words: |dose| format!("{} any {}", does(dose, "discard"), cards(dose)),
        reach: |discards| Reach { discards, ..Reach::default() }
    ),
    effect!(Discard, Key::word("discard-who", "who discards; by default self").labelled("Who discards"), among: Who::NAMES),
    effect!(
        Give,
        Key::integer("give", "cards that its player picks and gives away").labelled("Gives cards away"),
        kind: "gives",
        words: |dose: Dose| format!("you give any {} to {}", cards(dose), dose.who.in_words()),
        reach: |_| Reach::default()
    ),
    effect!(Give, Key::word("give-who", "who gets the cards; by default chosen").labelled("Gives them to"), among: Who::OTHER_PLAYERS),
    effect!(
        Take,
        Key::integer("take", "cards that its player takes at random from other hands").labelled("Takes cards"),
        kind: "takes",
        words: |dose: Dose| format!("you take {}, unseen, from {}", cards(dose), dose.who.in_words()),
        reach: |_| Reach::default()
    ),
    effect!(Take, Key::word("take-who", "whose cards are taken; by default chosen").labelled("Takes them from"), among: Who::OTHER_PLAYERS),
    effect!(
        Miss,
        Key::integer("miss", "turns that some players will miss").labelled("Makes players miss turns"),
        kind: "misses",
        words: |dose: Dose| format!("{} will miss {}", dose.who.in_words(), counted(dose.count.into(), "turn")),
        reach: |_| Reach::default()
    ),
    effect!(Miss, Key::word("miss-who", "who misses turns; by default chosen").labelled("Who misses turns"), among: Who::NAMES),
    Power {
        key: Key::flag("again", "its player takes the next turn too").labelled("Plays again"),
        role: Role::Action { kind: "again" },
        read: |face, value| value.flag().map(|again| face.again = again),
        is_on: |face| face.again,
        words: |_, _| "you take another turn".into(),
        reach: nothing,
    },
    Power {
        key: Key::integer("points", "what it scores when left in a hand; by default 1").labelled("Points").within(0, 1000),
        role: Role::Trait,
        read: |face, value| value.number().map(|points| face.points = points),
        is_on: |_| true,
        words: |face, _| format!("worth {}", counted(face.points.into(), "point")),
        reach: nothing,
    },
];

fn nothing(_: &Face) -> Reach {
    Reach::default()
}

/// Who gets the penalty after this card.
fn victim(face: &Face) -> &'static str {
    match face.penalty_to {
        PenaltyTo::Next if face.skip > 1 => "the player after those who are skipped",
        PenaltyTo::Next if face.skip == 1 => "the player after the one who is skipped",
        PenaltyTo::Next if face.reverse => "the next player in the new direction",
        PenaltyTo::Next => Who::Next.in_words(),
        PenaltyTo::Previous => Who::Previous.in_words(),
        PenaltyTo::Chosen => Who::Chosen.in_words(),
    }
}

/// Whether its penalty goes to the player after the next.
fn passes_one_seat(face: &Face) -> bool {
    face.penalty_to == PenaltyTo::Next && face.skip == 1
}

/// A skip does nothing on a card that says by itself who moves next.
fn can_skip(face: &Face) -> bool {
    !face.again && (face.penalty == 0 || face.penalty_to == PenaltyTo::Next)
}

/// `you draw`, or `the next player draws`
fn does(dose: Dose, verb: &str) -> String {
    format!("{} {verb}{}", dose.who.in_words(), if dose.who == Who::Player { "" } else { "s" })
}

fn cards(dose: Dose) -> String {
    counted(dose.count.into(), "card")
}
