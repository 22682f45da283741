//! A game as one seat sees it: its own hand, and what is public.

use std::sync::Arc;

use super::{cards::Pack, masks::CompiledRules, table::Table};
use crate::{
    action::{Action, Phase},
    aftermath::Hit,
    card_set::{Card, CardSet},
    chance::GameRng,
    deck::Request,
    event::Event,
    penalty::Penalty,
    rules::{MAX_PLAYERS, ShedRules},
    seat::{Seat, Seats},
    style::Style,
    view::{Class, Exposed, View},
};

/// A game as one seat sees it: its own hand, and what is public.
#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    pub(crate) compiled: &'a Arc<CompiledRules>,
    pub(super) table: &'a Table,
    pub(super) history: &'a [Event],
    pub(super) starter: usize,
    pub(super) seat: Seat,
}

/// Finds the action of a bot that searches.
pub trait Search {
    fn choose(&self, view: &SeatView, playouts: u32, seed: u64) -> Action;
}

impl<'a> SeatView<'a> {
    /// What the seat that has to decide sees, at a table that keeps no history.
    #[doc(hidden)]
    #[inline(always)]
    pub fn of_mover(compiled: &'a Arc<CompiledRules>, table: &'a Table, starter: usize) -> Self {
        Self { compiled, table, history: &[], starter, seat: table.seat }
    }

    /// The seat's own cards, by rank and then by suit.
    pub fn cards(&self) -> Vec<Card> {
        self.compiled.rules.deck.sorted(self.hand().cards())
    }

    /// Those that the seat may play now: none, unless the decision is its own.
    pub fn legal_cards(&self) -> Vec<Card> {
        let may_play = self.seat == self.table.seat && self.table.phase.takes_a_card();
        self.compiled.rules.deck.sorted(self.table.legal.cards().filter(|_| may_play))
    }

    /// The cards under the top card.
    pub fn discards(&self) -> Vec<Card> {
        self.compiled.rules.deck.sorted(self.table.discards.cards())
    }

    /// Whether a seat is out of the game, because its hand grew too large; or with `play-on`, because it is empty.
    pub fn is_out(&self, seat: Seat) -> bool {
        seat < self.compiled.rules.players && !self.table.ring.has(seat)
    }

    /// How many turns a seat has to miss.
    pub fn turns_to_miss(&self, seat: Seat) -> u32 {
        if seat < MAX_PLAYERS { self.table.ring.turns_to_miss(seat) } else { 0 }
    }

    /// The skips that stand: those of the turn so far, or those that its player faces.
    pub fn skips(&self) -> u32 {
        self.table.skips
    }

    /// The suit that is open, while the player is asked for a further card.
    pub fn open_suit(&self) -> Option<Request> {
        self.table.turn.open_suit.filter(|_| self.is_deciding(Phase::PlayAnotherOrKeep))
    }

    /// While this seat is to discard or give: how many cards are still to go, and the seat that the effect hits.
    #[doc(hidden)]
    pub fn parting(&self) -> Option<Hit> {
        self.table.parting.filter(|_| self.seat == self.table.seat)
    }

    /// The seat whose card may be challenged now.
    pub fn suspect(&self) -> Option<Seat> {
        self.table
            .suspect
            .filter(|_| self.table.phase == Phase::ChallengeOrAccept)
            .map(|suspect| suspect.seat)
    }

    /// Whether playing this card now would be cheating.
    pub fn would_cheat(&self, card: Card) -> bool {
        self.seat == self.table.seat
            && self.cheats(self.table.phase).holds(card)
            && self.table.legal.holds(card)
    }

    /// Whether somebody has won, and the others are playing on.
    #[doc(hidden)]
    pub fn is_won(&self) -> bool {
        self.table.winner.is_some()
    }

    pub(super) fn is_deciding(&self, phase: Phase) -> bool {
        self.seat == self.table.seat && self.table.phase == phase
    }

    /// Whether the suit that is to be named is one to draw for, after a roulette card.
    #[doc(hidden)]
    pub fn faces_roulette(&self) -> bool {
        self.table.roulette_waits
    }

