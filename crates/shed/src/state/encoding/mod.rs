//! A game as numbers, for a bot that learns: a number for each action, and a row of features for what a seat sees.
//!
//! Both are worked out from a [`SeatView`]. Other seats are counted from the viewer's, in the order of play.

mod further;

use further::{FurtherAction, FurtherFeature};

use super::seat_view::SeatView;
use crate::{
    action::{Action, Phase},
    card_set::{Card, CardSet, MAX_CARDS},
    deck::{Request, RequestKind},
    rules::ShedRules,
    seat::Seat,
    view::View,
};

const PHASES: [(Phase, &str); 9] = [
    (Phase::PassOnOrTake, "pass on or take"),
    (Phase::PlayOrDraw, "play or draw"),
    (Phase::PlayOrPass, "play or pass"),
    (Phase::PlayDrawnOrKeep, "play drawn or keep"),
    (Phase::PlayAnotherOrKeep, "play another or keep"),
    (Phase::JumpInOrKeep, "jump in or keep"),
    (Phase::Swap, "swap"),
    (Phase::Request(RequestKind::Suit), "request a suit"),
    (Phase::Request(RequestKind::Rank), "request a rank"),
];
const WITHOUT_A_CARD: [(Action, &str); 4] = [
    (Action::Draw, "draw"),
    (Action::TakePenalty, "take the penalty"),
    (Action::Keep, "keep"),
    (Action::Pass, "pass"),
];

pub struct Encoding {
    /// For each card of the deck, the place of its name. The copies of a card share one.
    place_of_card: [u8; MAX_CARDS],
    card_names: Vec<String>,
    /// Those that a card of the deck can make, with their names.
    requests: Vec<(Request, String)>,
    players: usize,
    /// The actions and features that only some rules have. They come last, so that they move no others.
    further_actions: Vec<FurtherAction>,
    further_features: Vec<FurtherFeature>,
}

/// How many cards of each name the discards of one game have. Few of them change between two decisions, so keeping
/// count is much faster than counting them all for every observation.
#[derive(Clone)]
pub struct DiscardCounts {
    counted: CardSet,
    by_name: [u8; MAX_CARDS],
}

impl DiscardCounts {
    pub const NONE: Self = Self { counted: CardSet::EMPTY, by_name: [0; MAX_CARDS] };
}

impl Encoding {
    pub fn new(rules: &ShedRules) -> Self {
        let ShedRules { deck, players, .. } = rules;
        let is_copy = |a: &Card, b: &Card| deck.rank_and_suit(*a) == deck.rank_and_suit(*b);
        let (mut place_of_card, mut card_names) = ([0; MAX_CARDS], Vec::new());
        for copies in deck.sorted(deck.cards()).chunk_by(is_copy) {
            copies.iter().for_each(|card| place_of_card[usize::from(card.0)] = card_names.len() as u8);
            card_names.push(deck.name(copies[0]));
        }
        let kinds = [RequestKind::Suit, RequestKind::Rank].into_iter();
        let requests = kinds
            .filter(|&kind| deck.faces().any(|face| face.request == Some(kind)))
            .flat_map(|kind| deck.requests(kind))
            .map(|&request| (request, format!("{} {}", request.kind, deck.named(request))));
        Self {
            place_of_card,
            card_names,
            requests: requests.collect(),
            players: *players,
            further_actions: FurtherAction::all(rules),
            further_features: FurtherFeature::all(rules),
        }
    }

    pub fn action_names(&self) -> Vec<String> {
        let cards = self.card_names.iter().map(|card| format!("play {card}"));
        let requests = self.requests.iter().map(|(_, named)| format!("request {named}"));
        let swaps = (1..self.players).map(|distance| format!("swap with seat +{distance}"));
        cards
            .chain(WITHOUT_A_CARD.map(|(_, name)| name.into()))
            .chain(requests)
            .chain(swaps)
            .chain(self.further_actions.iter().map(FurtherAction::name))
            .collect()
    }

    /// In the order in which [`observe`](Self::observe) writes them.
    pub fn feature_names(&self) -> Vec<String> {
        let piles = ["hand", "top", "discarded"].into_iter();
        piles
            .flat_map(|pile| self.card_names.iter().map(move |card| format!("{pile} {card}")))
            .chain(self.requests.iter().map(|(_, named)| format!("requested {named}")))
            .chain(PHASES.map(|(_, name)| format!("must {name}")))
            .chain((0..self.players).map(|distance| format!("cards of seat +{distance}")))
            .chain(["cards owed", "penalty depth", "cards in the pack", "roulette"].map(String::from))
            .chain(self.further_features.iter().map(|feature| feature.name.clone()))
            .collect()
    }

