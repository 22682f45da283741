//! The referee looks after single lanes, for what is too rare or too irregular to write in masks.
//!
//! It decides only who does what next, with the same [`Aftermath`] and [`Ring`](crate::ring::Ring) as the state. Whatever
//! needs a random number becomes an [`errand`], which the steps carry out along with the work of the other lanes.

use fearless_simd::Simd;

use super::{
    cards::DISCARDS,
    fit::MAX_SEATS,
    games::{Games, task},
    layout::{Layout, power},
    rare::{NOBODY, OUT, errand, suspicion},
    vector::{Bytes, Mask, each_lane},
};
use crate::{
    aftermath::{Aftermath, Errand, Hit},
    bots::aim,
    effect::Effect,
    rules::{FALSE_CHALLENGE_FINE, Scoring},
    seat::Seat,
    style::Style,
};

/// Whether a lane's turn has reached its end, or the lane has been given something else to do.
#[derive(PartialEq)]
pub enum Turn {
    IsOver,
    GoesOn,
}

impl<S: Simd, const W: usize> Games<S, W> {
    /// Calls `work` for each of some lanes, away from the step's own code. Returns those for which it is true.
    #[inline(always)]
    pub fn each(&mut self, lanes: Mask<S>, work: impl Fn(&mut Self, usize) -> bool) -> Mask<S> {
        let bits = lanes.bits();
        if bits == 0 { lanes } else { Mask::from_bits(self.simd, self.each_of(bits, work)) }
    }

