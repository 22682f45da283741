//! A turn up to its first card, and all the drawing.

use super::{Agent, Game};
use crate::{
    action::Phase,
    card_set::Card,
    deck::RequestKind,
    event::{Event, Fate, Observer},
    rules::{FALSE_CHALLENGE_FINE, PlayDrawn, SkipStacking},
    seat::Seat,
    source::Source,
};

impl<S: Source, A: Agent, O: Observer> Game<'_, S, A, O> {
    /// The card that the player plays, after any penalty taken and any drawing.
    pub(super) fn first_card(&mut self, has_lost_a_challenge: bool) -> Option<Card> {
        if self.observer.looks_into_hands() {
            let options = if has_lost_a_challenge { 0 } else { self.table.legal_cards().len() };
            self.observer.see_options(options as u32);
        }
        if self.table.skips > 0 {
            return self.answer_or_accept_skips();
        }
        if self.table.penalty.cards > 0 {
            if !has_lost_a_challenge
                && let Some(card) =
                    self.agent.play(&self.table, &self.table.legal_cards(), Phase::PassOnOrTake)
            {
                return Some(card);
            }
            let penalty = std::mem::take(&mut self.table.penalty);
            self.observer.see(Event::PenaltyTaken(penalty));
            self.draw_cards(self.table.seat, penalty.cards);
            if self.table.rules.penalty_ends_turn || !self.table.is_in(self.table.seat) {
                return None;
            }
        }
        self.play_or_draw()
    }

    /// Returns whether the player has challenged an honest card.
    pub(super) fn offer_challenge(&mut self) -> bool {
        let Some(suspect) = self.suspect.take() else { return false };
        if suspect.seat == self.table.seat
            || !self.table.is_in(suspect.seat)
            || !self.agent.challenges(&self.table)
        {
            return false;
        }
        self.observer.see(Event::Challenged { seat: suspect.seat, had_cheated: suspect.has_cheated });
        if suspect.has_cheated {
            let penalty = std::mem::take(&mut self.table.penalty);
            self.draw_cards(suspect.seat, penalty.cards);
            // The challenger may still pass.
            self.passes = 1;
        } else {
            self.table.penalty.cards += FALSE_CHALLENGE_FINE;
        }
        !suspect.has_cheated
    }

    fn answer_or_accept_skips(&mut self) -> Option<Card> {
        let answer = self.agent.play(&self.table, &self.table.legal_cards(), Phase::PassOnOrMiss);
        if answer.is_none() {
            let skips = std::mem::take(&mut self.table.skips);
            self.passes = 0;
            self.observer.see(Event::AcceptedSkip);
            if self.table.rules.skip_stacking == SkipStacking::Add && skips > 1 {
                self.misses[self.table.seat] += skips - 1;
                self.observer.see(Event::WillMiss(self.table.seat, skips - 1));
            }
        }
        answer
    }

    fn play_or_draw(&mut self) -> Option<Card> {
        let rules = self.table.rules;
        let can_draw = !self.table.pack.is_empty() || (rules.reshuffles && !self.table.discards.is_empty());
        let phase = if can_draw { Phase::PlayOrDraw } else { Phase::PlayOrPass };
        if let Some(card) = self.agent.play(&self.table, &self.table.legal_cards(), phase) {
            return Some(card);
        }
        for _ in 0..rules.draw_limit {
            match self.draw_or_go_out(self.table.seat) {
                Some(card) if !self.table.is_legal(card) => {}
                Some(card) if rules.play_drawn != PlayDrawn::Never => {
                    return self.agent.play(&self.table, &vec![card], Phase::PlayDrawnOrKeep);
                }
                _ => break,
            }
        }
        None
    }

    pub(super) fn end_without_a_card(&mut self) {
        if self.passes > 0 {
            self.observer.see(Event::Passed);
        }
        if let Some(request) = self.table.request.take_if(|_| self.table.rules.requests_lapse) {
            self.observer.see(Event::RequestEnded(request.kind, Fate::Lapsed));
        }
        self.move_on();
    }

    /// The player names a suit, and draws until it comes.
    pub(super) fn draw_for_roulette(&mut self) {
        let (seat, deck) = (self.table.seat, &self.table.rules.deck);
        let suit = self.agent.request(&self.table, RequestKind::Suit);
        self.table.request = Some(suit);
        self.observer.see(Event::Requested(seat, suit));
        while self.draw_or_go_out(seat).is_some_and(|card| !deck.face(card).meets(suit)) {}
    }

    /// What cannot be drawn is forgiven.
    pub(super) fn draw_cards(&mut self, seat: Seat, cards: u32) {
        (0..cards).map_while(|_| self.draw_or_go_out(seat)).for_each(drop);
    }

    /// The card drawn, unless there is none or it puts the seat out of the game.
    fn draw_or_go_out(&mut self, seat: Seat) -> Option<Card> {
        let card = self.draw(seat)?;
        self.knock_out_if_full(seat);
        self.table.is_in(seat).then_some(card)
    }

    pub(super) fn knock_out_if_full(&mut self, seat: Seat) {
        let table = &mut self.table;
        if table.rules.out_at == Some(table.hands[seat].len() as u32) {
            self.points_held[seat] = table.points_of(seat);
            table.discards.append(&mut table.hands[seat]);
            table.seats_in.retain(|&other| other != seat);
            self.observer.see(Event::knock_out(seat, table.seat));
        }
    }

    pub(super) fn draw(&mut self, seat: Seat) -> Option<Card> {
        let table = &mut self.table;
        if table.pack.is_empty() && table.rules.reshuffles && !table.discards.is_empty() {
            table.pack.append(&mut table.discards);
            self.source.shuffle(&mut table.pack);
            self.observer.see(Event::Reshuffled);
        }
        let card = table.pack.pop()?;
        table.hands[seat].push(card);
        self.passes = 0;
        self.observer.see(Event::Drew(seat, Some(card)));
        Some(card)
    }
}
