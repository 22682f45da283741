//! Finds the very cards that win each game. That takes a little longer than counting winners, and allows for what
//! the count cannot: compound prizes, second and later winners, and games with different numbers of cards in play.

use fearless_simd::{Simd, dispatch, prelude::*, u32x8};

use super::{
    Kernel, LEAD, bound, compound,
    lanes::{LANES, OCTET},
    shuffle::{Time, tick_of},
    sieve::octets_of,
    standings::Scoreboard,
};

/// The earliest win so far in each game, and the cards that share it.
pub struct Contest {
    times: [Time; LANES],
    /// A player's cards stand together.
    pub cards: Vec<Vec<u32>>,
    /// How many cards, from the first, are in play.
    in_play: [u32; LANES],
    /// When play begins. A card that is complete before then counts as completed at that time.
    begins: [Time; LANES],
    /// The time of the win before. A card that was complete by then cannot win again.
    taken: [Time; LANES],
}

impl Contest {
    pub fn new() -> Self {
        let zeros = [0; LANES];
        Self { times: zeros, cards: vec![Vec::new(); LANES], in_play: zeros, begins: zeros, taken: zeros }
    }
}

impl Scoreboard for Contest {
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, octet: usize, card: usize, _: u32, time: u32x8<S>) {
        let (first, card) = (octet * OCTET % LANES, card as u32);
        let (best, in_play) = (of_octet(simd, &self.times, first), of_octet(simd, &self.in_play, first));
        let time = time.max(of_octet(simd, &self.begins, first));
        let counts =
            time.simd_le(best) & time.simd_gt(of_octet(simd, &self.taken, first)) & in_play.simd_gt(card);
        let (mut games, time) = (counts.to_bitmask(), time.to_array());
        while games != 0 {
            let place = games.trailing_zeros() as usize % OCTET;
            let (best, cards) = (&mut self.times[first + place], &mut self.cards[first + place]);
            if std::mem::replace(best, time[place]) > time[place] {
                cards.clear();
            }
            // Two lines of one card can be completed by one ball.
            if cards.last() != Some(&card) {
                cards.push(card);
            }
            games &= games - 1;
        }
    }
}

#[inline(always)]
fn of_octet<S: Simd>(simd: S, values: &[u32; LANES], first: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &values[first..][..OCTET])
}

impl Kernel<'_> {
    /// Plays for a prize on the last shuffle, in as many games as `in_play` has numbers of cards for. Returns the
    /// round in which each game ends, and its winning cards. A game with no winner ends when the balls do.
    pub fn claims(&mut self, prize: usize, in_play: &[u32]) -> ([u32; LANES], &[Vec<u32>]) {
        let (contest, pace) = (&mut self.contest, self.rules.pace);
        (contest.in_play, contest.taken) = ([0; LANES], [0; LANES]);
        contest.in_play[..in_play.len()].copy_from_slice(in_play);
        for game in (0..in_play.len()).filter(|_| pace.precalled > 0) {
            contest.begins[game] = self.draw.time_of_call(pace.precalled, game);
        }
        for nth in 1..=self.rules.prizes[prize].nth {
            self.contest.times = [Time::MAX; LANES];
            self.contest.cards.iter_mut().for_each(Vec::clear);
            // The first cards give a bound only if every game has them, and nothing else holds their wins back.
            let may_lead = nth == 1 && pace.precalled == 0 && self.prizes[prize].is_simple();
            let most_lead = in_play.iter().min().filter(|_| may_lead).map(|&cards| cards as usize);
            dispatch!(self.level, simd => self.hold_contest(simd, prize, most_lead));
            self.contest.taken = self.contest.times;
        }
        let calls = self.draw.calls(self.level, &self.contest.times);
        (calls.map(|calls| pace.round(calls)), &self.contest.cards[..in_play.len()])
    }

    #[inline(always)]
    fn hold_contest<S: Simd>(&mut self, simd: S, prize: usize, most_lead: Option<usize>) {
        let Self { board, prizes, draw, sieve, contest, .. } = self;
        let (compiled, mut earliest) = (&mut prizes[prize], Vec::new());
        let (mut lead, mut bound) = (1, [u8::MAX; LANES]);
        if let Some(most) = most_lead {
            lead = LEAD.div_ceil(if compiled.needed == 1 { compiled.groups_per_card } else { 1 }).min(most);
            bound = bound::won_by(simd, draw.times().ticks, compiled.chunk(board, 0..lead));
        }
        for stage in board.stages(lead) {
            let mut open = [0; LANES];
            for game in 0..LANES {
                bound[game] = bound[game].min(tick_of(contest.times[game]));
                // Next to nothing passes in a game whose cards have all been seen.
                open[game] = if contest.in_play[game] > stage.start as u32 { bound[game] } else { 0 };
            }
            sieve.close_at(simd, draw, &open);
            if compiled.is_simple() && most_lead.is_some() {
                sieve.sift_cards(simd, draw.times(), board, compiled, stage, contest);
                continue;
            }
            for cards in compiled.chunks(stage) {
                for (number, card) in cards.clone().zip(compiled.chunk(board, cards).cards()) {
                    let mut octets = octets_of(compound::passes(simd, sieve, card));
                    while octets != 0 {
                        let octet = octets.trailing_zeros() as usize;
                        let time = compound::completed_at(simd, draw.times(), card, octet, &mut earliest);
                        contest.enter(simd, octet, number, 0, time);
                        octets &= octets - 1;
                    }
                }
            }
        }
    }
}
