//! The games in the lanes: what [`Table`](crate::state) holds for one, a byte wide.

use fearless_simd::Simd;

use super::{
    cards::{Cards, LaneCard},
    detail_counters::DetailCounters,
    extras::Extras,
    fit::MAX_SEATS,
    layout::{COMMON_PENALTIES, Layout},
    rare::Rare,
    vector::{Bytes, Kind, Mask},
};
use crate::penalty::Penalty;

/// What a lane's next step is for.
pub mod task {
    /// The lane has no game.
    pub const NONE: u8 = 0;
    pub const WON: u8 = 1;
    pub const UNFINISHED: u8 = 2;
    /// A bluffer tosses for whether to bluff.
    pub const TOSS: u8 = 3;
    pub const REQUEST: u8 = 4;
    /// A request, for something that the hand lacks if possible.
    pub const BLUFF: u8 = 5;
    /// Running an [errand](crate::lanes::rare::errand). With no referee, that is always picking a rival to swap with.
    pub const ERRAND: u8 = 6;
    /// From here on, every task moves a card.
    pub const DEAL: u8 = 7;
    pub const TURN_UP: u8 = 8;
    pub const BEGIN_TURN: u8 = 9;
    /// Drawing the rest of a penalty.
    pub const TAKE: u8 = 10;
    /// Playing or drawing, in a turn that began with taking a penalty.
    pub const AFTER_PENALTY: u8 = 11;
    /// Drawing on, in search of a legal card.
    pub const SEARCH: u8 = 12;
    /// Playing a further card.
    pub const FURTHER: u8 = 13;
    /// Drawing the penalty of the winning card.
    pub const LAST_PENALTY: u8 = 14;
    /// Playing the top card's twin, which begins a turn out of order.
    pub const JUMP_IN: u8 = 15;
}

pub struct Games<S: Simd, const W: usize> {
    pub simd: S,
    pub cards: Cards<S, W>,
    /// How many cards each seat holds, the pack has, and lie under the top card.
    pub held: [Bytes<S>; MAX_SEATS],
    pub in_pack: Bytes<S>,
    pub discarded: Bytes<S>,
    pub top: LaneCard<S, W>,
    pub task: Bytes<S>,
    /// The most cards still to be drawn for this task.
    pub to_draw: Bytes<S>,
    pub starter: Bytes<S>,
    pub seat: Bytes<S>,
    /// Seats to the next player: 1, or all but one.
    pub step: Bytes<S>,
    /// Seats to pass over when this turn ends, less any whole rounds of the table if there is no referee.
    pub skips: Bytes<S>,
    /// The cards owed for the penalty that stands, and the penalty cards in its stack.
    pub owed: Bytes<S>,
    pub depth: Bytes<S>,
    /// The request that stands or is about to be made, as the bits of a power; and what it names.
    pub request: Bytes<S>,
    pub named: Bytes<S>,
    /// Turns begun since a card was last played or drawn.
    pub passes: Bytes<S>,
    /// The count of turns at which the game ends unfinished.
    pub turn_limit: Bytes<S>,
    pub counters: Counters<S>,
    /// By seat: the place of its hand. It is the seat's own number until hands are traded.
    pub places: [Bytes<S>; MAX_SEATS],
    /// How the last card of this turn trades hands, as the bits of a power.
    pub trade: Bytes<S>,
    /// The number from 1 to 100 that a bot has tossed, for whether to cheat or make a mistake now. It is 0 until then.
    pub whim: Bytes<S>,
    pub detail: DetailCounters<S>,
    pub rare: Rare<S>,
    /// For playouts with `play-on`: whether to stop at the first win.
    pub stops_at_win: bool,
}

/// What has happened in each lane since the ledger last emptied these. A step adds at most 1 to each.
pub struct Counters<S: Simd> {
    pub turns: Bytes<S>,
    pub plays: Bytes<S>,
    pub overrides: Bytes<S>,
    pub reshuffles: Bytes<S>,
    /// The rest run on from game to game. Requests that ended: by kind, and by whether they were overridden.
    pub requests: [[Bytes<S>; 2]; 2],
    /// In the order of [`Layout::common_penalties`].
    pub penalties: [Bytes<S>; COMMON_PENALTIES],
    /// Any other penalty, with its lane.
    pub rare_penalties: Vec<(usize, Penalty)>,
}

impl<S: Simd> Counters<S> {
    /// The lanes in which some counter has reached 128.
    #[inline(always)]
    pub fn half_full(&self) -> Mask<S> {
        let mut any = self.turns | self.plays | self.overrides | self.reshuffles;
        for &counter in self.requests.as_flattened().iter().chain(&self.penalties) {
            any = any | counter;
        }
        any.has_bit(128)
    }
}

