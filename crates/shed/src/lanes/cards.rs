//! Where every card is, in every lane.
//!
//! A card's place is a small number: a seat, the discards or the pack. Its bits are kept in *planes*, one
//! set of kinds for each run and bit. Two planes serve two players, three serve six, and four fourteen,
//! so a step costs little more at a full table than at a small one.

use fearless_simd::Simd;

use super::{
    fit::MAX_ENTRIES,
    layout::Layout,
    vector::{Bytes, Kind, Mask, MaskTable, Set},
};

/// The places that are no seat. Only as many of their bits are kept as there are planes.
pub const PACK: u8 = 15;
pub const DISCARDS: u8 = 14;

/// One card in each lane.
#[derive(Clone, Copy)]
pub struct LaneCard<S: Simd, const W: usize> {
    pub run: Bytes<S>,
    pub kind: Kind<S, W>,
}

/// Picks out cards: some kinds in any suit, and more kinds in one suit.
#[derive(Clone, Copy)]
pub struct Filter<S: Simd, const W: usize> {
    pub any_suit: Set<S, W>,
    pub in_suit: Set<S, W>,
    pub suit: Bytes<S>,
}

impl<S: Simd, const W: usize> Filter<S, W> {
    /// The kinds that pass in one suit.
    #[inline(always)]
    pub fn kinds_in(self, suit: Bytes<S>) -> Set<S, W> {
        self.kinds(self.suit.equals(suit))
    }

    /// The same, given the lanes in which that suit is the filter's own.
    #[inline(always)]
    fn kinds(self, is_own_suit: Mask<S>) -> Set<S, W> {
        self.any_suit | self.in_suit.only(is_own_suit)
    }

    /// Lets only these kinds pass.
    #[inline(always)]
    pub fn among(self, kinds: Set<S, W>) -> Self {
        Self { any_suit: self.any_suit & kinds, in_suit: self.in_suit & kinds, ..self }
    }

    /// Lets nothing pass in the other lanes.
    #[inline(always)]
    pub fn only(self, lanes: Mask<S>) -> Self {
        Self { any_suit: self.any_suit.only(lanes), in_suit: self.in_suit.only(lanes), ..self }
    }

    /// `other` in these lanes.
    #[inline(always)]
    pub fn replaced(self, lanes: Mask<S>, other: Self) -> Self {
        Self {
            any_suit: lanes.pick_set(other.any_suit, self.any_suit),
            in_suit: lanes.pick_set(other.in_suit, self.in_suit),
            suit: lanes.pick(other.suit, self.suit),
        }
    }
}

/// The kinds in a hand.
#[derive(Clone, Copy)]
pub struct Holding<S: Simd, const W: usize> {
    pub in_all: Set<S, W>,
    pub in_suit: Set<S, W>,
}

impl<S: Simd, const W: usize> Holding<S, W> {
    /// The kinds of which a card passes the filter. Its suit must be the one that the hand was read for.
    #[inline(always)]
    pub fn passing(self, filter: Filter<S, W>) -> Set<S, W> {
        self.in_all & filter.any_suit | self.in_suit & filter.in_suit
    }
}

const MAX_PLANES: usize = 4;

pub struct Cards<S: Simd, const W: usize> {
    /// By run. A card that the deck lacks lies among the discards for ever.
    planes: [[Set<S, W>; MAX_PLANES]; MAX_ENTRIES],
    planes_in_use: usize,
    /// With `per-card`: the planes as they were after the deal.
    dealt: [[Set<S, W>; MAX_PLANES]; MAX_ENTRIES],
    /// By run: the hand that was read last, if the layout looks through hands.
    hand: [Set<S, W>; MAX_ENTRIES],
    /// By run: the cards that were listed last, and how many of them the runs before it have.
    listed: [(Set<S, W>, Bytes<S>); MAX_ENTRIES],
}

/// Calls a method that is compiled for each number of planes, so that its loop over them is unrolled.
macro_rules! for_planes {
    ($cards:ident.$method:ident($($argument:expr),*)) => {
        match $cards.planes_in_use {
            2 => $cards.$method::<2>($($argument),*),
            3 => $cards.$method::<3>($($argument),*),
            _ => $cards.$method::<4>($($argument),*),
        }
    };
}

