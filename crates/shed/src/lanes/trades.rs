//! Cards that swap or rotate hands. No card is moved: each seat has the number of the place where its hand lies,
//! and the seats trade those numbers. Where there is a referee, it does the trading.

use fearless_simd::Simd;

use super::{
    extras::Extras,
    fit::MAX_SEATS,
    games::{Games, by_seat, task},
    layout::{Layout, power},
    vector::{Bytes, Mask, Set},
};

/// The other seat that holds the fewest cards. The first wins a tie.
struct ShortestRival<S: Simd> {
    seat: Bytes<S>,
    held: Bytes<S>,
}

impl<S: Simd, const W: usize> Games<S, W> {
    /// Carries out the trades of the turns that are `done` but for that, and of the lanes that have just chosen their
    /// `nth` rival to swap with. Returns the lanes whose turn ends now.
    #[inline(always)]
    pub fn trade_hands(
        &mut self,
        layout: &Layout,
        done: Mask<S>,
        has_chosen: Mask<S>,
        nth: Bytes<S>,
    ) -> Mask<S> {
        let (swaps, rotates) = (done & self.trade.is(power::SWAP), done & self.trade.is(power::ROTATE));
        let mut partner =
            (self.seat + nth.only(has_chosen) + Bytes::all(self.simd, 1)).wrap(layout.rules.players as u8);
        // A random choice takes a step, since it spends a random number. A strategy chooses at once.
        let mut must_choose = swaps;
        if let Some(bots) = &layout.bots {
            must_choose = swaps & !bots.has_strategy.get(self.player(layout));
            partner = has_chosen.pick(partner, self.shortest_rival(layout).seat);
        }
        self.task.set(must_choose, task::ERRAND);
        let swaps = swaps & !must_choose | has_chosen;
        for values in [&mut self.held, &mut self.places] {
            swap(layout, values, swaps, [self.seat, partner]);
            rotate(layout, values, rotates, self.step.is(1));
        }
        done & !must_choose | has_chosen
    }

    /// What a strategy may play of the `playable` kinds: those that trade hands, if that would bring it a smaller
    /// hand; or else the others, if there are any.
    #[inline(always)]
    pub fn weigh_trades(&self, layout: &Layout, extras: Extras, playable: Set<S, W>) -> Set<S, W> {
        let simd = self.simd;
        let left = self.held_by(layout, self.seat) - Bytes::all(simd, 1);
        let previous = self.seat_before(layout, extras, self.seat);
        let (swapping, rotating) = (layout.trades.swapping.load(simd), layout.trades.rotating.load(simd));
        let best_last = [
            !(swapping | rotating),
            rotating.only(left.exceeds(self.held_by(layout, previous))),
            swapping.only(left.exceeds(self.shortest_rival(layout).held)),
        ];
        let mut kinds = playable;
        for wanted in best_last {
            kinds = playable.meets(wanted).pick_set(playable & wanted, kinds);
        }
        kinds
    }

    #[inline(always)]
    fn shortest_rival(&self, layout: &Layout) -> ShortestRival<S> {
        let mut shortest =
            ShortestRival { seat: Bytes::all(self.simd, 0), held: Bytes::all(self.simd, u8::MAX) };
        for (seat, &held) in (0..).zip(&self.held).take(layout.rules.players) {
            let is_shorter = shortest.held.exceeds(held) & !self.seat.is(seat);
            shortest.seat.set(is_shorter, seat);
            shortest.held = is_shorter.pick(held, shortest.held);
        }
        shortest
    }
}

#[inline(always)]
fn swap<S: Simd>(
    layout: &Layout,
    values: &mut [Bytes<S>; MAX_SEATS],
    lanes: Mask<S>,
    [one, other]: [Bytes<S>; 2],
) {
    let difference = (by_seat(layout, values, one) ^ by_seat(layout, values, other)).only(lanes);
    for (seat, value) in values.iter_mut().take(layout.rules.players).enumerate() {
        *value = *value ^ difference.only(one.is_small(seat) | other.is_small(seat));
    }
}

/// Gives each seat's value to the next seat in the order of play.
#[inline(always)]
fn rotate<S: Simd>(layout: &Layout, values: &mut [Bytes<S>; MAX_SEATS], lanes: Mask<S>, goes_up: Mask<S>) {
    let values = &mut values[..layout.rules.players.min(MAX_SEATS)];
    let (first, mut below) = (values[0], values[values.len() - 1]);
    for seat in 0..values.len() {
        let (own, above) = (values[seat], *values.get(seat + 1).unwrap_or(&first));
        values[seat] = lanes.pick(goes_up.pick(below, above), own);
        below = own;
    }
}
