//! Shed in vector lanes: a byte lane is a game, and every step moves one card in every lane.
//!
//! ```text
//! until every game of the batch is played:
//!     enter the games that are over, and start new ones in their lanes        ledger.rs
//!     four times, in all lanes at once:                                       step.rs
//!         read the hand of the player to move, and see whether a card is legal      plan.rs
//!         list the legal cards, or else the pack                              cards.rs
//!         draw a number n below their count                                   rng.rs
//!         move the nth card, apply its powers, and move on if the turn is over
//! ```
//!
//! A deal and a penalty are cards still to be drawn, and a request is a step that picks a name. So one count,
//! one random number and one search serve every lane, whatever its game is doing, and no branch depends
//! on a card. Each game is the very one that the [`state`](super::state) plays from the same seed.

mod bot_tables;
mod bots;
mod cards;
mod games;
mod kinds;
mod layout;
mod ledger;
mod plan;
mod rng;
mod step;
mod vector;

use std::sync::Arc;

use fearless_simd::{Level, Simd};
use games::{Games, task};
pub use layout::Layout;
use ledger::Ledger;
use rng::LaneRng;
use vector::Bytes;

use super::CompiledRules;
use crate::sim::Batch;

/// Steps between two refills. Fewer would refill too often, and more would leave finished lanes idle.
const ROUND: usize = 4;
/// Rounds after which a counter, which is a byte, could be full.
const ROUNDS_PER_CARRY: usize = 254 / ROUND;
/// With fewer games left than this, the state finishes them sooner.
const FEWEST_GAMES: u32 = 6;

/// Vector instructions that can look up a table, which the lanes cannot do without.
#[derive(Clone, Copy)]
pub struct Vectors(Level);

impl Vectors {
    pub fn of(level: Level) -> Option<Self> {
        Self(level).try_name().map(|_| Self(level))
    }

    pub fn name(self) -> &'static str {
        self.try_name().unwrap_or_default()
    }

    fn try_name(self) -> Option<&'static str> {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => Some("64 lanes of AVX-512"),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => Some("32 lanes of AVX2"),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2(_) => Some("16 lanes of SSE4.2"),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => Some("16 lanes of NEON"),
            _ => None,
        }
    }

    pub fn play(self, compiled: &Arc<CompiledRules>, layout: &Layout, batch: &mut Batch) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => play(simd, compiled, layout, batch),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => play(simd, compiled, layout, batch),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2(simd) => play(simd, compiled, layout, batch),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(simd) => play(simd, compiled, layout, batch),
            _ => unreachable!("other levels make no `Vectors`"),
        }
    }
}

fn play<S: Simd>(simd: S, compiled: &Arc<CompiledRules>, layout: &Layout, batch: &mut Batch) {
    let (mut games, mut rng) = (Games::new(simd, layout), LaneRng::new(simd));
    let mut ledger = Ledger::new(layout, compiled, batch);
    for round in 1.. {
        let is_full = simd.vectorize(
            #[inline(always)]
            || ledger.refill(&mut games, &mut rng),
        );
        if !is_full {
            let playing = Bytes::<S>::LANES as u32 - games.task.is(task::NONE).bits().count_ones();
            match playing {
                0 => break,
                1..FEWEST_GAMES => ledger.hand_over(&mut games),
                _ => {}
            }
        }
        simd.vectorize(
            #[inline(always)]
            || play_round(&mut games, &mut rng, layout),
        );
        if round % ROUNDS_PER_CARRY == 0 {
            ledger.carry(&mut games);
        }
    }
    ledger.carry(&mut games);
}

#[inline(always)]
fn play_round<S: Simd>(games: &mut Games<S>, rng: &mut LaneRng<S>, layout: &Layout) {
    let numbers: [_; ROUND / 2] = [rng.next_two(), rng.next_two()];
    for numbers in numbers.as_flattened() {
        games.step(layout, numbers);
    }
}
