//! The metrics of `detail`, which follow the size of every hand through a game.

use super::{
    Event, Seat,
    rules::MAX_PLAYERS,
    scoresheet::{Column, Scoresheet},
    view::alone_with_least,
};

#[derive(Default)]
pub struct Detail {
    players: usize,
    held: [u32; MAX_PLAYERS],
    seat: Seat,
    is_reversed: bool,
    draws: u32,
    largest_hand: u32,
    /// The last seat that alone held the fewest cards after a turn.
    leader: Option<Seat>,
    lead_changes: u32,
    /// Whether the lead is to be judged after this turn, as it is after all but an opening request.
    is_judged: bool,
    /// Whether the turn has begun with a legal card, and nothing has happened since.
    could_play: bool,
}

impl Detail {
    pub fn new(players: usize) -> Self {
        Self { players, ..Self::default() }
    }

    #[inline(never)]
    pub fn see(&mut self, event: Event, sheet: &mut Scoresheet) {
        if std::mem::take(&mut self.could_play) {
            sheet.record(Column::HeldBack, (!matches!(event, Event::Played(_))).into(), 1);
        }
        let held = &mut self.held[..self.players];
        match event {
            Event::Dealt(seat, _) | Event::Drew(seat, _) => {
                held[seat] += 1;
                self.largest_hand = self.largest_hand.max(held[seat]);
                self.draws += u32::from(matches!(event, Event::Drew(..)));
            }
            Event::Turn(seat) | Event::JumpedIn(seat) => {
                self.judge_lead();
                (self.seat, self.is_judged) = (seat, matches!(event, Event::JumpedIn(_)));
            }
            Event::Played(_) => held[self.seat] -= 1,
            Event::Reversed => self.is_reversed = !self.is_reversed,
            Event::Swapped(one, other) => held.swap(one, other),
            Event::Rotated if self.is_reversed => held.rotate_left(1),
            Event::Rotated => held.rotate_right(1),
            _ => {}
        }
    }

    pub fn see_options(&mut self, legal_cards: u32, sheet: &mut Scoresheet) {
        sheet.record(Column::Options, legal_cards, 1);
        (self.is_judged, self.could_play) = (true, legal_cards > 0);
    }

    pub fn finish(mut self, sheet: &mut Scoresheet) {
        self.judge_lead();
        sheet.figure(Column::Draws, self.draws);
        sheet.figure(Column::LargestHand, self.largest_hand);
        sheet.figure(Column::LeadChanges, self.lead_changes);
    }

    fn judge_lead(&mut self) {
        if let Some(seat) = alone_with_least(&self.held[..self.players]).filter(|_| self.is_judged) {
            self.lead_changes += u32::from(self.leader.replace(seat).is_some_and(|last| last != seat));
        }
    }
}
