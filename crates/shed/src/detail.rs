//! The metrics of `detail`, which follow the size of every hand through a game.

use crate::{
    event::{Event, Transfer},
    rules::MAX_PLAYERS,
    scoresheet::{Column, Scoresheet},
    seat::Seat,
};

#[derive(Default)]
pub struct Detail {
    players: usize,
    /// By seat. It is [`OUT`] for a seat that is out of the game.
    held: [u32; MAX_PLAYERS],
    seat: Seat,
    is_reversed: bool,
    draws: u32,
    largest_hand: u32,
    /// The last seat that alone held the fewest cards after a turn.
    leader: Option<Seat>,
    lead_changes: u32,
    /// By seat: the most cards by which its hand has exceeded the smallest, after a turn.
    deficits: [u32; MAX_PLAYERS],
    /// Whether the hands are to be compared after this turn, as they are after all but an opening request.
    is_judged: bool,
    /// Whether any card has been played yet.
    has_begun: bool,
    /// With `play-on`: whether somebody has won, after which the hands are no longer compared.
    is_won: bool,
}

/// What `detail` measures once in a game.
#[derive(Clone, Copy, Default)]
pub struct HandFigures {
    pub draws: u32,
    pub largest_hand: u32,
    pub lead_changes: u32,
    /// A game that nobody wins has none.
    pub comeback: Option<u32>,
}

impl HandFigures {
    pub fn enter(self, sheet: &mut Scoresheet) {
        sheet.figure(Column::Draws, self.draws);
        sheet.figure(Column::LargestHand, self.largest_hand);
        sheet.figure(Column::LeadChanges, self.lead_changes);
        if let Some(cards) = self.comeback {
            sheet.figure(Column::Comeback, cards);
        }
    }
}

/// More than any hand holds, so that a seat that is out never has the smallest.
const OUT: u32 = u32::MAX;

impl Detail {
    pub fn new(players: usize) -> Self {
        Self { players, ..Self::default() }
    }

    #[inline(never)]
    pub fn see(&mut self, event: Event) {
        let held = &mut self.held[..self.players];
        match event {
            Event::Dealt(seat, _) | Event::Drew(seat, _) => {
                held[seat] += 1;
                self.largest_hand = self.largest_hand.max(held[seat]);
                self.draws += u32::from(matches!(event, Event::Drew(..)));
            }
            Event::Turn(seat) | Event::JumpedIn(seat) => {
                self.compare_hands();
                (self.seat, self.is_judged) = (seat, true);
            }
            Event::Played(_) | Event::Discarded(_) => {
                held[self.seat] -= 1;
                self.has_begun = true;
            }
            Event::Requested(..) => self.is_judged &= self.has_begun,
            Event::PutAway(seat, _) => held[seat] -= 1,
            Event::Gave(Transfer { from, to, .. }) | Event::Took(Transfer { from, to, .. }) => {
                held[from] -= 1;
                held[to] += 1;
                self.largest_hand = self.largest_hand.max(held[to]);
            }
            Event::WentOut => held[self.seat] = OUT,
            Event::PutOut(seat) => held[seat] = OUT,
            Event::Left => {
                self.compare_hands();
                (self.held[self.seat], self.is_won) = (OUT, true);
            }
            Event::Reversed => self.is_reversed = !self.is_reversed,
            Event::Swapped(one, other) => held.swap(one, other),
            Event::Rotated => self.rotate(),
            _ => {}
        }
    }

    pub fn finish(mut self, winner: Option<Seat>) -> HandFigures {
        self.compare_hands();
        let Self { draws, largest_hand, lead_changes, deficits, .. } = self;
        HandFigures { draws, largest_hand, lead_changes, comeback: winner.map(|seat| deficits[seat]) }
    }

    fn rotate(&mut self) {
        let mut hands = Vec::from_iter(self.held[..self.players].iter_mut().filter(|held| **held != OUT));
        if self.is_reversed {
            hands.reverse();
        }
        let last = *hands[hands.len() - 1];
        hands.into_iter().fold(last, |passed_on, held| std::mem::replace(held, passed_on));
    }

    fn compare_hands(&mut self) {
        let held = &self.held[..self.players];
        if !self.is_judged || self.is_won {
            return;
        }
        let fewest = held.iter().copied().min().unwrap_or(0);
        self.deficits.iter_mut().zip(held).for_each(|(most, held)| *most = (*most).max(held - fewest));
        let mut leaders = (0..self.players).filter(|&seat| held[seat] == fewest);
        if let (Some(seat), None) = (leaders.next(), leaders.next()) {
            self.lead_changes += u32::from(self.leader.replace(seat).is_some_and(|last| last != seat));
        }
    }
}
