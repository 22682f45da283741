//! A prize on a set of cards, written out as the balls of group after group, so that no loop looks up a cell.

use std::ops::Range;

use super::{board::Board, slot::Slot};
use crate::{Prize, prize::Need};

/// The most balls that are kept written out. A larger set is written out again, part by part, for each batch.
const MAX_KEPT: usize = if cfg!(test) { 1 << 12 } else { 1 << 25 };
/// About this many groups make a [`CardChunk`].
const CHUNK: usize = 256;

/// Balls are read five at a time, in loops that unroll. A group is filled up with balls that it has already.
pub type Group = [[Slot; 5]];

pub struct CompiledPrize {
    /// For a prize that one, two or three groups of a card win: how many. For any other it is 0.
    pub needed: usize,
    /// The prize's alternatives, whatever they are.
    pub alternatives: Vec<Vec<CompiledNeed>>,
    pub groups_per_card: usize,
    fives_per_group: usize,
    /// The cells of one card's groups.
    pattern: Vec<u8>,
    /// The card of each group of a chunk.
    card_of: Vec<u8>,
    balls: Vec<Slot>,
    /// The cards that `balls` are of.
    kept: Range<usize>,
}

/// So many of some consecutive groups of a card.
pub struct CompiledNeed {
    pub needed: usize,
    pub groups: Range<usize>,
}

/// Some consecutive cards of a [`CompiledPrize`].
#[derive(Clone, Copy)]
pub struct CardChunk<'a> {
    pub compiled: &'a CompiledPrize,
    fives: &'a [[Slot; 5]],
    /// The prize's own, but a constant in [`unrolled`].
    pub fives_per_group: usize,
}

/// Compiles some work on a chunk once more for each of the commonest sizes of group, so that its loops unroll.
macro_rules! unrolled {
    ($chunk:ident => $work:expr) => {
        match $chunk.fives_per_group {
            1 => {
                let $chunk = $chunk.with_fives_per_group(1);
                $work
            }
            2 => {
                let $chunk = $chunk.with_fives_per_group(2);
                $work
            }
            _ => $work,
        }
    };
}
pub(super) use unrolled;

impl CompiledPrize {
    pub fn new(prize: &Prize, is_read: impl Fn(usize) -> bool) -> Self {
        let groups: Vec<Vec<u8>> = prize
            .groups()
            .map(|group| group.iter().copied().filter(|&cell| is_read(cell.into())).collect())
            .collect();
        let fives_per_group = groups.iter().map(|group| group.len().div_ceil(5)).max().unwrap_or(1);
        let mut end = 0;
        let mut compile = |need: &Need| {
            end += need.groups.len();
            CompiledNeed { needed: need.needed, groups: end - need.groups.len()..end }
        };
        Self {
            needed: prize.only_need().map(|need| need.needed).filter(|&needed| needed <= 3).unwrap_or(0),
            alternatives: prize
                .alternatives
                .iter()
                .map(|needs| needs.iter().map(&mut compile).collect())
                .collect(),
            groups_per_card: groups.len(),
            fives_per_group,
            pattern: groups
                .iter()
                .flat_map(|group| group.iter().copied().cycle().take(5 * fives_per_group))
                .collect(),
            card_of: (0..CHUNK.next_multiple_of(groups.len()))
                .map(|group| (group / groups.len()) as u8)
                .collect(),
            balls: Vec::new(),
            kept: 0..0,
        }
    }

    /// Whether one, two or three groups win it. The sieve has quicker loops for those.
    #[inline(always)]
    pub fn is_simple(&self) -> bool {
        self.needed > 0
    }

    /// Must come before reading another set.
    pub fn forget(&mut self) {
        self.kept = 0..0;
    }

    /// Cuts some cards into as many as fit a chunk.
    pub fn chunks(&self, cards: Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = CHUNK.div_ceil(self.groups_per_card);
        cards.clone().step_by(size).map(move |first| first..cards.end.min(first + size))
    }

    #[inline(always)]
    pub fn chunk(&mut self, board: &Board, cards: Range<usize>) -> CardChunk<'_> {
        if cards.start < self.kept.start || cards.end > self.kept.end {
            self.write_out(board, &cards);
        }
        let balls = &self.balls[(cards.start - self.kept.start) * self.pattern.len()..]
            [..cards.len() * self.pattern.len()];
        CardChunk { compiled: self, fives: balls.as_chunks().0, fives_per_group: self.fives_per_group }
    }

    #[inline(never)]
    fn write_out(&mut self, board: &Board, wanted: &Range<usize>) {
        let end = (wanted.start + MAX_KEPT / self.pattern.len()).clamp(wanted.end, board.all().end);
        self.kept = wanted.start..end;
        self.balls.resize(self.kept.len() * self.pattern.len(), Slot::default());
        // Rows of five or ten are the card's cells as they stand, and this loop runs in vectors.
        if self.pattern.iter().map(|&cell| usize::from(cell)).eq(0..board.cells_per_card) {
            let cells = board.cells_from(wanted.start);
            return self.balls.iter_mut().zip(cells).for_each(|(slot, &ball)| *slot = Slot::of(ball));
        }
        for (balls, card) in
            self.balls.chunks_exact_mut(self.pattern.len()).zip(board.cards_from(wanted.start))
        {
            balls
                .iter_mut()
                .zip(&self.pattern)
                .for_each(|(ball, &cell)| *ball = Slot::of(card[usize::from(cell)]));
        }
    }
}

impl<'a> CardChunk<'a> {
    #[inline(always)]
    pub fn with_fives_per_group(self, fives_per_group: usize) -> Self {
        Self { fives_per_group, ..self }
    }

    #[inline(always)]
    pub fn groups(self) -> impl Iterator<Item = &'a Group> {
        // `chunks` would divide, which is slow when there is only one card.
        let mut rest = self.fives;
        std::iter::from_fn(move || rest.split_off(..self.fives_per_group))
    }

    /// What is left after so many groups.
    #[inline(always)]
    pub fn without_groups(self, count: usize) -> Self {
        Self { fives: &self.fives[count * self.fives_per_group..], ..self }
    }

    #[inline(always)]
    pub fn cards(self) -> impl Iterator<Item = Self> {
        self.fives.chunks_exact(self.compiled.pattern.len() / 5).map(move |fives| Self { fives, ..self })
    }

    #[inline(always)]
    pub fn group(self, index: usize) -> &'a Group {
        &self.fives[index * self.fives_per_group..][..self.fives_per_group]
    }

    #[inline(always)]
    pub fn card(self, index: usize) -> Self {
        let size = self.compiled.groups_per_card * self.fives_per_group;
        Self { fives: &self.fives[index * size..][..size], ..self }
    }

    #[inline(always)]
    pub fn card_of(self, group: usize) -> usize {
        self.compiled.card_of[group].into()
    }
}