impl<S: Simd, const W: usize> Games<S, W> {
    #[inline(always)]
    pub fn new(simd: S, layout: &Layout) -> Self {
        let zero = Bytes::all(simd, 0);
        let mut places = [zero; MAX_SEATS];
        for (seat, place) in (0..).zip(&mut places) {
            *place = Bytes::all(simd, seat);
        }
        Self {
            simd,
            cards: Cards::new(simd, layout.rules.players),
            held: [zero; MAX_SEATS],
            in_pack: zero,
            discarded: zero,
            top: LaneCard { run: zero, kind: Kind(zero) },
            task: Bytes::all(simd, task::NONE),
            to_draw: zero,
            starter: zero,
            seat: zero,
            step: zero,
            skips: zero,
            owed: zero,
            depth: zero,
            request: zero,
            named: zero,
            passes: zero,
            turn_limit: zero,
            counters: Counters {
                turns: zero,
                plays: zero,
                overrides: zero,
                reshuffles: zero,
                requests: [[zero; 2]; 2],
                penalties: [zero; COMMON_PENALTIES],
                rare_penalties: Vec::new(),
            },
            places,
            trade: zero,
            whim: zero,
            detail: DetailCounters::new(simd),
            rare: Rare::new(simd, layout),
            stops_at_win: false,
        }
    }

    /// Clears the table for a new deal in these lanes.
    #[inline(always)]
    pub fn restart(&mut self, layout: &Layout, lanes: Mask<S>) {
        let rules = &layout.rules;
        self.cards.gather(self.simd, layout, lanes);
        for held in self.held.iter_mut().take(rules.players) {
            *held = held.except(lanes);
        }
        let Self { discarded, seat, skips, owed, depth, request, passes, counters, .. } = self;
        let Counters { turns, plays, overrides, reshuffles, .. } = counters;
        for count in
            [discarded, seat, skips, owed, depth, request, passes, turns, plays, overrides, reshuffles]
        {
            *count = count.except(lanes);
        }
        self.in_pack.set(lanes, rules.deck.len() as u8);
        self.task.set(lanes, task::DEAL);
        self.to_draw.set(lanes, rules.hand as u8);
        self.step.set(lanes, 1);
        self.turn_limit.set(lanes, saturated(rules.max_turns));
        if layout.extras.trades {
            for (seat, place) in (0..).zip(&mut self.places).take(rules.players) {
                place.set(lanes, seat);
            }
        }
        if layout.extras.quirks {
            self.whim = self.whim.except(lanes);
        }
        if layout.extras.refereed {
            self.rare.restart(layout, lanes);
        }
        if rules.detail {
            self.detail.restart(layout, lanes);
        }
    }

    /// How many cards a seat holds.
    #[inline(always)]
    pub fn held_by(&self, layout: &Layout, seat: Bytes<S>) -> Bytes<S> {
        by_seat(layout, &self.held, seat)
    }

    /// The next seat in the order of play that is still in the game.
    #[inline(always)]
    pub fn seat_after(&self, layout: &Layout, extras: Extras, seat: Bytes<S>) -> Bytes<S> {
        if extras.leavers() {
            let (above, below) = by_seat(layout, &self.rare.neighbours, seat).nibbles();
            return self.step.is(1).pick(above, below);
        }
        (seat + self.step).wrap(layout.rules.players as u8)
    }

    #[inline(always)]
    pub fn seat_before(&self, layout: &Layout, extras: Extras, seat: Bytes<S>) -> Bytes<S> {
        if extras.leavers() {
            let (above, below) = by_seat(layout, &self.rare.neighbours, seat).nibbles();
            return self.step.is(1).pick(below, above);
        }
        let players = layout.rules.players as u8;
        (seat + Bytes::all(self.simd, players) - self.step).wrap(players)
    }

    /// Whether a lane has stopped because its penalty or its skips might overflow.
    #[inline(always)]
    pub fn has_outgrown_a_byte(&self, layout: &Layout, lane: usize) -> bool {
        self.owed[lane] > layout.most_owed || self.skips[lane] > layout.most_skips
    }

    /// In one lane.
    #[inline(always)]
    pub fn points_in_all_hands(&self, layout: &Layout, lane: usize) -> u32 {
        if let Some(points) = layout.points_of_each {
            let on_the_table = u32::from(self.in_pack[lane]) + u32::from(self.discarded[lane]) + 1;
            return points * (layout.rules.deck.len() as u32 - on_the_table);
        }
        (0..layout.runs.len()).map(|run| layout.points.of::<W>(self.cards.in_hands(run, lane))).sum()
    }

    /// Adds the points in each hand of one lane to its seat.
    #[inline(always)]
    pub fn count_points_by_seat(&self, layout: &Layout, lane: usize, points: &mut [u32]) {
        for run in 0..layout.runs.len() {
            let kinds_at = self.cards.kinds_at(run, lane);
            for (points, place) in points.iter_mut().zip(&self.places).take(layout.rules.players) {
                *points += layout.points.of::<W>(kinds_at(place[lane]));
            }
        }
    }

    #[inline(always)]
    pub fn can_draw(&self, layout: &Layout) -> Mask<S> {
        !self.in_pack.is(0) | (!self.discarded.is(0)).when(layout.rules.reshuffles)
    }
}

/// In each lane, the value of that lane's `seat`.
#[inline(always)]
pub fn by_seat<S: Simd>(layout: &Layout, values: &[Bytes<S>; MAX_SEATS], seat: Bytes<S>) -> Bytes<S> {
    let mut found = Bytes::all(seat.simd(), 0);
    for (index, value) in values.iter().take(layout.rules.players).enumerate() {
        found = found | value.only(seat.is_small(index));
    }
    found
}

#[inline(always)]
pub fn saturated(count: u32) -> u8 {
    count.min(u8::MAX.into()) as u8
}
