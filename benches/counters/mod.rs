//! The strongest usual way to simulate bingo: a counter for each line, and an index from each ball to
//! its lines. It plays the plain layout with rows as lines, and collects what oddsmith does.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashSet;

const BALLS: usize = 90;

#[derive(Clone, Copy)]
pub struct Shape {
    pub cards: usize,
    pub rows: usize,
    pub columns: usize,
}

pub struct Counters {
    shape: Shape,
    rng: Xoshiro256PlusPlus,
    balls: [u8; BALLS],
    seen: FxHashSet<u128>,
    /// The lines on which each ball stands, in ascending order.
    lines_of: Vec<Vec<u16>>,
    /// The balls that each line still lacks. Any line's number indexes it without a check.
    lacking: Box<[u8; 1 << 16]>,
    rounds: [u64; BALLS + 1],
    winners: Vec<u64>,
}

impl Counters {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            rng: Xoshiro256PlusPlus::seed_from_u64(1),
            balls: std::array::from_fn(|ball| ball as u8),
            seen: FxHashSet::default(),
            lines_of: vec![Vec::new(); BALLS],
            lacking: Box::new([0; 1 << 16]),
            rounds: [0; BALLS + 1],
            winners: vec![0; shape.cards + 1],
        }
    }

    /// Deals `sets` sets and plays so many games on each. Returns the mean round of all games so far.
    pub fn run(&mut self, sets: u64, games: u64) -> f64 {
        for _ in 0..sets {
            self.deal();
            (0..games).for_each(|_| self.play());
        }
        let total: u64 = self.rounds.iter().zip(0..).map(|(count, round)| count * round).sum();
        total as f64 / self.winners.iter().sum::<u64>() as f64
    }

    /// One step of a Fisher–Yates shuffle.
    #[inline(always)]
    fn pick(&mut self, taken: usize) -> u8 {
        self.balls.swap(taken, self.rng.random_range(taken as u32..BALLS as u32) as usize);
        self.balls[taken]
    }

    fn deal(&mut self) {
        let Shape { cards, rows, columns } = self.shape;
        self.seen.clear();
        self.lines_of.iter_mut().for_each(Vec::clear);
        for line in 0..cards * rows {
            let cells = line % rows * columns..(line % rows + 1) * columns;
            loop {
                let key = cells.clone().fold(0, |key, cell| key | 1 << self.pick(cell));
                if self.seen.insert(key) {
                    break;
                }
            }
            self.balls[cells].iter().for_each(|&ball| self.lines_of[usize::from(ball)].push(line as u16));
        }
    }

    fn play(&mut self) {
        let Shape { cards, rows, columns } = self.shape;
        self.lacking[..cards * rows].fill(columns as u8);
        for round in 1..=BALLS {
            let ball = self.pick(round - 1);
            // A ball stands once on a card, so each line that it completes is another player's.
            let mut winners = 0;
            // Through `self`, every store would force the address to be loaded again.
            let lacking = &mut *self.lacking;
            let mut mark = |&line: &u16| {
                lacking[usize::from(line)] -= 1;
                winners += usize::from(lacking[usize::from(line)] == 0);
            };
            // Unrolled, because the speed of so short a loop hangs on where the linker puts it.
            let (fours, rest) = self.lines_of[usize::from(ball)].as_chunks::<4>();
            fours.iter().for_each(|four| four.iter().for_each(&mut mark));
            rest.iter().for_each(mark);
            if winners > 0 {
                self.rounds[round] += 1;
                self.winners[winners] += 1;
                return;
            }
        }
    }
}
