//! Chooses the vector instructions at run time, and compiles the steps once for each kind.

use fearless_simd::{Level, Simd};

use super::{extras::Extras, games::Games, layout::Layout, rng::LaneRng, vector::NARROW};

/// Steps between two refills. Fewer would refill too often, and more would leave finished lanes idle.
pub const ROUND: usize = 6;

/// Vector instructions that can look up a table, which the lanes cannot do without.
#[derive(Clone, Copy)]
pub struct Vectors {
    pub(super) level: Level,
    pub name: &'static str,
}

impl Vectors {
    pub fn of(level: Level) -> Option<Self> {
        let name = match level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => Some("128 lanes of AVX-512"),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => Some("64 lanes of AVX2"),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2(_) => Some("32 lanes of SSE4.2"),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => Some("32 lanes of NEON"),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => Some("32 lanes of SIMD128"),
            _ => None,
        };
        name.map(|name| Self { level, name })
    }
}

/// Evaluates an expression with the token of some [`Vectors`]. `fearless_simd::dispatch!` would also compile it
/// for the levels that are never used.
macro_rules! on_vectors {
    ($vectors:expr, $simd:ident => $work:expr) => {
        match $vectors.level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => $work,
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => $work,
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Sse4_2($simd) => $work,
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => $work,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            fearless_simd::Level::WasmSimd128($simd) => $work,
            // This arm never runs. Without it, the lanes would be unused code on a target that has no vectors.
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
            fearless_simd::Level::Fallback($simd) => $work,
            _ => unreachable!("other levels make no `Vectors`"),
        }
    };
}

pub(super) use on_vectors;

#[inline(never)]
pub fn play_round<S: Simd, const W: usize>(games: &mut Games<S, W>, rng: &mut LaneRng<S>, layout: &Layout) {
    // Wide decks are few, and nearly all have extras.
    if W == NARROW && layout.extras == Extras::NONE {
        games.simd.vectorize(
            #[inline(always)]
            || steps(games, rng, layout, Extras::NONE),
        );
    } else if W == NARROW && layout.extras == layout.extras.common() {
        games.simd.vectorize(
            #[inline(always)]
            || steps(games, rng, layout, layout.extras.common()),
        );
    } else {
        games.simd.vectorize(
            #[inline(always)]
            || steps(games, rng, layout, layout.extras),
        );
    }
}

#[inline(always)]
fn steps<S: Simd, const W: usize>(
    games: &mut Games<S, W>,
    rng: &mut LaneRng<S>,
    layout: &Layout,
    extras: Extras,
) {
    let numbers: [_; ROUND / 2] = [rng.next_two(), rng.next_two(), rng.next_two()];
    for numbers in numbers.as_flattened() {
        games.step(layout, extras, numbers);
    }
}