    /// How many cards each seat holds.
    pub fn hand_sizes(&self) -> Vec<usize> {
        (0..self.compiled.rules.players).map(|seat| self.held_by(seat) as usize).collect()
    }

    /// The card that the next must go on.
    pub fn top(&self) -> Card {
        self.table.top
    }

    /// The penalty that stands.
    pub fn penalty(&self) -> Penalty {
        self.table.penalty
    }

    /// The request that stands.
    pub fn request(&self) -> Option<Request> {
        self.table.request
    }

    /// A card's rank and its suit, as the settings name them. A suitless card has no suit.
    pub fn face(&self, card: Card) -> (&str, Option<&str>) {
        self.compiled.rules.deck.rank_and_suit(card)
    }

    /// The suit or the rank that a request names.
    pub fn named(&self, request: Request) -> &str {
        self.compiled.rules.deck.named(request)
    }

    /// How many cards are left to draw before a reshuffle.
    pub fn pack_size(&self) -> usize {
        self.table.pack.len() as usize
    }

    /// All that has happened, without the cards that went to other hands.
    pub fn history(&self) -> impl Iterator<Item = Event> {
        self.history.iter().map(|event| event.seen_by(Some(self.seat)))
    }

    /// Fails if another player, who is known to have a card to play or keep, is dealt none.
    #[inline(always)]
    fn try_redeal(&self, rng: &mut GameRng) -> Option<Table> {
        let (mut table, compiled) = (self.table.clone(), &**self.compiled);
        let others = (0..compiled.rules.players).filter(|&seat| seat != self.seat);
        table.pack =
            Pack::new(others.clone().fold(table.pack.cards(), |unseen, seat| unseen | table.hands[seat]));
        let mut drawn = CardSet::EMPTY;
        for seat in others {
            let held = std::mem::replace(&mut table.hands[seat], CardSet::EMPTY).len();
            for _ in 0..held {
                let card = compiled.of(table.pack.take(rng.below(table.pack.len()))).itself;
                table.hands[seat] = table.hands[seat] | card;
                drawn = if seat == table.seat { card } else { drawn };
            }
        }
        let is_drawn = table.phase == Phase::PlayDrawnOrKeep;
        if table.seat != self.seat {
            table.legal =
                table.playable(compiled, table.phase) & if is_drawn { drawn } else { !CardSet::EMPTY };
        }
        self.forget_secrets(&mut table, rng);
        let has_a_card = table.phase.instead_of_a_card() == Some(Action::Keep);
        (!has_a_card || !table.legal.is_empty()).then_some(table)
    }

    /// Makes up anew what a redealt table still knows of the hands as they were.
    #[inline(always)]
    fn forget_secrets(&self, table: &mut Table, rng: &mut GameRng) {
        let compiled = &**self.compiled;
        (table.people, table.callers) = (Seats::NONE, Seats::NONE);
        if table.winner.is_some() {
            table.points_held = [0; MAX_PLAYERS];
            table.points_held = table.count_points(compiled);
        }
        if let Some(suspect) = &mut table.suspect
            && suspect.seat != self.seat
        {
            let of_suit = suspect.suit.map_or(CardSet::EMPTY, |suit| compiled.class(Class::Meeting(suit)));
            let could_cheat = !(table.hands[suspect.seat] & of_suit).is_empty();
            suspect.has_cheated = could_cheat && rng.below(100) < compiled.rules.greedy.cheat.into();
        }
    }

    /// What the bot that the settings name does, in the seat that has to decide.
    #[inline(always)]
    pub(super) fn ask_own_bot(&self, search: Option<&dyn Search>, rng: &mut GameRng) -> Action {
        let rules = &self.compiled.rules;
        match (rules.style_of(rules.player_at(self.starter, self.seat)), search) {
            (&Style::Search { playouts, .. }, Some(search)) => search.choose(self, playouts, rng.seed()),
            (bot, _) => self.ask(bot, rng),
        }
    }