    #[inline(never)]
    fn each_of(&mut self, lanes: u128, work: impl Fn(&mut Self, usize) -> bool) -> u128 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut found = 0;
                for lane in each_lane(lanes) {
                    found |= u128::from(work(self, lane)) << lane;
                }
                found
            },
        )
    }

    /// Goes on from the last card of a turn and its request.
    #[inline(always)]
    pub fn after_last_card(&mut self, layout: &Layout, lane: usize) -> Turn {
        let seat = self.seat_in(lane);
        self.rare.notes[lane].ring.is_reversed = self.step[lane] != 1;
        match self.trade[lane] {
            power::SWAP if self.bot_in(layout, lane).strategy().is_none() => {
                return self.send(lane, errand::SWAP, seat, 0);
            }
            power::SWAP => {
                let rivals = self.rare.notes[lane].ring.seats_in.without(seat);
                let shortest = rivals.iter().min_by_key(|&rival| self.held[rival][lane]);
                self.swap_hands(lane, seat, shortest.expect("there are two players"));
            }
            power::ROTATE => self.rotate_hands(layout, lane),
            _ => {}
        }
        self.begin_aftermath(layout, lane)
    }

    /// Goes on from an errand that has just been finished. `n` is the random number that it drew.
    #[inline(always)]
    pub fn after_errand(&mut self, layout: &Layout, lane: usize, n: u8) -> Turn {
        let seat = self.seat_in(lane);
        match self.rare.errand[lane] {
            errand::SWAP => {
                self.swap_hands(lane, seat, self.nth_rival(lane, n));
                return self.begin_aftermath(layout, lane);
            }
            errand::CHOOSE => {
                let rival = self.nth_rival(lane, n);
                self.rare.notes[lane].aftermath.choose(rival);
            }
            errand::CALL => {
                if let Some(call) = layout.rules.call.filter(|call| n < call.forget) {
                    self.rare.notes[lane].counts.fines += 1;
                    return self.send(lane, errand::DRAW, seat, call.fine);
                }
            }
            errand::CHALLENGE => return self.settle_challenge(layout, lane, n),
            errand::DRAW_AS_CHEAT => return self.return_to_challenger(layout, lane),
            errand::DRAW => self.knock_out_if_full(layout, lane, seat),
            _ if self.rare.receiver[lane] == DISCARDS => {}
            _ => {
                let receiver = usize::from(self.rare.receiver[lane]);
                self.detail.largest_hand[lane] =
                    self.detail.largest_hand[lane].max(self.held[receiver][lane]);
                self.knock_out_if_full(layout, lane, receiver);
            }
        }
        self.run_errands(layout, lane)
    }

    #[inline(always)]
    fn begin_aftermath(&mut self, layout: &Layout, lane: usize) -> Turn {
        // The card that is turned up has no aftermath.
        if !layout.extras.aftermath || self.discarded[lane] == 0 {
            return Turn::IsOver;
        }
        let script = layout.scripts[usize::from(self.top.kind.0[lane])];
        self.rare.notes[lane].aftermath =
            Aftermath::new(self.seat_in(lane), script, self.owed[lane] > 0, layout.rules.call.is_some());
        self.run_errands(layout, lane)
    }

    #[inline(always)]
    fn run_errands(&mut self, layout: &Layout, lane: usize) -> Turn {
        let player = self.rare.notes[lane].aftermath.player;
        self.seat[lane] = player as u8;
        loop {
            let notes = &mut self.rare.notes[lane];
            let held = |seat: Seat| u32::from(self.held[seat % MAX_SEATS][lane]);
            match notes.aftermath.next_errand(&notes.ring, held) {
                Some(Errand::Choose) if self.bot_in(layout, lane).strategy().is_none() => {
                    return self.send(lane, errand::CHOOSE, player, 0);
                }
                Some(Errand::Choose) => {
                    let notes = &mut self.rare.notes[lane];
                    let card = &layout.kinds.faces()[usize::from(self.top.kind.0[lane])];
                    notes.aftermath.choose(aim(card, notes.ring.seats_in.without(player), held));
                }
                Some(Errand::Call) => return self.send(lane, errand::CALL, player, 0),
                Some(Errand::Effect(Hit { effect, target, count })) => match effect {
                    Effect::Draw => return self.send(lane, errand::DRAW, target, count),
                    Effect::Discard => {
                        return self.send_cards(layout, lane, errand::PART, target, None, count);
                    }
                    Effect::Give => {
                        return self.send_cards(layout, lane, errand::PART, player, Some(target), count);
                    }
                    Effect::Take => {
                        return self.send_cards(layout, lane, errand::LOSE, target, Some(player), count);
                    }
                    Effect::Miss => self.add_misses(lane, target, count),
                },
                None => break,
            }
        }
        let notes = &self.rare.notes[lane];
        if !notes.ring.has(player) {
            self.rare.sent_to[lane] = NOBODY;
        } else if let Some(target) = notes.aftermath.penalty_target(&notes.ring) {
            self.rare.sent_to[lane] = target as u8;
        }
        Turn::IsOver
    }

    /// Has a seat run an errand, for this many cards if it moves any.
    #[inline(always)]
    fn send(&mut self, lane: usize, errand: u8, seat: Seat, cards: u8) -> Turn {
        (self.task[lane], self.rare.errand[lane]) = (task::ERRAND, errand);
        (self.seat[lane], self.to_draw[lane]) = (seat as u8, cards);
        Turn::GoesOn
    }

    /// Has cards leave one hand: for another, up to the size that knocks its holder out, or else for the discards.
    #[inline(always)]
    fn send_cards(
        &mut self,
        layout: &Layout,
        lane: usize,
        errand: u8,
        from: Seat,
        to: Option<Seat>,
        cards: u8,
    ) -> Turn {
        self.rare.receiver[lane] = to.map_or(DISCARDS, |seat| seat as u8);
        self.rare.receiving_place[lane] = to.map_or(DISCARDS, |seat| self.places[seat][lane]);
        let room = to.map_or(u8::MAX, |seat| layout.full_hand - self.held[seat][lane]);
        self.send(lane, errand, from, cards.min(room))
    }

    #[inline(always)]
    fn settle_challenge(&mut self, layout: &Layout, lane: usize, percent: u8) -> Turn {
        self.task[lane] = task::BEGIN_TURN;
        if percent >= self.bot_in(layout, lane).challenge_percent() {
            self.rare.suspicion[lane] = 0;
            return Turn::GoesOn;
        }
        self.rare.notes[lane].counts.challenges += 1;
        if self.rare.suspicion[lane] == suspicion::HONEST {
            self.rare.suspicion[lane] = suspicion::PROVED_HONEST;
            self.owed[lane] += FALSE_CHALLENGE_FINE as u8;
            return Turn::GoesOn;
        }
        let (cheat, cards) = (self.rare.suspect[lane], std::mem::take(&mut self.owed[lane]));
        (self.rare.suspicion[lane], self.depth[lane]) = (suspicion::PROVED_CHEAT, 0);
        self.rare.receiver[lane] = self.seat[lane];
        self.send(lane, errand::DRAW_AS_CHEAT, cheat.into(), cards)
    }

    /// The cheat has drawn. The challenger's seat was kept as the `receiver`.
    #[inline(always)]
    fn return_to_challenger(&mut self, layout: &Layout, lane: usize) -> Turn {
        self.knock_out_if_full(layout, lane, self.seat_in(lane));
        (self.seat[lane], self.task[lane]) = (self.rare.receiver[lane], task::BEGIN_TURN);
        if self.rare.players_in[lane] == 1 {
            self.counters.turns[lane] += 1;
            self.task[lane] = task::WON;
        }
        Turn::GoesOn
    }

    #[inline(always)]
    pub fn add_misses(&mut self, lane: usize, seat: Seat, turns: u8) {
        self.rare.notes[lane].ring.add_misses(seat, turns.into());
        self.rare.show_misses(lane);
    }

    /// Gives the turn to the next seat, past several skips or past turns to miss.
    #[inline(always)]
    pub fn move_on(&mut self, lane: usize, skips: u8) {
        let ring = &mut self.rare.notes[lane].ring;
        ring.is_reversed = self.step[lane] != 1;
        self.seat[lane] = ring.move_on(self.seat[lane].into(), skips.into(), &mut ()) as u8;
        self.rare.show_misses(lane);
    }

    /// Discards the player's other cards of a suit. Returns whether that empties the hand.
    #[inline(always)]
    pub fn shed_suit(&mut self, layout: &Layout, lane: usize, suit: u8) -> bool {
        let seat = self.seat_in(lane);
        let mut cards = 0;
        for run in (usize::from(suit)..layout.runs.len()).step_by(layout.rules.deck.suits.len()) {
            cards +=
                self.cards.discard(lane, run, self.places[seat][lane], layout.suited.members).count_ones()
                    as u8;
        }
        self.discarded[lane] += cards;
        self.held[seat][lane] -= cards;
        self.rare.notes[lane].shed_cards += u32::from(cards);
        self.held[seat][lane] == 0
    }

    #[inline(always)]
    pub fn knock_out_if_full(&mut self, layout: &Layout, lane: usize, seat: Seat) {
        if self.held[seat][lane] == layout.full_hand {
            self.knock_out(layout, lane, seat);
        }
    }

    #[inline(always)]
    fn knock_out(&mut self, layout: &Layout, lane: usize, seat: Seat) {
        let mut points = 0;
        for run in 0..layout.runs.len() {
            points += layout.points.of::<W>(self.cards.discard(lane, run, self.places[seat][lane], u32::MAX));
        }
        self.discarded[lane] += self.held[seat][lane];
        self.rare.notes[lane].points_held[seat] = points;
        self.rare.notes[lane].counts.players_out += 1;
        self.remove(layout, lane, seat);
    }

    /// With `play-on`: the player has emptied their hand.
    #[inline(always)]
    pub fn leave(&mut self, layout: &Layout, lane: usize) {
        let seat = self.seat_in(lane);
        if self.rare.notes[lane].winner.is_none() {
            self.note_points(layout, lane);
            let notes = &mut self.rare.notes[lane];
            notes.winner = Some(seat);
            notes.turns_to_win = notes.carried_turns + u32::from(self.counters.turns[lane]);
        }
        self.remove(layout, lane, seat);
    }

    /// Notes the points in the hands. Unless each player scores their own, they are all put down to the first seat.
    #[inline(always)]
    fn note_points(&mut self, layout: &Layout, lane: usize) {
        match layout.rules.scoring {
            Scoring::Winner => self.rare.notes[lane].points_held[0] = self.points_in_all_hands(layout, lane),
            Scoring::Own => {
                let mut points = self.rare.notes[lane].points_held;
                self.count_points_by_seat(layout, lane, &mut points);
                self.rare.notes[lane].points_held = points;
            }
        }
    }

    #[inline(always)]
    fn remove(&mut self, layout: &Layout, lane: usize, seat: Seat) {
        self.held[seat][lane] = OUT;
        self.rare.notes[lane].ring.remove(seat);
        self.rare.show_ring(lane, layout.rules.players);
        if self.rare.suspect[lane] == seat as u8 && self.rare.suspicion[lane] != suspicion::PROVED_CHEAT {
            self.rare.suspicion[lane] = 0;
        }
    }

    #[inline(always)]
    fn swap_hands(&mut self, lane: usize, one: Seat, other: Seat) {
        for values in [&mut self.held, &mut self.places] {
            (values[one][lane], values[other][lane]) = (values[other][lane], values[one][lane]);
        }
    }

    #[inline(always)]
    fn rotate_hands(&mut self, layout: &Layout, lane: usize) {
        let mut hands = [[0; 2]; MAX_SEATS];
        for (seat, hand) in hands.iter_mut().enumerate().take(layout.rules.players) {
            *hand = [self.held[seat][lane], self.places[seat][lane]];
        }
        self.rare.notes[lane].ring.rotate(&mut hands);
        for (seat, hand) in hands.into_iter().enumerate().take(layout.rules.players) {
            [self.held[seat][lane], self.places[seat][lane]] = hand;
        }
    }

    /// Counting from 0, and from the seat after the player's number.
    #[inline(always)]
    fn nth_rival(&self, lane: usize, n: u8) -> Seat {
        let seats_in = self.rare.notes[lane].ring.seats_in;
        (0..=n).fold(self.seat_in(lane), |seat, _| seats_in.above(seat))
    }

    #[inline(always)]
    pub fn seat_in(&self, lane: usize) -> Seat {
        self.seat[lane].into()
    }

    #[inline(always)]
    fn bot_in<'a>(&self, layout: &'a Layout, lane: usize) -> &'a Style {
        &layout.rules.bots[layout.rules.player_at(self.starter[lane].into(), self.seat_in(lane))].style
    }

    /// Has the referee go on in the lanes whose last card needs it, and in those that have finished an errand.
    /// Returns the lanes whose turn is over.
    #[inline(always)]
    pub fn call_referee(
        &mut self,
        layout: &Layout,
        after_card: Mask<S>,
        after_errand: Mask<S>,
        n: Bytes<S>,
    ) -> Mask<S> {
        self.each(
            after_card,
            #[inline(always)]
            |games, lane| games.after_last_card(layout, lane) == Turn::IsOver,
        ) | self.each(
            after_errand,
            #[inline(always)]
            |games, lane| games.after_errand(layout, lane, n[lane]) == Turn::IsOver,
        )
    }
}
