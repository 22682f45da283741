//! A search's playouts on the lanes: each lane starts from a table of the state, and not from a deal.

use fearless_simd::{Level, Simd};

use super::{
    cards::DISCARDS,
    dispatch::{Vectors, on_vectors, play_round},
    games::{Games, saturated, task},
    layout::{Layout, power},
    rare::{NOBODY, Notes, OUT, errand, suspicion},
    rng::LaneRng,
    vector::{MAX_LANES, NARROW, WIDE, each_lane},
};
use crate::{
    card_set::CardSet,
    rules::ShedRules,
    seat::Seats,
    state::{Playout, PlayoutEnd, Table},
};

pub struct PlayoutLanes {
    vectors: Vectors,
    layout: Layout,
    runs: Vec<RunOfDeck>,
}

/// Turns a run's stretch of a set of cards into a set of kinds.
struct RunOfDeck {
    first_card: usize,
    /// For each byte of the cards from the first, by its value.
    kinds: [[u32; 256]; WIDE],
}

impl PlayoutLanes {
    /// `None` if the lanes do not take these rules, or the CPU has none.
    pub fn new(rules: &ShedRules, level: Level) -> Option<Self> {
        let (vectors, layout, deck) = (Vectors::of(level)?, Layout::new(rules)?, &rules.deck);
        let run = |run: usize| {
            let cards = Vec::from_iter(deck.cards().filter(|&card| deck.run_of(card) == run));
            let kind_bit =
                |offset: usize| cards.get(offset).map_or(0, |&card| 1 << layout.kinds.of_card(card));
            let kinds = |byte: usize| {
                std::array::from_fn(|bits| each_lane((bits << (8 * byte)) as u128).map(kind_bit).sum())
            };
            RunOfDeck {
                first_card: cards.first().map_or(0, |card| card.0.into()),
                kinds: std::array::from_fn(kinds),
            }
        };
        Some(Self { vectors, runs: (0..layout.runs.len()).map(run).collect(), layout })
    }

    /// Plays each for at most so many turns. One that is over already, or that nobody wins, is left to the state. All must
    /// have the same goal.
    pub fn finish(&self, playouts: &[Playout], turns: u8) -> Vec<Option<PlayoutEnd>> {
        on_vectors!(self.vectors, simd => match self.layout.is_wide() {
            true => self.finish_on::<_, WIDE>(simd, playouts, turns),
            false => self.finish_on::<_, NARROW>(simd, playouts, turns),
        })
    }

    fn finish_on<S: Simd, const W: usize>(
        &self,
        simd: S,
        playouts: &[Playout],
        turns: u8,
    ) -> Vec<Option<PlayoutEnd>> {
        let (mut games, mut rng) = (Games::<S, W>::new(simd, &self.layout), LaneRng::new(simd));
        games.stops_at_win = playouts.iter().all(|playout| !playout.is_for_places);
        let (mut ends, mut in_lane) = (vec![None; playouts.len()], [0; MAX_LANES]);
        let mut waiting = playouts.iter().enumerate().filter(|(_, playout)| self.can_take(playout));
        loop {
            let is_busy = simd.vectorize(
                #[inline(always)]
                || {
                    for lane in each_lane(games.task.at_most(task::UNFINISHED).bits()) {
                        if games.task[lane] != task::NONE {
                            ends[in_lane[lane]] = self.end_of(&games, lane, &playouts[in_lane[lane]], turns);
                            games.task[lane] = task::NONE;
                        }
                        let Some((index, playout)) = waiting.next() else { continue };
                        self.load(&mut games, lane, playout, turns);
                        rng.seed(lane, playout.luck.words);
                        in_lane[lane] = index;
                    }
                    (!games.task.is(task::NONE)).any()
                },
            );
            if !is_busy {
                return ends;
            }
            play_round(&mut games, &mut rng, &self.layout);
            games.counters.rare_penalties.clear();
        }
    }

    fn can_take(&self, playout: &Playout) -> bool {
        let (table, layout) = (&playout.table, &self.layout);
        !playout.is_over()
            && table.penalty.cards <= layout.most_owed.into()
            && table.skips <= layout.most_skips.into()
    }

