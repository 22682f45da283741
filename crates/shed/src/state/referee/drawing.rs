//! Drawing cards, and being knocked out by them.

use super::{Chance, Next, Pack, Referee};
use crate::{
    action::Phase,
    card_set::{Card, CardSet},
    deck::{Face, Request},
    event::{Event, Fate, Observer},
    rules::{MAX_PLAYERS, PlayDrawn},
    seat::Seat,
};

impl<C: Chance, O: Observer> Referee<'_, C, O> {
    #[inline(always)]
    pub(super) fn take_penalty(&mut self) -> Next {
        let penalty = std::mem::take(&mut self.table.penalty);
        self.observer.see(Event::PenaltyTaken(penalty));
        self.draw_cards(self.table.seat, penalty.cards);
        if self.compiled.rules.penalty_ends_turn || !self.table.ring.has(self.table.seat) {
            self.end_without_a_card()
        } else {
            Next::FreeChoice
        }
    }

    /// What cannot be drawn is forgiven.
    #[inline(always)]
    pub(super) fn draw_cards(&mut self, seat: Seat, mut cards: u32) {
        while cards > 0 && self.draw(seat).is_some() && !self.goes_out(seat) {
            cards -= 1;
        }
    }

    /// Draws in search of a legal card.
    #[inline(always)]
    pub(super) fn search(&mut self) -> Next {
        let (rules, seat) = (&self.compiled.rules, self.table.seat);
        let may_play = rules.play_drawn != PlayDrawn::Never;
        for drawn in 1..=rules.draw_limit {
            let Some(card) = self.draw(seat) else { break };
            if self.goes_out(seat) {
                break;
            }
            // Whether the last draw is legal is a coin toss for the branch predictor: ask only if it matters.
            if drawn == rules.draw_limit && !may_play {
                break;
            }
            let legal =
                self.table.playable(self.compiled, Phase::PlayDrawnOrKeep) & self.compiled.of(card).itself;
            if legal.is_empty() {
                continue;
            }
            if !may_play {
                break;
            }
            self.table.legal = legal;
            return Next::Decision(Phase::PlayDrawnOrKeep);
        }
        self.end_without_a_card()
    }

    #[inline(always)]
    fn draw(&mut self, seat: Seat) -> Option<Card> {
        if self.table.pack.len() == 0 {
            if !self.can_reshuffle() {
                self.chance.draw_in_vain();
                return None;
            }
            self.table.pack = Pack::new(std::mem::replace(&mut self.table.discards, CardSet::EMPTY));
            self.observer.see(Event::Reshuffled);
        }
        let table = &mut *self.table;
        let card = table.pack.take(self.chance.place_in(&table.pack));
        let hand = &mut table.hands[seat % MAX_PLAYERS];
        *hand = *hand | self.compiled.of(card).itself;
        table.passes = 0;
        self.observer.see(Event::Drew(seat, Some(card)));
        Some(card)
    }

    /// Puts a seat out of the game if its hand has grown too large. Returns whether it has.
    #[inline(always)]
    pub(super) fn goes_out(&mut self, seat: Seat) -> bool {
        let table = &mut *self.table;
        let goes_out = self.compiled.rules.out_at.is_some_and(|cards| table.hands[seat].len() >= cards);
        if goes_out {
            let hand = std::mem::replace(&mut table.hands[seat], CardSet::EMPTY);
            table.points_held[seat] = self.compiled.points(hand);
            table.discards = table.discards | hand;
            table.ring.remove(seat);
            self.observer.see(Event::knock_out(seat, table.seat));
        }
        goes_out
    }

    /// The turn after a roulette card.
    #[cold]
    pub(super) fn draw_for_roulette(&mut self, suit: Request) -> Next {
        self.table.roulette_waits = false;
        self.let_stand(suit);
        while let Some(card) = self.draw(self.table.seat) {
            if self.goes_out(self.table.seat) || self.compiled.of(card).face.meets(suit) {
                break;
            }
        }
        Next::EndOfTurn
    }

    /// Has the next seat draw the penalty of the winning card, with any penalty that stands.
    #[cold]
    pub(super) fn draw_last_penalty(&mut self, winning_card: Face) {
        let next = self.table.ring.after(self.table.seat);
        let mut penalty = std::mem::take(&mut self.table.penalty);
        penalty.add(winning_card);
        self.observer.see(Event::LastPenalty(next, penalty));
        (0..penalty.cards).map_while(|_| self.draw(next)).for_each(drop);
    }

    #[inline(always)]
    pub(super) fn can_reshuffle(&self) -> bool {
        self.compiled.rules.reshuffles && !self.table.discards.is_empty()
    }

    #[inline(always)]
    pub(super) fn end_without_a_card(&mut self) -> Next {
        if self.table.passes > 0 {
            self.observer.see(Event::Passed);
        }
        if self.compiled.rules.requests_lapse
            && let Some(request) = self.table.request.take()
        {
            self.show(self.table.top);
            self.observer.see(Event::RequestEnded(request.kind, Fate::Lapsed));
        }
        Next::EndOfTurn
    }
}