impl<S: Simd, const W: usize> Cards<S, W> {
    #[inline(always)]
    pub fn new(simd: S, players: usize) -> Self {
        let (none, mut discarded) = (Set::none(simd), [Set::every(simd); MAX_PLANES]);
        discarded[0] = none;
        Self {
            planes: [discarded; MAX_ENTRIES],
            dealt: [discarded; MAX_ENTRIES],
            planes_in_use: (players + 2).next_power_of_two().ilog2() as usize,
            hand: [none; MAX_ENTRIES],
            listed: [(none, Bytes::all(simd, 0)); MAX_ENTRIES],
        }
    }

    /// Puts every card back in the pack.
    #[inline(always)]
    pub fn gather(&mut self, simd: S, layout: &Layout, lanes: Mask<S>) {
        for_planes!(self.gather_in(simd, layout, lanes));
    }

    #[inline(always)]
    fn gather_in<const PLANES: usize>(&mut self, simd: S, layout: &Layout, lanes: Mask<S>) {
        for (planes, run) in self.planes.iter_mut().zip(&layout.runs) {
            let cards = run.kinds.load(simd).only(lanes);
            for plane in &mut planes[..PLANES] {
                *plane = *plane | cards;
            }
        }
    }

    /// Remembers where the cards are in these lanes, which have just been dealt.
    #[inline(always)]
    pub fn remember_deal(&mut self, layout: &Layout, lanes: Mask<S>) {
        for (dealt, planes) in self.dealt.iter_mut().zip(&self.planes).take(layout.runs.len()) {
            for (dealt, &plane) in dealt.iter_mut().zip(planes).take(self.planes_in_use) {
                *dealt = lanes.pick_set(plane, *dealt);
            }
        }
    }

    /// The kinds of one run that each seat was dealt, in one lane.
    #[inline(always)]
    pub fn dealt_kinds(&self, run: usize, lane: usize) -> impl Fn(u8) -> u32 + use<S, W> {
        self.kinds_by_place(&self.dealt[run % MAX_ENTRIES], lane)
    }

    /// The kinds of one run that are at each place, in one lane.
    #[inline(always)]
    pub fn kinds_at(&self, run: usize, lane: usize) -> impl Fn(u8) -> u32 + use<S, W> {
        self.kinds_by_place(&self.planes[run % MAX_ENTRIES], lane)
    }

    #[inline(always)]
    fn kinds_by_place(
        &self,
        planes: &[Set<S, W>; MAX_PLANES],
        lane: usize,
    ) -> impl Fn(u8) -> u32 + use<S, W> {
        let in_use = self.planes_in_use;
        // In a plane that is not in use, the bit of every seat is 0.
        let bits: [u32; MAX_PLANES] =
            std::array::from_fn(|bit| if bit < in_use { planes[bit].lane(lane) } else { 0 });
        #[inline(always)]
        move |place| {
            let at_place = |bit: usize| bits[bit] ^ u32::from(place >> bit & 1).wrapping_sub(1);
            (0..MAX_PLANES).fold(u32::MAX >> (32 - 8 * W), |kinds, bit| kinds & at_place(bit))
        }
    }

    /// In one lane, moves some `kinds` of one run from a hand to the discards. Returns those that the hand had.
    #[inline(always)]
    pub fn discard(&mut self, lane: usize, run: usize, hand: u8, kinds: u32) -> u32 {
        let cards = self.kinds_at(run, lane)(hand) & kinds;
        for (bit, plane) in self.planes[run % MAX_ENTRIES].iter_mut().take(self.planes_in_use).enumerate() {
            let flips = if (hand ^ DISCARDS) >> bit & 1 == 1 { cards } else { 0 };
            plane.set_lane(lane, plane.lane(lane) ^ flips);
        }
        let read = &mut self.hand[run % MAX_ENTRIES];
        read.set_lane(lane, read.lane(lane) & !cards);
        cards
    }

    /// Makes the discards under the top card the pack.
    #[inline(always)]
    pub fn reshuffle(&mut self, layout: &Layout, lanes: Mask<S>, top: LaneCard<S, W>) {
        let (simd, top_kind) = (top.run.simd(), Set::of_kind(top.kind));
        for (index, (planes, run)) in self.planes.iter_mut().zip(&layout.runs).enumerate() {
            let mut cards = (run.kinds.load(simd) & !top_kind.only(top.run.is_small(index))).only(lanes);
            // The pack and the discards differ in the first plane alone.
            for &plane in &planes[1..self.planes_in_use] {
                cards = cards & plane;
            }
            planes[0] = planes[0] | cards;
        }
    }

