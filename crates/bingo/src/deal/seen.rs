//! The memory of what a set already holds: fast, and naive.

use rustc_hash::FxHashSet;

use super::line_set::LineSet;
use crate::{BALL_SLOTS, BLANK, Ball, bits::Bits, set::balls_in};

/// A line counts as the same whatever the order of its balls; a card only as the same grid.
pub trait Seen: Default {
    type Line: Clone;
    const EMPTY_LINE: Self::Line;

    /// Adds a ball to a line.
    fn lengthen(line: &mut Self::Line, ball: Ball);
    fn line(card: &[Ball], cells: &[u8]) -> Self::Line;
    fn has_line(&self, line: &Self::Line) -> bool;
    /// Remembers a line, and says whether it was new.
    fn add_line(&mut self, line: Self::Line) -> bool;
    fn forget_last_lines(&mut self, count: usize);
    /// Remembers a card, and says whether it was new.
    fn add_card(&mut self, card: &[Ball]) -> bool;
    fn clear(&mut self);
}

/// A line is the bitset of its balls, in a hash set: no sorting, and no scan of earlier lines.
#[derive(Default)]
pub struct Bitsets<const WORDS: usize> {
    lines: LineSet<WORDS>,
    cards: FxHashSet<Box<[Ball]>>,
}

impl<const WORDS: usize> Bitsets<WORDS> {
    /// Each ball as a set of one, and a blank as the empty set. Looking it up beats shifting.
    const SINGLES: [Bits<WORDS>; BALL_SLOTS] = {
        let (mut singles, mut ball) = ([Bits::EMPTY; BALL_SLOTS], 0);
        while ball < 64 * WORDS && ball < BLANK as usize {
            singles[ball].0[ball / 64] = 1 << (ball % 64);
            ball += 1;
        }
        singles
    };
}

impl<const WORDS: usize> Seen for Bitsets<WORDS> {
    type Line = Bits<WORDS>;
    const EMPTY_LINE: Self::Line = Bits::EMPTY;

    #[inline(always)]
    fn lengthen(line: &mut Self::Line, ball: Ball) {
        *line = *line | const { &Self::SINGLES }[usize::from(ball) % BALL_SLOTS];
    }

    #[inline]
    fn line(card: &[Ball], cells: &[u8]) -> Self::Line {
        let mut line = Bits::EMPTY;
        cells.iter().for_each(|&cell| Self::lengthen(&mut line, card[usize::from(cell)]));
        line
    }

    #[inline]
    fn has_line(&self, line: &Self::Line) -> bool {
        self.lines.contains(line)
    }

    #[inline(always)]
    fn add_line(&mut self, line: Self::Line) -> bool {
        self.lines.insert(line)
    }

    fn forget_last_lines(&mut self, count: usize) {
        self.lines.remove_last(count);
    }

    fn add_card(&mut self, card: &[Ball]) -> bool {
        self.cards.insert(card.into())
    }

    fn clear(&mut self) {
        self.lines.clear();
        self.cards.clear();
    }
}

/// A new line is sorted, and compared with a sorted copy of every earlier one.
#[derive(Default)]
pub struct Lists {
    lines: Vec<Vec<Ball>>,
    cards: Vec<Vec<Ball>>,
}

impl Seen for Lists {
    type Line = Vec<Ball>;
    const EMPTY_LINE: Self::Line = Vec::new();

    fn lengthen(line: &mut Self::Line, ball: Ball) {
        line.push(ball);
    }

    fn line(card: &[Ball], cells: &[u8]) -> Self::Line {
        balls_in(card, cells).collect()
    }

    fn has_line(&self, line: &Self::Line) -> bool {
        let sorted = |line: &Vec<Ball>| {
            let mut copy = line.clone();
            copy.sort_unstable();
            copy
        };
        let line = sorted(line);
        self.lines.iter().any(|earlier| sorted(earlier) == line)
    }

    fn add_line(&mut self, line: Self::Line) -> bool {
        let is_new = !self.has_line(&line);
        if is_new {
            self.lines.push(line);
        }
        is_new
    }

    fn forget_last_lines(&mut self, count: usize) {
        self.lines.truncate(self.lines.len() - count);
    }

    fn add_card(&mut self, card: &[Ball]) -> bool {
        let is_new = self.cards.iter().all(|earlier| earlier != card);
        if is_new {
            self.cards.push(card.into());
        }
        is_new
    }

    fn clear(&mut self) {
        *self = Self::default();
    }
}
