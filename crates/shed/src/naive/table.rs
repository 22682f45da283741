//! The cards on the table, and which of them are legal.

use crate::{
    action::Phase,
    card_set::{Card, CardSet},
    deck::{Face, Request, RequestKind},
    penalty::Penalty,
    rules::{ShedRules, Stacking},
    seat::Seat,
    view::{Class, Exposed, View},
};

pub struct Table<'a> {
    pub rules: &'a ShedRules,
    pub hands: Vec<Vec<Card>>,
    pub pack: Vec<Card>,
    /// Those under the top card.
    pub discards: Vec<Card>,
    pub top: Card,
    /// The seats that are still in the game, ascending.
    pub seats_in: Vec<Seat>,
    pub seat: Seat,
    pub is_reversed: bool,
    pub penalty: Penalty,
    pub request: Option<Request>,
    /// The skips of the turn so far; or as a turn begins, those that its player faces.
    pub skips: u32,
}

impl<'a> Table<'a> {
    pub fn new(rules: &'a ShedRules) -> Self {
        Self {
            rules,
            hands: vec![Vec::new(); rules.players],
            pack: rules.deck.cards().collect(),
            discards: Vec::new(),
            top: Card(0),
            seats_in: (0..rules.players).collect(),
            seat: 0,
            is_reversed: false,
            penalty: Penalty::default(),
            request: None,
            skips: 0,
        }
    }

    pub fn is_in(&self, seat: Seat) -> bool {
        self.seats_in.contains(&seat)
    }

    /// The seats that are still in the game, beginning with the player's if it is.
    pub fn order_of_play(&self) -> Vec<Seat> {
        let players = self.rules.players;
        let step = if self.is_reversed { players - 1 } else { 1 };
        (0..players)
            .map(|steps| (self.seat + steps * step) % players)
            .filter(|&seat| self.is_in(seat))
            .collect()
    }

    pub fn points_of(&self, seat: Seat) -> u32 {
        self.hands[seat].iter().map(|&card| u32::from(self.rules.deck.face(card).points)).sum()
    }

    pub fn skips_of(&self, face: Face) -> u32 {
        if face.skip > 0 { face.skip.into() } else { u32::from(face.skip_if_two && self.seats_in.len() == 2) }
    }

    /// The nearest seat that is still in the game, going up the seats' numbers or else `down` them.
    pub fn neighbour(&self, seat: Seat, down: bool) -> Seat {
        let (players, step) = (self.rules.players, if down { self.rules.players - 1 } else { 1 });
        let mut others = (1..=players).map(|steps| (seat + steps * step) % players);
        others.find(|seat| self.seats_in.contains(seat)).expect("somebody is always in")
    }

    pub fn legal_cards(&self) -> Vec<Card> {
        self.hand().iter().copied().filter(|&card| self.is_legal(card)).collect()
    }

    /// Whether it may be the first card of a turn.
    pub fn is_legal(&self, card: Card) -> bool {
        let rules = self.rules;
        let (face, top) = (rules.deck.face(card), rules.deck.face(self.top));
        if self.is_barred(card) {
            false
        } else if self.penalty.cards > 0 {
            let stacks = match rules.stacking {
                Stacking::SameRank => face.rank == top.rank,
                Stacking::SuitOrRank => {
                    face.rank == top.rank || (face.suit == top.suit && top.suit.is_some())
                }
                Stacking::Upward => face.penalty >= top.penalty,
                Stacking::Any => true,
                Stacking::None => false,
            };
            ((face.penalty > 0 && stacks) || face.cancels(top) || face.deflect) && face.is_meant_against(top)
        } else if self.skips > 0 {
            face.rank == top.rank && self.skips_of(face) > 0
        } else if face.restricted && !rules.challenge && self.holds_suit_in_force() {
            false
        } else if let Some(request) = self.request {
            face.meets(request) || if face.rank == top.rank { rules.overrides } else { face.wild }
        } else {
            face.suit == top.suit || face.rank == top.rank || face.wild || top.suit.is_none()
        }
    }

    /// The two bars that hold for every card played.
    pub fn is_barred(&self, card: Card) -> bool {
        let (face, top) = (self.rules.deck.face(card), self.rules.deck.face(self.top));
        let is_never_last = face.never_last || (face.is_action && !self.rules.finish_on_action);
        face.shuns(top) || (is_never_last && self.hand().len() == 1)
    }

    pub fn holds_suit_in_force(&self) -> bool {
        self.suit_in_force().is_some_and(|suit| self.holds(suit))
    }

    pub fn holds(&self, request: Request) -> bool {
        self.hand().iter().any(|&card| self.rules.deck.face(card).meets(request))
    }
}

impl View for Table<'_> {
    type Cards = Vec<Card>;

    fn rules(&self) -> &ShedRules {
        self.rules
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn next_seat(&self) -> Seat {
        self.neighbour(self.seat, self.is_reversed)
    }

    fn previous_seat(&self) -> Seat {
        self.neighbour(self.seat, !self.is_reversed)
    }

    fn hand(&self) -> &Vec<Card> {
        &self.hands[self.seat]
    }

    fn held_by(&self, seat: Seat) -> u32 {
        self.count(&self.hands[seat])
    }

    fn penalty(&self) -> Penalty {
        self.penalty
    }

    fn top(&self) -> Card {
        self.top
    }

    fn suit_in_force(&self) -> Option<Request> {
        let printed = self.rules.deck.face(self.top).own_suit();
        self.request.or(printed).filter(|request| request.kind == RequestKind::Suit)
    }

    fn cheats(&self, phase: Phase) -> CardSet {
        let is_restricted = matches!(phase, Phase::PlayOrDraw | Phase::PlayOrPass | Phase::PlayDrawnOrKeep);
        if is_restricted && self.holds_suit_in_force() {
            self.rules.deck.cards_where(|face| face.restricted)
        } else {
            CardSet::EMPTY
        }
    }

    fn count(&self, cards: &Vec<Card>) -> u32 {
        cards.len() as u32
    }

    fn nth(&self, cards: &Vec<Card>, n: u32) -> Card {
        cards[n as usize]
    }

    fn lowest(&self, cards: &Vec<Card>) -> Card {
        *cards.iter().min_by_key(|&&card| (self.rules.deck.face(card).rank, card)).expect("there is a card")
    }

    fn among(&self, cards: &Vec<Card>, wanted: CardSet) -> Vec<Card> {
        cards.iter().copied().filter(|&card| wanted.holds(card)).collect()
    }

    fn only(&self, cards: &Vec<Card>, class: Class) -> Vec<Card> {
        cards.iter().copied().filter(|&card| class.includes(self.rules.deck.face(card))).collect()
    }
}

impl Exposed for Table<'_> {
    fn request(&self) -> Option<Request> {
        self.request
    }

    fn piles(&self) -> Vec<Vec<Card>> {
        let mut piles = Vec::from_iter(self.hands.iter().chain([&self.pack, &self.discards]).cloned());
        piles.iter_mut().for_each(|pile| pile.sort_unstable());
        piles
    }
}