    /// Reads the cards at a place, and says which kinds they are: in all, and in one suit.
    #[inline(always)]
    pub fn read_hand(&mut self, layout: &Layout, place: Bytes<S>, suit: Bytes<S>) -> Holding<S, W> {
        for_planes!(self.read_hand_in(layout, place, suit))
    }

    #[inline(always)]
    fn read_hand_in<const PLANES: usize>(
        &mut self,
        layout: &Layout,
        place: Bytes<S>,
        suit: Bytes<S>,
    ) -> Holding<S, W> {
        let (simd, zeros) = (place.simd(), bits_of::<S, PLANES>((!place).masked(15)));
        let keeps_hand = layout.looks_through_hands;
        let mut holding = Holding { in_all: Set::none(simd), in_suit: Set::none(simd) };
        for ((hand, planes), run) in self.hand.iter_mut().zip(&self.planes).zip(&layout.runs) {
            let cards = cards_at(planes, zeros);
            holding.in_all = holding.in_all | cards;
            holding.in_suit = holding.in_suit | cards.only(run.has_suit.get(suit));
            // A store costs as much as four other instructions.
            if keeps_hand {
                *hand = cards;
            }
        }
        holding
    }

    /// The hand that was read last, run by run.
    #[inline(always)]
    pub fn hand(&self, layout: &Layout) -> &[Set<S, W>] {
        &self.hand[..layout.runs.len().min(MAX_ENTRIES)]
    }

    /// Which kinds the hand that was read last has: in all, and in one suit.
    #[inline(always)]
    pub fn kinds_in_hand(&self, layout: &Layout, suit: Bytes<S>) -> Holding<S, W> {
        let mut holding = Holding { in_all: Set::none(suit.simd()), in_suit: Set::none(suit.simd()) };
        for (&cards, run) in self.hand.iter().zip(&layout.runs) {
            holding.in_all = holding.in_all | cards;
            holding.in_suit = holding.in_suit | cards.only(run.has_suit.get(suit));
        }
        holding
    }

    /// How many cards of the hand that was read last pass a filter.
    #[inline(always)]
    pub fn count_in_hand(&self, layout: &Layout, filter: Filter<S, W>) -> Bytes<S> {
        let mut count = Bytes::all(filter.suit.simd(), 0);
        for (&cards, run) in self.hand.iter().zip(&layout.runs) {
            count = count + (cards & filter.kinds(run.has_suit.get(filter.suit))).len();
        }
        count
    }

    /// The places of the cards that pass a filter, which must let at most one kind pass.
    #[inline(always)]
    pub fn places_of(&self, layout: &Layout, filter: Filter<S, W>) -> Set<S, W> {
        for_planes!(self.places_in(layout, filter))
    }

    #[inline(always)]
    fn places_in<const PLANES: usize>(&self, layout: &Layout, filter: Filter<S, W>) -> Set<S, W> {
        let (simd, kind) = (filter.suit.simd(), filter.any_suit | filter.in_suit);
        let (mut places, in_any_suit) = (Set::none(simd), !filter.any_suit.is_empty());
        for (planes, run) in self.planes.iter().zip(&layout.runs) {
            let mut place = Bytes::all(simd, 0);
            for (bit, &plane) in planes[..PLANES].iter().enumerate() {
                place = place | Bytes::all(simd, 1 << bit).except((plane & kind).is_empty());
            }
            places = places | Set::of(place).only(run.has_suit.get(filter.suit) | in_any_suit);
        }
        places.only(!kind.is_empty())
    }

    /// The kinds of one suit in the hand that was read last, without one card.
    #[inline(always)]
    pub fn kinds_left_in(&self, layout: &Layout, card: LaneCard<S, W>, suit: Bytes<S>) -> Set<S, W> {
        let (kind, mut kinds) = (Set::of_kind(card.kind), Set::none(suit.simd()));
        for (index, (&cards, run)) in self.hand.iter().zip(&layout.runs).enumerate() {
            kinds = kinds | (cards & !kind.only(card.run.is_small(index))).only(run.has_suit.get(suit));
        }
        kinds
    }

    /// The kinds in the hand that was read last, without one card.
    #[inline(always)]
    pub fn kinds_left(&self, layout: &Layout, card: LaneCard<S, W>) -> Set<S, W> {
        let (kind, mut kinds) = (Set::of_kind(card.kind), Set::none(card.run.simd()));
        for (run, &cards) in self.hand(layout).iter().enumerate() {
            kinds = kinds | cards & !kind.only(card.run.is_small(run));
        }
        kinds
    }

    pub fn planes_in_use(&self) -> usize {
        self.planes_in_use
    }

