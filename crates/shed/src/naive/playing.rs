//! A turn from its first card on.

use super::{Agent, Game, Suspect};
use crate::{
    action::Phase,
    card_set::Card,
    deck::{Cancel, Face, Hands, Request},
    event::{Event, Fate, Observer},
    penalty::Penalty,
    rules::{Multiples, SkipStacking},
    source::Source,
    view::View,
};

/// What a turn's further cards depend on.
struct Turn {
    /// Whether its first card was played with no penalty or skip standing.
    is_free: bool,
    was_reversed: bool,
    open_suit: Option<Request>,
}

impl<S: Source, A: Agent, O: Observer> Game<'_, S, A, O> {
    /// The rest of a turn from its first card on, and the turns of any who jump in after it.
    pub(super) fn play_turns(&mut self, mut first: Card) {
        while let Some(last) = self.play_cards(first) {
            self.request_and_move_hands(last);
            let target = self.use_effects(last);
            self.call_last_card();
            match self.jump_in(last) {
                Some(card) => first = card,
                None => return self.hand_turn_over(last, target),
            }
        }
    }

    /// Plays the cards of one turn. Returns the last, unless they empty the hand.
    fn play_cards(&mut self, first: Card) -> Option<Face> {
        let rules = self.table.rules;
        let is_free = self.table.penalty.cards == 0 && self.table.skips == 0;
        let mut turn = Turn { is_free, was_reversed: self.table.is_reversed, open_suit: None };
        let mut face = rules.deck.face(first);
        if rules.challenge && face.restricted && face.penalty > 0 && is_free {
            self.suspect =
                Some(Suspect { seat: self.table.seat, has_cheated: self.table.holds_suit_in_force() });
        }
        if rules.skip_stacking == SkipStacking::Pass {
            self.table.skips = 0;
        }
        let (mut card, mut rank_changes) = (first, false);
        loop {
            let suit_in_force = self.table.suit_in_force();
            self.play(card);
            if rank_changes {
                self.undo_powers(&turn);
            }
            if face.opens_suit && turn.is_free && turn.open_suit.is_none() {
                turn.open_suit = face.own_suit().or(suit_in_force);
                turn.open_suit.into_iter().for_each(|suit| self.observer.see(Event::Opened(suit)));
            }
            if face.sheds_suit {
                self.shed_suit(face);
            }
            if self.table.hand().is_empty() {
                self.finish(face);
                return None;
            }
            self.use_powers(face);
            let Some(further) = self.further_card(&turn) else { return Some(face) };
            self.suspect = None;
            rank_changes = rules.deck.face(further).rank != face.rank;
            (card, face) = (further, rules.deck.face(further));
        }
    }

    fn play(&mut self, card: Card) {
        let table = &mut self.table;
        let (face, top) = (table.rules.deck.face(card), table.rules.deck.face(table.top));
        table.hands[table.seat].retain(|&held| held != card);
        table.discards.push(table.top);
        table.top = card;
        self.passes = 0;
        self.observer.see(Event::Played(card));
        if let Some(request) = table.request.take() {
            let overrides = !face.meets(request) || (table.rules.overrides && face.rank == top.rank);
            self.observer
                .see(Event::RequestEnded(request.kind, if overrides { Fate::Overridden } else { Fate::Met }));
        }
    }

    /// The turn's earlier cards lose their powers.
    fn undo_powers(&mut self, turn: &Turn) {
        let table = &mut self.table;
        if table.penalty.cards > 0 || table.skips > 0 {
            (table.penalty, table.skips) = (Penalty::default(), 0);
            self.observer.see(Event::PowersLost);
        }
        if table.is_reversed != turn.was_reversed {
            table.is_reversed = turn.was_reversed;
            self.observer.see(Event::Reversed);
        }
    }

    fn shed_suit(&mut self, played: Face) {
        let table = &mut self.table;
        let is_of_suit = |card: &mut Card| table.rules.deck.face(*card).suit == played.suit;
        let mut shed: Vec<Card> = table.hands[table.seat].extract_if(.., is_of_suit).collect();
        shed.sort_unstable();
        shed.iter().for_each(|&card| self.observer.see(Event::Discarded(card)));
        table.discards.append(&mut shed);
    }

    /// The card has emptied the player's hand.
    fn finish(&mut self, face: Face) {
        let (rules, seat) = (self.table.rules, self.table.seat);
        if rules.last_penalty && face.penalty > 0 {
            let next = self.table.next_seat();
            self.table.penalty.add(face);
            self.observer.see(Event::LastPenalty(next, self.table.penalty));
            (0..self.table.penalty.cards).map_while(|_| self.draw(next)).for_each(drop);
        }
        if self.win.is_none() {
            self.declare_winner(seat);
        }
        if rules.play_on {
            self.table.seats_in.retain(|&other| other != seat);
            self.observer.see(Event::Left);
        }
        if !self.is_decided() {
            self.use_powers(face);
            self.move_on();
        }
    }

    /// The powers that every card of a turn has.
    pub(super) fn use_powers(&mut self, face: Face) {
        if face.cancel != Cancel::None && self.table.penalty.cards > 0 {
            self.observer.see(Event::PenaltyCancelled(std::mem::take(&mut self.table.penalty)));
        }
        self.table.penalty.add(face);
        if face.reverse {
            self.table.is_reversed = !self.table.is_reversed;
            self.observer.see(Event::Reversed);
        }
        self.table.skips += self.table.skips_of(face);
    }

    fn further_card(&mut self, turn: &Turn) -> Option<Card> {
        let rules = self.table.rules;
        if let Some(suit) = turn.open_suit {
            return self.offer(Phase::PlayAnotherOrKeep, |face, _| face.meets(suit));
        }
        if rules.multiples == Multiples::None && !rules.runs {
            return None;
        }
        self.offer(Phase::PlayAnotherOrKeep, |face, top| {
            let is_multiple = face.rank == top.rank
                && match rules.multiples {
                    Multiples::None => false,
                    Multiples::Plain => !face.is_action && !top.is_action,
                    Multiples::Any => true,
                };
            let is_in_run = face.suit.is_some() && face.suit == top.suit && face.rank.abs_diff(top.rank) == 1;
            is_multiple || (rules.runs && turn.is_free && is_in_run)
        })
    }

    pub(super) fn request_and_move_hands(&mut self, last: Face) {
        if last.roulette {
            self.roulette_waits = true;
        } else {
            self.make_request(last);
        }
        let table = &mut self.table;
        match last.hands {
            Hands::Swap => {
                let other = self.agent.swap(table);
                table.hands.swap(table.seat, other);
                self.observer.see(Event::Swapped(table.seat, other));
            }
            Hands::Rotate => {
                let before = table.hands.clone();
                for &seat in &table.seats_in {
                    let next = table.neighbour(seat, table.is_reversed);
                    table.hands[next].clone_from(&before[seat]);
                }
                self.observer.see(Event::Rotated);
            }
            Hands::None => {}
        }
    }

    pub(super) fn make_request(&mut self, face: Face) {
        if let Some(kind) = face.request {
            let request = self.agent.request(&self.table, kind);
            self.table.request = Some(request);
            self.observer.see(Event::Requested(self.table.seat, request));
            if self.observer.looks_into_hands() {
                self.observer.see_request_backed(self.table.holds(request));
            }
        }
    }

    /// Asks the other players in turn for the twin of a plain card. One who plays it has begun a turn.
    fn jump_in(&mut self, last: Face) -> Option<Card> {
        let (rules, player) = (self.table.rules, self.table.seat);
        if !rules.jump_in || last.is_action || self.turns == rules.max_turns || self.is_decided() {
            return None;
        }
        for seat in self.table.order_of_play().into_iter().filter(|&seat| seat != player) {
            self.table.seat = seat;
            if let Some(card) =
                self.offer(Phase::JumpInOrKeep, |face, top| (face.rank, face.suit) == (top.rank, top.suit))
            {
                (self.turns, self.table.skips) = (self.turns + 1, 0);
                self.observer.see(Event::JumpedIn(seat));
                return Some(card);
            }
        }
        self.table.seat = player;
        None
    }

    /// Lets the player play a card that `fits` the top card and is not barred, if they hold one.
    fn offer(&mut self, phase: Phase, fits: impl Fn(Face, Face) -> bool) -> Option<Card> {
        let (table, deck) = (&self.table, &self.table.rules.deck);
        let is_legal = |&card: &Card| fits(deck.face(card), deck.face(table.top)) && !table.is_barred(card);
        let legal: Vec<Card> = table.hand().iter().copied().filter(is_legal).collect();
        if legal.is_empty() { None } else { self.agent.play(table, &legal, phase) }
    }
}