    /// The legal actions of the seat that has to decide.
    pub(crate) fn actions(&self) -> Vec<Action> {
        self.table.legal_actions(self.compiled)
    }

    /// A table that looks the same from this seat.
    #[inline(always)]
    pub(super) fn redeal_table(&self, rng: &mut GameRng) -> Table {
        loop {
            if let Some(table) = self.try_redeal(rng) {
                return table;
            }
        }
    }

    /// What a bot does, in the seat that has to decide.
    #[inline(always)]
    pub(crate) fn ask(&self, bot: &Style, rng: &mut GameRng) -> Action {
        match self.table.phase {
            Phase::Request(kind) => Action::Request(bot.request(self, kind, rng)),
            Phase::Swap => Action::Swap(bot.swap(self, rng)),
            Phase::Choose => Action::Choose(bot.choose(self, rng)),
            Phase::ChallengeOrAccept if bot.challenges(rng) => Action::Challenge,
            Phase::ChallengeOrAccept => Action::Accept,
            phase => match bot.play(self, &self.table.legal, phase, rng) {
                Some(card) => Action::Play(card),
                None => phase.instead_of_a_card().expect("the game is not over"),
            },
        }
    }
}

impl View for SeatView<'_> {
    type Cards = CardSet;

    #[inline(always)]
    fn rules(&self) -> &ShedRules {
        &self.compiled.rules
    }

    #[inline(always)]
    fn seat(&self) -> Seat {
        self.seat
    }

    #[inline(always)]
    fn next_seat(&self) -> Seat {
        self.table.ring.after(self.seat)
    }

    fn previous_seat(&self) -> Seat {
        self.table.ring.before(self.seat)
    }

    #[inline(always)]
    fn hand(&self) -> &CardSet {
        &self.table.hands[self.seat % MAX_PLAYERS]
    }

    #[inline(always)]
    fn held_by(&self, seat: Seat) -> u32 {
        self.table.hands[seat % MAX_PLAYERS].len()
    }

    #[inline(always)]
    fn penalty(&self) -> Penalty {
        self.table.penalty
    }

    #[inline(always)]
    fn top(&self) -> Card {
        self.table.top
    }

    #[inline(always)]
    fn suit_in_force(&self) -> Option<Request> {
        self.table.suit_in_force(self.compiled)
    }

    #[inline(always)]
    fn cheats(&self, phase: Phase) -> CardSet {
        match phase {
            Phase::PlayOrDraw | Phase::PlayOrPass | Phase::PlayDrawnOrKeep => {
                self.table.cheats(self.compiled)
            }
            _ => CardSet::EMPTY,
        }
    }

    #[inline(always)]
    fn count(&self, cards: &CardSet) -> u32 {
        cards.len()
    }

    #[inline(always)]
    fn is_empty(&self, cards: &CardSet) -> bool {
        cards.is_empty()
    }

    #[inline(always)]
    fn nth(&self, cards: &CardSet, n: u32) -> Card {
        cards.nth(n)
    }

    #[inline(always)]
    fn lowest(&self, cards: &CardSet) -> Card {
        let mut lowest = cards.nth(0);
        for n in 1..cards.len() {
            lowest = std::cmp::min_by_key(lowest, cards.nth(n), |&card| self.compiled.of(card).face.rank);
        }
        lowest
    }

    #[inline(always)]
    fn among(&self, cards: &CardSet, wanted: CardSet) -> CardSet {
        *cards & wanted
    }

    #[inline(always)]
    fn only(&self, cards: &CardSet, class: Class) -> CardSet {
        *cards & self.compiled.class(class)
    }
}

impl Exposed for SeatView<'_> {
    fn request(&self) -> Option<Request> {
        self.table.request
    }

    fn piles(&self) -> Vec<Vec<Card>> {
        let (hands, table) = (&self.table.hands[..self.rules().players], self.table);
        hands.iter().chain(&[table.pack.cards(), table.discards]).map(|pile| pile.cards().collect()).collect()
    }
}