    /// Sets one bit of the place of each kind of a run, in one lane.
    #[inline(always)]
    pub fn set_plane(&mut self, run: usize, bit: usize, lane: usize, kinds: u32) {
        self.planes[run % MAX_ENTRIES][bit % MAX_PLANES].set_lane(lane, kinds);
    }

    /// The kinds of one run that are in any hand, in one lane.
    #[inline(always)]
    pub fn in_hands(&self, run: usize, lane: usize) -> u32 {
        // Only the pack and the discards have every bit but the first. Planes that are not in use are full.
        let [_, second, third, fourth] = &self.planes[run % MAX_ENTRIES];
        !(second.lane(lane) & third.lane(lane) & fourth.lane(lane))
    }

    /// Lists the cards at a place that pass a filter. Returns how many there are.
    #[inline(always)]
    pub fn list(&mut self, layout: &Layout, place: Bytes<S>, filter: Filter<S, W>) -> Bytes<S> {
        for_planes!(self.list_in(layout, place, filter))
    }

    #[inline(always)]
    fn list_in<const PLANES: usize>(
        &mut self,
        layout: &Layout,
        place: Bytes<S>,
        filter: Filter<S, W>,
    ) -> Bytes<S> {
        let (simd, zeros) = (place.simd(), bits_of::<S, PLANES>((!place).masked(15)));
        let mut total = Bytes::all(simd, 0);
        for ((listed, planes), run) in self.listed.iter_mut().zip(&self.planes).zip(&layout.runs) {
            let cards = cards_at(planes, zeros) & filter.kinds(run.has_suit.get(filter.suit));
            *listed = (cards, total);
            total = total + cards.len();
        }
        total
    }

    /// The run of the nth card listed, the cards listed of that run, and its place among those.
    #[inline(always)]
    pub fn find(&self, layout: &Layout, n: Bytes<S>) -> (Bytes<S>, Set<S, W>, Bytes<S>) {
        let (mut run, mut cards, mut place) = (Bytes::all(n.simd(), 0), self.listed[0].0, n);
        for &(later, before) in &self.listed[1..layout.runs.len().min(MAX_ENTRIES)] {
            // Where the card lies in an earlier run, the difference wraps round to more than `n`.
            place = place.min(n - before);
            let is_reached = place.equals(n - before);
            (run, cards) = (run.plus(is_reached), is_reached.pick_set(later, cards));
        }
        (run, cards, place)
    }

    /// Moves a card between two places. Where they are the same, nothing moves.
    #[inline(always)]
    pub fn shift(&mut self, layout: &Layout, card: LaneCard<S, W>, from: Bytes<S>, to: Bytes<S>) {
        for_planes!(self.shift_in(layout, card, from ^ to));
    }

    #[inline(always)]
    fn shift_in<const PLANES: usize>(&mut self, layout: &Layout, card: LaneCard<S, W>, change: Bytes<S>) {
        let (kind, changes) = (Set::of_kind(card.kind), bits_of::<S, PLANES>(change));
        let mut flips = [kind; PLANES];
        for bit in 0..PLANES {
            flips[bit] = kind.only(changes[bit]);
        }
        for (run, planes) in self.planes.iter_mut().take(layout.runs.len()).enumerate() {
            let is_here = card.run.is_small(run);
            for bit in 0..PLANES {
                planes[bit] = planes[bit] ^ flips[bit].only(is_here);
            }
        }
    }
}

#[inline(always)]
fn bits_of<S: Simd, const PLANES: usize>(place: Bytes<S>) -> [Mask<S>; PLANES] {
    static HAS_BIT: [MaskTable; MAX_PLANES] =
        [MaskTable::of(0xAAAA), MaskTable::of(0xCCCC), MaskTable::of(0xF0F0), MaskTable::of(0xFF00)];
    let mut bits = [Mask::all(place.simd(), false); PLANES];
    for (mask, table) in bits.iter_mut().zip(&HAS_BIT) {
        *mask = table.get(place);
    }
    bits
}

/// The cards of one run at a place, which is given by the bits of it that are 0.
#[inline(always)]
fn cards_at<S: Simd, const W: usize, const PLANES: usize>(
    planes: &[Set<S, W>; MAX_PLANES],
    zeros: [Mask<S>; PLANES],
) -> Set<S, W> {
    let mut cards = planes[0].flip(zeros[0]);
    for bit in 1..PLANES {
        cards = cards & planes[bit].flip(zeros[bit]);
    }
    cards
}
