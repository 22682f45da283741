//! The effects of a turn's last card, and the call that follows them.

use super::{Agent, Game};
use crate::{
    action::Phase,
    card_set::Card,
    deck::Face,
    effect::{Effect, PenaltyTo, Who},
    event::{Event, Observer, Transfer},
    seat::Seat,
    source::Source,
    view::View,
};

impl<S: Source, A: Agent, O: Observer> Game<'_, S, A, O> {
    /// Returns the seat that the card names for the penalty, if one stands.
    pub(super) fn use_effects(&mut self, card: Face) -> Option<Seat> {
        let penalty_to = if self.table.penalty.cards > 0 { card.penalty_to } else { PenaltyTo::Next };
        let is_aimed =
            penalty_to == PenaltyTo::Chosen || card.effects.iter().any(|(_, dose)| dose.who == Who::Chosen);
        let chosen = is_aimed.then(|| self.choose());
        for (effect, dose) in card.effects.iter() {
            for target in self.targets(dose.who, chosen) {
                if self.is_cut_short() {
                    return None;
                }
                self.hit(effect, target, dose.count.into());
            }
        }
        match penalty_to {
            PenaltyTo::Next => None,
            PenaltyTo::Previous => Some(self.table.previous_seat()),
            PenaltyTo::Chosen => chosen,
        }
    }

    /// Whether a knock-out has ended the turn.
    fn is_cut_short(&self) -> bool {
        !self.table.is_in(self.table.seat) || self.is_decided()
    }

    fn choose(&mut self) -> Seat {
        if self.table.seats_in.len() == 2 {
            return self.table.next_seat();
        }
        let seat = self.agent.choose(&self.table);
        self.observer.see(Event::Chose(seat));
        seat
    }

    /// In the order of play, beginning with the card's player.
    fn targets(&self, who: Who, chosen: Option<Seat>) -> Vec<Seat> {
        let (table, player) = (&self.table, self.table.seat);
        let others = || table.rivals().map(|seat| table.held_by(seat));
        let is_hit = |&seat: &Seat| match who {
            Who::Player => seat == player,
            Who::All => true,
            Who::Next => seat == table.next_seat(),
            Who::Previous => seat == table.previous_seat(),
            Who::Others => seat != player,
            Who::Leaders => seat != player && Some(table.held_by(seat)) == others().min(),
            Who::Trailers => seat != player && Some(table.held_by(seat)) == others().max(),
            Who::Chosen => Some(seat) == chosen,
        };
        table.order_of_play().into_iter().filter(is_hit).collect()
    }

    fn hit(&mut self, effect: Effect, target: Seat, count: u32) {
        let player = self.table.seat;
        match effect {
            Effect::Draw => self.draw_cards(target, count),
            Effect::Discard => {
                for _ in 0..count.min(self.table.held_by(target) - 1) {
                    let card = self.part_with_a_card(target, Phase::Discard);
                    self.table.discards.push(card);
                    self.observer.see(Event::PutAway(target, card));
                }
            }
            Effect::Give => {
                for _ in 0..count.min(self.table.held_by(player) - 1) {
                    let card = self.part_with_a_card(player, Phase::Give);
                    self.observer.see(Event::Gave(Transfer { from: player, to: target, card: Some(card) }));
                    if !self.receives_and_stays_in(target, card) {
                        break;
                    }
                }
            }
            Effect::Take => {
                for _ in 0..count.min(self.table.held_by(target) - 1) {
                    let place = self.source.pick(&self.table.hands[target], |_| true);
                    let card = self.table.hands[target].remove(place);
                    self.observer.see(Event::Took(Transfer { from: target, to: player, card: Some(card) }));
                    if !self.receives_and_stays_in(player, card) {
                        break;
                    }
                }
            }
            Effect::Miss => {
                self.misses[target] += count;
                self.observer.see(Event::WillMiss(target, count));
            }
        }
    }

    /// Takes the card of a seat's own choice out of its hand.
    fn part_with_a_card(&mut self, seat: Seat, phase: Phase) -> Card {
        let player = std::mem::replace(&mut self.table.seat, seat);
        let card = self.agent.play(&self.table, self.table.hand(), phase).expect("a card must be picked");
        self.table.hands[seat].retain(|&held| held != card);
        self.table.seat = player;
        card
    }

    fn receives_and_stays_in(&mut self, seat: Seat, card: Card) -> bool {
        self.table.hands[seat].push(card);
        self.knock_out_if_full(seat);
        self.table.is_in(seat)
    }

    pub(super) fn call_last_card(&mut self) {
        let Some(call) = self.table.rules.call else { return };
        if self.is_cut_short() || self.table.hand().len() != 1 {
            return;
        }
        if self.source.toss(call.forget) {
            self.observer.see(Event::Forgot);
            self.draw_cards(self.table.seat, call.fine.into());
        } else {
            self.observer.see(Event::Called);
        }
    }
}