    /// Brings the counts up to date with the game's discards.
    pub fn count_discards(&self, view: &SeatView, counts: &mut DiscardCounts) {
        let (before, now) = (counts.counted, view.table.discards);
        (before & !now).cards().for_each(|card| counts.by_name[self.place_of(card)] -= 1);
        (now & !before).cards().for_each(|card| counts.by_name[self.place_of(card)] += 1);
        counts.counted = now;
    }

    /// Fills a row of zeros with what the seat sees. The counts must be up to date.
    pub fn observe(&self, view: &SeatView, discards: &DiscardCounts, row: &mut [f32]) {
        let mut rest = row;
        let mut next = |columns| rest.split_off_mut(..columns).expect("the row has every feature");
        let [hand, top, discarded] = [(); 3].map(|()| next(self.card_names.len()));
        view.hand().cards().for_each(|card| hand[self.place_of(card)] += 1.0);
        top[self.place_of(view.top())] = 1.0;
        discarded.iter_mut().zip(&discards.by_name).for_each(|(column, &count)| *column = count.into());
        for (column, &(request, _)) in next(self.requests.len()).iter_mut().zip(&self.requests) {
            *column = f32::from(view.request() == Some(request));
        }
        // What another seat has to decide could give away a card that it holds.
        let is_to_move = view.seat == view.table.seat;
        for (column, (phase, _)) in next(PHASES.len()).iter_mut().zip(PHASES) {
            *column = f32::from(is_to_move && view.table.phase == phase);
        }
        for (distance, column) in next(self.players).iter_mut().enumerate() {
            *column = view.held_by(seat_at(view, distance)) as f32;
        }
        let (penalty, pack) = (view.penalty(), view.pack_size() as u32);
        let amounts = [penalty.cards, penalty.depth, pack, view.faces_roulette().into()];
        next(amounts.len()).copy_from_slice(&amounts.map(|amount| amount as f32));
        for (column, feature) in next(self.further_features.len()).iter_mut().zip(&self.further_features) {
            *column = (feature.value)(view) as f32;
        }
    }

    /// Fills a row of zeros with a 1 for each action that the seat may take.
    pub fn mark_legal(&self, view: &SeatView, row: &mut [u8]) {
        let phase = view.table.phase;
        if view.seat != view.table.seat {
            return;
        }
        let mut others = self.card_names.len()..row.len();
        if phase.takes_a_card() {
            view.table.legal.cards().for_each(|card| row[self.place_of(card)] = 1);
            if phase != Phase::PassOnOrMiss {
                others.end = others.start + WITHOUT_A_CARD.len();
            }
        }
        others.for_each(|number| row[number] = self.legal_action(view, number).is_some().into());
    }

    /// The action with this number, if the seat that is to move may take it.
    pub fn legal_action(&self, view: &SeatView, number: usize) -> Option<Action> {
        let first_request = self.card_names.len() + WITHOUT_A_CARD.len();
        let first_swap = first_request + self.requests.len();
        let first_further = first_swap + self.players - 1;
        let action = if number < self.card_names.len() {
            Action::Play(view.table.legal.cards().find(|&card| self.place_of(card) == number)?)
        } else if number < first_request {
            WITHOUT_A_CARD[number - self.card_names.len()].0
        } else if number < first_swap {
            Action::Request(self.requests[number - first_request].0)
        } else if number < first_further {
            Action::Swap(seat_at(view, number - first_swap + 1))
        } else {
            self.further_actions.get(number - first_further)?.action(view)
        };
        view.table.check(view.compiled, action).is_ok().then_some(action)
    }

    fn place_of(&self, card: Card) -> usize {
        self.place_of_card[usize::from(card.0)].into()
    }
}

/// The seat this many places after the viewer's, in the present direction of play.
fn seat_at(view: &SeatView, distance: usize) -> Seat {
    let players = view.rules().players;
    let seat = view.seat + if view.table.ring.is_reversed { players - distance } else { distance };
    seat.min(seat.wrapping_sub(players))
}
