//! Shed in vector lanes: a byte lane is a game, and every step moves one card in every lane.
//!
//! ```text
//! until every game of the batch is played:
//!     enter the games that are over, and start new ones in their lanes        ledger.rs
//!     six times, in all lanes at once:                                        step.rs
//!         read the hand of the player to move, and see whether a card is legal      plan.rs
//!         list the legal cards, or else the pack                              cards.rs
//!         draw a number n below their count                                   rng.rs
//!         move the nth card, apply its powers, and move on if the turn is over
//! ```
//!
//! A deal and a penalty are cards still to be drawn, and a request is a step that picks a name. So one count,
//! one random number and one search serve every lane, whatever its game is doing, and no branch depends
//! on a card. Each game is the very one that the [`state`](super::state) plays from the same seed.
//!
//! A step leaves out `jump_in.rs`, `trades.rs`, `detail.rs` and `rare_step.rs` unless the rules need them: see `extras.rs`.
//! For effects and other irregular rules, it hands single lanes to `referee.rs`, which only decides what they do next.

mod bot_tables;
mod bots;
mod cards;
mod detail;
mod detail_counters;
mod dispatch;
mod extras;
mod fit;
mod games;
mod jump_in;
mod kinds;
mod layout;
mod ledger;
mod piles;
mod plan;
mod playouts;
mod rare;
mod rare_step;
mod referee;
mod rng;
mod step;
mod trades;
pub mod vector;

pub use dispatch::Vectors;
use dispatch::{ROUND, on_vectors, play_round};
use fearless_simd::Simd;
use games::{Games, task};
pub use layout::Layout;
use ledger::Ledger;
pub use playouts::PlayoutLanes;
use rng::LaneRng;
use vector::{Bytes, NARROW, WIDE};

use oddsmith_core::{
    error::Result,
    sim::{Batch, StopFlag},
};

/// Rounds after which a counter, which is a byte, could be full if it was less than half full before.
const ROUNDS_PER_CARRY: usize = 127 / ROUND;
/// With fewer games left than this, the state finishes them sooner.
const FEWEST_GAMES: u32 = 6;
/// The last games get this many rounds on the lanes all the same. Most end by then, and the state would start them anew.
const ROUNDS_FOR_THE_LAST: u32 = 128;

/// Plays every game of a batch.
pub fn play_batch(vectors: Vectors, layout: &Layout, batch: &mut Batch, stop: &StopFlag) -> Result<()> {
    on_vectors!(vectors, simd => match layout.is_wide() {
        true => play::<_, WIDE>(simd, layout, batch, stop),
        false => play::<_, NARROW>(simd, layout, batch, stop),
    })
}

fn play<S: Simd, const W: usize>(simd: S, layout: &Layout, batch: &mut Batch, stop: &StopFlag) -> Result<()> {
    let (mut games, mut rng) = (Games::<S, W>::new(simd, layout), LaneRng::new(simd));
    let mut ledger = Ledger::new(layout, batch);
    let mut rounds_left = ROUNDS_FOR_THE_LAST;
    for round in 1.. {
        let is_full = simd.vectorize(
            #[inline(always)]
            || ledger.refill(&mut games, &mut rng),
        );
        if !is_full {
            let playing = Bytes::<S>::LANES as u32 - games.task.is(task::NONE).bits().count_ones();
            match playing {
                0 => break,
                1..FEWEST_GAMES if rounds_left > 0 => rounds_left -= 1,
                1..FEWEST_GAMES => ledger.hand_over(&mut games, stop)?,
                _ => {}
            }
        }
        play_round(&mut games, &mut rng, layout);
        if round % ROUNDS_PER_CARRY == 0 {
            stop.check()?;
            simd.vectorize(
                #[inline(always)]
                || ledger.carry(&mut games),
            );
        }
    }
    ledger.close(&mut games);
    Ok(())
}
