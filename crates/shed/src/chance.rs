//! The one definition of chance that the state and the lanes share, so that they play the same games.
//!
//! Each game has a xoshiro128++ of its own, whose words are used sixteen bits at a time, low half first.
//! A random card is the nth of a set, in the deck's order. One number is spent on each try at drawing a
//! card, on each card that a bot picks from its hand and on each request, even if there is only one
//! outcome: a lane cannot skip a number without skipping a step.

use std::ops::Range;

use oddsmith_core::sim::{Dice, Purpose};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

/// What the seed of a run gives one of its games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameSeed {
    /// The player who sits in the first seat.
    pub starter: usize,
    /// The first state of the game's generator.
    pub words: [u32; 4],
}

impl GameSeed {
    pub fn new(seed: u64, game: u64, players: usize) -> Self {
        Self::first(&mut Dice::new(seed, Purpose::GameSeed, game), players)
    }

    /// The first game of a match, or a single game.
    #[inline(always)]
    pub fn first(dice: &mut Dice, players: usize) -> Self {
        Self { words: Self::words(dice), starter: dice.index(players) }
    }

    /// The game after this one in a match, which the next player starts.
    pub fn next(self, dice: &mut Dice, players: usize) -> Self {
        Self { words: Self::words(dice), starter: (self.starter + 1) % players }
    }

    #[inline(always)]
    fn words(dice: &mut Dice) -> [u32; 4] {
        Self::state(dice.word(), dice.word())
    }

    #[inline(always)]
    fn state(low: u64, high: u64) -> [u32; 4] {
        // A state of all zeros would never leave zero.
        [low as u32 | 1, (low >> 32) as u32, high as u32, (high >> 32) as u32]
    }
}

/// The fast twin of [`GameSeed::new`], for games that are taken in order. It makes many seeds at once, in vectors.
pub struct SeedsAhead {
    seed: u64,
    games: Range<u64>,
    /// The first three words of each game's dice.
    words: [[u64; Self::GAMES]; 3],
}

impl SeedsAhead {
    const GAMES: usize = 64;

    pub const NONE: Self = Self { seed: 0, games: 0..0, words: [[0; Self::GAMES]; 3] };

    #[inline(always)]
    pub fn get(&mut self, seed: u64, game: u64, players: usize) -> GameSeed {
        let [lows, highs, starters] = &mut self.words;
        if seed != self.seed || !self.games.contains(&game) {
            (self.seed, self.games) = (seed, game..game + Self::GAMES as u64);
            for ahead in 0..Self::GAMES {
                [lows[ahead], highs[ahead], starters[ahead]] =
                    Dice::first_words(seed, Purpose::GameSeed, game + ahead as u64);
            }
        }
        let ahead = (game - self.games.start) as usize % Self::GAMES;
        match Dice::surely_below(starters[ahead], players as u32) {
            Some(starter) => {
                GameSeed { starter: starter as usize, words: GameSeed::state(lows[ahead], highs[ahead]) }
            }
            None => GameSeed::new(seed, game, players),
        }
    }
}

/// Numbers made at a time. Making two would cost a mispredicted branch for every other one.
const BUFFER: usize = 32;

/// The generator of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRng {
    words: Xoshiro128PlusPlus,
    numbers: [u16; BUFFER],
    used: usize,
}

impl GameRng {
    #[inline(always)]
    pub fn new(seed: GameSeed) -> Self {
        let bytes = std::array::from_fn(|byte| seed.words[byte / 4].to_le_bytes()[byte % 4]);
        Self { words: Xoshiro128PlusPlus::from_seed(bytes), numbers: [0; BUFFER], used: BUFFER }
    }

    /// An exactly uniform number in `0..bound`, by Lemire's method. The bound is from 1 to 256.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        debug_assert!((1..=256).contains(&bound));
        loop {
            let number = self.next();
            let product = u32::from(number) * bound;
            if product & 0xFFFF >= bound || is_fair(number, bound) {
                return product >> 16;
            }
        }
    }

    /// A seed for chance of another kind, as a search needs.
    pub fn seed(&mut self) -> u64 {
        (0..4).fold(0, |seed, _| seed << 16 | u64::from(self.next()))
    }

    /// Spends a number on a choice that has only one outcome.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.next();
    }

    #[inline(always)]
    fn next(&mut self) -> u16 {
        if self.used >= BUFFER {
            self.refill();
        }
        self.used += 1;
        self.numbers[(self.used - 1) % BUFFER]
    }

    fn refill(&mut self) {
        for pair in self.numbers.as_chunks_mut::<2>().0 {
            let word = self.words.next_u32();
            *pair = [word as u16, (word >> 16) as u16];
        }
        self.used = 0;
    }
}

/// Whether `number` may be scaled to `0..bound`. The few that may not would favour some outcomes.
#[inline]
pub fn is_fair(number: u16, bound: u32) -> bool {
    (u32::from(number) * bound) & 0xFFFF >= 0x1_0000 % bound
}
