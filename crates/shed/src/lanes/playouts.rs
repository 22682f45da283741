//! A search's playouts on the lanes: each lane starts from a table of the state, and not from a deal.

use fearless_simd::{Level, Simd};

use super::{
    cards::DISCARDS,
    dispatch::{Vectors, on_vectors, play_round},
    games::{Games, saturated, task},
    kinds::{Kinds, kind_of},
    layout::{Layout, power},
    rng::LaneRng,
    vector::{MAX_LANES, each_lane},
};
use crate::{
    action::Phase,
    card_set::CardSet,
    rules::ShedRules,
    seat::Seats,
    state::{Playout, PlayoutEnd},
};

pub struct PlayoutLanes {
    vectors: Vectors,
    layout: Layout,
    runs: Vec<RunOfDeck>,
    /// By card: its run and its kind.
    places: Vec<[u8; 2]>,
}

/// Turns a run's stretch of a set of cards into a set of kinds.
struct RunOfDeck {
    first_card: usize,
    /// For each half of the sixteen cards from the first, by its value.
    kinds: [[u16; 256]; 2],
}

impl PlayoutLanes {
    /// `None` if the lanes do not take these rules, or the CPU has none.
    pub fn new(rules: &ShedRules, level: Level) -> Option<Self> {
        // A playout that ends just as someone jumps in is broken off after their card, which the lanes cannot do.
        let (vectors, layout) = (Vectors::of(level)?, Layout::new(rules).filter(|_| !rules.jump_in)?);
        let (deck, kinds) = (&rules.deck, Kinds::of(&rules.deck));
        let kind = |card| kinds.bits(|kind| kind == kind_of(deck.face(card))).trailing_zeros() as u8;
        let places: Vec<[u8; 2]> = deck.cards().map(|card| [deck.run_of(card) as u8, kind(card)]).collect();
        let run = |run: usize| {
            let first_card = places.partition_point(|place| usize::from(place[0]) < run);
            let of_run =
                |offset: usize| places.get(first_card + offset).filter(|place| usize::from(place[0]) == run);
            let kinds =
                |cards: usize| each_lane(cards as u128).filter_map(of_run).map(|place| 1 << place[1]).sum();
            RunOfDeck {
                first_card,
                kinds: [0, 8].map(|shift| std::array::from_fn(|byte| kinds(byte << shift))),
            }
        };
        Some(Self { vectors, runs: (0..layout.runs.len()).map(run).collect(), layout, places })
    }

    /// Plays each for at most so many turns. One that is over already, or that nobody wins, is left to the state.
    pub fn finish(&self, playouts: &[Playout], turns: u8) -> Vec<Option<PlayoutEnd>> {
        on_vectors!(self.vectors, simd => self.finish_on(simd, playouts, turns))
    }

    fn finish_on<S: Simd>(&self, simd: S, playouts: &[Playout], turns: u8) -> Vec<Option<PlayoutEnd>> {
        let (mut games, mut rng) = (Games::new(simd, &self.layout), LaneRng::new(simd));
        let (mut ends, mut in_lane) = (vec![None; playouts.len()], [0; MAX_LANES]);
        let mut waiting =
            playouts.iter().enumerate().filter(|(_, playout)| playout.table.phase != Phase::Over);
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

    /// The table has begun its turn already, and the lane will begin it again.
    #[inline(always)]
    fn load<S: Simd>(&self, games: &mut Games<S>, lane: usize, Playout { table, .. }: &Playout, turns: u8) {
        let (rules, [top_run, top_kind]) = (&self.layout.rules, self.places[usize::from(table.top.0)]);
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
                let kinds = run.kinds_of(differing);
                games.cards.set_plane(index, bit, lane, if is_set_in_discards { !kinds } else { kinds });
            }
        }
        games.held.iter_mut().zip(hands).for_each(|(held, hand)| held[lane] = hand.len() as u8);
        if self.layout.extras.trades {
            (0..).zip(&mut games.places).for_each(|(seat, place)| place[lane] = seat);
        }
        (games.in_pack[lane], games.discarded[lane]) = (table.pack.len() as u8, table.discards.len() as u8);
        (games.top.run[lane], games.top.kind[lane]) = (top_run, top_kind);
        (games.seat[lane], games.step[lane], games.skips[lane]) =
            (table.seat as u8, if table.ring.is_reversed { rules.players as u8 - 1 } else { 1 }, 0);
        (games.owed[lane], games.depth[lane]) = (table.penalty.cards as u8, table.penalty.depth as u8);
        games.request[lane] = table.request.map_or(0, |request| power::of_request(request.kind));
        games.named[lane] = table.request.map_or(0, |request| request.named);
        (games.passes[lane], games.counters.turns[lane]) = (table.passes as u8 - 1, 0);
        games.turn_limit[lane] = turns.min(saturated(rules.max_turns + 1 - table.turns));
        games.task[lane] = task::BEGIN_TURN;
    }

    #[inline(always)]
    fn end_of<S: Simd>(
        &self,
        games: &Games<S>,
        lane: usize,
        playout: &Playout,
        turns: u8,
    ) -> Option<PlayoutEnd> {
        let rules = &self.layout.rules;
        if games.task[lane] == task::WON {
            return Some(PlayoutEnd::Over(Seats::only(games.seat[lane].into())));
        }
        let could_go_on = usize::from(games.passes[lane]) <= rules.players
            && playout.table.turns + u32::from(turns) <= rules.max_turns;
        could_go_on.then(|| {
            PlayoutEnd::Cut(std::array::from_fn(|seat| games.held.get(seat).map_or(0, |held| held[lane])))
        })
    }
}

impl RunOfDeck {
    #[inline(always)]
    fn kinds_of(&self, cards: CardSet) -> u16 {
        let word = |index: usize| u128::from(cards.0[index % cards.0.len()]);
        let stretch =
            (word(self.first_card / 64) | word(self.first_card / 64 + 1) << 64) >> (self.first_card % 64);
        self.kinds[0][usize::from(stretch as u8)] | self.kinds[1][usize::from((stretch >> 8) as u8)]
    }
}
