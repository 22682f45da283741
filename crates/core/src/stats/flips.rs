//! The random sign flips of [`Gap`](super::Gap): how often chance alone gives as wide a gap.

use fearless_simd::{Level, Simd, dispatch, i16x32, prelude::*};

/// Enough for a p-value that survives adjustment among thousands of tests.
const MAX_FLIPS: u32 = 99_999;
/// Flipping stops once chance has matched the gap this often (Besag and Clifford, 1991).
const ENOUGH_MATCHES: u32 = 100;
const SMALLEST_P_VALUE: f64 = 1.0 / (MAX_FLIPS + 1) as f64;

/// The replicates are taken four at a time, and there are at most 64.
const FOURS: usize = 16;
/// The points of the curve that are screened at once.
const WIDTH: usize = 32;
/// The flips that are screened at once, so that a [`Screen`] stays in the cache meanwhile.
const FLIPS_AT_ONCE: usize = 128;

/// For each four replicates: the sum of their parts, for each choice of their signs.
type Sums = [[f64; 16]; FOURS];

/// The [`Sums`] of some points, scaled and rounded. They show quickly that most flips cannot match the gap.
struct Screen([[[i16; WIDTH]; 16]; FOURS]);

/// The chance that random signs make the sum of some point's parts reach `gap`, in either direction.
/// `signs` gives a fair bit for each part.
pub fn p_value(mut parts_by_point: Vec<Vec<f64>>, gap: f64, mut signs: impl FnMut() -> u64) -> f64 {
    // By Hoeffding's bound, flips carry a point that far with at most this chance.
    let most_chance = |parts: &Vec<f64>| {
        2.0 * (-gap * gap / (2.0 * parts.iter().map(|part| part * part).sum::<f64>())).exp()
    };
    if gap == 0.0 {
        return 1.0;
    } else if parts_by_point.iter().map(most_chance).sum::<f64>() < SMALLEST_P_VALUE {
        return SMALLEST_P_VALUE;
    }
    parts_by_point.retain(|parts| most_chance(parts) > 1e-10);

    let sums = Vec::from_iter(parts_by_point.iter().map(|parts| every_flip(parts)));
    let largest =
        parts_by_point.iter().map(|parts| parts.iter().map(|part| part.abs()).sum()).fold(gap, f64::max);
    let scale = 32_000.0 / largest;
    let screens = Vec::from_iter(sums.chunks(WIDTH).map(|sums| Screen::new(sums, scale)));
    // Rounding moves each of the sums of four by less than 1.
    let rounded_gap = (gap * scale) as i16 - FOURS as i16;

    let (mut flips, mut matches, level) = (0, 0, Level::new());
    loop {
        let batch: [u64; FLIPS_AT_ONCE] = std::array::from_fn(|_| signs());
        let mut is_match = [false; FLIPS_AT_ONCE];
        for (screen, sums) in screens.iter().zip(sums.chunks(WIDTH)) {
            let suspects = dispatch!(level, simd => screen.suspects(simd, &batch, rounded_gap));
            for flip in (0..FLIPS_AT_ONCE).filter(|&flip| suspects[flip] != 0) {
                let mut points =
                    sums.iter().enumerate().filter(|(point, _)| suspects[flip] >> point & 1 == 1);
                is_match[flip] =
                    is_match[flip] || points.any(|(_, sums)| flipped(sums, batch[flip]).abs() >= gap);
            }
        }
        for is_match in is_match {
            (flips, matches) = (flips + 1, matches + u32::from(is_match));
            if matches == ENOUGH_MATCHES {
                return f64::from(matches) / f64::from(flips);
            } else if flips == MAX_FLIPS {
                return f64::from(matches + 1) / f64::from(MAX_FLIPS + 1);
            }
        }
    }
}

impl Screen {
    fn new(points: &[Sums], scale: f64) -> Self {
        let mut screen = Self([[[0; WIDTH]; 16]; FOURS]);
        for (point, sums) in points.iter().enumerate() {
            for (rounded, sum) in screen.0.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                rounded[point] = (sum * scale) as i16;
            }
        }
        screen
    }

    /// For each flip, a bit for each point whose rounded sum reaches the gap.
    #[inline(always)]
    fn suspects<S: Simd>(&self, simd: S, batch: &[u64; FLIPS_AT_ONCE], gap: i16) -> [u64; FLIPS_AT_ONCE] {
        let (zero, mut suspects) = (i16x32::splat(simd, 0), [0; FLIPS_AT_ONCE]);
        for (points, signs) in suspects.iter_mut().zip(batch) {
            let mut sum = zero;
            for (four, sums) in self.0.iter().enumerate() {
                sum += i16x32::from_slice(simd, &sums[(signs >> (4 * four)) as usize % 16]);
            }
            *points = sum.max(zero - sum).simd_ge(gap).to_bitmask();
        }
        suspects
    }
}

fn every_flip(parts: &[f64]) -> Sums {
    let mut all = [[0.0; 16]; FOURS];
    for (sums, four) in all.iter_mut().zip(parts.chunks(4)) {
        for (replicate, part) in four.iter().enumerate() {
            for (signs, sum) in sums.iter_mut().enumerate() {
                *sum += if signs >> replicate & 1 == 1 { -part } else { *part };
            }
        }
    }
    all
}

fn flipped(sums: &Sums, signs: u64) -> f64 {
    sums.iter().enumerate().map(|(four, sums)| sums[(signs >> (4 * four)) as usize % 16]).sum()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    fn naive_p_value(parts_by_point: &[Vec<f64>], gap: f64, mut rng: Xoshiro256PlusPlus) -> f64 {
        let mut matches = 0;
        for flips in 1..=MAX_FLIPS {
            let signs = rng.next_u64();
            let flip = |(bit, part): (usize, &f64)| if signs >> bit & 1 == 1 { -part } else { *part };
            let reaches = |parts: &Vec<f64>| parts.iter().enumerate().map(flip).sum::<f64>().abs() >= gap;
            matches += u32::from(parts_by_point.iter().any(reaches));
            if matches == ENOUGH_MATCHES {
                return f64::from(matches) / f64::from(flips);
            }
        }
        f64::from(matches + 1) / f64::from(MAX_FLIPS + 1)
    }

    #[test]
    fn screening_finds_every_match_that_plain_sums_find() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (points, replicates, gap) in
            [(1, 9, 0.001), (5, 30, 7.0), (70, 64, 14.0), (33, 64, 19.0), (3, 64, 30.0)]
        {
            let mut parts = || Vec::from_iter((0..replicates).map(|_| rng.random_range(-1.0..1.0)));
            let parts_by_point = Vec::from_iter((0..points).map(|_| parts()));
            let expected = naive_p_value(&parts_by_point, gap, rng.clone());
            assert_eq!(p_value(parts_by_point, gap, || rng.next_u64()), expected, "{points} points");
        }
    }
}
