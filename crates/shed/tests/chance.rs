use oddsmith_shed::{
    GameSeed,
    internals::{GameRng, SeedsAhead, is_fair},
};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

#[test]
fn every_outcome_of_every_bound_has_equally_many_numbers() {
    for bound in 1..=256 {
        let mut numbers = vec![0; bound as usize];
        for number in (0..=u16::MAX).filter(|&number| is_fair(number, bound)) {
            numbers[(usize::from(number) * bound as usize) >> 16] += 1;
        }
        assert_eq!(numbers, vec![0x1_0000 / bound; bound as usize]);
    }
}

#[test]
fn seeds_made_ahead_are_those_made_one_by_one() {
    let mut ahead = SeedsAhead::NONE;
    // Among so many players, the starter's draw is often rejected.
    for (seed, players) in [(0, 2), (1, 7), (2, 3 << 30)] {
        for game in (0..200).chain(150..160) {
            assert_eq!(ahead.get(seed, game, players), GameSeed::new(seed, game, players));
        }
    }
}

#[test]
fn a_draw_is_the_next_fair_half_of_a_word_scaled() {
    let seed = GameSeed::new(1, 0, 2);
    let mut rng = GameRng::new(seed);
    let state = seed.words.map(u32::to_le_bytes).concat();
    let mut words = Xoshiro128PlusPlus::from_seed(state.try_into().unwrap());
    let halves = (0..20_000).map(|_| words.next_u32()).flat_map(|word| [word as u16, (word >> 16) as u16]);
    // 241 rejects one number in 291.
    let fair: Vec<u16> = halves.filter(|&number| is_fair(number, 241)).collect();
    assert!(fair.len() < 40_000);
    assert!(fair.into_iter().all(|number| rng.below(241) == (u32::from(number) * 241) >> 16));
}