    /// The table has begun its turn already, and the lane will begin it again.
    #[inline(always)]
    fn load<S: Simd, const W: usize>(
        &self,
        games: &mut Games<S, W>,
        lane: usize,
        Playout { table, .. }: &Playout,
        turns: u8,
    ) {
        let rules = &self.layout.rules;
        let (hands, pack) = (&table.hands[..rules.players], table.pack.cards());
        for bit in 0..games.cards.planes_in_use() {
            // The discards, and with them the cards that the deck lacks, are whatever is nowhere else.
            let is_set_in_discards = DISCARDS >> bit & 1 == 1;
            let mut differing = if is_set_in_discards { CardSet::EMPTY } else { pack };
            for (seat, &hand) in hands.iter().enumerate() {
                differing =
                    if (seat >> bit & 1 == 1) != is_set_in_discards { differing | hand } else { differing };
            }
            for (index, run) in self.runs.iter().enumerate() {
                let kinds = run.kinds_of::<W>(differing);
                games.cards.set_plane(index, bit, lane, if is_set_in_discards { !kinds } else { kinds });
            }
        }
        games.held.iter_mut().zip(hands).for_each(|(held, hand)| held[lane] = hand.len() as u8);
        if self.layout.extras.trades {
            (0..).zip(&mut games.places).for_each(|(seat, place)| place[lane] = seat);
        }
        (games.in_pack[lane], games.discarded[lane]) = (table.pack.len() as u8, table.discards.len() as u8);
        (games.top.run[lane], games.top.kind.0[lane]) =
            (rules.deck.run_of(table.top) as u8, self.layout.kinds.of_card(table.top));
        (games.seat[lane], games.step[lane], games.skips[lane]) = (
            table.seat as u8,
            if table.ring.is_reversed { rules.players as u8 - 1 } else { 1 },
            table.skips as u8,
        );
        (games.owed[lane], games.depth[lane]) = (table.penalty.cards as u8, table.penalty.depth as u8);
        games.request[lane] = table.request.map_or(0, |request| power::of_request(request.kind));
        games.named[lane] = table.request.map_or(0, |request| request.named);
        (games.passes[lane], games.counters.turns[lane]) = (table.passes.saturating_sub(1) as u8, 0);
        games.turn_limit[lane] = turns.min(saturated(rules.max_turns + 1 - table.turns));
        (games.task[lane], games.whim[lane]) = (task::BEGIN_TURN, 0);
        if self.layout.extras.refereed {
            self.load_rare(games, lane, table);
        }
    }

    #[inline(always)]
    fn load_rare<S: Simd, const W: usize>(&self, games: &mut Games<S, W>, lane: usize, table: &Table) {
        let (rules, rare) = (&self.layout.rules, &mut games.rare);
        rare.notes[lane] =
            Notes { ring: table.ring.clone(), winner: table.winner, ..Notes::new(rules.players) };
        rare.show_ring(lane, rules.players);
        (0..rules.players)
            .filter(|&seat| !table.ring.has(seat))
            .for_each(|seat| games.held[seat][lane] = OUT);
        (rare.sent_to[lane], rare.suspicion[lane]) = (NOBODY, 0);
        if let Some(suspect) = table.suspect {
            rare.suspicion[lane] = if suspect.has_cheated { suspicion::CHEAT } else { suspicion::HONEST };
            rare.suspect[lane] = suspect.seat as u8;
            (games.task[lane], rare.errand[lane]) = (task::ERRAND, errand::CHALLENGE);
        }
        rare.roulette_waits.set_lane(lane, table.roulette_waits);
        if table.roulette_waits {
            games.task[lane] = if rules.greedy.bluff > 0 { task::TOSS } else { task::REQUEST };
            (games.request[lane], games.counters.turns[lane]) = (power::SUIT_REQUEST, 1);
        }
    }

    #[inline(always)]
    fn end_of<S: Simd, const W: usize>(
        &self,
        games: &Games<S, W>,
        lane: usize,
        playout: &Playout,
        turns: u8,
    ) -> Option<PlayoutEnd> {
        let rules = &self.layout.rules;
        if games.task[lane] == task::WON {
            let seat = Seats::only(games.seat_in(lane));
            return Some(PlayoutEnd::Over(if playout.is_for_places { Seats(!seat.0) } else { seat }));
        }
        let could_go_on = games.passes[lane] <= games.rare.players_in[lane]
            && playout.table.turns + u32::from(turns) <= rules.max_turns
            && !games.has_outgrown_a_byte(&self.layout, lane);
        let held = |seat: usize| {
            games.held.get(seat).map(|held| held[lane]).filter(|&cards| cards != OUT).unwrap_or(0)
        };
        could_go_on.then(|| PlayoutEnd::Cut(std::array::from_fn(held)))
    }
}

impl RunOfDeck {
    #[inline(always)]
    fn kinds_of<const W: usize>(&self, cards: CardSet) -> u32 {
        let word = |index: usize| u128::from(cards.0[index % cards.0.len()]);
        let stretch =
            (word(self.first_card / 64) | word(self.first_card / 64 + 1) << 64) >> (self.first_card % 64);
        (0..W).map(|byte| self.kinds[byte][usize::from(stretch.to_le_bytes()[byte])]).sum()
    }
}
