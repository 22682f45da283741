//! The rule `jump-in`: whoever holds the twin of a plain top card plays it out of turn.

use fearless_simd::Simd;

use super::{
    cards::Filter,
    games::{Games, task},
    layout::Layout,
    vector::{Bytes, Mask, Set},
};

impl<S: Simd, const W: usize> Games<S, W> {
    /// In the lanes whose turn has ended with a card, gives the next step to the first other seat in the order of
    /// play that holds its twin. Returns the lanes in which there is such a seat.
    #[inline(always)]
    pub fn let_jump_in(&mut self, layout: &Layout, lanes: Mask<S>) -> Mask<S> {
        let (simd, players) = (self.simd, layout.rules.players as u8);
        let has_turns_left = !self.counters.turns.equals(self.turn_limit);
        let holders = self.cards.places_of(layout, self.twins(layout).only(lanes & has_turns_left));

        let (goes_up, whole_round) = (self.step.is(1), Bytes::all(simd, players));
        let (mut least_distance, mut jumper) = (whole_round, self.seat);
        let may_not_finish = match &layout.finishers {
            Some(finishers) => !Set::of_kind(self.top.kind).meets(finishers.load(simd)),
            None => Mask::all(simd, false),
        };
        for ((seat, &place), held) in (0..players).zip(&self.places).zip(&self.held) {
            let seat = Bytes::all(simd, seat);
            let distance = (whole_round + goes_up.pick(seat - self.seat, self.seat - seat)).wrap(players);
            let holds_twin = !(holders & Set::of(place)).is_empty() & !distance.is(0);
            let is_nearer = holds_twin & !(may_not_finish & held.is(1)) & least_distance.exceeds(distance);
            (least_distance, jumper) =
                (is_nearer.pick(distance, least_distance), is_nearer.pick(seat, jumper));
        }
        let jumps = !least_distance.equals(whole_round);
        (self.seat, self.skips) = (jumper, self.skips.except(jumps));
        self.task.set(jumps, task::JUMP_IN);
        jumps
    }

    /// The cards that may jump in on the top card.
    #[inline(always)]
    pub fn twins(&self, layout: &Layout) -> Filter<S, W> {
        let kind = layout.twins.get(self.top.kind);
        Filter {
            any_suit: kind.only(!layout.suitless.get(self.top.kind).is(0)),
            in_suit: kind,
            suit: layout.suit_of_run.get(self.top.run),
        }
    }
}
